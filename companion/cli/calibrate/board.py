"""`bakuref calibrate board`."""

from argparse import Namespace
from pathlib import Path

from calibration.arrays import size_of
from calibration.boards.patterns import Board, other_dictionary
from calibration.boards.placing import rig_from_board
from calibration.boards.printing import write_boards
from calibration.profiles import DEFAULT_NAME
from calibration.rig import RigError
from companion.cli.calibrate.saving import described_board, save_placed, saved_rig, unplaced
from companion.cli.output import refuse_unused, show
from companion.cli.sources import one_picture
from companion.common.errors import InputError


def run(options: Namespace) -> None:
    board = described_board(options)
    if options.source is not None:
        options.out = options.out or DEFAULT_NAME
        _find(board, options)
    elif board != Board():
        raise InputError("only Bakuref's own board can be printed; to find a board, give a SOURCE")
    else:
        refuse_unused(options, "field card", "with no SOURCE, since then the board is only printed")
        paths = [str(path) for path in write_boards(Path(options.out or "."))]
        then = "Print one at actual size, lay it in the middle of the field, and run this with a SOURCE."
        show(options.json, {"boards": paths}, [f"Wrote {' and '.join(paths)}.", then])


def _find(board: Board, options: Namespace) -> None:
    path, saved = saved_rig(options)
    picture = one_picture(options.source)
    rig = unplaced(saved, size_of(picture), options)
    try:
        rig = rig_from_board(rig, board, picture, board.find(picture))
    except RigError:
        if other := other_dictionary(picture, board):
            raise RigError(
                f"the board in view is not ours: give --dictionary {other}, --squares, --square and --marker"
            ) from None
        raise
    save_placed(rig, path, options)
