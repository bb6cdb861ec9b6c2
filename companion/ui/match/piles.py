"""One player's piles and counters."""

from functools import partial

from kivy.uix.widget import Widget

from companion.rules import Bakugan, Counter, Game, SetCounter
from companion.rules.pieces import Piece
from companion.ui.kit import Button, Column, Grid, NumberSheet, Panel, Row, Scroll, Sheet, Text, look
from companion.ui.match.controls import Controls
from companion.ui.match.plays import PlaySheet
from companion.ui.match.seats import toy_places
from companion.ui.match.toy_form import AmendSheet
from companion.ui.words import counter_name, toy_words


def _names(*pieces: Piece) -> list[str]:
    return [piece.label if isinstance(piece, Bakugan) else piece.name for piece in pieces]


def _public_piles(game: Game, number: int) -> dict[str, list[str]]:
    seat = game.seats[number]
    return {
        "Cards won": [
            gate.card.name if gate.card else f"card {gate.label}, face down" for gate in seat.won_gates
        ],
        "Captured": _names(*seat.won_bakugan, *seat.won_support),
        "Played": _names(*seat.spent, *seat.used_support) + ["one unseen"] * seat.discarded,
        "Out of the game": _names(*seat.out),
        "In force": list(dict.fromkeys(force.source for force in game.in_force if force.seat == number)),
    }


class PilesSheet(Sheet):
    def __init__(self, controls: Controls, seat: int) -> None:
        super().__init__(controls.app)
        self._controls, self._seat, self.title = controls, seat, controls.game.seats[seat].name

    def build(self) -> Widget:
        self.wanted = (580, 760) if look.portrait() else (860, 500)
        game = self._controls.game
        piles = [
            Panel(
                Text(name, 17, look.GOLD, align="left", h=20),
                Text(", ".join(pieces), 19, align="left"),
                colour=look.WELL,
                h=84,
                gap=0,
                pad=8,
            )
            for name, pieces in _public_piles(game, self._seat).items()
            if pieces
        ]
        play = partial(self.finish, self.app.show, PlaySheet(self._controls, self._seat))
        buttons = [
            Button("Play a card", play, look.BLUE, icon="cards", size=19),
            *map(self._counter, game.book.counters),
        ]
        return Column(
            Row(
                Scroll(*(self._toy(toy, place) for toy, place in toy_places(game, self._seat)), gap=6, w=230),
                Scroll(*piles) if piles else Text("Nothing won or played yet", colour=look.DIM),
            ),
            Grid(buttons, min(len(buttons), 3), row=62, gap=8),
        )

    def _toy(self, toy: Bakugan, place: str) -> Button:
        amend = partial(self.finish, self.app.show, AmendSheet(self._controls, self._seat, toy))
        text, note = toy_words(toy)
        return Button(
            text, amend, badge=toy.colour or "unknown", note=f"{note}, {place}", name=toy.name, h=68
        )

    def _counter(self, counter: Counter) -> Button:
        now = self._controls.game.seats[self._seat].counters.get(counter)

        def change(value: int) -> None:
            self._controls.make(SetCounter(self.title, counter, value))

        pad = NumberSheet(self.app, counter_name(counter), change, now, signed=counter is Counter.HSP)
        return Button(
            counter_name(counter),
            partial(self.finish, self.app.show, pad),
            note="not set" if now is None else str(now),
            size=19,
        )
