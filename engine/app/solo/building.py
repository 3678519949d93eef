"""Builds the use cases of playing alone."""

import random

from engine.app.coach.building import Coach
from engine.app.config import Config
from engine.app.limits import Limits
from engine.app.players.boards import Boards
from engine.app.solo.challenges import Challenges
from engine.app.solo.daily import Daily
from engine.app.solo.daily_expert import DailyExpert
from engine.app.solo.home import Homes
from engine.app.solo.ladder import Ladder
from engine.app.solo.reminders import DirectMessages, Reminders
from engine.app.tables.invitations import Invitations
from engine.app.tables.spoilers import Spoilers
from engine.background import Background
from engine.players.computers import Computers
from engine.players.worker import Worker
from engine.store.challenges import ChallengeBook
from engine.store.daily import DailyBook
from engine.store.daily_experts import ExpertScores
from engine.store.database import Database
from engine.store.deal_sets import DealSets
from engine.store.log import MoveLog
from engine.store.moderation import Bars
from engine.store.points import Points
from engine.store.reminders import StoredReminders
from engine.store.settings import Choices
from engine.tables.choices import Preferences, ServerSettings
from engine.tables.dealer import Dealer
from engine.tables.service import Tables


class Solo:
    def __init__(
        self,
        *,
        config: Config,
        direct: DirectMessages,
        db: Database,
        tables: Tables,
        moves: MoveLog,
        points: Points,
        boards: Boards,
        coach: Coach,
        spoilers: Spoilers,
        invitations: Invitations,
        settings: Choices[ServerSettings],
        preferences: Choices[Preferences],
        bars: Bars,
        limits: Limits,
        study: Worker,
        background: Background,
        chance: random.Random,
    ) -> None:
        now = background.now
        self.daily_expert = DailyExpert(
            scores=ExpertScores(db),
            deal_sets=DealSets(db),
            dealer=Dealer(Computers(study, background).move, chance),
            background=background,
            plays=config.expert_plays_daily,
        )
        self.daily = Daily(
            tables=tables,
            moves=moves,
            deal_sets=DealSets(db),
            expert=self.daily_expert,
            book=DailyBook(db),
            points=points,
            settings=settings,
            limits=limits,
            now=now,
        )
        self.reminders = Reminders(
            stored=StoredReminders(db),
            daily=self.daily,
            book=DailyBook(db),
            bars=bars,
            settings=settings,
            preferences=preferences,
            messages=direct,
            limits=limits,
            background=background,
        )
        self.challenges = Challenges(
            tables=tables,
            moves=moves,
            book=ChallengeBook(db),
            spoilers=spoilers,
            invitations=invitations,
            bars=bars,
            limits=limits,
            now=now,
        )
        self.ladder = Ladder(db=db, tables=tables, limits=limits)
        self.homes = Homes(
            tables=tables,
            points=points,
            boards=boards,
            ladder=self.ladder,
            daily=self.daily,
            challenges=self.challenges,
            reviews=coach.reviews,
            puzzles=coach.puzzles,
            now=now,
        )
