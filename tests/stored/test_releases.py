"""Each release's own data folder and backup, with what it said of them. They are never made again."""

import json
import shutil
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

from calibration import profiles
from companion.backup import back_up_automatically, restore_newest
from companion.collection import Collection
from companion.store import Preferences, Store

HERE = Path(__file__).parent
# What 0.2.0 got wrong: it called a draw a win, and left a match whose result was typed unfinished.
MENDED = {6: {"won"}, 10: {"won", "finished"}}


@pytest.fixture
def lines(bakuref):
    return lambda words: [json.loads(line) for line in bakuref(*words.split(), "--json")[1].splitlines()]


def pictures(database):
    with closing(sqlite3.connect(database)) as opened:
        return [opened.execute(f"SELECT * FROM {table}").fetchall() for table in ("corrections", "portraits")]


@pytest.mark.parametrize("way", ["left in the data folder", "restored", "backed up anew"])
@pytest.mark.parametrize("release", ["0.1.0", "0.2.0"])
def test_all_that_a_release_stored_opens_whole(release, way, home, tmp_path, bakuref, lines):
    kept = HERE / f"release-{release}"
    if way == "restored":
        assert bakuref("restore", kept / "backup.zip")[0] == 0
    else:
        shutil.copytree(kept / "folder", home, dirs_exist_ok=True)
    if way == "backed up anew":
        assert bakuref("backup", tmp_path / "anew.zip")[0] == 0
        shutil.rmtree(home)
        assert bakuref("restore", tmp_path / "anew.zip")[0] == 0
    for words, then in json.loads((kept / "said.json").read_bytes()).items():
        now = lines(words)[-1:] if words[-1].isdigit() else lines(words)
        if words == "history toys":
            then, now = (
                [{tuple(e[name] for name in then[0]) for e in rows if e["player"][0] == "P"}]
                for rows in (then, now)
            )
            assert now == then
            continue
        for old, new in zip(then, now, strict=True):
            same = old.keys() - MENDED.get(old.get("match"), set())
            assert {name: new[name] for name in same} == {name: old[name] for name in same}, words
    with Store.open() as store:
        assert Collection(store).looks.portrait(Collection(store).named("Dragonoid").id).shape == (24, 24, 3)
        assert Preferences(store).get("house rules") == {"teams": True}
    with zipfile.ZipFile(kept / "backup.zip") as archive:
        assert pictures(home / "bakuref.sqlite") == pictures(archive.extract("bakuref.sqlite", tmp_path))
    assert (home / "detector.onnx").read_bytes() == b"a tuned detector"
    assert profiles.load("kitchen").card_mm == (58, 92)


def test_what_0_2_0_recorded_wrongly_is_put_right(home, lines):
    shutil.copytree(HERE / "release-0.2.0" / "folder", home, dirs_exist_ok=True)
    (ann,) = lines("roster show Ann")
    assert [tuple(each.values()) for each in ann["rivals"]] == [("Bo", 0, 1, 1), ("Cy", 0, 0, 1)]
    assert lines("history 8")[-1]["winners"] == ["Zoë"]  # Its rename of Flo left this match unable to open.
    assert lines("history 10")[-1]["winners"] == ["Sam"]


def test_the_automatic_backup_of_0_2_0_is_offered_and_never_replaced(home, lines):
    shutil.copytree(HERE / "release-0.2.0" / "folder", home, dirs_exist_ok=True)
    (theirs,) = (home / "backups").iterdir()
    before = theirs.read_bytes()
    (home / "bakuref.sqlite").write_bytes(b"junk" * 999)
    restore_newest(), back_up_automatically()
    assert (len(lines("collection list")), theirs.read_bytes()) == (6, before)
