import json
import os
import random
import shutil
import sys
import time
from pathlib import Path, PureWindowsPath

import pytest

from calibration import profiles
from calibration.rig import Rig
from companion.backup import back_up_automatically
from companion.common.exports import export_bytes
from companion.common.files import DRAFTS, FileError, read_json
from companion.common.scratch import make_scratch
from companion.store import Store
from companion.store.database import uri_of

WESTERN = ["Préyas", "Niño", "Søren", "Mia\u2019s", "£5", "€12", "João", "Größe", "Œuf", "Þór", "Bakugan®"]
WESTERN += ["“Drago”", "Šarka", "ÉLÈVE", "é", "…", "½", "Mäkelä"]
OTHERS = ["ドラゴノイド", "Драго", "🔥🔥", "ड्रैगो", "a\u200db", "Żółw", "Ã©", "plain"]
UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]


def test_text_reads_the_same_in_unicode_and_in_windows_western_encoding(tmp_path):
    chance, path = random.Random(1), tmp_path / "names.json"
    for _ in range(300):
        encoding = chance.choice([*UNICODE, "cp1252", "cp1252"])
        names = chance.choices(WESTERN if encoding == "cp1252" else WESTERN + OTHERS, k=chance.randint(1, 4))
        value = {"names": names, "more": ["Dragonoid"] * chance.choice([0, 0, 5, 500])}
        text = json.dumps(value, ensure_ascii=False) + chance.choice(["", "\r\n", "\x1a", "\0" * 40])
        path.write_bytes(text.encode(encoding))
        assert read_json(path) == value, encoding


@pytest.mark.parametrize("depth", [17, 900, 100_000])
def test_deep_nesting_is_refused(tmp_path, depth):
    (tmp_path / "deep.json").write_text("[" * depth + "]" * depth)
    with pytest.raises(FileError, match="nested past the limit of 16"):
        read_json(tmp_path / "deep.json")


@pytest.mark.parametrize(
    "command", ["collection export mine.csv", "history --out mine.csv", "backup mine.zip"]
)
def test_a_file_that_is_not_ours_is_kept_beside_the_new_one(bakuref, tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    (mine := Path(command.split()[-1])).write_text("from Grandma")
    status, _, err = bakuref(*command.split())
    assert (status, f"is kept as mine-old{mine.suffix}" in err) == (0, True)
    bakuref("collection", "add", "number=34/48")
    assert bakuref(*command.split())[::2] == (0, "")
    mine.write_bytes(edited := mine.read_bytes() + b"and my notes")
    bakuref(*command.split())
    kept = {path.stem: path.read_bytes() for path in tmp_path.iterdir() if path.name != mine.name}
    assert kept == {"mine-old": b"from Grandma", "mine-old-2": edited}


@pytest.mark.skipif(sys.platform == "win32", reason="It has no named pipes among its files")
def test_a_link_is_followed_and_only_a_plain_file_is_replaced(bakuref, tmp_path):
    (link := tmp_path / "link.csv").symlink_to(real := tmp_path / "real")
    bakuref("history", "--out", link)
    assert (link.is_symlink(), b"match" in real.read_bytes()) == (True, True)
    real.unlink()
    os.mkfifo(real)
    assert "a folder or a device" in bakuref("history", "--out", link)[2]


@pytest.mark.parametrize("command", ["history --out all.csv", "backup all.zip"])
def test_only_what_a_killed_export_left_is_cleared_away(bakuref, tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    stale, busy = make_scratch(tmp_path, DRAFTS), make_scratch(tmp_path, DRAFTS)
    theirs = [tmp_path / f"{DRAFTS}{name}" for name in ("notes", "a1b2c3d4", "recording", "saved")]
    shutil.copytree(stale, theirs[-1])
    for folder in (stale, *theirs):
        folder.mkdir(exist_ok=True)
        (folder / "all.csv").write_text("mine")
        os.utime(folder, (time.time() - 2 * 86_400,) * 2)
    assert bakuref(*command.split())[0] == 0
    assert {path for path in tmp_path.iterdir() if path.is_dir()} == {busy, *theirs}


def test_a_long_export_that_was_changed_at_its_end_is_kept(tmp_path):
    export_bytes(path := tmp_path / "long.mp4", bytes(9_000_000))
    path.write_bytes(bytes(8_999_999) + b"x")
    export_bytes(path, b"new")
    assert (tmp_path / "long-old.mp4").read_bytes().endswith(b"x")


@pytest.mark.skipif(sys.platform == "win32", reason="It has no permission bits")
@pytest.mark.parametrize("released", [False, True])
def test_the_data_folder_is_its_owners_alone(bakuref, home, monkeypatch, released):
    monkeypatch.setenv("BAKUREF_HOME", str(folder := home / "new"))
    if released:
        shutil.copytree(Path(__file__).parents[2] / "stored" / "folder-0.1.0", folder)
        for path in (folder, *folder.rglob("*")):
            path.chmod(0o755 if path.is_dir() else 0o644)
    profiles.save(Rig(), profiles.profile_path("attic"))
    bakuref("collection", "add", "number=34/48"), bakuref("score", "gone.json"), back_up_automatically()
    assert bakuref("restore", *folder.glob("backups/*.zip"))[0] == 0
    with Store.open():
        assert [path for path in (folder, *folder.rglob("*")) if path.stat().st_mode & 0o077] == []


def test_a_name_that_is_too_long_gets_a_message(bakuref, tmp_path):
    long = tmp_path / ("x" * 300)
    for words in (
        ["history", "--out", f"{long}.csv"],
        ["backup", f"{long}.zip"],
        ["watch", "v", "--rig", long],
    ):
        status, _, err = bakuref(*words)
        assert (status, "x" * 100 in err) == (2, True)


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has /dev/full")
def test_output_to_a_full_disk_gets_a_message(bakuref, monkeypatch):
    with Path("/dev/full").open("w") as full, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", full)
        status, _, err = bakuref("score", Path(__file__).parents[3] / "docs/examples/match.json")
    assert (status, "No space left" in err) == (2, True)


@pytest.mark.parametrize("name", ["रसोई की मेज़", "โต๊ะครัว", "Ku\u0308che", "table (copy)"])
def test_a_rig_is_named_in_any_script(name):
    assert profiles.profile_path(name).stem == name.replace("u\u0308", "ü")


def test_sqlite_takes_a_windows_network_path_and_syncs_fully_on_macos():
    assert uri_of(PureWindowsPath(r"\\nas\home\Mia #1\b.sqlite")) == "file:////nas/home/Mia%20%231/b.sqlite"
    assert uri_of(PureWindowsPath(r"C:\Users\b.sqlite")) == "file:///C:/Users/b.sqlite"
    with Store.open() as store:
        assert store.read("PRAGMA fullfsync")[0][0] == 1
