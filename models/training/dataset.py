"""Write composed crops to disk in Ultralytics' layout."""

import json
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from tqdm import tqdm

from models.classes import CLASSES
from models.pictures import Picture, read_picture
from models.training.crops import CropMaker, Label

TRAIN, HELD_OUT = "train", "held-out"
_SHARD = 1000


def write_crops(folder: Path, count: int, seed: int, maker: Callable[[], CropMaker]) -> None:
    """Write `count` crops in shards, skipping the shards that an earlier run finished."""
    maker = cache(maker)
    for start in tqdm(range(0, count, _SHARD), desc=f"Composing {folder.name}"):
        images, labels = (folder / kind / str(start) for kind in ("images", "labels"))
        done = folder / f"{start}.done"
        if done.exists():
            continue
        images.mkdir(parents=True, exist_ok=True)
        labels.mkdir(parents=True, exist_ok=True)
        random = np.random.default_rng([seed, start])
        for n in range(start, min(start + _SHARD, count)):
            picture, boxes = maker().crop(random)
            quality = [cv2.IMWRITE_JPEG_QUALITY, int(random.integers(60, 98))]
            (images / f"{n}.jpg").write_bytes(cv2.imencode(".jpg", picture, quality)[1].tobytes())
            (labels / f"{n}.txt").write_text("".join(" ".join(map(str, box)) + "\n" for box in boxes))
        done.touch()


def read_crops(folder: Path) -> Iterator[tuple[Picture, list[Label]]]:
    for file in sorted(folder.glob("labels/*/*.txt")):
        rows = (map(float, line.split()) for line in file.read_text().splitlines())
        labels = [(int(kind), x, y, width, height) for kind, x, y, width, height in rows]
        yield read_picture(folder / "images" / file.parent.name / f"{file.stem}.jpg"), labels


def describe(work: Path) -> Path:
    """The file that tells Ultralytics where the crops are."""
    layout = {"path": str(work), "train": f"{TRAIN}/images", "val": f"{HELD_OUT}/images", "names": CLASSES}
    file = work / "crops.yaml"
    file.write_text(json.dumps(layout))
    return file
