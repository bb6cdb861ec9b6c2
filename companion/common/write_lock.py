"""Keeping writers out of the data folder during a restore, which would wipe out what they wrote.

SQLite's own locks work on every platform, and end with the process however that ends.
"""

import logging
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from contextvars import ContextVar
from pathlib import Path

from companion.common.errors import InputError

LOCK = "writes.lock"
_PATIENCE_S = 2
_restoring_here = ContextVar("restoring", default=False)
_log = logging.getLogger(__name__)


class LockedError(InputError):
    """The data folder is another's for now."""


@contextmanager
def restores_kept_out(folder: Path) -> Iterator[None]:
    """For any number of writers at once. Raises LockedError during a restore."""
    with ExitStack() as held:
        if not _restoring_here.get() and not _lock(held, folder, "BEGIN", 0):
            raise LockedError(f"{folder}: a backup is being restored; try again when that is done")
        yield


@contextmanager
def writers_kept_out(folder: Path) -> Iterator[None]:
    """All but this thread. It waits a moment for those that have begun."""
    with ExitStack() as held:
        if not _lock(held, folder, "BEGIN EXCLUSIVE", _PATIENCE_S):
            raise LockedError(f"{folder}: another Bakuref is writing there; try again when it is done")
        held.callback(_restoring_here.reset, _restoring_here.set(True))
        yield


def _lock(held: ExitStack, folder: Path, begin: str, patience: float) -> bool:
    try:
        lock = held.enter_context(closing(sqlite3.connect(folder / LOCK, patience, isolation_level=None)))
        lock.execute("PRAGMA journal_mode = OFF")
        lock.execute(begin)
        lock.execute("SELECT count(*) FROM sqlite_master").fetchall()
    except sqlite3.Error as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            return False
        _log.debug("No lock: %s", error)  # The write itself then names what is wrong with the folder.
    return True
