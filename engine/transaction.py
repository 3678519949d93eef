"""Several changes that are stored together or not at all."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from contextlib import AsyncExitStack
from typing import Any, NamedTuple


class Insert(NamedTuple):
    """A whole row. Neighbouring rows of one table are written by a single statement."""

    table: str
    row: Sequence[Any]
    replacing: bool = False


Statement = tuple[str, Sequence[Any]] | Insert
"""Made and run by `engine.store`. Every other package only passes it along."""


class StoreError(Exception):
    """The database cannot be used. The text is one plain sentence for its owner."""


class Transaction(AsyncExitStack):
    """`async with` it: a clean exit commits, then changes memory, then lets its locks go.

    Locks are taken in one order: ratings, the queue, a server's jobs, scorecards, contests,
    the shelf, tables; each kind by number.
    """

    def __init__(self, commit: Callable[[list[Statement]], Awaitable[None]]) -> None:
        super().__init__()
        self._commit = commit
        self.statements: list[Statement] = []
        self._afterwards: list[Callable[[], object]] = []

    def write(self, statements: Iterable[Statement]) -> None:
        self.statements += statements

    def once_stored(self, change: Callable[[], object]) -> None:
        self._afterwards.append(change)

    def stored(self) -> None:
        for change in self._afterwards:
            change()

    async def __aexit__(self, *error: Any) -> None:
        try:
            if error[0] is None:
                if self.statements:
                    await self._commit(self.statements)
                self.stored()
        finally:
            await super().__aexit__(*error)
