"""What the ways of calibrating share. Each changes its own part of a rig, and keeps the rest."""

from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from calibration import profiles
from calibration.boards.patterns import Board
from calibration.rig import USUAL_FIELD_MM, Rig, Size, same_shape
from calibration.view import View
from companion.cli.output import show, warn
from vision.health import Grade, placement


def saved_rig(options: Namespace) -> tuple[Path, Rig]:
    path = profiles.rig_path(options.out)
    return path, profiles.to_change(path)


def unplaced(rig: Rig, picture: Size, options: Namespace) -> Rig:
    """The rig for a new field in a picture of that size."""
    if rig.lens and not same_shape(rig.picture, picture):
        warn(["the saved lens is dropped: it is for a {}x{} picture, another shape".format(*rig.picture)])
        rig = replace(rig, lens=None)
    field, card = options.field or USUAL_FIELD_MM, options.card or rig.card_mm
    return replace(rig.unplaced().resized(picture), field_mm=field, card_mm=card)


def described_board(options: Namespace) -> Board:
    ours = Board()
    square = ours.square_mm if options.square is None else options.square
    marker = square * ours.marker_mm / ours.square_mm if options.marker is None else options.marker
    dictionary = "DICT_" + (options.dictionary or ours.dictionary).upper().removeprefix("DICT_")
    board = Board(options.squares or ours.squares, square, marker, dictionary)
    return board if options.ruler is None else board.as_printed(options.ruler)


def save_placed(rig: Rig, path: Path, options: Namespace) -> None:
    ball, angle = findings = placement(View.of(rig))
    profiles.save(rig, path)
    warn(
        f"{each.title.lower()}: {each.says}. {each.advice}" for each in findings if each.verdict is Grade.POOR
    )
    fields = {each.name: round(each.value or 0) for each in findings}
    said = "Wrote {}. Field: {:g}x{:g} mm.".format(path, *rig.field_mm)
    said += f" Camera: about {angle.says}. A ball: {ball.says} across."
    if rig.error_mm is not None:
        said += f" Error on corners left out of the fit: {rig.error_mm:.2f} mm."
    if rig.lens:
        said += " The saved lens is applied."
    show(
        options.json, {"rig": str(path), **fields, "field_mm": rig.field_mm, "error_mm": rig.error_mm}, [said]
    )
