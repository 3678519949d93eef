"""What an entrant or an organiser is told in private."""

from cogs.screens.contest import contest_title
from cogs.screens.parts import Button, Display, Menu, Screen, rows, screen, to
from cogs.screens.text import escape
from engine.app.entering import NextFixture
from engine.competition.contest import Contest, State
from engine.competition.formats import format_of
from words.contests import entrant_name, fixture_name


def entry_screen(display: Display, contest: Contest, user_id: int) -> Screen:
    """Where someone's entry stands; or for a pair's first half, the choice of a partner."""
    _, number = display.words, contest.entrant_of(user_id)
    if number is None:
        return screen(
            Menu(to("event_partner", contest.id), _("Choose your partner"), picks="users")
        )
    if not contest.is_whole(contest.entrants[number]):
        return screen(_("Your partner has been asked. You are in once they accept."))
    if contest.entrants[number].withdrawn:
        return withdrawn_screen(display)
    checks_in = contest.starts_at and not format_of(contest).traits.seasonal
    if contest.state is State.SIGN_UP and checks_in:
        return screen(_("You are in this event. Check in during the 15 minutes before it starts."))
    return screen(_("You are in this event."))


def checked_in_screen(display: Display) -> Screen:
    return screen(display.words("You are checked in. You will be called to your table."))


def confirm_withdrawal_screen(display: Display, contest: Contest) -> Screen:
    _ = display.words
    return screen(
        _("Withdraw from the rest of this event? This cannot be undone."),
        *rows(Button(_("Withdraw"), to("event_leave", contest.id, 1), "danger")),
    )


def withdrawn_screen(display: Display) -> Screen:
    return screen(display.words("You have withdrawn."))


def my_table_screen(display: Display, fixture: NextFixture) -> Screen:
    _, (contest, slot, table) = display.words, fixture
    leg, play = slot.of(contest), to("event_play", contest.id)
    names = escape(", ".join(entrant_name(_, contest, it) for it in leg.entrants))
    text = f"**{fixture_name(_, contest, slot.stage, slot.fixture)}**\n{names}"
    if table:
        return screen(f"{text}\n<#{table.setup.channel_id}>")
    if contest.real_cards:
        return screen(text, *rows(Button(_("Keep score"), play, "primary")))
    if format_of(contest).traits.seasonal or (leg.stopped and not contest.duplicate):
        return screen(text, *rows(Button(_("Open the table"), play, "primary")))
    return screen(f"{text}\n{_('The table is about to open.')}")


def done_screen(display: Display, contest: Contest) -> Screen:
    return screen(f"{contest_title(contest)}: {display.words('done.')}")
