"""`bakuref mat emulate`."""

import time
from argparse import Namespace
from contextlib import closing, suppress

from companion.cli.output import show
from firmware_bridge.emulator import Board, Build, practice
from firmware_bridge.pseudo_terminal import PseudoTerminal


def run(options: Namespace) -> None:
    with closing(PseudoTerminal(Board(practice, Build()))) as terminal, suppress(KeyboardInterrupt):
        port, until = terminal.port, time.monotonic() + options.seconds
        advice = f"Try `bakuref mat watch {port}` or `bakuref play --mat {port}` beside it. Ctrl-C ends it."
        show(options.json, {"port": port}, [f"An emulated mat is on {port}.", advice])
        while (left := until - time.monotonic()) > 0:
            time.sleep(min(left, 1))
