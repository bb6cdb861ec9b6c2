"""Train the network with Ultralytics, and export it for `cv2.dnn`."""

import os
import shutil
from pathlib import Path
from typing import Any

from models.classes import CROP_PX


def _yolo(work: Path, weights: Path) -> Any:
    # Left alone, Ultralytics posts analytics, installs packages and writes to the home folder.
    (work / "settings").mkdir(exist_ok=True)
    os.environ.update(YOLO_OFFLINE="1", YOLO_AUTOINSTALL="false", YOLO_CONFIG_DIR=str(work / "settings"))
    import ultralytics

    return ultralytics.YOLO(str(weights), task="detect")


def fit(data: Path, work: Path, epochs: int, seed: int, start: Path | None) -> Path:
    """Train, going on from the last finished epoch if there is one, and return the weights."""
    last, done = work / "run" / "weights" / "last.pt", work / "run" / "done"
    if done.exists():
        return last
    if last.exists():
        _yolo(work, last).train(resume=True)
    else:
        _yolo(work, start or Path(__file__).with_name("detector.yaml")).train(
            data=str(data),
            project=str(work),
            name="run",
            exist_ok=True,
            imgsz=CROP_PX,
            epochs=epochs,
            seed=seed,
            batch=32,
            nbs=32,
            optimizer="AdamW",
            lr0=0.003,
            lrf=0.02,
            warmup_epochs=0.1,
            warmup_bias_lr=0.0,
            cls=1.5,
            amp=False,
            plots=False,
            # The crops are varied already, and a change of hue or scale would falsify them.
            mosaic=0.0,
            hsv_h=0.0,
            hsv_s=0.15,
            hsv_v=0.15,
            scale=0.0,
            translate=0.0,
        )
    done.touch()
    return last


def export(weights: Path, work: Path, out: Path) -> None:
    """Write `detector.onnx`, and `detector.pt` for fine-tuning, into `out`."""
    import torch

    # A checkpoint names the folders it was trained in; only the network is worth keeping.
    network = _yolo(work, weights).model
    network.args, network.pt_path = {}, None
    network.yaml.pop("yaml_file", None)
    kept = work / "detector.pt"
    torch.save({"model": network.half(), "train_args": {"task": "detect", "imgsz": CROP_PX}}, kept)
    # `nms` stays unset: OpenCV 4.12 finds nothing through the NMS-free head.
    exported = _yolo(work, kept).export(format="onnx", imgsz=CROP_PX, opset=12)
    out.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(kept, out / "detector.pt")
    _copy_without_notes(Path(exported), out / "detector.onnx")


def _copy_without_notes(source: Path, target: Path) -> None:
    import onnx

    model = onnx.load(source)
    del model.metadata_props[:]
    onnx.save(model, target)
