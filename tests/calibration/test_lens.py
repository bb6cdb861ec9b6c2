import json

import cv2
import numpy as np
import pytest

from calibration import profiles
from calibration.arrays import rectangle
from calibration.boards.lens import LensViews
from calibration.boards.patterns import Board, Chessboard
from calibration.distortion import Distortion
from calibration.rig import Rig, RigError, Side
from tests.calibration.boards import bent, camera_at, held_up, lens_of, on_table

SIZE = (960, 540)
LENS = lens_of(-0.25, SIZE)


@pytest.fixture(scope="module")
def views(tmp_path_factory):
    folder = tmp_path_factory.mktemp("views")
    for n, picture in enumerate(held_up(LENS, 8, SIZE)):
        cv2.imwrite(str(folder / f"view{n}.bmp"), picture)
    return sorted(folder.iterdir())


def test_our_distortion_is_opencvs_and_undoes_itself():
    pixels = np.random.default_rng(0).uniform((0, 0), SIZE, (50, 2))
    distortion = Distortion(LENS, SIZE)
    assert distortion.bent(pixels) == pytest.approx(bent(pixels, LENS), abs=0.01)
    assert distortion.straightened(distortion.bent(3 * pixels)) == pytest.approx(3 * pixels, abs=0.01)


def test_the_lens_is_measured_and_kept_and_useless_views_are_named(bakuref, views, tmp_path):
    corners = tuple(map(tuple, (rectangle((400, 200)) + 30).tolist()))
    profiles.save(Rig((480, 270), corners, seats=(Side.TOP, Side.LEFT)), profiles.profile_path("den"))
    cv2.imwrite(str(tmp_path / "blank.png"), np.zeros((*SIZE[::-1], 3), np.uint8))
    cv2.imwrite(str(tmp_path / "small.png"), np.zeros((100, 100, 3), np.uint8))
    (tmp_path / "words.png").write_text("not a picture")
    useless = [*(tmp_path / f"{name}.png" for name in ("blank", "small", "words", "absent")), views[0]]
    status, out, err = bakuref("calibrate", "lens", *views, *useless, "--out", "Den", "--json")
    said, rig = json.loads(out), profiles.load("den")
    assert (status, said["used"], said["skipped"]) == (0, len(views), list(map(str, useless)))
    assert all(f"{path}: skipped" in err for path in useless)
    assert said["fx"] == rig.lens.focal == pytest.approx(LENS.focal, rel=0.01)
    assert rig.lens.radial[0] == pytest.approx(LENS.radial[0], abs=0.02)
    assert 0.4 < said["coverage"] <= 1
    assert (rig.picture, rig.corners[0], rig.seats) == (SIZE, (60, 60), (Side.TOP, Side.LEFT))


def test_too_few_views_leave_the_rig_alone(bakuref, views):
    profiles.save(Rig(lens=lens_of(0.1)), profiles.profile_path("table"))
    status, _, err = bakuref("calibrate", "lens", views[0].with_name("view[01]*.bmp"), "--out", "table")
    assert (status, "too few usable views: 2" in err) == (2, True)
    assert profiles.load("table") == Rig(lens=lens_of(0.1))


def test_a_board_that_is_only_slid_about_tells_no_lens():
    views, picture = LensViews(Board()), on_table(camera_at(90, size=SIZE), lens_of(0, SIZE))
    for shift in range(-200, 201, 100):
        views.add(str(shift), np.roll(picture, shift, 1))
    with pytest.raises(RigError, match="tilt"):
        views.fit()


def test_a_moving_board_is_taken_only_once_it_is_still(views):
    taken, (first, second) = LensViews(Board()), (cv2.imread(str(path)) for path in views[:2])
    for picture in (first, second):
        with pytest.raises(RigError, match="still"):
            taken.add("live", picture, only_if_still=True)
    taken.add("live", second, only_if_still=True)
    with pytest.raises(RigError, match="move or tilt"):
        taken.add("live", second, only_if_still=True)
    assert len(taken) == 1


def test_a_chessboard_is_found_in_a_large_photo():
    squares = np.kron(np.indices((7, 10)).sum(0) % 2, np.ones((160, 160))).astype(np.uint8)
    photo = cv2.GaussianBlur(np.pad(200 * squares + 20, 200, constant_values=220), (0, 0), 2)
    pixels = Chessboard((9, 6)).find(photo).pixels
    assert [*pixels.min(0), *pixels.max(0)] == pytest.approx([359.5, 359.5, 1639.5, 1159.5], abs=0.1)
