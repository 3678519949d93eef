"""Finds live tables by place, contest, deals or person, so that nothing has to walk them all."""

from collections.abc import Hashable

from engine.tables.state import Kind, Person, Table

PUBLIC, DAILIES = "public", "dailies"


def place(guild_id: int | None) -> Hashable:
    """Tables that are there, or have a player from there."""
    return "place", guild_id


def contest(number: int) -> Hashable:
    return "contest", number


def deals(deal_key: str) -> Hashable:
    return "deals", deal_key


def naming(user_id: int) -> Hashable:
    """Tables that know of them in any way: seated, expected, invited, or in the tally."""
    return "person", user_id


def _headings(table: Table) -> set[Hashable]:
    setup = table.setup
    seated = (it for seat in table.seats for it in (seat.sitter, seat.owner, seat.held_for))
    people = [it for it in seated if isinstance(it, Person)]
    others = (*table.invited, *table.removed, *(it.person for it in table.tally))
    return {
        *(place(it) for it in (setup.guild_id, *(it.guild_id for it in people))),
        *(naming(it.id) for it in (*people, *others) if it.id),
        *([contest(setup.fixture.contest)] if setup.fixture else []),
        *([deals(setup.deal_key)] if setup.deal_key else []),
        *([PUBLIC] if setup.kind is Kind.PUBLIC else []),
        *([DAILIES] if setup.day else []),
    }


class Directory:
    def __init__(self) -> None:
        self._under: dict[Hashable, set[int]] = {}

    def under(self, heading: Hashable) -> list[int]:
        return sorted(self._under.get(heading, ()))

    def update(self, before: Table | None, table: Table | None) -> None:
        """None before it is listed, and to take it off."""
        if before and table and _listed_by(before) == _listed_by(table):
            return
        old, new = (_headings(it) if it else set() for it in (before, table))
        for heading in old - new:
            self._under[heading].discard(before.id if before else 0)
            if not self._under[heading]:
                del self._under[heading]
        for heading in new - old:
            self._under.setdefault(heading, set()).add(table.id if table else 0)


def _listed_by(table: Table) -> object:
    return table.seats, table.invited, table.removed, table.tally
