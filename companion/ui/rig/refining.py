"""What a rig may also hold: the lens, the white balance and the seats."""

from dataclasses import replace
from functools import partial

from kivy.uix.widget import Widget

from calibration.boards.lens import FEWEST_VIEWS, LensFit, LensViews
from calibration.boards.patterns import Board, Chessboard
from calibration.rig import RigError, Side
from calibration.white import gains_at
from companion.common.messages import Words, as_sentence, counted, joined, say, translatable
from companion.ui.kit import Button, Grid, Tabs, look
from companion.ui.rig.picture import GridPicture
from companion.ui.rig.step import Step, StepContext
from models.pictures import Points
from vision.sources import Frame

_LOOK_EVERY_S = 0.3
_PATTERNS: dict[Board | Chessboard, Words] = {Board(): say("Our board"), Chessboard((9, 6)): say("Chess 9x6")}


class LensStep(Step):
    title = say("The lens")
    hint = say("Hold the printed board up, flat and tilted, in each part of the picture until all is green.")

    def __init__(self, context: StepContext) -> None:
        super().__init__(context)
        self._due = 0.0
        self._use(Board())

    @property
    def stage(self) -> object:
        return self._pattern, len(self._views) >= FEWEST_VIEWS

    def see(self, frame: Frame) -> None:
        if frame.t < self._due:
            return
        self._due, views = frame.t + _LOOK_EVERY_S, self._views
        more: Words = say("Good!")
        try:
            views.add(translatable("view {number}", number=len(views) + 1), frame.picture, only_if_still=True)
        except RigError as error:
            more = as_sentence(error)
        if views:
            more = say("That is plenty.") if views.plenty else more
            self.hint = counted(
                "{count} view, covering {coverage:.0%}. {more}",
                "{count} views, covering {coverage:.0%}. {more}",
                len(views),
                coverage=views.coverage,
                more=more,
            )

    def mark(self, picture: GridPicture) -> None:
        picture.covered = self._views.covered

    def controls(self) -> list[Widget]:
        fit = partial(self.context.app.in_background, self._views.fit, self._fitted)
        ready = len(self._views) >= FEWEST_VIEWS
        return [
            Tabs(_PATTERNS, self._pattern, self._use),
            Button(say("Save"), fit if ready else None, look.GREEN, icon="tick", size=28, h=66),
        ]

    def _use(self, pattern: Board | Chessboard) -> None:
        self._pattern, self._views = pattern, LensViews(pattern)

    def _fitted(self, fit: LensFit) -> None:
        self.context.save(replace(self.rig, lens=fit.lens))
        left_out = say("Left out: {names}.", names=joined(fit.left_out)) if fit.left_out else ""
        self.context.app.toast(
            say(
                "{used} views fit to {rms:.2f} pixels. {left_out}",
                used=fit.used,
                rms=fit.rms,
                left_out=left_out,
            )
        )


class WhiteStep(Step):
    title = say("White balance")
    hint = say("Lay white paper on the table, and tap it in the picture.")

    def __init__(self, context: StepContext) -> None:
        super().__init__(context)
        self._latest = context.first

    @property
    def stage(self) -> object:
        return self.rig.white

    def see(self, frame: Frame) -> None:
        self._latest = frame

    def picture(self) -> GridPicture:
        return GridPicture(lambda pixel: self.context.app.attempt(partial(self._balance, pixel)))

    def controls(self) -> list[Widget]:
        return [self.save_button(self.rig != self.context.rig)]

    def _balance(self, pixel: Points) -> None:
        self.rig = replace(self.rig, white=gains_at(self._latest.picture, (float(pixel[0]), float(pixel[1]))))
        self.hint = say("The paper should look white or grey now.")


class SeatsStep(Step):
    title = say("Seats")
    hint = say("Tap the side of the picture that each player rolls from, in turn order.")

    def __init__(self, context: StepContext) -> None:
        super().__init__(context)
        self._sides = context.rig.seats

    @property
    def stage(self) -> object:
        return self._sides

    def controls(self) -> list[Widget]:
        return [
            Grid([self._button(side) for side in Side], 2, row=66),
            self.save_button(len(self._sides) != 1),
        ]

    def _button(self, side: Side) -> Widget:
        toggle = partial(self._toggle, side)
        if side not in self._sides:
            return Button(_SIDES[side], toggle)
        seat = self._sides.index(side)
        return Button(_SIDES[side], toggle, look.SEATS[seat], note=say("Player {number}", number=seat + 1))

    def _toggle(self, side: Side) -> None:
        others = tuple(each for each in self._sides if each != side)
        self._sides = others if side in self._sides else (*others, side)
        self.rig = replace(self.rig, seats=self._sides if len(self._sides) > 1 else ())


_SIDES = {
    "left": say("Left"),
    "right": say("Right"),
    "top": say("Top"),
    "bottom": say("Bottom"),
}
