"""Why the answer is no. `words.refusals` has a sentence for every code."""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum, auto
from typing import Any


class Refused(Exception):
    """A request that cannot be met: a code, and the facts that its sentence needs."""

    code: StrEnum

    def __init__(self, code: StrEnum, /, **facts: Any) -> None:
        super().__init__(code)
        self.code = code
        self.facts = facts


@contextmanager
def about(**facts: Any) -> Iterator[None]:
    """Tells a refusal from within which `field`, `line` and `typed` value it is about."""
    try:
        yield
    except Refused as refusal:
        refusal.facts = facts | refusal.facts
        raise


class Why(StrEnum):
    """Every code but those for a move against the rules, which are `engine.rules.Reason`."""

    # Anything
    OLD_BUTTON = auto()
    TOO_MANY_TAPS = auto()
    TOO_OFTEN = auto()
    BUSY = auto()
    EXPERTS_BUSY = auto()
    WRONG_CHANNEL = auto()
    NEEDS_PERMISSIONS = auto()
    NEEDS_TEXT_CHANNEL = auto()
    THREAD_REFUSED = auto()
    NOT_MANAGER = auto()
    NOT_A_CHOICE = auto()
    BIDS_CROSS = auto()
    TOTAL_OUT_OF_REACH = auto()

    # Tables
    CLOSED = auto()
    STARTED = auto()
    NOT_STARTED = auto()
    SEAT_TAKEN = auto()
    TABLE_FULL = auto()
    NOT_SEATED = auto()
    NO_TABLE = auto()
    SEATED_ELSEWHERE = auto()
    PLAYER_ELSEWHERE = auto()
    TOO_MANY_TABLES = auto()
    NOT_HOST = auto()
    TOO_LATE = auto()
    AWAY = auto()
    PAUSED = auto()
    HOST_ONLY = auto()
    NOT_INVITED = auto()
    TOO_MANY_INVITED = auto()
    SEAT_HELD = auto()
    NO_SEAT_TO_TAKE = auto()
    WAITING = auto()
    NO_LOOKING_BACK = auto()
    FIXED_TABLE = auto()
    NOT_IN_REMATCH = auto()
    NO_PUBLIC_TABLES = auto()
    NOT_MODERATOR = auto()
    NONE_TO_END = auto()
    WHICH_TABLE = auto()

    # Calling people
    SIT_TO_CALL = auto()
    NO_ROLE_TO_CALL = auto()
    ROLE_CANNOT_BE_CALLED = auto()
    NO_SEAT_TO_OFFER = auto()
    CALLED_LATELY = auto()
    NOT_QUEUED = auto()
    NOT_MENTIONS = auto()
    TOO_MANY_MENTIONS = auto()
    IS_A_BOT = auto()
    NO_UNDO = auto()
    NOTHING_TO_UNDO = auto()

    # Where the bot is no member
    NEEDS_BOT = auto()
    THREAD_NEEDS_BOT = auto()
    SLOW_NEEDS_BOT = auto()
    KEPT_PRIVATE = auto()
    NEEDS_EXTERNAL_APPS = auto()
    NO_BOT_USER = auto()
    NOT_IN_THREAD = auto()
    NEEDS_CONNECT = auto()
    NO_PRIVATE_THREADS = auto()

    # Keeping order
    NOT_AGREED = auto()
    TERMS_CHANGED = auto()
    REMOVED = auto()
    NOT_A_PLAYER = auto()
    NOT_STALLED = auto()
    MODERATORS_ONLY = auto()
    OWN_MATCH = auto()
    LADDER_LEFT_ALONE = auto()
    LADDER_SETBACK = auto()
    CANNOT_VOID = auto()
    ALREADY_VOID = auto()
    BARRED = auto()
    MEMBER_BARRED = auto()
    NOT_BARRED = auto()
    WAITS_OUT_BAR = auto()
    LEFT_PUBLIC_TABLE = auto()

    # Looking on, and looking back
    NONE_TO_WATCH = auto()
    CANNOT_WATCH = auto()
    TOO_MANY_SPECTATORS = auto()
    ALREADY_HERE = auto()
    RESTRICTED_CHANNEL = auto()
    CHANNEL_FULL = auto()
    NOT_YOUR_COPY = auto()
    OUT_OF_SIGHT = auto()
    SEALED = auto()
    STILL_PLAYING = auto()
    NEVER_DEALT = auto()
    ANONYMOUS = auto()
    NO_MATCHES = auto()
    DAILY_UNFINISHED = auto()
    DAILY_UNPLAYED = auto()
    DAILY_ELSEWHERE = auto()
    CANNOT_DM = auto()
    ERASING_SEATED = auto()

    # Challenges
    NO_CHALLENGE = auto()
    NOT_CHALLENGED = auto()
    NOBODY_TO_CHALLENGE = auto()
    CHALLENGE_FULL = auto()
    CHALLENGE_OVER = auto()
    TOO_MANY_CHALLENGES = auto()
    NOT_A_SOURCE = auto()
    CAN_STILL_PLAY = auto()
    TRY_UNDER_WAY = auto()

    # The coach
    COACH_BUSY = auto()
    NO_HINTS = auto()
    NOTHING_TO_REVIEW = auto()
    NOT_DEALT_IN = auto()

    # Contests
    NO_CONTEST = auto()
    CONTEST_OVER = auto()
    CONTEST_MOVED = auto()
    CONTEST_STARTED = auto()
    NOT_RUNNING = auto()
    CONTEST_FULL = auto()
    TOO_FEW = auto()
    ENTERED = auto()
    NOT_ENTERED = auto()
    NAME_TAKEN = auto()
    NO_FIXTURE = auto()
    NOT_FINISHED = auto()
    NOT_ORGANISER = auto()
    TOO_MANY_CONTESTS = auto()
    DUPLICATE_NEEDS_DEALER = auto()
    DUPLICATE_HAS_NO_TARGET = auto()
    GUESTS_NEED_REAL_CARDS = auto()
    GUESTS_IN_PAIRS = auto()
    GUESTS_ALONE = auto()
    GUESTS_BY_NAME = auto()
    NO_SUBSTITUTE = auto()
    BOT_AS_SUBSTITUTE = auto()
    BAD_START = auto()

    # What people type
    NEEDS_HOUR = auto()
    DOUBTFUL_TIME = auto()
    NEEDS_TIME_ZONE = auto()
    UNKNOWN_TIME_ZONE = auto()
    WHICH_TIME_ZONE = auto()
    UNREAD_WORD = auto()
    NEEDS_NUMBER = auto()
    DOUBTFUL_POINTS = auto()
    NAME_TOO_LONG = auto()
    INVISIBLE_NAME = auto()
    NAME_REPEATED = auto()
    DOUBTFUL_LIST = auto()
    DOUBTFUL_LINE = auto()
    DOUBTFUL_NAME = auto()
    NO_NAMES = auto()

    # Scorecards
    CARD_PLAYERS = auto()
    PAIRS_NEED_FOUR = auto()
    NOT_A_PERSON_HERE = auto()
    BLANK_PLAYER = auto()
    DOUBTFUL_PLAYERS = auto()
    FOUR_NUMBERS = auto()
    BID_RANGE = auto()
    TRICKS_RANGE = auto()
    TRICKS_TOTAL = auto()
    UNREADABLE_NUMBER = auto()
    ONE_NUMBER_EACH = auto()
    DOUBTFUL_NUMBERS = auto()
    NOTHING_TO_CORRECT = auto()
    EARLIER_ROUND_FIRST = auto()
    ROUND_DIFFERS = auto()
    CARD_FULL = auto()
    CARD_CHANGED = auto()
    CONFIRMED = auto()
    NOT_KEEPER = auto()
    CLAIM_FIRST = auto()
    ON_THE_CARD = auto()
    NOT_YOURS_TO_FREE = auto()
    NEEDS_WITNESS = auto()
    NO_SUCH_ROUND = auto()
    BIDS_TOO_LOW = auto()
    NO_SCORECARD = auto()
    NAMED_TWICE = auto()

    # A server that runs itself
    ALREADY_SHARED = auto()
    CANNOT_POST_THERE = auto()
    NEEDS_PERMISSIONS_THERE = auto()
    NO_HOME_CHANNEL = auto()
    NIGHT_NEEDS_ZONE = auto()
    ZONE_IN_USE = auto()
    NIGHT_NEEDS_DAY = auto()
    NIGHT_NEEDS_TIME = auto()
    WHICH_NIGHT = auto()
    WHICH_MIDNIGHT = auto()
    MOVE_OR_ADD = auto()
    DAY_TAKEN = auto()
    NIGHT_GONE = auto()
    BAD_HOUR = auto()
    NIGHT_OUT_OF_SIGHT = auto()
    PLAYERS_ROLE_UNSET = auto()
    ROLE_NOT_ORDINARY = auto()
    ROLE_HAS_POWERS = auto()
    ROLE_NOT_YOURS = auto()
    ROLE_IN_USE = auto()
    ROLE_ABOVE_BOT = auto()
    ROLE_GONE = auto()
    ROLE_SILENT = auto()
    ROLE_OPENS_CHANNELS = auto()
    NEEDS_MANAGE_ROLES = auto()
    NEEDS_TWO_FACTOR = auto()
