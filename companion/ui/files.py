"""Choosing a file by touch, and saving one where it will be found."""

import logging
from collections.abc import Callable
from functools import partial
from pathlib import Path

from kivy.uix.widget import Widget
from kivy.utils import platform

from companion.common.logs import passing_over
from companion.common.messages import Words, either, say
from companion.store import StoreError
from companion.store.export_folder import export_folder, export_path
from companion.ui.kit import Button, Column, Gap, Grid, Notice, Sheet, Shell, Text, look, pager

_ROOM = 10
_log = logging.getLogger(__name__)


def choose_file(app: Shell, title: Words, endings: tuple[str, ...], chosen: Callable[[Path], object]) -> None:
    if platform == "android":
        from companion.ui.device_files import open_document

        open_document(app, chosen)
    else:
        app.show(FileSheet(app, title, endings, chosen))


def save_file(app: Shell, name: str, write: Callable[[Path], object]) -> None:
    """`write` runs in the background, and then the app says where the file is. It replaces nothing."""

    def saved(where: str) -> None:
        app.show(Notice(app, say("Saved"), where))

    if platform == "android":
        from companion.ui.device_files import create_document

        create_document(app, name, write, saved)
    else:
        app.in_background(partial(write, path := export_path(name)), lambda _: saved(str(path)))


class FileSheet(Sheet):
    wanted = (820, 560)

    def __init__(
        self, app: Shell, title: Words, endings: tuple[str, ...], chosen: Callable[[Path], object]
    ) -> None:
        super().__init__(app)
        self.title, self._endings, self._chosen = title, endings, chosen
        start = Path(app.preferences.get("last folder") or export_folder()).absolute()
        self._folder, self._first = next(each for each in (start, *start.parents) if each.is_dir()), 0

    def actions(self) -> list[Widget]:
        up = partial(self._open, self._folder.parent) if self._folder != self._folder.parent else None
        return [Button(say("Up"), up, icon="undo", w=96)]

    def build(self) -> Widget:
        entries = self._entries()
        buttons = [
            Button(path.name, partial(self._open, path), icon="next", size=18)
            if path.is_dir()
            else Button(path.name, partial(self._choose, path), look.BLUE, size=18)
            for path in entries[self._first :][:_ROOM]
        ]
        nothing = Text(say("Nothing here ends in {names}", names=either(self._endings[:2])), colour=look.DIM)
        return Column(
            Text(str(self._folder)[-60:], 16, look.DIM, align="left", h=24),
            Grid(buttons, 2, row=58, gap=6) if buttons else nothing,
            Gap(),
            pager(self._first, _ROOM, len(entries), partial(self._open, self._folder)) if entries else None,
            gap=6,
        )

    def _entries(self) -> list[Path]:
        try:
            shown = [path for path in self._folder.iterdir() if not path.name.startswith(".")]
            wanted = [path for path in shown if path.suffix.lower() in self._endings or path.is_dir()]
            return sorted(wanted, key=lambda path: (path.is_dir(), path.name.casefold()))
        except OSError as error:
            _log.info("A folder cannot be listed: %s", error)
            return []

    def _open(self, folder: Path, first: int = 0) -> None:
        self._folder, self._first = folder, first
        self.refresh()

    def _choose(self, path: Path) -> None:
        with passing_over(StoreError):
            self.app.preferences.set("last folder", str(self._folder))
        self.finish(self._chosen, path)
