"""`bakuref score`."""

import json
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from companion.cli.output import show, warn
from companion.cli.score_sheet import score_sheet
from companion.common.files import FileError
from companion.match_file import Match, move_fields, read_match
from companion.match_file.results import result
from companion.rules import Game, IllegalMoveError, Move, apply
from companion.rules.commentary import commentary


def run(options: Namespace) -> None:
    match = read_match(options.match)
    warn(match.warnings)
    game, lines = match.start, []
    for number, (move, game) in enumerate(played(match, options.match), 1):
        lines += [f"{'' if n else number:>4}  {said}" for n, said in enumerate(commentary(game, move))]
    show(options.json, result(game), lines + score_sheet(game))


def played(match: Match, path: Path) -> Iterator[tuple[Move, Game]]:
    """Each move with the game after it. Raises FileError at one that the rules refuse."""
    game = match.start
    for number, move in enumerate(match.moves, 1):
        try:
            game = apply(game, move)
        except IllegalMoveError as error:
            written = json.dumps(move_fields(move), ensure_ascii=False)
            raise FileError(f"{path}, move {number} {written}: {error}") from None
        yield move, game
