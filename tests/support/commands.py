"""A command that goes on running."""

import re
import subprocess
import sys
from contextlib import contextmanager

from tests.support.browser import wait


@contextmanager
def running(folder, *words, quiet=False):
    """The command in a process of its own, with what it has printed so far."""
    with (folder / "out").open("w") as out, (folder / "err").open("w") as err:
        command = subprocess.Popen(
            [sys.executable, "-m", "companion", *map(str, words)], stdout=out, stderr=err
        )
    command.out, command.err = (folder / "out").read_text, (folder / "err").read_text
    command.url = lambda scheme: wait(lambda: re.search(rf"{scheme}://\S+/\n", command.err()))[0].strip()
    try:
        yield command
    finally:
        command.kill()
        command.wait()
        if not quiet:
            print(command.out(), re.sub("[^ -~]+", " ", command.err())[-1000:])
