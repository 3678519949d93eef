"""The simulated server: its channels, its roles and its people."""

import discord
import simcord

from terminal.demo.visitor import Visitor

_ADMIN, _FRIENDS = "Asha", ("Bikram", "Chandra", "Dipa")
_CHANNELS = {
    "call-break": "Type /callbreak for a table of four, /help for the rules, or / for the rest.",
    "general": "A second channel, for whatever the admin sends here.",
}
_ORDINARY_ROLES = ("Players", "Champion")


def open_server(env: simcord.Env) -> Visitor:
    """Gives its admin, in the first channel."""
    guild = env.create_guild("Call Break demo")
    home, _ = (guild.create_text_channel(name, topic=topic) for name, topic in _CHANNELS.items())
    # Each new role goes under the others, so the bot's own, which can manage roles, stays on top.
    admins = guild.create_role("Admin", permissions=discord.Permissions(administrator=True))
    for name in _ORDINARY_ROLES:
        guild.create_role(name)
    return Visitor(env, guild.add_member(env.create_user(_ADMIN), roles=[admins]), home)


def add_friends(admin: Visitor) -> list[Visitor]:
    """Three members with no rights."""
    env, guild = admin.env, admin.actor.guild
    return [Visitor(env, guild.add_member(env.create_user(it)), admin.channel) for it in _FRIENDS]
