"""The panel in which a toy, a card or a choice is entered. It stands beside the game, and never over it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from kivy.uix.widget import Widget

from companion.live import asks
from companion.live.asks import Ask
from companion.live.session import Job
from companion.referee.wording import whose_card
from companion.rules import Bakugan, GateCard, RuleSet
from companion.rules.effects.unknown_text import Does, Wins
from companion.rules.naming import answering_to
from companion.rules.pieces import METALS, UNREAD
from companion.rules.state import Print
from companion.ui.coach.lessons import WHAT_ATTRIBUTE, WHAT_BOOST, WHAT_TEXT, WHERE_COLOUR, Lesson
from companion.ui.kit import Badge, Button, Column, Gap, Grid, Panel, Row, Scroll, Text, look
from companion.ui.kit.buttons import Action
from companion.ui.match.card_search import FindSheet, card_tile
from companion.ui.match.controls import Controls
from companion.ui.match.number_keys import Typing, bonus_keys, g_keys, hsp_keys
from companion.ui.match.printed_numbers import BONUS, BOOST, G_POWER, HSP, Printed, PrintedSheet, queried
from companion.ui.match.toy_form import attribute_buttons
from companion.ui.words import sentence

_MOST_TILES = 4
_MOST_TOYS = 5
_DOES = {
    Does.DOUBLES: ("Doubles for a toy", "star"),
    Does.LOWEST: ("Lowest wins", "turn"),
    Does.ADDS: ("Adds G", "plus"),
    Does.OTHER: ("Something else", "ask"),
    Does.NOTHING: ("Nothing", "close"),
}


@dataclass(frozen=True)
class Asked:
    ask: Ask
    controls: Controls  # For the game that it is asked in.
    do: Callable[[Job], object]
    close: Action
    typing: Typing
    cards: Sequence[GateCard]  # What the gate may be.
    toys: Sequence[Bakugan]  # Those of the collection.
    reads: bool  # Whether a camera would read what is held up to it.


def lesson_for(ask: Ask) -> Lesson | None:
    """Where to look for what is asked."""
    choice = ask.choice
    if printed := _printed(ask):
        return printed.lesson
    if choice and choice.toy:
        return WHAT_ATTRIBUTE
    return WHERE_COLOUR if not choice else WHAT_TEXT if choice.about else None


def _printed(ask: Ask) -> Printed | None:
    """The kind of number that is wanted, if one is."""
    if not (choice := ask.choice):
        return HSP if ask.game.rules.counts_hsp else None
    if choice.options:
        return None
    if choice.about is Print.ADDS:
        return replace(BOOST, lesson=WHAT_TEXT)
    return G_POWER if choice.toy else BONUS if choice.column else replace(BOOST, lesson=WHAT_BOOST)


class AskPanel(Panel):
    def __init__(self, asked: Asked, **options: float) -> None:
        super().__init__(colour=look.PANEL, rim=look.GOLD, lit=True, pad=10, gap=6, **options)
        self.ask, self._asked, self._app = asked.ask, asked, asked.controls.app
        self._printed = _printed(asked.ask)
        self._fill()

    @property
    def title(self) -> str:
        ask, game = self.ask, self.ask.game
        if not (choice := ask.choice):
            return "What HSP is printed on the card?" if game.rules.counts_hsp else "What colour is the card?"
        if self._offers_cards_first:
            return "Is it one of these cards?"
        if choice.about is Print.DOUBLES:
            species = ask.card.doubles if ask.card else UNREAD
            return "Whose bonus does it double?" if species == UNREAD else f"Which of them is a {species}?"
        named = choice.toy or choice.about or not choice.options
        return choice.prompt if named else f"{game.seats[choice.seat].name}: {choice.prompt}"

    @property
    def _offers_cards_first(self) -> bool:
        """A card that is picked brings its whole text, which the big choices can only sum up."""
        return bool(self._asked.cards and self.ask.choice and self.ask.choice.about is Print.TEXT)

    def key(self, name: str) -> bool:
        if not self._printed or not (name.isdecimal() or name in ("-", "enter", "backspace")):
            return False
        if (number := self._asked.typing.key(name, self._printed)) is not None:
            self._asked.typing.keys = ""
            queried(self._app, self._printed, number, partial(self._give, number))
        self._fill()
        return True

    def _fill(self) -> None:
        choice = self.ask.choice
        attribute = choice and (choice.column or (choice.toy and choice.toy.colour))
        words = Column(
            Text(self.title, 26, look.GOLD, align="left", display=True),
            Text(below, 17, look.DIM, align="left", h=22) if (below := self._below()) else None,
            gap=0,
        )
        close = Button("", self._asked.close, icon="close", name="Not now", w=52, h=52)
        head = Row(Badge(attribute, 50) if attribute else None, words, close, h=66)
        if self._offers_cards_first:
            ways = [self._known()[1], _captioned("If not, what does its text do?"), self._keys()]
        else:
            ways = [self._keys(), *self._known()]
        self.show(head, *ways, self._other_ways())

    def _below(self) -> str:
        ask, battle = self.ask, self.ask.game.battle
        if self._asked.typing.keys:
            return f"Typed: {self._asked.typing.keys}"
        if ask.gate:
            hold = ". Hold the card up to the camera" * (self._asked.reads and ask.is_printed)
            return sentence(whose_card(ask.shown, ask.gate)) + hold
        where = f"In the battle on card {battle.gate}. " if battle and ask.question else ""
        return where + "Tap it, or hold the open toy up to the camera" * (self._asked.reads and ask.is_g)

    def _keys(self) -> Widget:
        ask, choice = self.ask, self.ask.choice
        if self._printed is G_POWER:
            return g_keys(self._give, self._asked.typing, self._fill)
        if self._printed is HSP:
            return hsp_keys(self._give, ask.read_card.hsp or None if ask.read_card else None)
        if self._printed:
            return bonus_keys(self._give, ask.hint)
        if not choice:
            keys = [
                Button(kind.title(), partial(self._name, asks.by_mark(ask, kind=kind)), metal, size=32)
                for kind, metal in zip(METALS, look.METALS, strict=True)
            ]
            other = Button("Another", partial(self._name, asks.by_mark(ask)), size=26)
            return Row(*keys, other if ask.game.rules is not RuleSet.THREE_GATES else None)
        if choice.toy:
            return Grid(attribute_buttons(None, lambda each: self._answer(each.title())), 3)
        if choice.about:
            keys = self._about_text(choice.about)
            return Grid(keys, 2 if len(keys) == 4 else 3, gap=8)
        return Scroll(Grid(self._options(), 1 + (len(choice.options) > 3), row=66))

    def _about_text(self, about: Print) -> list[Button]:
        game, do = self.ask.game, self._asked.do
        if about is Print.TEXT:
            return [Button(w, partial(self._answer, does), icon=icon) for does, (w, icon) in _DOES.items()]

        def fighter(side: int, action: Action) -> Button:
            each = game.fighter(side)
            colour, name = self._asked.controls.sides.colour(each.seat), game.seats[each.seat].name
            return Button(name, action, colour, badge=each.bakugan.colour or "", note=each.bakugan.label)

        if about is Print.WINNER:
            totals = Button(
                "The higher total", partial(self._answer, Wins.TOTALS), note="after any \N{PLUS-MINUS SIGN}G"
            )
            return [
                *(fighter(n, partial(self._answer, e)) for n, e in enumerate([Wins.FIRST, Wins.SECOND])),
                totals,
            ]
        return [
            *(fighter(side, partial(do, asks.doubled(self.ask, [side]))) for side in (0, 1)),
            Button("Both", partial(do, asks.doubled(self.ask, [0, 1])), size=26),
            Button("Neither", partial(do, asks.doubled(self.ask, [])), size=26),
        ]

    def _options(self) -> list[Button]:
        choice = self.ask.choice
        assert choice
        deck = self.ask.game.seats[choice.seat].player.bakugan

        def words(option: str) -> str:
            toys = answering_to(option, deck)
            return toys[0].label if toys and toys[0].nameless else option

        return [
            Button(words(option), partial(self._answer, option), badge=badge or "", name=option)
            for option, badge in zip(choice.options, choice.badges, strict=True)
        ]

    def _known(self) -> list[Widget]:
        """The cards or toys that it may be, each one tap away."""
        ask, asked = self.ask, self._asked
        if ask.choice and ask.choice.toy:
            toys = asks.likely_toys(ask, asked.toys)[:_MOST_TOYS]
            tiles: list[Widget] = [
                Button(
                    toy.species.removesuffix(" Bakugan"),
                    partial(asked.do, asks.known_toy(ask, toy)),
                    look.WELL,
                    badge=toy.attribute,
                    note=f"{toy.g} G",
                    name=f"Known {toy.label}",
                    size=17,
                )
                for toy in toys
            ]
            return [_captioned("Or is it one of these?"), _slots(tiles, _MOST_TOYS, 76)] * bool(tiles)
        cards = asked.cards[:_MOST_TILES]
        tiles = [card_tile(card, partial(self._name, card), asked.controls.photos.of(card)) for card in cards]
        more = f" {len(asked.cards) - len(cards)} more fit so far." * (len(asked.cards) > len(cards))
        return [_captioned(f"Or is it one of these?{more}"), _slots(tiles, _MOST_TILES, 124)] * bool(tiles)

    def _other_ways(self) -> Widget | None:
        ask, typing, printed = self.ask, self._asked.typing, self._printed

        def back() -> None:
            typing.hundreds = None
            self._fill()

        def find() -> None:
            listed = [card for seat in ask.game.seats for card in seat.unseen]
            self._app.show(FindSheet(self._app, GateCard, self._name, listed))

        def pad() -> None:
            assert printed
            badge = ask.choice and (ask.choice.column or (ask.choice.toy and ask.choice.toy.colour))
            self._app.show(PrintedSheet(self._app, self.title, printed, self._give, badge=badge or ""))

        ways = [
            Button("Back", back, icon="back", size=18) if typing.hundreds is not None else None,
            Button("Find it", find, icon="search", size=18) if ask.is_printed else None,
            Button("Another number", pad, icon="pencil", size=18) if printed else None,
        ]
        return Row(*(each or Gap() for each in ways), h=50) if any(ways) else None

    def _give(self, number: int) -> None:
        if self.ask.choice:
            self._answer(str(number))
        else:
            self._name(asks.by_mark(self.ask, hsp=number))

    def _answer(self, option: str) -> None:
        self._asked.do(asks.answer(self.ask, str(option)))

    def _name(self, card: GateCard) -> None:
        self._asked.do(asks.name_card(self.ask, card))


def _captioned(words: str) -> Widget:
    return Text(words, 16, look.DIM, align="left", h=18)


def _slots(tiles: Sequence[Widget], count: int, high: float) -> Widget:
    return Row(*tiles, *(Gap() for _ in range(count - len(tiles))), h=high, gap=6)
