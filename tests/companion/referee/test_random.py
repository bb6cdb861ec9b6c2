"""Random games as observations: tidy, faulty, and a mere jumble."""

import random
from contextlib import suppress
from dataclasses import replace

import pytest

from companion import rules
from companion.live.resuming import replay
from companion.match_file.results import result
from companion.referee.journal_json import line_text, parse_lines
from companion.referee.referee import Referee
from tests.benchmarks import belief
from tests.support import calls
from tests.support.decks import play
from tests.support.observed import Deck, Faults
from tests.support.random_games import random_move, random_start
from vision.observations import Kind, Observation

pytestmark = pytest.mark.parametrize("rule_set", list(rules.RuleSet))


def test_a_game_seen_without_fault_is_scored_right(rule_set):
    for seed in range(2):
        start, table = belief.observed_game(seed, rule_set, Faults())
        assert result(belief.refereed(start, table).game)["battles"] == result(table.end)["battles"]


def test_a_game_seen_with_faults_is_scored_right_with_late_answers(rule_set):
    assert all(belief.measure(seed, rule_set)["right with answers"] for seed in range(2))


def any_observation(chance, deck):
    card, colour = chance.randint(1, 6), chance.choice(list(rules.Attribute))
    face = deck.face(chance.choice([None, *deck.cards]))
    toys = [
        (chance.choice(list(rules.Attribute)), chance.randint(1, card)) for _ in range(chance.randrange(4))
    ]
    seen = chance.choice(
        [
            *[calls.stand(colour, card, open=chance.random()), calls.miss(colour), calls.laid(card)] * 3,
            *(
                calls.placed(colour, card),
                calls.knocked(card),
                calls.taken(card),
                calls.rest(range(1, card + 1), *toys),
            ),
            *(
                replace(each, face=face)
                for each in (calls.flipped(card), calls.shown(chance.choice([card, None]), ""))
            ),
            calls.laid(card, face=face, face_up=0.9),
            Observation(0, Kind.STAND, at=calls.place(card), felt=True),
            Observation(0, chance.choice([Kind.OPENED, Kind.VIEW_LOST, Kind.VIEW_FOUND]), card_id=card),
        ]
    )
    return replace(seen, chance=chance.choice([0, 0.6, 1, 1]))


def jumble(seed, rule_set):
    chance = random.Random(f"{seed} {rule_set}")
    start = random_start(chance, rule_set, 2 if rule_set == "life-gauge" else chance.randint(2, 4))
    referee, lines = Referee(start, recogniser=(deck := Deck(start)), attended=seed % 3 > 0), []
    referee.journal = lambda line: lines.append(line_text(line))
    for t in range(0, 90, 3):
        deed, answerable = chance.random(), [each for each in referee.open_questions if each.answers]
        if deed < 0.25 and not referee.game.finished:
            referee.tap(random_move(chance, referee.game)[0])
        elif deed < 0.4 and answerable:
            question = chance.choice(answerable)
            referee.answer(question, chance.randrange(len(question.answers)))
        elif deed < 0.47:
            chance.choice([referee.undo, referee.redo, referee.follow_table, referee.new_camera])()
        elif deed < 0.5 and referee.entries:
            with suppress(rules.IllegalMoveError):
                referee.correct(chance.randrange(len(referee.entries)), None)
        else:
            referee.see(replace(any_observation(chance, deck), t=t))
    referee.finish()
    return referee, lines


def test_any_jumble_leaves_a_legal_game_and_a_journal_that_replays_it(rule_set):
    for seed in range(2):
        referee, lines = jumble(seed, rule_set)
        assert result(play(referee.start, *(entry.move for entry in referee.entries))) == result(referee.game)
        again = Referee(referee.start)
        list(replay(again, parse_lines(lines, "the journal"), "the journal"))
        assert again.entries == referee.entries
