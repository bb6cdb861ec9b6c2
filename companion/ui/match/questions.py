"""An unsure call, with its picture and one-tap answers. It takes the news line's place, and moves nothing."""

from kivy.uix.widget import Widget

from companion.presenter.match.views import QuestionLine
from companion.ui.kit import Column, Icon, Panel, PictureView, Row, Text, Tile, look
from companion.ui.match.news import news_height
from companion.ui.presented.sender import Sender


def question_line(question: QuestionLine, sender: Sender) -> Widget:
    """A tap on its picture enlarges it, with any answers that the line has no room for."""
    tall, seen = look.portrait(), sender.picture(question.picture)
    buttons = [sender.button(each, size=20) for each in question.answers]
    for each in buttons:
        each.size_hint_x = 8 + min(len(each.text), 24)
    small = Icon("ask", look.GOLD, 44) if seen is None else PictureView(seen)
    picture = Tile(
        question.closer.name, sender.action(question.closer), small, colour=look.NIGHT, pad=3, w=76
    )
    words = Text(question.text, 23, look.GOLD, align="left", display=True)
    replay, later = sender.maybe(question.replay, w=50), sender.button(question.later, w=50)
    answers = Row(*buttons, gap=5, grow=1 if tall else 2)
    if tall:
        line = Row(picture, Column(Row(words, replay, later, gap=5), answers, gap=4), gap=8)
    else:
        line = Row(picture, words, answers, replay, later, gap=8)
    return Panel(line, colour=look.WELL, rim=look.GOLD, lit=True, pad=6, h=news_height())
