"""The top of the match page: what the game is waiting for, and the buttons that are always at hand."""

from collections.abc import Sequence

from kivy.uix.widget import Widget

from companion.presenter.match.feed import Status
from companion.presenter.match.views import BarPart
from companion.presenter.views import Control
from companion.ui.kit import Column, Gap, Row, Text, look
from companion.ui.kit.buttons import Action, Tappable
from companion.ui.kit.drawing import Drawn, plate
from companion.ui.kit.look import u
from companion.ui.kit.symbols import draw_icon
from companion.ui.kit.text import write
from companion.ui.kit.wording import shown
from companion.ui.presented.sender import Sender, colour_for


class Lamp(Tappable, Drawn):
    """The state of the camera, the mat or the disk."""

    def __init__(self, control: Control, status: Status, action: Action | None) -> None:
        self._worded = control.id == "camera" or (control.id == "unsaved" and not look.portrait())
        super().__init__(w=124 if self._worded else 48)
        self.id, self.name, self.action, self._status = control.id, str(control.name), action, status

    @property
    def text(self) -> str:
        return shown(self._status.word)

    def follow(self, status: Status) -> None:
        if status != self._status:
            self._status = status
            self.redraw()

    def draw(self) -> None:
        status = self._status
        colour = (
            look.RED if not status.well else look.GOLD if status.icon in ("hand", "pause") else look.GREEN
        )
        plate(self.area, look.mix(look.NIGHT, colour, 0.12))
        plate(self.area, look.faded(colour, 0.6), kind="rim")
        draw_icon(status.icon, self.x + u(23), self.center_y, u(24), colour)
        if not self._worded:
            if not status.well:
                draw_icon("close", self.center_x, self.center_y, u(40), colour)
            return
        self.cut = write(
            status.word, (self.x + u(38), self.y + u(4), self.width - u(43), self.height - u(8)), 17, colour
        )


def top_bar(bar: BarPart, sender: Sender, lamps: Sequence[Lamp], clock: Widget | None) -> Widget:
    menu = sender.button(bar.menu, w=52)
    buttons = [
        *lamps,
        *(sender.button(e, **({"size": 18, "w": 92} if e.label else {"w": 52})) for e in bar.buttons),
    ]
    said = Text(
        bar.headline,
        22 if bar.is_warning else 34,
        colour_for(bar.tone, look.WHITE),
        align="center" if look.portrait() else "left",
        display=True,
    )
    if look.portrait():
        return Column(Row(menu, Gap(), *buttons, h=52, gap=6), Row(said, clock), h=104, gap=6)
    return Row(menu, Row(Gap(w=2), said, clock, gap=4), *buttons, h=52, gap=6)
