"""The table's clock. MuJoCo moves whatever lies loose, and only while something is astir."""

import math

import mujoco
import numpy as np

from tests.simulator import measures
from tests.simulator.cards import Card
from tests.simulator.mjcf import tag
from tests.simulator.things import TICKS_A_SECOND
from tests.simulator.toys import Toy

_STEPS_A_TICK = 8
_STEPS_ON_TWO_CARDS = 32  # With fewer, a magnet that pulls both sets them buzzing, and all three creep.
_SETTLED_S = 0.2
_PULL_ENDS_MM = 30  # From a card, beyond which the magnet's pull is under a tenth of a toy's weight.


class World:
    def __init__(self, friction):
        self.tick, self.things, self.arms = 0, [], []
        self.loose, self.parked = [], []  # The parked are fixed obstacles, such as won cards and a mug.
        self._friction = friction
        self._solver, self._stirred = None, -math.inf

    @property
    def t(self):
        return self.tick / TICKS_A_SECOND

    def add(self, thing):
        self.things.append(thing)
        return thing

    def is_still(self, thing):
        springs = isinstance(thing, Toy) and thing.tripped is not None and thing.delay_s < math.inf
        return self.t - max(thing.last_moved, thing.tripped + thing.delay_s if springs else 0) > _SETTLED_S

    @property
    def asleep(self):
        return self._stirred == -math.inf

    def drop(self, thing, velocity=(0, 0, 0), spin=(0, 0, 0)):
        """`spin` is about the table's axes."""
        thing.speeds = np.concatenate([velocity, spin @ thing.axes, np.zeros(thing.joints)])
        self.loose.append(thing)
        self.stir()

    def park(self, thing):
        self.parked.append(thing)
        self._solver = None

    def remove(self, thing):
        self.loose, self.parked = ([e for e in each if e is not thing] for each in (self.loose, self.parked))
        self._solver = None

    def stir(self):
        self._solver, self._stirred = None, self.t

    def wait(self, seconds):
        for _ in range(round(seconds * TICKS_A_SECOND)):
            self.advance()

    def until(self, done, most_s=10.0):
        end = self.t + most_s
        while not done() and self.t < end:
            self.advance()

    def advance(self):
        self.tick += 1
        for arm in self.arms:
            arm.advance()
        if self.loose and not self.asleep:
            self._solver = self._solver or _Solver(self.loose, self.parked, self._friction)
            self._solver.advance(self.t)
        for thing in self.things:
            if (
                not self.asleep
                or thing.holder
                or thing.pose is None
                or thing in self.arms
                or self._put_down(thing)
            ):
                thing.note(self.tick)
        if self.t - self._stirred > _SETTLED_S and all(map(self.is_still, self.loose)):
            self._stirred = -math.inf

    def _put_down(self, thing):
        seen = thing.seen(self.tick)
        return not seen or seen.holder


class _Solver:
    """A model of just the things that are out now. One that is loose and also held is welded to its hand."""

    def __init__(self, loose, parked, friction):
        self._loose = list(loose)
        self._held = next((thing for thing in loose if thing.holder), None)
        self._model = model = mujoco.MjModel.from_xml_string(self._written(parked, friction))
        self._data = data = mujoco.MjData(model)
        data.qpos[:] = np.concatenate([thing.pose for thing in loose])
        data.qvel[:] = np.concatenate([thing.speeds for thing in loose])
        self._joints = {thing: int(model.body(thing.name).jntadr[0]) for thing in loose}
        self._toys = {toy: model.body(f"{toy.name}magnet").id for toy in loose if isinstance(toy, Toy)}
        self._cards = [
            (model.body(card.name).id, *(card.half[:2] - measures.STEEL_INSET_MM).tolist())
            for card in loose
            if isinstance(card, Card) and card.steel
        ]
        for toy in self._toys:
            self._set_springs(toy)
        mujoco.mj_kinematics(model, data)

    def _written(self, parked, friction):
        stiff = {"solref": (0.003, 1), "solimp": (0.95, 0.99, 0.5)}
        weld = self._held and tag("weld", body1="grip", body2=self._held.name, torquescale=20, **stiff)
        return tag(
            "mujoco",
            tag("compiler", angle="radian"),
            tag(
                "option",
                gravity=(0, 0, -9810),
                cone="elliptic",
                iterations=20,
                tolerance=1e-5,
            ),
            tag(
                "default",
                tag("geom", friction=(0.3, 0.5, 0.05), **stiff),
                tag("joint", solreflimit=stiff["solref"], solimplimit=stiff["solimp"]),
            ),
            tag(
                "worldbody",
                tag("geom", type="plane", size=(0, 0, 1), friction=(friction[0], 1, friction[1])),
                *(thing.obstacle() for thing in parked),
                tag("body", name="grip", mocap="true"),
                *(thing.solid(bit) for bit, thing in enumerate(self._loose, 1)),
            ),
            tag("equality", weld or ""),
        )

    def _set_springs(self, toy):
        model, first = self._model, self._joints[toy] + 1
        stiffness, rests = toy.springs()
        model.jnt_stiffness[first : first + toy.joints] = stiffness
        model.qpos_spring[model.jnt_qposadr[first : first + toy.joints]] = rests

    def advance(self, t):
        model, data = self._model, self._data
        if self._held:
            data.mocap_pos[0], data.mocap_quat[0] = self._held.at, self._held.pose[3:7]
        near = self._near()
        data.xfrc_applied[:] = 0
        steps = _STEPS_ON_TWO_CARDS if any(map(self._is_on_two_cards, self._toys)) else _STEPS_A_TICK
        model.opt.timestep = step_s = 1 / TICKS_A_SECOND / steps
        for step in range(steps):
            mujoco.mj_step1(model, data)  # A pull worked out from the last step's places would add energy.
            self._attract(near, t - (steps - step) * step_s)
            mujoco.mj_step2(model, data)
        if data.warning.number.any():
            raise ArithmeticError(f"the physics came apart at {t:.2f} s")
        for thing, joint in self._joints.items():
            place, speed = model.jnt_qposadr[joint], model.jnt_dofadr[joint]
            if thing is not self._held:
                thing.pose = data.qpos[place : place + 7 + thing.joints].copy()
            thing.speeds = data.qvel[speed : speed + 6 + thing.joints].copy()

    def _is_on_two_cards(self, toy):
        cards = (each for each in self._loose if isinstance(each, Card))
        return toy.opened is not None and sum(each.depth(toy.at) > -toy.radius for each in cards) > 1

    def _near(self):
        places = self._data.xipos.tolist()
        return [
            (toy, magnet, card)
            for toy, magnet in self._toys.items()
            for card in self._cards
            if math.dist(places[magnet], places[card[0]]) < math.hypot(*card[1:]) + _PULL_ENDS_MM
        ]

    def _attract(self, near, t):
        """Each magnet is pulled to the nearest point of each card's steel. Plain floats are quickest here."""
        data, loads = self._data, {}
        for toy, magnet, (card, length, width) in near:
            x, y, z = (data.xipos[magnet] - data.xipos[card]).tolist()
            ax, bx, _, ay, by, _, az, bz, _ = data.xmat[card].tolist()
            along = max(-length, min(length, x * ax + y * ay + z * az))
            across = max(-width, min(width, x * bx + y * by + z * bz))
            px, py, pz = along * ax + across * bx, along * ay + across * by, along * az + across * bz
            gap = math.hypot(px - x, py - y, pz - z) + 1e-6
            pull = toy.magnet / (1 + gap / measures.MAGNET_REACH_MM) ** 3
            fx, fy, fz = pull * (px - x) / gap, pull * (py - y) / gap, pull * (pz - z) / gap
            on_card = (-fx, -fy, -fz, pz * fy - py * fz, px * fz - pz * fx, py * fx - px * fy)
            for body, load in ((magnet, (fx, fy, fz, 0, 0, 0)), (card, on_card)):
                loads[body] = np.add(loads[body], load) if body in loads else load
            if pull > toy.latch and toy.tripped is None:
                toy.tripped = t
                self._set_springs(toy)
        for body, load in loads.items():
            data.xfrc_applied[body] = load
        for toy in self._toys:
            if toy.opened is None and toy.tripped is not None and t >= toy.tripped + toy.delay_s:
                toy.opened = t
                self._set_springs(toy)
