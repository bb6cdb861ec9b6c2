"""An unsure call, with its picture and one-tap answers. It takes the news line's place, and moves nothing."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from kivy.uix.widget import Widget

from companion.referee.wording import Question
from companion.ui.kit import Button, Column, Grid, Icon, Panel, PictureView, Row, Sheet, Text, Tile, look
from companion.ui.kit.buttons import Action
from companion.ui.match.controls import Controls
from companion.ui.match.news import news_height
from models.pictures import Picture

_MOST_IN_LINE = 5


@dataclass(frozen=True)
class OpenQuestion:
    question: Question
    controls: Controls  # For the game that it was asked in, which play may have left behind.
    answer: Callable[[int], object]
    replay: Action | None
    put_off: Action
    enter: Action | None  # Opens the keys, where the answer may be a card or a number.

    @property
    def picture(self) -> Picture | None:
        face = self.controls.photos.face(self.question.gate or "")
        return self.question.picture if face is None else face

    def answers(self, before: Action = lambda: None) -> list[Button]:
        """The referee's guess is gold."""
        question = self.question

        def button(words: str, action: Action, colour: look.Colour) -> Button:
            return Button(words, lambda: (before(), action()), colour, size=20)

        answers = [
            button(words, partial(self.answer, n), look.GOLD if n == question.guess else look.SLATE)
            for n, words in enumerate(question.answers)
        ]
        if not self.enter:
            return answers
        # Of a gate's answers only the guess is shown, since the rest may be in a hand.
        if question.gate and question.guess is not None:
            return [answers[question.guess], button("Another card", self.enter, look.SLATE)]
        return [button("Name the card" if question.gate else "Answer", self.enter, look.GOLD)]


def question_line(asked: OpenQuestion) -> Widget:
    """A tap on its picture enlarges it, with any answers that the line has no room for."""
    app, tall, seen = asked.controls.app, look.portrait(), asked.picture
    enlarge = partial(app.show, _QuestionSheet(asked))
    buttons = asked.answers()
    if len(buttons) > _MOST_IN_LINE:
        kept = sorted(buttons, key=lambda each: each.colour != look.GOLD)[: _MOST_IN_LINE - 2]
        buttons = [*(each for each in buttons if each in kept), Button("More", enlarge, size=20)]
    for each in buttons:
        each.size_hint_x = 8 + min(len(each.text), 24)
    small = Icon("ask", look.GOLD, 44) if seen is None else PictureView(seen)
    picture = Tile("Look closer", enlarge, small, colour=look.NIGHT, pad=3, w=76)
    words = Text(asked.question.text, 23, look.GOLD, align="left", display=True)
    replay = asked.replay and Button("", asked.replay, look.BLUE, icon="play", name="Replay", w=50)
    later = Button("", asked.put_off, icon="close", name="Not now", w=50)
    answers = Row(*buttons, gap=5, grow=1 if tall else 2)
    if tall:
        line = Row(picture, Column(Row(words, replay, later, gap=5), answers, gap=4), gap=8)
    else:
        line = Row(picture, words, answers, replay, later, gap=8)
    return Panel(line, colour=look.WELL, rim=look.GOLD, lit=True, pad=6, h=news_height())


class _QuestionSheet(Sheet):
    def __init__(self, asked: OpenQuestion) -> None:
        super().__init__(asked.controls.app)
        self.title, self._asked = asked.question.text, asked

    def build(self) -> Widget:
        seen, buttons = self._asked.picture, self._asked.answers(self.close)
        answers = Grid(buttons, min(len(buttons), 2 if look.portrait() else 4), row=64, gap=8)
        self.wanted = (860, 96 + answers.height / look.u(1) + 420 * (seen is not None))
        return Column(None if seen is None else PictureView(seen), answers)
