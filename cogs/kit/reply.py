"""Answering one interaction. Discord waits 3 seconds, so a first answer never holds an upload."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeVar

import discord

from cogs.kit.faults import ALREADY_ANSWERED, NETWORK, may_be_the_picture
from cogs.kit.paint import modal_of
from cogs.kit.tokens import TOKEN_SECONDS, Tokens
from cogs.screens.parts import PLACEHOLDER, Form, Screen
from engine.refusals import Refused, Why
from engine.tables.posts import Handle

T = TypeVar("T")

# Early enough for a second try to arrive in time.
_FIRST_TRY_SECONDS, _SECOND_TRY_SECONDS = 1.5, 5


class Reply:
    def __init__(self, interaction: discord.Interaction, tokens: Tokens, at: float) -> None:
        self.interaction = interaction
        self.tokens = tokens
        self.answered = False
        tapped = interaction.message.id if interaction.message else None
        self.handle = Handle(interaction.token, at + TOKEN_SECONDS, tapped, is_original=True)
        """Of the tapped message, until the first answer is a new one."""
        self._lock = asyncio.Lock()
        self._thinking_publicly: bool | None = None

    async def send(self, shown: Screen, *, public: bool = False) -> Handle:
        """Answer with a new message, private unless `public`. Its pictures and files follow."""
        bare = shown.without_uploads()
        handle = await self._new_message(bare, public)
        if bare != shown:
            await self._upload(handle, shown)
        return handle

    async def update(self, shown: Screen, kept: Sequence[str] = ()) -> None:
        """Redraw the message that was tapped, or the first answer."""
        if shown.has_uploads and not kept:
            await self.acknowledge()
        async with self._lock:
            self._thinking_publicly = None
            if not self.answered:
                parts = (await self.tokens.painter.paint(shown, kept)).as_edit
                await self._first(partial(self.interaction.response.edit_message, **parts))
                return
        await (
            self.tokens.edit(self.handle, shown, kept) if kept else self._upload(self.handle, shown)
        )

    async def show_form(self, form: Form) -> None:
        async with self._lock:
            if self.answered:
                raise Refused(Why.BUSY)
            await self._first(partial(self.interaction.response.send_modal, modal_of(form)))

    async def acknowledge(self) -> None:
        """Accept a tap whose effect shows elsewhere, or later."""
        async with self._lock:
            if not self.answered:
                await self._first(self.interaction.response.defer)

    async def think(self, *, public: bool = False) -> None:
        """Promise a new message."""
        async with self._lock:
            if not self.answered:
                defer = self.interaction.response.defer
                await self._first(partial(defer, ephemeral=not public, thinking=True))
                self._thinking_publicly = public

    async def ask_for_time(self) -> None:
        """Whatever the handler is waiting for, Discord hears from us."""
        await (self.acknowledge() if self.handle.message_id else self.think())

    async def _new_message(self, shown: Screen, public: bool) -> Handle:
        async with self._lock:
            promised, self._thinking_publicly = self._thinking_publicly, None
            if not self.answered:
                parts = (await self.tokens.painter.paint(shown)).as_new
                send = partial(
                    self.interaction.response.send_message, **parts, ephemeral=not public
                )
                response = await self._first(send)
                if public and response and response.is_ephemeral():
                    self.tokens.note_kept_private(self.handle)
                message_id = response.message_id if response else None
                message_id = message_id or (await self.interaction.original_response()).id
                self.handle = replace(self.handle, message_id=message_id)
                return self.handle
        if promised is None:
            return await self.tokens.send(self.handle, shown, public=public)
        if promised == public:
            edited = await self.tokens.edit(self.handle, shown)
            self.handle = replace(self.handle, message_id=edited.message_id)
            return self.handle
        # A promise fixes who sees it, and until it is kept, any new message would take its place.
        await self.tokens.edit(self.handle, PLACEHOLDER)
        handle = await self.tokens.send(self.handle, shown, public=public)
        await self.tokens.delete(self.handle)
        return handle

    async def _upload(self, handle: Handle, shown: Screen) -> None:
        try:
            await self.tokens.edit(handle, shown)
        except (discord.HTTPException, *NETWORK) as error:
            if isinstance(error, discord.HTTPException) and not (
                shown.pictures and may_be_the_picture(error)
            ):
                raise
            await self.tokens.edit(handle, shown.in_words(), failures=1)

    async def _first(self, answer: Callable[[], Awaitable[T]]) -> T | None:
        """Tried again if its connection is reset or stalls. None if the first try had arrived."""
        patience = _SECOND_TRY_SECONDS if self.tokens.load.is_behind else _FIRST_TRY_SECONDS
        try:
            async with asyncio.timeout(patience):
                response: T | None = await answer()
        except NETWORK:
            if self.tokens.load.is_behind:
                raise
            try:
                async with asyncio.timeout(_SECOND_TRY_SECONDS):
                    response = await answer()
            except discord.HTTPException as error:
                if error.code != ALREADY_ANSWERED:
                    raise
                response = None
        self.answered = True
        return response
