"""One command or tap: who asked, how to answer them, and what to say when the answer is no."""

import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from typing import TYPE_CHECKING, Any, TypeVar, cast

import discord

from cogs.kit.paint import form
from cogs.kit.screen import Button, Field, Reader, Screen, rows, screen, to
from cogs.kit.text import countdown, tidy
from cogs.kit.throttle import Throttle
from cogs.strain import Shedding
from engine.competition.contest import Objected
from engine.players.worker import WorkerFailed
from engine.rules import BadRules, Refusal
from engine.store.settings import Preferences, ServerSettings
from engine.tables.refusals import TableRefusal, Why
from engine.tables.state import Person
from engine.transaction import StoreError
from words.contests import objection_text
from words.options import clash_text
from words.refusals import refusal_text

if TYPE_CHECKING:
    from cogs.client import CallBreakBot

log = logging.getLogger(__name__)

DEAD_TOKEN = (10062, 10015, 50027)
Value = TypeVar("Value")


class Declined(Exception):
    """A request that cannot be met, already put into the asker's words."""


class Ask:
    def __init__(self, interaction: discord.Interaction) -> None:
        self.interaction = interaction
        self.bot = cast("CallBreakBot", interaction.client)
        self.user_id = interaction.user.id
        self.guild_id = interaction.guild_id
        self.channel_id = interaction.channel_id or 0
        self.at = self.bot.now()
        self.preferences = Preferences()
        self.settings = ServerSettings()

    @property
    def reader(self) -> Reader:
        own = self.preferences
        language = own.language or _known(self.interaction.locale) or self.server_reader.language
        return Reader(language, own.four_colour, own.text_only)

    @property
    def server_reader(self) -> Reader:
        return server_reader(self.settings, self.interaction.guild_locale)

    @property
    def label(self) -> str:
        """For the log. Never the button's id, which can name a hidden card."""
        table_id = self.bot.tables.table_of(self.user_id)
        return "No table" if table_id is None else f"Table {table_id}"

    @property
    def person(self) -> Person:
        name = tidy(self.interaction.user.display_name)
        return Person(self.user_id, name, self.guild_id, self.channel_id)

    @property
    def data(self) -> dict[str, Any]:
        return cast("dict[str, Any]", self.interaction.data or {})

    def picks(self, read: Callable[[str], Value]) -> list[Value]:
        """The values chosen in a menu. One that `read` cannot take is from an outdated menu."""
        try:
            return [read(value) for value in self.data.get("values", [])]
        except ValueError:
            raise self.outdated() from None

    def pick(self, read: Callable[[str], Value]) -> Value:
        if values := self.picks(read):
            return values[0]
        raise self.outdated()

    def outdated(self) -> Declined:
        _ = self.reader.words
        return Declined(_("That button no longer does anything. Try /help."))

    @property
    def typed(self) -> dict[str, str]:
        """What was written in a form, by field."""
        boxes = (line.get("component", {}) for line in self.data.get("components", []))
        return {box["custom_id"]: box.get("value") or "" for box in boxes if "custom_id" in box}

    def can_view(self, channel_id: int, who: discord.Role | None = None) -> bool:
        """Whether the asker, or a role, can see a channel of this server."""
        guild, viewer = self.interaction.guild, who or self.interaction.user
        if channel_id == self.channel_id and who is None:
            return True
        channel = guild.get_channel_or_thread(channel_id) if guild else None
        if isinstance(channel, discord.Thread):
            # A private thread's members are not known without a privileged intent.
            channel = None if channel.is_private() else channel.parent
        if channel is None or isinstance(viewer, discord.User):
            return False
        return channel.permissions_for(viewer).view_channel

    @property
    def on_private_message(self) -> bool:
        message = self.interaction.message
        return message is not None and message.flags.ephemeral

    @property
    def answered(self) -> bool:
        return self.interaction.response.is_done()

    def check_capacity(self, step: Shedding = Shedding.NEW_TABLES) -> None:
        _ = self.reader.words
        if self.bot.strain.sheds(step):
            raise Declined(
                _("The bot is very busy, and matches under way come first. Try again in a minute.")
            )

    def check_rate(self, throttle: Throttle) -> None:
        _ = self.reader.words
        if not throttle.allows(self.user_id):
            when = countdown(throttle.opens_at)
            raise Declined(_("You have done that a lot. Try again {when}.", when=when))

    async def send(self, shown: Screen, *, public: bool = False) -> int | None:
        """Answer with a new message, private unless `public`. Gives the message's id."""
        parts = (await self.bot.painter.paint(shown)).as_new
        if self.answered:
            return (
                await self.interaction.followup.send(**parts, ephemeral=not public, wait=True)
            ).id
        response = await self.interaction.response.send_message(**parts, ephemeral=not public)
        return response.message_id

    async def update(self, shown: Screen) -> None:
        """Redraw the message that was tapped, or the first answer."""
        parts = (await self.bot.painter.paint(shown)).as_edit
        if self.answered:
            await self.interaction.edit_original_response(**parts)
        else:
            await self.interaction.response.edit_message(**parts)

    async def browse(self, shown: Screen) -> None:
        """Turn the page of the asker's own message; someone else's gives them a private copy."""
        message = self.interaction.message
        origin = message.interaction_metadata if message else None
        await (self.update if origin and origin.user.id == self.user_id else self.send)(shown)

    async def show_form(self, form_id: str, title: str, *fields: Field) -> None:
        await self.interaction.response.send_modal(form(form_id, title, fields))

    async def tell(self, text: str, *buttons: Button | None) -> None:
        await self.send(screen(text, *rows(*buttons)))

    async def acknowledge(self) -> None:
        """Accept a tap whose effect shows elsewhere."""
        if not self.answered:
            await self.interaction.response.defer()


def server_reader(settings: ServerSettings, locale: discord.Locale | None) -> Reader:
    """For messages that a whole channel reads."""
    return Reader(settings.language or _known(locale) or "en")


def _known(locale: discord.Locale | None) -> str | None:
    """Discord has no Nepali or Bengali, so its English may be no choice at all: it yields."""
    return "hi" if locale is discord.Locale.hindi else None


@asynccontextmanager
async def asking(interaction: discord.Interaction) -> AsyncIterator[Ask]:
    """The one place that tells a person's mistake from our fault. Both get an answer."""
    ask = Ask(interaction)
    with suppress(StoreError):
        ask.preferences = await ask.bot.preferences.of(ask.user_id)
        ask.settings = await ask.bot.settings.of(ask.guild_id)
    _ = ask.reader.words
    try:
        yield ask
    except Declined as declined:
        await _apologise(ask, str(declined))
    except (Refusal, TableRefusal) as refusal:
        await _apologise(ask, refusal_text(_, refusal), *_ways_out(ask, refusal))
    except Objected as objected:
        await _apologise(ask, objection_text(_, objected))
    except BadRules as error:
        await _apologise(ask, clash_text(_, error))
    except WorkerFailed:
        await _apologise(ask, _("The coach is busy. Try again in a minute."))
    except StoreError as error:
        log.error("%s: %s", ask.label, error)
        await _apologise(ask, _("The bot's storage failed, so nothing has changed. Try again."))
    except Exception as error:
        if isinstance(error, discord.HTTPException) and error.code in DEAD_TOKEN:
            log.warning(
                "%s: Discord would no longer take an answer (code %d)", ask.label, error.code
            )
            return
        await _apologise(ask, _("Something went wrong on our side. Your game is safe: try again."))
        if not isinstance(error, discord.HTTPException):
            error.add_note(ask.label)
            raise
        log.warning("%s: Discord refused an answer (code %d)", ask.label, error.code)


def _ways_out(ask: Ask, refusal: Refusal | TableRefusal) -> list[Button]:
    _ = ask.reader.words
    if not isinstance(refusal, TableRefusal) or refusal.why is not Why.SEATED_ELSEWHERE:
        return []
    return [
        Button(_("My hand"), to("hand", refusal.table_id), "primary"),
        Button(_("Leave that table"), to("leave", refusal.table_id), "danger"),
    ]


async def _apologise(ask: Ask, text: str, *buttons: Button) -> None:
    with suppress(discord.HTTPException):
        await ask.tell(text, *buttons)
