"""A front end with no Discord: it has room for everything, and shows every turn at once."""

import time
from types import SimpleNamespace

from engine.app.app import App
from engine.app.front_end import FrontEnd
from engine.app.servers.outlet import Role
from engine.background import Background


class Noticeboard:
    """Takes every post, and gives every role."""

    def __init__(self, now):
        self._now = now
        self.posts, self.holders = [], set()

    def is_down(self, guild_id):
        return False

    def obstacle(self, guild_id, channel_id):
        return None

    def everyone_can_view(self, guild_id, channel_id):
        return True

    def role(self, guild_id, role_id):
        return Role(role_id, True, False, True, True, True, False)

    async def post(self, letter):
        self.posts.append((self._now(), letter.post))
        return len(self.posts)

    async def edit(self, letter, message_id):
        return True

    async def greet(self, user_id, language):
        return user_id

    async def remind(self, nudge):
        self.posts.append((self._now(), nudge))

    async def set_role(self, guild_id, role_id, user_id, held):
        (self.holders.add if held else self.holders.discard)(user_id)


async def _own_channel(contest, _slot, _language):
    return contest.channel_id


def plain_app(config, chance=None, now=time.time, monotonic=None, outlet=None):
    outlet = outlet or Noticeboard(now)
    capacity = SimpleNamespace(can_open_tables=True, is_calm=True)
    app = App(
        config=config,
        front_end=FrontEnd(capacity, outlet, _own_channel, outlet),
        background=Background(now, monotonic),
        chance=chance,
    )

    def show(view):
        if turn := app.tables.turns.of(view.id):
            app.tables.turns.shown(view.id, turn.decision, turn.person.id)
            app.tables.turns.called(view.id, turn.decision, has_hand=True)

    app.tables.watchers.append(show)
    return app
