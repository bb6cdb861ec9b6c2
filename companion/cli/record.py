"""`bakuref record`."""

import signal
import sys
from argparse import Namespace

from companion.cli import play
from companion.cli.loading import opened_table
from companion.cli.referee import narrate
from companion.common.errors import InputError
from companion.live.game_recording import Recorder, claim


def run(options: Namespace) -> None:
    if not (options.json or options.terminal):
        claim(options.out)
        play.run(options, options.out)
        return
    if options.full_screen or options.controls:
        flag = "--full-screen" if options.full_screen else "--controls"
        raise InputError(f"{flag} cannot be used in the terminal, where there is no app; nothing was done")
    if not (options.source and options.match):
        raise InputError("recording in the terminal needs a SOURCE and --match")
    with opened_table(options) as (table, scoreboard):
        recorder = Recorder(options.out, table.rig)
        # A video that is not closed does not play, so being told to stop counts as Ctrl-C.
        usual = signal.signal(signal.SIGTERM, signal.default_int_handler)
        try:
            narrate(table, as_json=options.json, recorder=recorder, scoreboard=scoreboard)
        finally:
            signal.signal(signal.SIGTERM, signal.SIG_IGN)
            try:
                recorder.finish(table.referee)
            finally:
                signal.signal(signal.SIGTERM, usual)
    print(f"The recording is in {options.out}.", file=sys.stderr)
