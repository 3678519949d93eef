"""The rules of play on bitboards. A card is bit `16 * suit + rank - 2`; spades are suit 0."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from engine.players.expert.native import Array, count, highest, inner
from engine.rules import Card, Rules

SPADES = 0x1FFF
ACES = 0x1000_1000_1000_1000
HONOURS = 0x1E00_1E00_1E00_1E00
PACK = 0x1FFF_1FFF_1FFF_1FFF
NEVER, SOMETIMES, ALWAYS = range(3)

_BY_SEAT = ("hands", "lacks", "bids", "won", "styles")
_TRICK = ("turn", "played", "trick", "led", "best", "winner", "takers")
_RULES = ("must_beat", "must_trump", "no_spade_lead", "partners", "exact")
_BIDDING = ("min_bid", "max_bid", "redeal_weak_hand")
BOARD = np.dtype(
    [(name, np.int64, (4,)) for name in _BY_SEAT]
    + [(name, np.int64) for name in _TRICK + _RULES + _BIDDING],
    align=True,
)
"""A round in play. `lacks` holds the cards that each seat has shown that it does not have, and
`takers` those that have taken a trick on this board."""
Board = Any


def bit_of(card: Card) -> int:
    return 16 * card.suit + card.rank - 2


def bits_of(cards: Iterable[Card]) -> int:
    return sum({1 << bit_of(card) for card in cards})


def empty_board(rules: Rules) -> Array:
    """An array of one board, with no cards on it."""
    board = np.zeros(1, BOARD)
    board["must_beat"] = ("never", "until_trumped", "always").index(rules.must_beat)
    board["must_trump"] = ("never", "if_winning", "always").index(rules.must_trump)
    board["no_spade_lead"] = rules.spade_lead == "not_first"
    board["partners"] = rules.partners
    board["exact"] = rules.scoring == "call_bridge"
    for name in _BIDDING:
        board[name] = getattr(rules, name)
    return board


@inner
def suit_of(card: int) -> int:
    return SPADES << (card & 48)


@inner
def above(card: int) -> int:
    return suit_of(card) & (-2 << card)


@inner
def takers(board: Board) -> int:
    """Every card that would be winning the trick if it were played now."""
    if board.played == 0:
        return PACK
    return above(board.best) | (SPADES if board.best >= 16 else 0)


@inner
def duties(board: Board) -> tuple[int, int, int, int]:
    """Sets of cards, strictest first: a player must play from the first of which they hold any."""
    if board.played == 0:
        first_lead = board.no_spade_lead and count(board.hands[board.turn]) == 13
        return (PACK & ~SPADES if first_lead else 0), 0, 0, 0
    led = suit_of(board.led)
    trumped = board.best < 16 <= board.led
    beat = board.must_beat == ALWAYS or (board.must_beat == SOMETIMES and not trumped)
    return (
        above(highest(board.trick & led)) if beat else 0,
        led,
        takers(board) & SPADES if board.must_trump != NEVER else 0,
        SPADES if board.must_trump == ALWAYS else 0,
    )


@inner
def legal(board: Board) -> int:
    hand: int = board.hands[board.turn]
    for duty in duties(board):
        if hand & duty:
            return hand & duty
    return hand


@inner
def distinct(board: Board) -> int:
    """The legal cards, with only the lowest of those that no live card comes between."""
    cards = legal(board)
    live = board.hands[0] | board.hands[1] | board.hands[2] | board.hands[3] | board.trick
    # Adding one just above each card carries through the dead cards to the next live one.
    next_up: int = ((PACK & ~live) + (cards << 1)) & live
    return cards & ~next_up


@inner
def plain(board: Board, choices: int) -> int:
    """Of `choices` that all do the same in this trick, only the lowest of each suit.

    Where a trick too many loses the bid, the highest is kept as well.
    """
    if board.played == 0:
        return choices
    winning = choices & takers(board)
    kept = _ends(board, choices & ~winning)
    return kept | (_ends(board, winning) if board.played == 3 else winning)


@inner
def _ends(board: Board, cards: int) -> int:
    # The bit above each suit stops the borrow of an empty one.
    kept = cards & ~((cards | ACES << 1) - (ACES >> 12))
    while board.exact and cards:
        kept |= 1 << highest(cards)
        cards &= ~suit_of(highest(cards))
    return kept


@inner
def play(board: Board, card: int) -> None:
    seat, bit = board.turn, 1 << card
    for duty in duties(board):
        if bit & duty:
            break
        board.lacks[seat] |= duty
    if bit & takers(board):
        board.best, board.winner = card, seat
    if board.played == 0:
        board.led = card
    board.hands[seat] &= ~bit
    board.trick |= bit
    board.played += 1
    board.turn = (seat + 1) & 3
    if board.played == 4:
        board.won[board.winner] += 1
        board.takers |= 1 << board.best
        board.turn, board.played, board.trick = board.winner, 0, 0


@inner
def side_bid(board: Board, seat: int) -> int:
    bid: int = board.bids[seat] + board.partners * board.bids[seat ^ 2]
    return bid


@inner
def needs(board: Board, seat: int) -> int:
    """Tricks that a seat, or its side, is short of the bid."""
    won: int = board.won[seat] + board.partners * board.won[seat ^ 2]
    return side_bid(board, seat) - won
