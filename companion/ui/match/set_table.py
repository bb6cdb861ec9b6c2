"""Setting the table by hand: where each toy and card is, and whose turn it is."""

from collections.abc import Callable, Iterable
from functools import partial

from kivy.uix.widget import Widget

from companion.rules import Bakugan, Give, Move, Pile, Put, Resolve, Turn
from companion.rules.naming import short_name
from companion.ui.kit import Button, Grid, Menu, Row, Scroll, Sheet, Text, look
from companion.ui.kit.buttons import Action
from companion.ui.match.controls import Controls
from companion.ui.match.seats import toy_places
from companion.ui.words import toy_words


class ArrangeSheet(Sheet):
    title = "Set the table"
    wanted = (900, 900)

    def __init__(self, controls: Callable[[], Controls], follow: Action | None) -> None:
        """`follow` sets the field to what the camera sees."""
        super().__init__(controls().app)
        self._controls, self._follow = controls, follow

    def build(self) -> Widget:
        game, columns = self._controls().game, 3 if look.portrait() else 5
        names = [seat.name for seat in game.seats]
        if game.battle:
            first = Button(
                "Name the battle's winner",
                partial(self._ask, "Who won?", [(name, Resolve(name)) for name in names]),
                icon="crown",
            )
        else:
            first = Button(
                "Change whose turn it is",
                partial(self._ask, "Whose turn is it?", [(name, Turn(name)) for name in names]),
                icon="turn",
            )
        seen = Button(
            "Set it to what the camera sees",
            partial(self.finish, self._follow or self.close),
            look.GOLD,
            icon="camera",
        )
        parts: list[Widget] = [Row(seen if self._follow else None, first, h=64)]
        for number, name in enumerate(names):
            toys = [self._toy(name, toy, place) for toy, place in toy_places(game, number)]
            parts += [
                Text(name, 20, self._controls().sides.colour(number), align="left", display=True, h=26),
                Grid(toys, columns, row=64, gap=8),
            ]
        holders = {gate.label: "on the field" for gate in game.field} | {
            gate.label: "out" for gate in game.gone
        }
        holders |= {gate.label: seat.name for seat in game.seats for gate in seat.won_gates}
        cards = [self._card(label, holder) for label, holder in holders.items()]
        parts += [
            Text("Gate Cards", 20, align="left", display=True, h=26),
            Grid(cards, columns, row=64, gap=8),
        ] * bool(cards)
        return Scroll(*parts, gap=6)

    def _toy(self, owner: str, toy: Bakugan, place: str) -> Button:
        game = self._controls().game
        name = short_name(toy, game.seats[game.seat_of(owner)].player.bakugan)
        put = partial(Put, owner, name)
        moves = [(f"On card {gate.label}", put(gate=gate.label)) for gate in game.field]
        moves += [("In hand", put(pile=Pile.UNUSED))]
        moves += [("In the used pile", put(pile=Pile.USED))] * (game.book.resting_pile == "used")
        moves += [(f"Captured by {seat.name}", put(captor=seat.name)) for seat in game.seats]
        moves += [("Out of the game", put(pile=Pile.OUT))]
        ask = partial(self._ask, f"Where is {owner}'s {toy.label}?", moves)
        return Button(toy_words(toy)[0], ask, badge=toy.colour or "unknown", note=place, name=name, size=18)

    def _card(self, label: str, holder: str) -> Button:
        moves = [("On the field", Give(label)), ("Out of the game", Give(label, out=True))]
        moves[1:1] = [(f"Won by {seat.name}", Give(label, seat.name)) for seat in self._controls().game.seats]
        return Button(
            f"Card {label}", partial(self._ask, f"Where is card {label}?", moves), note=holder, size=18
        )

    def _ask(self, title: str, moves: Iterable[tuple[str, Move]]) -> None:
        controls = self._controls()
        refusals = {words: (move, controls.refusal(move)) for words, move in moves}
        entries = [
            (words, controls.maker(move)) for words, (move, refusal) in refusals.items() if not refusal
        ]
        if entries:
            self.app.show(Menu(self.app, title, entries))
        else:
            self.app.toast(next(str(refusal) for _, refusal in refusals.values()))
