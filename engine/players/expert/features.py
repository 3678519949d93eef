"""What the networks are told: small whole numbers, each under 32, about one seat's own view.

The other hands are only ever read together, as the cards still out. Changing any of this
needs new weights.
"""

from engine.players.expert.board import (
    PACK,
    SPADES,
    Board,
    above,
    needs,
    side_bid,
    suit_of,
    takers,
)
from engine.players.expert.native import count, highest, inner, lowest

Features = tuple[int, ...]
TABLE, SUIT, CARD, POLICY_SIZE = 0, 24, 37, 52
"""Where each group of the policy's features starts, and how many there are."""
SHAPE, SIDE_SUIT, STRENGTH_SIZE = 0, 5, 9


@inner
def cards_out(board: Board) -> int:
    hands = board.hands
    out: int = (hands[0] | hands[1] | hands[2] | hands[3]) & ~hands[board.turn]
    return out


@inner
def bosses(mine: int, out: int) -> int:
    """How many of my cards in a suit are above all those out."""
    return count(mine >> (highest(out) + 1))


@inner
def standing(board: Board, seat: int, left: int) -> int:
    """From 0, for two tricks over the bid, to 6 for four short; 7 when it is out of reach."""
    need = needs(board, seat)
    return 7 if need > left else min(max(need, -2), 4) + 2


@inner
def _top_five(hand: int, live: int) -> int:
    """A bit for each of a suit's five highest live cards: whether it is mine."""
    tops = 0
    for _ in range(5):
        top = 1 << highest(live) if live else 0
        tops, live = tops * 2 + ((hand & top) != 0), live & ~top
    return tops


@inner
def _seat(board: Board, step: int, left: int, out: int) -> tuple[int, int]:
    seat = (board.turn + step) & 3
    trumpless = (out & SPADES & ~board.lacks[seat]) == 0
    return (
        standing(board, seat, left) * 4 + board.exact * 2 + (step + board.played > 3),
        min(board.bids[seat], 7) * 4 + trumpless * 2 + board.partners,
    )


@inner
def of_table(board: Board, out: int) -> Features:
    seat, exact, played = board.turn, board.exact, board.played
    hand = board.hands[seat]
    left, need = count(hand), needs(board, seat)
    trumps, trumps_out = count(hand & SPADES), count(out & SPADES)
    top_trumps = bosses(hand & SPADES, out & SPADES)
    tops = shape = seconds = long_cards = 0
    for shift in (16, 32, 48):
        mine, theirs = hand >> shift & SPADES, out >> shift & SPADES
        tops += min(bosses(mine, theirs), 2)
        shape += ((mine == 0) * 8 + (count(mine) == 1) * 2) * (theirs != 0)
        seconds += (count(mine) > 1) & (bosses(theirs, mine) == 1)
        long_cards += count(mine) * (theirs == 0)
    wanted, ruffers = max(need, 0), 0
    for step in range(1, 4):
        other = (seat + step) & 3
        may_hold = out & ~board.lacks[other]
        wanted += max(needs(board, other), 0)
        is_short = (may_hold & SPADES << 16 == 0) | (may_hold & SPADES << 32 == 0)
        ruffers = ruffers * 2 + ((is_short | (may_hold >> 48 == 0)) & (may_hold & SPADES != 0))
    likely = tops + top_trumps + (trumps - top_trumps + (2 * trumps > trumps_out)) // 2
    ours = winner = best = where = 0
    if played:
        ours = board.partners & (board.winner == seat ^ 2)
        winner = standing(board, board.winner, left) * 4
        winner += min(side_bid(board, board.winner) // 2, 3)
        best = 1 + min(count(out & above(board.best)), 4) * 4
        best += (board.best < 16) * 2 + (board.led < 16)
        where = ((board.winner - seat) & 3) * 4 + played
    after, across, before = (
        _seat(board, 1, left, out),
        _seat(board, 2, left, out),
        _seat(board, 3, left, out),
    )
    return (
        played * 8 + board.partners * 4 + ours * 2 + exact,
        left * 2 + exact,
        board.must_beat * 6 + board.must_trump * 2 + (played == 0),
        (min(max(need, -2), 7) + 2) * 2 + exact,
        (min(max(left - need, -1), 8) + 2 if need > 0 else 0) * 2 + exact,
        min(side_bid(board, seat), 13) * 2 + (need > 0),
        after[0],
        after[1],
        across[0],
        across[1],
        before[0],
        before[1],
        winner,
        best,
        where,
        min(trumps, 7) * 4 + min(top_trumps, 3),
        trumps_out * 2 + (trumps > 0),
        min(tops, 5) * 4 + min(left // 3, 3),
        (min(max(likely - need, -4), 4) + 4) * 2 + exact,
        (min(max(left - (wanted >> board.partners), -3), 6) + 3) * 2 + exact,
        _top_five(hand, (hand | out) & SPADES),
        shape + (trumps > top_trumps),
        seconds * 8 + min(long_cards, 3) * 2 + (trumps_out > 0),
        ruffers * 4 + min(max(need, 0), 3),
    )


@inner
def _kind(board: Board, card: int) -> int:
    """Leading, following or void, in twos: the odd one of each is a spade."""
    if board.played == 0:
        return 0 + (card < 16)
    return (2 if card >> 4 == board.led >> 4 else 4) + (card < 16)


@inner
def of_suit(board: Board, out: int, card: int) -> Features:
    seat, suit, trump, lead = board.turn, suit_of(card), card < 16, board.played == 0
    hand = board.hands[seat]
    length, others, kind = count(hand & suit), count(out & suit), _kind(board, card)
    tops, over = _top_five(hand, (hand | out) & suit), above(highest(hand & suit))
    voids = ruffers = topless = lengths = beaters = hungry = 0
    boss = 1 << highest(out & suit) if others else 0
    for step in range(1, 4):
        may_hold = out & ~board.lacks[(seat + step) & 3]
        void = (may_hold & suit) == 0
        voids = voids * 2 + void
        ruffers = ruffers * 2 + (void & (may_hold & SPADES != 0))
        lengths = lengths * 3 + (not void) + (count(may_hold & suit) > 2)
        beaters = beaters * 2 + (may_hold & over != 0)
        hungry = hungry * 2 + (needs(board, (seat + step) & 3) > 0)
        topless = topless * 2 + ((may_hold & boss) == 0)
    return (
        kind * 4 + board.played,
        kind * 5 + min(length, 5) - 1,
        others * 2 + trump,
        0 if trump else tops,
        tops if trump else 0,
        0 if trump else min(length, 5) * 5 + min(count(hand & SPADES), 4),
        voids * 4 + lead * 2 + trump,
        ruffers * 4 + lead * 2 + board.partners,
        topless * 4 + lead * 2 + trump,
        min(length, 7) * 4 + min(others // 3, 3),
        lengths,
        beaters * 4 + min(bosses(hand & suit, out & suit), 3),
        (hungry & (beaters if trump else ruffers)) * 4 + lead * 2 + trump,
    )


@inner
def of_card(board: Board, out: int, card: int, choices: int) -> Features:
    seat, played, suit, trump = board.turn, board.played, suit_of(card), card < 16
    hand, kind, over = board.hands[seat], _kind(board, card), above(card)
    under = suit & ((1 << card) - 1)
    higher, lower = count(out & over), count(out & under)
    mine_over, mine_under = count(hand & over), count(hand & under)
    taking = takers(board)
    wins = taking >> card & 1
    led = suit_of(board.led) if played else suit
    threats = ruffed = ours = 0
    for step in range(1, 4 - played):
        may_hold = out & ~board.lacks[(seat + step) & 3]
        rival = step != 2 or not board.partners
        if may_hold & led:
            threats |= (suit == led and (may_hold & over) != 0) << (step - 1)
        elif rival and may_hold & (over if trump else SPADES):
            ruffed = 1
    beaters = 0
    for step in range(1, 4):
        beaters = beaters * 2 + (out & over & ~board.lacks[(seat + step) & 3] != 0)
    if played:
        ours = board.partners & (board.winner == seat ^ 2)
    holds = wins * (1 if ruffed else 2 if threats else 3)
    cheapest = (choices & under & (taking if wins else PACK)) == 0
    gap_up = gap_down = 4
    if hand & over & choices:
        gap_up = min(count(out & over & ((1 << lowest(hand & over & choices)) - 1)), 3)
    if mine_under:
        gap_down = min(count(out & under & (-1 << highest(hand & under))), 3)
    run = count(hand & over & ((1 << lowest(out & over)) - 1)) if higher else mine_over
    return (
        kind * 5 + min(higher, 4),
        lower * 2 + wins,
        min(mine_over, 3) * 8 + min(mine_under, 3) * 2 + wins,
        kind * 4 + wins * 2 + cheapest,
        wins * (threats * 4 + ruffed * 2 + 1),
        min(higher, 3) * 8 + min(mine_under, 3) * 2 + trump,
        holds * 8 + (min(max(needs(board, seat), -1), 2) + 1) * 2 + board.exact,
        holds * 8 + played * 2 + ours,
        (card & 15) * 2 + trump,
        gap_up * 5 + gap_down,
        min(run, 2) * 10 + min(higher, 4) * 2 + (played == 0),
        holds * 8 + min(count(out & led), 7),
        kind * 4 + holds,
        higher * 2 + board.exact,
        beaters * 4 + min(mine_over, 3),
    )


@inner
def of_shape(board: Board, hand: int) -> Features:
    trumps = hand & SPADES
    return (
        board.must_beat * 6 + board.must_trump * 2 + board.exact,
        count(trumps) * 2 + board.partners,
        trumps >> 8,
        trumps >> 3 & 31,
        min(count(trumps), 7) * 4 + (trumps >> 11),
    )


@inner
def of_side_suit(hand: int, shift: int) -> Features:
    held = hand >> shift & SPADES
    return (
        held >> 8,
        held >> 3 & 31,
        min(count(held), 7) * 4 + (held >> 11),
        min(count(held), 4) * 6 + min(count(hand & SPADES), 5),
    )
