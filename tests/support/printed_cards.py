"""Cards of the catalogue, printed in made-up layouts and any font, and filmed on a table."""

import textwrap
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

import companion
from companion import catalogue
from companion.rules import Attribute, GateCard
from models.scene.faces import Print, art
from models.scene.faces_seen import photographed
from models.scene.tables import TABLES, table_top
from vision.recognition.scanning.reading import CARD_PX, MARGIN_PX

PX = 8  # To a millimetre.
OWN_FONTS = sorted((Path(companion.__file__).parent / "ui/kit/fonts").glob("Lato*"))
_ARC = np.linspace(-1, 1, 6)
# Where the six numbers stand, in millimetres.
PLACINGS = {
    "left": [(10, 19 + 10.5 * n) for n in range(6)],
    "rows": [(13 + 17 * (n % 3), 54 + 12 * (n // 3)) for n in range(6)],
    "sides": [(10 + 40 * (n % 2), 24 + 20 * (n // 2)) for n in range(6)],
    "ring": [(30 + 20 * np.sin(n * np.pi / 3), 44 - 24 * np.cos(n * np.pi / 3)) for n in range(6)],
    # These are for the benchmark alone: nothing is to be debugged on them.
    "right": [(50, 19 + 10.5 * n) for n in range(6)],
    "arc": [(10 + 12 * along**2, 45 + 27 * along) for along in _ARC],
    "block": [(35 + 14.5 * (n % 2), 44 + 12 * (n // 2)) for n in range(6)],
    "ends": [(13 + 17 * (n % 3), 20 + 50 * (n // 3)) for n in range(6)],
    "stairs": [(11 + 7.5 * n, 19 + 10.5 * n) for n in range(6)],
}
FAMILIAR = ("left", "rows", "sides", "ring"), ("disc", "box", "icon")
UNFAMILIAR = ("right", "arc", "block", "ends", "stairs"), ("disc", "pill", "ringed", "diamond")
_BORDERS = {"gold": (205, 165, 45), "silver": (180, 184, 192), "copper": (180, 105, 55)}
_BORDERS |= {"red": (190, 35, 40), "blue": (40, 90, 190), "green": (40, 150, 70)}
_PALETTES = (
    ((210, 40, 35), (35, 85, 200), (160, 105, 55), (215, 190, 60), (85, 45, 125), (30, 150, 120)),
    ((225, 50, 30), (30, 120, 220), (190, 125, 50), (235, 235, 230), (30, 28, 36), (50, 165, 70)),
)


@dataclass(frozen=True)
class Layout:
    placing: str
    badge: str
    font: Path
    digits_mm: float  # The font's size.
    name_mm: float
    name_on_top: bool
    light_band: bool
    plus: bool
    palette: int
    order: tuple[int, ...]

    @classmethod
    def any(cls, random, fonts=OWN_FONTS, among=FAMILIAR):
        return cls(
            *(str(random.choice(each)) for each in among),
            fonts[random.integers(len(fonts))],
            *random.uniform((3.8, 4), (5, 5.5)),
            *(random.random(3) < (0.7, 0.35, 0.3)).tolist(),
            int(random.integers(2)),
            tuple(random.permutation(6) if random.random() < 0.5 else range(6)),
        )


@cache
def _font(path, size):
    return ImageFont.truetype(str(path), size)


def printed(card, layout, random, picture=None):
    """Cards with the same `picture` have the same art."""
    face = Image.fromarray(art(picture or Print.any(random), PX))
    pen = ImageDraw.Draw(face)

    def write(text, at, size, ink, room=54):
        size = round(PX * size)
        while _font(layout.font, size).getlength(text) > room * PX:
            size -= 1
        pen.text(tuple(PX * np.array(at)), text, ink, _font(layout.font, size), "mm")

    def shape(draw, at, half, **how):
        draw([*(PX * (np.array(at) - half)), *(PX * (np.array(at) + half))], **how)

    band, ink = ((235, 230, 215), (20, 20, 20)) if layout.light_band else ((25, 25, 30), (240, 240, 240))
    name_y, foot_y = (7, 89) if layout.name_on_top else (88, 6)
    shape(pen.rectangle, (30, name_y), (30, 5), fill=band)
    write(card.name, (30, name_y), layout.name_mm, ink)
    shape(pen.rectangle, (30, foot_y), (30, 4), fill=band)
    write(catalogue.printed_number(card), (14, foot_y), 2.4, ink, 22)
    if hsp := getattr(card, "hsp", 0):
        write(f"HSP {hsp}", (42, foot_y), 4.2, ink)
    doubles = getattr(card, "doubles", None)
    if lines := [f"{doubles} x2"] if doubles else textwrap.wrap(card.text, 44)[:2]:
        shape(pen.rectangle, (30, 80), (27, 3.2), fill=(235, 232, 220))
        for n, line in enumerate(lines):
            write(
                line, (30, 80 + 2.8 * (n - (len(lines) - 1) / 2)), 3.6 if doubles else 2.3, (20, 20, 20), 52
            )
    for n, at in zip(layout.order, PLACINGS[layout.placing] if card.bonus else (), strict=False):
        amount, colour = card.bonus.get(list(Attribute)[n], 0), _PALETTES[layout.palette][n]
        at, digits, room = _badge(pen, shape, layout.badge, at, colour)
        write(f"{amount:+}" if layout.plus and amount else str(amount), at, layout.digits_mm, digits, room)
    pen.rectangle([0, 0, *face.size], outline=_BORDERS.get(card.kind, (30, 30, 34)), width=2 * PX)
    return np.asarray(face)[..., ::-1].copy()


def _badge(pen, shape, style, at, colour):
    """Gives where the number goes, its ink, and its room."""
    white, black = (245, 245, 245), (20, 20, 20)
    ink = black if sum(colour) > 440 else white
    if style == "disc":
        shape(pen.ellipse, at, 5, fill=colour, outline=white, width=3)
        return at, ink, 8.6
    if style == "ringed":
        shape(pen.ellipse, at, (7, 5), fill=white, outline=colour, width=11)
        return at, black, 10
    if style == "icon":
        shape(pen.rectangle, at, (7.8, 3.6), fill=(105, 105, 105))
        shape(pen.ellipse, (at[0] - 5, at[1]), 2.3, fill=colour)
        return (at[0] + 2.4, at[1]), white, 9.5
    if style == "diamond":
        corners = [(-7.2, 0), (-4, -4.6), (4, -4.6), (7.2, 0), (4, 4.6), (-4, 4.6)]
        pen.polygon([tuple(PX * np.add(at, each)) for each in corners], colour, black, 3)
    elif style == "pill":
        shape(pen.rounded_rectangle, at, (6.8, 3.8), radius=28, fill=colour, outline=black, width=2)
    else:
        shape(pen.rectangle, at, (6.8, 3.8), fill=colour)
    return at, ink, 11


def on_a_table(face, random, lines=1080, glare=0.6):
    """What a camera sees round the card, and its corners there. The picture spans 77 to 100 cm of table."""
    px_per_mm = lines / 1080 * random.uniform(1.9, 2.5)
    side, fine = round(150 * px_per_mm), 3
    turn = cv2.getRotationMatrix2D((0, 0), 90 * random.integers(4) + random.normal(0, 10), px_per_mm)[:, :2]
    slant = np.sin(np.radians(random.uniform(50, 90)))
    corners = (np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]) * (30, 47.5)) @ turn * (1, slant) + side / 2
    own = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], np.float32) * face.shape[1::-1]
    mapping = cv2.getPerspectiveTransform(own.astype(np.float32), (fine * corners).astype(np.float32))
    top = cv2.resize(table_top(str(random.choice(TABLES)), (150, 150), random), (fine * side,) * 2)
    cv2.warpPerspective(face, mapping, top.shape[1::-1], top, borderMode=cv2.BORDER_TRANSPARENT)
    picture = cv2.resize(top, (side, side), interpolation=cv2.INTER_AREA)
    return photographed(
        picture, random, blur=random.uniform(0.4, 0.9), glare=random.uniform(0, glare)
    ), corners


def flattened(picture, corners, random):
    """As the live reader cuts it out: either way up, by an outline that is a millimetre or so off."""
    px_per_mm = np.linalg.norm(corners[1] - corners[0]) / 60
    seen = np.roll(corners, 2 * random.integers(2), axis=0) + random.normal(0, 0.8 * px_per_mm, (4, 2))
    flat = np.array([[0, 0], [1, 0], [1, 1], [0, 1]]) * CARD_PX + MARGIN_PX
    mapping = cv2.getPerspectiveTransform(seen.astype(np.float32), flat.astype(np.float32))
    return cv2.warpPerspective(picture, mapping, np.add(CARD_PX, 2 * MARGIN_PX).tolist(), borderMode=1)


def catalogue_gates():
    """Those whose every number is known, so that they can be printed."""
    return [card for card in catalogue.cards() if isinstance(card, GateCard) and not card.unknown]


def plain_layout(placing="left", badge="disc"):
    return Layout(placing, badge, OWN_FONTS[1], 4.4, 4.6, True, False, False, 0, tuple(range(6)))


def held_up(face, degrees=8, *, fingers=False):
    """A 720p frame that the card fills most of."""
    frame = np.full((720, 1280, 3), (70, 110, 60), np.uint8)
    turn = cv2.getRotationMatrix2D((face.shape[1] / 2, face.shape[0] / 2), degrees, 0.7)
    turn[:, 2] += np.array([640, 360]) - np.array(face.shape[1::-1]) / 2
    cv2.warpAffine(face, turn, (1280, 720), frame, borderMode=cv2.BORDER_TRANSPARENT)
    for down in (150, 330, 510, 690) * fingers:
        at = np.rint(turn @ (face.shape[1] + 20, down, 1)).astype(int).tolist()
        cv2.circle(frame, at, 75, (140, 165, 215), -1)
    return cv2.GaussianBlur(frame, (0, 0), 1)


def toy_held_up(text, colour, degrees=0):
    toy = Image.new("RGB", (1280, 720), (70, 110, 60))
    pen = ImageDraw.Draw(toy)
    pen.ellipse([480, 200, 800, 520], colour)
    pen.text((640, 360), text, (240, 240, 240), _font(OWN_FONTS[1], 40), "mm")
    return cv2.GaussianBlur(
        np.asarray(toy.rotate(degrees, Image.BICUBIC, fillcolor=(70, 110, 60))), (0, 0), 1
    )
