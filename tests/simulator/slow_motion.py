"""A close look at some moments of a game, as the phone's slow motion would give it."""

from contextlib import closing
from dataclasses import replace

import cv2
import numpy as np

from companion.common.errors import InputError
from tests.simulator.games import play
from tests.simulator.things import TICKS_A_SECOND

_SECONDS = 0.9
_WINDOW, _SHOWN = np.array([800, 450]), (640, 360)
_FRAME_MS, _HELD_MS = 33, 700


def write_slow_motion(seed, moments, out):
    if out.suffix.lower() != ".webp":
        raise InputError(f"{out}: the name must end in .webp")
    played = play(seed)
    if not all(0 <= t <= played.table.world.t for t in moments):
        raise InputError(f"game {seed} runs from 0 to {played.table.world.t:.1f} s")
    sensor, picture = played.sensor(
        replace(played.room, shutter_s=1 / 240, readout_s=0.006, noise=0, troubles=())
    )
    (left, top), (right, bottom) = ((np.array(played.room.size) + way * _WINDOW) // 2 for way in (-1, 1))
    frames, durations = [], []
    with closing(picture):
        for first in (round(t * TICKS_A_SECOND) for t in sorted(moments)):
            for tick in range(first, first + round(_SECONDS * TICKS_A_SECOND)):
                frame = cv2.cvtColor(sensor.frame(tick), cv2.COLOR_YUV2BGR_I420)[top:bottom, left:right]
                frames.append(cv2.resize(frame, _SHOWN, interpolation=cv2.INTER_AREA))
                durations.append(_FRAME_MS)
            durations[-1] = _HELD_MS
    animation = cv2.Animation()
    animation.frames, animation.durations = frames, durations
    if not cv2.imwriteanimation(str(out), animation, [cv2.IMWRITE_WEBP_QUALITY, 70]):
        raise InputError(f"{out}: cannot write it")
