"""Creating a tournament or a league, and running it."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from cachetools import LRUCache

from engine.app.caller import Caller
from engine.app.contests.entries import Entries, as_member
from engine.app.limits import Limits
from engine.app.tables.verdicts import Verdicts
from engine.competition import entries, progress
from engine.competition.contest import Contest, News, Slot, State, all_legs, unplayed
from engine.competition.contests import Change, Contests
from engine.competition.corrections import Unconfirmed
from engine.competition.players import Guest, Member, Player
from engine.competition.waiting import waits_of
from engine.refusals import Refused, Why
from engine.rules import Rules
from engine.store.documents import Documents
from engine.store.moderation import Bars
from engine.tables.dealer import for_shared_deals
from engine.tables.state import Pace

MOST_CONTESTS = 5
_ORGANISERS_REMEMBERED = 1000


class Organising:
    def __init__(
        self,
        *,
        contests: Contests,
        stored: Documents[Contest],
        entrants: Entries,
        limits: Limits,
        bars: Bars,
        verdicts: Verdicts,
        now: Callable[[], float],
    ) -> None:
        self._contests = contests
        self._stored = stored
        self._entries = entrants
        self._limits = limits
        self._bars = bars
        self._verdicts = verdicts
        self._now = now
        self._shown: LRUCache[tuple[int, int], int] = LRUCache(_ORGANISERS_REMEMBERED)
        """For an organiser and a contest, the mark of the tables last put to them."""

    async def create(
        self,
        caller: Caller,
        name: str,
        format: str,
        rules: Rules,
        pace: Pace | None = None,
        *,
        duplicate: bool = False,
        real_cards: bool = False,
        **details: Any,
    ) -> Contest:
        """`details` are further fields of the contest."""
        self._check_room(caller, real_cards, duplicate)
        number = await self._stored.next_id()
        if duplicate:
            rules = for_shared_deals(rules)
        contest = Contest(
            number,
            caller.guild_id or 0,
            caller.channel_id,
            caller.id,
            name,
            format,
            rules,
            pace or caller.settings.pace,
            duplicate,
            real_cards,
            look_back=caller.settings.look_back,
            created_at=self._now(),
            parent_id=caller.place.parent_id,
            **details,
        )
        async with self._stored.transaction() as transaction:
            self._contests.add_in(transaction, contest)
        return contest

    async def next_season(self, caller: Caller, number: int) -> Contest:
        old = await self._own(caller, number)
        self._check_room(caller, old.real_cards, duplicate=False)
        entries.check_has_next_season(old)
        new_number, now = await self._stored.next_id(), self._now()
        seasons: list[Contest] = []

        def close(contest: Contest) -> None:
            seasons.append(entries.next_season(contest, new_number, caller.channel_id, now))

        async with self._stored.transaction() as transaction:
            await self._contests.change_in(transaction, number, close)
            seasons[0].entrants = [
                entrant
                for entrant in seasons[0].entrants
                if not any(self._is_barred(caller, member) for member in entrant.members)
            ]
            seasons[0].parent_id = caller.place.parent_id
            entered = [it.id for each in seasons[0].entrants for it in each.members if it.id]
            seasons[0].announce(News.SEASON, called=entered)
            self._contests.add_in(transaction, seasons[0])
        return seasons[0]

    async def to_export(self, caller: Caller, number: int) -> Contest:
        """Anyone who can see a contest may take its results."""
        self._limits.heavy_work.count(caller.id)
        return await self._entries.look(caller, number)

    async def start(self, caller: Caller, number: int) -> Contest:
        now, chance = self._now(), self._contests.chance
        return await self._change(
            caller, number, lambda contest: progress.start(contest, now, chance)
        )

    async def pause(self, caller: Caller, number: int) -> Contest:
        return await self._change(caller, number, lambda contest: entries.pause(contest, True))

    async def resume(self, caller: Caller, number: int) -> Contest:
        now = self._now()

        def go_on(contest: Contest) -> None:
            entries.pause(contest, False)
            entries.extend_deadlines(contest, now)

        return await self._change(caller, number, go_on)

    async def cancel(self, caller: Caller, number: int) -> Contest:
        return await self._change(caller, number, entries.cancel)

    async def open_to_guests(self, caller: Caller, number: int) -> Contest:
        """Asked before a form is shown, so that nobody fills it in for nothing."""
        contest = await self._own(caller, number)
        entries.check_takes_guests(contest)
        return contest

    async def add_guests(self, caller: Caller, number: int, guests: list[list[Guest]]) -> Contest:
        def enter_all(contest: Contest) -> None:
            entries.check_takes_guests(contest)
            if not guests:
                raise Refused(Why.NO_NAMES)
            if any(len(group) != 1 + contest.pairs for group in guests):
                raise Refused(Why.GUESTS_IN_PAIRS)
            for group in guests:
                entries.enter(contest, group)

        return await self._change(caller, number, enter_all)

    async def withdraw(self, caller: Caller, number: int, who: entries.Who) -> Contest:
        return await self._change(caller, number, lambda contest: entries.withdraw(contest, who))

    async def substitute(
        self, caller: Caller, number: int, who: entries.Who, new: Member | Guest | None
    ) -> Contest:
        def swap(contest: Contest) -> None:
            if new is None or (isinstance(new, Guest) and not contest.real_cards):
                raise Refused(Why.NO_SUBSTITUTE)
            if self._is_barred(caller, new):
                raise Refused(Why.MEMBER_BARRED)
            entrant = entries.entrant_for(contest, who)
            entries.substitute(contest, who, new)
            # The one who has gone may have been barred.
            for member in contest.entrants[entrant].members:
                entries.follow_bar(contest, member.id or 0, partial(self._barred_until, caller))

        return await self._change(caller, number, swap)

    async def set_result(
        self,
        caller: Caller,
        number: int,
        fixture: tuple[int, int],
        points: Sequence[int | None],
        redraw: bool = False,
        agreed: int = 0,
    ) -> Contest:
        """`fixture` is the stage's index and the table's.

        If it reaches further it raises Unconfirmed, unless `agreed` is the mark of that list, or
        `redraw` says yes to the list that the caller has just been shown.
        """
        await self._own(caller, number)
        if redraw:
            agreed = self._shown.get((caller.id, number), 0)
        try:
            return await self._verdicts.correct(number, fixture, points, as_member(caller), agreed)
        except Unconfirmed as question:
            self._shown[caller.id, number] = question.reopening.mark
            raise

    async def fixture_to_score(
        self, caller: Caller, number: int, fixture: tuple[int, int]
    ) -> tuple[Contest, Slot]:
        """For the organiser, or for one of its players."""
        contest = await self._entries.look(caller, number)
        # One that has a result can still be reopened from its card.
        slots = [
            slot
            for slot, leg in all_legs(contest)
            if slot[:2] == fixture and (leg.scorecard_id or not (leg.outcome or leg.awaited))
        ]
        if not (slots and contest.entrant_of(caller.id) in slots[-1].of(contest).entrants):
            caller.check_organises(contest.organiser)
        if not slots or not contest.real_cards:
            raise Refused(Why.NO_FIXTURE)
        return contest, slots[-1]

    async def cards_due(self, caller: Caller, number: int) -> tuple[Contest, list[Slot]]:
        """The real tables that are awaited. Those that wait for the organiser come first."""
        contest = await self._own(caller, number)
        if contest.state is not State.RUNNING or not contest.real_cards:
            raise Refused(Why.NOT_RUNNING)
        waits = sorted(waits_of(contest), key=lambda it: bool(it.people))
        return contest, [it.slot for it in waits if it.slot]

    async def stalled(
        self, caller: Caller, number: int, fixture: tuple[int, int]
    ) -> tuple[Contest, Slot]:
        """A table that a moderator has ended, and that has been neither settled nor reopened."""
        contest = await self._own(caller, number)
        for slot, leg in () if contest.over else unplayed(contest):
            if slot[:2] == fixture and leg.stopped:
                return contest, slot
        raise Refused(Why.OLD_BUTTON)

    async def _own(self, caller: Caller, number: int) -> Contest:
        contest = await self._entries.look(caller, number)
        caller.check_organises(contest.organiser)
        return contest

    async def _change(self, caller: Caller, number: int, change: Change) -> Contest:
        await self._own(caller, number)
        return await self._contests.change(number, change)

    def _is_barred(self, caller: Caller, member: Player) -> bool:
        return isinstance(member, Member) and bool(self._barred_until(caller, member.id))

    def _barred_until(self, caller: Caller, user_id: int) -> float | None:
        return self._bars.until(user_id, caller.guild_id or 0, self._now())

    def _check_room(self, caller: Caller, real_cards: bool, duplicate: bool) -> None:
        caller.check_organises()
        if duplicate and real_cards:
            raise Refused(Why.DUPLICATE_NEEDS_DEALER)
        caller.check_has_channel()
        caller.check_can_post(None if real_cards else "private" if duplicate else "public")
        running = sum(
            contest.guild_id == caller.guild_id
            and not contest.is_game_night
            and not (contest.over or caller.place.is_gone(contest.parent_id or contest.channel_id))
            for contest in self._contests.live.values()
        )
        if running >= MOST_CONTESTS:
            raise Refused(Why.TOO_MANY_CONTESTS, n=MOST_CONTESTS)
        self._limits.openings.count(caller.id)
