"""The roster, and club nights."""

import argparse
from pathlib import Path

from companion.cli.arguments.common import Commands, NewTask, count, whole_number, with_tasks

_GAMES = ("arena", "quick", "three-gates", "life-gauge")


def add(commands: Commands) -> None:
    _add_roster(with_tasks(commands, "roster", "keep the players, with their decks and records"))
    _add_club(with_tasks(commands, "club", "run a club night"))


def _add_roster(task: NewTask) -> None:
    task("list", "list the players, with their records")
    task("show", "show a player's record, rivals and decks").add_argument("name", metavar="NAME")
    task("add", "add players").add_argument("names", nargs="+", metavar="NAME")
    task("remove", "remove a player who has never played").add_argument("name", metavar="NAME")
    for name, about, other in (
        ("rename", "rename a player in every match, club night and deck", "NEW"),
        ("merge", "give all that is one player's to another, for good", "INTO"),
    ):
        added = task(name, about)
        added.add_argument("name", metavar="NAME")
        added.add_argument("other", metavar=other)
    deck = task("deck", "give a player a deck from the collection, to bring to their next game")
    deck.add_argument("name", metavar="NAME")
    deck.add_argument("deck", metavar="DECK")
    deck.add_argument("--remove", action="store_true", help="take it from them instead")


def _add_club(task: NewTask) -> None:
    def of_a_night(name: str, about: str) -> argparse.ArgumentParser:
        added = task(name, about)
        added.add_argument("--night", type=count, metavar="N", help="an earlier night; by default the latest")
        return added

    new = task("new", "begin a club night: a round robin, unless --knockout")
    new.add_argument("names", nargs="+", metavar="NAME", help="3 to 32 players")
    new.add_argument("--knockout", action="store_true", help="the loser of each game is out")
    new.add_argument("--rules", type=str.lower, choices=_GAMES, default=_GAMES[0], help="the game to play")
    new.add_argument("--minutes", type=count, default=0, metavar="N", help="time each round")
    new.add_argument("--title", default="Club night")

    task("list", "list the club nights")
    of_a_night("show", "show the standings and who plays next")
    task("join", "add a late arrival, or bring back one who left").add_argument("name", metavar="NAME")
    task("leave", "let a player drop out").add_argument("name", metavar="NAME")

    call = task("next", "call a pairing to this table, so that their next match in the app counts")
    call.add_argument("names", nargs="*", metavar="NAME", help="one or both players; by default the next up")
    call.add_argument("--out", type=Path, metavar="MATCH.json", help="write a match file with their decks")

    result = of_a_night("result", "enter a result, or correct one")
    result.add_argument("winner", metavar="WINNER")
    result.add_argument("loser", metavar="LOSER")
    result.add_argument("--draw", action="store_true", help="neither won")
    result.add_argument(
        "--scores", type=whole_number(0, 999_999), nargs=2, metavar="N", help="in the order of the names"
    )

    undo = task("undo", "take a result back, so that the game is still to be played")
    undo.add_argument("names", nargs=2, metavar="NAME")

    clock = task("clock", "start, pause or reset the round's clock")
    clock.add_argument("order", choices=("start", "pause", "reset", "off"))
    clock.add_argument("--minutes", type=count, metavar="N", help="the length of each round from now on")

    task("end", "end the night as it stands")
    task("reopen", "go on with a night that was ended early")
    task("delete", "delete a night; its refereed matches stay").add_argument("night", type=count, metavar="N")

    export = of_a_night("export", "write the results as a page to print, or as CSV")
    export.add_argument("file", type=Path, metavar="FILE", help="ending in .html or .csv")
    export.add_argument("--games", action="store_true", help="in a CSV file, the games and not the standings")
