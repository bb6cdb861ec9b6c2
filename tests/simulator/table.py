"""The things of one game, where players put them, and the true events that a camera should call."""

from dataclasses import dataclass
from itertools import product

import numpy as np

from models.scene.toys import SHELLS
from tests.simulator import measures
from tests.simulator.cards import Card
from tests.simulator.hands import Hands, lying
from tests.simulator.physics import World
from tests.simulator.rolls import card_under, follow
from tests.simulator.things import Mug, on_field
from tests.simulator.toys import Toy
from tests.simulator.turns import Z, bearing, towards, turned
from tests.support.observed import MIDDLE, PLACES

_DROP_MM = 3.0
_NUDGES = sorted((np.array([x, y, 0.0]) for x, y in product(range(-90, 91, 6), repeat=2)), key=np.linalg.norm)


@dataclass(frozen=True)
class Habits:
    pace: float  # Under 1 is hasty.
    sloppy_mm: float  # The spread of where a card is put down.
    piles: bool  # Won cards stay in the picture.
    toys_beside: bool  # In a battle the fighters are put down beside the card, and not held.
    reads_in_hand: bool
    lifts_cards: float  # The share of toys that are picked up with no finger on their card.
    clutter: bool

    @classmethod
    def any(cls, random):
        pace, sloppy, lifts = random.uniform((0.8, 0.5, 0), (1.25, 4, 0.4)).round(2).tolist()
        piles, beside, in_hand, clutter = (random.random(4) < (0.6, 0.25, 0.15, 0.3)).tolist()
        return cls(pace, sloppy, piles, beside, in_hand, lifts, clutter)


class Table:
    def __init__(self, room, things, seats, habits, random):
        self.world, self.lens, self.habits = World(room.friction), room.lens(), habits
        self.forwards = [towards(2 * np.pi * seat / seats) for seat in range(seats)]
        self.gates, self.events, self.piles = {}, [], []  # `gates` has the cards in play, by label.
        self._random, self._places, self._won = random, {}, [0] * seats
        for thing in things:
            self.world.add(thing)
        self.hands = Hands(self.world, self.lens, self.forwards, habits.pace, random)
        if habits.clutter:
            self._clutter(next(each for each in things if isinstance(each, Card)), room.card_mm)
        for thing in self.world.parked:
            thing.note(0)  # Clutter is there before the camera starts.
        self.world.wait(1.0)

    def pause(self, least, most):
        self.world.wait(self._random.uniform(least, most) * self.habits.pace)

    def _scatter(self, millimetres):
        return np.append(self._random.normal(0, millimetres, 2), 0)

    def _event(self, kind, began, t=None, **more):
        t = self.world.t if t is None else t
        self.events.append({"event": kind, "from": round(began, 3), "t": round(t, 3), **more})

    def _corner(self, seat, x, y):
        """Each seat has a quarter of the field for its own things."""
        return np.sign(towards(bearing(-self.forwards[seat]) + 0.6)) * (x, y, 0)

    def _clutter(self, card, card_mm):
        random, world = self._random, self.world
        mug = world.add(Mug(random))
        mug.put(
            [random.choice([-1, 1]) * 395, random.choice([-1, 1]) * 255, mug.half_height],
            turned(Z * random.uniform(0, 7)),
        )
        world.park(mug)
        self.piles.append(on_field(deck := self._corner(0, 215, 180)))
        for n in range(4):
            spare = world.add(Card(card_mm, card.back, card.back, 10, steel=False))
            spare.put(
                deck + (n + 0.5) * measures.CARD_THICK_MM * Z, lying(random.normal(0, 0.08), face_up=False)
            )
            world.park(spare)
        for n in range(2):
            ball = world.add(Toy(str(random.choice(list(SHELLS))), random))
            ball.put(self._corner(1, 200 + 38 * n, 185) + ball.radius * Z, turned(random.normal(0, 1, 3)))
            world.park(ball)

    def _toys_out(self):
        return [each for each in (*self.world.loose, *self.world.parked) if isinstance(each, Toy)]

    def _above(self, at):
        """Where a card is let go: just over any that it may come down on."""
        tops = [
            each.corners(each.pose)[:, 2].max()
            for each in self.world.loose
            if isinstance(each, Card) and each.depth(at) > -60
        ]
        return np.array([*at[:2], max(tops, default=0) + _DROP_MM])

    def _room_for(self, card, wanted):
        """The nearest place at which it covers no toy, and little of any card."""
        others = [each.corners(each.pose) for each in self.gates.values() if each is not card]
        boxes = [(each.min(0)[:2] + 5, each.max(0)[:2] - 5) for each in others]
        boxes += [(toy.at[:2] - toy.radius, toy.at[:2] + toy.radius) for toy in self._toys_out()]
        clear = (
            at
            for at in (wanted + nudge for nudge in _NUDGES)
            if all(
                (at[:2] + card.half[:2] < low).any() or (at[:2] - card.half[:2] > high).any()
                for low, high in boxes
            )
        )
        return next(clear, wanted)

    def _settle(self):
        self.pause(0.3, 0.4)
        self.world.until(lambda: self.world.asleep, 1.5)

    def lay(self, seat, label, card, slots):
        """`slots` is how many cards the field usually has. Each player lays farthest from themselves."""
        random, began, sloppy = self._random, self.world.t, self.habits.sloppy_mm
        grid = [
            np.array([(e - MIDDLE).real / 97, (e - MIDDLE).imag / 62 * (slots > 2), 0]) * (slots > 1)
            for e in PLACES
        ]
        free = [n for n in range(len(grid)) if n not in self._places.values()]
        place = max([n for n in free if n < slots] or free[:1], key=lambda n: grid[n] @ self.forwards[seat])
        at = self._room_for(card, grid[place] * (2 * card.half + 1.5) + self._scatter(sloppy))
        angle = np.pi * (seat % 2) + random.normal(0, 0.015 * sloppy)
        self.hands.produce(seat, card, lying(angle + random.normal(0, 0.15), face_up=False))
        self.hands.carry(seat, self._above(at), lying(angle, face_up=False))
        self.hands.let_go(seat)
        self.gates[label], self._places[label] = card, place
        self._settle()
        self._event("card_laid", began, at=on_field(card.at))

    def label_under(self, toy):
        card = None if toy.pose is None or toy.holder else card_under(toy, list(self.gates.values()))
        return next((label for label, each in self.gates.items() if each is card), None)

    def roll(self, seat, toy, shot, standing):
        """Gives the gate that it stopped on, and those that it drove one of the `standing` toys from."""
        stood = {label: on_field(each.at) for label, each in standing.items()}
        self.hands.shoot(seat, toy, shot)
        began = self.world.t
        landing = follow(self.world, self.lens, toy, list(self.gates.values()))
        knocked = [label for label, each in standing.items() if self.label_under(each) != label]
        for label in knocked:
            self._event("knocked_off", began, max(landing.t, standing[label].last_moved), at=stood[label])
        about = {"attribute": toy.attribute, "how": landing.how}
        if landing.card:
            where = {
                "at": on_field(toy.at),
                "card": on_field(landing.card.at),
                "open": toy.opened is not None,
            }
            self._event("stand", began, landing.t, **where, **about)
        else:
            self._event("miss", began, landing.t, **about)
        return self.label_under(toy), knocked

    def _pick(self, seat, toy):
        label = self.label_under(toy)
        self.hands.take_up(seat, toy)
        alone = label and toy.tripped is not None and label not in map(self.label_under, self._toys_out())
        if alone and self._random.random() < self.habits.lifts_cards:
            self.hands.peel(seat)

    def fetch(self, seat, toy):
        """A ball that has run on is fetched by whoever is nearest."""
        if toy.pose is None or toy.holder:
            return
        if not self.label_under(toy) and toy in self.world.loose:
            ahead = toy.at + 0.4 * toy.speeds[:3]
            seat = min(range(len(self.forwards)), key=lambda each: ahead @ self.forwards[each])
        self._pick(seat, toy)
        self.hands.leave(seat)

    def put_beside(self, seat, toy, label):
        card, others = self.gates[label], [each for each in self._toys_out() if each is not toy]
        wanted = card.at * [1, 1, 0] - 95 * self.forwards[seat]
        spots = (
            at
            for at in (wanted + nudge for nudge in _NUDGES)
            if all(each.depth(at) < -32 for each in self.gates.values())
            and all(np.linalg.norm((each.at - at)[:2]) > 50 for each in others)
        )
        self._pick(seat, toy)
        self.hands.carry(seat, next(spots, wanted) + (toy.radius + 1) * Z, self._upright())
        self.hands.let_go(seat, parked=True)

    def _upright(self):
        return turned(Z * self._random.uniform(0, 2 * np.pi))

    def place(self, seat, toy, label):
        """By hand, on the part of the card that is farthest from other toys."""
        card, began, others = self.gates[label], self.world.t, [e for e in self._toys_out() if e is not toy]
        if toy.pose is None or toy.holder:
            self.hands.produce(seat, toy, self._upright())
            toy.pose[7:] = toy.stance()
        else:
            self._pick(seat, toy)
        spots = [card.at + card.axes @ (self._random.uniform(-0.65, 0.65, 3) * card.half) for _ in range(12)]
        at = max(spots, key=lambda at: min([45, *(np.linalg.norm((each.at - at)[:2]) for each in others)]))
        self.hands.carry(seat, at + (toy.radius + _DROP_MM + 1) * Z, self._upright())
        self.hands.let_go(seat)
        self._settle()
        if on := self.label_under(toy):
            self._event("placed", began, at=on_field(toy.at), card=on_field(self.gates[on].at))

    def flip(self, seat, label, name):
        card, began, random = self.gates[label], self.world.t, self._random
        at, angle = card.at + self._scatter(self.habits.sloppy_mm), bearing(card.axes[:, 0])
        self.hands.take_up(seat, card)
        at = self._above(self._room_for(card, at))
        if self.habits.reads_in_hand:
            self.hands.show(seat, random.uniform(0.9, 1.5))
            self.hands.carry(seat, at, lying(angle, face_up=True), arc=0)
            for kind in ("card_taken", "card_laid"):
                self._event(kind, began, optional=True)
        else:
            self.hands.turn_over(seat, at)
        self.hands.let_go(seat)
        self._settle()
        in_hand = {"optional": True} if self.habits.reads_in_hand else {}
        self._event("card_flipped", began, at=on_field(card.at), name=name, **in_hand)

    def take(self, seat, label, *, won):
        began, card = self.world.t, self.gates.pop(label)
        del self._places[label]
        at = on_field(card.at)
        self.hands.take_up(seat, card)
        if won and self.habits.piles:
            self._won[seat] += 1
            self.piles.append(on_field(pile := self._corner(seat, 325, 155)))
            pile += [*self._random.normal(0, 4, 2), (self._won[seat] - 0.5) * measures.CARD_THICK_MM]
            angle = np.pi * (card.axes[0, 0] < 0) + self._random.normal(0, 0.1)
            self.hands.carry(seat, pile, lying(angle, face_up=card.axes[2, 2] < 0))
            self.hands.let_go(seat, parked=True)
        else:
            self.hands.leave(seat)
            self.pause(0.3, 0.4)
        self._event("card_taken", began, at=at)

    def play(self, seat, card):
        """An Ability Card goes face up, between the gates and its player."""
        at = self._corner(seat, 205, 62) + self._scatter(5)
        facing = lying(bearing(-at * [1, 0, 0]) + self._random.normal(0, 0.1), face_up=True)
        self.piles.append(on_field(at))
        self.hands.produce(seat, card, facing)
        self.hands.carry(seat, self._above(at))
        self.hands.let_go(seat)
        self._settle()

    def pick_up(self, seat, card):
        self.hands.take_up(seat, card)
        self.hands.leave(seat)
