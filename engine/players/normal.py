"""The rule-of-thumb computer: it counts tricks to bid, remembers the cards, and wins cheaply."""

from collections.abc import Sequence
from math import ceil, floor

from engine.rules import (
    ACE,
    DECK,
    JACK,
    SEATS,
    Card,
    Hand,
    Move,
    Phase,
    SeatView,
    Suit,
    beats,
    of_suit,
    partner_of,
    pooled,
)

_SIDE_SUITS = (Suit.HEARTS, Suit.CLUBS, Suit.DIAMONDS)
# The chance that a side suit's first, second and third round is not trumped, by cards held.
_UNTRUMPED = {4: (0.95, 0.7, 0.2), 5: (0.9, 0.55, 0.0), 6: (0.8, 0.3, 0.0)}
# What a spare trump is worth against each of a side suit's first three rounds.
_RUFFS = (0.9, 0.75, 0.45)
# Under call_bridge scoring rivals duck, so a hand takes about this many tricks above its count.
_DUCKED = 0.35
# A hand with fewer likely tricks than this would rather be dealt again than stretch its bid.
_HOPELESS = 1.5


def choose(view: SeatView) -> Move:
    """The bid or card for the seat on turn. The same view always gives the same move."""
    if not view.legal:
        raise ValueError("it is not this seat's turn")
    if view.public.phase is Phase.BIDDING:
        return _bid(view)
    # Cheapest first: side cards before trumps, low before high.
    legal = sorted(
        (move for move in view.legal if isinstance(move, Card)),
        key=lambda card: (card.suit == Suit.SPADES, card.rank, card.suit),
    )
    if len(legal) == 1:
        return legal[0]
    memory = _Memory(view)
    if has_enough(view):
        return _duck(legal, memory)
    return _follow(legal, memory) if memory.trick.cards else _lead(legal, memory)


def _bid(view: SeatView) -> int:
    rules, bids, bid = view.public.rules, view.public.bids, counted_bid(view)
    short = rules.min_total_bid - sum(filter(None, bids))
    # Only a hand that may well outscore the others is worth a stretch to keep.
    is_worth_keeping = 4 * short > rules.min_total_bid and _tricks(view) >= short - 0.5
    if bids.count(None) == 1 and short == bid + 1 and is_worth_keeping:
        bid = short
    return min(max(bid, share_of_total(view)), rules.max_bid)


def counted_bid(view: SeatView) -> int:
    """The hand's likely tricks, rounded down to a bid that the rules allow."""
    rules = view.public.rules
    return min(max(rules.min_bid, floor(_tricks(view))), rules.max_bid)


def share_of_total(view: SeatView) -> int:
    """After a deal was thrown in for low bids, the least to bid so that this one stands.

    That is at most one above the hand's count, and nothing extra from a hopeless hand, unless
    `max_bid` is so low that no deal could ever stand with a smaller bid.
    """
    public, rules = view.public, view.public.rules
    if not public.thrown_in or public.thrown_in.why != "low_bids":
        return 0
    least, most = rules.min_total_bid - 3 * rules.max_bid, counted_bid(view) + 1
    short, to_bid = rules.min_total_bid - sum(filter(None, public.bids)), public.bids.count(None)
    if _tricks(view) < _HOPELESS or (to_bid == 1 and short > most):
        return least
    return max(least, min(ceil(short / to_bid), most))


def _tricks(view: SeatView) -> float:
    gifts = _DUCKED if view.public.rules.scoring == "call_bridge" else 0
    return _likely_tricks(view.hand) + gifts


def _likely_tricks(hand: Hand) -> float:
    """Honours and small trumps, each counted at its chance of taking a trick."""
    spades = of_suit(hand, Suit.SPADES)
    honours = [worth for worth in _honours(spades) if worth]
    tricks = sum(honours)
    ruffs: list[float] = []
    for suit in _SIDE_SUITS:
        held = of_suit(hand, suit)
        odds = (1.0, 0.85, 0.4) if len(held) < 4 else _UNTRUMPED.get(len(held), (0.6, 0.1, 0.0))
        tricks += sum(worth * chance for worth, chance in zip(_honours(held), odds, strict=True))
        ruffs += _RUFFS[len(held) :]
    # A small trump wins by ruffing or by outlasting the others, but only once.
    lasting = [1.0] * (len(spades) - 4) + [0.6] * (len(spades) >= 4)
    if len(spades) >= 4 and spades[3].rank == JACK:  # under A K Q, the jack is a sure trick
        lasting[-1] = 1.0
    return tricks + sum(sorted(ruffs + lasting, reverse=True)[: len(spades) - len(honours)])


def _honours(suit: Hand) -> list[float]:
    """The chance of taking each of a suit's first three rounds with an honour, trumps aside."""
    worth = [0.0, 0.0, 0.0]
    for mine_above, card in enumerate(suit[:3]):
        above = ACE - card.rank
        missing = above - mine_above
        # An honour needs a guard for each card above it, but a jack in good company needs two.
        guards = 2 if card.rank == JACK and missing < 2 else above
        if card.rank >= JACK and len(suit) > guards:
            at = min(above, 2)
            worth[at] = max(worth[at], (1.0, 0.8, 0.5, 0.15)[missing])
    return worth


def has_enough(view: SeatView) -> bool:
    """Whether to shun tricks: under call_bridge scoring, two over the bid lose it."""
    rules, seat = view.public.rules, view.seat
    bid = pooled([bid or 0 for bid in view.public.bids], seat, rules)
    return rules.scoring == "call_bridge" and bid <= pooled(view.public.won, seat, rules) <= bid + 1


class _Memory:
    """What an attentive player knows: the cards still out, and who has run out of what."""

    def __init__(self, view: SeatView) -> None:
        public = view.public
        self.hand, self.trick = view.hand, public.trick
        self.partner = partner_of(view.seat) if public.rules.partners else None
        self.voids: list[set[Suit]] = [set() for _ in SEATS]
        seen = set(view.hand)
        for trick in (*public.tricks, public.trick):
            seen.update(trick.cards)
            for seat, card in trick.plays:
                if card.suit != trick.cards[0].suit:
                    self.voids[seat].add(trick.cards[0].suit)
        self.out = {suit: list[int]() for suit in Suit}
        for card in DECK:
            if card not in seen:
                self.out[card.suit].append(card.rank)
        later = ((view.seat + step) % 4 for step in range(1, 4 - len(self.trick.cards)))
        self.rivals_to_play = [seat for seat in later if seat != self.partner]

    def higher(self, card: Card) -> int:
        return sum(rank > card.rank for rank in self.out[card.suit])

    def lower(self, card: Card) -> int:
        return len(self.out[card.suit]) - self.higher(card)

    def length(self, suit: Suit) -> int:
        return len(of_suit(self.hand, suit))

    def lacks(self, seat: int, suit: Suit) -> bool:
        return suit in self.voids[seat] or not self.out[suit]

    def holds_up(self, card: Card, led: Suit) -> bool:
        """Whether no rival still to play is expected to beat `card`."""
        for seat in self.rivals_to_play:
            if self.lacks(seat, led):
                can_trump = not self.lacks(seat, Suit.SPADES)
                if can_trump and (card.suit != Suit.SPADES or self.higher(card)):
                    return False
            elif card.suit == led and self.higher(card):
                return False
        return True


def _lead(legal: Sequence[Card], memory: _Memory) -> Card:
    winners = [card for card in legal if memory.holds_up(card, card.suit)]
    side_winners = [card for card in winners if card.suit != Suit.SPADES]
    trumps = [card for card in winners if card.suit == Suit.SPADES]
    trumps_out = len(memory.out[Suit.SPADES])
    if trumps and trumps_out and 2 * memory.length(Suit.SPADES) > trumps_out + 1:
        return trumps[0]
    if side_winners:
        return max(side_winners, key=lambda card: len(memory.out[card.suit]))
    return _discard(legal, memory)


def _follow(legal: Sequence[Card], memory: _Memory) -> Card:
    trick = memory.trick
    led, best = trick.cards[0].suit, trick.best
    winning = [card for card in legal if beats(card, best)]
    losing = [card for card in legal if card not in winning]
    holding = [card for card in winning if memory.holds_up(card, led)]
    if trick.winner == memory.partner and losing:
        is_top = not memory.higher(best)
        if is_top or memory.holds_up(best, led) or not holding:
            return _discard(losing, memory)
    if holding:
        return holding[0]
    if winning and (winning[0].suit != led or not losing):
        return winning[0]
    return _discard(losing, memory)


def _discard(legal: Sequence[Card], memory: _Memory) -> Card:
    """The card least missed: keep trumps, winners and their guards, and empty a short suit."""
    can_ruff = memory.length(Suit.SPADES) > 0

    def worth(card: Card) -> tuple[bool, bool, bool, int]:
        suit = of_suit(memory.hand, card.suit)
        guards = 0 < memory.higher(suit[0]) == len(suit) - 1 and len(suit) <= 3
        length = len(suit) if can_ruff else -len(suit)
        return card.suit == Suit.SPADES, not memory.higher(card), guards, length

    return min(legal, key=worth)


def _duck(legal: Sequence[Card], memory: _Memory) -> Card:
    """Lose this trick if possible, and be rid of the card most likely to win a later one."""
    trick = memory.trick
    if not trick.cards:
        beatable = [card for card in legal if memory.higher(card)]
        # Of cards that are all high, a side card may yet be trumped.
        return min(beatable, key=memory.lower) if beatable else legal[0]
    losing = [card for card in legal if not beats(card, trick.best)]
    if losing:
        return losing[-1]
    return legal[-1] if len(trick.cards) == 3 else legal[0]
