"""Where Bakuref keeps what users store, and that it is theirs alone."""

import os
import stat
from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_path

EXPORTED = "exported.txt"  # Marks of the files that were exported.
RESTORING = "restoring-"  # How the name starts of a folder in which a backup is unpacked.
BACKUPS = "backups"
_OURS = (
    "bakuref*.sqlite*",
    "bakuref.log*",
    "before-restore*.zip",
    "app.lock",
    "writes.lock",
    "mat.json",
    "detector.onnx",
    "rigs",
    "rigs/*.json",
    BACKUPS,
    f"{BACKUPS}/*.zip",
    EXPORTED,
)
_OTHERS = stat.S_IRWXG | stat.S_IRWXO


def data_folder() -> Path:
    """The platform's data folder, or BAKUREF_HOME. It may not exist yet."""
    chosen = os.environ.get("BAKUREF_HOME")
    return Path(chosen).expanduser() if chosen else user_data_path("Bakuref", appauthor=False)


def make_data_folder() -> Path:
    """Raises OSError."""
    (folder := data_folder()).mkdir(stat.S_IRWXU, parents=True, exist_ok=True)
    make_private(folder)
    return folder


def make_data_private() -> None:
    """The folder, and our files in it too, since earlier releases left them open to all."""
    folder = data_folder()
    for path in (folder, *(each for pattern in _OURS for each in folder.glob(pattern))):
        make_private(path)


def make_private(path: Path) -> None:
    """The owner keeps what rights they have. A folder for everyone, such as /tmp, stays so."""
    # A memory card has no permissions. The log is not told, since it is opened through here.
    with suppress(OSError):
        if (mode := path.stat().st_mode) & _OTHERS and not mode & stat.S_ISVTX:
            path.chmod(stat.S_IMODE(mode) & ~_OTHERS)
