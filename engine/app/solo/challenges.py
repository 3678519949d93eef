"""Challenging friends to the same deals, taking a challenge, and seeing how it went."""

import asyncio
import secrets
from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import NamedTuple
from weakref import WeakValueDictionary

from engine.app.caller import Caller
from engine.app.limits import Limits
from engine.app.tables.invitations import Invitations, Notified
from engine.app.tables.spoilers import Spoilers
from engine.calendar import DAY
from engine.competition.challenge import (
    MOST_OPEN,
    MOST_PLAYERS,
    OPEN_DAYS,
    SEAT,
    SOURCE_DAYS,
    Challenge,
    Comparison,
    HeadToHead,
    Terms,
    can_be_source,
    had_hints,
    key_of,
)
from engine.players.levels import Level
from engine.refusals import Refused, Why
from engine.store.challenges import ChallengeBook
from engine.store.log import MoveLog
from engine.store.moderation import Bars
from engine.tables.dealer import for_shared_deals, script_of
from engine.tables.events import Event, Scripted, Started
from engine.tables.service import Tables
from engine.tables.state import Kind, Pace, Setup, Table
from engine.tables.views import TableView, table_view

ROUNDS, MOST_ROUNDS = 3, 10
MOST_WAITING = 4
# None that is mistaken for another, and no vowel to spell a word with.
_CODE_LETTERS, _CODE_LENGTH = "23456789BCDFGHJKMNPQRSTVWXZ", 8
_LISTED, _NEWS_SECONDS = 25, 14 * DAY


class Deals(NamedTuple):
    """Those of a match of the caller's, or with table 0, new ones."""

    source_id: int = 0
    rounds: int = ROUNDS
    level: Level = Level.NORMAL


class Unfit(Enum):
    """Why a finished match's cards cannot be dealt to friends."""

    SHOWN = auto()
    ONE_ROUND = auto()
    OLD = auto()
    LONG = auto()


class Offer(NamedTuple):
    """What the caller is about to challenge someone to."""

    deals: Deals
    setup: Setup
    hinted: bool = False
    unfit: Unfit | None = None
    """Why these are new deals, and not the match's."""


class Issued(NamedTuple):
    terms: Terms
    hinted: bool
    is_due: bool
    """The challenger has yet to play."""
    newly_for_anyone: bool
    sent: Notified
    have_seen: list[int]
    """They were named, but have looked at the cards."""


class Stage(Enum):
    """Where a challenge stands for one person."""

    DUE = auto()
    UNDER_WAY = auto()
    NEWS = auto()
    """Someone has finished since they last saw the result."""
    DONE = auto()


class Listed(NamedTuple):
    code: str
    stage: Stage
    name: str
    """Of the newest to finish if that is news, and else of the challenger."""
    is_own: bool
    played: int
    """How many tries have ended."""


class Challenges:
    def __init__(
        self,
        *,
        tables: Tables,
        moves: MoveLog,
        book: ChallengeBook,
        spoilers: Spoilers,
        invitations: Invitations,
        bars: Bars,
        limits: Limits,
        now: Callable[[], float],
    ) -> None:
        self._tables = tables
        self._moves = moves
        self._book = book
        self._spoilers = spoilers
        self._invitations = invitations
        self._bars = bars
        self._limits = limits
        self._now = now
        self._channel_posts = limits.allowance((3, 15 * 60))
        self._entering: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        """By code. It is taken after the person's own lock."""

    async def offer(self, caller: Caller, deals: Deals) -> Offer:
        """New deals on the same terms stand in for a match's that would not be a secret."""
        if not deals.source_id:
            return Offer(deals, _new_deals(caller, deals))
        source = await self._source(caller, deals.source_id)
        if unfit := await self._why_unfit(source):
            rounds = ROUNDS if unfit is Unfit.LONG else len(source.match.sheet)
            deals = Deals(0, rounds, source.setup.levels[-1])
            return Offer(deals, _new_deals(caller, deals), unfit=unfit)
        return Offer(deals, _as_played(source), had_hints(source))

    async def issue(self, caller: Caller, deals: Deals, friends: Sequence[int] | None) -> Issued:
        """To those friends, or with None to anyone who gets its button or its code."""
        if not deals.source_id:
            return await self._issue(caller, _new_deals(caller, deals), None, friends)
        source = await self._source(caller, deals.source_id)
        if await self._why_unfit(source):
            raise Refused(Why.NOT_A_SOURCE)
        return await self._issue(caller, _as_played(source), source, friends)

    async def again(self, caller: Caller, code: str) -> Issued:
        """New deals on the same terms, for the others who played."""
        old = await self._find(caller, code)
        if not ((own := old.player(caller.id)) and own.turn):
            raise Refused(Why.NOT_CHALLENGED)
        rivals = [it.user_id for it in old.players if it.turn]
        return await self._issue(caller, _on_terms_of(old.setup), None, rivals)

    async def play(self, caller: Caller, code: str) -> TableView | Comparison:
        """The caller's try, new or under way; or if they have none left, the result."""
        code = _tidied(code)
        async with self._spoilers.lock(caller.id), self._entering.setdefault(code, asyncio.Lock()):
            challenge = await self._find(caller, code)
            own = challenge.player(caller.id)
            if own and own.table_id and (view := self._tables.view(own.table_id)):
                return view
            if await self._spoilers.can_begin(challenge, caller.id):
                return await self._begin(caller, challenge)
        return await self.result(caller, code)

    async def result(self, caller: Caller, code: str, rival_table: int | None = None) -> Comparison:
        async with self._spoilers.lock(caller.id):
            challenge, now = await self._find(caller, code), self._now()
            await self._spoilers.check_may_look(challenge, caller.id)
            await self._book.write(now, self._book.showing(challenge, caller.id))
        return await self._book.comparison(challenge, caller.id, now, rival_table)

    async def give_up(self, caller: Caller, code: str) -> Comparison:
        """A try that has not been begun, in order to look. It counts as no loss."""
        async with self._spoilers.lock(caller.id):
            challenge = await self._find(caller, code)
            if await self._spoilers.can_begin(challenge, caller.id):
                spoiling = self._book.spoiling(challenge.key, [caller.id], challenge.closes_at)
                await self._book.write(self._now(), spoiling)
        return await self.result(caller, code)

    async def listed_for(self, caller: Caller) -> list[Listed]:
        """The caller's recent challenges, and those open to their channel. Newest first."""
        now = self._now()
        found = await self._book.newest_of(caller.id, _LISTED, now - _NEWS_SECONDS)
        if caller.guild_id:
            found += await self._book.open_in(caller.guild_id, caller.channel_id, MOST_WAITING, now)
        listed = []
        for _number, challenge in sorted({it.id: it for it in found}.items(), reverse=True):
            entry, own = await self._entry(challenge, caller.id), challenge.player(caller.id)
            if own and (entry.is_own or own.table_id):
                listed.append(entry)
            elif own or _has_room(challenge):
                # Someone who wants no invitations hears of none from another place.
                is_here = (
                    caller.guild_id is not None and challenge.setup.guild_id == caller.guild_id
                )
                listed += [entry] if is_here or caller.preferences.invitations else []
        return listed[:_LISTED]

    async def waiting_for(self, caller: Caller) -> list[Listed]:
        """Those that the caller can begin, or whose result has changed since they saw it."""
        return waiting_among(await self.listed_for(caller))

    async def head_to_head(self, user_id: int, other_id: int) -> HeadToHead:
        return await self._book.head_to_head(user_id, other_id)

    async def _entry(self, challenge: Challenge, user_id: int) -> Listed:
        own, terms = challenge.player(user_id), challenge.terms
        stage, name = Stage.DONE, terms.challenger
        ended = [it for it in challenge.players if it.turn]
        if await self._spoilers.can_begin(challenge, user_id):
            stage = Stage.DUE
        elif own and own.table_id and not own.turn:
            stage = Stage.UNDER_WAY
        elif news := challenge.news_for(user_id):
            stage, name = Stage.NEWS, news.name
        return Listed(challenge.code, stage, name, terms.challenger_id == user_id, len(ended))

    async def _find(self, caller: Caller, code: str) -> Challenge:
        """A code cannot be guessed, so whoever has one may have it."""
        if (challenge := await self._book.with_code(_tidied(code))) is None:
            raise Refused(Why.NO_CHALLENGE)
        if not (challenge.for_anyone or challenge.player(caller.id)):
            raise Refused(Why.NOT_CHALLENGED)
        return challenge

    async def _source(self, caller: Caller, table_id: int) -> Table:
        table = None if self._tables.view(table_id) else await self._moves.table(table_id)
        view = table_view(table) if table else None
        if not (table and view and view.seat_dealt_to(caller.id) == SEAT):
            raise Refused(Why.NOT_A_SOURCE)
        if caller.button_predates(table.opened_at):
            raise Refused(Why.OLD_BUTTON)
        if not can_be_source(view):
            raise Refused(Why.NOT_A_SOURCE)
        return table

    async def _why_unfit(self, source: Table) -> Unfit | None:
        challenge, now = await self._book.with_source(source.id), self._now()
        if now >= (challenge.closes_at if challenge else source.opened_at + SOURCE_DAYS * DAY):
            return Unfit.OLD
        if await self._book.was_shown_to_all(source.id):
            return Unfit.SHOWN
        if (rounds := len(source.match.sheet)) > MOST_ROUNDS:
            return Unfit.LONG
        # In a server or a group, a match's total is on its ending, its board and a profile.
        return Unfit.ONE_ROUND if rounds == 1 and source.setup.guild_id else None

    async def _issue(
        self, caller: Caller, setup: Setup, source: Table | None, friends: Sequence[int] | None
    ) -> Issued:
        caller.check_may_play()
        caller.check_can_post()
        named = [it for it in dict.fromkeys(friends or ()) if it != caller.id]
        unreached = await caller.place.unreached(named, caller.channel_id)
        named = [it for it in named if it not in unreached.bots]
        if friends is not None and not named:
            raise Refused(Why.NOBODY_TO_CHALLENGE)
        setup = setup._replace(
            guild_id=caller.guild_id, channel_id=caller.channel_id if caller.guild_id else 0
        )
        async with self._spoilers.lock(caller.id):
            known = await self._to_add_to(caller, setup, source)
            challenge = known or await self._draft(caller, setup, source)
            async with self._entering.setdefault(challenge.code, asyncio.Lock()):
                challenge = await self._book.with_code(challenge.code) or challenge
                key, opens = challenge.key, friends is None and not challenge.for_anyone
                new = [it for it in named if not challenge.player(it)]
                have_seen = [it for it in new if await self._book.has_seen(key, it)]
                new = [it for it in new if it not in have_seen]
                if (len(challenge.entrants) or 1) + len(new) > MOST_PLAYERS:
                    raise Refused(Why.CHALLENGE_FULL, n=MOST_PLAYERS)
                if opens and caller.guild_id:
                    self._channel_posts.check(caller.id)
                    self._channel_posts.use(caller.id)
                statements = self._book.naming(key, new)
                if not known:
                    statements[:0] = self._book.making(
                        challenge.code, challenge.setup, caller.person, challenge.source_id
                    )
                if source:
                    # So that an erasure gives them no try at cards that they know.
                    statements += self._book.spoiling(key, [caller.id], challenge.closes_at)
                statements += self._book.opening_to_anyone(key) if opens else []
                await self._book.write(self._now(), statements)
        # Nobody else reads the caller's own DM.
        sent = await self._invitations.to_notify(
            caller.id, new if caller.guild_id else [], unreached
        )
        terms = (await self._find(caller, challenge.code)).terms
        return Issued(terms, bool(source and had_hints(source)), not source, opens, sent, have_seen)

    async def _to_add_to(
        self, caller: Caller, setup: Setup, source: Table | None
    ) -> Challenge | None:
        """A match has one challenge. So do new deals that are asked for twice, and not begun."""
        if source:
            return await self._book.with_source(source.id)
        for it in await self._book.made_by(caller.id, self._now() + (OPEN_DAYS - 1) * DAY):
            is_alike = it.setup._replace(deal_key=None, closes_at=None) == setup
            if is_alike and await self._spoilers.can_begin(it, caller.id):
                return it
        return None

    async def _draft(self, caller: Caller, setup: Setup, source: Table | None) -> Challenge:
        now = self._now()
        ends = [
            it.closes_at
            for it in await self._book.made_by(caller.id, now)
            if it.for_anyone or await self._book.awaited(it, now)
        ]
        if len(ends) >= MOST_OPEN:
            raise Refused(Why.TOO_MANY_CHALLENGES, n=MOST_OPEN, when=min(ends))
        self._limits.openings.count(caller.id)
        key = key_of(source) if source else secrets.token_hex()
        setup = setup._replace(deal_key=key, closes_at=now + OPEN_DAYS * DAY)
        code = "".join(secrets.choice(_CODE_LETTERS) for _letter in range(_CODE_LENGTH))
        return Challenge(0, code, setup, False, source.id if source else None, ())

    async def _begin(self, caller: Caller, challenge: Challenge) -> TableView:
        """The table is in the challenge's place, wherever it is played from."""
        setup = challenge.setup._replace(channel_id=challenge.setup.channel_id or caller.channel_id)
        caller.check_may_play()
        if until := self._bars.until(caller.id, setup.guild_id, self._now()):
            raise Refused(Why.BARRED, when=until)
        if not (challenge.player(caller.id) or _has_room(challenge)):
            raise Refused(Why.CHALLENGE_FULL, n=MOST_PLAYERS)
        self._limits.check_capacity()
        self._limits.check_experts(setup.levels[SEAT + 1 :])
        events: list[Event] = [Started()]
        if challenge.source_id:
            if (source := await self._moves.table(challenge.source_id)) is None:
                raise Refused(Why.CHALLENGE_OVER)
            events.insert(0, Scripted(script_of(source.match)))
        person = caller.person._replace(guild_id=setup.guild_id, channel_id=setup.channel_id)
        return await self._tables.open(setup, [person], *events)


def waiting_among(listed: Sequence[Listed]) -> list[Listed]:
    return [it for it in listed if it.stage in (Stage.DUE, Stage.NEWS)][:MOST_WAITING]


def _has_room(challenge: Challenge) -> bool:
    return len(challenge.entrants) < MOST_PLAYERS


def _tidied(code: str) -> str:
    return "".join(it for it in code.upper() if it.isascii() and it.isalnum())


def _new_deals(caller: Caller, deals: Deals) -> Setup:
    if not 1 <= deals.rounds <= MOST_ROUNDS:
        raise Refused(Why.NOT_A_CHOICE)
    rules = caller.rules_alone(None, rounds=deals.rounds)
    setup = Setup(None, 0, rules, levels=(deals.level,) * 4, look_back=caller.settings.look_back)
    return _on_terms_of(setup)


def _as_played(source: Table) -> Setup:
    """A match to a target becomes one of as many rounds as it took."""
    rules = source.setup.rules.changed({"rounds": len(source.match.sheet), "target": 0})
    return _on_terms_of(source.setup._replace(rules=rules))


def _on_terms_of(setup: Setup) -> Setup:
    """The same rules and the same computers."""
    return setup._replace(
        rules=for_shared_deals(setup.rules),
        kind=Kind.CHALLENGE,
        pace=Pace.RELAXED,
        guided=False,
        rematch_of=None,
        closes_at=None,
        deal_key=None,
        by_token=False,
    )
