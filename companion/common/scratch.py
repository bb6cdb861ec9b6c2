"""Scratch folders, each marked as ours. Only one that bears its mark is ever deleted."""

import logging
import shutil
import tempfile
import time
from pathlib import Path

_MARK = ".made-by-bakuref"  # It holds the folder's name, so that a copy which someone keeps is theirs.
_DAY_S = 24 * 3600
_log = logging.getLogger(__name__)


def make_scratch(parent: Path, prefix: str) -> Path:
    folder = Path(tempfile.mkdtemp(prefix=prefix, dir=parent))
    try:
        (folder / _MARK).write_text(folder.name, "ascii")
    except OSError:
        remove_scratch(folder)
        raise
    return folder


def is_scratch(folder: Path) -> bool:
    try:
        with (folder / _MARK).open("rb") as mark:
            return mark.read(100).decode("ascii", "replace") == folder.name and not folder.is_symlink()
    except OSError as error:
        _log.debug("Not a scratch folder: %s", error)
        return False


def remove_scratch(folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)


def clear_stale(parent: Path, prefix: str) -> None:
    """Those that a killed Bakuref left there, more than a day ago."""
    for folder in filter(is_scratch, parent.glob(f"{prefix}*")):
        if time.time() - folder.stat().st_mtime > _DAY_S:
            remove_scratch(folder)
