"""The line that tells what the last move did, or gives the coach's next sentence."""

from kivy.uix.widget import Widget

from companion.common.messages import Words, joined, say
from companion.presenter.match.views import MatchView
from companion.ui.coach.drawings import Drawing
from companion.ui.kit import Column, Icon, Panel, Row, Text, look
from companion.ui.presented.sender import Sender


def news_height() -> float:
    return 114 if look.portrait() else 70


class NewsRow(Row):
    """It is the same size with the coach as without, so that skipping it moves nothing."""

    def __init__(self, view: MatchView, sender: Sender, others: Widget | None) -> None:
        news, board = view.news, view.board
        self._said, self._coached = news.said, bool(news.tip)
        self._words = Text("", 15, look.GOLD, align="left", h=0) if news.tip else Text("", 21)
        self._note: Words | None = None
        self.warn("")
        body: Widget = self._words
        if news.tip:
            body = Panel(
                Drawing(news.tip.drawing, board.rules, len(board.seats), w=96),
                Column(Text(news.tip.words, 21, align="left"), self._words, gap=0, pad=2),
                sender.maybe(news.skip, size=17, w=72, h=50),
                orientation="horizontal",
                colour=look.WELL,
                rim=look.GREEN,
                pad=4,
            )
        super().__init__(others, _power_level(news.power_level), body, h=news_height(), gap=8)

    def warn(self, note: Words) -> None:
        """While there is a note, it is shown below the news."""
        if note != self._note:
            self._note = note
            self._words.show(note if note and self._coached else joined((self._said, note), "\n"))
            if self._coached:
                self._words.height = look.u(34 if look.portrait() else 20) * bool(self._words.text)


def _power_level(level: int | None) -> Widget | None:
    if level is None:
        return None
    figure = Row(Icon("bolt", look.GOLD, 24), Text(str(level), 30, look.GOLD, display=True), gap=0)
    return Panel(figure, Text(say("Power Level"), 14, h=18), pad=4, gap=0, w=120, h=64)
