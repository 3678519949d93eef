"""`python launch.py CHECKOUT URL [ARGS]`: that checkout's `callbreak`, with Discord at URL."""

import sys

import yarl
from discord import Asset
from discord.gateway import DiscordWebSocket
from discord.http import Route


def point_at(url: str) -> None:
    Asset.BASE = url
    Route.BASE = f"{url}/api/v10"
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(url).with_scheme("ws") / "gateway"


def serve(checkout: str, url: str, *args: str) -> int:
    sys.path[0] = checkout
    point_at(url)
    import bot

    return bot.main(args)


if __name__ == "__main__":
    sys.exit(serve(*sys.argv[1:]))
