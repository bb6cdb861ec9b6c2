"""The root widget: the stack of pages, the sheets over it, and what every page shares."""

import logging
import math
import threading
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from kivy.clock import Clock
from kivy.core.window import Window
from kivy.graphics import Color, Rectangle

from calibration.rig import Rig
from companion.common.errors import InputError
from companion.common.messages import Language, Words, say, sentence, words_of
from companion.languages import chosen_language
from companion.presenter.club.tables import ClubTables
from companion.presenter.table import GameTable
from companion.store import Preferences, Store
from companion.ui.kit import look
from companion.ui.kit.boxes import Panel, Stack, fill
from companion.ui.kit.buttons import Action, Tappable
from companion.ui.kit.drawing import backdrop
from companion.ui.kit.keyboard import FocusRing, key_name, stop_typing
from companion.ui.kit.layer import Layer
from companion.ui.kit.sounds import Sounds
from companion.ui.kit.text import Text
from companion.ui.kit.wording import use_language
from companion.web.running import Serving
from firmware_bridge.mat import Mat
from vision.sources import Source

_T = TypeVar("_T")
_ECHO_S = 0.25  # A second tap this soon and this near is a bounce, or one touch reported twice.
_ECHO_UNITS = 24
_TOAST_S = 3.5
_log = logging.getLogger(__name__)


class Shell(Stack):
    def __init__(self, store: Store, notice: Callable[["Shell", Words, Words], Layer]) -> None:
        """`notice` makes the sheet that shows an error, from its title and its text."""
        self._notice = notice
        self._layers, self._ring, self._toasts = Stack(), FocusRing(), Stack()
        super().__init__(self._layers, self._ring, self._toasts, size=Window.size)
        self.store, self.preferences = store, Preferences(store)
        self.sounds = Sounds(self.preferences)
        use_language(chosen_language(self.preferences))
        self.club: ClubTables | None = None  # Made once the store is known to be sound.
        self.mat: Mat | None = None  # The open magnet mat, which every game then uses.
        # Named on the command line, these outrank the saved choices.
        self.source: Callable[[], Source] | None = None
        self.rig: Rig | None = None
        self.device_camera: Callable[[], Source] | None = None  # Where OpenCV cannot open the camera.
        self.recordings: Path | None = None  # The folder for the next game's video.
        self.serving = Serving()
        self.pages: list[Layer] = []
        self.sheets: list[Layer] = []
        self.working = 0  # Jobs in the background.
        self._last_tap = (-math.inf, (0.0, 0.0))
        self._end_toast = Clock.create_trigger(lambda _: self._toasts.clear_widgets(), _TOAST_S)
        self.fbind("size", Clock.create_trigger(self._resized, -1))
        Window.bind(on_keyboard=self._key)
        self._resized()

    @property
    def table(self) -> GameTable | None:
        """The app's own is the first."""
        return self.club.tables[1] if self.club else None

    @property
    def page(self) -> Layer:
        return self.pages[-1]

    @property
    def front(self) -> Layer:
        return self.sheets[-1] if self.sheets else self.page

    @property
    def busy(self) -> bool:
        """Whether a tap has yet to take effect, which tests wait for."""
        return bool(self.working or (self.table and self.table.match and self.table.match.waiting))

    def speak_in(self, language: Language) -> None:
        use_language(language)
        self._resized()

    def open(self, page: Layer, *, instead: bool = False) -> None:
        """Back returns to the present page, unless the new one is opened `instead` of it."""
        self._turn_to([*self.pages[: -1 if instead else None], page])

    def open_over_home(self, page: Layer) -> None:
        self._turn_to([*self.pages[:1], page])

    def back(self) -> None:
        if len(self.pages) > 1:
            self._turn_to(self.pages[:-1])

    def home(self) -> None:
        self._turn_to(self.pages[:1])

    def show(self, sheet: Layer) -> None:
        stop_typing(self._layers)
        self._toasts.clear_widgets()
        sheet.enter()
        sheet.refresh()
        self.sheets.append(sheet)
        self._layers.add_widget(sheet)
        self._ring.move(None)

    def close(self, sheet: Layer) -> None:
        if sheet in self.sheets:
            stop_typing(sheet)
            self.sheets.remove(sheet)
            self._layers.remove_widget(sheet)
            self._ring.move(None)
            sheet.leave()

    def toast(self, text: Words) -> None:
        """A line that shows for a moment and takes no tap."""
        where = {"center_x": 0.5, "top": 1}  # Over the title: any lower, it would hide a toy or a button.
        line = Panel(Text(text), colour=look.NIGHT, rim=look.GOLD, pad=6, w=560, h=66, pos_hint=where)
        fill(self._toasts, [line])
        self._end_toast.cancel()
        self._end_toast()

    def attempt(self, action: Action) -> None:
        """Does it, and shows the message of any InputError."""
        try:
            action()
        except InputError as error:
            _log.warning("That did not work: %s", error)
            self.show(self._notice(self, say("That did not work"), sentence(words_of(error))))

    def in_background(
        self, work: Callable[[], _T], done: Callable[[_T], object], meanwhile: Layer | None = None
    ) -> None:
        """Runs `work` in a thread, then `done` with its result on the screen's thread.

        A sheet may be shown `meanwhile`. It is closed however the work ends.
        """

        def fail(error: Exception) -> None:
            raise error

        def finish(outcome: Action, _: float) -> None:
            self.working -= 1
            if meanwhile:
                self.close(meanwhile)
            self.attempt(outcome)

        def run() -> None:
            try:
                outcome: Action = partial(done, work())
            except Exception as error:
                outcome = partial(fail, error)
            Clock.schedule_once(partial(finish, outcome))

        if meanwhile:
            self.show(meanwhile)
        self.working += 1
        threading.Thread(target=run, name="background", daemon=True).start()

    def stop(self) -> None:
        Window.unbind(on_keyboard=self._key)
        self.serving.stop_controls()
        self._turn_to([])
        if self.table:
            self.table.close()
        self.serving.close()

    def tapped(self, target: Tappable, touch: Any) -> None:
        at = target.to_window(*touch.pos)
        (before, near), self._last_tap = self._last_tap, (touch.time_start, at)
        echo = touch.time_start - before < _ECHO_S and math.dist(at, near) < look.u(_ECHO_UNITS)
        if target.repeats or not echo:
            self._activate(target)

    def _activate(self, target: Tappable) -> None:
        self._ring.move(None)
        if target.action:
            self.sounds.play("tap")
            self.attempt(target.action)

    def _turn_to(self, pages: list[Layer]) -> None:
        for sheet in self.sheets[::-1]:
            self.close(sheet)
        if self.pages:
            stop_typing(self.page)
            self.page.leave()
        self.pages = pages
        self._ring.move(None)
        fill(self._layers, pages[-1:])
        if pages:
            self.attempt(self.page.enter)
            self.attempt(self.page.refresh)

    def _key(
        self, _: object, code: int, __: int = 0, ___: str = "", modifiers: list[str] | None = None
    ) -> bool:
        name, front, target = key_name(code, modifiers or []), self.front, self._ring.target
        if name == "escape":
            self.attempt(front.escape)
        elif name in ("enter", "spacebar") and target and target.get_root_window():
            self._activate(target)
        elif not self._ring.step(front, name):
            self.attempt(partial(front.key, name))
        return True

    def _resized(self, *_: object) -> None:
        side = max(self.size)
        self.canvas.before.clear()
        with self.canvas.before:
            Color(*look.WHITE)
            Rectangle(
                texture=backdrop(),
                pos=(self.center_x - side / 2, self.center_y - side / 2),
                size=(side, side),
            )
        for layer in (*self.pages[-1:], *self.sheets):
            self.attempt(layer.refresh)
