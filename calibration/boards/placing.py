"""A rig from a board that lies in the middle of the field."""

import logging
from dataclasses import replace

import cv2
import numpy as np

from calibration.arrays import Array, mapped
from calibration.boards.patterns import FEWEST_CORNERS, Board, Corners
from calibration.distortion import Distortion
from calibration.fields import field_in_view
from calibration.rig import Rig, RigError
from calibration.view import View
from calibration.white import gains_for
from companion.common.messages import translatable

_WORST_MM = 3.0
_STRAY = 4  # Times the usual misfit.
_log = logging.getLogger(__name__)


def rig_from_board(rig: Rig, board: Board, picture: Array, corners: Corners) -> Rig:
    """`rig` gives the lens and the size of field wanted. The board's white paper sets the white balance."""
    straight = Distortion(rig.lens, rig.picture).straightened(corners.pixels)
    on_board, straight = _without_strays(corners.on_board, straight)
    plane = _plane(on_board, straight)
    error = _left_out_error(on_board, straight)
    if error > _WORST_MM:
        raise RigError(
            translatable(
                "the board's corners are {distance:.0f} mm off a flat grid: flatten it and try again",
                distance=error,
            )
        )
    middle = board.size_mm / 2
    along = np.eye(2)[board.size_mm.argmax()]
    # The first player is on the picture's left, or else at its top.
    right, down = mapped(plane, middle + along) - mapped(plane, middle)
    along *= np.sign(right if abs(right) > abs(down) else down)
    placed = replace(field_in_view(rig, plane, middle, along), error_mm=round(error, 2))
    try:
        return replace(placed, white=gains_for(_paper(picture, corners, board, plane, rig)))
    except RigError as refusal:  # Paper in a glare, or coloured paper, still places the field.
        _log.debug("The board gives no white: %s", refusal)
        return placed


def error_on_board(view: View, corners: Corners) -> float:
    """By how many millimetres a view misshapes a board that lies anywhere on the table, as an RMS."""
    seen, true = (
        (each - each.mean(0)) @ (1, 1j) for each in (view.to_table(corners.pixels), corners.on_board)
    )
    true = true.conj() if view.mirrored else true
    turn = np.vdot(true, seen)
    return float(np.sqrt(np.mean(np.abs(seen - true * turn / abs(turn)) ** 2)))


def _plane(on_board: Array, pixels: Array) -> Array:
    plane, _ = cv2.findHomography(on_board, pixels)
    if plane is None or min(len(np.unique(column.round())) for column in on_board.T) < 3:
        raise RigError(translatable("too thin a strip of the board is in view: uncover it"))
    return plane


def _without_strays(on_board: Array, pixels: Array) -> tuple[Array, Array]:
    """The rim of something that covers the board can pass for a corner."""
    while len(pixels) > FEWEST_CORNERS:
        misfits = np.linalg.norm(mapped(_plane(on_board, pixels), on_board) - pixels, axis=1)
        if misfits.max() < max(_STRAY * np.median(misfits), 1):
            break
        on_board, pixels = (np.delete(each, misfits.argmax(), 0) for each in (on_board, pixels))
    return on_board, pixels


def _left_out_error(on_board: Array, pixels: Array) -> float:
    """Each corner in turn is predicted from all the others."""
    misses = []
    for n in range(len(pixels)):
        others, _ = cv2.findHomography(np.delete(pixels, n, 0), np.delete(on_board, n, 0))
        misses.append(np.inf if others is None else np.linalg.norm(mapped(others, pixels[n]) - on_board[n]))
    return float(np.sqrt(np.mean(np.square(misses))))


def _paper(picture: Array, corners: Corners, board: Board, plane: Array, rig: Rig) -> Array:
    """The colours half-way along the squares' sides, just inside the white one."""
    half, inside = board.square_mm / 2, (board.square_mm - board.marker_mm) / 4
    spots = corners.on_board[:, None] + np.array([[half, inside], [half, -inside]])
    pixels = Distortion(rig.lens, rig.picture).bent(mapped(plane, spots))
    x, y = np.clip(np.rint(pixels), 0, np.subtract(rig.picture, 1)).astype(int).transpose(2, 0, 1)
    pairs = picture[y, x]
    return np.asarray(pairs[np.arange(len(pairs)), pairs.sum(2).argmax(1)])
