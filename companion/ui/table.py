"""The table screen."""

from collections.abc import Iterable
from typing import Any

from kivy.uix.boxlayout import BoxLayout

from companion.results import headline
from companion.rules import arena
from companion.ui import look
from companion.ui.look import Text
from companion.ui.panels import battle_panels, calls_panel, player_panel
from companion.ui.picture import TablePicture
from companion.ui.snapshot import Snapshot

_GAP = "12dp"


def _fill(box: Any, widgets: Iterable[Any]) -> None:
    box.clear_widgets()
    for widget in widgets:
        box.add_widget(widget)


class TableScreen(BoxLayout):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__(orientation="vertical", padding=_GAP, spacing=_GAP)
        self._headline = Text(bold=True, size_hint_y=1.15)
        self._status = Text(colour=look.DIM, size_hint_y=0.06)
        self._picture = TablePicture()
        self._sides = [BoxLayout(orientation="vertical", spacing=_GAP) for _ in range(2)]
        self._below = BoxLayout(spacing=_GAP, size_hint_y=2.3)
        self._shown: Snapshot | None = None
        middle, row = (
            BoxLayout(orientation="vertical", size_hint_x=3.7),
            BoxLayout(spacing=_GAP, size_hint_y=6.4),
        )
        _fill(middle, [self._picture, self._status])
        _fill(row, [self._sides[0], middle, self._sides[1]])
        _fill(self, [self._headline, row, self._below])

    def show(self, now: Snapshot) -> None:
        before, self._shown = self._shown, now
        if now is before:
            return
        self._picture.show(now)
        guesses = f"  \N{MIDDLE DOT}  guessed calls: {now.questions}" if now.questions else ""
        self._status.text = now.status + guesses
        if not before or before.game is not now.game or before.calls != now.calls:
            self._show_game(now)

    def _show_game(self, now: Snapshot) -> None:
        game = now.game
        self._headline.text = headline(game)
        someones_turn = not (game.over or game.battle or arena.opening_layers(game))
        self._headline.color = look.SEATS[game.turn] if someones_turn else look.GOLD
        for side, box in enumerate(self._sides):
            _fill(box, (player_panel(game, seat) for seat in range(side, len(game.seats), 2)))
        below = []
        if game.battle and game.sums:
            below = battle_panels(game, game.sums, decided=game.gate(game.battle.gate).card is not None)
        # A guess stays in sight even while the sums are up.
        if not below or any(call.question for call in now.calls[-2:]):
            below.insert(len(below) // 2, calls_panel(now.calls))
        _fill(self._below, below)
