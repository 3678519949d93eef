"""Someone who is named as a guest on a family's scorecard takes that seat as their own.

The seat keeps the name that was typed for it.
"""

from engine.competition.players import Guest, Member
from engine.competition.scorecard import Scorecard
from engine.names import name_key
from engine.refusals import Refused, Why


def free_seats(card: Scorecard) -> list[int]:
    """An event's organiser says who sits where, and nobody else sees a card in the bot's DM."""
    if card.contest_id or card.guild_id is None:
        return []
    return [seat for seat, player in enumerate(card.players) if isinstance(player, Guest)]


def has_seat(card: Scorecard, user_id: int) -> bool:
    return any(player.id == user_id for player in card.players)


def may_free(card: Scorecard, seat: int, user_id: int) -> bool:
    if seat not in card.claimed:
        return False
    if card.keeper is None:
        return has_seat(card, user_id)
    return user_id in (card.keeper, card.players[seat].id)


def claim(card: Scorecard, seat: int, member: Member) -> None:
    """At once for the keeper, or for someone of that name. Anyone else has to be allowed."""
    _check_free(card, seat, member.id)
    card.asking = {at: asker for at, asker in card.asking.items() if asker != member.id}
    is_named = name_key(card.players[seat].name).lstrip("@") == name_key(member.name)
    if member.id == card.keeper or (is_named and card.trusts_names):
        _seat(card, seat, member.id)
    else:
        card.asking[seat] = member.id


def answer(card: Scorecard, seat: int, asker: int, allowed: bool) -> None:
    if card.asking.get(seat) != asker:
        raise Refused(Why.CARD_CHANGED)
    del card.asking[seat]
    if allowed:
        _seat(card, seat, asker)
    else:
        card.trusts_names = False


def free(card: Scorecard, seat: int, holder: int, by: int) -> None:
    if seat not in card.claimed or card.players[seat].id != holder:
        raise Refused(Why.CARD_CHANGED)
    if not may_free(card, seat, by):
        raise Refused(Why.NOT_YOURS_TO_FREE)
    card.claimed.remove(seat)
    card.players[seat] = Guest(card.players[seat].name)
    card.trusts_names &= holder == by


def _check_free(card: Scorecard, seat: int, user_id: int) -> None:
    if has_seat(card, user_id):
        raise Refused(Why.ON_THE_CARD)
    if seat not in free_seats(card):
        raise Refused(Why.CARD_CHANGED)


def _seat(card: Scorecard, seat: int, user_id: int) -> None:
    card.players[seat] = Member(user_id, card.players[seat].name)
    card.claimed.append(seat)
    card.asking.pop(seat, None)
