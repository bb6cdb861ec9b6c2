"""An emulated mat, from magnets to bytes. Its sizes are guesses, since no real mat has been measured."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

import numpy as np

from calibration.rig import Point
from firmware_bridge.protocol import (
    Decoder,
    Heartbeat,
    Hello,
    LineHealth,
    Message,
    Readings,
    Trouble,
    Values,
    frame,
)

_BALL_RADIUS_MM = 15
_MOMENT = 5400  # mT mm3: a 6x2 mm neodymium disc.
_LEVELS_A_MT = 20  # A sensor of 100 mV/mT on 5 V.


@dataclass(frozen=True)
class Ball:
    at: Point  # In the mat's millimetres, like the cards.
    north_down: bool = True
    roll: float = 0  # Radians along x since its magnet was at the bottom.
    height: float = 0
    strength: float = 1


@dataclass(frozen=True)
class Steel:
    """A Gate Card, which weakens a magnet above it and has a faint field of its own."""

    at: Point
    size: Point = (95, 60)

    def holds(self, places: Values) -> Values:
        return np.asarray((np.abs(places - self.at) <= np.array(self.size) / 2).all(-1), float)


Scene = Callable[[float], Iterable[Ball | Steel]]


@dataclass(frozen=True)
class Build:
    hello: Hello = field(default_factory=lambda: Hello(name="Emulated mat"))
    depth_mm: float = 18  # From the surface down to the sensors.
    through_card: float = 0.5  # The share of a magnet's field that a card lets by.
    card_level: float = 0.5
    noise: float = 0.4
    drift: float = 3  # The swing of each sensor's level over some minutes.
    seed: int = 0


class Board:
    def __init__(self, scene: Scene, build: Build) -> None:
        self.build = build
        self._scene = scene
        self._places = build.hello.places
        self._random = np.random.default_rng(build.seed)
        sensors = build.hello.sensors
        self.empty: Values = self._random.normal(500, 6, sensors)
        self._gains = _LEVELS_A_MT * self._random.normal(1, 0.025, sensors)
        self._drifts = build.drift * self._random.normal(1, 0.3, sensors)
        self._still: tuple[list[Ball | Steel], Values] = [], np.zeros(sensors)
        self._scans = self._sequence = 0

    def reset(self) -> None:
        self._scans = self._sequence = 0

    def levels(self, t: float) -> Values:
        """Without noise, in thousandths of the supply."""
        things = list(self._scene(t))
        if things != self._still[0]:
            self._still = things, self._field(things)
        return np.asarray(self.empty + self._drifts * math.sin(t / 100) + self._still[1])

    def scan(self, t: float) -> bytes:
        """What the firmware would send in its next turn."""
        hello = self.build.hello
        levels = self.levels(t) + self._random.normal(0, self.build.noise, hello.sensors)
        readings = Readings((levels.clip(40, 960) * (hello.full_scale / 1000) + 0.5).astype(np.uint16))
        greeting: list[Hello | Heartbeat | Readings] = [hello, Heartbeat(self._scans)]
        said = [readings] if self._scans % (hello.rate // 4) else [*greeting, readings]
        frames = [frame(each, self._sequence + n) for n, each in enumerate(said)]
        self._scans, self._sequence = self._scans + 1, self._sequence + len(frames)
        return b"".join(frames)

    def _field(self, things: list[Ball | Steel]) -> Values:
        cards = [thing for thing in things if isinstance(thing, Steel)]
        total = sum((self.build.card_level * card.holds(self._places) for card in cards), 0 * self.empty)
        for ball in things:
            if isinstance(ball, Ball):
                shielded = any(card.holds(np.array(ball.at)) for card in cards)
                total += self._gains * self._dipole(ball) * (self.build.through_card if shielded else 1)
        return total

    def _dipole(self, ball: Ball) -> Values:
        """The upright part of the field at each sensor, in millitesla."""
        axis = np.array([math.sin(ball.roll), 0, math.cos(ball.roll)])
        centre = np.array([*ball.at, self.build.depth_mm + ball.height + _BALL_RADIUS_MM])
        way = centre - (_BALL_RADIUS_MM - 2) * axis - np.pad(self._places, ((0, 0), (0, 1)))
        far = np.linalg.norm(way, axis=1)
        moment = _MOMENT * ball.strength * (1 if ball.north_down else -1)
        return np.asarray(moment * (3 * (way @ axis) * way[:, 2] / far**2 - axis[2]) / far**3)


class EmulatedFeed:
    """A feed from a board that keeps the caller's time, as a film needs. It speaks the real protocol."""

    def __init__(self, board: Board, plugged: Callable[[float], bool] = lambda _: True) -> None:
        self.health = LineHealth()
        self._board, self._plugged = board, plugged
        self._decoder = Decoder(self.health)
        self._turn = 0

    def take(self, t: float) -> list[tuple[float, Message]]:
        taken: list[tuple[float, Message]] = []
        while (now := self._turn / self._board.build.hello.rate) <= t:
            self._turn += 1
            if self._plugged(now):
                taken += [(now, message) for message in self._decoder.feed(self._board.scan(now))]
            else:
                self._board.reset()
                taken.append((now, Trouble("the emulated mat was unplugged")))
        return taken

    def close(self) -> None:
        pass


def practice(t: float) -> list[Ball | Steel]:
    """A scene that repeats: two cards, a ball that goes by, then two stands on one card."""
    t %= 16
    things: list[Ball | Steel] = [Steel((36, 84)), Steel((132, 84))] if 1 < t < 15 else []
    for start, stop, lifted, north_down in (
        (3, (400, 30), 4, True),
        (5, (110, 78), 12, True),
        (8, (150, 95), 13, False),
    ):
        if start < t < lifted:
            short = max(stop[0] + 100 - 600 * (t - start), 0)
            things.append(Ball((stop[0] - short, stop[1]), north_down, roll=-short / _BALL_RADIUS_MM))
    return things
