"""A state machine: whatever is done to the records, every reader agrees with a plain list of games."""

import random
from collections import Counter
from copy import deepcopy
from dataclasses import dataclass, field
from itertools import count, permutations

import pytest

from companion import rules
from companion.backup import back_up, restore
from companion.club import ClubError, Kind, Night, Nights, Roster
from companion.common.errors import InputError
from companion.history import History, MatchLog
from companion.history.statistics import By, records
from companion.rules import RuleSet
from tests.support.clubs import ranked_game, save, store_game


@dataclass
class Match:
    ranks: dict  # By person, in the order of their seats. Higher is better.
    scores: list
    conceding: list
    finished: bool
    taken_back: bool = False


@dataclass
class Game:
    """Of a club night."""

    match: int | None = None
    live: bool = False  # Whether the match decides it.
    typed: dict | None = None


@dataclass
class Model:
    """People are numbers, so that no name matters."""

    names: dict = field(default_factory=lambda: dict(enumerate(["Ann", "Bo", "Cy", "Di", "Ed", "Flo"])))
    matches: dict = field(default_factory=dict)
    games: dict = field(default_factory=dict)  # By night and pair.

    def counted(self):
        """The ranks in each game that counts, with its match if it has one."""
        typed = [(game.match, game.typed) for game in self.games.values() if game.typed]
        standing = [(n, e.ranks) for n, e in self.matches.items() if e.finished and not e.taken_back]
        return typed + [(n, ranks) for n, ranks in standing if n not in dict(typed)]


def verdict(ranks, person):
    return (
        "drew" if len(set(ranks.values())) == 1 else "won" if ranks[person] == max(ranks.values()) else "lost"
    )


class Machine:
    def __init__(self, store, chance, backup):
        self.store, self.chance, self.backup, self.model, self.saved = store, chance, backup, Model(), None
        self.history, self.roster, self.nights = History(store), Roster(store), Nights(store)
        self.fresh = (f"New {n}" for n in count())
        self.roster.add_all(list(self.model.names.values()))

    def person(self, name):
        return next(person for person, each in self.model.names.items() if each == name)

    def moves(self, match):
        names = self.model.names
        start, moves = ranked_game(
            [names[p] for p in match.ranks], match.scores, [names[p] for p in match.conceding]
        )
        return start, moves if match.finished else moves[:-1]

    def play(self, people=None, level=True):
        chance = self.chance
        people = people or chance.sample(list(self.model.names), chance.choice([2, 3, 4]))
        scores = chance.choices([0, 100], k=len(people)) if level else chance.sample([0, 100], 2)
        conceding = chance.sample(people, chance.choice([0, 0, 1, len(people) - 1]))
        ranks = {
            p: conceding.index(p) - 9 if p in conceding else s for p, s in zip(people, scores, strict=True)
        }
        match = Match(ranks, scores, conceding, finished=chance.random() < 0.7)
        self.model.matches[number := store_game(self.store, *self.moves(match)).number] = match
        return number

    def undo_or_finish(self):
        night = self.nights.latest()
        # Once a night has gone on from a game, its final page is long gone.
        held = {game.match for (n, _), game in self.model.games.items() if game.live}
        held -= (
            {e.match for e in night.pairings if e.round == night.round and not night.over} if night else set()
        )
        if free := [n for n, each in self.model.matches.items() if n not in held and not each.taken_back]:
            match = self.model.matches[number := self.chance.choice(free)]
            match.finished = not match.finished
            stored = self.history.match(number)
            save(MatchLog(self.history, stored.start, stored), *self.moves(match))

    def delete_match(self):
        if self.model.matches:
            number = self.chance.choice(list(self.model.matches))
            self.nights.delete_match(number)
            match = self.model.matches.pop(number)
            for game in (each for each in self.model.games.values() if each.match == number):
                game.typed = match.ranks if game.live and match.finished else game.typed
                game.match, game.live = None, False
            self.forget_calls()

    def forget_calls(self):
        """A pair who were called, and have no match, would take their next friendly for it."""
        night = self.nights.latest()
        for game in night.open if night else ():
            if game.after_match is not None and not game.match:
                self.nights.take_back(night.number, *game.players)

    def rename(self):
        person = self.chance.choice(list(self.model.names))
        old = self.model.names[person]
        unused = [
            name
            for name in ("Ann", "Bo", "Swipe", "Drago")
            if name.casefold() not in map(str.casefold, self.model.names.values())
        ]
        self.model.names[person] = self.chance.choice([*unused, old.swapcase(), next(self.fresh)])
        self.roster.rename(old, self.model.names[person])

    def merge(self):
        model = self.model
        old, kept = self.chance.sample(list(model.names), 2)
        groups = [set(each.ranks) for each in model.matches.values()]
        groups += [set(map(self.person, self.nights.night(n).names)) for n in self.nights.numbers()]
        if any({old, kept} <= group for group in groups):
            with pytest.raises(InputError, match="two people"):
                self.roster.merge(model.names[old], model.names[kept])
            return
        self.roster.merge(model.names[old], model.names[kept])

        def one(person):
            return kept if person == old else person

        for match in model.matches.values():
            match.ranks, match.conceding = (
                {one(p): r for p, r in match.ranks.items()},
                [*map(one, match.conceding)],
            )
        for game in model.games.values():
            game.typed = game.typed and {one(p): r for p, r in game.typed.items()}
        model.games = {(n, frozenset(map(one, pair))): game for (n, pair), game in model.games.items()}
        model.names[old] = self.roster.add(next(self.fresh)).name

    def pairing(self, wanted):
        """One of the latest night's, which is begun if need be."""
        if not (night := self.nights.latest()) or (night.over and self.chance.random() < 0.5):
            names = self.chance.sample(list(self.model.names.values()), self.chance.choice([3, 4]))
            night = self.roster.begin_night(Night(self.chance.choice(list(Kind)), RuleSet.ARENA), names)
        if not (fitting := [each for each in night.pairings if wanted(each) and not each.walkover]):
            raise ClubError("no game fits")
        pairing = self.chance.choice(fitting)
        people = list(map(self.person, pairing.players))
        return night, pairing, people, self.model.games.setdefault((night.number, frozenset(people)), Game())

    def play_club_game(self):
        night, pairing, people, game = self.pairing(lambda each: not (each.result or each.match))
        self.nights.call(night.number, *pairing.players)
        game.match, game.live = self.play(people, level=night.kind is Kind.ROUND_ROBIN), True

    def play_friendly(self):
        people = self.chance.sample(list(self.model.names), self.chance.choice([2, 3, 4]))
        if not any(game.live and pair == set(people) for (_, pair), game in self.model.games.items()):
            self.play(people)

    def type_result(self):
        night, _, people, game = self.pairing(bool)
        self.chance.shuffle(people)
        draw = self.chance.random() < 0.2
        self.nights.enter_result(night.number, *(self.model.names[p] for p in people), draw=draw)
        game.typed, game.live = dict(zip(people, (int(not draw), 0), strict=True)), False

    def take_back(self):
        night, pairing, _, game = self.pairing(lambda each: each.result)
        self.nights.take_back(night.number, *pairing.players)
        game.typed, game.live = None, False
        if match := self.model.matches.get(game.match):
            match.taken_back = match.finished

    def leave(self):
        if night := self.nights.latest():
            self.nights.drop_out(night.number, self.chance.choice(night.present))

    def back_up_or_restore(self):
        if self.saved:
            restore(self.backup, self.store)
            self.model, self.saved = self.saved, None
        else:
            back_up(self.store, self.backup)
            self.saved = deepcopy(self.model)

    def step(self):
        usual = [
            self.play_club_game,
            self.type_result,
            self.play_friendly,
            self.take_back,
            self.undo_or_finish,
        ]
        rare = [self.rename, self.merge, self.delete_match, self.leave, self.back_up_or_restore]
        try:
            self.chance.choice(usual * 2 + rare)()
        except ClubError:
            self.check()  # A refusal changes nothing.
        self.forget_unpaired()

    def forget_unpaired(self):
        """A game that was never finished is no night's once its pair are not to meet."""
        if night := self.nights.latest():
            paired = {frozenset(map(self.person, e.players)) for e in night.pairings if not e.walkover}
            for (number, pair), game in list(self.model.games.items()):
                if number == night.number and pair not in paired:
                    assert not game.typed
                    del self.model.games[number, pair]

    def check(self):
        names, counted = self.model.names, self.model.counted()
        verdicts = Counter((names[p], verdict(ranks, p)) for _, ranks in counted for p in ranks)
        met = Counter(
            (names[a], names[b], (ranks[a] > ranks[b]) - (ranks[a] < ranks[b]))
            for _, ranks in counted
            for a, b in permutations(ranks, 2)
        )
        standings = self.roster.standings()
        assert verdicts == Counter(
            {
                (e.player, word): n
                for e in standings
                for word, n in zip(("won", "drew", "lost"), (e.wins, e.draws, e.losses), strict=True)
            }
        )
        assert abs(sum(each.elo - 1000 for each in standings)) <= len(standings) / 2
        rivals = [(name, e.rival, e) for name in names.values() for e in self.roster.rivalries(name)]
        for found in (rivals, [(e.player, e.used.name, e) for e in records(self.history, By.RIVAL)]):
            assert met == Counter(
                {(a, b, sign): n for a, b, e in found for sign, n in ((1, e.won), (0, e.drawn), (-1, e.lost))}
            )
        assert sorted(each.name for each in self.roster.members()) == sorted(names.values())
        self.check_history(dict(counted))
        self.check_night()

    def check_history(self, counted):
        listed = {e.number: [(r.player, r.verdict) for r in e.results] for e in self.history.recent()}
        assert listed == {
            n: [(self.model.names[p], verdict(counted[n], p) if n in counted else None) for p in match.ranks]
            for n, match in self.model.matches.items()
        }

    def check_night(self):
        night = self.nights.latest()
        for pairing in (each for each in night.pairings if not each.walkover) if night else ():
            game = self.model.games.get((night.number, frozenset(map(self.person, pairing.players))), Game())
            match = self.model.matches[game.match] if game.live else None
            ranks = game.typed or (match.ranks if match and match.finished else {})
            winners = [self.model.names[p] for p in ranks if verdict(ranks, p) == "won"]
            assert (bool(pairing.result), pairing.winner) == (bool(ranks), next(iter(winners), None))

    def check_replays(self):
        for number, match in self.model.matches.items():
            stored, (_, moves) = self.history.match(number), self.moves(match)
            assert [each.move for each in stored.moves] == moves
            top = [self.model.names[p] for p in match.ranks if verdict(match.ranks, p) != "lost"]
            assert rules.winners(stored.end) == top * match.finished


@pytest.mark.parametrize("seed", range(6))
def test_every_reader_agrees_with_a_plain_list_of_games(store, tmp_path, seed):
    store.read("PRAGMA synchronous = OFF")
    machine = Machine(store, random.Random(seed), tmp_path / "all.zip")
    for _ in range(70):
        machine.step()
        machine.check()
    machine.check_replays()
    assert machine.model.counted()
