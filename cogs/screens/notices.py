"""What is announced in a contest's channel, and in its tables' threads."""

from collections.abc import Iterable, Sequence

from cogs.screens.champions import event_picture
from cogs.screens.contest import LAST_PAGE, contest_title
from cogs.screens.corrections import reopened_text
from cogs.screens.parts import Button, Display, Screen, lines, rows, screen, to
from cogs.screens.text import countdown, name_text
from cogs.screens.waiting import (
    call_button,
    check_in_button,
    due_text,
    place_text,
    waiting_buttons,
    wanted_text,
)
from engine.competition.contest import Contest, Need, News, Notice, State
from engine.competition.formats import is_contested
from engine.competition.waiting import Wait, about_to_forfeit, need_of, still_wanted, waits_of
from engine.rules import points_text
from words import N_, Translator
from words.cards import together
from words.contests import entrant_name, fixture_name, member_name, stage_name, state_text

# They leave a third of a ping's 2,000 characters for its text.
_MENTIONS = 60
_NAMES_SHOWN = 32
_ONLY_CALLS = (News.ASKED, News.CHECK_IN, News.CALL, News.UNCONFIRMED, News.WANTED)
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
    display: Display,
    contest: Contest,
    notice: Notice,
    pictured: bool = False,
    waits: Sequence[Wait] | None = None,
) -> list[Screen]:
    _, waits = display.words, waits_of(contest) if waits is None else waits
    wanted = still_wanted(notice, waits)
    if _is_outdated(contest, notice) or (notice.news in _ONLY_CALLS and not wanted):
        return []
    crowns = pictured and notice.news is News.WINNER and notice.entrants
    if wanted:
        text, ids, buttons = _call(_, contest, notice, wanted)
    else:
        report, ids, buttons = _content(_, contest, notice, waits)
        # A locked phone shows only the start of a mention.
        text = (
            lines(report, contest_title(contest)) if ids else lines(contest_title(contest), report)
        )
    return [
        screen(
            text,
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
    if news in (News.SOON, News.START_MOVED):
        return contest.started or contest.over
    if news in (News.STAGE, News.REMINDER, News.SEASON) and contest.over:
        return True
    if news in (News.CAME, News.FORFEIT, News.REMINDER):
        # A redraw may have taken its table away.
        fixtures = [it.fixtures for it in contest.stages[notice.stage : notice.stage + 1]]
        return not fixtures or notice.fixture >= len(fixtures[0])
    return news is News.NIGHT_MISSED and not contest.entrants


def some_names(_: Translator, contest: Contest, entrants: Sequence[int]) -> str:
    """As many as a message has room for."""
    shown = entrants[: _NAMES_SHOWN // (1 + contest.pairs)]
    names = [name_text(entrant_name(_, contest, it)) for it in shown]
    if more := len(entrants) - len(shown):
        names.append(_("{n} more", n=more))
    return together(_, names)


def _members(contest: Contest, entrants: Iterable[int]) -> list[int]:
    chosen = (contest.entrants[number] for number in entrants)
    return [member.id for it in chosen if not it.sits_out for member in it.members if member.id]


def _call(
    _: Translator, contest: Contest, notice: Notice, wanted: Sequence[Wait]
) -> tuple[str, list[int], list[Button]]:
    """What is wanted, then where, then the news that brought it about."""
    slots = [it.slot for it in wanted if it.slot]
    where = [contest_title(contest), place_text(_, contest, slots)]
    report, buttons = None, list[Button]()
    if notice.news not in _ONLY_CALLS:
        report, _ids, buttons = _content(_, contest, notice, wanted)
    elif slots and need_of(notice) in (Need.OPEN, Need.SCORE, Need.BAR):
        buttons = [_my_table(_, contest), _tables(_, contest)]
    text = lines(
        wanted_text(_, contest, wanted),
        " · ".join(filter(None, where)),
        report,
        due_text(_, contest, wanted),
    )
    everyone = list(dict.fromkeys(who for it in wanted for who in it.called))
    ids = everyone if notice.called is None else notice.called
    return text, ids, [*filter(None, [call_button(_, contest, wanted)]), *buttons]


def _my_table(_: Translator, contest: Contest) -> Button:
    return Button(_("My table"), to("event_table", contest.id), "primary")


def _tables(_: Translator, contest: Contest) -> Button:
    return Button(_("Tables"), to("event_draw", contest.id, LAST_PAGE, "open"))


def _content(
    _: Translator, contest: Contest, notice: Notice, waits: Sequence[Wait]
) -> tuple[str, list[int], list[Button]]:
    mine, tables = _my_table(_, contest), _tables(_, contest)
    match notice.news:
        case News.SEASON:
            text = _(
                "You are entered for season {n}. Withdraw if you cannot play.", n=contest.season
            )
            leave = Button(_("Withdraw"), to("event_withdraw", contest.id, 0))
            called = notice.called or []
            return text if called else _("Sign-up is open."), called, [leave] * bool(called)
        case News.SOON:
            text = _("Game night starts {when}.", when=countdown(contest.starts_at or 0))
            join = Button(_("Join"), to("event_join", contest.id), "primary")
            # After a move, the call to check in is in another channel.
            checks_in = [check_in_button(_, contest)] * (contest.state is State.CHECK_IN)
            return text, _members(contest, range(len(contest.entrants))), [*checks_in, join]
        case News.CALLED_OFF:
            text = _(
                "Not enough people could make it this time, so game night is off."
                " See you next week!"
            )
            practice = Button(_("Play the computers"), to("welcome_practice"), "primary")
            return text, _members(contest, notice.entrants), [practice]
        case News.START_MOVED:
            text = lines(
                _("I was offline, so the start has moved."),
                _("It starts {when}.", when=countdown(contest.starts_at))
                if contest.starts_at
                else None,
            )
            return text, [], []
        case News.STAGE:
            text = _("The draw is made: {stage}.", stage=stage_name(_, contest, notice.stage))
            return text, [], [mine, tables]
        case News.REMINDER:
            when = countdown(contest.stages[notice.stage].deadline or 0)
            text = (
                _(
                    "Your fixture is due {when}. Play it and enter the score, or you forfeit it.",
                    when=when,
                )
                if contest.real_cards
                else _("Your fixture is due {when}. Sit down to it, or you forfeit it.", when=when)
            )
            week = [it for it in waits if it.slot and it.slot.stage == notice.stage]
            late = about_to_forfeit(contest, notice.stage, week)
            return text, late, [*waiting_buttons(_, contest, week), mine]
        case News.PARTNER_BARRED:
            text = _("Your partner cannot play, so your pair is out. Join again with another.")
            partners = [it.id for it in notice.people if it.id]
            return text, partners, [Button(_("Join"), to("event_join", contest.id), "primary")]
        case News.REDRAWN:
            text = reopened_text(_, contest, notice.tables, notice.extra_only) or _(
                "The event goes on."
            )
            return text, [], [mine]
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
        case News.MOVED:
            return state_text(_, contest)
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
