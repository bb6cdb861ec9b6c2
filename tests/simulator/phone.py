"""What a phone does to the light: it shakes, sets its own exposure, adds noise and encodes H.264."""

from fractions import Fraction

import av
import cv2
import numpy as np

from calibration.arrays import mapped, scaling
from tests.simulator.things import TICKS_A_SECOND
from tests.support.troubles import exposure_jump, frame_numbers, jolt, swivel

_BLACK, _GREY, _NO_COLOUR = 16, 105, 128  # In the levels of YUV.
_ADAPTS_S = 0.6
_NOISE_SLACK = 4096


def _planes(frame):
    """Y, U and V, as views of an I420 frame."""
    height, width = len(frame) * 2 // 3, frame.shape[1]
    return frame[:height], *frame[height:].reshape(2, height // 2, width // 2)


class Sensor:
    def __init__(self, picture, room, random):
        self._picture, self._room, self._random = picture, room, random
        width, height = room.size
        self._light, self._shaken, self._frame = np.empty((3, height * 3 // 2, width), np.uint8)
        grain = cv2.GaussianBlur(random.standard_normal((height + 8, width), np.float32), (0, 0), 0.6)
        self._grain = cv2.convertScaleAbs(grain, alpha=8 / grain.std(), beta=128).ravel()
        self._gain, self._t = None, 0.0

    def frame(self, tick):
        """In I420. The next call writes over it."""
        t, room = tick / TICKS_A_SECOND, self._room
        for left, top, right, bottom in self._picture.show(tick):
            patch = cv2.cvtColor(self._picture.pixels[top:bottom, left:right], cv2.COLOR_BGR2YUV_I420)
            for plane, part, n in zip(_planes(self._light), _planes(patch), (1, 2, 2), strict=True):
                plane[top // n : bottom // n, left // n : right // n] = part
        planes = _planes(self._shake(t))
        jump, warmth = exposure_jump(t) if "exposure" in room.troubles else (1, 0)
        gain = self._metered(planes[0], t) * jump
        rests = ((_BLACK, 0, 1), (_NO_COLOUR, -65 * warmth, 0.5), (_NO_COLOUR, 65 * warmth, 0.5))
        for plane, out, (rest, shift, noisy) in zip(planes, _planes(self._frame), rests, strict=True):
            first, noise = self._random.integers(_NOISE_SLACK), noisy * room.noise * gain**0.5 / 8
            grain = self._grain[first : first + plane.size].reshape(plane.shape)
            cv2.addWeighted(plane, gain, grain, noise, rest * (1 - gain) + shift - 128 * noise, out)
        return self._frame

    def _metered(self, luma, t):
        """It brings the picture part of the way to grey, and takes a moment to."""
        wanted = np.clip((_GREY / max(luma[8::16, 8::16].mean() - _BLACK, 1)) ** 0.55, 0.7, 1.3)
        gain = self._gain or wanted
        self._gain, self._t = gain + (wanted - gain) * min((t - self._t) / _ADAPTS_S, 1), t
        return float(self._gain)

    def _shake(self, t):
        """The last row is read after the camera has moved on from the first."""
        room, (width, height) = self._room, self._room.size
        first, last = (jolt(room.troubles, t + way * room.readout_s / 2) for way in (-1, 1))
        if not (first.any() or last.any()):
            return self._light
        rows = np.array([[0.2, 0.2], [0.8, 0.2], [0.5, 0.8]])[:, :: 1 if width > height else -1] * room.size
        moved = [
            mapped(swivel(*turn, room.size), at) for turn, at in zip((first, first, last), rows, strict=True)
        ]
        shake = np.vstack([cv2.getAffineTransform(np.float32(rows), np.float32(moved)), [0, 0, 1]])
        for plane, out, n in zip(_planes(self._light), _planes(self._shaken), (1, 2, 2), strict=True):
            own = scaling(1 / n) @ shake @ scaling(n)
            cv2.warpAffine(plane, own[:2], plane.shape[::-1], out, borderMode=cv2.BORDER_REFLECT)
        return self._shaken


def write_video(path, sensor, room, ticks):
    """A fixed quantiser and a wide dead zone take half the time of x264's own rate control."""
    quality = {"preset": "ultrafast", "qp": str(room.quantiser), "threads": "1", "g": str(4 * room.fps)}
    quality["x264-params"] = "deadzone-inter=32"
    with av.open(str(path), "w") as container:
        stream = container.add_stream("libx264", room.fps, quality)
        stream.width, stream.height = room.size
        for number in frame_numbers(room.troubles, ticks * room.fps // TICKS_A_SECOND).tolist():
            frame = av.VideoFrame.from_numpy_buffer(
                sensor.frame(number * TICKS_A_SECOND // room.fps), "yuv420p"
            )
            frame.pts, frame.time_base = number, Fraction(1, room.fps)
            container.mux(stream.encode(frame))
        container.mux(stream.encode())
