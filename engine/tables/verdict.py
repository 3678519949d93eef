"""What a closed table comes to. Boards, profiles, ratings, standings and exports all read this.

The rule: nobody gains from anything but their own play.

- A round is someone's own if they were in their seat to its end, and missed few of its moves.
  Any other round counts only against them.
- A leaver takes last place and never wins. The best of those who stayed wins.
- When the last person goes, a bid that is under way is lost.
- Someone whom the others or a moderator removed is no leaver. They keep the place that they had,
  and a bid that their own cards had made. Those who stay still have to beat that seat's computer.
  If it was the others' vote, the place holds only as far as that computer keeps it.
- A match that is stopped before a round is scored, or left before a bid, counts for nobody.
  On the ladder, leaving counts from the deal, so that nobody can drop bad cards.
- A void, and an organiser's correction, have the last word.
"""

from typing import NamedTuple

from engine.rules import HAND_SIZE, SEATS, is_made, places, pooled, score_bid, totals_of
from engine.tables.state import Ending, KeptResult, Kind, Table

FORGIVEN_MOVES = HAND_SIZE // 2
_GIVEN_UP = (Ending.DESERTED, Ending.PUT_DOWN)


class Finish(NamedTuple):
    """One seat's match."""

    points: int
    place: int
    won: bool
    left: bool
    own_rounds: tuple[int, ...]
    counts: bool = True
    """Whether it is a result for whoever was dealt in there."""
    removed: bool = False
    played: bool = True
    """False for someone who never chose a bid or a card, and so was nobody's rival."""


def verdict_of(table: Table) -> tuple[Finish, ...]:
    """By seat."""
    verdict = _as_played(table)
    if table.kept is not None:
        verdict = _as_kept(verdict, table.kept)
    if table.corrected:
        verdict = _as_corrected(table, verdict, table.corrected)
    if table.voided:
        verdict = tuple(it._replace(won=False, counts=False) for it in verdict)
    return verdict


def _as_played(table: Table) -> tuple[Finish, ...]:
    removed = dict(table.removed_after)
    left = [seat not in removed and _walked_out(table, seat) for seat in SEATS]
    points = [_points(table, seat, removed.get(seat)) for seat in SEATS]
    kept = _kept_places(table)
    placed, decided = _places(table, points, left, kept), is_decided(table)
    counts = [seat in kept or seat not in removed for seat in SEATS]
    return tuple(
        Finish(
            points[seat],
            placed[seat],
            decided and placed[seat] == 1 and not left[seat] and counts[seat],
            left[seat],
            _own_rounds(table, seat),
            _was_played(table) and counts[seat],
            seat in removed,
            seat in table.played,
        )
        for seat in SEATS
    )


def _as_kept(verdict: tuple[Finish, ...], kept: tuple[KeptResult, ...]) -> tuple[Finish, ...]:
    """A computer has no stored figures, and wins only if no person with more points did."""
    beaten_below = max((it.points for it in kept if it.won), default=None)
    finishes = [
        it._replace(counts=False, won=it.won and beaten_below in (None, it.points))
        for it in verdict
    ]
    for it in kept:
        own_rounds = verdict[it.seat].own_rounds
        finishes[it.seat] = Finish(
            it.points, it.place, bool(it.won), bool(it.left), own_rounds, removed=bool(it.removed)
        )
    return tuple(finishes)


def _as_corrected(
    table: Table, verdict: tuple[Finish, ...], given: tuple[int | None, ...]
) -> tuple[Finish, ...]:
    sides = 2 if table.setup.rules.partners else 4
    staying = [points for points in given[:sides] if points is not None]

    def corrected(finish: Finish, points: int | None) -> Finish:
        if points is None:
            return finish._replace(points=min(finish.points, 0), place=sides, won=False, left=True)
        place = 1 + sum(other > points for other in staying)
        return finish._replace(points=points, place=place, won=place == 1, left=False)

    return tuple(corrected(*it)._replace(removed=False) for it in zip(verdict, given, strict=True))


def is_decided(table: Table) -> bool:
    """If all who are left walk away from someone whom they removed, that one has stayed."""
    return bool(table.match.winners) or (table.ending in _GIVEN_UP and bool(_kept_places(table)))


def is_under_way(table: Table) -> bool:
    """Whether leaving now would count."""
    if table.match.sheet or (table.match.rounds and table.setup.kind is Kind.LADDER):
        return True
    bids = table.match.rounds[-1].bids if table.match.rounds else (None,) * 4
    return any(seat.owner and bid for seat, bid in zip(table.seats, bids, strict=True))


def _was_played(table: Table) -> bool:
    return bool(table.match.sheet) or (table.ending in _GIVEN_UP and is_under_way(table))


def _walked_out(table: Table, number: int) -> bool:
    """Left, or went away for good. A few missed last tricks are forgiven."""
    seat = table.seats[number]
    if seat.owner is None:
        return False
    if seat.sitter != seat.owner or table.ending is Ending.PUT_DOWN:
        return True
    if seat.waiting:
        return True
    missed = sum(whose == number for _round, whose, _move in table.stand_ins)
    return seat.away and (not table.match.winners or missed > FORGIVEN_MOVES)


def _own_rounds(table: Table, seat: int) -> tuple[int, ...]:
    def is_own(number: int) -> bool:
        missed = sum(move[:2] == (number, seat) for move in table.stand_ins)
        return (number, seat) not in table.absences and missed <= FORGIVEN_MOVES

    return tuple(filter(is_own, range(len(table.match.sheet))))


def _points(table: Table, seat: int, removed_after: int | None) -> int:
    if table.seats[seat].owner is None:
        return table.match.totals[seat]
    own = _own_rounds(table, seat)
    points = sum(
        line.points[seat] if number in own else min(line.points[seat], 0)
        for number, line in enumerate(table.match.sheet[:removed_after])
    )
    if removed_after is None:
        return points + _bid_given_up(table, seat)
    return points + _round_cut_short(table, seat, removed_after)


def _round_cut_short(table: Table, seat: int, number: int) -> int:
    """The round that someone was removed in. A bid that a computer made for them is not theirs."""
    match, rules = table.match, table.setup.rules
    is_scored = number < len(match.sheet)
    if not (is_scored or (table.ending in _GIVEN_UP and match.turn is not None)):
        return 0
    then = match.rounds[number]
    missed = {move for at, whose, move in table.stand_ins if (at, whose) == (number, seat)}
    if then.bids[seat] is None or (then.bids[seat] in missed and len(missed) > FORGIVEN_MOVES):
        return 0
    bid, won = pooled([bid or 0 for bid in then.bids], seat, rules), pooled(then.won, seat, rules)
    at_most = won + HAND_SIZE - len(then.tricks)
    own = won - sum(it.winner == seat and dict(it.plays)[seat] in missed for it in then.tricks)
    if is_made(bid, own, rules) and is_made(bid, at_most, rules):
        return score_bid(bid, own, rules)
    is_lost = not any(is_made(bid, tricks, rules) for tricks in range(won, at_most + 1))
    return score_bid(bid, at_most, rules) if is_lost else 0


def _kept_places(table: Table) -> dict[int, int]:
    """Of the removed who have something to show: the better of before and after that round."""
    kept, sheet, rules = {}, table.match.sheet, table.setup.rules
    sides = 2 if rules.partners else 4
    for seat, rounds in table.removed_after:
        before = totals_of(sheet[:rounds])
        held = [places(before, rules)[seat]] if rounds else []
        if (made := _round_cut_short(table, seat, rounds)) > 0:
            after = tuple(
                before[seat] + made if other % sides == seat % sides else total
                for other, total in enumerate(totals_of(sheet[: rounds + 1]))
            )
            held.append(places(after, rules)[seat])
        if held:
            # Or a leader could stall, and have a friend's vote end the risk of the later rounds.
            at_end = places(table.match.totals, rules)[seat] if seat in table.voted_out else 1
            kept[seat] = max(min(held), at_end)
    return kept


def _bid_given_up(table: Table, seat: int) -> int:
    match, rules = table.match, table.setup.rules
    if table.ending not in _GIVEN_UP or match.turn is None:
        return 0
    now = match.rounds[-1]
    bid, won = pooled([bid or 0 for bid in now.bids], seat, rules), pooled(now.won, seat, rules)
    at_most = won + HAND_SIZE - len(now.tricks)
    worst = min(score_bid(bid, tricks, rules) for tricks in range(won, at_most + 1))
    return min(worst, 0) if bid else 0


def _places(table: Table, points: list[int], left: list[bool], kept: dict[int, int]) -> list[int]:
    sides = 2 if table.setup.rules.partners else 4
    removed = dict(table.removed_after)

    def merit(side: int) -> tuple[bool, bool, int]:
        people = [seat for seat in SEATS[side::sides] if table.seats[seat].owner]
        stayed = [seat for seat in people if not left[seat]]
        if people and not stayed:
            return False, False, 0
        playing = [points[seat] for seat in stayed if seat not in removed]
        leads = not playing and any(kept.get(seat) == 1 for seat in stayed)
        return True, leads, max(playing, default=0 if leads else table.match.totals[side])

    merits = [merit(side) for side in range(sides)]
    earned = [1 + sum(other > merits[seat % sides] for other in merits) for seat in SEATS]
    return [sides if left[seat] else kept.get(seat, earned[seat]) for seat in SEATS]
