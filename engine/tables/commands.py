"""What people ask of a table. Each command gives the events that follow, or raises a refusal."""

from collections.abc import Callable, Sequence

from engine.refusals import Refused, Why
from engine.rules import SEATS, Move, legal_moves, rewind
from engine.tables.events import (
    Agreed,
    Asked,
    By,
    Configured,
    Ended,
    Event,
    Held,
    Hinted,
    Hosted,
    Invited,
    Moved,
    Overran,
    Paused,
    Readied,
    Removed,
    Resumed,
    Retimed,
    Returned,
    Sat,
    Started,
    Stood,
    Suspended,
    Undone,
    Voted,
    VotedOut,
    after,
)
from engine.tables.state import Ending, Kind, Pace, Person, Setup, Status, Table, seat_of
from engine.tables.time_bank import has_stalled, overrun

# When the host has done nothing for this long, anyone seated may start.
HOST_GRACE = 120
MOST_INVITED = 25


def sit(table: Table, person: Person, seat: int) -> list[Event]:
    """Claim a free seat in the lobby, or move to one."""
    _in_lobby(table)
    mine = seat_of(table.seats, person.id)
    if mine == seat:
        return []
    if seat not in SEATS or table.seats[seat].sitter:
        full = all(each.sitter for each in table.seats)
        raise Refused(Why.TABLE_FULL if full else Why.SEAT_TAKEN)
    if not table.seats[seat].is_held_for(person.id):
        _not_fixed(table)
    _not_removed(table, person)
    if not any(each.is_held_for(person.id) for each in table.seats):
        if table.seats[seat].held_for:
            raise Refused(Why.SEAT_HELD)
        if mine is None:
            _welcome(table, person)
    if mine is None:
        # A rematch needs no host: it starts when the last of its players is back.
        missing = [n for n in SEATS if table.seats[n].held_for and not table.seats[n].sitter]
        return [
            Sat(seat, person),
            *([Started()] if missing == [seat] and not table.changes else []),
        ]
    moved: list[Event] = [Stood(mine), Sat(seat, person)]
    # Moving neither agrees to a change nor takes that back.
    if (agreed := table.seats[mine].agreed) != after(table, moved).seats[seat].agreed:
        moved.append(Agreed(seat) if agreed else Asked(seat))
    return [*moved, *([Hosted(seat)] if table.host == mine else [])]


def join(table: Table, person: Person) -> list[Event]:
    """Take the seat that is kept for them or the first free one."""
    if seat_of(table.seats, person.id) is not None:
        return []
    empty = [n for n in SEATS if not table.seats[n].sitter]
    # Their own, then one that is kept for nobody. `sit` refuses any other, and says why.
    empty.sort(
        key=lambda n: (not table.seats[n].is_held_for(person.id), bool(table.seats[n].held_for))
    )
    return sit(table, person, next(iter(empty), 0))


def configure(table: Table, user_id: int, change: Callable[[Setup], Setup]) -> list[Event]:
    _hosting(table, user_id)
    setup = change(table.setup)
    if setup == table.setup:
        return []
    check_pace(setup.pace, setup.by_token)
    events: list[Event] = [Configured(setup)]
    if setup.invite_only and not table.setup.invite_only:
        events += [
            Stood(number)
            for number, seat in enumerate(table.seats)
            if seat.person and number != table.host and not _is_expected(table, seat.person)
        ]
    return events


def check_pace(pace: Pace, by_token: bool) -> None:
    if by_token and pace is Pace.SLOW:
        raise Refused(Why.SLOW_NEEDS_BOT)


def agree(table: Table, user_id: int, changes: int) -> list[Event]:
    _in_lobby(table)
    mine = _seat(table, user_id)
    if changes != table.changes:
        raise Refused(Why.TERMS_CHANGED)
    return [] if table.seats[mine].agreed else [Agreed(mine)]


def show_out(table: Table, user_id: int, seat: int) -> list[Event]:
    """The host removes someone from the lobby."""
    _hosting(table, user_id)
    person = table.seats[seat].person if seat in SEATS and seat != table.host else None
    if person is None:
        raise Refused(Why.NOT_A_PLAYER)
    return remove(table, person.id)


def remove(table: Table, user_id: int, by_vote: bool = False) -> list[Event]:
    """Take someone's seat from them."""
    if (seat := seat_of(table.seats, user_id)) is None:
        raise Refused(Why.NOT_A_PLAYER)
    going = [event for event in leave(table, user_id) if not isinstance(event, Invited)]
    # With nobody left, it is stopped from outside: they have given up nothing.
    stopped = [Ended(Ending.MODERATOR) if isinstance(it, Ended) else it for it in going]
    return [Removed(seat, by_vote), *stopped]


def take_out(table: Table, user_id: int) -> list[Event]:
    """Free a seat that someone has, or that is kept for them, unless they have been dealt in."""
    mine = seat_of(table.seats, user_id)
    if table.status is not Status.LOBBY:
        return leave(table, user_id) if mine is not None and table.seats[mine].waiting else []
    freed = [Held(n, None) for n in SEATS if table.seats[n].is_held_for(user_id)]
    return [*freed, *(leave(table, user_id) if mine is not None else [])]


def vote_out(table: Table, user_id: int, target: int | None) -> list[Event]:
    """All the others who are present have to want it. No `target` takes the vote back."""
    mine = _playing(table, user_id)
    _not_fixed(table)
    if target is None:
        return [VotedOut(mine, None)]
    person = table.seats[target].person if target in SEATS and target != mine else None
    if person is None:
        raise Refused(Why.NOT_A_PLAYER)
    if not has_stalled(table, target):
        raise Refused(Why.NOT_STALLED)
    others = [n for n, seat in enumerate(table.seats) if seat.present and n not in (mine, target)]
    if all((voter, target) in table.removal_votes for voter in others):
        return remove(table, person.id, by_vote=True)
    return [VotedOut(mine, target)]


def invite(table: Table, user_id: int, people: Sequence[Person]) -> list[Event]:
    _hosting(table, user_id)
    known = {person.id for person in table.invited} - {person.id for person in table.removed}
    new: list[Event] = [Invited(person) for person in people if person.id not in known]
    if len(known) + len(new) > MOST_INVITED:
        raise Refused(Why.TOO_MANY_INVITED, most=MOST_INVITED)
    return new


def take_over(table: Table, person: Person) -> list[Event]:
    """Claim a computer's seat from the next deal. Someone who left gets only their own back."""
    if seat_of(table.seats, person.id) is not None:
        return []
    _not_removed(table, person)
    free = seats_to_take(table)
    own = [n for n in SEATS if (owner := table.seats[n].owner) and owner.id == person.id]
    if own:
        free = [seat for seat in free if seat in own]
    else:
        _welcome(table, person)
    if not free:
        raise Refused(Why.NO_SEAT_TO_TAKE)
    return [Sat(min(free, key=lambda seat: table.seats[seat].owner is not None), person)]


def seats_to_take(table: Table) -> list[int]:
    deals_to_come = len(table.match.rounds) < table.setup.rules.rounds
    if table.setup.kind is Kind.FRIENDLY and table.status is Status.PLAYING and deals_to_come:
        return [seat for seat in SEATS if table.seats[seat].sitter is None]
    return []


def vote(table: Table, user_id: int, pause: bool) -> list[Event]:
    """Vote to pause or to resume, or take the vote back. Most of those present carry it."""
    mine = _playing(table, user_id)
    _not_fixed(table)
    if pause == (table.status is Status.PAUSED):
        return []
    if mine not in table.votes and len(table.votes) + 1 >= table.votes_needed:
        return [Voted(mine), Paused() if pause else Resumed()]
    return [Voted(mine)]


def stand(table: Table, user_id: int) -> list[Event]:
    """Leave, but only a lobby: a late tap must not give up a match."""
    _in_lobby(table)
    return leave(table, user_id)


def leave(table: Table, user_id: int) -> list[Event]:
    """Stand up in the lobby, or hand the seat to a computer in a match."""
    mine = _seat(table, user_id)
    others = [seat for seat in SEATS if seat != mine and table.seats[seat].sitter]
    if table.status is Status.LOBBY and table.setup.kind is Kind.FIXTURE:
        return [Stood(mine)]
    if not others:
        return [Stood(mine), Ended(Ending.DESERTED)]
    events: list[Event] = [Stood(mine)]
    leaver = table.seats[mine].person
    if table.host == mine:
        events.append(Hosted(others[0]))
        # A host was never invited, and must be able to come back.
        if leaver and table.setup.invite_only and not _is_invited(table, leaver):
            events.append(Invited(leaver))
    return events


def remove_server(table: Table, guild_id: int | None) -> list[Event]:
    """Everyone who plays from one server is removed."""
    events: list[Event] = []
    for person in [seat.person for seat in table.seats]:
        if person and person.guild_id == guild_id:
            events += remove(after(table, events), person.id)
    return events


def start(table: Table, user_id: int, host_idle_seconds: float) -> list[Event]:
    _in_lobby(table)
    _not_fixed(table)
    if _seat(table, user_id) != table.host and host_idle_seconds < HOST_GRACE:
        raise Refused(Why.NOT_HOST, minutes=HOST_GRACE // 60)
    if not all(seat.agreed for seat in table.seats):
        raise Refused(Why.NOT_AGREED)
    return [Started()]


def move(table: Table, user_id: int, decision: int, chosen: Move, used: float = 0) -> list[Event]:
    """The seat comes from who is asking, never from the button."""
    mine = _playing(table, user_id)
    if table.status is Status.PAUSED or table.suspended:
        raise Refused(Why.PAUSED)
    if decision != table.decision:
        raise Refused(Why.TOO_LATE)
    return [*overran(table, mine, used), Moved(mine, chosen, By.PLAYER)]


def ask_for_deal(table: Table, user_id: int, decision: int) -> list[Event]:
    """A late tap does nothing."""
    mine = _playing(table, user_id)
    is_due = decision == table.decision and table.match.turn is None
    return [Readied(mine)] if is_due and mine not in table.ready else []


def undo(table: Table, user_id: int, decision: int) -> list[Event]:
    """Back to their last real choice in this round. A second tap of one button does nothing."""
    mine, match = _playing(table, user_id), table.match
    if table.setup.kind is not Kind.PRACTICE:
        raise Refused(Why.NO_UNDO)
    if decision != table.decision:
        return []
    is_redealing = match.thrown_in is not None and match.turn is None
    made = len(match.rounds[-1].moves) if match.rounds and not is_redealing else 0
    for moves in reversed(range(made)):
        then = rewind(match, len(match.rounds) - 1, moves)
        if then.turn == mine and len(legal_moves(then)) > 1:
            return [Undone(moves)]
    raise Refused(Why.NOTHING_TO_UNDO)


def note_hint(table: Table) -> list[Event]:
    """Only a practice that had hints can become a challenge, whose players are told of them."""
    return [Hinted()] if table.setup.kind is Kind.PRACTICE and not table.hinted else []


def overran(table: Table, seat: int, used: float) -> list[Event]:
    seconds = overrun(table, used)
    return [Overran(seat, seconds)] if seconds else []


def come_back(table: Table, user_id: int) -> list[Event]:
    mine = _seat(table, user_id)
    return [Returned(mine)] if table.seats[mine].away else []


def suspend(table: Table, on: bool) -> list[Event]:
    return [Suspended(on)] if table.suspended != on else []


def retime(table: Table, closes_at: float) -> list[Event]:
    return [Retimed(closes_at)] if table.setup.closes_at != closes_at else []


def hand_over(table: Table, seat: int, person: Person | None) -> list[Event]:
    """Keep a fixture's seat for a substitute, or for nobody when its entrant has withdrawn."""
    _in_lobby(table)
    others = [it for n, it in enumerate(table.seats) if n != seat and it.held_for]
    ready = person is None and others and all(it.sitter for it in others)
    stands = [Stood(seat)] if table.seats[seat].sitter else []
    return [*stands, Held(seat, person), *([Started()] if ready else [])]


def end(table: Table, ending: Ending) -> list[Event]:
    return [Ended(ending)]


def _seat(table: Table, user_id: int) -> int:
    mine = seat_of(table.seats, user_id)
    if mine is None:
        raise Refused(Why.NOT_SEATED)
    return mine


def _playing(table: Table, user_id: int) -> int:
    mine = _seat(table, user_id)
    if table.status is Status.LOBBY:
        raise Refused(Why.NOT_STARTED)
    if not table.seats[mine].present:
        raise Refused(Why.AWAY if table.seats[mine].away else Why.WAITING)
    return mine


def _hosting(table: Table, user_id: int) -> None:
    _in_lobby(table)
    _not_fixed(table)
    if seat_of(table.seats, user_id) != table.host:
        raise Refused(Why.HOST_ONLY)


def _not_fixed(table: Table) -> None:
    if table.setup.fixture or table.setup.kind.is_private:
        raise Refused(Why.FIXED_TABLE)


def _is_invited(table: Table, person: Person) -> bool:
    return any(guest.id == person.id for guest in table.invited)


def _is_expected(table: Table, person: Person) -> bool:
    return _is_invited(table, person) or any(seat.is_held_for(person.id) for seat in table.seats)


def _not_removed(table: Table, person: Person) -> None:
    if any(other.id == person.id for other in table.removed):
        raise Refused(Why.REMOVED)


def _welcome(table: Table, person: Person) -> None:
    if table.setup.invite_only and not _is_invited(table, person):
        raise Refused(Why.NOT_INVITED)


def _in_lobby(table: Table) -> None:
    if table.status is not Status.LOBBY:
        raise Refused(Why.STARTED)
