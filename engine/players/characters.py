"""A computer's character: a leaning that shows in its bids or its early leads, at any level."""

from enum import StrEnum

from engine.rules import Card, Move, Phase, SeatView, Suit

EARLY_TRICKS = 6


class Character(StrEnum):
    BOLD = "bold"
    """Bids high."""
    CAREFUL = "careful"
    """Bids low."""
    TRUMPER = "trumper"
    """Leads trumps early."""
    PATIENT = "patient"
    """Leads small cards early, and keeps its big ones."""


def has_a_say(character: Character, view: SeatView) -> bool:
    public = view.public
    if character in (Character.BOLD, Character.CAREFUL):
        return public.phase is Phase.BIDDING
    is_leading = public.phase is Phase.PLAYING and not public.trick.cards
    return is_leading and len(public.tricks) < EARLY_TRICKS


def leanings(character: Character, view: SeatView, sound: Move) -> list[Move]:
    """Where it has a say: the legal moves that it likes, in place of the sound one. Best first."""
    if not isinstance(sound, Card):
        bid = sound + 1 if character is Character.BOLD else sound - 1
        return [bid] if bid in view.legal else []
    cards = sorted((it for it in view.legal if isinstance(it, Card)), key=lambda card: card.rank)
    if character is Character.TRUMPER:
        trumps: list[Move] = [card for card in reversed(cards) if card.suit == Suit.SPADES]
        return [] if sound in trumps else trumps
    return [card for card in cards if card.suit != Suit.SPADES and card.rank < min(sound.rank, 10)]
