"""Drawing the props, as the camera sees them at one moment."""

from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np

from models.pictures import Picture, Points, rows_scaled
from models.scene.camera import Pinhole
from models.scene.cards import card_back, cut_card
from models.scene.hands import hand
from models.scene.props import CardProp, HandProp, Pose, ThingProp, ToyProp
from models.scene.sprites import Sprite, paste
from models.scene.tables import table_top
from models.scene.toys import Figure, Shape

FIELD_MM = (760, 400)
_TABLE_MM = (1700, 1300)
_ART_PX_PER_MM = 1.8


@dataclass(frozen=True)
class Setting:
    seed: int = 0
    size: tuple[int, int] = (1280, 720)
    elevation: float = 60
    turn: float = 0
    table: str = "wood"
    dark_backs: bool = True
    card_mm: tuple[int, int] = (60, 95)
    light: float = 1.0
    noise: float = 2.0
    shutter_s: float = 1 / 90
    flicker: float = 0  # The depth of the bands that a lamp on the mains rolls down the picture.


class Stage:
    def __init__(self, setting: Setting, top: Picture | None = None, back: Picture | None = None) -> None:
        """A table `top` at a pixel a millimetre, and a card `back`, stand in for made-up ones."""
        self.setting = setting
        self.random = np.random.default_rng(setting.seed)
        self.camera = Pinhole(setting.size, FIELD_MM, setting.elevation, setting.turn)
        self.cards: list[CardProp] = []
        self.toys: list[ToyProp] = []
        self.hands: list[HandProp] = []
        self.things: list[ThingProp] = []
        top = table_top(setting.table, _TABLE_MM, self.random) if top is None else top
        centred = Sprite(top, (top.shape[1] / 2, top.shape[0] / 2), 1).placing(np.array(FIELD_MM) / 2, 1)
        self._table = cv2.warpPerspective(
            top, self.camera.plane() @ centred, setting.size, borderMode=cv2.BORDER_REFLECT
        )
        self._back = self._cut(card_back(self.random, dark=setting.dark_backs) if back is None else back)
        grain = self.random.standard_normal((setting.size[1] + 32, setting.size[0] + 32, 3), np.float32)
        self._grain = np.clip(grain * setting.noise + 32, 0, 64).astype(np.uint8)
        self._with_cards = lru_cache(1)(self._draw_cards)
        self._sprite = lru_cache(32)(self._trace)

    def add_card(self, face: Picture, back: Picture | None = None) -> CardProp:
        self.cards.append(CardProp(self._back if back is None else self._cut(back), self._cut(face)))
        return self.cards[-1]

    def add_toy(self, attribute: str, shape: Shape | None = None) -> ToyProp:
        self.toys.append(ToyProp(shape or Figure(attribute, self.random)))
        return self.toys[-1]

    def add_thing(self, sprite: Sprite) -> ThingProp:
        self.things.append(ThingProp(sprite))
        return self.things[-1]

    def add_hand(self) -> HandProp:
        self.hands.append(HandProp(hand(self.random)))
        return self.hands[-1]

    def picture(self, t: float) -> Picture:
        cards = [(card, pose) for card in self.cards if (pose := card.pose(t))]
        scene = self._with_cards(tuple(pair for pair in cards if not pair[1].height)).copy()
        for thing in self.things:
            if pose := thing.pose(t):
                self._stand_up(scene, thing.sprite, pose, pose)
        toys = [(toy, pose) for toy in self.toys if (pose := toy.pose(t))]
        for toy, pose in sorted(toys, key=lambda pair: (pair[1].height, self.camera.pixel(pair[1].at)[1])):
            self._draw_toy(scene, toy, pose, toy.pose(t - self.setting.shutter_s) or pose)
        for card, pose in cards:
            if pose.height:
                self._draw_card(scene, card, pose)
        for arm in self.hands:
            if pose := arm.pose(t):
                paste(scene, arm.sprite.picture, self._flat(arm.sprite, pose), shadow=self._shadow(pose, 10))
        if self.setting.flicker:
            turns = 3.3 * np.arange(len(scene)) / len(scene) + 1.7 * t
            scene = rows_scaled(scene, 1 + self.setting.flicker * np.sin(2 * np.pi * turns))
        down, across = np.random.default_rng(int(t * 1000)).integers(32, size=2)
        grain = self._grain[down : down + scene.shape[0], across : across + scene.shape[1]]
        return cv2.addWeighted(scene, self.setting.light, grain, 1, -32)

    def _cut(self, art: Picture) -> Picture:
        width, length = (round(side * _ART_PX_PER_MM) for side in self.setting.card_mm)
        card, middle = cut_card(art, (width, length)), (FIELD_MM[0] / 2, FIELD_MM[1] / 2)
        # A camera's pixel averages what it covers; sampling alone would break small print up.
        seen = self.camera.px_per_mm(middle) * np.sin(self.camera.elevation(middle)) ** 0.5
        card[..., :3] = cv2.GaussianBlur(card[..., :3], (0, 0), 0.4 * _ART_PX_PER_MM / seen)
        return card

    def _flat(self, sprite: Sprite, pose: Pose) -> Points:
        return np.asarray(self.camera.plane(pose.height) @ sprite.placing(np.array(pose.at), 1, pose.degrees))

    def _shadow(self, pose: Pose, millimetres: float) -> tuple[float, float, float]:
        reach = millimetres * self.camera.px_per_mm(pose.at)
        return 0.6 * reach, reach, 0.35

    def _draw_cards(self, cards: tuple[tuple[CardProp, Pose], ...]) -> Picture:
        scene = self._table.copy()
        for card, pose in cards:
            self._draw_card(scene, card, pose)
        return scene

    def _draw_card(self, scene: Picture, card: CardProp, pose: Pose) -> None:
        art = card.face if pose.shown else card.back
        narrow = max(round(art.shape[1] * abs(np.cos(pose.spin))), 2)
        art = cv2.resize(art, (narrow, art.shape[0]))
        sprite = Sprite(art, ((narrow - 1) / 2, (art.shape[0] - 1) / 2), _ART_PX_PER_MM)
        paste(scene, art, self._flat(sprite, pose), shadow=self._shadow(pose, 5) if pose.height else None)

    @staticmethod
    def _trace(toy: ToyProp, degrees_up: int, is_open: bool, turned: float) -> Sprite:
        if is_open:
            return toy.figure.open(np.radians(degrees_up), np.radians(turned))
        return toy.figure.closed(np.radians(degrees_up), np.array([0.3, 1, 0.1]) * turned)

    def _draw_toy(self, scene: Picture, toy: ToyProp, pose: Pose, before: Pose) -> None:
        degrees_up = 4 * round(np.degrees(self.camera.elevation(pose.at)) / 4)
        sprite = self._sprite(toy, min(degrees_up, 90), pose.shown, pose.degrees if pose.shown else pose.spin)
        self._stand_up(scene, sprite, pose, before)

    def _stand_up(self, scene: Picture, sprite: Sprite, pose: Pose, before: Pose) -> None:
        camera = self.camera
        pixel = camera.pixel(pose.at, pose.height)
        right, down = pixel - camera.pixel(before.at, pose.height)
        mapping = sprite.placing(pixel, camera.px_per_mm(pose.at, pose.height + 15), camera.lean(pose.at))
        paste(scene, sprite.picture, mapping, shadow=self._shadow(pose, 4), smear=(right, down))
