import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from companion.store import (
    DamagedError,
    DiskFullError,
    InUseError,
    NewerError,
    Preferences,
    ReadOnlyError,
    Store,
    Topic,
    set_aside,
)

FIRST = "CREATE TABLE toys (name TEXT DEFAULT 'a;b'); CREATE INDEX by_name ON toys (name);"
TOYS = Topic("toys", (FIRST,))
TOYS_LATER = Topic("toys", (FIRST, "ALTER TABLE toys ADD g INTEGER DEFAULT 300"))


def add(store, *names):
    with store.writing() as database:
        for name in names:
            database.execute("INSERT INTO toys (name) VALUES (?)", (name,))


def toys(store):
    return [tuple(row) for row in store.read("SELECT * FROM toys")]


@pytest.fixture
def path():
    with Store.open() as store:
        store.use(TOYS)
        add(store, "Drago")
    return store.path


def test_a_later_version_adds_its_steps_and_keeps_the_rows(path):
    with Store.open() as store:
        store.use(TOYS_LATER)
        store.use(TOYS_LATER)
        assert toys(store) == [("Drago", 300)]


def test_a_newer_file_is_refused_untouched(path):
    with Store.open() as store:
        store.use(TOYS_LATER)
    before = path.read_bytes()
    with Store.open() as store, pytest.raises(NewerError, match="update Bakuref"):
        store.use(TOYS)
    assert path.read_bytes() == before


def test_a_failed_step_changes_nothing(path):
    with Store.open() as store:
        with pytest.raises(sqlite3.OperationalError):
            store.use(Topic("toys", (FIRST, "DELETE FROM toys; NONSENSE")))
        store.use(TOYS)
        assert toys(store) == [("Drago",)]


def test_a_full_disk_loses_only_the_change_in_hand(path):
    with Store.open() as store:
        store.read("PRAGMA max_page_count = 1")
        with pytest.raises(DiskFullError, match="free some space"):
            add(store, "Gorem", "long" * 9999)
        store.read("PRAGMA max_page_count = 999")
        add(store, "Preyas")
        assert toys(store) == [("Drago",), ("Preyas",)]


def test_a_read_only_folder_can_be_read_but_not_written(path, monkeypatch):
    monkeypatch.setattr("os.access", lambda *_: False)  # Permissions do not bind root, as CI runs.
    with Store.open() as store:
        assert toys(store) == [("Drago",)]
        with pytest.raises(ReadOnlyError, match="BAKUREF_HOME"):
            add(store, "Gorem")


def test_a_folder_that_cannot_be_made_is_named(path):
    with pytest.raises(ReadOnlyError, match="below"):
        Store.open(path / "below")


def test_one_app_at_a_time_but_commands_may_join(path):
    with Store.open(alone=True), Store.open() as command:
        with pytest.raises(InUseError, match="another copy"):
            Store.open(alone=True)
        assert toys(command) == [("Drago",)]
    Store.open(alone=True).close()


@pytest.mark.parametrize("harm", [lambda data: b"junk" * 999, lambda data: data[:5000]])
def test_a_damaged_file_is_left_alone_and_can_be_set_aside(path, harm):
    damaged = harm(path.read_bytes())
    path.write_bytes(damaged)
    with pytest.raises(DamagedError, match="left as it is"):
        Store.open(alone=True)
    assert set_aside(path).read_bytes() == damaged
    Store.open(alone=True).close()


def test_another_programs_database_is_not_taken_over(home):
    with closing(sqlite3.connect(home / "bakuref.sqlite")) as other:
        other.execute("CREATE TABLE recipes (name)")
    with pytest.raises(DamagedError, match="other program"):
        Store.open()


def test_threads_take_turns():
    with Store.in_memory() as store, ThreadPoolExecutor(4) as pool:
        store.use(TOYS)
        list(pool.map(lambda n: add(store, f"{n}a", f"{n}b"), range(50)))
        assert len(toys(store)) == 100


def test_preferences_are_remembered():
    with Store.open() as store:
        Preferences(store).set("house", {"teams": True})
    with Store.open() as store:
        assert Preferences(store).get("house") == {"teams": True}
        assert Preferences(store).get("mute", False) is False
