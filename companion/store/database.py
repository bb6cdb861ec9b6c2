"""Opening the database, bringing its tables up to date, and changing it all or nothing."""

import logging
import os
import sqlite3
import threading
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from functools import cache, partial
from itertools import count
from pathlib import Path, PurePath
from typing import Any, Self

from companion.common.home import EXPORTED, data_folder, make_data_private
from companion.common.write_lock import LockedError, restores_kept_out
from companion.rules.pieces import plain
from companion.store.automatic_backups import automatic_backups
from companion.store.errors import (
    DamagedError,
    DiskFullError,
    NewerError,
    RestoringError,
    StoreError,
    explained,
    make_folder,
)

FILE = "bakuref.sqlite"
_OURS = int.from_bytes(b"BKRF")
_VERSION = 1  # Of the `topics` table, which holds every other version.
_PATIENCE_S = 2
_COLUMNS = "SELECT name FROM pragma_table_info(?)"
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Topic:
    """Tables that change together. Each step is an SQL script; a released step is never edited."""

    name: str
    steps: tuple[str, ...]


class Store:
    """Safe to share between threads."""

    def __init__(self, connection: sqlite3.Connection, path: Path, held: ExitStack) -> None:
        self.path = path
        self._connection, self._held = connection, held
        self._turn = threading.RLock()
        self._checked: set[Topic] = set()
        self._only_reading, self._on_disk = False, True

    @classmethod
    def open(cls, folder: Path | None = None, *, alone: bool = False) -> Self:
        """With `alone`, refuses while another store is open `alone`: one app, and any number of commands."""
        folder = folder or data_folder()
        path = folder / FILE
        make_folder(folder)
        with ExitStack() as held:
            if alone:
                held.enter_context(claim(folder))
            _notice_loss(path)
            try:
                store = cls._opened(path, "NORMAL")
            except DiskFullError as error:
                # Sharing the database takes a scratch file. Having it to ourselves takes no room.
                _log.warning("The database is opened for this process alone: %s", error)
                store = cls._opened(path, "EXCLUSIVE")
            held.enter_context(store._held)
            store._held = held.pop_all()
        make_data_private()
        return store

    @classmethod
    def open_to_read(cls) -> Self:
        """Works on a full or read-only disk too, by bringing the tables up to date in memory."""
        try:
            store = cls.open()
        except StoreError as error:
            path = data_folder() / FILE
            if isinstance(error, DamagedError) or (path.exists() and path.stat().st_size):
                raise
            _log.warning("Nothing is stored yet: %s", error)
            store = cls.in_memory()
        store._only_reading = True
        return store

    @classmethod
    def in_memory(cls) -> Self:
        """A store that forgets everything, for the demo and for playing on when the disk fails."""
        held = ExitStack()
        store = cls(held.enter_context(_connect(":memory:")), Path(FILE), held)
        store._on_disk = False
        store._prepare()
        return store

    @classmethod
    def _opened(cls, path: Path, locking: str) -> Self:
        with explained(path), ExitStack() as held:
            store = cls(held.enter_context(_connect(_address(path))), path, held)
            store.read(f"PRAGMA locking_mode = {locking}")
            store._prepare()
            store._held = held.pop_all()
        return store

    def use(self, topic: Topic) -> None:
        """Creates or updates a topic's tables. Call it before reading or writing them."""
        if topic in self._checked:
            return
        version = self._version(topic)
        for table, columns in _tables(topic.steps[:version]).items():
            if not columns <= {row[0] for row in self.read(_COLUMNS, (table,))}:
                raise DamagedError(self.path, f"its table of {table} is missing or altered")
        if version < len(topic.steps):
            self.derive(partial(self._update, topic))
        if not self._connection.in_transaction:  # Which might yet be rolled back.
            self._checked.add(topic)

    def derive(self, write: Callable[[], object]) -> None:
        """Writes what follows from the stored data. A reader of a full disk does so in a copy in memory."""
        try:
            write()
        except StoreError:
            if not self._only_reading:
                raise
            self._move_to_memory()
            write()

    def has(self, topic: Topic) -> bool:
        """Whether its tables have been made, for a reader that must not make them."""
        return self._version(topic) > 0

    def version(self) -> tuple[int, int]:
        """It changes whenever anything is written, here or by another Bakuref."""
        return self.read("PRAGMA data_version")[0][0], self._connection.total_changes

    def read(self, query: str, values: Sequence[object] = ()) -> list[sqlite3.Row]:
        with self._turn, explained(self.path):
            return self._connection.execute(query, values).fetchall()

    def read_tuples(self, query: str, values: Sequence[object] = ()) -> list[Any]:
        """Quicker than `read`, for many rows."""
        with self._turn, explained(self.path):
            (cursor := self._connection.cursor()).row_factory = None
            return cursor.execute(query, values).fetchall()

    @contextmanager
    def reading(self) -> Iterator[None]:
        """All that is read in it is of one moment, whoever else is writing."""
        with self._turn:
            if self._connection.in_transaction:
                yield
                return
            self.read("BEGIN")
            with self._connection:
                yield

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """A transaction, which is on the disk when the block ends. An inner one joins the outer."""
        with self._turn, explained(self.path):
            if self._connection.in_transaction:
                yield self._connection
                return
            with self._no_restore():
                self._connection.execute("BEGIN IMMEDIATE")
                with self._connection:
                    yield self._connection

    def copy_onto(self, other: "Store") -> None:
        """Makes the other store the same as this one, whole or not at all."""
        with self._turn, other._turn, explained(other.path):
            self._connection.backup(other._connection)
            other._checked.clear()  # It may now lack tables that it had.

    def write_compact(self, path: Path) -> None:
        """A new database with the same rows, and no trace of deleted ones."""
        with self._turn, explained(path):
            self._connection.execute("VACUUM INTO ?", (str(path.absolute()),))

    def check(self) -> None:
        """Reads every page, and raises DamagedError if any is amiss."""
        if (verdict := self.read("PRAGMA integrity_check(1)")[0][0]) != "ok":
            raise DamagedError(self.path, verdict.splitlines()[-1])
        if orphans := self.read("SELECT * FROM pragma_foreign_key_check LIMIT 1"):
            raise DamagedError(self.path, f"a row of {orphans[0][0]} belongs to nothing")

    def close(self) -> None:
        with self._turn:
            self._held.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _no_restore(self) -> ExitStack:
        held = ExitStack()
        try:
            if self._on_disk:
                held.enter_context(restores_kept_out(self.path.parent))
        except LockedError:
            raise RestoringError(self.path) from None
        return held

    def _update(self, topic: Topic) -> None:
        with self.writing() as database:
            for step in topic.steps[self._version(topic) :]:
                for statement in _statements(step):
                    database.execute(statement)
            database.execute("REPLACE INTO topics VALUES (?, ?)", (topic.name, len(topic.steps)))

    def _move_to_memory(self) -> None:
        _log.warning("The database cannot be updated, so a copy of it is read")
        memory = self._held.enter_context(_connect(":memory:"))
        with self._turn, explained(self.path):
            self._connection.backup(memory)
            self._connection, self._on_disk = memory, False

    def _version(self, topic: Topic) -> int:
        rows = self.read("SELECT version FROM topics WHERE name = ?", (topic.name,))
        version = rows[0][0] if rows else 0
        if not isinstance(version, int) or version < 0:
            raise DamagedError(self.path, f"the version of its {topic.name} is unreadable")
        if version > len(topic.steps):
            raise NewerError(self.path)
        return version

    def _prepare(self) -> None:
        ((owner, version, tables),) = self.read(
            "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
        )
        if tables and owner != _OURS:
            raise DamagedError(self.path, "it is some other program's database")
        if version > _VERSION:
            raise NewerError(self.path)
        # A move must outlast a flat battery, so every commit waits for the disk.
        self.read("PRAGMA synchronous = FULL")
        self.read("PRAGMA fullfsync = ON")  # Without it, macOS stops at the drive's cache.
        if tables and not self.read(_COLUMNS, ("topics",)):
            raise DamagedError(self.path, "its list of tables is missing")
        if not tables:
            self.read("PRAGMA journal_mode = WAL")
            with self.writing() as database:
                database.execute(f"PRAGMA application_id = {_OURS}")
                database.execute(f"PRAGMA user_version = {_VERSION}")
                database.execute("CREATE TABLE IF NOT EXISTS topics (name TEXT PRIMARY KEY, version INTEGER)")


def set_aside(path: Path) -> Path:
    """Renames a damaged database, which must be closed, so that a new one can start. Gives its new name."""
    names = (path.with_stem(f"{path.stem}-damaged-{n}") for n in count(1))
    kept = next(name for name in names if not name.exists())
    for ending in ("-wal", "-shm", ""):
        if (part := path.with_name(path.name + ending)).exists():
            part.rename(kept.with_name(kept.name + ending))
    return kept


def _notice_loss(path: Path) -> None:
    """To SQLite, a database that is gone or cut to nothing is a new one."""
    exported = path.with_name(EXPORTED)
    if not path.exists():
        exported.unlink(missing_ok=True)  # So that no export of the lost one is simply replaced.
    elif not path.stat().st_size and (exported.exists() or automatic_backups(path.parent)):
        raise DamagedError(path, "it is empty")


def _address(path: Path) -> str:
    # SQLite cannot even read a write-ahead database in a read-only folder, unless told that it is final.
    final = path.exists() and not os.access(path.parent, os.W_OK) and not Path(f"{path}-wal").exists()
    return uri_of(path.absolute()) + ("?immutable=1" if final else "")


def uri_of(path: PurePath) -> str:
    """SQLite takes no host in a URI, so a Windows network path stays whole in the path."""
    uri = path.as_uri()
    return uri if uri.startswith("file:///") else uri.replace("file://", "file:////", 1)


def _connect(address: str, patience: float = _PATIENCE_S) -> closing[sqlite3.Connection]:
    connection = sqlite3.connect(address, patience, isolation_level=None, check_same_thread=False, uri=True)
    connection.row_factory = sqlite3.Row
    connection.execute("PRAGMA foreign_keys = ON")
    # Released steps call these.
    connection.create_function("crc32", 1, lambda data: data and zlib.crc32(data), deterministic=True)
    connection.create_function("plain", 1, lambda name: name and plain(name), deterministic=True)
    return closing(connection)


@contextmanager
def claim(folder: Path) -> Iterator[None]:
    """Keeps out any store that is opened `alone`."""
    # SQLite's own lock works on every platform, and ends with the process however that ends.
    with ExitStack() as held:
        with explained(folder / FILE):
            lock = held.enter_context(_connect(uri_of((folder / "app.lock").absolute()), patience=0))
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
        yield


@cache
def _tables(steps: tuple[str, ...]) -> dict[str, set[str]]:
    """The tables that the steps make, with their columns."""
    with _connect(":memory:") as model:
        model.executescript(";".join(steps))
        names = [row[0] for row in model.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        return {name: {row[0] for row in model.execute(_COLUMNS, (name,))} for name in names}


def _statements(script: str) -> Iterator[str]:
    """`executescript` would commit before it starts."""
    statement = ""
    for part in script.split(";"):
        statement += part + ";"
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""
