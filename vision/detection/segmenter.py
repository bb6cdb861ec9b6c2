"""The network that says how much of each cell of a plan is card, hand or toy, and where that card is."""

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import cv2
import numpy as np

from calibration.arrays import mapped
from calibration.rig import USUAL_CARD_MM
from models.classes import (
    BLOCK_PX,
    CARDS,
    CELL_PX,
    FACES,
    HANDS,
    PLAN_MM_PER_PX,
    SEGMENTER_FILE,
    SEGMENTER_OUTPUTS,
    SHAPE,
    shape_halves,
    shape_offsets,
)
from models.pictures import Picture, Points
from vision.detection.network import Network, chances
from vision.masks import grown
from vision.plan import CELL_MM, Plan
from vision.stabilise.steady_frame import SteadyFrame

_CONTEXT_CELLS = 2  # A cell nearer than this to the window's edge has seen too little.
_STEP = BLOCK_PX // CELL_PX
_AGREEING_MM = 13
_FEWEST_CELLS = 5
_INNER = 0.78
_SIGNS = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]])


class Segmenter:
    def __init__(self, file: Path = SEGMENTER_FILE) -> None:
        self._network = Network(file)

    def cells(self, picture: Picture, earlier: Picture | None) -> Points:
        """Rows of cells, each with the outputs that `models.classes` names. Logits have become shares."""
        cells = self._network.cells(picture, earlier)
        cells[..., : FACES + 1] = chances(cells[..., : FACES + 1])
        return cells

    def look(self, frame: SteadyFrame, plan: Plan, wanted: Picture) -> tuple[Points, Picture]:
        """All the plan's cells, and which of them were looked at: the wanted ones, and some between."""
        cells, seen = np.zeros((*wanted.shape, SEGMENTER_OUTPUTS), np.float32), np.zeros_like(wanted)
        # Hands at both ends of the table must not cost a look at all of it.
        groups = cv2.findContours(
            grown(wanted.view(np.uint8), _CONTEXT_CELLS + 1), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE
        )[0]
        for x, y, width, height in map(cv2.boundingRect, groups):
            left, top = (side // _STEP * _STEP for side in (x, y))
            right, bottom = (-(-side // _STEP) * _STEP for side in (x + width, y + height))
            size = (right - left) * CELL_PX, (bottom - top) * CELL_PX
            said = self.cells(*frame.flat_pair(plan.onto_table(PLAN_MM_PER_PX, (left, top)), size))
            inner = np.zeros_like(wanted)
            x, y = (side + _CONTEXT_CELLS * (side > 0) for side in (left, top))
            inner[
                y : bottom - _CONTEXT_CELLS * (bottom < plan.cells[1]),
                x : right - _CONTEXT_CELLS * (right < plan.cells[0]),
            ] = True
            cells[inner], seen = said[inner[top:bottom, left:right]], seen | inner
        return cells, seen


@dataclass(frozen=True, eq=False)
class CardSighting:
    corners: Points  # Of a parallelogram, clockwise.
    share: float  # Of its cells that can be seen, those that agree on it.
    shown: float  # The share of its cells that can be seen.
    face_up: float

    @cached_property
    def centre(self) -> Points:
        return np.asarray(self.corners.mean(0))


def cards_among(cells: Points, places: Points, visible: Picture | None = None) -> list[CardSighting]:
    """Every cell of a card votes for its centre. `places` are the cells' own, in millimetres. Best first."""
    voting = cells[..., CARDS] > 0.3
    voters, open_to_view = cells[voting], (1 - cells[..., HANDS]) * (1 if visible is None else visible)
    everywhere, open_to_view = places.reshape(-1, 2), open_to_view.ravel()
    votes = places[voting] + shape_offsets(voters[:, SHAPE]) * PLAN_MM_PER_PX
    across, down = (each[:, None] - each for each in votes.T.astype(np.float32))
    agreeing = (across * across + down * down < _AGREEING_MM**2).astype(np.float32)
    weights, found = voters[:, CARDS].copy(), []
    while len(votes) and (support := agreeing @ weights).max() > _FEWEST_CELLS:
        members = agreeing[support.argmax()] * weights
        say = members**3 / (members**3).sum()
        centre, halves = say @ votes, PLAN_MM_PER_PX * np.array(shape_halves(say @ voters[:, SHAPE]))
        onto_card = np.linalg.inv(halves)
        out = np.maximum(*np.abs((everywhere - centre) @ onto_card).T)
        area = 4 * abs(np.linalg.det(halves)) / CELL_MM**2
        shown = float(open_to_view[out < 1].sum() / max((out < 1).sum(), 0.8 * area))
        # Cells along the edge are shared with the table or a neighbour, so only the inner ones are counted.
        inner = out < _INNER
        share = min(
            float(
                members[inner[voting.ravel()]].sum() / max(open_to_view[inner].sum(), 0.4 * _INNER**2 * area)
            ),
            1,
        )
        face_up = float(members @ voters[:, FACES] / members.sum())
        found.append(CardSighting(centre + _SIGNS @ halves, share, shown, face_up))
        weights[(members > 0) | (np.abs((votes - centre) @ onto_card) < 0.7).all(1)] = 0
    return found


def second_look(frame: SteadyFrame, corners: Points, segmenter: Segmenter) -> CardSighting | None:
    """The card at about those corners, seen again square and at the usual size, as the network likes best."""
    side, sides = 8 * BLOCK_PX, np.linalg.norm(corners[1:3] - corners[:2], axis=1)
    usual = _SIGNS * np.array(USUAL_CARD_MM[:: 1 if sides[0] < sides[1] else -1]) / 2
    onto_table = np.vstack([np.linalg.lstsq(np.c_[usual, np.ones(4)], corners)[0].T, [0, 0, 1]])
    plan = Plan(np.full(2, -side * PLAN_MM_PER_PX / 2), (side // CELL_PX, side // CELL_PX))
    cells = segmenter.cells(*frame.flat_pair(onto_table @ plan.onto_table(PLAN_MM_PER_PX), (side, side)))
    for found in cards_among(cells, plan.places):
        if np.linalg.norm(found.centre) < 2 * _AGREEING_MM:
            return replace(found, corners=mapped(onto_table, found.corners))
    return None
