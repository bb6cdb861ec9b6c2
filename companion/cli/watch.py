"""`bakuref watch`."""

from argparse import Namespace
from contextlib import closing

from companion.cli.loading import load_rig
from companion.cli.output import advance, clock, progress, show
from vision.events import Kind, TableEvent
from vision.sources import open_source
from vision.watching import watch


def _described(event: TableEvent) -> str:
    words = [f"{clock(event.t):>7} ", event.kind.replace("_", " ")]
    if event.attribute:
        state = {True: "open ", False: "closed ", None: ""}[event.open]
        words.append(f"({state}{event.attribute.title()})")
    for name, point in (("at", event.at), ("on the card at", event.card)):
        if point:
            words.append(f"{name} {point[0]:.0f},{point[1]:.0f}")
    return " ".join(words) + ("" if event.sure else " - not sure")


def run(options: Namespace) -> None:
    rig, source = load_rig(options), open_source(options.source)
    with progress(source.seconds) as bar, closing(watch(source, rig)) as watching:
        for frame, _, events in watching:
            advance(bar, frame.t)
            for event in events:
                if event.kind is not Kind.AT_REST:
                    show(options.json, event.fields(), [_described(event)])
