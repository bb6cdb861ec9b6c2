"""A match as the clips that are played."""

import random
import re
from dataclasses import replace
from importlib.resources import files

import numpy as np
import pytest

from companion import rules
from companion.live.session import Session
from companion.presenter.caller.caller import Caller
from companion.presenter.caller.phrases import COLOURS, Say
from companion.referee.referee import Referee
from companion.rules import Amend, Bakugan, Choose, Concede, GateCard, Lay, Play, Resolve, Reveal, Roll
from companion.voice import recordings
from companion.voice.english import PHRASES, clip_name, number, phrases
from tests.benchmarks import belief
from tests.support.calls import Watched, flipped, miss, placed, rest, stand, taken
from tests.support.decks import BLUE, OPENING, RED, random_players
from tests.support.scenes import random_moves
from vision.observations import Kind, Observation

UNITS = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
WORTH = {word: n for n, word in enumerate(f"{UNITS} sixteen seventeen eighteen nineteen".split())} | {
    word: 20 + 10 * n
    for n, word in enumerate(["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"])
}
SCALES = {"thousand": 1000, "million": 10**6}
A_NUMBER = re.compile(rf"(?:\b(?:{'|'.join([*WORTH, *SCALES, 'hundred', 'minus'])})\b ?)+")


def value(words):
    total = part = 0
    for word in words.split():
        if word in SCALES:
            total, part = total + part * SCALES[word], 0
        else:
            part = part * 100 if word == "hundred" else part + WORTH.get(word, 0)
    return (total + part) * (-1 if "minus" in words else 1)


def written(sentence):
    """From the names of its clips, with its numbers in figures."""
    sentence = phrases(sentence)
    assert recordings.seconds(sentence)
    words = " ".join(clip_name(phrase).removesuffix(".wav").replace("-", " ") for phrase in sentence)
    return A_NUMBER.sub(lambda found: f"{value(found[0])} ", words).strip()


class Listener:
    def __init__(self, referee):
        self.referee, self._session = referee, Session(referee)
        self.caller = Caller(referee.start, self._session.state, list(COLOURS))

    def after(self, job):
        self.stopped = self.caller.follow(self._session._do(lambda referee: job(referee) and ()))
        return self

    def taps(self, *moves):
        for move in moves:
            self.after(lambda referee, move=move: referee.tap(move))
        return self

    def sees(self, *observations):
        for seen in observations:
            self.after(lambda referee, seen=seen: referee.sees(seen))
        return self

    def hears(self):
        return [written(sentence) for sentence in iter(self.caller.next, None)]


def tapped(*moves):
    return Listener(Referee(rules.start("arena", (RED, BLUE)))).taps(*OPENING, *moves)


def test_every_phrase_has_a_clip_and_all_fit_in_four_megabytes():
    clips = list(files("companion.voice").joinpath("clips").iterdir())
    assert sorted(clip.name for clip in clips) == sorted(map(clip_name, PHRASES))
    assert sum(len(clip.read_bytes()) for clip in clips) <= 4_000_000
    for phrase in PHRASES:
        sound = np.frombuffer(recordings.samples((phrase,)), "<i2")
        assert 0.2 < recordings.seconds((phrase,)) < 2.6, phrase
        assert sound.std() > 2000, phrase
        assert np.abs(sound[[0, -1]]).max() < 100, phrase


def test_every_number_can_be_said():
    for n in (*range(0, 10_000, 10), *range(-60, 130), 12_345, 999_999, 2_000_010):
        assert written([n]) == str(n)
    assert number(1450) == ("one thousand", "four hundred", "fifty")


def test_a_whole_game_word_for_word():
    listener = Listener(Referee(rules.start("quick", (RED, BLUE))))
    assert listener.hears() == ["lay your cards"]
    for move, *said in [
        (Lay("Red", "a"), "orange your turn"),
        (Roll("Red", "Drago", "a"), "orange stands", "blue your turn"),
        (Roll("Blue", "Tigrerra", None), "blue misses", "orange your turn"),
        (Roll("Red", "Gorem", None), "orange misses", "blue your turn"),
        (Roll("Blue", "Tigrerra", "a"), "blue stands", "battle"),
        (Reveal("a", "Ember"), "blue 300", "orange 400", "orange is winning"),
        (Play("Blue", "Flash"), "blue 400", "orange 400", "it is a tie"),
        (Resolve(), "it is a tie", "blue lay a card"),
        (Lay("Blue", "b"), "orange your turn"),
    ]:
        assert listener.taps(move).hears() == said, move


@pytest.mark.parametrize("rule_set", list(rules.RuleSet))
@pytest.mark.parametrize("seed", range(3))
def test_the_clips_of_a_whole_game_agree_with_it(rule_set, seed):
    chance = random.Random(f"{seed} {rule_set}")
    start = rules.start(rule_set, random_players(chance, 2 if rule_set == "life-gauge" else 2 + seed))
    listener, heard = Listener(Referee(start)), []
    colour = {seat.name: word for seat, word in zip(start.seats, COLOURS, strict=False)}
    for move in random_moves(start, chance)[0]:
        said, game = listener.taps(move).hears(), listener.referee.game
        heard += said
        news = re.sub("P[0-3]", lambda name: colour[name[0]], ". ".join(game.news))
        if isinstance(move, Roll):
            assert said[0] == f"{colour[move.player]} {'misses' if 'misses' in news else 'stands'}"
        for winner, own, other in re.findall(r"(\w+) wins the battle, (-?\d+) to (-?\d+)", news):
            how = "by standing first" if own == other else f"{own} against {other}"
            assert f"{winner} wins the battle {how}" in said
        if isinstance(move, Reveal) and game.battle and game.battle.gate == move.gate:
            assert heard[-3:-1] == [f"{colour[each.player]} {each.total}" for each in game.sums]
        if said and said[-1].endswith("your turn"):
            assert said[-1] == f"{list(COLOURS)[game.turn]} your turn"
    winners = [colour[name] for name in rules.winners(game)]
    ending = f"{' '.join(winners)} {'share the win' if winners[1:] else 'wins the game'}"
    scores = [f"{colour[each.player]} {each.total}" for each in rules.scores(game)] * game.rules.counts_hsp
    assert heard[-1 - len(scores) :] == [ending, *scores]
    assert "correction" not in heard


def test_news_cuts_short_what_it_has_overtaken():
    listener = tapped(Roll("Red", "Drago", "a"), Roll("Blue", "Tigrerra", "a"), Reveal("a", "Ember"))
    assert written(listener.caller.next()) == "blue 300"
    listener.taps(Resolve(), Roll("Red", "Gorem", None))
    assert (listener.stopped, listener.hears()) == (True, ["orange misses", "blue your turn"])


def test_a_move_that_changes_nothing_interrupts_nothing():
    listener = tapped(Roll("Red", "Drago", "a"), Lay("Red", "e"))
    assert (listener.stopped, listener.hears()) == (False, ["orange stands", "blue your turn"])


def test_no_total_is_said_until_the_toys_are_known_and_giving_up_ends_the_game():
    red = replace(RED, bakugan=(Bakugan.blank(1), *RED.bakugan[1:]))
    listener = Listener(Referee(rules.start("arena", (red, BLUE)))).taps(*OPENING)
    listener.taps(Roll("Red", "Unnamed 1", "a", attribute="pyrus"), Roll("Blue", "Tigrerra", "a"))
    said = listener.hears()
    while not listener.referee.game.gate("a").card or listener.referee.game.choice:
        assert not re.search(r"\d", " ".join(said))
        said += listener.taps(
            Choose("Red", "280") if listener.referee.game.choice else Reveal("a", "Ember")
        ).hears()
    assert "orange what number is on your ball" in said
    assert said[-3:] == ["blue 300", "orange 380", "orange is winning"]
    listener.taps(Resolve()).hears()
    assert listener.taps(Amend("Red", "Unnamed 1", g=290)).hears() == []
    assert listener.taps(Concede("Red")).hears()[:2] == ["orange gives up", "blue wins the game"]


def test_a_move_is_taken_back():
    listener = tapped(Roll("Red", "Drago", "a")).after(Referee.undo)
    assert listener.hears() == ["taken back", "orange your turn"]


def test_a_correction_is_owned_up_to_even_when_play_goes_straight_on():
    listener = Listener(Watched()).sees(miss("pyrus", chance=0.8, hidden_s=2))
    assert listener.hears() == ["orange misses", "blue your turn"]
    listener.sees(placed("pyrus", 2), rest((1, 2, 3, 4), ("pyrus", 2)))
    assert listener.caller._waiting[:2] == [(Say.CORRECTION,), (Say.ORANGE, Say.STANDS)]
    assert listener.sees(miss("haos")).hears() == ["correction", "blue misses", "orange your turn"]


def test_a_question_is_asked_once_and_no_guessed_total_is_said():
    listener = Listener(Watched()).sees(stand("pyrus", 1), stand("haos", 1), flipped(1))
    assert listener.hears() == ["blue stands", "battle", "which card is that"]
    assert not any(map(re.compile(r"\d|wins").search, listener.sees(taken(1), miss("ventus")).hears()))
    card = GateCard("New", dict.fromkeys(rules.Attribute, 20), 100)
    asked_in = listener.referee.open_questions[-1].asked_in
    listener.after(lambda referee: referee.tap(Reveal("1", card), asked_in))
    assert "blue wins the battle 370 against 320" in listener.hears()


@pytest.mark.parametrize("rule_set", list(rules.RuleSet))
def test_a_badly_seen_game_never_leaves_much_to_say(rule_set):
    start, table = belief.observed_game(0, rule_set)
    listener = Listener(Referee(start, recogniser=table.deck))
    for seen in table.seen:
        listener.after(lambda referee, seen=seen: referee.wait(seen.t) + referee.see(seen))
        assert len(listener.caller._waiting) <= 9
    assert listener.hears()


def test_a_lost_view_is_said_once():
    listener = Listener(Watched())
    listener.hears()
    lost = Observation(0, Kind.VIEW_LOST, why="Something covers the camera")
    assert listener.sees(lost).hears() == ["i cannot see the table well please look at the screen"]
    assert listener.sees(lost).hears() == []
