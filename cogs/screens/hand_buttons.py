"""A hand's buttons. Chat grows upwards, so whatever is above them, they stay where they are.

Each card keeps its place and its width for the whole round, and everything else is beneath them.
"""

from functools import cache, lru_cache
from itertools import groupby

from cogs.screens.parts import Button, Choice, Display, Menu, Row, Style, menu_choices, rows, to
from cogs.screens.preferences import other_speed
from cogs.screens.table import deal_button, pause_button
from cogs.screens.tricks import tricks_played
from engine.rules import DECK, HAND_SIZE, Card, Hand, Phase, SeatView, sort_hand
from engine.tables.choices import Speed
from engine.tables.state import Kind, Status
from engine.tables.views import TableView
from words import Translator
from words.cards import spoken
from words.reactions import REACTIONS

# By suit: spades, hearts, clubs, diamonds.
_TWO_COLOURS: tuple[Style, ...] = ("secondary", "danger", "secondary", "danger")
_FOUR_COLOURS: tuple[Style, ...] = ("secondary", "danger", "success", "primary")
# A fifth would wrap onto a line of its own on a phone.
_ACROSS = 4
# It strikes a letter through, and has no width of its own.
_STRIKE = "\u0336"
# For cards in words, which a stroke would garble. All three are as wide as each other.
_HELD, _CHOSEN, _GONE = "🎴", "✅", "✖️"
_ID_ENDS = {card: f":{card}" for card in DECK}


def move_rows(display: Display, view: TableView, hand: SeatView, chosen: Card | None) -> list[Row]:
    game = view.game
    legal = hand.legal if view.waiting_on == hand.seat else ()
    if game.bids[hand.seat] is None:
        bids = (
            Button(str(bid), to("bid", view.id, view.decision, bid), "primary", bid not in legal)
            for bid in range(1, HAND_SIZE + 1)
        )
        return rows(*bids, width=_ACROSS)
    tricks = (*game.tricks, game.trick)
    places = (((hand.seat - trick.leader) % 4, trick.cards) for trick in tricks)
    played = {cards[place] for place, cards in places if place < len(cards)}
    if (ahead := choosable(view, hand)) and chosen:
        # It can be taken back even when another suit has been led.
        ahead = (*ahead, chosen)

    play, choose = to("play", view.id, view.decision), to("choose", view.id, tricks_played(view))

    def button(card: Card) -> Button:
        if card in played:
            return Button(_label(display, card, _GONE), play + _ID_ENDS[card], "secondary", True)
        if card == chosen and card in ahead:
            return Button(_label(display, card, _CHOSEN), choose + _ID_ENDS[card], "success")
        if card in ahead:
            return Button(_label(display, card, _HELD), choose + _ID_ENDS[card])
        style = (_FOUR_COLOURS if display.four_colour else _TWO_COLOURS)[card.suit]
        return Button(_label(display, card, _HELD), play + _ID_ENDS[card], style, card not in legal)

    return [Row(tuple(map(button, row))) for row in _laid_out(frozenset((*hand.hand, *played)))]


@cache
def _label(display: Display, card: Card, sign: str) -> str:
    label = card_button(display, card, "").label
    if display.text_only:
        return f"{sign} {label}"
    struck = "".join(letter + _STRIKE for letter in card.face)
    return label.replace(card.face, struck) if sign == _GONE else label


@lru_cache(maxsize=8192)
def _laid_out(dealt: frozenset[Card]) -> list[list[Card]]:
    return by_suit(sort_hand(dealt))


def by_suit(cards: Hand) -> list[list[Card]]:
    """A suit starts a new row, unless all of it fits beside the one before."""
    laid: list[list[Card]] = []
    for _suit, group in groupby(cards, lambda card: card.suit):
        suit = list(group)
        if laid and len(laid[-1]) + len(suit) <= _ACROSS:
            laid[-1] += suit
        else:
            laid += [suit[at : at + _ACROSS] for at in range(0, len(suit), _ACROSS)]
    return laid


def choosable(view: TableView, hand: SeatView) -> Hand:
    """The cards that can be chosen ahead: off turn, for a trick that is still to be played to."""
    game = view.game
    is_open = game.phase is Phase.PLAYING and hand.seat not in dict(game.trick.plays)
    is_live = view.status is Status.PLAYING and view.seats[hand.seat].present
    if not (is_open and is_live) or game.turn == hand.seat or len(hand.hand) < 2:
        return ()
    led = game.trick.cards[0].suit if game.trick.cards else None
    return tuple(card for card in hand.hand if card.suit == led) or hand.hand


def passing_rows(display: Display, view: TableView, seat: int, is_asleep: bool) -> list[Row]:
    """Buttons that come and go. They are above the cards, and so move none."""
    _ = display.words
    return rows(
        Button(_("I'm back"), to("back", view.id), "success") if view.seats[seat].away else None,
        pause_button(_, view) if view.status is Status.PAUSED else None,
        deal_button(_, view) if view.seats[seat].present and seat not in view.ready else None,
        refresh_button(display, view) if is_asleep and view.setup.kind is Kind.PRACTICE else None,
    )


def control_rows(
    display: Display, view: TableView, hand: SeatView, open_panel: str | None
) -> list[Row]:
    """Their words never change, or they might wrap and move the cards above them."""
    _, game = display.words, view.game

    def panel(label: str, action: str) -> Button:
        style: Style = "primary" if action == open_panel else "secondary"
        return Button(label, to(action, view.id), style)

    is_on_turn, first = view.waiting_on == hand.seat, refresh_button(display, view)
    if view.setup.kind is Kind.PRACTICE:
        can_undo = game.bids[hand.seat] is not None and (is_on_turn or game.turn is None)
        first = Button(_("Undo"), to("undo", view.id, view.decision), disabled=not can_undo)
    has_company = sum(bool(seat.owner or seat.sitter) for seat in view.seats) > 1
    cannot_pause = view.alone or view.status is Status.PAUSED
    has_played = game.phase is Phase.PLAYING or bool(game.tricks)
    can_choose = is_on_turn and len(hand.legal) > 1
    return rows(
        first,
        panel(_("Scores"), "scores"),
        panel(_("Tricks"), "tricks")._replace(disabled=not has_played)
        if view.setup.look_back
        else None,
        Button(_("Pause"), to("vote", view.id, 1), disabled=cannot_pause)
        if has_company and view.setup.kind is not Kind.FIXTURE
        else None,
        Button(_("Hint"), to("hint", view.id, view.decision), disabled=not can_choose)
        if view.allows_hints
        else None,
        width=_ACROSS,
    )


def hand_menu(display: Display, view: TableView, speed: Speed) -> Menu:
    has_computer = not all(seat.owner for seat in view.seats)
    return Menu(to("react", view.id), *_sayings(display.words, speed if has_computer else None))


@cache
def _sayings(_: Translator, speed: Speed | None) -> tuple[str, tuple[Choice, ...]]:
    said = menu_choices(_, REACTIONS)
    if speed is None:
        return _("Say something"), said
    return _("Say something, or change the speed"), (other_speed(_, speed), *said)


def refresh_button(display: Display, view: TableView) -> Button:
    return Button(display.words("Refresh"), to("refresh", view.id))


def card_button(display: Display, card: Card, button_id: str) -> Button:
    # The selector asks phones for the plain symbol: a red emoji would vanish on a red button.
    label = spoken(display.words, card) if display.text_only else card.label + "\ufe0e"
    style = (_FOUR_COLOURS if display.four_colour else _TWO_COLOURS)[card.suit]
    return Button(label, button_id, style)
