"""`bakuref mat probe`."""

import sys
from argparse import Namespace
from contextlib import closing

from companion.cli.mat.listening import Listener
from companion.cli.output import show
from firmware_bridge.mat import Mat
from firmware_bridge.opening import open_mat
from firmware_bridge.ports import MatError
from firmware_bridge.probe import MEASURING_S, STEPS, Diagnosis, Probe


def run(options: Namespace) -> None:
    with closing(open_mat(options.port)) as mat:
        try_out(mat, as_json=options.json)


def try_out(mat: Mat, *, as_json: bool) -> Diagnosis:
    listener, probe = Listener(mat), Probe()
    print(listener.after(MEASURING_S).sensors.hello, mat.status, sep="\n", file=sys.stderr)
    for number, step in enumerate(STEPS, 1):
        print(f"{number}/{len(STEPS)} {step}, then press Enter.", file=sys.stderr, flush=True)
        if not sys.stdin.readline():
            raise MatError("the steps need someone to press Enter; nothing was changed")
        probe.measure(listener.after(1.5 * MEASURING_S).sensors)
    verdict = probe.verdict
    assert verdict
    fields = {
        "noise": round(verdict.noise, 2),
        "card": round(verdict.card, 2),
        "stands": [round(stand, 2) for stand in verdict.stands],
        "usable": verdict.calibration is not None,
        "says": verdict.advice,
    }
    show(as_json, fields, [verdict.figures, verdict.advice])
    return verdict
