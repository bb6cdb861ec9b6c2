"""Entering toys before a game, for those who want to: one after another."""

from dataclasses import replace
from functools import partial
from typing import Any

from kivy.uix.widget import Widget

from companion import catalogue
from companion.presenter.lineup import LineUp, is_blank
from companion.rules import Attribute, Bakugan, RuleSet, Treatment
from companion.rules.effects.toys import described
from companion.ui.kit import Button, Menu, MenuEntry, NameSheet, NumberSheet, Row, Shell, look
from companion.ui.match.photos import Photos
from companion.ui.match.toy_form import ToyForm


class ToySheet(ToyForm):
    """A `slot` past the last is for one more toy."""

    def __init__(self, app: Shell, lineup: LineUp, seat: int, slot: int) -> None:
        self._lineup, self._seat, self._slot = lineup, seat, slot
        player = lineup.players[seat]
        toy = player.bakugan[slot] if slot < len(player.bakugan) else lineup.new_toy(seat)
        self._new, self._removable = is_blank(toy), slot < len(player.bakugan) > 1
        super().__init__(app, f"Bakugan {slot + 1} of {player.name}", toy, Photos(app.store).of(toy))

    def actions(self) -> list[Widget]:
        remove = partial(self.finish, self._put, None)
        return [Button("", remove, look.RED, icon="bin", name="Remove", w=56)] * self._removable

    def more(self) -> Widget:
        name = "Add a name" if self.toy.nameless else self.toy.name
        special = Button("Special", self._ask_special, icon="star", size=18)
        return Row(
            Button(name, self._ask_name, icon="pencil", size=18, grow=1.5),
            None if self._lineup.rules.counts_hsp else special,
            h=54,
        )

    def keep(self, attribute: Attribute | None, g: int | None) -> None:
        self._put(described(self.toy, attribute, g))
        if self._new and (attribute or g) and (blank := self._lineup.next_blank()):
            self.app.show(ToySheet(self.app, self._lineup, *blank))

    def _put(self, toy: Bakugan | None) -> None:
        self._lineup.set_toy(self._seat, self._slot, toy)
        self.app.page.refresh()

    def _set(self, detail: str, value: Any) -> None:
        self.toy = replace(self.toy, **{detail: value})
        self.refresh()

    def _ask_name(self) -> None:
        def named(typed: str) -> None:
            if typed or not self.toy.nameless:
                self._set("name", typed or self._lineup.new_toy(self._seat).name)

        name = "" if self.toy.nameless else self.toy.name
        self.app.show(NameSheet(self.app, "What is it called?", named, catalogue.toy_names, name))

    def _ask_special(self) -> None:
        toy = self.toy
        entries: list[MenuEntry]
        if self._lineup.rules is RuleSet.LIFE_GAUGE:
            entries = [
                (f"Defense: {toy.defense}", partial(self._ask_number, "Defense", "defense"), {}),
                (
                    f"Energy: {toy.energy or 'none'}",
                    partial(self._ask_number, "Energy, or 0 for none", "energy"),
                    {},
                ),
            ]
        else:
            entries = [
                ((each or "plain").title(), partial(self._treat, each), {"lit": each is toy.treatment})
                for each in (None, *Treatment)
            ]
        self.app.show(Menu(self.app, "What is special about it?", entries))

    def _treat(self, treatment: Treatment | None) -> None:
        self._set("treatment", treatment)
        if treatment is Treatment.DOUBLE_STRIKE:
            self._ask_number("Its hidden G", "hidden_g")

    def _ask_number(self, title: str, detail: str) -> None:
        usual = getattr(Bakugan, detail)
        now = getattr(self.toy, detail)
        self.app.show(NumberSheet(self.app, title, lambda value: self._set(detail, value or usual), now))
