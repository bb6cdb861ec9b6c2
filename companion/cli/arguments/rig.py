"""Setting the camera up."""

from pathlib import Path

from calibration.rig import USUAL_CARD_MM
from companion.cli.arguments.common import SOURCE, Commands, command, point, size


def add(commands: Commands) -> None:
    calibrate = commands.add_parser("calibrate", help="tell Bakuref where the table is")
    ways = calibrate.add_subparsers(required=True, metavar="WAY")
    corners = command(ways, "corners", "make a rig file from the field's four corners")
    corners.add_argument("source", metavar="SOURCE", help=f"a picture, {SOURCE}")
    corners.add_argument(
        "--points",
        type=point,
        nargs=4,
        required=True,
        metavar="X,Y",
        help="the pixels of (0,0), (length,0), (length,width) and (0,width)",
    )
    corners.add_argument("--field", type=size, required=True, metavar="LxW", help="in millimetres")
    corners.add_argument(
        "--card",
        type=size,
        default=USUAL_CARD_MM,
        metavar="WxL",
        help="a Gate Card's rough size (default 60x95)",
    )
    corners.add_argument("--out", type=Path, required=True, metavar="RIG")
