"""Telling Discord which slash commands there are, and their names in Hindi."""

import hashlib
import json
import logging
from typing import Any

import discord
from discord import app_commands

from cogs.screens.help import ANYWHERE
from engine.app.bookkeeping import Bookkeeping
from words import translator

log = logging.getLogger(__name__)

_WHERE = app_commands.TranslationContextLocation
_NAMES = (_WHERE.command_name, _WHERE.group_name, _WHERE.parameter_name)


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


async def sync_if_changed(tree: app_commands.CommandTree[Any], bookkeeping: Bookkeeping) -> None:
    """Discord allows 200 new commands a day, which a restart loop would use up."""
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
    commands = [await it.get_translated_payload(tree, hindi) for it in tree.get_commands()]
    digest = hashlib.sha256(json.dumps(commands, sort_keys=True).encode()).hexdigest()
    key = f"commands:{tree.client.application_id}"
    if await bookkeeping.recall(key) != digest:
        await tree.sync()
        await bookkeeping.remember(key, digest)
        log.info("Synced %d slash commands", len(commands))
