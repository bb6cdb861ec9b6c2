"""Writing to a name that the user chose, without losing a file of theirs that has it."""

import filecmp
import hashlib
import logging
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from companion.common.files import FileError, drafting, unused, write_bytes
from companion.common.home import EXPORTED, data_folder, make_data_folder
from companion.common.logs import notices

_REMEMBERED = 200
_log = logging.getLogger(__name__)


def export_bytes(path: Path, data: bytes) -> None:
    with exporting(path) as draft:
        draft.write_bytes(data)


@contextmanager
def exporting(path: Path) -> Iterator[Path]:
    """As `drafting`. What it replaces is kept beside it, unless that is just as we wrote it."""
    with drafting(path) as draft:
        yield draft
        ours = _written()
        if path.is_file() and _mark(path) not in ours and not filecmp.cmp(path, draft, shallow=False):
            with drafting(kept := unused(path.with_stem(f"{path.stem}-old"))) as copy:
                shutil.copyfile(path, copy)
            notices.warning("%s was there already, and is kept as %s", path, kept.name)
        _remember([*ours, _mark(draft)])


def _mark(path: Path) -> str:
    with path.open("rb") as file:
        return f"{path.stat().st_size}:{hashlib.file_digest(file, 'sha256').hexdigest()}"


def _list() -> Path:
    return data_folder() / EXPORTED


def _written() -> list[str]:
    """Without the list, the only cost is a needless copy."""
    try:
        return _list().read_text("ascii", "replace").split()
    except OSError as error:
        _log.debug("No list of exports: %s", error)
        return []


def _remember(marks: list[str]) -> None:
    try:
        make_data_folder()
        write_bytes(_list(), "\n".join(marks[-_REMEMBERED:]).encode())
    except (OSError, FileError) as error:
        _log.info("The list of exports was not kept: %s", error)
