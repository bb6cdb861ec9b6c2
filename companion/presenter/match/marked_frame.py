"""What the camera sees in one frame, ready for the screen. It is made off the screen's thread."""

from collections.abc import Mapping
from dataclasses import dataclass

import cv2
import numpy as np

from calibration.arrays import rectangle, size_of
from calibration.rig import Point
from models.pictures import Picture, Points
from vision.pipeline import Scene
from vision.sources import Frame

_LINE_MM = 190  # Two card lengths.
_BESIDE_MM = 55
_WIDEST = 900
_SNAP = 32  # So that a nudged card does not shake the picture.


@dataclass(frozen=True, eq=False)
class CardMark:
    label: str | None  # None for a card that is not in the game.
    corners: Points
    place: Point  # In millimetres.


@dataclass(frozen=True, eq=False)
class ToyMark:
    box: Points
    label: str | None
    attribute: str


@dataclass(frozen=True, eq=False)
class MarkedFrame:
    """The part of the frame between the shooting lines, upright. Marks are in its pixels."""

    t: float
    picture: Picture
    cards: tuple[CardMark, ...] = ()
    toys: tuple[ToyMark, ...] = ()
    lines: tuple[Points, ...] = ()
    onto_frame: Points | None = None  # The 2x3 map from its pixels to shares of the whole frame's sides.


def marked_frame(frame: Frame, scene: Scene, labels: Mapping[int, str]) -> MarkedFrame:
    """`labels` names the gate of each card that the camera has numbered."""
    view, cards = scene.view, [card for card in scene.table.cards if not card.piled]
    # However the camera is mounted, and whatever the shape of its pixels.
    turn = view.px_per_mm(view.middle) * np.linalg.inv(view.upright(view.middle))
    rim = rectangle(size_of(frame.picture)) @ turn.T
    least, most, lines = rim.min(0), rim.max(0), []
    low, high = least, most
    if cards:
        spread = np.concatenate([card.outline.corners() for card in cards])
        near, far = spread.min(0) - (_LINE_MM, _BESIDE_MM), spread.max(0) + np.array([_LINE_MM, _BESIDE_MM])
        lines = [view.to_pixel([(x, near[1]), (x, far[1])]) for x in (near[0], far[0])]
        ends = np.concatenate([*lines, view.to_pixel(spread, 40)]) @ turn.T
        low = np.clip(ends.min(0) // _SNAP * _SNAP - _SNAP, least, most - _SNAP)
        high = np.clip(ends.max(0) // _SNAP * _SNAP + 2 * _SNAP, low + _SNAP, most)
    zoom = min(_WIDEST / (high - low).max(), 1)
    onto_screen, size = zoom * np.c_[turn, -low], np.rint(zoom * (high - low)).astype(int).tolist()
    picture = cv2.warpAffine(frame.picture, onto_screen, size, borderMode=cv2.BORDER_REPLICATE)

    def cropped(pixels: Points) -> Points:
        return np.asarray(pixels @ onto_screen[:, :2].T + onto_screen[:, 2])

    return MarkedFrame(
        frame.t,
        picture,
        tuple(
            CardMark(labels.get(c.id), cropped(view.to_pixel(c.outline.corners())), c.centre) for c in cards
        ),
        tuple(
            ToyMark(np.sort(cropped(box), 0), labels.get(t.card_id or -1), t.attribute or "")
            for t, box in zip(scene.table.toys, scene.boxes, strict=False)
        ),
        tuple(map(cropped, lines)),
        cv2.invertAffineTransform(onto_screen) / np.array(size_of(frame.picture))[:, None],
    )
