"""`bakuref calibrate lens`."""

import logging
import sys
from argparse import Namespace
from contextlib import closing, suppress
from dataclasses import replace
from glob import glob
from pathlib import Path

from calibration import profiles
from calibration.boards.lens import GOOD_COVERAGE, LensViews
from calibration.boards.patterns import Chessboard
from calibration.rig import RigError
from companion.cli.calibrate.saving import described_board, saved_rig
from companion.cli.output import clock, refuse_unused, show, warn
from companion.cli.sources import open_source
from companion.common.errors import InputError
from models.pictures import PictureError, read_picture
from vision.sources import is_picture

_EVERY_S = 0.3
_LONGEST_S = 180
_log = logging.getLogger(__name__)


def run(options: Namespace) -> None:
    if options.chessboard:
        refuse_unused(
            options, "squares marker dictionary ruler", "with --chessboard, being for a ChArUco board"
        )
    saved = saved_rig(options) if options.out else None
    views = LensViews(Chessboard(options.chessboard) if options.chessboard else described_board(options))
    skipped = []
    if len(options.images) == 1 and not is_picture(options.images[0]):
        _film(views, options.images[0])
    else:
        skipped = [name for name in _expanded(options.images) if not _add(views, name)]
    fit = views.fit()
    warn(f"{name}: skipped: it does not fit the others, and may be blurred or bent" for name in fit.left_out)
    if views.coverage < GOOD_COVERAGE:
        warn(["the views cover too little: add some with the board near the picture's edges"])
    (x, y), (k1, k2), focal = fit.lens.centre, fit.lens.radial, fit.lens.focal
    lines = [
        f"Focal length {focal:.1f} px, centre {x:.1f},{y:.1f}, distortion {k1:.3f} {k2:.3f}.",
        f"{fit.used} views fit to {fit.rms:.2f} px, and cover {views.coverage:.0%} of the picture:",
        *("  " + " ".join(".#"[int(cell)] for cell in row) for row in views.covered),
        f"Wrote {saved[0]}." if saved else "Give --out RIG to use it in play.",
    ]
    if saved:
        path, rig = saved
        profiles.save(replace(replace(rig, lens=None).resized(fit.picture), lens=fit.lens), path)
    fields = {
        "fx": focal,
        "fy": focal,
        "cx": x,
        "cy": y,
        "k1": k1,
        "k2": k2,
        "rms": fit.rms,
        "used": fit.used,
    }
    show(options.json, fields | {"coverage": views.coverage, "skipped": skipped + fit.left_out}, lines)


def _expanded(names: list[str]) -> list[str]:
    """Windows' shells leave a * to the program."""
    return [each for name in names for each in (sorted(glob(name)) if "*" in name else []) or [name]]  # noqa: PTH207


def _add(views: LensViews, name: str) -> bool:
    try:
        views.add(name, read_picture(Path(name)))
    except InputError as error:
        cause = str(error).removeprefix(f"{name}: ") if isinstance(error, PictureError) else error
        warn([f"{name}: skipped: {cause}"])
        return False
    return True


def _film(views: LensViews, name: str) -> None:
    source, due = open_source(name), 0.0
    if source.live:
        print("Hold the board in each part of the picture in turn, tilted. Ctrl-C ends.", file=sys.stderr)
    with closing(source.frames()) as frames, suppress(KeyboardInterrupt):
        for frame in frames:
            if views.plenty or frame.t > _LONGEST_S:
                break
            if frame.t >= due:
                due = frame.t + _EVERY_S
                try:
                    views.add(f"the view at {clock(frame.t)}", frame.picture, only_if_still=True)
                except RigError as refusal:
                    _log.debug("The view at %s is not used: %s", clock(frame.t), refusal)
                else:
                    print(f"{len(views)} views cover {views.coverage:.0%}", file=sys.stderr)
