import random
import tracemalloc
from pathlib import Path

import pytest

from companion import catalogue
from companion.collection import Collection
from companion.collection.exchange import export_csv, import_sheet
from companion.common.errors import InputError
from companion.rules import Attribute, Bakugan, GateCard
from companion.store import Store
from tests.support.random_games import random_start

CLEAN = (Path(__file__).parents[3] / "docs/examples/collection.csv").read_text("utf-8")
DRAGO = Bakugan("Dragonoid", Attribute.PYRUS, 450)


def owned(collection):
    decks = {deck.name: sorted(item.piece.name for item in deck.items) for deck in collection.decks()}
    return [(item.piece, item.copies) for item in collection.items()], decks


def test_the_manuals_example_and_importing_it_twice(collection, take):
    assert str(take(CLEAN)) == "5 added, 0 changed, 0 already there"
    pieces, decks = before = owned(collection)
    assert (DRAGO, 2) in pieces
    assert (catalogue.numbered("34/48"), 1) in pieces
    assert collection.named("Lava Lake").piece.bonus == {"pyrus": 150, "aquos": -50, "haos": 80}
    assert decks == {"Mia": ["Dragonoid", "G-Power Boost", "Lava Lake"]}
    assert str(take(CLEAN)) == "0 added, 0 changed, 5 already there"
    assert owned(collection) == before


def test_an_owned_piece_may_be_listed_again_under_another_collections_id(collection, take):
    collection.put(DRAGO)
    take("id,name,attribute,g\n,Dragonoid,pyrus,450\nbcdfghj,Dragonoid,pyrus,450\n")
    assert owned(collection)[0] == [(DRAGO, 2)]


SAVED = {
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16 with tabs": CLEAN.replace(",", "\t").encode("utf-16"),
    "western": CLEAN.encode("cp1252"),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "old mac": CLEAN.replace("\n", "\r"),
    "semicolons": "sep=;\n" + CLEAN.replace(",", ";"),
    "title and blank rows": "Name\n\nMy shoebox,,,\n" + CLEAN.replace("\n", "\n,,,\n\n"),
    "capitals": CLEAN.replace("name,", "NAME ,").replace("pyrus", "PYRUS").replace("gate,", "Gate Card,"),
    "2006 names": CLEAN.replace("pyrus", "Nova").replace("aquos", "Aqua").replace("subterra", "Sub Terra"),
    "units": CLEAN.replace("450", "450G").replace(",150", ",+150").replace("300", "300 HSP"),
    "other headings": CLEAN.replace("copies", "Qty").replace(",g,", ",G-Power,"),
    "spaces": CLEAN.replace(",", ", "),
}


@pytest.mark.parametrize("how", SAVED)
def test_a_file_as_people_save_it_reads_like_a_clean_one(collection, take, how):
    with Store.in_memory() as store:
        take(CLEAN, clean := Collection(store))
        assert ["Préyas" in each for each in take(SAVED[how]).warnings] == [True] * (how == "western")
        assert owned(collection) == owned(clean)


@pytest.mark.parametrize(
    ("content", "says"),
    [
        (CLEAN + "bakugan,Gorem,1,mud,300", "row 7.*'mud' is not an attribute"),
        (CLEAN + "bakugan,Gorem,1,haos,300/450", "row 7, 'g': expected a whole number"),
        (CLEAN + "bakugan,Gorem,5000,haos,300", "row 7.*copies"),
        (CLEAN + ",Thing", "row 7: say what it is"),
        (CLEAN + 'gate,"Cut', "row 7: a quotation mark"),
        (CLEAN + "gate,A" + ",1" * 30, "row 7.*more cells"),
        (CLEAN.replace("#34/48", "Jan-48"), "has become the date"),
        (CLEAN.replace("copies", "G-Power"), "two columns both mean 'g'"),
        ("", "empty"),
        (b"PK\x03\x04" + bytes(range(128)), "save it as .xlsx or as a CSV"),
        ("just some words", "is it a CSV file"),
        (
            " Драгоноид".encode("cp1251").join([b"name,attribute,g\n", b",pyrus,450"]),
            "line 2.*save the file as UTF-8",
        ),
        ("name,attribute,g\nドラゴ,pyrus,450".encode("cp932"), "line 2.*save the file as UTF-8"),
        ("name,g,Notes\nGorem,300," + "x" * 4001, "row 2: what is under 'Notes' is past the limit"),
        ("Toy,Card,Gs\nGorem,,300", "both mean 'name': 'Toy' and 'Card'"),
        ("Name,Type,Attribute,Gs\nGorem,Pyrus,Haos,300", "'Type': the attribute is 'Pyrus' here and 'haos'"),
        ("name\n" + "x\n" * 30_000, "more than 20000 rows"),
        ("name," + "x" * 9_000_000, "limit of 8 MB"),
        ("name,kind,abilities\nA,trap," + "[" * 9000, "brackets"),
    ],
    ids=lambda value: str(value)[-24:],
)
def test_a_bad_row_is_named_and_nothing_is_half_imported(collection, take, content, says):
    tracemalloc.start()
    with pytest.raises(InputError, match=says):
        take(content)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (len(collection), peak < 40e6) == (0, True)


def test_every_piece_and_deck_comes_back_from_an_export(collection, tmp_path):
    for seed in range(5):
        player = random_start(random.Random(seed), "three-gates", 2).seats[0].player
        collection.keep_deck(
            f"Deck; {seed}", [*player.bakugan, *player.gates, *player.abilities, *player.support]
        )
    collection.add(
        GateCard("=SUM(A1)", {Attribute.HAOS: -50}, number="1/48", unknown=frozenset({Attribute.PYRUS})), 3
    )
    collection.add(Bakugan("'@空操弾馬", Attribute.VENTUS, 500))
    export_csv(collection, tmp_path / "all.csv")
    assert ",'=SUM(A1)," in (tmp_path / "all.csv").read_text("utf-8")
    with Store.in_memory() as store:
        import_sheet(other := Collection(store), tmp_path / "all.csv")
        assert owned(other) == owned(collection)
    assert import_sheet(collection, tmp_path / "all.csv").same == len(collection)


def test_an_edited_export_corrects_the_piece_and_a_copied_row_is_refused(collection, take, tmp_path):
    item = collection.add(DRAGO)
    export_csv(collection, tmp_path / "all.csv")
    text = (tmp_path / "all.csv").read_text("utf-8")
    take(text.replace("450", "460"))
    assert [(each.id, each.piece.g) for each in collection.items()] == [(item.id, 460)]
    with pytest.raises(InputError, match="row 3: an earlier row has the id"):
        take(text + text.splitlines()[1])


def test_a_piece_listed_twice_is_owned_twice_however_often_it_is_imported(collection, take):
    for _ in range(2):
        take("name,attribute,g\n" + "Dragonoid,pyrus,450\n" * 2)
    assert owned(collection)[0] == [(DRAGO, 2)]


def test_no_damage_to_a_file_gives_a_traceback(take):
    chance, refused = random.Random(1), 0
    for _ in range(500):
        data = bytearray(CLEAN.encode())
        for _ in range(chance.randint(1, 4)):
            at = chance.randrange(len(data))
            data[at : at + chance.randrange(4)] = bytes(
                chance.choices(b',;"\n\0\xff#?-/09x[{', k=chance.randrange(3))
            )
        with Store.in_memory() as store:
            try:
                take(bytes(data), Collection(store))
            except InputError:
                refused += 1
                assert not len(Collection(store))
    assert 100 < refused < 490
