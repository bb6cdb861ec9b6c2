"""Our own symbols, as outlines on a grid of 24 by 24.

A stroke is `fill`, `line` or `cut` and then a path: M moves, L draws straight, C draws a cubic curve, and
A x y radius from to draws an arc, in degrees clockwise from the right.
"""

import re
from functools import cache
from typing import Any

import cv2
import numpy as np

from companion.ui.kit.drawing import texture_of

_SPEAKER = "fill M3 9 L7.5 9 L13 4 L13 20 L7.5 15 L3 15"
_ICONS = {
    "pyrus": "fill M13 1 C14 7 20 9 20 15 C20 25 4 25 4 15 C4 12 5.5 10 7 8 L9 11 C9 7 10 4 13 1;"
    "cut M12 13 C13 15 15.5 16 15.5 18.5 C15.5 22 8.5 22 8.5 18.5 C8.5 16 11 15.5 12 13",
    "aquos": "fill M12 1 C15 7 19.5 10.5 19.5 15 C19.5 25 4.5 25 4.5 15 C4.5 10.5 9 7 12 1;"
    "cut M7 14 C7 18 9 20 13 20 C10 18.5 8.5 17 7 14",
    "subterra": "fill M1 19 L10 3 L14.5 11 L17 8 L23 19; cut M10 7 L12.4 11.4 L10.5 10.6 L9.4 12.4 L7.6 11.4",
    "haos": "fill M12 0.5 C13 9 15 11 23.5 12 C15 13 13 15 12 23.5 C11 15 9 13 0.5 12 C9 11 11 9 12 0.5;"
    "line M5.5 5.5 L6.5 6.5 M18.5 5.5 L17.5 6.5 M5.5 18.5 L6.5 17.5 M18.5 18.5 L17.5 17.5",
    "darkus": "fill A12 12 10 0 360; cut A16.5 9 8.5 0 360;"
    " fill M17 4 L18 7.5 L21.5 8.5 L18 9.5 L17 13 L16 9.5"
    " L12.5 8.5 L16 7.5",
    "ventus": "line M3 8.5 L11 8.5 A11 5.7 2.8 90 -160 M2 13 L19 13 A19 9.8 3.2 90 -150 M5 17.5 L14 17.5"
    " A14 20 2.5 -90 150",
    "back": "line M15 4 L7 12 L15 20",
    "next": "line M9 4 L17 12 L9 20",
    "close": "line M5 5 L19 19 M19 5 L5 19",
    "tick": "line M4 13 L9.5 18.5 L20 6",
    "plus": "line M12 4 L12 20 M4 12 L20 12",
    "minus": "line M4 12 L20 12",
    "menu": "line M4 6 L20 6 M4 12 L20 12 M4 18 L20 18",
    "play": "fill M6 3 L21 12 L6 21",
    "pause": "fill M5 4 L10 4 L10 20 L5 20 M14 4 L19 4 L19 20 L14 20",
    "undo": "line M7 9 L14 9 A14 14.5 5.5 -90 90 L8 20; fill M9 3 L2 9 L9 15",
    "redo": "line M17 9 L10 9 A10 14.5 5.5 270 90 L16 20; fill M15 3 L22 9 L15 15",
    "again": "line A12 12 8 -45 -335; fill M22 2.5 L22 11 L13.5 11",
    "rub": "line M9 5 L22 5 L22 19 L9 19 L2 12 L9 5 M12 9.5 L17 14.5 M17 9.5 L12 14.5",
    "sound": f"{_SPEAKER}; line A13 12 4 -40 40 M19 6 A13 12 8.5 -45 45",
    "mute": f"{_SPEAKER}; line M16.5 9 L22 15 M22 9 L16.5 15",
    "camera": "fill M2 7 L7 7 L9 4 L15 4 L17 7 L22 7 L22 20 L2 20; cut A12 13 4.8 0 360;"
    " fill A12 13 2.8 0 360",
    "mat": "line M6 4 L6 13 A12 13 6 180 0 L18 4 M4 7 L8 7 M16 7 L20 7",
    "hand": "line M8 13 L7.5 5 M11.5 12 L11.5 3 M15 12 L15.5 4 M18.3 14 L19 7.5 M7.5 18 L3.5 13;"
    "fill M6.6 12 L19.8 12 C20 25 9 24 6.6 19",
    "map": "line M3 6 L9 4 L15 6 L21 4 L21 18 L15 20 L9 18 L3 20 L3 6 M9 4 L9 18 M15 6 L15 20",
    "card": "line M6 3 L18 3 L18 21 L6 21 L6 3; fill M12 7.5 L15 12 L12 16.5 L9 12",
    "cards": "fill M10 2 L21 2 L21 18 L10 18; line M7 6 L3 7.5 L7.5 22 L13 20.5;"
    " cut M15.5 6 L18 10 L15.5 14 L13 10",
    "ball": "fill A12 12 10.5 0 360; cut A12 12 8 175 275 A12 12 5.5 275 175",
    "bolt": "fill M14 1 L4 14 L11 14 L9 23 L20 9.5 L13 9.5",
    "star": "fill M12 1.5 L15 8.6 L22.8 9.3 L16.9 14.4 L18.7 22 L12 18 L5.3 22 L7.1 14.4 L1.2 9.3 L9 8.6",
    "crown": "fill M1.5 6 L7.5 11.5 L12 3 L16.5 11.5 L22.5 6 L20 20 L4 20",
    "cup": "fill M6 2.5 L18 2.5 C18 19 6 19 6 2.5"
    " M10.7 14 L13.3 14 L13.3 19 L17 19 L17 22 L7 22 L7 19 L10.7 19;"
    "line M6 5 L2.7 5 C2.7 9 4 11 8 11.5 M18 5 L21.3 5 C21.3 9 20 11 16 11.5",
    "heart": "fill M12 21.5 C-7 9 6 -2 12 7 C18 -2 31 9 12 21.5",
    "flag": "line M5 3 L5 22; fill M5 2.5 L21 2.5 L17 8 L21 13.5 L5 13.5",
    "clock": "line A12 12 9.5 0 360 M12 6.5 L12 12 L16 14.5",
    "person": "fill A12 7 4.8 0 360 M3 22 C3 10.5 21 10.5 21 22",
    "sliders": "line M3 7 L21 7 M3 17 L21 17; fill A8 7 3.6 0 360 M19.6 17 A16 17 3.6 0 360",
    "pencil": "fill M3 21 L4 15.5 L14 5.5 L18.5 10 L8.5 20 M15.3 4.2 L17.5 2 L22 6.5 L19.8 8.7",
    "search": "line A10 10 6.5 0 360 M15 15 L21 21",
    "bin": "line M4 6 L20 6 M9.5 3 L14.5 3; fill M5.5 9 L18.5 9 L17 22 L7 22",
    "save": "line M12 3 L12 14 M7 10 L12 15 L17 10 M4 16 L4 21 L20 21 L20 16",
    "ask": "line A12 8 5 190 420 L12 14 L12 15.5; fill A12 20.5 1.9 0 360",
    "warning": "fill M12 2 L23 21.5 L1 21.5;"
    " cut M10.7 9 L13.3 9 L13 15.5 L11 15.5 M13.4 18.3 A12 18.3 1.4 0 360",
    "screen": "line M3 9 L3 3 L9 3 M15 3 L21 3 L21 9 M21 15 L21 21 L15 21 M9 21 L3 21 L3 15",
    "turn": "line M8 20 L8 5 M3.5 9 L8 4 L12.5 9 M16 4 L16 19 M11.5 15 L16 20 L20.5 15",
}
_SCALE = 16
_STEPS = np.linspace(0, 1, 40)[:, None]


def _paths(text: str) -> list[Any]:
    paths: list[list[Any]] = [[]]
    for letter, numbers in re.findall("([MLCA])([^MLCA]*)", text):
        values = np.array(numbers.split(), float)
        if letter == "M":
            paths.append([values])
        elif letter == "L":
            paths[-1].append(values)
        elif letter == "C":
            points, t = [paths[-1][-1], *values.reshape(3, 2)], _STEPS
            weights = ((1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3)
            paths[-1].extend(np.hstack(weights) @ np.array(points))
        else:
            angles = np.radians(values[3] + _STEPS * (values[4] - values[3]))
            paths[-1].extend(values[:2] + values[2] * np.hstack([np.cos(angles), np.sin(angles)]))
    return [np.rint(np.array(path) * _SCALE).astype(np.int32) for path in paths if path]


@cache
def icon(name: str, small: bool) -> Any:
    """Textures are drawn without mipmaps, so each symbol comes in two sizes."""
    ink = np.zeros((24 * _SCALE,) * 2, np.uint8)
    for stroke in _ICONS[name].split(";"):
        kind, path = stroke.split(maxsplit=1)
        for points in _paths(path):
            if kind == "line":
                cv2.polylines(ink, [points], False, (255,), round(2.7 * _SCALE))
            else:
                cv2.fillPoly(ink, [points], (255 * (kind == "fill"),))
    return texture_of(cv2.resize(ink, (48, 48) if small else (128, 128), interpolation=cv2.INTER_AREA) / 255)
