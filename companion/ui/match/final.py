"""The winner, how every score adds up, and a medal for each player."""

from collections.abc import Sequence

from kivy.uix.widget import Widget

from companion import rules
from companion.match_file.results import headline
from companion.rules import End, Game, Move
from companion.rules.sums import Line
from companion.ui.club.crest import Crest
from companion.ui.kit import Column, Grid, Icon, Panel, Row, Text, look
from companion.ui.kit.drawing import spot
from companion.ui.kit.symbols import draw_icon
from companion.ui.match.awards import Award, awards
from companion.ui.match.seats import Banner
from companion.ui.match.sides import Sides
from companion.ui.match.sum_lines import SumLines


class _Cup(Icon):
    def draw(self) -> None:
        spot(self.center_x, self.center_y, 3.4 * self.height, look.faded(look.GOLD, 0.6), "rays")
        super().draw()


class _Medal(Icon):
    def draw(self) -> None:
        (x, y), side = self.center, min(self.size)
        spot(x, y, 1.7 * side, look.faded(self.colour, 0.8), "rays")
        spot(x, y, side, self.colour, "ball")
        spot(x, y, side, look.faded(look.WHITE, 0.7), "ring")
        draw_icon(self.name, x, y, 0.58 * side, look.NIGHT)


def final_screen(game: Game, sides: Sides, moves: Sequence[Move], doubt: str = "") -> Widget:
    winners, count = rules.winners(game), len(game.seats)
    alone = game.seat_of(winners[0]) if len(winners) == 1 else None
    said = Text(headline(game), 64, look.GOLD if alone is None else sides.colour(alone), display=True)
    side = 100 if look.portrait() else 76
    crest = _Cup("cup", look.GOLD, side) if alone is None else Crest(sides.members[alone], side, rays=True)
    if look.portrait():
        top = Column(Row(Widget(), crest, _Cup("cup", look.GOLD, side), Widget(), gap=30), said, h=190, gap=4)
    else:
        top = Row(crest, said, _Cup("cup", look.GOLD, side), h=84, pad=4, gap=24)
    roomy = look.portrait() and count == 2 and not doubt
    panels = [
        _panel(game, sides, seat, _award(award, sides.colour(seat), roomy=roomy))
        for seat, award in enumerate(awards(game, moves))
    ]
    how = _cut_short(game, moves)
    note = Text(doubt or how, 22, look.GOLD if doubt else look.DIM, h=28) if doubt or how else None
    return Column(top, note, Grid(panels, 2 if look.portrait() else count, gap=12), gap=8)


def _cut_short(game: Game, moves: Sequence[Move]) -> str:
    if End() in moves:
        return "The game was counted as it stood"
    return f"{' and '.join(game.seats[seat].name for seat in game.conceded)} conceded" * bool(game.conceded)


def _panel(game: Game, sides: Sides, seat: int, award: Widget) -> Widget:
    score, colour = rules.scores(game)[seat], sides.colour(seat)
    won = score.player in rules.winners(game)
    rounds = [Line("rounds won", game.seats[seat].rounds)] * game.house.best_of_three
    unit = game.book.unit.removesuffix("s" * (score.total == 1))
    return Panel(
        Row(Banner(sides, seat), Icon("crown", look.GOLD, 36) if won else None, h=40),
        Text(f"{score.total} {unit}", 48, look.GOLD if won else look.WHITE, display=True, h=54),
        SumLines([*score.lines, *rounds]),
        award,
        colour=look.mix(look.WELL, colour, 0.13),
        rim=look.GOLD if won else colour,
        lit=won,
        gap=4,
    )


def _award(award: Award, colour: look.Colour, *, roomy: bool) -> Widget:
    align = "center" if roomy else "left"
    title = Text(
        award.title, 32 if roomy else 24, look.GOLD, align=align, display=True, h=40 if roomy else 30
    )
    words = Column(title, Text(award.reason, 17, align=align), gap=0)
    if roomy:
        return Column(_Medal(award.icon, colour, 116), words, h=210)
    return Row(_Medal(award.icon, colour, 56), words, h=68, gap=12)
