"""Builds the coach's use cases."""

import random

from engine.app.coach.hints import Hints
from engine.app.coach.playing_on import PlayingOn
from engine.app.coach.puzzles import Puzzles
from engine.app.coach.reviews import Reviews
from engine.app.coach.unasked import UnaskedReviews
from engine.app.config import Config
from engine.app.limits import Limits
from engine.app.tables.viewing import Viewing
from engine.background import Background
from engine.players.worker import Worker
from engine.store.database import Database
from engine.store.learning import Learning
from engine.store.points import Points
from engine.tables.service import Tables


class Coach:
    def __init__(
        self,
        *,
        config: Config,
        db: Database,
        tables: Tables,
        viewing: Viewing,
        points: Points,
        limits: Limits,
        worker: Worker,
        study: Worker,
        background: Background,
        chance: random.Random,
    ) -> None:
        learning = Learning(db, background.now)
        self.hints = Hints(
            tables=tables,
            viewing=viewing,
            worker=worker,
            guides=config.guide_advises,
        )
        self.reviews = Reviews(
            viewing=viewing, points=points, learning=learning, study=study, limits=limits
        )
        self.unasked = UnaskedReviews(
            tables=tables,
            reviews=self.reviews,
            learning=learning,
            background=background,
            enabled=config.reviews_unasked,
        )
        tables.watchers.append(self.unasked.follow)
        self.playing_on = PlayingOn(tables=tables, viewing=viewing, limits=limits)
        self.puzzles = Puzzles(
            viewing=viewing,
            learning=learning,
            study=study,
            background=background,
            chance=chance,
        )
