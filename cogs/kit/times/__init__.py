"""Reads when an event starts. docs/typing.md says what may be typed."""

from cogs.kit.times.start import read_start

__all__ = ["read_start"]
