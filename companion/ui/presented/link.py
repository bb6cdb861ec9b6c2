"""Keeping the screen in step with a presenter."""

from collections.abc import Callable, Sequence

from companion.presenter.base import Presenter
from companion.presenter.views import Cue, Go, SheetView, Toast
from companion.ui.kit import Shell
from companion.ui.presented.sender import Sender
from companion.ui.presented.sheets import PresentedSheet, sheet_for


class PresenterLink(Sender):
    """It keeps the sheets itself. `redraw` is given the page as it was, when it has changed."""

    def __init__(
        self,
        app: Shell,
        presenter: Presenter,
        redraw: Callable[[object], object] = lambda _: None,
        heed: Callable[[Sequence[Cue]], object] = lambda _: None,
    ) -> None:
        super().__init__(app, presenter)
        self._redraw, self._heed = redraw, heed
        self._sheets: list[tuple[SheetView, PresentedSheet]] = []
        presenter.listener = self.follow

    def follow(self) -> None:
        before, self.view = self.view, self._presenter.view
        cues = self._presenter.take_cues()
        self._heed([cue for cue in cues if not isinstance(cue, Go | Toast)])
        if self.view.page is not before.page and self.view.page != before.page:
            self._redraw(before.page)
        self._follow_sheets()
        for cue in cues:
            if isinstance(cue, Toast):
                self.app.toast(cue.words)
        if going := [cue for cue in cues if isinstance(cue, Go)]:
            self._heed(going)

    def drop(self) -> None:
        self._presenter.listener = lambda: None

    def _follow_sheets(self) -> None:
        kept = 0
        for (was, sheet), now in zip(self._sheets, self.view.sheets, strict=False):
            if was.key != now.key or not (was == now or sheet.follow(now.body)):
                break
            self._sheets[kept], kept = (now, sheet), kept + 1
        while self._sheets[kept:]:
            self.app.close(self._sheets.pop()[1])
        for now in self.view.sheets[kept:]:
            self._sheets.append((now, sheet := sheet_for(self, now)))
            self.app.show(sheet)
