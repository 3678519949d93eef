"""What an entrant or an organiser is told in private."""

from collections.abc import Sequence

from cogs.screens.contest import contest_title
from cogs.screens.parts import (
    MOST_CHOICES,
    ROW_WIDTH,
    Button,
    Choice,
    Display,
    Field,
    Form,
    Menu,
    Screen,
    lines,
    rows,
    screen,
    to,
)
from cogs.screens.text import countdown, escape, name_text
from engine.app.caller import Caller
from engine.app.contests.entries import NextFixture, Whereabouts
from engine.competition.contest import Contest, Need, Slot, State
from engine.competition.formats import format_of
from engine.competition.positions import Position, position_of
from engine.competition.waiting import players_open_tables, waits_of
from engine.tables.state import Status
from engine.tables.views import TableView
from words import N_, Translator
from words.contests import WANTED, entrant_name, fixture_name, member_name, state_text
from words.length import clip

_MENUS = 4
_POSITIONS = {
    Position.NOT_ENTERED: N_("You are not in this event."),
    Position.ABSENT: N_("You did not check in, so you were not drawn."),
    Position.UNPAIRED: N_("You had no partner at the start, so you were not drawn."),
    Position.NEEDS_PARTNER: N_("Your partner has been asked. You are in once they accept."),
    Position.SIGNED_UP: N_("You are in this event."),
    Position.WAITING: N_("You are waiting for the other tables to finish."),
    Position.THROUGH: N_(
        "You are through to the next round. It starts when every table has played."
    ),
    Position.OUT: N_("You are out of this event."),
    Position.ALL_PLAYED: N_("You have no more matches to play. Others have yet to finish theirs."),
    Position.WITHDRAWN: N_("You have withdrawn."),
    Position.WON: N_("You have won this event!"),
    Position.FINISHED: N_("That event is over."),
    Position.CANCELLED: N_("The event is cancelled."),
}


def entry_screen(display: Display, contest: Contest, user_id: int) -> Screen:
    """Where someone's entry stands; or for a pair's first half, the choice of a partner."""
    _, position = display.words, position_of(contest, user_id)
    is_open = not contest.over and (not contest.started or format_of(contest).traits.late_entries)
    choose = Menu(to("event_partner", contest.id), _("Choose your partner"), picks="users")
    waits = waits_of(contest)
    if contest.moved_to:
        return screen(state_text(_, contest))
    if contest.entrant_of(user_id) is None and is_open and contest.pairs:
        askers = [it.asker for it in waits if it.asker and user_id in it.called][:ROW_WIDTH]
        return screen(
            lines(*(_(WANTED[Need.ACCEPT], name=name_text(member_name(_, it))) for it in askers)),
            *rows(
                *(
                    Button(
                        f"{_('Accept')}: {it.name}",
                        to("event_accept", contest.id, it.id),
                        "success",
                    )
                    for it in askers
                )
            ),
            choose,
        )
    if position is Position.NEEDS_PARTNER and is_open:
        is_let_down = any(it.need is Need.PARTNER and user_id in it.called for it in waits)
        return screen(_(WANTED[Need.PARTNER] if is_let_down else _POSITIONS[position]), choose)
    checks_in = contest.starts_at and not format_of(contest).traits.seasonal
    if position is Position.SIGNED_UP and contest.state is State.SIGN_UP and checks_in:
        return screen(_("You are in this event. Check in during the 15 minutes before it starts."))
    return screen(_(_POSITIONS.get(position, _POSITIONS[Position.SIGNED_UP])))


def checked_in_screen(display: Display) -> Screen:
    return screen(display.words("You are checked in. You will be called to your table."))


def confirm_withdrawal_screen(display: Display, number: int) -> Screen:
    _ = display.words
    return screen(
        _("Withdraw from the rest of this event? This cannot be undone."),
        *rows(Button(_("Withdraw"), to("event_withdraw", number, 1), "danger")),
    )


def withdrawn_screen(display: Display) -> Screen:
    return screen(display.words("You have withdrawn."))


def position_screen(display: Display, found: Whereabouts, caller: Caller) -> Screen:
    """For someone who has no table to play."""
    _, (contest, position, _fixture) = display.words, found
    late_entry = format_of(contest).traits.late_entries and not contest.over
    can_join = late_entry and position in (Position.NOT_ENTERED, Position.ABSENT, Position.UNPAIRED)
    return screen(
        lines(
            contest_title(contest),
            state_text(_, contest) if contest.moved_to else _(_POSITIONS[position]),
            _("⏸️ The organiser has paused the event.") if contest.state is State.PAUSED else None,
            _bar_text(_, contest, caller),
        ),
        *rows(Button(_("Join"), to("event_join", contest.id)) if can_join else None),
    )


def _bar_text(_: Translator, contest: Contest, caller: Caller) -> str | None:
    if contest.over:
        return None
    if until := caller.barred_until:
        return _(
            "A moderator has barred you from this server's games. That ends {when}.",
            when=countdown(until),
        )
    mine = contest.entrant_of(caller.id)
    if mine is not None and (until := contest.entrants[mine].barred_until):
        return _(
            "Your partner is barred from this server's games. That ends {when}.",
            when=countdown(until),
        )
    return None


def my_table_screen(
    display: Display, fixture: NextFixture, caller: Caller, message_id: int | None
) -> Screen:
    """`message_id` is of the table's message, if it has one."""
    _, (contest, slot, table) = display.words, fixture
    stage, leg, play = contest.stages[slot.stage], slot.of(contest), to("event_play", contest.id)
    mine = contest.entrant_of(caller.id) or 0
    came = mine in stage.fixtures[slot.fixture].came
    is_dealt = leg.begun or (table and table.status is not Status.LOBBY)
    until, bar = contest.waits_until(slot.stage, leg), _bar_text(_, contest, caller)
    text = lines(
        f"**{fixture_name(_, contest, slot.stage, slot.fixture)}**",
        escape(", ".join(entrant_name(_, contest, it) for it in leg.entrants)),
        _("It is a tie, so there is an extra round.") if slot.leg else None,
        _("Due {when}.", when=countdown(stage.deadline)) if stage.deadline else None,
        _("Your attendance is recorded: if it is never played, you do not forfeit.")
        if came and stage.deadline
        else None,
        _("⏸️ The organiser has paused the event.") if contest.state is State.PAUSED else None,
        bar,
        _(
            "This match waits for a player who is barred. The bar ends {when}.",
            when=countdown(until),
        )
        if until and not (bar or is_dealt)
        else None,
        _("This match waits for you.")
        if bar and not (is_dealt or contest.goes_without(slot.stage, mine))
        else None,
    )
    if bar and not (table and table.seat_of(caller.id) is not None):
        return screen(text)
    if table:
        channel_id = table.setup.channel_id
        link = f"https://discord.com/channels/{contest.guild_id}/{channel_id}/{message_id}"
        is_awaited = table.status is Status.LOBBY and table.seat_of(caller.id) is None
        seat = Button(_("Take my seat"), to("my_seat", table.id), "success")
        return screen(
            lines(text, link if message_id else f"<#{channel_id}>"),
            *rows(seat if is_awaited and contest.state is State.RUNNING else None),
        )
    if contest.state is State.PAUSED:
        return screen(text)
    if contest.real_cards and stage.fixtures[slot.fixture].overdue:
        # It must not keep them from the weeks that have come since.
        own = [it.slot for it in waits_of(contest) if it.slot and mine in it.slot.of(contest).seats]
        cards = (
            Button(fixture_name(_, contest, *it[:2]), to("event_card", contest.id, *it[:2]))
            for it in own[-ROW_WIDTH:]
        )
        return screen(text, _("Which scorecard?"), *rows(*cards))
    if contest.real_cards:
        return screen(text, *rows(Button(_("Keep score"), play, "primary")))
    shares_deals = contest.duplicate and not stage.fixtures[slot.fixture].reopened
    if players_open_tables(contest) or (leg.stopped and not shares_deals):
        return screen(text, *rows(Button(_("Open the table"), play, "primary")))
    if leg.stopped:
        name = fixture_name(_, contest, slot.stage, slot.fixture)
        ended = _("A moderator ended {table}. The organiser can set its result.", table=name)
        return screen(lines(text, ended))
    return screen(lines(text, _("The table is about to open.")))


def outside_screen(display: Display, view: TableView, user_ids: list[int]) -> Screen:
    _ = display.words
    text = _(
        "Your table is ready. Take your seat and play from here: Discord would not let me add you"
        " to its private thread."
    )
    called = " ".join(f"<@{it}>" for it in user_ids)
    seat = Button(_("Take my seat"), to("my_seat", view.id), "success")
    return screen(text, called, *rows(seat), mentions=user_ids)


def cards_screen(display: Display, contest: Contest, slots: Sequence[Slot]) -> Screen:
    _ = display.words
    choices = [
        Choice(
            f"{fixture_name(_, contest, *it[:2])} · {_seated(_, contest, it)}",
            f"{it.stage}_{it.fixture}",
        )
        for it in slots[: _MENUS * MOST_CHOICES]
    ]
    menus = (
        Menu(
            to("event_card_pick", contest.id, at),
            _("Scorecard"),
            tuple(choices[at : at + MOST_CHOICES]),
        )
        for at in range(0, len(choices), MOST_CHOICES)
    )
    return screen(lines(contest_title(contest), _("Which scorecard?")), *menus)


def result_form(display: Display, contest: Contest, slot: Slot) -> Form:
    _ = display.words
    label, order = _("Points in this order, x for a forfeit"), _seated(_, contest, slot)
    box = Field("points", label, order, required=True, limit=60)
    title = fixture_name(_, contest, slot.stage, slot.fixture)
    return Form(to("event_ruling", contest.id, slot.stage, slot.fixture), title, (box,))


def _seated(_: Translator, contest: Contest, slot: Slot) -> str:
    """In the 100 characters that a hint has."""
    entrants = slot.of(contest).entrants
    width = 100 // len(entrants) - 2
    return ", ".join(clip(entrant_name(_, contest, it), width) for it in entrants)


def done_screen(display: Display, contest: Contest) -> Screen:
    return screen(f"{contest_title(contest)}: {display.words('done.')}")
