"""`bakuref watch`."""

from argparse import Namespace
from contextlib import ExitStack, closing
from pathlib import Path

from calibration import profiles
from companion.cli.output import advance, clock, progress, show
from companion.cli.sources import open_source
from companion.common.errors import InputError
from vision.annotating import Annotator
from vision.pipeline import watch


def _annotator(out: Path, source: str) -> Annotator:
    if out.exists() and Path(source).exists() and out.samefile(source):
        raise InputError(f"{out}: that is the video being watched; give --annotate another name")
    return Annotator(out)


def run(options: Namespace) -> None:
    with ExitStack() as stack:
        video = options.annotate and stack.enter_context(
            closing(_annotator(options.annotate, options.source))
        )
        source = open_source(options.source, rig := profiles.load(options.rig))
        bar = stack.enter_context(progress(source.seconds))
        for frame, scene, events in stack.enter_context(closing(watch(source, rig, every_frame=bool(video)))):
            advance(bar, frame.t)
            for event in events:
                if event.is_call:
                    show(options.json, event.fields(), [f"{clock(event.t):>7}  {event}"])
            if video:
                video.add(frame, scene, events)
