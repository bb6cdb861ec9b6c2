"""Calling a roll by touch."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from companion.common.messages import Words, say
from companion.presenter.match.moves import Moves, card_named
from companion.presenter.offers import Action, Offers, item
from companion.presenter.pieces import toy_looks, toy_words
from companion.presenter.sheets import RollForm
from companion.presenter.views import Control, Tone
from companion.referee.readings.unseen import miss_tells_nothing
from companion.rules import Roll


def misses(moves: Moves, player: str = "") -> list[Roll]:
    """One roll for each toy that a player may shoot: by default, the one whose turn it is."""
    player = player or moves.game.seats[moves.game.turn].name
    return [roll for roll in moves.offered(Roll) if roll.gate is None and roll.player == player]


def call_roll(moves: Moves, toy: str | None, gate: str | None) -> None:
    """Makes that roll, first asking which toy it was unless that is known or the rules do not care."""
    rolls = [replace(roll, gate=gate) for roll in misses(moves) if toy in (None, roll.bakugan)]
    rolls = [roll for n, roll in enumerate(rolls) if not any(_alike(moves, roll, each) for each in rolls[:n])]
    if len(rolls) == 1 or (gate is None and miss_tells_nothing(moves.game)):
        moves.make(rolls[0])
        return
    items = [
        item(f"toy/{n}", toy_words(ball)[0], moves.maker(roll), **toy_looks(ball, roll.bakugan))
        for n, roll in enumerate(rolls)
        for ball in [moves.toy_of(roll)]
    ]
    moves.screen.menu(say("Which one stood?") if gate else say("Which one missed?"), items)


def _alike(moves: Moves, *rolls: Roll) -> bool:
    """Toys with no name, colour or G cannot be told apart."""
    return not any(toy.colour or toy.g or not toy.nameless for toy in map(moves.toy_of, rolls))


class RollEntry:
    """Everything about one roll: knock-offs and Power Stands, or a wrong call put right."""

    def __init__(self, moves: Moves, title: Words, roll: Roll) -> None:
        self._moves, self._roll = moves, roll
        moves.screen.show(title, self._body)

    def _body(self, offers: Offers) -> RollForm:
        moves, roll = self._moves, self._roll

        def option(id: str, label: Words, chosen: bool, action: Action, **looks: Any) -> Control:
            return offers(id, label, action, stays=True, tone=Tone.MAIN if chosen else Tone.PLAIN, **looks)

        toys = tuple(
            option(
                f"toy/{n}",
                toy_words(toy)[0],
                name == roll.bakugan,
                partial(self._set, bakugan=name),
                **toy_looks(toy, name),
            )
            for n, each in enumerate(misses(moves, roll.player))
            for toy, name in [(moves.toy_of(each), each.bakugan)]
        )
        places = [
            option(f"gate/{g.label}", card_named(g.label), g.label == roll.gate, partial(self._land, g.label))
            for g in moves.game.field
        ]
        places.append(option("miss", say("Miss"), roll.gate is None, partial(self._land, None)))
        refusal = moves.refusal(roll)
        done = offers("done", say("OK"), None if refusal else moves.maker(roll), tone=Tone.GO)
        return RollForm(toys, tuple(places), tuple(self._knocks(offers)), self._power(offers), refusal, done)

    @property
    def _driven_off(self) -> set[str]:
        roll = self._roll
        return {*roll.knocked, *([roll.gate] if roll.knock_off and roll.gate else [])}

    def _knocks(self, offers: Offers) -> Iterator[Control]:
        game, off = self._moves.game, self._driven_off
        for gate in game.field:
            knock = replace(self._roll, gate=None, knock_off=False, knocked=(gate.label,), power=0)
            if not self._moves.refusal(knock):
                whom = game.whose(gate.standing) if gate.standing else say("the rival")
                words = say("It knocked {toy} off card {gate}", toy=whom, gate=gate.label)
                flip = partial(self._place, self._roll.gate, off ^ {gate.label})
                yield offers(f"knock/{gate.label}", words, flip, stays=True, lit=gate.label in off)

    def _power(self, offers: Offers) -> Control | None:
        if self._moves.refusal(replace(self._roll, power=1)):
            return None
        power, title = self._roll.power, say("Power Stand")
        ask = partial(self._moves.screen.ask_number, title, lambda g: self._set(power=g), power, unit="G")
        return offers("power", title, ask, stays=True, icon="bolt", note=f"+{power} G" * bool(power))

    def _land(self, label: str | None) -> None:
        self._place(label, self._driven_off)

    def _place(self, label: str | None, off: set[str]) -> None:
        power = self._roll.power if label else 0
        self._set(gate=label, knock_off=label in off, knocked=tuple(sorted(off - {label})), power=power)

    def _set(self, **changes: Any) -> None:
        self._roll = replace(self._roll, **changes)
