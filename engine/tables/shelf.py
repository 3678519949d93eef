"""A match that has been put down for a while leaves memory, and is on disk until asked for."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import AsyncExitStack, suppress
from itertools import takewhile
from typing import NamedTuple, Protocol

from engine.background import Background
from engine.tables.clocks import Clocks
from engine.tables.seated import Seated
from engine.tables.state import Table
from engine.tables.steps import Act
from engine.transaction import StoreError

# Longer than a hand's last token lives.
IDLE_SECONDS = 30 * 60
# A table that is brought back always has this long left, so that is when it is fetched to lapse.
_NOTICE_SECONDS = 3600
_AT_ONCE = 100


class Shelved(NamedTuple):
    table_id: int
    user_id: int
    guild_id: int | None
    wake_at: float


class ShelfStore(Protocol):
    def table(self, table_id: int) -> Awaitable[Table | None]: ...

    def last_moved(self, table_id: int | None = None) -> Awaitable[dict[int, float]]:
        """When its present wait began: for that table, or else each live one not on the shelf."""

    def shelved(self, by: float = ..., guild_id: int | None = None) -> Awaitable[list[Shelved]]:
        """Those to be looked at by then, or else those in a server."""

    def shelve(self, tables: Sequence[Shelved]) -> Awaitable[None]: ...

    def unshelve(self, table_id: int, set_aside: bool) -> Awaitable[None]: ...


class Shelf:
    def __init__(
        self,
        *,
        store: ShelfStore,
        background: Background,
        clocks: Clocks,
        seated: Seated,
        lock_of: Callable[[int], asyncio.Lock],
        drop: Callable[[int], None],
        bring_back: Callable[[Table, float | None], Awaitable[None]],
    ) -> None:
        self._store, self._background = store, background
        self._clocks, self._seated = clocks, seated
        self._lock_of, self._drop, self._bring_back = lock_of, drop, bring_back
        self.lock = asyncio.Lock()
        """Taken before any table's."""
        self._owners: dict[int, int] = {}
        self._resting: dict[int, tuple[Table, float]] = {}
        """The tables that could go, and when each was last used, the longest ago first."""
        self._timer: asyncio.Handle | None = None

    def __len__(self) -> int:
        return len(self._owners)

    def __contains__(self, table_id: int) -> bool:
        return table_id in self._owners

    async def restore(self) -> None:
        for it in await self._store.shelved():
            self._owners[it.table_id] = it.user_id
            self._seated.hold(it.user_id, it.table_id)
        await self._fetch_due()
        self._tend_soon()

    def follow(self, table: Table) -> None:
        """One with shared deals stays: other tables ask about it, and it closes within days."""
        self._resting.pop(table.id, None)
        clock = self._clocks.of(table.id)
        if clock and clock.step.act is Act.CLOSE_PUT_DOWN and table.setup.deal_key is None:
            self._resting[table.id] = table, self._background.monotonic()
            self._tend_soon()

    async def fetch_for(self, user_id: int) -> None:
        for table_id in self._seated.tables_of(user_id):
            await self.fetch(table_id)

    async def fetch_in(self, guild_id: int) -> None:
        for it in await self._store.shelved(guild_id=guild_id):
            await self.fetch(it.table_id)

    async def fetch(self, table_id: int) -> None:
        """Afterwards it is in memory if it is live, and stays for a while. Raises StoreError."""
        if table_id in self._resting:
            self.follow(self._resting[table_id][0])
        if table_id not in self._owners:
            return
        async with self.lock:
            if table_id not in self._owners:
                return
            table = await self._store.table(table_id)
            moved_at = (await self._store.last_moved(table_id)).get(table_id)
            await self._store.unshelve(table_id, set_aside=table is None)
            user_id = self._owners.pop(table_id)
            if table is None or table.closed:
                self._seated.release(user_id, table_id)
            else:
                await self._bring_back(table, moved_at)

    def _tend_soon(self) -> None:
        if self._timer is None and (self._resting or self._owners):
            self._timer = self._background.later(IDLE_SECONDS, self._tend)

    async def _tend(self) -> None:
        try:
            idle = list(takewhile(self._is_idle, self._resting))
            with suppress(StoreError):
                for at in range(0, len(idle), _AT_ONCE):
                    await self._put_away(idle[at : at + _AT_ONCE])
            await self._fetch_due()
        finally:
            self._timer = None
            self._tend_soon()

    def _is_idle(self, table_id: int) -> bool:
        _table, used_at = self._resting.get(table_id, (None, None))
        return used_at is not None and self._background.monotonic() - used_at >= IDLE_SECONDS

    async def _fetch_due(self) -> None:
        with suppress(StoreError):
            for it in await self._store.shelved(self._background.now() + IDLE_SECONDS):
                await self.fetch(it.table_id)

    async def _put_away(self, table_ids: list[int]) -> None:
        async with self.lock, AsyncExitStack() as locks:
            for table_id in sorted(table_ids):
                await locks.enter_async_context(self._lock_of(table_id))
            going = [it for it in map(self._as_shelved, table_ids) if it]
            await self._store.shelve(going)
            for it in going:
                if self._is_idle(it.table_id):
                    del self._resting[it.table_id]
                    self._owners[it.table_id] = it.user_id
                    self._drop(it.table_id)
                else:
                    # Its player came back during the write.
                    await self._store.unshelve(it.table_id, set_aside=False)

    def _as_shelved(self, table_id: int) -> Shelved | None:
        """None if it is in use, or is about to lapse."""
        clock = self._clocks.of(table_id)
        if not (clock and clock.deadline and self._is_idle(table_id)):
            return None
        table, wake_at = self._resting[table_id][0], clock.deadline - _NOTICE_SECONDS
        if wake_at < self._background.now() + 2 * IDLE_SECONDS:
            return None
        return Shelved(table_id, min(table.user_ids), table.setup.guild_id, wake_at)
