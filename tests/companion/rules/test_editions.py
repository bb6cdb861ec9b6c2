"""A match that the first release stored keeps its moves and its result, whatever has been mended since."""

import json

import pytest

from companion import rules
from companion.common.files import FileError
from companion.history import History, MatchLog
from companion.match_file import match_fields, parse_match
from companion.rules import AbilityCard, Bakugan, GateCard, Lay, Play, Player, Resolve, Reveal, Roll
from companion.store import Store
from tests.support.decks import play, scores

LOW = GateCard("Low", effect="lowest total wins")
ODD = AbilityCard("Odd", text="Do a thing.")
START = rules.start(
    "life-gauge",
    [
        Player("Red", [Bakugan("Big", "pyrus", 600, defense=5)], [LOW] * 3),
        Player("Blue", [Bakugan("Small", "aquos", 300, defense=2)], [LOW] * 3, [ODD]),
    ],
)
FAIR = [Lay("Red", "a"), Roll("Red", "Big", "a"), Roll("Blue", "Small", "a"), Reveal("a", "Low"), Resolve()]
# The first release took a card with only text at any time.
OUT_OF_TURN = [*FAIR[:4], rules.Pass("Blue"), rules.Pass("Red"), Play("Blue", "Odd"), Resolve()]
THEN, NOW = {"Red": 500 - 300 / 5, "Blue": 500}, {"Red": 500 - 300 / 2, "Blue": 500}


def as_first_written(moves):
    written = match_fields(START, moves)
    del written["edition"]
    return written


@pytest.mark.parametrize(("first", "moves", "life"), [(True, OUT_OF_TURN, THEN), (False, FAIR, NOW)])
def test_a_stored_match_and_its_export_keep_their_rules(first, moves, life):
    with Store.in_memory() as store:
        history = History(store)
        MatchLog(history, START).save([(move, "tap") for move in moves], START)
        if first:
            with store.writing() as database:
                database.execute("UPDATE setups SET setup = ?", (json.dumps(as_first_written([])),))
        stored = history.match(1)
    games = list(stored.games())
    assert (len(games), scores(games[-1])) == (len(moves), life)
    exported = parse_match(match_fields(stored.start, moves), "export")
    assert scores(play(exported.start, *exported.moves)) == life


def test_a_file_that_the_first_release_saved_keeps_its_rules_and_a_typed_one_gets_todays():
    saved = parse_match(as_first_written(OUT_OF_TURN), "saved")
    assert (scores(play(saved.start, *saved.moves)), "earlier Bakuref" in saved.warnings[0]) == (THEN, True)
    # Which other fields it has does not count.
    for left_out, result in (("house_rules", THEN), ("version", NOW)):
        typed = {name: value for name, value in as_first_written(FAIR).items() if name != left_out}
        assert scores(play(parse_match(typed, "typed").start, *FAIR)) == result
    assert parse_match(as_first_written(FAIR[:4]), "the same either way").start.edition == 2


def test_a_later_edition_is_refused():
    with pytest.raises(FileError, match="needs a newer Bakuref"):
        parse_match(match_fields(START) | {"edition": 3}, "later")
