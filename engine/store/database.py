"""The database file: one writer, one reader, and numbered migrations."""

import asyncio
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import groupby
from pathlib import Path
from typing import Any

import aiosqlite
from filelock import FileLock, Timeout

from engine.store.backup import plainly
from engine.store.library import check_sqlite
from engine.store.private_files import create_private, make_database_private
from engine.store.schema import IS_OURS, migrations
from engine.store.upgrade_copies import copy_before_upgrade
from engine.transaction import Insert, Statement, StoreError, Transaction

# Short enough that a tap meeting a locked file is still answered inside Discord's 3 s.
_BUSY_SECONDS = 1
# Every write waits as long. Enough for one of our own queries to end, though not for a backup.
_CHECKPOINT_MILLISECONDS = 100
_FAULTS_OF_A_WRITE = (sqlite3.IntegrityError, sqlite3.ProgrammingError, OverflowError, UnicodeError)
# What an old SQLite allows a statement.
_VALUES_AT_ONCE = 999


class Database:
    def __init__(self, path: Path, *, is_scratch: bool = False) -> None:
        """A scratch file is itself a copy, so none is made of it before a migration."""
        self.path = path
        self._is_scratch = is_scratch
        self._claim = FileLock(f"{path.resolve()}.lock", timeout=0, thread_local=False)
        self._lock = asyncio.Lock()
        self._waiting: list[tuple[list[Statement], asyncio.Future[None]]] = []
        self._flushing: asyncio.Task[None] | None = None
        self._connections: list[aiosqlite.Connection] = []
        self._patience = _BUSY_SECONDS
        self.fault_watchers: list[Callable[[], None]] = []
        """Told whenever the file or its disk fails a read or a write."""

    async def open(self) -> None:
        """Claim the file and bring it up to date; harmless if open. Raises StoreError."""
        if self._connections:
            return
        check_sqlite()
        try:
            self._claim.acquire()
            create_private(self.path)
            self._writer = await self._connect()
            await self._migrate()
            self._reader = await self._connect()
        except BaseException as error:
            await self.close()
            if isinstance(error, Timeout):
                raise StoreError(f"Another Call Break process is using {self.path}.") from None
            if isinstance(error, OSError | sqlite3.Error):
                cause = getattr(error, "strerror", None) or error
                raise StoreError(f"The database {self.path} cannot be used: {cause}.") from None
            raise

    async def close(self) -> None:
        async with self._lock:
            while self._connections:
                await self._connections.pop().close()
        self._claim.release()

    async def rows(self, sql: str, *values: Any) -> list[Any]:
        try:
            return list(await self._reader.execute_fetchall(sql, values))
        except sqlite3.Error as error:
            self._tell_of_fault()
            raise StoreError(f"The database could not be read: {error}.") from error

    async def row(self, sql: str, *values: Any) -> Any:
        """The first row, or None."""
        return next(iter(await self.rows(sql, *values)), None)

    async def write(self, statements: Iterable[Statement]) -> None:
        """Run the statements as one transaction. Raises StoreError, with nothing written."""
        done: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._waiting.append((list(statements), done))
        if self._flushing is None or self._flushing.done():
            self._flushing = asyncio.create_task(self._flush())
        await done

    def transaction(self) -> Transaction:
        return Transaction(self.write)

    async def change(self, sql: str, *values: Any) -> None:
        await self.write([(sql, values)])

    async def _flush(self) -> None:
        """Writes that arrive during one commit share the next, and so one sync of the disk."""
        while self._waiting:
            async with self._lock:
                batch, self._waiting = self._waiting, []
                errors = await self._commit([statements for statements, _done in batch])
            for (_statements, done), error in zip(batch, errors, strict=True):
                if done.cancelled():
                    continue
                if error:
                    done.set_exception(StoreError(f"The database could not be written: {error}."))
                else:
                    done.set_result(None)

    async def _commit(self, writes: list[list[Statement]]) -> list[Exception | None]:
        """A write at fault is undone alone; a fault of the file or the disk fails them all."""
        try:
            # None has been acknowledged, so their order is free: like ones go side by side.
            await self._run_together([it for write in sorted(writes, key=_kind) for it in write])
        except _FAULTS_OF_A_WRITE as error:
            if len(writes) == 1:
                return [error]
            return [outcome for write in writes for outcome in await self._commit([write])]
        except Exception as error:
            # Only the first write waits for a lock, or taps in line would each add their wait.
            await self._wait_for_locks(0)
            self._tell_of_fault()
            return [error] * len(writes)
        await self._wait_for_locks(_BUSY_SECONDS)
        return [None] * len(writes)

    def _tell_of_fault(self) -> None:
        for watcher in self.fault_watchers:
            watcher()

    async def _run_together(self, statements: list[Statement]) -> None:
        """In few trips to the writer's thread, since each waits its turn in the event loop."""
        run, calls = self._writer.execute_fetchall, list(merged(statements))
        if len(calls) == 1:
            # Moves alone, as is usual: one statement is a transaction by itself.
            await run(*calls[0])
            return
        await run("BEGIN IMMEDIATE")
        try:
            # A full disk ends the transaction, so nothing may be sent ahead of a result.
            for sql, values in calls:
                await run(sql, values)
            await self._writer.commit()
        except BaseException:
            await self._writer.rollback()
            raise

    async def _wait_for_locks(self, seconds: int) -> None:
        if seconds != self._patience:
            self._patience = seconds
            with suppress(sqlite3.Error, ValueError):
                await self._writer.execute_fetchall(f"PRAGMA busy_timeout = {seconds * 1000}")

    async def checkpoint(self) -> bool:
        """Empty the write-ahead log into the file. False if it is in use. Raises StoreError."""
        run = self._writer.execute_fetchall
        async with self._lock:
            with plainly("The database's log could not be emptied"):
                try:
                    await run(f"PRAGMA busy_timeout = {_CHECKPOINT_MILLISECONDS}")
                    ((busy, *_pages),) = await run("PRAGMA wal_checkpoint(TRUNCATE)")
                finally:
                    await run(f"PRAGMA busy_timeout = {self._patience * 1000}")
        return not busy

    async def vacuum(self) -> None:
        """Build the file anew from its rows. Writes wait, and reads go on. Raises StoreError."""
        async with self._lock:
            try:
                with plainly("The database could not be rebuilt"):
                    await self._writer.execute_fetchall("VACUUM")
            except asyncio.CancelledError:
                # Or the bot could not stop until it had finished.
                await self._writer.interrupt()
                raise

    async def recall(self, key: str) -> str | None:
        row = await self.row("SELECT value FROM meta WHERE key = ?", key)
        return str(row[0]) if row else None

    async def remember(self, key: str, value: str) -> None:
        await self.change("INSERT OR REPLACE INTO meta VALUES (?, ?)", key, value)

    async def _connect(self) -> aiosqlite.Connection:
        connection = await aiosqlite.connect(self.path, isolation_level=None, timeout=_BUSY_SECONDS)
        self._connections.append(connection)
        return connection

    async def _migrate(self) -> None:
        scripts = migrations()
        ((version,),) = await self._writer.execute_fetchall("PRAGMA user_version")
        if version > len(scripts):
            raise StoreError(f"{self.path} was written by a newer Call Break; upgrade to open it.")
        run = self._writer.execute_fetchall
        is_new = version == 0 and not await run("SELECT 1 FROM sqlite_master")
        if not (is_new or (version > 0 and await run(IS_OURS))):
            raise StoreError(f"{self.path} is another program's database; choose another path.")
        make_database_private(self.path)
        if version < len(scripts) and not (is_new or self._is_scratch):
            await copy_before_upgrade(self.path, version)
        await self._writer.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;"
            " PRAGMA secure_delete = ON;"
        )
        for script in scripts[version:]:
            await self._writer.executescript(script)
        # Proves that the file can be written now, not at someone's first move.
        await self._writer.executescript(f"PRAGMA user_version = {len(scripts)}")


def _target(statement: Statement) -> str:
    """The start of an `Insert`'s SQL, or nothing for another statement."""
    if not isinstance(statement, Insert):
        return ""
    return f"INSERT {'OR REPLACE ' * statement.replacing}INTO {statement.table}"


def _kind(write: list[Statement]) -> str:
    targets = set(map(_target, write))
    return targets.pop() if len(targets) == 1 else ""


def merged(statements: list[Statement]) -> Iterator[tuple[str, Sequence[Any]]]:
    for target, run in groupby(statements, _target):
        if not target:
            yield from (statement[:2] for statement in run)
            continue
        rows = [statement[1] for statement in run]
        blanks = f"({', '.join('?' * len(rows[0]))})"
        most = _VALUES_AT_ONCE // len(rows[0])
        for at in range(0, len(rows), most):
            some = rows[at : at + most]
            values = [value for row in some for value in row]
            yield f"{target} VALUES {', '.join([blanks] * len(some))}", values
