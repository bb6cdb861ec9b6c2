"""Whole sets of made-up card faces: any layout, with near twins. None copies a real card."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import cv2
import numpy as np

from models.classes import ATTRIBUTES
from models.pictures import Picture
from models.scene.sprites import Colour, Random, any_colour, clouds, to_bytes
from models.scene.toys import SHELLS

_CARD_MM = (60, 95)
_FONTS = (cv2.FONT_HERSHEY_DUPLEX, cv2.FONT_HERSHEY_SIMPLEX, cv2.FONT_HERSHEY_TRIPLEX)
_FIRST_WORDS = ("Amber", "Broken", "Cold", "Deep", "Far", "Glass", "High", "Iron", "Lost", "Quiet", "Red")
_LAST_WORDS = ("Bay", "Canyon", "Dunes", "Forge", "Grove", "Harbour", "Marsh", "Peak", "Ridge", "Tower")

# Where the six numbers stand, in millimetres.
PLACINGS = {
    "left": [(12.0, 20.0 + 11 * n) for n in range(6)],
    "right": [(48.0, 20.0 + 11 * n) for n in range(6)],
    "rows": [(12.0 + 18 * (n % 3), 68.0 + 10 * (n // 3)) for n in range(6)],
    "sides": [(12.0 + 36 * (n % 2), 26.0 + 22 * (n // 2)) for n in range(6)],
    "ring": [(30 + 18 * np.sin(n * np.pi / 3), 48 - 27 * np.cos(n * np.pi / 3)) for n in range(6)],
}
# How a number shows its attribute.
BADGES = ("box", "disc", "outline", "icon", "ink")
TWINS = ("figure", "tint", "numbers")


@dataclass(frozen=True)
class Design:
    """What the cards of one set share."""

    placing: str
    badge: str
    frame: Colour
    font: int
    order: tuple[str, ...]
    plus: bool  # Whether a gain is printed with its sign.
    name_on_top: bool

    @classmethod
    def any(cls, random: Random) -> "Design":
        return cls(
            str(random.choice(list(PLACINGS))),
            str(random.choice(BADGES)),
            any_colour(random, 10, 90),
            int(random.choice(_FONTS)),
            tuple(random.permutation(ATTRIBUTES).tolist()),
            bool(random.random() < 0.5),
            bool(random.random() < 0.6),
        )


@dataclass(frozen=True)
class Print:
    """One card. The backdrop, figure and tint are seeds of its art."""

    name: str
    bonus: Mapping[str, int]
    hsp: int
    backdrop: int
    figure: int
    tint: int

    @classmethod
    def any(cls, random: Random) -> "Print":
        name = f"{random.choice(_FIRST_WORDS)} {random.choice(_LAST_WORDS)}"
        bonus = {attribute: 10 * int(random.integers(-10, 31)) for attribute in ATTRIBUTES}
        return cls(name, bonus, 50 * int(random.integers(1, 10)), *random.integers(2**31, size=3).tolist())

    def twin(self, kind: str, random: Random) -> "Print":
        """A card that differs only in its figure, its figure's colours, or its name and numbers."""
        other = Print.any(random)
        if kind == "figure":
            return replace(self, figure=other.figure)
        if kind == "tint":
            return replace(self, tint=other.tint)
        return replace(self, name=other.name, bonus=other.bonus, hsp=other.hsp)


def printed(card: Print, design: Design, px_per_mm: int = 3) -> Picture:
    face = art(card, px_per_mm)
    pen = _Pen(face, px_per_mm, design.font)
    for centre, size in (((30, 5), (60, 11)), ((30, 90), (60, 11)), ((1, 47), (3, 95)), ((59, 47), (3, 95))):
        pen.box(centre, size, design.frame)
    name_y, hsp_y = (6, 89.5) if design.name_on_top else (89.5, 6)
    pen.write(card.name, (30, name_y), 4, (240, 240, 240))
    pen.write(f"HSP {card.hsp}", (42, hsp_y), 3.6, (240, 240, 240))
    for attribute, at in zip(design.order, PLACINGS[design.placing], strict=True):
        amount = card.bonus[attribute]
        _badge(pen, design.badge, at, attribute, f"{amount:+}" if design.plus and amount else str(amount))
    return face


def card_set(count: int, random: Random) -> list[Picture]:
    """Faces in four frames. Every fourth is a near twin of the one before it."""
    designs = [Design.any(random) for _ in range(4)]
    cards: list[Print] = []
    for n in range(count):
        cards.append(cards[-1].twin(TWINS[n // 4 % len(TWINS)], random) if n % 4 == 3 else Print.any(random))
    return [printed(card, designs[n // 4 % len(designs)]) for n, card in enumerate(cards)]


def art(card: Print, px_per_mm: int) -> Picture:
    size = (_CARD_MM[0] * px_per_mm, _CARD_MM[1] * px_per_mm)
    ground, shapes, tints = (np.random.default_rng(seed) for seed in (card.backdrop, card.figure, card.tint))
    sky = np.dstack([clouds(ground, _CARD_MM, 18, 18) for _ in range(3)]) * 40 + any_colour(ground, 70, 190)
    art = cv2.resize(to_bytes(sky), size, interpolation=cv2.INTER_CUBIC)
    for _ in range(8):
        shard = (ground.uniform(0, _CARD_MM, 2) + ground.normal(0, 9, (3, 2))) * px_per_mm
        cv2.fillConvexPoly(art, shard.astype(np.int32), any_colour(ground), cv2.LINE_AA)
    palette = [any_colour(tints) for _ in range(3)]
    for n in range(9):
        limb = (shapes.normal((30, 42), (4, 8)) + shapes.normal(0, 6, (3, 2))) * px_per_mm
        cv2.fillConvexPoly(art, limb.astype(np.int32), palette[n % 3], cv2.LINE_AA)
    return art


@dataclass(frozen=True)
class _Pen:
    """Draws in millimetres, round a centre."""

    face: Picture
    px_per_mm: int
    font: int

    def _px(self, x: float, y: float) -> tuple[int, int]:
        return round(x * self.px_per_mm), round(y * self.px_per_mm)

    def box(self, at: tuple[float, float], size: tuple[float, float], colour: Colour) -> None:
        near, far = (self._px(at[0] + way * size[0] / 2, at[1] + way * size[1] / 2) for way in (-1, 1))
        cv2.rectangle(self.face, near, far, colour, -1)

    def disc(self, at: tuple[float, float], radii: tuple[float, float], colour: Colour) -> None:
        cv2.ellipse(self.face, self._px(*at), self._px(*radii), 0, 0, 360, colour, -1, cv2.LINE_AA)

    def write(self, text: str, at: tuple[float, float], tall: float, colour: Colour) -> None:
        thick = max(self.px_per_mm // 3, 1)
        scale = cv2.getFontScaleFromHeight(self.font, round(tall * self.px_per_mm), thick)
        (width, _), _ = cv2.getTextSize(text, self.font, scale, thick)
        x, y = self._px(at[0], at[1] + 0.4 * tall)
        cv2.putText(self.face, text, (x - width // 2, y), self.font, scale, colour, thick, cv2.LINE_AA)


def _badge(pen: _Pen, style: str, at: tuple[float, float], attribute: str, text: str) -> None:
    colour, white, black = SHELLS[attribute][1], (245, 245, 245), (20, 20, 20)
    ink: Colour = black if attribute in ("haos", "subterra") else white
    if style == "box":
        pen.box(at, (16, 8), colour)
    elif style == "disc":
        pen.disc(at, (8.6, 5), white)
        pen.disc(at, (8.2, 4.6), colour)
    elif style == "outline":
        pen.box(at, (17, 9), colour)
        pen.box(at, (14, 6), white)
        ink = black
    elif style == "icon":
        pen.box(at, (18, 8), (110, 110, 110))
        pen.disc((at[0] - 6.2, at[1]), (2.4, 2.4), colour)
        at, ink = (at[0] + 2.6, at[1]), white
    else:
        pen.box(at, (16, 8), (135, 135, 135))
        ink = colour
    pen.write(text, at, 4.2, ink)
