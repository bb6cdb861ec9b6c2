"""The mat's file: its calibration, and where it lies under the camera."""

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, TypeAlias

from calibration.rig import Point
from companion.common.files import FileError, read_json, store_json
from companion.common.home import data_folder

VERSION = 1
_FORMAT = "bakuref-mat"

Pair: TypeAlias = tuple[Point, Point]  # One toy's place on the mat, and on the camera's table.


@dataclass(frozen=True)
class Calibration:
    empty: tuple[float, ...]  # Each sensor's level with nothing on the mat.
    threshold: float
    strongest: float  # The signal of the strongest stand that was tried.


@dataclass(frozen=True)
class Settings:
    calibration: Calibration | None = None
    pairs: tuple[Pair, ...] = ()


def settings_path() -> Path:
    return data_folder() / "mat.json"


def write_settings(settings: Settings) -> None:
    store_json(settings_path(), {"format": _FORMAT, "version": VERSION, **asdict(settings)})


def read_settings() -> Settings:
    path = settings_path()
    if not path.exists():
        return Settings()
    stored = read_json(path)
    check_heading(stored, path, _FORMAT, VERSION)
    try:
        return _settings(stored)
    except (KeyError, TypeError, ValueError):
        raise FileError(f"{path}: it is damaged; delete it, then run `bakuref mat calibrate`") from None


def check_heading(stored: object, path: Path, kind: str, version: int) -> None:
    if not isinstance(stored, dict) or stored.get("format") != kind:
        raise FileError(f"{path}: not a {kind} file")
    if stored.get("version") != version:
        raise FileError(f"{path}: this Bakuref reads version {version}, not {stored.get('version')!r:.20}")


def number(value: Any) -> float:
    if type(value) not in (int, float) or not abs(value) < 1e7:
        raise ValueError("a number was expected")
    return float(value)


def _settings(stored: Any) -> Settings:
    pairs = tuple(((number(x), number(y)), (number(u), number(v))) for (x, y), (u, v) in stored["pairs"])
    if (given := stored["calibration"]) is None:
        return Settings(None, pairs)
    empty = tuple(map(number, given["empty"]))
    return Settings(Calibration(empty, number(given["threshold"]), number(given["strongest"])), pairs)
