"""A live ephemeral message. Only an interaction's token can edit it, so each tap renews that.

Buttons never wait for a picture: an answer keeps the old one, and the new one follows.
"""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import NamedTuple

import discord

from cogs.kit.faults import NETWORK, may_be_the_picture
from cogs.kit.request import Request
from cogs.kit.tokens import Tokens
from cogs.publishing.live import LiveMessage
from cogs.screens.parts import Display, Picture, Screen
from engine.background import Background
from engine.tables.posts import Handle

# How long a tap waits for an older edit to land, before that edit is abandoned.
_GRACE_SECONDS = 4
# An abandoned edit may land after all, over a newer one.
_LOOK_AGAIN_SECONDS = (10, 30, 60, 120, 300)
_IN_WORDS_SECONDS = 120
_UPLOAD_TRIES = 2


class Frame(NamedTuple):
    screen: Screen
    kept: tuple[str, ...]
    """Addresses of the pictures on show, which stay."""
    whole: bool
    """False while a picture has still to follow."""
    on_delivery: Callable[[bool], None]


class PrivateMessage(LiveMessage):
    first_retry = 1

    def __init__(
        self,
        background: Background,
        tokens: Tokens,
        label: str,
        compose: Callable[[Display], Screen],
        gap: float = 0,
    ) -> None:
        super().__init__(background, label, gap)
        self._tokens = tokens
        self._compose = compose
        self.display = Display()
        self._handle: Handle | None = None
        self._drawn_with: Handle | None = None
        self._opening = 0
        self._abandon: asyncio.Timeout | None = None
        self._looks: list[asyncio.Handle] = []
        self._uploaded: list[Picture] | None = None
        self._urls: tuple[str, ...] = ()
        self._keeps_pictures = True
        self._failed_uploads = 0
        self._in_words_until = 0.0

    @property
    def handle(self) -> Handle | None:
        """While its token lives."""
        return self._handle if self._handle and self.monotonic() < self._handle.expires else None

    def screen(self, pictured: bool) -> Screen:
        shown = self._compose(self.display)
        return shown if pictured else shown.in_words()

    def may_have_pictures(self) -> bool:
        return True

    def screen_before_picture(self) -> Screen:
        return self._compose(self.display).without_uploads()

    def old_picture_will_do(self, _old: list[Picture] | None) -> bool:
        """For the moment, until the new one arrives."""
        return True

    def receipt(self) -> Callable[[bool], None]:
        """What to do once the screen as it is now has arrived, whole or not."""
        return lambda _whole: None

    def hold(self, handle: Handle | None) -> None:
        self._handle = handle
        self.start_afresh()

    async def open(self, request: Request) -> None:
        """Show it afresh at the bottom of the channel, and take the old one away."""
        self._opening += 1
        self._hurry(0)
        try:
            self.display = request.display
            frame = self._frame(can_keep=False, can_upload=False)
            handle = await request.send(frame.screen)
            old, self._urls = self.handle, ()
            self.hold(handle)
            self._delivered(frame)
            if old and old.message_id:
                self._background.start(partial(self._tokens.delete, old))
        finally:
            self._opening -= 1
            self.refresh(urgent=True)

    def move_down(self) -> None:
        """Beneath whatever has just been posted, if its token can still send a message."""
        self._background.start(self._move_down)

    async def _move_down(self) -> None:
        async with self.lock:
            old = self.handle
            if old and old.message_id and not self._opening:
                with suppress(discord.HTTPException, *NETWORK):
                    if await self._send(old):
                        await self._tokens.delete(old)

    @asynccontextmanager
    async def tapped(self, request: Request) -> AsyncIterator[None]:
        """Run a tap's effect, then answer it with the new screen."""
        self.display = request.display
        if self.lock.locked():
            # An older edit is on its way and should land first, but the tap cannot wait for it.
            self._hurry(_GRACE_SECONDS)
            yield
            await request.acknowledge()
            self._hold_tapped(request)
            self.shown = None
            self.refresh(urgent=True)
            return
        async with self.lock:
            yield
            same_message = self._handle and self._handle.message_id == request.handle.message_id
            if not same_message:
                self._urls = request.picture_urls
                self._uploaded = None
            # This answer shows the tap's own change, so the refresh that it caused is not needed.
            frame, self._stale = self._frame(can_upload=False), False
            try:
                await request.update(frame.screen, frame.kept)
            except BaseException as error:
                # The move may have been made, so the last good token shows it if it can.
                self.refresh(urgent=True)
                if not (frame.kept and may_be_the_picture(error)):
                    raise
                self._keeps_pictures, self.shown = False, None
                await request.acknowledge()
            else:
                self._delivered(frame)
            self._hold_tapped(request)
            if not frame.whole:
                self.refresh(urgent=True)

    async def draw(self) -> None:
        handle = self._drawn_with = self.handle
        if handle is None or self._opening:
            return
        try:
            async with asyncio.timeout(None) as self._abandon:
                await (self._edit(handle) if handle.message_id else self._send(handle))
        except TimeoutError:
            self.shown = None
            self._look_again_later()
            if not (self._abandon and self._abandon.expired()):
                raise
            self.refresh(urgent=True)
        finally:
            self._abandon = None

    async def give_up(self, code: int) -> None:
        # The token is dead or the message dismissed; a newer tap may have brought another.
        self.refused = False
        if self._handle is self._drawn_with:
            self.hold(None)

    async def _send(self, handle: Handle) -> bool:
        """False if a tap has brought another message meanwhile."""
        frame = self._frame(can_keep=False, can_upload=False)
        self._abandon = None
        sent = await self._tokens.send(handle, frame.screen)
        if handle is not self._handle:
            await self._tokens.delete(sent)
            return False
        self.hold(sent)
        self._delivered(frame)
        self.refresh(urgent=True)
        return True

    async def _edit(self, handle: Handle) -> None:
        frame = self._frame(can_upload=not self._tokens.uploads_are_slow)
        if not frame.whole and frame.screen == self.shown:
            frame = self._frame()
        uploads = bool(frame.screen.pictures) and not frame.kept
        if frame.screen == self.shown and not uploads:
            frame.on_delivery(frame.whole)
            return
        try:
            edited = await self._tokens.edit(handle, frame.screen, frame.kept, self._failures)
        except BaseException as error:
            if not self._copes_without_picture(frame, error):
                raise
            self.refresh(urgent=True)
            return
        if self._handle and self._handle.message_id == handle.message_id:
            if uploads:
                self._urls, self._uploaded = edited.picture_urls, _drawings(frame.screen)
                self._failed_uploads = 0
            self._delivered(frame._replace(kept=self._urls) if uploads else frame)
        if not frame.whole:
            self.refresh(urgent=True)

    def _copes_without_picture(self, frame: Frame, error: BaseException) -> bool:
        """Whether a failed edit is worth trying again at once, in another form."""
        refused = bool(frame.screen.pictures) and may_be_the_picture(error)
        if frame.kept:
            self._keeps_pictures &= not refused
        elif frame.screen.pictures:
            self._uploaded = None
            self._failed_uploads += isinstance(error, Exception)
            if refused or self._failed_uploads >= _UPLOAD_TRIES:
                self._in_words_until = self.monotonic() + _IN_WORDS_SECONDS
        return refused

    def _frame(self, can_keep: bool = True, can_upload: bool = True) -> Frame:
        pictured = self.monotonic() >= self._in_words_until and self.may_have_pictures()
        wanted, receipt = self.screen(pictured), self.receipt()
        urls = self._urls if can_keep and self._keeps_pictures else ()
        if not wanted.pictures:
            return Frame(wanted, (), True, receipt)
        if urls and _drawings(wanted) == self._uploaded:
            return Frame(wanted, urls, True, receipt)
        if self._tokens.painter.withholds(wanted):
            return Frame(self.screen(pictured=False), (), True, receipt)
        if can_upload:
            return Frame(wanted, (), True, receipt)
        if len(urls) == len(wanted.pictures) and self.old_picture_will_do(self._uploaded):
            return Frame(wanted, urls, False, receipt)
        return Frame(self.screen_before_picture(), (), False, receipt)

    def _delivered(self, frame: Frame) -> None:
        self.shown, self._urls = frame.screen, frame.kept
        if not frame.kept:
            self._uploaded = None
        frame.on_delivery(frame.whole)

    def _hold_tapped(self, request: Request) -> None:
        other = self.handle
        if other and other.message_id not in (None, request.handle.message_id):
            # Only one message is kept current, and the other must not look as if it were.
            self._uploaded = None
            self._background.start(partial(self._tokens.delete, other))
        self.hold(request.handle)

    def _hurry(self, seconds: float) -> None:
        if self._abandon and self._abandon.when() is None:
            self._abandon.reschedule(asyncio.get_running_loop().time() + seconds)

    def _look_again_later(self) -> None:
        while self._looks:
            self._looks.pop().cancel()
        self._looks = [self._background.later(it, self._redraw) for it in _LOOK_AGAIN_SECONDS]

    async def _redraw(self) -> None:
        self.shown = None
        self.refresh()


def _drawings(shown: Screen) -> list[Picture]:
    return [picture._replace(alt="", words="") for picture in shown.pictures]
