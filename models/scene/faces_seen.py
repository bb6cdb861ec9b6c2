"""A card's face as a camera gives it: from across the table, or in a close photo."""

import cv2
import numpy as np

from models.pictures import Picture, Points
from models.scene.cards import cut_card
from models.scene.sprites import Random, clouds, to_bytes
from models.scene.tables import TABLES, table_top

_FLIPPED_PX = (60, 95)
_PHOTO_PX = (960, 1280)


def as_flipped(face: Picture, random: Random) -> Picture:
    """BGRA at a pixel a millimetre: cut out askew, soft, under any light, and at times behind a toy."""
    sharpness = random.uniform(0.85, 1.5) * np.array([1, np.sin(np.radians(random.uniform(40, 90)))])
    size = np.rint(sharpness[:: random.choice([-1, 1])] * _FLIPPED_PX).astype(int).tolist()
    height, width = face.shape[:2]
    askew = cv2.getRotationMatrix2D((width / 2, height / 2), random.normal(0, 1), random.uniform(0.97, 1.03))
    askew[:, 2] += random.uniform(-0.03, 0.03, 2) * width
    table = random.uniform(30, 200, 3).tolist()
    picture = cv2.warpAffine(face, askew, (width, height), borderValue=table)
    picture = cv2.resize(picture, size, interpolation=cv2.INTER_AREA)
    picture = photographed(picture, random, blur=random.uniform(0.4, 1), glare=random.uniform(0, 0.6))
    shown = np.full(_FLIPPED_PX[::-1], 255, np.uint8)
    if random.random() < 0.25:
        cv2.circle(shown, random.integers(_FLIPPED_PX).tolist(), 18, 0, -1)
    seen = np.dstack([cv2.resize(picture, _FLIPPED_PX), shown])
    seen[shown == 0] = (30, 30, 220, 0)
    return np.ascontiguousarray(np.rot90(seen, 2 * int(random.integers(2))))


def as_photo(face: Picture, random: Random) -> tuple[Picture, Points]:
    """A close photo of the card on any table, any way round, and the card's corners in it."""
    top = cv2.resize(table_top(str(random.choice(TABLES)), (320, 426), random), _PHOTO_PX)
    height, width = face.shape[:2]
    own = np.array([[0, 0], [width, 0], [width, height], [0, height]], np.float32)
    degrees = 90 * random.integers(4) + random.normal(0, 8)
    turn = cv2.getRotationMatrix2D((0, 0), degrees, random.uniform(560, 720) / height)[:, :2]
    corners = (own - own.mean(0)) @ turn + np.array(_PHOTO_PX) / 2 + random.normal(0, 14, (4, 2))
    mapping = cv2.getPerspectiveTransform(own, corners.astype(np.float32))
    card = cv2.warpPerspective(cut_card(face, (width, height)), mapping, _PHOTO_PX)
    cover = card[..., 3].astype(np.float32) / 255
    photo = cv2.blendLinear(np.ascontiguousarray(card[..., :3]), top, cover, 1 - cover)
    return photographed(photo, random, blur=random.uniform(0.5, 1.4), glare=random.uniform(0, 0.25)), corners


def photographed(picture: Picture, random: Random, *, blur: float, glare: float) -> Picture:
    size = (picture.shape[1], picture.shape[0])
    down, across = np.mgrid[0:1:32j, 0:1:32j]
    x, y = random.random(2)
    spot = glare * np.exp(-((across - x) ** 2 + (down - y) ** 2) / (2 * random.uniform(0.15, 0.4) ** 2))
    dapple = 1 + 0.08 * clouds(random, (32, 32), 20, 20)
    shine, shade = (cv2.resize(field.astype(np.float32), size)[..., None] for field in (spot, dapple))
    warmth = random.normal(0.03, 0.07)
    light = random.uniform(0.55, 1.1) * np.array([1 - warmth, 1, 1 + warmth], np.float32)
    lit = cv2.GaussianBlur(picture.astype(np.float32) / 255, (0, 0), blur) * shade * (1 - shine) + shine
    grain = random.standard_normal(picture.shape, np.float32) * random.uniform(1, 4)
    exposed = to_bytes(255 * cv2.pow(lit * light, random.uniform(0.85, 1.15)) + grain)
    packed = cv2.imencode(".jpg", exposed, [cv2.IMWRITE_JPEG_QUALITY, int(random.integers(70, 95))])[1]
    return np.asarray(cv2.imdecode(packed, cv2.IMREAD_COLOR))
