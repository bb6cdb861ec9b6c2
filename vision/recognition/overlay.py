"""Laying a known face over a seen one, to find any patch in which they differ."""

from dataclasses import dataclass
from functools import cache, cached_property

import cv2
import numpy as np

from models.pictures import Picture

FACE_PX = (60, 95)  # About a pixel a millimetre, which is all that a camera across the table gives.

OFF_PX = 8  # How far the outline of a card may be from the card.

_END_PX, _SIDE_PX = 3, 4  # The table shows round a card that was cut out askew, most along its sides.
_TOY_PX = 5  # A toy's tips and shadow reach past what is marked as hidden.
_SOFT_PX = 0.7
_GLARE_PX = 6.0
_PATCH_PX = 2.5
_LINE_PX = 15
_OF_AN_EDGE = 0.12
# Softness and steps. Coarse first, or one stripe is taken for the next.
_ALIGNING = ((2.0, 8), (_SOFT_PX, 4))

_PIXELS = np.indices(FACE_PX[::-1], np.float32)[::-1]
_X, _Y = 2 * _PIXELS / np.array(FACE_PX, np.float32)[:, None, None] - 1
_BENDS = np.stack([np.ones_like(_X), _X, _Y, _X * _Y, _Y * _Y])  # Shift, turn, stretch and a little tilt.
_GREY = np.array([0.114, 0.587, 0.299], np.float32)


@dataclass(frozen=True, eq=False)
class Overlay:
    """What is left when light, glare and blur have been allowed for. Maps are in the seen face's pixels."""

    error: Picture
    contrast: Picture
    shared: Picture  # 1 where both faces show.

    @cached_property
    def fit(self) -> float:
        """The part of the detail that the two faces have in common."""
        return 1 - float((self.error * self.shared).sum() + 1) / float(
            (self.contrast * self.shared).sum() + 1
        )

    @cached_property
    def flaw(self) -> float:
        """How many times the usual error the worst patch has."""
        inside = _blur(self.shared, 1.5) * self.shared
        return float(_blur(self._unusual * inside, _PATCH_PX).max())

    def lead_over(self, rival: "Overlay") -> float:
        """How much better it does than a rival where they differ, in usual errors."""
        gain = _blur((rival._unusual - self._unusual) * self.shared * rival.shared, _PATCH_PX)
        return float(gain.max() + gain.min())

    @cached_property
    def _unusual(self) -> Picture:
        """The error, in what a true match leaves: noise, and a little of each edge."""
        error, contrast = _around(np.stack([self.error, self.contrast]), self.shared, _PATCH_PX)
        noise = np.median(error[self.shared > 0]) if self.shared.any() else 0
        return np.asarray(self.error / (noise + 0.02 + _OF_AN_EDGE * contrast))


def overlay(seen: Picture, known: Picture) -> Overlay:
    """Both are BGRA pictures of FACE_PX, the same way up."""
    known, shared = _aligned(known, seen)
    # A sharp picture can be made to look like a soft one, but not the other way round.
    soft, sharp = sorted(map(_planes, (seen, known)), key=lambda planes: _sharpness(planes, shared))
    wanted = _fine(soft, shared)
    copy = _relit(sharp, wanted, shared)
    # Glare washes one part out, and a shadow dims another.
    agreement, strength = (_blur((each * copy).sum(0) * shared, _GLARE_PX) for each in (wanted, copy))
    trust = 0.1 * strength.mean() + 1e-6
    copy *= np.clip((agreement + trust) / (strength + trust), 0.35, 2)
    return Overlay(_energy(wanted - copy, shared), _energy(wanted, shared), shared)


@cache
def _bell(side: int, px: float) -> Picture:
    apart = np.subtract.outer(np.arange(side), np.arange(side)) / px
    weights = np.exp(-(apart**2) / 2) * (np.abs(apart) < 4)
    return np.asarray(weights / weights.sum(1, keepdims=True), np.float32)


def _blur(planes: Picture, px: float) -> Picture:
    """On pictures this small, two matrix products are several times quicker than a filter."""
    return np.asarray(_bell(FACE_PX[1], px) @ planes @ _bell(FACE_PX[0], px).T)


def _around(planes: Picture, shown: Picture, px: float) -> Picture:
    """The local mean of what shows."""
    return np.asarray(_blur(planes * shown, px) / (_blur(shown, px) + 1e-4))


def _fine(planes: Picture, shown: Picture) -> Picture:
    return np.asarray(planes - _around(planes, shown, _GLARE_PX / 2))


def _planes(face: Picture) -> Picture:
    return _blur(np.stack(cv2.split(face)[:3]).astype(np.float32), _SOFT_PX)


def _shown(face: Picture) -> Picture:
    clear = (
        cv2.erode(face[..., 3], cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * _TOY_PX + 1,) * 2)) > 250
    )
    return np.pad(clear[_END_PX:-_END_PX, _SIDE_PX:-_SIDE_PX], ((_END_PX,), (_SIDE_PX,))).astype(np.float32)


def _sharpness(planes: Picture, shown: Picture) -> float:
    grey = planes.mean(0)
    near, far = (_around(grey, shown, px) for px in (1.5, 3.0))
    return float((np.abs(grey - near) * shown).sum() / ((np.abs(near - far) * shown).sum() + 1e-6))


def _energy(planes: Picture, shown: Picture) -> Picture:
    """Fine detail of brightness, which glare lacks, and broad detail of colour, which cameras smear."""
    grey = np.tensordot(_GREY, planes, 1)
    detail = (grey - _around(grey, shown, 1.8)) * shown
    for line in ((1, _LINE_PX), (_LINE_PX, 1)):  # A frame's long edges name no card, and ring in any lens.
        detail -= cv2.blur(detail, line) / (cv2.blur(shown, line) + 1e-3) * shown
    return np.asarray(detail**2 + 0.07 * (_around(planes - grey, shown, 1.2) ** 2).sum(0))


def _relief(face: Picture, shown: Picture, px: float) -> Picture:
    """Edges of a given softness, at one strength all over the card."""
    grey = cv2.cvtColor(face, cv2.COLOR_BGRA2GRAY).astype(np.float32)
    relief = _around(grey, shown, px) - _around(grey, shown, 3 * px)
    strength = _around(relief**2, shown, _GLARE_PX)
    return np.asarray(relief / np.sqrt(strength + 0.3 * strength.mean() + 1e-3))


def _offset(source: Picture, target: Picture) -> Picture:
    """In whole pixels. Between dark cards that touch, an outline can be off by more than aligning reaches."""
    scores = cv2.matchTemplate(np.pad(source, OFF_PX), target, cv2.TM_CCORR)
    _, best, _, at = cv2.minMaxLoc(scores)
    return (np.array(at, np.float32) - OFF_PX) * np.float32(best > 1.2 * scores[OFF_PX, OFF_PX])


def _aligned(known: Picture, seen: Picture) -> tuple[Picture, Picture]:
    """The known face moved onto the seen one, and where both then show.

    This is Lucas-Kanade. OpenCV 4.12's own aligner takes a mask for only one of the two pictures.
    """
    known_shown, seen_shown = _shown(known), _shown(seen)
    reliefs = [(_relief(known, known_shown, px), _relief(seen, seen_shown, px)) for px, _ in _ALIGNING]
    coarse_known, coarse_seen = reliefs[0]
    places = _PIXELS + _offset(coarse_known * known_shown, coarse_seen * seen_shown)[:, None, None]

    def moved(picture: Picture, how: int = cv2.INTER_LINEAR) -> Picture:
        return cv2.remap(picture, places[0], places[1], how, borderMode=cv2.BORDER_REPLICATE)

    for (source, target), (_, steps) in zip(reliefs, _ALIGNING, strict=True):
        effects = np.concatenate([slope * _BENDS for slope in np.gradient(target)[::-1]])
        used = (effects * moved(known_shown) * seen_shown).reshape(len(effects), -1)
        solver = np.linalg.inv(used @ used.T + np.eye(len(used), dtype=np.float32))
        for _ in range(steps):
            step = solver @ (used @ ((target - moved(source)) * moved(known_shown)).ravel())
            places += np.tensordot(step.reshape(2, -1), _BENDS, 1)
    return moved(known, cv2.INTER_CUBIC), moved(known_shown, cv2.INTER_NEAREST) * seen_shown


def _relit(model: Picture, wanted: Picture, shared: Picture) -> Picture:
    """The model's detail, with the sharpness, tone curve and saturation that suit `wanted` best."""
    soft = _blur(model, 1.0)
    down, across = _bell(FACE_PX[1], 1.3) @ model, model @ _bell(FACE_PX[0], 1.3).T
    tints = (each - np.tensordot(_GREY, each, 1) for each in (model, _blur(model, 2.0)))
    terms = [model, soft, soft**2 / 255, down, across, _blur(model, 2.0), *tints]
    basis = (_fine(np.stack(terms, axis=1), shared) * shared).reshape(3, len(terms), -1).astype(np.float64)
    weights = np.linalg.solve(basis @ basis.mT + np.eye(len(terms)), basis @ wanted.reshape(3, -1, 1))
    return np.asarray(weights.mT @ basis, np.float32).reshape(wanted.shape)
