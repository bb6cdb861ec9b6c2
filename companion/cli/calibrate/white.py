"""`bakuref calibrate white`."""

from argparse import Namespace
from dataclasses import replace

from calibration import profiles
from calibration.white import gains_at
from companion.cli.calibrate.saving import saved_rig
from companion.cli.output import show
from companion.cli.sources import one_picture


def run(options: Namespace) -> None:
    path, rig = saved_rig(options)
    picture = one_picture(options.source)
    white = gains_at(picture, options.at or (picture.shape[1] / 2, picture.shape[0] / 2))
    profiles.save(replace(rig, white=white), path)
    said = "Wrote {}. Blue is multiplied by {:.2f}, green by {:.2f} and red by {:.2f}.".format(path, *white)
    show(options.json, {"rig": str(path), "white": white}, [said])
