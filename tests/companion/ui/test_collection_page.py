"""Keeping a collection, by touch."""

import itertools
import shutil
from pathlib import Path

import cv2
import numpy as np
import pytest

from companion import catalogue
from companion.collection import Collection
from companion.rules import AbilityCard, Attribute, GateCard, SupportKind, SupportPiece
from companion.store.export_folder import export_path
from companion.ui.collection.form_fields import asked, part
from companion.ui.collection.piece import PieceSheet
from companion.ui.collection.tiles import PieceTile
from companion.ui.kit import PictureView
from models.scene.faces import Design, Print, printed
from models.scene.faces_seen import as_photo
from tests.support.decks import BLUE, RED
from tests.support.photos import Stills, toy_photo
from tests.support.tapping import LONG_NAMES


@pytest.fixture
def collection(players):
    return Collection(players.app.store)


def test_a_toy_shown_to_the_camera_needs_only_its_g(players, collection):
    players.app.source = lambda: Stills([toy_photo("ventus")])
    players.tap("Collection")
    players.check("collection-empty")
    players.tap("Add", "Show it to the camera")
    players.wait(lambda: players.app.front.finder.frame)
    players.check("snap")
    assert players.widgets(PictureView)[0]._texture
    players.tap("Snap")
    players.tap("G-Power")
    players.check("toy-g")
    players.number(420)
    players.check("new-toy")
    players.tap("Save")
    (item,) = collection.items()
    assert (item.piece.attribute, item.piece.g) == ("ventus", 420)
    assert collection.looks.portrait(item.id) is not None


def test_a_scanned_card_is_confirmed_in_one_tap(players, collection):
    random = np.random.default_rng(2)
    card = Print.any(random)
    cv2.imwrite(str(export_path("card.jpg")), as_photo(printed(card, Design.any(random), 8), random)[0])
    players.tap("Collection", "Gates", "Add", "From a photo")
    players.check("files")
    players.tap("card.jpg")
    players.check("scan")
    assert not collection.items()
    players.tap("Save")
    assert [(e.piece.name, e.piece.bonus, e.piece.hsp) for e in collection.items()] == [
        (card.name, card.bonus, card.hsp)
    ]


def test_a_collectors_own_columns_are_shown_edited_and_searched(players, collection):
    note = "From Grandma's attic.\n[b]One foot sticks[/b], so it needs a second try now and then."
    collection.add(RED.bakugan[0], own={"Condition": "Worn hinge", "Paid": "4.50", "Notes": note})
    collection.add(RED.gates[0], own={"Paid": "0.20"})
    players.tap("Collection", "Drago")
    players.check("piece-own", may_cut=["Notes"])
    players.tap("My notes", "Notes", "OK", "New column")
    players.type("Shelf")
    players.tap("OK")
    players.type("top")
    players.tap("OK")
    players.check("piece-notes")
    players.tap("Close", "Save", "Search")
    assert collection.named("Drago").own == {
        "Condition": "Worn hinge",
        "Paid": "4.50",
        "Notes": note,
        "Shelf": "top",
    }
    players.type("0.20")
    players.tap("OK")
    assert shown(players) == [RED.gates[0]]
    players.tap("Ember")
    players.check("card-own")


def test_wishes_are_made_kept_apart_and_granted(players, collection):
    players.tap("Collection", "Wish list")
    players.check("wishes-empty")
    players.tap("Add")
    players.type("Gorem")
    players.tap("OK")
    players.check("wish")
    players.tap("Save", "Gates", "Add", "Search")
    players.type("1/48")
    players.tap("OK", "Fire Pit")
    players.check("wishes-catalogue")
    players.tap("Back")
    assert (shown(players), collection.items()) == ([catalogue.numbered("1/48")], [])
    players.tap("Bakugan")
    players.check("wishes")
    players.tap("Gorem", "Got it!", "Save", "Back")
    assert [(toy.name, len(toy.unknown)) for toy in shown(players)] == [("Gorem", 2)]


def shown(players):
    return [tile.stands_for for tile in players.widgets(PieceTile)]


def test_correcting_searching_and_removing(players, collection):
    for card in (*catalogue.cards()[:40], *RED.gates):
        collection.add(card)
    players.tap("Collection", "Gates")
    players.check("collection")
    players.tap("Next", "Search")
    players.type("ember")
    players.tap("OK", "Ember", "Haos", "7", "0", "OK", "More")
    players.check("piece-more")
    players.tap("Close")
    players.check("piece")
    players.tap("Save")
    assert collection.named("Ember").piece.bonus == {"pyrus": 100, "haos": -70}
    players.tap("Ember", "Remove", "Remove")
    assert not collection.items("ember")


def test_filtering_and_sorting(players, collection):
    for piece in (*RED.bakugan, *BLUE.bakugan, *catalogue.cards()[:60]):
        collection.add(piece)
    collection.looks.set_portrait(collection.add(RED.bakugan[0]).id, toy_photo("pyrus"))
    players.tap("Collection", "Order", "Highest G")
    assert [toy.g for toy in shown(players)] == [500, 400, 350, 350, 300, 300]
    players.check("toys")
    players.tap("Only haos")
    assert shown(players) == [BLUE.bakugan[0]]
    players.tap("Gates", "Only silver", "Set", "Set 48", "Order", "Best for Aquos")
    assert [card.bonus["aquos"] for card in shown(players)] == [200, 170, 120, 120, 110, 60, 50, 20]
    players.tap("Order", "Card number")
    assert [card.number for card in shown(players)] == [f"{n}/48" for n in range(1, 9)]


def test_several_catalogue_cards_are_added_at_once(players, collection):
    players.tap("Collection", "Gates", "From the catalogue", "Set", "Set 48", "Order", "Card number")
    players.tap("Fire Pit", "Dusk", "Tsunami", "Dusk")
    players.check("catalogue")
    players.tap("Search")
    players.type("36/48")
    players.tap("OK", "Blaze", "Back", "Cancel")
    assert not collection.items()
    players.tap("Add")
    assert [item.piece for item in collection.items()] == [
        *map(catalogue.numbered, ("1/48", "4/48", "36/48"))
    ]


def test_a_new_gates_bonuses_are_typed_in_one_run_beside_its_photo(players, collection):
    face = printed(Print.any(random := np.random.default_rng(3)), Design.any(random), 4)
    item = collection.add(GateCard("Marsh", unknown=frozenset(Attribute)))
    collection.looks.set_portrait(item.id, face[::-1, ::-1].copy())
    players.tap("Collection", "Gates", "Marsh", "Type", "Silver", "Pyrus", "Turn the picture")
    players.check("bonus-with-photo")
    for amount in (10, 20, 0, 40, -50, 60):
        players.number(amount)
    players.tap("Save")
    bonus = dict(zip(Attribute, (10, 20, 0, 40, -50, 60), strict=True))
    assert collection.item(item.id).piece == GateCard("Marsh", bonus, kind="silver")
    kept = collection.looks.portrait(item.id)
    assert cv2.absdiff(kept, cv2.resize(face[..., :3], kept.shape[1::-1])).mean() < 15


@pytest.mark.parametrize(
    "piece",
    [RED.bakugan[0], RED.gates[0], BLUE.abilities[0], *(SupportPiece("Aid", kind) for kind in SupportKind)],
    ids=lambda piece: getattr(piece, "kind", "") or piece.name,
)
def test_every_part_of_a_form_can_be_asked_for(players, piece):
    players.app.show(form := PieceSheet(players.app, piece))
    for name in itertools.chain(*asked(piece)):
        form._ask(name)
        assert players.app.front.title == part(piece, name).question
        players.app.front.close()


def test_the_wordiest_card_fits_its_form(players):
    card = max(catalogue.cards(), key=lambda card: len(card.text) + 1.5 * len(catalogue.doubt(card)))
    players.app.show(PieceSheet(players.app, card))
    players.check("wordy-card")


def test_a_trap_is_typed_in(players, collection):
    players.tap("Collection", "Support", "Type it in", "Attributes inside", "Haos", "Aquos", "OK")
    players.tap("Attribute", "Pyrus")
    players.check("trap")
    players.tap("Save")
    assert [(e.piece.kind, e.piece.inside) for e in collection.items()] == [("trap", ("aquos", "haos"))]


def test_a_battle_gears_abilities_are_typed_in(players, collection):
    players.tap("Collection", "Support", "Type it in", "Type", "Battle Gear", "Its gates", "Gold")
    players.check("gear-gates")
    players.tap("OK", "Add an ability", "Attribute", "Haos", "What it does", "Add a rule", "Add or lose G")
    players.tap("Just 100", "Always", "Done")
    players.check("gear-ability")
    players.tap(
        "Done", "Add an ability", "Done", "Add an ability", "Done", "Ability 2", "Remove", "G it adds"
    )
    players.number(80)
    players.check("gear")
    players.tap("Save")
    abilities = AbilityCard("Ability 1", effect="add 100", attribute="haos"), AbilityCard("Ability 3")
    assert [item.piece for item in collection.items()] == [
        SupportPiece("Support piece", "battle-gear", 80, gates=("gold",), abilities=abilities)
    ]


def test_a_deck_says_what_is_missing_or_doubled_as_it_is_built(players, collection):
    for piece in (
        *RED.bakugan,
        *map(catalogue.numbered, ("1/48", "2/48", "9/48", "18/48", "31/48", "36/48")),
    ):
        collection.add(piece)
    players.tap("Collection", "Decks", "Add")
    players.type(LONG_NAMES[1])
    players.tap("OK")
    players.check("deck-empty")
    players.tap("Add: Bakugan", "Drago", "Add: Bakugan")
    assert "Drago" not in players.targets()
    players.check("deck-pick")
    players.tap("Gorem", "Add: Silver gate")
    assert [card.kind for card in shown(players)] == ["silver"] * 2
    players.tap("Fire Pit", "Add: any Gate Card", "Muddy Ground")
    assert players.says("2 silver gates, and room for 1. Missing: 1 Bakugan, 1 gold gate, 1 copper")
    players.check("deck-unready")
    players.tap("Fire Pit", "Take it out", "Add: Bakugan", "Siege", "Add: Gold gate", "Gargonoid")
    players.tap("Add: Copper gate", "Duck & Win", "Add: Red Ability Card", "Evil Power")
    players.tap("Add: Blue Ability Card", "Blaze", "Add: Green Ability Card", "From the catalogue", "Search")
    players.type("48/48")
    players.tap("OK", "Haos", "Add", "Haos", "Muddy Ground", "Swap it", "Fire Pit")
    assert players.says("Ready for Three Gates!")
    players.tap("Rename")
    players.type("Mia")
    players.tap("OK")
    players.check("deck")
    players.tap("Game", "Big Game")
    players.check("deck-big")
    players.tap("Back")
    assert players.says("Not ready for Big Game")
    players.check("decks")
    (deck,) = collection.decks()
    assert (deck.name, [item.piece.name for item in deck.items[:4]]) == (
        "Mia",
        ["Drago", "Gorem", "Fire Pit", "Siege"],
    )


def test_a_deck_is_played(players, collection):
    collection.keep_deck(LONG_NAMES[1], (*RED.bakugan, RED.gates[0]))
    players.tap("Play", "Arena", "Deck for Player 1", LONG_NAMES[1])
    assert {"Drago", "Gorem", "Siege", "Deck: 1 card"} <= {*players.texts()}


def test_importing_backing_up_and_restoring(players, collection):
    shutil.copy(Path(__file__).parents[3] / "docs/examples/collection.csv", export_path("mine.csv"))
    players.tap(
        "Collection", "Files", "Back up everything", "OK", "Files", "Import a spreadsheet", "mine.csv"
    )
    assert players.says("5 added")
    rows = "".join(f"{name},3,$12,x\n" for name in ("Dragonoid", "Préyas", "Lava Lake", "Twin Cannon"))
    export_path("more.csv").write_text(f"Name,Qty,Paid,Deck: Mia\n{rows}", "utf-8")
    players.tap("OK", "Files", "Import a spreadsheet", "more.csv")
    assert players.says("Dragonoid: copies from 2 to 3")
    players.typed.append("copies")  # A sheet's headings are the same in every language.
    players.check("imported")
    players.tap("OK", "Files", "Restore a backup", "bakuref-backup.zip", "Restore")
    assert (players.says("before-restore.zip"), len(collection)) == (True, 0)
