"""The score of a game played with real cards."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from engine.competition.contest import Contest, Leg, Outcome, Slot, all_legs
from engine.competition.players import Player, Vacancy, without
from engine.refusals import Refused, Why
from engine.rules import (
    HAND_SIZE,
    SEATS,
    Rules,
    Sheet,
    is_made,
    is_over,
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
    reopened_after: int | None = None
    """Its leg's count of corrections when the organiser reopened it. One more closes it again."""
    created_at: float = 0
    messages: list[tuple[int, int]] = []
    """Of an event's card: the channel and message of its latest copies."""

    @property
    def sheet(self) -> Sheet:
        return tuple(score_round(bids, won, self.rules) for bids, won in self.rounds)

    @property
    def complete(self) -> bool:
        return len(self.rounds) >= self.rules.rounds

    @property
    def counted_seats(self) -> list[int]:
        return [seat for seat in SEATS if not isinstance(self.players[seat], Vacancy)]

    @property
    def winners(self) -> tuple[int, ...]:
        seats, totals = self.counted_seats, totals_of(self.sheet)
        best = leaders([totals[seat] for seat in seats]) if self.complete and seats else ()
        return tuple(seats[at] for at in best)

    @property
    def live(self) -> bool:
        """Nothing happens to a scorecard by itself, so none is loaded at start-up."""
        return False

    @property
    def user_ids(self) -> set[int]:
        return set(filter(None, [self.keeper, self.last_editor, *(it.id for it in self.players)]))

    @property
    def entries(self) -> tuple[object, ...]:
        """All that has been entered, to tell whether an edit changed anything."""
        return (*self.rounds, self.bids)

    def is_kept_by(self, user_id: int) -> bool:
        return user_id in (self.keeper, *(player.id for player in self.players))

    def sign(self, editor: int) -> None:
        self.version, self.last_editor = self.version + 1, editor

    def enter_bids(self, bids: Sequence[int]) -> None:
        if self.complete:
            raise Refused(Why.CARD_FULL)
        # Bids that are on the card stand, though an older release did not check their total.
        if list(bids) != self.bids:
            self.bids = _checked_bids(bids, self.rules)

    def enter_tricks(self, tricks: Sequence[int]) -> None:
        if self.bids is None:
            raise Refused(Why.FOUR_NUMBERS, n=len(SEATS))
        self.rounds.append((self.bids, _checked_tricks(tricks)))
        self.bids = None

    def correct(
        self, number: int, bids: Sequence[int] | None, tricks: Sequence[int] | None
    ) -> None:
        """Change a finished round, counted from 1. What is None stays as it is."""
        if not 1 <= number <= len(self.rounds):
            raise Refused(Why.NO_SUCH_ROUND, n=len(self.rounds))
        if bids is None and tricks is None:
            raise Refused(Why.FOUR_NUMBERS, n=len(SEATS))
        old_bids, old_tricks = self.rounds[number - 1]
        self.rounds[number - 1] = (
            old_bids if bids is None or bids == old_bids else _checked_bids(bids, self.rules),
            old_tricks if tricks is None else _checked_tricks(tricks),
        )

    def undo(self) -> None:
        """Take back the last thing entered: a round's tricks, then its bids."""
        self.bids = self.rounds.pop()[0] if self.bids is None and self.rounds else None

    def forget(self, user_id: int) -> None:
        self.players = without(self.players, user_id)
        self.keeper, self.last_editor = (
            None if it == user_id else it for it in (self.keeper, self.last_editor)
        )


class Ruling(NamedTuple):
    """What a card's event makes of it."""

    outcome: Outcome | None = None
    forfeits: tuple[int, ...] = ()
    """By seat."""
    dropped: bool = False
    """Its table has been reopened, and has another card."""
    reopened: bool = False
    """The organiser is mending it. The event's result stands meanwhile."""
    players: Sequence[Player] = ()
    waits_until: float | None = None
    """Its match cannot begin before a player's bar ends."""

    @property
    def closed(self) -> bool:
        return self.dropped or (self.outcome is not None and not self.reopened)

    def seating(self, card: Scorecard) -> Scorecard:
        """The card with the players that it has now."""
        return (
            replace(card, players=list(self.players), rounds=[*card.rounds])
            if self.players
            else card
        )

    def overrules(self, card: Scorecard) -> bool:
        """Whether the event's result is other than the card's own."""
        if self.outcome is None:
            return False
        totals = totals_of(card.sheet)
        differs = any(self.outcome.points[seat] != totals[seat] for seat in card.counted_seats)
        return differs or any(it in self.forfeits for it in card.counted_seats) or not card.complete

    def winners(self, card: Scorecard) -> tuple[int, ...]:
        if self.outcome is None:
            return () if self.dropped else card.winners
        seats = [seat for seat in card.counted_seats if seat not in self.forfeits]
        best = leaders([self.outcome.points[seat] for seat in seats]) if seats else ()
        return tuple(seats[at] for at in best)


def ruling_on(card: Scorecard, contest: Contest) -> Ruling:
    slot = next((slot for slot, leg in all_legs(contest) if leg.scorecard_id == card.id), None)
    if slot is None:
        return Ruling(dropped=True)
    leg, players = slot.of(contest), players_on(card, contest, slot)
    if leg.outcome is None:
        until = None if _is_dealt(card, leg) else contest.waits_until(slot.stage, leg)
        return Ruling(players=players, waits_until=until)
    gone = tuple(seat for seat in SEATS if leg.seats[seat] in leg.outcome.forfeits)
    reopened = card.reopened_after == leg.corrections
    return Ruling(leg.outcome, gone, reopened=reopened, players=players)


def players_on(card: Scorecard, contest: Contest, slot: Slot) -> list[Player]:
    """The event's, until the cards are dealt. After that only an empty seat can change."""
    leg = slot.of(contest)

    def at(seat: int) -> Player:
        entrant, member = leg.seats[seat], contest.member_at(leg, seat)
        if entrant is None or member is None:
            return Vacancy()
        if _is_dealt(card, leg) and not isinstance(card.players[seat], Vacancy):
            return card.players[seat]
        if leg.outcome and entrant not in leg.outcome.forfeits:
            return member
        return Vacancy() if card.rounds or contest.goes_without(slot.stage, entrant) else member

    return [at(seat) for seat in SEATS]


def _is_dealt(card: Scorecard, leg: Leg) -> bool:
    return bool(card.bids or card.rounds or leg.begun or leg.outcome)


def outcome_on(card: Scorecard, contest: Contest, leg: Leg) -> Outcome:
    named = {leg.seats[seat] for seat in card.counted_seats}
    took_part = [entrant for entrant in leg.entrants if entrant in named]
    # Someone who withdrew after the result was first confirmed had played it out.
    withdrawn = [
        it for it in contest.withdrawn_from(leg) if not leg.outcome or it in leg.outcome.forfeits
    ]
    forfeits = [it for it in leg.entrants if it in withdrawn or it not in named]
    return outcome_of(card.sheet, card.rules, forfeits, took_part)


def _checked_bids(bids: Sequence[int], rules: Rules) -> list[int]:
    if len(bids) != len(SEATS):
        raise Refused(Why.FOUR_NUMBERS, n=len(SEATS))
    if not all(rules.min_bid <= bid <= rules.max_bid for bid in bids):
        raise Refused(Why.BID_RANGE, least=rules.min_bid, most=rules.max_bid)
    if sum(bids) < rules.min_total_bid:
        raise Refused(Why.BIDS_TOO_LOW, total=sum(bids), least=rules.min_total_bid)
    return list(bids)


def _checked_tricks(tricks: Sequence[int]) -> list[int]:
    if len(tricks) != len(SEATS) or min(tricks) < 0:
        raise Refused(Why.FOUR_NUMBERS, n=len(SEATS))
    if sum(tricks) != HAND_SIZE:
        raise Refused(Why.NOT_THIRTEEN, n=sum(tricks))
    return list(tricks)


def names_pairs(groups: Sequence[Sequence[object]]) -> bool:
    return any(len(group) == 2 for group in groups)


def seated(groups: Sequence[Sequence[Player]], partners: bool) -> list[Player]:
    """In seat order: as given, except that partners who were given as a pair sit opposite."""
    players = [player for group in groups for player in group]
    if len(players) != len(SEATS):
        raise Refused(Why.FOUR_NAMES)
    ids = [player.id for player in players if player.id]
    if len(set(ids)) < len(ids):
        raise Refused(Why.NAMED_TWICE)
    if not partners or len(groups) == len(SEATS):
        return players
    if not names_pairs(groups):
        raise Refused(Why.FOUR_NAMES)
    pairs = [group for group in groups if len(group) == 2]
    # Two who were given singly are the other pair.
    first, second, *_ = *pairs, [group[0] for group in groups if len(group) == 1]
    return [first[0], second[0], first[1], second[1]]


def outcome_of(sheet: Sheet, rules: Rules, forfeits: list[int], took_part: list[int]) -> Outcome:
    def sides(seat: int) -> list[tuple[int, int]]:
        return [(pooled(line.bids, seat, rules), pooled(line.won, seat, rules)) for line in sheet]

    made = [sum(is_made(bid, won, rules) for bid, won in sides(seat)) for seat in SEATS]
    tricks = [sum(won for _bid, won in sides(seat)) for seat in SEATS]
    totals, played = totals_of(sheet), is_over(sheet, rules)
    return Outcome(list(totals), made, tricks, forfeits, played, list(totals), took_part)
