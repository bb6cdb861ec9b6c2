"""Something true and good to say of each player's game, above all the loser's."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from companion import rules
from companion.common.messages import Words, counted, say
from companion.rules import Game, Move, Play, Roll

_CLOSE_G = 100


@dataclass(frozen=True)
class Award:
    icon: str
    title: Words
    reason: Words


def awards(game: Game, moves: Sequence[Move]) -> list[Award]:
    """One for each seat. Losers choose first, and a title is given twice only if there is no other."""
    winners, given = rules.winners(game), dict[int, Award]()
    for seat in sorted(range(len(game.seats)), key=lambda seat: game.seats[seat].name in winners):
        earned, taken = list(_earned(game, moves, seat)), {each.title for each in given.values()}
        given[seat] = next((each for each in earned if each.title not in taken), earned[-1])
    return [given[seat] for seat in range(len(game.seats))]


def _earned(game: Game, moves: Sequence[Move], seat: int) -> Iterator[Award]:
    """The finest first."""
    name, shots = game.seats[seat].name, [move for move in moves if isinstance(move, Roll)]
    rolls = Counter(game.seat_of(roll.player) for roll in shots)
    stands = Counter(game.seat_of(roll.player) for roll in shots if roll.gate)
    fights = [
        (own.total, rival.total)
        for pair in game.comparisons
        for own, rival in (pair, pair[::-1])
        if own.player == name
    ]
    if stands[seat] and stands[seat] / rolls[seat] == max(stands[each] / rolls[each] for each in rolls):
        yield Award(
            "target",
            say("Sharpshooter"),
            counted(
                "{stands} in {count} roll",
                "{stands} in {count} rolls",
                rolls[seat],
                stands=counted("{count} stand", "{count} stands", stands[seat]),
            ),
        )
    if fights and (best := max(fights)[0]) == max(each.total for pair in game.comparisons for each in pair):
        yield Award("bolt", say("Mightiest"), say("{g} G, the most in any battle", g=best))
    if gaps := [rival - own for own, rival in fights if 0 < rival - own <= _CLOSE_G]:
        yield Award("scales", say("So close"), say("Just {g} G short in a battle", g=min(gaps)))
    if plays := sum(isinstance(move, Play) and game.seat_of(move.player) == seat for move in moves):
        yield Award("cards", say("Trickster"), counted("Played {count} card", "Played {count} cards", plays))
    if fights:
        yield Award(
            "swords",
            say("Brave brawler"),
            counted(
                "Fought {count} battle, with up to {g} G",
                "Fought {count} battles, with up to {g} G",
                len(fights),
                g=max(fights)[0],
            ),
        )
    if stands[seat]:
        yield Award(
            "star", say("Steady hand"), counted("Made {count} stand", "Made {count} stands", stands[seat])
        )
    yield Award("handshake", say("Good sport"), say("There is always the rematch"))
