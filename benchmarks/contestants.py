"""The players that the arena can seat, by name."""

import json
from collections.abc import Callable
from functools import partial
from http.client import HTTPException
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

from engine.players import levels, normal
from engine.players.protocol import MAX_REQUEST_BYTES, read_move, write_request
from engine.rules import Move, Phase, SeatView

Player = Callable[[SeatView, int], Move | None]
"""Given a view and a seed, a move; None for an answer that is not one."""

NAMES = "easy, normal, expert[:samples], baseline, montecarlo[:samples] or an http:// URL"
MEMORIES = {
    "all": "With memory: players see the earlier rounds, as at the bot's tables",
    "totals": "With totals only: players see what serve-ai is told in a match",
    "none": "Without memory: players see every round as the first of a match",
}
MONTE_CARLO_SAMPLES = 500
MAX_SAMPLES = 1_000_000
PATIENCE_SECONDS = 10
MOVE_BUDGET_MS = 100


class NoContest(Exception):
    """A player that cannot be seated or reached, or matches that cannot be played."""


def remembering(memory: str, player: Player) -> Player:
    """The player, shown only as much of the earlier rounds as `MEMORIES` says."""

    def ask(view: SeatView, seed: int) -> Move | None:
        public = view.public
        last = public.tricks[-1] if public.tricks else None
        public = public._replace(sheet=(), earlier=(), last_trick=last)
        if memory == "none":
            public = public._replace(round_number=1, totals=(0,) * 4)
        return player(view._replace(public=public), seed)

    return player if memory == "all" else ask


def is_url(name: str) -> bool:
    return name.startswith(("http://", "https://"))


def player(name: str) -> Player:
    if is_url(name):
        return _remote(name.rstrip("/"))
    if name == "baseline":
        return lambda view, seed: normal.choose(view)
    if name in list(levels.Level):
        return partial(levels.choose, levels.Level(name))
    kind, _, count = name.partition(":")
    count = count if ":" in name else str(MONTE_CARLO_SAMPLES)
    if kind not in ("expert", "montecarlo"):
        raise NoContest(f"{name!r} is not a player: name {NAMES}.")
    if not (count.isdecimal() and len(count) < 10 and 1 <= int(count) <= MAX_SAMPLES):
        raise NoContest(f"{name}: samples must be from 1 to {MAX_SAMPLES}.")
    if kind == "expert":
        from engine.players.expert import choose
    else:
        from benchmarks.montecarlo import choose
    return lambda view, seed: choose(view, seed, int(count))


def _remote(url: str) -> Player:
    opener = build_opener(ProxyHandler({}))

    def ask(view: SeatView, seed: int) -> Move | None:
        path = "/bid" if view.public.phase is Phase.BIDDING else "/play"
        body = json.dumps(write_request(view, MOVE_BUDGET_MS * len(view.hand))).encode()
        try:
            request = Request(url + path, body, {"Content-Type": "application/json"})
            with opener.open(request, timeout=PATIENCE_SECONDS) as response:
                data = response.read(MAX_REQUEST_BYTES)
        except HTTPError as refusal:
            refusal.close()
            return None
        except (OSError, HTTPException, ValueError) as error:
            raise NoContest(f"{url} does not answer: {getattr(error, 'reason', error)}.") from None
        try:
            return read_move(json.loads(data)["value"])
        except (ValueError, LookupError, TypeError, RecursionError):
            return None

    return ask
