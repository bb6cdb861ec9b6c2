"""`bakuref mat calibrate`."""

import sys
from argparse import Namespace
from contextlib import closing
from dataclasses import replace

from companion.cli.mat.probe import try_out
from firmware_bridge.opening import open_mat
from firmware_bridge.ports import MatError
from firmware_bridge.settings import settings_path


def run(options: Namespace) -> None:
    with closing(open_mat(options.port)) as mat:
        calibration = try_out(mat, as_json=options.json).calibration
        if not calibration:
            raise MatError("no toy could be told from a card or from noise; nothing was changed")
        mat.keep(replace(mat.settings, calibration=calibration))
    print(f"Kept in {settings_path()}, with a threshold of {calibration.threshold:g}", file=sys.stderr)
