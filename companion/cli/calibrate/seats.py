"""`bakuref calibrate seats`."""

from argparse import Namespace
from dataclasses import replace

from calibration import profiles
from calibration.rig import Side
from companion.cli.calibrate.saving import saved_rig
from companion.cli.output import show


def run(options: Namespace) -> None:
    path, rig = saved_rig(options)
    seats = tuple(map(Side, options.sides))
    profiles.save(replace(rig, seats=seats), path)
    show(options.json, {"rig": str(path), "seats": seats}, [f"Wrote {path}. Seats: {', '.join(seats)}."])
