"""The page on which a game is set up."""

from collections.abc import Sequence

from kivy.uix.widget import Widget

from companion.presenter.setup.presenter import SetupPresenter
from companion.presenter.setup.views import GamesView, PlayersView
from companion.presenter.views import Cue, Go, Place
from companion.ui.club.crest import CrestSheet
from companion.ui.kit import Page, Shell
from companion.ui.kit.wording import screen_language
from companion.ui.match.starting import table_of
from companion.ui.presented.link import PresenterLink
from companion.ui.rig.page import CameraPage
from companion.ui.setup.games import games
from companion.ui.setup.players import players


class SetupPage(Page):
    def __init__(self, app: Shell) -> None:
        super().__init__(app)
        self._presenter = SetupPresenter(table_of(app), screen_language())
        self._link = PresenterLink(app, self._presenter, lambda _: self._redraw(), self._heed)

    def enter(self) -> None:
        self._presenter.changed()  # A camera may have been chosen meanwhile.

    def back(self) -> None:
        self._link.send(self._view.back.id)

    def actions(self) -> list[Widget]:
        view = self._view
        return [self._link.button(view.add, w=130)] if isinstance(view, PlayersView) and view.add else []

    def build(self) -> Widget:
        view, self.title = self._view, self._view.title
        return games(view, self._link) if isinstance(view, GamesView) else players(view, self._link)

    @property
    def _view(self) -> GamesView | PlayersView:
        view = self._link.view.page
        assert isinstance(view, GamesView | PlayersView)
        return view

    def _redraw(self) -> None:
        if self.app.page is self:
            self.refresh()

    def _heed(self, cues: Sequence[Cue]) -> None:
        for cue in (each for each in cues if isinstance(each, Go)):
            if cue.place is Place.CAMERA:
                self.app.open(CameraPage(self.app))
            elif cue.place is Place.CREST:
                self.app.show(CrestSheet(self.app, str(cue.title), self._presenter.changed))
            else:
                self.app.back()
