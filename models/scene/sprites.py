"""Cut-out pictures with a known size, and pasting them into a scene."""

from dataclasses import dataclass
from typing import TypeAlias

import cv2
import numpy as np

from models.pictures import Picture, Points

Colour: TypeAlias = tuple[float, float, float]
Random: TypeAlias = np.random.Generator


@dataclass(frozen=True)
class Sprite:
    picture: Picture  # BGRA
    anchor: tuple[float, float]  # The pixel that `placing` puts on its target.
    px_per_mm: float

    def placing(self, at: Points, px_per_mm: float, degrees: float = 0.0) -> Points:
        """The 3x3 map from the sprite's pixels to a scene's."""
        affine = cv2.getRotationMatrix2D(self.anchor, degrees, px_per_mm / self.px_per_mm)
        affine[:, 2] += np.asarray(at) - self.anchor
        return np.vstack([affine, [0, 0, 1]])


def paste(
    scene: Picture,
    picture: Picture,
    mapping: Points,
    *,
    shadow: tuple[float, float, float] | None = None,
    smear: tuple[float, float] = (0, 0),
) -> tuple[tuple[slice, slice], Picture] | None:
    """Draw a BGRA picture through a 3x3 map, and return the window and the cover within it.

    `shadow` is (right, down, darkness) and `smear` is motion blur, in the scene's pixels.
    """
    height, width = picture.shape[:2]
    outline = np.array([[[0, 0], [width, 0], [width, height], [0, height]]], np.float64)
    corners = cv2.perspectiveTransform(outline, mapping)[0]
    reach = max(abs(shadow[0]), abs(shadow[1])) if shadow else 0
    pad = 2 + 2 * reach + np.abs(smear).max() / 2
    left, top = np.maximum(corners.min(0) - pad, 0).astype(int)
    right, bottom = np.minimum(corners.max(0) + pad, scene.shape[1::-1]).astype(int)
    if right <= left or bottom <= top:
        return None
    size = (right - left, bottom - top)
    local = np.array([[1, 0, -left], [0, 1, -top], [0, 0, 1]]) @ mapping
    # Premultiplied, so that blurring does not drag in the colour of clear pixels.
    layer = cv2.warpPerspective(cv2.cvtColor(picture, cv2.COLOR_RGBA2mRGBA), local, size)
    if np.hypot(*smear) > 1.5:
        layer = cv2.filter2D(layer, -1, _streak(smear))
    cover = layer[..., 3]
    through = 255 - cover
    if shadow:
        cast = cv2.warpAffine(cover, np.array([[1.0, 0, shadow[0]], [0, 1, shadow[1]]]), size)
        cast = cv2.blur(cast, (int(reach) + 2,) * 2)
        through = cv2.multiply(through, 255 - cv2.convertScaleAbs(cast, alpha=shadow[2]), scale=1 / 255)
    window = (slice(top, bottom), slice(left, right))
    behind = cv2.multiply(scene[window], cv2.cvtColor(through, cv2.COLOR_GRAY2BGR), scale=1 / 255)
    scene[window] = cv2.add(behind, cv2.cvtColor(layer, cv2.COLOR_BGRA2BGR))
    return window, cover


def _streak(smear: tuple[float, float]) -> Picture:
    dx, dy = (round(part / 2) for part in smear)
    kernel = np.zeros((2 * abs(dy) + 1, 2 * abs(dx) + 1), np.float32)
    cv2.line(kernel, (abs(dx) - dx, abs(dy) - dy), (abs(dx) + dx, abs(dy) + dy), 1.0)
    return np.asarray(kernel / kernel.sum())


def clouds(random: Random, size: tuple[int, int], across: float, down: float) -> Picture:
    """Smooth noise around 0 whose lumps measure about `across` by `down` pixels."""
    shape = (int(size[1] / down) + 2, int(size[0] / across) + 2)
    return cv2.resize(random.standard_normal(shape, np.float32), size, interpolation=cv2.INTER_CUBIC)


def any_colour(random: Random, low: float = 0, high: float = 255) -> Colour:
    blue, green, red = random.uniform(low, high, 3).tolist()
    return blue, green, red


def to_bytes(picture: Picture) -> Picture:
    return np.asarray(np.clip(picture, 0, 255).astype(np.uint8))
