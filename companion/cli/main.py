"""Arguments, and the one place where errors become exit statuses."""

import argparse
import importlib
import io
import os
import re
import sys
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

from calibration.errors import InputError
from calibration.rig import USUAL_CARD_MM, Point, RigError

_SOURCE = "a video file, a camera number or a stream URL"
_NUMBER = r"\s*(-?\d+(?:\.\d+)?)\s*"


def _point(text: str) -> Point:
    if not (typed := re.fullmatch(rf"\(?{_NUMBER},{_NUMBER}\)?", text)):
        raise argparse.ArgumentTypeError(f"{text!r} is not a pixel such as 120,45")
    return float(typed[1]), float(typed[2])


def _size(text: str) -> Point:
    if not (typed := re.fullmatch(rf"{_NUMBER}[x*\N{{MULTIPLICATION SIGN}}]{_NUMBER}(?:mm)?", text.lower())):
        raise argparse.ArgumentTypeError(f"{text!r} is not a size in millimetres such as 760x400")
    return float(typed[1]), float(typed[2])


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="bakuref", description="A camera referee for the Bakugan table game.", allow_abbrev=False
    )
    parser.add_argument("--version", action="version", version=f"bakuref {version('bakuref')}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(
        name: str, about: str, under: "argparse._SubParsersAction[argparse.ArgumentParser]" = commands
    ) -> argparse.ArgumentParser:
        added = under.add_parser(name, help=about, description=about, allow_abbrev=False)
        added.set_defaults(command=name)
        if name != "play":
            added.add_argument("--json", action="store_true", help="print one JSON object a line")
        return added

    demo = command("demo", "referee a built-in game, on screen if there is a display")
    demo.add_argument("--terminal", action="store_true", help="narrate even if there is a display")

    play = command("play", "referee a game on the table screen")
    play.add_argument("source", nargs="?", metavar="SOURCE", help=_SOURCE)

    score = command("score", "play a match file's moves and count the HSP")
    score.add_argument("match", type=Path, metavar="MATCH")

    watch = command("watch", "print what happens on the table")
    referee = command("referee", "referee a game in the terminal")
    for filmed in (watch, referee):
        filmed.add_argument("source", metavar="SOURCE", help=_SOURCE)
    for refereed in (play, referee):
        refereed.add_argument(
            "--match", type=Path, required=refereed is referee, help="the players and their decks"
        )
    for rigged in (play, watch, referee):
        rigged.add_argument("--rig", type=Path, help="from `bakuref calibrate corners`")

    calibrate = commands.add_parser("calibrate", help="tell Bakuref where the table is")
    corners = command(
        "corners",
        "make a rig file from the field's four corners",
        calibrate.add_subparsers(required=True, metavar="WAY"),
    )
    corners.add_argument("source", metavar="SOURCE", help=f"a picture, {_SOURCE}")
    corners.add_argument(
        "--points",
        type=_point,
        nargs=4,
        required=True,
        metavar="X,Y",
        help="the pixels of (0,0), (length,0), (length,width) and (0,width)",
    )
    corners.add_argument("--field", type=_size, required=True, metavar="LxW", help="in millimetres")
    corners.add_argument(
        "--card",
        type=_size,
        default=USUAL_CARD_MM,
        metavar="WxL",
        help="a Gate Card's rough size (default 60x95)",
    )
    corners.add_argument("--out", type=Path, required=True, metavar="RIG")
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    typed = sys.argv[1:] if arguments is None else arguments
    # A corner left of the picture starts with a minus, which argparse would take for a flag.
    options = _parser().parse_args([f" {word}" if re.match(r"-[\d.]+,", word) else word for word in typed])
    # Our own messages name the cause; OpenCV's and FFmpeg's only bury it.
    os.environ.setdefault("OPENCV_LOG_LEVEL", "OFF")
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # A name may not fit the console's alphabet.
    try:
        importlib.import_module(f"companion.cli.{options.command}").run(options)
    except InputError as error:
        rig = getattr(options, "rig", None) if isinstance(error, RigError) else None
        print(f"bakuref: {rig}: {error}" if rig else f"bakuref: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader has had enough, and the interpreter's last flush must not complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    return 0
