"""Applying any move, and listing the legal ones."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import count
from typing import Any

from companion.rules.arena import battles, laying, rolling, turns
from companion.rules.moves import IllegalMoveError, Lay, Move, Play, Resolve, Reveal, Roll, Stay
from companion.rules.naming import short_name
from companion.rules.state import Game

_RULES: dict[type, Callable[[Game, Any], Game]] = {
    Lay: laying.lay,
    Roll: rolling.roll,
    Stay: turns.stay,
    Reveal: battles.reveal,
    Play: battles.play,
    Resolve: battles.resolve,
}


def apply(game: Game, move: Move) -> Game:
    """The game after `move`. Raises IllegalMoveError, naming the rule."""
    if game.over and not isinstance(move, Reveal):
        raise IllegalMoveError("the game is over")
    return _RULES[type(move)](replace(game, news=()), move)


def legal_moves(game: Game) -> list[Move]:
    """Every legal move, leaving out a roll's `knocked`, which may name any other occupied gates."""
    legal = []
    for move in dict.fromkeys(_candidates(game)):
        try:
            apply(game, move)
        except IllegalMoveError:
            continue
        legal.append(move)
    return legal


def _candidates(game: Game) -> Iterator[Move]:
    used = {gate.label for gate in (*game.field, *game.won_gates)}
    label = next(f"g{n}" for n in count(len(used) + 1) if f"g{n}" not in used)
    for seat in game.seats:
        yield Lay(seat.name, label)
        yield from (Play(seat.name, card.name) for card in seat.abilities)
    for gate in battles.revealable(game):
        yield from battles.reveals(game, gate).values()
    yield Resolve()
    player = game.seats[game.turn].player
    for bakugan in player.bakugan:
        name = short_name(bakugan, player.bakugan)
        yield Roll(player.name, name, None)
        for gate in game.field:
            yield from (Roll(player.name, name, gate.label, knock) for knock in (False, True))
    yield from (Stay(player.name, gate.label) for gate in game.field)
