"""Reading what is in a hand: a card at any angle with fingers on its edges, or the G inside an open toy."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from models.pictures import Picture, Points
from vision.recognition.scanning.finding import find_cards
from vision.recognition.scanning.reading import CARD_PX, CardScan, read_between, read_card
from vision.recognition.scanning.text import find_text, read_line

_SEARCH_PX = 800
_G = re.compile(r"\W*(1?\d\d0) ?[Gg6]?\W*")
_MOST_NEAR_A_G = 2  # Lines of text. A card has more.
_PLAIN = 0.9


@dataclass(frozen=True, eq=False)
class PrintedG:
    g: int
    around: Picture  # The toy that it is printed in.


def text_in(frame: Picture, ignored: Sequence[Points] = ()) -> list[Points]:
    """The lines of text in a frame, outside the figures that are `ignored`."""
    shrink = min(_SEARCH_PX / max(frame.shape[:2]), 1.5)
    small = cv2.resize(frame, None, None, shrink, shrink, cv2.INTER_AREA if shrink < 1 else cv2.INTER_CUBIC)
    figures = [each.astype(np.float32) for each in ignored]
    return [
        line
        for line in (corners / shrink for corners in find_text(small))
        if all(cv2.pointPolygonTest(each, line.mean(0).tolist(), False) < 0 for each in figures)
    ]


def read_held_card(frame: Picture, lines: Sequence[Points], least_px: float = 0) -> CardScan | None:
    """The card that those lines are on, if it is at least that long."""
    if len(lines) < 2:
        return None
    middles = np.array([line.mean(0) for line in lines], np.float32)
    held = {
        sum(cv2.pointPolygonTest(corners, middle, False) > 0 for middle in middles.tolist()): corners
        for corners in reversed(find_cards(frame))
    }
    if (most := max(held, default=0)) >= max(0.75 * len(lines), 2):
        return read_between(frame, held[most]) if _sides(held[most])[1] >= least_px else None
    # Fingers hide its edges, so the text alone has to show where it is, and which way it is turned.
    longest = max(lines, key=lambda line: _sides(line)[1] - _sides(line)[0])
    turn = cv2.getRotationMatrix2D((0, 0), _degrees(longest), 1)
    corners = np.concatenate(lines) @ turn[:, :2].T
    low, high = corners.min(0), corners.max(0)
    if (length := max(*(high - low), 1) / 0.8) < least_px:
        return None
    zoom = CARD_PX[1] / length
    size = np.rint((high - low) * zoom + 0.25 * CARD_PX[1]).astype(int)
    onto = np.column_stack([zoom * turn[:, :2], size / 2 - zoom * (low + high) / 2])
    soft = cv2.GaussianBlur(frame, (0, 0), 0.4 / zoom) if zoom < 0.6 else frame
    card = cv2.warpAffine(soft, onto, size.tolist(), None, cv2.INTER_CUBIC, cv2.BORDER_REPLICATE)
    return read_card(card, margin=0)


def read_held_g(frame: Picture, lines: Sequence[Points]) -> PrintedG | None:
    """Only a number that stands alone, since those on a card do not."""
    found = []
    for line in lines:
        high, wide = _sides(line)
        near = sum(np.linalg.norm(other.mean(0) - line.mean(0)) < 7 * high for other in lines)
        if near <= _MOST_NEAR_A_G and 1.2 < wide / high < 5:
            found += [PrintedG(g, _around(frame, line, 5)) for g in _g_in(_around(frame, line, 1))]
    return found[0] if len(found) == 1 else None


def _g_in(strip: Picture) -> set[int]:
    """Either way up."""
    found, box = set(), np.array([[0, 0], strip.shape[1::-1]], float)
    for way in (strip, cv2.rotate(strip, cv2.ROTATE_180)):
        line = read_line(way, box)
        if (read := _G.fullmatch(line.text)) and line.score > _PLAIN and not read[1].startswith("0"):
            found.add(int(read[1]))
    return found


def _around(frame: Picture, line: Points, heights: float) -> Picture:
    """Level, and that many times as high as the line."""
    high, wide = _sides(line)
    size = round(wide + (heights - 0.6) * high), round(heights * high)
    turn = cv2.getRotationMatrix2D(line.mean(0).tolist(), _degrees(line), 1)
    turn[:, 2] += np.array(size) / 2 - line.mean(0)
    return cv2.warpAffine(frame, turn, size, None, cv2.INTER_CUBIC, cv2.BORDER_REPLICATE)


def _sides(corners: Points) -> list[float]:
    return sorted(np.linalg.norm(corners[1:3] - corners[:2], axis=1).tolist())


def _degrees(line: Points) -> float:
    x, y = max(line[1:3] - line[:2], key=np.linalg.norm)
    return float(np.degrees(np.arctan2(y, x)))
