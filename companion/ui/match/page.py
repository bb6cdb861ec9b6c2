"""The page that a match is played on."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from kivy.clock import Clock
from kivy.core.window import Window
from kivy.uix.widget import Widget

from companion.presenter.board import LineView
from companion.presenter.match.live_match import LiveMatch
from companion.presenter.match.presenter import MatchPresenter
from companion.presenter.match.views import FieldPart, MatchView
from companion.presenter.table import GameTable
from companion.presenter.views import Cheer, Cue, Go, Hush, Place, Tone
from companion.ui.art import Confetti
from companion.ui.club.clock import ClockFace, round_clock
from companion.ui.files import save_file
from companion.ui.kit import Column, Page, Photo, Row, Shell, Stack
from companion.ui.match.asking import AskPanel, Typing
from companion.ui.match.battle import battle_screen
from companion.ui.match.beside import with_panel
from companion.ui.match.fanfare import Splash
from companion.ui.match.field import FieldMap
from companion.ui.match.final import final_screen
from companion.ui.match.live_picture import LivePicture
from companion.ui.match.news import NewsRow, news_height
from companion.ui.match.questions import question_line
from companion.ui.match.replay import ReplaySheet
from companion.ui.match.speaker import Speaker
from companion.ui.match.table import round_the_field
from companion.ui.match.top_bar import Lamp, top_bar
from companion.ui.match.tray import TrayRow
from companion.ui.presented.link import PresenterLink
from companion.ui.settings import SettingsSheet, lies_flat
from models.pictures import Picture

_PICTURE_S = 1 / 30
_KEYS = {"ctrl+z": "undo", "ctrl+y": "redo", "ctrl+shift+z": "redo", "p": "pause"}


class MatchPage(Page):
    def __init__(self, app: Shell, table: GameTable, match: LiveMatch) -> None:
        super().__init__(app)
        self.match, self.presenter, self.has_left = match, MatchPresenter(match), False
        self._table, self._link = table, PresenterLink(app, self.presenter, self._redraw, self._heed)
        self._speaker = Speaker(app.sounds, self.presenter.next_speech)
        self._live: LivePicture | None = None
        self._lamps: list[Lamp] = []
        self._news: NewsRow | None = None
        self._tray: TrayRow | None = None
        self._panel: AskPanel | None = None
        self._counted: Sequence[Sequence[LineView]] = ((), ())
        self._cheer: Cheer | None = None
        self._typing = Typing()
        self._turned: dict[str, Picture] = {}  # Pictures the way round that the players last turned them.

    @property
    def view(self) -> MatchView:
        view = self._link.view.page
        assert isinstance(view, MatchView)
        return view

    def enter(self) -> None:
        self._ticking = Clock.schedule_interval(self._tick, _PICTURE_S)
        Window.allow_screensaver = False

    def leave(self) -> None:
        self.has_left = True
        self._ticking.cancel()
        self._speaker.stop()
        self._link.drop()
        if self._table.match is self.match:
            self._table.close()
        Window.allow_screensaver = True

    def key(self, name: str) -> bool:
        if name in _KEYS:
            self._link.send(_KEYS[name])
        return name in _KEYS or bool(self._panel and self._panel.key(name))

    def escape(self) -> None:
        self._link.send((self.view.ask.close if self.view.ask else self.view.bar.menu).id)

    def back(self) -> None:
        self._link.send(self.view.bar.menu.id)

    def framed(self) -> Widget:
        view, link, flat = self.view, self._link, lies_flat(self.app.preferences)
        board, foot = view.board, list[Widget | None]()
        self._live = self._news = self._panel = self._tray = None
        if view.ask:
            self._panel = AskPanel(view.ask, link, self._typing)
            field = view.ask.field and self._field(view.ask.field)
            body = with_panel(view, link, self._panel, field, self._photo(view.ask.picture))
        elif view.final:
            body = final_screen(board, view.sides, view.final)
            buttons = (
                link.button(e, **({"size": 30, "grow": 1.7} if e.tone == Tone.MAIN else {}))
                for e in view.final.buttons
            )
            foot = [view.question and self._line(), Row(*buttons, h=70)]
        elif view.battle:
            body, foot = battle_screen(view, link, self._counted, flat), [self._line()]
        else:
            assert view.table
            tapping = [link.action(each) for each in view.table.seats]
            body = round_the_field(board, view.sides, self._field(view.table.field), flat, tapping)
            self._tray = TrayRow(view.tray, link) if view.tray else None
            foot = [self._line(), self._tray]
        self._counted = [each.lines for each in board.battle.fighters] if board.battle else ((), ())
        cheer, self._cheer = self._cheer, None
        bar = self._bar()
        self._tick(0)
        return Stack(
            Column(bar, body, *foot, pad=10), Confetti() if cheer and cheer.sound == "fanfare" else None
        )

    def _redraw(self, before: object) -> None:
        """A tap that changes only the tray or the panel leaves the rest standing, which is quicker."""
        view = self.view
        assert isinstance(before, MatchView)
        if self._tray and view.tray and replace(before, tray=view.tray) == view:
            self._tray.follow(view.tray)
        elif (
            self._panel
            and view.ask
            and before.ask
            and before.ask.key == view.ask.key
            and _same_but_keys(before, view)
        ):
            self._panel.follow(view.ask)
        else:
            self.refresh()

    def _heed(self, cues: Sequence[Cue]) -> None:
        for cue in cues:
            if isinstance(cue, Cheer):
                self._cheer = cue
                self.app.sounds.play(cue.sound)
            elif isinstance(cue, Hush):
                self._speaker.stop()
            elif isinstance(cue, Go):
                self._go(cue)
        self._speaker.go_on()

    def _go(self, cue: Go) -> None:
        if cue.place is Place.SETTINGS:
            self.app.show(SettingsSheet(self.app))
        elif cue.place is Place.REPORT:
            save_file(self.app, "wrong-call.json", self.match.report())
        elif self.match.feed and (clip := self.match.feed.clips.of(cue.t)):
            self.app.show(ReplaySheet(self.app, cue.title, clip))

    def _line(self) -> Widget:
        view, others = self.view, self._link.maybe(self.view.others, w=100, h=64)
        if view.question:
            return Row(others, question_line(view.question, self._link), h=news_height(), gap=8)
        self._news = NewsRow(view, self._link, others)
        splash = Splash(self._cheer) if self._cheer and self._cheer.word else None
        return Stack(self._news, splash, h=news_height())

    def _field(self, field: FieldPart) -> Widget:
        view, send = self.view, self._link.send
        if not field.live:
            return FieldMap(view.board, view.sides, field, send)
        self._live = LivePicture(view.board, view.sides, field, send)
        return self._live

    def _photo(self, key: str) -> Widget | None:
        picture = self._turned.get(key, self._link.picture(key))
        return None if picture is None else Photo(picture, partial(self._turned.__setitem__, key), grow=1.6)

    def _bar(self) -> Widget:
        view, statuses = self.view, self.presenter.statuses()
        self._lamps = [Lamp(each, statuses[each.id], self._link.action(each)) for each in view.bar.lamps]
        clock = self.match.equipment.log and round_clock(self.app.store, [each.name for each in view.sides])
        return top_bar(view.bar, self._link, self._lamps, ClockFace(clock) if clock else None)

    def _tick(self, _: float) -> None:
        statuses, feed = self.presenter.statuses() if self._lamps else {}, self.match.feed
        for lamp in self._lamps:
            lamp.follow(statuses[lamp.id])
        if self._news:
            self._news.warn(self.presenter.warning)
        if feed and self._live and feed.frame:
            self._live.see(feed.frame)


def _same_but_keys(before: MatchView, view: MatchView) -> bool:
    assert before.ask
    assert view.ask
    return (
        replace(before, ask=replace(before.ask, kind=view.ask.kind, keys=view.ask.keys, ways=view.ask.ways))
        == view
    )
