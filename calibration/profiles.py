"""Rigs kept by name in the data folder."""

import re
import unicodedata
from pathlib import Path

from calibration.rig import Rig
from calibration.rig_file import read_rig, rig_fields, write_rig
from companion.common.files import FileError, store_json
from companion.common.home import data_folder
from companion.common.messages import translatable, words_of

DEFAULT_NAME = "table"
_NAME = re.compile(r"\w([\w '()-]{0,38}[\w)])?")
_WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|com\d|lpt\d", re.IGNORECASE)


def profile_names() -> list[str]:
    return sorted((path.stem for path in _folder().glob("*.json")), key=str.casefold)


def profile_path(name: str) -> Path:
    """Letter case does not tell profiles apart, since it does not on every disk."""
    name = unicodedata.normalize("NFC", name.strip())
    # To `re`, the vowel signs and joiners of Hindi, Thai or Persian are not letters.
    letters = "".join("a" if unicodedata.category(c)[0] == "M" or c in "\u200c\u200d" else c for c in name)
    if not _NAME.fullmatch(letters) or _WINDOWS_DEVICES.fullmatch(name):
        raise FileError(
            translatable(
                "{name!r:.60} cannot name a rig: use up to 40 letters, digits, spaces and hyphens", name=name
            )
        )
    known = (
        each for each in profile_names() if unicodedata.normalize("NFC", each).casefold() == name.casefold()
    )
    return _folder() / f"{next(known, name)}.json"


def rig_path(given: str | Path) -> Path:
    """A file if it exists or has a folder or an ending; otherwise the profile of that name."""
    is_file = Path(given).is_file() or re.search(r"[./\\]", str(given))
    return Path(given) if is_file else profile_path(str(given))


def load(given: str | Path | None) -> Rig:
    """With none given, a rig that leaves the table to be found."""
    if not given:
        return Rig()
    path = rig_path(given)
    if path.parent == _folder() and not path.exists():
        known = ", ".join(profile_names()) or "none yet"
        raise FileError(
            translatable(
                "{given}: there is no rig file or profile of that name (profiles: {known})",
                given=given,
                known=known,
            )
        )
    return read_rig(path)


def to_change(path: Path) -> Rig:
    """What is saved there, or a blank rig. A file that cannot be read must not be written over."""
    if not path.is_file() or not path.stat().st_size:
        return Rig()
    try:
        return read_rig(path)
    except FileError as error:
        raise FileError(
            translatable(
                "{cause}. It is left as it is: delete it, or choose another name", cause=words_of(error)
            )
        ) from None


def save(rig: Rig, path: Path) -> None:
    to_change(path)
    if path.parent == _folder():
        store_json(path, rig_fields(rig))
    else:
        write_rig(rig, path)


def _folder() -> Path:
    return data_folder() / "rigs"
