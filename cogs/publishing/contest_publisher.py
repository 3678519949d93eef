"""A contest's presence in Discord: its message, its announcements and its threads."""

import asyncio
import math
from contextlib import suppress
from functools import partial

import discord

from cogs.kit.faults import NETWORK, is_final
from cogs.kit.paint import mark_of
from cogs.kit.request import Request
from cogs.publishing.channel_message import ChannelMessage
from cogs.publishing.channels import Channels
from cogs.publishing.publisher import Publisher
from cogs.publishing.scorecards import show_card_again
from cogs.publishing.slow_lane import SlowLane
from cogs.screens.contest import contest_screen
from cogs.screens.entry import outside_screen
from cogs.screens.notices import notice_screens
from cogs.screens.parts import Display
from engine.app.contests.scorecards import Scorecards
from engine.background import Background
from engine.competition.contest import Contest, News, Notice, Slot
from engine.competition.contests import Contests
from engine.competition.fixture_tables import contest_id_of
from engine.tables.state import Status
from engine.tables.views import TableView
from words.contests import fixture_name

# In computers' pauses.
_GAP = 3


class ContestMessage(ChannelMessage):
    def __init__(
        self,
        background: Background,
        channels: Channels,
        lane: SlowLane,
        contests: Contests,
        scorecards: Scorecards,
        contest: Contest,
        gap: float,
    ) -> None:
        label = f"Contest {contest.id}"
        super().__init__(
            background,
            channels,
            label,
            contest.created_at,
            contest.channel_id,
            contest.message_id,
            gap,
        )
        self._contests = contests
        self._scorecards = scorecards
        self._in_play, self._lane = channels, lane
        self.contest = contest
        self._told = contest.told
        self._tried = 0
        """How many notices have been sent, whether or not they arrived."""
        self._moves_down = False
        self._called_at: dict[tuple[int, int], float] = {}

    def resume(self) -> None:
        """The last run may have posted anything that it had yet to store as posted."""
        self.in_doubt, self._tried = True, len(self.contest.notices)

    def called_late(self, stage: int, fixture: int, since: float) -> bool:
        """Whether a table's players have been called only since then, or have yet to be."""
        owed = Notice(News.CALL, stage, fixture) in self.contest.notices[self._told :]
        called_at = self._called_at.get((stage, fixture), -math.inf)
        return (owed and not self.refused) or called_at >= since

    async def draw(self) -> None:
        contest = self.contest
        display = await self.channels.display_in(contest.guild_id)
        settings = await self._lane.settings_of(contest.guild_id)
        # Many servers choose the same hour, and until the start none of this is a live game.
        scheduled = contest.is_game_night and not contest.started
        self.channels = self._lane if scheduled else self._in_play
        if scheduled and not (self._is_announced or contest.over):
            await self._announce(display, settings.players_role)
        pictured = settings.champions or contest.is_game_night
        posts: dict[int, dict[int, int]] = {}
        for notice in contest.notices[self._told :]:
            channel_id = _channel_for(contest, notice)
            doubted, self._tried = self._told < self._tried, max(self._tried, self._told + 1)
            try:
                if doubted and channel_id not in posts:
                    # A message's id is stored with the count of the notices that came before it.
                    posts[channel_id] = await self.channels.look_back(
                        channel_id, contest.message_id
                    )
                channels = self._lane if pictured and notice.news is News.WINNER else self.channels
                for part, shown in enumerate(notice_screens(display, contest, notice, pictured)):
                    key = f"{self.name} notice {self._told} {notice.news} {part}"
                    if mark_of(key) not in posts.get(channel_id, ()):
                        await channels.post_in_any_form(channel_id, shown._replace(key=key))
            except discord.HTTPException as error:
                # One lost thread must not silence the contest.
                if channel_id == contest.channel_id or not is_final(error):
                    raise
            for number in notice.cards:
                await show_card_again(self.channels, self._scorecards, number)
            self._note_told(notice)
        if self._is_announced or not scheduled:
            await self.show(contest_screen(display, contest), at_bottom=self._moves_down)
        self._moves_down = False
        await self._save()

    def _note_told(self, notice: Notice) -> None:
        self._told += 1
        self._moves_down |= notice.news in (News.STAGE, News.WINNER)
        if notice.news is News.CALL:
            self._called_at[notice.stage, notice.fixture] = self.monotonic()

    @property
    def _is_announced(self) -> bool:
        """Even if that message has since been deleted."""
        return self._last_id is not None

    async def _announce(self, display: Display, role: int | None) -> None:
        """A game night's first message, and the only one that calls the players' role."""
        shown = plain = contest_screen(display, self.contest)
        if role and self.contest.calls_role:
            shown = shown._replace(blocks=(*shown.blocks, f"<@&{role}>"), role=role)
        await self.post_once(shown)
        if self.shown:
            # The role's line stays until something else changes.
            self.shown = plain

    async def give_up(self, code: int) -> None:
        if self.contest.over:
            self._told = len(self.contest.notices)
            await self._save()

    async def _save(self) -> None:
        def note(contest: Contest, told: int, message_id: int | None) -> None:
            contest.told, contest.message_id = told, message_id

        message_id = self.message_id or self.contest.message_id
        if (self.contest.told, self.contest.message_id) != (self._told, message_id):
            await self._contests.change(
                self.contest.id, partial(note, told=self._told, message_id=message_id)
            )


def _channel_for(contest: Contest, notice: Notice) -> int:
    with suppress(IndexError):
        if notice.news in (News.CALL, News.CAME):
            fixture = contest.stages[notice.stage].fixtures[notice.fixture]
            return fixture.channel_id or contest.channel_id
    return contest.channel_id


class ContestPublisher:
    def __init__(
        self,
        contests: Contests,
        scorecards: Scorecards,
        publisher: Publisher,
        channels: Channels,
        lane: SlowLane,
        background: Background,
        pause: float,
    ) -> None:
        self._contests = contests
        self._publisher = publisher
        self._channels = channels
        self._new_message = partial(
            ContestMessage, background, channels, lane, contests, scorecards, gap=_GAP * pause
        )
        self._messages: dict[int, ContestMessage] = {}

    def restore(self) -> None:
        for contest in self._contests.live.values():
            self._message(contest).resume()

    def kept_waiting(self, view: TableView, since: float) -> bool:
        """Nobody forfeits a seat before they have had time to answer the call to it."""
        at = view.setup.fixture
        if at is None or view.status is not Status.LOBBY or at.contest not in self._messages:
            return False
        return self._messages[at.contest].called_late(at.stage, at.fixture, since)

    def follow(self, contest: Contest) -> None:
        message = self._message(contest)
        if contest.over and not message.contest.over:
            # One last try, whose refusal lets a contest with no channel be put away.
            message.refused = False
        message.contest = contest
        message.refresh(urgent=contest.told < len(contest.notices))
        if not contest.live:
            del self._messages[contest.id]

    def deleted(self, message_ids: set[int]) -> None:
        for message in self._messages.values():
            if message.message_id in message_ids:
                message.lose()
                message.refresh()

    def reachable(self, channel_id: int) -> None:
        for message in self._messages.values():
            if message.channel_id == channel_id:
                message.try_again()

    async def introduce(self, request: Request, contest: Contest) -> None:
        """Answer the command that has just made a contest with its message."""
        message = self._message(contest)
        async with message.lock:
            shown = contest_screen(request.server_display, contest)
            handle = await request.send(message.as_next_post(shown), public=True)
            message.message_id, message.shown = handle.message_id, shown

    async def venue(self, contest: Contest, slot: Slot) -> int | None:
        """A new thread; a private one under duplicate, where other tables get the same cards."""
        _ = (await self._channels.display_in(contest.guild_id)).words
        name = f"{fixture_name(_, contest, slot.stage, slot.fixture)} · {contest.name}"
        try:
            if thread := await self._channels.start_thread(
                contest.channel_id, name, contest.duplicate
            ):
                return thread
        except discord.HTTPException as error:
            if not is_final(error):
                raise
        return None if contest.duplicate else contest.channel_id

    async def table_opened(self, view: TableView) -> None:
        due = [seat.held_for.id for seat in view.seats if seat.held_for]
        added = await asyncio.gather(*(self.let_in(view, it) for it in due))
        for message in await self._publisher.copies_for_players(view.id):
            await message.draw_now()
        if outside := [it for it, is_in in zip(due, added, strict=True) if not is_in]:
            await self._call_from_outside(view, outside)

    def message_of(self, view: TableView) -> int | None:
        """The id of a table's message in its own channel, once that is posted."""
        copy = self._publisher.audience(view).copies.get(view.setup.channel_id)
        return copy.message_id if copy else None

    async def let_in(self, view: TableView, user_id: int) -> bool:
        """To a table's thread, if that is a private one. False if they cannot be added."""
        return not view.shares_deals or await self._channels.let_in(view.setup.channel_id, user_id)

    async def _call_from_outside(self, view: TableView, user_ids: list[int]) -> None:
        """They would not hear the call in their thread, but a hand can be played anywhere."""
        if message := self._messages.get(contest_id_of(view.setup) or 0):
            display = await self._channels.display_in(view.setup.guild_id)
            key = f"{message.name} outside {view.id} {user_ids}"
            shown = outside_screen(display, view, user_ids)._replace(key=key)
            with suppress(discord.HTTPException, *NETWORK):
                # A restart shows the table again if its call had not been stored.
                if mark_of(key) not in await self._channels.look_back(message.channel_id):
                    await self._channels.post(message.channel_id, shown)

    def _message(self, contest: Contest) -> ContestMessage:
        if contest.id not in self._messages:
            self._messages[contest.id] = self._new_message(contest)
        return self._messages[contest.id]
