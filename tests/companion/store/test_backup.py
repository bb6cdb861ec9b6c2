import datetime
import os
import sqlite3
import subprocess
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest

from calibration import profiles
from calibration.rig import Rig
from companion import backup, catalogue
from companion.collection import Collection
from companion.common.errors import InputError
from companion.store import DamagedError, Preferences, Store, Topic, restoring
from companion.store import automatic_backups as automatic
from companion.store.automatic_backups import automatic_backups
from companion.store.database import FILE
from tests.support.clubs import store_match

ADDRESS = "rtsp://mia:hunter2@127.0.0.1/user=a&password=hunter2&channel=1"


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def state(bakuref):
    """With one piece and a rig in all.zip, and two pieces and another rig stored."""
    bakuref("collection", "add", "number=34/48")
    profiles.save(Rig(card_mm=(58, 90)), profiles.profile_path("kitchen"))
    profiles.profile_path("kitchen").rename(
        profiles.profile_path("kitchen").with_name("table (copy).v2.json")
    )
    assert bakuref("backup", "all.zip")[0] == 0
    bakuref("collection", "add", "number=35/48")
    profiles.save(Rig(), profiles.profile_path("attic"))
    return lambda: (len(bakuref("collection", "list")[1].splitlines()), profiles.profile_names())


BACKED_UP, LATER = (1, ["table (copy).v2"]), (2, ["attic", "table (copy).v2"])


def run_sql(path, script):
    with closing(sqlite3.connect(path)) as database:
        database.executescript(script)


def rezipped(change=None, top=""):
    with zipfile.ZipFile("all.zip") as good, zipfile.ZipFile("other.zip", "w") as other:
        files = {name: good.read(name) for name in good.namelist()}
        if isinstance(change, str):
            run_sql(good.extract(FILE), change)
            change = {FILE: Path(FILE).read_bytes()}
        for name, data in (files | (change or {})).items():
            other.writestr(top + name, data)
    return "other.zip"


def test_a_backup_restores_everything_and_what_it_replaces_is_kept(bakuref, home, state):
    assert (bakuref("restore", "all.zip")[0], state()) == (0, BACKED_UP)
    assert (bakuref("restore", home / "before-restore.zip")[0], state()) == (0, LATER)


def test_one_that_was_unpacked_and_zipped_again_in_a_folder(bakuref, home, state):
    strays = {"rigs/../../stray.json": b"{}", "rigs/more/stray.json": b"{}", ".DS_Store": b""}
    assert (bakuref("restore", rezipped(strays, "my backup/"))[0], state()) == (0, BACKED_UP)
    assert not list(home.parent.rglob("stray.json"))


def test_a_table_that_is_added_later_is_carried(bakuref):
    with Store.open() as store:
        store.use(Topic("later", ("CREATE TABLE later (n); INSERT INTO later VALUES (7)",)))
        bakuref("backup", "all.zip")
        store.read("DELETE FROM later")
        bakuref("restore", "all.zip")
        assert store.read("SELECT n FROM later")[0][0] == 7


BAD_SQL = [
    "DROP TABLE looks",
    "DROP TABLE topics",
    "DELETE FROM topics",
    "ALTER TABLE pieces DROP COLUMN copies",
    "UPDATE pieces SET fields = '{'",
    "UPDATE pieces SET copies = 'many'",
    "INSERT INTO deck_pieces VALUES ('gone', 'gone')",
    "INSERT INTO matches (id, started, rules, teams) VALUES (1, 0, 'arena', 0);"
    "INSERT INTO results VALUES (1, 0, 'Mia', 0, 0, 0); INSERT INTO setups (match, setup) VALUES (1, '[]')",
    "PRAGMA writable_schema = ON;"
    "UPDATE sqlite_master SET sql = CAST(x'435245415445ab' AS TEXT) WHERE name = 'decks'",
    "REPLACE INTO preferences VALUES ('cameras', '[1]')",
]


@pytest.mark.parametrize(
    ("change", "says"),
    [
        ({"backup.json": b'{"format": "bakuref-backup", "version": 2}'}, "a newer Bakuref"),
        ("UPDATE topics SET version = 99", "a newer Bakuref"),
        ({"backup.json": b"["}, "not a Bakuref backup"),
        *(
            (harm, "database in this backup is damaged")
            for harm in ({FILE: b"junk" * 999}, {FILE: b""}, *BAD_SQL)
        ),
    ],
)
def test_a_bad_backup_changes_nothing(bakuref, home, state, change, says):
    status, _, err = bakuref("restore", rezipped(change))
    assert (status, says in err, state()) == (2, True, LATER), err
    assert not list(home.glob("*restor*"))


@pytest.mark.parametrize(
    "harm",
    [
        "moves SET move = replace(move, 'roll', 'rxll')",
        "setups SET setup = replace(setup, 'pyrus', 'pyrvs')",
        "tallies SET rolls = 0",
    ],
)
def test_one_wrong_letter_in_a_match_stops_a_backup(bakuref, home, harm):
    with Store.open() as store:
        store_match(store, "Mia", "Leo")
    run_sql(home / FILE, f"UPDATE {harm}")
    assert "the file is damaged" in bakuref("backup", "all.zip")[2]


def test_a_backup_that_is_cut_short_leaves_even_a_damaged_database_alone(bakuref, home, state):
    Path("cut.zip").write_bytes(Path("all.zip").read_bytes()[:-90])
    (home / FILE).write_bytes(b"junk" * 999)
    assert "cut short" in bakuref("restore", "cut.zip")[2]
    assert (home / FILE).read_bytes() == b"junk" * 999


def scribble(path):
    data = path.read_bytes()
    path.write_bytes(data[:-20_480] + b"\xff" * 20_480)


@pytest.mark.parametrize(
    "harm",
    [
        scribble,
        lambda path: path.write_bytes(b""),
        lambda path: path.write_bytes(b"junk" * 999),
        lambda path: run_sql(path, BAD_SQL[4]),
    ],
)
def test_a_damaged_database_is_not_backed_up_and_a_backup_mends_it(bakuref, home, state, harm):
    good = Path("all.zip").read_bytes()
    harm(home / FILE)
    status, _, err = bakuref("backup", "all.zip")
    assert (status, f"{home / FILE}: the file is damaged" in err) == (2, True)
    assert (os.listdir(), Path("all.zip").read_bytes()) == (["all.zip"], good)  # noqa: PTH208
    assert "is kept as" in bakuref("restore", "all.zip")[2]
    assert state() == BACKED_UP


@pytest.mark.parametrize(("copied", "expected"), [(False, LATER), (True, BACKED_UP)])
def test_a_restore_that_is_cut_off_is_all_or_nothing(home, state, monkeypatch, copied, expected):
    with monkeypatch.context() as cut:
        cut.setattr(restoring, "_settle", lambda *_: None)
        if not copied:
            real = Store.copy_onto
            cut.setattr(Store, "copy_onto", lambda old, new: new.path == home / FILE or real(old, new))
        backup.restore(Path("all.zip"))
    assert (state(), list(home.glob("restoring-*"))) == (expected, [])


def test_no_password_is_backed_up_and_a_camera_keeps_the_one_that_it_has(bakuref):
    cameras = {"camera": ADDRESS, "cameras": [{"source": ADDRESS, "label": ADDRESS, "rig": "table"}]}
    with Store.open() as store:
        store.read("PRAGMA secure_delete = OFF")
        Preferences(store).set("cameras", cameras["cameras"] * 200)  # Its pages are freed, and not wiped.
        Preferences(store).update(cameras)
        bakuref("backup", "all.zip")
        with zipfile.ZipFile("all.zip") as archive:
            assert b"hunter2" not in archive.read(FILE)
        bakuref("restore", "all.zip")
        assert Preferences(store).get("camera") == Preferences(store).get("cameras")[0]["source"] == ADDRESS


def on_day(monkeypatch, day, year=2030):
    monkeypatch.setattr(automatic, "date", SimpleNamespace(today=lambda: datetime.date(year, 1, day)))
    backup.back_up_automatically()


def dates(home):
    return [each.stem for each in automatic_backups(home)]


def test_a_few_automatic_backups_are_kept_and_the_newest_sound_one_is_offered(
    bakuref, home, state, monkeypatch
):
    for day in (*range(1, 8), 7):
        on_day(monkeypatch, day)
    assert [each[-1] for each in dates(home)] == list("76543")
    monkeypatch.setattr(automatic, "MOST_BYTES", 2.5 * automatic_backups(home)[0].stat().st_size)
    on_day(monkeypatch, 8)
    (home / FILE).write_bytes(b"junk" * 999)
    with pytest.raises(DamagedError):
        on_day(monkeypatch, 9)
    newest, _ = automatic_backups(home)
    assert f'bakuref restore "{newest}"' in bakuref("collection", "list")[2]
    newest.write_bytes(newest.read_bytes()[:300] + bytes(99) + newest.read_bytes()[399:])
    backup.restore_newest()
    assert state() == LATER


def test_a_wrong_clock_does_not_reorder_the_backups(home, state, monkeypatch):
    for year in (2030, 2031, 2000):
        on_day(monkeypatch, 1, year)
    on_day(monkeypatch, 2)
    assert dates(home) == ["2030-01-02", "2000-01-01", "2031-01-01", "2030-01-01"]


def test_no_other_file_among_the_backups_is_replaced_deleted_or_taken_for_the_newest(
    home, state, monkeypatch
):
    on_day(monkeypatch, 1)
    ours, by_hand = (home / "backups/2030-01-01.zip").read_bytes(), Path("all.zip").read_bytes()
    theirs = {"2031-01-01": ours, "2032-01-01": by_hand, "2030-01-03": by_hand, "2020-01-01": b"photos"}
    for name, data in theirs.items():
        (home / "backups" / f"{name}.zip").write_bytes(data)
    for day in range(2, 8):
        on_day(monkeypatch, day)
    assert {name: (home / "backups" / f"{name}.zip").read_bytes() for name in theirs} == theirs
    assert dates(home)[:6] == [*(f"2030-01-0{day}" for day in "7654"), "2030-01-03-2", "2030-01-03"]


@pytest.mark.parametrize("loss", ["the file", "a piece", "the file, and more are added"])
def test_the_last_backup_before_a_loss_outlasts_the_day_and_the_week(bakuref, home, state, monkeypatch, loss):
    on_day(monkeypatch, 1)
    good = (home / "backups/2030-01-01.zip").read_bytes()
    if loss == "a piece":
        bakuref("collection", "remove", "34/48")
    else:
        (home / FILE).unlink()
        for number in range(36, 37 if loss == "the file" else 40):
            bakuref("collection", "add", f"number={number}/48")
    for day in (1, *range(1, 8)):
        on_day(monkeypatch, day)
    assert ((home / "backups/2030-01-01.zip").read_bytes(), len(dates(home))) == (good, 6)


@pytest.mark.parametrize("during", ["_unpacked", "swap_in"])
def test_a_write_during_a_restore_is_refused(state, monkeypatch, during):
    def add():
        with Store.open() as store:
            Collection(store).add(catalogue.numbered("36/48"))

    def meanwhile(*given, real=getattr(backup, during)):  # noqa: B008
        with ThreadPoolExecutor(1) as other:
            for write in (add, lambda: profiles.save(Rig(), profiles.profile_path("hall"))):
                with pytest.raises(InputError, match="being restored"):
                    other.submit(write).result()
        return real(*given)

    monkeypatch.setattr(backup, during, meanwhile)
    backup.restore(Path("all.zip"))
    assert state() == BACKED_UP
    add()
    assert state()[0] == 2


def test_a_folder_that_is_only_named_like_a_restores_is_left(bakuref, home, state):
    for name in ("restoring-furniture", "restoring-0123456789abcdef"):
        (home / name).mkdir()
        (home / name / "names.json").write_text("[]")
    assert (bakuref("restore", "all.zip")[0], state()) == (0, BACKED_UP)
    assert len(list(home.glob("restoring-*/names.json"))) == 2


def test_the_backup_of_a_database_that_is_gone_is_kept(bakuref, home, state):
    good = Path("all.zip").read_bytes()
    (home / FILE).unlink()
    bakuref("backup", "all.zip")
    assert Path("all-old.zip").read_bytes() == good


def test_a_fresh_start_pushes_no_backup_out(home, monkeypatch):
    on_day(monkeypatch, 1)
    assert not automatic_backups(home)


FULL_DISK = """
import resource, signal, sys
from companion.cli.main import main

signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))
print([main(words.split()) for words in sys.argv[1:]])
"""


@pytest.mark.skipif(sys.platform == "win32", reason="It has no limit on the size of a process's files")
def test_what_is_stored_can_be_read_and_exported_from_a_full_disk(state):
    commands = ["collection list", "history", "collection export all.csv", "collection add number=36/48"]
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[3])}
    # Without -B, Python would leave its own caches cut short for every later run.
    words = [sys.executable, "-B", "-c", FULL_DISK, *commands]
    done = subprocess.run(words, env=environment, capture_output=True)
    assert done.stdout.splitlines()[-1] == b"[0, 0, 0, 2]", done.stderr
    assert (len(Path("all.csv").read_bytes().splitlines()), state()) == (3, LATER)
