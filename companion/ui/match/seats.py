"""Each player's panel: the score, the toys and the piles."""

from collections.abc import Sequence
from typing import Any

from kivy.uix.widget import Widget

from companion import rules
from companion.rules import Bakugan, Counter, Game, RuleSet
from companion.rules.books.life_gauge import FULL_GAUGE
from companion.rules.books.three_gates import gates_to_win
from companion.ui.club.crest import draw_crest
from companion.ui.kit import Bar, Column, Row, Text, Tile, Turned, look
from companion.ui.kit.buttons import Action
from companion.ui.kit.drawing import Drawn, plate, spot
from companion.ui.kit.look import u
from companion.ui.kit.symbols import draw_badge, draw_icon
from companion.ui.kit.text import write
from companion.ui.match.sides import Sides
from companion.ui.words import counted, toy_words

_AWAY = {"standing": "flag", "used": "clock", "lost": "close"}  # The mark on a toy that is not in hand.


def facing(widget: Widget, end: int, flat: bool, **options: Any) -> Widget:
    """Turned towards the player at the first or second `end` of a tablet that lies `flat`."""
    angle = ((0, 180) if look.portrait() else (270, 90))[end] if flat else 0
    return Turned(widget, angle, **options) if angle else Row(widget, **options)


def toy_places(game: Game, number: int) -> list[tuple[Bakugan, str]]:
    """Each of a seat's toys, in deck order, with where it is."""
    seat = game.seats[number]
    standing = [ball for fighter in game.on_field(number) for ball in fighter.balls]
    piles = {"in hand": list(seat.hand), "standing": standing, "used": list(seat.used)}
    places = []
    for toy in seat.player.bakugan:
        place = next((name for name, pile in piles.items() if toy in pile), "lost")
        piles.get(place, [toy]).remove(toy)
        places.append((toy, place))
    return places


class Toys(Drawn):
    """A row of balls, or with `listed`, a line for each."""

    def __init__(self, places: Sequence[tuple[Bakugan, str]], listed: bool, **options: Any) -> None:
        super().__init__(**options)
        self._places, self._listed = places, listed

    def draw(self) -> None:
        count = len(self._places)
        along, across = self.size[::-1] if self._listed else self.size
        pitch = min(along / count, across, u(56))
        for n, (toy, place) in enumerate(self._places):
            offset = pitch * (n - (count - 1) / 2)
            x, y = (
                (self.x + pitch / 2, self.center_y - offset)
                if self._listed
                else (self.center_x + offset, self.center_y)
            )
            draw_badge(toy.colour or "", x, y, 0.86 * pitch)
            if place in _AWAY:
                spot(x, y, 0.9 * pitch, look.faded(look.WELL, 0.72))
                draw_icon(_AWAY[place], x + 0.24 * pitch, y - 0.22 * pitch, 0.42 * pitch, look.WHITE)
            if self._listed:
                (name, note), left = toy_words(toy), x + 0.6 * pitch
                ink = look.DIM if place in _AWAY else look.WHITE
                write(name, (left, y - 0.06 * pitch, self.right - left, 0.48 * pitch), 20, ink, "left")
                below = place if place in _AWAY else note
                write(below, (left, y - 0.42 * pitch, self.right - left, 0.36 * pitch), 15, look.DIM, "left")


class _Stars(Drawn):
    def __init__(self, won: int, needed: int) -> None:
        super().__init__(h=26)
        self._won, self._needed = won, needed

    def draw(self) -> None:
        pitch = min(1.2 * self.height, self.width / self._needed)
        for n in range(self._needed):
            x = self.center_x + pitch * (n - (self._needed - 1) / 2)
            draw_icon("star", x, self.center_y, pitch / 1.2, look.GOLD if n < self._won else look.NIGHT)


class Banner(Text):
    """A player's name on their colour, with their crest."""

    def __init__(self, sides: Sides, seat: int, **options: Any) -> None:
        super().__init__(sides.members[seat].name, 25, look.NIGHT, display=True, **{"h": 38, **options})
        self._ground, self._member = sides.colour(seat), sides.members[seat]

    def draw(self) -> None:
        side = 1.12 * self.height
        band = (self.x + side / 2, self.y, self.width - side / 2, self.height)
        plate(band, self._ground, 11)
        plate(band, look.faded(look.WHITE, 0.2), 11, "sheen")
        spot(self.x + side / 2, self.center_y, 1.02 * side, look.NIGHT)
        draw_crest(self._member, self.x + side / 2, self.center_y, 0.82 * side)
        area = (self.x + side + u(2), self.y, self.width - side - u(8), self.height)
        self.cut = write(self.text, area, 25, self.colour, display=True)


def life_bar(life: int) -> Widget:
    share = life / FULL_GAUGE
    return Bar(share, look.GREEN if share > 0.5 else look.GOLD if share > 0.2 else look.RED, h=18)


def _gauge(game: Game, score: int) -> Widget | None:
    if game.rules is RuleSet.LIFE_GAUGE:
        return life_bar(score)
    return _Stars(score, gates_to_win(game.house)) if game.rules is RuleSet.THREE_GATES else None


def _piles(game: Game, number: int) -> str:
    seat = game.seats[number]
    counts = (
        (seat.cards_in_hand, counted(seat.cards_in_hand, "card") + " to lay"),
        (
            seat.abilities_in_hand * game.book.spends_abilities,
            counted(seat.abilities_in_hand, "ability", "abilities"),
        ),
        (len(seat.won_gates) * game.rules.counts_hsp, counted(len(seat.won_gates), "card") + " won"),
        (len(seat.captives), f"{len(seat.captives)} captured"),
        (seat.rounds, counted(seat.rounds, "round") + " won"),
        *(
            (1, f"{name.replace('-', ' ')} {n}")
            for name, n in seat.counters.items()
            if name not in (Counter.LIFE, Counter.HSP)
        ),
    )
    return ", ".join(words.replace(" ", "\N{NO-BREAK SPACE}") for count, words in counts if count)


def seat_panel(
    game: Game, sides: Sides, number: int, tapped: Action | None, *, active: bool, shape: str
) -> Tile:
    """`shape` is that of its room: "tall", "wide" or "square"."""
    seat, colour, total = game.seats[number], sides.colour(number), rules.scores(game)[number].total
    tall = shape == "tall"
    name, gauge = Banner(sides, number, h=40 if tall else 32), _gauge(game, total)
    score = Text(str(total), 72 if tall else 54, display=True)
    unit = Text(game.book.unit.upper(), 18, colour, display=True, h=20)
    toys = Toys(toy_places(game, number), listed=tall, **({"grow": 2.2} if tall else {"h": 36}))
    piles = Text(_piles(game, number), 16, look.DIM, h=40 if tall else 32)
    parts: list[Widget | None]
    if shape == "wide":
        parts = [Row(Column(score, gauge or unit, gap=0), Column(name, toys, piles, gap=4, grow=1.8))]
    elif tall:
        parts = [name, score, unit, gauge, toys, piles]
    else:
        parts = [
            name,
            Row(score, gauge or Text(unit.text, 18, colour, display=True, grow=0.45), gap=4),
            toys,
            piles,
        ]
    ground = look.mix(look.PANEL, colour, 0.16) if active else look.PANEL
    return Tile(
        seat.name, tapped, *parts, colour=ground, rim=colour if active else None, lit=active, pad=8, gap=3
    )
