"""Run by `.ci/run` with the Python of an empty environment that Bakuref was installed into."""

import json
import os
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

from companion.languages import language
from companion.ui.launch import Launch, open_window
from companion.voice import recordings
from companion.voice.english import PHRASES
from companion.web.running import Serving


def bakuref(*words):
    return subprocess.check_output([Path(sys.executable).with_name("bakuref"), *words], text=True)


assert json.loads(bakuref("demo", "--json").splitlines()[-1])["finished"]
assert "Dragonoid" in bakuref("cards", "dragonoid")
assert [language(code).gettext("Settings") for code in ("es", "fr")] == ["Ajustes", "Réglages"]
bakuref("mat", "firmware")
assert Path("bakuref_mat/layout.h").exists()

os.environ["BAKUREF_LISTEN"] = "127.0.0.1:0"
with closing(Serving()) as serving:
    assert serving.start_phone().urls
    board, client = serving.start_scoreboard().urls[0], build_opener(ProxyHandler({}))
    assert all(client.open(board + name).read() for name in ("", "look.css", "scoreboard.js", "symbols.png"))

os.environ["SDL_AUDIODRIVER"] = "dummy"
open_window()

from kivy.clock import Clock  # noqa: E402

from companion.ui import app  # noqa: E402
from companion.ui.kit import lettering  # noqa: E402


def look(_):
    running.shell.sounds.play("stand")
    running.shell.sounds.speak(recordings.samples(PHRASES), recordings.RATE)
    shown.extend(getattr(widget, "text", "") for widget in running.shell.walk())
    assert lettering.width("\N{HIRAGANA LETTER A}", lettering.BODY) > 0
    running.stop()


running, shown = app.BakurefApp(Launch()), []
Clock.schedule_once(look, 0.5)
running.run()
assert "Play!" in shown
assert Path(app.__file__).is_relative_to(sys.prefix)
print(f"The demo and the app run from {Path(sys.prefix).name}")
