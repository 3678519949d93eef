"""Answering one interaction. Discord waits 3 seconds, so only a quick upload goes first."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from typing import TypeVar

import discord

from cogs.delivery.components import modal_of, parts_of
from cogs.delivery.discord_insides import Attachment
from cogs.delivery.faults import ALREADY_ANSWERED, NETWORK
from cogs.delivery.frames import Frame
from cogs.delivery.load import Load
from cogs.delivery.pictures import or_in_words
from cogs.delivery.token_requests import answer_request
from cogs.delivery.tokens import TOKEN_SECONDS, Handle, Tokens
from cogs.screens.parts import PLACEHOLDER, Form, Screen
from engine.refusals import Refused, Why

T = TypeVar("T")

# Early enough for a second try to arrive in time.
_FIRST_TRY_SECONDS, _SECOND_TRY_SECONDS = 1.5, 5
_LATEST_UPLOAD_SECONDS = 0.7


class Reply:
    def __init__(
        self, interaction: discord.Interaction, tokens: Tokens, load: Load, at: float
    ) -> None:
        self.interaction = interaction
        self.tokens = tokens
        self._load = load
        self.answered = False
        tapped = interaction.message.id if interaction.message else None
        self.handle = Handle(interaction.token, at + TOKEN_SECONDS, tapped, is_original=True)
        """Of the tapped message, until the first answer is a new one."""
        self._lock = asyncio.Lock()
        self._thinking_publicly: bool | None = None

    @property
    def has_time_to_upload(self) -> bool:
        is_early = self.tokens.age_of(self.handle) < _LATEST_UPLOAD_SECONDS
        return is_early and not (self.tokens.uploads_are_slow or self._load.is_behind)

    async def send(self, shown: Screen, *, public: bool = False) -> Handle:
        """Answer with a new message, private unless `public`. Its pictures and files follow."""
        bare = shown.without_uploads()
        handle = await self._new_message(bare, public)
        if bare != shown:
            await self._edit(handle, self.tokens.pictures.frame_of(shown))
        return handle

    async def update(self, shown: Screen) -> None:
        """Redraw the message that was tapped, or the first answer."""
        frame = self.tokens.pictures.frame_of(shown)
        if frame.screen.has_uploads:
            await self.acknowledge()
        await or_in_words(self.update_to, frame, is_last_try=True)

    async def update_to(self, frame: Frame) -> tuple[Attachment, ...]:
        """Gives the message's pictures. If this raises, the tap may still need an answer."""
        async with self._lock:
            self._thinking_publicly = None
            if not self.answered:
                courier, tap = self.tokens.courier, self.interaction
                parts = await parts_of(frame, self.tokens.pictures, draws_later=courier.draws)
                request = answer_request(tap.id, tap.token, parts.edit, parts.files)
                edit = partial(courier.send, request)
                sent = await (self._upload(edit) if parts.files else self._first(edit))
                return sent.pictures if sent else ()
        return (await self.tokens.edit(self.handle, frame))[1]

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
        frame = Frame(shown)
        async with self._lock:
            promised, self._thinking_publicly = self._thinking_publicly, None
            if not self.answered:
                parts = (await parts_of(frame, self.tokens.pictures)).as_new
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
        # Keeping a promise is an edit, which notifies nobody.
        if promised == public and not shown.is_ping:
            self.handle, _pictures = await self.tokens.edit(self.handle, frame)
            return self.handle
        if promised is not None:
            # A promise fixes who sees it, and until it is kept, a new message would take its place.
            await self.tokens.edit(self.handle, Frame(PLACEHOLDER))
        handle, _pictures = await self.tokens.send(self.handle, frame, public=public)
        if promised is not None:
            await self.tokens.delete(self.handle)
        return handle

    async def _edit(self, handle: Handle, frame: Frame) -> None:
        await or_in_words(partial(self.tokens.edit, handle), frame, is_last_try=True)

    async def _upload(self, answer: Callable[[], Awaitable[T]]) -> T:
        """Given up in time for a plain answer to follow."""
        try:
            async with asyncio.timeout(_FIRST_TRY_SECONDS):
                response = await answer()
        except TimeoutError:
            self.tokens.uploads_are_slow = True
            raise
        self.answered = True
        return response

    async def _first(self, answer: Callable[[], Awaitable[T]]) -> T | None:
        """Tried again if its connection is reset or stalls. None if an earlier try had arrived."""
        patience = _SECOND_TRY_SECONDS if self._load.is_behind else _FIRST_TRY_SECONDS
        response = None
        try:
            try:
                async with asyncio.timeout(patience):
                    response = await answer()
            except NETWORK:
                if self._load.is_behind:
                    raise
                async with asyncio.timeout(_SECOND_TRY_SECONDS):
                    response = await answer()
        except discord.HTTPException as error:
            if error.code != ALREADY_ANSWERED:
                raise
        self.answered = True
        return response
