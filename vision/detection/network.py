"""An ONNX file, run through `cv2.dnn`."""

from pathlib import Path

import cv2
import numpy as np

from companion.common.errors import InputError
from models.classes import CHANGE_UNIT, NO_CHANGE, change
from models.pictures import Picture, Points


class NetworkError(InputError):
    """A model file that is missing or not ours."""


class Network:
    def __init__(self, file: Path) -> None:
        try:
            self._network = cv2.dnn.readNetFromONNX(np.fromfile(file, np.uint8))
        except (OSError, cv2.error):
            raise NetworkError(f"{file}: the model cannot be loaded; install Bakuref again") from None

    def cells(self, picture: Picture, earlier: Picture | None) -> Points:
        """Rows of cells, each with the network's outputs."""
        changed = cv2.dnn.blobFromImage(change(picture, earlier), 1 / CHANGE_UNIT, mean=(NO_CHANGE,) * 3)
        self._network.setInput(cv2.dnn.blobFromImage(picture, 1 / 255, swapRB=True), "picture")
        self._network.setInput(changed, "change")
        return np.ascontiguousarray(self._network.forward()[0].transpose(1, 2, 0))


def chances(logits: Points) -> Points:
    return np.asarray(0.5 + 0.5 * np.tanh(logits / 2))
