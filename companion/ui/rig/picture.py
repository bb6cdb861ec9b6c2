"""The camera's picture with a grid drawn on the table, and with corners to drag."""

from collections.abc import Callable
from typing import Any

import numpy as np
from kivy.graphics import Color, Line, Rectangle, SmoothLine

from calibration.arrays import rectangle
from calibration.view import View
from companion.ui.kit import PictureView, look
from companion.ui.kit.drawing import plate, spot
from companion.ui.kit.look import u
from companion.ui.kit.text import write
from models.pictures import Points

GRID_MM = 50
_DOTS = 9  # Along a line, which a lens may bend.
_HANDLE, _MAGNIFIER, _ZOOM = 52, 170, 4


class GridPicture(PictureView):
    def __init__(self, tapped: Callable[[Points], object] | None = None) -> None:
        super().__init__(None, tapped)
        self.view: View | None = None
        self.covered: Points | None = None  # Cells of the picture to tint.

    def draw(self) -> None:
        super().draw()
        if not self._texture:
            return
        if self.covered is not None:
            self._tint(self.covered)
        if view := self.view:
            for line in _grid(view):
                self._trace(line, look.faded(look.GREEN, 0.75), 1)
            corners = rectangle(view.field_mm)
            for side, colour in enumerate((look.WHITE, look.SEATS[1], look.WHITE, look.SEATS[0])):
                self._trace(
                    view.to_pixel(np.linspace(corners[side], corners[side - 3], _DOTS)), colour, u(1.6)
                )

    def _trace(self, pixels: Points, colour: look.Colour, width: float) -> None:
        """Only the part that is in the picture."""
        Color(*colour)
        fine = np.linspace(pixels[:-1], pixels[1:], 6, axis=1).reshape(-1, 2)
        inside = fine[((fine >= 0) & (fine <= self._texture.size)).all(1)]
        if len(inside) > 1:
            SmoothLine(points=self.on_screen(inside).ravel().tolist(), width=width)

    def _tint(self, cells: Points) -> None:
        size = np.array(self._texture.size) / cells.shape[::-1]
        for cell in np.argwhere(cells)[:, ::-1]:
            low, high = self.on_screen(size * (cell + np.array([[0, 1], [1, 0]])))
            plate((low[0], low[1], high[0] - low[0], high[1] - low[1]), look.faded(look.GREEN, 0.35), 8)


def _grid(view: View) -> list[Points]:
    lines = []
    for axis, end in enumerate(rectangle(view.field_mm)[[3, 1]]):
        edge = np.linspace(0, end, _DOTS)
        steps = np.arange(view.middle[axis] % GRID_MM, view.field_mm[axis], GRID_MM)
        lines += [view.to_pixel(edge + step * np.eye(2)[axis]) for step in steps]
    return lines


class CornersPicture(GridPicture):
    """A finger takes the nearest corner and moves it by as much as it moves, so it never hides it."""

    def __init__(self, corners: Callable[[], Points], moved: Callable[[int, Points], object]) -> None:
        super().__init__()
        self._corners, self._moved = corners, moved
        self._held: tuple[int, Points] | None = None

    def on_touch_down(self, touch: Any) -> bool:
        if not (self._texture and self.collide_point(*touch.pos)) or self._held:
            return False
        offsets = self.on_screen(self._corners()) - touch.pos
        nearest = int(np.linalg.norm(offsets, axis=1).argmin())
        self._held = nearest, offsets[nearest]
        touch.grab(self)
        self.redraw()
        return True

    def on_touch_move(self, touch: Any) -> None:
        if touch.grab_current is self and self._held:
            number, offset = self._held
            self._moved(number, np.clip(self.in_picture(touch.pos + offset), 0, self._texture.size))
            self.redraw()

    def on_touch_up(self, touch: Any) -> None:
        if touch.grab_current is self:
            touch.ungrab(self)
            self._held = None
            self.redraw()

    def draw(self) -> None:
        super().draw()
        if not self._texture:
            return
        if not self.view:
            self._trace(self._corners()[[0, 1, 2, 3, 0]], look.RED, u(1.6))
        for number, (x, y) in enumerate(self.on_screen(self._corners())):
            colour = look.SEATS[number in (1, 2)]
            spot(x, y, u(_HANDLE), look.faded(colour, 0.3))
            spot(x, y, u(_HANDLE), colour, "ring")
            write(str(number + 1), (x - u(20), y - u(20), u(40), u(40)), 24, display=True)
        if self._held:
            self._magnify(self._corners()[self._held[0]])

    def _magnify(self, pixel: Points) -> None:
        side, size = u(_MAGNIFIER), np.array(self._texture.size)
        x = self.right - side if self.on_screen(pixel)[0] < self.center_x else self.x
        y = self.top - side
        reach = np.abs(self.in_picture(np.array([side / _ZOOM, 0])) - self.in_picture(np.zeros(2)))[0] / 2
        around = (pixel + reach * np.array([[-1, 1], [1, 1], [1, -1], [-1, -1]])) / size
        Color(*look.WHITE)
        Rectangle(texture=self._texture, pos=(x, y), size=(side, side), tex_coords=around.ravel().tolist())
        plate((x, y, side, side), look.GOLD, 4, "rim")
        Line(points=[x, y + side / 2, x + side, y + side / 2])
        Line(points=[x + side / 2, y, x + side / 2, y + side])
