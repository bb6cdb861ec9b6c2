"""`bakuref judge`."""

from argparse import Namespace
from collections import Counter
from collections.abc import Mapping
from pathlib import Path

from companion.cli.loading import opened_table
from companion.cli.output import advance, progress, show, warn
from companion.cli.score import played
from companion.judging.calls import Calls
from companion.judging.scorecard import Scorecard, scorecard
from companion.judging.truth import Truth, read_truth
from companion.live.loop import Moment
from companion.live.unattended import referee_through
from companion.match_file import Match, read_match


def run(options: Namespace) -> None:
    games = [(folder, read_truth(folder), _true_match(folder)) for folder in options.folders]
    totals: Counter[str] = Counter()
    for folder, truth, match in games:
        card = _judged(folder, truth, match, options.rig)
        totals.update(card.figures())
        faults, verdict = list(card.faults()), "right" if card.score_right else "wrong"
        lines = [f"{folder}: the score is {verdict}", *(f"  {each}" for each in faults)]
        show(options.json, {"folder": str(folder)} | card.figures() | {"faults": faults}, lines)
    show(options.json, totals, ["", *_in_words(totals)])


def _true_match(folder: Path) -> Match:
    match = read_match(path := folder / "played.json")
    list(played(match, path))
    return match


def _judged(folder: Path, truth: Truth, match: Match, rig: Path | None) -> Scorecard:
    calls, video = Calls(truth), str(folder / "video.mp4")
    options = Namespace(source=video, match=folder / "match.json", rig=rig, mat=None, scoreboard=False)
    with opened_table(options) as (table, _), progress(table.source.seconds) as bar:

        def shown(moment: Moment) -> None:
            calls.see(moment)
            advance(bar, moment.t)

        loop = referee_through(table, lambda state: warn([str(state.trouble)] * bool(state.trouble)), shown)
    if loop.failure:
        raise loop.failure
    return scorecard(match, table.referee, calls)


def _in_words(totals: Mapping[str, int]) -> list[str]:
    lines = (
        "Scores right with nobody answering: {scores_right} of {games}",
        "Wrong with no doubt shown: {wrong_with_no_doubt}",
        "Rolls right: {rolls_right} of {rolls}",
        "Questions that it would have asked: {questions}",
        "Cards, rolls and other events that the camera called: {events_called} of {events}",
        "False calls: {false_calls}, of which rolls that it was sure of: {sure_and_wrong}",
    )
    return [line.format_map(totals) for line in lines]
