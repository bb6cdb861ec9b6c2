"""Train a network with Ultralytics, and export it for `cv2.dnn`."""

import os
from collections.abc import Callable, Iterator
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np

from companion.common.errors import InputError
from models.classes import CROP_PX, Example
from models.pictures import Picture
from models.scene.sprites import Random

BATCH = 32
_EXAMPLES_A_CHECKPOINT = 10_000
_USUAL: dict[str, Any] = {
    "exist_ok": True,
    "batch": BATCH,
    "nbs": BATCH,
    "imgsz": CROP_PX,
    "optimizer": "AdamW",
}
_USUAL |= {"lr0": 0.0015, "warmup_epochs": 0, "close_mosaic": 0, "val": False, "amp": False, "plots": False}


def has_extra() -> bool:
    return all(map(find_spec, ("ultralytics", "timm")))


def require_extra() -> None:
    if not has_extra():
        raise InputError('training needs more libraries; install the "train" extra, as docs/tablets.md says')


def _keep_offline(work: Path) -> None:
    """Left alone, Ultralytics posts analytics, installs packages, fetches a font and writes at home."""
    (work / "settings").mkdir(parents=True, exist_ok=True)
    os.environ.update(YOLO_OFFLINE="1", YOLO_AUTOINSTALL="false", YOLO_CONFIG_DIR=str(work / "settings"))
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    from ultralytics.utils import USER_CONFIG_DIR

    USER_CONFIG_DIR.mkdir(parents=True, exist_ok=True)
    (USER_CONFIG_DIR / "Arial.ttf").touch()  # Nothing is plotted, so it only has to be there.


def yardsticks(work: Path) -> Iterator[tuple[str, Callable[[Picture], object]]]:
    """The usual way with YOLO, warmed up. Its speed does not depend on its having been trained."""
    _keep_offline(work)
    import ultralytics

    predict = partial(ultralytics.YOLO("yolo26n.yaml").predict, imgsz=640, device="cpu", verbose=False)
    predict(np.zeros((720, 1280, 3), np.uint8))
    yield "YOLO26n on every frame", predict


def fit(
    composer: Callable[[], Callable[[Random], Example]], examples: int, seed: int, work: Path, out: Path
) -> None:
    """Trains the network that `out` is named for, going on from the last checkpoint if there is one."""
    _keep_offline(work)
    import torch

    from models.training import networks
    from models.training.trainer import Trainer

    last, epochs = work / out.stem / "weights" / "last.pt", -(-examples // _EXAMPLES_A_CHECKPOINT)
    if not last.exists() or torch.load(last, weights_only=False)["epoch"] < epochs - 1:
        fresh = _USUAL | {
            "model": out.stem,
            "project": str(work),
            "name": out.stem,
            "epochs": epochs,
            "seed": seed,
        }
        how = {"resume": str(last)} if last.exists() else fresh
        network = {"detector": networks.Detector, "segmenter": networks.Segmenter}[out.stem]
        Trainer(network, composer(), max(examples // epochs, BATCH), how).train()
    out.parent.mkdir(parents=True, exist_ok=True)
    networks.export(torch.load(last, weights_only=False)["ema"], CROP_PX, out)
