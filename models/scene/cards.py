"""Made-up Gate Card backs and faces. None copies a real card."""

from collections.abc import Mapping

import cv2
import numpy as np

from models.pictures import Picture
from models.scene.sprites import Random, any_colour, clouds, to_bytes
from models.scene.toys import SHELLS

_WIDTH, _HEIGHT = 180, 285
_FONT = cv2.FONT_HERSHEY_DUPLEX


def card_back(random: Random, *, dark: bool) -> Picture:
    """A dark back with ball-like discs, or a bright one with rays: the two hard cases."""
    back = np.empty((_HEIGHT, _WIDTH, 3), np.uint8)
    back[:] = any_colour(random, 8, 45) if dark else any_colour(random, 40)
    middle = np.array([_WIDTH, _HEIGHT]) / 2
    ink = any_colour(random, 130)

    def spoke(turns: float, reach: float) -> tuple[int, int]:
        x, y = middle * (1 + reach * np.array([np.sin(turns * 2 * np.pi), np.cos(turns * 2 * np.pi)]))
        return int(x), int(y)

    if dark:
        for reach in (0.25, 0.45, 0.92):
            ring = np.array([spoke(n / 12, reach) for n in range(12)])
            cv2.polylines(back, [ring], True, ink, 2, cv2.LINE_AA)
        radius = int(random.integers(17, 30))
        for n, attribute in enumerate(random.permutation(list(SHELLS))):
            cv2.line(back, spoke(0, 0), spoke((n + 0.5) / 6, 1.4), ink, 1, cv2.LINE_AA)
            cv2.circle(back, spoke(n / 6, 0.68), radius, SHELLS[attribute][1], -1, cv2.LINE_AA)
            cv2.circle(back, spoke(n / 6, 0.68), radius, ink, 2, cv2.LINE_AA)
            cv2.drawMarker(back, spoke(n / 6, 0.68), (240, 240, 240), n, radius, 3)
    else:
        for turns in random.random(26):
            ray = np.array([spoke(0, 0), spoke(turns, 2), spoke(turns + 0.012, 2)])
            cv2.fillConvexPoly(back, ray, ink, cv2.LINE_AA)
        cv2.circle(back, spoke(0, 0), int(random.integers(30, 55)), any_colour(random), -1, cv2.LINE_AA)
        cv2.putText(back, "GATE", (50, 153), _FONT, 1, any_colour(random, 0, 70), 2, cv2.LINE_AA)
    return back


def card_face(name: str, bonus: Mapping[str, int], hsp: int, random: Random) -> Picture:
    """Every face shares one frame, as the cards of a real set do."""
    face = np.full((_HEIGHT, _WIDTH, 3), (38, 32, 30), np.uint8)
    size = (_WIDTH - 16, 170)
    art = np.dstack([clouds(random, size, 55, 55) for _ in range(3)]) * 55 + any_colour(random, 70, 190)
    art = to_bytes(art)
    for _ in range(7):
        points = random.uniform(0, size, 2) + random.normal(0, 28, (3, 2))
        cv2.fillConvexPoly(art, points.astype(np.int32), any_colour(random), cv2.LINE_AA)
    face[34:204, 8:-8] = art
    white = (240, 240, 240)
    cv2.putText(face, name[:16], (10, 24), _FONT, 0.55, white, 1, cv2.LINE_AA)
    cv2.putText(face, f"HSP {hsp}", (52, 277), _FONT, 0.5, white, 1, cv2.LINE_AA)
    for n, (attribute, (shell, _)) in enumerate(SHELLS.items()):
        x, y = 8 + n % 3 * 56, 210 + n // 3 * 25
        cv2.rectangle(face, (x, y), (x + 51, y + 21), shell, -1)
        cv2.putText(face, str(bonus.get(attribute, 0)), (x + 6, y + 16), _FONT, 0.45, white, 1, cv2.LINE_AA)
    return face


def poster(random: Random) -> Picture:
    """Busy art in no fixed layout, since what real faces look like is unknown."""
    size, lumps = (_WIDTH, _HEIGHT), random.uniform(18, 80)
    art = np.dstack([clouds(random, size, lumps, lumps) for _ in range(3)]) * random.uniform(20, 90)
    art = to_bytes(art + any_colour(random, 30, 200))
    for _ in range(random.integers(4, 36)):
        x, y, far_x, far_y = random.integers(0, size * 2).tolist()
        ink, width, shape = any_colour(random), int(random.integers(1, 5)), random.random()
        if shape < 0.55:
            cv2.line(art, (x, y), (far_x, far_y), ink, width, cv2.LINE_AA)
        elif shape < 0.75:
            cv2.circle(art, (x, y), 7 * width, ink, -1, cv2.LINE_AA)
        elif shape < 0.85:
            cv2.rectangle(art, (x, y), (far_x, y + 8 * width), ink, -1)
        else:
            cv2.putText(art, str(far_y), (x, y), _FONT, 0.25 * width, ink, 2, cv2.LINE_AA)
    return cv2.rectangle(art, (0, 0), size, any_colour(random, 0, 90), int(random.integers(1, 30)))


def cut_card(art: Picture, size: tuple[int, int]) -> Picture:
    """The art as a BGRA card of `size` pixels, with rounded corners."""
    radius = max(size[0] // 20, 1)
    core = np.zeros(size[::-1], np.uint8)
    core[radius:-radius, radius:-radius] = 255
    alpha = cv2.dilate(core, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * radius + 1,) * 2))
    return np.dstack([cv2.resize(art, size, interpolation=cv2.INTER_AREA), alpha])
