"""What the network that reads a card's numbers is given, in training and in play alike."""

from pathlib import Path

import numpy as np

from models.pictures import Picture, Points

FILE = Path(__file__).with_name("numbers.onnx")
STRIP_PX = 32  # The height of a strip of grey. It may be of any length.
SIGNS = "0123456789-+"  # Its classes, after a blank. The last is for any other character, or a part of one.


def standardised(strip: Picture) -> Points:
    return np.asarray((strip - strip.mean()) / (strip.std() + 3), np.float32)
