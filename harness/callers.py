"""People who use the App with no Discord."""

import asyncio
import random
from contextlib import asynccontextmanager

from engine.app.caller import Rights, Unreached
from engine.app.config import Config
from engine.players import normal
from engine.tables.state import Person, Status
from harness.front_end import plain_app

ADMIN = Rights(True, True, True)


class OpenServer:
    """Every channel is there, and open to all."""

    parent_id, shut_out, has_bot, is_group = None, None, True, False
    takes_threads = takes_private_threads = True

    def missing_permissions(self, thread):
        return []

    def can_view(self, channel_id):
        return True

    everyone_can_view = can_mention = can_view

    async def unreached(self, user_ids, channel_id):
        return Unreached()

    def is_gone(self, channel_id):
        return False

    offers = is_gone


@asynccontextmanager
async def running(path, seed=1):
    config = Config(path, 0, 10**6, 10**6, 10**6, paced=False, expert_plays_daily=False)
    config = config._replace(reviews_unasked=False)
    app = plain_app(config, random.Random(seed))
    try:
        await app.start()
        app.go_online()
        yield app
    finally:
        await app.stop()


async def caller(app, user_id, rights=None, server=1):
    person = Person(user_id, f"Player {user_id}", server, 100 + (server or user_id))
    return await app.caller(person, rights or Rights(), OpenServer())


async def play_until(app, callers, done):
    """Everyone takes the seat that is kept for them, and moves as the normal computer would."""
    by_id = {each.id: each for each in callers}
    async with asyncio.timeout(60):
        while not done():
            await asyncio.sleep(0.001)
            for view in app.tables.views():
                if view.waiting_on is not None:
                    mover = by_id[view.seats[view.waiting_on].sitter.id]
                    move = normal.choose(app.tables.hand(view.id, mover.id))
                    await app.playing.move(mover, view.id, view.decision, move)
                elif view.status is Status.LOBBY:
                    for seat in view.seats:
                        if seat.held_for and not seat.sitter:
                            await app.seating.take_kept_seat(by_id[seat.held_for.id], view.id)
