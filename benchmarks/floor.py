"""A bare discord.py client that takes a table's taps and sends as many bytes, with no game.

Each tap is answered in words, and the next player's hand is edited with a picture. The channel's
message is edited as often as Discord's limit allows, as on a full bot.
It answers signals as `probe` does.
"""

import asyncio
import io
import json
import logging
import os
import signal
import sys
import time
from collections import defaultdict
from pathlib import Path

import discord
import uvloop

from cogs.delivery.discord_insides import Json, Layout
from engine.players import normal
from engine.rules import DECK, STANDARD, seat_view
from harness.positions import NAMES, states
from harness.standin.launch import point_at
from harness.standin.probe import watch_lag
from renderers import Look, Plate, draw_hand

_HAND_TEXT, _TABLE_TEXT = "x" * 2700, "x" * 850
_MIDWAY = [*states(STANDARD, 1, normal.choose)][80]
_PICTURE = draw_hand(seat_view(_MIDWAY, 0), tuple(map(Plate, NAMES)), None, Look())


def _hand(decision: int, on_turn: bool) -> Layout:
    buttons = [
        {"type": 2, "style": 2, "label": it.label, "custom_id": f"cb:play:1:{decision}:{it}"}
        | {"disabled": not on_turn}
        for it in DECK[:16]
    ]
    picture: Json = {"type": 12, "items": [{"media": {"url": "attachment://hand.png"}}]}
    rows = ({"type": 1, "components": buttons[at : at + 4]} for at in range(0, 16, 4))
    text = {"type": 10, "content": _HAND_TEXT}
    return Layout([*[picture] * on_turn, text, *rows], is_classic=False)


class Floor(discord.Client):
    async def setup_hook(self) -> None:
        self._moves, self._lags = 0, list[float]()
        self._hands: defaultdict[int, dict[int, discord.Interaction]] = defaultdict(dict)
        self._next_edit = 0.0
        self._posts: dict[int, discord.Message] = {}
        self._watcher = asyncio.create_task(watch_lag(self._lags))
        asyncio.get_running_loop().add_signal_handler(signal.SIGUSR1, self._write)

    async def on_interaction(self, tap: discord.Interaction) -> None:
        channel_id = tap.channel_id or 0
        hands, is_move = self._hands[channel_id], tap.message is not None
        was_waiting, hands[tap.user.id] = len(hands) < 4, tap
        if is_move:
            self._moves += 1
            await tap.response.edit_message(view=_hand(0, False), attachments=[])
        else:
            await tap.response.send_message(view=_hand(0, False), ephemeral=True)
            if not (was_waiting and len(hands) == 4):
                return
        order = [*hands]
        following = hands[order[(order.index(tap.user.id) + 1) % 4]]
        picture = discord.File(io.BytesIO(_PICTURE), "hand.png")
        await following.edit_original_response(view=_hand(tap.id, True), attachments=[picture])
        if is_move and time.monotonic() > self._next_edit:
            self._next_edit = time.monotonic() + 1 / 40
            await self._edit_table(channel_id)

    async def _edit_table(self, channel_id: int) -> None:
        if post := self._posts.get(channel_id):
            await post.edit(content=_TABLE_TEXT)
        else:
            self._posts[channel_id] = await self.get_partial_messageable(channel_id).send(
                _TABLE_TEXT
            )

    def _write(self) -> None:
        figures = {"cpu": time.process_time(), "loop_cpu": time.thread_time(), "megabytes": 0}
        more = {"decisions": self._moves, "shedding": "none", "lags": self._lags}
        Path("probe.draft").write_text(json.dumps(figures | more))
        Path("probe.draft").replace("probe.json")
        self._lags.clear()


if __name__ == "__main__":
    point_at(sys.argv[-1])
    uvloop.install()
    client = Floor(intents=discord.Intents(guilds=True), max_messages=None)
    client.run(os.environ["DISCORD_TOKEN"], log_level=logging.ERROR)
