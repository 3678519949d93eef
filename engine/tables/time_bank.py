"""Each player's time bank: a rare long think is free, and a steady staller runs out."""

from typing import NamedTuple

from engine.tables.state import Pace, Table


class Bank(NamedTuple):
    """In seconds."""

    free: int
    """Of each turn. Only the rest is drawn from the bank."""
    size: int
    refill: int
    """At each deal."""


BANKS = {
    Pace.FAST: Bank(7, 30, 10),
    Pace.NORMAL: Bank(12, 120, 20),
    Pace.RELAXED: Bank(40, 360, 60),
}


def allowance(table: Table, seat: int, turn: int) -> int:
    """How long this seat may take, if a whole turn is `turn` seconds."""
    bank = BANKS.get(table.setup.pace)
    return min(turn, bank.free + max(bank.size - table.overtime[seat], 0)) if bank else turn


def has_stalled(table: Table, seat: int) -> bool:
    """They let their last turn run out, or have used up their bank."""
    bank = BANKS.get(table.setup.pace)
    return table.seats[seat].misses > 0 or (bank is not None and table.overtime[seat] >= bank.size)


def overrun(table: Table, used: float) -> int:
    """What a turn that took so long draws from the bank."""
    bank = BANKS.get(table.setup.pace)
    return max(int(used) - bank.free, 0) if bank else 0


def refilled(table: Table) -> tuple[int, ...]:
    bank = BANKS.get(table.setup.pace)
    refill = bank.refill if bank and not table.match.thrown_in else 0
    return tuple(max(drawn - refill, 0) for drawn in table.overtime)
