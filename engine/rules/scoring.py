"""Scoring. Points are whole tenths until they are printed, so equal totals are equal."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.rules.options import Rules
from engine.rules.tricks import SEATS, partner_of


class RoundScore(NamedTuple):
    """One line of the score sheet, by seat. Partners both show their side's points."""

    bids: tuple[int, ...]
    won: tuple[int, ...]
    points: tuple[int, ...]


Sheet = tuple[RoundScore, ...]


def is_made(bid: int, won: int, rules: Rules) -> bool:
    return bid <= won <= bid + 1 if rules.scoring == "call_bridge" else won >= bid


def score_bid(bid: int, won: int, rules: Rules) -> int:
    if won < bid and rules.miss == "shortfall":
        return -10 * (bid - won)
    if not is_made(bid, won, rules):
        return -10 * bid
    if rules.eight_bonus and bid >= 8 and not rules.partners:
        return 130
    return 10 * bid + (won - bid if rules.scoring == "standard" else 0)


def pooled(by_seat: Sequence[int], seat: int, rules: Rules) -> int:
    """A seat's bid or tricks, with its partner's where there are sides."""
    return by_seat[seat] + (by_seat[partner_of(seat)] if rules.partners else 0)


def score_round(bids: Sequence[int], won: Sequence[int], rules: Rules) -> RoundScore:
    """Of any number of players, since real cards are also played by three and by five."""
    seats = range(len(bids))
    points = (score_bid(pooled(bids, s, rules), pooled(won, s, rules), rules) for s in seats)
    return RoundScore(tuple(bids), tuple(won), tuple(points))


def totals_of(sheet: Sheet, players: int = len(SEATS)) -> tuple[int, ...]:
    """`players` matters only while the sheet is empty."""
    return tuple(map(sum, zip(*(line.points for line in sheet), strict=True))) or (0,) * players


def is_over(sheet: Sheet, rules: Rules) -> bool:
    """Whether its last round has ended the match."""
    has_arrived = rules.target and max(totals_of(sheet)) >= 10 * rules.target
    return len(sheet) >= rules.rounds or bool(has_arrived)


def leaders(totals: Sequence[int]) -> tuple[int, ...]:
    return tuple(seat for seat, total in enumerate(totals) if total == max(totals))


def places(totals: Sequence[int], rules: Rules) -> tuple[int, ...]:
    """Each seat's place, from 1. Equal totals share theirs, and a side counts once."""
    rivals = totals[:2] if rules.partners else totals
    return tuple(1 + sum(other > total for other in rivals) for total in totals)


def points_text(tenths: int) -> str:
    """`31` as `3.1`, `-40` as `-4`."""
    whole, tenth = divmod(abs(tenths), 10)
    return ("-" if tenths < 0 else "") + (f"{whole}.{tenth}" if tenth else str(whole))
