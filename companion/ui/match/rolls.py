"""Calling a roll by touch."""

from dataclasses import replace
from functools import partial
from typing import Any

from kivy.uix.widget import Widget

from companion.referee.readings.unseen import miss_tells_nothing
from companion.rules import Bakugan, Roll
from companion.ui.kit import Button, Column, Grid, Menu, NumberSheet, Row, Scroll, Sheet, Switch, Text, look
from companion.ui.kit.buttons import Action
from companion.ui.match.controls import Controls
from companion.ui.words import toy_words


def toy_button_options(toy: Bakugan, name: str) -> tuple[str, dict[str, Any]]:
    text, note = toy_words(toy)
    return text, {"badge": toy.colour or "unknown", "note": note, "name": name}


def misses(controls: Controls, player: str = "") -> list[Roll]:
    """One roll for each toy that a player may shoot: by default, the one whose turn it is."""
    player = player or controls.game.seats[controls.game.turn].name
    return [roll for roll in controls.offered(Roll) if roll.gate is None and roll.player == player]


def call(controls: Controls, toy: str | None, gate: str | None) -> None:
    """Makes that roll, first asking which toy it was unless that is known or the rules do not care."""
    rolls = [replace(roll, gate=gate) for roll in misses(controls) if toy in (None, roll.bakugan)]
    rolls = [
        roll for n, roll in enumerate(rolls) if not any(_alike(controls, roll, each) for each in rolls[:n])
    ]
    if len(rolls) == 1 or (gate is None and miss_tells_nothing(controls.game)):
        controls.make(rolls[0])
        return
    entries = [
        (text, controls.maker(roll), options)
        for roll in rolls
        for text, options in [toy_button_options(controls.toy_of(roll), roll.bakugan)]
    ]
    controls.app.show(Menu(controls.app, "Which one stood?" if gate else "Which one missed?", entries))


def _alike(controls: Controls, *rolls: Roll) -> bool:
    """Toys with no name, colour or G cannot be told apart."""
    return not any(toy.colour or toy.g or not toy.nameless for toy in map(controls.toy_of, rolls))


class RollSheet(Sheet):
    """Everything about one roll: knock-offs and Power Stands, or a wrong call put right."""

    def __init__(self, controls: Controls, title: str, roll: Roll) -> None:
        super().__init__(controls.app)
        self.title, self._controls, self._roll = title, controls, roll

    def build(self) -> Widget:
        self.wanted = (580, 860) if look.portrait() else (860, 580)
        controls, roll, columns = self._controls, self._roll, 3 if look.portrait() else 5
        toys = []
        for each in misses(controls, roll.player):
            text, options = toy_button_options(controls.toy_of(each), each.bakugan)
            toys.append(
                self._option(
                    text, each.bakugan == roll.bakugan, partial(self._set, bakugan=each.bakugan), **options
                )
            )
        places = [
            self._option(f"Card {label}" if label else "Miss", label == roll.gate, partial(self._land, label))
            for label in (*(gate.label for gate in controls.game.field), None)
        ]
        refusal = controls.refusal(roll)
        return Column(
            Scroll(
                Text("Which Bakugan?", 18, look.DIM, align="left", h=24),
                Grid(toys, 3, row=64),
                Text("Where did it stop?", 18, look.DIM, align="left", h=24),
                Grid(places, columns, row=56),
                *self._knocks(),
                self._power(),
                gap=8,
            ),
            Row(
                Text(refusal or "", 17, look.GOLD, align="left", grow=2),
                Button(
                    "OK", None if refusal else partial(self.finish, controls.make, roll), look.GREEN, size=26
                ),
                h=60,
            ),
        )

    def _option(self, text: str, chosen: bool, action: Action, **options: Any) -> Button:
        return Button(text, action, look.GOLD if chosen else look.SLATE, **options)

    def _driven_off(self) -> set[str]:
        roll = self._roll
        return {*roll.knocked, *([roll.gate] if roll.knock_off and roll.gate else [])}

    def _knocks(self) -> list[Widget]:
        game, off = self._controls.game, self._driven_off()
        switches: list[Widget] = []
        for gate in game.field:
            if not self._controls.refusal(
                replace(self._roll, gate=None, knock_off=False, knocked=(gate.label,), power=0)
            ):
                whom = game.whose(gate.standing) if gate.standing else "the rival"
                knock = partial(self._knock, gate.label)
                switches.append(Switch(f"It knocked {whom} off card {gate.label}", gate.label in off, knock))
        return switches

    def _power(self) -> Widget | None:
        if self._controls.refusal(replace(self._roll, power=1)):
            return None
        pad = NumberSheet(
            self.app, "Power Stand", lambda power: self._set(power=power), self._roll.power, unit="G"
        )
        note = f"+{self._roll.power} G" if self._roll.power else ""
        return Button("Power Stand", partial(self.app.show, pad), icon="bolt", note=note, h=64)

    def _knock(self, label: str, on: bool) -> None:
        self._place(self._roll.gate, self._driven_off() | {label} if on else self._driven_off() - {label})

    def _land(self, label: str | None) -> None:
        self._place(label, self._driven_off())

    def _place(self, label: str | None, off: set[str]) -> None:
        power = self._roll.power if label else 0
        self._set(gate=label, knock_off=label in off, knocked=tuple(sorted(off - {label})), power=power)

    def _set(self, **changes: Any) -> None:
        self._roll = replace(self._roll, **changes)
        self.refresh()
