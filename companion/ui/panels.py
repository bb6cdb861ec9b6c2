"""The players' panels, a battle's sums and the latest calls."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from kivy.graphics import Color, Ellipse
from kivy.graphics import Line as Ring
from kivy.uix.boxlayout import BoxLayout
from kivy.uix.widget import Widget

from companion.referee.record import Call
from companion.results import shooter
from companion.rules import arena
from companion.rules.state import Game
from companion.rules.sums import Line, Sum
from companion.ui import look
from companion.ui.look import Panel, Text


def _working(of: Sum, rows: int, *, signed: bool, **options: Any) -> BoxLayout:
    """A sum's lines, in a box that has room for at least `rows`."""
    box = BoxLayout(orientation="vertical", **options)
    for n, line in enumerate(of.lines):
        row = BoxLayout()
        row.add_widget(Text(line.reason, look.DIM, halign="left", size_hint_x=3.2))
        row.add_widget(Text(f"{line.amount:{'+' if signed and n else ''}}", bold=True, halign="right"))
        box.add_widget(row)
    if len(of.lines) < rows:
        box.add_widget(Widget(size_hint_y=rows - len(of.lines)))
    return box


class Balls(Widget):  # type: ignore[misc]
    """A disc for each Bakugan in hand."""

    def __init__(self, attributes: Sequence[str], **options: Any) -> None:
        super().__init__(**options)
        self._attributes = attributes
        self.bind(pos=self._draw, size=self._draw)

    def _draw(self, *_: object) -> None:
        count = len(self._attributes)
        pitch = min(self.height, self.width / max(count, 1))
        self.canvas.clear()
        with self.canvas:
            for n, attribute in enumerate(self._attributes):
                x, radius = self.center_x + pitch * (n - (count - 1) / 2), 0.38 * pitch
                Color(*look.ATTRIBUTES[attribute])
                Ellipse(pos=(x - radius, self.center_y - radius), size=(2 * radius,) * 2)
                Color(*look.DIM)
                Ring(circle=(x, self.center_y, radius), width=1.2)


def player_panel(game: Game, number: int) -> Panel:
    seat, score, colour = game.seats[number], arena.hsp(game)[number], look.SEATS[number]
    roomy = len(game.seats) == 2
    panel = Panel()
    if seat.name in arena.winners(game):
        panel.light(look.GOLD)
    elif number == shooter(game):
        panel.light(colour)
    panel.add_widget(Text(seat.name, colour, bold=True, size_hint_y=1.7))
    panel.add_widget(Text(str(score.total), bold=True, size_hint_y=2.8))
    panel.add_widget(Text("HSP", look.DIM, bold=True, size_hint_y=0.9))
    if roomy or game.finished:
        rows = 8 if roomy else 3
        cards = sum(gate.card is not None for gate in seat.won_gates)
        if len(score.lines) > rows:
            folded = Line(f"{cards} cards", sum(line.amount for line in score.lines[:cards]))
            score = replace(score, lines=(folded, *score.lines[cards:]))
        panel.add_widget(_working(score, rows, signed=False, size_hint_y=6.5 if roomy else 3.6))
    if not game.finished:
        panel.add_widget(Balls([bakugan.attribute for bakugan in seat.hand], size_hint_y=1.5))
        held = f"{seat.cards_in_hand} card{'s' * (seat.cards_in_hand != 1)} in hand"
        panel.add_widget(Text(held, look.DIM, size_hint_y=0.8))
    return panel


def battle_panels(game: Game, sums: tuple[Sum, Sum], *, decided: bool) -> list[Panel]:
    """Each fighter's sum, on that player's side. Once `decided`, the higher is gold."""
    panels = []
    for each in sorted(sums, key=lambda each: game.seat_of(each.player)):
        ahead = decided and each.total > min(other.total for other in sums)
        panel, total = Panel(orientation="horizontal", spacing="20dp"), BoxLayout(orientation="vertical")
        panel.light(look.GOLD if ahead else None)
        total.add_widget(Text(each.player, look.SEATS[game.seat_of(each.player)], bold=True))
        total.add_widget(
            Text(f"{each.total} G", look.GOLD if ahead else look.WHITE, bold=True, size_hint_y=2.8)
        )
        panel.add_widget(total)
        panel.add_widget(_working(each, 4, signed=True, size_hint_x=1.15))
        panels.append(panel)
    return panels


def calls_panel(calls: Sequence[Call]) -> Panel:
    rows = 4
    lines = [(said, call.question) for call in calls for said in call.says][-rows:]
    panel = Panel()
    for n, (said, question) in enumerate(lines, 1):
        newest = n == len(lines)
        panel.add_widget(
            Text(said, look.GOLD if question else look.WHITE if newest else look.DIM, bold=newest)
        )
    if len(lines) < rows:
        panel.add_widget(Widget(size_hint_y=rows - len(lines)))
    return panel
