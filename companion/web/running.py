"""Which of the servers are on. Their libraries are imported only when one is."""

import threading
from importlib.util import find_spec
from typing import TYPE_CHECKING

from companion.common.errors import InputError
from companion.common.messages import translatable

if TYPE_CHECKING:
    from companion.presenter.club.tables import ClubTables
    from companion.web.controls import Controls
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
    """The phone's is started from any thread. A `new_token` shuts out whoever has the old one."""

    def __init__(self) -> None:
        self.phone: Phone | None = None
        self.scoreboard: Scoreboard | None = None
        self.controls: Controls | None = None
        self._club: ClubTables | None = None
        self._shown: dict[int, tuple[object, ...]] = {}
        self._turn, self._closed = threading.RLock(), False

    def follow(self, club: "ClubTables") -> None:
        """The scoreboard then shows its games, and the controls can be turned on."""
        self._club = club
        club.watchers.append(self._show)

    def look(self) -> None:
        """Several times a second, on the tables' thread."""
        if self.controls:
            self.controls.look()
        if self._club and self.scoreboard:
            self.scoreboard.show_tables(len(self._club.tables))
            for number in self._club.tables:
                self._show(number)

    def start_controls(self, tables: int | None = None, *, new_token: bool = False) -> "Controls":
        from companion.web.controls import Controls

        def viewer_urls(new: bool) -> list[str]:
            return self.start_scoreboard(new_token=new).urls

        assert self._club
        self.controls = self.controls or Controls(self._club, viewer_urls, tables, new_codes=new_token)
        return self.controls

    def stop_controls(self) -> None:
        controls, self.controls = self.controls, None
        if controls:
            controls.close()

    def start_phone(self, *, new_token: bool = False) -> "Phone":
        from companion.web.phone import Phone

        with self._turn:
            if self._closed:  # A camera's thread may outlast the app.
                raise InputError(translatable("Bakuref is closing"))
            if new_token and self.phone:
                self.phone.renew()
            self.phone = self.phone or Phone(new_token=new_token)
            return self.phone

    def start_scoreboard(self, *, new_token: bool = False) -> "Scoreboard":
        from companion.web.scoreboard import Scoreboard

        with self._turn:
            if new_token and self.scoreboard:
                self.scoreboard.renew()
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
        self.stop_controls()

    def _show(self, number: int) -> None:
        table = self._club.tables.get(number) if self._club else None
        match = table and table.match
        state, blind = match and match.state, bool(match and match.camera_lost)
        if self.scoreboard and self._shown.get(number) != (now := (self.scoreboard, state, blind)):
            self._shown[number] = now
            in_doubt = bool(state and state.in_doubt)
            self.scoreboard.show_match(state.game if state else None, number, in_doubt=in_doubt, blind=blind)
