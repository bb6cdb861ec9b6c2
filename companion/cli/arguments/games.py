"""Refereeing and scoring in the terminal."""

from pathlib import Path

from companion.cli.arguments.common import SOURCE, Commands, add_mat, add_rig, add_scoreboard, command


def add(commands: Commands) -> None:
    demo = command(commands, "demo", "referee a built-in game, on screen if there is a display")
    demo.add_argument("--terminal", action="store_true", help="narrate even if there is a display")
    demo.add_argument("--mat", action="store_true", help="put an emulated magnet mat under the table")

    score = command(commands, "score", "play a match file's moves and print the score sheet")
    score.add_argument("match", type=Path, metavar="MATCH")

    cards = command(commands, "cards", "search the built-in cards")
    cards.add_argument(
        "words", nargs="*", metavar="WORD", help="a card's number, or words from its name or text"
    )

    referee = command(commands, "referee", "referee a game in the terminal")
    referee.add_argument("source", metavar="SOURCE", help=SOURCE)
    referee.add_argument("--match", type=Path, required=True, help="the players and their decks")
    add_rig(referee)
    add_mat(referee)
    add_scoreboard(referee)

    judge = command(commands, "judge", "score Bakuref against games that you recorded and put right")
    judge.add_argument("folders", type=Path, nargs="+", metavar="FOLDER", help="one that `record` saved")
    add_rig(judge)
