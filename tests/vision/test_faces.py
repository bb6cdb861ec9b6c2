import cv2
import numpy as np
import pytest

from models.scene.cards import card_face
from vision.faces import recognise, upright

FACES = {n: card_face(f"Gate {n}", {}, 100, np.random.default_rng(n)) for n in range(12)}


def as_filmed(face):
    """Small, dim, blurred, glaring, and with a corner hidden by a toy."""
    small = cv2.GaussianBlur(cv2.resize(face, (60, 95), interpolation=cv2.INTER_AREA), (0, 0), 1)
    glare = np.linspace(0, 70, 95)[:, None, None]
    seen = np.dstack([np.clip(0.6 * small + glare, 0, 255), np.full((95, 60), 255)]).astype(np.uint8)
    seen[:25, :25] = (0, 0, 255, 0)
    return seen


@pytest.mark.parametrize("n", FACES)
def test_a_face_is_known_either_way_up(n):
    assert recognise(as_filmed(np.rot90(FACES[n], 2 * n).copy()), FACES) == [n]


@pytest.mark.parametrize("n", FACES)
def test_a_face_that_is_in_no_deck_is_not_taken_for_one_that_is(n):
    assert len(recognise(as_filmed(FACES[n]), {m: FACES[m] for m in FACES if m != n})) != 1


def test_twins_are_both_offered():
    assert set(recognise(as_filmed(FACES[0]), {"a": FACES[0], "b": FACES[0], "c": FACES[1]})) == {"a", "b"}


def test_a_photo_taken_sideways_will_do():
    assert recognise(
        as_filmed(FACES[3]), {n: upright(np.rot90(face).copy()) for n, face in FACES.items()}
    ) == [3]
