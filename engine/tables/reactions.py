"""The few things that the people at a table can say to each other. None is stored."""

import asyncio
from collections.abc import Callable
from enum import StrEnum, auto
from functools import partial

from engine.background import Background

SHOWN_SECONDS = 12


class Reaction(StrEnum):
    """None can taunt or hurry anyone, or name a card."""

    HELLO = auto()
    WELL_PLAYED = auto()
    WOW = auto()
    OOPS = auto()
    THANKS = auto()
    GOOD_GAME = auto()


Said = tuple[tuple[int, Reaction], ...]
"""Each seat's latest reaction, oldest first."""


class Reactions:
    def __init__(self, background: Background, changed: Callable[[int], None]) -> None:
        self._background = background
        self._changed = changed
        self._said: dict[int, dict[int, tuple[Reaction, asyncio.Handle]]] = {}

    def at(self, table_id: int) -> Said:
        said = self._said.get(table_id)
        return tuple((seat, it[0]) for seat, it in said.items()) if said else ()

    def say(self, table_id: int, seat: int, reaction: Reaction) -> None:
        said = self._said.setdefault(table_id, {})
        if seat in said:
            said.pop(seat)[1].cancel()
        fading = self._background.later(SHOWN_SECONDS, partial(self._fade, table_id, seat))
        said[seat] = reaction, fading
        self._changed(table_id)

    async def _fade(self, table_id: int, seat: int) -> None:
        said = self._said.get(table_id, {})
        said.pop(seat, None)
        if not said:
            self._said.pop(table_id, None)
        self._changed(table_id)
