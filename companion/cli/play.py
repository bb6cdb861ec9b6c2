"""`bakuref play`."""

from argparse import Namespace
from functools import partial
from pathlib import Path

from calibration.files import FileError
from companion.cli.loading import load_rig
from companion.cli.output import warn
from companion.match_file import Match, read_match
from companion.referee.recognising import Faces
from companion.rules import IllegalMoveError, apply
from companion.ui.launch import Launch, open_app
from firmware_bridge.opening import open_mat
from models.pictures import PictureError, read_picture
from vision.faces import upright
from vision.sources import open_source


def run(options: Namespace) -> None:
    match = _playable(options.match) if options.match else None
    faces = _faces(match, options.match) if match else ()
    rig = load_rig(options) if options.rig else None
    if options.source:
        open_source(options.source)  # A mistyped file is refused here, before any window opens.
    source = partial(open_source, options.source) if options.source else None
    mat = open_mat(options.mat) if options.mat else None
    open_app(Launch(source, rig, match, faces, mat, full_screen=options.full_screen))


def _playable(path: Path) -> Match:
    match = read_match(path)
    warn(match.warnings)
    game = match.start
    for number, move in enumerate(match.moves, 1):
        try:
            game = apply(game, move)
        except IllegalMoveError as error:
            raise FileError(f"{path}, move {number}: {error}") from None
    return match


def _faces(match: Match, path: Path) -> Faces:
    try:
        return [(face.seat, face.card, upright(read_picture(face.path))) for face in match.faces]
    except PictureError as error:
        raise FileError(f"{path}: {error}") from None
