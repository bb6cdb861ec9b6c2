"""The word that greets a call."""

from kivy.clock import Clock
from kivy.graphics import PopMatrix, PushMatrix, Rotate, Scale

from companion.common.messages import joined
from companion.presenter.views import Cheer
from companion.ui.kit import look
from companion.ui.kit.drawing import Drawn, halo, plate
from companion.ui.kit.look import u
from companion.ui.kit.text import write
from companion.ui.kit.wording import shown
from companion.ui.presented.sender import colour_for

_POP_S, _SHOWN_S = 0.14, 1.3


class Splash(Drawn):
    """Pops up over the line of news, where it hides no toy and no button, and is gone in a moment."""

    def __init__(self, cheer: Cheer) -> None:
        super().__init__()
        self._cheer, self._age = cheer, 0.0
        self._zoom: Scale = None
        Clock.schedule_interval(self._grow, 0)
        Clock.schedule_once(self._go, _SHOWN_S * (2 if cheer.below else 1))

    def draw(self) -> None:
        colour, words = (
            colour_for(self._cheer.tone),
            shown(joined((self._cheer.word, self._cheer.below), "  ")),
        )
        wide, high = min(0.9 * self.width, u(60 + 25 * len(words))), min(self.height, u(60))
        area = (self.center_x - wide / 2, self.center_y - high / 2, wide, high)
        PushMatrix()
        self._zoom = Scale(origin=self.center)
        self._grow(0)
        Rotate(angle=1.5, origin=self.center)
        halo(area, colour)
        plate(area, look.NIGHT)
        plate(area, colour, kind="rim")
        write(words, (area[0] + u(12), area[1], wide - u(24), high), 46, colour, display=True)
        PopMatrix()

    def _grow(self, seconds: float) -> bool:
        self._age += seconds
        if self._zoom:
            self._zoom.x = self._zoom.y = min(0.6 + 0.4 * self._age / _POP_S, 1)
        return self._age < _POP_S

    def _go(self, _: float) -> None:
        if self.parent:
            self.parent.remove_widget(self)
