"""`bakuref doctor` as a screen."""

from collections.abc import Sequence

from kivy.uix.widget import Widget

from calibration.boards.patterns import RULER_MM, Board
from companion.common.messages import Words, joined, say
from companion.ui.kit import Column, Icon, Row, Text, look
from companion.ui.rig.picture import GridPicture
from companion.ui.rig.placing import FromBoard
from companion.ui.rig.step import Step, StepContext
from vision.health import Checkup, Finding, Grade
from vision.sources import Frame

_EVERY_S = 1.0
_WORST_FIRST = (Grade.POOR, Grade.FAIR, Grade.UNKNOWN)
_MARKS = {
    Grade.GOOD: ("tick", look.GREEN),
    Grade.FAIR: ("warning", look.GOLD),
    Grade.POOR: ("close", look.RED),
    Grade.UNKNOWN: ("ask", look.DIM),
}
# For each finding: its name here, and how it is said when it is good and when it is not.
_WORDS = {
    "frame_rate": (say("Movement"), say("Smooth"), say("Jerky")),
    "ball_px": (say("Distance"), say("Close enough"), say("Too far")),
    "blur_px": (say("Focus"), say("Sharp"), say("Blurred")),
    "brightness": (say("Light"), say("Just right"), say("Too dark")),
    "glare": (say("Glare"), say("None"), say("Shiny patches")),
    "elevation": (say("Height"), say("High enough"), say("Too low")),
    "error_mm": (say("The grid"), say("On the table"), say("Out of place")),
}


def _row(finding: Finding) -> Widget:
    title, good, bad = _WORDS[finding.name]
    if finding.name == "brightness" and (finding.value or 0) > 50:
        bad = say("Too bright")
    words = {Grade.GOOD: good, Grade.UNKNOWN: say("Not seen yet")}.get(finding.verdict, bad)
    icon, colour = _MARKS[finding.verdict]
    return Row(
        Icon(icon, colour, 26),
        Text(title, 19, align="left"),
        Text(words, 19, colour, align="right", grow=1.3),
    )


def advice(findings: Sequence[Finding]) -> Words:
    """For the worst two. The command line's advice may name what only a command can do."""
    worst = (each for verdict in _WORST_FIRST for each in findings if each.verdict is verdict)
    said = dict.fromkeys(_in_the_app(each) for each in worst)
    return joined(list(said)[:2], " ") or say("All is well. Go and play!")


def _in_the_app(finding: Finding) -> Words:
    if finding.verdict is Grade.UNKNOWN:
        return (
            say("Looking...")
            if finding.name == "frame_rate"
            else say("Lay a Gate Card in the middle of the table.")
        )
    return (
        say("Go back, and tap {button} again.", button=FromBoard.title)
        if finding.name == "error_mm"
        else finding.advice
    )


class CheckupStep(Step):
    title = say("Check-up")
    hint: Words = say("Looking...")

    def __init__(self, context: StepContext) -> None:
        super().__init__(context)
        board = Board().as_printed(context.app.preferences.get("ruler", RULER_MM))
        self._checkup, self._due = Checkup(context.rig, context.first, board), context.first.t + _EVERY_S
        self._findings: list[Finding] = []

    @property
    def stage(self) -> object:
        return [(each.name, each.verdict, each.advice) for each in self._findings]

    def see(self, frame: Frame) -> None:
        self._checkup.see(frame)
        if frame.t >= self._due:
            self._due = frame.t + _EVERY_S
            # Only the printed board can test the grid, and play does not need one.
            found = self._checkup.findings()
            self._findings = [each for each in found if each.name != "error_mm" or each.value is not None]
            self.hint = advice(self._findings)

    def mark(self, picture: GridPicture) -> None:
        picture.view = self._checkup.view

    def controls(self) -> list[Widget]:
        return [Column(*map(_row, self._findings), gap=2, h=270)]
