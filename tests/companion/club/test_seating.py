"""Calling pairs to tables."""

import random
from dataclasses import replace
from itertools import combinations

import pytest

from companion.club import GameResult, Kind, Night, running
from companion.club.seating import seated
from companion.rules import RuleSet


def playing(night):
    return {
        e.table: frozenset(map(str.lower, e.players))
        for e in night.open
        if e.table and e.after_match is not None
    }


@pytest.mark.parametrize("kind", Kind)
@pytest.mark.parametrize("seed", range(12))
def test_no_table_is_idle_while_two_who_could_play_are_free(kind, seed):
    chance = random.Random(seed)
    names, tables = [f"P{n}" for n in range(chance.randint(3, 11))], chance.randint(1, 8)
    night = running.opened(Night(kind, RuleSet.QUICK), names)
    while not night.over:
        before, night = night, seated(night, tables, playing(night))
        called = [each for each in night.open if each.table]
        busy = [name for each in called for name in each.players]
        assert len({*busy}) == len(busy) == 2 * len({each.table for each in called})
        assert {(e.pair, e.table) for e in before.open if e.table} <= {(e.pair, e.table) for e in called}
        assert seated(night, tables, playing(night)) == night
        assert not {*running.byes(night)} & {*busy}
        if len(called) < tables:
            met = {each.pair for each in night.pairings if each.result}
            free = map(frozenset, combinations({*night.present} - {*busy}, 2))
            could = {each.pair for each in night.open} if kind is Kind.KNOCKOUT else None
            assert [pair for pair in free if pair not in met and (could is None or pair in could)] == []
        game, luck = chance.choice(called), chance.random()
        if luck < 0.4:
            night = running.called(night, game, 0, 0, game.table)
        elif luck < 0.45 and len(night.present) > 3:
            night = running.dropped_out(night, game.first)
        else:
            night = running.decided(night, game, GameResult(chance.choice(game.players)))
    count = len(night.entrants)
    if len(night.present) == count:
        assert len(night.pairings) == (count - 1 if kind is Kind.KNOCKOUT else count * (count - 1) // 2)


def test_a_friendly_game_keeps_its_table_and_its_players():
    night = running.opened(Night(Kind.KNOCKOUT, RuleSet.QUICK), [*"ABCD"])
    night = night.with_pairings(replace(each, table=1) for each in night.pairings)
    assert [each.table for each in seated(night, 3, {1: frozenset("ax")}).open] == [None, 2]
