"""Playing on from a position in a review: against computers, in private, and for no board."""

import asyncio
from collections.abc import Iterator
from contextlib import suppress
from weakref import WeakValueDictionary

from engine.app.caller import Caller
from engine.app.coach.choices import choice_at
from engine.app.limits import Limits
from engine.app.tables.viewing import Viewing
from engine.players.levels import Level
from engine.refusals import Refused
from engine.rules import Match, apply, rewind
from engine.tables import commands
from engine.tables.events import By, Dealt, Event, Moved, Started
from engine.tables.service import Tables
from engine.tables.state import Kind, Pace, Setup, Spot
from engine.tables.views import TableView


class PlayingOn:
    def __init__(self, *, tables: Tables, viewing: Viewing, limits: Limits) -> None:
        self._tables = tables
        self._viewing = viewing
        self._limits = limits
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def play_on(self, caller: Caller, spot: Spot) -> TableView:
        """Someone has one such table at a time: a new one closes the last."""
        async with self._locks.setdefault(caller.id, asyncio.Lock()):
            old, match, decision = await choice_at(self._viewing, caller, spot)
            earlier = [it for it in self._tables.views_of(caller.id) if it.setup.played_on_from]
            if earlier and earlier[0].setup.played_on_from == spot:
                return earlier[0]
            seat, levels = decision.view.seat, tuple(it or Level.NORMAL for it in old.computers)
            caller.check_may_play()
            self._limits.check_capacity()
            self._limits.check_experts(levels)
            self._limits.openings.count(caller.id)
            for view in earlier:
                with suppress(Refused):
                    await self._tables.submit(view.id, commands.leave, caller.id)
            setup = Setup(
                *(caller.guild_id, caller.channel_id, match.rules),
                *(Kind.PLAYED_ON, Pace.RELAXED, levels),
                look_back=old.setup.look_back,
                played_on_from=spot,
                characters=old.setup.characters,
            )
            people = [*[None] * seat, caller.person]
            return await self._tables.open(setup, people, Started(), *_up_to(match, spot, seat))


def _up_to(match: Match, spot: Spot, seat: int) -> Iterator[Event]:
    """The deals and moves that led there. Later rounds get new cards."""
    for index, played in enumerate(match.rounds[: spot.round_index + 1]):
        yield Dealt(played.dealer, played.dealt)
        state = rewind(match, index, 0)
        for move in played.moves[: spot.moves if index == spot.round_index else None]:
            turn = state.turn or 0
            yield Moved(turn, move, By.FORCED if turn == seat else By.COMPUTER)
            state = apply(state, turn, move)
