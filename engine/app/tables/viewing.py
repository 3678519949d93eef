"""The one way to look at a table. A number in a button is only a claim, which is checked here."""

from collections.abc import Collection

from engine.app.caller import Caller
from engine.app.tables.spoilers import Spoilers
from engine.refusals import Refused, Why
from engine.rules import Match, Rules, public_view
from engine.tables import directory
from engine.tables.posts import TablePost
from engine.tables.service import Tables
from engine.tables.state import Kind, Status
from engine.tables.views import TableView

MOST_SPECTATORS = 10
MOST_IN_CHANNEL = 2


class Viewing:
    def __init__(self, tables: Tables, spoilers: Spoilers) -> None:
        self._tables = tables
        self._spoilers = spoilers

    async def look(self, caller: Caller, table_id: int, unseen: Why = Why.CLOSED) -> TableView:
        """A live or closed table. Someone else's practice comes without its play."""
        view = await self._find(caller, table_id, unseen)
        return _without_play(view) if _may_be_challenged_to(caller, view) else view

    async def look_at_play(
        self, caller: Caller, table_id: int, unseen: Why = Why.CLOSED
    ) -> TableView:
        """With its bids, tricks and scores. The caller can then never be dealt these cards."""
        return await self._noting(caller, await self._find(caller, table_id, unseen))

    async def _noting(self, caller: Caller, view: TableView) -> TableView:
        if _may_be_challenged_to(caller, view):
            await self._spoilers.note_look(caller.id, view)
        return view

    async def _find(self, caller: Caller, table_id: int, unseen: Why) -> TableView:
        """Hidden and absent get one answer, so a number tells nothing."""
        view = await self._tables.look_up(table_id)
        if view is None or not (
            _in_sight(caller, view) or await self._spoilers.is_rival_of(caller.id, view)
        ):
            raise Refused(unseen, n=table_id)
        if caller.button_predates(view.opened_at):
            raise Refused(Why.OLD_BUTTON)
        return view

    def own_tables(self, caller: Caller) -> list[TableView]:
        """One or more, with the one that most needs the caller first."""
        views = self._tables.views_of(caller.id)
        if not views:
            raise Refused(Why.NO_TABLE)
        return views

    def own_lobby_here(self, caller: Caller) -> TableView | None:
        lobbies = (it for it in self._tables.views_of(caller.id) if it.status is Status.LOBBY)
        return next((it for it in lobbies if it.setup.channel_id == caller.channel_id), None)

    async def seated_at(self, caller: Caller, table_id: int) -> TableView:
        view = await self.look(caller, table_id)
        if view.closed:
            raise Refused(Why.CLOSED)
        if view.seat_of(caller.id) is None:
            raise Refused(Why.NOT_SEATED)
        return view

    async def look_back(self, caller: Caller, table_id: int) -> TableView:
        """A table, in order to see all of its round's tricks."""
        view = await self.look_at_play(caller, table_id)
        if not view.setup.look_back:
            raise Refused(Why.NO_LOOKING_BACK)
        return view

    async def rules(self, caller: Caller, table_id: int | None) -> Rules:
        """Of a live table, or else of the caller's own, or else of the server."""
        if table_id and (self._tables.view(table_id) or table_id in self._tables.shelf):
            return (await self.look(caller, table_id)).setup.rules
        return self.rules_here(caller, ())

    def rules_here(self, caller: Caller, shown_here: Collection[TablePost]) -> Rules:
        """Of the caller's own table, or else of the only one in their channel."""
        only_one = next(iter(shown_here)).table_id if len(shown_here) == 1 else 0
        view = self._tables.view(self._tables.table_of(caller.id) or only_one)
        return view.setup.rules if view else caller.settings.rules

    async def open_cards(self, caller: Caller, table_id: int) -> tuple[TableView, Match]:
        """A match with every hand showing, once no table has its deals left to play."""
        view = await self._find(caller, table_id, Why.OUT_OF_SIGHT)
        if not view.closed:
            raise Refused(Why.STILL_PLAYING)
        await self._noting(caller, view)
        if (found := await self._tables.open_cards(table_id)) is None:
            raise Refused(Why.SEALED)
        if not found[1].rounds:
            raise Refused(Why.NEVER_DEALT)
        return found

    def watchable(self, caller: Caller) -> list[TableView]:
        """This server's newest tables first, then the public ones."""
        if not (views := self._watchable(caller)):
            raise Refused(Why.NONE_TO_WATCH)
        return sorted(views, key=lambda view: (view.setup.kind is Kind.PUBLIC, -view.id))

    def numbered(self, caller: Caller, number: int) -> int:
        """The id of the table that is shown with this number; the newest, if several are."""
        return max((it.id for it in self._watchable(caller) if it.number == number), default=number)

    def _watchable(self, caller: Caller) -> list[TableView]:
        here = self._tables.views_under(directory.place(caller.guild_id)) if caller.guild_id else []
        own = self._tables.views_of(caller.id)
        near = {it.id: it for it in (*here, *own, *self._tables.views_under(directory.PUBLIC))}
        return [view for view in near.values() if _is_watchable(caller, view)]

    async def watch(self, caller: Caller, table_id: int, other_spectators: int) -> TableView:
        return await self._noting(caller, await self._to_watch(caller, table_id, other_spectators))

    async def _to_watch(self, caller: Caller, table_id: int, other_spectators: int) -> TableView:
        view = await self._find(caller, table_id, Why.CANNOT_WATCH)
        if not _is_watchable(caller, view):
            raise Refused(Why.CANNOT_WATCH, n=table_id)
        if other_spectators >= MOST_SPECTATORS:
            raise Refused(Why.TOO_MANY_SPECTATORS, n=MOST_SPECTATORS)
        return view

    async def watch_here(
        self,
        caller: Caller,
        table_id: int,
        other_spectators: int,
        shown_here: Collection[TablePost],
    ) -> TableView:
        view = await self._to_watch(caller, table_id, other_spectators)
        caller.check_has_channel()
        caller.check_can_post()
        if any(copy.table_id == table_id for copy in shown_here):
            raise Refused(Why.ALREADY_HERE)
        # A table from a restricted channel must not be copied out where others can see it.
        if not (
            view.setup.kind is Kind.PUBLIC or caller.place.everyone_can_view(view.setup.channel_id)
        ):
            raise Refused(Why.RESTRICTED_CHANNEL)
        if sum(copy.watcher is not None for copy in shown_here) >= MOST_IN_CHANNEL:
            raise Refused(Why.CHANNEL_FULL, n=MOST_IN_CHANNEL)
        if view.setup.kind is Kind.PRACTICE:
            await self._spoilers.note_shown(view)
        return view

    def check_can_stop_showing(self, caller: Caller, copy: TablePost) -> None:
        view = self._tables.view(copy.table_id)
        if view and caller.button_predates(view.opened_at):
            raise Refused(Why.OLD_BUTTON)
        if copy.watcher != caller.id and not caller.rights.moderates:
            raise Refused(Why.NOT_YOUR_COPY)


def _may_be_challenged_to(caller: Caller, view: TableView) -> bool:
    """A practice is the only match in other people's sight whose cards they might be dealt."""
    return view.setup.kind is Kind.PRACTICE and view.seat_dealt_to(caller.id) is None


def _without_play(view: TableView) -> TableView:
    """What its message in the channel shows."""
    game = public_view(Match(view.setup.rules))._replace(round_number=view.game.round_number)
    if view.closed:
        game = game._replace(totals=view.game.totals, winners=view.game.winners)
    return view._replace(game=game, earlier_tricks=(), stand_ins=frozenset())


def _in_sight(caller: Caller, view: TableView) -> bool:
    if view.seat_of(caller.id) is not None or view.seat_dealt_to(caller.id) is not None:
        return True
    if view.seat_held_for(caller.id) is not None:
        return True
    if view.shares_deals or view.setup.kind.is_private:
        # Only in a fixture's own private thread. The others are shown in no channel.
        return view.setup.kind is Kind.FIXTURE and view.setup.channel_id == caller.channel_id
    if _is_on_show(caller, view):
        return True
    # A spectator's copy outlasts its table's own channel.
    in_reach = view.setup.kind is Kind.PUBLIC or view.setup.guild_id == caller.guild_id
    return in_reach and caller.place.offers(view.id)


def _is_watchable(caller: Caller, view: TableView) -> bool:
    in_play = view.status is not Status.LOBBY and not view.closed
    is_hidden = view.shares_deals or view.setup.kind.is_private
    return in_play and not is_hidden and _is_on_show(caller, view)


def _is_on_show(caller: Caller, view: TableView) -> bool:
    if view.setup.kind is Kind.PUBLIC:
        return caller.settings.public_tables
    return caller.sees(view.setup.guild_id, view.setup.channel_id)
