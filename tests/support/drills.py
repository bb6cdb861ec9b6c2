"""Short rendered scenes, dense with calls, under a random camera, table and light."""

from dataclasses import dataclass, field, replace

import cv2
import numpy as np

from models.classes import ATTRIBUTES
from models.scene import mess
from models.scene.cards import card_face, poster
from models.scene.director import Director
from models.scene.motions import Gait
from models.scene.props import Pose
from models.scene.sprites import Sprite, any_colour
from models.scene.stage import FIELD_MM, Setting, Stage
from models.scene.tables import BOLD_TABLES, TABLES
from models.scene.things import mug, support_piece
from models.scene.toys import Figure
from models.training.arms import any_arm
from models.training.card_art import any_back
from models.training.finishes import special
from tests.support.troubles import TROUBLES, Footage

PLACES = [(along, across) for across in (-0.5, 0.5, -1.5) for along in (0.5, -0.5)]


class PhotoShape:
    """A toy made of two photo cut-outs, which always face the camera."""

    def __init__(self, attribute, ball, toy, random):
        self.attribute, self.radius = attribute, float(random.choice([14, 16]))
        self._ball, self._toy, self._span = ball, toy, random.uniform(44, 72)

    def closed(self, elevation, spin):
        turn = cv2.getRotationMatrix2D((32, 32), np.degrees(spin[1]), 1)
        ball = cv2.warpAffine(self._ball, turn, (64, 64))
        return Sprite(ball, (32, 32 + 31 * np.cos(elevation)), 31 / self.radius)

    def open(self, elevation, facing):
        zoom = 1.5 * self._span / max(self._toy.shape)
        toy = cv2.resize(self._toy, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
        return Sprite(toy, (toy.shape[1] / 2, toy.shape[0] * (0.5 + 0.45 * np.cos(elevation))), 1.5)


class PhotoBall(PhotoShape):
    """A real ball, which opens into a made-up figure."""

    def __init__(self, attribute, ball, random):
        super().__init__(attribute, ball, None, random)
        self.open = Figure(attribute, random).open


class Finished:
    """A toy in Pearl, Clear or metal, whose colour does not give its attribute."""

    def __init__(self, shape, seed):
        self.attribute, self.radius, self._shape, self._seed = None, shape.radius, shape, seed

    def closed(self, *how):
        return self._finished(self._shape.closed(*how))

    def open(self, *how):
        return self._finished(self._shape.open(*how))

    def _finished(self, sprite):
        return replace(
            sprite, picture=special(sprite.picture, self._shape.attribute, np.random.default_rng(self._seed))
        )


@dataclass
class Photos:
    """Real material for a drill to use in place of made-up toys, backs and tables."""

    toys: dict = field(default_factory=dict)  # Cut-outs by attribute and whether open.
    backs: list = field(default_factory=list)
    tops: list = field(default_factory=list)
    hands: list = field(default_factory=list)


class Drill:
    def __init__(self, seed, photos=None, *, messy=False, **fixed):
        self._random = random = np.random.default_rng(seed)
        self._photos, self._messy = photos or Photos(), messy
        self.fps = self._any([15, 24, 30, 30, 60] if messy else [24, 30, 30])
        setting = Setting(
            seed,
            size=self._any([(854, 480), (960, 540), (960, 540)]),
            elevation=random.uniform(30, 90),
            turn=random.uniform(-15, 15),
            table=self._any(TABLES + BOLD_TABLES),
            card_mm=self._any([(60, 95), (58, 90), (63, 88)]),
            light=random.uniform(0.5, 1.1),
            noise=random.uniform(1, 4),
            shutter_s=random.uniform(0.2, 0.6) / max(self.fps, 24),
            flicker=self._any([0, 0, 0, 0.07]) * messy,
        )
        top = self._any(self._photos.tops) if self._photos.tops and random.random() < 0.4 else None
        self.stage = Stage(replace(setting, **fixed), top)
        self._backs = [self._back()] * 2 if random.random() < 0.7 else [self._back(), self._back()]
        self.director = Director(self.stage)
        for arm in self.stage.hands if self._photos.hands else ():
            arm.sprite = any_arm(self._photos.hands, random)
        self.troubles = tuple(trouble for trouble in TROUBLES if self._by_chance(0.1))
        self._hasty = self._by_chance(0.3)
        self._close = self._by_chance(0.25)
        self._dawdling = self._by_chance(0.3)
        self._cards, self._standing = {}, {}  # By place.
        self._act()

    @property
    def footage(self):
        return Footage(self.director, self.fps, self.troubles)

    def _any(self, among):
        return among[self._random.integers(len(among))]

    def _by_chance(self, odds):
        return self._messy and self._random.random() < odds

    def _act(self):
        early = self._by_chance(0.3)
        for at in (
            ((40, 30), (85, 30), (720, 370)) if self._by_chance(0.3) else ()
        ):  # Balls that wait their turn.
            self._toy().hold(-1, Pose(*at))
        for n in range(4):
            self._lay(n % 2, early=early)
        if self._by_chance(0.4):
            cup = self.stage.add_thing(mug(self.stage.camera.elevation((640, 40)), self._random))
            mess.set_down(self.director, 1, cup, (640, 40))
        for turn in range(11):
            side = turn % 2
            if self._dawdling and self._by_chance(0.3):
                self.director.wait(self._random.uniform(2.5, 6))
            if len(self._cards) < 3:
                self._lay(side)
            if self._random.random() < 0.25:
                self._miss(side)
            else:
                self._stand(side, self._any([*self._cards, *self._standing]))
            if self._standing and self._random.random() < 0.15:
                self._fidget(side)

    def _toy(self):
        attribute, toys = self._any(ATTRIBUTES), self._photos.toys
        pair = [self._any(toys[attribute, state]) for state in (False, True) if (attribute, state) in toys]
        pair *= (attribute, False) in toys
        shape = (Figure, PhotoBall, PhotoShape)[len(pair)](attribute, *pair, self._random)
        return self.stage.add_toy(
            attribute, Finished(shape, self._random.integers(10**6)) if self._by_chance(0.12) else shape
        )

    def _back(self):
        """A plain sleeve, a given picture, or a made-up one."""
        random, kind = self._random, self._random.random()
        if kind < 0.3:
            return np.full(
                (95, 60, 3), self._any([15, 240, any_colour(random), any_colour(random)]), np.uint8
            )
        return self._any(self._photos.backs) if self._photos.backs else any_back([], random)

    def _gait(self, to_stand=False):
        random = self._random
        rough = (random.uniform(0, 25), random.uniform(0, 7)) if self._by_chance(0.6) else ()
        gait = Gait(random.uniform(400, 1000), *rough)
        return (
            replace(gait, speed=1.6 * gait.speed, run_up=random.uniform(160, 260))
            if self._close and to_stand
            else gait
        )

    def _lay(self, side, *, early=False):
        random, place = self._random, next(place for place in PLACES if place not in self._cards)
        art = poster(random) if random.random() < 0.4 else card_face("Gate", {}, 200, random)
        card = self._cards[place] = self.stage.add_card(art, self._backs[side])
        pitch = np.array(self.stage.setting.card_mm[::-1]) + (8 if self._messy else 2)
        at = tuple(np.array(FIELD_MM) / 2 + pitch * place + random.normal(0, 0.6, 2))
        askew = random.normal(0, 3.5 if self._messy else 1)
        if early:
            mess.already_down(self.director, card, at, askew)
        else:
            self.director.lay(side, card, at, askew)

    def _miss(self, side):
        toy, ahead, random = self._toy(), 1 - 2 * side, self._random
        if self._by_chance(0.25):
            mess.grab(self.director, side, toy, (380 + ahead * 220, self._any([310, 340])))
        else:
            short = (380 - ahead * random.uniform(125, 170), random.uniform(90, 310))
            self.director.miss(side, toy, short if random.random() < 0.35 else None, self._gait())

    def _stand(self, side, place):
        director, random, toy = self.director, self._random, self._toy()
        card, there = director.where(self._cards[place]), self._standing.get(place)
        x, y = card.x + self._any([-1, 1]) * random.uniform(17, 36), card.y + random.uniform(-21, 21)
        knock = there and random.random() < 0.25
        if there:
            stood = director.where(there)
            x = stood.x - (1 - 2 * side) * 4 if knock else card.x - np.sign(stood.x - card.x) * 24
            y = stood.y if knock else y
        if any(np.hypot(*np.subtract(director.where(t).at, (x, y))) < 36 for t in self._others(there)):
            return
        opens = None if not there and random.random() < 0.2 else 0.06 + 0.4 * self._by_chance(0.2)
        director.stand(
            side,
            toy,
            (x, y),
            opens_after=opens,
            hitting=there if knock else None,
            gait=self._gait(to_stand=True),
        )
        director.wait(-0.8 * (self._hasty and opens is not None))
        if opens is None:
            director.lift(side, toy)
        elif there:
            self._battle(side, place, toy)
        else:
            self._standing[place] = toy

    def _others(self, than):
        return [toy for toy in self._standing.values() if toy is not than]

    def _battle(self, side, place, toy):
        director, card = self.director, self._cards.pop(place)
        director.lift(side, toy)
        director.lift(1 - side, self._standing.pop(place))
        if self._by_chance(0.3):
            mess.turn_in_hand(director, side, card, 1.2)
            return
        director.flip(side, card)
        if self._by_chance(0.4):
            mess.pile(director, side, card, (70 + 620 * side, 365))
        else:
            director.take(side, card)

    def _fidget(self, side):
        director, place = self.director, self._any(list(self._standing))
        free = [each for each in self._cards if each not in self._standing]
        if self._by_chance(0.3):
            mess.read(director, side, self._standing[place])
        elif self._by_chance(0.3):
            x, y = director.where(self._cards[place]).at
            piece = self.stage.add_thing(support_piece(self._random))
            mess.set_down(director, side, piece, (x + 75 * np.sign(place[0]), y))
            director.visit(side, director.where(piece), taking=piece)
        elif free and self._by_chance(0.5):
            mess.shove(director, side, self._cards[free[0]], (16 * np.sign(free[0][0]), 0), 5)
        elif free:
            toy, (x, y) = self._standing.pop(place), director.where(self._cards[free[0]]).at
            director.lift(side, toy)
            director.place(side, toy, (x + 20 * np.sign(free[0][0]), y))
            self._standing[free[0]] = toy
