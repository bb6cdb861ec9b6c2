import json

import pytest

from companion.cli.mat import align
from companion.demo.filming import Film
from companion.demo.mat import mat_under
from firmware_bridge.settings import read_settings
from tests.calibration.rigs import table


@pytest.mark.parametrize("count", [4, 2])
def test_placed_toys_find_the_mat_under_the_camera(bakuref, monkeypatch, count):
    director = table(4, table="felt")
    toy = director.stage.add_toy("aquos")
    for at in [(310, 165), (445, 175), (420, 235), (335, 240)][:count]:
        director.place(0, toy, at)
        director.wait(0.5)
        director.lift(0, toy)
    film = Film(director, 15)
    monkeypatch.setattr(align, "open_source", lambda _: film)
    monkeypatch.setattr(align.profiles, "load", lambda _: film.rig)
    monkeypatch.setattr(align, "open_mat", lambda _: mat_under(director.stage))
    status, out, err = bakuref("mat", "align", "film", "--json")
    if count < 3:
        assert (status, "needs three" in err, read_settings().pairs) == (2, True, ())
    else:
        assert json.loads(out)["at"] == pytest.approx([296, 85], abs=12)
        assert len(read_settings().pairs) == 4
