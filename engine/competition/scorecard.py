"""The score of a game played with real cards."""

from collections.abc import Sequence

from msgspec import Struct

from engine.competition.contest import Outcome
from engine.competition.players import Player, without
from engine.refusals import Refused, Why
from engine.rules import (
    HAND_SIZE,
    SEATS,
    Rules,
    Sheet,
    is_made,
    leaders,
    pooled,
    score_round,
    totals_of,
)


class Scorecard(Struct):
    id: int
    guild_id: int | None
    keeper: int | None
    rules: Rules
    players: list[Player]
    rounds: list[tuple[list[int], list[int]]] = []
    """(bids, tricks) for each finished round."""
    bids: list[int] | None = None
    """Of the round being played."""
    version: int = 0
    """Buttons carry it, so that two people entering one round enter it once."""
    last_editor: int | None = None
    contest_id: int | None = None
    confirmed: bool = False
    created_at: float = 0

    @property
    def sheet(self) -> Sheet:
        return tuple(score_round(bids, won, self.rules) for bids, won in self.rounds)

    @property
    def complete(self) -> bool:
        return len(self.rounds) >= self.rules.rounds

    @property
    def winners(self) -> tuple[int, ...]:
        return leaders(totals_of(self.sheet)) if self.complete else ()

    @property
    def live(self) -> bool:
        """Nothing happens to a scorecard by itself, so none is loaded at start-up."""
        return False

    @property
    def user_ids(self) -> set[int]:
        return set(filter(None, [self.keeper, self.last_editor, *(it.id for it in self.players)]))

    def edit(self, version: int, editor: int) -> None:
        if self.confirmed:
            raise Refused(Why.CONFIRMED)
        if version != self.version:
            raise Refused(Why.CARD_CHANGED)
        self.version, self.last_editor = version + 1, editor

    def enter_bids(self, bids: Sequence[int]) -> None:
        if self.complete:
            raise Refused(Why.CARD_FULL)
        if len(bids) != len(SEATS):
            raise Refused(Why.FOUR_NUMBERS, n=len(SEATS))
        if not all(self.rules.min_bid <= bid <= self.rules.max_bid for bid in bids):
            raise Refused(Why.BID_RANGE, least=self.rules.min_bid, most=self.rules.max_bid)
        self.bids = list(bids)

    def enter_tricks(self, tricks: Sequence[int]) -> None:
        if self.bids is None or len(tricks) != len(SEATS) or min(tricks) < 0:
            raise Refused(Why.FOUR_NUMBERS, n=len(SEATS))
        if sum(tricks) != HAND_SIZE:
            raise Refused(Why.NOT_THIRTEEN, n=sum(tricks))
        self.rounds.append((self.bids, list(tricks)))
        self.bids = None

    def undo(self) -> None:
        """Take back the last thing entered: a round's tricks, then its bids."""
        self.bids = self.rounds.pop()[0] if self.bids is None and self.rounds else None

    def forget(self, user_id: int) -> None:
        self.players = without(self.players, user_id)
        self.keeper, self.last_editor = (
            None if it == user_id else it for it in (self.keeper, self.last_editor)
        )


def outcome_of(sheet: Sheet, rules: Rules, forfeits: list[int]) -> Outcome:
    def sides(seat: int) -> list[tuple[int, int]]:
        return [(pooled(line.bids, seat, rules), pooled(line.won, seat, rules)) for line in sheet]

    made = [sum(is_made(bid, won, rules) for bid, won in sides(seat)) for seat in SEATS]
    tricks = [sum(won for _bid, won in sides(seat)) for seat in SEATS]
    return Outcome(list(totals_of(sheet)), made, tricks, forfeits, len(sheet) == rules.rounds)
