"""Sun through leaves."""

import numpy as np

from tests.support.troubles import dappled
from vision.masks import difference, share, where
from vision.motion.dapple import Dapple

CLOTH = np.full((180, 320, 3), 125, np.uint8)
ARM = 30, 50, 58


def test_an_arm_is_not_taken_for_the_colour_of_the_shade():
    dapple, rest = Dapple(), dappled(CLOTH, 0)
    for t in np.arange(0.3, 2, 0.15):
        now = dappled(CLOTH, t)
        if 1 < t < 1.5:
            now[70:110, :200] = ARM
        dapple.learn(t, now, rest)
    now = dappled(CLOTH, 2)
    now[20:30, 20:30] = ARM
    left = where(difference(dapple.without(2, now, rest), rest) > 16)
    assert share(left) < 0.01
    assert left[21:29, 21:29].all()
