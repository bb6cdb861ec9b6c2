"""What a first game costs with a camera, from an empty data folder to the final page."""

import random
from dataclasses import replace

import cv2
import numpy as np

from companion.collection import Collection, Sort
from models.scene.faces_seen import as_flipped
from tests.support import printed_cards
from tests.support.counted_game import CARDS, END, INTRODUCTION, MOVES, TRUE, answer
from tests.support.decks import scores
from tests.support.first_games import NEW_TOY
from tests.support.observed import Observed
from vision.observations import Kind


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
        for question in players.match.state.questions:
            toys = [
                f"{e.bakugan.attribute.title()} {e.bakugan.g}"
                for e in true.on_field(question.subject.seat or 0)
            ]
            said = [each for each in ("Player 1", *toys, NEW_TOY) if each in map(str, question.answers)]
            assert said, question
            players.tap(players.find(said[0], -1))
    assert (players.game.finished, scores(players.game)) == (True, scores(END))
    assert {item.piece.name for item in Collection(players.app.store).items(sort=Sort.GATE)} == {
        e.name for e in CARDS.values()
    }
    print(f"With a camera: {players.taps} taps")
    assert players.taps <= 30
