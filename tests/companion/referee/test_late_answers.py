"""First games in which every answer comes late, and in any order."""

import math
import random

import pytest

from companion import rules
from companion.collection import Collection, Memory, Sort
from companion.live import asks
from companion.live.resuming import replay
from companion.live.session import Session
from companion.referee.journal_json import line_text, parse_lines
from companion.referee.referee import Referee
from companion.rules import RuleSet
from companion.rules.flow.laying import laid
from companion.store import Store
from tests.support.decks import scores
from tests.support.first_games import Truth, Unknown, first_game

MOST_ANSWERS = 150


def played(seed, rule_set, memory=None):
    """Each thing asked is answered up to a minute later, as it stood on the screen; or at the very end."""
    start, table = first_game(seed, rule_set)
    chance, journal = random.Random(seed), []
    referee = Referee(start, recogniser=memory or Unknown(start), attended=True)
    referee.journal = journal.append
    session, truth, due = Session(referee), Truth(table, chance), {}
    latest = chance.choice([8, 60, math.inf])

    def do(job):
        state = session.do(job).result()
        assert (state.refusal, state.trouble) == ("", "")
        shown = [*asks.asks(state), *(each for each in state.questions if not each.asked_in)]
        waiting = {each.subject: due.get(each.subject) for each in shown}
        due.clear()
        for each in shown:
            wait = chance.uniform(0, 1) * latest
            due[each.subject] = waiting[each.subject] or (referee.t + wait, chance.random(), each, referee.t)

    def answer(until):
        for _ in range(MOST_ANSWERS):
            if not (ready := [each for each in due.values() if each[0] <= until]):
                return
            _, _, asked, t = min(ready, key=lambda each: each[1])
            del due[asked.subject]
            do(truth.job(asked, t))
        pytest.fail(f"stuck on {[each[2] for each in due.values()]}")

    for seen in table.seen:
        answer(seen.t)
        do(lambda referee, seen=seen: referee.wait(seen.t) + referee.see(seen))
    answer(math.inf)
    do(Referee.finish)
    answer(math.inf)
    session.close()
    return referee, table.end, journal


def totals(game):
    return [{each.player: each.total for each in sums} for sums in game.comparisons]


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("rule_set", list(RuleSet))
def test_the_score_is_that_of_the_same_game_fully_entered(rule_set, seed):
    referee, end, _ = played(seed, rule_set)
    game = referee.game
    assert (game.finished, scores(game), totals(game)) == (True, scores(end), totals(end))
    assert sorted(rules.winners(game)) == sorted(rules.winners(end))
    assert not referee.open_questions


@pytest.mark.parametrize("seed", range(3))
def test_all_that_was_met_is_kept_and_the_journal_leads_to_the_same_game(seed):
    with Store.in_memory() as store:
        referee, end, journal = played(seed, RuleSet.ARENA, Memory(store))
        kept = {sort: [item.piece for item in Collection(store).items(sort=sort)] for sort in Sort}
    assert sorted(card.hsp for card in kept[Sort.GATE]) == sorted(e.card.hsp for e in laid(end) if e.card)
    fought = {sums.lines[0].amount for pair in end.comparisons for sums in pair}
    assert {toy.g for toy in kept[Sort.BAKUGAN]} == fought
    again = Referee(referee.start, attended=True)
    list(replay(again, parse_lines(map(line_text, journal), "journal"), "journal"))
    assert again.entries == referee.entries
