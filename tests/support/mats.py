"""An emulated mat that tests put things on."""

import time
from dataclasses import replace

from firmware_bridge.emulator import Ball, Board, Build, EmulatedFeed
from firmware_bridge.mat import Mat
from firmware_bridge.protocol import Decoder, LineHealth
from firmware_bridge.settings import Settings


def toy(chance, at):
    """Of either polarity, a little tilted, and with a magnet of its own strength."""
    return Ball(
        at, chance.random() < 0.5, roll=chance.uniform(-0.12, 0.12), strength=chance.uniform(0.8, 1.25)
    )


class Bench:
    """Each deed gives what `poll` gave until all was still again."""

    def __init__(self, build=None, settings=None, things=()):
        self.t, self.things, self.plugged = 0.0, list(things), True
        self.board = Board(lambda _: self.things, build or Build())
        self.mat = Mat(EmulatedFeed(self.board, lambda _: self.plugged), settings or Settings())
        self.poll = self.mat.poll
        self.began = self.wait()

    def wait(self, seconds=0.7):
        events = []
        for _ in range(round(seconds * 60)):
            self.t += 1 / 60
            events += self.poll(self.t)
        return events

    def put(self, *things):
        self.things += things
        return self.wait()

    def lift(self, *things):
        self.things = [each for each in self.things if each not in things]
        return self.wait()

    def swap(self, old, new):
        self.things.remove(old)
        return self.put(new)

    def roll(self, ball, speed=600, then=0.7):
        """Along x, from beyond the mat's edge to where the ball is."""
        events, short = [], ball.at[0] + 60
        while short > 0:
            self.things.append(
                replace(ball, at=(ball.at[0] - short, ball.at[1]), roll=ball.roll - short / 15)
            )
            events += self.wait(1 / 60)
            self.things.pop()
            short -= speed / 60
        self.things.append(ball)
        return events + self.wait(then)


class Bytes:
    """A feed of whatever a test puts in `data`."""

    def __init__(self):
        self.data, self.health = b"", LineHealth()
        self._decoder = Decoder(self.health)

    def take(self, t):
        data, self.data = self.data, b""
        return [(t, message) for message in self._decoder.feed(data)]


def until(poll, done, seconds=300):
    """Polls a real link until something is so, and gives all that came. The limit only ends a failure."""
    began, events = time.monotonic(), []
    while True:
        events += poll(time.monotonic())
        if done(events):
            return events
        assert time.monotonic() - began < seconds, "it never happened"
        time.sleep(0.02)
