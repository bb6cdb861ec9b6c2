"""What light and a cheap camera do to a composed scene, at two moments."""

from functools import cache

import cv2
import numpy as np

from models.classes import CROP_PX
from models.pictures import Picture
from models.scene.sprites import Random, clouds

_SIZE = (CROP_PX, CROP_PX)
_UNLIT = 100  # The level of a light map that leaves a pixel as it is.


def photographed(
    scene: Picture, earlier: Picture | None, random: Random, dimmest: float, warmth: float = 0.08
) -> tuple[Picture, Picture | None]:
    """Hard shadows, patches of sun, glare, dim or coloured light, a soft lens, noise and compression."""
    seen = int(CROP_PX * min(random.uniform(0.55, 1.8), 1))
    softness, noise = random.uniform(0.4, 1) * (random.random() < 0.25), random.uniform(0, 5)
    quality = int(random.integers(45, 95)) if random.random() < 0.35 else 0
    warm = random.normal(0.03, warmth)
    gains = np.exp(random.uniform(np.log(dimmest), 0.35)) * np.array(
        [1 - warm, random.normal(1, warmth / 4), 1 + warm]
    )

    def taken(picture: Picture, light: tuple[Picture, Picture], gains: Picture) -> Picture:
        picture = cv2.resize(cv2.resize(picture, (seen, seen), interpolation=cv2.INTER_AREA), _SIZE)
        picture = cv2.GaussianBlur(picture, (0, 0), softness) if softness else picture
        lit = cv2.multiply(picture, cv2.merge([light[0]] * 3), scale=1 / _UNLIT, dtype=cv2.CV_32F)
        x, y = random.integers(3 * CROP_PX, size=2)
        extra = cv2.scaleAdd(_grain()[y : y + CROP_PX, x : x + CROP_PX], noise, light[1])
        picture = cv2.add(cv2.transform(lit, np.diag(gains)), cv2.merge([extra] * 3), dtype=cv2.CV_8U)
        if quality:
            data = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, quality])[1]
            return np.asarray(cv2.imdecode(data, cv2.IMREAD_COLOR))
        return picture

    light = _light(random)
    now = taken(scene, light, gains)
    if earlier is None:
        return now, None
    if random.random() < 0.4:
        light, gains = _light(random), gains * np.exp(random.normal(0, 0.16) + random.normal(0, 0.04, 3))
    return now, taken(_nudged(earlier, random), light, gains * np.exp(random.normal(0, 0.02)))


@cache
def _grain() -> Picture:
    return np.random.default_rng(0).standard_normal((4 * CROP_PX,) * 2, np.float32)


def _nudged(scene: Picture, random: Random) -> Picture:
    """A view is steadied well, but not always."""
    shift = random.normal(0, random.choice([0.3, 0.8, 2.5, 20], p=[0.45, 0.35, 0.15, 0.05]), 2)
    return cv2.warpAffine(scene, np.c_[np.eye(2), shift], scene.shape[1::-1], borderMode=cv2.BORDER_REFLECT)


def _light(random: Random) -> tuple[Picture, Picture]:
    """What multiplies each pixel, and the glare that is added to it."""
    shade, kind = 1 + 0.08 * clouds(random, _SIZE, 100, 100), random.random()
    if kind < 0.2:
        shade *= _hard_shadow(random)
    elif kind < 0.3:
        patches = clouds(random, _SIZE, *random.uniform(9, 40, 2)) - np.float32(random.uniform(0.2, 1))
        shade *= 0.8 + np.float32(random.uniform(0.25, 1)) * (
            patches * np.float32(random.uniform(1, 8))
        ).clip(0, 1)
    glare = np.zeros(_SIZE, np.float32)
    if random.random() < 0.15:
        glare = np.maximum(clouds(random, _SIZE, 70, 70), 0) * np.float32(random.uniform(20, 70))
    return cv2.convertScaleAbs(shade, alpha=_UNLIT), glare


def _hard_shadow(random: Random) -> Picture:
    """Of a box, a lamp's arm or a person: straight-edged, and at times a card's size."""
    shadow = np.ones(_SIZE, np.float32)
    box = (
        random.uniform(0, CROP_PX, 2).tolist(),
        (CROP_PX * random.uniform(0.2, 1.6, 2)).tolist(),
        random.uniform(0, 180),
    )
    cv2.fillConvexPoly(shadow, cv2.boxPoints(box).astype(np.int32), random.uniform(0.35, 0.8))
    return cv2.blur(shadow, (int(random.choice([2, 3, 6, 10, 25])),) * 2)
