"""A toy's attribute and G: typed before a game, or put right in the middle of one."""

from collections.abc import Callable
from functools import partial

from kivy.uix.widget import Widget

from companion.rules import Amend, Attribute, Bakugan
from companion.rules.naming import short_name
from companion.ui.kit import Button, Column, Grid, Menu, NumberPad, Photo, Row, Sheet, Shell, look
from companion.ui.match.controls import Controls
from companion.ui.match.printed_numbers import G_POWER, queried
from companion.ui.match.seats import toy_places
from models.pictures import Picture


def attribute_buttons(chosen: Attribute | None, choose: Callable[[Attribute], object]) -> list[Button]:
    return [
        Button(
            each.title(),
            partial(choose, each),
            look.GOLD if each is chosen else look.SLATE,
            badge=each,
            lit=each is chosen,
            size=20,
        )
        for each in Attribute
    ]


class ToyForm(Sheet):
    """Either may be left out, to be asked for in the toy's first battle."""

    def __init__(self, app: Shell, title: str, toy: Bakugan, photo: Picture | None = None) -> None:
        super().__init__(app)
        self.title, self.toy, self._photo, self._attribute = title, toy, photo, toy.colour
        self._pad: NumberPad | None = None

    def keep(self, attribute: Attribute | None, g: int | None) -> None:
        raise NotImplementedError

    def more(self) -> Widget | None:
        """What goes below the attributes."""
        return None

    def build(self) -> Widget:
        self.wanted = (580, 900) if look.portrait() else (900, 540)
        self._pad = self._pad or NumberPad(self._entered, self.toy.g, unit="G")
        if self._pad.parent:
            self._pad.parent.remove_widget(self._pad)  # What has been typed outlives a tap on an attribute.
        attributes = attribute_buttons(self._attribute, self._choose)
        photo = None if self._photo is None else Photo(self._photo)
        left = Column(photo, Grid(attributes, 3, row=62 if photo else None), self.more(), grow=1.1)
        return (Column if look.portrait() else Row)(left, self._pad, gap=18)

    def key(self, name: str) -> bool:
        return bool(self._pad and self._pad.key(name))

    def _choose(self, attribute: Attribute) -> None:
        self._attribute = attribute
        self.refresh()

    def _entered(self, g: int) -> None:
        self._pad, keep = None, partial(self.finish, self.keep, self._attribute, g or None)
        if g and g != self.toy.g:
            queried(self.app, G_POWER, g, keep)
        else:
            keep()


class AmendSheet(ToyForm):
    def __init__(self, controls: Controls, seat: int, toy: Bakugan) -> None:
        self._controls, self._player = controls, controls.game.seats[seat].player
        title = f"What is {self._player.name}'s {toy.species} really?"
        super().__init__(controls.app, title, toy, controls.photos.of(toy))

    def keep(self, attribute: Attribute | None, g: int | None) -> None:
        if (attribute, g or self.toy.g) != (self.toy.colour, self.toy.g):
            name = short_name(self.toy, self._player.bakugan)
            self._controls.make(Amend(self._player.name, name, attribute, g))


def offer_to_amend(controls: Controls) -> None:
    game, app = controls.game, controls.app
    entries = [
        (
            toy.label,
            lambda seat=seat, toy=toy: app.show(AmendSheet(controls, seat, toy)),
            {"badge": toy.colour or "unknown", "note": f"{game.seats[seat].name}'s, {place}"},
        )
        for seat in range(len(game.seats))
        for toy, place in toy_places(game, seat)
    ]
    app.show(Menu(app, "Which Bakugan is wrong?", entries))
