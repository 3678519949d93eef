"""A person who plays Call Break by the buttons of their hand, and notes each turn."""

import asyncio
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from harness.standin.messages import Button, Change, Message
from harness.standin.people import Person

_MOVES = ("cb:bid:", "cb:play:")
_AFTER_MATCH = ("cb:rematch:", "cb:daily_result_in:")
_RANKS = "23456789TJQKA"
_BID = "3"
_PATIENCE_SECONDS = 2


def is_move(button: Button) -> bool:
    return button.id.startswith(_MOVES)


def moves_in(message: Message | None) -> list[Button]:
    return [it for it in message.buttons if it.enabled and is_move(it)] if message else []


def decision_of(move: Button) -> int:
    return int(move.id.split(":")[3])


def choose(moves: Sequence[Button]) -> Button:
    """A bid of three, or the lowest card, which keeps winners for playing last to a trick."""

    def worth(move: Button) -> int:
        name = move.id.rpartition(":")[2].upper()
        if move.id.startswith("cb:bid:"):
            return name == _BID
        return -max(_RANKS.find(it) for it in name.replace("10", "T"))

    return max(moves, key=worth)


@dataclass(slots=True)
class Turn:
    decision: int
    is_bid: bool
    displaced: bool
    """A move came where the frame before had a button that was no move."""
    shown_at: float = field(default_factory=time.monotonic)
    tapped_at: float | None = None
    pictured: bool = False
    """By the time of the tap, the hand had a picture that it did not have at the last tap."""


class Player:
    def __init__(self, person: Person, think: Callable[[], float] = lambda: 0) -> None:
        self.person, self.think = person, think
        self.turns: list[Turn] = []
        self.hand: Message | None = None
        """The lowest private message that has buttons."""
        self.finished = False
        self._last_pictures: set[int] = set()
        person.watchers.append(self._follow)

    @property
    def moves(self) -> list[Button]:
        return moves_in(self.hand)

    async def prefer_speed(self, speed: str) -> None:
        await self.person.command("preferences")
        panel, _ = await self.person.until(lambda: self.person.find("cb:prefer:"))
        await self.person.pick(panel, "cb:prefer_speed", speed)

    async def turn(self, seconds: float | None = 30) -> Turn | None:
        """Wait for a chance to move; None at the end of the match. Raises TimeoutError."""
        await self.person.until(lambda: self.moves or self.finished, seconds)
        return None if self.finished else self.turns[-1]

    async def move(self) -> None:
        """Tap a move. If the same turn is still on show afterwards, it is for tapping again."""
        if not (self.hand and (moves := self.moves)):
            return
        turn, pictures = self.turns[-1], {it.id for it in self.hand.pictures}
        if turn.tapped_at is None:
            turn.tapped_at, turn.pictured = time.monotonic(), bool(pictures - self._last_pictures)
            self._last_pictures = pictures
        await self.person.tap(self.hand, choose(moves).id)
        with suppress(TimeoutError):
            await self.person.until(
                lambda: not self.moves or self.turns[-1] is not turn, _PATIENCE_SECONDS
            )

    async def play(self, turns: float = float("inf"), seconds: float | None = 30) -> None:
        """To the end, or that many turns.

        Raises TimeoutError if a turn takes `seconds` to come, or to go however often it is tapped.
        """
        played = 0
        while played < turns and (turn := await self.turn(seconds)):
            async with asyncio.timeout(seconds):
                while self.moves and self.turns[-1] is turn:
                    await asyncio.sleep(self.think())
                    await self.move()
            played += 1

    def _follow(self, change: Change, message: Message) -> None:
        before = self.hand
        if message.owner is None or (before and message.id < before.id):
            return
        if change == "DELETE" or not message.buttons:
            if before and before.id == message.id:
                self.hand = None
            return
        self.hand = message
        self.finished = any(it.id.startswith(_AFTER_MATCH) for it in message.buttons)
        moves = moves_in(message)
        if moves and (not self.turns or self.turns[-1].decision != decision_of(moves[0])):
            buttons = before.buttons if before else []
            others = {it.place for it in buttons if not it.id.startswith((*_MOVES, "cb:choose:"))}
            displaced = any(it.place in others for it in moves)
            is_bid = moves[0].id.startswith("cb:bid:")
            self.turns.append(Turn(decision_of(moves[0]), is_bid, displaced))


async def erase(person: Person) -> None:
    """Delete their data, and wait until the bot says so."""
    await person.command("mydata")
    await person.press("cb:forget_ask")
    await person.until(lambda: len([it for it in person.screen.values() if it.owner]) > 1)
    asked = next(reversed(person.screen.values()))
    await person.tap(asked, "cb:forget")
    await person.until(lambda: not person.screen[asked.id].buttons)


async def sit_together(people: Sequence[Person], **options: str | int | bool) -> None:
    """The first opens a table, the others take seats, and the first starts the match."""
    host, *guests = people
    await host.command("callbreak", **options)
    for guest in guests:
        # Each waits to see the seat taken, as the next would otherwise tap the same one.
        await _sit(guest, host)
    await host.press("cb:start:")


async def _sit(guest: Person, host: Person) -> None:
    lobby, seat = await guest.until(lambda: guest.find("cb:sit:"))
    await guest.tap(lobby, seat)
    await host.until(lambda: not host.find(seat))
