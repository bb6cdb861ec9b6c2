"""What collectors' sheets say beyond our columns: finishes, gaps, prose, notes and wishes."""

import random
from dataclasses import replace

import pytest

from companion import catalogue, rules
from companion.collection import Collection
from companion.collection.exchange import export_csv, import_sheet
from companion.collection.sets import sets_owned
from companion.collection.sorts import summary
from companion.common.errors import InputError
from companion.rules import AbilityCard, Attribute, Bakugan, GateCard, Lay, Reveal, Roll
from companion.store import Store
from tests.support.decks import RED, play


def names(collection, wanted=False):
    return [item.piece.name for item in collection.items(wanted=wanted)]


def everything(collection):
    return [(e.piece, e.copies, e.wanted, e.own) for e in collection.items(wanted=None)]


@pytest.mark.parametrize(
    ("sheet", "expected"),
    [
        ("Name,Attribute,G\nSiege,Translucent Aquos,420", "Aquos, 420 G, translucent"),
        ("Name,Attribute,G\nSiege,Sub Terra (pearl),420", "Subterra, 420 G, pearl"),
        ("Name,Type,G\nSiege,Aquos - Translucent,420", "Aquos, 420 G, translucent"),
        ("Name,Attribute,G\nSiege,Clear,500", "500 G, clear"),
        ("Name,Attribute,G\nSiege,Pearl,500", "Attribute ?, 500 G, pearl"),
        ("Name,Attribute,G\nSiege,Bronze Pyrus,500", "Pyrus, 500 G, other"),
        ("Name,Attribute,G,Finish\nSiege,Pyrus,500,Standard", "Pyrus, 500 G"),
        ("Name,G\nPearl Darkus Siege,500", "Darkus, 500 G, pearl"),
        *((f"Name,Attribute,G\nSiege,Haos,{g}", "Haos, ? G") for g in ("?", "", "-", "n/a", "Unknown", "0")),
        ("Name,Attribute\nSiege,Haos", "Haos, ? G"),
        ("Name,Attribute,G\nSiege,?,300", "Attribute ?, 300 G"),
        ("Name,Attribute,G\nSiege,,", "Attribute ?, ? G"),
        ("Bakugan,Shelf\nSiege,top", "Attribute ?, ? G"),
    ],
)
def test_a_toy_with_a_finish_or_with_gaps(collection, take, sheet, expected):
    for _ in range(2):
        take(sheet)
    assert [(e.piece.name, summary(e.piece), e.copies) for e in collection.items()] == [
        ("Siege", expected, 1)
    ]


def test_a_g_that_is_not_known_is_asked_in_the_first_battle_and_then_kept(collection, take):
    take(sheet := "Name,Attribute,Paid,deck: Mia\nTigrerra,Haos,3,x")
    mia = collection.player(collection.deck("Mia"), "Mia")
    game = play(
        rules.start("quick", [RED, mia]),
        Lay("Red", "1"),
        Roll("Red", "Drago", "1"),
        Roll("Mia", "Tigrerra", "1"),
    )
    game = game if game.choice else play(game, Reveal("1", "Ember"))
    assert game.choice.toy == mia.bakugan[0]
    collection.keep(play(game, rules.Choose("Mia", "480")).seats[1].player.bakugan[0])
    take(sheet)
    assert everything(collection) == [(Bakugan("Tigrerra", Attribute.HAOS, 480), 1, False, {"Paid": "3"})]


def test_a_later_sheet_fills_a_gap_and_two_rows_stay_two_toys(collection, take):
    take("Name,Attribute,G\nPreyas,Aquos,420\nPreyas,Aquos,?")
    take("Name,Attribute,G\nPreyas,Aquos,500\nPreyas,Aquos,420")
    assert [(item.piece.g, item.copies) for item in collection.items()] == [(420, 1), (500, 1)]


def test_a_g_under_a_strange_heading_is_pointed_out(take):
    assert (
        "under 'Strength', head that column 'g'" in take("Name,Element,Strength\nGorem,haos,300").warnings[0]
    )


@pytest.mark.parametrize("heading", ["Effect", "Card text", "Description", "Text"])
def test_prose_is_the_cards_text(collection, take, heading):
    take(f"Name,Type,Attribute,{heading}\nFog,Ability,,The other toy gets weaker\nGorem,,Haos,A big one")
    assert collection.named("Fog").piece == AbilityCard("Fog", text="The other toy gets weaker")
    assert collection.named("Gorem").own == {heading: "A big one"}


def test_the_language_of_effects_still_counts_and_a_slip_in_it_is_refused(collection, take):
    take("name,sort,effect\nBoost,ability,add 100")
    with pytest.raises(InputError, match="row 2, 'effect'"):
        take(f"id,name,effect\n{collection.named('Boost').id},,ad 100")
    assert collection.named("Boost").piece.effect == "add 100"


@pytest.mark.parametrize("heading", ["Collector Number", "Collector #", "Card Nr", "Set No.", "Card ID"])
def test_a_collectors_number(collection, take, heading):
    take(f"{heading},Count\n#18/48,2")
    assert everything(collection) == [(catalogue.numbered("18/48"), 2, False, {})]


@pytest.mark.parametrize(
    ("heading", "has", "lacks"),
    [
        ("Status", "Owned", "Not Owned"),
        ("Status", "", "Wishlist"),
        ("Status", "For trade", "On order"),
        ("Status", "Owned (boxed)", "Wanted - for my birthday"),
        ("Status", "Missing a wing", "\uff2e\uff4f"),
        ("Owned?", "x", ""),
        ("Have", "TRUE", "FALSE"),
        ("Own", "\N{CHECK MARK}", "don't have"),
        ("Qty", "1", "0"),
        ("Want", "", "x"),
    ],
)
def test_what_is_not_owned_goes_on_the_wish_list(collection, take, heading, has, lacks):
    sheet = f"Name,G,{heading},Condition,Paid\nPreyas,420,{has},Chipped,4.50\nSiege,500,{lacks},,"
    done = take(sheet)
    assert (done.added, done.wished, take(sheet).same) == (1, 1, 2)
    assert (names(collection), names(collection, wanted=True)) == (["Preyas"], ["Siege"])
    assert collection.named("Preyas").own.items() >= {"Condition": "Chipped", "Paid": "4.50"}.items()
    assert [item.piece.name for item in collection.items("chipped")] == ["Preyas"]


@pytest.mark.parametrize(
    ("name", "wished"),
    [
        ("My wish-list (2)", 1),
        ("Mia's wishlist", 1),
        ("cards_wanted", 1),
        ("missing-g", 0),
        ("have and want", 0),
    ],
)
def test_a_files_name_may_say_that_it_is_a_wish_list(collection, tmp_path, name, wished):
    (path := tmp_path / f"{name}.csv").write_text("Name,Attribute\nSiege,Haos")
    done = import_sheet(collection, path)
    assert (done.wished, len(done.warnings)) == (wished, wished)


def test_a_wish_comes_true_and_an_old_sheet_takes_nothing_away(collection, take):
    sheet = "Name,Attribute,G,Status\nSiege,Haos,500,{}\nGorem,Haos,300,Sold"
    take(sheet.format("Wanted"))
    assert take(sheet.format("Owned")).changes == ["Siege: copies from 0 to 1"]
    assert "stays there as owned" in take(sheet.format("Wanted")).warnings[-1]
    assert (names(collection), names(collection, wanted=True)) == (["Siege"], [])


def test_two_of_one_toy_keep_their_own_notes(collection, take):
    collection.add(Bakugan("Siege", Attribute.HAOS, 500), 2)
    sheet = "Name,Attribute,G,Condition,Paid\nSiege,Haos,500,Mint,{}\nSiege,Haos,500,Chipped,2"
    take(sheet.format(9))
    assert take(sheet.format(10)).changes == ["Siege: Paid from 9 to 10"]
    assert [(e.copies, *e.own.values()) for e in collection.items()] == [
        (1, "Mint", "10"),
        (1, "Chipped", "2"),
    ]
    with pytest.raises(InputError, match=r"it may mean .*Mint.* or .*Chipped"):
        take("Name,Attribute,G,Qty\nSiege,Haos,500,3")


def test_any_own_column_comes_back_from_an_export(collection, tmp_path):
    chance = random.Random(1)
    headings = ["Notes", "Type", "G", "id", "#", "Status", "deck: Mia", "my: x", "=1+1", "Größe (cm)", "Sold"]
    cells = ["007", "4,50 €", "=SUM(A1)", "-5", "two\nlines", 'say "hi"; ok', "[b]x", "Wanted", "1", "'"]
    for n, card in enumerate(catalogue.cards()[:30]):
        own = {heading: chance.choice(cells) for heading in chance.sample(headings, chance.randrange(4))}
        collection.add(card, wanted=n % 4 == 0, own=own)
        collection.add(replace(Bakugan.blank(1), name=f"Toy {n % 20}"), own=own)
    export_csv(collection, tmp_path / "all.csv")
    with Store.in_memory() as store:
        done = import_sheet(other := Collection(store), tmp_path / "all.csv")
        assert (everything(other), done.warnings) == (everything(collection), [])
    assert import_sheet(collection, tmp_path / "all.csv").same == len(collection)


def test_only_a_row_with_an_id_clears_a_note(collection, take):
    item = collection.add(RED.bakugan[0], own={"Paid": "4", "Shelf": "top"})
    take("name,PAID,shelf\nDrago,,low")
    assert collection.item(item.id).own == {"Paid": "4", "Shelf": "low"}
    take(f"id,name,paid\n{item.id},,")
    assert collection.item(item.id).own == {"Shelf": "low"}


def test_a_piece_with_an_empty_deck_cell_leaves_though_none_is_filled(collection, take):
    collection.keep_deck("Mia", RED.bakugan[:2])
    assert take("name,deck: Mia,deck: Leo\nDrago,,").changes == ["The deck Mia: Drago leaves"]
    assert [(deck.name, len(deck.items)) for deck in collection.decks()] == [("Mia", 1)]


def test_a_new_row_does_not_draw_the_id_of_a_later_one(collection, take, monkeypatch):
    drawn = iter(["bbbbbbb", "ccccccc"])
    monkeypatch.setattr("companion.collection.collection._new_id", lambda: next(drawn))
    take("id,name,attribute,g\n,Gorem,haos,300\nbbbbbbb,Siege,haos,500")
    assert [(item.id, item.piece.name) for item in collection.items()] == [
        ("ccccccc", "Gorem"),
        ("bbbbbbb", "Siege"),
    ]


@pytest.mark.parametrize("typed", ["Zoe\N{COMBINING DIAERESIS}", "ZOË", "zoe"])
def test_accents_do_not_count_in_a_search(collection, typed):
    collection.add(replace(RED.bakugan[0], name="Zoë")), collection.add(RED.bakugan[1], own={"From": "Zoë"})
    collection.add(RED.bakugan[2])
    assert len(collection.items(typed)) == 2


def test_how_much_of_each_set_is_owned(collection, take):
    take("Number,Name,Sort,Qty\n#1/48,,,3\n#34/48,,,1\n#2/48,,,0\n#3/6z,Mine,gate,1")
    assert sets_owned(collection)[:2] == [("6z", 1, 0, 6), ("48", 2, 1, 48)]


def test_a_card_with_a_number_of_its_own_gets_no_warning_of_a_twin(take):
    assert take("Number\nBA011").warnings == []


def test_a_gate_whose_text_is_not_known_stays_so_through_an_edited_export(collection, take, tmp_path):
    item = collection.add(GateCard.unnamed("gold"))
    export_csv(collection, tmp_path / "all.csv")
    take((tmp_path / "all.csv").read_text("utf-8-sig").replace("Gold Card", "Marsh"))
    assert collection.item(item.id).piece == replace(item.piece, name="Marsh")
