"""`bakuref calibrate corners`."""

from argparse import Namespace
from dataclasses import replace

from calibration.arrays import size_of
from calibration.view import check_sides
from companion.cli.calibrate.saving import save_placed, saved_rig, unplaced
from companion.cli.sources import one_picture


def run(options: Namespace) -> None:
    picture = size_of(one_picture(options.source))
    path, saved = saved_rig(options)
    check_sides(rig := replace(unplaced(saved, picture, options), corners=tuple(options.points)))
    save_placed(rig, path, options)
