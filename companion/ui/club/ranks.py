"""Standings: the podium, and a row for each player."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from kivy.uix.widget import Widget

from companion.club import Kind, Member, running
from companion.common.messages import Words, say
from companion.ui.club.crest import Crest, colour_of
from companion.ui.kit import Column, Gap, Icon, Panel, Row, Sheet, Shell, Text, Tile, look
from companion.ui.kit.buttons import Action
from companion.ui.kit.wording import shown

_MOST_STEPS = 5


@dataclass(frozen=True)
class Rank:
    place: int
    member: Member
    medal: bool
    figure: str  # Points or a rating.
    words: Words
    faint: bool = False


def on_the_podium(ranks: Sequence[Rank]) -> list[Rank]:
    """Those who share a place go up together, or not at all."""
    return [e for e in ranks if e.medal and sum(o.medal and o.place <= e.place for o in ranks) <= _MOST_STEPS]


def podium(ranks: Sequence[Rank], **options: Any) -> Widget:
    """The winner in the middle, and the rest to the left and right by turns."""
    steps = [_step(each) for each in ranks]
    margin = [Gap(grow=0.4) if len(steps) < 3 else None for _ in range(2)]
    return Row(margin[0], *steps[1::2][::-1], *steps[::2], margin[1], gap=6, **options)


def _step(rank: Rank) -> Widget:
    metal, drop = look.METALS[rank.place - 1], 0.3 * (rank.place - 1)
    block = Panel(
        Icon("cup", metal, 34, w=None, h=None, size_hint_max_x=look.u(120)),
        Text(rank.figure, 22, metal, display=True, h=24) if rank.figure else None,
        colour=look.mix(look.WELL, metal, 0.2),
        rim=metal,
        lit=rank.place == 1,
        pad=6,
        gap=0,
        grow=1.55 - drop,
    )
    return Column(
        Gap(grow=drop + 0.01),
        Crest(rank.member, rays=rank.place == 1, grow=1.2),
        Text(rank.member.name, 24, colour_of(rank.member), display=True, h=32),
        block,
        gap=2,
    )


def rank_row(rank: Rank, action: Action | None = None, unit: Words = "", h: float | None = None) -> Widget:
    colour = colour_of(rank.member)
    metal = look.METALS[rank.place - 1] if rank.medal else None
    return Tile(
        rank.member.name,
        action,
        Icon("cup", metal, 34) if metal else Text(str(rank.place), 22, look.DIM, display=True, w=34),
        Crest(rank.member, 56, faint=rank.faint, h=None),
        Column(
            Text(
                rank.member.name, 23, look.DIM if rank.faint else colour, align="left", display=True, grow=1.5
            ),
            Text(rank.words, 15, look.DIM, align="left", grow=1 if len(shown(rank.words)) < 36 else 2),
            gap=0,
        ),
        Column(
            Text(rank.figure, 32, metal or look.WHITE, display=True),
            Text(unit, 13, look.DIM, h=15) if unit else None,
            gap=0,
            w=88,
        )
        if rank.figure
        else None,
        orientation="horizontal",
        colour=look.mix(look.WELL, colour, 0.04 if rank.faint else 0.12),
        rim=metal,
        pad=6,
        h=h,
    )


class TieBreakSheet(Sheet):
    title = say("How places are decided")

    def __init__(self, app: Shell, kind: Kind) -> None:
        super().__init__(app)
        self._rules = running.FORMATS[kind].TIE_BREAKS
        self.wanted = (760, 90 + 92 * len(self._rules))

    def build(self) -> Widget:
        rows = (
            Panel(
                Text(str(count), 40, look.GOLD, display=True, w=44),
                Text(rule, 21, align="left"),
                orientation="horizontal",
                colour=look.WELL,
            )
            for count, rule in enumerate(self._rules, 1)
        )
        return Column(*rows, gap=8)
