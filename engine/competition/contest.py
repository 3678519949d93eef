"""A tournament or a league season. It is stored whole, so new fields need defaults."""

from collections.abc import Iterator
from enum import StrEnum
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct, field

from engine.competition.players import Player
from engine.rules import STANDARD, Rules
from engine.tables.state import Erased, Pace

FEWEST_ENTRANTS, MOST_ENTRANTS = 4, 256
FEWEST_AT_NIGHT = 2


class State(StrEnum):
    SIGN_UP = "sign_up"
    CHECK_IN = "check_in"
    RUNNING = "running"
    PAUSED = "paused"
    FINISHED = "finished"
    CANCELLED = "cancelled"


class Entrant(Struct):
    """One player, or a pair. Known by its index, so never removed once play starts."""

    members: list[Player]
    asked: int | None = None
    """The partner who has yet to accept."""
    checked_in: bool = False
    withdrawn: bool = False
    division: int = 0
    barred_until: float | None = None
    """While they are barred they are not drawn, and only a fixture due later waits for them."""

    @property
    def sits_out(self) -> bool:
        return self.withdrawn or self.erased or self.barred_until is not None

    @property
    def erased(self) -> bool:
        """They, or their partner, have deleted their data."""
        return any(isinstance(member, Erased) for member in self.members)


class Outcome(Struct):
    """By seat. Partners both show their side's figures."""

    points: list[int]
    made: list[int] = field(default_factory=lambda: [0] * 4)
    tricks: list[int] = field(default_factory=lambda: [0] * 4)
    forfeits: list[int] = []
    """Entrants who did not come, or left."""
    played: bool = True
    """Every round was played, so that other tables can be compared with it."""
    totals: list[int | None] | None = None
    """What each seat scored, whoever played it. Other tables are compared with these."""
    took_part: list[int] = []
    """Entrants who played, even if they then left."""
    voided: bool = False

    def totals_by_seat(self) -> list[int | None]:
        return self.totals or list(self.points)


class Leg(Struct):
    """One sitting. `seats` holds entrants, with None for a computer; a pair takes two."""

    seats: list[int | None]
    table_id: int | None = None
    scorecard_id: int | None = None
    outcome: Outcome | None = None
    stopped: bool = False
    """A moderator ended its table, so it waits for the organiser's word."""
    begun: bool = False
    """A round has been entered on its scorecard, so no deadline forfeits it."""
    witnesses: list[int] | None = None
    """Once its scorecard is full, the entrants who can confirm that."""
    awaited: list[int] = []
    """The seats that wait for an earlier table to be played again."""
    corrections: int = 0
    """How often the organiser has set its result."""

    @property
    def entrants(self) -> list[int]:
        return list(dict.fromkeys(it for it in self.seats if it is not None))


class Fixture(Struct):
    legs: list[Leg]
    """The match, and then any extra rounds that a tie needed."""
    channel_id: int | None = None
    came: list[int] = []
    """In a league, the entrants who have sat down to it, whether or not it was then played."""
    overdue: bool = False
    """Its deadline has passed with its scorecard unconfirmed, and the organiser has been told."""
    reopened: int = 0
    """How often it has been set to be played again. Under duplicate it then has its own deals."""
    first_totals: list[int | None] | None = None
    """Of the match that was reopened, with which the other tables are still compared."""


class Stage(Struct):
    """A round of a tournament, or a week of a league."""

    fixtures: list[Fixture]
    key: str
    """A secret, which deals this stage's cards under duplicate scoring."""
    deadline: float | None = None
    reminded: bool = False
    kept_points: dict[int, int] | None = None
    kept_figures: dict[int, list[int]] | None = None
    """As an earlier release counted them. They stand until one of its results is changed."""
    is_due: bool = False
    """Of a league's week: those before it are played or past, so people are called to it."""

    @property
    def has_come(self) -> bool:
        return self.is_due or self.deadline is None


class Need(StrEnum):
    """What a contest can be waiting for."""

    TIME = "time"
    START = "start"
    CHECK_IN = "check_in"
    ACCEPT = "accept"
    PARTNER = "partner"
    """The one who was asked can no longer accept."""
    ROOM = "room"
    """The bot has yet to open the table."""
    OPEN = "open"
    SEAT = "seat"
    FINISH = "finish"
    RULE = "rule"
    """A moderator ended the table, so the organiser sets its result."""
    REPLAY = "replay"
    SCORE = "score"
    CONFIRM = "confirm"
    KEEP = "keep"
    """Nobody at a real table is on Discord, so the organiser keeps its score."""
    APPROVE = "approve"
    """No player can confirm a card, so the organiser does."""
    SETTLE = "settle"
    """A card is past its deadline."""
    BAR = "bar"
    RESUME = "resume"
    NEXT_SEASON = "next_season"


class News(StrEnum):
    ASKED = "asked"
    CHECK_IN = "check_in"
    TOO_FEW = "too_few"
    SOON = "soon"
    CALLED_OFF = "called_off"
    NIGHT_MISSED = "night_missed"
    STAGE = "stage"
    CALL = "call"
    REMINDER = "reminder"
    CAME = "came"
    FORFEIT = "forfeit"
    DEADLINE = "deadline"
    START_MOVED = "start_moved"
    START_MISSED = "start_missed"
    DEADLINES_MOVED = "deadlines_moved"
    STOPPED = "stopped"
    CORRECTED = "corrected"
    VOIDED = "voided"
    REDRAWN = "redrawn"
    UNCONFIRMED = "unconfirmed"
    PARTNER_BARRED = "partner_barred"
    WITHDRAWN = "withdrawn"
    SUBSTITUTE = "substitute"
    PAUSED = "paused"
    NO_THREADS = "no_threads"
    THREADS_LIMITED = "threads_limited"
    WAITING_FOR_THREADS = "waiting_for_threads"
    RESUMED = "resumed"
    CANCELLED = "cancelled"
    MOVED = "moved"
    WINNER = "winner"
    SEASON = "season"
    WANTED = "wanted"


class Notice(Struct):
    """Something to announce. It is stored with its change, so a restart loses none."""

    news: News
    stage: int = 0
    fixture: int = 0
    entrants: list[int] = []
    people: list[Player] = []
    before: list[int | None] = []
    after: list[int | None] = []
    """Each entrant's points, with None for a forfeit."""
    tables: list[tuple[int, int]] = []
    """Each one's stage and fixture."""
    cards: list[int] = []
    """The scorecards that have to be shown again."""
    extra_only: list[tuple[int, int]] = []
    """Those of the tables that lose only an extra round."""
    need: Need | None = None
    called: list[int] | None = None
    """The people whom it mentions. It is fixed, so that a restart knows the post again."""
    is_stage_wide: bool = False


class Contest(Struct):
    id: int
    guild_id: int
    channel_id: int
    organiser: int | None
    """None once they have been erased."""
    name: str
    format: str
    """A key of `formats.FORMATS`."""
    rules: Rules = STANDARD
    pace: Pace = Pace.NORMAL
    duplicate: bool = False
    real_cards: bool = False
    length: int = 4
    """Rounds of a Swiss, or weeks of a league."""
    division_size: int = 8
    week_seconds: int = 7 * 24 * 3600
    season: int = 1
    next_season: int | None = None
    starts_at: float | None = None
    state: State = State.SIGN_UP
    entrants: list[Entrant] = []
    stages: list[Stage] = []
    notices: list[Notice] = []
    told: int = 0
    """How many notices have been announced."""
    message_id: int | None = None
    look_back: bool = True
    created_at: float = 0
    parent_id: int | None = None
    """If its channel is a thread, the channel that holds that."""
    up_at: float = 0
    """When the bot was last known to be up. Kept only while a start or a deadline is ahead."""
    absent: list[int] = []
    """The people who were dropped at the start for not checking in."""
    unpaired: list[int] = []
    """The people who were dropped at the start for having no partner."""
    is_game_night: bool = False
    """It has no organiser to wait for, so it starts with few entrants, or is called off."""
    calls_role: bool = False
    """Whether a game night's announcement mentions the players' role."""
    reminded: bool = False
    finished_at: float | None = None
    """When it first finished. A correction does not make it a newer event."""
    reopened_late: bool = False
    """Its players had gone home, so they open its tables themselves."""
    kept_places: dict[int, int] | None = None
    kept_winners: list[int] | None = None
    """Of an event that finished under an earlier release, until one of its results is changed."""
    last_post: int = 0
    """The message of the last notice that is `told`. A later call may have the very same words."""
    moved_to: int | None = None
    """The channel in which a game night's sign-up went on, as another contest."""

    @property
    def pairs(self) -> bool:
        return self.rules.partners

    @property
    def started(self) -> bool:
        return bool(self.stages)

    @property
    def over(self) -> bool:
        return self.state in (State.FINISHED, State.CANCELLED)

    @property
    def live(self) -> bool:
        return not self.over or self.told < len(self.notices)

    @property
    def current(self) -> int:
        """The last stage whose seats are all known."""
        waiting = (
            number - 1
            for number, stage in enumerate(self.stages)
            if any(fixture.legs[0].awaited for fixture in stage.fixtures)
        )
        return next(waiting, len(self.stages) - 1)

    @property
    def divisions(self) -> int:
        return 1 + max((entrant.division for entrant in self.entrants), default=0)

    @property
    def user_ids(self) -> set[int]:
        named = [it.members for it in self.entrants] + [it.people for it in self.notices]
        ids = [player.id for group in named for player in group]
        ids += [*self.absent, *self.unpaired]
        ids += [called for notice in self.notices for called in notice.called or ()]
        return set(filter(None, [self.organiser, *ids, *(it.asked for it in self.entrants)]))

    def is_whole(self, entrant: Entrant) -> bool:
        """False for half a pair."""
        return len(entrant.members) == 1 + self.pairs

    def entrant_of(self, user_id: int) -> int | None:
        for number, entrant in enumerate(self.entrants):
            if any(member.id == user_id for member in entrant.members):
                return number
        return None

    def half_pair_of(self, user_id: int) -> Entrant | None:
        """Their entry, if it still lacks a partner."""
        number = self.entrant_of(user_id)
        it = None if number is None else self.entrants[number]
        return it if it and not self.is_whole(it) and (it.asked or not it.withdrawn) else None

    def member_at(self, leg: Leg, seat: int) -> Player | None:
        number = leg.seats[seat]
        return (
            None
            if number is None
            else self.entrants[number].members[seat // 2 if self.pairs else 0]
        )

    def withdrawn_from(self, leg: Leg) -> list[int]:
        return [it for it in leg.entrants if self.entrants[it].withdrawn]

    def goes_without(self, stage: int, entrant: int) -> bool:
        """Whether their table is played without them, if it is dealt now."""
        deadline, it = self.stages[stage].deadline, self.entrants[entrant]
        is_back_in_time = deadline and it.barred_until and it.barred_until < deadline
        return it.withdrawn or (it.sits_out and not is_back_in_time)

    def waits_until(self, stage: int, leg: Leg) -> float | None:
        """The end of the last bar that a table has to wait out before it is dealt."""
        expected = (self.entrants[it] for it in leg.entrants if not self.goes_without(stage, it))
        return max((it.barred_until for it in expected if it.barred_until), default=None)

    def rules_of(self, leg_number: int) -> Rules:
        return self.rules.changed({"rounds": 1, "target": 0}) if leg_number else self.rules

    def announce(self, news: News, stage: int = 0, fixture: int = 0, **details: Any) -> None:
        self.notices.append(Notice(news, stage, fixture, **details))


class Slot(NamedTuple):
    """Where a leg is in its contest."""

    stage: int
    fixture: int
    leg: int

    def of(self, contest: Contest) -> Leg:
        return contest.stages[self.stage].fixtures[self.fixture].legs[self.leg]


def copy_of(contest: Contest) -> Contest:
    return msgspec.json.decode(msgspec.json.encode(contest), type=Contest)


def unplayed(contest: Contest) -> Iterator[tuple[Slot, Leg]]:
    for s, stage in enumerate(contest.stages):
        for f, fixture in enumerate(stage.fixtures):
            if fixture.legs[-1].outcome is None and not fixture.legs[-1].awaited:
                yield Slot(s, f, len(fixture.legs) - 1), fixture.legs[-1]


def all_legs(contest: Contest) -> Iterator[tuple[Slot, Leg]]:
    for s, stage in enumerate(contest.stages):
        for f, fixture in enumerate(stage.fixtures):
            for n, leg in enumerate(fixture.legs):
                yield Slot(s, f, n), leg
