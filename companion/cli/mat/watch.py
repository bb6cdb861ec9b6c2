"""`bakuref mat watch`."""

import math
import os
import sys
from argparse import Namespace
from collections import deque
from contextlib import closing

from companion.cli.mat.listening import Listener
from companion.cli.output import clock, show
from firmware_bridge.magnets import MagnetEvent, Magnets
from firmware_bridge.mat import Mat
from firmware_bridge.opening import open_mat

_REDRAW_S = 0.15
_NORTH, _SOUTH = (236, 52, 88, 160, 202), (236, 17, 19, 27, 39)  # Of the terminal's 256 colours.


def run(options: Namespace) -> None:
    drawing = sys.stdout.isatty() and not options.json
    if drawing and sys.platform == "win32":
        os.system("")  # The one portable way to make an old console obey escape codes.
    with closing(open_mat(options.port)) as mat:
        listener, latest = Listener(mat, paced=drawing), deque[str](maxlen=6)
        status, drawn = "", -math.inf
        for events in listener.ticks(options.seconds):
            if drawing:
                latest.extend(map(_described, events))
                if listener.t - drawn > _REDRAW_S:
                    drawn = listener.t
                    print("\x1b[H" + "\x1b[K\n".join([*_screen(mat), *latest]) + "\x1b[J", flush=True)
                continue
            if status != mat.status:
                status = mat.status
                fields = {"t": round(listener.t, 3), "event": "status", "connected": mat.connected}
                show(options.json, fields | {"says": status}, [f"{clock(listener.t):>7}  {status}"])
            for event in events:
                show(options.json, _fields(event), [_described(event)])


def _fields(event: MagnetEvent) -> dict[str, object]:
    magnet = event.magnet
    return {
        "t": round(event.t, 3),
        "event": event.kind.value,
        "at": [round(part, 1) for part in magnet.at],
        "error": round(magnet.error_mm, 1),
        "signal": round(magnet.signal, 1),
    }


def _described(event: MagnetEvent) -> str:
    (x, y), signal = event.magnet.at, event.magnet.signal
    return f"{clock(max(event.t, 0)):>7}  magnet {event.kind} at {x:.0f},{y:.0f} mm, signal {signal:.1f}"


def _screen(mat: Mat) -> list[str]:
    assert mat.magnets
    health, hello = mat.feed.health, mat.magnets.sensors.hello
    line = f"{health.frames} frames, {health.corrupt} corrupt, {health.lost} lost, {health.restarts} restarts"
    felt = f"Magnets at rest: {len(mat.magnets.resting)}; threshold {mat.magnets.threshold:.1f}"
    return [str(hello), mat.status, "", *_heat_map(mat.magnets), "", f"{felt}; {line}. Ctrl-C ends.", ""]


def _heat_map(magnets: Magnets) -> list[str]:
    def cell(sensor: int) -> str:
        heat, warmth = magnets.heat[sensor], magnets.warmth[sensor]
        colour = (_NORTH if heat > 0 else _SOUTH)[round(abs(warmth) * (len(_NORTH) - 1))]
        shown = "dead" if magnets.sensors.dead[sensor] else round(heat) if abs(warmth) > 0.15 else "."
        return f"\x1b[97;48;5;{colour}m{shown:>4} \x1b[0m"

    columns = magnets.sensors.hello.columns
    return [
        "".join(map(cell, range(first, first + columns))) for first in range(0, len(magnets.heat), columns)
    ]
