"""Challenges, their tries, and who has seen which cards."""

import asyncio
from collections.abc import Iterable

from engine.calendar import DAY
from engine.competition.challenge import (
    SEAT,
    Attempt,
    Challenge,
    Comparison,
    HeadToHead,
    Player,
    Role,
    attempt_at,
)
from engine.store.database import Database
from engine.store.deal_sets import mark_of
from engine.store.log_format import from_row, to_row
from engine.tables.events import Opened, replay
from engine.tables.state import Person, Setup, Table
from engine.transaction import Insert, Statement

_ITS_ID = "(SELECT id FROM challenges WHERE deal_key = ?1)"
_PLAYER = f"challenge_players VALUES ({_ITS_ID}, ?2"
# A result that a moderator cut short is neither a finish nor a walk-out, and decides nothing.
_HEAD_TO_HEAD = """
SELECT mine.left_early, mine.points, theirs.left_early, theirs.points
FROM challenge_players AS me
CROSS JOIN challenge_players AS them ON them.challenge_id = me.challenge_id AND them.user_id = ?2
CROSS JOIN challenges ON id = me.challenge_id
CROSS JOIN results AS mine ON mine.table_id = me.table_id
CROSS JOIN results AS theirs ON theirs.table_id = them.table_id
WHERE me.user_id = ?1 AND ?1 != ?2 AND NOT (mine.left_early AND theirs.left_early)
AND (mine.left_early OR mine.rounds = json_extract(setup, '$.setup.rules.rounds'))
AND (theirs.left_early OR theirs.rounds = json_extract(setup, '$.setup.rules.rounds'))
"""


def beginning_try(table: Table) -> list[Statement]:
    """Written with the table's opening, under a key that lets only one through."""
    key, person = table.setup.deal_key, table.seats[SEAT].person
    assert key and person
    return [
        Insert("spoilt", (mark_of(key, person.id), (table.setup.closes_at or 0) + DAY)),
        (
            f"INSERT INTO {_PLAYER}, 'came', ?3, ?4, NULL, 0)"
            " ON CONFLICT (challenge_id, user_id) DO UPDATE SET name = ?3, table_id = ?4",
            (key, person.id, person.name, table.id),
        ),
    ]


def ending_try(table: Table) -> list[Statement]:
    """Whoever finishes is shown the result so far, as their ending."""
    # Not the highest turn alone, which goes down when its player is erased.
    turn = (
        "(SELECT max(max(coalesce(turn, 0), seen)) + 1 FROM challenge_players"
        f" WHERE challenge_id = {_ITS_ID})"
    )
    return [
        (
            f"UPDATE challenge_players SET turn = {turn}, seen = {turn} * ?3 WHERE table_id = ?2",
            (table.setup.deal_key, table.id, bool(table.match.winners)),
        )
    ]


async def afterword(db: Database, table: Table) -> Comparison | None:
    book, owner = ChallengeBook(db), table.seats[SEAT].owner
    challenge = await book.with_table(table.id)
    if challenge is None or not isinstance(owner, Person):
        return None
    (ended_at,) = await db.row("SELECT max(at) FROM log WHERE table_id = ?", table.id)
    return await book.comparison(challenge, owner.id, ended_at)


class ChallengeBook:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def with_code(self, code: str) -> Challenge | None:
        return next(iter(await self._where("code = ?", code)), None)

    async def with_source(self, table_id: int) -> Challenge | None:
        return next(iter(await self._where("source_id = ?", table_id)), None)

    async def with_table(self, table_id: int) -> Challenge | None:
        """The one in which that was someone's try."""
        own = "id = (SELECT challenge_id FROM challenge_players WHERE table_id = ?)"
        return next(iter(await self._where(own, table_id)), None)

    async def newest_of(self, user_id: int, most: int, since: float) -> list[Challenge]:
        """Those that someone has a part in, and that close after that moment."""
        return await self._where(
            "id IN (SELECT challenge_id FROM challenge_players WHERE user_id = ?"
            " AND (table_id OR role != 'came') ORDER BY challenge_id DESC LIMIT ?)"
            " AND closes_at > ?",
            *(user_id, most, since),
        )

    async def made_by(self, user_id: int, now: float) -> list[Challenge]:
        """Those that have yet to close."""
        return await self._where(
            "id IN (SELECT challenge_id FROM challenge_players"
            " WHERE user_id = ? AND role = 'challenger') AND closes_at > ?",
            *(user_id, now),
        )

    async def open_in(
        self, guild_id: int, channel_id: int, most: int, now: float
    ) -> list[Challenge]:
        """The newest that anyone in a channel may take."""
        return await self._where(
            "id IN (SELECT id FROM challenges WHERE guild_id = ? AND channel_id = ?"
            " AND closes_at > ? AND for_anyone ORDER BY closes_at DESC LIMIT ?)",
            *(guild_id, channel_id, now, most),
        )

    async def _where(self, condition: str, *values: object) -> list[Challenge]:
        """Newest first."""
        rows = await self._db.rows(
            "SELECT id, code, setup, for_anyone, source_id, user_id, role, name, table_id, turn,"
            " seen FROM challenges LEFT JOIN challenge_players ON challenge_id = id"
            f" WHERE {condition} ORDER BY id DESC, turn, user_id",
            *values,
        )
        found: dict[int, Challenge] = {}
        for number, code, setup, for_anyone, source_id, user_id, role, *rest in rows:
            if number not in found:
                opened = from_row("opened", None, setup)
                assert isinstance(opened, Opened)
                found[number] = Challenge(
                    number, code, opened.setup, bool(for_anyone), source_id, ()
                )
            if user_id:
                players = (*found[number].players, Player(user_id, Role(role), *rest))
                found[number] = found[number]._replace(players=players)
        return list(found.values())

    def making(
        self, code: str, setup: Setup, challenger: Person, source_id: int | None
    ) -> list[Statement]:
        """A source is the challenger's try."""
        key, turn = setup.deal_key, 1 if source_id else None
        place = (setup.guild_id, setup.channel_id, setup.closes_at)
        return [
            Insert(
                "challenges",
                (None, code, key, *place, False, source_id, to_row(Opened(setup, 0))[2]),
            ),
            (
                f"INSERT INTO {_PLAYER}, 'challenger', ?3, ?4, ?5, ?6)",
                (key, challenger.id, challenger.name, source_id, turn, turn or 0),
            ),
        ]

    def naming(self, key: str, user_ids: Iterable[int]) -> list[Statement]:
        sql = f"INSERT OR IGNORE INTO {_PLAYER}, 'named', '', NULL, NULL, 0)"
        return [(sql, (key, user_id)) for user_id in user_ids]

    def opening_to_anyone(self, key: str) -> list[Statement]:
        return [("UPDATE challenges SET for_anyone = 1 WHERE deal_key = ?", (key,))]

    def showing(self, challenge: Challenge, user_id: int) -> list[Statement]:
        """Notes that someone has seen the result as it is now."""
        last, own = (
            max((it.turn or 0 for it in challenge.players), default=0),
            challenge.player(user_id),
        )
        sql = (
            "INSERT INTO challenge_players VALUES (?1, ?2, 'came', '', NULL, NULL, ?3)"
            " ON CONFLICT (challenge_id, user_id) DO UPDATE SET seen = ?3"
        )
        return [] if own and own.seen >= last else [(sql, (challenge.id, user_id, last))]

    def spoiling(self, key: str, user_ids: Iterable[int], until: float) -> list[Statement]:
        return [
            Insert("spoilt", (mark_of(key, it), until + DAY), replacing=True) for it in user_ids
        ]

    def showing_to_all(self, table_id: int, until: float) -> list[Statement]:
        return [Insert("spoilt", (f"shown {table_id}", until + DAY), replacing=True)]

    async def write(self, now: float, statements: list[Statement]) -> None:
        """Marks that can no longer matter go at the same time."""
        if statements:
            await self._db.write([*statements, ("DELETE FROM spoilt WHERE until < ?", (now,))])

    async def has_seen(self, key: str, user_id: int) -> bool:
        return await self._is_marked(mark_of(key, user_id))

    async def was_shown_to_all(self, table_id: int) -> bool:
        return await self._is_marked(f"shown {table_id}")

    async def _is_marked(self, mark: str) -> bool:
        return bool(await self._db.row("SELECT 1 FROM spoilt WHERE mark = ?", mark))

    async def head_to_head(self, user_id: int, other_id: int) -> HeadToHead:
        """From the verdicts' results, so a void or an erasure takes a challenge out."""
        rows = await self._db.rows(_HEAD_TO_HEAD, user_id, other_id)
        merits = [((not row[0], row[1]), (not row[2], row[3])) for row in rows]
        won, lost = (
            sum(mine > theirs for mine, theirs in merits),
            sum(mine < theirs for mine, theirs in merits),
        )
        return HeadToHead(won, len(rows) - won - lost, lost)

    async def awaited(self, challenge: Challenge, now: float) -> list[int]:
        """Those who are playing, and those who were asked and still can."""
        return [
            it.user_id
            for it in challenge.entrants
            if it.turn is None
            and (
                it.table_id
                or (
                    now < challenge.closes_at and not await self.has_seen(challenge.key, it.user_id)
                )
            )
        ]

    async def comparison(
        self, challenge: Challenge, reader: int, now: float, rival_table: int | None = None
    ) -> Comparison:
        """The rival is the one asked for, or else the newest news, or else the challenger."""
        attempts = [await self._attempt(it) for it in challenge.players if it.turn]
        ranked = sorted(
            (it for it in attempts if not it.voided), key=lambda it: it.merit, reverse=True
        )
        news = challenge.news_for(reader)
        challenger = challenge.challenger

        def interest(it: Attempt) -> tuple[bool, ...]:
            is_challenger = challenger is not None and it.user_id == challenger.user_id
            return (
                it.user_id == reader,
                it.table_id == rival_table,
                news is not None and it.user_id == news.user_id,
                is_challenger,
            )

        pair = tuple(sorted(ranked, key=interest, reverse=True)[:2])
        is_own = len(pair) == 2 and pair[0].user_id == reader
        return Comparison(
            challenge.terms,
            reader,
            tuple(ranked),
            tuple(it for it in attempts if it.voided),
            pair,
            await self.head_to_head(reader, pair[1].user_id) if is_own else HeadToHead(),
            tuple(await self.awaited(challenge, now)),
            now < challenge.closes_at,
        )

    async def _attempt(self, player: Player) -> Attempt:
        rows = await self._db.rows(
            "SELECT kind, user_id, data FROM log WHERE table_id = ? ORDER BY seq", player.table_id
        )
        events = (from_row(*row) for row in rows)
        return attempt_at(await asyncio.to_thread(replay, player.table_id or 0, events), player)
