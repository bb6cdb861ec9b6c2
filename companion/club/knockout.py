"""The loser of each game is out.

The bracket is a tree numbered like a heap: slot 1 holds the champion, and slot n the winner of slots 2n and
2n + 1. A player joins by splitting another's slot in two, which gives the usual seeding and its byes, and
fits a late arrival in without disturbing any game that has been played.
"""

from dataclasses import replace

from companion.club.night import ClubError, Entrant, GameResult, How, Night, Pairing, Place, tally
from companion.common.messages import translatable, uncapitalised

TIE_BREAKS = (
    translatable("The winner goes on, and the loser is out. A draw is played again."),
    translatable("Byes go to the players with the best ratings."),
    translatable("Those who go out in the same round share a place."),
    translatable("One who leaves is placed by the games that they played."),
)
_LAST_ROUNDS = (translatable("Final"), translatable("Semi-finals"), translatable("Quarter-finals"))


def depth(slot: int) -> int:
    """How many games lie between it and the title."""
    return slot.bit_length() - 1


def rounds(night: Night) -> int:
    return max(depth(each.slot) for each in night.entrants)


def bracket(night: Night) -> tuple[dict[int, str | None], dict[int, Pairing]]:
    """Who holds each slot, if anyone does yet; and the game that decides it, once both players are known."""
    holders: dict[int, str | None] = {each.slot: each.name for each in night.entrants}
    left, last = {each.name: each.left for each in night.entrants}, rounds(night)
    known, games = {each.pair: each for each in night.pairings if not each.walkover}, {}
    for slot in sorted({e.slot >> up for e in night.entrants for up in range(1, depth(e.slot) + 1)})[::-1]:
        holders[slot] = None
        if (first := holders[2 * slot]) and (second := holders[2 * slot + 1]):
            game = known.get(frozenset((first, second))) or Pairing(0, first, second)
            if not game.result and (left[first] or left[second]):
                stayer = max(game.players, key=lambda name: (not left[name], left[name]))
                game = Pairing(0, first, second, GameResult(stayer, how=How.WALKOVER))
            games[slot] = replace(game, round=last - depth(slot))
            holders[slot] = game.winner
    return holders, games


def draw(night: Night) -> Night:
    return night.with_pairings(game for _, game in sorted(bracket(night)[1].items()))


def admit(night: Night, name: str) -> Night:
    """In the place of one who left without playing, or else against one who has not played yet."""
    if not night.entrants:
        return replace(night, entrants=(Entrant(name, 1),))
    games = bracket(night)[1]
    settled = {slot for slot, game in games.items() if game.begun}
    free = [e for e in night.entrants if not settled & {e.slot >> up for up in range(1, depth(e.slot) + 1)}]
    if not free:
        raise ClubError(
            translatable(
                "everyone has played by now, so this knockout has no place left for {name}", name=name
            )
        )
    if gone := next((each for each in free if each.left), None):
        others = (each for each in night.entrants if each is not gone)
        return replace(night, entrants=(*others, Entrant(name, gone.slot)))
    # Once play is under way, one who is waiting for a rival is surely not in mid-game at another table.
    rival = min(free[::-1], key=lambda each: (depth(each.slot), each.name in night.paired))
    night = night.with_entrant(replace(rival, slot=2 * rival.slot))
    return replace(night, entrants=(*night.entrants, Entrant(name, 2 * rival.slot + 1)))


def round_name(night: Night, number: int) -> str:
    to_go = rounds(night) - number
    return _LAST_ROUNDS[to_go] if to_go < len(_LAST_ROUNDS) else translatable("Round {number}", number=number)


def byes(night: Night) -> list[str]:
    """Those whose first game lies in a later round, and cannot be played yet."""
    later = (each for each in night.entrants if rounds(night) - depth(each.slot) >= night.round)
    begun = night.paired | {name for game in night.pairings if game.begun for name in game.players}
    return [] if night.over else [e.name for e in later if not e.left and e.name not in begun]


def places(night: Night) -> list[Place]:
    last = rounds(night)
    reached = {each.name: _reached(night, each, last) for each in night.entrants}

    def note(name: str) -> str:
        if (number := reached[name]) > last:
            return (
                translatable("Champion")
                if list(reached.values()).count(number) == 1
                else translatable("Still in")
            )
        if not number:
            return translatable("Did not play")
        if number == last:
            return (
                translatable("Runner-up")
                if last + 1 in reached.values()
                else translatable("Reached the final")
            )
        if last - number < len(_LAST_ROUNDS):
            return translatable("Out in the {round}", round=uncapitalised(round_name(night, number)))
        return translatable("Out in round {number}", number=number)

    def record(name: str) -> tuple[int, int, int]:
        """A walkover is no win for one who had gone too."""
        games = (
            e for e in night.pairings if not (e.walkover and e.winner == name and e.round >= reached[name])
        )
        return tally(night.with_pairings(games), name)

    lines = [
        Place(
            1 + sum(other > reached[each.name] for other in reached.values()),
            each.name,
            *record(each.name),
            None,
            bool(each.left),
            note(each.name),
        )
        for each in night.entrants
    ]
    return sorted(lines, key=lambda each: (each.place, -each.won))


def _reached(night: Night, entrant: Entrant, last: int) -> int:
    """The round that they went out in. One who left gets no further than the games that they played."""
    games = [e for e in night.games_of(entrant.name) if (e.played if entrant.left else e.result)]
    if lost := next((each for each in games if each.winner != entrant.name), None):
        return lost.round
    return max((each.round + 1 for each in games), default=0) if entrant.left else last + 1
