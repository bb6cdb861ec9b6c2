"""Driving the screens by touch events, as a player would, and checking what they show."""

import itertools
import json
import os
import re
import time
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

import cv2
import numpy as np
from kivy.base import EventLoop
from kivy.clock import Clock
from kivy.core.window import Keyboard, Window
from kivy.graphics.opengl import GL_RGBA, GL_UNSIGNED_BYTE, glReadPixels
from kivy.input.motionevent import MotionEvent
from kivy.lang import Builder
from kivy.uix.scrollview import ScrollView

from companion.common.messages import ENGLISH
from companion.languages import LANGUAGES, language
from companion.match_file import match_fields
from companion.ui.kit import Likeness, Notice, Shell, look, text
from companion.ui.kit.buttons import Tappable
from companion.ui.kit.drawing import Drawn
from companion.ui.kit.keyboard import scroll_to, window_area
from companion.ui.kit.wording import screen_language, use_language
from tests.support.pseudo import PSEUDO, english_in

SIZES = ((1024, 600), (800, 1280), (1280, 800))
_PATIENCE_S = 180  # Only a test that fails waits so long.
_ids = itertools.count()
_clock = SimpleNamespace(now=Clock.time())


class Touch(MotionEvent):
    def __init__(self, x, y):
        super().__init__("finger", next(_ids), (x, y), is_touch=True, type_id="touch")
        self.profile = ["pos"]

    def depack(self, args):
        self.sx, self.sy = args[0] / (Window.width - 1), args[1] / (Window.height - 1)
        super().depack(args)


class Screen:
    """Frames are laid out but not painted, except for screenshots: painting without a GPU is slow.

    Kivy's clock moves only in `pass_time`, so no timer fires by surprise on a busy machine.
    """

    def __init__(self, store):
        Clock._max_fps, Clock.time = 0, lambda: _clock.now
        EventLoop.ensure_window()
        EventLoop.add_event_listener(Window)
        self.app, self.taps = Shell(store, Notice), 0
        self.app.sounds.muted = True
        self._lead = 0.0
        self.typed = []  # And other words that are not the app's own.
        self.resize(*SIZES[-1])
        Window.add_widget(self.app)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.app.stop()
        Window.remove_widget(self.app)

    def open(self, page):
        self.app.open(page)
        self.settle()
        return page

    def settle(self):
        for _ in range(2):
            Clock.tick()
            Clock.tick_draw()
            Builder.sync()

    def pass_time(self, seconds):
        _clock.now += seconds
        self.settle()

    def wait(self, until=None):
        """Time passes until that is true. With no `until`, only the app's background jobs are waited for."""
        end = time.monotonic() + _PATIENCE_S
        while not (until() if until else not self.app.busy):
            assert time.monotonic() < end, f"waited in vain; the screen says {self.texts()}"
            time.sleep(0.01 if until else 0.002)
            self.pass_time(0.05 if until else 0)
        self.settle()

    def resize(self, width, height):
        if tuple(Window.size) != (width, height):
            Window._win.resize_window(width, height)
            Window.size = width, height
            Window.update_viewport()
            Window.flip()  # The driver's buffers take the new size only now.
        self.settle()

    def widgets(self, kind=object):
        """Those of the sheet in front, or else of the page."""
        return [each for each in self.app.front.walk(restrict=True) if isinstance(each, kind)]

    def texts(self):
        said = (getattr(each, part, "") for each in self.widgets() for part in ("text", "note"))
        return [each for each in said if each]

    def says(self, words):
        return any(words in each for each in self.texts())

    def targets(self):
        return [each.name for each in self.widgets(Tappable) if each.action]

    def find(self, name, nth=0):
        found = [each for each in self.widgets(Tappable) if each.name == name and each.action]
        assert found, f"nothing called {name!r} can be tapped, only {self.targets()}"
        return found[nth]

    def tap(self, *targets):
        """Each a name or a widget."""
        for target in targets:
            widget = self.find(target) if isinstance(target, str) else target
            scroll_to(widget)
            self.tap_at(*widget.to_window(*widget.center))

    def tap_at(self, x, y, after=1.0):
        self.lift(self.press(x, y, after))

    def press(self, x, y, after=1.0):
        """`after` is how long the app takes it to be since the last touch."""
        touch = Touch(x, y)
        self._lead = touch.time_start = self._lead + after
        self.taps += 1
        EventLoop.post_dispatch_input("begin", touch)
        return touch

    def drag(self, touch, x, y):
        touch.move((x, y))
        EventLoop.post_dispatch_input("update", touch)
        self.settle()

    def lift(self, touch):
        scrolls = [each for each in self.widgets(ScrollView) if each._touch is touch]
        EventLoop.post_dispatch_input("end", touch)
        for scroll in scrolls:
            # A list holds a tap back for a moment, so that the button is seen to go down.
            for event in Clock.get_events():
                if getattr(getattr(event.get_callback(), "func", None), "__self__", None) is scroll:
                    event.cancel()
                    event.get_callback()(0)
        self.settle()

    def number(self, value):
        """On a number pad, with its OK."""
        self.tap(*["Minus"] * (value < 0), *str(abs(value)), "OK")

    def type(self, words):
        self.typed.append(words)
        Window.dispatch("on_textinput", words)
        self.settle()

    def key(self, name, *modifiers):
        event = (Keyboard.keycodes[name], 0, None, list(modifiers))
        if not Window.dispatch("on_key_down", *event):
            Window.dispatch("on_keyboard", *event)
        self.settle()

    def picture(self):
        """The window as OpenCV would hold it."""
        self.settle()
        Window.dispatch("on_draw")
        pixels = glReadPixels(0, 0, *Window.size, GL_RGBA, GL_UNSIGNED_BYTE)
        return np.frombuffer(pixels, np.uint8).reshape(Window.height, Window.width, 4)[::-1, :, 2::-1].copy()

    def check(self, name, may_cut=(), sizes=SIZES):
        """At each size, nothing is too small, off the screen, overlapping or cut short (but for `may_cut`).

        At the first, the same goes for a padded, made-up language, which also shows that no English is left.
        With BAKUREF_SHOTS set to a folder, the real languages are checked too, and each screenshot is saved.
        """
        own = screen_language()
        for size in sizes:
            use_language(own)  # The new size draws it all again.
            self.resize(*size)
            self._check(f"{name}-{size[0]}x{size[1]}", self._faults(may_cut))
            if size == SIZES[0]:
                self._check_languages(name, may_cut)
        self._speak_in(own)

    def _check(self, name, faults):
        if folder := os.environ.get("BAKUREF_SHOTS"):
            Path(folder).mkdir(parents=True, exist_ok=True)
            cv2.imwrite(f"{folder}/{name}.png", self.picture())
        assert not faults, f"{name}: {faults}"

    def _check_languages(self, name, may_cut):
        """What is cut short in English too, such as a very long name, is no fault of the language."""
        real = {
            code: language(code) for code in LANGUAGES if code != "en" and os.environ.get("BAKUREF_SHOTS")
        }
        for code, each in (real | {"pseudo": PSEUDO}).items():
            self._speak_in(each)
            written, faults = self._written(), self._faults([""])
            if each is PSEUDO:
                left = english_in([words for words, _ in written], self._names())
                faults += [f"{words!r} is English" for words in left]
            self._check(f"{name}-{code}", faults)
            cut = {n: words for n, (words, short) in enumerate(written) if short}
            if cut := {n: words for n, words in cut.items() if not any(part in words for part in may_cut)}:
                self._speak_in(ENGLISH)
                english = self._written()
                worse = [
                    words for n, words in cut.items() if len(english) != len(written) or not english[n][1]
                ]
                assert not worse, f"{name}-{code}: cut short: {worse}"

    def _speak_in(self, language):
        if language is not screen_language():
            self.app.speak_in(language)
            self.settle()

    def _written(self):
        """Each text that is drawn, with whether it is cut short. A card's small likeness may be."""
        found, fit = [], text.fit

        def noting(words, *room):
            fitted = fit(words, *room)
            found.append((words, fitted[2] and not isinstance(widget, Likeness)))
            return fitted

        with mock.patch.object(text, "fit", noting):
            for widget in self.widgets(Drawn):
                widget._redraw(0)
        return found

    def _names(self):
        """Whatever has been typed in or stored, which stays as it is."""
        tables = [
            row[0] for row in self.app.store.read("SELECT name FROM sqlite_master WHERE type = 'table'")
        ]
        cells = [
            cell for each in tables for row in self.app.store.read(f'SELECT * FROM "{each}"') for cell in row
        ]
        stored = [cell for cell in cells if isinstance(cell, str)]
        match = self.app.table and self.app.table.match
        stored += [json.dumps(match_fields(match.start))] if match else []
        quoted = [each.replace("\\n", "\n") for cell in stored for each in re.findall('"([^"]+)"', cell)]
        given = [*self.typed, *(each for each in (*stored, *quoted) if not re.fullmatch("[a-z_]*", each))]
        return [*given, *(" ".join(each.split()) for each in given if "\n" in each)]

    def _faults(self, may_cut):
        scrolled = {each for scroll in self.widgets(ScrollView) for each in scroll.column.walk(restrict=True)}
        faults, areas = [], []
        for widget in self.widgets():
            name = getattr(widget, "text", "") or getattr(widget, "name", "")
            x, y, wide, high = window_area(widget)
            if getattr(widget, "cut", False) is True and not any(part in name for part in may_cut):
                faults.append(f"{name!r} is cut short")
            if isinstance(widget, Tappable) and min(wide, high) < look.u(look.TARGET) - 1:
                faults.append(f"{name!r} is only {wide / look.u(1):.0f} x {high / look.u(1):.0f}")
            if not name or widget in scrolled:
                continue
            if (
                min(wide, high) <= 0
                or min(x, y) < -1
                or x + wide > Window.width + 1
                or y + high > Window.height + 1
            ):
                faults.append(f"{name!r} is off the screen")
            if isinstance(widget, Tappable) and not widget.children:
                areas.append((name, np.array([x, y]), np.array([x + wide, y + high])))
        for (name, low, high), (other, its_low, its_high) in itertools.combinations(areas, 2):
            if (np.minimum(high, its_high) - np.maximum(low, its_low) > 2).all():
                faults.append(f"{name!r} overlaps {other!r}")
        return faults
