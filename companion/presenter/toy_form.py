"""A toy's attribute and G: typed before a game, or put right in the middle of one."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import partial

from companion.common.messages import Words
from companion.presenter.base import Presenter
from companion.presenter.offers import Offers
from companion.presenter.printed_numbers import G_POWER, queried
from companion.presenter.sheets import NumberEntry, ToyForm
from companion.presenter.views import Control, Tone
from companion.rules import Attribute, Bakugan
from models.pictures import Picture


def attribute_keys(
    offers: Offers, choose: Callable[[Attribute], object], chosen: Attribute | None = None
) -> tuple[Control, ...]:
    return tuple(
        offers(
            f"attribute/{each}",
            each.title(),
            partial(choose, each),
            stays=True,
            badge=each,
            tone=Tone.MAIN if each is chosen else Tone.PLAIN,
            lit=each is chosen,
        )
        for each in Attribute
    )


class ToyEntry(ABC):
    """Either may be left out, to be asked for in the toy's first battle."""

    def __init__(self, screen: Presenter, title: Words, toy: Bakugan, photo: Picture | None) -> None:
        self.screen, self.toy, self._photo, self._attribute = screen, toy, photo, toy.colour
        screen.show(title, self.body)

    @abstractmethod
    def keep(self, attribute: Attribute | None, g: int | None) -> None: ...

    def body(self, offers: Offers) -> ToyForm:
        g = NumberEntry(offers.entry("g", int, self._entered, stays=True), self.toy.g, "G")
        return ToyForm(attribute_keys(offers, self._choose, self._attribute), g, offers.picture(self._photo))

    def _choose(self, attribute: Attribute) -> None:
        self._attribute = attribute

    def _entered(self, g: int) -> None:
        def keep() -> None:
            self.screen.close_sheet()
            self.keep(self._attribute, max(g, 0) or None)

        if g and g != self.toy.g:
            queried(self.screen, G_POWER, g, keep)
        else:
            keep()
