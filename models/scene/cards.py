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


def cut_card(art: Picture, size: tuple[int, int]) -> Picture:
    """The art as a BGRA card of `size` pixels, with rounded corners."""
    radius = max(size[0] // 20, 1)
    core = np.zeros(size[::-1], np.uint8)
    core[radius:-radius, radius:-radius] = 255
    alpha = cv2.dilate(core, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * radius + 1,) * 2))
    return np.dstack([cv2.resize(art, size, interpolation=cv2.INTER_AREA), alpha])
