"""The line that tells what the last move did, or gives the coach's next sentence."""

from collections.abc import Sequence
from functools import partial

from kivy.uix.widget import Widget

from companion.live.session import TROUBLE
from companion.rules import RuleSet
from companion.ui.coach.drawings import Drawing
from companion.ui.coach.lessons import Lesson
from companion.ui.kit import Button, Column, Icon, Menu, Panel, Row, Text, look
from companion.ui.kit.buttons import Action
from companion.ui.match.controls import Controls
from companion.ui.match.plays import PlaySheet


def news_height() -> float:
    return 114 if look.portrait() else 70


class News(Row):
    """It is the same size with the coach as without, so that skipping it moves nothing."""

    def __init__(self, controls: Controls, said: Sequence[str], tip: Lesson | None, skip: Action) -> None:
        # The coach speaks for the moves, so only what puts them right is added to its sentence.
        said = [words for words in said if not tip or words.startswith(("Correction", TROUBLE))]
        self._said = ". ".join(words.rstrip(".") for words in said[-3:]).replace("!.", "!")
        self._words = Text("", 15, look.GOLD, align="left", h=0) if tip else Text("", 21)
        self._coached = bool(tip)
        self.warn("")
        body: Widget = self._words
        if tip:
            body = Panel(
                Drawing(tip.drawing, controls.game.rules, len(controls.game.seats), w=96),
                Column(Text(tip.words, 21, align="left"), self._words, gap=0, pad=2),
                Button("Skip", skip, name="Skip the coach", size=17, w=60, h=50),
                orientation="horizontal",
                colour=look.WELL,
                rim=look.GREEN,
                pad=4,
            )
        super().__init__(others_button(controls), _power_level(controls), body, h=news_height(), gap=8)

    def warn(self, note: str) -> None:
        """While there is a note, it is shown below the news."""
        self._words.show(note if note and self._coached else f"{self._said}\n{note}".strip())
        if self._coached:
            self._words.height = look.u(34 if look.portrait() else 20) * bool(self._words.text)


def _power_level(controls: Controls) -> Widget | None:
    if controls.game.rules is not RuleSet.THREE_GATES:
        return None
    number = Text(str(controls.game.power_level), 30, look.GOLD, display=True)
    level = Row(Icon("bolt", look.GOLD, 24), number, gap=0)
    return Panel(level, Text("Power Level", 14, h=18), pad=4, gap=0, w=84, h=64)


def others_button(controls: Controls) -> Widget | None:
    """The battle page has no panel for those who are not fighting, and some cards are played at any time."""
    game, app = controls.game, controls.app
    if not game.battle or len(game.seats) == 2:
        return None
    entries = [
        (
            seat.name,
            lambda number=number: app.show(PlaySheet(controls, number)),
            {"colour": controls.sides.colour(number), "icon": controls.sides.badge(number)},
        )
        for number, seat in enumerate(game.seats)
        if game.battle.side_of(number) is None
    ]
    ask = entries[0][1] if len(entries) == 1 else partial(app.show, Menu(app, "Who plays a card?", entries))
    return Button(
        "Others", None if game.choice else ask, look.BLUE, note="play a card", name="Others play", w=100, h=64
    )
