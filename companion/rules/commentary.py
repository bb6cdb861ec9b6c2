"""What there is to say of a move."""

from companion.common.messages import Message
from companion.rules.moves import Adjust, Amend, Choose, Move, Play, Reveal
from companion.rules.state import Game


def commentary(game: Game, move: Move) -> tuple[Message, ...]:
    """Of the move that led to `game`: what it did, what is left to do, and any totals that it changed."""
    if game.choice:
        return game.events
    changed = game.sums and isinstance(move, Reveal | Play | Adjust | Amend | Choose)
    return (*game.events, *game.tasks, *(each.told for each in (changed and game.sums) or ()))
