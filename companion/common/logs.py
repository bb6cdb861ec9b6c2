"""The log: a bounded file in the data folder, and standard error too with `--verbose`.

A module logs through `logging.getLogger(__name__)`. INFO and above reach the file, and DEBUG when verbose.
"""

import logging
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from io import TextIOWrapper
from logging.handlers import RotatingFileHandler
from pathlib import Path

from companion.common.home import data_folder, make_data_folder, make_private
from companion.common.passwords import without_passwords

MOST_BYTES = 500_000  # In the log, and as much again in the one before it.
_LONGEST_ENTRY = 20_000
_PACKAGES = ("calibration", "companion", "firmware_bridge", "models", "vision")
_log = logging.getLogger(__name__)

notices = logging.getLogger("companion.notices")  # What is logged here is also said on standard error.


def log_path() -> Path:
    return data_folder() / "bakuref.log"


@contextmanager
def logging_on(*, verbose: bool = False) -> Iterator[None]:
    """Also logs whatever exception ends the block, or any thread."""
    root, usual_hook = logging.getLogger(), threading.excepthook
    file = _LogFile(log_path(), "a", MOST_BYTES, 1, "utf-8", delay=True, errors="backslashreplace")

    def thread_failed(failure: threading.ExceptHookArgs) -> None:
        _log.error("A thread failed", exc_info=failure.exc_value)
        usual_hook(failure)

    with ExitStack() as undo:
        undo.callback(file.close)
        for handler in (file, logging.StreamHandler()) if verbose else (file,):
            handler.setFormatter(_Discreet("%(asctime)s %(levelname)s %(name)s: %(message)s"))
            root.addHandler(handler)
            undo.callback(root.removeHandler, handler)
        (aloud := logging.StreamHandler()).setFormatter(_Discreet("bakuref: %(message)s"))
        notices.addHandler(aloud)
        undo.callback(notices.removeHandler, aloud)
        for package in map(logging.getLogger, _PACKAGES):
            undo.callback(package.setLevel, package.level)
            package.setLevel(logging.DEBUG if verbose else logging.INFO)
        threading.excepthook = thread_failed
        undo.callback(setattr, threading, "excepthook", usual_hook)
        try:
            yield
        except Exception:
            _log.exception("Bakuref failed")
            raise


@contextmanager
def passing_over(*kinds: type[Exception]) -> Iterator[None]:
    """As `contextlib.suppress`, but the log is told."""
    try:
        yield
    except kinds as error:
        _log.info("Passed over %s: %s", type(error).__name__, error)


class _Discreet(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        entry = without_passwords(super().format(record))
        return (
            entry if len(entry) <= _LONGEST_ENTRY else f"{entry[:2000]} ... {entry[2000 - _LONGEST_ENTRY :]}"
        )


class _LogFile(RotatingFileHandler):
    """A full or read-only disk must not stop a game, and leaves nowhere to say so."""

    def _open(self) -> TextIOWrapper:
        make_data_folder()
        file = super()._open()
        make_private(Path(self.baseFilename))
        return file

    def handleError(self, record: logging.LogRecord) -> None:  # noqa: N802
        pass

    def close(self) -> None:
        try:
            super().close()
        except OSError:
            return
