"""Builds the services and the use cases, and starts and stops them."""

import asyncio
import random

from cachetools import LRUCache

from engine.app.availability import Availability
from engine.app.caller import Caller, Place, Rights
from engine.app.coach.building import Coach
from engine.app.config import Config
from engine.app.contests.entries import Entries
from engine.app.contests.organising import Organising
from engine.app.contests.scorecards import Scorecards
from engine.app.front_end import FrontEnd
from engine.app.limits import Limits
from engine.app.messages import Messages
from engine.app.players.boards import Boards
from engine.app.players.preferences import PlayerPreferences
from engine.app.privacy import Privacy
from engine.app.servers.departures import Departures
from engine.app.servers.game_nights import GameNights
from engine.app.servers.moderation import Moderation
from engine.app.servers.panels import Panels
from engine.app.servers.planning import Planning
from engine.app.servers.posts import Posts
from engine.app.servers.roles import Roles
from engine.app.servers.schedule import Schedule
from engine.app.servers.settings import PlaceSettings
from engine.app.solo.building import Solo
from engine.app.tables.invitations import Invitations
from engine.app.tables.lobby_options import LobbyOptions
from engine.app.tables.playing import Playing
from engine.app.tables.public_tables import PublicTables
from engine.app.tables.seating import Seating
from engine.app.tables.spoilers import Spoilers
from engine.app.tables.verdicts import Verdicts
from engine.app.tables.viewing import Viewing
from engine.background import Background
from engine.competition.contest import Contest, Slot
from engine.competition.contests import Contests
from engine.competition.fixture_tables import FixtureTables, Room
from engine.competition.matchmaking import Queue
from engine.competition.scorecard import Scorecard
from engine.players.computers import Computers
from engine.players.worker import Worker
from engine.store.challenges import ChallengeBook
from engine.store.daily import DailyBook
from engine.store.database import Database
from engine.store.documents import Documents
from engine.store.jobs import RoleHolders
from engine.store.log import MoveLog
from engine.store.moderation import Bars
from engine.store.numbers import restored_at
from engine.store.points import Points
from engine.store.queue import StoredQueue
from engine.store.ratings import Ratings
from engine.store.scrubber import Scrubber
from engine.store.settings import Choices
from engine.store.trophies import Trophies
from engine.store.upgrade import finish_upgrade
from engine.store.upgrade_copies import UpgradeCopies
from engine.tables.choices import Preferences, ServerSettings
from engine.tables.dealer import Dealer
from engine.tables.service import Tables
from engine.tables.state import Person
from engine.tables.views import TableView

_PEOPLE_REMEMBERED = 20_000


class App:
    def __init__(
        self,
        *,
        config: Config,
        front_end: FrontEnd,
        background: Background,
        chance: random.Random | None = None,
    ) -> None:
        """`chance` shuffles the cards; it is the operating system's unless a test gives one."""
        chance = chance or random.SystemRandom()
        self.config, self._front_end = config, front_end
        self.now = now = background.now
        self._started = self._restored_at = 0.0

        # Services. They trust their callers, so a request never reaches them but by a use case.
        self.background = background
        spares = (Worker(background) for _number in range(config.expert_workers - 1))
        self.computers = Computers(Worker(background), background, *spares)
        self.limits = limits = Limits(
            config=config,
            capacity=front_end.capacity,
            computers=self.computers,
            background=background,
        )
        self.db = db = Database(config.database)
        self.preferences = Choices(db, "preferences", Preferences())
        self.settings = Choices(db, "server_settings", ServerSettings())
        self.messages = Messages(db=db, preferences=self.preferences, settings=self.settings)
        # Reviews and puzzles have a process of their own, which yields to the tables.
        self.study = Worker(background, niceness=10)
        moves = MoveLog(db)
        dealer = Dealer(self.computers.move, chance)
        self.tables = tables = Tables(
            moves, background, dealer, config.pause, self.preferences.cache.get
        )
        self.queue = queue = Queue(
            store=StoredQueue(db), tables=tables, background=background, chance=chance
        )
        self._ratings, points = Ratings(db), Points(db)
        stored, cards = Documents(db, Contest), Documents(db, Scorecard)
        self._scrubber = scrubber = Scrubber(
            db=db,
            background=background,
            is_quiet=self._is_quiet,
            stop_clocks=self._wait_for_storage,
        )
        self._bars = bars = Bars(db, scrubber, background)
        self.contests = contests = Contests(
            store=stored, background=background, chance=chance, barred_until=bars.until
        )
        self.fixture_tables = FixtureTables(
            contests=contests, tables=tables, background=background, find_room=self._find_room
        )
        self.schedule = schedule = Schedule(
            db=db, settings=self.settings, outlet=front_end.outlet, background=background
        )
        self.planning = planning = Planning(
            db=db, schedule=schedule, settings=self.settings, background=background
        )
        self.verdicts = verdicts = Verdicts(
            db=db,
            moves=moves,
            ratings=self._ratings,
            tables=tables,
            contests=contests,
            background=background,
            results_changed=planning.results_changed,
        )
        self.once_rated = verdicts.once_rated
        self.departures = Departures(
            db=db,
            tables=tables,
            contests=contests,
            schedule=schedule,
            planning=planning,
            settings=self.settings,
            ratings=self._ratings,
            bars=bars,
            scrubber=scrubber,
            background=background,
        )
        self._seen_at: LRUCache[int, float] = LRUCache(_PEOPLE_REMEMBERED)
        contests.watchers.append(self._count_if_duplicate)
        tables.watchers += [queue.follow, self._count_if_closed]

        # Use cases.
        spoilers = Spoilers(book=ChallengeBook(db), now=now)
        self.viewing = viewing = Viewing(tables, spoilers)
        self.seating = Seating(
            db=db,
            tables=tables,
            viewing=viewing,
            bars=bars,
            limits=limits,
            idle_for=self._idle_for,
            now=now,
        )
        self.moderation = Moderation(
            db=db,
            tables=tables,
            queue=queue,
            bars=bars,
            contests=contests,
            verdicts=verdicts,
            now=now,
        )
        self.invitations = Invitations(
            tables=tables, viewing=viewing, queue=queue, preferences=self.preferences, limits=limits
        )
        self.lobby_options = LobbyOptions(tables=tables, viewing=viewing, limits=limits)
        self.playing = Playing(
            tables=tables,
            viewing=viewing,
            limits=limits,
            is_from_before_restore=self._is_from_before_restore,
        )
        self.public_tables = PublicTables(
            queue=queue, ratings=self._ratings, bars=bars, limits=limits, now=now
        )
        self._coach = coach = Coach(
            config=config,
            db=db,
            tables=tables,
            viewing=viewing,
            points=points,
            limits=limits,
            worker=self.computers.worker,
            study=self.study,
            background=background,
            chance=chance,
        )
        self.hints, self.reviews = coach.hints, coach.reviews
        self.playing_on, self.puzzles = coach.playing_on, coach.puzzles
        self.boards = Boards(
            db=db,
            points=points,
            ratings=self._ratings,
            preferences=self.preferences,
            settings=self.settings,
            is_from_before_restore=self._is_from_before_restore,
            announce=planning.announce_season_in,
            results_changed=planning.results_changed,
            now=now,
        )
        solo = Solo(
            config=config,
            direct=front_end.direct,
            db=db,
            tables=tables,
            moves=moves,
            points=points,
            boards=self.boards,
            coach=coach,
            spoilers=spoilers,
            invitations=self.invitations,
            settings=self.settings,
            preferences=self.preferences,
            bars=bars,
            limits=limits,
            study=self.study,
            background=background,
            chance=chance,
        )
        self.daily, self.daily_expert = solo.daily, solo.daily_expert
        self.reminders, self.homes = solo.reminders, solo.homes
        self.challenges, self.ladder = solo.challenges, solo.ladder
        self.availability = Availability(
            db=db,
            background=background,
            contests=contests,
            queue=queue,
            schedule=schedule,
            others=(tables.clocks, self.departures, self.reminders),
        )
        self.player_preferences = PlayerPreferences(
            db=db, preferences=self.preferences, points=points, queue=queue
        )
        self.game_nights = GameNights(
            schedule=schedule,
            settings=self.settings,
            contests=contests,
            stored=stored,
            limits=limits,
        )
        self.place_settings = PlaceSettings(
            db=db,
            settings=self.settings,
            queue=queue,
            schedule=schedule,
            planning=planning,
            game_nights=self.game_nights,
            zone_changed=self.daily.follow_calendars,
            now=now,
        )
        self.roles = Roles(
            schedule=schedule,
            settings=self.settings,
            trophies=Trophies(db),
            holders=RoleHolders(db),
            limits=limits,
        )
        self._panels = panels = Panels(
            queue=queue,
            points=points,
            outlet=front_end.outlet,
            changed=planning.waiting_changed,
            now=now,
        )
        Posts(
            schedule=schedule,
            settings=self.settings,
            boards=self.boards,
            points=points,
            book=DailyBook(db),
            trophies=Trophies(db),
            panels=panels,
        )
        queue.watchers.append(panels.follow_queue)
        contests.watchers.append(planning.contest_changed)
        tables.watchers += [planning.table_changed, panels.follow_table]
        self.entries = Entries(
            contests=contests,
            stored=stored,
            fixture_tables=self.fixture_tables,
            tables=tables,
            limits=limits,
            bars=bars,
            now=now,
        )
        self.organising = Organising(
            contests=contests,
            stored=stored,
            entrants=self.entries,
            limits=limits,
            bars=bars,
            verdicts=verdicts,
            now=now,
        )
        self.scorecards = Scorecards(
            cards=cards,
            contests=contests,
            limits=limits,
            is_from_before_restore=self._is_from_before_restore,
            now=now,
        )
        self.privacy = Privacy(
            db=db,
            scrubber=scrubber,
            tables=tables,
            queue=queue,
            contests=contests,
            stored=stored,
            scorecards=self.scorecards,
            preferences=self.preferences,
            settings=self.settings,
            verdicts=verdicts,
            limits=limits,
            roles=self.roles,
            results_changed=planning.results_changed,
            now=now,
        )

    async def start(self) -> None:
        """Carry on from the database. No clock waits on a person until `go_online`."""
        await self.db.open()
        await finish_upgrade(self.db, self.now())
        self._started = asyncio.get_running_loop().time()
        self._restored_at = await restored_at(self.db, self.now())
        UpgradeCopies(self.db.path, self.background).remove_when_old()
        await self._bars.restore()
        # No clock runs yet, so there is no quieter moment.
        await self._scrubber.scrub(whatever_the_size=True)
        await self.contests.restore()
        await self.planning.restore()
        await self.tables.restore()
        for view in self.tables.views():
            self._panels.follow_table(view)
        await self.queue.restore()
        await self.departures.restore()
        await self.moderation.unseat_the_barred()
        await self.daily.follow_calendars()
        self.daily_expert.catch_up_soon()
        self._coach.unasked.wake()
        self.verdicts.catch_up_soon()

    def go_online(self) -> None:
        self.availability.set_online(True)

    def go_offline(self) -> None:
        """People cannot be reached, so nobody's time may run."""
        self.availability.set_online(False)

    async def stop(self) -> None:
        """Stop the tables and release the database. Every move is already on disk."""
        self.schedule.hold()
        await self.background.stop()
        await self.contests.stop()
        self.computers.stop()
        self.study.stop()
        await self.db.close()

    async def caller(
        self, person: Person, rights: Rights, place: Place, button_age: float | None = None
    ) -> Caller:
        """`button_age` is the seconds since a tapped message was drawn. Raises StoreError."""
        self.availability.check_clock()
        uptime = asyncio.get_running_loop().time() - self._started
        drawn_at = self.now() - button_age if button_age and button_age > uptime else None
        preferences = await self.preferences.of(person.id)
        await self.tables.shelf.fetch_for(person.id)
        settings = await self.settings.of(person.place_id)
        self._seen_at[person.id], now = self.background.monotonic(), self.now()
        barred_until = self._bars.until(person.id, person.guild_id, now)
        return Caller(person, rights, place, preferences, settings, drawn_at, barred_until)

    def _is_from_before_restore(self, caller: Caller) -> bool:
        """Turns, seasons and a scorecard's versions are counted again from the backup's."""
        return caller.button_predates(self._restored_at, margin=0)

    async def _find_room(self, contest: Contest, slot: Slot) -> Room:
        language = (await self.settings.of(contest.guild_id)).language
        return await self._front_end.find_room(contest, slot, language)

    def _idle_for(self, user_id: int) -> float | None:
        seen_at = self._seen_at.get(user_id)
        return None if seen_at is None else self.background.monotonic() - seen_at

    def _wait_for_storage(self) -> None:
        self.availability.wait_for_storage()

    def _is_quiet(self) -> bool:
        return self.tables.are_unhurried

    def _count_if_closed(self, view: TableView) -> None:
        if view.closed:
            self.verdicts.catch_up_soon()

    def _count_if_duplicate(self, contest: Contest) -> None:
        if contest.duplicate:
            self.verdicts.catch_up_soon()
