"""How props get from one pose to another."""

from dataclasses import dataclass, replace

import numpy as np

from models.scene.props import Pose, Prop


def _between(start: Pose, end: Pose, part: float) -> Pose:
    def mix(a: float, b: float) -> float:
        return a + (b - a) * part

    return replace(start, x=mix(start.x, end.x), y=mix(start.y, end.y), spin=mix(start.spin, end.spin))


@dataclass(frozen=True)
class Gait:
    """How a ball rolls."""

    speed: float | None = None  # Millimetres a second. None for a usual one.
    bounce: float = 0  # The height of its first hop, in millimetres.
    wobble: float = 0  # How far a lopsided ball swerves.
    run_up: float | None = None  # How far it is shot, if not from the shooting line.


EVEN = Gait()


def glide(
    prop: Prop, t: float, seconds: float, start: Pose, end: Pose, slowing: float = 1, gait: Gait = EVEN
) -> None:
    """`slowing` runs from 0, an even pace, to 1, coming gently to rest."""
    way = np.subtract(end.at, start.at)
    sideways = np.array([-way[1], way[0]]) / max(float(np.hypot(*way)), 1)

    def path(now: float) -> Pose:
        part = min((now - t) / seconds, 1)
        done = part * (1 + slowing * (1 - part))
        pose = _between(start, end, done)
        x, y = pose.at + sideways * gait.wobble * np.sin(6 * np.pi * done)
        hop = gait.bounce * abs(np.sin(4 * np.pi * part)) * (1 - part) ** 2
        return replace(pose, x=x, y=y, height=pose.height + hop)

    prop.move(t, path)
