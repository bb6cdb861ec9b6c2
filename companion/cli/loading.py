"""Opening what the camera commands are given."""

from argparse import Namespace
from pathlib import Path

from calibration import profiles
from calibration.files import FileError
from calibration.rig import Rig
from companion.cli.output import warn
from companion.match_file import read_match
from companion.referee.officiating import Table
from companion.referee.referee import Referee
from models.pictures import PictureError, read_picture
from vision.faces import upright
from vision.sources import open_source


def load_rig(options: Namespace) -> Rig:
    return profiles.load(options.rig) if options.rig else Rig()


def load_table(options: Namespace) -> Table:
    return Table(_load_referee(options.match), load_rig(options), open_source(options.source))


def _load_referee(path: Path) -> Referee:
    match = read_match(path)
    faces = []
    for face in match.faces:
        try:
            faces.append((face.seat, face.card, upright(read_picture(face.path))))
        except PictureError as error:
            raise FileError(f"{path}, the image of {face.card.name}: {error}") from None
    warn(match.warnings)
    if match.moves:
        warn([f"{path}: its moves are not used; a refereed game starts from an empty table"])
    if missing := sum(len(seat.player.gates) for seat in match.start.seats) - len(faces):
        warn([f"{path}: {missing} of the Gate Cards have no 'image', so the referee may have to guess them"])
    return Referee(match.start, faces)
