"""The buttons below the field. Each has one place for the whole game, and is greyed out when not on offer."""

from dataclasses import replace
from functools import partial

from kivy.uix.widget import Widget

from companion.rules import Lay, Reveal, Roll, Shift, Stay, Turn
from companion.rules.naming import short_name
from companion.ui.kit import Button, Column, Gap, Menu, Row, look
from companion.ui.kit.buttons import Action
from companion.ui.match import rolls
from companion.ui.match.controls import Controls

_MOST_TOYS = 6  # Any more are offered once the card is tapped.


def choice_button(controls: Controls) -> Button:
    """Brings the choice back, for a player who put it off."""
    return Button("Answer", partial(controls.enter, None), look.GOLD, icon="ask", lit=True)


class Tray(Row):
    """A roll is a toy and then a card or Miss, or the other way round."""

    def __init__(self, controls: Controls) -> None:
        super().__init__(h=134 if look.portrait() else 68)
        self._controls = controls
        self._toy: str | None = None
        self._fill()

    def tapping(self, label: str) -> Action | None:
        """What a tap on that card of the field does."""
        controls = self._controls
        for move in controls.legal:
            if isinstance(move, Shift | Stay) and move.gate == label:
                return controls.maker(move)
        if controls.offered(Roll):
            return lambda: rolls.call(controls, self._toy, label)
        shown = any(move.gate == label for move in controls.offered(Reveal))
        return partial(controls.enter, label) if shown else None

    def _fill(self) -> None:
        seats = range(len(self._controls.game.seats))
        first, second = ([self._lay(seat) for seat in seats[end::2]] for end in (0, 1))
        rolling, seldom = [*self._toys(), self._miss()], [self._unusual(), Row(self._other(), grow=1.15)]
        if look.portrait():
            self.show(Column(Row(*rolling, gap=8, h=68), Row(*first, *seldom, *second, gap=8), gap=8))
        else:
            self.show(Row(*first, *rolling, *seldom, *second, gap=8))

    def _lay(self, seat: int) -> Button:
        controls, name = self._controls, self._controls.game.seats[seat].name
        lay = next((controls.maker(move) for move in controls.offered(Lay) if move.player == name), None)
        roomy = len(controls.game.seats) == 2
        return Button(
            "Lay a card" if roomy else "Lay",
            lay,
            controls.sides.colour(seat),
            icon=controls.sides.badge(seat),
            name=f"{name} lays",
            size=19,
            w=126 if roomy else 58,
        )

    def _toys(self) -> list[Widget]:
        """The shooter's, in the order of the deck."""
        controls, game = self._controls, self._controls.game
        deck, offered = game.seats[game.turn].player.bakugan, rolls.misses(controls)
        buttons: list[Widget] = []
        for toy in deck[:_MOST_TOYS]:
            name = short_name(toy, deck)
            text, options = rolls.toy_button_options(toy, name)
            free = any(roll.bakugan == name for roll in offered)
            chosen = free and (name == self._toy or len(offered) == 1)
            colour = controls.sides.colour(game.turn) if chosen else look.SLATE
            choose = partial(self._choose, name) if free else None
            buttons.append(Button(text, choose, colour, lit=chosen, **options))
        slots = min(max(len(seat.player.bakugan) for seat in game.seats), _MOST_TOYS)
        return buttons + [Gap() for _ in range(slots - len(buttons))]

    def _choose(self, toy: str) -> None:
        self._toy = toy
        self._fill()

    def _miss(self) -> Button:
        controls = self._controls
        miss = (lambda: rolls.call(controls, self._toy, None)) if rolls.misses(controls) else None
        return Button("Miss", miss, look.RED, icon="close", size=24)

    def _unusual(self) -> Button:
        controls, game = self._controls, self._controls.game
        title = "Power Stand" if game.book.one_ball else "Knock-off"
        offered = sorted(rolls.misses(controls), key=lambda roll: roll.bakugan != self._toy)
        if game.book.one_ball:
            ways = [replace(roll, gate=game.field[0].label) for roll in offered]
        else:
            knocks = [roll for roll in controls.offered(Roll) if roll.knock_off]
            ways = sorted(knocks, key=lambda roll: roll.bakugan != self._toy)
        ask = (lambda: controls.app.show(rolls.RollSheet(controls, title, ways[0]))) if ways else None
        return Button(title, ask, icon="bolt", size=18, grow=1.15)

    def _other(self) -> Button | None:
        """Whatever else the game is waiting for. These are seldom needed, and share one place."""
        controls, game = self._controls, self._controls.game
        if game.choice:
            return choice_button(controls)
        if game.last_roller is None and controls.offered(Roll):
            return self._who_starts()
        for verb, moves in (("Move it", controls.offered(Shift)), ("Stay", controls.offered(Stay))):
            if cards := [(f"Card {move.gate}", controls.maker(move)) for move in moves]:
                ask = partial(controls.app.show, Menu(controls.app, f"{verb}: which card?", cards))
                return Button(verb, cards[0][1] if len(cards) == 1 else ask, look.GOLD, lit=True)
        if not (unseen := self._to_show()):
            return None
        urgent = game.over or not any(isinstance(move, Roll | Lay) for move in controls.legal)
        return Button(
            "Turn over",
            partial(controls.enter, unseen),
            look.GOLD if urgent else look.SLATE,
            note=f"card {unseen}",
            name=f"Turn over {unseen}",
            size=19,
        )

    def _who_starts(self) -> Button:
        controls, game = self._controls, self._controls.game
        turns = [(seat.name, controls.maker(Turn(seat.name))) for seat in game.seats]
        ask = partial(controls.app.show, Menu(controls.app, "Who rolls first?", turns))
        return Button("Who starts?", ask, icon="turn", size=17)

    def _to_show(self) -> str | None:
        """A card to be turned over. One won unseen matters only where it has HSP."""
        game = self._controls.game
        idle = set() if game.rules.counts_hsp else {gate.label for gate in game.unread}
        return next((move.gate for move in self._controls.offered(Reveal) if move.gate not in idle), None)
