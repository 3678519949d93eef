"""A hand's buttons. Chat grows upwards, so whatever is above them, they stay where they are.

Thirteen places hold the bids and then the cards. Each card keeps its place and its width for the
whole round, and everything else is beneath them.
"""

from cogs.screens.parts import Button, Display, Menu, Row, Style, menu_choices, rows, to
from cogs.screens.table import pause_button
from engine.rules import HAND_SIZE, Card, Phase, SeatView, sort_hand
from engine.tables.state import Kind
from engine.tables.views import TableView
from words.cards import spoken
from words.reactions import REACTIONS

# By suit: spades, hearts, clubs, diamonds.
_TWO_COLOURS: tuple[Style, ...] = ("secondary", "danger", "secondary", "danger")
_FOUR_COLOURS: tuple[Style, ...] = ("secondary", "danger", "success", "primary")
# A fifth would wrap onto a line of its own on a phone.
_ACROSS = 4
# It strikes a letter through, and has no width of its own.
_STRIKE = "\u0336"


def move_rows(display: Display, view: TableView, hand: SeatView) -> list[Row]:
    game = view.game
    legal = hand.legal if view.waiting_on == hand.seat else ()
    played = [
        card
        for trick in (*game.tricks, game.trick)
        for seat, card in trick.plays
        if seat == hand.seat
    ]
    if game.bids[hand.seat] is None:
        return rows(
            *(
                Button(
                    str(bid), to("bid", view.id, view.decision, bid), "primary", bid not in legal
                )
                for bid in range(1, HAND_SIZE + 1)
            ),
            width=_ACROSS,
        )
    buttons = []
    for card in sort_hand([*hand.hand, *played]):
        button = card_button(display, card, to("play", view.id, view.decision, card))
        if card in played and not display.text_only:
            struck = "".join(letter + _STRIKE for letter in card.face)
            button = button._replace(
                label=button.label.replace(card.face, struck), style="secondary"
            )
        buttons.append(button._replace(disabled=card not in legal))
    return rows(*buttons, width=_ACROSS)


def control_row(
    display: Display, view: TableView, hand: SeatView, open_panel: str | None
) -> list[Row]:
    _ = display.words

    def panel(label: str, action: str) -> Button:
        return Button(
            label, to(action, view.id), "primary" if action == open_panel else "secondary"
        )

    can_choose = view.waiting_on == hand.seat and len(hand.legal) > 1
    has_played = view.game.phase is Phase.PLAYING or bool(view.game.tricks)
    return rows(
        Button(_("I'm back"), to("back", view.id), "success")
        if view.seats[hand.seat].away
        else refresh_button(display, view),
        panel(_("Scores"), "scores"),
        panel(_("Tricks"), "tricks")._replace(disabled=not has_played)
        if view.setup.look_back
        else None,
        Button(_("Hint"), to("hint", view.id, view.decision), disabled=not can_choose)
        if view.allows_hints
        else None,
        pause_button(_, view),
    )


def reaction_menu(display: Display, view: TableView) -> Menu | None:
    """It stays when the others have gone, so that no card moves."""
    if view.setup.kind is not Kind.PUBLIC or sum(bool(seat.owner) for seat in view.seats) < 2:
        return None
    _ = display.words
    return Menu(to("react", view.id), _("Say something"), menu_choices(_, REACTIONS))


def refresh_button(display: Display, view: TableView) -> Button:
    return Button(display.words("Refresh"), to("refresh", view.id))


def card_button(display: Display, card: Card, button_id: str) -> Button:
    # The selector asks phones for the plain symbol: a red emoji would vanish on a red button.
    label = spoken(display.words, card) if display.text_only else card.label + "\ufe0e"
    style = (_FOUR_COLOURS if display.four_colour else _TWO_COLOURS)[card.suit]
    return Button(label, button_id, style)
