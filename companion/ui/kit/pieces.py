"""Cards and toys, drawn to look like what they are."""

from collections.abc import Mapping
from typing import Any

import cv2
from kivy.graphics import Color, Rectangle
from kivy.graphics.texture import Texture

from companion.common.messages import Words
from companion.presenter.pieces import PieceView, amounts_of, piece_view
from companion.rules import AbilityCard, GateCard
from companion.rules.pieces import Piece
from companion.ui.kit import look
from companion.ui.kit.drawing import Area, Drawn, grown, plate, spot
from companion.ui.kit.look import Colour, u
from companion.ui.kit.symbols import draw_badge, draw_icon
from companion.ui.kit.text import write
from models.pictures import Picture

CARD_SHAPE = 0.68  # Width over height.
_NO_COLOUR = (0.55, 0.5, 0.85, 1)  # Cards with an HSP have no metal.

_LEAST_WORDED = 100  # A card narrower than this has no room for words or numbers.


def _viewed(piece: Piece | PieceView) -> PieceView:
    return piece if isinstance(piece, PieceView) else piece_view(piece)


def colour_of(piece: Piece | PieceView) -> Colour:
    """A gate's metal, an Ability Card's colour, or a toy's attribute."""
    return (look.CARDS | look.ATTRIBUTES).get(_viewed(piece).colour, _NO_COLOUR)


def card_area(room: Area) -> Area:
    """The largest card that fits. One with words may be a little stouter than a real one, to hold them."""
    wide = min(room[2], 1.15 * CARD_SHAPE * room[3])
    high = min(room[3], wide / CARD_SHAPE)
    wide = wide if wide >= u(_LEAST_WORDED) else CARD_SHAPE * high
    return room[0] + (room[2] - wide) / 2, room[1] + (room[3] - high) / 2, wide, high


def draw_bonuses(amounts: Mapping[str, str], area: Area, columns: int = 6, marked: str = "") -> None:
    """Six symbols, each with its number beside it or, where there is no room, below it."""
    wide, high = area[2] / columns, area[3] * columns / 6
    for n, (attribute, amount) in enumerate(amounts.items()):
        x, y = area[0] + n % columns * wide, area[1] + area[3] - (n // columns + 1) * high
        if attribute in marked:
            plate((x, y, wide, high), look.faded(look.GOLD, 0.25), 10)
            plate((x, y, wide, high), look.GOLD, 10, "rim")
        ink = look.GOLD if attribute in marked else look.DIM if amount in ("0", "?") else look.WHITE
        if wide > 1.7 * high:
            side = min(0.9 * high, 0.36 * wide)
            at, words = (x + u(2) + side / 2, y + high / 2), (x + side + u(5), y, wide - side - u(5), high)
        else:
            side = min(0.52 * high, 0.85 * wide)
            at, words = (x + wide / 2, y + 0.7 * high), (x, y, wide, 0.44 * high)
        draw_badge(attribute, *at, side)
        if not amount:
            spot(*at, side + u(1), look.faded(look.NIGHT, 0.72))
        size = min(0.85 * side / u(1), 30)
        write(amount, words, max(size, 14), ink, "left" if wide > 1.7 * high else "center", display=True)


class Bonuses(Drawn):
    """A card's six bonuses, in 6, 3, 2 or 1 `columns`. The `marked` attribute's stands out."""

    def __init__(
        self, card: GateCard | AbilityCard | PieceView, columns: int = 6, marked: str = "", **options: Any
    ) -> None:
        super().__init__(**options)
        amounts = (
            card.amounts if isinstance(card, PieceView) else {str(a): n for a, n in amounts_of(card).items()}
        )
        self._columns, self._marked, self.amounts = columns, marked, amounts

    def draw(self) -> None:
        draw_bonuses(self.amounts, self.area, self._columns, self._marked)


class Likeness(Drawn):
    """A piece as a card, as large as fits. A small one has no words, and a small toy no frame.

    The `photo` is the player's own, from `Collection.photo`. The bonus of each attribute `marked` stands out.
    """

    def __init__(
        self, piece: Piece | PieceView, photo: Picture | None = None, marked: str = "", **options: Any
    ) -> None:
        super().__init__(**options)
        self.piece, self.photo, self._marked = _viewed(piece), photo, marked
        self._texture: Any = None

    def draw(self) -> None:
        piece, area = self.piece, card_area(self.area)
        is_card, worded = piece.sort in ("gate", "ability"), area[2] >= u(_LEAST_WORDED)
        if not (is_card or worded):
            self._draw_toy(self.area)
            return
        inner = self._draw_frame(area)
        if worded:
            inner = self._draw_name(inner)
        if not is_card:
            self._draw_toy(self._draw_foot(inner, piece.foot))
        elif worded:
            self._draw_face(piece, self._draw_foot(inner, piece.foot))
        else:
            self._draw_art(inner)

    def _draw_frame(self, area: Area) -> Area:
        colour, corner = colour_of(self.piece), area[2] / u(12)
        if colour == look.ATTRIBUTES["darkus"]:
            colour = look.DARKUS_RIM
        plate((area[0], area[1] - u(3), *area[2:]), look.faded(look.NIGHT, 0.6), corner)
        plate(area, look.mix(colour, look.NIGHT, 0.15), corner)
        plate(area, look.faded(look.WHITE, 0.4), corner, "sheen")
        inner = grown(area, -max(u(3), area[2] / 24))
        plate(inner, look.mix(colour, look.NIGHT, 0.72), 0.7 * corner)
        return inner

    def _draw_name(self, area: Area) -> Area:
        x, y, wide, high = area
        colour, band = colour_of(self.piece), max(u(33), 0.16 * high)
        plate((x, y + high - band, wide, band), colour, wide / u(18))
        words = (x + u(3), y + high - band, wide - u(6), band)
        write(self.piece.name, words, min(wide / u(7), 26), look.ink_on(colour), display=True)
        return x, y, wide, high - band

    def _draw_foot(self, area: Area, words: Words) -> Area:
        x, y, wide, high = area
        band = max(u(20), (0.24 if self.piece.sort == "bakugan" else 0.14) * high) * bool(words)
        if words:
            plate((x, y, wide, band), look.NIGHT, wide / u(18))
            write(words, (x + u(2), y, wide - u(4), band), 0.78 * band / u(1), look.GOLD, display=True)
        return x, y + band, wide, high - band

    def _draw_face(self, card: PieceView, area: Area) -> None:
        x, y, wide, high = grown(area, -u(2))
        if not card.amounts:
            if card.text and self.photo is None:
                self._draw_art((x, y + 0.74 * high, wide, 0.26 * high))
                write(card.text, (x + u(2), y, wide - u(4), 0.74 * high), min(wide / u(10), 18))
            else:
                self._draw_art(area)
            return
        column = max(u(56), 0.44 * wide)
        self._draw_art((x + column, y, wide - column, high))
        draw_bonuses(card.amounts, (x, y, column, high), 1, self._marked)

    def _draw_art(self, area: Area) -> None:
        x, y, side = area[0] + area[2] / 2, area[1] + area[3] / 2, min(area[2:])
        if self.photo is not None:
            self._draw_photo(area)
            return
        colour = look.mix(colour_of(self.piece), look.WHITE, 0.2)
        spot(x, y, 1.15 * side, colour, "rays")
        draw_icon(self.piece.icon, x, y, 0.66 * side, colour)

    def _draw_toy(self, area: Area) -> None:
        x, y, side = area[0] + area[2] / 2, area[1] + area[3] / 2, min(area[2:])
        attribute = self.piece.colour
        if self.photo is None and self.piece.sort == "bakugan":
            spot(x, y, 1.1 * side, look.mix(colour_of(self.piece), look.WHITE, 0.4), "rays")
            draw_badge(attribute, x, y, (0.94 if area == self.area else 0.72) * side)
            return
        self._draw_art(grown(area, -u(2)))
        if attribute:
            draw_badge(attribute, x + 0.33 * side, y - 0.33 * side, 0.32 * side)

    def _draw_photo(self, area: Area) -> None:
        assert self.photo is not None
        size = self.photo.shape[1::-1]
        if not self._texture:
            code = cv2.COLOR_BGRA2RGBA if self.photo.shape[2] == 4 else cv2.COLOR_BGR2RGBA
            self._texture = Texture.create(size=size, colorfmt="rgba")
            self._texture.blit_buffer(cv2.cvtColor(self.photo[::-1], code).tobytes(), colorfmt="rgba")
        wide, high = (each * min(area[2] / size[0], area[3] / size[1]) for each in size)
        corner = (area[0] + (area[2] - wide) / 2, area[1] + (area[3] - high) / 2)
        Color(*look.WHITE)
        Rectangle(texture=self._texture, pos=corner, size=(wide, high))
