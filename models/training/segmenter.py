"""Ultralytics' trainer, taught to label every cell of a plan. `fit` keeps it offline.

Each cell of a card says where that card is. That teaches a network far more per picture than one box a card
does, which matters on a processor.
"""

from collections.abc import Callable
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np
import torch
from torch.nn import functional
from ultralytics.engine.trainer import BaseTrainer
from ultralytics.nn.tasks import DetectionModel

from models.classes import FACES, SHAPE
from models.training.materials import Stock
from models.training.plans import TRUST, plan_piece

_COVER_WEIGHTS = (2.0, 2.0, 1.5)  # Of cards, hands and toys.
_SHAPE_WEIGHTS = (1.5, 1.5, 0.7, 0.7, 0.7, 0.7, 0.5)


class Network(DetectionModel):  # type: ignore[misc]
    def init_criterion(self) -> Callable[[Any, Any], Any]:
        return _loss


def _loss(said: Any, batch: Any) -> tuple[Any, dict[str, Any]]:
    truth = batch["labels"]
    trust = truth[:, TRUST] / truth[:, TRUST].sum().clamp(min=1)
    wrong = functional.binary_cross_entropy_with_logits(
        said[:, : FACES + 1], truth[:, : FACES + 1], reduction="none"
    )
    misfit = functional.smooth_l1_loss(said[:, SHAPE], truth[:, SHAPE], reduction="none", beta=0.05)
    parts = {
        "cover": wrong[:, :FACES].mean((0, 2, 3)) @ torch.tensor(_COVER_WEIGHTS),
        "face": 0.25 * (wrong[:, FACES] * trust).sum(),
        "shape": 0.6 * (misfit * trust[:, None]).sum((0, 2, 3)) @ torch.tensor(_SHAPE_WEIGHTS),
    }
    return sum(parts.values()), {name: part.detach() for name, part in parts.items()}


class _Pieces(torch.utils.data.Dataset):  # type: ignore[misc]
    """Composed as they are needed, each from its own seed, so that none is seen twice."""

    def __init__(self, trainer: "Trainer") -> None:
        self._trainer = trainer

    def __len__(self) -> int:
        return self._trainer.pieces

    def __getitem__(self, number: int) -> dict[str, Any]:
        trainer = self._trainer
        picture, labels = plan_piece(
            trainer.stock, np.random.default_rng([trainer.args.seed, trainer.epoch, number])
        )
        return {"img": picture[..., ::-1].copy(), "labels": labels}


class Trainer(BaseTrainer):  # type: ignore[misc]
    def __init__(self, stock: Stock, pieces: int, overrides: dict[str, Any]) -> None:
        self.stock, self.pieces = stock, pieces
        super().__init__(overrides=overrides)

    def get_dataset(self) -> dict[str, Any]:
        return {"train": "", "val": "", "names": {}}

    def get_model(self, cfg: Any = None, weights: Any = None, verbose: bool = True) -> Network:
        network = Network(cfg, verbose=False)
        if weights:
            network.load(weights)
        return network

    def get_dataloader(self, dataset_path: str, batch_size: int, rank: int, mode: str) -> Any:
        return torch.utils.data.DataLoader(_Pieces(self), batch_size, drop_last=True)

    def preprocess_batch(self, batch: dict[str, Any]) -> dict[str, Any]:
        return {
            "img": batch["img"].to(self.device).permute(0, 3, 1, 2) / 255,
            "labels": batch["labels"].to(self.device),
        }

    def get_validator(self) -> Any:
        return SimpleNamespace(metrics=SimpleNamespace(keys=[]))

    def validate(self) -> tuple[dict[str, float], float]:
        """The exported file is measured instead, through the code that play runs."""
        return {}, 0.0

    def final_eval(self) -> None:
        pass


def export(checkpoint: Path, out: Path) -> None:
    """OpenCV runs it on a plan of any size, but its version 4 refuses a file that leaves the size open."""
    network = torch.load(checkpoint, weights_only=False)["ema"].float().cpu().eval().fuse(verbose=False)
    torch.onnx.export(
        network,
        (torch.zeros(1, 3, 128, 128),),
        out,
        input_names=["plan"],
        output_names=["cells"],
        opset_version=12,
        dynamo=False,
    )
