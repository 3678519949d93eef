"""Whom a contest is waiting for, and for what. Its screens and its notices both read this.

Nothing is stored about who has been told. A change calls those whom it newly waits for, and is
stored with that notice, so each is called once however often the bot restarts.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from engine.competition.contest import Contest, Leg, Need, News, Notice, Slot, State, unplayed
from engine.competition.formats import format_of
from engine.competition.players import Member, Player
from engine.competition.scorecard import Scorecard
from engine.tables.state import Status
from engine.tables.views import TableView

LiveTables = Callable[[int], TableView | None]


class Wait(NamedTuple):
    need: Need
    people: Sequence[Player] = ()
    """Whom it waits for, unless that is the organiser, or nobody who can be named."""
    called: Sequence[int] = ()
    """Who has to hear of it."""
    slot: Slot | None = None
    asker: Player | None = None
    """Who has asked for a partner."""


FORFEITS_IF_LATE = (Need.OPEN, Need.REPLAY, Need.SEAT, Need.SCORE, Need.KEEP)
# What one notice says for all the tables of a stage.
_STAGE_WIDE = (Need.OPEN, Need.SCORE, Need.KEEP, Need.BAR)
# Any other need is announced as WANTED.
_NEWS_FOR = {
    Need.ACCEPT: News.ASKED,
    Need.CHECK_IN: News.CHECK_IN,
    Need.SEAT: News.CALL,
    Need.SETTLE: News.UNCONFIRMED,
}
# News of the same change that takes the call with it, so that it is one message and not two.
_GOES_WITH = {
    Need.START: (News.TOO_FEW, News.START_MISSED),
    Need.CHECK_IN: (News.START_MOVED,),
    Need.OPEN: (News.STAGE,),
    Need.SCORE: (News.STAGE,),
    Need.KEEP: (News.STAGE,),
    Need.RULE: (News.STOPPED,),
    Need.RESUME: (News.PAUSED, News.NO_THREADS),
}
_NEED_OF = {news: need for need, news in _NEWS_FOR.items()} | {News.START_MOVED: Need.CHECK_IN}


def players_open_tables(contest: Contest) -> bool:
    """If so, a table starts when all have sat down, and there is no hurry to."""
    return format_of(contest).traits.seasonal or contest.reopened_late


def waits_of(contest: Contest, tables: LiveTables | None = None) -> list[Wait]:
    """Without `tables`, an open table is taken to wait for all its players to sit down."""
    organiser = _organiser(contest)
    if contest.over:
        is_seasonal = contest.state is State.FINISHED and format_of(contest).traits.seasonal
        return [Wait(Need.NEXT_SEASON, (), organiser)] * (is_seasonal and not contest.next_season)
    if contest.state is State.PAUSED:
        waits = [Wait(Need.RESUME, (), organiser)]
    elif contest.state is State.RUNNING:
        waits = [
            wait
            for slot, leg in unplayed(contest)
            if contest.stages[slot.stage].has_come or leg.table_id or leg.begun
            for wait in _at_table(contest, slot, leg, tables)
        ]
    elif contest.state is State.CHECK_IN:
        missing = _present(contest, (n for n, e in enumerate(contest.entrants) if not e.checked_in))
        waits = [Wait(Need.CHECK_IN, missing, _ids(missing)) if missing else Wait(Need.TIME)]
    else:
        waits = [Wait(Need.TIME) if contest.starts_at else Wait(Need.START, (), organiser)]
    return [*waits, *_partners(contest)]


def _partners(contest: Contest) -> Iterator[Wait]:
    entered = {member.id for entrant in contest.entrants for member in entrant.members}
    for entrant in contest.entrants:
        if entrant.asked and entrant.asked not in entered:
            asked = entrant.asked
            yield Wait(Need.ACCEPT, [Member(asked, "")], [asked], asker=entrant.members[0])
        elif entrant.asked or not (contest.is_whole(entrant) or entrant.withdrawn):
            yield Wait(Need.PARTNER, entrant.members, _ids(entrant.members))


def _at_table(contest: Contest, slot: Slot, leg: Leg, tables: LiveTables | None) -> Iterator[Wait]:
    def players(need: Need, people: list[Player]) -> Wait:
        return Wait(need, people, _ids(people), slot)

    fixture = contest.stages[slot.stage].fixtures[slot.fixture]
    present, organiser = _present(contest, leg.entrants), _organiser(contest)
    is_held_up = held_up_until(contest, slot) is not None
    if contest.real_cards:
        witnesses = _present(contest, leg.witnesses or ())
        if fixture.overdue:
            yield Wait(Need.SETTLE, (), organiser, slot)
        elif _ids(witnesses):
            yield players(Need.CONFIRM, witnesses)
        elif leg.witnesses is not None:
            # If nobody else could have filled it in, the organiser has just seen it.
            is_news = leg.witnesses or set(_ids(present)) - set(organiser)
            yield Wait(Need.APPROVE, (), organiser if is_news else (), slot)
        elif is_held_up and not leg.begun:
            yield Wait(Need.BAR, (), _ids(present), slot)
        elif _ids(present):
            yield players(Need.SCORE, present)
        else:
            yield Wait(Need.KEEP, (), organiser, slot)
        return
    if leg.table_id is not None:
        view = tables(leg.table_id) if tables else None
        if tables and not (view and view.status is Status.LOBBY):
            yield Wait(Need.FINISH, present, (), slot)
            return
        standing = [it for it in present if not view or view.seat_of(it.id or 0) is None]
        if standing:
            yield players(Need.SEAT, standing)
        elif not is_held_up:
            yield Wait(Need.FINISH, present, (), slot)
    elif leg.stopped:
        yield Wait(Need.RULE, (), organiser, slot)
        if present and not (contest.duplicate and not fixture.reopened):
            yield players(Need.REPLAY, present)
    elif not players_open_tables(contest):
        yield Wait(Need.ROOM, slot=slot)
    elif present:
        yield players(Need.OPEN, present)
    if is_held_up:
        # The others are not held up: they can sit down, and so not forfeit.
        yield Wait(Need.BAR, slot=slot)


def held_up_until(contest: Contest, slot: Slot) -> float | None:
    """The end of a bar that a table waits out, as it also does if nobody else is left to play."""
    leg = slot.of(contest)
    staying = (contest.entrants[it] for it in leg.entrants if not contest.entrants[it].withdrawn)
    if _present(contest, leg.entrants):
        return contest.waits_until(slot.stage, leg)
    return min(filter(None, (it.barred_until for it in staying)), default=None)


def _organiser(contest: Contest) -> list[int]:
    return [contest.organiser] if contest.organiser else []


def _present(contest: Contest, entrants: Iterable[int]) -> list[Player]:
    chosen = (contest.entrants[number] for number in entrants)
    return [member for it in chosen if not it.sits_out for member in it.members]


def _ids(people: Iterable[Player]) -> list[int]:
    return [it.id for it in people if it.id]


def witnesses_of(card: Scorecard, leg: Leg) -> list[int] | None:
    """For `Leg.witnesses`: those on a full card who are on Discord, and did not fill it in."""
    if not card.complete:
        return None
    sides = {player.id: it for player, it in zip(card.players, leg.seats, strict=True) if player.id}
    scorer = sides.get(card.last_editor or 0)
    return [it for it in leg.entrants if it in sides.values() and it != scorer]


def call_awaited(before: Contest, contest: Contest) -> None:
    """After a change, announce what is wanted of each person who was not yet wanted for it."""
    told: set[tuple[object, ...]] = set()
    for wait in waits_of(before):
        for it in (wait, *_gone_before(before, wait)):
            told |= {(_occasion(before, it), who) for who in _hearers(it)}
    fresh = contest.notices[len(before.notices) :]
    calls: dict[tuple[object, ...], Notice] = {}
    for wait in waits_of(contest):
        occasion = _occasion(contest, wait)
        new = [who for who in _hearers(wait) if (occasion, who) not in told]
        if not new:
            continue
        subject = (wait.need, _place(wait), wait.asker and wait.asker.id)
        if subject not in calls:
            calls[subject] = _notice_for(contest, wait, fresh)
        notice = calls[subject]
        notice.called = list(dict.fromkeys([*(notice.called or ()), *filter(None, new)]))


def _gone_before(contest: Contest, wait: Wait) -> Iterator[Wait]:
    """What its people were called to earlier, so that a step back asks nothing new of them."""
    if wait.need is Need.SEAT:
        # A table may close before all have come.
        yield wait._replace(need=Need.OPEN)
    elif wait.slot and wait.need in (Need.CONFIRM, Need.APPROVE):
        # An Undo or a correction may leave a full card with a round to play.
        if players := _ids(_present(contest, wait.slot.of(contest).entrants)):
            yield wait._replace(need=Need.SCORE, called=players)
        else:
            yield wait._replace(need=Need.KEEP, called=_organiser(contest))


def _hearers(wait: Wait) -> Sequence[int | None]:
    """None stands for the channel, where an overdue card is announced even with no organiser."""
    return wait.called or [None] * (wait.need is Need.SETTLE)


def _occasion(contest: Contest, wait: Wait) -> tuple[object, ...]:
    """The same for as long as the same thing is wanted."""
    if wait.slot is None:
        return wait.need, wait.asker and wait.asker.id
    stage, leg = contest.stages[wait.slot.stage], wait.slot.of(contest)
    # A correction may put another extra round in the place of one.
    sitting = stage.key, stage.fixtures[wait.slot.fixture].reopened, *leg.seats
    return wait.need, wait.slot, sitting, leg.table_id if wait.need is Need.SEAT else None


def _place(wait: Wait) -> tuple[int, int, bool]:
    """Its notice's stage and fixture, and whether that notice is for the whole stage."""
    stage, fixture, leg = wait.slot or (0, 0, 0)
    is_wide = wait.need in _STAGE_WIDE and not leg
    return stage, 0 if is_wide else fixture, is_wide


def _notice_for(contest: Contest, wait: Wait, fresh: list[Notice]) -> Notice:
    stage, fixture, is_wide = _place(wait)
    suited = (
        it
        for it in fresh
        if it.news in _GOES_WITH.get(wait.need, ())
        and (it.need, it.stage, it.fixture) == (None, stage, fixture)
    )
    if (notice := next(suited, None)) is None:
        people = [wait.asker, *wait.people] if wait.asker else []
        contest.announce(_NEWS_FOR.get(wait.need, News.WANTED), stage, fixture, people=people)
        notice = contest.notices[-1]
    notice.need, notice.is_stage_wide = wait.need, is_wide
    return notice


def need_of(notice: Notice) -> Need | None:
    """An earlier release stored no need with its calls."""
    return notice.need or _NEED_OF.get(notice.news)


def still_wanted(notice: Notice, waits: Sequence[Wait]) -> list[Wait]:
    """Those of the waits that a notice calls people to. None is left once it is out of date."""
    need, place = need_of(notice), (notice.stage, notice.fixture, notice.is_stage_wide)
    asker = notice.people[0].id if need is Need.ACCEPT else None
    return [
        it
        for it in waits
        if (it.need, _place(it), it.asker and it.asker.id) == (need, place, asker)
        and (not notice.called or not set(notice.called).isdisjoint(it.called))
    ]


def about_to_forfeit(contest: Contest, stage: int, waits: Sequence[Wait]) -> list[int]:
    """Whom to remind that a league's week is running out."""
    late: list[int] = []
    for wait in waits:
        slot = wait.slot
        if not slot or slot.stage != stage or slot.of(contest).begun:
            continue
        if wait.need in FORFEITS_IF_LATE:
            came = _ids(_present(contest, contest.stages[stage].fixtures[slot.fixture].came))
            late += [it for it in wait.called if it not in came]
    return list(dict.fromkeys(late))
