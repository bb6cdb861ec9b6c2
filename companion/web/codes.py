"""The controls' secret codes: the organiser's, and each table's, camera's and player's."""

import json
import secrets
import time
from collections.abc import Callable
from contextlib import suppress

from companion.presenter.club.access import Access, Holder
from companion.web import keys

_FILE, _VERSION, _LETTERS = "controls.json", 1, 26
_LASTS_S = {Access.INVITED: 600, Access.PLAYER: 12 * 3600}  # Tomorrow's "Player 1" is someone else.


class KeptCodes:
    """Changed on the tables' thread, and read from any. `changed` is called when one has become void."""

    def __init__(self, changed: Callable[[], object], *, new: bool = False) -> None:
        self._changed = changed
        self._codes: dict[Holder, tuple[str, float]] = {}  # Each with when it was made.
        with suppress(OSError, ValueError, LookupError, TypeError):
            if not new and (kept := json.loads(keys.file(_FILE).read_bytes()))["version"] == _VERSION:
                self._codes = {
                    Holder(Access(access), int(table), str(name)): (token, float(made))
                    for access, table, name, token, made in kept["codes"]
                    if keys.is_token(token, _LETTERS)
                }
        self._keep(self._codes)

    def holder(self, token: str) -> Holder | None:
        given = token.encode(errors="replace")
        return next(
            (e for e, (own, _) in self._live().items() if secrets.compare_digest(own.encode(), given)), None
        )

    def token(self, holder: Holder) -> str:
        if holder not in self._live():
            self._keep(self._live() | {holder: (keys.new_token(_LETTERS), time.time())})
        return self._codes[holder][0]

    def renew(self, holder: Holder) -> None:
        """A new invitation also shuts out the device that took the last one."""
        void = {holder, holder._replace(access=Access.PLAYER)}
        self._keep({each: code for each, code in self._live().items() if each not in void})
        self._changed()

    def accept(self, invited: Holder) -> str:
        """The player's own code, which no screen ever shows."""
        self.renew(invited)
        return self.token(invited._replace(access=Access.PLAYER))

    def _live(self) -> dict[Holder, tuple[str, float]]:
        now = time.time()
        return {e: code for e, code in self._codes.items() if now - code[1] < _LASTS_S.get(e.access, 1e12)}

    def _keep(self, codes: dict[Holder, tuple[str, float]]) -> None:
        self._codes = codes  # First, so that a full disk cannot keep an old code in use.
        rows = [(*holder, *code) for holder, code in codes.items()]
        keys.keep(keys.file(_FILE), json.dumps({"version": _VERSION, "codes": rows}).encode())
