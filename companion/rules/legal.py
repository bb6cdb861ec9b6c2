"""Listing the legal moves."""

from collections.abc import Iterator

from companion.rules.effects.counts import rollable
from companion.rules.engine import apply
from companion.rules.flow.laying import layers, new_label
from companion.rules.flow.playing import playable
from companion.rules.flow.revealing import revealable, reveals
from companion.rules.flow.rolling import shooters
from companion.rules.moves import (
    Choose,
    IllegalMoveError,
    Lay,
    Move,
    Pass,
    Play,
    Resolve,
    Reveal,
    Roll,
    Shift,
    Stay,
)
from companion.rules.naming import all_named, short_name
from companion.rules.pieces import UNLISTED, Attribute, GateCard
from companion.rules.state import Game

# Stands for any card that no deck lists. The game asks for its bonuses as they matter.
UNLISTED_GATE = GateCard(UNLISTED, unknown=frozenset(Attribute))


def legal_moves(game: Game) -> list[Move]:
    """Every legal move, but for those made by hand and a roll's `knocked` and `power`.

    A number to be entered is listed as "0". The plays show what a player holds, so are for their eyes only.
    """
    return [move for move in candidates(game) if is_legal(game, move)]


def is_legal(game: Game, move: Move) -> bool:
    try:
        apply(game, move)
    except IllegalMoveError:
        return False
    return True


def candidates(game: Game) -> list[Move]:
    """The moves worth trying, each once."""
    if choice := game.choice:
        return [Choose(game.seats[choice.seat].name, option) for option in choice.options or ("0",)]
    found: list[Move] = [Lay(game.seats[seat].name, new_label(game)) for seat in layers(game)]
    found += dict.fromkeys(_rolls(game))
    for gate in revealable(game):
        listed = reveals(game, gate)
        found += listed
        if game.seats[gate.laid_by].player.unlisted_gates or not listed:
            found.append(Reveal(gate.label, UNLISTED_GATE))
    for number, seat in enumerate(game.seats):
        held = playable(game, number)
        found += [Play(seat.name, each) for each in all_named(held, held)]
    if game.battle:
        found += [Pass(game.seats[game.fighter(game.battle.to_play).seat].name), Resolve()]
    return found


def _rolls(game: Game) -> Iterator[Move]:
    if game.shot:
        yield from (Shift(game.seats[game.shot.fighter.seat].name, gate.label) for gate in game.field)
    for seat in shooters(game):
        yield from _rolls_of(game, seat)


def _rolls_of(game: Game, seat: int) -> Iterator[Move]:
    player, balls = game.seats[seat].player, rollable(game, seat)
    for name in (short_name(ball, player.bakugan) for ball in balls):
        yield Roll(player.name, name, None)
        for gate in game.field:
            yield Roll(player.name, name, gate.label)
            if gate.standing or game.battle:
                yield Roll(player.name, name, gate.label, knock_off=True)
    yield from (Stay(player.name, gate.label) for gate in game.field if not balls)
