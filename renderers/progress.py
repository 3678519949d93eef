"""What the table and the hand both read from a view."""

from typing import Literal

from engine.rules.cards import HAND_SIZE
from engine.rules.match import Phase
from engine.rules.options import Rules
from engine.rules.scoring import is_made, pooled
from engine.rules.tricks import Trick, partner_of
from engine.rules.views import PublicView
from words import Translator
from words.options import round_name

Standing = Literal["open", "made", "lost"]


def quarter_of(seat: int, rules: Rules) -> int:
    """Where a seat is drawn: 0 at the bottom, then left, top and right."""
    return seat if rules.direction == "clockwise" else -seat % 4


def shown_trick(view: PublicView, cleared: bool = False) -> Trick:
    """A finished trick stays on the cloth until the next is led, unless it has been `cleared`."""
    return view.tricks[-1] if view.tricks and not (view.trick.cards or cleared) else view.trick


def side_bid(view: PublicView, seat: int) -> int | None:
    """The bid that a seat is scored on, once it is known."""
    if view.bids[seat] is None or (view.rules.partners and view.bids[partner_of(seat)] is None):
        return None
    return pooled([bid or 0 for bid in view.bids], seat, view.rules)


def standing_of(view: PublicView, seat: int) -> Standing:
    """Whether the bid is made as things stand, can no longer be made, or is still open."""
    bid, won = side_bid(view, seat), pooled(view.won, seat, view.rules)
    if bid is None:
        return "open"
    if is_made(bid, won, view.rules):
        return "made"
    return "lost" if won > bid or won + HAND_SIZE - len(view.tricks) < bid else "open"


def tally_text(won: int, bid: int | None) -> str:
    return "–" if bid is None else f"{won}/{bid}"


def round_text(view: PublicView, _: Translator) -> str:
    return round_name(_, view.round_number, view.rules)


def stage_text(view: PublicView, _: Translator, cleared: bool = False) -> str:
    if view.phase is Phase.OVER:
        return _("Match over")
    if view.phase is Phase.DEALING:
        return _("Round over") if view.tricks else _("Dealing")
    if view.phase is Phase.BIDDING:
        return _("Bidding")
    number = max(1, len(view.tricks) + bool(view.trick.cards or cleared))
    return _("Trick {n} of {total}", n=number, total=HAND_SIZE)
