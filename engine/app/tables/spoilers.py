"""Nobody both looks at a match's cards and is dealt them in a challenge."""

import asyncio
from collections.abc import Callable
from weakref import WeakValueDictionary

from engine.competition.challenge import Challenge, key_of, last_dealt_by
from engine.refusals import Refused, Why
from engine.store.challenges import ChallengeBook
from engine.tables.views import TableView


class Spoilers:
    def __init__(self, *, book: ChallengeBook, now: Callable[[], float]) -> None:
        self._book = book
        self._now = now
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def lock(self, user_id: int) -> asyncio.Lock:
        """Held from asking whether someone can play until their look, or their try, is stored."""
        return self._locks.setdefault(user_id, asyncio.Lock())

    async def can_begin(self, challenge: Challenge, user_id: int) -> bool:
        own = challenge.player(user_id)
        is_due = own.table_id is None if own else challenge.for_anyone
        is_open = self._now() < challenge.closes_at
        return is_due and is_open and not await self._book.has_seen(challenge.key, user_id)

    async def check_may_look(self, challenge: Challenge, user_id: int) -> None:
        if (own := challenge.player(user_id)) and own.table_id and not own.turn:
            raise Refused(Why.TRY_UNDER_WAY, table_id=own.table_id)
        if await self.can_begin(challenge, user_id):
            raise Refused(Why.CAN_STILL_PLAY, challenge=challenge.code)

    async def note_look(self, user_id: int, view: TableView) -> None:
        """At someone else's practice. Raises Refused if they have a try at its cards to lose."""
        async with self.lock(user_id):
            if challenge := await self._book.with_source(view.id):
                await self.check_may_look(challenge, user_id)
            key, until, now = key_of(view), last_dealt_by(view), self._now()
            if now < until and not await self._book.has_seen(key, user_id):
                await self._book.write(now, self._book.spoiling(key, [user_id], until))

    async def note_shown(self, view: TableView) -> None:
        """A copy in a channel may be read by anyone."""
        await self._book.write(self._now(), self._book.showing_to_all(view.id, last_dealt_by(view)))

    async def is_rival_of(self, user_id: int, view: TableView) -> bool:
        """Whether that is a try in a challenge of theirs, which they can no longer play."""
        challenge = await self._book.with_table(view.id) if view.closed else None
        if challenge is None or (own := challenge.player(user_id)) is None:
            return False
        return bool(own.turn) or not (own.table_id or await self.can_begin(challenge, user_id))
