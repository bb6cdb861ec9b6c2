"""Which of the servers are on. Their libraries are imported only when one is."""

import threading
from importlib.util import find_spec
from typing import TYPE_CHECKING

from companion.common.errors import InputError
from companion.common.messages import translatable

if TYPE_CHECKING:
    from companion.web.phone import Phone
    from companion.web.scoreboard import Scoreboard

PHONE = "phone"  # The name of the source.
OVERLAY = "?overlay"
WARNING = (
    "The phone warns that the page is not private, since this computer made its own certificate. "
    "It may ask again after a week."
)


def can_serve() -> bool:
    """Android's build has no server."""
    return find_spec("aiohttp") is not None


class Serving:
    """From any thread. A `new_token` shuts out whoever has the old one."""

    def __init__(self) -> None:
        self.phone: Phone | None = None
        self.scoreboard: Scoreboard | None = None
        self._turn, self._closed = threading.RLock(), False

    def start_phone(self, *, new_token: bool = False) -> "Phone":
        from companion.web.phone import Phone

        with self._turn:
            if self._closed:  # A camera's thread may outlast the app.
                raise InputError(translatable("Bakuref is closing"))
            if new_token:
                self.stop_phone()
            self.phone = self.phone or Phone(new_token=new_token)
            return self.phone

    def start_scoreboard(self, *, new_token: bool = False) -> "Scoreboard":
        from companion.web.scoreboard import Scoreboard

        with self._turn:
            if new_token:
                self.stop_scoreboard()
            self.scoreboard = self.scoreboard or Scoreboard(new_token=new_token)
            return self.scoreboard

    def stop_phone(self) -> None:
        with self._turn:
            phone, self.phone = self.phone, None
            if phone:
                phone.close()

    def stop_scoreboard(self) -> None:
        with self._turn:
            scoreboard, self.scoreboard = self.scoreboard, None
            if scoreboard:
                scoreboard.close()

    def close(self) -> None:
        self._closed = True
        self.stop_phone()
        self.stop_scoreboard()
