"""What befalls a camera while it films, and a rendered scene as a source for the pipeline that ships."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from calibration.arrays import mapped, scaling
from companion.demo.filming import Film
from vision.sources import Frame

TROUBLES = (
    "sway",
    "taps",
    "exposure",
    "shadow",
    "sideways",
    "upside down",
    "squeezed",
    "dropped frames",
    "repeated frames",
    "dapple",
    "held",
)


def swivel(pan, tilt, roll, size):
    """What turning the camera by some degrees does to its picture."""
    camera = np.array([[0.9 * size[0], 0, size[0] / 2], [0, 0.9 * size[0], size[1] / 2], [0, 0, 1]])
    return camera @ cv2.Rodrigues(np.radians([tilt, pan, roll]))[0] @ np.linalg.inv(camera)


def swivelled(picture, motion):
    return cv2.warpPerspective(picture, motion, picture.shape[1::-1], borderMode=cv2.BORDER_REFLECT)


def dappled(picture, t):
    """Sun through leaves in a breeze."""
    random, down, across = np.random.default_rng(3), *np.mgrid[:90, :160]
    waves = zip(random.normal(0, 0.3, (9, 2)), random.uniform(1, 3, 9), random.uniform(0, 7, 9), strict=True)
    leaves = sum(
        np.sin(x * across + y * down + turn + 1.5 * np.sin(pace * t)) for (x, y), pace, turn in waves
    )
    light = cv2.resize((100 + 45 * np.clip(leaves - 1.6, 0, 1)).astype(np.uint8), picture.shape[1::-1])
    return cv2.multiply(picture, cv2.merge([light] * 3), scale=0.009)


def in_shadow(troubles, t):
    return "shadow" in troubles and t % 17 > 6


def shadowed(picture):
    """Someone stands in the light. The picture is changed in place."""
    corners = np.array([[0.48, 0.45], [0.7, 0.4], [0.85, 1], [0.55, 1]]) * picture.shape[1::-1]
    where = cv2.fillConvexPoly(np.zeros(picture.shape[:2], np.uint8), corners.astype(np.int32), 1)
    return cv2.copyTo(cv2.convertScaleAbs(picture, alpha=0.55), where, picture)


def exposure_jump(t):
    """The gain and the warmth."""
    return ((1, 0), (1.3, 0.06), (0.7, -0.05), (1.1, 0))[int(t / 3.7) % 4]


def jolt(troubles, t):
    """How far the camera is turned, for `swivel`."""
    turn = np.zeros(3)
    if "held" in troubles:
        turn += np.array([1.1, 0.7, 0.8]) * np.sin(t * np.array([0.5, 0.83, 0.37]))
        turn += 0.06 * np.sin(t * np.array([9, 7.3, 5]))
    if "sway" in troubles:
        turn += 0.16 * np.sin(t * np.array([3.1, 4.3, 1.7]))
    if "taps" in troubles and 4 < (since := t % 7.3) < 5.2:
        turn += np.array([0.15, 0.6, 0.1]) * np.exp(4 * (4 - since)) * np.sin(45 * (since - 4))
    return turn


def frame_numbers(troubles, count):
    """Those that the camera delivers."""
    numbers = np.arange(count)
    return numbers[np.random.default_rng(0).random(count) > 0.2] if "dropped frames" in troubles else numbers


@dataclass
class Footage:
    """`alter` gives each picture as it is to be seen, or None for a camera that is away."""

    director: object
    fps: float = 30
    troubles: tuple = ()
    alter: object = lambda t, picture: picture
    live = False

    @property
    def seconds(self):
        return Film(self.director).seconds

    @property
    def rig(self):
        rig, (mounting, size) = Film(self.director).rig, self._mounting()
        return replace(rig, picture=size, corners=tuple(map(tuple, mapped(mounting, rig.corners).tolist())))

    def frames(self):
        return self.only(lambda t: True)

    def only(self, wanted):
        last = None
        times = frame_numbers(self.troubles, int(self.seconds * self.fps)) / self.fps
        for t in filter(wanted, times.tolist()):
            shot = (t + 1e-6) // 0.1 * 0.1 if "repeated frames" in self.troubles else t
            picture = self.alter(t, self._spoilt(shot, self.director.stage.picture(shot)))
            last = last if picture is None else picture
            yield Frame(t, last, stale=picture is None)

    def _mounting(self):
        width, height = self.director.stage.camera.size
        if "sideways" in self.troubles:
            return np.array([[0, -1, height - 1], [1, 0, 0], [0, 0, 1.0]]), (height, width)
        if "upside down" in self.troubles:
            return np.array([[-1, 0, width - 1], [0, -1, height - 1], [0, 0, 1.0]]), (width, height)
        if "squeezed" in self.troubles:
            return scaling((704 / width, 576 / height)), (704, 576)
        return np.eye(3), (width, height)

    def _spoilt(self, t, picture):
        size, turn = picture.shape[1::-1], jolt(self.troubles, t)
        if in_shadow(self.troubles, t):
            picture = shadowed(picture)
        if "dapple" in self.troubles:
            picture = dappled(picture, t)
        if "exposure" in self.troubles:
            gain, warmth = exposure_jump(t)
            picture = cv2.transform(picture, gain * np.diag([1 - warmth, 1, 1 + warmth]))
        mounting, mounted = self._mounting()
        if turn.any() or mounted != size or "upside down" in self.troubles:
            return cv2.warpPerspective(
                picture, mounting @ swivel(*turn, size), mounted, borderMode=cv2.BORDER_REFLECT
            )
        return picture
