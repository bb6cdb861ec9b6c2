"""The Kivy app: it opens the store, and shows the home page or why it cannot."""

import gc
import logging
import threading
from contextlib import ExitStack
from functools import partial

from kivy.app import App
from kivy.clock import Clock
from kivy.core.window import Keyboard, Window
from kivy.uix.widget import Widget

from companion import __version__
from companion.backup import back_up_automatically
from companion.club import Nights, Roster
from companion.common.errors import InputError
from companion.common.logs import notices
from companion.common.messages import say
from companion.history import History
from companion.store import DamagedError, Preferences, Store, StoreError
from companion.store.restoring import finish_restoring
from companion.ui.home import HomePage
from companion.ui.kit import Notice, Shell, Stack
from companion.ui.kit.boxes import fill
from companion.ui.launch import Launch
from companion.ui.mat.choice import resume_mat
from companion.ui.match.starting import open_demo, table_of
from companion.ui.serving.on_air import start_serving
from companion.ui.settings import fill_screen
from companion.ui.trouble import TroublePage

_SWEEP_S = 2
_log = logging.getLogger(__name__)


def _open_store() -> Store:
    """Reads a little of all that the home page needs, so that trouble shows now and not in mid-game."""
    finish_restoring()
    with ExitStack() as failing:
        store = failing.enter_context(Store.open(alone=True))
        History(store).recent(1), Roster(store), Nights(store).latest()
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
        self._backing_up: threading.Thread | None = None

    def run(self) -> None:
        # Left to Python, old screens pile up and are swept all at once, just as a call builds a new one.
        gc.freeze()
        sweeping = Clock.schedule_interval(lambda _: gc.collect(), _SWEEP_S)
        super().run()
        sweeping.cancel()

    def build(self) -> Widget:
        _log.info("Bakuref %s opens a window of %s", __version__, Window.size)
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
        saved = self._backing_up is not None
        self._end()
        if saved:
            self._back_up()
        Window.unbind(on_key_down=self._key)

    def _begin(self, store: Store | None, trouble: StoreError | None = None) -> None:
        launch, self.trouble, own = self._launch, trouble, store is None
        try:
            store = store or _open_store()
        except StoreError as error:
            notices.warning("%s", error)
            store, self.trouble = Store.in_memory(), error
        self._end()
        self.shell = shell = Shell(store, Notice)
        shell.source, shell.rig, shell.device_camera = launch.source, launch.rig, launch.device_camera
        shell.recordings = launch.recordings
        fill(self._frame, [shell])
        if launch.full_screen or shell.preferences.get("full screen"):
            fill_screen(True)
        if self.trouble:
            shell.open(TroublePage(shell, self.trouble, self._begin, opens=trouble is not None))
            return
        if own:
            self._backing_up = threading.Thread(target=self._back_up, name="backup", daemon=True)
            self._backing_up.start()
        shell.open(HomePage(shell))
        start_serving(shell, launch)
        shell.mat = launch.mat
        shell.attempt(partial(resume_mat, shell))
        if launch.demo:
            open_demo(shell, launch.demo)
        elif launch.match:
            table_of(shell).open(launch.match.start, launch.faces, launch.match.moves)

    def _back_up(self) -> None:
        """It reads everything, so it is also what finds damage that lies deep."""
        try:
            back_up_automatically()
        except (InputError, OSError) as error:
            notices.warning("no automatic backup was made: %s", error)
            if isinstance(error, DamagedError):
                Clock.schedule_once(partial(self._found_damaged, error))

    def _found_damaged(self, error: DamagedError, _: float) -> None:
        if self.shell and len(self.shell.pages) == 1:
            self._begin(Store.in_memory(), error)
        elif self.shell:
            self.shell.toast(say("The saved games are damaged. After this game, start Bakuref again."))

    def _end(self) -> None:
        if self._backing_up:
            self._backing_up.join()
            self._backing_up = None
        if shell := self.shell:
            self.shell = None
            shell.stop()
            shell.store.close()
            if shell.mat:
                shell.mat.close()

    def _key(self, _: object, code: int, *__: object) -> None:
        if code == Keyboard.keycodes["f11"]:
            fill_screen(not Window.fullscreen)
