"""A contest's presence in Discord: its message, its announcements and its threads."""

import asyncio
from contextlib import suppress
from functools import partial

import discord

from cogs.kit.faults import NETWORK, is_final
from cogs.kit.request import Request
from cogs.publishing.channel_message import ChannelMessage
from cogs.publishing.channels import Channels
from cogs.publishing.publisher import Publisher
from cogs.publishing.slow_lane import SlowLane
from cogs.screens.contest import contest_screen
from cogs.screens.entry import outside_screen
from cogs.screens.notices import notice_screens
from cogs.screens.parts import Display, Screen
from engine.background import Background
from engine.competition.contest import Contest, News, Notice, Slot
from engine.competition.contests import Contests
from engine.competition.fixture_tables import contest_id_of
from engine.tables.views import TableView
from words.contests import fixture_name

# In computers' pauses.
_GAP = 3
# Seconds. Until then, a post's nonce is enough to keep it from being made twice.
_NEW = 60


class ContestMessage(ChannelMessage):
    def __init__(
        self,
        background: Background,
        channels: Channels,
        lane: SlowLane,
        contests: Contests,
        contest: Contest,
        gap: float,
    ) -> None:
        label = f"Contest {contest.id}"
        super().__init__(background, channels, label, contest.channel_id, contest.message_id, gap)
        self._contests = contests
        self._in_play, self._lane = channels, lane
        self.contest = contest
        self._told = contest.told
        self._tried_at: float | None = None
        """When a post was first sent that is not known to have arrived."""
        if contest.told < len(contest.notices) or contest.message_id is None:
            # It may be from before a crash.
            changed_at = max(contest.created_at, contest.up_at or 0, contest.finished_at or 0)
            self._tried_at = changed_at if self._background.now() > changed_at + _NEW else None

    async def draw(self) -> None:
        contest = self.contest
        display = await self.channels.display_in(contest.guild_id)
        settings = await self._lane.settings_of(contest.guild_id)
        # Many servers choose the same hour, and until the start none of this is a live game.
        scheduled = contest.is_game_night and not contest.started
        self.channels = self._lane if scheduled else self._in_play
        if scheduled and not (self._is_announced or contest.over):
            await self._announce(display, settings.players_role)
        fresh = contest.notices[self._told :]
        pictured = settings.champions or contest.is_game_night
        for notice in fresh:
            channel_id = _channel_for(contest, notice)
            for shown in notice_screens(display, contest, notice, pictured):
                try:
                    if scheduled or (pictured and notice.news is News.WINNER):
                        await self._post_once(shown, f"{self._told} {shown.mentions[:1]}")
                    else:
                        await self.channels.post(channel_id, shown)
                except discord.HTTPException as error:
                    # One lost thread must not silence the contest.
                    if channel_id == contest.channel_id or not is_final(error):
                        raise
            self._told += 1
        milestone = any(notice.news in (News.STAGE, News.WINNER) for notice in fresh)
        self._tried_at = None
        if self._is_announced or not scheduled:
            await self.show(contest_screen(display, contest), at_bottom=milestone)
        await self._save()

    @property
    def _is_announced(self) -> bool:
        """Even if that message has since been deleted."""
        return bool(self.message_id or self.contest.message_id or self._losses)

    async def _announce(self, display: Display, role: int | None) -> None:
        """A game night's first message, and the only one that calls the players' role."""
        self.shown = shown = contest_screen(display, self.contest)
        if role and self.contest.calls_role:
            shown = shown._replace(blocks=(*shown.blocks, f"<@&{role}>"), role=role)
        self.message_id = await self._post_once(shown, "announced")

    async def _post_once(self, shown: Screen, key: str) -> int | None:
        """One that may be lost is sent again if it cannot be looked for: people wait on it."""
        tried_at, self._tried_at = self._tried_at, self._tried_at or self._background.now()
        key = f"{self.channel_id} contest {self.contest.id} {key}"
        found = tried_at and await self._lane.find(self.channel_id, shown, tried_at)
        message_id = found or await self._lane.post_once(self.channel_id, shown, key)
        self._tried_at = tried_at
        return message_id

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
        publisher: Publisher,
        channels: Channels,
        lane: SlowLane,
        background: Background,
        pause: float,
    ) -> None:
        self._publisher = publisher
        self._channels = channels
        self._new_message = partial(
            ContestMessage, background, channels, lane, contests, gap=_GAP * pause
        )
        self._messages: dict[int, ContestMessage] = {}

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
            message.message_id = (await request.send(shown, public=True)).message_id
            message.shown = shown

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
            with suppress(discord.HTTPException, *NETWORK):
                await self._channels.post(
                    message.channel_id, outside_screen(display, view, user_ids)
                )

    def _message(self, contest: Contest) -> ContestMessage:
        if contest.id not in self._messages:
            self._messages[contest.id] = self._new_message(contest)
        return self._messages[contest.id]
