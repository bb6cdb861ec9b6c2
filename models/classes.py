"""What the two networks are trained to say, and the pictures that they are shown."""

from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from models.pictures import Picture, Points

ATTRIBUTES = ("pyrus", "aquos", "subterra", "haos", "darkus", "ventus")

# Both networks are shown a picture and how it has changed, and speak for each cell of it.
CELL_PX = 8
NO_CHANGE, CHANGE_UNIT = 128, 32
_LOGARITHMS = np.rint(64 * np.log1p(np.arange(256) / 12)).astype(np.uint8)


@dataclass(frozen=True, eq=False)
class Example:
    picture: Picture
    earlier: Picture | None  # The same place some time before.
    labels: Picture  # For each cell, what the network should say, and then how much that counts.


def change(now: Picture, earlier: Picture | None) -> Picture:
    """Their ratio, as a logarithm: another light is then an even step, whatever the pattern under it."""
    if earlier is None:
        return np.full_like(now, NO_CHANGE)
    return cv2.addWeighted(cv2.LUT(now, _LOGARITHMS), 1, cv2.LUT(earlier, _LOGARITHMS), -1, NO_CHANGE)


# A crop always covers the same piece of table, so a toy's size is a clue and not a nuisance.
DETECTOR_FILE = Path(__file__).with_name("detector.onnx")
CROP_PX = 128
CROP_MM = 136.0
BEYOND_PHOTO = 114  # The grey that fills a crop round a close photo, whose scale is unknown.
# Its outputs: the logits that a cell is in the middle of a toy, that the toy is open, and of each attribute.
# Then the toy's box, as `box_code` has it.
TOY, OPEN, COLOURS, BOX = 0, 1, slice(2, 8), slice(8, 12)
DETECTOR_OUTPUTS = 12
_USUAL_TOY_PX = 40


def box_code(offsets: Points, size: Points) -> Points:
    """Four numbers a cell, from its offset to a box's middle and the box's size."""
    return np.hstack([offsets / _OFFSET_PX, np.tile(2 * np.log(size / _USUAL_TOY_PX), (len(offsets), 1))])


def coded_boxes(codes: Points, cells: Points) -> Points:
    """Two corners for each code, given the middles of their cells."""
    middles, halves = cells + codes[:, :2] * _OFFSET_PX, np.exp(codes[:, 2:] / 2) * _USUAL_TOY_PX / 2
    return np.stack([middles - halves, middles + halves], axis=1)


# The segmenter sees a plan of the table, and says for each cell of it what lies there.
SEGMENTER_FILE = Path(__file__).with_name("segmenter.onnx")
PLAN_MM_PER_PX = 2.0
BLOCK_PX = 16  # Each side of its input is a multiple of this.
# Its outputs: the logits of the share of a cell that each kind covers, a card counting under a toy too,
# and that the card there shows its face. Then that card's shape, as `shape_code` has it.
CARDS, HANDS, TOYS, FACES, SHAPE = 0, 1, 2, 3, slice(4, 11)
SEGMENTER_OUTPUTS = 11
_USUAL_HALVES_PX = np.array([24.0, 15.0])
_OFFSET_PX = 16


def shape_code(offsets: Points, long: Points, short: Points) -> Points:
    """Seven numbers a cell, from its offset to a card's centre and the card's two half sides.

    The angle is doubled, since a card looks the same after half a turn.
    """
    length = np.hypot(*long)
    along = long / length
    width = along[0] * short[1] - along[1] * short[0]
    turn = complex(*along) ** 2
    rest = [turn.real, turn.imag, *2 * np.log([length, abs(width)] / _USUAL_HALVES_PX), along @ short / width]
    return np.column_stack([offsets / _OFFSET_PX, np.tile(rest, (len(offsets), 1))])


def shape_offsets(codes: Points) -> Points:
    return np.asarray(codes[..., :2] * _OFFSET_PX)


def shape_halves(code: Points) -> tuple[Points, Points]:
    """The half sides that a code stands for, long and then short."""
    angle = np.arctan2(code[3], code[2]) / 2
    along, across = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    length, width = np.exp(code[4:6] / 2) * _USUAL_HALVES_PX
    return length * along, width * (across + code[6] * along)
