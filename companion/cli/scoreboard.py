"""`bakuref scoreboard`."""

import time
from argparse import Namespace

from companion.cli.serving import scoreboard_on


def run(options: Namespace) -> None:
    with scoreboard_on(new_token=options.new_code):
        while True:
            time.sleep(1)
