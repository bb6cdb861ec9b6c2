"""The network that finds toys in a small crop, and says whether each is open and what its attribute is."""

from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from models.classes import ATTRIBUTES, BOX, CELL_PX, COLOURS, DETECTOR_FILE, OPEN, TOY, coded_boxes
from models.pictures import Picture, Points
from vision.detection.network import Network, chances

FAINTEST = 0.15
_SAME_THING = 0.4  # Overlap above which two boxes are one thing.


@dataclass(frozen=True, eq=False)
class Detection:
    box: Points  # Two corners, in the crop's pixels.
    strength: float  # The probability that it is a toy.
    open: float
    colours: Points  # The probability of each of ATTRIBUTES.

    @property
    def centre(self) -> Points:
        return np.asarray(self.box.mean(0))

    @property
    def is_open(self) -> bool:
        return self.open > 0.5

    @property
    def attribute(self) -> str:
        return ATTRIBUTES[int(self.colours.argmax())]


def overlap(box: Points, other: Points) -> float:
    """The shared area of two boxes, as a part of the smaller."""
    shared = np.maximum(np.minimum(box[1], other[1]) - np.maximum(box[0], other[0]), 0).prod()
    return float(shared / max(min((box[1] - box[0]).prod(), (other[1] - other[0]).prod()), 1))


class Detector:
    def __init__(self, file: Path = DETECTOR_FILE) -> None:
        self._network = Network(file)

    def detect(
        self, crop: Picture, earlier: Picture | None = None, faintest: float = FAINTEST
    ) -> list[Detection]:
        return toys_among(self._network.cells(crop, earlier), faintest)


def toys_among(cells: Points, faintest: float = FAINTEST) -> list[Detection]:
    rows, columns = np.nonzero(chances(cells[..., TOY]) > faintest)
    if not len(rows):
        return []
    said, strengths = cells[rows, columns], chances(cells[rows, columns, TOY])
    boxes = coded_boxes(said[:, BOX], (np.column_stack([columns, rows]) + 0.5) * CELL_PX)
    sides = boxes[:, 1] - boxes[:, 0]
    best = np.ravel(
        cv2.dnn.NMSBoxes(np.hstack([boxes[:, 0], sides]).tolist(), strengths.tolist(), 0, _SAME_THING)
    )
    # Each cell votes on the toy that its box is most like, which steadies both the box and the colour.
    unlike = np.abs(boxes[best, None] - boxes).sum((2, 3)) / sides[best].sum(1, keepdims=True)
    votes = (unlike == unlike.min(0)) * (strengths**2 / (1 + (4 * unlike) ** 4))
    votes /= votes.sum(1, keepdims=True)
    colours = np.exp(votes @ (said[:, COLOURS] - said[:, COLOURS].max(1, keepdims=True)))
    opinions = (
        np.tensordot(votes, boxes, 1),
        strengths[best].tolist(),
        chances(votes @ said[:, OPEN]).tolist(),
    )
    return [Detection(*each) for each in zip(*opinions, colours / colours.sum(1, keepdims=True), strict=True)]
