"""Nothing is lost, whatever befalls the app or its disk."""

import sqlite3
from contextlib import closing, contextmanager

import pytest
from kivy.core.window import Window

from companion import rules
from companion.collection import Collection
from companion.history import History
from companion.rules import Lay
from companion.store import Store
from companion.store.database import FILE
from companion.ui.app import BakurefApp
from companion.ui.launch import Launch
from tests.support.decks import BLUE, RED
from tests.support.killing import kill_often


@contextmanager
def launched(screen):
    """The real app's shell, under the screen's finger."""
    app, own = BakurefApp(Launch()), screen.app
    Window.remove_widget(own)
    Window.add_widget(frame := app.build())
    screen.app = app.shell
    screen.settle()
    try:
        yield app
    finally:
        app.on_stop()
        Window.remove_widget(frame)
        Window.add_widget(own)
        screen.app = own


def test_a_killed_app_comes_back_with_every_move_it_had_shown(home):
    counts = kill_often(home, 4)
    assert (counts["kills"], counts["lost"]) == (4, 0)


def test_a_second_copy_says_so(screen):
    with Store.open(alone=True), launched(screen):
        assert screen.says("Another copy of Bakuref")
        screen.check("trouble")


def newer(path):
    Store.open(path.parent).close()
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA user_version = 99")


@pytest.mark.parametrize(
    ("harm", "says"),
    [(newer, "A newer Bakuref"), (lambda path: path.write_bytes(b"rubbish" * 999), "damaged")],
)
def test_a_database_that_cannot_be_used_is_left_as_it_is(screen, tmp_path, monkeypatch, harm, says):
    monkeypatch.setenv("BAKUREF_HOME", str(tmp_path))
    harm(tmp_path / FILE)
    before = (tmp_path / FILE).read_bytes()
    with launched(screen) as app:
        assert screen.says(says)
        screen.tap("Play without saving")
        assert app.shell.page.__class__.__name__ == "HomePage"
    assert (tmp_path / FILE).read_bytes() == before


def test_damage_that_lies_deep_is_found_and_the_newest_backup_offered(screen, tmp_path, monkeypatch, bakuref):
    monkeypatch.setenv("BAKUREF_HOME", str(tmp_path))
    with launched(screen) as app:
        app._backing_up.join()
        bakuref("collection", "add", "number=34/48")
    with closing(sqlite3.connect(tmp_path / FILE, isolation_level=None)) as database:
        database.execute("UPDATE pieces SET fields = '{'")
    with launched(screen) as app:
        screen.wait(lambda: app.trouble)
        screen.app = app.shell
        screen.settle()
        screen.check("damaged")
        assert "Carry on" in screen.targets()
        screen.tap("Restore")
        screen.wait(lambda: not app.trouble)
        assert [item.piece.number for item in Collection(app.shell.store).items()] == ["34/48"]


def test_play_goes_on_while_the_disk_refuses_and_is_saved_afterwards(players):
    store = players.app.store
    players.start(rules.start("arena", [RED, BLUE]))
    store.read("PRAGMA query_only = ON")
    players.tap("Red lays")
    assert players.says("nothing can be saved there")
    players.tap("OK")
    players.check("not-saved")
    players.tap("Blue lays", "Menu", "Leave")
    assert players.says("Some moves are not saved")
    players.tap("Cancel")
    store.read("PRAGMA query_only = OFF")
    players.wait(lambda: not players.match.state.unsaved)
    assert [each.move for each in History(store).match(1).moves] == [Lay("Red", "1"), Lay("Blue", "2")]


def test_a_game_can_be_started_while_the_disk_refuses(players):
    players.start(rules.start("arena", [RED, BLUE]), [Lay("Red", "1")])
    players.tap("Menu", "Leave", "Play", "Quick")
    players.app.store.read("PRAGMA query_only = ON")
    players.tap("Start!")
    players.app.store.read("PRAGMA query_only = OFF")
    assert players.game.rules == "quick"
    players.wait(lambda: not players.match.state.unsaved)
