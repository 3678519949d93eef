"""The bot: builds the store, the tables and the publisher, and loads the cogs."""

import asyncio
import gc
import logging
import random

import discord
from discord.ext import commands as ext

from cogs import options, rematch, replay
from cogs.coach import Coach
from cogs.config import Config
from cogs.contests.commands import League, Tournament
from cogs.contests.herald import Herald
from cogs.contests.scorecards import Scorecards
from cogs.daily import Daily, day_of
from cogs.gateway import Gateway
from cogs.help import Help
from cogs.kit.ask import server_reader
from cogs.kit.paint import Painter
from cogs.kit.permissions import NEEDED
from cogs.kit.screen import Reader
from cogs.kit.throttle import Throttle
from cogs.leaderboard import Leaderboard
from cogs.lobby import Lobby
from cogs.moderation import Moderation
from cogs.mydata import MyData
from cogs.play import Play
from cogs.preferences import OwnPreferences
from cogs.profile import Profiles
from cogs.publishing.pacer import Pacer
from cogs.publishing.publisher import Publisher
from cogs.publishing.waiting_room import WaitingRoom
from cogs.puzzle import Puzzles
from cogs.quickplay import Quickplay
from cogs.settings import Settings
from cogs.strain import Shedding, Strain
from cogs.tree import Tree
from cogs.watch import Watch
from engine.background import Background
from engine.competition.contest import Contest
from engine.competition.director import Director
from engine.competition.matchmaking import Queue
from engine.competition.scorecard import Scorecard
from engine.competition.steward import Steward
from engine.players.computers import Computers
from engine.players.levels import Level
from engine.players.worker import Worker
from engine.rules import Move, SeatView
from engine.store.copies import Copies
from engine.store.database import Database
from engine.store.documents import Documents
from engine.store.log import MoveLog
from engine.store.points import Points
from engine.store.queue import StoredQueue
from engine.store.ratings import Ratings
from engine.store.settings import Choices, Preferences, ServerSettings
from engine.tables.dealer import Dealer
from engine.tables.service import Tables
from engine.tables.state import Kind
from engine.tables.views import TableView
from engine.transaction import StoreError
from renderers import shaping_report, warm_up
from words import LANGUAGES, translator

log = logging.getLogger(__name__)

_RATING_RETRY_SECONDS = 60
_COGS: tuple[type[ext.Cog], ...] = (
    Lobby,
    Play,
    Quickplay,
    Watch,
    Leaderboard,
    Coach,
    Puzzles,
    Daily,
    Profiles,
    Tournament,
    League,
    Scorecards,
    Help,
    OwnPreferences,
    MyData,
    Settings,
    Moderation,
)
# These have taps but no commands; importing them registers their handlers.
_TAPS_ONLY = (options, rematch, replay)


class CallBreakBot(ext.AutoShardedBot):
    tree: Tree

    def __init__(self, config: Config, chance: random.Random | None = None) -> None:
        """`chance` shuffles the cards; it is the operating system's unless a test gives one."""
        super().__init__(
            command_prefix=(),
            help_command=None,
            tree_cls=Tree,
            # Messages are only counted, to know when a table is buried; none is read or kept.
            intents=discord.Intents(guilds=True, guild_messages=True),
            max_messages=None,
            allowed_mentions=discord.AllowedMentions.none(),
        )
        self.config = config
        self.strain = Strain(config.paced)
        self.pacer = Pacer(config.paced, self.now)
        self.db = Database(config.database)
        self.log = MoveLog(self.db)
        self.points = Points(self.db)
        self.copies = Copies(self.db)
        self.background = Background(self.now)
        self.preferences = Choices(self.db, "preferences", Preferences())
        self.settings = Choices(self.db, "server_settings", ServerSettings())
        chance = chance or random.SystemRandom()
        self.computers = Computers(Worker(self.background))
        # Reviews and puzzles have a process of their own, which yields to the tables.
        self.study = Worker(self.background, niceness=10)
        dealer = Dealer(self._think, chance, self._plays_forced)
        self.tables = Tables(self.log, self.background, dealer, config.pause)
        self.queue = Queue(StoredQueue(self.db), self.tables, self.background, chance)
        self.waiting_room = WaitingRoom(self)
        self.ratings = Ratings(self.db)
        self.contests = Documents(self.db, Contest)
        self.scorecards = Documents(self.db, Scorecard)
        self.director = Director(self.contests, self.background, chance)
        self.herald = Herald(self)
        self.steward = Steward(
            self.director, self.tables, self.background, self.herald.venue, self.herald.table_opened
        )
        self.painter = Painter(self.strain)
        self.publisher = Publisher(self)
        self.tables.clocks.excused = self.publisher.kept_waiting
        self.taps = Throttle(config.taps, 10, self.now)
        self.heavy_work = Throttle(config.heavy_work, 300, self.now)
        self.openings = Throttle(config.tables_opened, 300, self.now)

    def now(self) -> float:
        return discord.utils.utcnow().timestamp()

    @property
    def invite_link(self) -> str:
        return discord.utils.oauth_url(self.application_id or 0, permissions=NEEDED)

    async def setup_hook(self) -> None:
        _tune_collector()
        await self.db.open()
        await asyncio.to_thread(_warm_up)
        log.info("%s", shaping_report())
        await self.add_cog(Gateway(self))
        for cog in _COGS:
            await self.add_cog(cog())
        await self.tree.sync_if_changed()
        await self.tables.restore()
        self.tables.watchers += [
            self.strain.table_changed,
            self.publisher.follow,
            self.queue.follow,
            self._rate_if_closed,
        ]
        await self.publisher.restore()
        await self.queue.restore()
        await self.director.restore()
        self.director.watchers.append(self.herald.follow)
        self.tables.seals.append(
            lambda it: it.kind is Kind.DAILY and it.fixture == day_of(self.now())
        )
        self.background.start(self._rate)

    def _rate_if_closed(self, view: TableView) -> None:
        if view.closed:
            self.background.start(self._rate)

    async def _rate(self) -> None:
        try:
            await self.ratings.catch_up()
        except StoreError as error:
            log.warning("Ratings will be brought up to date later: %s", error)
            self.background.later(_RATING_RETRY_SECONDS, self._rate)

    async def server_reader(self, guild_id: int | None) -> Reader:
        guild = self.get_guild(guild_id or 0)
        return server_reader(
            await self.settings.of(guild_id), guild.preferred_locale if guild else None
        )

    async def _think(self, level: Level, view: SeatView, seed: int) -> Move:
        if level is Level.EXPERT and self.strain.sheds(Shedding.THINKING):
            level = Level.NORMAL
        return await self.computers.move(level, view, seed)

    async def _plays_forced(self, user_id: int) -> bool:
        return (await self.preferences.of(user_id)).plays_forced

    async def on_message(self, message: discord.Message, /) -> None:
        """There are no text commands to look for."""

    async def shut_down(self) -> None:
        """Stop the tables and release the database. Every move is already on disk."""
        await self.background.stop()
        self.painter.close()
        self.computers.worker.stop()
        self.study.stop()
        await self.db.close()

    async def close(self) -> None:
        await self.shut_down()
        await super().close()


def _tune_collector() -> None:
    """A thousand tables are a million objects. Small young collections keep each pause short,
    and a full one, which stops everything to walk them all, comes only every few minutes."""
    gc.set_threshold(1000, 3, 1000)


def _warm_up() -> None:
    warm_up()
    for language in LANGUAGES:
        translator(language)
