"""Finding a tournament or a league, and taking part in it."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from engine.app.caller import Caller
from engine.app.limits import Limits
from engine.competition import entries
from engine.competition.contest import Contest, Slot, State
from engine.competition.contests import Change, Contests
from engine.competition.fixture_tables import FixtureTables
from engine.competition.formats import FORMATS, format_of
from engine.competition.players import Member
from engine.competition.positions import Position, next_slot, position_of
from engine.competition.waiting import Wait, waits_of
from engine.refusals import Refused, Why
from engine.store.documents import Documents
from engine.store.moderation import Bars
from engine.tables.service import Tables
from engine.tables.views import TableView


class NextFixture(NamedTuple):
    contest: Contest
    slot: Slot
    table: TableView | None


class Whereabouts(NamedTuple):
    contest: Contest
    position: Position
    fixture: NextFixture | None


def as_member(caller: Caller) -> Member:
    return Member(caller.id, caller.person.name)


class Entries:
    def __init__(
        self,
        *,
        contests: Contests,
        stored: Documents[Contest],
        fixture_tables: FixtureTables,
        tables: Tables,
        limits: Limits,
        bars: Bars,
        now: Callable[[], float],
    ) -> None:
        self._contests = contests
        self._stored = stored
        self._fixture_tables = fixture_tables
        self._tables = tables
        self._limits = limits
        self._bars = bars
        self._now = now

    async def look(self, caller: Caller, number: int) -> Contest:
        """The one way to reach a contest. Hidden and absent get one answer."""
        contest = await self._contests.get(number)
        if not _in_sight(caller, contest):
            raise Refused(Why.NO_CONTEST)
        if caller.button_predates(contest.created_at):
            raise Refused(Why.OLD_BUTTON)
        return contest

    async def find(self, caller: Caller, number: int | None, seasonal: bool) -> Contest:
        """A league or a tournament by its number, or else the one most likely to be meant."""
        contest = await self.look(caller, number or await self._likeliest(caller, seasonal))
        if format_of(contest).traits.seasonal != seasonal:
            raise Refused(Why.NO_CONTEST)
        return contest

    async def draw(self, caller: Caller, number: int) -> Contest:
        contest = await self.look(caller, number)
        if not contest.started:
            raise Refused(Why.NOT_RUNNING)
        return contest

    def waits(self, contest: Contest) -> list[Wait]:
        """Whom it is waiting for at this moment, by its live tables too."""
        return waits_of(contest, self._tables.view)

    async def join(self, caller: Caller, number: int) -> Contest:
        """Enters the caller, unless they are in already or have first to choose a partner."""
        caller.check_may_play()
        contest = await self.look(caller, number)
        if contest.pairs or contest.entrant_of(caller.id) is not None:
            return contest
        return await self._contests.change(
            number, lambda now: entries.enter(now, [as_member(caller)])
        )

    async def ask_partner(self, caller: Caller, number: int, partner: int) -> Contest:
        caller.check_may_play()
        if not (await self.look(caller, number)).pairs:
            raise Refused(Why.OLD_BUTTON)
        if self._bars.until(partner, caller.guild_id or 0, self._now()):
            raise Refused(Why.MEMBER_BARRED)
        return await self._contests.change(
            number, lambda now: entries.enter(now, [as_member(caller)], partner)
        )

    async def accept(self, caller: Caller, number: int, asker: int) -> Contest:
        caller.check_may_play()
        return await self._change(
            caller, number, lambda now: entries.accept(now, as_member(caller), asker)
        )

    async def accept_only_invitation(self, caller: Caller, number: int) -> Contest:
        """Someone who has none, or several to choose from, is left as they are."""
        contest = await self.look(caller, number)
        askers = [it.members[0].id for it in contest.entrants if it.asked == caller.id]
        if len(askers) != 1 or contest.entrant_of(caller.id) is not None:
            return contest
        return await self.accept(caller, number, askers[0] or 0)

    async def check_in(self, caller: Caller, number: int) -> Contest:
        caller.check_may_play()
        return await self._change(caller, number, lambda now: entries.check_in(now, caller.id))

    async def withdraw(self, caller: Caller, number: int, *, confirmed: bool) -> bool:
        """False if they must confirm it first, as they must once the contest has started."""
        asks = False

        def leave(contest: Contest) -> None:
            nonlocal asks
            entries.entrant_for(contest, caller.id)
            staying = position_of(contest, caller.id) is not Position.WITHDRAWN
            asks = contest.started and not contest.over and staying and not confirmed
            if not asks:
                entries.withdraw(contest, caller.id)

        await self._change(caller, number, leave)
        return not asks

    async def whereabouts(self, caller: Caller, number: int) -> Whereabouts:
        contest = await self.look(caller, number)
        position, entrant = position_of(contest, caller.id), contest.entrant_of(caller.id)
        slot = None if entrant is None else next_slot(contest, entrant)
        if slot is None or position is not Position.TO_PLAY:
            return Whereabouts(contest, position, None)
        table = self._tables.view(slot.of(contest).table_id or 0)
        return Whereabouts(contest, position, NextFixture(contest, slot, table))

    async def note_names(self, guild_id: int, names: Mapping[int, str]) -> None:
        """These people now go by these names in this server. Raises StoreError."""
        stale = [
            contest.id
            for contest in self._contests.live.values()
            if contest.guild_id == guild_id
            and any(
                member.id and names.get(member.id, member.name) != member.name
                for entrant in contest.entrants
                for member in entrant.members
            )
        ]
        for number in stale:
            await self._contests.change(number, partial(entries.rename, names=names))

    async def open_table(self, caller: Caller, fixture: NextFixture) -> NextFixture:
        if fixture.table:
            return fixture
        caller.check_may_play()
        self._limits.openings.count(caller.id)
        return fixture._replace(
            table=await self._fixture_tables.open(fixture.contest, fixture.slot)
        )

    async def _change(self, caller: Caller, number: int, change: Change) -> Contest:
        await self.look(caller, number)
        return await self._contests.change(number, change)

    async def _likeliest(self, caller: Caller, seasonal: bool) -> int:
        """The newest in sight; but one that is not over first, and then one in this channel."""
        found = [
            (
                heading.state in (State.FINISHED, State.CANCELLED),
                heading.channel_id != caller.channel_id,
                -heading.id,
            )
            for heading in await self._stored.headings_in(caller.guild_id or 0)
            if FORMATS[heading.format].traits.seasonal == seasonal
            and _sees_channel(caller, heading.channel_id)
        ]
        if not found:
            raise Refused(Why.NO_CONTEST)
        return -min(found)[-1]


def _in_sight(caller: Caller, contest: Contest) -> bool:
    in_server = contest.guild_id == caller.guild_id
    return in_server and _sees_channel(caller, contest.channel_id, contest.organiser)


def _sees_channel(caller: Caller, channel_id: int, organiser: int | None = None) -> bool:
    """Nobody can see a deleted channel, but its contest's organisers must still reach it."""
    orphaned = caller.organises(organiser) and caller.place.is_gone(channel_id)
    return orphaned or caller.sees(caller.guild_id, channel_id)
