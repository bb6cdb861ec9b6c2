"""The cards that were down before the camera began to watch."""

from dataclasses import replace

import cv2
import numpy as np

from calibration.view import View
from models.pictures import Picture
from vision.colouring import unlike_surroundings
from vision.likeness import best_match, likeness
from vision.masks import grown, share
from vision.outlines import edge_strength, find_outlines
from vision.plan import Outline, covered_by, plan_of

_MIDDLE = np.array([0.24, 0.46])  # Of the field, each way from its centre: nobody lays cards beyond.
_RIM_MM = 60
_FAINTEST_EDGE = 14
_SAME_BACK = 0.55
_SLACK_MM = 10


def first_cards(plan: Picture, view: View, size: tuple[int, int]) -> list[Outline]:
    """Card-sized things with sharp edges in the middle of the field: one alone, or several alike."""
    seen = plan_of(np.full((2, 2), 255, np.uint8).repeat(32, 0).repeat(32, 1), view)
    reach = np.maximum(_MIDDLE * view.field_mm, min(2 * size[1], 0.4 * min(view.field_mm)))
    middle = covered_by([view.middle + reach * np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]])], plan) & seen
    things = unlike_surroundings(plan, middle, grown(middle, _RIM_MM) & ~middle & seen)
    if not things.any():
        return []
    near = grown(things, 6) & middle
    things = unlike_surroundings(plan, near, grown(near, _RIM_MM) & ~near & seen)
    found = find_outlines(things, ~seen, size)
    if len(found) == 1:
        return [f.outline for f in found if f.measured and edge_strength(plan, f.outline) > _FAINTEST_EDGE]
    outlines = [each.outline for each in found]
    model = max(outlines, key=lambda outline: edge_strength(plan, outline), default=None)
    if not model or edge_strength(plan, model) < _FAINTEST_EDGE or share(things, middle) > 0.7:
        return []
    back = model.cut(plan)
    fitted = [_aligned(replace(outline, size=model.size), back, plan) for outline in outlines]
    alike = [o for o in fitted if likeness(cv2.cvtColor(o.cut(plan), cv2.COLOR_BGR2BGRA), back) > _SAME_BACK]
    return alike if len(alike) > 1 else []


def _aligned(outline: Outline, back: Picture, plan: Picture) -> Outline:
    """Colours give only a rough outline, but every back is the same picture."""
    pattern, fits = cv2.blur(back, (3, 3))[4:-4, 4:-4], []
    for turn in (0, -3, 3, -6, 6, 180, 177, 183, 174, 186):
        turned = replace(outline, degrees=outline.degrees + turn)
        score, offset = best_match(cv2.blur(turned.cut(plan, _SLACK_MM - 4), (3, 3)), pattern)
        fits.append((score, turned.shifted(offset)))
    return max(fits, key=lambda fit: fit[0])[1]
