"""A knockout's last three rounds, as a tree that grows towards the cup."""

from collections.abc import Mapping

from kivy.graphics import Color, Line

from companion.club import Member, Night, knockout
from companion.ui.club.crest import colour_of, draw_crest
from companion.ui.kit import look
from companion.ui.kit.drawing import Area, Drawn, plate, spot
from companion.ui.kit.look import u
from companion.ui.kit.symbols import draw_icon
from companion.ui.kit.text import write

ROUNDS_SHOWN = 3
_CUP_SHARE = 0.55  # Of a column's width.


class Bracket(Drawn):
    def __init__(self, night: Night, looks: Mapping[str, Member]) -> None:
        super().__init__()
        self._depth, self._looks = min(knockout.rounds(night), ROUNDS_SHOWN), looks
        holders = knockout.bracket(night)[0]
        self._holders = {slot: name for slot, name in holders.items() if knockout.depth(slot) <= self._depth}

    def draw(self) -> None:
        for slot, name in sorted(self._holders.items(), reverse=True):
            x, y, wide, high = area = self._area(slot)
            if slot == 1:
                self._draw_cup(area, name)
                continue
            winner = self._holders[slot // 2]
            out, member = bool(winner and winner != name), self._looks.get(name or "")
            colour = colour_of(member) if member and not out else look.SLATE
            onward = self._area(slot // 2)
            bend, level = (x + wide + onward[0]) / 2, onward[1] + onward[3] / 2
            Color(*(colour if winner and not out else look.faded(look.SLATE, 0.6)))
            points = (x + wide, y + high / 2, bend, y + high / 2, bend, level, onward[0], level)
            Line(points=points, width=u(1.6), cap="none")
            plate(area, look.mix(look.WELL, colour, 0.16), 10)
            plate(area, look.faded(colour, 0.5 if out or not member else 1), 10, "rim")
            if member:
                draw_crest(member, x + u(18), y + high / 2, min(u(28), 0.8 * high), faint=out)
                words = (x + u(35), y, wide - u(39), high)
                write(member.name, words, 18, look.DIM if out else look.WHITE, "left", display=True)

    def _area(self, slot: int) -> Area:
        depth, column = knockout.depth(slot), self.width / (self._depth + _CUP_SHARE)
        high = min(u(48), 0.86 * self.height / 2**self._depth)
        middle = self.top - (slot - 2**depth + 0.5) * self.height / 2**depth
        wide = column * _CUP_SHARE if slot == 1 else column - u(16)
        return self.x + (self._depth - depth) * column, middle - high / 2, wide, high

    def _draw_cup(self, area: Area, champion: str | None) -> None:
        x, y, side = area[0] + area[2] / 2, area[1] + area[3] / 2, min(area[2], u(80))
        if champion:
            spot(x, y, 2.2 * side, look.faded(look.GOLD, 0.6), "rays")
            draw_crest(self._looks[champion], x, y, side)
        draw_icon("cup", x, y + side * bool(champion), 0.9 * side, look.GOLD)
