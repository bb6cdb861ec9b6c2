"""The judge's figures for a folder of games."""

import json
from collections import Counter, defaultdict

from companion.common.errors import InputError
from companion.common.files import read_json, write_json
from tests.simulator.judge import judge

VERSION = 1
_NAMES = {"listed": "Cards listed", "unlisted": "No card listed", "mat": "Cards listed, and the mat"}
_COLUMNS = (
    ("Scores right", "{scores_right} of {games}"),
    ("Every battle too", "{battles_right_too}"),
    ("Unfinished", "{unfinished}"),
    ("Wrong, no doubt shown", "{wrong_with_no_doubt}"),
    ("Rolls right", "{rolls_right} of {rolls}"),
    ("Questions", "{questions}"),
)


def report(root, seeds, ways, keep, *, alone, faults):
    folders = [path.parent for path in sorted(root.glob("footage/[0-9]*-*/truth.json"))]
    folders = [each for each in folders if not seeds or int(each.name.split("-")[0]) in seeds]
    if len(folders) < max(len(set(seeds)), 1):
        raise InputError(f"{root}: those games are not in it; `film` makes them")
    kept = read_json(keep, 10**8) if keep and keep.exists() else {"version": VERSION, "games": {}}
    if not isinstance(kept, dict) or kept.get("version") != VERSION or "games" not in kept:
        raise InputError(f"{keep}: it does not hold this judge's figures; name a new file")
    runs = {
        f"{_NAMES[way]}, {'true answers' if answered else 'nobody answering'}": (way, answered)
        for way in ways
        for answered in (False, True)[: 2 - alone]
    }
    for folder in folders:
        marks = kept["games"].setdefault(folder.name, {})
        if wanted := {run: name for name, run in runs.items() if name not in marks}:
            marks |= {wanted[run]: _marked(folder, *each) for run, each in judge(folder, wanted).items()}
            if keep:
                write_json(keep, kept)
        _show_game(folder.name, {name: marks[name] for name in runs}, faults)
    _show_totals({folder.name: kept["games"][folder.name] for folder in folders}, list(runs))


def _marked(folder, card, asked):
    """With the count of rolls, and of wrong ones, that showed each habit of the physics."""
    events = json.loads((folder / "truth.json").read_text())["events"]
    rolls = [event["how"] or ["plain"] for event in events if "how" in event]
    return {
        "figures": card.figures(),
        "faults": [*card.faults(), *(f"Asked at {each}" for each in asked)],
        "rolls": Counter(how for roll in rolls for how in roll),
        "wrong": Counter(how for number, _ in card.rolls.wrong for how in rolls[number - 1]),
    }


def _show_game(game, marks, faults):
    def verdict(figures):
        wrong = "WRONG IN SILENCE" if figures["wrong_with_no_doubt"] else "wrong"
        rolls = "{rolls_right}/{rolls} rolls, {questions} asked".format_map(figures)
        return f"{'right' if figures['scores_right'] else wrong} ({rolls})"

    print(f"{game}: " + "; ".join(verdict(each["figures"]) for each in marks.values()), flush=True)
    said = set()
    for name, each in marks.items() if faults else ():
        if new := [fault for fault in each["faults"] if fault not in said]:
            print(f"  {name}", *(f"    {fault}" for fault in new), sep="\n", flush=True)
        said.update(new)


def _show_totals(games, names):
    totals, rolls, wrong = defaultdict(Counter), Counter(), Counter()
    for game, marks in games.items():
        for name in names:
            totals[name].update(marks[name]["figures"])
        totals[game.split("-", 1)[1]].update(marks[names[0]]["figures"])
        rolls.update(marks[names[0]]["rolls"])
        wrong.update(marks[names[0]]["wrong"])
    print(f"\n| {len(games)} simulated games, no rig | " + " | ".join(title for title, _ in _COLUMNS) + " |")
    print("|---" * (1 + len(_COLUMNS)) + "|")
    for name, figures in totals.items():
        title = name if name in names else f"The first row's games of {name}"
        print(f"| {title} | " + " | ".join(cell.format_map(figures) for _, cell in _COLUMNS) + " |")
    first = totals[names[0]]
    print("\nIn the first row, the camera called {events_called} of {events} events.".format_map(first))
    print("False calls: {false_calls}. Rolls called sure and wrong: {sure_and_wrong}.".format_map(first))
    print("Its wrong rolls: " + ", ".join(f"{how} {wrong[how]} of {n}" for how, n in rolls.most_common()))
