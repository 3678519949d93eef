"""The Discord client: builds the App, and around it the publishers and the features."""

import asyncio
import gc
import logging
import random
import time

import discord
from discord.ext import commands as ext

from cogs.commands.calls import Calls
from cogs.commands.coach import Coach
from cogs.commands.contests.commands import League, Tournament
from cogs.commands.contests.entrants import Entrants
from cogs.commands.daily import Daily
from cogs.commands.game_night import GameNights
from cogs.commands.help import Help
from cogs.commands.leaderboard import Leaderboard
from cogs.commands.lobby import Lobby
from cogs.commands.membership import Membership
from cogs.commands.moderation import Moderate, Moderation
from cogs.commands.mydata import MyData
from cogs.commands.options import Options
from cogs.commands.play import Play
from cogs.commands.preferences import OwnPreferences
from cogs.commands.profile import Profiles
from cogs.commands.puzzle import Puzzles
from cogs.commands.quickplay import Quickplay
from cogs.commands.rematch import Rematch
from cogs.commands.replay import Replay
from cogs.commands.scorecards import Scorecards
from cogs.commands.server_setup import ServerSetup
from cogs.commands.settings import Settings
from cogs.commands.watch import Watch
from cogs.commands.welcome import Welcome
from cogs.gateway import Gateway
from cogs.kit.answering import Answering
from cogs.kit.feature import Router
from cogs.kit.paint import Painter
from cogs.kit.place import NEEDED
from cogs.kit.refusal_log import refusal_log
from cogs.kit.tokens import Tokens
from cogs.publishing.channels import Channels
from cogs.publishing.contest_publisher import ContestPublisher
from cogs.publishing.outlet import DiscordOutlet
from cogs.publishing.pacer import Pacer
from cogs.publishing.publisher import Publisher
from cogs.publishing.slow_lane import SlowLane
from cogs.publishing.token_channels import TokenChannels
from cogs.publishing.waiting_room import WaitingRoom
from cogs.sync import CommandSync, installs_on_accounts
from engine.app.app import App
from engine.app.config import Config
from renderers import shaping_report, warm_up
from words import LANGUAGES, translator

log = logging.getLogger(__name__)


class CallBreakBot(ext.AutoShardedBot):
    def __init__(self, config: Config, chance: random.Random | None = None) -> None:
        """`chance` shuffles the cards; it is the operating system's unless a test gives one."""
        super().__init__(
            command_prefix=(),
            help_command=None,
            # Messages are only counted, to know when a table is buried; none is read or kept.
            intents=discord.Intents(guilds=True, guild_messages=True),
            max_messages=None,
            allowed_mentions=discord.AllowedMentions.none(),
            http_trace=refusal_log(time.monotonic),
        )
        self.config = config
        self.app = app = App(config, chance, self.now, self.monotonic)
        self._painter = Painter(app.load)
        background, pause = app.background, config.pause
        tokens = Tokens(self, self._painter, app.load, background)
        pacer = Pacer(config.paced, background.monotonic)
        channels = Channels(self, self._painter, pacer, app.messages)
        lane = SlowLane(
            self, self._painter, pacer, app.messages, config.paced, background.monotonic
        )
        app.schedule.outlet = DiscordOutlet(self, lane, app.now)
        token_channels = TokenChannels(self, tokens, app.messages, background)
        self._publisher = publisher = Publisher(
            app.tables,
            app.messages,
            channels,
            token_channels,
            tokens,
            background,
            app.load,
            app.hints.guide,
            pause,
        )
        waiting_room = WaitingRoom(app.queue, app.tables, publisher, background, tokens, pause)
        contests = ContestPublisher(
            app.contests, app.scorecards, publisher, channels, lane, background, pause
        )
        self._contests = contests
        _subscribe(app, publisher, waiting_room, contests)

        answering = Answering(app, tokens)
        answering.tell_in_place = publisher.tell_in_hand
        answering.lend_token = publisher.lend_token
        plain = (
            GameNights,
            Leaderboard,
            Moderate,
            MyData,
            Options,
            Profiles,
            Puzzles,
            Replay,
            Scorecards,
            ServerSetup,
            Settings,
        )
        at_tables = (Calls, Coach, Daily, Help, Moderation, OwnPreferences, Play, Watch)
        lobby = Lobby(answering, publisher)
        self.tree.add_command(lobby.member_menu())
        self._features = [
            *(feature(answering) for feature in plain),
            *(feature(answering, publisher) for feature in at_tables),
            *(feature(answering, contests) for feature in (Tournament, League, Entrants)),
            Welcome(answering, publisher, app.planning, config.welcomes),
            lobby,
            Quickplay(answering, waiting_room),
            Rematch(answering, publisher, waiting_room),
        ]
        self.router = Router(self._features)
        self.gateway = Gateway(app, answering, self.router, publisher, contests)
        self.command_sync = CommandSync(self.tree, app.messages)

    def now(self) -> float:
        return discord.utils.utcnow().timestamp()

    def monotonic(self) -> float:
        return time.monotonic()

    @property
    def invite_link(self) -> str:
        return discord.utils.oauth_url(self.application_id or 0, permissions=NEEDED)

    @property
    def own_account_link(self) -> str | None:
        """Installs the commands on a person's account, if the application allows that."""
        if not installs_on_accounts(self):
            return None
        link = discord.utils.oauth_url(self.application_id or 0, scopes=["applications.commands"])
        return f"{link}&integration_type=1"

    async def setup_hook(self) -> None:
        _tune_collector()
        await asyncio.to_thread(load_fonts_and_words)
        log.info("%s", shaping_report())
        await self.app.start()
        self._contests.restore()
        await self._publisher.restore()
        await self.add_features()
        await self.command_sync.at_start()

    async def add_features(self) -> None:
        membership = Membership(self, self.app.departures, self.app.roles)
        for cog in (self.gateway, membership, *self._features):
            await self.add_cog(cog)

    async def on_message(self, message: discord.Message, /) -> None:
        """There are no text commands to look for."""

    async def shut_down(self) -> None:
        """Stop the tables and release the database. Every move is already on disk."""
        await self.app.stop()
        self._painter.close()

    async def close(self) -> None:
        await self.shut_down()
        await super().close()


def _subscribe(
    app: App, publisher: Publisher, waiting_room: WaitingRoom, contests: ContestPublisher
) -> None:
    def kept_waiting(table_id: int, since: float) -> bool:
        view = app.tables.view(table_id)
        uncalled = view is not None and contests.kept_waiting(view, since)
        return uncalled or publisher.kept_waiting(table_id, since)

    app.tables.watchers.append(publisher.follow)
    app.tables.clocks.excused = kept_waiting
    app.privacy.watchers.append(publisher.forget)
    app.queue.changed, app.queue.matched = waiting_room.follow, waiting_room.matched
    app.contests.watchers.append(contests.follow)
    app.fixture_tables.venue, app.fixture_tables.opened = contests.venue, contests.table_opened


def _tune_collector() -> None:
    """A thousand tables are a million objects. Small young collections keep each pause short,
    and a full one, which stops everything to walk them all, comes only every few minutes."""
    gc.set_threshold(1000, 3, 1000)


def load_fonts_and_words() -> None:
    warm_up()
    for language in LANGUAGES:
        translator(language)
