"""The winner, how every score adds up, and a medal for each player."""

from collections.abc import Sequence

from kivy.uix.widget import Widget

from companion.common.messages import Words, say
from companion.presenter.board import Board, LineView, SeatView
from companion.presenter.match.awards import Award
from companion.presenter.match.views import FinalPart
from companion.presenter.sides import PlayerSide
from companion.ui.club.crest import Crest
from companion.ui.kit import Column, Grid, Icon, Panel, Row, Text, look
from companion.ui.kit.drawing import spot
from companion.ui.kit.symbols import draw_icon
from companion.ui.match.seats import Banner
from companion.ui.match.sum_lines import SumLines
from companion.ui.presented.sender import colour_for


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


def final_screen(board: Board, sides: Sequence[PlayerSide], final: FinalPart) -> Widget:
    winners, count = [side for side, seat in zip(sides, board.seats, strict=True) if seat.won], len(sides)
    alone = winners[0] if len(winners) == 1 else None
    said = Text(board.headline, 64, colour_for(alone.tone) if alone else look.GOLD, display=True)
    across = 100 if look.portrait() else 76
    crest = Crest(alone, across, rays=True) if alone else _Cup("cup", look.GOLD, across)
    if look.portrait():
        top = Column(
            Row(Widget(), crest, _Cup("cup", look.GOLD, across), Widget(), gap=30), said, h=190, gap=4
        )
    else:
        top = Row(crest, said, _Cup("cup", look.GOLD, across), h=84, pad=4, gap=24)
    roomy = look.portrait() and count == 2 and not final.in_doubt
    panels = [
        _panel(seat, side, total, _award(award, colour_for(side.tone), roomy=roomy))
        for seat, side, total, award in zip(board.seats, sides, final.totals, final.awards, strict=True)
    ]
    note = Text(final.note, 22, look.GOLD if final.in_doubt else look.DIM, h=28) if final.note else None
    return Column(top, note, Grid(panels, 2 if look.portrait() else count, gap=12), gap=8)


def _panel(seat: SeatView, side: PlayerSide, total: Words, award: Widget) -> Widget:
    colour, won = colour_for(side.tone), seat.won
    return Panel(
        Row(Banner(side), Icon("crown", look.GOLD, 36) if won else None, h=40),
        Text(total, 48, look.GOLD if won else look.WHITE, display=True, h=54),
        SumLines([*seat.lines, *[LineView(say("rounds won"), seat.rounds)] * bool(seat.rounds)]),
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
    return Row(_Medal(award.icon, colour, 56), words, h=76, gap=12)
