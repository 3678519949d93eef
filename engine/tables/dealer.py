"""The moves that a table makes by itself: deals, computers' cards, and closing time."""

import hmac
import random
from collections.abc import Awaitable, Callable

from engine.players.characters import Character
from engine.players.levels import Level
from engine.rules import HAND_SIZE, Match, Move, Rules, SeatView, seat_view, shuffled_hands
from engine.tables.events import By, Dealt, Ended, Event, Moved, Paused, Resumed, Started
from engine.tables.state import Ending, ScriptedRound, Status, Table
from engine.tables.steps import Act

Think = Callable[[Level, SeatView, int, Character | None], Awaitable[Move]]

_MOVERS = {
    Act.COMPUTER_MOVE: By.COMPUTER,
    Act.FORCED_CARD: By.FORCED,
    Act.CHOSEN_CARD: By.PLAYER,
    Act.TIME_OUT: By.CLOCK,
}


def derived(key: str, purpose: str) -> str:
    return hmac.new(key.encode(), purpose.encode(), "sha256").hexdigest()


def for_shared_deals(rules: Rules) -> Rules:
    """A redeal for low bids, or a target, would give one table different cards from the rest."""
    return rules.chosen({"min_total_bid": 0, "target": 0})


def script_of(match: Match) -> tuple[ScriptedRound, ...]:
    """For another table to play its cards. Deals that were thrown in are left out."""
    return tuple(ScriptedRound(it.dealer, it.dealt, it.moves) for it in match.rounds)


def _scripted_move(table: Table) -> Move | None:
    """So that the same play meets the same replies, however those were first come by."""
    if not table.script:
        return None
    made, moves = table.match.rounds[-1].moves, table.script[len(table.match.sheet)].moves
    return moves[len(made)] if moves[: len(made)] == made else None


class Dealer:
    def __init__(self, think: Think, chance: random.Random) -> None:
        self._think = think
        self._chance = chance

    async def choose(self, table: Table, act: Act) -> Move | None:
        """The move that an act needs, if any. It can take a while, so no lock is held."""
        seat = table.match.turn
        if act not in _MOVERS or act is Act.CHOSEN_CARD or seat is None:
            return None
        if (scripted := _scripted_move(table)) is not None:
            return scripted
        view = seat_view(table.match, seat)
        if len(view.legal) == 1:
            return view.legal[0]
        seed = self._luck(table, f"move {table.decision}").getrandbits(31)
        return await self._think(table.level_at(seat), view, seed, table.setup.characters[seat])

    def act(self, table: Table, act: Act, move: Move | None) -> list[Event]:
        """What the act comes to at the table as it is now. Called with its lock held."""
        if act is Act.CLOSE_LOBBY:
            plays_on = table.setup.grace and table.user_ids
            return [Started() if plays_on else Ended(Ending.NEVER_STARTED)]
        if act is Act.CLOSE_DESERTED:
            return [Ended(Ending.DESERTED)]
        if act is Act.CLOSE_PUT_DOWN:
            return [Ended(Ending.PUT_DOWN)]
        if act in (Act.RESUME, Act.CARRY_VOTE):
            return [Resumed() if table.status is Status.PAUSED else Paused()]
        if table.match.turn is None:
            return [self._deal(table)]
        if act is Act.FORCED_CARD and len((now := table.match.rounds[-1]).tricks) == HAND_SIZE - 1:
            # In one commit, since the tap before the last trick waits for all of it.
            seats = ((table.match.turn + step) % 4 for step in range(4 - len(now.trick.cards)))
            return [Moved(seat, now.hands[seat][0], By.FORCED) for seat in seats]
        return [] if move is None else [Moved(table.match.turn, move, _MOVERS[act])]

    def _deal(self, table: Table) -> Dealt:
        if table.script:
            return Dealt(*table.script[len(table.match.rounds)][:2])
        dealer = table.match.next_dealer
        luck = self._luck(table, f"deal {table.deals}")
        return Dealt(luck.randrange(4) if dealer is None else dealer, shuffled_hands(luck))

    def _luck(self, table: Table, occasion: str) -> random.Random:
        """Each occasion has its own hash of the key, so one deal tells nothing of the next."""
        key = table.setup.deal_key
        return self._chance if key is None else random.Random(derived(key, occasion))
