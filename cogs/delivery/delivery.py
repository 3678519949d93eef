"""The means of reaching Discord, built once and handed to whatever keeps a message."""

from collections.abc import Callable, Collection
from functools import partial
from typing import NamedTuple

import discord

from cogs.delivery.avatars import Avatars
from cogs.delivery.channels import Channels
from cogs.delivery.courier import Courier
from cogs.delivery.live_message import LiveMessage
from cogs.delivery.load import Load
from cogs.delivery.pacer import Pacer
from cogs.delivery.pictures import Pictures
from cogs.delivery.reply import Reply
from cogs.delivery.tokens import Tokens
from cogs.delivery.transports import PrivateTransport
from cogs.screens.parts import Display, Screen
from engine.app.config import Config
from engine.background import Background


class Delivery(NamedTuple):
    background: Background
    load: Load
    pictures: Pictures
    tokens: Tokens
    channels: Channels
    unhurried: Channels
    """For posts that nobody is waiting for."""
    pause: float
    """A computer's pause, in which the gaps between frames are counted."""


def connect(
    client: discord.Client,
    background: Background,
    config: Config,
    *,
    quick: Collection[Callable[..., bytes]],
) -> Delivery:
    monotonic = background.monotonic
    load = Load(config.paced, monotonic)
    pictures = Pictures(load=load, avatars=Avatars(background=background), quick=quick)
    pacer = Pacer(config.paced, monotonic)
    channels = partial(Channels, client=client, pictures=pictures, pacer=pacer, monotonic=monotonic)
    courier = Courier(client=client, load=load, background=background)
    tokens = Tokens(client=client, pictures=pictures, courier=courier, background=background)
    return Delivery(
        background, load, pictures, tokens, channels(), channels(unhurried=True), config.pause
    )


class PrivateView:
    """A private live message that needs nothing but its screen, such as a spectator's."""

    def __init__(
        self, *, delivery: Delivery, label: str, compose: Callable[[Display], Screen], gap: float
    ) -> None:
        self.display = Display()
        self.transport = PrivateTransport(tokens=delivery.tokens, background=delivery.background)
        self.message = LiveMessage(
            label=label,
            render=lambda _pictured: compose(self.display),
            transport=self.transport,
            pictures=delivery.pictures,
            background=delivery.background,
            gap=gap * delivery.pause,
        )

    @property
    def is_open(self) -> bool:
        """Or is about to be."""
        message = self.message
        return bool(self.transport.handle or message.openings or message.updater.lock.locked())

    async def open(self, reply: Reply, display: Display) -> None:
        self.display = display
        await self.message.open(reply)

    async def close(self) -> None:
        """Once any edit that is on its way has landed."""
        async with self.message.updater.lock:
            self.transport.hold(None)

    async def answer(self, reply: Reply, display: Display) -> None:
        self.display = display
        await self.message.answer(reply)
