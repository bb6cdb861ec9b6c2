from pathlib import Path

import cv2
import numpy as np
import pytest

from calibration.rig import Rig, RigError
from calibration.rig_file import read_rig
from calibration.view import View
from models.scene.camera import Pinhole

STORED = Path(__file__).with_name("rig-v1.json")
POINTS = ["200,100", "1080,100", "1240,680", "40,680"]


@pytest.fixture
def calibrate(bakuref, tmp_path):
    picture = tmp_path / "table.png"
    cv2.imwrite(str(picture), np.zeros((720, 1280, 3), np.uint8))

    def run(points=POINTS, field="760x400"):
        return bakuref(
            "calibrate",
            "corners",
            picture,
            "--points",
            *points,
            "--field",
            field,
            "--out",
            tmp_path / "rig.json",
        )

    return run


def test_the_command_writes_the_stored_format(calibrate, tmp_path):
    assert calibrate()[0] == 0
    assert read_rig(tmp_path / "rig.json") == read_rig(STORED)
    assert View.of(read_rig(STORED)).to_table((1240, 680)) == pytest.approx([760, 400], abs=0.01)


def test_a_corner_may_be_just_out_of_view(calibrate, tmp_path):
    assert calibrate([*POINTS[:3], "-20,680"])[0] == 0
    assert read_rig(tmp_path / "rig.json").corners[3] == (-20, 680)


@pytest.mark.parametrize(
    ("points", "field", "cause"),
    [
        ([POINTS[n] for n in (0, 2, 1, 3)], "760x400", "crossed"),
        (["0,0", "300,0", "600,0", "0,400"], "760x400", "one line"),
        ([*POINTS[:3], "200,100"], "760x400", "same place"),
        ([*POINTS[:3], "40,6800"], "760x400", "outside the 1280x720 picture"),
        ([*POINTS[:3], "nan,1"], "760x400", "not a pixel"),
        (POINTS, "76x40", "millimetres"),
    ],
)
def test_bad_corners_are_refused_and_the_saved_rig_is_left_alone(calibrate, tmp_path, points, field, cause):
    (tmp_path / "rig.json").write_bytes(STORED.read_bytes())
    status, _, err = calibrate(points, field)
    assert status == 2
    assert cause in err
    assert (tmp_path / "rig.json").read_bytes() == STORED.read_bytes()


def test_another_resolution_is_rescaled_and_another_shape_refused():
    assert read_rig(STORED).resized((640, 360)).corners[0] == (100, 50)
    with pytest.raises(RigError, match="calibrate again"):
        read_rig(STORED).resized((640, 480))


@pytest.mark.parametrize("elevation", [30, 45, 70, 90])
@pytest.mark.parametrize("turn", [0, 25, 90])
def test_the_spot_under_a_raised_point_is_found(elevation, turn):
    camera = Pinhole((1280, 720), (760, 400), elevation, turn)
    view = View.of(Rig(camera.size, tuple(map(tuple, camera.corners)), (760, 400)))
    assert view.to_table(camera.pixel((600, 90), 25), 25) == pytest.approx([600, 90], abs=1)
    assert view.px_per_mm((600, 90)) == pytest.approx(camera.px_per_mm((600, 90)), rel=0.08)
    assert not view.mirrored
