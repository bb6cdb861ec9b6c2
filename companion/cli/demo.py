"""`bakuref demo`."""

import sys
from argparse import Namespace

from companion.cli.referee import narrate
from companion.demo.game import staged
from companion.ui.launch import Launch, NoScreenError, open_app


def run(options: Namespace) -> None:
    if not (options.json or options.terminal):
        try:
            open_app(Launch(demo=True))
        except NoScreenError as error:
            print(f"bakuref: {error}; narrating here instead", file=sys.stderr)
        else:
            return
    narrate(staged(), as_json=options.json)
