"""Asking for a number that is printed on a toy or a card."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from companion.common.messages import Words, say
from companion.presenter.base import Presenter
from companion.presenter.coach.lessons import WHAT_BOOST, WHERE_BONUS, WHERE_G, WHERE_HSP, Lesson
from companion.presenter.offers import Action, Offers, item
from companion.presenter.sheets import NumberEntry
from companion.presenter.views import Tone


@dataclass(frozen=True)
class Printed:
    """A number outside `likely` is asked about, since a slip of one key decides a battle."""

    unit: str
    likely: tuple[int, int]
    lesson: Lesson
    usual: tuple[int, ...] = ()


G_POWER = Printed("G", (100, 1500), WHERE_G)
HSP = Printed("HSP", (0, 1000), WHERE_HSP, (100, 200, 300, 400, 500))
BONUS = Printed("G", (-500, 500), WHERE_BONUS, (0, 50, 100, 150, 200))
BOOST = Printed("G", (-1000, 1000), WHAT_BOOST, (50, 100, 150, 200))
ADJUSTMENT = replace(BOOST, usual=(-100, -50, 50, 100, 200))


def queried(screen: Presenter, printed: Printed, number: int, keep: Action) -> None:
    """Does `keep` at once, or for an unlikely number, when the players say that it is right."""
    least, most = printed.likely
    if least <= number <= most:
        keep()
        return
    screen.notice(
        say("Is it really {number} {unit}?", number=number, unit=printed.unit),
        say(
            "That is unusual: nearly all are from {least} to {most}. Have another look.",
            least=least,
            most=most,
        ),
        item("again", say("Type it again"), lambda: None, tone=Tone.MAIN),
        item("keep", say("Yes, it is"), keep),
    )


def ask_printed(
    screen: Presenter, title: Words, printed: Printed, done: Callable[[int], object], badge: str = ""
) -> None:
    def keep(number: int) -> None:
        screen.close_sheet()
        done(number)

    def entered(number: int) -> None:
        queried(screen, printed, number, partial(keep, number))

    def body(offers: Offers) -> NumberEntry:
        command, signed = offers.entry("number", int, entered, stays=True), printed.likely[0] < 0
        return NumberEntry(
            command, None, printed.unit, signed, usual=printed.usual, badge=badge, lesson=printed.lesson
        )

    screen.show(title, body)
