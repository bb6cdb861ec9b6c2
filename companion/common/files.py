"""Reading and writing the small files that users keep."""

import json
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import count
from pathlib import Path

from companion.common.errors import InputError
from companion.common.home import data_folder, make_data_folder, make_private
from companion.common.scratch import clear_stale, make_scratch, remove_scratch
from companion.common.write_lock import restores_kept_out

MAX_BYTES = 2_000_000
MAX_NESTING = 16
DRAFTS = ".bakuref-"  # How the name of a folder of unfinished files starts.
WESTERN = "cp1252"

_NOT_TEXT = "not a text file; save it as UTF-8"
_PADDING = "\x1a\0"  # What old programs and cut-off copies leave at the end.
_NO_WESTERN_WORD = re.compile(r"ƒ|[¡-ÿŒœŠšŸŽž]{4}|(?<![A-Za-z¡-ÿ])[À-ÿ]{3}(?![A-Za-z])")


class FileError(InputError):
    """A file that cannot be used."""


def read_bytes(path: Path, most: int = MAX_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(most + 1)
    except OSError as error:
        raise FileError(f"{path}: {error.strerror}") from None
    if len(data) > most:
        raise FileError(f"{path}: the file is past the limit of {most // 10**6} MB")
    return data


def encoding_of(data: bytes, path: Path) -> str:
    """Unicode in any of its forms, or Windows' western encoding."""
    unicode, unpadded = json.detect_encoding(data), data.rstrip(_PADDING.encode())
    if unicode != "utf-8" or data.isascii():
        return unicode  # As for all our own files, which so need not wait for the import.
    import chardet

    # A few names are too little to tell the world's other code pages apart.
    found = chardet.detect(
        unpadded, max_bytes=len(data), include_encodings=[unicode, WESTERN], compat_names=False
    )
    if not found["encoding"]:
        raise FileError(f"{path}: {_NOT_TEXT}")
    return found["encoding"]


def text_of(data: bytes, encoding: str, path: Path) -> str:
    try:
        text = data.decode(encoding).lstrip("\ufeff").rstrip(_PADDING)
    except UnicodeDecodeError:
        raise FileError(f"{path}: {_NOT_TEXT}") from None
    if encoding == WESTERN and (garbled := _NO_WESTERN_WORD.search(text)):
        line = text.count("\n", 0, garbled.start()) + 1
        raise FileError(f"{path}, line {line}: its letters are in an old encoding; save the file as UTF-8")
    if not text.strip():
        raise FileError(f"{path}: the file is empty")
    return text


def read_json(path: Path, most: int = MAX_BYTES) -> object:
    data = read_bytes(path, most)
    return parse_json(text_of(data, encoding_of(data, path), path), str(path))


def parse_json(text: str, place: str) -> object:
    too_deep = FileError(f"{place}: brackets are nested past the limit of {MAX_NESTING}")
    try:
        value = json.loads(text, object_pairs_hook=_once_each)
    except RecursionError:
        raise too_deep from None
    except json.JSONDecodeError as error:
        cause = f"not valid JSON: {error.msg}{_hint(text, error.pos)}"
        raise FileError(f"{place}, line {error.lineno}, column {error.colno}: {cause}") from None
    except ValueError as error:
        raise FileError(f"{place}: {error}") from None
    if _deeper(value, MAX_NESTING):
        raise too_deep
    return value


def _deeper(value: object, levels: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    parts = value.values() if isinstance(value, dict) else value
    return not levels or any(_deeper(part, levels - 1) for part in parts)


def _hint(text: str, at: int) -> str:
    here = text[at : at + 1]
    if not here.strip() and not text[at:].strip():
        return " (the file ends too soon)"
    if here in "]}," and text[: at + 1].rstrip("]}").rstrip().endswith(","):
        return " (remove the comma after the last entry)"
    if here in "'\N{LEFT DOUBLE QUOTATION MARK}\N{RIGHT DOUBLE QUOTATION MARK}":
        return ' (use straight double quotes: ")'
    if here == "`":
        return " (remove the lines of backticks)"
    return " (JSON has no comments)" if here in "/#" else ""


def _once_each(pairs: list[tuple[str, object]]) -> dict[str, object]:
    found: dict[str, object] = {}
    for key, value in pairs:
        if key in found:
            raise ValueError(f"{key!r} is given twice in one object")
        found[key] = value
    return found


def json_bytes(value: object) -> bytes:
    return (json.dumps(value, indent=2) + "\n").encode()


def write_json(path: Path, value: object) -> None:
    write_bytes(path, json_bytes(value))


def store_json(path: Path, value: object) -> None:
    """In the data folder. It is refused while a backup is being restored there."""
    try:
        folder = make_data_folder()
        path.parent.mkdir(0o700, exist_ok=True)
    except OSError as error:
        raise FileError(f"{path.parent}: cannot make the folder: {error.strerror}") from None
    with restores_kept_out(folder):
        write_json(path, value)


def write_bytes(path: Path, data: bytes) -> None:
    with drafting(path) as draft:
        draft.write_bytes(data)


@contextmanager
def drafting(path: Path) -> Iterator[Path]:
    """Gives a file to write, in a scratch folder. It then replaces `path`, whole or not at all."""
    try:
        real = Path(os.path.realpath(path))  # A link stays a link.
        if real.exists() and not real.is_file():
            raise FileError(f"{path}: cannot write it: it is a folder or a device")
        with ExitStack() as afterwards:
            clear_stale(real.parent, DRAFTS)
            afterwards.callback(remove_scratch, folder := make_scratch(real.parent, DRAFTS))
            draft = folder / real.name
            yield draft
            flush_to_disk(draft)
            if real.is_file():
                shutil.copymode(real, draft)
            if real.is_relative_to(os.path.realpath(data_folder())):
                make_private(draft)
            draft.replace(real)
    except OSError as error:
        raise FileError(f"{path}: cannot write it: {error.strerror}") from None


def publish_folder(draft: Path) -> None:
    """The files in `draft` become those of the folder that it is in: at one stroke, where that can be."""
    folder = Path(os.path.realpath(draft.parent))
    draft = folder / draft.name
    try:
        in_use = folder == Path.cwd() or os.path.ismount(folder) or list(folder.iterdir()) != [draft]
        if in_use or not os.access(folder.parent, os.W_OK):
            for each in draft.iterdir():
                each.rename(unused(folder / each.name))
            draft.rmdir()
        else:
            shutil.copymode(folder, draft)
            whole = draft.rename(unused(folder.with_name(f"{DRAFTS}folder")))
            folder.rmdir()  # Windows renames onto no folder, however empty.
            whole.rename(folder)
    except OSError as error:
        raise FileError(f"{folder}: cannot write it: {error.strerror}") from None


def flush_to_disk(path: Path) -> None:
    with path.open("r+b") as file:
        os.fsync(file.fileno())


def unused(path: Path) -> Path:
    """That name, or one like it that replaces nothing."""
    paths = (path.with_stem(f"{path.stem}-{n}") if n > 1 else path for n in count(1))
    return next(each for each in paths if not each.exists())
