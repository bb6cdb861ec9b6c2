"""The calls so far, to replay or to put right."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import accumulate

from kivy.uix.widget import Widget

from companion import rules
from companion.referee.evidence import Origin
from companion.referee.hypothesis import Entry
from companion.rules import Choose, Game, Move, Reveal, Roll, Stay
from companion.ui.kit import Button, Icon, Menu, Panel, Scroll, Sheet, Text, look
from companion.ui.kit.buttons import Action
from companion.ui.match.controls import Controls
from companion.ui.match.rolls import RollSheet
from companion.ui.words import sentence

_ORIGINS = {Origin.CAMERA: "camera", Origin.MAT: "mat", Origin.TAP: "hand", Origin.INFERRED: "ask"}
_AT_A_TIME = 12


class CallsSheet(Sheet):
    """Newest first. `correct` puts a move, or nothing, in the place of the entry with that number."""

    title = "Which call was wrong?"
    wanted = (900, 900)

    def __init__(
        self,
        controls: Controls,
        start: Game,
        entries: Sequence[Entry],
        correct: Callable[[int, Move | None], object],
        replay: Callable[[float, str], Action | None],
    ) -> None:
        super().__init__(controls.app)
        self._controls = controls
        self._entries, self._correct, self._replay = entries, correct, replay
        self._games = list(accumulate((entry.move for entry in entries), rules.apply, initial=start))
        self._end = len(entries)

    def build(self) -> Widget:
        first = max(self._end - _AT_A_TIME, 0)
        rows = [self._row(number) for number in reversed(range(first, self._end))]
        return Scroll(
            *rows, Button("Earlier calls", partial(self._turn, first), h=56) if first else None, gap=6
        )

    def _turn(self, end: int) -> None:
        self._end = end
        self.refresh()

    def _row(self, number: int) -> Widget:
        entry = self._entries[number]
        answer = sentence(entry.move.option) if isinstance(entry.move, Choose) else ""
        asked = self._games[number].choice
        said = f"{asked.prompt} {answer}" if asked else ". ".join(self._games[number + 1].news)
        replay = self._replay(entry.t, said)
        editor = self._editor(number)
        change = partial(self.finish, editor) if editor else None
        drop = partial(self.finish, self._correct, number, None)
        count = number + 1
        return Panel(
            Icon(_ORIGINS[entry.origin], look.DIM, 24),
            Text(said, 19, align="left"),
            Button("", replay, look.BLUE, icon="play", name=f"Replay {count}", w=54) if replay else None,
            Button("", change, look.GOLD, icon="pencil", name=f"Change {count}", w=54) if change else None,
            Button("", drop, look.RED, icon="bin", name=f"Drop {count}", w=54),
            orientation="horizontal",
            colour=look.WELL,
            pad=8,
            h=68,
        )

    def _editor(self, number: int) -> Action | None:
        entry, game = self._entries[number], self._games[number]
        controls = replace(self._controls, game=game, make=partial(self._correct, number))
        if isinstance(move := entry.move, Roll):
            return partial(self.app.show, RollSheet(controls, f"What did {move.player} roll?", move))
        if isinstance(move, Reveal):
            return partial(controls.enter, move.gate)
        if isinstance(move, Stay):
            stays = [(f"Card {each.gate}", controls.maker(each)) for each in controls.offered(Stay)]
            return partial(self.app.show, Menu(self.app, f"Where did {move.player} call Stay?", stays))

        def ask_again() -> None:
            self._correct(number, None)
            controls.enter(None)

        return ask_again if game.choice and entry.origin is Origin.TAP else None
