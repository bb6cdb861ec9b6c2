"""What the referee makes of print that is read some time after its card was seen."""

from dataclasses import replace

import numpy as np
import pytest

from companion import catalogue, rules
from companion.collection import Memory
from companion.collection.memory import Met
from companion.live.resuming import replay
from companion.referee.evidence import Topic
from companion.referee.journal_json import line_text, parse_line, parse_lines
from companion.referee.referee import Referee
from companion.rules import Attribute, GateCard
from companion.store import Store
from models.scene.faces import card_set
from models.scene.faces_seen import as_flipped
from tests.support.calls import flipped, laid, rest, stand, taken
from tests.support.decks import BLUE, RED
from vision.recognition.scanning.reading import CardScan

(ART,) = card_set(1, np.random.default_rng(1))
FACE = as_flipped(ART, np.random.default_rng(2))
MARSH = GateCard("Marsh", dict.fromkeys(Attribute, 50), 200)
MOOR = GateCard("Moor", dict(zip(Attribute, (10, -20, 230, 90, 0, 170), strict=True)), 350)


def reading(card, **doubts):
    bonuses = {each: doubts.get(each, {card.bonus.get(each, 0): 0.999}) for each in Attribute}
    hsp = {card.hsp: 0.999} if isinstance(card, GateCard) else {}
    return CardScan(ART, {card.name: 0.98}, bonuses=bonuses, hsp=hsp)


@pytest.fixture
def referee():
    """Drago and Tigrerra fight on a card that has just been turned over, and has the picture of Marsh."""
    with Store.in_memory() as store:
        Memory(store).remember({"before": Met(MARSH, ART)})
        start = rules.start("arena", [replace(each, gates=(), unlisted_gates=3) for each in (RED, BLUE)])
        made = Referee(start, recogniser=Memory(store), attended=True)
        made.lines = []
        made.journal = made.lines.append
        made.start_reading()
        seen = *map(laid, (1, 2, 3, 4)), stand("pyrus", 1), stand("haos", 1), replace(flipped(1), face=FACE)
        for t, each in enumerate(seen):
            made.see(replace(each, t=2.0 * t))
        yield made


def read(referee, *arguments):
    referee.read(max(referee.to_read), *arguments)


def test_a_twin_is_told_by_its_print_though_its_battle_is_over_and_the_journal_replays(referee):
    referee.see(replace(taken(1), t=14.0))
    assert not referee.open_questions
    read(referee, reading(MOOR))
    assert ([each.card for each in referee.game.won_gates], referee.open_questions) == ([MOOR], [])
    again = Referee(referee.start)
    list(replay(again, parse_lines(map(line_text, referee.lines), "journal"), "journal"))
    assert again.entries == referee.entries


def test_a_known_picture_whose_print_is_illegible_is_asked_about(referee):
    read(referee, CardScan(ART))
    (question,) = referee.open_questions
    assert question.values[question.guess] == MARSH
    referee.answer(question, question.guess)
    assert not referee.open_questions


def test_a_doubtful_digit_is_asked_only_if_it_counts(referee):
    read(referee, reading(MOOR, darkus={0: 0.5}, haos={90: 0.6, -90: 0.4}))
    assert (referee.game.choice.column, referee.shown.hint("1", "haos")) == ("haos", 90)
    referee.tap(rules.Choose("Blue", "90"))
    assert (referee.game.choice, [each.total for each in referee.game.sums]) == (None, [440, 310])


def test_an_ability_card_that_is_laid_face_up_is_read_and_played(referee):
    read(referee, reading(MOOR))
    light, other = (
        catalogue.numbered("33/48"),
        as_flipped(card_set(1, np.random.default_rng(7))[0], np.random.default_rng(0)),
    )
    referee.seat_players([(1, 0), (-1, 0)])
    referee.see(replace(laid(5), t=16.0, face=other, face_up=0.9, heading=(-1, 0)))
    read(referee, reading(light))
    assert (referee.game.seats[1].spent, [each.total for each in referee.game.sums]) == ((light,), [520, 310])


def test_nothing_is_doubted_aloud_while_a_card_is_still_being_read(referee):
    read(referee, reading(MOOR))
    other = as_flipped(card_set(1, np.random.default_rng(7))[0], np.random.default_rng(0))
    referee.see(replace(laid(5), t=16.0, face=other, face_up=0.9))
    read(referee, reading(catalogue.numbered("33/48")))  # Either player may have played it.
    referee.see(replace(laid(6), t=18.0, face=other[::-1], face_up=0.9))
    referee.see(replace(rest([1, 2, 3, 4], face_up=[1]), t=18.0))
    assert not referee.open_questions
    read(referee, None)
    assert [each.subject.topic for each in referee.open_questions] == [Topic.PLAYED]


def test_a_likeness_in_an_earlier_journal_still_counts():
    seen = {"t": 1, "kind": "stand"}
    old = {"seen": seen, "likenesses": [{"seat": 0, "bakugan": "Drago", "sure": True}]}
    (like,) = parse_line({"t": 1, "sighting": old}, "journal").news.likenesses
    assert (like.bakugan, like.odds > 2, like.same) == ("Drago", True, False)
