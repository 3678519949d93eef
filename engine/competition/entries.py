"""What entrants and organisers ask of a contest. Each changes it in place, or raises Refused."""

from collections.abc import Callable, Mapping, Sequence

from msgspec.structs import replace

from engine.competition.contest import (
    MOST_ENTRANTS,
    Contest,
    Entrant,
    News,
    State,
    unplayed,
)
from engine.competition.formats import format_of
from engine.competition.players import Guest, Member, Player, without
from engine.names import name_key
from engine.refusals import Refused, Why

Who = int | str | Guest
"""A member's Discord id, anybody's name, or the guest of that name."""


def enter(contest: Contest, members: Sequence[Player], asking: int | None = None) -> None:
    """A player, a pair of guests, or half a pair `asking` someone."""
    _check_open(contest)
    asker = contest.entrant_of(asking) if asking else None
    if asking and asker is not None and contest.entrants[asker].asked == members[0].id:
        accept(contest, members[0], asking)
        return
    if asking is not None and (asking == members[0].id or contest.entrant_of(asking) is not None):
        raise Refused(Why.ENTERED)
    if asking and (half := contest.half_pair_of(members[0].id or 0)):
        half.asked = asking
        return
    for member in members:
        _check_new(contest, member)
    if len(contest.entrants) >= MOST_ENTRANTS:
        raise Refused(Why.CONTEST_FULL, largest=MOST_ENTRANTS)
    present = contest.state is not State.SIGN_UP or isinstance(members[0], Guest)
    # Half a pair in a running contest sits out, as if withdrawn, until the partner accepts.
    waits = contest.started and asking is not None
    contest.entrants.append(Entrant(list(members), asking, present, waits, contest.divisions - 1))


def check_takes_guests(contest: Contest) -> None:
    if not contest.real_cards:
        raise Refused(Why.GUESTS_NEED_REAL_CARDS)
    _check_open(contest)


def accept(contest: Contest, member: Player, asker: int) -> None:
    _not_over(contest)
    number = contest.entrant_of(asker)
    if number is None or contest.entrants[number].asked != member.id:
        raise Refused(Why.NOT_ENTERED)
    _check_new(contest, member)
    entrant = contest.entrants[number]
    entrant.members.append(member)
    entrant.asked, entrant.withdrawn = None, False


def check_in(contest: Contest, user_id: int) -> None:
    _not_over(contest)
    contest.entrants[entrant_for(contest, user_id)].checked_in = True


def entrant_for(contest: Contest, who: Who) -> int:
    """Refuses a name that more than one person has."""
    return _find(contest, who)[0]


def _find(contest: Contest, who: Who) -> tuple[int, int]:
    """The entrant, and which of its members."""
    people = {
        (number, at): member
        for number, entrant in enumerate(contest.entrants)
        for at, member in enumerate(entrant.members)
    }
    # An older event may hold two guests whose names are now one, and each can still be picked.
    found = [place for place, member in people.items() if member == who]
    found = found or [place for place, member in people.items() if _is(member, who)]
    if len(found) != 1:
        raise Refused(Why.DOUBTFUL_NAME if found else Why.NOT_ENTERED)
    return found[0]


def withdraw(contest: Contest, who: Who) -> None:
    _not_over(contest)
    number = entrant_for(contest, who)
    entrant = contest.entrants[number]
    # The invitation goes too, or accepting it would enter them again.
    entrant.asked = None
    if not contest.started:
        del contest.entrants[number]
    elif not entrant.withdrawn:
        entrant.withdrawn = True
        contest.announce(News.WITHDRAWN, entrants=[number])


def substitute(contest: Contest, who: Who, member: Player) -> None:
    """The newcomer inherits the place and its score, from the next match to be dealt."""
    _not_over(contest)
    number, at = _find(contest, who)
    entrant = contest.entrants[number]
    _check_new(contest, member)
    replaced = {it.people[0].id for it in contest.notices if it.news is News.SUBSTITUTE}
    if contest.duplicate and member.id in replaced - {None}:
        # They may have seen this stage's cards from another seat.
        raise Refused(Why.ENTERED)
    theirs = (leg for _slot, leg in unplayed(contest) if entrant_for(contest, who) in leg.seats)
    cards = [leg.scorecard_id for leg in theirs if leg.scorecard_id]
    contest.announce(News.SUBSTITUTE, people=[entrant.members[at], member], cards=cards)
    entrant.members[at] = member
    entrant.checked_in = True


def follow_bar(contest: Contest, user_id: int, barred_until: Callable[[int], float | None]) -> None:
    """Before the draw a bar takes an entry away. After it they sit out for as long as it lasts."""
    number = contest.entrant_of(user_id)
    if number is None or contest.over:
        return
    entrant = contest.entrants[number]
    until = _bar_of(entrant, barred_until)
    if contest.started:
        entrant.barred_until = until
    elif until:
        del contest.entrants[number]
        if partners := [it for it in entrant.members if it.id != user_id]:
            contest.announce(News.PARTNER_BARRED, people=partners)


def follow_bars(contest: Contest, barred_until: Callable[[int], float | None]) -> None:
    """For a contest that goes on again: it has followed no bar since it finished."""
    for entrant in contest.entrants:
        entrant.barred_until = _bar_of(entrant, barred_until)


def _bar_of(entrant: Entrant, barred_until: Callable[[int], float | None]) -> float | None:
    ends = (barred_until(member.id) for member in entrant.members if member.id)
    return max(filter(None, ends), default=None)


def rename(contest: Contest, names: Mapping[int, str]) -> None:
    for entrant in contest.entrants:
        entrant.members = [
            Member(it.id, names.get(it.id, it.name)) if isinstance(it, Member) else it
            for it in entrant.members
        ]


def pause(contest: Contest, on: bool) -> None:
    if contest.state is not (State.RUNNING if on else State.PAUSED):
        raise Refused(Why.NOT_RUNNING)
    contest.state = State.PAUSED if on else State.RUNNING
    contest.announce(News.PAUSED if on else News.RESUMED)


def extend_deadlines(contest: Contest, now: float) -> None:
    """After a pause, every unplayed week has at least a full one to go."""
    deadlines = [
        stage.deadline
        for slot, _leg in unplayed(contest)
        if (stage := contest.stages[slot.stage]).deadline
        and not stage.fixtures[slot.fixture].overdue
    ]
    if deadlines and (short := now + contest.week_seconds - min(deadlines)) > 0:
        for stage in contest.stages:
            if stage.deadline and stage.deadline >= min(deadlines):
                stage.deadline, stage.reminded = stage.deadline + short, False


def cancel(contest: Contest) -> None:
    _not_over(contest)
    contest.state = State.CANCELLED
    contest.announce(News.CANCELLED)


def check_has_next_season(contest: Contest) -> None:
    if contest.state is not State.FINISHED or not format_of(contest).traits.seasonal:
        raise Refused(Why.NOT_FINISHED)
    if contest.next_season is not None:
        raise Refused(Why.CONTEST_STARTED)


def next_season(contest: Contest, number: int, channel_id: int, now: float) -> Contest:
    """A new season, open for sign-up, with those promoted and relegated in their new divisions."""
    check_has_next_season(contest)
    contest.next_season = number
    entrants = [
        Entrant(contest.entrants[n].members, division=it)
        for n, it in format_of(contest).next_divisions(contest).items()
    ]
    return replace(
        contest,
        id=number,
        channel_id=channel_id,
        season=contest.season + 1,
        next_season=None,
        state=State.SIGN_UP,
        starts_at=None,
        entrants=entrants,
        stages=[],
        notices=[],
        told=0,
        message_id=None,
        created_at=now,
        absent=[],
        unpaired=[],
        finished_at=None,
        reopened_late=False,
        kept_winners=None,
    )


def forget(contest: Contest, user_id: int) -> None:
    if contest.entrant_of(user_id) is not None and not contest.over:
        withdraw(contest, user_id)
    for notice in contest.notices:
        notice.people = without(notice.people, user_id)
        notice.called = notice.called and [it for it in notice.called if it != user_id]
    for entrant in contest.entrants:
        entrant.members = without(entrant.members, user_id)
        entrant.asked = None if entrant.asked == user_id else entrant.asked
    contest.absent = [it for it in contest.absent if it != user_id]
    contest.unpaired = [it for it in contest.unpaired if it != user_id]
    contest.organiser = None if contest.organiser == user_id else contest.organiser


def _is(member: Player, who: Who) -> bool:
    if isinstance(who, Guest):
        return isinstance(member, Guest) and _is(member, who.name)
    if isinstance(who, int):
        return member.id == who
    return name_key(member.name) == name_key(who) != ""


def _check_new(contest: Contest, member: Player) -> None:
    if not (member.id or name_key(member.name)):
        raise Refused(Why.INVISIBLE_NAME)
    others = [it for entrant in contest.entrants for it in entrant.members]
    if any(_is(it, member.id or member.name) for it in others):
        raise Refused(Why.ENTERED) if member.id else Refused(Why.NAME_TAKEN, typed=member.name)


def _check_open(contest: Contest) -> None:
    _not_over(contest)
    if contest.started and not format_of(contest).traits.late_entries:
        raise Refused(Why.CONTEST_STARTED)


def _not_over(contest: Contest) -> None:
    if contest.moved_to:
        raise Refused(Why.CONTEST_MOVED, channels=[contest.moved_to])
    if contest.over:
        raise Refused(Why.CONTEST_OVER)
