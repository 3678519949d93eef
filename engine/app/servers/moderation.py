"""Keeping order: ending a table, handing a seat to a computer, barring, and voiding a match."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from engine.app.caller import Caller
from engine.app.tables.verdicts import Verdicts, VoidEffects
from engine.competition import entries
from engine.competition.contests import Contests
from engine.competition.matchmaking import Queue
from engine.refusals import Refused, Why
from engine.store.database import Database
from engine.store.moderation import Acts, Bars
from engine.tables import commands, directory
from engine.tables.acts import Deed, ModeratorsAct
from engine.tables.service import Tables
from engine.tables.state import Ending, Kind, Person, Setup
from engine.tables.views import TableView

LOG_PAGE = 10
_TABLES_NAMED = 20


class Moderation:
    """A moderator's word stops at their own server, and at a match that they were dealt in."""

    def __init__(
        self,
        *,
        db: Database,
        tables: Tables,
        queue: Queue,
        bars: Bars,
        contests: Contests,
        verdicts: Verdicts,
        now: Callable[[], float],
    ) -> None:
        self._db = db
        self._acts = Acts(db)
        self._tables = tables
        self._queue = queue
        self._bars = bars
        self._contests = contests
        self._verdicts = verdicts
        self._now = now

    async def end(self, caller: Caller, number: int | None) -> tuple[TableView, ModeratorsAct]:
        """At a public table, the players from other servers play on."""
        if not caller.rights.moderates:
            raise Refused(Why.NOT_MODERATOR)
        await self._tables.shelf.fetch(number or 0)
        place = directory.place(caller.guild_id)
        if number is None and caller.guild_id and not self._tables.views_under(place):
            await self._tables.shelf.fetch_in(caller.guild_id)
        here = self._tables.views_under(place)
        view = _stoppable(caller, self._table_meant(caller, number, here))
        act = self._act(caller, Deed.ENDED, table_id=view.id)
        transaction = self._db.transaction()
        transaction.write(self._acts.recording(act))
        if view.setup.kind is Kind.PUBLIC:
            command = (commands.remove_server, caller.guild_id)
            return await self._tables.submit_with(transaction, view.id, *command), act
        return await self._tables.submit_with(
            transaction, view.id, commands.end, Ending.MODERATOR
        ), act

    async def replace(self, caller: Caller, user_id: int, number: int | None) -> ModeratorsAct:
        _check_moderates(caller)
        await self._tables.shelf.fetch_for(user_id)
        theirs = [
            view
            for view in self._tables.views_of(user_id)
            if any(it.id == user_id and it.guild_id == caller.guild_id for it in view.people)
        ]
        if not theirs:
            raise Refused(Why.NOT_A_PLAYER)
        view = (
            theirs[0]
            if len(theirs) == 1 and not number
            else self._table_meant(caller, number, theirs)
        )
        act = self._act(caller, Deed.REPLACED, member=user_id, table_id=_stoppable(caller, view).id)
        transaction = self._db.transaction()
        transaction.write(self._acts.recording(act))
        await self._tables.submit_with(transaction, view.id, commands.remove, user_id)
        return act

    async def bar(self, caller: Caller, user_id: int, seconds: float) -> ModeratorsAct:
        """From whatever has not been dealt here. For 0 seconds, it lifts a bar."""
        _check_moderates(caller)
        if user_id == caller.id:
            caller.check_may_play()
        now, deed = self._now(), Deed.BARRED if seconds else Deed.UNBARRED
        act = self._act(caller, deed, member=user_id, until=now + seconds if seconds else None)
        guild_id = act.guild_id
        if not (seconds or self._bars.until(user_id, guild_id, now)):
            raise Refused(Why.NOT_BARRED)

        def barred_until(member: int) -> float | None:
            return act.until if member == user_id else self._bars.until(member, guild_id, now)

        async with self._db.transaction() as transaction:
            if seconds:
                await self._queue.cancel_in(
                    transaction, lambda person: (person.id, person.guild_id) == (user_id, guild_id)
                )
            follow = partial(entries.follow_bar, user_id=user_id, barred_until=barred_until)
            for number, contest in sorted(self._contests.live.items()):
                if contest.guild_id == guild_id and contest.entrant_of(user_id) is not None:
                    await self._contests.change_in(transaction, number, follow)
            self._bars.set_in(transaction, user_id, guild_id, now + seconds)
            transaction.write(self._acts.recording(act))
        await self._unseat_if_barred(user_id)
        return act

    async def unseat_the_barred(self) -> None:
        """At a start, in case the bot was stopped between a bar and the freeing of its seats."""
        for user_id in self._bars.people():
            await self._unseat_if_barred(user_id)

    async def _unseat_if_barred(self, user_id: int) -> None:
        for view in self._tables.undealt_for(user_id):
            # A fixture's table follows its contest.
            is_own = view.setup.kind is not Kind.FIXTURE
            if is_own and self._bars.until(user_id, view.setup.guild_id, self._now()):
                with suppress(Refused):
                    await self._tables.submit(view.id, commands.take_out, user_id)

    async def voidable(self, caller: Caller, table_id: int) -> tuple[TableView, VoidEffects]:
        """A void cannot be undone, so the moderator first sees the match, and what will change."""
        view, settings = await self._own_closed(caller, table_id), caller.settings
        role_goes_with = settings.role_goes_with if settings.champion_role else None
        return view, await self._verdicts.effects_of_voiding(table_id, role_goes_with)

    async def void(self, caller: Caller, table_id: int, agreed: int = 0) -> ModeratorsAct:
        """`agreed` is the mark of the tables that it reopens. Raises Unconfirmed."""
        await self._own_closed(caller, table_id)
        act = self._act(caller, Deed.VOIDED, table_id=table_id)
        await self._verdicts.void(table_id, agreed, self._acts.recording(act))
        return act

    async def _own_closed(self, caller: Caller, table_id: int) -> TableView:
        _check_moderates(caller)
        view = await self._tables.look_up(table_id)
        if not (view and view.setup.guild_id == caller.guild_id and view.closed):
            raise Refused(Why.CANNOT_VOID)
        if caller.button_predates(view.opened_at):
            raise Refused(Why.OLD_BUTTON)
        return _impartially(caller, view)

    async def log(self, caller: Caller, page: int = 0) -> list[ModeratorsAct]:
        """Anyone in the server may read it. One more than a page means that there is another."""
        return await self._acts.newest(
            caller.guild_id or 0, LOG_PAGE + 1, min(page, 10**6) * LOG_PAGE
        )

    def _act(
        self,
        caller: Caller,
        deed: Deed,
        member: int | None = None,
        table_id: int | None = None,
        until: float | None = None,
    ) -> ModeratorsAct:
        return ModeratorsAct(
            caller.guild_id or 0, deed, self._now(), caller.id, member, table_id, until
        )

    def _table_meant(self, caller: Caller, number: int | None, among: list[TableView]) -> TableView:
        def channels(view: TableView) -> list[int]:
            places: list[Setup | Person] = [view.setup, *view.people]
            return [place.channel_id for place in places if place.guild_id == caller.guild_id]

        ours = [view for view in among if channels(view)]
        if not ours:
            raise Refused(Why.NONE_TO_END)
        if number is None:
            meant = [view for view in ours if caller.channel_id in channels(view)]
        else:
            meant = [view for view in ours if view.number == number]
            # Each contest has a table 1.
            meant = [view for view in meant if caller.channel_id in channels(view)] or meant
        # A ladder match is in no channel's way, and may wait there for a week.
        meant = [view for view in meant if view.setup.kind is not Kind.LADDER] or meant
        if len(meant) != 1:
            raise Refused(
                Why.WHICH_TABLE, numbers=[it.number for it in (meant or ours)[:_TABLES_NAMED]]
            )
        return meant[0]


def _check_moderates(caller: Caller) -> None:
    if caller.guild_id is None or not caller.rights.moderates:
        raise Refused(Why.MODERATORS_ONLY)


def _stoppable(caller: Caller, view: TableView) -> TableView:
    if view.setup.kind is Kind.LADDER:
        raise Refused(Why.LADDER_LEFT_ALONE)
    return _impartially(caller, view)


def _impartially(caller: Caller, view: TableView) -> TableView:
    if view.seat_dealt_to(caller.id) is not None:
        raise Refused(Why.OWN_MATCH)
    return view
