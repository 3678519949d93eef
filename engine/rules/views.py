"""What may be seen of a match. Pictures, messages and computer players get nothing else."""

from typing import NamedTuple

from engine.rules.cards import Hand
from engine.rules.match import Match, Move, Phase, ThrownIn, legal_moves
from engine.rules.options import Rules
from engine.rules.scoring import Sheet
from engine.rules.tricks import Trick


class PublicView(NamedTuple):
    """What a spectator sees. A finished round stays in view until the next is dealt."""

    rules: Rules
    phase: Phase
    round_number: int
    dealer: int | None
    turn: int | None
    bids: tuple[int | None, ...]
    won: tuple[int, ...]
    trick: Trick
    """The trick being played: no cards until its leader has led."""
    tricks: tuple[Trick, ...]
    last_trick: Trick | None
    """The newest finished trick; until a round has one, that of the round before."""
    sheet: Sheet
    totals: tuple[int, ...]
    winners: tuple[int, ...]
    thrown_in: ThrownIn | None
    earlier: tuple[tuple[Trick, ...], ...] = ()
    """The tricks of each round on the sheet."""


class SeatView(NamedTuple):
    """What one player sees. `legal` is empty unless it is their turn."""

    public: PublicView
    seat: int
    hand: Hand
    legal: tuple[Move, ...]


def public_view(match: Match) -> PublicView:
    redealing = match.phase is Phase.DEALING and match.thrown_in is not None
    now = match.rounds[-1] if match.rounds and not redealing else None
    finished = [each.tricks[-1] for each in match.rounds[-2:] if each.tricks]
    return PublicView(
        rules=match.rules,
        phase=match.phase,
        round_number=len(match.rounds) + (now is None),
        dealer=now.dealer if now else match.next_dealer,
        turn=match.turn,
        bids=now.bids if now else (None,) * 4,
        won=now.won if now else (0,) * 4,
        trick=now.trick if now else Trick(0),
        tricks=now.tricks if now else (),
        last_trick=finished[-1] if finished else None,
        sheet=match.sheet,
        totals=match.totals,
        winners=match.winners,
        thrown_in=match.thrown_in,
        earlier=tuple(each.tricks for each in match.rounds[: len(match.sheet)]),
    )


def seat_view(match: Match, seat: int) -> SeatView:
    hand = match.rounds[-1].hands[seat] if match.rounds else ()
    return SeatView(
        public_view(match), seat, hand, legal_moves(match) if match.turn == seat else ()
    )


class OpenView(NamedTuple):
    """All four hands: only for a match that is over, or a puzzle."""

    public: PublicView
    hands: tuple[Hand, ...]


def open_view(match: Match) -> OpenView:
    return OpenView(public_view(match), match.rounds[-1].hands)
