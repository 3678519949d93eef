"""Whom an event is waiting for, in words, and the buttons for what it wants of them."""

from collections.abc import Sequence

from cogs.screens.parts import Button, lines, to
from cogs.screens.text import countdown, name_text
from engine.competition.contest import FEWEST_ENTRANTS, Contest, Need, Slot
from engine.competition.fixture_tables import NO_SHOW_SECONDS
from engine.competition.players import Player
from engine.competition.waiting import FORFEITS_IF_LATE, Wait, held_up_until, players_open_tables
from words import Translator
from words.cards import together
from words.contests import AWAITED, WANTED, fixture_name, member_name, stage_name

_NAMES_SHOWN, _FEWEST_NAMES = 12, 4


def waiting_text(_: Translator, contest: Contest, waits: Sequence[Wait], asker: int | None) -> str:
    """A line for each thing that is wanted. Someone who is awaited finds their name first."""
    groups: dict[Need, list[Wait]] = {}
    for wait in waits:
        groups.setdefault(wait.need, []).append(wait)
    most = max(_NAMES_SHOWN // max(len(groups), 1), _FEWEST_NAMES)
    told = []
    for need, group in groups.items():
        people = list({it.id or it: it for wait in group for it in wait.people}.values())
        people.sort(key=lambda it: not asker or it.id != asker)
        text = _(
            AWAITED[need],
            names=_names(_, people, most),
            organiser=_organiser(_, contest),
            when=countdown(_moment(contest, group)),
        )
        where = place_text(_, contest, [it.slot for it in group if it.slot])
        told.append(f"⏳ {where}: {text}" if where else f"⏳ {text}")
    whole = sum(map(contest.is_whole, contest.entrants))
    if Need.START in groups and whole < FEWEST_ENTRANTS:
        told.append(_("It needs at least {n} entrants.", n=FEWEST_ENTRANTS))
    if any(it.slot and it.slot.leg for it in waits):
        told.append(_("It is a tie, so there is an extra round."))
    return lines(*told, due_text(_, contest, waits))


def wanted_text(_: Translator, contest: Contest, waits: Sequence[Wait]) -> str:
    """To those who are called, all for one thing."""
    need, _people, _called, slot, asker = waits[0]
    if need is Need.SEAT and players_open_tables(contest):
        text = _("Your table is open. It starts when everyone has sat down.")
    else:
        text = _(
            WANTED[need],
            name=name_text(member_name(_, asker)),
            n=NO_SHOW_SECONDS // 60,
            when=countdown(_moment(contest, waits)),
        )
    is_tie = slot and slot.leg and need in (Need.SEAT, Need.OPEN, Need.SCORE, Need.KEEP)
    return f"{text} {_('It is a tie, so there is an extra round.')}" if is_tie else text


def place_text(_: Translator, contest: Contest, slots: Sequence[Slot]) -> str | None:
    """The table, or else the stages."""
    if len(slots) == 1:
        return fixture_name(_, contest, slots[0].stage, slots[0].fixture)
    stages = sorted({it.stage for it in slots})
    ends = dict.fromkeys(stage_name(_, contest, it) for it in stages[:1] + stages[-1:])
    return " – ".join(ends) or None


def due_text(_: Translator, contest: Contest, waits: Sequence[Wait]) -> str | None:
    """The deadline of the latest week that has come, or of one that is being played early."""
    stages = [
        contest.stages[it.slot.stage] for it in waits if it.slot and it.need in FORFEITS_IF_LATE
    ]
    come = [it for it in stages if it.has_come]
    deadline = come[-1].deadline if come else stages[0].deadline if stages else None
    return _("Due {when}.", when=countdown(deadline)) if deadline else None


def waiting_buttons(_: Translator, contest: Contest, waits: Sequence[Wait]) -> list[Button]:
    """For anyone: each finds the table or the invitation of whoever taps it."""
    first = {it.need: it for it in reversed(waits)}
    buttons = (_button(_, contest, first[need]) for need in Need if need in first)
    return list({it.id: it for it in buttons if it}.values())


def call_button(_: Translator, contest: Contest, waits: Sequence[Wait]) -> Button | None:
    """For those who are called: straight to their table, where they have only one."""
    need, _people, _called, slot, asker = waits[0]
    if asker:
        return Button(_("Accept"), to("event_accept", contest.id, asker.id or 0), "success")
    if slot and need is Need.SEAT:
        return Button(_("Take my seat"), to("my_seat", slot.of(contest).table_id), "success")
    if slot and len(waits) == 1 and need in (Need.CONFIRM, Need.APPROVE, Need.SETTLE, Need.KEEP):
        return Button(_("Scorecard"), to("event_card", contest.id, *slot[:2]), "primary")
    return _button(_, contest, waits[0])


def check_in_button(_: Translator, contest: Contest) -> Button:
    return Button(_("Check in"), to("event_check_in", contest.id), "success")


def _button(_: Translator, contest: Contest, wait: Wait) -> Button | None:
    number = contest.id
    match wait.need:
        case Need.TIME | Need.ROOM | Need.FINISH | Need.BAR:
            return None
        case Need.START:
            return Button(_("Start the event"), to("event_start", number), "success")
        case Need.ACCEPT:
            return Button(_("Accept"), to("event_invitation", number), "success")
        case Need.PARTNER:
            return Button(_("Choose your partner"), to("event_choose", number))
        case Need.CHECK_IN:
            return check_in_button(_, contest)
        case Need.OPEN | Need.REPLAY | Need.SEAT:
            return Button(_("Play my match"), to("event_play", number), "success")
        case Need.SCORE | Need.CONFIRM:
            return Button(_("My scorecard"), to("event_play", number), "success")
        case Need.KEEP | Need.APPROVE | Need.SETTLE:
            return Button(_("Scorecards"), to("event_cards", number))
        case Need.RULE:
            table = (wait.slot or (0, 0))[:2]
            return Button(_("Set the result"), to("event_rule", number, *table))
        case Need.RESUME:
            return Button(_("Resume"), to("event_resume", number), "success")
        case Need.NEXT_SEASON:
            return Button(_("Open the next season"), to("event_season", number), "success")


def _names(_: Translator, people: Sequence[Player], most: int) -> str:
    # Someone who has only been asked is known by their id alone.
    names = [
        f"<@{it.id}>" if it.id and not it.name else name_text(member_name(_, it))
        for it in people[:most]
    ]
    more = [_("{n} more", n=len(people) - most)] if len(people) > most else []
    return together(_, [*names, *more]) or _("the players")


def _organiser(_: Translator, contest: Contest) -> str:
    return f"<@{contest.organiser}>" if contest.organiser else _("an organiser")


def _moment(contest: Contest, waits: Sequence[Wait]) -> float:
    """The start, or the end of the first of the bars."""
    slots = (it.slot for it in waits if it.slot and it.need is Need.BAR)
    ends = (held_up_until(contest, it) or 0 for it in slots)
    return min(ends, default=contest.starts_at or 0)
