"""The sound and the word that greet a call. Neither takes a tap nor holds anything up."""

from dataclasses import dataclass

from kivy.clock import Clock
from kivy.graphics import PopMatrix, PushMatrix, Rotate, Scale

from companion.live.session import State
from companion.rules import Lay, Play, Reveal, Roll, Stay
from companion.ui.kit import look
from companion.ui.kit.drawing import Drawn, halo, plate
from companion.ui.kit.look import u
from companion.ui.kit.text import write
from companion.ui.match.sides import Sides

_POP_S, _SHOWN_S = 0.14, 1.3


@dataclass(frozen=True)
class Cheer:
    sound: str
    word: str = ""
    colour: look.Colour = look.GOLD
    below: str = ""


def cheer_for(before: State, after: State, sides: Sides) -> Cheer | None:
    if after.decided and not before.decided:
        return Cheer("fanfare")
    if {each.subject for each in after.questions} - {each.subject for each in before.questions}:
        return Cheer("ask")
    if len(after.entries) <= len(before.entries):
        return Cheer("undo") if after.entries != before.entries else None
    return _outcome(before, after, sides) or _move(after)


def _outcome(before: State, after: State, sides: Sides) -> Cheer | None:
    was, game = before.game, after.game
    if game.battle:
        if game.battle.fury is not None and (not was.battle or was.battle.fury is None):
            return Cheer("battle", "SUDDEN FURY!", look.RED)
        return None if was.battle else Cheer("battle")
    fought = len(game.comparisons) > len(was.comparisons)
    totals = (
        " to ".join(map(str, sorted((s.total for s in game.comparisons[-1]), reverse=True))) if fought else ""
    )
    for number, (seat, earlier) in enumerate(zip(game.seats, was.seats, strict=True)):
        if len(seat.won_gates) > len(earlier.won_gates) or seat.rounds > earlier.rounds:
            roll = after.entries[-1].move
            how = "Critical KO!" if isinstance(roll, Roll) and roll.knock_off else "takes the card"
            return Cheer(
                "won", f"{seat.name} wins!" if was.battle else seat.name, sides.colour(number), totals or how
            )
    return Cheer("won", totals) if fought else None


def _move(after: State) -> Cheer | None:
    move = after.entries[-1].move
    if isinstance(move, Roll):
        return Cheer("stand", "STAND!", look.GREEN) if move.gate else Cheer("miss", "MISS", look.RED)
    if isinstance(move, Stay):
        return Cheer("stand", "STAY!")
    return Cheer("card") if isinstance(move, Lay | Reveal | Play) else None


class Splash(Drawn):
    """Pops up over the line of news, where it hides no toy and no button, and is gone in a moment."""

    def __init__(self, cheer: Cheer) -> None:
        super().__init__()
        self._cheer, self._age = cheer, 0.0
        self._zoom: Scale = None
        Clock.schedule_interval(self._grow, 0)
        Clock.schedule_once(self._go, _SHOWN_S * (2 if cheer.below else 1))

    def draw(self) -> None:
        cheer = self._cheer
        words = f"{cheer.word}  {cheer.below}".strip()
        wide, high = min(0.7 * self.width, u(60 + 25 * len(words))), min(self.height, u(60))
        area = (self.center_x - wide / 2, self.center_y - high / 2, wide, high)
        PushMatrix()
        self._zoom = Scale(origin=self.center)
        self._grow(0)
        Rotate(angle=1.5, origin=self.center)
        halo(area, cheer.colour)
        plate(area, look.NIGHT)
        plate(area, cheer.colour, kind="rim")
        write(words, (area[0] + u(12), area[1], wide - u(24), high), 46, cheer.colour, display=True)
        PopMatrix()

    def _grow(self, seconds: float) -> bool:
        self._age += seconds
        if self._zoom:
            self._zoom.x = self._zoom.y = min(0.6 + 0.4 * self._age / _POP_S, 1)
        return self._age < _POP_S

    def _go(self, _: float) -> None:
        if self.parent:
            self.parent.remove_widget(self)
