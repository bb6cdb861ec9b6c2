"""Lessons to page through, and whether the coach is wanted."""

from collections.abc import Sequence
from functools import partial

from kivy.uix.widget import Widget

from companion.common.logs import passing_over
from companion.history import History
from companion.rules import Game, HouseRules, RuleSet
from companion.store import StoreError
from companion.ui.coach.drawings import Drawing
from companion.ui.coach.lessons import Lesson, before_rolling, how_to_play
from companion.ui.kit import Bar, Button, Column, Gap, Menu, Row, Sheet, Shell, Text, look
from companion.ui.kit.buttons import Action

_SKIPPED = "coach skipped"
_REMEMBERED_GAMES = 200


def coach_wanted(app: Shell, rules: RuleSet) -> bool:
    """Until a game of those rules has been finished, or the coach has been skipped in one."""
    played = (each.rules for each in History(app.store).recent(_REMEMBERED_GAMES) if each.finished)
    return rules not in app.preferences.get(_SKIPPED, []) and rules not in played


def skip_coach(app: Shell, rules: RuleSet) -> None:
    with passing_over(StoreError):
        app.preferences.set(_SKIPPED, sorted({*app.preferences.get(_SKIPPED, []), rules}))


class _Lessons(Sheet):
    """`aside` is the words and action of a further button, between Previous and Next."""

    def __init__(
        self,
        app: Shell,
        rules: RuleSet,
        players: int,
        lessons: Sequence[Lesson],
        aside: tuple[str, Action] | None,
    ) -> None:
        super().__init__(app)
        self.title = f"How to play {rules.label}"
        self._rules, self._players, self._lessons, self._aside, self._at = rules, players, lessons, aside, 0

    def build(self) -> Widget:
        self.wanted = (580, 700) if look.portrait() else (860, 580)
        at, lesson, last = self._at, self._lessons[self._at], self._at + 1 == len(self._lessons)
        onward = self.close if last else partial(self._turn, at + 1)
        aside = self._aside
        return Column(
            Drawing(lesson.drawing, self._rules, self._players),
            Text(lesson.words, 28, h=110 if look.portrait() else 76),
            Bar((at + 1) / len(self._lessons), look.GREEN, h=10),
            Row(
                Button("", partial(self._turn, at - 1) if at else None, icon="back", name="Previous", w=72),
                Button(aside[0], partial(self.finish, aside[1]), size=19) if aside else Gap(),
                Button("Let's roll!" if last else "Next", onward, look.GREEN, icon="next", size=28, grow=1.4),
                h=64,
            ),
        )

    def _turn(self, at: int) -> None:
        self._at = at
        self.refresh()


def opening_lessons(app: Shell, game: Game, skip: Action) -> Sheet:
    lessons = before_rolling(game.rules, len(game.seats), game.house)
    return _Lessons(app, game.rules, len(game.seats), lessons, ("Skip the coach", skip))


def explain(app: Shell, game: Game, coach_me: Action | None) -> None:
    lessons = how_to_play(game.rules, len(game.seats), game.house)
    app.show(_Lessons(app, game.rules, len(game.seats), lessons, coach_me and ("Coach us", coach_me)))


def offer_to_explain(app: Shell) -> None:
    def show(rules: RuleSet) -> None:
        app.show(_Lessons(app, rules, 2, how_to_play(rules, 2, HouseRules()), None))

    entries = [
        (rules.label, partial(show, rules), {"note": f"Gate Cards with{'out' * (not rules.counts_hsp)} HSP"})
        for rules in RuleSet
    ]
    app.show(Menu(app, "Which game?", entries))
