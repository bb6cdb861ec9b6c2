"""What the players name once, the referee knows by itself."""

from dataclasses import replace

import cv2
import numpy as np

from companion import rules
from companion.collection import Memory
from companion.referee.referee import Referee
from companion.rules import Choose, GateCard, Play, Resolve, Reveal
from companion.store import Store
from models.scene.faces import card_set
from models.scene.faces_seen import as_flipped
from tests.support.calls import laid, stand
from tests.support.decks import BLUE, RED
from tests.support.first_games import blank
from tests.support.toy_trials import stands
from vision.observations import Kind, Observation


def in_battle(store):
    referee = Referee(rules.start("arena", [RED, BLUE]), recogniser=Memory(store), attended=True)
    picture = np.full((128, 128, 3), 90, np.uint8)
    for card in range(1, 5):
        referee.see(Observation(0, Kind.CARD_LAID, card_id=card))
    for t, colour in enumerate(("pyrus", "haos")):
        referee.see(Observation(t, Kind.STAND, card_id=1, colours={colour: 1}, open=1, picture=picture))
    referee.tap(Reveal("1", "Ember"))
    return referee


def test_an_ability_card_laid_face_up_is_tapped_in_once_and_then_plays_itself():
    random = np.random.default_rng(1)
    (face,) = card_set(1, random)
    sharp = cv2.cvtColor(cv2.resize(face, (60, 95), interpolation=cv2.INTER_AREA), cv2.COLOR_BGR2BGRA)
    with Store.in_memory() as store:
        first, second = in_battle(store), in_battle(store)
        (call,) = first.see(Observation(9, Kind.CARD_LAID, card_id=5, face=sharp, face_up=0.9))
        assert "tap it in" in str(call.says[0])
        first.tap(Play("Blue", "Flash"))
        second.see(Observation(9, Kind.CARD_LAID, card_id=5, face=as_flipped(face, random), face_up=0.9))
    assert ([each.total for each in second.game.sums], second.open_questions) == ([400, 400], [])


def test_a_toy_whose_colour_is_seen_otherwise_each_time_is_the_one_that_was_rolled_before():
    (first, _), (rival, _), (again, _) = stands(3, 3)

    def rolled(seen, t, colour, card):
        return replace(stand(colour, card), t=t, picture=seen.picture, behind=seen.behind)

    with Store.in_memory() as store:
        referee = Referee(blank([RED, BLUE], "arena"), recogniser=Memory(store), attended=True)
        for seen in (*map(laid, (1, 2, 3, 4)), rolled(first, 2, "haos", 1)):
            referee.see(seen)
        referee.answer(referee.open_questions[-1], 0)
        referee.see(rolled(rival, 4, "haos", 1))
        for move in Choose("Blue", "300"), Choose("Red", "500"), Reveal("1", GateCard("Plain")), Resolve():
            referee.tap(move)
        referee.see(rolled(again, 9, "aquos", 2))
        assert str(referee.game.whose(referee.game.gate("2").standing)) == "Red's Haos 500"
        assert [len(Memory(store).toy_looks(toy, True)) for toy in Memory(store).known_toys()] == [1, 1]
