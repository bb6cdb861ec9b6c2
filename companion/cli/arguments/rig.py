"""Setting the camera up."""

import argparse
import re

from calibration.profiles import DEFAULT_NAME
from calibration.rig import Side
from companion.cli.arguments.common import SOURCE, Commands, add_rig, command, point, size

_PICTURE = f"a picture, {SOURCE}"
_RIG = "a profile's name, or a file such as rig.json"


def add(commands: Commands) -> None:
    calibrate = commands.add_parser("calibrate", help="tell Bakuref about the table and the camera")
    ways = calibrate.add_subparsers(required=True, metavar="WAY")
    _add_fields(ways)
    _add_extras(ways)
    command(ways, "list", "list the saved profiles", module="calibrate.listing")

    doctor = command(commands, "doctor", "check the camera, and say what to improve")
    doctor.add_argument("source", nargs="?", metavar="SOURCE", help=f"{_PICTURE} (default: the first camera)")
    doctor.add_argument("--seconds", type=_number, default=5, help="how long to look (default 5)")
    add_rig(doctor)
    _add_board(doctor)


def _add_fields(ways: Commands) -> None:
    cards = _way(ways, "cards", "find the field from Gate Cards as they are laid")
    cards.add_argument("source", nargs="?", metavar="SOURCE", help=f"{SOURCE} (default: in each game)")

    corners = _way(ways, "corners", "give the field's four corners")
    corners.add_argument("source", metavar="SOURCE", help=_PICTURE)
    corners.add_argument(
        "--points",
        type=point,
        nargs=4,
        required=True,
        metavar="X,Y",
        help="the pixels of (0,0), (length,0), (length,width) and (0,width)",
    )

    board = command(
        ways, "board", "write a board to print, or find the field from it", module="calibrate.board"
    )
    board.add_argument("source", nargs="?", metavar="SOURCE", help=f"{_PICTURE} (default: write the PDFs)")
    board.add_argument("--out", metavar="RIG", help=f"{_RIG}; with no SOURCE, the folder for the PDFs")
    _add_board(board)

    for way in (cards, corners, board):
        usual = "" if way is corners else " (default: as much of 760x400 as is in view)"
        way.add_argument(
            "--field", type=size, required=way is corners, metavar="LxW", help=f"in millimetres{usual}"
        )
        way.add_argument("--card", type=size, metavar="WxL", help="a Gate Card's size (default 60x95)")


def _add_extras(ways: Commands) -> None:
    lens = command(ways, "lens", "measure the lens from views of a board", module="calibrate.lens")
    lens.add_argument("images", nargs="+", metavar="IMAGE", help=f"four or more pictures, or {SOURCE}")
    lens.add_argument("--chessboard", type=_counts, metavar="9x6", help="a chessboard's inner corners")
    lens.add_argument("--out", metavar="RIG", help=f"where to keep it: {_RIG}")
    _add_board(lens)

    white = _way(ways, "white", "set the white balance from white paper on the table")
    white.add_argument("source", metavar="SOURCE", help=_PICTURE)
    white.add_argument("--at", type=point, metavar="X,Y", help="a pixel of the paper (default: the middle)")

    seats = _way(ways, "seats", "say where the players sit")
    seats.add_argument(
        "sides",
        nargs="+",
        type=str.lower,
        choices=[side.value for side in Side],
        help="two to four sides of the picture, in turn order",
    )


def _way(ways: Commands, name: str, about: str) -> argparse.ArgumentParser:
    way = command(ways, name, about, module=f"calibrate.{name}")
    way.add_argument("--out", default=DEFAULT_NAME, metavar="RIG", help=f"{_RIG} (default: {DEFAULT_NAME})")
    return way


def _add_board(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--ruler", type=_number, metavar="MM", help="the length of the printed board's ruler")
    other = parser.add_argument_group("another ChArUco board")
    other.add_argument("--squares", type=_counts, metavar="5x7", help="across and down")
    other.add_argument("--square", type=_number, metavar="MM", help="a square's side")
    other.add_argument("--marker", type=_number, metavar="MM", help="a marker's side")
    other.add_argument("--dictionary", metavar="NAME", help="such as DICT_6X6_250")


def _counts(text: str) -> tuple[int, int]:
    if not (
        typed := re.fullmatch(r"\s*(\d{1,3})\s*[x*,\N{MULTIPLICATION SIGN}]\s*(\d{1,3})\s*", text.lower())
    ):
        raise argparse.ArgumentTypeError(f"{text!r} is not two counts such as 9x6")
    return int(typed[1]), int(typed[2])


def _number(text: str) -> float:
    if not (typed := re.fullmatch(r"\s*(\d{1,4}(?:[.,]\d{1,2})?)\s*(?:mm)?\s*", text.lower())):
        raise argparse.ArgumentTypeError(f"{text!r} is not a number such as 148.5")
    return float(typed[1].replace(",", "."))
