"""Feats that a person is remembered for. Each is read from a match's verdict and its cards."""

from collections.abc import Iterator
from enum import StrEnum, auto
from typing import NamedTuple

from engine.players.levels import Level
from engine.rules import ACE, SEATS, Suit, is_made, places, totals_of
from engine.tables.results import results_of
from engine.tables.state import Kind, Person, Table

LEAST_ROUNDS = 3
"""For a feat of a whole match."""


class Feat(StrEnum):
    """Stored by name. Which matches earn one cannot change without a migration."""

    BID_OF_EIGHT = auto()
    TEN_TRICKS = auto()
    NO_ACES = auto()
    NO_TRUMPS = auto()
    LAST_GASP = auto()
    SOLE_SURVIVOR = auto()
    EXACT = auto()
    COMEBACK = auto()
    RUNAWAY = auto()
    PHOTO_FINISH = auto()
    BEAT_PEOPLE = auto()
    BEAT_EXPERTS = auto()
    GOLD_LEAGUE = auto()
    TOP_LEAGUE = auto()


class Firsts(NamedTuple):
    """The feats that people did for the first time at one table, with their ids."""

    feats: tuple[tuple[int, Feat], ...]


def feats_at(table: Table) -> set[tuple[int, Feat]]:
    """With the id of whoever did each. Only a finished match that counts on a board has any."""
    setup = table.setup
    # A partner's tricks are not one's own, and an earlier release's matches stay as they were.
    if not table.match.winners or setup.rules.partners or table.kept is not None:
        return set()
    found = set()
    for result in results_of(table) if setup.kind is not Kind.CHALLENGE else ():
        if not isinstance(result.person, Person) or result.left or result.removed:
            continue
        helped = {number for number, seat, _move in table.stand_ins if seat == result.seat}
        own = [number for number in range(len(table.match.sheet)) if number not in helped]
        feats = [feat for number in own for feat in _of_round(table, result.seat, number)]
        if not helped and len(own) >= LEAST_ROUNDS:
            feats += _of_match(table, result.seat, result.won)
        found |= {(result.person.id, feat) for feat in feats}
    return found


def _of_round(table: Table, seat: int, number: int) -> Iterator[Feat]:
    line, played, rules = table.match.sheet[number], table.match.rounds[number], table.setup.rules
    made = [is_made(bid, won, rules) for bid, won in zip(line.bids, line.won, strict=True)]
    if not made[seat]:
        return
    bid, won = line.bids[seat], line.won[seat]
    taken_with = [trick.best for trick in played.tricks if trick.winner == seat]
    conditions = {
        Feat.BID_OF_EIGHT: bid >= 8,
        Feat.TEN_TRICKS: won >= 10,
        Feat.NO_ACES: bid >= 5 and all(card.rank < ACE for card in played.dealt[seat]),
        Feat.NO_TRUMPS: bid >= 3 and all(card.suit != Suit.SPADES for card in taken_with),
        Feat.LAST_GASP: won == bid and all(it.winner == seat for it in played.tricks[-4:]),
        # A house rule's least bid would hand this out.
        Feat.SOLE_SURVIVOR: sum(made) == 1 and rules.min_bid <= 2,
    }
    yield from (feat for feat, is_met in conditions.items() if is_met)


def _of_match(table: Table, seat: int, won: bool) -> Iterator[Feat]:
    sheet, totals = table.match.sheet, table.match.totals
    if all(line.bids[seat] == line.won[seat] for line in sheet):
        yield Feat.EXACT
    rivals = [other for other in SEATS if other != seat]
    lead = totals[seat] - max(totals[other] for other in rivals)
    if not won or lead <= 0:
        return
    stayed = [it for it in results_of(table) if it.played and not (it.left or it.removed)]
    conditions = {
        Feat.COMEBACK: places(totals_of(sheet[:-1]), table.setup.rules)[seat] == len(SEATS),
        Feat.RUNAWAY: lead >= 70,
        Feat.PHOTO_FINISH: lead == 1,
        Feat.BEAT_PEOPLE: len(stayed) == len(SEATS),
        Feat.BEAT_EXPERTS: all(
            table.level_at(other) is Level.EXPERT
            and all(whose != other for _round, whose, _move in table.newcomers_moves)
            for other in rivals
        ),
    }
    yield from (feat for feat, is_met in conditions.items() if is_met)
