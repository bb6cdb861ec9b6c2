"""Write composed crops to disk in Ultralytics' layout."""

import json
from collections.abc import Callable
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from tqdm import tqdm

from models.classes import CLASSES
from models.training.crops import CropMaker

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
            cv2.imwrite(str(images / f"{n}.jpg"), picture, quality)
            (labels / f"{n}.txt").write_text("".join(" ".join(map(str, box)) + "\n" for box in boxes))
        done.touch()


def describe(work: Path) -> Path:
    """The file that tells Ultralytics where the crops are."""
    layout = {"path": str(work), "train": "train/images", "val": "held-out/images", "names": CLASSES}
    file = work / "crops.yaml"
    file.write_text(json.dumps(layout))
    return file
