"""Everyone plays everyone. Rounds are drawn one at a time, since players come and go."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import combinations, groupby

from companion.club.night import Entrant, GameResult, How, Night, Pairing, Place, tally
from companion.common.messages import translatable

WIN, DRAW = 3, 1
TIE_BREAKS = (
    translatable("A win is worth {win} points and a draw {draw}. A bye is worth none.", win=WIN, draw=DRAW),
    translatable("Level on points: whoever did better in the games between those players is ahead."),
    translatable(
        "Still level: whoever beat stronger rivals, adding up those rivals' points, and half for a draw."
    ),
    translatable(
        "Any who are left level go through these steps again, and if nothing parts them, share the place."
    ),
)

_NOTES = (
    "",
    translatable("Ahead on head-to-head"),
    translatable("Ahead on rivals beaten"),
)  # For points, and each tie-break.

_Pair = frozenset[str]


def admit(night: Night, name: str) -> Night:
    return replace(night, entrants=(*night.entrants, Entrant(name)))


def draw(night: Night) -> Night:
    """Pairs any two who are free in this round, and draws the next once every game has a result."""
    here = night.present
    kept = [each for each in night.pairings if _stands(each, set(here))]
    number = max((each.round for each in kept), default=0)
    unmet = {frozenset(pair) for pair in combinations(here, 2)} - {each.pair for each in kept}
    if all(each.result for each in kept):
        pairs = _best_round(here, unmet)
        number += bool(pairs)
    else:
        paired = night.with_pairings(kept).paired
        pairs = _filled([], [name for name in _resting(here, kept, number) if name not in paired], unmet)
    kept += [Pairing(number, *_in_turn(pair, night.names)) for pair in pairs]
    return night.with_pairings([*kept, *_walkovers(night, kept, number, last=unmet <= set(pairs))])


def paired_ahead(night: Night, free: Sequence[str]) -> Pairing | None:
    """For a table that would stand idle: two of the `free` who have not met, though their round goes on."""
    met, number = {each.pair for each in night.pairings}, max(each.round for each in night.pairings)
    behind_first = sorted(free, key=lambda name: len(night.games_of(name)))
    if not (pair := next((e for e in map(frozenset, combinations(behind_first, 2)) if e not in met), None)):
        return None
    booked = not pair <= {*_resting(free, night.pairings, number)}
    return Pairing(number + booked, *_in_turn(pair, night.names))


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
    booked = {name for e in pairings if e.round == number or not e.result for name in e.players}
    for name in night.present:
        owed = [each.name for each in night.entrants if each.left and {name, each.name} not in met]
        for gone in owed if last else owed[: name not in booked]:
            yield Pairing(max(number, 1), name, gone, GameResult(name, how=How.WALKOVER))


def round_name(night: Night, number: int) -> str:
    return translatable("Round {number}", number=number)


def byes(night: Night) -> list[str]:
    later = {name for each in night.pairings if each.round > night.round for name in each.players}
    resting = _resting(night.present, night.pairings, night.round)
    return [] if night.over else [name for name in resting if name not in later]


def places(night: Night) -> list[Place]:
    gained = {name: Counter[str]() for name in night.names}  # Each player's points from each rival.
    for game in night.pairings:
        for name in game.players if game.result else ():
            gained[name][game.rival_of(name)] = {name: WIN, None: DRAW}.get(game.winner, 0)
    lines: list[Place] = []
    for level, note in _parted(sorted(night.names, key=lambda name: name not in night.present), gained):
        lines += [
            Place(
                len(lines) + 1,
                name,
                *tally(night, name),
                gained[name].total(),
                name not in night.present,
                note,
            )
            for name in level
        ]
    return lines


def _parted(names: list[str], gained: Mapping[str, Counter[str]]) -> list[tuple[list[str], str]]:
    """Groups that cannot be parted, best first, each with the tie-break that puts it ahead of the next."""

    def measures(name: str) -> tuple[int, int, int]:
        points = gained[name].total()
        level = (rival for rival in names if gained[rival].total() == points)
        beaten = (
            {WIN: 2, DRAW: 1}.get(got, 0) * gained[rival].total() for rival, got in gained[name].items()
        )
        return points, sum(gained[name][rival] for rival in level), sum(beaten)

    levels = [
        (key, list(level)) for key, level in groupby(sorted(names, key=measures, reverse=True), measures)
    ]
    if len(levels) == 1:
        return [(names, "")]
    groups = []
    for (key, level), (below, _) in zip(levels, [*levels[1:], levels[-1]], strict=True):
        note = next(
            (note for note, ours, theirs in zip(_NOTES, key, below, strict=True) if ours != theirs), ""
        )
        *ahead, (last, _) = _parted(level, gained)
        groups += [*ahead, (last, note)]
    return groups
