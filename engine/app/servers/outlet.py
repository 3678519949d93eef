"""What the routines have to say, and what they need of the chat service to say it."""

from datetime import date
from typing import NamedTuple, Protocol

from engine.app.players.boards import Leaderboard, NewSeason
from engine.competition.boards import Page
from engine.competition.jobs import Stop
from engine.competition.trophies import Trophy
from engine.refusals import Refused, Why


class Welcome(NamedTuple):
    has_players_role: bool


class Morning(NamedTuple):
    day: date
    page: Page
    streak: int
    """Days in a row on which someone in the server finished the daily contest."""


class NightPaused(NamedTuple):
    name: str
    weeks: int


class Lobby(NamedTuple):
    table_id: int
    channel_id: int
    host: str
    free_seats: int


class Queued(NamedTuple):
    names: tuple[str, ...]
    """An anonymous player's is empty."""
    partners: bool
    preset: str


class Panel(NamedTuple):
    channel_id: int
    lobbies: tuple[Lobby, ...]
    queues: tuple[Queued, ...]
    played_today: int
    public_tables: bool


Post = Panel | Welcome | Morning | NightPaused | Trophy | NewSeason | Leaderboard


class Letter(NamedTuple):
    guild_id: int
    channel_id: int
    post: Post
    language: str | None
    """The one in the server's settings."""
    key: str
    """The same for every try at one post."""
    tried_at: float | None


class Unreachable(Exception):
    def __init__(self, why: Stop) -> None:
        self.why = why

    @classmethod
    def of(cls, obstacle: Refused) -> "Unreachable":
        return cls(Stop.GONE if obstacle.code is Why.CANNOT_POST_THERE else Stop.REFUSED)


class TryLater(Exception):
    """The request failed, or may have arrived."""


class NeedsTwoFactor(Exception):
    """The server lets only a bot whose owner has two-factor sign-in change roles."""


class Role(NamedTuple):
    id: int
    is_ordinary: bool
    """Not everyone's, nor one that belongs to a bot or to boosters."""
    has_powers: bool
    """A moderator's, in the server or in any one channel."""
    bot_manages_roles: bool
    is_below_bot: bool
    can_be_mentioned: bool
    opens_channels: bool
    """It lets its holders into a channel that is hidden from everyone else."""
    needs_two_factor: bool = False
    """Whether the bot's owner has it is known only by trying."""

    @property
    def obstacle(self) -> Why | None:
        """Why the bot will not hand it out."""
        if not self.is_ordinary:
            return Why.ROLE_NOT_ORDINARY
        if self.has_powers:
            return Why.ROLE_HAS_POWERS
        if not self.bot_manages_roles:
            return Why.NEEDS_MANAGE_ROLES
        return None if self.is_below_bot else Why.ROLE_ABOVE_BOT


class Outlet(Protocol):
    """Its requests raise Unreachable or TryLater."""

    def is_down(self, guild_id: int) -> bool:
        """Whether the chat service has lost this server for now, and so knows nothing of it."""

    def obstacle(self, guild_id: int, channel_id: int) -> Refused | None:
        """Why nothing can be posted in a channel, as far as is known without asking."""

    def everyone_can_view(self, guild_id: int, channel_id: int) -> bool: ...

    def role(self, guild_id: int, role_id: int) -> Role | None: ...

    async def post(self, letter: Letter) -> int | None:
        """The message's id. None if an earlier try may have arrived, and that cannot be told."""

    async def edit(self, letter: Letter, message_id: int) -> bool:
        """False if the message is gone."""

    async def remove(self, channel_id: int, message_id: int) -> None: ...

    async def set_role(self, guild_id: int, role_id: int, user_id: int, held: bool) -> None:
        """Does nothing for someone who has left. Raises NeedsTwoFactor too."""
