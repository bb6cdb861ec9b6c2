"""Tying a card's numbers to attributes by the colour around them, in whatever layout.

The six badges of a card are alike but for colour. So the same place beside each number is tried, for
many places, and those at which the numbers show six different attributes' colours carry the vote.
"""

from collections.abc import Sequence
from functools import cache
from itertools import permutations

import cv2
import numpy as np

from models.classes import ATTRIBUTES
from models.pictures import Picture, Points

MOST_NUMBERS = 7

# Hue and its spread in degrees. Haos is printed white or yellow, and Darkus black or purple.
_HUES = {
    "pyrus": (358, 14),
    "aquos": (218, 20),
    "subterra": (30, 11),
    "haos": (53, 10),
    "darkus": (282, 22),
    "ventus": (145, 32),
}
_UNLIKELY = 0.01
_MOST_PLACES = 160
_DECISIVE = 1.7  # So that many places in the art, each a poor fit, do not outvote the few in the badges.
_BORDERS = {"red": 357, "copper": 24, "gold": 48, "green": 130, "blue": 215}  # Hues.
_BORDER_RIGHT = 0.7  # Lamps tint metals, and what a real border looks like is known only by hearsay.


def shares(card: Picture, boxes: Sequence[Points]) -> Points:
    """The chance that each attribute's number is in each of the boxes: attributes, boxes."""
    if not boxes:
        return np.zeros((len(ATTRIBUTES), 0))
    odds = colour_odds(_samples(_balanced(card), np.array(boxes)))
    # A plan gives each attribute a box. Spare boxes stand for no number, and are equally likely anywhere.
    spare = np.full((len(odds), max(len(ATTRIBUTES) - len(boxes), 0), len(ATTRIBUTES)), 1, np.float32)
    logs = np.log(np.concatenate([odds, spare], axis=1))
    bound = np.minimum(np.log(odds.max(2)).sum(1), np.sort(np.log(odds.max(1)))[:, -len(boxes) :].sum(1))
    logs = _DECISIVE * logs[np.argsort(-bound)[:_MOST_PLACES]].astype(np.float64)
    plans = _plans(logs.shape[1])
    votes = np.exp(sum(logs[:, plans[:, n], n] for n in range(len(ATTRIBUTES)))).sum(0)
    return np.array([np.bincount(each, votes / votes.sum())[: len(boxes)] for each in plans.T])


def border(card: Picture, margin: int) -> dict[str, float]:
    """The chance of each colour that marks a kind of card. The card has a `margin` of table all round."""
    step = max(card.shape[1] // 140, 1)
    table = np.median(_ring(card, 1), axis=0)
    rings = [_ring(card, margin + n * step) for n in range(-2, 6) if margin + n * step > 1]
    middles = [np.median(ring, axis=0) for ring in rings]
    plainness = [
        min(float(np.linalg.norm(middle - table)), 60)
        - 2 * float(np.median(np.linalg.norm(ring - middle, axis=1)))
        for ring, middle in zip(rings, middles, strict=True)
    ]
    best = next(n for n, each in enumerate(plainness) if each >= max(plainness) - 10)
    colour = (middles[best] / 255).astype(np.float32)[None, None]
    hue, saturation, value = cv2.cvtColor(colour, cv2.COLOR_BGR2HSV)[0, 0].tolist()
    if plainness[best] < 10 or value < 0.35:
        return {}
    nearest = min(_BORDERS, key=lambda kind: abs((hue - _BORDERS[kind] + 180) % 360 - 180))
    return {"silver" if saturation < 0.22 else nearest: _BORDER_RIGHT}


def _ring(card: Picture, inset: int) -> Points:
    inner = card[inset : card.shape[0] - inset, inset : card.shape[1] - inset]
    return np.concatenate([inner[0], inner[-1], inner[:, 0], inner[:, -1]]).astype(np.float32)


@cache
def _plans(boxes: int) -> Points:
    return np.array(list(permutations(range(boxes), len(ATTRIBUTES))))


def _balanced(card: Picture) -> Picture:
    """From 0 to 1, with the lamp's tint and the glare's haze mostly taken out."""
    colours = card.reshape(-1, 3)[::5].astype(np.float32)
    black = 0.7 * np.percentile(colours.max(1), 1)
    white = colours[colours.min(1) >= np.percentile(colours.min(1), 99.5)].mean(0)
    white = 0.7 * white + 0.3 * white.max()
    return np.asarray(np.clip((card - black) / np.maximum(white - black, 1), 0, 1), np.float32)


def _samples(card: Picture, boxes: Points) -> Picture:
    """The colour at each place beside each number, and of each number's own ink: places, boxes, BGR."""
    tall = float(np.median(boxes[:, 1, 1] - boxes[:, 0, 1]))
    steps = np.mgrid[-2.4:2.41:0.15, -1.5:1.51:0.15].reshape(2, -1).T * tall
    middles = boxes.mean(1)
    anchors = [np.column_stack([x, middles[:, 1]]) for x in (boxes[:, 0, 0], middles[:, 0], boxes[:, 1, 0])]
    places = np.concatenate([steps[:, None] + anchor for anchor in anchors]).astype(np.float32)
    # A place that is nearer to the next number is in that one's badge.
    own = (np.linalg.norm(places[:, :, None] - middles, axis=3).argmin(2) == np.arange(len(boxes))).mean(1)
    places = places[own >= min(0.6, own.max())]
    around = cv2.remap(cv2.medianBlur(card, 5), places, None, cv2.INTER_NEAREST)
    inks = np.array([_ink(card, box) for box in boxes], np.float32)
    return np.concatenate([around, np.tile(inks, (20, 1, 1))])


def _ink(card: Picture, box: Points) -> Points:
    (left, top), (right, bottom) = box + np.array([[0, 0.2], [0, -0.2]]) * (box[1, 1] - box[0, 1])
    patch = cv2.getRectSubPix(
        card, (max(int(right - left), 1), max(int(bottom - top), 1)), box.mean(0).tolist()
    )
    colours = patch.reshape(-1, 3)
    apart = np.linalg.norm(colours - np.median(colours, axis=0), axis=1)
    return np.asarray(np.median(colours[apart >= np.percentile(apart, 88)], axis=0))


def colour_odds(colours: Picture) -> Points:
    """How much each colour looks like each attribute's, from 0 to 1."""
    hue, saturation, value = cv2.split(cv2.cvtColor(colours, cv2.COLOR_BGR2HSV))
    coloured = np.clip((saturation - 0.15) / 0.25, 0, 1) * np.clip((saturation * value - 0.05) / 0.12, 0, 1)
    odds = {
        name: coloured * np.exp(-((((hue - middle + 180) % 360 - 180) / spread) ** 2) / 2)
        for name, (middle, spread) in _HUES.items()
    }
    odds["haos"] += (1 - coloured) * np.clip((value - 0.45) / 0.35, 0, 1)
    odds["darkus"] += (1 - coloured) * np.clip((0.55 - value) / 0.25, 0, 1)
    return np.asarray(np.dstack([odds[name] for name in ATTRIBUTES]) + _UNLIKELY)
