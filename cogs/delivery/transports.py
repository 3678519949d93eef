"""The ways in which a live message reaches Discord: by its channel, or by tokens."""

import logging
import math
from collections.abc import Callable
from functools import partial
from typing import Protocol

import discord

from cogs.delivery.channels import Channels
from cogs.delivery.components import mark_of
from cogs.delivery.discord_insides import Attachment
from cogs.delivery.faults import DELETED, NOT_ALLOWED, POST_AGAIN, is_final, may_be_the_picture
from cogs.delivery.frames import Frame, Upload
from cogs.delivery.lent_tokens import LentTokens
from cogs.delivery.token_requests import pictures_in
from cogs.delivery.tokens import Handle, Tokens
from cogs.screens.parts import Screen
from engine.background import Background

log = logging.getLogger(__name__)

# Discord allows a channel about one edit a second.
EDIT_GAP = 1.2
# Edits of a message that is over an hour old are capped.
EDITABLE_SECONDS = 55 * 60
# Once is a slip. After that, something is clearing the channel, and each post waits longer.
_REPOST_WAITS, _FORGIVEN_SECONDS = (0, 15, 60, 240, 900), 600

Sent = tuple[Attachment, ...] | None
"""The message's pictures. None if what it now shows is not known."""


class Rerouted(Exception):
    """That way is shut. The transport has taken note, and may have another."""


class Transport(Protocol):
    @property
    def message_id(self) -> int | None: ...

    @property
    def can_edit(self) -> bool: ...

    @property
    def can_post(self) -> bool: ...

    @property
    def is_worn_out(self) -> bool:
        """Whether it should be posted anew, though it can still be edited."""

    def upload(self, *, posting: bool) -> Upload: ...

    def next_frame_at(self) -> float: ...

    def named(self, screen: Screen) -> Screen:
        """As its next post, which may be an answer."""

    async def answered(self, handle: Handle) -> None:
        """The message is now this answer to a command or a tap."""

    async def edit(self, frame: Frame, failures: int) -> Sent: ...

    async def post(self, frame: Frame) -> Sent:
        """And takes the old message away."""


class ChannelTransport:
    def __init__(
        self,
        *,
        channels: Channels,
        background: Background,
        name: str,
        channel_id: int,
        message_id: int | None,
        can_post_again: Callable[[], None],
        editable_seconds: float = EDITABLE_SECONDS,
    ) -> None:
        """`name` is the same after a restart, and no other message has it."""
        self.channels = channels
        self._background = background
        self.name = name
        self.channel_id = channel_id
        self.message_id = self.last_id = message_id
        self._can_post_again = can_post_again
        self._editable_seconds = editable_seconds
        self.in_doubt = False
        """Whether it may have been posted anew, by an earlier run or a request that failed."""
        self.no_post_until = 0.0
        posted = discord.utils.snowflake_time(message_id or 0).timestamp()
        self._posted_at = min(background.moment_at(posted), background.monotonic())
        self._key: str | None = None
        self._losses = 0
        self._is_editable = True

    @property
    def age(self) -> float:
        return self._background.monotonic() - self._posted_at if self.message_id else math.inf

    @property
    def can_edit(self) -> bool:
        return self.message_id is not None and self._is_editable

    @property
    def can_post(self) -> bool:
        return self._background.monotonic() >= self.no_post_until

    @property
    def is_worn_out(self) -> bool:
        return self.age > self._editable_seconds

    def upload(self, *, posting: bool) -> Upload:
        return Upload.NOW

    def next_frame_at(self) -> float:
        return self.channels.pacer.book_frame(self.channel_id, EDIT_GAP) if self.message_id else 0

    def named(self, screen: Screen) -> Screen:
        """Each post is named after the one before it, which is all that a restart knows."""
        self._key = f"{self.name} after {self.last_id}"
        return screen._replace(key=self._key)

    async def answered(self, handle: Handle) -> None:
        self._posted(handle.message_id)

    def lose(self) -> None:
        """Someone has deleted it."""
        if self.message_id:
            self._losses = 0 if self.age > _FORGIVEN_SECONDS else self._losses
            wait = _REPOST_WAITS[min(self._losses, len(_REPOST_WAITS) - 1)]
            self.message_id, self._losses = None, self._losses + 1
            self._hold_posts(wait)
            if wait:
                log.warning("Message %d keeps being deleted; next in %d s", self.last_id, wait)

    async def edit(self, frame: Frame, failures: int) -> Sent:
        named = frame._replace(screen=frame.screen._replace(key=self._key))
        try:
            pictures = await self.channels.edit(self.channel_id, self.message_id or 0, named)
        except discord.HTTPException as error:
            if error.code not in POST_AGAIN:
                raise
            if error.code == DELETED:
                self.lose()
            self._is_editable = False
            raise Rerouted from None
        self.in_doubt = False
        return pictures

    async def post(self, frame: Frame) -> Sent:
        screen, old = self.named(frame.screen), self.message_id
        doubted, self.in_doubt = self.in_doubt, True
        posts = await self.channels.look_back(self.channel_id, self.last_id) if doubted else {}
        message, found = None, posts.get(mark_of(screen))
        try:
            if found is None:
                message = await self.channels.send(self.channel_id, frame._replace(screen=screen))
        except discord.HTTPException as error:
            self.in_doubt = doubted or not is_final(error)
            if not (self.can_edit and error.code == NOT_ALLOWED):
                raise
            # A bot that may no longer post can still edit.
            self._hold_posts(_FORGIVEN_SECONDS)
            raise Rerouted from None
        self._posted(message.id if message else found)
        await self.channels.remove(self.channel_id, old)
        # A first try that arrived may show an older state.
        return None if doubted else pictures_in(message)

    def _posted(self, message_id: int | None) -> None:
        self.message_id, self.last_id = message_id, message_id or self.last_id
        # Not by its id, as the host's clock may be far from Discord's.
        self._posted_at = self._background.monotonic()
        self.in_doubt, self._is_editable = False, True

    def _hold_posts(self, seconds: float) -> None:
        async def release() -> None:
            self._can_post_again()

        self.no_post_until = self._background.monotonic() + seconds
        if seconds:
            self._background.later(seconds + 0.01, release)


class LentTokenTransport:
    """A public message in a channel that the bot cannot reach, kept up by its readers' tokens."""

    is_worn_out = False

    def __init__(self, *, lent: LentTokens, channel_id: int, message_id: int | None) -> None:
        self._lent = lent
        self._channel_id = channel_id
        self.message_id = message_id

    @property
    def handle(self) -> Handle | None:
        return self._lent.handle_of(self.message_id)

    @property
    def can_edit(self) -> bool:
        return self.handle is not None

    @property
    def can_post(self) -> bool:
        return self.can_post_for(0)

    def can_post_for(self, seconds: float) -> bool:
        """Whether a new post could be edited for that long."""
        return self._lent.spare(self._channel_id, seconds) is not None

    @property
    def seconds_left(self) -> float:
        return self._lent.seconds_left(self.message_id)

    def upload(self, *, posting: bool) -> Upload:
        return Upload.NOW

    def next_frame_at(self) -> float:
        """Tokens do not count towards the bot's rate limit."""
        return 0

    def named(self, screen: Screen) -> Screen:
        return screen

    async def answered(self, handle: Handle) -> None:
        self.message_id = handle.message_id
        await self._lent.keep(handle)

    async def edit(self, frame: Frame, failures: int) -> Sent:
        try:
            if (handle := self.handle) and (
                sent := await self._lent.edit(handle, frame)
            ) is not None:
                return sent
        except discord.NotFound as error:
            if error.code != DELETED:
                raise
            self.message_id = None
        raise Rerouted

    async def post(self, frame: Frame) -> Sent:
        if (sent := await self._lent.send(self._channel_id, frame)) is None:
            raise Rerouted
        old, self.message_id = self.message_id, sent[0].message_id
        await self._lent.remove(self._channel_id, old)
        return sent[1]


class PrivateTransport:
    """An ephemeral message. Only an interaction's token can edit it, so each tap renews that."""

    is_worn_out = False

    def __init__(
        self,
        *,
        tokens: Tokens,
        background: Background,
        frame_gap: float = 0,
        changed: Callable[[], None] = lambda: None,
    ) -> None:
        """`changed` is told whenever it gets another token, or loses the one that it had."""
        self._tokens = tokens
        self._background = background
        self._frame_gap = frame_gap
        self._changed = changed
        self._handle: Handle | None = None
        self._sent_at = 0.0

    @property
    def handle(self) -> Handle | None:
        """While its token lives."""
        return self._handle if self._tokens.is_live(self._handle) else None

    @property
    def message_id(self) -> int | None:
        return self._handle.message_id if self._handle else None

    @property
    def can_edit(self) -> bool:
        return self.can_post and self.message_id is not None

    @property
    def can_post(self) -> bool:
        return self.handle is not None

    def upload(self, *, posting: bool) -> Upload:
        if posting:
            return Upload.LATER
        return Upload.AFTER_BUTTONS if self._tokens.uploads_are_slow else Upload.NOW

    def next_frame_at(self) -> float:
        return self._sent_at + self._frame_gap

    def named(self, screen: Screen) -> Screen:
        return screen

    def hold(self, handle: Handle | None) -> None:
        self._handle, self._sent_at = handle, self._background.monotonic()
        self._changed()

    async def answered(self, handle: Handle) -> None:
        old = self.handle
        self.hold(handle)
        if old and old.message_id not in (None, handle.message_id):
            # Only one message is kept current, and the other must not look as if it were.
            self._background.start(partial(self._tokens.delete, old))

    async def edit(self, frame: Frame, failures: int) -> Sent:
        handle, self._sent_at = self._handle, self._background.monotonic()
        assert handle
        try:
            _handle, pictures = await self._tokens.edit(handle, frame, failures)
        except discord.HTTPException as error:
            if not is_final(error) or (frame.screen.pictures and may_be_the_picture(error)):
                raise
            # The token is dead, unless a newer tap has brought another.
            if self._handle is handle:
                self.hold(None)
            raise Rerouted from None
        if self.message_id != handle.message_id:
            raise Rerouted
        return pictures

    async def post(self, frame: Frame) -> Sent:
        handle = self._handle
        assert handle
        try:
            sent, pictures = await self._tokens.send(handle, frame)
        except discord.HTTPException as error:
            if not is_final(error):
                raise
            if self._handle is handle and handle.message_id is None:
                self.hold(None)
            raise Rerouted from None
        if self._handle is not handle:
            # A tap has brought another message meanwhile.
            await self._tokens.delete(sent)
            raise Rerouted
        await self.answered(sent)
        return pictures
