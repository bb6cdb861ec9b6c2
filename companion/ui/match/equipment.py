"""What a match is played with."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from companion.club.night import RoundClock
from companion.history import MatchLog
from companion.live.game_recording import Recorder
from companion.live.loop import GameCamera
from companion.referee.referee import Referee
from companion.rules import Game
from companion.ui.kit import Button
from firmware_bridge.mat import Mat


@dataclass(frozen=True)
class Equipment:
    referee: Referee
    camera: Callable[[], GameCamera | None]
    log: MatchLog | None
    afterwards: Callable[[Game], Sequence[Button]]  # For the final screen.
    caption: str = ""  # Marks a game that is only watched.
    mat: Mat | None = None
    recorder: Callable[[GameCamera], Recorder | None] = lambda _: None
    clock: Callable[[], RoundClock | None] = lambda: None  # A club night's, if this is one of its games.
    coached: bool = False
    left: Callable[[Game], object] = lambda _: None  # Told the game as the page closes.
