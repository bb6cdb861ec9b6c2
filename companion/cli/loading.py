"""Opening what the camera commands are given."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from calibration import profiles
from companion.cli.output import warn
from companion.cli.serving import scoreboard_on
from companion.cli.sources import open_source
from companion.collection import Memory
from companion.collection.backs import lessons_from
from companion.common.files import FileError
from companion.common.home import data_folder
from companion.live.loop import Table
from companion.match_file import Match, read_match
from companion.referee.recognising import Faces
from companion.referee.referee import Referee
from companion.store import Store, StoreError
from companion.store.database import FILE
from firmware_bridge.opening import open_mat
from models.pictures import PictureError, read_picture
from vision.lessons import Lessons
from vision.recognition.faces import upright
from vision.recognition.scanning.text import can_read

if TYPE_CHECKING:
    from companion.web.scoreboard import Scoreboard


def load_faces(match: Match, path: Path) -> Faces:
    faces = []
    for face in match.faces:
        try:
            faces.append((face.seat, face.card, upright(read_picture(face.path))))
        except PictureError as error:
            raise FileError(f"{path}, the image of {face.card.name}: {error}") from None
    return faces


@contextmanager
def opened_table(options: Namespace) -> Iterator[tuple[Table, "Scoreboard | None"]]:
    with ExitStack() as stack:
        memory, lessons = _remembered(stack)
        referee = _referee(options.match, memory)
        mat = stack.enter_context(closing(open_mat(options.mat))) if options.mat is not None else None
        rig = profiles.load(options.rig)
        # Its code comes first, so that the phone's is the last in view.
        scoreboard = stack.enter_context(scoreboard_on()) if options.scoreboard else None
        yield Table(referee, rig, open_source(options.source, rig), mat=mat, lessons=lessons), scoreboard


def _remembered(stack: ExitStack) -> tuple[Memory | None, Lessons]:
    try:
        if (data_folder() / FILE).exists():
            return Memory(store := stack.enter_context(Store.open())), lessons_from(store)
    except StoreError as error:
        warn([f"the collection is not used: {error}"])
    return None, Lessons()


def _referee(path: Path, memory: Memory | None) -> Referee:
    match = read_match(path)
    faces = load_faces(match, path)
    warn(match.warnings)
    if match.moves:
        warn([f"{path}: its moves are not used; a refereed game starts from an empty table"])
    pictured = [card for _, card, _ in faces]
    missing = sum(card not in pictured for seat in match.start.seats for card in seat.player.gates)
    if missing and not (memory or can_read()):
        warn([f"{path}: {missing} of the Gate Cards have no 'image', so the referee may have to guess them"])
    return Referee(match.start, faces, recogniser=memory)
