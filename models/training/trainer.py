"""Ultralytics' trainer, fed with pictures that are composed as they are needed. `fit` keeps it offline."""

from collections.abc import Callable
from types import SimpleNamespace
from typing import Any, TypeAlias

import numpy as np
import torch
from ultralytics.engine.trainer import BaseTrainer

from models.classes import CHANGE_UNIT, NO_CHANGE, Example, change
from models.scene.sprites import Random

Composer: TypeAlias = Callable[[Random], Example]
_WARM_UP_BATCHES = 150


class _Examples(torch.utils.data.Dataset):  # type: ignore[misc]
    """Each comes from its own seed, so that none is seen twice."""

    def __init__(self, trainer: "Trainer") -> None:
        self._trainer = trainer

    def __len__(self) -> int:
        return self._trainer.examples

    def __getitem__(self, number: int) -> dict[str, Any]:
        trainer = self._trainer
        example = trainer.compose(np.random.default_rng([trainer.args.seed, trainer.epoch, number]))
        changed = change(example.picture, example.earlier)
        return {"img": example.picture[..., ::-1].copy(), "change": changed, "labels": example.labels}


class Trainer(BaseTrainer):  # type: ignore[misc]
    def __init__(self, network: Any, compose: Composer, examples: int, overrides: dict[str, Any]) -> None:
        """`network` is its class, and `examples` how many make an epoch."""
        self._network, self.compose, self.examples, self._batches = network, compose, examples, 0
        super().__init__(overrides=overrides)
        self.add_callback("on_train_batch_start", Trainer._anneal)

    def get_dataset(self) -> dict[str, Any]:
        return {"train": "", "val": "", "names": {}}

    def get_model(self, cfg: Any = None, weights: Any = None, verbose: bool = True) -> Any:
        network = self._network(pretrained=not weights)
        if weights:
            network.load_state_dict(weights.float().state_dict())
        torch.set_flush_denormal(True)  # This and the layout make a processor half as fast again.
        return network.to(memory_format=torch.channels_last)

    def get_dataloader(self, dataset_path: str, batch_size: int, rank: int, mode: str) -> Any:
        return torch.utils.data.DataLoader(_Examples(self), batch_size, drop_last=True)

    def preprocess_batch(self, batch: dict[str, Any]) -> dict[str, Any]:
        given = {name: each.to(self.device).permute(0, 3, 1, 2).float() for name, each in batch.items()}
        return given | {"img": given["img"] / 255, "change": (given["change"] - NO_CHANGE) / CHANGE_UNIT}

    def get_validator(self) -> Any:
        return SimpleNamespace(metrics=SimpleNamespace(keys=[]))

    def validate(self) -> tuple[dict[str, float], float]:
        """The exported file is measured instead, through the code that play runs."""
        return {}, 0.0

    def final_eval(self) -> None:
        pass

    def _anneal(self) -> None:
        """Ultralytics lowers the rate only between epochs, so a run of a few would end before it settled."""
        each = len(self.train_loader)
        self._batches += 1
        done, whole = self.start_epoch * each + self._batches, self.epochs * each
        rate = min(done / min(_WARM_UP_BATCHES, whole / 8), 1) * (1 - 0.99 * done / whole)
        for group in self.optimizer.param_groups:
            group["lr"] = rate * group["initial_lr"]
