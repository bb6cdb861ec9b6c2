"""What players do with their hands. Each deed returns as the hand starts to leave."""

import numpy as np

from tests.simulator import measures
from tests.simulator.arms import Arm, Move
from tests.simulator.cards import Card
from tests.simulator.turns import X, Z, axes, bearing, between, turned, unit

_HOME_HEIGHT_MM = 70
_SWING_MM = 45


def lying(angle, *, face_up):
    return turned(X * np.pi * face_up, Z * angle)


class Hands:
    """`forwards` are the directions in which the seats roll. `pace` stretches every movement."""

    def __init__(self, world, lens, forwards, pace, random):
        self._world, self._lens, self._forwards, self._pace, self._random = (
            world,
            lens,
            forwards,
            pace,
            random,
        )
        for forward in forwards:
            places = (-forward * far + _HOME_HEIGHT_MM * Z for far in range(300, 2000, 20))
            home = next(at for at in places if not (lens.sees(at, 130) or lens.sees(at * [1, 1, 0], 130)))
            world.arms.append(world.add(Arm(home, random)))

    def _seconds(self, start, end):
        return self._pace * (0.2 + np.linalg.norm(end - start) / 2300) * self._random.uniform(0.9, 1.15)

    def _do(self, arm, *moves):
        arm.plan(*moves)
        self._world.until(lambda: not arm.busy)

    def _grip(self, seat, thing):
        """A card is taken by its nearer end."""
        if not isinstance(thing, Card):
            return np.zeros(3)
        return -np.sign(thing.axes[:, 0] @ self._forwards[seat] + 1e-9) * (thing.half[0] - 8) * X

    def leave(self, seat):
        arm = self._world.arms[seat]
        seconds = self._seconds(arm.at, arm.home)
        if not arm.held:
            arm.plan(Move(arm.at + 14 * Z, 0.07, 0.45))
        arm.plan(Move(arm.home, seconds, 1 if arm.held else 0.4, arc=45, leaves=True))

    def produce(self, seat, thing, facing):
        """Out of the picture, the hand takes up the thing."""
        arm = self._world.arms[seat]
        self._world.until(lambda: arm.pose is None and thing.pose is None)
        arm.appear()
        arm.pose[4] = 1
        thing.put(arm.at, facing)
        arm.hold(thing, grip := self._grip(seat, thing))
        thing.put(arm.at - thing.axes @ grip, facing)

    def take_up(self, seat, thing):
        """The hand follows the thing if it is still rolling. It stays in the physics until it is removed."""
        arm = self._world.arms[seat]
        self._world.until(lambda: not arm.held)
        arm.appear()
        grip = self._grip(seat, thing)

        def there():
            return thing.at + thing.axes @ grip

        self._do(
            arm,
            Move(lambda: there() + 8 * Z, self._seconds(arm.at, there()), 0.35, arc=45),
            Move(there, 0.1, 1),
        )
        arm.hold(thing, grip)
        self._world.remove(thing)
        if isinstance(thing, Card):
            self._world.stir()  # Another may have been leaning on it.

    def peel(self, seat):
        """The toy in the hand has brought its card up with it, and the thumb pushes that off."""
        arm = self._world.arms[seat]
        self._world.drop(arm.held)
        self._do(arm, Move(arm.at + self._random.uniform(10, 24) * Z, 0.22, 1), Move(lambda: arm.at, 0.08, 1))
        self._world.remove(arm.held)
        self._world.stir()

    def carry(self, seat, at, facing=None, *, arc=40.0, turn=None, seconds=None, roll=0.0):
        """Until the middle of what the hand holds is `at`."""
        arm = self._world.arms[seat]
        now = arm.held.pose[3:7]
        turn = between(now, facing) if facing is not None else np.zeros(3) if turn is None else turn
        to = at + axes(turned(turn, start=now)) @ arm.held.axes.T @ (arm.at - arm.held.at)
        self._do(arm, Move(to, seconds or self._seconds(arm.at, to), 1, arc=arc, roll=roll, turn=turn))

    def let_go(self, seat, *, parked=False):
        thing = self._world.arms[seat].release()
        if parked:
            self._world.park(thing)
        else:
            self._world.drop(thing, [*self._random.normal(0, 25, 2), 0])
        self.leave(seat)

    def turn_over(self, seat, at):
        card = self._world.arms[seat].held
        way = self._random.choice([-1, 1])
        turn, seconds = way * np.pi * unit(card.axes[:, 0] * [1, 1, 0]), 0.45 * self._pace
        self.carry(seat, at, turn=turn, arc=card.half[1] + 12, seconds=seconds, roll=0.5 * way)

    def show(self, seat, seconds):
        """Holds the card up with its face to the camera."""
        card = self._world.arms[seat].held
        at, angle = card.at + self._random.uniform(60, 110) * Z, bearing(card.axes[:, 0])
        lean = np.cross(Z, unit(self._lens.eye - at)) * self._random.uniform(0.5, 1)
        self.carry(seat, at, turned(lean, start=lying(angle, face_up=True)), arc=0, seconds=0.5, roll=0.4)
        self.carry(seat, at + self._random.normal(0, 2, 3), arc=0, seconds=seconds, roll=0.4)

    def shoot(self, seat, toy, shot):
        arm, way, speed = self._world.arms[seat], unit(shot.velocity), np.linalg.norm(shot.velocity)
        self._world.until(lambda: toy.pose is None)
        toy.close(shot.delay_s)
        self.produce(seat, toy, shot.facing)
        self.carry(seat, shot.start - _SWING_MM * way + measures.CARD_THICK_MM * Z, arc=15)
        self._world.wait(self._random.uniform(0.05, 0.3) * self._pace)
        self._do(arm, Move(shot.start, 2 * _SWING_MM / speed, 1, ease=lambda done: done**2))
        self._world.drop(arm.release(), shot.velocity, shot.spin)
        through = Move(arm.at + 25 * way + 22 * Z, 0.13, 0.1, ease=lambda done: 1 - (1 - done) ** 2)
        arm.plan(through, Move(arm.home, self._seconds(through.to, arm.home), 0.4, arc=15, leaves=True))
