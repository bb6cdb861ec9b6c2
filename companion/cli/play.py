"""`bakuref play`."""

from argparse import Namespace

from calibration.errors import InputError
from companion.cli.loading import load_table
from companion.ui.launch import open_app


def run(options: Namespace) -> None:
    if options.source and options.match:
        open_app(load_table(options))
    elif options.source or options.match or options.rig:
        raise InputError("a game needs all of SOURCE, --match and --rig")
    else:
        open_app(None)
