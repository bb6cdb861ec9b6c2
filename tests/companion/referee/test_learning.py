"""What the players name once, the referee knows by itself."""

import cv2
import numpy as np

from companion import rules
from companion.collection import Memory
from companion.referee.referee import Referee
from companion.rules import Play, Reveal
from companion.store import Store
from models.scene.faces import card_set
from models.scene.faces_seen import as_flipped
from tests.support.decks import BLUE, RED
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
        assert "tap it in" in call.says[0]
        first.tap(Play("Blue", "Flash"))
        second.see(Observation(9, Kind.CARD_LAID, card_id=5, face=as_flipped(face, random), face_up=0.9))
    assert ([each.total for each in second.game.sums], second.open_questions) == ([400, 400], [])
