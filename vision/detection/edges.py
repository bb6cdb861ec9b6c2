"""Fitting a card's four edges in the frame itself, which holds more detail than the segmenter is shown."""

from dataclasses import replace

import cv2
import numpy as np

from calibration.arrays import grid, mapped, rectangle, size_of
from calibration.outline import Outline
from calibration.rig import USUAL_CARD_MM
from models.pictures import Picture, Points
from vision.stabilise.steady_frame import SteadyFrame

_CARD_PX = (90, 142)
_REACH_PX = 7  # About 4.5 mm either side of the first guess.
_PAD_PX = _REACH_PX + 2
_PIECES = 6
_GLANCE_PX, _RIM_PX = (48, 48), 4
_SLIDE_MM = 5
_ENDS_PX = np.arange(-_REACH_PX, _REACH_PX + 0.1, 0.5)
_FAR_PX, _RISES_PX = 14, np.arange(-15, 16, 1.5)  # For a poor first guess, at a pixel a millimetre.
_FULL_STEP = 30  # A greater step is no more of an edge: print is often bolder than the card's own edge.


def fit_edges(frame: SteadyFrame, corners: Points) -> tuple[Points, float]:
    """Better corners on the table, and how plain the third plainest side is, from 0 to 1."""
    own = (rectangle(_CARD_PX) + _PAD_PX - 0.5).astype(np.float32)
    sides = np.linalg.norm(corners[1:3] - corners[:2], axis=1)
    onto_table = cv2.getPerspectiveTransform(
        own, np.roll(corners, int(sides[0] > sides[1]), 0).astype(np.float32)
    )
    picture = frame.flat(onto_table, (_CARD_PX[0] + 2 * _PAD_PX, _CARD_PX[1] + 2 * _PAD_PX)).astype(
        np.float32
    )
    lines, plainness = [], []
    for turns in range(4):
        ends, step = _edge(np.rot90(picture, turns)[: 2 * _PAD_PX, _PAD_PX:-_PAD_PX])
        start, end = own[turns], own[(turns + 1) % 4]
        inwards = np.array([start[1] - end[1], end[0] - start[0]]) / np.linalg.norm(end - start)
        lines.append(np.cross([*(start + ends[0] * inwards), 1], [*(end + ends[1] * inwards), 1]))
        beyond = mapped(onto_table, (start + end) / 2 - _REACH_PX * inwards)
        plainness.append(
            step * frame.view.in_picture(frame.view.to_pixel(beyond))
        )  # The picture's is no edge.
    meetings = np.cross(np.roll(lines, 1, 0), lines)
    return mapped(onto_table, meetings[:, :2] / meetings[:, 2:]), sorted(plainness)[1]


def _edge(strip: Picture) -> tuple[Points, float]:
    """How far inwards each end of the best straight step is, in a strip whose middle is the first guess."""
    pieces = cv2.resize(np.ascontiguousarray(strip), (_PIECES, len(strip)), interpolation=cv2.INTER_AREA)
    steps = np.tanh(np.abs(pieces[2:] - pieces[:-2]).max(2) / _FULL_STEP)
    along = (np.arange(_PIECES) + 0.5) / _PIECES
    first, last = np.meshgrid(_ENDS_PX, _ENDS_PX, indexing="ij")
    depths = first[..., None] * (1 - along) + last[..., None] * along + _PAD_PX - 1.5
    scores = np.mean(
        [np.interp(depths[..., n], np.arange(len(steps)), steps[:, n]) for n in range(_PIECES)], 0
    )
    # With no edge to be seen, the first guess stands.
    weights = np.exp(9 * (scores - scores.max()) - (first + last) ** 2 / 40 - (first - last) ** 2 / 16)
    weights /= weights.sum()
    return np.array([(weights * first).sum(), (weights * last).sum()]), float((weights * scores).sum())


def unslanted(frame: SteadyFrame, corners: Points) -> Points:
    """Corners for `fit_edges` to start from, where the view is a guess. The segmenter hardly sees a slant."""
    offsets = np.arange(2 * _FAR_PX) - _FAR_PX + 0.5
    for _ in range(2):  # Each pair of opposite sides is laid along the top and the bottom in turn.
        sides = np.linalg.norm(corners[1:3] - corners[:2], axis=1)
        width, height = sorted(map(round, USUAL_CARD_MM), reverse=bool(sides[0] > sides[1]))
        own = (rectangle((width, height)) + np.array([0, _FAR_PX + 1]) - 0.5).astype(np.float32)
        onto_table = cv2.getPerspectiveTransform(own, corners.astype(np.float32))
        picture = frame.flat(onto_table, (width, height + 2 * _FAR_PX + 2)).astype(np.float32)
        steps, fits = picture[2:] - picture[:-2], []
        for rise in _RISES_PX:
            level = cv2.warpAffine(steps, np.array([[1, 0, 0], [-2 * rise / width, 1, rise]]), size_of(steps))
            pieces = cv2.resize(level, (2 * _PIECES, len(level)), interpolation=cv2.INTER_AREA)
            # An edge steps the same way all along. Print has gaps, and steps both ways.
            way = pieces.mean(1, keepdims=True)
            way /= np.linalg.norm(way, axis=2, keepdims=True) + 1e-3
            plain = np.tanh((pieces * way).sum(2) / (1.5 * _FULL_STEP)).mean(1)
            ends = np.array([plain[: len(offsets)], plain[-len(offsets) :]]) - (offsets / 22) ** 2
            moves = offsets[ends.argmax(1).repeat(2)] + rise * np.array([-1, 1, 1, -1])
            fits.append((ends.max(1).sum() - (rise / 30) ** 2, moves))
        moves = max(fits, key=lambda fit: fit[0])[1]
        corners = np.roll(mapped(onto_table, own + np.c_[np.zeros(4), moves]), 1, 0)
    return corners


def centred(frame: SteadyFrame, outline: Outline) -> Outline:
    """A card of known size, slid to where both edges of each pair fit. Its art has edges too, but closer."""
    size = (round(outline.size[0]) + 2 * _SLIDE_MM + 2, round(outline.size[1]) + 2 * _SLIDE_MM + 2)
    picture, slides = (
        frame.flat(outline.onto_table(size, _SLIDE_MM + 1), size).astype(np.float32),
        np.arange(-_SLIDE_MM, _SLIDE_MM + 1),
    )
    shift = []
    for rows in (picture.transpose(1, 0, 2), picture):
        pieces = cv2.resize(
            np.ascontiguousarray(rows[:, _SLIDE_MM:-_SLIDE_MM]),
            (_PIECES, len(rows)),
            interpolation=cv2.INTER_AREA,
        )
        steps = np.tanh(np.abs(pieces[2:] - pieces[:-2]).max(2) / _FULL_STEP).mean(1)
        both = np.convolve(steps[: len(slides)] + steps[-len(slides) :], [0.25, 0.5, 0.25], "same")
        weights = np.exp(5 * (both - both.max()) - slides**2 / 5)
        shift.append(weights @ slides / weights.sum())
    return outline.shifted(np.array(shift))


def card_around(frame: SteadyFrame, at: Points, size: Points) -> Outline:
    """The rectangle of a card's size, round a place, whose edges are plainest."""
    width, length = np.rint(size / 2).astype(int).tolist()  # At 2 mm a pixel.
    side, fits = 2 * length + 4, []
    for degrees in range(0, 180, 5):
        square = Outline(at[0], at[1], (2 * side, 2 * side), degrees)
        picture = frame.flat(square.onto_table((side, side)), (side, side))
        sides = []
        for way, run in (((1, 0), (1, length)), ((0, 1), (width, 1))):
            steps = cv2.blur(cv2.Sobel(picture, cv2.CV_32F, *way, scale=1 / 4), run)
            plain = np.sqrt(np.tanh(np.abs(steps).max(2) / _FULL_STEP))
            apart = width if way[0] else length
            sides += [np.roll(plain, shift, way[0]) for shift in (apart // 2, apart // 2 - apart)]
        offsets = np.abs(grid((side, side)) - (side - 1) / 2) / [width / 2, length / 2]
        scores = np.where(offsets.max(2) < 1, np.sum(sides, 0) - 0.3 * (offsets**2).sum(2), -1)
        _, score, _, middle = cv2.minMaxLoc(scores)
        fits.append(
            (score, replace(square.shifted(2 * np.array(middle) - side + 1), size=(size[0], size[1])))
        )
    return max(fits, key=lambda fit: fit[0])[1]


def is_part_of_table(frame: SteadyFrame, corners: Points) -> bool:
    """A tile is like its neighbours, and a mat's colour shows, or runs in, between a letter's strokes."""
    own = (rectangle(_GLANCE_PX) + _RIM_PX).astype(np.float32)
    onto_table = cv2.getPerspectiveTransform(own, corners.astype(np.float32))
    picture = frame.flat(onto_table, (_GLANCE_PX[0] + 2 * _RIM_PX, _GLANCE_PX[1] + 2 * _RIM_PX))
    inner, rim = (slice(2 * _RIM_PX, -2 * _RIM_PX),) * 2, np.ones(picture.shape[:2], bool)
    rim[1:-1, 1:-1] = False
    usual = np.median(picture[rim], axis=0)
    apart = np.abs(picture - usual).max(2)
    like = apart < 4 + 0.08 * usual.max()
    # Video smears colour into narrow gaps, so there it need only be nearer the mat's than the ink's.
    gaps = like | (apart < 0.3 * np.median(apart[inner]))
    parts = cv2.connectedComponents(gaps.view(np.uint8), connectivity=4)[1]
    running_in = gaps & np.isin(parts, parts[rim])
    return bool(gaps[rim].mean() > 0.45 and (like[inner].mean() > 0.25 or running_in[inner].mean() > 0.08))
