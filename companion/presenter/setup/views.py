"""The two pages before a game."""

from dataclasses import dataclass

from companion.common.messages import Words
from companion.presenter.sides import PlayerSide
from companion.presenter.views import Control


@dataclass(frozen=True)
class GameGroup:
    hsp: bool
    answer: Words
    detail: Words
    games: tuple[Control, ...]


@dataclass(frozen=True)
class GamesView:
    title: Words
    back: Control
    groups: tuple[GameGroup, ...]


@dataclass(frozen=True)
class PlayerPanel:
    side: PlayerSide
    crest: Control
    name: Control
    more: Control
    toys: tuple[Control, ...]
    deck: Control


@dataclass(frozen=True)
class PlayersView:
    """Nothing on it has to be filled in."""

    title: Words
    back: Control
    add: Control | None
    players: tuple[PlayerPanel, ...]
    hint: Words
    choices: tuple[Control, ...]
    start: Control
