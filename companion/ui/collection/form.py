"""A form for one piece, beside its photo or its likeness. Each thing about it is a button."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from kivy.uix.widget import Widget

from companion import catalogue
from companion.collection import Sort
from companion.collection.columns import ABILITY_KINDS, GATE_KINDS, cells_of, piece_from
from companion.common.messages import Words, joined, say
from companion.presenter.pieces import amounts_of
from companion.rules import AbilityCard, Attribute, Bakugan, GateCard, SupportKind, SupportPiece, Treatment
from companion.rules.effects.parser import LONGEST
from companion.rules.effects.wording import card_text, catalogue_note, in_words
from companion.rules.pieces import UNREAD, Piece, called, plain
from companion.ui.collection.effect import EffectSheet
from companion.ui.collection.form_fields import asked, part
from companion.ui.collection.multiple_choice import SeveralSheet, choice_name, looks_of
from companion.ui.kit import (
    Button,
    Column,
    Grid,
    Icon,
    Likeness,
    Menu,
    NameSheet,
    NumberSheet,
    Photo,
    Row,
    Sheet,
    Shell,
    Text,
    TextSheet,
    Tile,
    look,
)
from companion.ui.kit.wording import brief, shown
from models.pictures import Picture

_SIX = tuple(map(str, Attribute))
_NUMBERS = ("g", "hsp", "hidden_g", "defense", "energy", "power_level", "level", "charge", "delay", *_SIX)
_SEVERAL = {"inside": _SIX, "gates": GATE_KINDS}
_KINDS: dict[Sort, Sequence[str]] = {
    Sort.GATE: (*GATE_KINDS, "normal", "character", "command", "special"),
    Sort.ABILITY: ABILITY_KINDS,
    Sort.SUPPORT: tuple(SupportKind),
}
_CHOICES = {"attribute": _SIX, "highlight": _SIX, "treatment": tuple(Treatment), "twice": ("yes",)}
_MOST_ABILITIES = 6


def _spelt(value: str) -> Words:
    if value in tuple(SupportKind):
        return SupportKind(value).label
    return say("Yes") if value in ("True", "yes") else joined(map(choice_name, value.split("/")))


class Form(Sheet):
    """`doubtful` names the bonuses that a scan was unsure of."""

    of_support = False  # It is an ability on a support piece's Reference Card.

    def __init__(
        self, app: Shell, piece: Piece, photo: Picture | None = None, doubtful: Collection[str] = ()
    ) -> None:
        super().__init__(app)
        self.piece, self.photo, self.sort, self._doubtful = piece, photo, Sort.of(piece), set(doubtful)

    def foot(self) -> list[Widget]:
        """The buttons beside More."""
        raise NotImplementedError

    def below_picture(self) -> Widget | None:
        return None

    def keep_photo(self, photo: Picture) -> None:
        self.photo = photo

    def build(self) -> Widget:
        piece, tall = self.piece, look.portrait()
        self.wanted = (620, 1004) if tall else (1004, 580)
        room: dict[str, Any] = {"h": 400} if tall else {"w": 420 if self.sort is Sort.BAKUGAN else 310}
        likeness = Likeness(piece) if self.photo is None else Photo(self.photo, self.keep_photo)
        picture = Column(likeness, self.below_picture(), **room)
        main, _ = asked(piece, of_support=self.of_support)
        rows = [Grid([self._button(name) for name in main], 2 if len(main) in (2, 4) else 3, gap=8)]
        if isinstance(piece, GateCard | AbilityCard):
            rows += [Grid([self._bonus(*each) for each in amounts_of(piece).items()], 3, gap=8, grow=2)]
            rows += [self._what_it_does(piece)]
        elif isinstance(piece, SupportPiece):
            rows += [self._abilities(piece)]
        foot = Row(Button(say("More"), self._more, icon="sliders"), *self.foot(), h=66, gap=8)
        return (Column if tall else Row)(picture, Column(*rows, foot), gap=16)

    def _cells(self) -> dict[str, str]:
        return {name: str(value) for name, value in cells_of(self.piece).items()}

    def _value(self, name: str) -> Words:
        value = self._cells().get(name, "")
        if not value or (value == "0" and isinstance(self.piece, Bakugan) and name == "g"):
            return say("Normal") if (name, self.sort) == ("kind", Sort.GATE) else part(self.piece, name).unset
        if name in ("text", "doubles") and value == UNREAD:
            return say("Not known yet")
        if name in ("kind", *_CHOICES, *_SEVERAL):
            return _spelt(value)
        return value.removeprefix("#") if name == "number" else called(value) if name == "name" else value

    def _button(self, name: str) -> Button:
        value, label = self._value(name), part(self.piece, name).label
        options = looks_of(plain(str(value))) if name in ("kind", "attribute") else {}
        options |= {"colour": look.GOLD, "lit": True} if value == "?" and name == "g" else {}
        size = 24 if self.sort.is_card else 34
        return Button(value, partial(self._ask, name), note=label, name=label, size=size, **options)

    def _bonus(self, attribute: Attribute, amount: str) -> Button:
        unsure = amount == "?" or attribute in self._doubtful
        colour = look.GOLD if unsure else look.mix(look.ATTRIBUTES[attribute], look.PANEL, 0.72)
        ask = partial(self._ask, attribute)
        return Button(amount or "\N{EN DASH}", ask, colour, badge=attribute, name=attribute.title(), size=28)

    def _what_it_does(self, card: GateCard | AbilityCard) -> Widget:
        gate = isinstance(card, GateCard)
        species = card.doubles if isinstance(card, GateCard) else None
        whom = say("One species") if species == UNREAD else species
        doubles = say("{species} counts its bonus twice.", species=whom) if species else ""
        is_listed = catalogue.is_automatic(card) and card == catalogue.numbered(card.number or "")
        words = (
            (card_text(card) if is_listed else "") or in_words(card.effect, on_gate=gate) or card_text(card)
        )
        if not words and card.text == UNREAD:
            words = say("Not known yet. It is asked in its next battle.")
        words = joined((doubles, words), " ") or say("If it does more than add G, tap here.")
        doubt = catalogue_note(catalogue.doubt(card))
        return Tile(
            "What it does",
            lambda: self.app.show(
                EffectSheet(self.app, card.effect, partial(self._change, "effect"), on_gate=gate)
            ),
            Column(
                Text(words, 19, align="left"),
                Text(doubt, 16, look.GOLD, align="left") if doubt else None,
                gap=0,
            ),
            Icon("pencil", look.DIM),
            orientation="horizontal",
            colour=look.NIGHT,
            pad=10,
            h=136 if doubt else 112,
        )

    def _abilities(self, piece: SupportPiece) -> Widget:
        def edit(at: int, ability: AbilityCard) -> None:
            self.app.show(
                _AbilityForm(self.app, ability, self.photo, partial(keep, at), at < len(piece.abilities))
            )

        def keep(at: int, ability: AbilityCard | None) -> None:
            kept = (*piece.abilities[:at], *([ability] if ability else []), *piece.abilities[at + 1 :])
            self.piece = replace(piece, abilities=kept)
            self.refresh()

        count = len(piece.abilities)
        buttons = [
            Button(each.name, partial(edit, at, each), look.BLUE, badge=each.attribute or "", size=19)
            for at, each in enumerate(piece.abilities)
        ]
        if count < _MOST_ABILITIES:
            new = partial(edit, count, AbilityCard(shown(say("Ability {g}", g=count + 1))))
            buttons.append(Button(say("Add an ability"), new, look.WELL, icon="plus", size=19))
        grid = Grid(buttons, max(3, -(-len(buttons) // 2)), row=62, gap=8)
        heading = Text(say("The abilities on its Reference Card"), 18, look.DIM, align="left", h=26)
        return Column(heading, grid, gap=4, h=30 + grid.height / look.u(1))

    def _more(self) -> None:
        entries = [
            (part(self.piece, name).label, partial(self._ask, name), {"note": brief(self._value(name), 30)})
            for name in asked(self.piece, of_support=self.of_support)[1]
        ]
        self.app.show(Menu(self.app, called(self.piece.name), entries))

    def _ask(self, name: str) -> None:
        app, now, change = self.app, self._cells().get(name, ""), partial(self._change, name)
        title = (
            say("Its {attribute} bonus?", attribute=name.title())
            if name in _SIX
            else part(self.piece, name).question
        )
        choices = _KINDS.get(self.sort) if name == "kind" else _CHOICES.get(name)
        if name in _NUMBERS:
            value, bonus = int(now) if now.lstrip("-").isdigit() else None, name in _SIX
            photo: dict[str, Any] = {"photo": self.photo, "turned": self.keep_photo}
            app.show(NumberSheet(app, title, change, value, badge=name * bonus, signed=bonus, **photo))
        elif several := _SEVERAL.get(name):
            app.show(
                SeveralSheet(app, title, several, lambda held: change("/".join(held)), plain(now).split("/"))
            )
        elif choices:
            entries = [(_spelt(each), partial(change, each), looks_of(each)) for each in choices]
            if (name, self.sort) == ("attribute", Sort.BAKUGAN):
                entries.append((say("Not known"), partial(change, ""), {}))
            elif name != "kind":
                entries.append((part(self.piece, name).unset, partial(change, ""), {}))
            app.show(Menu(app, title, entries))
        else:
            app.show(self._for_words(name, title, now))

    def _for_words(self, name: str, title: Words, now: str) -> Sheet:
        app, change = self.app, partial(self._change, name)
        if (name, self.sort) == ("name", Sort.SUPPORT):
            return NameSheet(
                app, title, self._name_support, partial(catalogue.toy_names, kind="support"), now
            )
        if name in ("doubles", "on") or (name, self.sort) == ("name", Sort.BAKUGAN):
            return NameSheet(app, title, change, catalogue.toy_names, now)
        sheet = TextSheet(app, title, change, now.removeprefix("#"), LONGEST if name == "text" else 60)
        sheet.is_name = name == "name"
        return sheet

    def _name_support(self, name: str) -> None:
        self._change("name", name)
        if kind := catalogue.support_kind(name):
            self._change("kind", kind)

    def _change(self, name: str, value: object) -> None:
        if name == "name" and not value:
            return
        unset = value == 0 and name not in (*_SIX, "charge") and (name, self.sort) != ("g", Sort.BAKUGAN)
        was = self._cells()
        cell = "" if unset else f"#{value}" if name == "number" and value else str(value)
        self.piece, _ = piece_from(was | {name: cell}, self.piece.name, whole=True)
        self._doubtful.discard(name)
        self.refresh()
        # A new card's six bonuses are typed one after another.
        if was.get(name) == "?" and (unknown := [each for each in _SIX if self._cells().get(each) == "?"]):
            self._ask(unknown[0])


class _AbilityForm(Form):
    title = say("An ability")
    of_support = True

    def __init__(
        self,
        app: Shell,
        ability: AbilityCard,
        photo: Picture | None,
        done: Callable[[AbilityCard | None], object],
        kept: bool,
    ) -> None:
        super().__init__(app, ability, photo)
        self._done, self._kept = done, kept

    def foot(self) -> list[Widget]:
        remove = Button(
            say("Remove"),
            partial(self.finish, self._done, None) if self._kept else None,
            look.RED,
            icon="bin",
        )
        return [
            remove,
            Button(
                say("Done"), partial(self.finish, self._done, self.piece), look.GREEN, icon="tick", size=28
            ),
        ]
