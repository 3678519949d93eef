"""The Discord client: builds the App, and around it the live messages and the features."""

import asyncio
import gc
import logging
import random
import time
from functools import partial

import discord
from discord.ext import commands as ext

from cogs.commands.calls import Calls
from cogs.commands.challenge import Challenges
from cogs.commands.coach import Coach
from cogs.commands.contests.commands import League, Tournament
from cogs.commands.contests.entrants import Entrants
from cogs.commands.contests.next_steps import NextSteps
from cogs.commands.daily import Daily
from cogs.commands.drafts import Retyping
from cogs.commands.game_night import GameNights
from cogs.commands.help import Help
from cogs.commands.home import Home
from cogs.commands.ladder import Ladder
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
from cogs.delivery.delivery import connect
from cogs.delivery.discord_insides import skip_components
from cogs.delivery.refusal_log import as_trace, refusal_log
from cogs.following.audiences import Audiences
from cogs.following.contests import ContestMessages
from cogs.following.fixture_rooms import FixtureRooms, find_room
from cogs.following.reminders import DiscordDirectMessages
from cogs.following.routines import DiscordOutlet
from cogs.following.scorecards import Copies
from cogs.following.waiting_room import WaitingRoom
from cogs.gateway import Gateway
from cogs.kit.answering import Answering
from cogs.kit.feature import Router
from cogs.kit.place import NEEDED
from cogs.kit.request import display_in
from cogs.screens.parts import Display, to
from cogs.sync import CommandSync, installs_on_accounts
from engine.app.app import App
from engine.app.config import Config
from engine.app.front_end import FrontEnd
from engine.background import Background
from renderers import draw_hand, draw_table, shaping_report, warm_up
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
            http_trace=as_trace(refusal_log(time.monotonic)),
        )
        self.config = config
        skip_components(self, tuple(f"{to(it)}:" for it in ("play", "bid", "choose")))
        background = Background(self.now, self.monotonic)
        self.delivery = delivery = connect(self, background, config, quick=(draw_hand, draw_table))
        front_end = FrontEnd(
            capacity=delivery.load,
            outlet=DiscordOutlet(client=self, channels=delivery.unhurried, now=self.now),
            find_room=partial(find_room, self, delivery.channels),
            direct=DiscordDirectMessages(channels=delivery.channels, unhurried=delivery.unhurried),
        )
        self.app = app = App(
            config=config, front_end=front_end, background=background, chance=chance
        )
        self.audiences = audiences = Audiences(
            delivery=delivery,
            tables=app.tables,
            messages=app.messages,
            guide=app.hints.guide,
            once_rated=app.once_rated,
            display_in=self._display_in,
        )
        waiting_room = WaitingRoom(
            delivery=delivery, queue=app.queue, tables=app.tables, audiences=audiences
        )
        rooms = FixtureRooms(
            delivery=delivery,
            audiences=audiences,
            contests=app.contests,
            display_in=self._display_in,
        )
        self._contests = contests = ContestMessages(
            app=app, delivery=delivery, rooms=rooms, display_in=self._display_in
        )
        app.tables.keepers.append(audiences)
        app.tables.watchers += [audiences.follow, rooms.follow, contests.follow_table]
        avatars = delivery.pictures.avatars
        avatars.watchers.append(audiences.show_face)
        app.verdicts.watchers.append(audiences.amend)
        app.daily_expert.watchers.append(audiences.amend)
        app.privacy.watchers += [audiences.forget, avatars.forget, delivery.tokens.courier.forget]
        app.queue.watchers.append(waiting_room.follow)
        app.queue.match_watchers.append(waiting_room.matched)
        app.contests.watchers.append(contests.follow)

        self._answering = answering = Answering(
            app=app,
            delivery=delivery,
            tell_in_place=audiences.tell_in_hand,
            answered=audiences.lend_token,
        )
        app.privacy.watchers.append(answering.drafts.forget)
        plain = (
            GameNights,
            Leaderboard,
            Moderate,
            MyData,
            Options,
            Profiles,
            Puzzles,
            Replay,
            Retyping,
            ServerSetup,
            Settings,
        )
        at_tables = (
            Calls,
            Challenges,
            Coach,
            Daily,
            Help,
            Home,
            Ladder,
            Moderation,
            OwnPreferences,
            Play,
            Watch,
        )
        lobby = Lobby(answering, audiences)
        self.tree.add_command(lobby.member_menu())
        self._features = [
            *(feature(answering) for feature in plain),
            *(feature(answering, audiences) for feature in at_tables),
            *(
                feature(answering, contests)
                for feature in (Tournament, League, Entrants, NextSteps)
            ),
            Welcome(answering, app.planning, config.welcomes),
            lobby,
            Scorecards(answering, Copies(delivery.channels, background.monotonic)),
            Quickplay(answering, waiting_room),
            Rematch(answering, audiences, waiting_room),
        ]
        self.router = Router(self._features)
        self.gateway = Gateway(
            app=app, answering=answering, router=self.router, audiences=audiences, contests=contests
        )
        self.command_sync = CommandSync(self.tree, app.messages)

    def now(self) -> float:
        return discord.utils.utcnow().timestamp()

    def monotonic(self) -> float:
        return time.monotonic()

    async def _display_in(self, guild_id: int | None) -> Display:
        settings = await self.app.messages.settings_of(guild_id)
        return display_in(self, guild_id, settings.language)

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
        await self.audiences.restore()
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
        self.delivery.tokens.courier.stop()
        await self.app.stop()
        self.delivery.pictures.close()

    async def close(self) -> None:
        await self._answering.stop()
        await self.shut_down()
        await super().close()


def _tune_collector() -> None:
    """A thousand tables are a million objects. Small young collections keep each pause short,
    and a full one, which stops everything to walk them all, comes seldom."""
    gc.set_threshold(2000, 3, 2000)


def load_fonts_and_words() -> None:
    warm_up()
    for language in LANGUAGES:
        translator(language)
