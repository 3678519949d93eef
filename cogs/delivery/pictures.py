"""Drawing pictures without holding up the event loop, and the one fallback to words."""

import asyncio
from collections.abc import Awaitable, Callable, Collection
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

import discord

from cogs.delivery.avatars import Avatars
from cogs.delivery.faults import NETWORK, may_be_the_picture
from cogs.delivery.frames import Budget, Frame, Upload
from cogs.delivery.load import Level, Load
from cogs.delivery.token_requests import Drawing
from cogs.screens.parts import Picture, Screen
from engine.app.config import CORES
from renderers import EXTENSION, repacked

T = TypeVar("T")

DRAW_THREADS = min(2, CORES)
# One move at a table of four brings five pictures at once.
_MOST_REPACKING = 12


class Pictures:
    def __init__(
        self, *, load: Load, avatars: Avatars, quick: Collection[Callable[..., bytes]]
    ) -> None:
        """`quick` drawings take less time than a thread would wait for the interpreter's lock."""
        self._load = load
        self.avatars = avatars
        self._quick = quick
        self._threads = ThreadPoolExecutor(DRAW_THREADS, thread_name_prefix="pictures")
        self._queued = 0

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)

    def budget(self, upload: Upload = Upload.NOW, group: int | None = None) -> Budget:
        """What the bot can afford. The messages of one `group` lose their pictures together."""
        level = self._load.level
        return Budget(
            upload,
            pictures=group is None or self._load.has_pictures(group),
            extras=level is not Level.FULL and not self._load.is_swamped(self._queued),
            sparing=level is not Level.CALM,
        )

    def frame_of(self, screen: Screen) -> Frame:
        """For a screen that is sent once."""
        if screen.pictures and not self.budget().extras:
            return Frame(screen.in_words())
        return Frame(self.avatars.shown_in(screen))

    def is_quick(self, picture: Picture) -> bool:
        return picture.draw in self._quick

    async def draw(self, picture: Picture) -> tuple[bytes, str]:
        """Gives the file and its extension."""
        if not self.is_quick(picture):
            return await self._in_thread(picture.draw, *picture.args), EXTENSION
        data, seconds = Drawing(picture.draw, picture.args).timed()
        self._load.drew(seconds)
        if self._load.has_time_to_spare and self._queued < _MOST_REPACKING:
            return await self._in_thread(repacked, data), "webp"
        return data, EXTENSION

    async def _in_thread(self, work: Callable[..., bytes], *args: object) -> bytes:
        self._queued += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._threads, work, *args)
        finally:
            self._queued -= 1


async def or_in_words(
    send: Callable[[Frame], Awaitable[T]],
    frame: Frame,
    *,
    is_last_try: bool = False,
    instead: Callable[[], Screen] | None = None,
) -> T:
    """Sends it in words if its picture is refused, or on a last try cannot be got through."""
    try:
        return await send(frame)
    except (discord.HTTPException, *NETWORK) as error:
        gives_way = may_be_the_picture(error) or (is_last_try and isinstance(error, NETWORK))
        if not (frame.uploads and gives_way):
            raise
    return await send(Frame((instead() if instead else frame.screen).in_words()))
