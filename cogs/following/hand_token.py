"""The token that keeps a hand going: saved for a restart, and watched for its end."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from cogs.delivery.delivery import Delivery
from cogs.delivery.tokens import Handle
from cogs.delivery.transports import PrivateTransport
from engine.app.messages import SavedToken
from engine.transaction import StoreError

log = logging.getLogger(__name__)

# In computers' pauses. Frames between turns leave room in the token's rate limit for the turn's.
_GAP = 0.6
# An older token edits the same message, so not every tap's has to be saved.
_SAVE_EVERY_SECONDS = 120
_LAST_FRAME_SECONDS = 20
_RETRY_SECONDS = 30


class HandToken:
    def __init__(
        self,
        *,
        delivery: Delivery,
        save: Callable[[SavedToken | None], Awaitable[None]],
        lapsed: Callable[[], None],
    ) -> None:
        """`lapsed` is told when the token has died, or is about to."""
        self._background, self._tokens = delivery.background, delivery.tokens
        self._save, self._lapsed = save, lapsed
        self.transport = PrivateTransport(
            tokens=delivery.tokens,
            background=delivery.background,
            frame_gap=_GAP * delivery.pause,
            changed=self._changed,
        )
        self.is_asleep = False
        self._is_needed = True
        self._saved: Handle | None = None
        self._saving = asyncio.Lock()
        self._timer: asyncio.Handle | None = None

    def restore(self, saved: SavedToken) -> None:
        self._saved = self._tokens.restored(saved)
        self.transport.hold(self._saved)
        # Nothing needs saving, but its end has to be watched for.
        self._background.start(self._tend)

    def set_needed(self, is_needed: bool) -> None:
        """It is not once the hand has shown its last frame."""
        self._is_needed = is_needed
        self._save_soon()

    def _changed(self) -> None:
        self.is_asleep = False
        self._save_soon()
        if self.transport.handle is None:
            self._lapsed()

    def _save_soon(self) -> None:
        if self._is_due:
            self._background.start(self._tend)

    @property
    def _wanted(self) -> Handle | None:
        return self.transport.handle if self._is_needed else None

    @property
    def _is_due(self) -> bool:
        wanted, saved = self._wanted, self._saved
        if wanted is None or saved is None:
            return wanted != saved
        aged = wanted.expires - saved.expires > _SAVE_EVERY_SECONDS
        return aged or not self._tokens.is_live(saved) or wanted.message_id != saved.message_id

    async def _tend(self) -> None:
        """Keep the saved token fresh and never expired, and say when the hand is about to stop."""
        async with self._saving:
            moments = []
            try:
                if self._is_due:
                    wanted = self._wanted
                    await self._save(self._tokens.to_save(wanted) if wanted else None)
                    self._saved = wanted
            except StoreError as error:
                log.warning("A hand's token is not stored: %s", error)
                moments.append(self._background.monotonic() + _RETRY_SECONDS)
            now = self._background.monotonic()
            if (handle := self._wanted) and not self.is_asleep:
                if now < handle.expires - _LAST_FRAME_SECONDS:
                    moments.append(handle.expires - _LAST_FRAME_SECONDS)
                else:
                    self.is_asleep = True
                    self._lapsed()
            if self._saved and self._saved.expires > now:
                moments.append(self._saved.expires)
            if self._timer:
                self._timer.cancel()
            if moments:
                self._timer = self._background.later(max(1, min(moments) - now), self._tend)
