"""Fills the caches, so that the first player does not wait for them."""

from engine.rules.cards import DECK
from engine.rules.match import Match
from engine.rules.options import STANDARD
from engine.rules.views import seat_view
from renderers.cards import CARD_WIDTH, card_sprite, slim_card_sprite, small_card_sprite
from renderers.hand import draw_hand
from renderers.lobby import draw_lobby
from renderers.look import Look, Plate
from renderers.table import draw_table


def warm_up() -> None:
    look, plates, view = Look(), (Plate("", "empty"),) * 4, seat_view(Match(STANDARD), 0)
    for card in DECK:
        for dimmed in (False, True):
            slim_card_sprite(card, look, CARD_WIDTH, dimmed)
        card_sprite(card, look)
        small_card_sprite(card, look)
    draw_lobby(plates, STANDARD, None, look)
    draw_table(view.public, plates, look)
    draw_hand(view, plates, None, look)
