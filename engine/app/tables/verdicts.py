"""Keeps everything that is counted from a verdict in step with it, when it is made or changed."""

import logging
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from typing import NamedTuple

from engine.background import Background
from engine.competition import corrections
from engine.competition.contest import Contest, all_legs
from engine.competition.contests import Contests
from engine.competition.corrections import Reopening, check_agreed
from engine.competition.ladder import climb_at
from engine.competition.players import Member
from engine.competition.trophies import Handover, event_handover
from engine.refusals import Refused, Why
from engine.store.database import Database
from engine.store.log import MoveLog
from engine.store.ratings import Ratings
from engine.store.rematches import run_from
from engine.store.trophies import Trophies
from engine.tables.choices import Title
from engine.tables.events import Corrected, Voided
from engine.tables.results import is_rated, results_of
from engine.tables.service import Tables
from engine.tables.state import Table
from engine.tables.views import TableView
from engine.transaction import Statement, StoreError, Transaction

log = logging.getLogger(__name__)

_RETRY_SECONDS = 60


class VoidEffects(NamedTuple):
    """What a void would change, besides the leaderboard."""

    is_rated: bool
    in_tally: bool
    contest: Contest | None
    reopening: Reopening
    handovers: list[Handover]
    moves_role: bool


class Verdicts:
    def __init__(
        self,
        *,
        db: Database,
        moves: MoveLog,
        ratings: Ratings,
        tables: Tables,
        contests: Contests,
        background: Background,
        results_changed: Callable[[int | None], None],
    ) -> None:
        self._db = db
        self._moves = moves
        self._ratings = ratings
        self._tables = tables
        self._contests = contests
        self._background = background
        self._results_changed = results_changed
        self._trophies = Trophies(db)
        self.watchers: list[Callable[[int], None]] = []
        """Told the id of a closed table whose verdict has changed."""
        self._now = background.now

    def catch_up_soon(self) -> None:
        """With ratings, and with results that had to wait for other tables."""
        self._background.start(self._catch_up)

    async def once_rated(self, view: TableView) -> TableView:
        """A table that has just closed, with its ratings if they can be had."""
        try:
            await self._ratings.rate_new_matches()
            return await self._tables.with_ratings(view)
        except StoreError:
            return view

    @asynccontextmanager
    async def changing(self) -> AsyncIterator[Transaction]:
        """A transaction during which no closed table is counted, or changed, by anything else."""
        async with self._ratings.lock, self._db.transaction() as transaction:
            yield transaction

    async def effects_of_voiding(self, table_id: int, role_goes_with: Title | None) -> VoidEffects:
        table = await self._voidable(table_id)
        guild_id, now = table.setup.guild_id or 0, self._now()
        handovers = await self._trophies.changed_by_voiding(guild_id, table_id, now)
        contest, reopenings = await self._contest_with(table), [Reopening()]
        if contest:
            after = await self._contests.trial(
                contest.id, lambda it: reopenings.append(corrections.void(it, table_id, now))
            )
            handovers += event_handover(contest, after)
        held = [
            it for it in await self._trophies.in_server(guild_id, now) if it.title is role_goes_with
        ]
        moves_role = any(
            it.trophy.title is role_goes_with and (not held or it.trophy.at >= held[0].at)
            for it in handovers
        )
        in_tally = bool(table.setup.rematch_of) or len(await run_from(self._db, table_id)) > 1
        return VoidEffects(
            is_rated(table), in_tally, contest, reopenings[-1], handovers, moves_role
        )

    async def void(self, table_id: int, agreed: int, also: Sequence[Statement]) -> None:
        """Raises Unconfirmed unless `agreed` is the mark of the tables that it reopens."""
        now = self._now()

        def void_in(contest: Contest) -> None:
            check_agreed(contest, corrections.void(contest, table_id, now), agreed)

        async with self.changing() as transaction:
            table = await self._voidable(table_id)
            if contest := await self._contest_with(table):
                await self._contests.change_in(transaction, contest.id, void_in)
            transaction.write([*await self._moves.amending(table, Voided(), now), *also])
        self._changed(table.setup.guild_id, table_id)
        for number in await run_from(self._db, table_id):
            await self._tables.tally_again(number)

    async def correct(
        self,
        number: int,
        fixture: tuple[int, int],
        points: Sequence[int | None],
        by: Member,
        agreed: int,
    ) -> Contest:
        """Sets a fixture's result, and its table's if it was played to a verdict at one."""
        now = self._now()
        async with self.changing() as transaction:
            before = await self._contests.get(number)
            slot = corrections.slot_to_set(before, *fixture, len(points))
            leg = slot.of(before)
            if corrections.stands(leg, corrections.typed_outcome(before, slot, points)):
                return before
            table = await self._moves.table(leg.table_id) if leg.table_id else None
            table_id = table.id if table and table.closed and not table.voided else None

            def correct_in(contest: Contest) -> None:
                slot = corrections.slot_to_set(contest, *fixture, len(points))
                # A match that is cut short, or void, is no longer this fixture's.
                slot.of(contest).table_id = table_id
                outcome = corrections.typed_outcome(contest, slot, points)
                check_agreed(contest, corrections.correct(contest, slot, outcome, by, now), agreed)

            contest = await self._contests.change_in(transaction, number, correct_in)
            if table and table_id:
                given = dict(zip(leg.entrants, points, strict=True))
                by_seat = zip(leg.seats, table.match.totals, strict=True)
                event = Corrected(
                    tuple(total if it is None else given[it] for it, total in by_seat)
                )
                transaction.write(await self._moves.amending(table, event, now))
        self._changed(contest.guild_id, table_id)
        return contest

    async def _voidable(self, table_id: int) -> Table:
        table = await self._moves.table(table_id)
        if table is None or not table.closed:
            raise Refused(Why.CANNOT_VOID)
        if not results_of(table):
            raise Refused(Why.ALREADY_VOID)
        if (climb := climb_at(table)) and climb.is_setback:
            # Anyone can make a server, and a friend its moderator.
            raise Refused(Why.LADDER_SETBACK)
        return table

    async def _contest_with(self, table: Table) -> Contest | None:
        if table.setup.fixture is None:
            return None
        contest = await self._contests.get(table.setup.fixture.contest)
        return contest if any(it.table_id == table.id for _, it in all_legs(contest)) else None

    def _changed(self, guild_id: int | None, table_id: int | None) -> None:
        self.catch_up_soon()
        self._results_changed(guild_id)
        for watcher in self.watchers if table_id else ():
            watcher(table_id or 0)

    async def _catch_up(self) -> None:
        try:
            async with self._ratings.lock:
                await self._moves.count_unsealed(self._tables.is_sealed, self._now())
            await self._ratings.catch_up()
        except StoreError as error:
            log.warning("Ratings will be brought up to date later: %s", error)
            self._background.later(_RETRY_SECONDS, self._catch_up)
