"""Knows which messages follow which table, and passes each change on to them."""

from collections import defaultdict
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial

from cogs.kit.request import Request
from cogs.kit.tokens import Tokens
from cogs.publishing.audience import Audience
from cogs.publishing.channels import Channels
from cogs.publishing.hand import Guide, Hand
from cogs.publishing.private import PrivateMessage
from cogs.publishing.table_message import SPECTATOR_GAP, TableMessage
from cogs.publishing.token_channels import TokenChannels
from cogs.publishing.token_table import TokenTableMessage
from cogs.screens.hand import Panel
from cogs.screens.parts import Display, Screen
from cogs.screens.refusal import warning_line
from engine.app.load import Load
from engine.app.messages import Messages
from engine.background import Background
from engine.refusals import Refused
from engine.tables.posts import TablePost
from engine.tables.service import Tables
from engine.tables.state import ERASED, Kind, Person, Status
from engine.tables.views import TableView

_SHUT_OUT_SECONDS = 600


class Publisher:
    def __init__(
        self,
        tables: Tables,
        messages: Messages,
        channels: Channels,
        token_channels: TokenChannels,
        tokens: Tokens,
        background: Background,
        load: Load,
        guide: Guide,
        pause: float,
    ) -> None:
        self._tables = tables
        self._copies = messages.copies
        self._channels = channels
        self._token_channels = token_channels
        self._messages = messages
        self._background = background
        self._new_audience = partial(
            Audience,
            background.monotonic,
            tables.clocks,
            load,
            lambda: channels.pacer.frames_are_queued,
            partial(Hand, background, tokens, tables, messages, guide, pause),
            partial(PrivateMessage, background, tokens, gap=SPECTATOR_GAP * pause),
        )
        self._in_a_channel = partial(TableMessage, background, channels, messages, pause)
        self._by_token = partial(TokenTableMessage, background, token_channels, messages, pause)
        self._audiences: dict[int, Audience] = {}
        self._in_channel: defaultdict[int, set[TableMessage]] = defaultdict(set)

    def follow(self, view: TableView) -> None:
        audience = self._audiences[view.id] = self.audience(view)
        audience.follow(view)
        if view.closed:
            del self._audiences[view.id]
            for message in audience.copies.values():
                self._unlist(message)

    async def restore(self) -> None:
        """Find every table's messages again, and finish those that closed unannounced."""
        self._audiences |= {view.id: self.audience(view) for view in self._tables.views()}
        await self._token_channels.restore()
        await self._restore_hands()
        for copy in await self._copies.all():
            if audience := self._audiences.get(copy.table_id):
                _resume(audience.copies.get(copy.channel_id) or self._add(copy))
            elif view := await self._tables.look_up(copy.table_id):
                _resume(self._new_message(copy, self.audience(view)))
            else:
                await self._copies.drop(copy)
        for table_id in list(self._audiences):
            for message in await self.copies_for_players(table_id):
                _resume(message)

    def audience(self, view: TableView) -> Audience:
        """A closed table gets one for the moment, so that its old buttons are answered."""
        return self._audiences.get(view.id) or self._new_audience(view)

    async def answer_with_table(
        self, request: Request, view: TableView, *, spectating: bool = False
    ) -> None:
        if not _has_message(view):
            return
        # A direct message has one reader, and a channel has many.
        display = request.display if request.caller.guild_id is None else request.server_display
        watcher = request.user_id if spectating else None
        await self._add(_copy_for(view.id, request.caller.person, display, watcher)).answer(request)
        if view.status is Status.LOBBY and request.tokens.is_kept_private(request.handle):
            await self.dismiss(view.id, lambda _copy: True)
            await request.app.seating.stand(request.caller, view.id)
            raise Refused(request.place.why_kept_private)

    def message_of(self, view: TableView) -> TableMessage | None:
        """In the table's own channel."""
        return self.audience(view).copies.get(view.setup.channel_id)

    async def renew(self, request: Request) -> None:
        """Before a tap is handled: one on a table that lives on tokens gives it a new one."""
        for message in self._living_on_tokens(request):
            if message.message_id == request.handle.message_id:
                await message.renew(request)

    def lend_token(self, request: Request) -> None:
        for message in self._in_channel.get(request.interaction.channel_id or 0, ()):
            message.lend(request)

    def _living_on_tokens(self, request: Request) -> list[TokenTableMessage]:
        here = self._in_channel.get(request.interaction.channel_id or 0, ())
        return [message for message in here if isinstance(message, TokenTableMessage)]

    async def introduce(self, request: Request, view: TableView) -> None:
        """Answer with a table that the caller has just opened, and their hand if it is dealt."""
        await self.answer_with_table(request, view)
        if view.status is Status.LOBBY:
            # A hand now would push the lobby away, but someone else may start the match.
            self.audience(view).hand(request.user_id).offer(request.handle, request.display)
        else:
            await self.open_hand(request, view)

    async def open_hand(
        self, request: Request, view: TableView, *, with_other_tables: bool = False
    ) -> None:
        hand = self.audience(view).hand(request.user_id)
        hand.offers_other_tables, hand.note, hand.panel = with_other_tables, "", None
        await hand.open(request)

    async def hand_tapped(
        self,
        request: Request,
        view: TableView,
        act: Callable[[], Awaitable[object]] | None = None,
        *,
        note: str = "",
        panel: Panel | None = None,
    ) -> None:
        """Answer a tap on a hand with the hand as it is now, and the reason if it was refused."""
        hand = self.audience(view).hand(request.user_id)
        async with hand.tapped(request):
            try:
                if act:
                    await act()
            except Refused as refusal:
                note = warning_line(request.display, refusal)
            hand.note, hand.panel = note, None if panel == hand.panel else panel

    async def tell_in_hand(self, request: Request, told: Screen) -> bool:
        """Show a screen's text as a note, if the request is a tap on one of its maker's hands."""
        for table_id in self._tables.seated.tables_of(request.user_id):
            audience = self._audiences.get(table_id)
            hand = audience.hands.get(request.user_id) if audience else None
            tapped = request.interaction.message
            if hand and hand.handle and tapped and hand.handle.message_id == tapped.id:
                await self.hand_tapped(request, hand.view, note=f"⚠️ {told.blocks[0]}")
                return True
        return False

    def has_live_hand(self, view: TableView, user_id: int) -> bool:
        hand = self.audience(view).hands.get(user_id)
        return hand is not None and hand.is_live

    def redisplay(self, user_id: int, display: Display) -> None:
        """Someone's preferences have changed."""
        for audience in self._audiences.values():
            for messages in (audience.hands, audience.watchers):
                if message := messages.get(user_id):
                    message.display = display
                    message.refresh(urgent=True)

    async def copies_for_players(self, table_id: int) -> list[TableMessage]:
        """Give each player's channel a copy of the table, if it has none. Gives the new ones."""
        audience, added = self._audiences.get(table_id), []
        if audience is None or not _has_message(audience.view):
            return []
        for person in [it for seat in audience.view.seats if (it := seat.person or seat.held_for)]:
            # Other tables have the same cards to play, so these stay in their private thread.
            leaks = (
                audience.view.shares_deals and person.channel_id != audience.view.setup.channel_id
            )
            if leaks or person.channel_id in audience.copies:
                continue
            display = await self._channels.display_in(person.guild_id)
            # Asked again, because the table may have moved on during that wait.
            if person.channel_id not in audience.copies and not audience.view.closed:
                added.append(self._add(_copy_for(table_id, person, display)))
        return added

    def spectators(self, table_id: int, besides: int) -> int:
        audience = self._audiences.get(table_id)
        return audience.spectators - (besides in audience.watchers) if audience else 0

    async def stop_watching(self, request: Request, table_id: int) -> None:
        audience = self._audiences.get(table_id)
        if audience and (watcher := audience.watchers.pop(request.user_id, None)):
            async with watcher.lock:
                watcher.refused = True

    def forget(self, user_id: int) -> None:
        for audience in self._audiences.values():
            for message in audience.copies.values():
                if message.copy.watcher == user_id:
                    message.copy.watcher = ERASED

    def kept_waiting(self, table_id: int, since: float) -> bool:
        audience = self._audiences.get(table_id)
        return audience is not None and audience.kept_waiting(since)

    def copies_in(self, channel_id: int) -> list[TablePost]:
        return [message.copy for message in self._in_channel.get(channel_id, ())]

    async def dismiss(self, table_id: int, unwanted: Callable[[TablePost], bool]) -> None:
        audience = self._audiences.get(table_id)
        for message in list(audience.copies.values()) if audience else ():
            if audience and unwanted(message.copy):
                await message.dismiss()
                audience.copies.pop(message.channel_id, None)
                self._unlist(message)

    def chatted(self, channel_id: int) -> None:
        for message in self._in_channel.get(channel_id, ()):
            message.chatted()

    def deleted(self, channel_id: int, message_ids: set[int]) -> None:
        for message in self._in_channel.get(channel_id, ()):
            if message.message_id in message_ids:
                message.lose()
                message.refresh()

    def reachable(self, channel_id: int) -> None:
        """The bot may post here again: catch up the tables that it was refused."""
        for message in self._in_channel.get(channel_id, ()):
            message.try_again()

    def let_back_in(self, channel_id: int) -> None:
        """Tables that fell back on tokens try their channel again."""
        for message in list(self._in_channel.get(channel_id, ())):
            if isinstance(message, TokenTableMessage) and not message.view.setup.by_token:
                self._replace(message, self.audience(message.view), by_token=False)

    async def _restore_hands(self) -> None:
        for stored in await self._messages.hands.unexpired(self._background.now()):
            own = await self._messages.preferences_of(stored.user_id)
            display = Display(own.language or stored.language, own.four_colour, own.text_only)
            if view := await self._tables.look_up(stored.table_id):
                self.audience(view).hand(stored.user_id).restore(stored, display)
            else:
                await self._messages.hands.drop(stored.table_id, stored.user_id)

    def _add(self, copy: TablePost, by_token: bool = False) -> TableMessage:
        audience = self._audiences[copy.table_id]
        message = audience.copies[copy.channel_id] = self._new_message(copy, audience, by_token)
        self._in_channel[copy.channel_id].add(message)
        return message

    def _new_message(
        self, copy: TablePost, audience: Audience, by_token: bool = False
    ) -> TableMessage:
        if by_token or audience.view.setup.by_token:
            return self._by_token(copy, audience.view, audience.turns, audience.table_moved)
        message = self._in_a_channel(copy, audience.view, audience.turns)
        message.shut_out = partial(self._go_on_by_token, message, audience)
        return message

    async def _go_on_by_token(self, message: TableMessage, audience: Audience) -> None:
        """The bot cannot reach the channel, but those who tap there lend it their tokens."""
        if message.is_spectators or not self._replace(message, audience, by_token=True):
            return
        if message.first_token:
            await self._token_channels.keep(message.first_token)
        # Not a hand's token, which posts wherever that hand was opened.
        for token in filter(None, (message.first_token, message.last_token)):
            self._token_channels.lend(message.channel_id, token)
        # Discord does not tell of every change that would let the bot back in.
        self._background.later(_SHUT_OUT_SECONDS, partial(self._try_channel, message.channel_id))

    async def _try_channel(self, channel_id: int) -> None:
        self.let_back_in(channel_id)

    def _replace(self, old: TableMessage, audience: Audience, by_token: bool) -> bool:
        if audience.view.closed or audience.copies.get(old.channel_id) is not old:
            return False
        old.retire()
        self._unlist(old)
        self._add(replace(old.copy, message_id=old.message_id), by_token).refresh(urgent=True)
        return True

    def _unlist(self, message: TableMessage) -> None:
        here = self._in_channel[message.channel_id]
        here.discard(message)
        if not here:
            del self._in_channel[message.channel_id]


def _resume(message: TableMessage) -> None:
    message.in_doubt = True
    message.refresh()


def _has_message(view: TableView) -> bool:
    """A practice that lives on tokens has none, as each new post of it would push the hand away."""
    kind = view.setup.kind
    return kind is not Kind.DAILY and not (kind is Kind.PRACTICE and view.setup.by_token)


def _copy_for(
    table_id: int, place: Person, display: Display, watcher: int | None = None
) -> TablePost:
    return TablePost(table_id, place.channel_id, place.guild_id, None, None, *display, watcher)
