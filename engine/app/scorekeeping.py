"""Keeping score for a game with real cards, alone or as a fixture of a contest."""

import asyncio
from collections.abc import Callable, Sequence
from typing import NamedTuple
from weakref import WeakValueDictionary

from engine.app.caller import Caller
from engine.app.limits import Limits
from engine.competition.contest import Contest, Slot, State, unplayed
from engine.competition.contests import Contests
from engine.competition.players import Player, Vacancy
from engine.competition.scorecard import Scorecard, outcome_of, seated
from engine.refusals import Refused, Why
from engine.rules import SEATS, Rules
from engine.store.documents import Documents
from engine.transaction import Transaction

# As many as a menu holds.
MOST_LISTED = 25


class Edited(NamedTuple):
    """What is right of an entry is kept, even when the rest of it is refused."""

    card: Scorecard
    refusal: Refused | None = None


class Scorekeeping:
    def __init__(
        self,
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
        if contest.state is not State.RUNNING:
            raise Refused(Why.NOT_RUNNING)
        leg = slot.of(contest)
        if leg.scorecard_id is None:
            card = await self._new(caller, [], contest.rules_of(slot.leg), contest.id)

            def attach(now: Contest) -> None:
                if slot not in dict(unplayed(now)):
                    raise Refused(Why.NO_FIXTURE)
                # Read under the contest's lock, so that nobody erased meanwhile is named.
                card.players = [now.member_at(slot.of(now), seat) or Vacancy() for seat in SEATS]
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

    async def to_edit(self, caller: Caller, number: int) -> Scorecard:
        """The card, if the caller may change it."""
        card = await self._get(number)
        if card.guild_id != caller.guild_id:
            raise Refused(Why.NO_FIXTURE)
        if caller.button_predates(card.created_at):
            raise Refused(Why.OLD_BUTTON)
        if not (card.is_kept_by(caller.id) or await self._organises(caller, card)):
            raise Refused(Why.NOT_KEEPER)
        return card

    async def enter(
        self, caller: Caller, number: int, version: int, bids: list[int], tricks: list[int] | None
    ) -> Edited:
        def enter(card: Scorecard) -> None:
            card.enter_bids(bids)
            if tricks is not None:
                card.enter_tricks(tricks)

        return await self._edit(caller, number, version, enter)

    async def correct(
        self,
        caller: Caller,
        number: int,
        version: int,
        round: int,
        bids: list[int] | None,
        tricks: list[int] | None,
    ) -> Edited:
        return await self._edit(
            caller, number, version, lambda card: card.correct(round, bids, tricks)
        )

    async def undo(self, caller: Caller, number: int, version: int) -> Edited:
        return await self._edit(caller, number, version, Scorecard.undo)

    async def confirm(self, caller: Caller, number: int, version: int) -> Edited:
        async with self.cards.transaction() as transaction:
            await self._lock(transaction, number)
            card = await self.to_edit(caller, number)
            stale = version != card.version or self._is_from_before_restore(caller)
            if stale or not (card.complete and card.contest_id):
                return Edited(card, Refused(Why.CARD_CHANGED))
            if not (_is_witness(caller, card) or await self._organises(caller, card)):
                raise Refused(Why.NEEDS_WITNESS)

            def record(contest: Contest) -> None:
                legs = [leg for _slot, leg in unplayed(contest) if leg.scorecard_id == number]
                if contest.state is not State.RUNNING or not legs:
                    raise Refused(Why.NOT_RUNNING)
                forfeits = contest.withdrawn_from(legs[0])
                legs[0].outcome = outcome_of(card.sheet, card.rules, forfeits)

            await self._contests.change_in(transaction, card.contest_id, record)
            card.confirmed = True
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

    async def _edit(
        self, caller: Caller, number: int, version: int, change: Callable[[Scorecard], None]
    ) -> Edited:
        async with self.cards.transaction() as transaction:
            await self._lock(transaction, number)
            card, refusal = await self.to_edit(caller, number), None
            if self._is_from_before_restore(caller):
                return Edited(card, Refused(Why.CARD_CHANGED))
            before = card.entries
            try:
                card.check_editable(version)
                change(card)
            except Refused as refused:
                refusal = refused
            # Otherwise an opponent's failed entry would let the scorer confirm their own figures.
            if card.entries != before:
                card.sign(caller.id)
                transaction.write(self.cards.saving(card))
        return Edited(card, refusal)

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

    async def _organises(self, caller: Caller, card: Scorecard) -> bool:
        if card.contest_id is None:
            return False
        return caller.organises((await self._contests.get(card.contest_id)).organiser)


def _is_witness(caller: Caller, card: Scorecard) -> bool:
    """A player who is not on the side of whoever entered the last score."""
    sides = 2 if card.rules.partners else 4
    side_of = {player.id: seat % sides for seat, player in enumerate(card.players) if player.id}
    editors = side_of.get(card.last_editor) if card.last_editor else None
    return caller.id in side_of and side_of[caller.id] != editors
