"""The score of a game played with real cards."""

from collections.abc import Sequence
from enum import StrEnum, auto
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from engine.competition.contest import Contest, Leg, Outcome, Slot, all_legs
from engine.competition.players import Player, Vacancy, without
from engine.names import name_key
from engine.refusals import Refused, Why, about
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
from engine.rules.options import MOST_ROUNDS

PLAYER_COUNTS = (3, 4, 5)
_DECK = len(SEATS) * HAND_SIZE
_STEPS_KEPT = 200
Numbers = list[int] | None


class Act(StrEnum):
    BIDS = auto()
    TRICKS = auto()
    CORRECTION = auto()
    FINISH = auto()
    EXTRA_ROUND = auto()


class Step(Struct, frozen=True, omit_defaults=True):
    """Something that was done to a card, with what it replaced."""

    act: Act
    round: int
    bids: Numbers = None
    tricks: Numbers = None
    length: tuple[int, int] | None = None
    """The rules' rounds and target."""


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
    steps: list[Step] = []
    undone: Step | None = None
    """If Undo was the last thing done: the step, with the figures that it took away."""
    claimed: list[int] = []
    """The seats that were a guest's until someone claimed them."""
    asking: dict[int, int] = {}
    """By seat, whose claim waits for a player's word."""
    trusts_names: bool = True
    """Until a claim has proved wrong, someone who has a guest's name takes that seat unasked."""

    @property
    def sheet(self) -> Sheet:
        return tuple(score_round(bids, won, self.rules) for bids, won in self.rounds)

    @property
    def complete(self) -> bool:
        return is_over(self.sheet, self.rules)

    @property
    def totals(self) -> tuple[int, ...]:
        return totals_of(self.sheet, len(self.players))

    @property
    def hand_size(self) -> int:
        return _DECK // len(self.players)

    @property
    def bid_range(self) -> range:
        # A highest bid of 13 is no limit but the hand.
        limit = self.hand_size if self.rules.max_bid == HAND_SIZE else self.rules.max_bid
        most = min(limit, self.hand_size)
        return range(min(self.rules.min_bid, most), most + 1)

    @property
    def least_total(self) -> int:
        return self.rules.min_total_bid if len(self.players) == len(SEATS) else 0

    @property
    def can_finish(self) -> bool:
        return self.contest_id is None and bool(self.rounds) and not self.complete

    @property
    def can_go_on(self) -> bool:
        return self.contest_id is None and self.complete and len(self.rounds) < MOST_ROUNDS

    @property
    def last_step(self) -> Step | None:
        """What Undo takes back. Where none is stored, as on an older card, the last entry."""
        if self.steps:
            return self.steps[-1]
        if self.bids:
            return Step(Act.BIDS, len(self.rounds) + 1)
        return Step(Act.TRICKS, len(self.rounds)) if self.rounds else None

    @property
    def counted_seats(self) -> list[int]:
        return [seat for seat, it in enumerate(self.players) if not isinstance(it, Vacancy)]

    @property
    def winners(self) -> tuple[int, ...]:
        seats, totals = self.counted_seats, self.totals
        best = leaders([totals[seat] for seat in seats]) if self.complete and seats else ()
        return tuple(seats[at] for at in best)

    @property
    def live(self) -> bool:
        """Nothing happens to a scorecard by itself, so none is loaded at start-up."""
        return False

    @property
    def user_ids(self) -> set[int]:
        seated = (it.id for it in self.players)
        return set(filter(None, [self.keeper, self.last_editor, *seated, *self.asking.values()]))

    @property
    def entries(self) -> tuple[object, ...]:
        """All that has been entered, to tell whether an edit changed anything."""
        return (*self.rounds, self.bids)

    def is_kept_by(self, user_id: int) -> bool:
        return user_id in (self.keeper, *(player.id for player in self.players))

    def sign(self, editor: int) -> None:
        self.version, self.last_editor = self.version + 1, editor

    def figures(self, number: int) -> tuple[Numbers, Numbers]:
        """The bids and the tricks of a round, counted from 1, as far as they are entered."""
        if 1 <= number <= len(self.rounds):
            return self.rounds[number - 1]
        return self.bids if number == len(self.rounds) + 1 else None, None

    def would_replace(self, number: int, bids: Numbers, tricks: Numbers) -> bool:
        pairs = zip(self.figures(number), (bids, tricks), strict=True)
        return any(old and new and old != new for old, new in pairs)

    def enter(self, number: int, bids: list[int], tricks: Numbers) -> None:
        """Into that round and no other, so that a form which is sent twice enters it once."""
        if number <= len(self.rounds):
            self.correct(number, bids, tricks)
            return
        if self.complete:
            raise Refused(Why.CARD_FULL)
        if number > len(self.rounds) + 1:
            raise Refused(Why.EARLIER_ROUND_FIRST, n=len(self.rounds) + 1)
        # Bids that are on the card stand, though an older release did not check their total.
        if bids != self.bids:
            self._check_bids(bids)
            self._note(Step(Act.BIDS, number, self.bids))
            self.bids = bids
        if tricks is not None:
            self._check_tricks(tricks)
            self._note(Step(Act.TRICKS, number))
            self.rounds.append((bids, tricks))
            self.bids = None

    def correct(self, number: int, bids: Numbers, tricks: Numbers) -> None:
        """Change a finished round, counted from 1. What is None stays as it is."""
        if not 1 <= number <= len(self.rounds):
            raise Refused(Why.NO_SUCH_ROUND, n=len(self.rounds), field="round")
        if bids is None and tricks is None:
            raise Refused(Why.NOTHING_TO_CORRECT)
        old = self.rounds[number - 1]
        new = (old[0] if bids is None else bids, old[1] if tricks is None else tricks)
        if new[0] != old[0]:
            self._check_bids(new[0])
        self._check_tricks(new[1])
        if new != old:
            self._note(Step(Act.CORRECTION, number, *old))
            self.rounds[number - 1] = new

    def finish(self) -> None:
        """Bids that have no tricks yet stay on the card, and count for nothing."""
        if not self.can_finish:
            raise Refused(Why.CARD_CHANGED)
        self._end_after(len(self.rounds), Act.FINISH)

    def go_on(self) -> None:
        if not self.can_go_on:
            raise Refused(Why.CARD_CHANGED)
        self._end_after(len(self.rounds) + 1, Act.EXTRA_ROUND)

    def undo(self) -> None:
        if (step := self.last_step) is None:
            return
        bids, tricks = self.figures(step.round)
        self.steps, self.undone = self.steps[:-1], Step(step.act, step.round)
        if step.length:
            self.rules = self.rules.changed({"rounds": step.length[0], "target": step.length[1]})
        elif step.bids and step.tricks:
            self.rounds[step.round - 1] = (step.bids, step.tricks)
            self.undone = replace(step, bids=bids, tricks=tricks)
        elif step.act is Act.TRICKS:
            self.bids, self.undone = self.rounds.pop()[0], replace(step, tricks=tricks)
        else:
            self.bids, self.undone = step.bids, replace(step, bids=bids)

    def forget(self, user_id: int) -> None:
        self.claimed = [seat for seat in self.claimed if self.players[seat].id != user_id]
        self.asking = {seat: asker for seat, asker in self.asking.items() if asker != user_id}
        self.players = without(self.players, user_id)
        self.keeper, self.last_editor = (
            None if it == user_id else it for it in (self.keeper, self.last_editor)
        )

    def _note(self, step: Step) -> None:
        self.steps, self.undone = [*self.steps, step][-_STEPS_KEPT:], None

    def _end_after(self, number: int, act: Act) -> None:
        self._note(Step(act, number, length=(self.rules.rounds, self.rules.target)))
        self.rules = self.rules.changed({"rounds": number, "target": 0})

    def _check_bids(self, bids: list[int]) -> None:
        allowed = self.bid_range
        with about(field="bids"):
            self._check_each(bids, allowed, Why.BID_RANGE)
            if sum(bids) < self.least_total:
                raise Refused(Why.BIDS_TOO_LOW, total=sum(bids), least=self.least_total)

    def _check_tricks(self, tricks: list[int]) -> None:
        with about(field="tricks"):
            self._check_each(tricks, range(self.hand_size + 1), Why.TRICKS_RANGE)
            if sum(tricks) != self.hand_size:
                raise Refused(Why.TRICKS_TOTAL, total=sum(tricks), n=self.hand_size)

    def _check_each(self, numbers: list[int], allowed: range, why: Why) -> None:
        if len(numbers) != len(self.players):
            raise Refused(Why.FOUR_NUMBERS, n=len(self.players))
        for seat, number in enumerate(numbers):
            if number not in allowed:
                raise Refused(why, seat=seat, n=number, least=allowed[0], most=allowed[-1])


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
    contest: Contest | None = None
    slot: Slot | None = None

    @property
    def closed(self) -> bool:
        return self.dropped or (self.outcome is not None and not self.reopened)

    def seating(self, card: Scorecard) -> Scorecard:
        """The card with the players that it has now."""
        if not self.players:
            return card
        heirs = {
            old.id: new.id
            for old, new in zip(card.players, self.players, strict=True)
            if old.id and old.id != new.id and not isinstance(new, Vacancy)
        }
        return replace(
            card,
            players=list(self.players),
            rounds=[*card.rounds],
            keeper=None if card.keeper in heirs else card.keeper,
            # So that a substitute is no witness to their own seat's figures.
            last_editor=heirs.get(card.last_editor or 0, card.last_editor),
        )

    def overrules(self, card: Scorecard) -> bool:
        """Whether the event's result is other than the card's own."""
        if self.outcome is None:
            return False
        totals = card.totals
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
        return Ruling(dropped=True, contest=contest)
    leg, players = slot.of(contest), players_on(card, contest, slot)
    if leg.outcome is None:
        until = None if _is_dealt(card, leg) else contest.waits_until(slot.stage, leg)
        return Ruling(players=players, waits_until=until, contest=contest, slot=slot)
    gone = tuple(seat for seat in SEATS if leg.seats[seat] in leg.outcome.forfeits)
    reopened = card.reopened_after == leg.corrections
    return Ruling(leg.outcome, gone, reopened=reopened, players=players, contest=contest, slot=slot)


def players_on(card: Scorecard, contest: Contest, slot: Slot) -> list[Player]:
    """The event's, until it has a result. Once cards are dealt, a seat is no longer emptied."""
    leg = slot.of(contest)

    def at(seat: int) -> Player:
        entrant, member = leg.seats[seat], contest.member_at(leg, seat)
        if entrant is None or member is None:
            return Vacancy()
        if _is_dealt(card, leg) and not isinstance(card.players[seat], Vacancy):
            return card.players[seat] if leg.outcome else member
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


def names_pairs(groups: Sequence[Sequence[object]]) -> bool:
    return any(len(group) == 2 for group in groups)


def seated(groups: Sequence[Sequence[Player]], partners: bool) -> list[Player]:
    """In seat order: as given, except that partners who were given as a pair sit opposite."""
    players = [player for group in groups for player in group]
    if len(players) not in PLAYER_COUNTS:
        raise Refused(Why.CARD_PLAYERS, n=len(players))
    for at, player in enumerate(players):
        if any(_are_alike(player, other) for other in players[:at]):
            raise Refused(Why.NAMED_TWICE, typed=player.name)
    if partners and len(players) != len(SEATS):
        raise Refused(Why.PAIRS_NEED_FOUR)
    if not partners or len(groups) == len(SEATS):
        return players
    if not names_pairs(groups):
        raise Refused(Why.PAIRS_NEED_FOUR)
    pairs = [group for group in groups if len(group) == 2]
    # Two who were given singly are the other pair.
    first, second, *_ = *pairs, [group[0] for group in groups if len(group) == 1]
    return [first[0], second[0], first[1], second[1]]


def _are_alike(one: Player, other: Player) -> bool:
    """Two members cannot help having one name, so theirs are told apart when they are shown."""
    if one.id and other.id:
        return one.id == other.id
    return name_key(one.name) == name_key(other.name)


def outcome_of(sheet: Sheet, rules: Rules, forfeits: list[int], took_part: list[int]) -> Outcome:
    def sides(seat: int) -> list[tuple[int, int]]:
        return [(pooled(line.bids, seat, rules), pooled(line.won, seat, rules)) for line in sheet]

    made = [sum(is_made(bid, won, rules) for bid, won in sides(seat)) for seat in SEATS]
    tricks = [sum(won for _bid, won in sides(seat)) for seat in SEATS]
    totals, played = totals_of(sheet), is_over(sheet, rules)
    return Outcome(list(totals), made, tricks, forfeits, played, list(totals), took_part)
