import copy
import json
import random
import subprocess
import sys

import pytest

from companion.common.files import FileError
from companion.match_file import move_fields, read_match


@pytest.fixture
def file(tmp_path):
    return tmp_path / "game.json"


def test_score_gives_the_result_worked_out_by_hand(bakuref, file, example):
    file.write_text(json.dumps(example))
    status, out, err = bakuref("score", file, "--json")
    result = json.loads(out)
    assert (status, err) == (0, "")
    assert (result["finished"], result["winners"]) == (True, ["Mia"])
    assert result["scores"] == {"Mia": 300 + 200 + 400 + 600, "Leo": 0}
    assert result["battles"] == [{"totals": {"Mia": 650, "Leo": 580}}, {"totals": {"Mia": 600, "Leo": 570}}]
    assert "doubled for Dragonoid +100 = 650" in bakuref("score", file)[1]


def test_an_illegal_move_names_the_file_the_move_and_the_rule(bakuref, file, example):
    example["moves"].insert(5, example["moves"][4])
    file.write_text(json.dumps(example))
    status, out, err = bakuref("score", file, "--json")
    assert (status, out) == (2, "")
    assert all(part in err for part in ("game.json", "move 6", '"Dragonoid"', "it is Leo's turn"))


def test_score_loads_neither_opencv_nor_kivy(file, example):
    file.write_text(json.dumps(example))
    code = "from companion.cli.main import *; main(); print({'cv2', 'kivy', 'numpy'} & set(sys.modules))"
    done = subprocess.run(
        [sys.executable, "-c", code, "score", file], capture_output=True, text=True, check=True
    )
    assert done.stdout.endswith("Mia wins!\nset()\n")


def test_help_loads_neither_opencv_nor_kivy():
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "companion", "--help"],
        capture_output=True,
        text=True,
        check=True,
    )
    assert ("calibrate" in done.stdout, "cv2" in done.stderr, "kivy" in done.stderr) == (True, False, False)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_any_usual_encoding_reads_the_same(file, example, encoding):
    text = json.dumps(example, indent=1).replace("Mia", "Zoë").replace("\n", "\r\n")
    file.write_bytes(text.encode(encoding))
    assert read_match(file).start.seats[0].name == "Zoë"


def test_a_file_as_people_type_it_reads_like_a_clean_one(file, example):
    file.write_text(json.dumps(example))
    clean = read_match(file)
    text = file.read_text()
    for tidy, typed in {
        "450": '"450G"',
        '"pyrus"': '" Nova"',
        '"subterra"': '"Sub Terra"',
        '"hsp"': '"HSP"',
        "120": '"+120"',
        "430": "430.0",
        '"knock_off": true': '"Knock-off": "yes"',
        '"arena"': '"Arena"',
        '"roll"': '"Roll"',
    }.items():
        assert tidy in text
        text = text.replace(tidy, typed)
    file.write_text(text)
    assert read_match(file) == clean


def test_moves_are_written_as_they_are_read(file, example):
    file.write_text(json.dumps(example))
    assert [move_fields(move) for move in read_match(file).moves] == example["moves"]


@pytest.mark.parametrize(
    ("tidy", "typed", "message"),
    [
        ('"g": 450', '"g": "lots"', "player 1, Bakugan 1, 'g': expected a whole number"),
        ('"g": 450', '"g": 4.5', "whole number"),
        ('"g": 450', '"g": "1.000"', "whole number"),
        ('"g": 450', '"g": true', "whole number"),
        ('"g": 450', '"g": 450, "g": 460', "'g' is given twice"),
        (', "g": 450', "", "Bakugan 1: 'g' is missing"),
        ('"aquos": 150', '"water": 150', "gate 1, 'bonus': 'water' is not an attribute"),
        ('"aquos": 150', '"aquos": 150, "aqua": 1', "aquos is given twice"),
        ('"version": 1', '"version": 2', "newer Bakuref"),
        ('"arena"', '"chess"', "'chess' is not a game"),
        ('"name": "Leo"', '"name": "mia"', "same name"),
        ('"resolve"', '"dance"', "move 8: 'dance' is not a move"),
        (', "gate": null', "", "move 9: 'gate' is missing"),
        ('"gates": [', '"gates": [{"number": "99/48"}, ', "the catalogue has no card '99/48'"),
        ("}]}", "},]}", "remove the comma"),
        ('"rules"', "\N{LEFT DOUBLE QUOTATION MARK}rules", "straight double quotes"),
    ],
)
def test_a_mistake_is_named_with_its_place(file, example, tidy, typed, message):
    file.write_text(json.dumps(example).replace(tidy, typed, 1), encoding="utf-8")
    with pytest.raises(FileError, match=r"game\.json") as refusal:
        read_match(file)
    assert message in str(refusal.value)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "empty"),
        (b'{"rules": ', "ends too soon"),
        (b"[" * 100_000, "nested"),
        (b" " * 2_000_001, "2 MB"),
        (b"[]", "an object"),
        (b"\x81\x8d\x90", "not a text file"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_match_file_is_refused(file, content, message):
    file.write_bytes(content)
    with pytest.raises(FileError, match=message):
        read_match(file)


def test_a_misspelt_field_and_an_irregular_deck_warn_and_play(bakuref, file, example):
    example["players"][0]["gates"][1]["bonuses"] = {}
    del example["players"][0]["gates"][2]
    file.write_text(json.dumps(example))
    status, _, err = bakuref("score", file)
    assert status == 0
    assert "gate 2, 'bonuses' is not a known field" in err
    assert "fewer than three" in err


def places(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places(value[key])


def test_no_damage_to_a_file_gives_a_traceback(bakuref, file, example):
    chance = random.Random(1)
    junk = [None, True, -1, 1e400, 10**30, "", "a", "\ud800", "\0", [], [[]], {}, {"do": 1}, "Mia"]
    for _ in range(400):
        damaged = copy.deepcopy(example)
        parent, key = chance.choice(list(places(damaged)))
        parent[key] = chance.choice(junk)
        file.write_text(json.dumps(damaged))
        status, _, err = bakuref("score", file)
        assert status == 0 or (status == 2 and "game.json" in err)
