"""The caller on the match page, through Kivy's own player."""

import pytest

from companion import rules
from companion.rules import Roll
from companion.ui.kit.sounds import Sounds
from companion.ui.settings import SettingsSheet
from companion.voice import recordings
from companion.voice.phrases import Say
from tests.support.decks import BLUE, OPENING, RED


@pytest.fixture
def spoken(monkeypatch):
    said, samples = [], recordings.samples
    monkeypatch.setattr(recordings, "samples", lambda sentence: said.append(sentence) or samples(sentence))
    return said


def test_a_roll_is_called_at_once_and_leaving_is_silent(players, spoken):
    sounds = players.app.sounds
    players.app.show(SettingsSheet(players.app))
    players.tap("Call the game aloud")
    assert spoken == [(Say.VOICE_ON,)]
    assert sounds._speech.length == pytest.approx(recordings.seconds(spoken[0]), abs=0.05)
    players.start(rules.start("arena", (RED, BLUE)), OPENING)
    players.play(Roll("Red", "Drago", None))
    players.wait(lambda: spoken[-1][-1] is Say.YOUR_TURN and len(spoken) == 4)
    (first, turn), miss, (second, _) = spoken[1:]
    assert (turn, miss, first == second) == (Say.YOUR_TURN, (first, Say.MISSES), False)
    players.app.home()
    assert sounds._speech is None


def test_the_voice_has_its_own_switch(players, spoken):
    preferences = players.app.preferences
    Sounds(preferences).mute(True)
    assert Sounds(preferences).voice
    Sounds(preferences).give_voice(False)
    Sounds(preferences).mute(False)
    assert not Sounds(preferences).voice
    players.start(rules.start("arena", (RED, BLUE)), OPENING)
    players.play(Roll("Red", "Drago", None))
    assert not spoken
