"""Sheets as collectors keep them, and imports that change only what they state."""

import datetime
import zipfile

import openpyxl
import pytest

from companion.collection.exchange import export_csv, import_sheet
from companion.common.errors import InputError
from companion.rules import AbilityCard, Attribute, Bakugan, GateCard, SupportKind, SupportPiece, Treatment

DRAGO = Bakugan("Dragonoid", Attribute.PYRUS, 450)
LAVA = GateCard("Lava Lake", {Attribute.PYRUS: 150}, hsp=300, effect="add 100")


def held(collection):
    return [(item.piece, item.copies) for item in collection.items()]


def deck(collection):
    return [item.piece.name for item in collection.deck("Mia").items]


@pytest.mark.parametrize(
    "sheet",
    [
        "Bakugan,Attribute,G Power\nDragonoid,Pyrus,450",
        "Bakugan, 2008\n\nToy;Element;G-Power (base);Notes, misc\nDragonoid;Pyrus;450 Gs;boxed, mint",
        "Name,Bakugan,Attribute,Gs\nDragonoid,B2,Pyrus,450",
        "#,Name,Attribute,Gs\n7,Dragonoid,Pyrus,450",
        "Name,Type,Gs\nDragonoid,Pyrus,450",
        "Name,Type,Category,Attribute,Gs\nDragonoid,Special Attack,Bakugan,Pyrus,450",
        "Name,Attribute,Gs,Owned\nDragonoid,Pyrus,450,Yes\nPreyas,Aquos,430,0\nSiege,,,no",
        "Name,Attribute,Gs,Owned?,Qty\nDragonoid,Pyrus,450,\N{CHECK MARK},1\nTotal,,450,,1",
        '"Name","Attribute","G\nPower"\n"Dragonoid","Pyrus","450"',
    ],
)
def test_their_own_headings(collection, take, sheet):
    take(sheet)
    assert held(collection) == [(DRAGO, 1)]


@pytest.mark.parametrize("g", ['"1,020"', "1\N{NO-BREAK SPACE}020", "1020.0", "1.02E+03"])
def test_thousands_as_a_spreadsheet_shows_them(collection, take, g):
    take(f"name,attribute,g\nGorem,haos,{g}")
    assert held(collection)[0][0].g == 1020


def test_row_numbers_are_not_card_numbers(collection, take):
    take("No.,Name,Type,HSP,Card #\n18,Mine,gate,200,\n19,,,,34/48\nTotal,,,200,")
    assert [(each.name, each.number) for each, _ in held(collection)] == [
        ("Mine", None),
        ("G-Power Boost", "34/48"),
    ]
    assert "'#' may hold row numbers or card numbers" in take("#,Name,HSP\n1,A,100\n2/99,B,100").warnings[0]


def test_a_type_may_say_the_sort_the_kind_or_the_finish(collection, take):
    done = take(
        "Name,Type,Attribute,Gs\nA,Gold Gate Card,,\nB,Red Ability,,\nC,Battle Gear,,80\nD,Pearl,Haos,500\n"
        "E,Heavy Metal,Haos,500"
    )
    assert [piece for piece, _ in held(collection)] == [
        Bakugan("D", Attribute.HAOS, 500, Treatment.PEARL),
        Bakugan("E", Attribute.HAOS, 500),
        GateCard("A", kind="gold"),
        AbilityCard("B", kind="red"),
        SupportPiece("C", SupportKind.BATTLE_GEAR, 80),
    ]
    assert (done.warnings, collection.named("E").own) == ([], {"Type": "Heavy Metal"})


def workbook(path, tabs):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in tabs.items():
        tab = book.create_sheet(title)
        for row in rows:
            tab.append(row)
    book.save(path)
    return path


def test_a_workbook_with_a_tab_for_each_sort(collection, tmp_path):
    tabs = {
        "Read me": [["Ask before borrowing"], ["Bakugan", 45], ["Cards", 20]],
        "Pyrus": [
            ["My shoebox"],
            [],
            [None, "Name", "Gs", "Bought"],
            [None, "Dragonoid", 450.0, datetime.date.max],
        ],
        "Ability Cards": [["Card", "Pyrus"], ["Surge", 80]],
        "Wish list": [["Name", "Attribute", "Gs"], ["Gorem", "Subterra", 420]],
    }
    done = import_sheet(collection, workbook(tmp_path / "mine.xlsx", tabs))
    assert held(collection) == [(DRAGO, 1), (AbilityCard("Surge", {Attribute.PYRUS: 80}), 1)]
    assert [each.split("'")[1] for each in done.warnings] == ["Read me"]
    assert [item.piece.name for item in collection.items(wanted=True)] == ["Gorem"]
    assert collection.named("Dragonoid").own == {"Bought": "9999-12-31"}


@pytest.mark.parametrize(
    ("value", "layout", "shown"),
    [
        (4.5, '"$"#,##0.00', "$4.50"),
        (4.5, "[$£-809]#,##0.00;[Red]-0", "£4.50"),
        (4.567, "0.00", "4.567"),
        (0.9, "0%", "90%"),
        (7, "000", "007"),
        (5012345678900, "General", "5012345678900"),
    ],
)
def test_a_workbooks_numbers_are_kept_as_it_shows_them(collection, tmp_path, value, layout, shown):
    book = openpyxl.Workbook()
    book.active.append(["Name", "G", "Paid"]), book.active.append(["Gorem", 300, value])
    book.active["C2"].number_format = layout
    book.save(tmp_path / "mine.xlsx")
    import_sheet(collection, tmp_path / "mine.xlsx")
    assert collection.named("Gorem").own == {"Paid": shown}


def test_a_bad_workbook_is_refused_with_its_cause(collection, tmp_path):
    path = workbook(tmp_path / "mine.xlsx", {"Cards": [["Number"], [datetime.date(1948, 1, 1)]]})
    with pytest.raises(InputError, match="row 2: the card's number has become the date"):
        import_sheet(collection, path)
    with zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("vast.xml", bytes(31_000_000))
    with pytest.raises(InputError, match="unpacks to more than 30 MB"):
        import_sheet(collection, path)


@pytest.mark.parametrize("sheet", ["id,sort,name,copies\n{},gate,Lava Lake,2", "name,qty\nlava lake,2"])
def test_a_sheet_with_fewer_columns_changes_only_those(collection, take, sheet):
    done = take(sheet.format(collection.add(LAVA).id))
    assert (held(collection), done.changes) == ([(LAVA, 2)], ["Lava Lake: copies from 1 to 2"])


def test_a_cell_that_was_emptied_clears_its_field_and_says_so(collection, take, tmp_path):
    collection.add(LAVA)
    export_csv(collection, tmp_path / "all.csv")
    done = take((tmp_path / "all.csv").read_bytes().replace(b"add 100", b""))
    assert (held(collection)[0][0].effect, done.changes) == ("", ["Lava Lake: effect from add 100 to blank"])


def test_a_row_that_fits_two_pieces_names_them(collection, take):
    ids = [collection.add(Bakugan("Dragonoid", Attribute.PYRUS, g)).id for g in (450, 500)]
    with pytest.raises(InputError, match=f"row 2: it may mean {ids[0]} .* or {ids[1]} "):
        take("name,attribute,copies\nDragonoid,Nova,3")


def test_a_deck_changes_only_by_the_rows_that_are_listed(collection, take):
    collection.keep_deck("Mia", [DRAGO, LAVA])
    assert take("name,attribute,g,deck: mia\nGorem,subterra,420,1").changes == ["The deck Mia: Gorem joins"]
    assert deck(collection) == ["Dragonoid", "Lava Lake", "Gorem"]
    assert take("name,deck: Mia\nGorem,x\nDragonoid,").changes == ["The deck Mia: Dragonoid leaves"]
    assert (deck(collection), len(collection)) == (["Lava Lake", "Gorem"], 3)


def test_the_work_grows_with_the_rows_and_not_with_their_square(collection, take, monkeypatch):
    built, real = [], collection._item
    monkeypatch.setattr(collection, "_item", lambda *row: built.append(row) or real(*row))
    for _ in range(2):
        take("name,attribute,g\n" + "".join(f"Dragonoid,pyrus,{g}\n" for g in range(200)))
    assert (len(collection), len(built) < 5 * 200) == (200, True)
