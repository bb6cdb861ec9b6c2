"""Each player's crest: a shield in their colour, bearing their badge."""

from functools import partial
from typing import Any

from kivy.uix.widget import Widget
from kivy.utils import get_color_from_hex

from companion.club import Member, Roster
from companion.club.crests import BADGES, COLOURS
from companion.common.messages import say
from companion.presenter.sides import PlayerSide
from companion.ui.kit import Button, Column, Grid, Row, Sheet, Shell, look
from companion.ui.kit.buttons import Action
from companion.ui.kit.drawing import Drawn, spot
from companion.ui.kit.symbols import draw_icon


def _colour(code: str) -> look.Colour:
    return tuple(get_color_from_hex(code))


def colour_of(member: Member | PlayerSide) -> look.Colour:
    return _colour(member.hex)


def draw_crest(
    member: Member | PlayerSide, x: float, y: float, across: float, *, faint: bool = False
) -> None:
    colour = look.mix(colour_of(member), look.PANEL, 0.62 * faint)
    draw_icon("shield", x, y - 0.04 * across, 1.08 * across, look.faded(look.NIGHT, 0.6))
    draw_icon("shield", x, y, 1.08 * across, colour if faint else look.mix(colour, look.WHITE, 0.65))
    draw_icon("shield", x, y + 0.004 * across, 0.95 * across, colour)
    draw_icon(member.icon, x, y + 0.04 * across, 0.52 * across, look.NIGHT)


class Crest(Drawn):
    """With no `side`, it is as large as its room. `rays` shine from behind it."""

    def __init__(
        self,
        member: Member | PlayerSide,
        side: float | None = None,
        *,
        faint: bool = False,
        rays: bool = False,
        crowned: bool = False,
        **options: Any,
    ) -> None:
        super().__init__(**{"w": side, "h": side, **options})
        self._member, self._faint, self._rays, self._crowned = member, faint, rays, crowned

    def draw(self) -> None:
        (x, y), side = self.center, min(0.93 * min(self.size), look.u(190))
        if self._rays:
            spot(x, y, 2.1 * side, look.faded(colour_of(self._member), 0.6), "rays")
        draw_crest(self._member, x, y, side, faint=self._faint)
        for colour, size in ((look.NIGHT, 0.6), (look.GOLD, 0.48)) if self._crowned else ():
            draw_icon("crown", x + 0.36 * side, y + 0.36 * side, size * side, colour)


class CrestSheet(Sheet):
    """Each tap is kept at once. `done` is called when it closes."""

    wanted = (720, 470)

    def __init__(self, app: Shell, name: str, done: Action) -> None:
        super().__init__(app)
        self.title, self._name, self._done = say("A crest for {name}", name=name), name, done

    def leave(self) -> None:
        self._done()

    def build(self) -> Widget:
        member = Roster(self.app.store).member(self._name)
        colours = [
            Button("", partial(self._keep, n, member.badge), _colour(code), name=name, lit=n == member.colour)
            for n, (name, code) in enumerate(COLOURS.items())
        ]
        badges = [
            Button(
                "",
                partial(self._keep, member.colour, n),
                colour_of(member) if n == member.badge else look.SLATE,
                icon=badge,
                name=badge.title(),
                size=34,
                lit=n == member.badge,
            )
            for n, badge in enumerate(BADGES)
        ]
        preview = Column(Crest(member, rays=True), Button(say("OK"), self.close, look.GREEN, h=60), w=170)
        return Row(preview, Column(Grid(colours, 5, row=58), Grid(badges, 4), gap=18), gap=24)

    def _keep(self, colour: int, badge: int) -> None:
        Roster(self.app.store).restyle(self._name, colour, badge)
        self.refresh()
