"""One command or tap: who asked, and what they chose."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import cached_property
from typing import Any, TypeVar, cast

import discord
from discord import app_commands

from cogs.delivery.load import Load
from cogs.delivery.reply import Reply
from cogs.delivery.tokens import Tokens
from cogs.kit.place import DiscordPlace, rights_of
from cogs.screens.parts import Display, Field, Form, Screen
from cogs.screens.text import tidy
from engine.app.app import App
from engine.app.caller import Caller
from engine.refusals import Refused, Why
from engine.tables.choices import Preferences
from engine.tables.state import Person

Value = TypeVar("Value")
Rerun = Callable[["Request"], Awaitable[None]]
"""Does the same again for a later request, with what was typed in that."""


class Request(Reply):
    caller: Caller

    def __init__(
        self, interaction: discord.Interaction, app: App, tokens: Tokens, load: Load
    ) -> None:
        self.at = app.now()
        super().__init__(interaction, tokens, load, app.background.monotonic())
        self.app = app
        self.place = DiscordPlace(interaction)
        self.user_id = interaction.user.id
        self.form: Form | None = None
        self.typed_options: dict[str, Field] = {}
        self.rerun: Rerun | None = None
        # Enough to apologise in, if nothing can be read about the caller.
        self.server_display = server_display(None, interaction.guild_locale)
        self.display = self.display_for(Preferences())

    async def identify(self) -> None:
        """Find out who is asking. Raises StoreError: nothing goes on with default settings."""
        interaction, message = self.interaction, self.interaction.message
        name = tidy(interaction.user.display_name)
        person = Person(self.user_id, name, self.place.community_id, interaction.channel_id or 0)
        # Both times are Discord's, so the host's clock may be wrong.
        age = message and interaction.created_at - (message.edited_at or message.created_at)
        self.caller = await self.app.caller(
            person,
            rights_of(interaction),
            self.place,
            age.total_seconds() if age else None,
        )
        self.server_display = server_display(
            self.caller.settings.language, interaction.guild_locale
        )
        self.display = self.display_for(self.caller.preferences)
        if not self.place.has_bot:
            # Nobody can set a language there, so the asker's is the best guess.
            self.server_display = Display(self.display.language)

    def display_for(self, own: Preferences) -> Display:
        language = own.language or _known(self.interaction.locale) or self.server_display.language
        return Display(language, own.four_colour, own.text_only)

    @cached_property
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

    @asynccontextmanager
    async def undone_if_refused(self, page: Callable[[], Screen]) -> AsyncIterator[None]:
        """Discord goes on showing what was picked in a menu, until its message is redrawn."""
        try:
            yield
        except Refused:
            await self.update(page())
            raise

    @cached_property
    def typed(self) -> dict[str, str]:
        """What was written in a form, by field."""
        boxes = (line.get("component", {}) for line in self.data.get("components", []))
        return {box["custom_id"]: box.get("value") or "" for box in boxes if "custom_id" in box}

    def read(self, form: Form) -> dict[str, str]:
        """What was written in this form. If the request is refused, it is offered again, filled."""
        typed = {it.id: self.typed.get(it.id, "") for it in form.fields}
        self.form = form._replace(
            fields=tuple(it._replace(value=typed[it.id]) for it in form.fields)
        )
        return typed

    @property
    def written(self) -> dict[str, str]:
        """What would have to be typed again: a form's fields, or a command's free text."""
        command, given = self.interaction.command, self.interaction.namespace
        if isinstance(command, app_commands.Command):
            free = (it for it in command.parameters if not (it.choices or it.autocomplete))
            return {
                it.name: text for it in free if isinstance(text := getattr(given, it.name), str)
            }
        return self.typed

    @property
    def on_private_message(self) -> bool:
        message = self.interaction.message
        return message is not None and message.flags.ephemeral

    async def browse(self, shown: Screen) -> None:
        """Turn the page of the asker's own message; someone else's gives them a private copy."""
        message = self.interaction.message
        origin = message.interaction_metadata if message else None
        await (
            self.update(shown) if origin and origin.user.id == self.user_id else self.send(shown)
        )


def server_display(language: str | None, locale: discord.Locale | None) -> Display:
    """For messages that a whole channel reads."""
    return Display(language or _known(locale) or "en")


def display_in(client: discord.Client, guild_id: int | None, language: str | None) -> Display:
    """For a server's messages that answer nobody. `language` is the one in its settings."""
    guild = client.get_guild(guild_id or 0)
    return server_display(language, guild.preferred_locale if guild else None)


def _known(locale: discord.Locale | None) -> str | None:
    """Discord has no Nepali or Bengali, so its English may be no choice at all: it yields."""
    return "hi" if locale is discord.Locale.hindi else None
