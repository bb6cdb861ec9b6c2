"""The three ways to find the field: from the cards, from its corners, and from a printed board."""

from dataclasses import replace

import numpy as np
from kivy.uix.widget import Widget

from calibration.boards.patterns import RULER_MM, Board
from calibration.boards.placing import rig_from_board
from calibration.boards.printing import write_boards
from calibration.rig import Point, RigError
from calibration.view import check_sides
from companion.common.messages import as_sentence, counted, say
from companion.store.errors import make_folder
from companion.store.export_folder import export_folder
from companion.ui.kit import Button, Notice, NumberSheet, Row, look
from companion.ui.rig.picture import GRID_MM, CornersPicture, GridPicture
from companion.ui.rig.step import Step, StepContext
from models.pictures import Points
from vision.self_calibration.finder import TableFinder
from vision.self_calibration.spotting import CardSpotter
from vision.sources import Frame

_FIRST_GUESS = np.array([[0.2, 0.25], [0.8, 0.25], [0.9, 0.85], [0.1, 0.85]])
_LOOK_EVERY_S = 0.4


class FromCards(Step):
    title = say("From the cards")
    hint = say("Bakuref can find the table in every game. To try it, lay a few Gate Cards in the middle.")

    def __init__(self, context: StepContext) -> None:
        super().__init__(context)
        self._begin(context.rig.card_mm)

    def see(self, frame: Frame) -> None:
        finder = self._finder
        for spotted in self._spotter.see(frame):
            finder.add(spotted)
            if reading := finder.best:
                self.rig = reading.as_rig()
                more = (
                    say("The grid should lie flat on the table.")
                    if reading.settled
                    else say("More sharpen the grid.")
                )
                self.hint = counted(
                    "Found {count} card. {more}", "Found {count} cards. {more}", len(reading.cards), more=more
                )

    def controls(self) -> list[Widget]:
        fixed = (lambda: self.context.save(self.rig)) if self.rig.corners else None
        return [
            self.size_buttons(self._blank.card_mm, (say("Card width"), say("Card length")), self._begin),
            Button(say("Keep this grid"), fixed, note=say("if the camera stays put"), h=66),
            Button(
                say("Find it in every game"),
                lambda: self.context.save(self._blank),
                look.GREEN,
                icon="tick",
                h=66,
            ),
        ]

    def _begin(self, card_mm: Point) -> None:
        self.rig = self._blank = replace(self.context.rig.unplaced(), card_mm=card_mm)
        self._finder, self._spotter = TableFinder(self._blank), CardSpotter(self.context.first)


class FromCorners(Step):
    title = say("Drag the corners")

    def __init__(self, context: StepContext) -> None:
        super().__init__(context)
        self.corners = np.array(context.rig.corners or _FIRST_GUESS * context.rig.picture, float)
        self._place()

    @property
    def stage(self) -> object:
        return None  # Building the page again would drop the finger that drags.

    def picture(self) -> GridPicture:
        return CornersPicture(lambda: self.corners, self._move)

    def controls(self) -> list[Widget]:
        return [
            self.size_buttons(self.rig.field_mm, (say("From 1 to 2"), say("From 2 to 3")), self._resize),
            Button(say("Turn the numbers"), self._turn, icon="turn", h=56),
            Button(say("Save"), self._save, look.GREEN, icon="tick", size=28, h=66),
        ]

    def _move(self, number: int, pixel: Points) -> None:
        self.corners[number] = pixel
        self._place()

    def _turn(self) -> None:
        self.corners = np.roll(self.corners, 1, axis=0)
        self._place()

    def _resize(self, field_mm: Point) -> None:
        self.rig = replace(self.rig, field_mm=field_mm)

    def _place(self) -> None:
        try:
            self.rig = replace(self.rig, corners=self._points(), error_mm=None)
            self.hint = say(
                "Drag the rings onto a rectangle that you can measure. The first player rolls from 1 and 4."
            )
        except RigError as error:
            self.rig, self.hint = replace(self.rig, corners=()), as_sentence(error)

    def _points(self) -> tuple[Point, ...]:
        return tuple((x, y) for x, y in self.corners.round(1).tolist())

    def _save(self) -> None:
        check_sides(rig := replace(self.rig, corners=self._points()))
        self.context.save(rig)


class FromBoard(Step):
    title = say("The printed board")
    hint = say(
        "Lay the printed board flat in the middle of the field, with a short side towards each player."
    )

    def __init__(self, context: StepContext) -> None:
        super().__init__(context)
        self.rig, self._due = context.rig.unplaced(), 0.0
        self._ruler = int(context.app.preferences.get("ruler", RULER_MM))

    def see(self, frame: Frame) -> None:
        if frame.t >= self._due:
            self._due, board = frame.t + _LOOK_EVERY_S, Board().as_printed(self._ruler)
            self.rig = rig_from_board(
                self.context.rig.unplaced(), board, frame.picture, board.find(frame.picture)
            )
            self.hint = say(
                "Found it, to {error_mm:.1f} mm. Each square of the grid is {grid_mm} mm.",
                error_mm=self.rig.error_mm,
                grid_mm=GRID_MM,
            )

    def controls(self) -> list[Widget]:
        app = self.context.app
        ruler = NumberSheet(app, say("The printed ruler's length"), self._measured, self._ruler, unit="mm")
        return [
            Row(
                Button(say("Print"), self._print, icon="save"),
                Button(f"{self._ruler} mm", lambda: app.show(ruler), note=say("The ruler"), name="The ruler"),
                h=66,
            ),
            *super().controls(),
        ]

    def _measured(self, millimetres: int) -> None:
        Board().as_printed(millimetres)
        self.context.app.preferences.set("ruler", millimetres)
        self.rig, self._ruler = self.context.rig.unplaced(), millimetres
        self.context.app.page.refresh()

    def _print(self) -> None:
        make_folder(export_folder())
        write_boards(export_folder())
        text = say(
            "The board is in {export_folder}, for A4 and for Letter. Print one at actual size.",
            export_folder=export_folder(),
        )
        self.context.app.show(Notice(self.context.app, say("Ready to print"), text))
