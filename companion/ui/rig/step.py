"""One thing to do in front of the camera's picture."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from kivy.uix.widget import Widget

from calibration.rig import Point, Rig, RigError
from calibration.view import View
from companion.common.messages import Words, say
from companion.ui.kit import Button, NumberSheet, Row, Shell, look
from companion.ui.rig.picture import GridPicture
from vision.sources import Frame


@dataclass(frozen=True)
class StepContext:
    """What the camera's page gives each step."""

    app: Shell
    rig: Rig  # As saved, at the size of the camera's picture.
    first: Frame
    save: Callable[[Rig], None]


class Step:
    """The page builds itself again whenever `stage` changes. It reads `hint` and `rig` all the time."""

    title: Words = ""
    hint: Words = ""

    def __init__(self, context: StepContext) -> None:
        self.context = context
        self.rig = context.rig  # As it would be saved.

    @property
    def stage(self) -> object:
        return bool(self.rig.corners)

    def see(self, frame: Frame) -> None:
        """On the camera's thread. A RigError becomes the hint."""

    def picture(self) -> GridPicture:
        return GridPicture()

    def mark(self, picture: GridPicture) -> None:
        picture.view = None
        with suppress(RigError):
            picture.view = View.of(self.rig) if self.rig.corners else None

    def controls(self) -> list[Widget]:
        return [self.save_button(bool(self.rig.corners))]

    def save_button(self, ready: bool) -> Widget:
        save = (lambda: self.context.save(self.rig)) if ready else None
        return Button(say("Save"), save, look.GREEN, icon="tick", size=28, h=66)

    def size_buttons(
        self, size: Point, names: tuple[Words, Words], change: Callable[[Point], object]
    ) -> Widget:
        def entered(axis: int, millimetres: int) -> None:
            change((size[0], millimetres) if axis else (millimetres, size[1]))
            self.context.app.page.refresh()

        def ask(axis: int) -> None:
            app = self.context.app
            app.show(NumberSheet(app, names[axis], partial(entered, axis), round(size[axis]), unit="mm"))

        return Row(
            *(
                Button(f"{size[axis]:g} mm", partial(ask, axis), note=name, name=name)
                for axis, name in enumerate(names)
            ),
            h=66,
        )
