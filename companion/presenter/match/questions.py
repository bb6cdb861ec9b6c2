"""An unsure call, with its picture and one-tap answers."""

from collections.abc import Callable
from functools import partial

from companion.common.messages import say
from companion.presenter.match.calls import replayer
from companion.presenter.match.moves import Moves
from companion.presenter.match.photos import readable
from companion.presenter.match.views import QuestionLine
from companion.presenter.offers import Action, Offers, item
from companion.presenter.sheets import CloseLook
from companion.presenter.views import Tone
from companion.referee.wording import Question

_MOST_IN_LINE = 5


def question_line(
    offers: Offers,
    moves: Moves,
    question: Question,
    answer: Callable[[int], object],
    enter: Action,
    put_off: Action,
) -> QuestionLine:
    """`enter` opens the keys, where the answer may be a card or a number. The referee's guess is gold."""
    face = readable(moves.match.state.faces.get(question.gate or ""))
    picture = question.picture if face is None else face
    items = [
        item(f"answer/{n}", words, partial(answer, n), tone=Tone.MAIN if n == question.guess else Tone.PLAIN)
        for n, words in enumerate(question.answers)
    ]
    if question.gate and question.asked_in and question.guess is not None:
        # Of a gate's answers only the guess is shown, since the rest may be in a hand.
        items = [items[question.guess], item("answer/other", say("Another card"), enter)]
    elif question.asked_in:
        items = [
            item(
                "answer/other",
                say("Name the card") if question.gate else say("Answer"),
                enter,
                tone=Tone.MAIN,
            )
        ]

    def enlarge() -> None:
        moves.screen.show(question.text, lambda sheet: CloseLook(sheet.picture(picture), sheet.all(items)))

    in_line = items
    if len(items) > _MOST_IN_LINE:
        kept = sorted(items, key=lambda each: each.control.tone != Tone.MAIN)[: _MOST_IN_LINE - 2]
        in_line = [*(each for each in items if each in kept), item("answer/more", say("More"), enlarge)]
    replay = replayer(moves, question.t, question.text)
    return QuestionLine(
        question.text,
        offers.picture(picture),
        offers("question/closer", "", enlarge, name=say("Look closer")),
        offers.all(in_line),
        replay and offers("question/replay", "", replay, tone=Tone.PLAY, icon="play", name=say("Replay")),
        offers("question/later", "", put_off, icon="close", name=say("Not now")),
    )
