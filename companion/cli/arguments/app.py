"""The tablet app."""

from pathlib import Path

from companion.cli.arguments.common import SOURCE, Commands, add_rig, command


def add(commands: Commands) -> None:
    play = command(commands, "play", "open the tablet app", json=False)
    play.add_argument("source", nargs="?", metavar="SOURCE", help=SOURCE)
    play.add_argument("--match", type=Path, help="the players and their decks")
    add_rig(play)
