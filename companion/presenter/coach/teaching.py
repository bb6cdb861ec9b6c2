"""Lessons to page through, and whether the coach is wanted."""

from collections.abc import Sequence
from functools import partial

from companion.common.logs import passing_over
from companion.common.messages import say
from companion.history import History
from companion.presenter.base import Presenter
from companion.presenter.coach.lessons import Lesson, before_rolling, how_to_play
from companion.presenter.offers import Action, Item, Offers, item
from companion.presenter.sheets import LessonPage
from companion.presenter.views import Tone
from companion.rules import RuleSet
from companion.rules.house import HouseRules
from companion.rules.state import Game
from companion.store import Preferences, Store, StoreError

_SKIPPED = "coach skipped"
_REMEMBERED_GAMES = 200


def coach_wanted(store: Store, rules: RuleSet) -> bool:
    """Until a game of those rules has been finished, or the coach has been skipped in one."""
    played = (each.rules for each in History(store).recent(_REMEMBERED_GAMES) if each.finished)
    return rules not in Preferences(store).get(_SKIPPED, []) and rules not in played


def skip_coach(preferences: Preferences, rules: RuleSet) -> None:
    with passing_over(StoreError):
        preferences.set(_SKIPPED, sorted({*preferences.get(_SKIPPED, []), rules}))


def greet(screen: Presenter, game: Game, skip: Action) -> None:
    lessons = before_rolling(game.rules, len(game.seats), game.house)
    _Lessons(screen, game.rules, len(game.seats), lessons, item("skip", say("Skip the coach"), skip))


def explain(screen: Presenter, game: Game, coach_me: Action | None) -> None:
    lessons = how_to_play(game.rules, len(game.seats), game.house)
    _Lessons(
        screen, game.rules, len(game.seats), lessons, coach_me and item("coach", say("Coach us"), coach_me)
    )


def offer_to_explain(screen: Presenter) -> None:
    items = [
        item(
            each,
            each.called,
            partial(_Lessons, screen, each, 2, how_to_play(each, 2, HouseRules()), None),
            note=say("Gate Cards with HSP") if each.counts_hsp else say("Gate Cards without HSP"),
        )
        for each in RuleSet
    ]
    screen.menu(say("Which game?"), items)


class _Lessons:
    """`aside` is a further button, between Previous and Next."""

    def __init__(
        self, screen: Presenter, rules: RuleSet, players: int, lessons: Sequence[Lesson], aside: Item | None
    ) -> None:
        self._rules, self._players, self._lessons, self._aside, self._at = rules, players, lessons, aside, 0
        screen.show(say("How to play {game}", game=rules.called), self._body)

    def _body(self, offers: Offers) -> LessonPage:
        at, last = self._at, self._at + 1 == len(self._lessons)
        back, label = partial(self._turn, at - 1) if at else None, say("Let's roll!") if last else say("Next")
        return LessonPage(
            self._lessons[at],
            self._rules,
            self._players,
            (at + 1) / len(self._lessons),
            offers("previous", "", back, stays=True, icon="back", name=say("Previous")),
            offers.all([self._aside])[0] if self._aside else None,
            offers("next", label, partial(self._turn, at + 1), stays=not last, tone=Tone.GO, icon="next"),
        )

    def _turn(self, at: int) -> None:
        self._at = at
