"""A command's SOURCE, which may also be `phone`."""

from collections.abc import Generator
from contextlib import closing
from pathlib import Path

from calibration.rig import Rig
from companion.cli.serving import invite_phone
from companion.web.running import PHONE
from models.pictures import Picture
from vision import sources
from vision.sources import Frame, Source
from vision.sources.pushed import PushedSource


def is_phone(name: str | None) -> bool:
    return bool(name and name.lower() == PHONE and not Path(name).is_file())


def open_source(name: str, rig: Rig | None = None) -> Source:
    """For the phone it shows the code, and waits until the phone is in its place."""
    return _OwnPhone(rig) if is_phone(name) else sources.open_source(name)


def one_picture(name: str) -> Picture:
    return sources.settled_picture(_OwnPhone(None)) if is_phone(name) else sources.one_picture(name)


class _OwnPhone(PushedSource):
    """Its server stops with its frames."""

    def __init__(self, rig: Rig | None) -> None:
        self._phone = invite_phone(rig)
        super().__init__(self._phone.inbox)

    def frames(self) -> Generator[Frame, None, None]:
        with closing(self._phone):
            yield from super().frames()
