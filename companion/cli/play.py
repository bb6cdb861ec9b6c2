"""`bakuref play`."""

from argparse import Namespace
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path

from calibration import profiles
from companion.cli.loading import load_faces
from companion.cli.output import warn
from companion.cli.score import played
from companion.cli.sources import is_phone
from companion.match_file import Match, read_match
from companion.ui.launch import Launch
from companion.ui.running import open_app
from firmware_bridge.opening import open_mat
from vision.sources import open_source


def run(options: Namespace, recordings: Path | None = None) -> None:
    match = _playable(options.match) if options.match else None
    faces = load_faces(match, options.match) if match else ()
    rig = profiles.load(options.rig) if options.rig else None
    named = None if (phone := is_phone(options.source)) else options.source
    if named:
        # A mistyped source is refused before any window opens. Some cameras serve one client at a time.
        with closing(open_source(named).frames()) as trial:
            next(trial)
    source = partial(open_source, named) if named else None
    mat = open_mat(options.mat) if options.mat else None
    launch = Launch(source, rig, match, faces, mat, full_screen=options.full_screen, recordings=recordings)
    open_app(replace(launch, phone=phone, scoreboard=options.scoreboard, controls=options.controls))


def _playable(path: Path) -> Match:
    match = read_match(path)
    warn(match.warnings)
    list(played(match, path))
    return match
