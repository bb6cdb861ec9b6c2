"""Screens with no display. Each knows only the JSON that it is sent, as a browser would."""

import json
import queue

from companion.common.messages import ENGLISH
from companion.presenter.match.presenter import MatchPresenter
from companion.presenter.plain_data import as_json, command_from_json
from companion.presenter.secrecy import TABLE
from companion.presenter.setup.presenter import SetupPresenter
from companion.presenter.table import GameTable
from tests.support.tapping import Tapping

_PATIENCE_S = 180  # Only a test that fails waits so long.


def parts(value):
    """It, and all that is in it."""
    yield value
    for each in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from parts(each)


class Room:
    """A table, and the thread that its presenters are on."""

    def __init__(self, store, sensors=None):
        self._posted = queue.SimpleQueue()
        self.store, self.table = store, GameTable(store, self._posted.put, sensors)

    def settle(self):
        while (self.table.match and self.table.match.waiting) or not self._posted.empty():
            self._posted.get(timeout=_PATIENCE_S)()


class Remote(Tapping):
    """It shows the table's match, or else sets one up."""

    def __init__(self, room, viewer=TABLE):
        self.room, self.viewer, self.taps = room, viewer, 0
        room.table.listeners.append(self._follow)
        self._follow()

    def _follow(self):
        table, self._seen = self.room.table, (None, None)
        self.presenter = MatchPresenter(table.match, self.viewer) if table.match else SetupPresenter(table)

    @property
    def match(self):
        return self.room.table.match

    @property
    def view(self):
        if self._seen[0] is not (view := self.presenter.view):
            self._seen = view, json.loads(json.dumps(as_json(view, ENGLISH)))
        return self._seen[1]

    @property
    def front(self):
        return self.view["sheets"][-1] if self.view["sheets"] else self.view["page"]

    @property
    def panel(self):
        return self.front.get("ask")

    @property
    def asked_gate(self):
        return self.panel["gate"]

    def start(self, game, moves=()):
        self.room.table.open(game, (), moves)
        self.room.settle()

    def says(self, words):
        return any(isinstance(each, str) and words in each for each in parts(self.view))

    def controls(self):
        """Those that can be tapped, each with its name."""
        found = [e for e in parts(self.front) if isinstance(e, dict) and e.get("type") == "Control"]
        named = [(each["name"] or each["label"], each) for each in found if each["enabled"]]
        taps = ((self.front.get("table") or {}).get("field") or {}).get("taps", {})
        named += [(f"Card {label}", {"id": id}) for label, id in taps.items()]
        return named + [("Close", {"id": "sheet/close"})] * bool(self.view["sheets"])

    def targets(self):
        return [name for name, _ in self.controls()]

    def find(self, name, nth=0):
        found = [control for each, control in self.controls() if each == name]
        assert found, f"nothing called {name!r} can be tapped, only {self.targets()}"
        return found[nth]

    def is_on(self, name):
        return self.find(name)["lit"]

    def command(self, id, value=None):
        return command_from_json(
            json.loads(json.dumps({"id": id, "number": self.view["number"], "value": value}))
        )

    def send(self, id, value=None):
        done = self.presenter.do(self.command(id, value))
        self.room.settle()
        return done

    def tap(self, *targets):
        """Each a name or a control."""
        for target in targets:
            self.taps += 1
            assert self.send((self.find(target) if isinstance(target, str) else target)["id"]), target

    def type(self, text):
        assert self.send(self.front["body"]["typed_id"], text)

    def enter(self, text):
        assert self.send(self.front["body"]["text_id"], text)

    def number(self, value):
        pad = self.front["body"].get("g", self.front["body"])
        self.taps += len(str(value)) + 1
        assert self.send(pad["number_id"], value)
