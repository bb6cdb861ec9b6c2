"""The table screen."""

from collections.abc import Iterable
from typing import Any

from kivy.clock import Clock
from kivy.uix.anchorlayout import AnchorLayout
from kivy.uix.boxlayout import BoxLayout

from companion.results import headline, shooter
from companion.rules.moves import Resolve
from companion.ui import look
from companion.ui.celebration import Celebration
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
    def __init__(self, caption: str = "") -> None:
        super().__init__(orientation="vertical", padding=_GAP, spacing=_GAP)
        self._caption = caption
        self._headline = Text(bold=True, size_hint_y=1.15)
        self._status = Text(colour=look.DIM, size_hint_y=0.06)
        self._picture, self._stack = TablePicture(), AnchorLayout()
        self._celebration: Celebration | None = None
        self._sides = [BoxLayout(orientation="vertical", spacing=_GAP) for _ in range(2)]
        self._below = BoxLayout(spacing=_GAP, size_hint_y=2.3)
        self._shown: Snapshot | None = None
        middle = BoxLayout(orientation="vertical", size_hint_x=2.9)
        row = BoxLayout(spacing=_GAP, size_hint_y=6.4)
        _fill(self._stack, [self._picture])
        _fill(middle, [self._stack, self._status])
        _fill(row, [self._sides[0], middle, self._sides[1]])
        _fill(self, [self._headline, row, self._below])

    def show(self, now: Snapshot) -> None:
        before, self._shown = self._shown, now
        if self._celebration:
            self._celebration.fall(Clock.get_boottime())
        if now is before:
            return
        self._picture.show(now)
        guesses = f"Guessed calls: {now.questions}" if now.questions else ""
        self._status.text = "  \N{MIDDLE DOT}  ".join(filter(None, (self._caption, now.status, guesses)))
        if not before or before.game is not now.game or before.calls != now.calls:
            self._show_game(now)

    def _show_game(self, now: Snapshot) -> None:
        game = now.game
        self._headline.text = headline(game)
        self._headline.color = look.GOLD if shooter(game) is None else look.SEATS[game.turn]
        for side, box in enumerate(self._sides):
            _fill(box, (player_panel(game, seat) for seat in range(side, len(game.seats), 2)))
        self._celebration = Celebration(game) if game.finished else None
        _fill(self._stack, filter(None, (self._picture, self._celebration)))
        below = []
        if game.battle and game.sums and not game.battle.fury:
            below = battle_panels(game, game.sums, decided=game.gate(game.battle.gate).card is not None)
        elif now.calls and isinstance(now.calls[-1].move, Resolve):
            # The sums stay up after the card has gone, until something else happens.
            below = battle_panels(game, game.comparisons[-1], decided=True)
        if not below:
            below = [calls_panel(now.calls)]
        elif asked := [call for call in now.calls[-2:] if call.question]:
            # A guess stays in sight even while the sums are up.
            below.insert(1, calls_panel(asked))
        _fill(self._below, below)
