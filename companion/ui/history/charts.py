"""The charts of the statistics page. Every rate is shown with the count behind it."""

from collections.abc import Sequence
from itertools import pairwise

from kivy.graphics import Color, Line, Rectangle
from kivy.uix.widget import Widget

from companion.collection import Sort
from companion.collection.sets import SetOwned
from companion.common.messages import Words, joined, say
from companion.history import WinOrLoss
from companion.history.elo import START
from companion.history.ledger import local_time
from companion.history.statistics import Rating, Record
from companion.history.tallies import DECK
from companion.languages import dated
from companion.rules.pieces import called, kind_called
from companion.ui.kit import Badge, Column, Icon, Panel, Row, Text, look
from companion.ui.kit.drawing import Drawn, plate, spot
from companion.ui.kit.look import Colour, u
from companion.ui.kit.text import write

_ICONS = {Sort.GATE: "gate", Sort.ABILITY: "bolt", Sort.SUPPORT: "gear", DECK: "cards"}
_MOST_POINTS, _MOST_DOTS = 400, 40
_STEPS = (10, 20, 50, 100, 200, 500, 1000)
_MOST_RULES = 5


class _Shares(Drawn):
    """A bar, filled from the left by each count in turn."""

    def __init__(self, whole: int, *parts: tuple[int, Colour]) -> None:
        super().__init__(h=16)
        self._whole, self._parts = whole, parts

    def draw(self) -> None:
        plate(self.area, look.NIGHT)
        filled = sum(count for count, _ in self._parts)
        for count, colour in self._parts[::-1]:
            if count:
                plate(
                    (self.x, self.y, max(self.width * filled / self._whole, self.height), self.height), colour
                )
            filled -= count


def _rate(words: Words, count: int, whole: int, colour: Colour, *more: tuple[int, Colour]) -> Widget:
    share = Text(f"{count / whole:.0%}" if whole else "", 21, colour, align="right", display=True, w=62)
    return Column(
        Row(Text(words, 17, align="left"), share, gap=0), _Shares(whole, (count, colour), *more), gap=2
    )


def _row(symbol: Widget, name: Words, detail: Words, *rates: Widget) -> Widget:
    about = Column(
        Text(name, 21, align="left", display=True, grow=1.4),
        Text(detail, 14, look.DIM, align="left") if detail else None,
        gap=0,
    )
    return Panel(
        Row(symbol, about, gap=8, grow=1.1), *rates, orientation="horizontal", colour=look.WELL, pad=9, gap=18
    )


def record_row(record: Record, crest: Widget | None = None) -> Widget:
    """`crest` is a rival's."""
    sort, name, detail, g = record.used
    if sort == Sort.BAKUGAN:
        symbol, detail = Badge(detail, 42), f"{g} G" * bool(g)
    else:
        symbol, detail = crest or Icon(_ICONS[sort], look.DIM, 42), detail * (sort != DECK)
    drew = say("drew {drawn}", drawn=record.drawn) if record.drawn else ""
    won = joined((say("won {won} of {games}", won=record.won, games=record.games), drew))
    stood = (
        say("stood {stands} of {rolls}", stands=record.stands, rolls=record.rolls)
        if record.rolls
        else say("no rolls seen")
    )
    return _row(
        symbol,
        name if crest or sort == DECK else called(name),
        kind_called(detail),
        _rate(won, record.won, record.games, look.GOLD, (record.drawn, look.SLATE)),
        _rate(stood, record.stands, record.rolls, look.GREEN),
    )


def set_row(cards: SetOwned) -> Widget:
    wanted = say("{wanted} on the wish list", wanted=cards.wanted) if cards.wanted else ""
    words = joined((say("{owned} of {size} owned", owned=cards.owned, size=cards.size), wanted))
    rate = _rate(words, cards.owned, cards.size, look.GREEN, (cards.wanted, look.SLATE))
    rate.size_hint_x = 3
    return _row(
        Icon("cards", look.GOLD if cards.owned == cards.size else look.DIM, 42),
        say("Set {name}", name=cards.name),
        "",
        rate,
    )


class RatingChart(Drawn):
    """One step across for each game, from the rating that everyone starts with."""

    def __init__(self, ratings: Sequence[Rating], colour: Colour) -> None:
        super().__init__()
        self._ratings, self._colour = ratings, colour

    def draw(self) -> None:
        values = [round(START), *(each.elo for each in self._ratings)]
        step = next((e for e in _STEPS if max(values) - min(values) <= e * (_MOST_RULES - 1)), _STEPS[-1])
        low, high = min(values) // step * step, (max(values) // step + 1) * step
        left, bottom, wide, tall = self.x + u(64), self.y + u(36), self.width - u(84), self.height - u(52)

        def place(game: int, value: int) -> tuple[float, float]:
            return left + wide * game / len(self._ratings), bottom + tall * (value - low) / (high - low)

        for value in range(low, high + 1, step):
            y = place(0, value)[1]
            Color(*look.faded(look.DIM, 0.5 if value == START else 0.16))
            Rectangle(pos=(left, y), size=(wide, max(u(1), 1)))
            write(str(value), (self.x, y - u(12), u(54), u(24)), 16, look.DIM, "right")
        games = [*range(0, len(values) - 1, -(-len(values) // _MOST_POINTS)), len(values) - 1]
        points = [place(game, values[game]) for game in games]
        Color(*self._colour)
        for start, end in pairwise(points):
            Line(points=(*start, *end), width=u(1.8))
        inks: dict[WinOrLoss | None, Colour] = {WinOrLoss.WON: look.GREEN, WinOrLoss.LOST: look.RED}
        for point, rating in zip(points[1:], self._ratings, strict=True) if len(values) <= _MOST_DOTS else ():
            spot(*point, u(14), inks.get(rating.verdict, look.WHITE))
        for rating, align in ((self._ratings[0], "left"), (self._ratings[-1], "right")):
            day = local_time(rating.when)
            write(dated(day, with_year=True), (left, self.y, wide, u(26)), 16, look.DIM, align)
