"""Bakuref with no display, and devices at its controls: Chromium's windows, and bare connections."""

import json
import threading
import time
from collections import defaultdict
from concurrent.futures import Future
from contextlib import ExitStack, closing, contextmanager, suppress

from companion.presenter.club.access import Access, Holder
from companion.store import Store
from companion.web.headless import Headless
from tests.support.browser import Window, wait
from tests.support.remote import parts
from tests.support.tapping import Tapping
from tests.support.visitors import ask, connect, watching

ORGANISER = Holder(Access.ORGANISER)
_PATIENCE_S = 120
_FRONT = """
const layers = ["#own .sheet", "#sheets .sheet", "#page"].map((each) => document.querySelector(each));
const targets = [...layers.find(Boolean).querySelectorAll("button:enabled:not([aria-disabled])")];
const named = (name) => targets.find((each) => each.getAttribute("aria-label") === name);
"""
# A tap counts only if a finger could make it.
_TAP = """
const target = named(arguments[0]);
if (!target) return false;
target.scrollIntoView({ block: "nearest", inline: "nearest" });
const { x, y, width, height } = target.getBoundingClientRect();
if (!target.contains(document.elementFromPoint(x + width / 2, y + height / 2))) return false;
target.click();
return true;
"""
_SETTLED = """
const [number, done] = arguments;
import("./link.js").then(function look(module) {
  const { view } = module.link;
  if (view && view.number >= number) requestAnimationFrame(() => done(view));
  else setTimeout(look, 5, module);
});
"""


class Served(Headless):
    def do(self, work):
        """On the tables' thread."""
        done = Future()

        def run():
            try:
                done.set_result(work())
            except Exception as error:
                done.set_exception(error)

        self.club.post(run)
        return done.result(180)

    def url(self, holder):
        """A number is a table's."""
        holder = Holder(Access.TABLE, holder) if isinstance(holder, int) else holder
        return self.do(lambda: self.serving.controls.urls(holder)[0])

    def settle(self):
        """Until the referees have taken every tap."""
        tables = self.club.tables.values()
        wait(lambda: self.do(lambda: not any(each.match and each.match.waiting for each in tables)))
        self.do(self.serving.look)

    def number_of(self, url, page):
        """Of the view that that page is to show."""
        self.settle()
        return self.do(lambda: self.serving.controls._screens.device((url.split("/")[3], page)).view.number)


@contextmanager
def served(tables=1, sensors=()):
    with Store.open() as store, closing(Served(store, sensors)) as bakuref:
        bakuref.start(tables)
        (thread := threading.Thread(target=bakuref.run, name="tables")).start()
        try:
            yield bakuref
        finally:
            bakuref.stopping.set()
            thread.join()


class Tablet(Window):
    """It knows only what is on its screen."""

    taps = 0

    def targets(self):
        return self.run(_FRONT + "return targets.map((each) => each.getAttribute('aria-label'))")

    def press(self, *names):
        for name in names:
            self.taps += 1
            with suppress(AssertionError):
                wait(lambda: self.run(_FRONT + _TAP, name), _PATIENCE_S)  # noqa: B023
                self.pressed()
                continue
            raise AssertionError(f"nothing called {name!r} can be tapped, only {self.targets()}")

    def pressed(self):
        sent = (
            "import('./link.js').then(function look(m) { m.link.sending ? setTimeout(look, 5, m) : done() })"
        )
        self.browser.execute_async_script(f"const done = arguments[0]; {sent}")

    def says(self, words):
        return words in self.run("return document.body.innerText")

    def type(self, text):
        wait(lambda: self.texts("input") is not None and self.run("return document.querySelector('input')"))
        self.browser.find_element("css selector", "input").send_keys(text)
        self.pressed()

    def complaints(self):
        return [each["message"] for each in self.browser.get_log("browser")]


class Players(Tapping):
    """They make a game's moves on a tablet, which waits for the referee after each tap."""

    def __init__(self, bakuref, tablet, table=1):
        self._bakuref, self.tablet, self._table = bakuref, tablet, table
        self._key = tablet.run("return [location.href, sessionStorage.page]")
        self.targets, self.seen = tablet.targets, lambda view: None
        wait(lambda: tablet.targets())
        self._settle()

    @property
    def match(self):
        return self._bakuref.club.tables[self._table].match

    @property
    def panel(self):
        return None if self.view["sheets"] else self.view["page"].get("ask")

    @property
    def asked_gate(self):
        return self.panel["gate"]

    def tap(self, *names):
        for name in names:
            self.tablet.press(name)
            self._settle()

    def type(self, text):
        self.tablet.type(text)
        self._settle()

    def number(self, value):
        self.tap(*["+/\N{MINUS SIGN}"] * (value < 0), *str(abs(value)), "OK")

    def is_on(self, name):
        return self.tablet.run(_FRONT + "return named(arguments[0]).classList.contains('lit')", name)

    def _settle(self):
        self.view = self.tablet.browser.execute_async_script(_SETTLED, self._bakuref.number_of(*self._key))
        self.seen(self.view)


class Bare:
    """A device with no browser. It keeps all that it is `sent`."""

    def __init__(self, url, page="one", peer="127.0.0.1"):
        self.url, self.page, self.sent, self._peer = url, page, [], peer
        self.came, self._held = defaultdict(float), ExitStack()  # When each part last did.
        self._states = self._held.enter_context(watching(url, page, peer))
        self.sent.append(next(self._states))
        self.listening = threading.Thread(target=self._listen, daemon=True)
        self.listening.start()

    @property
    def view(self):
        return self.sent[-1]["view"]

    def find(self, name):
        front = self.view["sheets"][-1] if self.view["sheets"] else self.view["page"]
        controls = (e for e in parts(front) if isinstance(e, dict) and e.get("type") == "Control")
        return next((e["id"] for e in controls if e["enabled"] and name == (e["name"] or e["label"])), None)

    def command(self, id, value=None, number=None, line=None):
        body = json.dumps({"id": id, "number": number or self.view["number"], "value": value}).encode()
        with ExitStack() as held:
            line = line or held.enter_context(connect(self.url, peer=self._peer))
            status, answer = ask(self.url, f"command?page={self.page}", body, line)
        return json.loads(answer) if status == 200 else status

    def tap(self, *names):
        for name in names:
            while True:
                number, id = self.view["number"], wait(lambda: self.find(name), _PATIENCE_S)  # noqa: B023
                if (answer := self.command(id, number=number))["done"]:
                    break
            wait(lambda: self.view["number"] > number or "move" in answer)  # noqa: B023
        return answer

    def _listen(self):
        with self._held, suppress(Exception):  # The server cuts it off in the end.
            for state in self._states:
                self.came |= {
                    name: time.monotonic() for name in state if state[name] is not self.sent[-1].get(name)
                }
                self.sent.append(state)
