"""The private message: a picture, the cards as they fall, and the buttons."""

from typing import Literal, NamedTuple

from cogs.screens.ending import podium_picture
from cogs.screens.hand_buttons import control_row, move_rows, reaction_menu, refresh_button
from cogs.screens.lobby import agree_button, levels_text, table_title, terms_text
from cogs.screens.parts import (
    Block,
    Choice,
    Display,
    Freshness,
    Menu,
    Picture,
    Screen,
    lines,
    rows,
    screen,
    to,
)
from cogs.screens.seats import plain_names, plates, text_names
from cogs.screens.table import (
    after_match,
    left_screen,
    news_text,
    sheet_picture,
    status_text,
    with_clock,
)
from cogs.screens.text import escape, small
from cogs.screens.tricks import (
    TrickCount,
    all_tricks,
    bids_line,
    last_round_line,
    recent_tricks,
    short_names,
    trick_line,
)
from engine.players.coach.hint import Hint
from engine.rules import HAND_SIZE, Phase, SeatView
from engine.tables.state import Kind, Pace, Status
from engine.tables.views import TableView
from renderers import draw_hand
from words import Translator
from words.coach import hint_text
from words.describe import describe_cards, describe_hand, describe_standing
from words.guide import tip

Panel = Literal["scores", "tricks"]
"""What a tap has put in the picture's place."""


class HandState(NamedTuple):
    note: str = ""
    panel: Panel | None = None
    tricks_seen: TrickCount = 10**6
    asleep: bool = False
    """This is the last frame that its token can draw."""
    pictured: bool = True
    other_tables: tuple[TableView, ...] = ()
    advice: Hint | None = None
    """For a guided turn."""


class Moment(NamedTuple):
    """A hand's picture is drawn again only when this changes."""

    round_number: int
    is_dealt: bool
    moves_made: int
    turn: int | None
    """The decision, if it is this player's."""
    closed: bool

    @property
    def is_between_turns(self) -> bool:
        return self.is_dealt and self.moves_made > 0 and self.turn is None and not self.closed


def moment_of(view: TableView, user_id: int) -> Moment:
    return _moment_at(view, view.seat_of(user_id))


def _moment_at(view: TableView, seat: int | None) -> Moment:
    game = view.game
    in_trick = seat is not None and (seat - game.trick.leader) % 4 < len(game.trick.cards)
    # The last card plays itself, and a bid shows well enough in words.
    moves = min(len(game.tricks) + in_trick, HAND_SIZE - 1)
    turn = view.decision if seat is not None and view.waiting_on == seat else None
    has_bid = seat is not None and game.bids[seat] is not None
    return Moment(game.round_number, game.turn is not None, moves + has_bid, turn, view.closed)


def hand_screen(
    display: Display,
    view: TableView,
    hand: SeatView | None,
    user_id: int,
    state: HandState = HandState(),  # noqa: B008
) -> Screen:
    _, seat = display.words, view.seat_of(user_id)
    state = state._replace(pictured=state.pictured and not display.text_only)
    if view.closed:
        return _after_match(display, view, seat, state)
    if seat is None:
        return left_screen(display, view, user_id)
    others = _other_tables(_, state.other_tables, user_id)
    if hand is None or view.status is Status.LOBBY:
        waiting = lines(state.note, _waiting_text(_, view, seat, user_id))
        if view.seats[seat].agreed:
            return screen(others, waiting, *rows(refresh_button(display, view)))
        changed = _("⚠️ The host has changed the rules. The match cannot start until you agree.")
        return screen(
            lines(state.note, changed, terms_text(_, view.setup), levels_text(_, view)),
            *rows(refresh_button(display, view), agree_button(_, view)),
        )
    guided = view.is_guided
    # The tip already says what to do, and a phone has no room to say it twice.
    prompt = None if guided and view.waiting_on == seat else _prompt(_, view, hand, state)
    return screen(
        others,
        _top(display, view, hand, state),
        lines(
            *_play_lines(display, view, hand, state),
            None if guided else news_text(_, view),
            f"🎓 {tip(_, hand, state.advice, text_names(_, view))}"
            if guided and not (state.note or state.panel)
            else None,
            state.note,
            None if state.pictured else escape(describe_cards(_, hand, view.waiting_on == seat)),
            prompt,
        ),
        *move_rows(display, view, hand),
        *control_row(display, view, hand, state.panel),
        reaction_menu(display, view),
    )


def thinking_note(display: Display) -> str:
    return f"💡 {display.words('The coach is thinking…')}"


def hint_note(display: Display, view: TableView, seen: SeatView, hint: Hint) -> str:
    _ = display.words
    return f"💡 {hint_text(_, seen, hint, text_names(_, view))}"


def _top(display: Display, view: TableView, hand: SeatView, state: HandState) -> Block | None:
    _, game = display.words, view.game
    if state.panel == "tricks" and view.setup.look_back:
        told = all_tricks(_, view, _names(_, view, hand.seat), display.text_only)
        return lines(*map(small, told)) or _("No trick has been finished yet.")
    if state.panel == "scores" or (game.phase is Phase.DEALING and game.tricks):
        return _sheet(display, view, state) or _("No round has been scored yet.")
    if not state.pictured:
        return escape(describe_standing(_, hand, plain_names(_, view)))
    alt = describe_hand(_, hand, plain_names(_, view))
    moment = _moment_at(view, hand.seat)
    freshness = Freshness(
        moment,
        # A bid is never asked for under the picture of other cards.
        subject=hand.hand if game.bids[hand.seat] is None else None,
        is_optional=moment.is_between_turns,
        is_needless=moment.is_between_turns and view.brisk,
    )
    return Picture(draw_hand, (hand, plates(_, view), None, display.look), alt, freshness=freshness)


def _sheet(display: Display, view: TableView, state: HandState) -> Block | None:
    return sheet_picture(display._replace(text_only=not state.pictured), view)


def _names(_: Translator, view: TableView, me: int | None) -> list[str]:
    return short_names(_, [plate.name for plate in plates(_, view)], me)


def _play_lines(
    display: Display, view: TableView, hand: SeatView, state: HandState
) -> list[str | None]:
    _, game, names = display.words, view.game, _names(display.words, view, hand.seat)
    quiet = str if display.text_only else small
    told = [*map(quiet, recent_tricks(_, view, names, state.tricks_seen, display.text_only))]
    if game.phase is Phase.BIDDING:
        told.append(small(last_round_line(_, view, names)))
    if game.turn is not None and not game.tricks:
        told.append(quiet(bids_line(_, view, names) or ""))
    if game.trick.cards:
        told.append(trick_line(_, _("This trick"), game.trick, names, display.text_only))
    return told


def _prompt(_: Translator, view: TableView, hand: SeatView, state: HandState) -> str:
    if view.waiting_on != hand.seat:
        asleep = _("💤 This hand has stopped updating. Tap Refresh to wake it.")
        away = _("You missed two turns, so a computer is playing for you.")
        if view.seats[hand.seat].away:
            return lines(away, None if state.asleep else status_text(_, view))
        return asleep if state.asleep else status_text(_, view)
    if view.game.phase is Phase.BIDDING:
        return with_clock(
            _, view, _("**Your bid:** spades are trumps. How many tricks will you take?")
        )
    return with_clock(_, view, _("**Your turn:** pick a card below"))


def _waiting_text(_: Translator, view: TableView, seat: int, user_id: int) -> str:
    if view.status is Status.LOBBY:
        return _("You are in seat {n}. Your cards will appear here.", n=seat + 1)
    counts = view.seat_dealt_to(user_id) == seat
    return lines(
        _("Your seat is kept. You join in at the next deal."),
        None if counts else _("This match will not count for you."),
    )


def _after_match(display: Display, view: TableView, seat: int | None, state: HandState) -> Screen:
    _ = display.words
    told = recent_tricks(_, view, _names(_, view, seat), state.tricks_seen, display.text_only)
    return screen(
        lines(*map(small, told if view.game.winners else ()), state.note, status_text(_, view)),
        podium_picture(display._replace(text_only=not state.pictured), view),
        *rows(*after_match(_, view, for_players=True), width=4),
    )


def table_label(_: Translator, view: TableView, user_id: int) -> str:
    """Tells one of someone's tables from the others."""
    kinds = {Kind.PRACTICE: _("Practice"), Kind.DAILY: _("Daily")}
    slow = _("Slow") if view.setup.pace is Pace.SLOW else None
    waits = view.waits_for(user_id)
    parts = (
        table_title(_, view),
        kinds.get(view.setup.kind, slow),
        _("Your turn") if waits else None,
    )
    return " · ".join(filter(None, parts))


def _other_tables(_: Translator, views: tuple[TableView, ...], user_id: int) -> Menu | None:
    choices = tuple(Choice(table_label(_, view, user_id), str(view.id)) for view in views)
    return Menu(to("switch"), _("Your other tables"), choices) if choices else None


def which_to_leave_screen(display: Display, views: list[TableView], user_id: int) -> Screen:
    _ = display.words
    choices = tuple(Choice(table_label(_, view, user_id), str(view.id)) for view in views)
    return screen(Menu(to("leave_which"), _("Which table do you want to leave?"), choices))
