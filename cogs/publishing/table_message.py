"""One channel's copy of a table, and the mention that calls a slow player."""

from dataclasses import replace

from cogs.kit.request import Request
from cogs.publishing.channel_message import EDIT_GAP, GONE, ChannelMessage
from cogs.publishing.channels import Channels
from cogs.screens.parts import Display, Screen
from cogs.screens.table import mention_screen, table_screen
from cogs.screens.watch import spectator_screen
from engine.app.bookkeeping import Bookkeeping
from engine.background import Background
from engine.tables.copies import Copy
from engine.tables.views import TableView

BURIED_UNDER = 6
REPOST_SECONDS = 45
# In computers' pauses. Spectators get fewer frames, leaving the rate limit to players.
SPECTATOR_GAP = 3


class TableMessage(ChannelMessage):
    def __init__(
        self,
        background: Background,
        channels: Channels,
        bookkeeping: Bookkeeping,
        pause: float,
        copy: Copy,
        view: TableView,
    ) -> None:
        self.is_spectators = copy.watcher is not None
        gap = SPECTATOR_GAP if self.is_spectators else EDIT_GAP
        label = f"Table {copy.table_id}"
        super().__init__(background, channels, label, copy.channel_id, copy.message_id, gap * pause)
        self._bookkeeping = bookkeeping
        self.copy = copy
        self.view = view
        self.display = Display(copy.language, bool(copy.four_colour), bool(copy.text_only))
        self._dismissed = False
        self._chat = 0
        self._reposted_at: int | None = None
        # A mention left by the last run belongs to this turn at best, and is not repeated.
        self._mentioned_at = view.decision if copy.mention_id else None
        self._mention_id = copy.mention_id

    async def answer(self, request: Request) -> None:
        """Be the answer to a command, which costs none of the channel's rate limit."""
        async with self.lock:
            try:
                shown = self._screen(self.view)
                self.message_id = await request.send(shown, public=True)
                self.shown = shown
            finally:
                self.refresh()

    async def dismiss(self) -> None:
        async with self.lock:
            await self._bookkeeping.copies.drop(self.copy)
            self._dismissed = True
            await self.channels.remove(self.channel_id, self.message_id)
            await self.channels.remove(self.channel_id, self._mention_id)

    def _screen(self, view: TableView) -> Screen:
        if self.is_spectators:
            return spectator_screen(self.display, view, private=False)
        return table_screen(self.display, view)

    def chatted(self) -> None:
        self._chat += 1
        if self._buried:
            self.refresh()

    @property
    def _buried(self) -> bool:
        """A table comes back at most once for each change, so an idle one never floods."""
        if self._chat < BURIED_UNDER or self._reposted_at == self.view.seq:
            return False
        return self.view.closed or self.age >= REPOST_SECONDS

    async def draw(self) -> None:
        if self._dismissed:
            return
        view, before = self.view, self.message_id
        await self.show(self._screen(view), at_bottom=self._buried)
        if self.message_id != before:
            self._chat, self._reposted_at = 0, view.seq if before else None
        await self._mention(self.view)
        now = replace(self.copy, message_id=self.message_id, mention_id=self._mention_id)
        if view.closed:
            await self._bookkeeping.copies.drop(now)
        elif now != self.copy:
            await self._bookkeeping.copies.save(now)
        self.copy = now

    async def give_up(self, code: int) -> None:
        if code in GONE or self.view.closed:
            await self._bookkeeping.copies.drop(self.copy)

    async def _mention(self, view: TableView) -> None:
        if self._mention_id and (view.decision != self._mentioned_at or view.waiting_on is None):
            await self.channels.remove(self.channel_id, self._mention_id)
            self._mention_id = None
        if not view.overdue or view.waiting_on is None or self._mentioned_at == view.decision:
            return
        person = view.seats[view.waiting_on].person
        if person is None or person.channel_id != self.channel_id:
            return
        wishes = await self._bookkeeping.preferences_of(person.id)
        if wishes.mentions:
            display = Display(wishes.language or self.display.language)
            self._mention_id = await self.channels.post(
                self.channel_id, mention_screen(display, view, person.id)
            )
        self._mentioned_at = view.decision
