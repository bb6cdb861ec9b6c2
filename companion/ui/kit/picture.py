"""Showing a picture from OpenCV."""

from collections.abc import Callable
from typing import Any

import numpy as np
from kivy.graphics import Color, Rectangle
from kivy.graphics.texture import Texture

from companion.ui.kit import look
from companion.ui.kit.boxes import Stack
from companion.ui.kit.buttons import Button
from companion.ui.kit.drawing import Drawn, plate
from models.pictures import Picture, Points


class PictureView(Drawn):
    """A BGR or BGRA picture, whole and in proportion. To mark it, extend `draw` and use `on_screen`."""

    def __init__(
        self, picture: Picture | None = None, tapped: Callable[[Points], object] | None = None, **options: Any
    ) -> None:
        super().__init__(**options)
        self._texture: Any = None
        self._tapped = tapped
        if picture is not None:
            self.show(picture)

    def show(self, picture: Picture) -> None:
        size = picture.shape[1::-1]
        if not self._texture or tuple(self._texture.size) != size:
            self._texture = Texture.create(size=size, colorfmt="rgb")
            self._texture.flip_vertical()
        self._texture.blit_buffer(picture[..., :3].tobytes(), colorfmt="bgr")
        self.redraw()

    def on_screen(self, pixels: Points) -> Points:
        origin, zoom = self._placing()
        return np.asarray(origin + zoom * np.asarray(pixels))

    def in_picture(self, points: Points) -> Points:
        origin, zoom = self._placing()
        return np.asarray((np.asarray(points) - origin) / zoom)

    def draw(self) -> None:
        if not self._texture:
            plate(self.area, look.WELL)
            return
        width, height = self._texture.size
        low, high = self.on_screen(np.array([(0, height), (width, 0)]))
        Color(*look.WHITE)
        Rectangle(texture=self._texture, pos=low.tolist(), size=(high - low).tolist())

    def on_touch_down(self, touch: Any) -> bool:
        if not (self._tapped and self._texture and self.collide_point(*touch.pos)):
            return bool(super().on_touch_down(touch))
        self._tapped(self.in_picture(touch.pos))
        return True

    def _placing(self) -> tuple[Points, Points]:
        """Where the picture's top left corner is, and the screen's pixels to one of its own."""
        size = np.array(self._texture.size, float)
        zoom = (np.maximum(self.size, 1) / size).min() * np.array([1, -1])
        return np.array(self.center) - zoom * size / 2, zoom


class Photo(Stack):
    """A picture to read numbers from. One that the camera saw upside down is turned by a tap.

    `turned` is given the picture as it then stands, to keep.
    """

    def __init__(
        self, picture: Picture, turned: Callable[[Picture], object] = lambda _: None, **options: Any
    ) -> None:
        self._picture, self._turned, self._view = picture, turned, PictureView(picture)
        corner = {"right": 1, "top": 1}
        turn = Button("", self._turn, icon="rotate", name="Turn the picture", w=52, h=52, pos_hint=corner)
        super().__init__(self._view, turn, **options)

    def _turn(self) -> None:
        """A card stays long side up. Anything else may have been lying on its side."""
        high, wide = self._picture.shape[:2]
        self._picture = np.ascontiguousarray(np.rot90(self._picture, -2 if high > 1.2 * wide else -1))
        self._view.show(self._picture)
        self._turned(self._picture)
