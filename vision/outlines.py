"""Finding card-shaped things that lie on the bare table."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from models.pictures import Picture
from vision.masks import difference, grown, share, shrunk, where
from vision.plan import MARGIN_MM, Outline, covered_by

_FAINTEST = 13
_RIM_MM = 6
_LEAST_SHOWN = 0.4
_LEAST_FILLED = 0.78
_MOST_LEFT_OVER = 0.4  # Of one card: more, and the thing is a book or a sleeve.
_MOST_AT_ONCE = 6
_MOST_SPILT = 0.25
_SIZE_SLACK = 0.17


@dataclass(frozen=True)
class Found:
    outline: Outline
    measured: bool  # It lay clear of everything, so its size is its own.


def unlike_table(plan: Picture, table: Picture) -> Picture:
    """A mask of what lies on the table. A shadow darkens the table's pattern but keeps it."""
    now, bare = cv2.blur(plan, (3, 3)), cv2.blur(table, (3, 3))
    now_grey, bare_grey = (cv2.blur(cv2.cvtColor(p, cv2.COLOR_BGR2GRAY), (9, 9)) for p in (now, bare))
    limit = cv2.convertScaleAbs(bare_grey, alpha=0.04, beta=_FAINTEST - 3)
    shade = np.clip(cv2.divide(now_grey, cv2.max(bare_grey, 1), scale=128), 64, 150)
    shaded = cv2.multiply(bare, cv2.cvtColor(shade, cv2.COLOR_GRAY2BGR), scale=1 / 128)
    differs, beyond_shade = (cv2.medianBlur(where(difference(now, b) > limit), 3) for b in (bare, shaded))
    return shrunk(grown(differs & grown(beyond_shade, 2), 4), 4)


def find_outlines(things: Picture, unknown: Picture, size: tuple[int, int]) -> list[Found]:
    """Cards of about `size` in the mask `things`, given a mask of what cannot be seen."""
    solid = grown(shrunk(things & ~unknown, 4), 4)
    contours, _ = cv2.findContours(solid, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    card_area = size[0] * size[1]
    found = []
    for contour in contours:
        if not _LEAST_SHOWN * _LEAST_FILLED <= cv2.contourArea(contour) / card_area <= _MOST_AT_ONCE:
            continue
        (x, y), (width, length), degrees = cv2.minAreaRect(contour)
        if width > length:
            width, length, degrees = length, width, degrees + 90
        outline = Outline(x - MARGIN_MM, y - MARGIN_MM, (round(width), round(length)), degrees)
        card_like = max(abs(width / size[0] - 1), abs(length / size[1] - 1)) < _SIZE_SLACK
        if (
            card_like
            and cv2.contourArea(contour) > 0.92 * width * length
            and share(outline.cut(unknown, 3)) < 0.02
        ):
            found.append(Found(outline, measured=True))
        else:
            patch = cv2.drawContours(np.zeros_like(solid), [contour], 0, (255,), -1) & ~unknown
            reach = round(length / 2)
            found += [
                Found(o, measured=False) for o in _tile(patch, unknown, replace(outline, size=size), reach)
            ]
    return found


def _tile(patch: Picture, unknown: Picture, start: Outline, reach: int) -> list[Outline]:
    """The cards that together make up a patch, or none if they leave too much of it over."""
    outlines: list[Outline] = []
    whole = patch
    while np.count_nonzero(patch) > _MOST_LEFT_OVER * start.size[0] * start.size[1]:
        turned = (replace(start, degrees=start.degrees + a + b) for a in (0, 90) for b in (0, -3, 3, -7, 7))
        _, outline = max((_slide(patch, unknown, each, reach) for each in turned), key=lambda fit: fit[0])
        shown = ~where(outline.cut(unknown) > 127)
        if share(shown) < _LEAST_SHOWN or share(where(outline.cut(patch) > 127), shown) < _LEAST_FILLED:
            return []
        outlines.append(outline)
        card = covered_by([outline.corners(1)], patch)
        patch, unknown = grown(shrunk(patch & ~card, 4), 4), unknown | card
    # Cards end at their edges, where a sleeve or a shadow spills over them.
    rim = covered_by((outline.corners(_RIM_MM) for outline in outlines), whole) & ~grown(unknown, 2)
    return outlines if share(whole, rim) < _MOST_SPILT else []


def _slide(patch: Picture, unknown: Picture, outline: Outline, reach: int) -> tuple[float, Outline]:
    """The place within reach where the card is fullest and the rim around it emptiest."""
    pad = reach + _RIM_MM
    full = outline.cut(patch, pad).astype(np.float32) / 255
    bare = 1 - full - outline.cut(unknown, pad).astype(np.float32) / 255
    width, length = outline.size

    def total(of: Picture, rim: int) -> Picture:
        summed = cv2.boxFilter(
            of, -1, (width + 2 * rim, length + 2 * rim), anchor=(rim, rim), normalize=False
        )
        return summed[_RIM_MM : _RIM_MM + 2 * reach + 1, _RIM_MM : _RIM_MM + 2 * reach + 1]

    score = total(full - bare, 0) - 0.5 * (total(full, _RIM_MM) - total(full, 0))
    _, best, _, place = cv2.minMaxLoc(cv2.blur(score, (5, 5)))
    return best, outline.shifted(np.array(place) - reach)


def edge_strength(plan: Picture, outline: Outline) -> float:
    """How sharply the picture steps across the outline. Two sides may be against other cards."""
    patch = outline.cut(plan, 5).astype(np.float32)
    steps = []
    for turns in range(4):
        profile = np.rot90(patch, turns)[:11, 10:-10].mean(1)
        steps.append(np.abs(profile[3:] - profile[:-3]).max())
    return float(sorted(steps)[2])
