"""Everyone plays everyone. Rounds are drawn one at a time, since players come and go."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations

from companion.club.night import Entrant, How, Night, Pairing, Place, Verdict, tally

WIN, DRAW = 3, 1
TIE_BREAKS = (
    f"A win is worth {WIN} points and a draw {DRAW}. A bye is worth none.",
    "Level on points: whoever did better in the games between those players is ahead.",
    "Still level: whoever beat stronger rivals, adding up those rivals' points, and half for a draw.",
    "Still level: the place is shared.",
)
_DECIDED_BY = ("head-to-head", "rivals beaten")

_Pair = frozenset[str]


def admit(night: Night, name: str) -> Night:
    return replace(night, entrants=(*night.entrants, Entrant(name)))


def draw(night: Night) -> Night:
    """Pairs any two who are free in this round, and draws the next once every game has a result."""
    here = night.present
    kept = [each for each in night.pairings if _stands(each, set(here))]
    number = max((each.round for each in kept), default=0)
    unmet = {frozenset(pair) for pair in combinations(here, 2)} - {each.pair for each in kept}
    if all(each.verdict for each in kept):
        pairs = _best_round(here, unmet)
        number += bool(pairs)
    else:
        pairs = _filled([], _resting(here, kept, number), unmet)
    kept += [Pairing(number, *_in_turn(pair, night.names)) for pair in pairs]
    return night.with_pairings([*kept, *_walkovers(night, kept, number, last=unmet <= set(pairs))])


def _in_turn(pair: _Pair, names: Sequence[str]) -> tuple[str, str]:
    """Like the squares of a chessboard, so that everyone rolls first in half of their games."""
    low, high = sorted(map(names.index, pair))
    return (names[low], names[high]) if (low + high) % 2 else (names[high], names[low])


def _stands(pairing: Pairing, here: set[str]) -> bool:
    if pairing.walkover:
        return pairing.second not in here
    return pairing.played or pairing.pair <= here


def _resting(here: Sequence[str], pairings: Iterable[Pairing], number: int) -> list[str]:
    busy = {name for each in pairings if each.round == number and not each.walkover for name in each.players}
    return [name for name in here if name not in busy]


def _circle(names: Sequence[str]) -> Iterator[list[_Pair]]:
    """The circle method's rounds, in which an odd player out meets nobody."""
    *ring, pivot = [*names, *[""] * (len(names) % 2)]
    for turn in range(len(ring)):
        across = [(ring[turn - n], ring[(turn + n) % len(ring)]) for n in range(1, len(ring) // 2 + 1)]
        yield [frozenset(pair) for pair in ((ring[turn], pivot), *across) if all(pair)]


def _best_round(here: Sequence[str], unmet: set[_Pair]) -> list[_Pair]:
    """Of the circle's rounds, mended, the one that keeps busy those with most games still to play."""
    if not unmet:
        return []
    to_play = Counter(name for pair in unmet for name in pair)
    behind_first = sorted(here, key=lambda name: -to_play[name])
    # Of equals, the least mended is taken, or an undisturbed night would stray from the circle.
    starts = sorted(
        ([pair for pair in pairs if pair in unmet] for pairs in _circle(here)), key=lambda e: -len(e)
    )
    ideal, rounds = [to_play[name] for name in behind_first[: len(here) // 2 * 2]], []
    for start in (*starts, []):
        pairs = _filled(start, behind_first, unmet)
        rounds.append((sorted((to_play[name] for pair in pairs for name in pair), reverse=True), pairs))
        if rounds[-1][0] == ideal:
            break
    return max(rounds, key=lambda each: each[0])[1]


def _filled(pairs: list[_Pair], names: Sequence[str], unmet: set[_Pair]) -> list[_Pair]:
    busy = {name for pair in pairs for name in pair}
    for pair in map(frozenset, combinations([name for name in names if name not in busy], 2)):
        if pair in unmet and not pair & busy:
            pairs.append(pair)
            busy |= pair
    return pairs


def _walkovers(night: Night, pairings: Sequence[Pairing], number: int, *, last: bool) -> Iterator[Pairing]:
    """In place of a bye, and the rest in the last round. Given at once, they would skew a short night."""
    met = {each.pair for each in pairings}
    booked = {name for each in pairings if each.round == number for name in each.players}
    for name in night.present:
        owed = [each.name for each in night.entrants if each.left and {name, each.name} not in met]
        for gone in owed if last else owed[: name not in booked]:
            yield Pairing(max(number, 1), name, gone, Verdict(name, how=How.WALKOVER))


def round_name(night: Night, number: int) -> str:
    return f"Round {number}"


def byes(night: Night) -> list[str]:
    return [] if night.over else _resting(night.present, night.pairings, night.round)


def places(night: Night) -> list[Place]:
    gained = {name: Counter[str]() for name in night.names}  # Each player's points from each rival.
    for game in night.pairings:
        for name in game.players if game.verdict else ():
            gained[name][game.rival_of(name)] = {name: WIN, None: DRAW}.get(game.winner, 0)
    points = {name: each.total() for name, each in gained.items()}
    keys = {
        name: (
            points[name],
            sum(got for rival, got in each.items() if points[rival] == points[name]),
            sum({WIN: 2, DRAW: 1}.get(got, 0) * points[rival] for rival, got in each.items()),
        )
        for name, each in gained.items()
    }
    return [
        Place(
            1 + sum(other > keys[each.name] for other in keys.values()),
            each.name,
            *tally(night, each.name),
            points[each.name],
            bool(each.left),
            _ahead_by(keys[each.name], keys.values()),
        )
        for each in sorted(night.entrants, key=lambda each: (keys[each.name], not each.left), reverse=True)
    ]


def _ahead_by(mine: tuple[int, int, int], everyone: Iterable[tuple[int, int, int]]) -> str:
    """What parts a player from the next below, if they are level on points."""
    below = max((other for other in everyone if other < mine), default=None)
    return f"Ahead on {_DECIDED_BY[below[1] == mine[1]]}" if below and below[0] == mine[0] else ""
