"""Following a held camera before there is a table to watch."""

import numpy as np

from vision.plan import Plan
from vision.self_calibration.spotting import guessed_view
from vision.settings import Settings
from vision.sources import Frame
from vision.stabilise.stabiliser import Stabiliser
from vision.stabilise.steady_frame import FirstPicture


class Sway:
    def __init__(self, first: Frame, settings: Settings) -> None:
        view = guessed_view(first.pyramid.size)
        self._stabiliser = stabiliser = Stabiliser(view, Plan.of(view, view.middle), first, settings)
        self._first, picture = stabiliser.steady(first, None, search=False)
        stabiliser.refer_to(picture, stabiliser.inside, np.zeros_like(stabiliser.inside))

    def first_picture(self, frame: Frame) -> FirstPicture:
        return FirstPicture.of(self._first, self._stabiliser.steady(frame, None, search=False)[0].view)
