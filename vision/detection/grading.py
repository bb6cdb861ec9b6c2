"""Measuring the exported networks through the very code that play and `identify` run."""

from collections import Counter
from collections.abc import Iterable

import numpy as np

from models.classes import CARDS, COLOURS, CROP_PX, HANDS, OPEN, SEGMENTER_OUTPUTS, TOY, Example
from models.pictures import Picture
from vision.detection.detector import Detection, Detector, overlap, toys_among
from vision.detection.identifying import identify
from vision.detection.segmenter import Segmenter, cards_among
from vision.plan import Plan

_CLEARLY = 0.85


def on_crops(detector: Detector, crops: Iterable[Example]) -> Counter[str]:
    """Counts over the toys that lie wholly inside their crop, as they do in play."""
    counts: Counter[str] = Counter()
    for crop in crops:
        found, logits = detector.detect(crop.picture, crop.earlier), crop.labels.copy()
        for channels in (TOY, OPEN, COLOURS):
            logits[..., channels] = 20 * logits[..., channels] - 10
        true = toys_among(logits)
        for toy in (toy for toy in true if toy.box.min() >= 1 and toy.box.max() <= CROP_PX - 1):
            seen = min(found, key=lambda each: np.abs(each.box - toy.box).sum(), default=None)
            attribute = toy.attribute if toy.colours.max() > 0.5 else None
            counts.update(
                _marks(seen if seen and overlap(seen.box, toy.box) > 0.6 else None, toy.is_open, attribute)
            )
        strong = (each for each in found if each.strength > 0.5)
        counts["false toys"] += sum(all(overlap(each.box, toy.box) < 0.4 for toy in true) for each in strong)
    return counts


def on_photos(detector: Detector, photos: Iterable[tuple[Picture, bool, str | None]]) -> Counter[str]:
    """Counts over close photos, each with whether its toy is open, and the attribute of its colour."""
    counts: Counter[str] = Counter()
    for picture, is_open, attribute in photos:
        counts.update(_marks(identify(picture, detector), is_open, attribute))
    return counts


def on_plans(segmenter: Segmenter, pieces: Iterable[Example]) -> Counter[str]:
    """Counts over the cards that can mostly be seen, and over the cells of hands."""
    counts: Counter[str] = Counter()
    for piece in pieces:
        said, truth = segmenter.cells(piece.picture, piece.earlier), piece.labels.copy()
        places = Plan(np.zeros(2), truth.shape[1::-1]).places
        truth[..., CARDS] *= truth[..., SEGMENTER_OUTPUTS] > 0
        found, true = (
            [each for each in cards_among(said, places) if each.share > 0.6],
            cards_among(truth, places),
        )
        for card in (card for card in true if card.share > 0.8 and card.shown > 0.8):
            seen = next((each for each in found if np.linalg.norm(each.centre - card.centre) < 8), None)
            counts.update(
                {
                    "cards": 1,
                    "found": int(bool(seen)),
                    "side right": int(bool(seen and abs(seen.face_up - card.face_up) < 0.5)),
                }
            )
        counts["false cards"] += sum(
            each.shown > 0.8 and all(np.linalg.norm(each.centre - card.centre) > 25 for card in true)
            for each in found
        )
        hands, taken = truth[..., HANDS] > 0.5, said[..., HANDS] > 0.5
        counts.update(
            {
                "hand cells": int(hands.sum()),
                "seen": int((hands & taken).sum()),
                "false hand cells": int((taken & ~hands).sum()),
            }
        )
    return counts


def _marks(seen: Detection | None, is_open: bool, attribute: str | None) -> dict[str, int]:
    odds = (seen.open if is_open else 1 - seen.open) if seen else 0.5
    return {
        "toys": 1,
        "found": int(bool(seen)),
        "state right": int(odds > 0.5),
        "state plainly wrong": int(odds < 1 - _CLEARLY),
        "in an attribute's colour": int(bool(attribute)),
        "attribute right": int(bool(seen and seen.attribute == attribute)),
    }
