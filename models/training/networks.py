"""The two networks: a pretrained MobileNet, a side door for what has changed, and a head that labels cells.

Each cell of a card or toy says where that thing is. That teaches a network far more per picture than one box
a thing does, which matters on a processor.
"""

from collections.abc import Callable
from typing import Any, TypeAlias

import timm
import torch
from torch import nn
from torch.nn import functional
from ultralytics.nn.tasks import BaseModel

from models.classes import BOX, COLOURS, DETECTOR_OUTPUTS, FACES, OPEN, SEGMENTER_OUTPUTS, SHAPE, TOY

BACKBONE = "mobilenetv4_conv_small.e2400_r224_in1k"
_IMAGENET_SPREAD = 0.226
_HEAD = 48
_COVER_WEIGHTS = (2.0, 2.0, 1.5)  # Of cards, hands and toys.
_SHAPE_WEIGHTS = (1.5, 1.5, 0.7, 0.7, 0.7, 0.7, 0.5)

Losses: TypeAlias = dict[str, Any]


def _layer(inputs: int, outputs: int, kernel: int, stride: int = 1) -> Any:
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, kernel // 2 * (kernel % 2), bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class _CellNetwork(BaseModel):  # type: ignore[misc]
    def __init__(self, widths: tuple[int, ...], outputs: int, *, pretrained: bool) -> None:
        """`widths` are those of the backbone's stages that it uses, from an eighth of the size down."""
        super().__init__()
        backbone = timm.create_model(BACKBONE, pretrained=pretrained)
        backbone.conv_stem.weight.data /= _IMAGENET_SPREAD  # So that it takes levels from 0 to 1.
        self.stem = nn.Sequential(backbone.conv_stem, backbone.bn1, *backbone.blocks[:2])
        self.stages = nn.ModuleList(backbone.blocks[2 : 1 + len(widths)])
        self.side = nn.Sequential(_layer(3, 24, 4, 4), _layer(24, widths[0], 3, 2))
        nn.init.constant_(self.side[1][1].weight, 0.3)  # It must not drown the pretrained features at first.
        self.joins = nn.ModuleList(_layer(width, _HEAD, 1) for width in widths)
        self.model = nn.Sequential(
            _layer(_HEAD, _HEAD, 3), _layer(_HEAD, _HEAD, 3), nn.Conv2d(_HEAD, outputs, 1)
        )
        self.yaml: dict[str, Any] = {}

    def predict(self, picture: Any, change: Any) -> Any:
        features = [self.stem(picture) + self.side(change)]
        for stage in self.stages:
            features.append(stage(features[-1]))
        *finer, joined = (join(each) for join, each in zip(self.joins, features, strict=True))
        for each in reversed(finer):
            joined = each + functional.interpolate(joined, scale_factor=2)
        return self.model(joined)

    def loss(self, batch: dict[str, Any]) -> tuple[Any, Losses]:
        self.criterion = None  # The trainer looks for one.
        parts = self.losses(self.predict(batch["img"], batch["change"]), batch["labels"])
        return sum(parts.values()), {name: part.detach() for name, part in parts.items()}

    losses: Callable[[Any, Any], Losses]


def _wrongness(said: Any, truth: Any) -> Any:
    return functional.binary_cross_entropy_with_logits(said, truth, reduction="none")


def _misfit(said: Any, truth: Any) -> Any:
    return functional.smooth_l1_loss(said, truth, reduction="none", beta=0.05)


def _mean(values: Any, weights: Any) -> Any:
    return (values * weights).sum() / weights.sum().clamp(min=1)


class Segmenter(_CellNetwork):
    def __init__(self, *, pretrained: bool) -> None:
        super().__init__((64, 96), SEGMENTER_OUTPUTS, pretrained=pretrained)

    def losses(self, said: Any, truth: Any) -> Losses:
        trust, wrong = truth[:, SEGMENTER_OUTPUTS], _wrongness(said[:, : FACES + 1], truth[:, : FACES + 1])
        misfit = _misfit(said[:, SHAPE], truth[:, SHAPE]).movedim(1, -1) @ said.new_tensor(_SHAPE_WEIGHTS)
        return {
            "cover": 1.5 * wrong[:, :FACES].mean((0, 2, 3)) @ said.new_tensor(_COVER_WEIGHTS),
            "face": 0.25 * _mean(wrong[:, FACES], trust),
            "shape": 0.6 * _mean(misfit, trust),
        }


class Detector(_CellNetwork):
    def __init__(self, *, pretrained: bool) -> None:
        super().__init__((64, 96, 128), DETECTOR_OUTPUTS, pretrained=pretrained)
        self.model[-1].bias.data[TOY] = -3

    def losses(self, said: Any, truth: Any) -> Losses:
        """A toy of no attribute's colour has none in its labels, and so costs nothing for any."""
        judged, share = truth[:, DETECTOR_OUTPUTS], truth[:, DETECTOR_OUTPUTS + 1]
        surprise = -(said[:, COLOURS].log_softmax(1) * truth[:, COLOURS]).sum(1)
        return {
            "toy": 25 * _mean(_wrongness(said[:, TOY], truth[:, TOY]), judged),
            "open": _mean(_wrongness(said[:, OPEN], truth[:, OPEN]), share),
            "colour": 0.6 * _mean(surprise, share),
            "box": 0.7 * _mean(_misfit(said[:, BOX], truth[:, BOX]).sum(1), share),
        }


def export(network: Any, side: int, file: Any) -> None:
    """OpenCV runs it on a picture of any size, but its version 4 refuses a file that leaves the size open."""
    picture = torch.zeros(1, 3, side, side)
    names = {"input_names": ["picture", "change"], "output_names": ["cells"]}
    torch.onnx.export(
        network.float().cpu().eval(), (picture, picture), file, opset_version=12, dynamo=False, **names
    )
