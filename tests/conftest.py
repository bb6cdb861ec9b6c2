import json
from pathlib import Path

import pytest

from companion.cli.main import main
from companion.common.libraries import configure_libraries

configure_libraries()  # As the command does, before NumPy and OpenCV load.
pytest.register_assert_rewrite(
    "tests.vision.tables", "tests.companion.ui.finger", "tests.support.tapping", "tests.support.remote"
)

EXAMPLE = Path(__file__).parents[1] / "docs" / "examples" / "match.json"


@pytest.fixture
def example():
    """The manual's match file, free to change."""
    return json.loads(EXAMPLE.read_text())


@pytest.fixture
def bakuref(capsys):
    """Runs the command, and gives its status, output and errors."""

    def run(*words):
        try:
            status = main([str(word) for word in words])
        except SystemExit as stop:
            status = stop.code
        return (status, *capsys.readouterr())

    return run


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """No test may touch the real data folder, or listen on a real network."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("BAKUREF_HOME", str(folder))
    monkeypatch.setenv("LANGUAGE", "en")
    monkeypatch.setenv("BAKUREF_LISTEN", "127.0.0.1:0")
    return folder
