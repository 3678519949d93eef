"""What is announced in a contest's channel, and in its tables' threads."""

from collections.abc import Iterable, Sequence

from cogs.screens.champions import event_picture
from cogs.screens.contest import LAST_PAGE, contest_title
from cogs.screens.corrections import reopened_text
from cogs.screens.parts import Button, Display, Screen, lines, rows, screen, to
from cogs.screens.text import countdown, name_text
from engine.competition.contest import Contest, News, Notice, State
from engine.competition.fixture_tables import NO_SHOW_SECONDS, players_open_tables
from engine.competition.formats import is_contested
from engine.competition.players import Player
from engine.rules import points_text
from words import N_, Translator
from words.cards import together
from words.contests import entrant_name, fixture_name, member_name, stage_name

# They leave a third of a ping's 2,000 characters for its text.
_MENTIONS = 60
_NAMES_SHOWN = 32
_PLAIN = {
    News.TOO_FEW: N_("Too few are ready, so sign-up stays open until the organiser starts it."),
    News.PAUSED: N_("The organiser has paused the event. Its tables and clocks wait."),
    News.NO_THREADS: N_(
        "Paused: I could not open a private thread, which duplicate needs to keep the cards"
        " secret. Allow Create Private Threads here, then resume."
    ),
    News.START_MISSED: N_(
        "I was offline at the start, so nobody has been dropped. Sign-up stays open until the"
        " organiser starts it."
    ),
    News.NIGHT_MISSED: N_("Sorry, I was offline and missed game night. See you next week!"),
    News.RESUMED: N_("The event goes on."),
    News.CANCELLED: N_("The event is cancelled."),
}


def notice_screens(
    display: Display, contest: Contest, notice: Notice, pictured: bool = False
) -> list[Screen]:
    if _is_outdated(contest, notice):
        return []
    _ = display.words
    crowns = pictured and notice.news is News.WINNER and notice.entrants
    text, called, buttons = _content(_, contest, notice)
    ids = [member.id for member in called if member.id]
    return [
        screen(
            lines(contest_title(contest), text),
            " ".join(f"<@{it}>" for it in ids[at : at + _MENTIONS]),
            event_picture(display, contest, notice.entrants) if crowns else None,
            *rows(*buttons),
            mentions=ids[at : at + _MENTIONS],
        )
        for at in range(0, max(len(ids), 1), _MENTIONS)
    ]


def _is_outdated(contest: Contest, notice: Notice) -> bool:
    """Notices wait while a channel is shut, and nobody is then called to what has passed."""
    news = notice.news
    if news in (News.SOON, News.CHECK_IN, News.START_MOVED):
        return contest.started or contest.over
    if news in (News.ASKED, News.STAGE, News.CALL, News.REMINDER) and contest.over:
        return True
    if news in (News.CALL, News.CAME, News.FORFEIT, News.REMINDER):
        # A redraw may have taken its table away.
        fixtures = [it.fixtures for it in contest.stages[notice.stage : notice.stage + 1]]
        if not fixtures or notice.fixture >= len(fixtures[0]):
            return True
        return news is News.CALL and fixtures[0][notice.fixture].legs[-1].outcome is not None
    return news is News.NIGHT_MISSED and not contest.entrants


def some_names(_: Translator, contest: Contest, entrants: Sequence[int]) -> str:
    """As many as a message has room for."""
    shown = entrants[: _NAMES_SHOWN // (1 + contest.pairs)]
    names = [name_text(entrant_name(_, contest, it)) for it in shown]
    if more := len(entrants) - len(shown):
        names.append(_("{n} more", n=more))
    return together(_, names)


def _members(contest: Contest, entrants: Iterable[int]) -> list[Player]:
    chosen = (contest.entrants[number] for number in entrants)
    return [member for it in chosen if not it.sits_out for member in it.members]


def _content(
    _: Translator, contest: Contest, notice: Notice
) -> tuple[str, list[Player], list[Button]]:
    mine = Button(_("My table"), to("event_table", contest.id), "primary")
    tables = Button(_("Tables"), to("event_draw", contest.id, LAST_PAGE, "open"))
    check_in = Button(_("Check in"), to("event_check_in", contest.id), "success")
    waiting = (n for n, it in enumerate(contest.entrants) if not it.checked_in)
    match notice.news:
        case News.ASKED:
            asker, asked = notice.people
            text = _("{name} asks you to be their partner.", name=name_text(member_name(_, asker)))
            return (
                text,
                [asked],
                [Button(_("Accept"), to("event_accept", contest.id, asker.id or 0), "success")],
            )
        case News.SOON:
            text = _("Game night starts {when}.", when=countdown(contest.starts_at or 0))
            join = Button(_("Join"), to("event_join", contest.id), "primary")
            return text, _members(contest, range(len(contest.entrants))), [join]
        case News.CALLED_OFF:
            text = _(
                "Not enough people could make it this time, so game night is off."
                " See you next week!"
            )
            practice = Button(_("Play the computers"), to("welcome_practice"), "primary")
            return text, _members(contest, notice.entrants), [practice]
        case News.CHECK_IN:
            text = _("Check-in is open: tap Check in, or you will not be drawn.")
            return text, _members(contest, waiting), [check_in]
        case News.START_MOVED:
            text = lines(
                _("I was offline, so the start has moved."),
                _("It starts {when}.", when=countdown(contest.starts_at))
                if contest.starts_at
                else None,
            )
            if contest.state is State.CHECK_IN:
                text = lines(text, _("Check-in is open: tap Check in, or you will not be drawn."))
                return text, _members(contest, waiting), [check_in]
            return text, [], []
        case News.STAGE:
            self_serve = contest.real_cards or players_open_tables(contest)
            text = _("The draw is made: {stage}.", stage=stage_name(_, contest, notice.stage))
            return (
                text,
                _members(contest, range(len(contest.entrants))) if self_serve else [],
                [mine, tables],
            )
        case News.CALL:
            fixture = contest.stages[notice.stage].fixtures[notice.fixture]
            leg = fixture.legs[-1]
            seat = Button(_("Take my seat"), to("my_seat", leg.table_id or 0), "success")
            return _call(_, contest, notice), _members(contest, leg.entrants), [seat]
        case News.REMINDER:
            stage = contest.stages[notice.stage]
            due = [
                it
                for fixture in stage.fixtures
                if not fixture.legs[0].outcome
                for it in fixture.legs[0].entrants
                if it not in fixture.came
            ]
            text = _(
                "Your fixture is due {when}. Sit down to it, or you forfeit it.",
                when=countdown(stage.deadline or 0),
            )
            return text, _members(contest, due), [mine]
        case News.UNCONFIRMED:
            text = _(
                "{table} is due, and its scorecard is not confirmed. Nobody forfeits: it waits for"
                " the organiser.",
                table=fixture_name(_, contest, notice.stage, notice.fixture),
            )
            card = to("event_card", contest.id, notice.stage, notice.fixture)
            return text, notice.people, [Button(_("Scorecard"), card, "primary")]
        case News.PARTNER_BARRED:
            text = _("Your partner cannot play, so your pair is out. Join again with another.")
            return text, notice.people, [Button(_("Join"), to("event_join", contest.id), "primary")]
        case News.REDRAWN:
            text = reopened_text(_, contest, notice.tables, notice.extra_only) or _(
                "The event goes on."
            )
            seated = (
                entrant
                for stage, table in notice.tables
                for it in contest.stages[stage : stage + 1]
                for fixture in it.fixtures[table : table + 1]
                for entrant in fixture.legs[-1].entrants
            )
            self_serve = contest.real_cards or players_open_tables(contest)
            return text, _members(contest, dict.fromkeys(seated) if self_serve else []), [mine]
        case News.DEADLINE:
            text = _(
                "{stage} is over. Forfeits: {names}.",
                stage=stage_name(_, contest, notice.stage),
                names=some_names(_, contest, notice.entrants),
            )
            return text, [], [tables]
        case News.DEADLINES_MOVED:
            text = _(
                "I was offline, so the deadlines have moved. {stage} is now due {when}.",
                stage=stage_name(_, contest, notice.stage),
                when=countdown(contest.stages[notice.stage].deadline or 0),
            )
            return text, [], [mine]
        case _:
            return _report(_, contest, notice), [], []


def _call(_: Translator, contest: Contest, notice: Notice) -> str:
    title = fixture_name(_, contest, notice.stage, notice.fixture)
    extra = len(contest.stages[notice.stage].fixtures[notice.fixture].legs) > 1
    tie = _("It is a tie, so there is an extra round.") if extra else None
    if players_open_tables(contest):
        return lines(_("Your table is open. It starts when everyone has sat down."), title)
    return lines(
        _("Take your seat within {n} minutes, or you forfeit.", n=NO_SHOW_SECONDS // 60), title, tie
    )


def _report(_: Translator, contest: Contest, notice: Notice) -> str:
    names = [name_text(entrant_name(_, contest, it)) for it in notice.entrants]
    people = [name_text(member_name(_, it)) for it in notice.people]
    table = fixture_name(_, contest, notice.stage, notice.fixture)
    match notice.news:
        case News.FORFEIT:
            return _(
                "Forfeits at {table}: {names}.",
                table=table,
                names=together(_, names) or "—",
            )
        case News.CAME:
            return _(
                "Attendance is recorded for {names}: no forfeit if {table} is never played.",
                table=table,
                names=together(_, names),
            )
        case News.STOPPED:
            return _("A moderator ended {table}. The organiser can set its result.", table=table)
        case News.WAITING_FOR_THREADS:
            return _(
                "Discord is limiting new threads. The remaining tables open as soon as it allows,"
                " and nobody's time runs until then."
            )
        case News.THREADS_LIMITED:
            return _("Discord is limiting new threads, so the game is in this channel.")
        case News.VOIDED:
            return _("A moderator voided {table}. It counts for nobody.", table=table)
        case News.WITHDRAWN:
            return _("Withdrawn: {name}.", name=names[0])
        case News.SUBSTITUTE:
            return _("{new} takes the place of {old}.", old=people[0], new=people[1])
        case News.CORRECTED:
            before, after = (
                ["✖" if it is None else points_text(it) for it in figures]
                for figures in (notice.before, notice.after)
            )
            changes = zip(names, before or ["—"] * len(names), after, strict=True)
            head = _("{name} has set the result of {table}.", name=people[0], table=table)
            return lines(head, *(f"- {name}: {old} → {new}" for name, old, new in changes))
        case News.WINNER if len(names) > 1:
            return f"### 🏆 {_('Joint winners: {names}!', names=together(_, names[:8]))}"
        case News.WINNER if names:
            return f"### 🏆 {_('The winner: {names}!', names=together(_, names[:8]))}"
        case News.WINNER if not is_contested(contest):
            return _("The event has no winner, as fewer than two played a match that counts.")
        case News.WINNER:
            return _("The event is over, with nobody left to win it.")
        case _:
            return _(_PLAIN[notice.news])
