"""What the app shows instead of its home page when its data cannot be used."""

from collections.abc import Callable

from kivy.uix.widget import Widget

from companion.backup import restore_newest
from companion.common.messages import ended, say, sentence
from companion.store import DamagedError, Store, StoreError, set_aside
from companion.store.automatic_backups import automatic_backups
from companion.ui.kit import Busy, Button, Column, Icon, Page, Panel, Row, Shell, Text, look


class TroublePage(Page):
    def __init__(
        self, app: Shell, error: StoreError, begin: Callable[[Store | None], object], *, opens: bool = False
    ) -> None:
        """`begin` starts the app with a store, or else tries again to open its own, which `opens` or not."""
        super().__init__(app)
        self.error, self._begin, self._opens = error, begin, opens

    def framed(self) -> Widget:
        damaged = isinstance(self.error, DamagedError)
        backups = automatic_backups(self.error.path.parent) if damaged else []
        buttons = (
            Button(
                say("Restore"),
                self._restore,
                look.GOLD,
                icon="undo",
                note=say("the backup of {stem}", stem=backups[0].stem),
            )
            if backups
            else Button(say("Try again"), lambda: self._begin(None), look.GOLD, icon="again"),
            Button(say("Start afresh"), self._start_afresh, note=say("and keep the old file"))
            if damaged
            else None,
            Button(
                say("Carry on"), lambda: self._begin(Store.open(alone=True)), note=say("with no new backups")
            )
            if self._opens
            else Button(say("Play without saving"), lambda: self._begin(Store.in_memory())),
        )
        panel = Panel(
            Icon("warning", look.GOLD, 80),
            Text(say("Bakuref cannot open its saved games"), 36, display=True, h=90),
            Text(ended(sentence(self.error.advice)), 26),
            Text(str(self.error.path), 17, look.DIM, h=60),
            Column(*buttons, h=220) if look.portrait() else Row(*buttons, h=72),
            pad=24,
        )
        return Column(panel, pad=24)

    def _restore(self) -> None:
        self.app.in_background(
            restore_newest, lambda _: self._begin(None), Busy(self.app, say("Restoring..."))
        )

    def _start_afresh(self) -> None:
        set_aside(self.error.path)
        self._begin(None)
