"""A person's own data: a copy of it, or its deletion."""

from collections.abc import AsyncIterator, Callable
from functools import partial
from typing import Any, NamedTuple

from engine.app.caller import Caller
from engine.app.contests.scorecards import Scorecards
from engine.app.limits import Limits
from engine.app.servers.roles import Roles
from engine.app.tables.verdicts import Verdicts
from engine.competition import entries
from engine.competition.contest import Contest
from engine.competition.contests import Contests
from engine.competition.formats import format_of
from engine.competition.matchmaking import Queue
from engine.competition.players import Guest, Member
from engine.competition.scorecard import Scorecard
from engine.rules import Match
from engine.store.database import Database
from engine.store.document_format import to_json
from engine.store.documents import Documents
from engine.store.personal import PersonalData
from engine.store.scrubber import Scrubber, owing_a_scrub
from engine.store.settings import Choices
from engine.store.trophies import Trophies
from engine.tables.choices import Preferences, ServerSettings
from engine.tables.service import Tables
from engine.tables.views import TableView

# About 1 KB each when packed, and Discord takes 10 MiB.
MOST_RECORDS = 2000


class OwnData(NamedTuple):
    rows: dict[str, list[dict[str, Any]]]
    contests: dict[int, dict[str, Any]]
    scorecards: dict[int, bytes]
    matches: AsyncIterator[tuple[TableView, Match]]
    """One at a time, since thousands would fill the memory."""


class Privacy:
    def __init__(
        self,
        *,
        db: Database,
        scrubber: Scrubber,
        tables: Tables,
        queue: Queue,
        contests: Contests,
        stored: Documents[Contest],
        scorecards: Scorecards,
        preferences: Choices[Preferences],
        settings: Choices[ServerSettings],
        verdicts: Verdicts,
        limits: Limits,
        roles: Roles,
        results_changed: Callable[[int], None],
        now: Callable[[], float],
    ) -> None:
        self._db = db
        self._scrubber = scrubber
        self._personal = PersonalData(db)
        self._tables = tables
        self._queue = queue
        self._contests = contests
        self._stored = stored
        self._scorecards = scorecards
        self._preferences = preferences
        self._settings = settings
        self._verdicts = verdicts
        self._limits = limits
        self._trophies = Trophies(db)
        self._roles = roles
        self._results_changed = results_changed
        self._now = now
        self.watchers: list[Callable[[int], None]] = []
        """Told the id of each person who has been erased."""

    async def export(self, caller: Caller) -> OwnData:
        self._limits.heavy_work.count(caller.id)
        rows = await self._personal.export(caller.id)
        rows["trophies"] = [
            {"guild_id": guild_id, "title": it.title, "key": it.key, "event": it.event, "at": it.at}
            for guild_id in await self._trophies.servers_of(caller.id)
            for it in await self._trophies.held_by(caller.id, guild_id, self._now())
        ]
        cards = await self._scorecards.cards.naming(caller.id)
        return OwnData(
            rows,
            {it.id: _own_part(it, caller.id) for it in await self._stored.naming(caller.id)},
            {card.id: _own_card(card, caller.id) for card in cards if caller.id in card.user_ids},
            self._matches((await self._personal.tables_dealt(caller.id))[-MOST_RECORDS:]),
        )

    async def erase(self, caller: Caller) -> None:
        self._limits.heavy_work.count(caller.id)
        servers = await self._trophies.servers_of(caller.id)
        roles = await self._roles.holders.held_by(caller.id)
        async with self._verdicts.changing() as transaction:
            await self._queue.cancel_in(transaction, lambda person: person.id == caller.id)
            cards: set[int] = set()
            await self._scorecards.forget_in(transaction, caller.id, cards)
            forget = partial(entries.forget, user_id=caller.id)
            for contest in await self._stored.naming(caller.id):
                await self._contests.change_in(transaction, contest.id, forget)
            # A fixture's card may have been opened before its contest was locked.
            await self._scorecards.forget_in(transaction, caller.id, cards)
            await self._tables.forget_in(transaction, caller.id)
            transaction.write(self._personal.erasing(caller.id))
            transaction.write([owing_a_scrub()])
        self._preferences.cache.pop(caller.id, None)
        self._settings.cache.pop(caller.id, None)
        for watcher in self.watchers:
            watcher(caller.id)
        for guild_id in servers:
            self._results_changed(guild_id)
        await self._scrubber.scrub()
        await self._roles.take_back(caller.id, roles)

    async def _matches(self, table_ids: list[int]) -> AsyncIterator[tuple[TableView, Match]]:
        for table_id in table_ids:
            if found := await self._tables.open_cards(table_id):
                yield found


def _own_part(contest: Contest, user_id: int) -> dict[str, Any]:
    """Not the whole document, which holds other people's ids and the keys of its deals."""
    number = contest.entrant_of(user_id)
    entrant = None if number is None else contest.entrants[number]
    lines = format_of(contest).standings(contest, entrant.division) if entrant else []
    return {
        "event": contest.name,
        "organiser": contest.organiser == user_id,
        "entered_as": [player.name for player in entrant.members] if entrant else None,
        "standing": next((line._asdict() for line in lines if line.entrant == number), None),
    }


def _own_card(card: Scorecard, user_id: int) -> bytes:
    """Without other people's ids."""
    card.keeper = card.last_editor = None
    card.asking = {seat: asker for seat, asker in card.asking.items() if asker == user_id}
    card.players = [
        Guest(player.name) if isinstance(player, Member) and player.id != user_id else player
        for player in card.players
    ]
    return to_json(card)
