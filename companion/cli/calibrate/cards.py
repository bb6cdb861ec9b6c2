"""`bakuref calibrate cards`."""

import sys
from argparse import Namespace
from contextlib import closing

from calibration import profiles
from calibration.arrays import size_of
from calibration.rig import Rig, RigError
from companion.cli.calibrate.saving import save_placed, saved_rig, unplaced
from companion.cli.output import show
from companion.cli.sources import open_source
from vision.self_calibration.finder import TableFinder
from vision.self_calibration.spotting import CardSpotter

_MORE_S = 10  # The wait for another card.
_FIRST_S = 120


def run(options: Namespace) -> None:
    path, saved = saved_rig(options)
    if options.source is not None:
        save_placed(_found(saved, options), path, options)
        return
    rig = unplaced(saved, saved.picture, options)
    profiles.save(rig, path)
    said = "Wrote {}. The table will be found in each game, from cards of about {:g}x{:g} mm."
    show(options.json, {"rig": str(path), "card_mm": rig.card_mm}, [said.format(path, *rig.card_mm)])


def _found(saved: Rig, options: Namespace) -> Rig:
    source = open_source(options.source)
    with closing(source.frames()) as frames:
        first = next(frames)
        finder = TableFinder(unplaced(saved, size_of(first.picture), options))
        spotter, until = CardSpotter(first), float(_FIRST_S)
        if source.live:
            print("Lay four Gate Cards in the middle.", file=sys.stderr)
        for frame in frames:
            for spotted in spotter.see(frame):
                finder.add(spotted)
                until = frame.t + _MORE_S if finder.best else until
            if frame.t > until or (finder.best and finder.best.settled):
                break
    if not finder.best:
        raise RigError("no card was seen: lay some Gate Cards in the middle, and take your hands away")
    return finder.best.as_rig()
