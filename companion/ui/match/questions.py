"""An unsure call: its picture and one-tap answers. It lies over the buttons, so that nothing has to move."""

from collections.abc import Callable
from functools import partial
from typing import Any

from kivy.uix.widget import Widget

from companion.referee.wording import Question
from companion.ui.kit import Button, Column, Grid, Icon, Panel, PictureView, Row, Text, look
from companion.ui.kit.buttons import Action
from companion.ui.kit.look import u
from companion.ui.match.choices import choice_sheet
from companion.ui.match.controls import Controls
from companion.ui.match.gates import gate_buttons


class _Strip(Panel):
    def __init__(self, *children: Widget, h: float) -> None:
        super().__init__(*children, colour=look.WELL, rim=look.GOLD, lit=True, pad=8, h=h)

    def on_touch_down(self, touch: Any) -> bool:
        return bool(super().on_touch_down(touch) or self.collide_point(*touch.pos))


def question_height() -> float:
    """What covers the foot of the table screen. On an upright one, many answers take more."""
    return 240 if look.portrait() else 148


def _may_be_shown(question: Question, number: int) -> bool:
    """Of a gate's answers, only the guess and what its face looks like: the rest may be in a hand."""
    if not (question.gate and question.asked_in):
        return True
    look_of = question.asked_in.note(question.gate).face
    return number == question.guess or bool(look_of and question.values[number] in look_of.likely)


def question_strip(
    controls: Controls,
    question: Question,
    answer: Callable[[int], object],
    replay: Action | None,
    put_off: Action,
    least_height: float,
) -> Widget:
    """`controls` are for the game that it was asked in, which play may have left behind."""
    buttons = [
        Button(words, partial(answer, n), look.GOLD if n == question.guess else look.SLATE, size=20)
        for n, words in enumerate(question.answers)
        if _may_be_shown(question, n)
    ]
    if question.gate:
        offered = [button.name for button in buttons]
        buttons += [each for each in gate_buttons(controls, question.gate) if each.name not in offered]
    elif not buttons:
        buttons = [Button("Type it", lambda: controls.app.show(choice_sheet(controls)), look.GOLD, size=20)]
    face = controls.photos.face(question.gate or "")
    seen = question.picture if face is None else face
    picture = Icon("ask", look.GOLD, 64) if seen is None else PictureView(seen, w=124)
    again = Button("", replay, look.BLUE, icon="play", name="Replay", w=64, h=50) if replay else None
    later = Button("", put_off, icon="close", name="Not now", w=54, h=50)
    asking = Text(question.text, 25, look.GOLD, align="left", display=True)
    if look.portrait():
        answers = Grid(buttons, len(buttons) if len(buttons) < 4 else 2 + (len(buttons) > 4), row=58, gap=6)
        return _Strip(
            Row(picture, asking, again, later), answers, h=max(136 + answers.height / u(1), least_height)
        )
    return _Strip(
        Row(picture, Column(Row(asking, again, later, h=54), Row(*buttons, gap=6), gap=6)), h=least_height
    )
