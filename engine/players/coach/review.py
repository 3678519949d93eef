"""A player's costly decisions, judged on what they could see at the time."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from enum import Enum, auto
from math import hypot
from typing import NamedTuple

from engine.players.coach.accuracy import Bidding, accuracy
from engine.players.coach.hint import Count, are_equal, as_asked, hint, reason
from engine.players.coach.ideas import Grounds
from engine.players.coach.rivals import bid_gains
from engine.rules import Card, Match, Move, RoundScore, SeatView, Trick, apply, rewind, seat_view

# The worst of many noisy figures is exaggerated, so the likeliest are judged afresh, and harder.
SECOND_LOOKS, SECOND_EFFORT = 10, 4
_SMALLEST, _ERRORS = 0.1, 2.5
# In a puzzle, the mistake cost this many points, and every wrong answer at least this many.
_PLAIN_MISTAKE, _PLAINLY_WRONG = 0.5, 0.25


class Decision(NamedTuple):
    view: SeatView
    played: Move
    trick: Trick | None = None
    """How that trick ended, if it did."""
    score: RoundScore | None = None
    """How that round ended."""
    ease: float = 0

    @property
    def spot(self) -> tuple[int, int]:
        """Its round's index, and how many moves of that round came before it."""
        public = self.view.public
        cards = sum(len(trick.cards) for trick in (*public.tricks, public.trick))
        return public.round_number - 1, sum(bid is not None for bid in public.bids) + cards


class Loss(NamedTuple):
    """What a move gives up, beside the coach's."""

    cost: float
    """By the expert's measure, which counts both the score and the chance of winning the match."""
    points: float
    """In the round's score, against the rivals' mean."""
    winning: float
    """In the chance of winning the match."""

    @property
    def costs_points(self) -> bool:
        """If not, it is told as a chance of winning."""
        return self.points >= _SMALLEST

    @property
    def as_told(self) -> tuple[bool, float]:
        return self.costs_points, self.points if self.costs_points else self.winning


class Mark(Enum):
    """How a second try compares."""

    BEST = auto()
    AS_GOOD = auto()
    BETTER = auto()
    SAME = auto()
    NO_BETTER = auto()

    @property
    def is_right(self) -> bool:
        return self in (Mark.BEST, Mark.AS_GOOD)


class Verdict(NamedTuple):
    decision: Decision
    better: Move
    """What a hint would have advised."""
    grounds: Grounds | Count
    losses: Mapping[Move, Loss]
    """Of every legal move."""
    error: float
    """Of the cost of the move that was played."""

    @property
    def loss(self) -> Loss:
        return self.losses[self.decision.played]

    @property
    def sure(self) -> bool:
        return self.loss.cost > max(_ERRORS * self.error, _SMALLEST)

    @property
    def makes_a_puzzle(self) -> bool:
        """A clear mistake, where each other move is clearly right or clearly wrong."""
        costs = [it.cost for it in self.losses.values()]
        is_clear = all(abs(it) <= _SMALLEST or it >= _PLAINLY_WRONG for it in costs)
        return self.sure and self.loss.points >= _PLAIN_MISTAKE and is_clear

    def move_named(self, name: str) -> Move | None:
        return next((move for move in self.losses if str(move) == name), None)

    def mark(self, tried: Move) -> Mark:
        new, old = self.losses[tried], self.loss
        if tried == self.better:
            return Mark.BEST
        if new == old:
            return Mark.SAME
        if new.cost <= _SMALLEST:
            return Mark.AS_GOOD
        # By the figures that are shown too, or they would contradict it.
        is_better = new.cost < old.cost - _SMALLEST and new.as_told < old.as_told
        return Mark.BETTER if is_better else Mark.NO_BETTER


class Review(NamedTuple):
    decisions: int
    costliest: tuple[Verdict, ...]
    """Only those that the coach is sure of."""
    accuracy: int | None
    """In per cent. None if there was no choice to make."""
    bidding: Bidding


Judge = Callable[[Decision, int], Awaitable[Verdict | None]]
IsTheirs = Callable[[tuple[int, int, Move]], bool]
"""Given (round index, seat, move)."""


def decisions_of(
    match: Match, seat: int, is_theirs: IsTheirs = bool, ease: float = 0
) -> list[Decision]:
    """The seat's real choices."""
    found = []
    for index, played in enumerate(match.rounds):
        state = rewind(match, index, 0)
        score = match.sheet[index] if index < len(match.sheet) else None
        for move in played.moves:
            turn = state.turn or 0
            if turn == seat and is_theirs((index, seat, move)):
                trick = next((it for it in played.tricks if move in it.cards), None)
                found.append(Decision(seat_view(state, seat), move, trick, score, ease))
            state = apply(state, turn, move)
    return [decision for decision in found if len(decision.view.legal) > 1]


def judge(decision: Decision, effort: int) -> Verdict | None:
    """None for the move that a hint would have advised, or its equal."""
    from engine.players import expert
    from engine.players.expert.stakes import MARGIN_SHARE, MATCH_POINTS

    (view, seed), played = as_asked(decision.view), decision.played
    is_bid = isinstance(played, int)
    advised = hint(decision.view, decision.ease).move if is_bid else expert.choose(view, seed)
    if are_equal(view, played, advised):
        return None
    # On other deals than those that made the advised move look best.
    fresh = expert.weigh(view, seed + effort, expert.SAMPLES * effort)
    gains = bid_gains(fresh.chances, decision.ease)

    def loss(move: Move) -> Loss:
        gain = gains[advised] - gains[move]
        cost = fresh.points[advised] - fresh.points[move] + gain
        points = fresh.margins[advised] - fresh.margins[move] + gain
        return Loss(cost, points, (cost - MARGIN_SHARE * points) / MATCH_POINTS)

    why = reason(view, advised, played, fresh.chances)
    error = hypot(fresh.errors[advised], fresh.errors[played])
    return Verdict(decision, advised, why, {move: loss(move) for move in view.legal}, error)


def steps_in(decisions: Sequence[Decision]) -> int:
    """At most."""
    return len(decisions) + min(len(decisions), SECOND_LOOKS)


async def review(decisions: Sequence[Decision], ask_judge: Judge) -> Review:
    verdicts = [await ask_judge(decision, 1) for decision in decisions]
    costs = {at: it.loss.cost for at, it in enumerate(verdicts) if it}
    suspects = [at for at in sorted(costs, key=lambda at: -costs[at]) if costs[at] > _SMALLEST / 2]
    for at in suspects[:SECOND_LOOKS]:
        verdicts[at] = await ask_judge(decisions[at], SECOND_EFFORT)
    costly = [it for at in suspects[:SECOND_LOOKS] if (it := verdicts[at]) and it.sure]
    costly.sort(key=lambda it: it.loss.as_told, reverse=True)
    above = [
        it.decision.played > it.better
        for it in verdicts
        if it and isinstance(it.decision.played, int) and isinstance(it.better, int)
    ]
    bids = sum(not isinstance(it.played, Card) for it in decisions)
    bidding = Bidding(bids, above.count(True), above.count(False))
    figure = accuracy([it.loss.cost if it else 0 for it in verdicts])
    return Review(len(decisions), tuple(costly), figure, bidding)
