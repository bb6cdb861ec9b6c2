"""Entering toys before a game, for those who want to: one after another."""

from dataclasses import replace
from functools import partial
from typing import Any

from companion import catalogue
from companion.common.messages import Words, say, say_as
from companion.presenter.base import Presenter
from companion.presenter.match.photos import Photos
from companion.presenter.offers import Offers, item
from companion.presenter.setup.lineup import LineUp, is_blank
from companion.presenter.sheets import TextEntry, ToyForm
from companion.presenter.toy_form import ToyEntry
from companion.presenter.views import Tone
from companion.rules import Attribute, Bakugan, RuleSet, Treatment
from companion.rules.effects.toys import described
from companion.store import Store

_MOST_NAMES, _LONGEST_NAME = 6, 60
TREATMENTS: dict[Treatment | None, Words] = {
    None: say_as("a finish", "Plain"),
    **{each: each.title() for each in Treatment},
    Treatment.OTHER: say_as("a finish", "Other"),
}


class LineUpToy(ToyEntry):
    """A `slot` past the last is for one more toy."""

    def __init__(self, screen: Presenter, store: Store, lineup: LineUp, seat: int, slot: int) -> None:
        self._store, self._lineup, self._seat, self._slot = store, lineup, seat, slot
        player = lineup.players[seat]
        toy = player.bakugan[slot] if slot < len(player.bakugan) else lineup.new_toy(seat)
        self._new, self._removable = is_blank(toy), slot < len(player.bakugan) > 1
        self._typed = ""
        title = say("Bakugan {number} of {player}", number=slot + 1, player=player.name)
        super().__init__(screen, title, toy, Photos(store).of(toy))

    def body(self, offers: Offers) -> ToyForm:
        name = say("Add a name") if self.toy.nameless else self.toy.name
        more = [offers("name", name, self._ask_name, stays=True, icon="pencil")]
        if not self._lineup.rules.counts_hsp:
            more.append(offers("special", say("Special"), self._ask_special, stays=True, icon="star"))
        remove = None
        if self._removable:
            remove = offers(
                "remove", "", partial(self._put, None), tone=Tone.STOP, icon="bin", name=say("Remove")
            )
        return replace(super().body(offers), more=tuple(more), remove=remove)

    def keep(self, attribute: Attribute | None, g: int | None) -> None:
        self._put(described(self.toy, attribute, g))
        if self._new and (attribute or g) and (blank := self._lineup.next_blank()):
            LineUpToy(self.screen, self._store, self._lineup, *blank)

    def _put(self, toy: Bakugan | None) -> None:
        self._lineup.set_toy(self._seat, self._slot, toy)

    def _set(self, detail: str, value: Any) -> None:
        self.toy = replace(self.toy, **{detail: value})

    def _ask_name(self) -> None:
        self._typed = was = "" if self.toy.nameless else self.toy.name

        def named(typed: str) -> None:
            if (name := " ".join(typed[:_LONGEST_NAME].split())) or not self.toy.nameless:
                self._set("name", name or self._lineup.new_toy(self._seat).name)

        def typing(typed: str) -> None:
            self._typed = typed

        def body(offers: Offers) -> TextEntry:
            names = catalogue.toy_names(self._typed)[:_MOST_NAMES] if self._typed.strip() else ()
            found = tuple(
                offers(f"name/{n}", e, partial(named, e), tone=Tone.PLAY) for n, e in enumerate(names)
            )
            typed = offers.entry("typed", str, typing, stays=True)
            return TextEntry(offers.entry("text", str, named), was, _LONGEST_NAME, typed, found)

        self.screen.show(say("What is it called?"), body)

    def _ask_special(self) -> None:
        toy = self.toy
        if self._lineup.rules is RuleSet.LIFE_GAUGE:
            energy = say("Energy: {energy}", energy=toy.energy or say("none"))
            items = [
                item(
                    "defense",
                    say("Defense: {defense}", defense=toy.defense),
                    partial(self._ask_number, say("Defense"), "defense"),
                ),
                item("energy", energy, partial(self._ask_number, say("Energy, or 0 for none"), "energy")),
            ]
        else:
            items = [
                item(each or "plain", words, partial(self._treat, each), lit=each is toy.treatment)
                for each, words in TREATMENTS.items()
            ]
        self.screen.menu(say("What is special about it?"), items)

    def _treat(self, treatment: Treatment | None) -> None:
        self._set("treatment", treatment)
        if treatment is Treatment.DOUBLE_STRIKE:
            self._ask_number(say("Its hidden G"), "hidden_g")

    def _ask_number(self, title: Words, detail: str) -> None:
        usual, now = getattr(Bakugan, detail), getattr(self.toy, detail)
        self.screen.ask_number(title, lambda value: self._set(detail, max(value, 0) or usual), now)
