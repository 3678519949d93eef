"""A contest's presence in Discord: its message and its announcements."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

import discord

from cogs.delivery.components import mark_of
from cogs.delivery.delivery import Delivery
from cogs.delivery.faults import is_final
from cogs.delivery.live_message import Hooks, LiveMessage
from cogs.delivery.transports import ChannelTransport
from cogs.following.audiences import DisplayIn
from cogs.following.fixture_rooms import FixtureRooms
from cogs.following.scorecards import show_card_again
from cogs.kit.request import Request
from cogs.screens.contest import contest_screen
from cogs.screens.game_night import calling_role
from cogs.screens.notices import notice_screens
from cogs.screens.parts import Display, Screen
from engine.app.app import App
from engine.competition.contest import Contest, News, Notice
from engine.competition.fixture_tables import contest_id_of
from engine.tables.state import Status
from engine.tables.views import TableView

# In computers' pauses.
_GAP = 3
_UNCALLED = "uncalled"


class ContestMessage:
    def __init__(
        self,
        *,
        app: App,
        delivery: Delivery,
        rooms: FixtureRooms,
        display_in: DisplayIn,
        contest: Contest,
    ) -> None:
        self._app, self._delivery, self._rooms, self._display_in = app, delivery, rooms, display_in
        self.contest = contest
        self._display = Display()
        self._told, self._last_post = contest.told, contest.last_post
        self._tried = 0
        """How many notices have been sent, whether or not they arrived."""
        self._role: int | None = None
        self.transport = ChannelTransport(
            channels=delivery.channels,
            background=delivery.background,
            # With its time, because a new database counts from 1 again.
            name=f"Contest {contest.id} {contest.created_at}",
            channel_id=contest.channel_id,
            message_id=contest.message_id,
            can_post_again=lambda: self.message.refresh(),
        )
        self.message: LiveMessage = LiveMessage(
            label=f"Contest {contest.id}",
            render=self._screen,
            transport=self.transport,
            pictures=delivery.pictures,
            background=delivery.background,
            hooks=Hooks(self._is_ready, self._before, self._after, refused=self._refused),
            gap=_GAP * delivery.pause,
            first_retry=6,
        )

    def resume(self) -> None:
        """The last run may have posted anything that it had yet to store as posted."""
        self.transport.in_doubt, self._tried = True, len(self.contest.notices)

    def follow(self, contest: Contest) -> None:
        updater = self.message.updater
        if contest.over and not self.contest.over:
            # One last try, whose refusal lets a contest with no channel be put away.
            updater.is_stopped = False
        self.contest = contest
        # Nobody forfeits a seat before they have had time to answer the call to it.
        for view in () if updater.is_stopped else self._uncalled_tables():
            self._app.tables.turns.out_of_reach(view.id, _UNCALLED, stops_turns=False)
        self.message.refresh(urgent=contest.told < len(contest.notices))

    async def open(self, request: Request) -> None:
        """Answer the command that has just made the contest."""
        self._display = request.server_display
        await self.message.open(request, public=True)

    @property
    def _is_scheduled(self) -> bool:
        return self.contest.is_game_night and not self.contest.started

    @property
    def _is_unannounced(self) -> bool:
        return self._is_scheduled and self.transport.last_id is None

    def _is_ready(self) -> bool:
        return not (self._is_unannounced and self.contest.over)

    def _screen(self, _pictured: bool = True) -> Screen:
        shown = contest_screen(
            self._display, self.contest, waits=self._app.entries.waits(self.contest)
        )
        return calling_role(self._display, shown, self._role) if self._role else shown

    async def _before(self) -> None:
        contest, delivery = self.contest, self._delivery
        self._display = await self._display_in(contest.guild_id)
        settings = await self._app.messages.settings_of(contest.guild_id)
        # Many servers choose the same hour, and until the start none of this is a live game.
        self.transport.channels = delivery.unhurried if self._is_scheduled else delivery.channels
        self._role = None
        if contest.over or not self._is_unannounced:
            await self._tell(contest, pictured=settings.champions or contest.is_game_night)
        elif contest.calls_role and settings.players_role:
            # A game night's first message is the only one that calls the players' role.
            role = self._app.schedule.outlet.role(contest.guild_id, settings.players_role)
            self._role = role.id if role else None

    async def _after(self) -> None:
        if self._role and not self._is_unannounced:
            self._role = None
            if self.message.shown.screen:
                # The role's line stays until something else changes.
                self.message.shown = self.message.shown._replace(screen=self._screen())
        if self._told < len(self.contest.notices) and not self._is_unannounced:
            self.message.refresh(urgent=True)
        await self._save()

    async def _tell(self, contest: Contest, *, pictured: bool) -> None:
        usual, posts = self.transport.channels, dict[int, dict[int, int]]()
        for notice in contest.notices[self._told :]:
            channel_id = _channel_for(contest, notice)
            doubted, self._tried = self._told < self._tried, max(self._tried, self._told + 1)
            if table := self._table_called(notice):
                await self._rooms.prepare(table)
            is_pictured = pictured and notice.news is News.WINNER
            channels = self._delivery.unhurried if is_pictured else usual
            last_post = self._last_post
            try:
                if doubted and channel_id not in posts:
                    # A message's id is stored with the count of the notices that came before it.
                    after = max(contest.message_id or 0, self._last_post)
                    posts[channel_id] = await usual.look_back(channel_id, after)
                waits = self._app.entries.waits(contest)
                for part, shown in enumerate(
                    notice_screens(self._display, contest, notice, pictured, waits)
                ):
                    key = f"{self.transport.name} notice {self._told} {notice.news} {part}"
                    post = shown._replace(key=key)
                    found = posts[channel_id].get(mark_of(post)) if doubted else None
                    last_post = found or await channels.post(channel_id, post) or last_post
            except discord.HTTPException as error:
                # One lost thread must not silence the contest.
                if channel_id == contest.channel_id or not is_final(error):
                    raise
            for number in notice.cards:
                await show_card_again(usual, self._app.scorecards, self._display, number)
            self._told, self._last_post = self._told + 1, last_post
            self.message.moves_down |= notice.news in (News.STAGE, News.WINNER)
            if table:
                self._app.tables.turns.in_reach(table.id, _UNCALLED)

    def _table_called(self, notice: Notice) -> TableView | None:
        with suppress(IndexError):
            if notice.news is News.CALL:
                leg = self.contest.stages[notice.stage].fixtures[notice.fixture].legs[-1]
                return self._app.tables.view(leg.table_id or 0)
        return None

    def _uncalled_tables(self) -> list[TableView]:
        return list(filter(None, map(self._table_called, self.contest.notices[self._told :])))

    async def _refused(self, _code: int) -> None:
        for view in self._uncalled_tables():
            self._app.tables.turns.in_reach(view.id, _UNCALLED)
        if self.contest.over:
            self._told = len(self.contest.notices)
            await self._save()

    async def _save(self) -> None:
        def note(contest: Contest) -> None:
            contest.told, contest.message_id, contest.last_post = told, message_id, last_post

        told, message_id = self._told, self.transport.message_id or self.contest.message_id
        last_post = self._last_post
        if (self.contest.told, self.contest.message_id) != (told, message_id):
            await self._app.contests.change(self.contest.id, note)


def _channel_for(contest: Contest, notice: Notice) -> int:
    with suppress(IndexError):
        if notice.news in (News.CALL, News.CAME):
            fixture = contest.stages[notice.stage].fixtures[notice.fixture]
            return fixture.channel_id or contest.channel_id
    return contest.channel_id


class ContestMessages:
    def __init__(
        self, *, app: App, delivery: Delivery, rooms: FixtureRooms, display_in: DisplayIn
    ) -> None:
        self._contests = app.contests
        self.rooms = rooms
        self._new_message: Callable[..., ContestMessage] = partial(
            ContestMessage, app=app, delivery=delivery, rooms=rooms, display_in=display_in
        )
        self._messages: dict[int, ContestMessage] = {}
        self._lobbies: set[int] = set()

    def restore(self) -> None:
        for contest in self._contests.live.values():
            self.of(contest).resume()

    def follow(self, contest: Contest) -> None:
        self.of(contest).follow(contest)
        if not contest.live:
            del self._messages[contest.id]

    def follow_table(self, view: TableView) -> None:
        """Who has yet to sit down is shown, and changes until the deal."""
        was_lobby = view.id in self._lobbies
        self._lobbies.discard(view.id)
        if each := self._messages.get(contest_id_of(view.setup) or 0):
            if view.status is Status.LOBBY:
                self._lobbies.add(view.id)
            if was_lobby or view.status is Status.LOBBY:
                each.message.refresh()

    def of(self, contest: Contest) -> ContestMessage:
        if contest.id not in self._messages:
            self._messages[contest.id] = self._new_message(contest=contest)
        return self._messages[contest.id]

    def deleted(self, message_ids: set[int]) -> None:
        for each in self._messages.values():
            if each.transport.message_id in message_ids:
                each.transport.lose()
                each.message.refresh()

    def reachable(self, channel_id: int) -> None:
        for each in self._messages.values():
            if each.transport.channel_id == channel_id:
                each.message.try_again()
