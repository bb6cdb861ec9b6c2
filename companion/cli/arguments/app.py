"""The tablet app, and the matches that it keeps."""

import argparse
from pathlib import Path

from companion.cli.arguments.common import SOURCE, Commands, add_mat, add_rig, add_scoreboard, command, count

_LISTS = ("matches", "players", "toys")
_STATISTICS = ("toys", "cards", "decks", "rivals", "rating", "sets")


def add(commands: Commands) -> None:
    play = command(commands, "play", "open the tablet app", json=False)
    record = command(commands, "record", "play, and save the video with its calls and corrections")
    record.add_argument("--out", type=Path, required=True, metavar="FOLDER", help="a new folder")
    record.add_argument("--terminal", action="store_true", help="referee with no app, and so no corrections")
    for app in (play, record):
        app.add_argument(
            "source", nargs="?", metavar="SOURCE", help=f"{SOURCE}; by default, the app's own choice"
        )
        app.add_argument("--match", type=Path, help="start at once, from this file's decks and moves")
        add_rig(app)
        add_mat(app)
        add_scoreboard(app)
        app.add_argument(
            "--controls", action="store_true", help="let tablets and phones on the Wi-Fi play too"
        )
        app.add_argument("--full-screen", action="store_true", help="fill the screen, as F11 does")

    history = command(commands, "history", "list, replay or export the matches played in the app")
    history.add_argument(
        "what",
        nargs="?",
        default="matches",
        type=_subject,
        metavar="WHAT",
        help=f"{', '.join(_LISTS)}, or a match's number",
    )
    history.add_argument("--last", type=count, metavar="N", help="only the latest N matches")
    history.add_argument("--out", type=Path, help="write a .csv file, or one match as a .json match file")

    stats = command(commands, "stats", "show wins and stand rates, ratings over time, or the sets owned")
    stats.add_argument("what", type=str.lower, choices=_STATISTICS)
    stats.add_argument("--player", metavar="NAME", help="only that player's")
    stats.add_argument("--out", type=Path, metavar="FILE.csv", help="write them to a file")

    replay = command(commands, "replay", "referee a stored match or a report again, from its observations")
    replay.add_argument("what", type=_stored, metavar="WHAT", help="a match's number, or a report's file")
    replay.add_argument(
        "--unaided", action="store_true", help="leave out all that the players tapped and answered"
    )

    report = command(commands, "report", "write a stored match's observations and corrections, with the log")
    report.add_argument("number", type=count, metavar="N", help="the match's number")
    report.add_argument("--out", type=Path, required=True, metavar="FILE.json", help="the file to write")


def _subject(text: str) -> str | int:
    if text.lower() in _LISTS:
        return text.lower()
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"{text!r} is not {', '.join(_LISTS)} or a match's number")
    return count(text)


def _stored(text: str) -> int | Path:
    return count(text) if text.isdecimal() else Path(text)
