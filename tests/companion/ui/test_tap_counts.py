"""What a first Arena game of 19 rolls and 3 battles costs, from an empty data folder to the final page."""

import random
from dataclasses import replace

import cv2
import numpy as np

from companion import rules
from companion.collection import Collection, Sort
from companion.rules import Attribute, Bakugan, GateCard, Lay, Player, Resolve, Roll, Stay
from companion.rules.flow.laying import laid
from companion.rules.state import Print
from models.scene.faces_seen import as_flipped
from tests.support import printed_cards
from tests.support.decks import play, scores
from tests.support.first_games import NEW_TOY
from tests.support.observed import Observed
from tests.support.scenes import random_moves
from vision.observations import Kind

PYRUS, AQUOS, SUBTERRA, HAOS, DARKUS, VENTUS = Attribute


def gate(name, hsp, *bonuses, doubles=None):
    return GateCard(name, dict(zip(Attribute, bonuses, strict=True)), hsp, doubles=doubles)


TRUE = rules.start(
    "arena",
    [
        Player(
            "Player 1",
            (Bakugan("Saurus", PYRUS, 450), Bakugan("Siege", HAOS, 380), Bakugan("Skyress", VENTUS, 520)),
            (
                gate("Cinder Hill", 350, 120, -50, 80, 0, 210, 40),
                gate("Old Quarry", 150, 30, 60, 250, -20, 90, 110),
                gate("Hot Spring", 200, 180, 140, -70, 50, 0, 20, doubles="Saurus"),
            ),
        ),
        Player(
            "Player 2",
            (Bakugan("Preyas", AQUOS, 470), Bakugan("Reaper", DARKUS, 410), Bakugan("Gorem", SUBTERRA, 340)),
            (
                gate("Salt Lake", 300, -40, 230, 10, 70, 160, 90),
                gate("Night Road", 350, 60, 0, 130, -80, 270, 150),
                gate("High Wind", 100, 90, 20, -30, 190, 50, 240),
            ),
        ),
    ],
)
MOVES = random_moves(TRUE, random.Random(131))[0]
END = play(TRUE, *MOVES)
CARDS = {each.label: each.card for each in laid(END)}
INTRODUCTION = ("Next", "Next", "Let's roll!")


def test_the_game_is_of_that_length():
    assert (sum(isinstance(move, Roll) for move in MOVES), len(END.comparisons), len(CARDS)) == (19, 3, 6)


def answer(players, true):
    """Whatever the screen asks, off the true toys and cards. A known piece's tile is used where it shows."""
    while players.panel:
        ask, choice = players.panel.ask, players.panel.ask.choice
        card, fighters = CARDS.get(ask.gate), true.battle.fighters if true.battle else ()
        toy = next((each.bakugan for each in fighters if choice and each.seat == choice.seat), None)
        if not choice:
            tiles = [each for each in players.panel._asked.cards[:4] if each.hsp == card.hsp]
            fit = [e for e in tiles if all(card.bonus[a] == n for a, n in e.bonus.items())]
            best = max(fit, key=lambda each: len(each.bonus), default=None)
            players.tap(players.find(best.name, tiles.index(best)) if best else str(card.hsp))
        elif choice.toy:
            players.tap(toy.attribute.title()) if choice.options else players.give(toy.g)
        elif choice.about is Print.BONUS:
            players.give(card.bonus[choice.column])
        elif choice.about is Print.TEXT:
            players.tap("Doubles for a toy" if card.doubles else "Nothing")
        else:
            own = [true.seats[each.seat].name for each in fighters if each.bakugan.name == card.doubles]
            players.tap(own[0] if own else "Neither")


def by_touch(players):
    true = play(TRUE, *MOVES[:4])
    for move in MOVES[4:]:
        before, true = true, rules.apply(true, move)
        if isinstance(move, Lay):
            players.tap(f"{move.player} lays")
        elif isinstance(move, Stay):
            players.tap(f"Card {move.gate}")
        elif isinstance(move, Roll):
            players.tap(f"Card {move.gate}" if move.gate else "Miss")
            if players.app.sheets:
                seat = before.seat_of(move.player)
                toy = next(each for each in TRUE.seats[seat].player.bakugan if each.name == move.bakugan)
                deck = [e for e in players.game.seats[seat].hand if e.name in players.targets()]
                players.tap(max(deck, key=lambda each: (each.g == toy.g, not each.g)).name)
        elif isinstance(move, Resolve):
            players.tap("Finish")
        answer(players, true)


def test_by_touch_it_takes_70_and_a_rematch_40(players):
    players.tap("Play", "Arena", "Start!")
    players.settle()
    players.tap(*INTRODUCTION)
    by_touch(players)
    first = players.taps
    assert (players.game.finished, scores(players.game)) == (True, scores(END))
    players.check("first-final")
    collection = Collection(players.app.store)
    assert sorted(e.piece.hsp for e in collection.items(sort=Sort.GATE)) == sorted(
        e.hsp for e in CARDS.values()
    )
    fought = {each.lines[0].amount for sums in END.comparisons for each in sums}
    assert {each.piece.g for each in collection.items(sort=Sort.BAKUGAN)} == fought
    players.tap("Rematch!")
    by_touch(players)
    assert (players.game.finished, scores(players.game)) == (True, scores(END))
    assert len(collection.items(sort=Sort.GATE)) == 6
    print(f"By touch: {first} taps, and {players.taps - first} for the rematch")
    assert (first <= 70, players.taps - first <= 40) == (True, True)


def test_with_a_1080p_camera_it_takes_30(players, camera):
    chance, table = np.random.default_rng(1), Observed(TRUE, MOVES, random.Random(1))
    layout = printed_cards.plain_layout()
    camera.film(np.full((1080, 1920, 3), (90, 130, 170), np.uint8), (160, 120, 1760, 962))
    players.app.source, players.app.device_camera = None, lambda: camera
    players.tap("Play", "Arena", "Camera", "Choose a camera", "This tablet's camera", "Back", "Start!")
    players.settle()
    players.tap(*INTRODUCTION)
    for seen in table.seen:
        if seen.kind is Kind.CARD_FLIPPED:
            camera.paint(
                seen.card_id, face := printed_cards.printed(CARDS[table.gates[seen.card_id]], layout, chance)
            )
            seen = replace(seen, face=as_flipped(cv2.resize(face, (180, 285)), chance))
        camera.sees(seen)
        true = [game for t, game, _ in table.games if t <= seen.t][-1]
        answer(players, true)
        for question in players.app.page.state.questions:
            toys = [
                f"{e.bakugan.attribute.title()} {e.bakugan.g}"
                for e in true.on_field(question.subject.seat or 0)
            ]
            said = [each for each in ("Player 1", *toys, NEW_TOY) if each in question.answers]
            assert said, question
            players.tap(players.find(said[0], -1))
    assert (players.game.finished, scores(players.game)) == (True, scores(END))
    assert {item.piece.name for item in Collection(players.app.store).items(sort=Sort.GATE)} == {
        e.name for e in CARDS.values()
    }
    print(f"With a camera: {players.taps} taps")
    assert players.taps <= 30
