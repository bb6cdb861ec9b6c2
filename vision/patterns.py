"""Comparing the fine pattern of two pictures, whatever their light."""

import cv2
import numpy as np

from models.pictures import Picture


def likeness(picture: Picture, other: Picture, mask: Picture) -> float:
    """The correlation under a mask. Blank pictures have none."""
    greys = (cv2.cvtColor(each, cv2.COLOR_BGR2GRAY).astype(np.float32) for each in (picture, other))
    one, two = ((cv2.blur(grey, (2, 2)) - cv2.blur(grey, (8, 8)))[mask > 0] for grey in greys)
    return float(one @ two / (np.linalg.norm(one) * np.linalg.norm(two) + 1e-6))
