"""HoloSector Points."""

from companion.rules.state import Game
from companion.rules.sums import Line, Sum

_PER_BAKUGAN = 100


def hsp(game: Game) -> list[Sum]:
    """Each player's HSP as it stands. A captured card counts once it has been turned over."""
    sums = []
    for number, seat in enumerate(game.seats):
        lines = [Line(gate.card.name, gate.card.hsp) for gate in seat.won_gates if gate.card]
        own = game.uncaptured(number) if game.house.own_bakugan_score else 0
        for count, whose in ((len(seat.won_bakugan), "captured"), (own, "own")):
            if count:
                lines.append(Line(f"{count} {whose} Bakugan", count * _PER_BAKUGAN))
        sums.append(Sum(seat.name, tuple(lines)))
    return sums


def winners(game: Game) -> list[str]:
    """Nobody until the game is finished. Level HSP is a shared win."""
    sums = hsp(game) if game.finished else []
    return [each.player for each in sums if each.total == max(other.total for other in sums)]
