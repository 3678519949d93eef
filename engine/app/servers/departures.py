"""Notes which servers have removed the bot, and deletes their data some weeks later."""

import asyncio
import logging
from collections.abc import Callable, Collection
from datetime import UTC, datetime
from functools import partial

from engine.app.servers.planning import Planning
from engine.app.servers.schedule import Schedule
from engine.background import Background
from engine.competition import entries
from engine.competition.contest import Contest
from engine.competition.contests import Contests
from engine.refusals import Refused
from engine.store.database import Database
from engine.store.moderation import Bars
from engine.store.ratings import Ratings
from engine.store.scrubber import Scrubber
from engine.store.servers import Membership, Servers
from engine.store.settings import Choices
from engine.tables import commands, directory
from engine.tables.choices import ServerSettings
from engine.tables.service import Tables
from engine.tables.state import Ending
from engine.transaction import StoreError

log = logging.getLogger(__name__)

KEPT_DAYS = 30
"""Days on which the bot is connected, so that neither an outage nor a wrong clock uses them up."""
_SWEEP_SECONDS = 3600


class Departures:
    """Only a server that has had the bot can lose it: a group, or an account's install, cannot."""

    def __init__(
        self,
        *,
        db: Database,
        tables: Tables,
        contests: Contests,
        schedule: Schedule,
        planning: Planning,
        settings: Choices[ServerSettings],
        ratings: Ratings,
        bars: Bars,
        scrubber: Scrubber,
        background: Background,
    ) -> None:
        self._db = db
        self._servers = Servers(db)
        self._tables = tables
        self._contests = contests
        self._schedule = schedule
        self._planning = planning
        self._settings = settings
        self._ratings = ratings
        self._bars = bars
        self._scrubber = scrubber
        self._background = background
        self._known: dict[int, Membership] = {}
        """Ahead of the store, so that a failed write cannot hide that the bot is back."""
        self._unsaved: set[int] = set()
        self._saving, self._sweeping = asyncio.Lock(), asyncio.Lock()
        self._alarm: asyncio.Handle | None = None
        self._held = True

    async def restore(self) -> None:
        self._known = await self._servers.memberships()

    def hold(self) -> None:
        self._held = True

    def release(self) -> None:
        self._held = False
        self._set_alarm(0)

    async def joined(self, application_id: int, guild_id: int) -> None:
        self._note(guild_id, Membership(application_id))
        await self._save()

    async def removed(self, application_id: int, guild_id: int) -> None:
        self._note_removal(application_id, guild_id)
        await self._save()

    async def logged_in(
        self, application_id: int, present: Collection[int], is_covered: Callable[[int], bool]
    ) -> None:
        """`present` has every server that `is_covered` and has the bot, available or not."""
        # Another application's servers are not missing: the owner may be trying a second token.
        member = Membership(application_id)
        known = [it for it, membership in self._known.items() if membership == member]
        missing = [it for it in known if is_covered(it) and it not in present]
        for guild_id in missing:
            self._note_removal(application_id, guild_id)
        for guild_id in present:
            self._note(guild_id, member)
        await self._save()
        try:
            for guild_id in missing:
                await self._planning.left(guild_id)
        except StoreError as error:
            log.warning("A server's schedule was not changed: %s", error)

    async def sweep(self) -> None:
        """Count the day, and delete what is due."""
        async with self._sweeping:
            if self._held:
                return
            for guild_id, it in list(self._known.items()):
                if it.days_away is not None and it.counted_on != self._today():
                    self._note(guild_id, Membership(it[0], it.days_away + 1, self._today()))
            await self._save()
            try:
                for guild_id in list(self._known):
                    if self._is_due(guild_id) and not await self._wind_up(guild_id):
                        await self._forget(guild_id)
                await self._servers.delete_logs()
                await self._scrubber.scrub()
            except (StoreError, Refused) as error:
                log.warning("A server's data will be deleted later: %s", error)
                self._set_alarm(_SWEEP_SECONDS)
            if any(it.days_away is not None for it in self._known.values()):
                self._set_alarm(_SWEEP_SECONDS)

    def _today(self) -> str:
        return str(datetime.fromtimestamp(self._background.now(), UTC).date())

    def _is_due(self, guild_id: int) -> bool:
        # The day of the removal, and the last, are only parts of days.
        return not self._held and (self._known[guild_id].days_away or 0) > KEPT_DAYS

    def _note_removal(self, application_id: int, guild_id: int) -> None:
        log.info("Server %d has removed the bot; its data goes in %d days", guild_id, KEPT_DAYS)
        self._note(guild_id, Membership(application_id, 0, self._today()))
        self._set_alarm(0)

    def _note(self, guild_id: int, membership: Membership) -> None:
        if self._known.get(guild_id) != membership:
            self._known[guild_id] = membership
            self._unsaved.add(guild_id)

    async def _save(self) -> None:
        async with self._saving:
            changed, self._unsaved = self._unsaved, set()
            try:
                if changed:
                    await self._db.write(
                        self._servers.saving(it, self._known[it]) for it in changed
                    )
            except StoreError as error:
                log.warning("The list of servers will be stored later: %s", error)
                self._unsaved |= changed
                self._set_alarm(_SWEEP_SECONDS)

    def _set_alarm(self, seconds: float) -> None:
        if self._alarm:
            self._alarm.cancel()
        self._alarm = self._background.later(seconds, self.sweep)

    async def _wind_up(self, guild_id: int) -> bool:
        """Whether anything was still going on. If so, it has until the next sweep to settle."""
        contests = [it.id for it in self._contests.live.values() if it.guild_id == guild_id]
        await self._tables.shelf.fetch_in(guild_id)
        # Someone who plays from their own account does not need the bot, and plays on.
        tables = [
            it.id
            for it in self._tables.views_under(directory.place(guild_id))
            if it.setup.guild_id == guild_id and not it.setup.by_token
        ]
        for number in contests:
            await self._contests.change(number, _cancel_unannounced)
        for table_id in tables:
            if self._tables.view(table_id):
                await self._tables.submit(table_id, commands.end, Ending.ORGANISER)
        return bool(contests or tables)

    async def _forget(self, guild_id: int) -> None:
        traces = await self._servers.traces_of(guild_id)
        async with self._saving, self._ratings.lock, self._db.transaction() as transaction:
            await self._schedule.lock_in(transaction, guild_id)
            if self._is_due(guild_id):
                transaction.write(self._servers.forgetting(guild_id, traces))
                transaction.once_stored(partial(self._forgotten, guild_id))

    def _forgotten(self, guild_id: int) -> None:
        self._schedule.forget(guild_id)
        self._bars.forget(guild_id)
        self._settings.cache.pop(guild_id, None)
        if self._known[guild_id].days_away:
            del self._known[guild_id]
            self._unsaved.discard(guild_id)
        log.info("The data of server %d has been deleted", guild_id)


def _cancel_unannounced(contest: Contest) -> None:
    if not contest.over:
        entries.cancel(contest)
    contest.told = len(contest.notices)
