"""`bakuref doctor` as a screen."""

from kivy.uix.widget import Widget

from calibration.boards.patterns import RULER_MM, Board
from companion.ui.kit import Column, Icon, Row, Text, look
from companion.ui.rig.picture import GridPicture
from companion.ui.rig.step import Bench, Step
from vision.health import Checkup, Finding, Verdict
from vision.sources import Frame

_EVERY_S = 1.0
_WORST_FIRST = (Verdict.POOR, Verdict.FAIR, Verdict.UNKNOWN)
_MARKS = {
    Verdict.GOOD: ("tick", look.GREEN),
    Verdict.FAIR: ("warning", look.GOLD),
    Verdict.POOR: ("close", look.RED),
    Verdict.UNKNOWN: ("ask", look.DIM),
}


class CheckupStep(Step):
    title = "Check-up"
    hint = "Looking..."

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        board = Board().as_printed(bench.app.preferences.get("ruler", RULER_MM))
        self._checkup, self._due = Checkup(bench.rig, bench.first, board), bench.first.t + _EVERY_S
        self._findings: list[Finding] = []

    @property
    def stage(self) -> object:
        return [(each.says, each.verdict) for each in self._findings]

    def see(self, frame: Frame) -> None:
        self._checkup.see(frame)
        if frame.t >= self._due:
            self._due, self._findings = frame.t + _EVERY_S, self._checkup.findings()
            advice = (f.advice for verdict in _WORST_FIRST for f in self._findings if f.verdict is verdict)
            self.hint = " ".join(list(dict.fromkeys(advice))[:2]) or "All is well. Go and play!"

    def mark(self, picture: GridPicture) -> None:
        picture.view = self._checkup.view

    def controls(self) -> list[Widget]:
        rows = [
            Row(
                Icon(*_MARKS[each.verdict], 26),
                Text(each.title, 19, align="left"),
                Text(each.says, 19, _MARKS[each.verdict][1], align="right", grow=1.5),
            )
            for each in self._findings
        ]
        return [Column(*rows, gap=2, h=270)]
