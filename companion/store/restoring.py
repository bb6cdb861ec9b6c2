"""Swapping everything in the data folder for a backup's contents, all or nothing.

The new files wait in a folder of their own. One transaction replaces the database and leaves that folder's
name in it. From then on the files only need renaming, and whoever starts next finishes that if it is cut off.
"""

import json
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from companion.common.files import flush_to_disk, write_json
from companion.common.home import RESTORING, data_folder
from companion.common.scratch import is_scratch, make_scratch, remove_scratch
from companion.store.database import Store
from companion.store.errors import StoreError, disk_errors, make_folder
from companion.store.preferences import Preferences

FILES = ("rigs/*.json", "mat.json", "detector.onnx")  # All that is stored beside the database.
_NAMES, _MARK = "names.json", "restored from"
_log = logging.getLogger(__name__)


def stored_files(folder: Path) -> list[Path]:
    return [file for pattern in FILES for file in sorted(folder.glob(pattern)) if file.is_file()]


@contextmanager
def waiting_room(folder: Path) -> Iterator[Path]:
    """Where to unpack a backup. Hold the data folder `alone` meanwhile."""
    with disk_errors(folder):
        room = make_scratch(folder, RESTORING)
    try:
        yield room
    finally:
        if not (room / _NAMES).exists():
            remove_scratch(room)


def swap_in(backup: Store, room: Path, store: Store) -> None:
    """`backup` and the files in `room` take the place of `store` and the files beside it."""
    make_folder(store.path.parent / "rigs")
    for file in (files := stored_files(room)):
        flush_to_disk(file)
    Preferences(backup).set(_MARK, room.name)
    write_json(room / _NAMES, [file.relative_to(room).as_posix() for file in files])
    try:
        backup.copy_onto(store)
    finally:
        backup.close()
        _settle(room, store)


def finish_restoring() -> None:
    """Completes a restore that was cut off after its transaction, or clears away one cut off before."""
    rooms = data_folder().glob(f"{RESTORING}*")
    if likely := [room for room in rooms if is_scratch(room) or (room / _NAMES).exists()]:
        try:
            with Store.open(alone=True) as store:
                for room in likely:
                    # Earlier releases did not mark the folder, but the database names it.
                    if is_scratch(room) or Preferences(store).get(_MARK) == room.name:
                        _settle(room, store)
        except StoreError as error:
            _log.warning("An unfinished restore is left for later: %s", error)


def _settle(room: Path, store: Store) -> None:
    folder = store.path.parent
    if (room / _NAMES).exists() and Preferences(store).get(_MARK) == room.name:
        names = json.loads((room / _NAMES).read_bytes())
        for old in stored_files(folder):
            if old.relative_to(folder).as_posix() not in names:
                old.unlink()
        for new in stored_files(room):
            new.replace(folder / new.relative_to(room))
        _log.info("A backup was restored")
    (room / _NAMES).unlink(missing_ok=True)
    remove_scratch(room)
