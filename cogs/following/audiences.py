"""Knows which messages follow which table, and passes each change on to them."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from weakref import WeakValueDictionary

from cachetools import LRUCache

from cogs.delivery.delivery import Delivery, PrivateView
from cogs.delivery.lent_tokens import LentTokens
from cogs.following.audience import Audience
from cogs.following.hand import Guide, Hand
from cogs.following.table_message import TableMessage
from cogs.kit.request import Request
from cogs.screens.parts import Display, Screen
from engine.app.messages import Messages
from engine.refusals import Refused
from engine.tables.posts import TablePost
from engine.tables.results import Board
from engine.tables.service import Tables
from engine.tables.state import ERASED, Kind, Person, Status
from engine.tables.views import TableView

_ENDINGS_KEPT = 200
# Of the frames that a move among four people brings.
_ALONE = 0.4

DisplayIn = Callable[[int | None], Awaitable[Display]]
"""For a server's messages that answer nobody."""


class Audiences:
    def __init__(
        self,
        *,
        delivery: Delivery,
        tables: Tables,
        messages: Messages,
        guide: Guide,
        once_rated: Callable[[TableView], Awaitable[TableView]],
        display_in: DisplayIn,
    ) -> None:
        self.delivery, self._tables, self._store = delivery, tables, messages
        self._once_rated, self._display_in = once_rated, display_in
        self._lent = lent = LentTokens(
            tokens=delivery.tokens, messages=messages, background=delivery.background
        )
        self._new_audience = partial(
            Audience,
            delivery=delivery,
            turns=tables.turns,
            new_hand=partial(
                Hand,
                delivery=delivery,
                tables=tables,
                store=messages.hands,
                guide=guide,
                speed_of=messages.speed_of,
            ),
            new_message=partial(
                TableMessage, delivery=delivery, lent=lent, messages=messages, turns=tables.turns
            ),
        )
        self._audiences: dict[int, Audience] = {}
        self._ended: LRUCache[int, Audience] = LRUCache(_ENDINGS_KEPT)
        self._in_channel: defaultdict[int, set[TableMessage]] = defaultdict(set)
        self._watching: WeakValueDictionary[int, PrivateView] = WeakValueDictionary()
        """Each spectator's newest copy."""
        self.restored = asyncio.Event()

    def follow(self, view: TableView) -> None:
        if not view.is_moving_on:
            place, share = view.setup.guild_id or view.setup.channel_id, _ALONE if view.alone else 1
            self.delivery.load.changed(view.id, place, share)
        audience = self._audiences[view.id] = self.of(view)
        audience.follow(view)
        if view.closed:
            # The tap that closed it has still to be answered.
            asyncio.get_running_loop().call_soon(self._audiences.pop, view.id, None)
            for message in audience.messages.values():
                self._unlist(message)
            if view.setup.kind is not Kind.PRACTICE:
                self._ended[view.id] = audience
            if view.board in (Board.PEOPLE, Board.PARTNERS):
                self.delivery.background.start(partial(self._show_ratings, audience))

    def amend(self, table_id: int) -> None:
        """A recent ending follows a void, a correction or the expert's score."""

        async def show_again() -> None:
            if (audience := self._ended.get(table_id)) and (
                view := await self._tables.look_up(table_id)
            ):
                audience.follow(view)

        self.delivery.background.start(show_again)

    async def _show_ratings(self, audience: Audience) -> None:
        """The ending does not wait for them, so it is drawn again when they are counted."""
        if (view := await self._once_rated(audience.view)).ratings:
            audience.follow(view)

    async def restore(self) -> None:
        """Find every table's messages again, and finish those that closed unannounced."""
        self._audiences |= {view.id: self.of(view) for view in self._tables.views()}
        await self._lent.restore()
        await self._restore_hands()
        for post in await self._store.posts.all():
            if view := await self._tables.look_up(post.table_id):
                audience = self.of(view)
                (audience.messages.get(post.channel_id) or self._add(audience, post)).resume()
            else:
                await self._store.posts.drop(post)
        for table_id in list(self._audiences):
            for message in await self.add_for_players(table_id):
                message.resume()
        self.restored.set()

    def shelved(self, table_id: int) -> None:
        audience = self._audiences.pop(table_id, None)
        for message in audience.messages.values() if audience else ():
            self._unlist(message)

    async def fetched(self, view: TableView) -> None:
        """Its messages are as they were left, so none is redrawn until it changes."""
        audience = self._audiences[view.id] = self.of(view)
        for post in await self._store.posts.of(view.id):
            if post.channel_id not in audience.messages:
                self._add(audience, post)

    def watcher(self, user_id: int, view: TableView) -> PrivateView:
        self._watching[user_id] = own = self.of(view).watcher(user_id)
        return own

    def of(self, view: TableView) -> Audience:
        """A closed table gets one for the moment, so that its old buttons are answered."""
        return self._audiences.get(view.id) or self._new_audience(view=view)

    def hand(self, request: Request, view: TableView) -> Hand:
        return self.of(view).hand(request.user_id)

    def message_of(self, view: TableView) -> TableMessage | None:
        """In the table's own channel."""
        return self.of(view).messages.get(view.setup.channel_id)

    def in_channel(self, channel_id: int | None) -> Iterable[TableMessage]:
        return tuple(self._in_channel.get(channel_id or 0, ()))

    def posts_in(self, channel_id: int) -> list[TablePost]:
        return [message.post for message in self.in_channel(channel_id)]

    async def answer_with_table(
        self, request: Request, view: TableView, *, spectating: bool = False
    ) -> None:
        if not _has_message(view):
            return
        # A direct message has one reader, and a channel has many.
        display = request.display if request.caller.guild_id is None else request.server_display
        watcher = request.user_id if spectating else None
        post = _post_for(view.id, request.caller.person, display, watcher)
        await self._add(self.of(view), post).open(request)
        if view.status is Status.LOBBY and request.tokens.is_kept_private(request.handle):
            await self.dismiss(view.id, lambda _post: True)
            await request.app.seating.stand(request.caller, view.id)
            raise Refused(request.place.why_kept_private)

    async def introduce(self, request: Request, view: TableView) -> None:
        """Answer with a table that the caller has just opened, and their hand if it is dealt."""
        await self.answer_with_table(request, view)
        if view.status is Status.LOBBY:
            # A hand now would push the lobby away, but someone else may start the match.
            self.hand(request, view).offer(request.handle, request.display)
        else:
            await self.hand(request, view).open(request)

    async def add_for_players(self, table_id: int) -> list[TableMessage]:
        """Give each player's channel a message for the table if it has none. Gives the new ones."""
        audience, added = self._audiences.get(table_id), []
        if audience is None or not _has_message(view := audience.view):
            return []
        for person in filter(None, (seat.person or seat.held_for for seat in view.seats)):
            # Other tables have the same cards to play, so these stay in their private thread.
            leaks = view.shares_deals and person.channel_id != view.setup.channel_id
            if leaks or person.channel_id in audience.messages:
                continue
            display = await self._display_in(person.guild_id)
            # Asked again, because the table may have moved on during that wait.
            if person.channel_id not in audience.messages and not audience.view.closed:
                added.append(self._add(audience, _post_for(table_id, person, display)))
        return added

    async def dismiss(self, table_id: int, unwanted: Callable[[TablePost], bool]) -> None:
        audience = self._audiences.get(table_id)
        messages = audience.messages if audience and not audience.view.closed else {}
        for message in [each for each in messages.values() if unwanted(each.post)]:
            await message.dismiss()
            messages.pop(message.post.channel_id, None)
            self._unlist(message)

    async def tell_in_hand(self, request: Request, told: Screen) -> bool:
        """Show a screen's text as a note, if the request is a tap on one of its maker's hands."""
        tapped = request.interaction.message
        for view in self._tables.views_of(request.user_id) if tapped else ():
            hand = self.of(view).hands.get(request.user_id)
            if hand and tapped and hand.message.transport.message_id == tapped.id:
                await hand.answer(request, note=f"⚠️ {told.blocks[0]}")
                return True
        return False

    def lend_token(self, request: Request) -> None:
        for message in self.in_channel(request.interaction.channel_id):
            message.lend(request)

    def spectators(self, table_id: int, besides: int) -> int:
        audience = self._audiences.get(table_id)
        return audience.spectators - (besides in audience.watchers) if audience else 0

    async def stop_watching(self, user_id: int, table_id: int) -> None:
        audience = self._audiences.get(table_id)
        if audience and (watcher := audience.watchers.pop(user_id, None)):
            await watcher.close()

    def redisplay(self, user_id: int, display: Display) -> None:
        """Someone's preferences have changed."""
        hands = (self.of(view).hands.get(user_id) for view in self._tables.views_of(user_id))
        for own in (*hands, self._watching.get(user_id)):
            if own:
                own.display = display
                own.message.refresh(urgent=True)

    def show_face(self, user_id: int) -> None:
        """A lobby may not change for minutes. A hand gets the face with its next picture."""
        for view in self._tables.views_of(user_id):
            for message in self.of(view).messages.values():
                message.refresh()

    def forget(self, user_id: int) -> None:
        self._ended.clear()
        for audience in self._audiences.values():
            for message in audience.messages.values():
                if message.post.watcher == user_id:
                    message.post.watcher = ERASED

    async def _restore_hands(self) -> None:
        for saved in await self._store.hands.unexpired(self.delivery.background.now()):
            own = await self._store.preferences_of(saved.user_id)
            display = Display(own.language or saved.language, own.four_colour, own.text_only)
            if view := await self._tables.look_up(saved.table_id):
                self.of(view).hand(saved.user_id).restore(saved.token, display)
            else:
                await self._store.hands.drop(saved.table_id, saved.user_id)

    def _add(self, audience: Audience, post: TablePost) -> TableMessage:
        message = audience.add(post)
        if not audience.view.closed:
            self._in_channel[post.channel_id].add(message)
        return message

    def _unlist(self, message: TableMessage) -> None:
        here = self._in_channel[message.post.channel_id]
        here.discard(message)
        if not here:
            del self._in_channel[message.post.channel_id]


def _has_message(view: TableView) -> bool:
    """A practice that lives on tokens has none, as each new post of it would push the hand away."""
    kind = view.setup.kind
    return not kind.is_private and not (kind is Kind.PRACTICE and view.setup.by_token)


def _post_for(
    table_id: int, place: Person, display: Display, watcher: int | None = None
) -> TablePost:
    return TablePost(table_id, place.channel_id, place.guild_id, None, None, *display, watcher)
