"""Files on Android, through the system's own picker.

The app's folder goes when it is uninstalled, and it may read no other app's, so files are copied in and out.
"""

import logging
import shutil
from collections.abc import Callable
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

from android import activity, mActivity
from jnius import JavaException, autoclass, cast
from kivy.clock import Clock

from companion.common.files import FileError
from companion.common.messages import say, words_of
from companion.ui.kit import Shell

_RESULT_OK = -1
_TYPES = {".csv": "text/csv", ".json": "application/json", ".zip": "application/zip", ".html": "text/html"}
_requests = count(1)
_log = logging.getLogger(__name__)


def open_document(app: Shell, chosen: Callable[[Path], object]) -> None:
    """`chosen` is given a copy of the file, unless the picker is left."""

    def picked(uri: Any) -> None:
        copy, descriptor = _scratch(_name_of(uri)), _opened(uri, "r")
        app.in_background(partial(_copy, descriptor, copy), lambda _: chosen(copy))

    # Android's providers disagree on the type of a CSV file, so none is asked for.
    _ask(app, autoclass("android.content.Intent").ACTION_OPEN_DOCUMENT, "*/*", None, picked)


def create_document(
    app: Shell, name: str, write: Callable[[Path], object], saved: Callable[[str], object]
) -> None:
    """The file is made first, so that a failure leaves no empty one behind."""
    draft = _scratch(name)

    def picked(uri: Any) -> None:
        shown, descriptor = _name_of(uri), _opened(uri, "wt")
        app.in_background(partial(_copy, draft, descriptor), lambda _: saved(shown))

    action = autoclass("android.content.Intent").ACTION_CREATE_DOCUMENT
    app.in_background(partial(write, draft), lambda _: _ask(app, action, _TYPES[draft.suffix], name, picked))


def _ask(app: Shell, action: str, kind: str, name: str | None, picked: Callable[[Any], None]) -> None:
    intents, request = autoclass("android.content.Intent"), next(_requests)
    intent = intents(action)
    intent.addCategory(intents.CATEGORY_OPENABLE)
    intent.setType(kind)
    if name:
        # Given a Python string, pyjnius picks the form that takes a char[], which the picker ignores.
        intent.putExtra(intents.EXTRA_TITLE, cast("java.lang.String", autoclass("java.lang.String")(name)))

    def answered(code: int, result: int, data: Any) -> None:
        if code == request:  # This is Android's own thread.
            uri = data.getData() if result == _RESULT_OK and data else None
            Clock.schedule_once(lambda _: finish(uri))

    def finish(uri: Any) -> None:
        activity.unbind(on_activity_result=answered)
        if uri:
            app.attempt(partial(picked, uri))

    activity.bind(on_activity_result=answered)
    mActivity.startActivityForResult(intent, request)


def _name_of(uri: Any) -> str:
    try:
        cursor = mActivity.getContentResolver().query(uri, None, None, None, None)
        name = cursor and cursor.moveToFirst() and cursor.getString(cursor.getColumnIndex("_display_name"))
        if cursor:
            cursor.close()
    except JavaException as error:
        _log.info("A document has no name: %s", error)
        name = None
    return Path(name or "").name.strip(".") or "file"


def _opened(uri: Any, mode: str) -> int:
    try:
        return int(mActivity.getContentResolver().openFileDescriptor(uri, mode).detachFd())
    except JavaException as error:
        raise FileError(say("Android would not open that file: {cause}", cause=words_of(error))) from None


def _scratch(name: str) -> Path:
    folder = Path(mActivity.getCacheDir().getAbsolutePath()) / "documents"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(exist_ok=True)
    return folder / name


def _copy(source: Path | int, target: Path | int) -> None:
    try:
        with open(source, "rb") as old, open(target, "wb") as new:  # noqa: PTH123
            shutil.copyfileobj(old, new)
    except OSError as error:
        raise FileError(say("The file could not be copied: {cause}", cause=error.strerror)) from None
