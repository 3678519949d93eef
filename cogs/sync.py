"""Telling Discord which slash commands there are, and their names in Hindi."""

import asyncio
import hashlib
import json
import logging
import re
from textwrap import shorten
from typing import Any

import discord
from discord import app_commands

from cogs.delivery.discord_insides import listed_commands, overwrite_commands
from cogs.delivery.faults import NETWORK, is_final
from cogs.screens.help import ANYWHERE
from engine.app.messages import Messages
from engine.transaction import StoreError
from words import translator

log = logging.getLogger(__name__)

_WHERE = app_commands.TranslationContextLocation
_NAMES = (_WHERE.command_name, _WHERE.group_name, _WHERE.parameter_name)
_ENTRY_POINT = 4
_COMPARED = {
    *("type", "name", "description", "name_localizations", "description_localizations"),
    *("options", "choices", "value", "required", "autocomplete", "channel_types", "nsfw"),
    *("min_value", "max_value", "min_length", "max_length", "default_member_permissions"),
}
_SHOWN, _REASON_LENGTH = 5, 1000
# discord.py would sleep out a rate limit of a day, with the bot not yet connected.
_PATIENCE_SECONDS = 20
_NOT_SYNCED = "The slash commands were not synced, so Discord keeps the old ones"
_OVERWRITTEN = "Another program with this token has overwritten the slash commands"

Command = dict[str, Any]


class Hindi(app_commands.Translator):
    """The one language of ours that Discord has a locale for."""

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        if locale is not discord.Locale.hindi:
            return None
        _ = translator("hi")
        if context.location in _NAMES and not isinstance(context.data, app_commands.ContextMenu):
            return _.name(string.message)
        return _(string.message)


def installs_on_accounts(client: discord.Client) -> bool:
    """Discord refuses commands for accounts until the owner has switched that on."""
    return client.application is not None and client.application.user_integration_config is not None


async def own_commands(tree: app_commands.CommandTree[Any]) -> list[Command]:
    tree.allowed_installs = app_commands.AppInstallationType(guild=True, user=False)
    if installs_on_accounts(tree.client):
        for command in tree.get_commands():
            if command.name in ANYWHERE or isinstance(command, app_commands.ContextMenu):
                command.guild_only = False
                command.allowed_installs = app_commands.AppInstallationType(guild=True, user=True)
                command.allowed_contexts = app_commands.AppCommandContext(
                    guild=True, dm_channel=True, private_channel=True
                )
    hindi = Hindi()
    await tree.set_translator(hindi)
    return [await it.get_translated_payload(tree, hindi) for it in tree.get_commands()]


def differences(ours: list[Command], listed: list[Command]) -> str:
    """What Discord's commands lack, have besides, or have otherwise. Empty if they agree."""
    wanted = {_label(it): it for it in ours}
    found = {_label(it): it for it in listed if it.get("type") != _ENTRY_POINT}
    kinds = {
        "missing": wanted.keys() - found.keys(),
        "not this bot's": found.keys() - wanted.keys(),
        "different": {
            it for it in wanted.keys() & found.keys() if not _agree(wanted[it], found[it])
        },
    }
    return "; ".join(f"{kind}: {_some(sorted(names))}" for kind, names in kinds.items() if names)


def _label(command: Command) -> str:
    return f"/{command['name']}" if command.get("type", 1) == 1 else f'"{command["name"]}"'


def _some(names: list[str]) -> str:
    more = f" and {len(names) - _SHOWN} more" if len(names) > _SHOWN else ""
    return ", ".join(names[:_SHOWN]) + more


def _agree(ours: Command, listed: Command) -> bool:
    # Discord fills these in where we leave them out.
    places = (it for it in ("contexts", "integration_types") if ours.get(it))
    same_places = all(set(ours[it]) == set(listed.get(it) or ()) for it in places)
    return same_places and _meaning(ours) == _meaning(listed)


def _meaning(part: Command) -> Command:
    """Discord adds ids, leaves out what is empty or false, and gives permissions as text."""
    kept = {
        key: it
        for key, it in part.items()
        if key in _COMPARED and it is not False and it not in (None, "", [], {})
    }
    for key in kept.keys() & {"options", "choices"}:
        kept[key] = [_meaning(it) for it in kept[key]]
    for key in ("name", "description"):
        # A translation that changes nothing means the same whether or not Discord keeps it.
        translations = kept.pop(f"{key}_localizations", {}).items()
        kept |= {f"{key} {locale}": it for locale, it in translations if it != kept.get(key)}
    for key in kept.keys() & {"channel_types"}:
        kept[key] = sorted(kept[key])
    for key in kept.keys() & {"default_member_permissions"}:
        kept[key] = int(kept[key])
    return kept


class CommandSync:
    """Sends the commands only if need be: a restart loop would use up Discord's 200 a day."""

    def __init__(self, tree: app_commands.CommandTree[Any], messages: Messages) -> None:
        self._tree = tree
        self._messages = messages
        self._ours: list[Command] = []
        self._is_owed = True
        self._last_told = ""

    async def at_start(self) -> None:
        self._ours = await own_commands(self._tree)
        await self.look_again()

    async def look_again(self) -> None:
        """Tries a sync that went unanswered. Otherwise it only tells, or two copies would fight."""
        try:
            async with asyncio.timeout(_PATIENCE_SECONDS):
                listed = await listed_commands(self._tree.client)
                if self._is_owed:
                    await self._sync(listed)
                else:
                    self._tell(differences(self._ours, listed))
        except discord.HTTPException as error:
            if self._is_owed:
                self._is_owed = not is_final(error)
                log.error("%s: %s", _NOT_SYNCED, self._reason(error))
        except (*NETWORK, StoreError) as error:
            if self._is_owed:
                log.warning("%s (%s); trying again later", _NOT_SYNCED, type(error).__name__)

    async def _sync(self, listed: list[Command]) -> None:
        client = self._tree.client
        key, changed = f"commands:{client.application_id}", differences(self._ours, listed)
        digest = hashlib.sha256(json.dumps(self._ours, sort_keys=True).encode()).hexdigest()
        was_sent = await self._messages.recall(key) == digest
        if was_sent and changed:
            log.warning("%s (%s); putting them back", _OVERWRITTEN, changed)
        if changed or not was_sent:
            # So that a refusal is not later taken for the work of another copy.
            self._last_told = changed
            # Discord refuses a list that leaves out an Activity's entry point.
            sent = [*self._ours, *(it for it in listed if it.get("type") == _ENTRY_POINT)]
            await overwrite_commands(client, sent)
            self._last_told = ""
            await self._messages.remember(key, digest)
            log.info("Synced %d slash commands", len(self._ours))
        self._is_owed = False

    def _tell(self, changed: str) -> None:
        if changed and changed != self._last_told:
            log.warning("%s (%s); stop it, then restart this one", _OVERWRITTEN, changed)
        self._last_told = changed

    def _reason(self, error: discord.HTTPException) -> str:
        """Discord's own words, with the command's name for its place in the list."""
        labels = {str(number): _label(it) for number, it in enumerate(self._ours)}
        text = re.sub(r"(?m)^In (\d+)\.?", lambda it: f"In {labels.get(it[1], it[1])} ", error.text)
        # Without a code, it is a proxy's page.
        words = shorten(text.replace("\n", "; "), _REASON_LENGTH) if error.code else "no reason"
        return f"status {error.status}, code {error.code}, {words}"
