"""The posts: the welcome, the morning's, the champions', and the two that keep current."""

import hashlib
from collections.abc import Awaitable, Callable
from datetime import time, timedelta
from functools import partial

from msgspec.structs import replace

from engine.app.players.boards import Boards
from engine.app.servers.outlet import Morning, Post, Welcome
from engine.app.servers.panels import Panels
from engine.app.servers.schedule import Schedule
from engine.calendar import DAY, week_of
from engine.competition.jobs import Job, Routine
from engine.store.daily import DailyBook
from engine.store.points import Points
from engine.store.settings import Choices
from engine.store.trophies import Trophies
from engine.tables.choices import ServerSettings, Title
from engine.tables.results import Board
from engine.transaction import Transaction

MORNING = time(9)
_WEEK, _SUNDAY = 7 * DAY, 6
# How late each is still worth posting.
_MORNING_KEEPS, _CHAMPION_KEEPS, _WELCOME_KEEPS = 6 * 3600, 3 * DAY, _WEEK
_QUIET_MORNINGS = 2


def next_morning(after: float, settings: ServerSettings) -> float:
    return settings.calendar.next_at(after, MORNING)


def next_crowning(after: float, settings: ServerSettings) -> float:
    return settings.calendar.next_at(after, MORNING, weekday=0)


def is_new_to(joined_at: float, now: float) -> bool:
    return now - joined_at < _WELCOME_KEEPS


class Posts:
    def __init__(
        self,
        *,
        schedule: Schedule,
        settings: Choices[ServerSettings],
        boards: Boards,
        points: Points,
        book: DailyBook,
        trophies: Trophies,
        panels: Panels,
    ) -> None:
        self._schedule = schedule
        self._settings = settings
        self._boards = boards
        self._points = points
        self._book = book
        self._trophies = trophies
        self._panels = panels
        self._now = schedule.now
        schedule.runs |= {
            Routine.WELCOME: self._welcome,
            Routine.MORNING: self._morning,
            Routine.WEEK: self._week,
            Routine.SEASON: self._season,
            Routine.BOARD: self._board,
            Routine.PANEL: self._panel,
        }

    async def _welcome(self, job: Job, _transaction: Transaction) -> Job:
        """Posted once, and from then on only edited."""
        settings = await self._settings.of(job.guild_id)
        post, message_id = Welcome(settings.players_role is not None), job.message_id
        digest = _digest(post, settings)
        if not job.last and is_new_to(job.due or 0, self._now()):
            message_id = await self._schedule.post(job, job.channel_id, post, "")
        elif message_id and digest != job.last and not await self._schedule.edit(job, post):
            message_id = None
        return replace(job, due=None, last=digest, message_id=message_id)

    async def _morning(self, job: Job, _transaction: Transaction) -> Job:
        settings, now = await self._settings.of(job.guild_id), self._now()
        if not (settings.morning and settings.home_channel):
            return replace(job, due=None)
        # The latest morning, if an outage has swallowed several.
        due = next_morning(now - _MORNING_KEEPS, settings)
        day = settings.calendar.day(now) - timedelta(1)
        after = replace(job, due=next_morning(now, settings), channel_id=settings.home_channel)
        if due > now or str(day) == job.last:
            return after
        played = await self._book.days_played_in(job.guild_id, day)
        is_first = not job.last
        if not (is_first or (played and (day - played[0]).days <= _QUIET_MORNINGS)):
            return after
        streak = sum(it == day - timedelta(back) for back, it in enumerate(played))
        page = await self._points.page(job.guild_id, Board.DAILY, str(day), 1, 0)
        await self._schedule.post(job, after.channel_id, Morning(day, page, streak), str(day))
        return replace(after, last=str(day))

    async def _week(self, job: Job, _transaction: Transaction) -> Job:
        settings, now = await self._settings.of(job.guild_id), self._now()
        if not (settings.champions and settings.home_channel):
            return replace(job, due=None)
        due = next_crowning(now - _CHAMPION_KEEPS, settings)
        after = replace(job, due=next_crowning(now, settings), channel_id=settings.home_channel)
        if due > now:
            return after
        today = settings.calendar.day(now)
        if today.weekday() == _SUNDAY:
            # A change of zone has made the week's last day a long one.
            return replace(after, due=settings.calendar.day_ends(now))
        week = week_of(today - timedelta(7))
        for trophy in await self._trophies.in_server(job.guild_id, now):
            if (trophy.title, trophy.key) == (Title.WEEK, week) and week != job.last:
                await self._schedule.post(job, after.channel_id, trophy, week)
                return replace(after, last=week)
        return after

    async def _season(self, job: Job, _transaction: Transaction) -> Job:
        if self._now() - float(job.last) < _CHAMPION_KEEPS:
            settings = await self._settings.of(job.guild_id)
            news = await self._boards.new_season(job.guild_id, job.number, settings)
            await self._schedule.post(job, job.channel_id, news, "")
        return replace(job, due=None)

    async def _board(self, job: Job, _transaction: Transaction) -> Job:
        settings = await self._settings.of(job.guild_id)
        top = partial(self._boards.top_of, job.guild_id, settings.board_period)
        return await self._keep_current(job, settings, settings.board_channel, top)

    async def _panel(self, job: Job, _transaction: Transaction) -> Job:
        settings = await self._settings.of(job.guild_id)
        panel = partial(self._panels.of, job.guild_id, settings)
        return await self._keep_current(job, settings, settings.panel_channel, panel)

    async def _keep_current(
        self,
        job: Job,
        settings: ServerSettings,
        channel_id: int | None,
        compose: Callable[[], Awaitable[Post]],
    ) -> Job:
        """Looked at after each change, and at midnight, when a day, a week or a month ends."""
        now = self._now()
        if job.message_id and job.channel_id != channel_id:
            await self._schedule.outlet.remove(job.channel_id, job.message_id)
            job = replace(job, message_id=None, last="")
        if channel_id is None:
            return replace(job, due=None)
        post = await compose()
        digest, message_id = _digest(post, settings), job.message_id
        is_current = message_id and (digest == job.last or await self._schedule.edit(job, post))
        if not is_current:
            message_id = await self._schedule.post(job, channel_id, post, f"{job.due}")
        midnight = settings.calendar.day_ends(now)
        return replace(job, due=midnight, channel_id=channel_id, message_id=message_id, last=digest)


def _digest(post: Post, settings: ServerSettings) -> str:
    return hashlib.sha256(repr((post, settings.language)).encode()).hexdigest()[:16]
