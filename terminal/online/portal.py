"""Checks of what the owner sets in Discord's developer portal."""

from collections.abc import Iterable, Iterator

import discord

from cogs.client import CallBreakBot
from cogs.delivery.discord_insides import count_servers
from cogs.kit.place import NEEDED
from words.refusals import PERMISSIONS

# Discord lets an unverified application join 100.
_TIME_TO_VERIFY = 75
_PAGE = 200


def permission_names(names: Iterable[str]) -> str:
    return ", ".join(PERMISSIONS.get(it, it.title()) for it in names)


async def install_settings(bot: CallBreakBot) -> tuple[bool, str]:
    application = await bot.application_info()
    if faults := list(_faults(application)):
        return False, " ".join(faults)
    who = "Anyone" if application.bot_public else "Only you"
    accounts = "on" if application.user_integration_config else "off"
    return True, f"{who} can add the bot to a server. User Install, for group DMs, is {accounts}."


def _faults(application: discord.AppInfo) -> Iterator[str]:
    if application.interactions_endpoint_url:
        yield (
            "Commands and taps go to a web address, not to the bot: on the portal's General"
            " Information page, empty Interactions Endpoint URL."
        )
    if application.bot_require_code_grant:
        yield (
            "The invite link cannot add the bot: on the portal's Bot page, turn off Requires"
            " OAuth2 Code Grant."
        )
    in_servers = application.guild_integration_config
    if application.user_integration_config and not in_servers:
        yield "No server can add the bot: on the portal's Installation page, tick Guild Install."
        return
    defaults = (in_servers and in_servers.oauth2_install_params) or application.install_params
    if defaults is None or application.custom_install_url:
        return
    where = "on the portal's Installation page, under Guild Install, add"
    held = defaults.permissions
    lacking = [it for it in PERMISSIONS if getattr(NEEDED, it) and not getattr(held, it)]
    permissions = permission_names(lacking) if not held.administrator else ""
    if "bot" not in defaults.scopes:
        more = f", then {permissions}" if permissions else ""
        yield f"The Add App button adds the commands without the bot: {where} the scope bot{more}."
    elif permissions:
        yield f"The Add App button asks for too little: {where} {permissions}."


async def servers(bot: CallBreakBot) -> tuple[bool, str]:
    count = await count_servers(bot, _PAGE)
    if not count:
        return True, f"It is in none yet. Invite it: {bot.invite_link}"
    text = f"It is in {count}{' or more' if count == _PAGE else ''}."
    if count >= _TIME_TO_VERIFY and bot.user and not bot.user.public_flags.verified_bot:
        return False, f"{text} To pass 100, complete the portal's App Verification page."
    return True, text


async def privacy(bot: CallBreakBot, own_url: str) -> tuple[bool, str]:
    if url := own_url or (bot.application and bot.application.privacy_policy_url):
        return True, f"/mydata links to {url}"
    return True, (
        "/mydata links to no policy. Before strangers play, publish docs/owners/privacy.md, and"
        " set Privacy Policy URL on the portal's General Information page."
    )
