"""The sheet that a picture to learn from is composed on."""

import cv2
import numpy as np

from calibration.arrays import grid
from models.classes import CELL_PX, CROP_PX
from models.pictures import Picture

SIDE = CROP_PX * 3 // 2  # Drawn large and then shrunk, as a camera's pixels average the scene.
FINE = SIDE / CROP_PX
CELLS = CROP_PX // CELL_PX
CELL_MIDDLES = (grid((CELLS, CELLS)) + 0.5) * CELL_PX


def in_cells(mask: Picture) -> Picture:
    """The share of each cell that a mask of the scene covers."""
    return cv2.resize(mask.astype(np.float32), (CELLS, CELLS), interpolation=cv2.INTER_AREA)
