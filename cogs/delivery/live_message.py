"""A message that is redrawn as things change: one edit at a time, always of the newest state.

Buttons never wait for a picture. An answer keeps the old one, and the new one follows.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

import discord

from cogs.delivery.faults import NETWORK, may_be_the_picture
from cogs.delivery.frames import (
    Frame,
    Kept,
    Render,
    Shown,
    Upload,
    after_sending,
    is_shown,
    next_frame,
)
from cogs.delivery.pictures import Pictures, or_in_words
from cogs.delivery.reply import Reply
from cogs.delivery.tokens import Handle
from cogs.delivery.transports import Rerouted, Sent, Transport
from cogs.delivery.updater import Updater
from cogs.screens.parts import Screen
from engine.background import Background

# How long a tap waits for an older edit to land, before that edit is abandoned.
_GRACE_SECONDS = 4
# An abandoned edit may land after all, over a newer one.
_LOOK_AGAIN_SECONDS = (10, 30, 60, 120, 300)
_IN_WORDS_SECONDS = 120
# An edit may find the message gone, a post may then be forbidden, and so on.
_ROUTES_TRIED = 3
_KEEPS_REFUSED = 2


async def _nothing(*_details: object) -> None:
    pass


class Hooks(NamedTuple):
    """What a message's owner does around its updates."""

    is_ready: Callable[[], bool] = lambda: True
    before: Callable[[], Awaitable[None]] = _nothing
    after: Callable[[], Awaitable[None]] = _nothing
    receipt: Callable[[], Callable[[bool], None]] = lambda: lambda _whole: None
    """Asked as a frame is made. What it gives is told when that has arrived, whole or not."""
    troubled: Callable[[bool], None] = lambda _is_troubled: None
    refused: Callable[[int], Awaitable[None]] = _nothing


class LiveMessage:
    def __init__(
        self,
        *,
        label: str,
        render: Render,
        transport: Transport,
        pictures: Pictures,
        background: Background,
        hooks: Hooks = Hooks(),  # noqa: B008
        gap: float = 0,
        first_retry: float = 1,
        group: int | None = None,
    ) -> None:
        """A full bot takes the pictures from all the messages of a `group` together."""
        self._render = render
        self.transport = transport
        self._pictures = pictures
        self._background = background
        self._hooks = hooks
        self._group = group
        self.updater = Updater(
            label=label,
            background=background,
            update=self._update,
            next_frame_at=lambda: self.transport.next_frame_at(),
            troubled=hooks.troubled,
            refused=hooks.refused,
            gap=gap,
            first_retry=first_retry,
        )
        self.refresh = self.updater.refresh
        self.shown = Shown()
        self.moves_down = False
        """Whether its next update posts it anew, at the bottom of the channel."""
        self.openings = 0
        """How many answers that will become this message are on their way."""
        self._abandon: asyncio.Timeout | None = None
        self._looks: list[asyncio.Handle] = []
        self._failed_uploads = self._refused_keeps = 0
        self._in_words_until = 0.0

    def redraw(self) -> None:
        """Send it again, even if nothing seems to have changed."""
        self.shown = self.shown._replace(screen=None)
        self.refresh()

    def try_again(self) -> None:
        """Whatever Discord refused it for may have been mended."""
        if self.updater.is_stopped:
            self.updater.start_afresh()
            self.refresh()

    def swap(self, transport: Transport) -> None:
        self.transport, self.shown = transport, Shown()
        self.updater.start_afresh()
        self.refresh(urgent=True)

    async def open(self, reply: Reply, *, public: bool = False) -> Handle:
        """Be the answer, as a new message."""
        self.openings += 1
        self._hurry(0)
        try:
            frame, receipt = self._frame(Shown(), Upload.LATER), self._hooks.receipt()
            handle = await reply.send(self.transport.named(frame.screen), public=public)
            await self._become(handle)
            self.shown, self.moves_down = Shown(frame.screen), False
            receipt(frame.whole)
            return handle
        finally:
            self.openings -= 1
            self.refresh(urgent=True)

    async def answer(self, reply: Reply) -> None:
        """Answer a tap on a private message by turning it into this one, as it now is."""
        if self.updater.lock.locked():
            # An older edit is on its way and should land first, but the tap cannot wait for it.
            self._hurry(_GRACE_SECONDS)
            await reply.acknowledge()
            self._note_tapped(reply)
            await self._become(reply.handle)
            self.shown = self.shown._replace(screen=None)
            self.refresh(urgent=True)
            return
        async with self.updater.lock:
            self._note_tapped(reply)
            frame, receipt = self._frame(self.shown, Upload.LATER), self._hooks.receipt()
            # This answer shows the tap's own change, so the refresh that it caused is not needed.
            self.updater.is_stale = False
            try:
                await reply.update_to(frame)
            except BaseException as error:
                # The move may have been made, so the last good token shows it if it can.
                self.refresh(urgent=True)
                if not self._refuses_to_keep(frame, error):
                    raise
                await reply.acknowledge()
            else:
                self._arrived(frame, (), receipt)
            await self._become(reply.handle)

    def _note_tapped(self, reply: Reply) -> None:
        if self.transport.message_id != reply.handle.message_id or not self.shown.pictures:
            self.shown = Shown(None, tuple(Kept(each, None) for each in reply.tapped_pictures))

    async def _become(self, handle: Handle) -> None:
        self.updater.start_afresh()
        await self.transport.answered(handle)

    async def _update(self) -> None:
        await self._hooks.before()
        for _route in range(_ROUTES_TRIED if self._hooks.is_ready() else 0):
            with suppress(Rerouted):
                await self._edit_or_post()
                break
        await self._hooks.after()

    async def _edit_or_post(self) -> None:
        transport = self.transport
        if self.openings:
            return
        is_old = transport.is_worn_out and not self._is_current()
        if transport.can_post and (self.moves_down or is_old or not transport.can_edit):
            try:
                await self._send(transport.post, Shown(), transport.upload(posting=True))
            except Rerouted:
                self.moves_down = False
                raise
            self.moves_down = False
        elif transport.can_edit:
            await self._edit_unless_abandoned(transport)

    def _is_current(self) -> bool:
        return is_shown(self._frame(self.shown, Upload.NOW), self.shown)

    async def _edit_unless_abandoned(self, transport: Transport) -> None:
        edit = partial(transport.edit, failures=self.updater.failures)
        try:
            async with asyncio.timeout(None) as self._abandon:
                await self._send(edit, self.shown, transport.upload(posting=False))
        except TimeoutError:
            self.shown = self.shown._replace(screen=None)
            self._look_again_later()
            if not (self._abandon and self._abandon.expired()):
                raise
            self.refresh(urgent=True)
        finally:
            self._abandon = None

    async def _send(
        self, request: Callable[[Frame], Awaitable[Sent]], shown: Shown, upload: Upload
    ) -> None:
        frame, receipt = self._frame(shown, upload), self._hooks.receipt()
        if is_shown(frame, shown):
            receipt(frame.whole)
            return

        async def send(frame: Frame) -> None:
            try:
                sent = await request(frame)
            except (discord.HTTPException, asyncio.CancelledError, *NETWORK) as error:
                if self._refuses_to_keep(frame, error):
                    raise Rerouted from None
                if frame.uploads and not may_be_the_picture(error):
                    # It may have arrived, and taken the place of the pictures that were there.
                    self.shown = Shown()
                    self._failed_uploads += isinstance(error, Exception)
                raise
            self._arrived(frame, sent, receipt)

        await or_in_words(send, frame, is_last_try=self._failed_uploads > 0, instead=self._give_way)

    def _give_way(self) -> Screen:
        self._in_words_until = self._background.monotonic() + _IN_WORDS_SECONDS
        return self._render(False)

    def _frame(self, shown: Shown, upload: Upload) -> Frame:
        budget = self._pictures.budget(upload, self._group)
        budget = budget._replace(
            pictures=budget.pictures and self._background.monotonic() >= self._in_words_until,
            sparing=budget.sparing or self.transport.upload(posting=False) is not Upload.NOW,
            keeps=self._refused_keeps < _KEEPS_REFUSED,
        )
        faced = self._pictures.avatars.shown_in
        return next_frame(shown, lambda pictured: faced(self._render(pictured)), budget)

    def _arrived(self, frame: Frame, sent: Sent, receipt: Callable[[bool], None]) -> None:
        self.shown = Shown() if sent is None else after_sending(frame, sent)
        self._failed_uploads *= not frame.uploads
        self._refused_keeps *= not any(frame.kept)
        receipt(frame.whole)
        if sent is None or not frame.whole:
            self.refresh(urgent=not frame.whole)

    def _refuses_to_keep(self, frame: Frame, error: BaseException) -> bool:
        """If so, its pictures are uploaded again."""
        if refuses := any(frame.kept) and may_be_the_picture(error):
            self.shown, self._refused_keeps = Shown(), self._refused_keeps + 1
        return refuses

    def _hurry(self, seconds: float) -> None:
        if self._abandon and self._abandon.when() is None:
            self._abandon.reschedule(asyncio.get_running_loop().time() + seconds)

    def _look_again_later(self) -> None:
        async def look() -> None:
            self.redraw()

        while self._looks:
            self._looks.pop().cancel()
        self._looks = [self._background.later(wait, look) for wait in _LOOK_AGAIN_SECONDS]
