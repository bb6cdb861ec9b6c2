"""What can go wrong with stored data, in words that say what to do about it."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from companion.common.errors import InputError
from companion.common.home import data_folder, make_data_folder
from companion.common.messages import joined, translatable
from companion.store.automatic_backups import automatic_backups


class StoreError(InputError):
    """Data could not be read or saved. What was saved before is as it was."""

    advice = translatable("it cannot be used")

    def __init__(self, path: Path, cause: object = None) -> None:
        super().__init__(joined((joined((str(path), self.advice), ": "), f"({cause})" * bool(cause)), " "))
        self.path, self.cause = path, cause


class DiskFullError(StoreError):
    advice = translatable("the disk is full; free some space and try again")


class ReadOnlyError(StoreError):
    advice = translatable(
        "nothing can be saved there; allow writing to the folder, or set BAKUREF_HOME to another"
    )


class DamagedError(StoreError):
    advice = translatable(
        "the file is damaged, and has been left as it is; restore a backup, or move it away to start afresh"
    )

    def __str__(self) -> str:
        newest = automatic_backups(self.path.parent)[:1]
        return super().__str__() + "".join(
            f'. The newest backup: bakuref restore "{each}"' for each in newest
        )


class NewerError(StoreError):
    advice = translatable(
        "a newer Bakuref wrote this file, so it has been left as it is; update Bakuref to open it"
    )


class InUseError(StoreError):
    advice = translatable("another copy of Bakuref is using it; close that one first")


class RestoringError(InUseError):
    advice = translatable("a backup is being restored, so nothing was saved; try again when that is done")


_BY_SQLITE_CODE: dict[int, type[StoreError]] = {
    sqlite3.SQLITE_FULL: DiskFullError,
    sqlite3.SQLITE_IOERR_SHMSIZE: DiskFullError,
    sqlite3.SQLITE_IOERR_SHMOPEN: DiskFullError,
    sqlite3.SQLITE_READONLY: ReadOnlyError,
    sqlite3.SQLITE_CANTOPEN: ReadOnlyError,
    sqlite3.SQLITE_PERM: ReadOnlyError,
    sqlite3.SQLITE_CORRUPT: DamagedError,
    sqlite3.SQLITE_NOTADB: DamagedError,
    sqlite3.SQLITE_BUSY: InUseError,
    sqlite3.SQLITE_IOERR: StoreError,
}


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turns the disk's failures into StoreErrors. Mistakes in SQL pass through."""
    try:
        yield
    except UnicodeDecodeError as error:  # SQLite's own message quoted the damage.
        raise DamagedError(path, "some of its text is garbled") from error
    except sqlite3.Error as error:
        code = getattr(error, "sqlite_errorcode", 0)
        kind = _BY_SQLITE_CODE.get(code) or _BY_SQLITE_CODE.get(code & 0xFF)
        if kind is None:
            raise
        raise kind(path, error) from error


@contextmanager
def disk_errors(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        kind = DiskFullError if error.errno == errno.ENOSPC else ReadOnlyError
        raise kind(folder, error.strerror) from error


def make_folder(folder: Path) -> None:
    with disk_errors(folder):
        if folder.is_relative_to(data_folder()):
            make_data_folder()
        folder.mkdir(parents=True, exist_ok=True)
