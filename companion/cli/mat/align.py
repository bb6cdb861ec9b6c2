"""`bakuref mat align`."""

import cmath
import math
import sys
from argparse import Namespace
from contextlib import closing
from dataclasses import replace

from calibration import profiles
from companion.cli.output import show
from companion.cli.sources import open_source
from companion.fusion import Fusion
from companion.fusion.alignment import Aligner, Alignment
from firmware_bridge.opening import open_mat
from firmware_bridge.ports import MatError
from vision.pipeline import watch

_PAIRS = 4  # One more than a fit needs, so that it has been checked.


def run(options: Namespace) -> None:
    rig = profiles.load(options.rig)
    with closing(open_mat(options.mat)) as mat:
        mat.settings = replace(mat.settings, pairs=())
        fusion = Fusion(mat)
        with closing(watch(open_source(options.source), rig)) as watching:
            print("Lay cards on the mat. Stand a toy on them in one place after another.", file=sys.stderr)
            for frame, _, events in watching:
                known = fusion.aligner.pairs
                fusion.see(frame.t, events)
                for remark in [*fusion.news(), *_progress(fusion.aligner) * (fusion.aligner.pairs != known)]:
                    print(remark, file=sys.stderr)
                if fusion.aligner.proven and len(fusion.aligner.pairs) >= _PAIRS:
                    break
        if not fusion.aligner.alignment:
            raise MatError(
                f"{options.source} ended with {len(fusion.aligner.pairs)} toys both seen and felt, and "
                f"aligning needs three that agree and are not in a row. {mat.status}"
            )
        mat.keep(replace(mat.settings, pairs=tuple(fusion.aligner.pairs)))
    _show(fusion.aligner.alignment, options.json)


def _progress(aligner: Aligner) -> list[str]:
    stuck = len(aligner.pairs) >= _PAIRS and not aligner.proven
    return [f"Seen and felt: {len(aligner.pairs)}" + ("; go on, far from the other places" if stuck else "")]


def _show(alignment: Alignment, as_json: bool) -> None:
    (x, y), degrees = alignment.to_table((0, 0)), math.degrees(cmath.phase(alignment.turn))
    fields = {
        "at": [round(x, 1), round(y, 1)],
        "degrees": round(degrees, 1),
        "mirrored": alignment.mirrored,
        "error": round(alignment.error_mm, 1),
    }
    said = f"Sensor 0 lies at {x:.0f},{y:.0f} and the mat is turned by {degrees:.0f} degrees"
    show(as_json, fields, [f"{said}, to within about {alignment.error_mm:.0f} mm"])
