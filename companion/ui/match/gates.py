"""Saying which card has been turned over."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from kivy.uix.widget import Widget

from companion.collection.sorts import summary
from companion.rules import GateCard, Reveal, RuleSet
from companion.rules.flow.revealing import revealable
from companion.rules.legal import UNLISTED_GATE
from companion.ui.kit import Button, Column, Grid, Menu, NumberSheet, Row, Scroll, Sheet, look
from companion.ui.kit.buttons import Action
from companion.ui.match.controls import Controls
from companion.ui.match.finding import FindSheet

_KINDS = ("gold", "silver", "copper")
_USUAL_HSP = (100, 200, 300, 400, 500)
_MOST_AT_HAND = 3


def _listed(controls: Controls, label: str) -> list[Reveal]:
    return [move for move in controls.offered(Reveal) if move.gate == label and move.card != UNLISTED_GATE]


def _deck_button(controls: Controls, move: Reveal, before: Action = lambda: None) -> Button:
    def reveal() -> None:
        before()
        controls.make(move)

    name, note = (move.card, "") if isinstance(move.card, str) else (move.card.name, summary(move.card))
    return Button(name, reveal, look.SLATE if move.owner else look.BLUE, note=move.owner or note, size=19)


def enter_numbers(controls: Controls, label: str) -> None:
    """Asks only what the game cannot: it asks for each bonus itself, when that matters."""
    game = controls.game
    gate = next(gate for gate in revealable(game) if gate.label == label)

    def reveal(**details: Any) -> None:
        mark = details.get("hsp") or details.get("kind")
        name = f"{game.seats[gate.laid_by].name}'s {f'{mark} ' if mark else ''}card"
        controls.make(Reveal(label, replace(UNLISTED_GATE, name=name, **details)))

    if game.rules.counts_hsp:
        controls.app.show(
            NumberSheet(
                controls.app, "The card's HSP", lambda hsp: reveal(hsp=hsp), usual=_USUAL_HSP, unit="HSP"
            )
        )
    elif game.rules is RuleSet.THREE_GATES and any(seat.support or seat.abilities for seat in game.seats):
        # Only a listed piece can depend on the colour.
        kinds = [
            (kind.title(), partial(reveal, kind=kind), {"colour": colour})
            for kind, colour in zip(_KINDS, look.METALS, strict=True)
        ]
        controls.app.show(Menu(controls.app, "Which colour is it?", kinds))
    else:
        reveal()


def find_gate(controls: Controls, label: str) -> None:
    controls.app.show(FindSheet(controls.app, GateCard, lambda card: controls.make(Reveal(label, card))))


def unlisted_buttons(controls: Controls, label: str, before: Action = lambda: None) -> list[Button]:
    def way(ask: Callable[[Controls, str], None]) -> None:
        before()
        ask(controls, label)

    return [
        Button("Type its numbers", partial(way, enter_numbers), look.GOLD, size=20),
        Button("Find it", partial(way, find_gate), icon="search"),
    ]


def gate_buttons(controls: Controls, label: str) -> list[Button]:
    """The quickest ways to name the card: those of its layer's deck, or else its numbers."""
    listed = _listed(controls, label)
    own = [move for move in listed if not move.owner]
    if not listed:
        return unlisted_buttons(controls, label)
    ask = partial(controls.app.show, GateSheet(controls, label))
    if not 0 < len(own) <= _MOST_AT_HAND:
        return [Button("Which card?", ask, look.GOLD, icon="ask")]
    return [*(_deck_button(controls, move) for move in own), Button("Another card", ask, size=19)]


class GateSheet(Sheet):
    def __init__(self, controls: Controls, label: str) -> None:
        super().__init__(controls.app)
        self.title, self._controls, self._label = f"What is card {label}?", controls, label

    def build(self) -> Widget:
        controls, columns = self._controls, 2 if look.portrait() else 3
        cards = [_deck_button(controls, move, self.close) for move in _listed(controls, self._label)]
        self.wanted = (780, 180 + 76 * -(-len(cards) // columns))
        return Column(
            Scroll(Grid(cards, columns, row=66)) if cards else None,
            Row(*unlisted_buttons(controls, self._label, self.close), h=70),
        )
