"""Who is asking, from where, and with what rights."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, Protocol

from engine.refusals import Refused, Why
from engine.rules import PRESETS, Rules
from engine.tables.choices import Preferences, ServerSettings
from engine.tables.state import Person

NewThread = Literal["public", "private"] | None
# The host's clock may have been set back a little between two runs.
_CLOCK_STEP_SECONDS = 10


class Rights(NamedTuple):
    """In the server that the caller asks from."""

    manages_server: bool = False
    moderates: bool = False
    organises: bool = False


class Unreached(NamedTuple):
    """Those whom a mention would not notify."""

    bots: Sequence[int] = ()
    outside: Sequence[int] = ()
    """They cannot see the channel, or are not in the server."""


class Place(Protocol):
    """What only the chat service knows: the caller's channel, and the others of its server."""

    @property
    def parent_id(self) -> int | None:
        """The channel that this one is a thread of."""

    @property
    def has_bot(self) -> bool:
        """False where it is only on someone's account, so has just tokens to post with."""

    @property
    def shut_out(self) -> Why | None:
        """What keeps the bot out of this channel, in a server that meant to have it."""

    @property
    def is_group(self) -> bool:
        """A chat between people, outside any server. Its id stands in for a server's."""

    def can_mention(self, role_id: int) -> bool: ...

    @property
    def takes_threads(self) -> bool: ...

    @property
    def takes_private_threads(self) -> bool: ...

    def missing_permissions(self, thread: NewThread) -> list[str]:
        """What the bot lacks for a table here, or in a new thread."""

    def can_view(self, channel_id: int) -> bool: ...

    def everyone_can_view(self, channel_id: int) -> bool: ...

    async def unreached(self, user_ids: Sequence[int], channel_id: int) -> Unreached: ...

    def is_gone(self, channel_id: int) -> bool:
        """Deleted; or an archived thread, which looks the same."""

    def offers(self, table_id: int) -> bool:
        """Whether the tapped message really has this button, for this table."""


class Caller(NamedTuple):
    person: Person
    rights: Rights
    place: Place
    preferences: Preferences
    settings: ServerSettings
    old_button_at: float | None = None
    """When the tapped message was last drawn, if that was before the bot started."""
    barred_until: float | None = None

    @property
    def id(self) -> int:
        return self.person.id

    @property
    def guild_id(self) -> int | None:
        return self.person.guild_id

    @property
    def place_id(self) -> int:
        return self.person.place_id

    @property
    def in_server(self) -> bool:
        """Not in a DM or a group DM."""
        return self.guild_id is not None and not self.place.is_group

    @property
    def channel_id(self) -> int:
        return self.person.channel_id

    @property
    def by_token(self) -> bool:
        """Whether a table here has only interactions' tokens to post with."""
        return not self.place.has_bot or self.place.shut_out is not None

    def sees(self, guild_id: int | None, channel_id: int) -> bool:
        if guild_id != self.guild_id:
            return False
        return channel_id == self.channel_id or self.place.can_view(channel_id)

    def button_predates(self, moment: float, margin: float = _CLOCK_STEP_SECONDS) -> bool:
        """A button cannot mean something newer than itself. After a restore, one can seem to."""
        return self.old_button_at is not None and self.old_button_at + margin < moment

    def organises(self, organiser: int | None = None) -> bool:
        return self.rights.organises or self.id == organiser

    def check_organises(self, organiser: int | None = None) -> None:
        if not self.organises(organiser):
            raise Refused(Why.NOT_ORGANISER)

    def check_manages_server(self) -> None:
        if not self.rights.manages_server:
            raise Refused(Why.NOT_MANAGER)

    def check_may_set_up(self) -> None:
        """Rules and a time zone. Outside a server nobody has more rights than anyone else."""
        if self.in_server:
            self.check_manages_server()

    def check_may_play(self) -> None:
        if self.barred_until:
            raise Refused(Why.BARRED, when=self.barred_until)

    def check_can_post(self, thread: NewThread = None) -> None:
        allowed = self.settings.without_channels(self.place.is_gone).channels
        if allowed and not {self.channel_id, self.place.parent_id} & set(allowed):
            raise Refused(Why.WRONG_CHANNEL, channels=allowed)
        if thread and not self.place.has_bot:
            raise Refused(self.place.shut_out or Why.THREAD_NEEDS_BOT)
        if thread and not self.place.takes_threads:
            raise Refused(Why.NEEDS_TEXT_CHANNEL)
        if thread == "private" and not self.place.takes_private_threads:
            raise Refused(Why.NO_PRIVATE_THREADS)
        if missing := self.place.missing_permissions(thread):
            raise Refused(Why.NEEDS_PERMISSIONS, permissions=missing)

    def check_has_channel(self) -> None:
        """For what has to go on when nobody has tapped lately."""
        if self.by_token:
            raise Refused(self.place.shut_out or Why.NEEDS_BOT)

    def rules_alone(self, preset: str | None, **options: int | None) -> Rules:
        """The same, with their own answer to whether one must trump, unless they name a preset."""
        rules = self.rules(preset, **options)
        return rules if preset else self.preferences.applied_to(rules)

    def rules(self, preset: str | None, **options: int | str | None) -> Rules:
        """The server's default rules, or a preset, with the options that were given."""
        return (PRESETS[preset] if preset else self.settings.rules).typed(**options)
