"""One command or tap: who asked, what they chose, and how to answer them."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import discord

from cogs.kit.paint import Painter, modal_of
from cogs.kit.place import DiscordPlace, rights_of
from cogs.screens.parts import Display, Form, Screen
from cogs.screens.text import tidy
from engine.app.app import App
from engine.app.caller import Caller
from engine.refusals import Refused, Why
from engine.tables.choices import Preferences, ServerSettings
from engine.tables.state import Person

Value = TypeVar("Value")


class Request:
    caller: Caller

    def __init__(self, interaction: discord.Interaction, app: App, painter: Painter) -> None:
        self.interaction = interaction
        self.app = app
        self.painter = painter
        self.user_id = interaction.user.id
        self.at = app.now()
        # Enough to apologise in, if nothing can be read about the caller.
        self.server_display = server_display(ServerSettings(), interaction.guild_locale)
        self.display = self.display_for(Preferences())

    async def identify(self) -> None:
        """Find out who is asking. Raises StoreError: nothing goes on with default settings."""
        interaction, message = self.interaction, self.interaction.message
        name = tidy(interaction.user.display_name)
        person = Person(self.user_id, name, interaction.guild_id, interaction.channel_id or 0)
        # Both times are Discord's, so the host's clock may be wrong.
        age = message and interaction.created_at - (message.edited_at or message.created_at)
        self.caller = await self.app.caller(
            person,
            rights_of(interaction),
            DiscordPlace(interaction),
            age.total_seconds() if age else None,
        )
        self.server_display = server_display(self.caller.settings, interaction.guild_locale)
        self.display = self.display_for(self.caller.preferences)

    def display_for(self, own: Preferences) -> Display:
        language = own.language or _known(self.interaction.locale) or self.server_display.language
        return Display(language, own.four_colour, own.text_only)

    @property
    def data(self) -> dict[str, Any]:
        return cast("dict[str, Any]", self.interaction.data or {})

    def picks(self, read: Callable[[str], Value]) -> list[Value]:
        """The values chosen in a menu. One that `read` cannot take is from an outdated menu."""
        try:
            return [read(value) for value in self.data.get("values", [])]
        except ValueError:
            raise Refused(Why.OLD_BUTTON) from None

    def pick(self, read: Callable[[str], Value]) -> Value:
        if values := self.picks(read):
            return values[0]
        raise Refused(Why.OLD_BUTTON)

    @property
    def typed(self) -> dict[str, str]:
        """What was written in a form, by field."""
        boxes = (line.get("component", {}) for line in self.data.get("components", []))
        return {box["custom_id"]: box.get("value") or "" for box in boxes if "custom_id" in box}

    @property
    def on_private_message(self) -> bool:
        message = self.interaction.message
        return message is not None and message.flags.ephemeral

    @property
    def answered(self) -> bool:
        return self.interaction.response.is_done()

    async def send(self, shown: Screen, *, public: bool = False) -> int | None:
        """Answer with a new message, private unless `public`. Gives the message's id."""
        parts = (await self.painter.paint(shown)).as_new
        if self.answered:
            return (
                await self.interaction.followup.send(**parts, ephemeral=not public, wait=True)
            ).id
        response = await self.interaction.response.send_message(**parts, ephemeral=not public)
        return response.message_id

    async def update(self, shown: Screen) -> None:
        """Redraw the message that was tapped, or the first answer."""
        parts = (await self.painter.paint(shown)).as_edit
        if self.answered:
            await self.interaction.edit_original_response(**parts)
        else:
            await self.interaction.response.edit_message(**parts)

    async def browse(self, shown: Screen) -> None:
        """Turn the page of the asker's own message; someone else's gives them a private copy."""
        message = self.interaction.message
        origin = message.interaction_metadata if message else None
        await (self.update if origin and origin.user.id == self.user_id else self.send)(shown)

    async def show_form(self, form: Form) -> None:
        await self.interaction.response.send_modal(modal_of(form))

    async def acknowledge(self) -> None:
        """Accept a tap whose effect shows elsewhere, or later."""
        if not self.answered:
            await self.interaction.response.defer()

    async def think(self, *, public: bool = False) -> None:
        """Promise a new message, when making it may take longer than Discord waits."""
        if not self.answered:
            await self.interaction.response.defer(ephemeral=not public, thinking=True)


def server_display(settings: ServerSettings, locale: discord.Locale | None) -> Display:
    """For messages that a whole channel reads."""
    return Display(settings.language or _known(locale) or "en")


def _known(locale: discord.Locale | None) -> str | None:
    """Discord has no Nepali or Bengali, so its English may be no choice at all: it yields."""
    return "hi" if locale is discord.Locale.hindi else None
