"""People's avatars, kept in memory alone. Nothing waits for one."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import Any

import aiohttp
import discord
from cachetools import LRUCache

from cogs.screens.parts import Picture, Screen
from engine.background import Background
from renderers import Plate
from renderers.faces import AVATAR_SIDE, forget_faces, shrunk

MOST_BYTES = 128 * 1024
MOST_SECONDS = 5
# A thousand tables' players, at about 5 KB each.
MOST_PEOPLE = 5000
_AT_ONCE = 8


class _Avatar:
    __slots__ = ("asset", "face", "is_asked_for")

    def __init__(self, asset: discord.Asset) -> None:
        self.asset = asset
        self.face = b""
        self.is_asked_for = False


class Avatars:
    def __init__(self, *, background: Background) -> None:
        self._background = background
        self._known: LRUCache[int, _Avatar] = LRUCache(MOST_PEOPLE)
        self._turns = asyncio.Semaphore(_AT_ONCE)
        self.watchers: list[Callable[[int], None]] = []
        """Told the id of each person whose avatar has arrived."""

    def note(self, user: discord.User | discord.Member) -> None:
        """The account's avatar, since a server's own must not be shown in another."""
        asset, known = user.avatar, self._known.get(user.id)
        if asset is None:
            self._known.pop(user.id, None)
        elif known is None or known.asset.key != asset.key:
            self._known[user.id] = _Avatar(asset)

    def forget(self, user_id: int) -> None:
        self._known.pop(user_id, None)
        forget_faces()

    def shown_in(self, screen: Screen) -> Screen:
        """With a face on each plate that may have one. Those still missing are sent for."""
        if not self._known:
            return screen
        blocks = (
            it._replace(args=tuple(map(self._faced, it.args))) if isinstance(it, Picture) else it
            for it in screen.blocks
        )
        return screen._replace(blocks=tuple(blocks))

    def _faced(self, arg: Any) -> Any:
        """A picture's plates are among its arguments, or in a plain tuple that is."""
        if type(arg) is tuple:
            return tuple(map(self._faced, arg))
        if not isinstance(arg, Plate) or arg.user_id is None:
            return arg
        if (avatar := self._known.get(arg.user_id)) is None:
            return arg
        if not avatar.is_asked_for:
            avatar.is_asked_for = True
            self._background.start(partial(self._fetch, arg.user_id, avatar))
        return arg._replace(face=avatar.face)

    async def _fetch(self, user_id: int, avatar: _Avatar) -> None:
        """One that fails is not tried again: the initial stays."""
        async with self._turns:
            try:
                download = await _download(avatar.asset)
            except (aiohttp.ClientError, OSError):
                return
        # If its owner has been erased meanwhile, nothing holds `avatar` any more.
        if download and (face := await asyncio.to_thread(shrunk, download)):
            avatar.face = face
            for watcher in self.watchers:
                watcher(user_id)


async def _download(asset: discord.Asset) -> bytes | None:
    """discord.py builds the address on its CDN, but its own `read` has no limits."""
    url = asset.replace(size=AVATAR_SIDE, format="png").url
    timeout = aiohttp.ClientTimeout(total=MOST_SECONDS)
    async with (
        aiohttp.ClientSession(timeout=timeout, auto_decompress=False) as session,
        session.get(url, allow_redirects=False, headers={"Accept-Encoding": "identity"}) as reply,
    ):
        if reply.status != 200:
            return None
        body = bytearray()
        async for chunk in reply.content.iter_any():
            body += chunk
            if len(body) > MOST_BYTES:
                return None
        return bytes(body)
