"""`bakuref mat list`."""

import threading
from argparse import Namespace
from contextlib import closing

from companion.cli.output import show
from firmware_bridge import ports
from firmware_bridge.link import listen
from firmware_bridge.protocol import Hello, LineHealth, Trouble


def run(options: Namespace) -> None:
    found = ports.list_ports()
    for port in found:
        answer = _answer(port) if port.is_board else Trouble("not a known board, so it was not tried")
        says = answer.advice if isinstance(answer, Trouble) else str(answer)
        fields = {"port": port.device, "description": port.description, "mat": isinstance(answer, Hello)}
        show(options.json, fields | {"says": says}, [f"{port.device} ({port.description})", f"  {says}"])
    if not found and not options.json:
        print("No serial port was found. Plug the mat in with a cable that carries data.")


def _answer(port: ports.Port) -> Hello | Trouble:
    with closing(listen(port.device, LineHealth(), threading.Event())) as messages:
        return next(message for message in messages if isinstance(message, Hello | Trouble))
