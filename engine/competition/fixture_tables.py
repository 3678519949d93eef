"""Makes the live tables match their contests: opens them, pauses them, and brings results back.

It keeps no state. After a restart it compares the fixtures with the live tables, and opens any
that are missing.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from enum import Enum, auto
from functools import partial

from engine.background import Background
from engine.competition.contest import Contest, Leg, News, Notice, Outcome, Slot, State, unplayed
from engine.competition.contests import Contests
from engine.competition.formats import format_of
from engine.competition.players import Member
from engine.competition.scorecard import outcome_of
from engine.competition.standings import has_deals_to_play
from engine.competition.waiting import players_open_tables
from engine.refusals import Refused, Why
from engine.rules import SEATS
from engine.tables import commands, directory
from engine.tables.events import Held
from engine.tables.service import Tables
from engine.tables.state import Ending, FixtureAddress, Kind, Person, Setup, Status, Table
from engine.tables.views import TableView
from engine.transaction import StoreError

log = logging.getLogger(__name__)

NO_SHOW_SECONDS = 300
_RETRY_SECONDS = 15
# Enough to use the bot's rate limit on a slow link, without a long queue before live tables.
_OPENED_AT_ONCE = 16


class NoRoom(Enum):
    """Why a fixture has no thread of its own."""

    REFUSED = auto()
    LIMITED = auto()
    """Only for now."""


Room = int | NoRoom


class _WaitsForThread(Exception):
    pass


def contest_id_of(setup: Setup) -> int | None:
    return setup.fixture.contest if setup.fixture else None


def _address(contest: Contest, slot: Slot) -> FixtureAddress:
    stage = contest.stages[slot.stage]
    again = stage.fixtures[slot.fixture].reopened
    return FixtureAddress(contest.id, *slot, f"{stage.key[:6]}{again or ''}")


class FixtureTables:
    def __init__(
        self,
        *,
        contests: Contests,
        tables: Tables,
        background: Background,
        find_room: Callable[[Contest, Slot], Awaitable[Room]],
    ) -> None:
        self._contests = contests
        self._tables = tables
        self._background = background
        self._again: dict[int, bool] = {}
        self._opening: dict[FixtureAddress, asyncio.Event] = {}
        self._unused_venues: dict[FixtureAddress, int] = {}
        self._find_room = find_room
        contests.watchers.append(lambda contest: self._look_in(contest.id))
        tables.watchers.append(self._table_changed)
        tables.seals.append(self._is_sealed)

    async def _is_sealed(self, table: Table) -> bool:
        key = table.setup.deal_key
        if key is None or table.setup.fixture is None:
            return False
        contest = self._contests.live.get(table.setup.fixture.contest)
        stages = contest.stages if contest and not contest.over else []
        to_play = any(stage.key == key and has_deals_to_play(stage) for stage in stages)
        return to_play or self._tables.is_in_play(key)

    def _table_changed(self, view: TableView) -> None:
        if (number := contest_id_of(view.setup)) and (view.closed or view.status is Status.LOBBY):
            self._look_in(number)

    def _look_in(self, number: int) -> None:
        if number not in self._again:
            self._background.start(partial(self._rounds, number))
        self._again[number] = True

    async def _rounds(self, number: int) -> None:
        try:
            while self._again[number]:
                self._again[number] = False
                await self._round(number)
        except _WaitsForThread:
            self._background.later(_RETRY_SECONDS, partial(self._retry, number))
        except Exception:
            log.exception("Contest %d could not go on; trying again soon", number)
            self._background.later(_RETRY_SECONDS, partial(self._retry, number))
        finally:
            del self._again[number]

    async def _retry(self, number: int) -> None:
        self._look_in(number)

    async def _round(self, number: int) -> None:
        contest = await self._contests.get(number)
        wanted = {
            _address(contest, slot): (slot, leg)
            for slot, leg in unplayed(contest)
            if not contest.over
        }
        live = {it.setup.fixture: it for it in self._tables.views_under(directory.contest(number))}
        for address, view in live.items():
            with suppress(Refused):
                if address in self._opening:
                    continue
                if address in wanted:
                    await self._tend(contest, *wanted[address], view)
                else:
                    await self._tables.submit(view.id, commands.end, Ending.ORGANISER)
        due = []
        for address, (slot, leg) in wanted.items():
            if address in live or self._tables.view(leg.table_id or 0):
                continue
            if leg.table_id is not None:
                closed = await self._tables.look_up(leg.table_id)
                await self._update(contest, slot, partial(_bring_back, closed))
            elif not (players_open_tables(contest) or contest.real_cards or leg.stopped):
                due.append(slot)
        await self._open_side_by_side(number, due)

    async def _open_side_by_side(self, number: int, slots: list[Slot]) -> None:
        """One table's fault is raised only when the others have had their chance."""
        room = asyncio.Semaphore(_OPENED_AT_ONCE)

        async def open_one(slot: Slot) -> None:
            async with room:
                with suppress(Refused):
                    await self.open(await self._contests.get(number), slot)

        for fault in await asyncio.gather(*map(open_one, slots), return_exceptions=True):
            if fault:
                raise fault

    async def _tend(self, contest: Contest, slot: Slot, leg: Leg, view: TableView) -> None:
        await self._tables.submit(view.id, commands.suspend, contest.state is State.PAUSED)
        came = [
            it for seat in SEATS if view.seats[seat].sitter and (it := leg.seats[seat]) is not None
        ]
        known = contest.stages[slot.stage].fixtures[slot.fixture].came
        if leg.table_id != view.id or (_is_seasonal(contest) and set(came) - set(known)):
            await self._update(contest, slot, partial(_note_table, view, came))
        line_up = _line_up(contest, slot, view.setup.channel_id)
        for number, seat in enumerate(view.seats):
            person = line_up.get(number)
            is_changed = (seat.held_for and seat.held_for.id) != (person and person.id)
            must_wait = seat.sitter and contest.entrants[leg.seats[number] or 0].barred_until
            if view.status is Status.LOBBY and (is_changed or must_wait):
                await self._tables.submit(view.id, commands.hand_over, number, person)
            elif seat.person and leg.seats[number] in contest.withdrawn_from(leg):
                await self._tables.submit(view.id, commands.leave, seat.person.id)

    async def open(self, contest: Contest, slot: Slot) -> TableView | None:
        """A leg's table, opened if need be and it has somewhere to go. Refused if it is not due."""
        address = _address(contest, slot) if slot in dict(unplayed(contest)) else None
        if contest.state is not State.RUNNING or address is None:
            raise Refused(Why.NOT_RUNNING)
        while address in self._opening:
            await self._opening[address].wait()
        own = self._tables.views_under(directory.contest(contest.id))
        if view := next((it for it in own if it.setup.fixture == address), None):
            return view
        self._opening[address] = asyncio.Event()
        try:
            return await self._open(contest, slot, address)
        finally:
            self._opening.pop(address).set()
            self._look_in(contest.id)

    async def _open(
        self, contest: Contest, slot: Slot, address: FixtureAddress
    ) -> TableView | None:
        stage = contest.stages[slot.stage]
        channel_id = (
            stage.fixtures[slot.fixture].channel_id
            or self._unused_venues.get(address)
            or await self._find_room(contest, slot)
        )
        shares = contest.duplicate and slot.leg == 0 and not stage.fixtures[slot.fixture].reopened
        if channel_id is NoRoom.REFUSED and shares:
            await self._contests.change(contest.id, _pause_for_threads)
            return None
        if channel_id is NoRoom.LIMITED:
            news = News.WAITING_FOR_THREADS if shares else News.THREADS_LIMITED
            await self._contests.change(contest.id, partial(_announce_once, news, slot.stage))
            if shares:
                # Its cards must stay secret, and until it opens no clock runs.
                raise _WaitsForThread
        if isinstance(channel_id, NoRoom):
            channel_id = contest.channel_id
        setup = Setup(
            contest.guild_id,
            channel_id,
            contest.rules_of(slot.leg),
            Kind.FIXTURE,
            contest.pace,
            look_back=contest.look_back,
            fixture=address,
            deal_key=stage.key if shares else None,
            grace=None if players_open_tables(contest) else NO_SHOW_SECONDS,
        )
        held = [Held(*each) for each in _line_up(contest, slot, channel_id).items()]
        # While the store fails, each new try would otherwise leave another empty thread.
        self._unused_venues[address] = channel_id
        view = await self._tables.open(setup, [], *held)
        del self._unused_venues[address]
        # The table is open whatever happens here, and the next round notes it if this cannot.
        with suppress(StoreError):
            await self._update(contest, slot, partial(_note_table, view, []))
        return view

    async def _update(
        self, contest: Contest, slot: Slot, change: Callable[[Contest, Slot], None]
    ) -> None:
        """Change a leg, unless a correction has settled or redrawn it meanwhile."""
        address = _address(contest, slot)

        def if_still_due(now: Contest) -> None:
            if slot in dict(unplayed(now)) and _address(now, slot) == address:
                change(now, slot)

        await self._contests.change(contest.id, if_still_due)


def _is_seasonal(contest: Contest) -> bool:
    return format_of(contest).traits.seasonal


def _line_up(contest: Contest, slot: Slot, channel_id: int) -> dict[int, Person]:
    people, leg = {}, slot.of(contest)
    for seat, entrant in enumerate(leg.seats):
        member = contest.member_at(leg, seat)
        if (
            isinstance(member, Member)
            and entrant is not None
            and not contest.goes_without(slot.stage, entrant)
        ):
            people[seat] = Person(member.id, member.name, contest.guild_id, channel_id)
    return people


def _note_table(view: TableView, came: list[int], contest: Contest, slot: Slot) -> None:
    fixture, leg = contest.stages[slot.stage].fixtures[slot.fixture], slot.of(contest)
    fixture.channel_id = view.setup.channel_id
    new = sorted(set(came) - set(fixture.came))
    fixture.came = sorted([*fixture.came, *new])
    if leg.table_id != view.id:
        leg.table_id, leg.stopped = view.id, False
    if new and _is_seasonal(contest) and view.status is Status.LOBBY:
        contest.announce(News.CAME, slot.stage, slot.fixture, entrants=new)


def _bring_back(view: TableView | None, contest: Contest, slot: Slot) -> None:
    leg = slot.of(contest)
    if view and leg.table_id != view.id:
        return
    if view is None or (players_open_tables(contest) and not any(it.owner for it in view.seats)):
        # Its log is damaged, or its players did not all come: it can be opened again.
        leg.table_id = None
        return
    if view.ending is Ending.MODERATOR:
        leg.table_id, leg.stopped = None, True
        contest.announce(News.STOPPED, slot.stage, slot.fixture)
        return
    verdict = view.verdict or ()
    gone = {
        entrant
        for entrant, seat, finish in zip(leg.seats, view.seats, verdict, strict=True)
        if entrant is not None and (seat.owner is None or finish.left)
    }
    if gone:
        contest.announce(News.FORFEIT, slot.stage, slot.fixture, entrants=sorted(gone))
    forfeits = sorted({*gone, *contest.withdrawn_from(leg)})
    took_part = {
        entrant
        for entrant, seat, finish in zip(leg.seats, view.seats, verdict, strict=True)
        if entrant is not None and seat.owner and finish.played
    }
    leg.outcome = outcome_of(view.game.sheet, view.setup.rules, forfeits, sorted(took_part))
    leg.outcome.points = _counted_points(view)
    format_of(contest).after_forfeits(contest, slot, gone)


def _counted_points(view: TableView) -> list[int]:
    """A pair has the lower of its two. Nor is being replaced better than playing on."""
    own = [
        finish.points if view.corrected else min(total, finish.points)
        for total, finish in zip(view.game.totals, view.verdict or (), strict=True)
    ]
    sides = 2 if view.setup.rules.partners else 4
    return [min(own[seat % sides :: sides]) for seat in SEATS]


def follows_verdict(leg: Leg, outcome: Outcome, view: TableView) -> bool:
    """Whether a contest's copy of a closed table's result agrees with that table."""
    if view.voided or outcome.voided:
        return view.voided == outcome.voided
    counted = _counted_points(view)
    seats = (n for n, it in enumerate(leg.seats) if it is not None and it not in outcome.forfeits)
    return all(outcome.points[seat] == counted[seat] for seat in seats)


def _announce_once(news: News, stage: int, contest: Contest) -> None:
    if Notice(news, stage) not in contest.notices:
        contest.announce(news, stage)


def _pause_for_threads(contest: Contest) -> None:
    if contest.state is State.RUNNING:
        contest.state = State.PAUSED
        contest.announce(News.NO_THREADS)
