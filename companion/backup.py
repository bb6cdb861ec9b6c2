"""Everything in the data folder as one zip file, and back."""

import json
import logging
import secrets
import shutil
import sqlite3
import zipfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

from companion.club import Nights, Roster
from companion.collection import Collection
from companion.common.errors import InputError
from companion.common.exports import exporting
from companion.common.files import FileError, drafting, unused
from companion.common.home import BACKUPS, data_folder, make_data_private
from companion.common.messages import translatable
from companion.common.passwords import without_password
from companion.common.write_lock import writers_kept_out
from companion.history import History
from companion.history.export import most_rolled, toy_rows
from companion.store import DamagedError, DiskFullError, NewerError, Preferences, Store, StoreError, set_aside
from companion.store.automatic_backups import (
    FORMAT,
    HEADING,
    LONGEST_HEADING,
    automatic_backups,
    make_room,
    next_stamp,
)
from companion.store.database import FILE, claim
from companion.store.errors import make_folder
from companion.store.restoring import FILES, stored_files, swap_in, waiting_room

VERSION = 1
MOST_BYTES = 4_000_000_000
MOST_FILES = 10_000
_DATABASE_ID = "database id"
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Restored:
    before: Path  # A backup of what was there.
    damaged: Path | None  # The database that was there, if it was unfit to back up.


def back_up(store: Store, path: Path) -> None:
    """Raises DamagedError, and replaces nothing, if the backup could not be restored."""
    with exporting(path) as draft:
        try:
            _write(store, draft)
        except DiskFullError:
            raise DiskFullError(path) from None  # And not the scratch file's name.


def back_up_automatically() -> None:
    folder = data_folder()
    with Store.open() as store:
        holds = {
            "matches": History(store).count(),
            "pieces": len(Collection(store)),
            "decks": len(Collection(store).deck_names()),
            "players": len(Roster(store).members()),
            "nights": len(Nights(store).numbers()),
        }
        if not any(holds.values()):
            return  # A fresh start must not push out the backups of what was lost.
        if not (database := Preferences(store).get(_DATABASE_ID)):
            Preferences(store).set(_DATABASE_ID, database := secrets.token_hex(8))
        stamp = next_stamp(folder, database, holds)
        make_folder(folder / BACKUPS)
        with drafting(folder / BACKUPS / stamp.file) as draft:
            _write(store, draft, automatic=asdict(stamp))
    make_room(folder)
    make_data_private()


def restore(path: Path, store: Store | None = None) -> Restored:
    """Puts a backup in place of all that is stored. The app gives the store that it has open."""
    make_folder(folder := data_folder())
    with ExitStack() as stack:
        if not store:
            stack.enter_context(claim(folder))
        stack.enter_context(writers_kept_out(folder))
        room = stack.enter_context(waiting_room(folder))
        backup = stack.enter_context(_unpacked(path, room))
        before, damaged = unused(folder / "before-restore.zip"), None
        with drafting(before) as draft:
            if store:
                _write(store, draft)
            else:
                damaged = _write_or_set_aside(draft)
                store = stack.enter_context(Store.open())
        # A backup holds no passwords, so a camera keeps the one that it has here.
        typed = {without_password(e["source"]): e["source"] for e in Preferences(store).get("cameras", [])}
        Preferences(backup).update(_cameras(backup, lambda source: typed.get(source, source)))
        swap_in(backup, room, store)
    return Restored(before, damaged)


def restore_newest() -> Restored:
    """From the newest automatic backup that is sound."""
    trouble = FileError(f"{data_folder() / BACKUPS}: there is no backup")
    for backup in automatic_backups(data_folder()):
        try:
            return restore(backup)
        except FileError as error:
            _log.warning("%s", trouble := error)
    raise trouble


def _write_or_set_aside(draft: Path) -> Path | None:
    """Gives the new name of a database that is damaged, and then backs up only the files beside it."""
    try:
        with Store.open() as store:
            _write(store, draft)
    except DamagedError as error:
        _log.warning("Set aside: %s", error)
        damaged = set_aside(error.path)
        with Store.open() as fresh:
            _write(fresh, draft)
        return damaged
    return None


def _write(store: Store, draft: Path, **heading: object) -> None:
    """It works in the draft's folder, since the data folder's disk may be full."""
    folder = data_folder()
    with TemporaryDirectory(dir=draft.parent) as scratch:
        with Store.open(Path(scratch)) as copy:
            try:
                store.copy_onto(copy)
                _check(copy)
            except DamagedError as error:
                raise DamagedError(store.path, error.cause) from error
            Preferences(copy).update(_cameras(copy))
            copy.write_compact(compact := Path(scratch, "compact"))
        with zipfile.ZipFile(
            draft, "w", zipfile.ZIP_DEFLATED, compresslevel=2, strict_timestamps=False
        ) as archive:
            archive.writestr(HEADING, json.dumps({"format": FORMAT, "version": VERSION, **heading}))
            archive.write(compact, FILE)
            for kept in stored_files(folder):
                archive.write(kept, kept.relative_to(folder).as_posix().encode(errors="replace").decode())


def _check(store: Store) -> None:
    """Reads what the app would."""
    try:
        store.check()
        collection, history = Collection(store), History(store)
        collection.items(wanted=None), collection.decks()
        history.check()
        toy_rows(most_rolled(history)), _cameras(store)
        roster, nights = Roster(store), Nights(store)
        roster.members(), roster.standings(), list(map(nights.night, nights.numbers()))
        history.recent()
    except StoreError:
        raise
    except (
        sqlite3.Error,
        ValueError,
        TypeError,
        LookupError,
        ArithmeticError,
        AttributeError,
        OSError,
    ) as error:
        _log.info("A row cannot be read", exc_info=True)
        raise DamagedError(store.path, error) from error


def _cameras(store: Store, source: Callable[[str], str] = without_password) -> dict[str, object]:
    """The preferences that hold cameras' addresses, with each address changed by `source`."""
    known, chosen = Preferences(store).get("cameras", []), Preferences(store).get("camera")
    changed = [e | {"source": source(e["source"]), "label": without_password(e["label"])} for e in known]
    return {"cameras": changed, "camera": chosen and source(chosen)} if known or chosen else {}


@contextmanager
def _unpacked(path: Path, room: Path) -> Iterator[Store]:
    try:
        with zipfile.ZipFile(path) as archive:
            _extract(archive, path, room)
    except InputError:
        raise
    except Exception as error:  # Each of zipfile's decompressors has errors of its own.
        _log.info("%s cannot be unpacked", path, exc_info=True)
        cause = error.strerror if isinstance(error, OSError) and error.filename else None
        raise FileError(
            f"{path}: {cause or 'not a Bakuref backup, or one that is damaged or cut short'}"
        ) from None
    with ExitStack() as stack:
        try:
            if not (room / FILE).stat().st_size:
                raise DamagedError(path, translatable("it is empty"))
            _check(backup := stack.enter_context(Store.open(room)))
        except NewerError:
            raise NewerError(path) from None
        except DamagedError as error:
            raise FileError(
                translatable(
                    "{path}: the database in this backup is damaged ({cause})", path=path, cause=error.cause
                )
            ) from None
        yield backup


def _extract(archive: zipfile.ZipFile, path: Path, room: Path) -> None:
    # One that was unpacked and zipped again may hold it all in a folder.
    headings = (name for name in archive.namelist() if PurePosixPath(name).name == HEADING)
    top = min(headings, key=len).removesuffix(HEADING)
    with archive.open(top + HEADING) as file:
        heading = json.loads(file.read(LONGEST_HEADING))
    if heading["format"] != FORMAT:
        raise KeyError(FORMAT)
    if heading["version"] != VERSION:
        raise NewerError(path)
    members = {FILE: archive.getinfo(top + FILE)}
    for member in archive.infolist():
        name = member.filename.removeprefix(top)
        if not member.is_dir() and any(PurePosixPath("/", name).match(f"/{kept}") for kept in FILES):
            members[name] = member
    size = sum(member.file_size for member in members.values())
    if size > MOST_BYTES or len(members) > MOST_FILES:
        raise FileError(
            translatable(
                "{path}: it unpacks to more than {most_bytes} GB or {most_files} files",
                path=path,
                most_bytes=MOST_BYTES // 10**9,
                most_files=MOST_FILES,
            )
        )
    if size > shutil.disk_usage(room).free:
        raise FileError(
            translatable(
                "{path}: the disk is too full to unpack it; free some space and try again", path=path
            )
        )
    for name, member in members.items():
        member.filename = name
        archive.extract(member, room)
