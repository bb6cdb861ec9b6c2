"""The app as it is laid out for Android, run on a desktop with stand-ins for Android's own modules."""

import configparser
import os
import re
import subprocess
import sys

from companion import __version__
from companion.android.build import PURE_WHEELS, lay_out
from tests.companion.ui.display import open_test_window

DRIVER = """
import os, runpy, sys
from unittest.mock import Mock

before, android = set(sys.modules), Mock()
android.mActivity.getExternalFilesDir().getAbsolutePath.return_value = os.path.abspath("../files")
sys.modules.update({"android": android, "android.permissions": android})
from companion.ui import running

def opened(given):
    from kivy.clock import Clock
    from companion.ui.app import BakurefApp

    app = BakurefApp(given)
    Clock.schedule_once(lambda _: print(app.dispatch("on_pause"), app.dispatch("on_resume")))
    Clock.schedule_once(lambda _: app.stop(), 0.2)
    app.run()
    print(android.request_permissions.called, running.__file__.startswith(os.getcwd()))
    new = {name.partition(".")[0] for name in set(sys.modules) - before} - sys.stdlib_module_names
    print(*sorted(name for name in new if getattr(sys.modules.get(name), "__file__", None)))

running.open_app = opened
runpy.run_path("main.py", run_name="__main__")
"""


def test_it_starts_and_imports_only_what_the_recipe_names(tmp_path):
    lay_out(tmp_path)
    environment = {k: v for k, v in (os.environ | open_test_window()).items() if k != "BAKUREF_HOME"}
    done = subprocess.run(
        [sys.executable, "-c", DRIVER], cwd=tmp_path / "app", env=environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    paused, asked, imported = done.stdout.splitlines()
    assert (paused, asked) == ("True None", "True True")
    assert (tmp_path / "files" / "bakuref.sqlite").exists()
    spec = configparser.ConfigParser(interpolation=None)
    spec.read(tmp_path / "buildozer.spec")
    named = spec["app"]["requirements"].replace("opencv", "cv2").replace("pyserial", "serial")
    assert "charset_normalizer==2.1.1" in named.split(",")
    assert not any(name in named for name in PURE_WHEELS)
    assert spec["app"]["p4a.commit"].startswith("v20")
    version = (tmp_path / spec["app"]["version.filename"].replace("%(source.dir)s", "app")).read_text()
    assert re.search(spec["app"]["version.regex"], version)[1] == __version__
    ours = {path.name for path in (tmp_path / "app").iterdir()}
    # Kivy's recipe brings filetype, and Kivy takes Pillow only if it happens to be there.
    assert set(imported.split()) - ours - {"filetype", "PIL", *PURE_WHEELS} <= set(re.split("[,=]", named))
