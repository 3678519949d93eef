"""Reads when an event starts. docs/owners/events.md says what may be typed."""

from cogs.kit.times.clock import read_clock
from cogs.kit.times.start import read_start

__all__ = ["read_clock", "read_start"]
