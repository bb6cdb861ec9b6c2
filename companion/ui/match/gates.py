"""Saying which card has been turned over, without showing which others its owner holds."""

from dataclasses import replace
from functools import partial
from typing import Any

from kivy.uix.widget import Widget

from companion.rules import GateCard, Reveal, RuleSet
from companion.rules.flow.revealing import revealable
from companion.rules.legal import UNLISTED_GATE
from companion.rules.naming import named
from companion.rules.pieces import plain
from companion.rules.state import Seat
from companion.ui.kit import Button, Column, Grid, Photo, Sheet, look
from companion.ui.kit.buttons import Action
from companion.ui.match.card_search import FindSheet
from companion.ui.match.controls import Controls
from companion.ui.match.printed_numbers import HSP, PrintedSheet

_KINDS = ("gold", "silver", "copper")


def _layer(controls: Controls, label: str) -> Seat:
    game = controls.game
    return game.seats[next(gate.laid_by for gate in revealable(game) if gate.label == label)]


def _reveal(controls: Controls, label: str, card: GateCard) -> None:
    """As the card of a deck that lists it, its layer's before any other."""
    layer = _layer(controls, label)
    owner = next((seat for seat in (layer, *controls.game.seats) if card in seat.unseen), None)
    spelt = named(card, owner.player.gates + owner.unseen) if owner else card
    controls.make(Reveal(label, spelt, owner.name if owner and owner is not layer else None))


def _identify(controls: Controls, label: str, name: str, **mark: Any) -> None:
    """From any colour or HSP. The game then asks for each bonus that it needs and does not know."""
    layer, unlisted = _layer(controls, label), replace(UNLISTED_GATE, name=name, **mark)
    fits = [
        card
        for card in layer.unseen
        if all(plain(str(getattr(card, part))) == str(value) for part, value in mark.items())
    ]
    one_of_each = "kind" in mark and not controls.game.house.big_game
    only = len(fits) == 1 and (one_of_each or not layer.player.unlisted_gates)
    if only or all(card.nameless for card in fits):
        _reveal(controls, label, fits[0] if only else unlisted)
    else:
        _find(controls, label, partial(_reveal, controls, label, unlisted))


def _type_numbers(controls: Controls, label: str) -> None:
    if not controls.game.rules.counts_hsp:
        _identify(controls, label, "Gate Card")
        return
    photo, turned = controls.photos.face(label), partial(controls.photos.turn, label)

    def typed(hsp: int) -> None:
        _identify(controls, label, f"{hsp} HSP Card", hsp=hsp)

    controls.app.show(
        PrintedSheet(controls.app, "What HSP is printed on the card?", HSP, typed, photo=photo, turned=turned)
    )


def _find(controls: Controls, label: str, otherwise: Action | None = None) -> None:
    listed = [card for seat in controls.game.seats for card in seat.unseen]
    found = partial(_reveal, controls, label)
    controls.app.show(FindSheet(controls.app, GateCard, found, listed, otherwise))


def gate_buttons(controls: Controls, label: str, before: Action = lambda: None) -> list[Button]:
    """The quickest ways to name the card. None shows what else its owner holds."""

    def way(action: Action) -> Action:
        return lambda: (before(), action())

    if controls.game.rules is RuleSet.THREE_GATES:
        ways = [
            Button(name, way(partial(_identify, controls, label, f"{name} Card", kind=kind)), metal)
            for kind, metal in zip(_KINDS, look.METALS, strict=True)
            for name in [kind.title()]
        ]
    else:
        ways = [Button("Type its numbers", way(partial(_type_numbers, controls, label)), look.GOLD, size=20)]
    return [*ways, Button("Find it", way(partial(_find, controls, label)), icon="search", size=20)]


class GateSheet(Sheet):
    def __init__(self, controls: Controls, label: str) -> None:
        super().__init__(controls.app)
        self.title, self._controls, self._label = f"What is card {label}?", controls, label

    def build(self) -> Widget:
        photos, label = self._controls.photos, self._label
        ways, face = gate_buttons(self._controls, label, self.close), photos.face(label)
        self.wanted = (580, 180 if face is None else 580)
        photo = None if face is None else Photo(face, partial(photos.turn, label))
        return Column(photo, Grid(ways, len(ways), row=76))
