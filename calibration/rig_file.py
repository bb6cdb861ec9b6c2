"""A rig as a JSON file. Version 2 added the lens, the white balance, the seats and the error."""

import re
from dataclasses import asdict
from pathlib import Path
from typing import Any

from calibration.rig import Lens, Point, Rig, RigError, Side
from companion.common.files import FileError, read_json, write_json

VERSION = 2
_FORMAT = "bakuref-rig"
_NUMBER = re.compile(r"\s*-?\d{1,6}(\.\d+)?\s*")
_KEYS = {"format", "version", *asdict(Rig())}


def write_rig(rig: Rig, path: Path) -> None:
    write_json(path, rig_fields(rig))


def rig_fields(rig: Rig) -> dict[str, object]:
    return {"format": _FORMAT, "version": VERSION, **asdict(rig)}


def read_rig(path: Path) -> Rig:
    try:
        stored = _fields(read_json(path))
        if str(stored.get("format")).strip().lower() != _FORMAT:
            raise RigError("not a rig file; `bakuref calibrate` writes one")
        if _number(stored.get("version")) not in range(1, VERSION + 1):
            raise RigError(
                f"this Bakuref reads rig versions up to {VERSION}, not {stored.get('version')!r:.20}"
            )
        if unknown := sorted(stored.keys() - _KEYS):
            raise RigError(f"{unknown[0]!r:.40} is not a part of a rig")
        return _rig(stored)
    except RigError as error:
        raise FileError(f"{path}: {error}") from None


def _rig(stored: dict[str, Any]) -> Rig:
    width, height = (int(side) for side in _pair(stored.get("picture"), "picture"))
    if min(width, height) < 1:
        raise RigError("'picture' must be a size in pixels")
    error = stored.get("error_mm")
    return Rig(
        (width, height),
        tuple(_pair(corner, "corners") for corner in _list(stored.get("corners"), "corners")),
        _pair(stored.get("field_mm"), "field_mm"),
        _pair(stored.get("card_mm"), "card_mm"),
        None if stored.get("lens") is None else _lens(_fields(stored["lens"])),
        _numbers(stored.get("white", [1, 1, 1]), "white", 3),
        tuple(map(_side, _list(stored.get("seats", []), "seats"))),
        None if error is None else _numbers([error], "error_mm", 1)[0],
    )


def _lens(stored: dict[str, Any]) -> Lens:
    (focal,) = _numbers([stored.get("focal")], "focal", 1)
    return Lens(focal, _pair(stored.get("centre"), "centre"), _pair(stored.get("radial"), "radial"))


def _side(value: object) -> Side:
    try:
        return Side(str(value).strip().lower())
    except ValueError:
        raise RigError(f"'seats' holds {value!r:.20}, which is none of {', '.join(Side)}") from None


def _fields(value: object) -> dict[str, Any]:
    """An object's entries, whatever the letter case of their keys."""
    if not isinstance(value, dict):
        return {}
    fields = {key.strip().lower(): part for key, part in value.items()}
    if len(fields) < len(value):
        raise RigError("an entry is given twice, in different letter case")
    return fields


def _list(value: object, key: str) -> list[Any]:
    if not isinstance(value, list):
        raise RigError(f"{key!r} must be a list")
    return value


def _number(value: Any) -> float | None:
    plain = (
        _NUMBER.fullmatch(value)
        if isinstance(value, str)
        else type(value) in (int, float) and abs(value) < 1e6
    )
    return float(value) if plain else None


def _numbers(value: object, key: str, count: int) -> tuple[float, ...]:
    if isinstance(value, list) and len(value) == count:
        numbers = tuple(number for number in map(_number, value) if number is not None)
        if len(numbers) == count:
            return numbers
    raise RigError(f"{key!r} must hold {('a number', 'numbers in pairs', 'three numbers')[count - 1]}")


def _pair(value: object, key: str) -> Point:
    first, second = _numbers(value, key, 2)
    return first, second
