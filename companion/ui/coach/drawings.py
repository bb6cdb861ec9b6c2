"""One of the coach's drawings."""

from typing import Any

from kivy.graphics import PopMatrix, PushMatrix, Rotate

from companion.presenter.coach.drawings import BOARD, Shape, drawing
from companion.rules import RuleSet
from companion.ui.art import draw_card
from companion.ui.kit import look
from companion.ui.kit.drawing import Area, Drawn, halo, plate, spot
from companion.ui.kit.look import u
from companion.ui.kit.symbols import draw_badge, draw_icon
from companion.ui.kit.text import write
from companion.ui.presented.sender import colour_for


class Drawing(Drawn):
    """Words too small to read are left out."""

    def __init__(
        self, name: str, rules: RuleSet = RuleSet.ARENA, players: int = 2, attribute: str = "", **options: Any
    ) -> None:
        super().__init__(**options)
        self._shapes = drawing(name, rules, players, attribute)

    def draw(self) -> None:
        spot(self.center_x, self.center_y, 1.25 * self._scale * BOARD[1], look.faded(look.BLUE, 0.3), "rays")
        for shape in self._shapes:
            self._draw(shape)

    def _draw(self, shape: Shape) -> None:
        area, side = self._box(shape.x, shape.y, shape.wide, shape.high), self._scale * shape.high
        match shape.kind:
            case "ball":
                draw_badge(shape.tone, *self._at(shape.x, shape.y), side)
            case "toy":
                self._open_toy(shape.x, shape.y, shape.high, shape.tone)
            case "card":
                draw_card(area, colour_for(shape.tone), str(shape.text))
            case "icon":
                draw_icon(str(shape.text), *self._at(shape.x, shape.y), side, colour_for(shape.tone))
            case "words" if (size := 0.8 * side / u(1)) >= look.SMALLEST_TEXT:
                write(shape.text, area, size, colour_for(shape.tone), display=True)
            case "outline":
                plate(area, look.faded(colour_for(shape.tone), 0.6), 8, "rim")
            case "tag" | "plate":
                if shape.kind == "tag":
                    halo(area, look.faded(look.GOLD, 0.6))
                plate(area, colour_for(shape.tone), min(8, side / u(2)))

    @property
    def _scale(self) -> float:
        return float(min(self.width / BOARD[0], self.height / BOARD[1]))

    def _at(self, x: float, y: float) -> tuple[float, float]:
        scale = self._scale
        return self.center_x + scale * (x - BOARD[0] / 2), self.center_y + scale * (y - BOARD[1] / 2)

    def _box(self, x: float, y: float, wide: float, high: float) -> Area:
        """Round that middle."""
        return *self._at(x - wide / 2, y - high / 2), self._scale * wide, self._scale * high

    def _open_toy(self, x: float, y: float, side: float, attribute: str) -> None:
        """With its wings spread and its feet down."""
        colour = look.visible_colour(attribute)
        for angle, reach, wide in ((38, 0.72, 0.3), (68, 0.66, 0.3), (152, 0.48, 0.26)):
            for way in (1, -1):
                PushMatrix()
                Rotate(angle=way * angle, origin=self._at(x, y))
                limb = self._box(x, y + reach * side * 0.8, wide * side, 0.62 * side)
                plate(limb, look.mix(colour, look.NIGHT, angle / 400), 99)
                PopMatrix()
        spot(*self._at(x, y + 0.58 * side), self._scale * 0.42 * side, colour, "ball")
        for way in (1, -1):
            spot(*self._at(x + 0.08 * way * side, y + 0.63 * side), self._scale * 0.09 * side, look.GOLD)
        draw_badge(attribute, *self._at(x, y), self._scale * side)
