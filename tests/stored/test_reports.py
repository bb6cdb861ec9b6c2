"""Every report in `reports` must be refereed to the moves that its players left."""

import json
from pathlib import Path

import pytest

REPORTS = sorted((Path(__file__).parent / "reports").glob("*.json"))


@pytest.mark.parametrize("report", REPORTS, ids=lambda path: path.stem)
def test_a_report_replays_to_its_moves(bakuref, report):
    assert json.loads(bakuref("replay", report, "--json")[1].splitlines()[-1])["same_moves"]


def test_unaided_it_shows_what_the_players_had_to_put_right(bakuref):
    status, out, err = bakuref("replay", REPORTS[0], "--unaided")
    assert (status, "Which of Red's Bakugan" in out, "not those" in err) == (0, True, True)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 2}, "newer Bakuref"),
        ({"format": None}, "not a report"),
        ({"journal": [{"t": 1, "sighting": {"seen": {"t": 1, "kind": "at_rest"}}}]}, "line 1"),
        ({"journal": [{"t": "NaN", "order": "undo"}]}, "out of range"),
        (
            {"journal": [{"t": 1, "answer": {"subject": {"topic": "rider", "seat": 9}, "value": ""}}] * 2},
            None,
        ),
        ({"journal": [{"t": 1, "resumption": {"taps": [{"move": {"do": "resolve"}}]}}]}, "line 1"),
    ],
)
def test_a_spoilt_report_is_refused_by_name(bakuref, tmp_path, change, cause):
    (path := tmp_path / "spoilt.json").write_text(json.dumps(json.loads(REPORTS[0].read_text()) | change))
    status, _, err = bakuref("replay", path)
    assert status == 0 if cause is None else (status, "spoilt.json" in err, cause in err) == (2, True, True)


def test_a_report_that_an_editor_saved_as_utf_16_replays(bakuref, tmp_path):
    (path := tmp_path / "saved.json").write_text(REPORTS[0].read_text(), "utf-16")
    assert bakuref("replay", path) == bakuref("replay", REPORTS[0])


@pytest.mark.parametrize("number", [7, 10**20])
def test_a_match_that_is_not_there_is_refused_by_its_number(bakuref, number):
    status, _, err = bakuref("replay", number)
    assert (status, str(number) in err) == (2, True)
