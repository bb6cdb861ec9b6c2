"""Turning a server on from the terminal. Its address goes to standard error, and never to the log."""

import io
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from typing import TYPE_CHECKING

from calibration.rig import Rig
from companion.web.running import OVERLAY, WARNING

if TYPE_CHECKING:
    from companion.web.phone import Phone
    from companion.web.scoreboard import Scoreboard

_WHITE_ON_BLACK, _USUAL = "\x1b[97;40m", "\x1b[0m"


def invite_phone(rig: Rig | None, *, new_token: bool = False, aim_again: bool = False) -> "Phone":
    """Returns once a phone is in its place, with its server still on."""
    from companion.web.phone import Phone

    with ExitStack() as failing:
        phone = failing.enter_context(closing(Phone(rig, new_token=new_token, aim_again=aim_again)))
        show_code("The phone's page is on. Scan this with a phone on the same Wi-Fi.", phone.urls)
        tell(WARNING, 'Allow the camera, aim it, and tap "It\'s in place!"')
        phone.wait_until_placed()
        failing.pop_all()
    return phone


@contextmanager
def scoreboard_on(*, new_token: bool = False) -> Iterator["Scoreboard"]:
    from companion.web.scoreboard import Scoreboard

    with closing(Scoreboard(new_token=new_token)) as scoreboard:
        show_code("The scoreboard is on. Open it on a TV or a phone on the same Wi-Fi.", scoreboard.urls)
        tell(f"For OBS, add {OVERLAY} to the address.")
        yield scoreboard


def show_code(words: str, urls: Sequence[str]) -> None:
    import segno

    segno.make_qr(urls[0]).terminal(drawn := io.StringIO(), compact=True)
    rows = drawn.getvalue().splitlines()
    if sys.stderr.isatty():
        rows = [f"{_WHITE_ON_BLACK}{row}{_USUAL}" for row in rows]  # Whatever the terminal's own colours.
    tell(words, *rows, urls[0], *(f"or {url}" for url in urls[1:]))


def tell(*lines: str) -> None:
    print(*lines, sep="\n", file=sys.stderr, flush=True)
