"""What must hold of the pairings for every size of night, whoever comes and goes."""

import math
import random
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from itertools import combinations

import pytest

from companion.club import ClubError, GameResult, Kind, Night, knockout, running
from companion.club.night import medallists
from companion.rules import RuleSet

SIZES = range(3, 33)


def opened(kind, names):
    names = [f"P{n}" for n in range(names)] if isinstance(names, int) else list(names)
    return running.opened(Night(kind, RuleSet.ARENA), names)


def beat(night, winner, loser):
    return running.decided(night, night.pairing(winner, loser), GameResult(winner))


def play_round(night, winner):
    """All at once, which is the same and quicker for 496 games."""
    decided = {each.pair: GameResult(winner(each)) for each in night.open}
    games = (replace(e, result=decided[e.pair]) if e.pair in decided else e for e in night.pairings)
    return running.drawn(night.with_pairings(games))


def top_seed(game):
    return min(game.players, key=lambda name: int(name[1:]))


def table(night):
    return [(each.place, each.player, each.points, each.note) for each in running.places(night)]


def check(night):
    assert running.drawn(night) == night
    assert len({each.pair for each in night.pairings}) == len(night.pairings)
    booked = Counter((e.round, name) for e in night.pairings if not e.walkover for name in e.players)
    assert set(booked.values()) <= {1}
    assert all(each.pair <= set(night.present) and len(each.pair) == 2 for each in night.open)
    assert not set(running.byes(night)) & {n for e in night.open if e.round == night.round for n in e.players}


@pytest.mark.parametrize("size", SIZES)
def test_a_round_robin_pairs_everyone_once_in_the_fewest_rounds(size):
    night, byes = opened(Kind.ROUND_ROBIN, size), []
    while not night.over:
        check(night)
        byes += running.byes(night)
        night = play_round(night, top_seed)
    assert {each.pair for each in night.pairings} == set(map(frozenset, combinations(night.names, 2)))
    assert night.round == size - 1 + size % 2
    assert sorted(byes) == sorted(night.names * (size % 2))
    firsts = Counter(each.first for each in night.pairings)
    assert all(abs(firsts[name] - (size - 1) / 2) <= 0.5 for name in night.names)
    assert [(each.place, each.player) for each in running.places(night)] == list(enumerate(night.names, 1))


@pytest.mark.parametrize("size", SIZES)
def test_a_knockout_has_its_byes_first_and_keeps_the_top_seeds_apart(size):
    night, rounds = opened(Kind.KNOCKOUT, size), math.ceil(math.log2(size))
    assert running.byes(night) == [e for e in night.names[: 2**rounds - size] if e not in night.paired]
    while not night.over:
        check(night)
        night = play_round(night, top_seed)
    assert (len(night.pairings), night.round) == (size - 1, rounds)
    for game in night.pairings:
        assert sum(int(name[1:]) for name in game.players) == 2 ** (rounds - game.round + 1) - 1
    places = [each.place for each in running.places(night)]
    assert places == [1, *(2 ** int(math.log2(n)) + 1 for n in range(1, size))]


def happening(night, chance, guests):
    name, games = chance.choice(night.names), [each for each in night.pairings if each.played]
    match chance.randrange(5):
        case 0:
            return running.arrived(night, next(guests))
        case 1:
            return (
                running.arrived(night, name)
                if name not in night.present
                else running.dropped_out(night, name)
            )
        case 2:
            return running.dropped_out(night, name)
        case _ if games:
            game = chance.choice(games[-4:])
            result = chance.choice([None, GameResult(None), *map(GameResult, game.players)])
            return running.decided(night, game, result)
    return night


@pytest.mark.parametrize("kind", Kind)
@pytest.mark.parametrize("size", SIZES)
def test_arrivals_drop_outs_and_corrections_lose_no_game(kind, size):
    for seed in range(max(1, 400 // size**2) if kind is Kind.ROUND_ROBIN else 6):
        chance, guests = random.Random(f"{size} {seed}"), (f"G{n}" for n in range(99))
        night = opened(kind, size)
        for _ in range(12):
            before = night
            if chance.random() < 0.5:
                with suppress(ClubError):
                    night = happening(night, chance, guests)
            elif chance.random() < 0.3:
                night = play_round(night, lambda game, chance=chance: chance.choice(game.players))
            elif night.open:
                night = beat(night, *chance.sample(chance.choice(night.open).players, 2))
            check(night)
            was, now = ({(e.pair, e.result) for e in n.pairings if e.played} for n in (before, night))
            assert len(was - now) <= 1  # The one that was corrected.
            assert night.entrants == before.entrants or was == now
        while not night.over:
            night = play_round(night, lambda game, chance=chance: chance.choice(game.players))
            check(night)
        lines = running.places(night)
        assert sorted(each.player for each in lines) == sorted(night.names)
        if kind is Kind.KNOCKOUT:
            assert sorted(each.lost for each in lines) == [0] + [1] * (len(lines) - 1)
            assert lines[0].note == "Champion"
        else:
            assert all(e.won + e.drawn + e.lost == len(lines) - 1 for e in lines if not e.left)


@pytest.mark.parametrize("size", range(3, 32))
def test_a_late_arrival_to_a_round_robin_never_sits_out_twice(size):
    night = opened(Kind.ROUND_ROBIN, size)
    for _ in range(size // 3):
        night = play_round(night, top_seed)
    came_in = night.round
    night = running.arrived(night, "P99")
    while not night.over:
        night = play_round(night, top_seed)
    assert len(night.games_of("P99")) == size
    assert night.round <= came_in + size


def test_a_late_arrival_plays_whoever_has_the_bye():
    for kind, size in ((Kind.ROUND_ROBIN, 5), (Kind.KNOCKOUT, 7)):
        night = opened(kind, size)
        (resting,) = running.byes(night)
        late = running.arrived(night, "Zoe")
        assert {each.pair for each in late.open} == {
            *(e.pair for e in night.open),
            frozenset((resting, "Zoe")),
        }


def test_a_full_knockout_makes_room_until_everyone_has_played():
    night = beat(opened(Kind.KNOCKOUT, "ABCD"), "A", "D")
    late = running.arrived(night, "Zoe")
    assert ([each.players for each in late.open], knockout.rounds(late)) == ([("C", "Zoe")], 3)
    assert [each.players for each in running.arrived(running.dropped_out(night, "C"), "Zoe").open] == [
        ("B", "Zoe")
    ]
    with pytest.raises(ClubError, match="no place left for Zoe"):
        running.arrived(beat(night, "B", "C"), "Zoe")


def test_a_knockout_result_is_not_changed_under_a_later_game():
    night = beat(beat(opened(Kind.KNOCKOUT, "ABCD"), "A", "D"), "B", "C")
    assert [each.players for each in beat(night, "D", "A").open] == [("D", "B")]
    with pytest.raises(ClubError, match="A and B have played on"):
        beat(beat(night, "A", "B"), "D", "A")


def test_a_runner_up_who_had_a_bye_gets_a_medal_and_an_unplayed_night_gives_none():
    night = opened(Kind.KNOCKOUT, "ABC")
    assert not medallists(running.places(running.ended(night)))
    night = beat(beat(night, "C", "B"), "C", "A")
    assert [each.player for each in medallists(running.places(night))] == ["C", "A", "B"]


def finished(names, wins):
    night = opened(Kind.ROUND_ROBIN, names)
    while not night.over:
        night = play_round(
            night, lambda game: next((w[0] for w in wins.split() if set(w) == game.pair), None)
        )
    return night


def test_each_tie_break_in_its_turn():
    assert table(finished("ABCD", "BA AC AD BC DB CD")) == [
        (1, "B", 6, "Ahead on head-to-head"),
        (2, "A", 6, ""),
        (3, "C", 3, "Ahead on head-to-head"),
        (4, "D", 3, ""),
    ]
    # A and B draw, and each wins once: A against the leader.
    assert table(finished("ABCDE", "AC DA EA BE CB DB CD CE DE")) == [
        (1, "C", 9, "Ahead on head-to-head"),
        (2, "D", 9, ""),
        (3, "A", 4, "Ahead on rivals beaten"),
        (4, "B", 4, ""),
        (5, "E", 3, ""),
    ]
    # Three beat each other in a ring. Once B is ahead of the others, their own game decides.
    assert table(finished("ABCDE", "AC AD AE BA BC CD CE DB EB ED"))[:3] == [
        (1, "A", 9, ""),
        (2, "B", 6, "Ahead on rivals beaten"),
        (3, "C", 6, "Ahead on head-to-head"),
    ]
    assert [each[0] for each in table(finished("ABC", "AB BC CA"))] == [1, 1, 1]


def test_a_drop_out_gives_walkovers_in_place_of_byes_and_takes_them_back_on_return():
    night = play_round(opened(Kind.ROUND_ROBIN, 6), top_seed)
    gone = running.dropped_out(night, "P5")
    (walkover,) = (each for each in gone.pairings if each.walkover)
    assert running.byes(gone) == [walkover.winner]
    assert {each.pair for each in running.arrived(gone, "p5").pairings} == {e.pair for e in night.pairings}


@pytest.mark.parametrize(("names", "cause"), [("AB", "3 to 32"), (33, "not 33"), ("ABa", "named twice")])
def test_a_wrong_field_is_refused(names, cause):
    with pytest.raises(ClubError, match=cause):
        opened(Kind.KNOCKOUT, names)
