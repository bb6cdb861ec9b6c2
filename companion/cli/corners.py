"""`bakuref calibrate corners`."""

import math
from argparse import Namespace

from calibration.rig import Rig
from calibration.rig_file import write_rig
from calibration.view import View
from companion.cli.output import show, warn
from vision.detector import BALL_RADIUS_MM
from vision.sources import one_picture

_SMALLEST_BALL_PX = 20


def run(options: Namespace) -> None:
    height, width = one_picture(options.source).shape[:2]
    rig = Rig((width, height), tuple(options.points), options.field, options.card)
    view = View.of(rig)
    ball, angle = (
        round(2 * BALL_RADIUS_MM * view.px_per_mm(view.middle)),
        round(math.degrees(view.elevation(view.middle))),
    )
    write_rig(rig, options.out)
    if ball < _SMALLEST_BALL_PX:
        warn([f"a ball is only {ball} pixels across; move the camera closer"])
    said = f"Wrote {options.out}. Camera: about {angle} degrees up. A ball: {ball} pixels across."
    show(options.json, {"rig": str(options.out), "elevation": angle, "ball_px": ball}, [said])
