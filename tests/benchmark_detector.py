"""The shipped detector on labelled crops: `python -m tests.benchmark_detector WORK/held-out`."""

import sys
from collections import Counter
from pathlib import Path

import numpy as np

from models.classes import CLASSES, CROP_PX, HAND
from models.pictures import read_picture
from vision.detector import Detector, overlap


def tally(detector, picture, labels):
    """Counts over the toys that lie wholly inside the crop, as they do in play."""
    found = [each for each in detector.detect(picture) if not each.is_hand]
    boxes = [CROP_PX * np.array([[x - w / 2, y - h / 2], [x + w / 2, y + h / 2]]) for _, x, y, w, h in labels]
    false = [each for each in found if each.strength > 0.5 and all(overlap(each.box, b) < 0.4 for b in boxes)]
    counts = Counter({"crops": 1, "false toys": len(false)})
    for (kind, *_), box in zip(labels, boxes, strict=True):
        if kind == HAND or box.min() < 1 or box.max() > CROP_PX - 1:
            continue
        counts["toys"] += 1
        seen = min(found, key=lambda each: np.abs(each.box - box).sum(), default=None)
        if seen and overlap(seen.box, box) > 0.6:
            state, attribute = CLASSES[int(kind)].split()
            counts["found"] += 1
            counts["state right"] += seen.is_open == (state == "open")
            counts["attribute right"] += CLASSES[seen.colours.argmax()].endswith(attribute)
    return counts


if __name__ == "__main__":
    folder, shipped, totals = Path(sys.argv[1]), Detector(), Counter()
    for file in sorted(folder.glob("labels/*/*.txt")):
        crop = read_picture(folder / "images" / file.parent.name / f"{file.stem}.jpg")
        totals += tally(
            shipped, crop, [list(map(float, line.split())) for line in file.read_text().splitlines()]
        )
    print(", ".join(f"{name} {total}" for name, total in totals.items()))
