import json
from dataclasses import replace

import cv2
import numpy as np
import pytest

from companion.collection import Collection
from companion.store import Store
from models.scene.faces import Design, Print, printed
from models.scene.faces_seen import as_flipped, as_photo
from tests.support.photos import toy_photo


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def listed(bakuref, *words):
    return [json.loads(line) for line in bakuref("collection", "list", *words, "--json")[1].splitlines()]


def test_adding_correcting_searching_and_decks(bakuref):
    bakuref("collection", "add", "name=Dragonoid", "attribute=Nova", "g=450G")
    bakuref("collection", "add", "number=34/48", "copies=2")
    bakuref("collection", "edit", "dragonoid", "g=460")
    assert [(each["name"], each["g"]) for each in listed(bakuref, "pyrus", "bakugan")] == [("Dragonoid", 460)]
    bakuref("collection", "deck", "Mia", "Dragonoid", "34/48")
    assert bakuref("collection", "deck")[1] == "Mia: Dragonoid, G-Power Boost\n"
    bakuref("collection", "remove", "34/48")
    assert bakuref("collection", "deck")[1] == "Mia: Dragonoid\n"


def test_pieces_join_and_leave_a_deck_and_only_its_bare_name_removes_it(bakuref):
    def deck(*words):
        status = bakuref("collection", "deck", "Mia", *words)[0]
        return status, bakuref("collection", "deck")[1].strip()

    for name, g in (("Gorem", 300), ("Siege", 400), ("Preyas", 500)):
        bakuref("collection", "add", f"name={name}", "attribute=haos", f"g={g}", "copies=2")
    deck("Gorem", "Siege", "Gorem")
    assert deck("haos gorem", "--remove") == (0, "Mia: Siege, Gorem")
    assert deck("Siege", "Preyas", "--remove") == (2, "Mia: Siege, Gorem")
    assert deck("Preyas", "--add") == (0, "Mia: Siege, Gorem, Preyas")
    assert "no longer in the deck: Siege, Preyas" in bakuref("collection", "deck", "Mia", "Gorem")[2]
    assert (deck("--remove"), len(listed(bakuref))) == ((0, ""), 3)


def test_own_columns_and_wishes(bakuref):
    def run(words):
        assert bakuref("collection", *words.split())[0] == 0

    run("add name=Preyas attribute=translucent_aquos price=4.50 my:Shelf=top".replace("_", "-"))
    run("add name=Gorem attribute=haos g=300 wanted=yes notes=birthday")
    run("edit Preyas shelf=low PRICE=")
    (preyas,) = listed(bakuref, "low")
    assert (preyas["g"], preyas["treatment"], preyas["own"]) == ("?", "translucent", {"Shelf": "low"})
    assert [(each["name"], each["copies"]) for each in listed(bakuref, "--wanted")] == [("Gorem", 0)]
    assert "on the wish list" in bakuref("collection", "deck", "Mia", "Gorem")[2]
    run("add name=Gorem attribute=haos g=300")
    assert (listed(bakuref, "--wanted"), listed(bakuref, "gorem")[0]["own"]) == ([], {"Notes": "birthday"})


def test_a_new_piece_never_takes_anothers_id(bakuref, monkeypatch):
    drawn = iter(["bbbbbbb"] * 3 + ["ccccccc"])
    monkeypatch.setattr("companion.collection.collection._new_id", lambda: next(drawn))
    bakuref("collection", "add", "number=34/48"), bakuref("collection", "add", "number=35/48")
    assert {each["id"]: each["number"] for each in listed(bakuref)} == {
        "bbbbbbb": "34/48",
        "ccccccc": "35/48",
    }


@pytest.mark.parametrize(
    "words",
    [
        "collection deck --remove",
        "collection deck Mia --add",
        "collection add name=A name=B attribute=haos g=300",
        "collection add name=A attribute=haos g=300 hsp=200",
        "history players --last 2",
        "club export night.html --games",
        "club clock off --minutes 5",
        "calibrate board --field 700x400",
        "calibrate lens a.jpg b.jpg --chessboard 9x6 --marker 20",
        "record --terminal --full-screen --out game",
    ],
)
def test_a_command_that_is_given_more_than_it_uses_does_nothing(bakuref, tmp_path, words):
    bakuref("club", "new", "A", "B", "C", "--minutes", "9")
    status, out, err = bakuref(*words.split())
    assert (status, out, "nothing was done" in err or "twice" in err) == (2, "", True), err
    assert (listed(bakuref), list(tmp_path.iterdir())) == ([], [])


@pytest.mark.parametrize(
    ("words", "says"),
    [
        ("collection add Dragonoid", "not FIELD=VALUE"),
        ("collection add name=X g=400 atribute=haos", "type my:NAME=VALUE"),
        ("collection edit nothing g=1", "has no 'nothing'"),
        ("collection deck Nobody", "no deck called"),
        ("collection import gone.csv", "gone.csv: No such file"),
        ("collection export gone/all.csv", "cannot write"),
        ("restore gone.zip", "gone.zip: No such file"),
    ],
)
def test_bad_input_is_status_2_with_its_cause(bakuref, words, says):
    status, _, err = bakuref(*words.split())
    assert (status, says in err) == (2, True), err


def test_a_toys_photo_suggests_its_attribute_and_is_kept(bakuref):
    cv2.imwrite("toy.jpg", toy_photo("aquos"))
    assert json.loads(bakuref("identify", "toy.jpg", "--json")[1])["state"] == "open"
    bakuref("collection", "add", "name=Preyas", "g=430", "--photo", "toy.jpg")
    with Store.open() as store:
        (item,) = Collection(store).items()
        assert (item.piece.attribute, Collection(store).looks.portrait(item.id).ndim) == ("aquos", 3)


@pytest.mark.parametrize("answer", ["y", "", None])
def test_a_scan_is_kept_only_once_it_is_confirmed(bakuref, monkeypatch, answer):
    random = np.random.default_rng(2)
    card = replace(Print.any(random), hsp=250)
    face = printed(card, Design.any(random), 8)
    cv2.imwrite("card.jpg", as_photo(face, random)[0])
    monkeypatch.setattr("sys.stdin.isatty", lambda: answer is not None)
    monkeypatch.setattr("builtins.input", lambda _: answer)
    assert "250 HSP" in bakuref("collection", "scan", "card.jpg")[1]
    kept = listed(bakuref)
    assert [(each["name"], each["bonus"]) for each in kept] == [(card.name, card.bonus)] * (answer == "y")
    with Store.open() as store:
        found = Collection(store).looks.album().recognise(as_flipped(face, random))
    assert list(found.likely) == [each["id"] for each in kept]


def test_a_detector_that_was_tuned_is_left_alone(bakuref, home):
    (home / "detector.onnx").write_bytes(b"rubbish")
    cv2.imwrite("toy.jpg", toy_photo("pyrus"))
    assert bakuref("identify", "toy.jpg")[1] == "toy.jpg: open Pyrus\n"
    assert (home / "detector.onnx").read_bytes() == b"rubbish"
