"""Train the network with Ultralytics, and export it for `cv2.dnn`."""

import os
import shutil
from collections.abc import Callable, Iterator
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np

from companion.common.errors import InputError
from models.classes import CROP_PX, DETECTOR_FILE, SEGMENTER_FILE
from models.pictures import Picture
from models.training.materials import Stock
from models.training.plans import PIECE_PX

_WARM_UP_BATCHES = 100
_PIECES_A_CHECKPOINT = 10_000
_USUAL: dict[str, Any] = {"exist_ok": True, "batch": 32, "nbs": 32, "optimizer": "AdamW", "warmup_epochs": 0}
_USUAL |= {"val": False, "amp": False, "plots": False}


def has_extra() -> bool:
    return find_spec("ultralytics") is not None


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


def load_yolo(work: Path, weights: Path) -> Any:
    _keep_offline(work)
    import ultralytics

    return ultralytics.YOLO(str(weights), task="detect")


def yardsticks(work: Path) -> Iterator[tuple[str, Callable[[Picture], object]]]:
    """The usual way with YOLO, warmed up. Its speed does not depend on its having been trained."""
    models = {"YOLO26n": Path("yolo26n.yaml"), "our network": DETECTOR_FILE.with_suffix(".pt")}
    for name, weights in models.items():
        predict = partial(load_yolo(work, weights).predict, imgsz=640, device="cpu", verbose=False)
        predict(np.zeros((720, 1280, 3), np.uint8))
        yield f"{name} on every frame", predict


def _suit_the_processor(trainer: Any) -> None:
    """Half as fast again on a CPU, with the same gradients."""
    import torch

    torch.set_flush_denormal(True)
    trainer.model.to(memory_format=torch.channels_last)


class _Annealing:
    """Ultralytics lowers the rate only between epochs, so a run of a few would end before it settled."""

    def __init__(self) -> None:
        self._batches = 0

    def __call__(self, trainer: Any) -> None:
        each = len(trainer.train_loader)
        self._batches += 1
        done = trainer.start_epoch * each + self._batches
        rate = min(done / min(_WARM_UP_BATCHES, each / 8), 1) * (1 - 0.99 * done / (trainer.epochs * each))
        for group in trainer.optimizer.param_groups:
            group["lr"] = rate * group["initial_lr"]


def _is_finished(last: Path, epochs: int) -> bool:
    """Ultralytics marks a finished run's epoch -1, and would resume it as a fresh run of a hundred."""
    import torch

    return last.exists() and torch.load(last, weights_only=False)["epoch"] in (-1, epochs - 1)


def fit_segmenter(stock: Callable[[], Stock], work: Path, pieces: int, seed: int, out: Path) -> None:
    """Train, going on from the last checkpoint if there is one, and write `segmenter.onnx` into `out`."""
    _keep_offline(work)
    from models.training import segmenter

    last, epochs = work / "segmenter" / "weights" / "last.pt", -(-pieces // _PIECES_A_CHECKPOINT)
    if not _is_finished(last, epochs):
        fresh: dict[str, Any] = {
            "model": str(Path(__file__).with_name("segmenter.yaml")),
            "project": str(work),
            "name": "segmenter",
        }
        fresh |= _USUAL | {"imgsz": PIECE_PX, "epochs": epochs, "seed": seed, "lr0": 0.004, "close_mosaic": 0}
        trainer = segmenter.Trainer(
            stock(), pieces // epochs, {"resume": str(last)} if last.exists() else fresh
        )
        trainer.add_callback("on_train_start", _suit_the_processor)
        trainer.add_callback("on_train_batch_start", _Annealing())
        trainer.train()
    out.mkdir(parents=True, exist_ok=True)
    segmenter.export(last, work / SEGMENTER_FILE.name)
    _copy_without_notes(work / SEGMENTER_FILE.name, out / SEGMENTER_FILE.name)


def fit(
    data: Path, work: Path, epochs: int, seed: int, start: Path | None, rate: float | None = None
) -> Path:
    """Train the detector, going on from the last finished epoch if there is one, and return the weights."""
    last = work / "run" / "weights" / "last.pt"
    _keep_offline(work)
    if _is_finished(last, epochs):
        return last
    yolo = load_yolo(work, last if last.exists() else start or Path(__file__).with_name("detector.yaml"))
    yolo.add_callback("on_train_start", _suit_the_processor)
    yolo.add_callback("on_train_batch_start", _Annealing())
    if last.exists():
        yolo.train(resume=True)
    else:
        yolo.train(
            data=str(data),
            project=str(work),
            name="run",
            imgsz=CROP_PX,
            epochs=epochs,
            seed=seed,
            lr0=rate or (0.002 if start else 0.003),
            # The first layers are the dearest to train, and have the least left to learn.
            freeze=2 if start else 0,
            cls=1.5,
            # The crops are varied already, and a change of hue or scale would falsify them.
            mosaic=0.0,
            hsv_h=0.0,
            hsv_s=0.15,
            hsv_v=0.15,
            scale=0.0,
            translate=0.06,
            **_USUAL,
        )
    return last


def export(weights: Path, work: Path, out: Path) -> None:
    """Write `detector.onnx`, and `detector.pt` for fine-tuning, into `out`."""
    import torch

    # A checkpoint names the folders it was trained in; only the network is worth keeping.
    network = load_yolo(work, weights).model
    network.args, network.pt_path = {}, None
    network.yaml.pop("yaml_file", None)
    kept = work / "detector.pt"
    torch.save({"model": network.half(), "train_args": {"task": "detect", "imgsz": CROP_PX}}, kept)
    # `nms` stays unset: OpenCV 4.12 finds nothing through the NMS-free head.
    exported = load_yolo(work, kept).export(format="onnx", imgsz=CROP_PX, opset=12)
    out.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(kept, out / "detector.pt")
    _copy_without_notes(Path(exported), out / "detector.onnx")


def _copy_without_notes(source: Path, target: Path) -> None:
    import onnx

    model = onnx.load(source)
    del model.metadata_props[:]
    onnx.save(model, target)
