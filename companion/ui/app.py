"""The Kivy app: it opens the store, and shows the home page or why it cannot."""

import gc
import sys
from contextlib import ExitStack
from functools import partial

from kivy.app import App
from kivy.clock import Clock
from kivy.core.window import Keyboard, Window
from kivy.uix.widget import Widget

from companion.history import History
from companion.store import Preferences, Store, StoreError
from companion.ui.home import HomePage
from companion.ui.kit import Shell, Stack
from companion.ui.kit.boxes import fill
from companion.ui.launch import Launch
from companion.ui.mat.choice import resume_mat
from companion.ui.match.opening import open_demo, open_match
from companion.ui.settings import fill_screen
from companion.ui.trouble import TroublePage

_SWEEP_S = 2


def _open_store() -> Store:
    """Reads a little of all that the home page needs, so that trouble shows now and not in mid-game."""
    with ExitStack() as failing:
        store = failing.enter_context(Store.open(alone=True))
        History(store).recent(1)
        Preferences(store).set("opened", True)
        failing.pop_all()
    return store


class BakurefApp(App):  # type: ignore[misc]
    title = "Bakuref"

    def __init__(self, launch: Launch) -> None:
        super().__init__()
        self.shell: Shell | None = None
        self.trouble: StoreError | None = None
        self._launch = launch
        self._frame = Stack(size=Window.size)

    def run(self) -> None:
        # Left to Python, old screens pile up and are swept all at once, just as a call builds a new one.
        gc.freeze()
        sweeping = Clock.schedule_interval(lambda _: gc.collect(), _SWEEP_S)
        super().run()
        sweeping.cancel()

    def build(self) -> Widget:
        Window.bind(on_key_down=self._key)
        self._begin(None)
        return self._frame

    def load_kv(self, *_: object, **__: object) -> None:
        """There is no kv file to look for."""

    def open_settings(self, *_: object) -> None:
        """Keeps F1 from opening Kivy's own settings."""

    def on_pause(self) -> bool:
        """Every move is on the disk already, so Android may keep the app or end it."""
        return True

    def on_stop(self) -> None:
        self._end()
        Window.unbind(on_key_down=self._key)

    def _begin(self, store: Store | None) -> None:
        launch, self.trouble = self._launch, None
        try:
            store = store or _open_store()
        except StoreError as error:
            print(f"bakuref: {error}", file=sys.stderr)
            store, self.trouble = Store.in_memory(), error
        self._end()
        self.shell = shell = Shell(store)
        shell.source, shell.rig, shell.device_camera = launch.source, launch.rig, launch.device_camera
        shell.recordings = launch.recordings
        fill(self._frame, [shell])
        if launch.full_screen or shell.preferences.get("full screen"):
            fill_screen(True)
        if self.trouble:
            shell.open(TroublePage(shell, self.trouble, self._begin))
            return
        shell.open(HomePage(shell))
        shell.mat = launch.mat
        shell.attempt(partial(resume_mat, shell))
        if launch.demo:
            open_demo(shell, launch.demo)
        elif launch.match:
            open_match(shell, launch.match.start, launch.faces, launch.match.moves)

    def _end(self) -> None:
        if shell := self.shell:
            self.shell = None
            shell.stop()
            shell.store.close()
            if shell.mat:
                shell.mat.close()

    def _key(self, _: object, code: int, *__: object) -> None:
        if code == Keyboard.keycodes["f11"]:
            fill_screen(not Window.fullscreen)
