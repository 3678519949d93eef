"""The private message: one player's cards, and a button for each thing that they may do."""

from cogs.screens.parts import Button, Display, Screen, Style, lines, picture, rows, screen, to
from cogs.screens.seats import plain_names, plates
from cogs.screens.table import (
    after_match,
    news_text,
    pause_button,
    sheet_picture,
    status_text,
    with_clock,
)
from engine.rules import Card, Move, Phase, SeatView
from engine.tables.state import Status
from engine.tables.views import TableView
from renderers import draw_hand
from words.cards import spoken
from words.describe import describe_hand
from words.guide import tip

# By suit: spades, hearts, clubs, diamonds.
_TWO_COLOURS: tuple[Style, ...] = ("secondary", "danger", "secondary", "danger")
_FOUR_COLOURS: tuple[Style, ...] = ("secondary", "danger", "success", "primary")


def hand_screen(
    display: Display, view: TableView, hand: SeatView | None, user_id: int, note: str = ""
) -> Screen:
    """`note` is a hint, or why the last tap did nothing."""
    _ = display.words
    if view.closed:
        buttons = after_match(_, view, for_players=True)
        return screen(
            lines(note, status_text(_, view)), sheet_picture(display, view), *rows(*buttons)
        )
    refresh = Button(_("Refresh"), to("refresh", view.id))
    seat = view.seat_of(user_id)
    if hand is None and seat is not None:
        owner = view.seats[seat].owner
        unranked = (
            None if owner and owner.id == user_id else _("This match will not count for you.")
        )
        waiting = _("Your seat is kept. You join in at the next deal.")
        return screen(waiting, unranked, *rows(refresh))
    if hand is None:
        return screen(_("You have left this table."))
    if view.status is Status.LOBBY:
        waiting = _("You are in seat {n}. Your cards will appear here.", n=hand.seat + 1)
        return screen(lines(note, waiting), *rows(refresh))

    alt = describe_hand(_, hand, plain_names(_, view))
    between_rounds = view.game.phase is Phase.DEALING and view.game.tricks
    hinting = view.allows_hints and view.waiting_on == hand.seat and len(hand.legal) > 1
    guided = view.setup.guided and view.game.round_number == 1
    status, buttons = _prompt(display, view, hand)
    return screen(
        picture(display, alt, draw_hand, hand, plates(_, view)),
        sheet_picture(display, view) if between_rounds else None,
        # Under the picture, where it stays on a phone's screen beside the buttons.
        lines(news_text(_, view), f"🎓 {tip(_, hand)}" if guided else None, note, status),
        *rows(*buttons or (refresh, Button(_("Scores"), to("scores", view.id)))),
        *rows(Button(_("Hint"), to("hint", view.id, view.decision))) if hinting else (),
    )


def _prompt(display: Display, view: TableView, hand: SeatView) -> tuple[str, list[Button]]:
    _ = display.words
    if view.seats[hand.seat].away:
        away = _("You missed two turns, so a computer is playing for you.")
        back = Button(_("I'm back"), to("back", view.id), "success")
        return lines(away, status_text(_, view)), [back]
    if view.status is Status.PAUSED:
        return status_text(_, view), [pause_button(_, view)]
    if view.waiting_on != hand.seat:
        return status_text(_, view), []
    if view.game.phase is Phase.BIDDING:
        prompt = _("**Your bid:** spades are trumps. How many tricks will you take?")
    else:
        prompt = _("**Your turn:** pick a card below")
    return with_clock(_, view, prompt), [_move_button(display, view, move) for move in hand.legal]


def _move_button(display: Display, view: TableView, move: Move) -> Button:
    if not isinstance(move, Card):
        return Button(str(move), to("bid", view.id, view.decision, move), "primary")
    return card_button(display, move, to("play", view.id, view.decision, move))


def card_button(display: Display, card: Card, button_id: str) -> Button:
    # The selector asks phones for the plain symbol: a red emoji would vanish on a red button.
    label = spoken(display.words, card) if display.text_only else card.label + "\ufe0e"
    style = (_FOUR_COLOURS if display.four_colour else _TWO_COLOURS)[card.suit]
    return Button(label, button_id, style)
