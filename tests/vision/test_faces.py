import cv2
import numpy as np
import pytest

from models.scene.faces import TWINS, Design, Print, card_set, printed
from models.scene.faces_seen import as_flipped
from tests.support.face_trials import album_of, strangers, trial
from vision.recognition.faces import Album, thumbnail
from vision.recognition.verdict import Verdict


@pytest.fixture(scope="module")
def faces():
    return card_set(12, np.random.default_rng(5))


def test_two_hundred_faces_with_near_twins():
    album, flips, outcomes = trial(1, scanned=False)
    assert outcomes["wrong"] == 0
    assert outcomes["right"] >= 180
    assert outcomes["right"] + outcomes["asked"] >= 198
    assert strangers(album, flips, range(0, 200, 8))["unknown"] >= 24


@pytest.mark.parametrize("kind", TWINS)
def test_a_twin_that_was_never_seen_is_asked_about(kind):
    random = np.random.default_rng(3)
    design, card = (
        Design("left", "box", (40, 30, 30), 0, tuple(Print.any(random).bonus), False, True),
        Print.any(random),
    )
    twin = cv2.resize(printed(card.twin(kind, random), design), (60, 95), interpolation=cv2.INTER_AREA)
    assert not album_of([printed(card, design)]).recognise(twin).sure


def test_twins_are_asked_about_when_a_toy_hides_their_difference(faces):
    hidden = cv2.cvtColor(faces[0], cv2.COLOR_BGR2BGRA)
    hidden[100:190, 50:130, 3] = 0
    other = faces[0].copy()
    other[110:180, 60:120] = 255 - other[110:180, 60:120]
    album = album_of([faces[0], other])
    assert set(album.recognise(hidden, closed=True).likely) == {0, 1}
    assert album.recognise(other) == Verdict((1,), sure=True)


def test_a_face_half_hidden_by_a_toy_is_still_offered(faces):
    random = np.random.default_rng(1)
    seen = as_flipped(faces[2], random)
    cv2.circle(seen, (30, 45), 19, (30, 30, 220, 0), -1)
    assert album_of(as_flipped(face, random) for face in faces).recognise(seen).likely[0] in (2, 3)


def test_a_smudged_face_is_sure_only_when_it_has_to_be_a_known_one(faces):
    smudged = cv2.circle(faces[1].copy(), (90, 140), 20, (255, 255, 255), -1)
    assert album_of(faces).recognise(smudged) == Verdict((1,))
    assert album_of(faces).recognise(smudged, closed=True) == Verdict((1,), sure=True)


def test_a_photo_taken_sideways_will_do(faces):
    album = album_of(np.rot90(face).copy() for face in faces)
    assert album.recognise(as_flipped(faces[4], np.random.default_rng(0))) == Verdict((4,), sure=True)


@pytest.mark.parametrize("closed", [False, True])
@pytest.mark.parametrize("colour", [(0, 0, 0, 255), (255, 255, 255, 255), (90, 20, 200, 0)])
def test_a_blank_or_hidden_face_is_unknown(faces, colour, closed):
    blank = np.full((95, 60, 4), colour, np.uint8)
    assert album_of([*faces, blank]).recognise(blank, closed=closed) == Verdict()
    assert Album().recognise(blank) == Verdict()


def test_only_the_likeliest_pictures_are_fetched(faces):
    album, fetched = Album(), []
    for n, face in enumerate(faces):
        album.add_stored(n, thumbnail(face), lambda n=n: fetched.append(n) or faces[n])
    assert album.recognise(faces[5]).likely == (5,)
    assert len(fetched) < 4


@pytest.mark.parametrize("shift", [(0, 8), (0, -8), (6, 0), (-5, 7)])
def test_a_face_is_known_though_its_outline_is_well_off(faces, shift):
    seen = np.roll(cv2.resize(faces[0], (60, 95), interpolation=cv2.INTER_AREA), shift, (1, 0))
    assert album_of(faces).recognise(seen).likely[:1] == (0,)
