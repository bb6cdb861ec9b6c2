"""A browser's pages between games."""

from collections.abc import Mapping
from dataclasses import dataclass

from companion.common.messages import Words
from companion.presenter.club.night_board import GameLine, NightBoard
from companion.presenter.sides import PlayerSide
from companion.presenter.views import Control


@dataclass(frozen=True)
class HomeView:
    """A table's, or that of a player who is in no game."""

    title: Words
    said: Words
    called: GameLine | None
    main: tuple[Control, ...]
    others: tuple[Control, ...]
    night: NightBoard | None


@dataclass(frozen=True)
class PlanningView:
    title: Words
    buttons: tuple[Control, ...]
    players: tuple[tuple[PlayerSide, Control], ...]  # Those who are here are `lit`.
    new: Control
    choices: tuple[Control, ...]
    start: Control


@dataclass(frozen=True)
class NightView:
    buttons: tuple[Control, ...]
    night: NightBoard
    taps: Mapping[str, str]  # The command for a tap on each game that has one, by its key.
