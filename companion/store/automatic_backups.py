"""The backups that the app makes by itself: which is newest, and which may make room.

Each says in its heading what it was written as, its place in the series, and how much it holds. So a wrong
clock cannot reorder them, and no other file in their folder is replaced or deleted.
"""

import json
import logging
import re
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from itertools import accumulate
from pathlib import Path

from companion.common.files import unused
from companion.common.home import BACKUPS

FORMAT, HEADING = "bakuref-backup", "backup.json"
LONGEST_HEADING = 2000
MOST_DAYS, MOST_BYTES = 5, 200_000_000
_MOST_BEFORE_LOSSES = 2
_DATED = re.compile(r"\d{4}-\d\d-\d\d(-\d+)?\.zip")
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Stamp:
    file: str
    serial: int
    database: str  # One that is begun afresh is another.
    holds: Mapping[str, int]  # How many matches, pieces and so on.

    @property
    def day(self) -> str:
        return self.file[: len("2000-01-01")]

    def covers(self, older: "Stamp") -> bool:
        """Whether nothing was lost between them, as far as counting shows."""
        fewer = any(self.holds.get(kind, 0) < count for kind, count in older.holds.items())
        return self.database == older.database and not fewer


def automatic_backups(folder: Path) -> list[Path]:
    """Those in a data folder, newest first. Any with no stamp follow by date, with the future last."""
    stamps, today = _stamps(folder), str(date.today())
    unstamped = [path for path, stamp in stamps.items() if not stamp]
    unstamped.sort(key=lambda path: (path.name[: len(today)] <= today, path.stem), reverse=True)
    return [folder / BACKUPS / stamp.file for stamp in _series(stamps)] + unstamped


def next_stamp(folder: Path, database: str, holds: Mapping[str, int]) -> Stamp:
    """It has the name of the day's last backup only if it holds all that that one does."""
    series, today = _series(_stamps(folder)), date.today()
    serial = series[0].serial + 1 if series else 1
    new = Stamp(unused(folder / BACKUPS / f"{today}.zip").name, serial, database, holds)
    if series and series[0].day == new.day and new.covers(series[0]):
        return Stamp(series[0].file, serial, database, holds)
    return new


def make_room(folder: Path) -> None:
    """Keeps the last of each recent day, and the latest and fullest of those with more than the newest."""
    series = _series(_stamps(folder))
    days = list(dict.fromkeys(each.day for each in series))[:MOST_DAYS]
    daily = [next(each for each in series if each.day == day) for day in days]
    sizes = accumulate((folder / BACKUPS / each.file).stat().st_size for each in daily)
    kept = series[:1] + [each for each, size in zip(daily, sizes, strict=True) if size <= MOST_BYTES]
    if fuller := [each for each in series if not series[0].covers(each)]:
        kept += [*fuller[:_MOST_BEFORE_LOSSES], max(fuller, key=lambda each: sum(each.holds.values()))]
    for each in series:
        if each not in kept:
            (folder / BACKUPS / each.file).unlink()


def _series(stamps: Mapping[Path, Stamp | None]) -> list[Stamp]:
    return sorted(filter(None, stamps.values()), key=lambda stamp: -stamp.serial)


def _stamps(folder: Path) -> dict[Path, Stamp | None]:
    """None for a backup that an earlier release or a person put there."""
    stamps: dict[Path, Stamp | None] = {}
    for path in (each for each in (folder / BACKUPS).glob("*.zip") if _DATED.fullmatch(each.name)):
        try:
            with zipfile.ZipFile(path) as archive, archive.open(HEADING) as file:
                heading = json.loads(file.read(LONGEST_HEADING))
            if heading["format"] == FORMAT:
                stamp = Stamp(**heading["automatic"]) if "automatic" in heading else None
                stamps[path] = stamp if stamp and stamp.file == path.name else None
        except Exception as error:  # Each of zipfile's decompressors has errors of its own.
            _log.info("%s is no backup: %s", path, error)
    return stamps
