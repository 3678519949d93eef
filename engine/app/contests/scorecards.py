"""Keeping score for a game with real cards, alone or as a fixture of a contest."""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple
from weakref import WeakValueDictionary

from engine.app.caller import Caller
from engine.app.contests.entries import as_member
from engine.app.limits import Limits
from engine.competition import claims
from engine.competition.contest import Contest, Slot, State, all_legs, unplayed
from engine.competition.contests import Contests
from engine.competition.corrections import check_agreed, correct
from engine.competition.players import Member, Player
from engine.competition.scorecard import (
    Numbers,
    Ruling,
    Scorecard,
    outcome_on,
    players_on,
    ruling_on,
    seated,
)
from engine.competition.waiting import witnesses_of
from engine.refusals import Refused, Why
from engine.rules import Rules
from engine.store.documents import Documents
from engine.transaction import Transaction

# As many as a menu holds.
MOST_LISTED = 25
_COPIES_FOLLOWED = 5


class Edited(NamedTuple):
    """What is right of an entry is kept, even when the rest of it is refused."""

    card: Scorecard
    refusal: Refused | None = None
    changed: bool = False


class Scorecards:
    def __init__(
        self,
        *,
        cards: Documents[Scorecard],
        contests: Contests,
        limits: Limits,
        is_from_before_restore: Callable[[Caller], bool],
        now: Callable[[], float],
    ) -> None:
        self.cards = cards
        self._contests = contests
        self._limits = limits
        self._is_from_before_restore = is_from_before_restore
        self._now = now
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def create(
        self, caller: Caller, groups: Sequence[Sequence[Player]], rules: Rules
    ) -> Scorecard:
        """Each group is a player, or a pair."""
        players = seated(groups, rules.partners)
        self._limits.openings.count(caller.id)
        async with self.cards.transaction() as transaction:
            card = await self._new(caller, players, rules)
            transaction.write(self.cards.saving(card))
        return card

    async def for_fixture(self, caller: Caller, contest: Contest, slot: Slot) -> Scorecard:
        """The fixture's card, made if it has none."""
        caller.check_may_play()
        leg = slot.of(contest)
        if contest.state is not State.RUNNING and leg.outcome is None:
            raise Refused(Why.NOT_RUNNING)
        if leg.scorecard_id is None:
            card = await self._new(caller, [], contest.rules_of(slot.leg), contest.id)

            def attach(now: Contest) -> None:
                if slot not in dict(unplayed(now)):
                    raise Refused(Why.NO_FIXTURE)
                # Read under the contest's lock, so that nobody erased meanwhile is named.
                card.players = players_on(card, now, slot)
                slot.of(now).scorecard_id = slot.of(now).scorecard_id or card.id

            async with self.cards.transaction() as transaction:
                leg = slot.of(await self._contests.change_in(transaction, contest.id, attach))
                if leg.scorecard_id == card.id:
                    transaction.write(self.cards.saving(card))
                    return card
        return await self._get(leg.scorecard_id or 0)

    async def own(self, caller: Caller) -> list[Scorecard]:
        """The latest cards in this server that the caller keeps or plays on, newest first."""
        named = reversed(await self.cards.naming(caller.id))
        cards = [it for it in named if it.guild_id == caller.guild_id and it.is_kept_by(caller.id)]
        if not cards:
            raise Refused(Why.NO_SCORECARD)
        return cards[:MOST_LISTED]

    async def look(self, caller: Caller, number: int) -> Scorecard:
        """For whoever may change it, or has it in front of them."""
        card = await self._within_reach(caller, number)
        if not (caller.place.offers(number) or await self._may_edit(caller, card)):
            raise Refused(Why.NOT_KEEPER)
        return card

    async def to_edit(self, caller: Caller, number: int) -> Scorecard:
        """The card, if the caller may change it."""
        card = await self._within_reach(caller, number)
        if not await self._may_edit(caller, card):
            raise Refused(Why.CLAIM_FIRST if claims.free_seats(card) else Why.NOT_KEEPER)
        return card

    async def ruling(self, card: Scorecard) -> Ruling:
        if card.contest_id is None:
            return Ruling()
        return ruling_on(card, await self._contests.get(card.contest_id))

    async def follow_event(self, number: int) -> Scorecard | None:
        """Stores who sits there now, so that a substitute stays on it once it has a result."""
        async with self.cards.transaction() as transaction:
            await self._lock(transaction, number)
            if (stored := await self.cards.get(number)) is None:
                return None
            card = (await self.ruling(stored)).seating(stored)
            if card.contest_id and card.players != stored.players:
                begin = partial(_begin, stored, card)
                await self._contests.change_in(transaction, card.contest_id, begin)
                transaction.write(self.cards.saving(card))
        return card

    async def note_message(self, number: int, channel_id: int, message_id: int) -> None:
        """So that this copy of an event's card can follow a correction."""
        async with self.cards.transaction() as transaction:
            await self._lock(transaction, number)
            card = await self._get(number)
            card.messages = [*card.messages, (channel_id, message_id)][-_COPIES_FOLLOWED:]
            transaction.write(self.cards.saving(card))

    async def enter(
        self,
        caller: Caller,
        number: int,
        version: int,
        bids: list[int],
        tricks: Numbers,
        round: int | None = None,
    ) -> Edited:
        """With no `round`, it is the next, and the card must not have changed since `version`."""

        def enter(card: Scorecard) -> None:
            if round is None:
                _check_seen(card, version)
            else:
                _check_replaces_nothing_unseen(card, version, round, bids, tricks)
            card.enter(round or len(card.rounds) + 1, bids, tricks)

        return await self._edit(caller, number, enter)

    async def correct(
        self, caller: Caller, number: int, version: int, round: int, bids: Numbers, tricks: Numbers
    ) -> Edited:
        def correct(card: Scorecard) -> None:
            if round <= len(card.rounds):
                _check_replaces_nothing_unseen(card, version, round, bids, tricks)
            card.correct(round, bids, tricks)

        return await self._edit(caller, number, correct)

    async def undo(self, caller: Caller, number: int, version: int) -> Edited:
        return await self._edit(caller, number, partial(_as_seen, version, Scorecard.undo))

    async def finish(self, caller: Caller, number: int, version: int) -> Edited:
        return await self._edit(caller, number, partial(_as_seen, version, Scorecard.finish))

    async def go_on(self, caller: Caller, number: int, version: int) -> Edited:
        return await self._edit(caller, number, partial(_as_seen, version, Scorecard.go_on))

    async def claim(self, caller: Caller, number: int, seat: int) -> Edited:
        caller.check_may_play()
        await self.look(caller, number)
        member = Member(caller.id, caller.person.name)
        return await self._reseat(number, lambda card: claims.claim(card, seat, member))

    async def answer_claim(
        self, caller: Caller, number: int, seat: int, asker: int, allowed: bool
    ) -> Edited:
        """By anyone who may enter scores, and who could as well enter them for the asker."""
        if not (await self.look(caller, number)).is_kept_by(caller.id):
            raise Refused(Why.NOT_KEEPER)
        return await self._reseat(number, lambda card: claims.answer(card, seat, asker, allowed))

    async def free_seat(self, caller: Caller, number: int, seat: int, holder: int) -> Edited:
        await self.look(caller, number)
        return await self._reseat(number, lambda card: claims.free(card, seat, holder, caller.id))

    async def reopen(self, caller: Caller, number: int) -> Edited:
        """The organiser opens a card that has a result, to mend it and confirm it again."""
        async with self.cards.transaction() as transaction:
            await self._lock(transaction, number)
            card = await self.to_edit(caller, number)
            if not await self._organises(caller, card):
                return Edited(card, Refused(Why.NOT_ORGANISER))
            card = await self._get(number)
            contest = await self._contests.get(card.contest_id or 0)
            if (ruling := ruling_on(card, contest)).outcome and not ruling.reopened:
                card.reopened_after = _slot_of(card, contest).of(contest).corrections
                card.sign(caller.id)
                transaction.write(self.cards.saving(card))
        return Edited(card)

    async def confirm(self, caller: Caller, number: int, version: int, agreed: int = 0) -> Edited:
        """A reopened card's is a correction, and may raise Unconfirmed."""
        async with self.cards.transaction() as transaction:
            await self._lock(transaction, number)
            card, now = await self.to_edit(caller, number), self._now()
            stale = version != card.version or self._is_from_before_restore(caller)
            if stale or not (card.complete and card.contest_id):
                return Edited(card, Refused(Why.CARD_CHANGED))
            if (ruling := await self.ruling(card)).closed:
                return Edited(card, Refused(Why.CONFIRMED))
            if not await self._organises(caller, card):
                if ruling.reopened:
                    raise Refused(Why.NOT_ORGANISER)
                if not _is_witness(caller, card):
                    raise Refused(Why.NEEDS_WITNESS)
            stored = await self._get(number)

            def record(contest: Contest) -> None:
                slot = _slot_of(card, contest)
                leg, card.players = slot.of(contest), players_on(stored, contest, slot)
                outcome = outcome_on(card, contest, leg)
                if leg.outcome is None and contest.state is State.RUNNING:
                    leg.outcome = outcome
                elif leg.outcome is None or card.reopened_after != leg.corrections:
                    raise Refused(Why.NOT_RUNNING)
                else:
                    reopening = correct(contest, slot, outcome, as_member(caller), now)
                    check_agreed(contest, reopening, agreed)

            await self._contests.change_in(transaction, card.contest_id, record)
            card.reopened_after = None
            transaction.write(self.cards.saving(card))
        return Edited(card)

    async def forget_in(self, transaction: Transaction, user_id: int, done: set[int]) -> None:
        """On the cards that are not `done` yet, which it adds to that set."""
        for number in [card.id for card in await self.cards.naming(user_id) if card.id not in done]:
            await self._lock(transaction, number)
            card = await self._get(number)
            card.forget(user_id)
            transaction.write(self.cards.saving(card))
            done.add(number)

    async def _reseat(self, number: int, change: Callable[[Scorecard], None]) -> Edited:
        """The version stays, since no figure changes."""
        async with self.cards.transaction() as transaction:
            await self._lock(transaction, number)
            card = await self._get(number)
            try:
                change(card)
            except Refused as refusal:
                return Edited(card, refusal)
            transaction.write(self.cards.saving(card))
        return Edited(card, changed=True)

    async def _edit(
        self, caller: Caller, number: int, change: Callable[[Scorecard], None]
    ) -> Edited:
        async with self.cards.transaction() as transaction:
            await self._lock(transaction, number)
            card, refusal = await self.to_edit(caller, number), None
            if self._is_from_before_restore(caller):
                return Edited(card, Refused(Why.CARD_CHANGED))
            if (ruling := await self.ruling(card)).closed:
                return Edited(card, Refused(Why.CONFIRMED))
            if ruling.waits_until:
                return Edited(card, Refused(Why.WAITS_OUT_BAR, when=ruling.waits_until))
            stored = await self._get(number)
            try:
                change(card)
            except Refused as refused:
                refusal = refused
            # Otherwise an opponent's failed entry would let the scorer confirm their own figures.
            if changed := (card.entries, card.rules) != (stored.entries, stored.rules):
                card.sign(caller.id)
                is_news = not stored.rounds or card.complete or stored.complete
                if card.contest_id and (is_news or card.players != stored.players):
                    begin = partial(_begin, stored, card)
                    await self._contests.change_in(transaction, card.contest_id, begin)
                transaction.write(self.cards.saving(card))
        return Edited(card, refusal, changed)

    async def _lock(self, transaction: Transaction, number: int) -> None:
        await transaction.enter_async_context(self._locks.setdefault(number, asyncio.Lock()))

    async def _new(
        self, caller: Caller, players: Sequence[Player], rules: Rules, contest_id: int | None = None
    ) -> Scorecard:
        number = await self.cards.next_id()
        card = Scorecard(number, caller.guild_id, caller.id, rules, list(players))
        card.contest_id, card.created_at = contest_id, self._now()
        return card

    async def _get(self, number: int) -> Scorecard:
        card = await self.cards.get(number)
        if card is None:
            raise Refused(Why.NO_FIXTURE)
        return card

    async def _within_reach(self, caller: Caller, number: int) -> Scorecard:
        card = await self._get(number)
        if card.guild_id != caller.guild_id:
            raise Refused(Why.NO_FIXTURE)
        if caller.button_predates(card.created_at):
            raise Refused(Why.OLD_BUTTON)
        return (await self.ruling(card)).seating(card)

    async def _may_edit(self, caller: Caller, card: Scorecard) -> bool:
        return card.is_kept_by(caller.id) or await self._organises(caller, card)

    async def _organises(self, caller: Caller, card: Scorecard) -> bool:
        if card.contest_id is None:
            return False
        return caller.organises((await self._contests.get(card.contest_id)).organiser)


def _check_seen(card: Scorecard, version: int) -> None:
    if version != card.version:
        raise Refused(Why.CARD_CHANGED)


def _as_seen(version: int, change: Callable[[Scorecard], None], card: Scorecard) -> None:
    _check_seen(card, version)
    change(card)


def _check_replaces_nothing_unseen(
    card: Scorecard, version: int, round: int, bids: Numbers, tricks: Numbers
) -> None:
    if version != card.version and card.would_replace(round, bids, tricks):
        raise Refused(Why.ROUND_DIFFERS, n=round)


def _slot_of(card: Scorecard, contest: Contest) -> Slot:
    for slot, leg in all_legs(contest):
        if leg.scorecard_id == card.id:
            return slot
    raise Refused(Why.NO_FIXTURE)


def _begin(stored: Scorecard, card: Scorecard, contest: Contest) -> None:
    slot = _slot_of(card, contest)
    # Read under the contest's lock, so that nobody erased meanwhile is named.
    card.players = players_on(stored, contest, slot)
    slot.of(contest).begun |= bool(card.rounds)
    slot.of(contest).witnesses = witnesses_of(card, slot.of(contest))


def _is_witness(caller: Caller, card: Scorecard) -> bool:
    """A player who is not on the side of whoever entered the last score."""
    sides = 2 if card.rules.partners else 4
    side_of = {player.id: seat % sides for seat, player in enumerate(card.players) if player.id}
    editors = side_of.get(card.last_editor) if card.last_editor else None
    return caller.id in side_of and side_of[caller.id] != editors
