"""The caller on the match page, through Kivy's own player."""

from unittest.mock import Mock

import pytest

from companion import rules
from companion.presenter.caller.phrases import Say
from companion.rules import Roll
from companion.ui.kit.sounds import Sounds
from companion.ui.match import speaker
from companion.ui.settings import SettingsSheet
from companion.voice import recordings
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
    assert spoken == [(Say.VOICE_ON.value,)]
    assert sounds._speech.length == pytest.approx(recordings.seconds(spoken[0]), abs=0.05)
    players.start(rules.start("arena", (RED, BLUE)), OPENING)
    players.play(Roll("Red", "Drago", None))
    players.wait(lambda: spoken[-1][-1] == Say.YOUR_TURN.value and len(spoken) == 4)
    (first, turn), miss, (second, _) = spoken[1:]
    assert (turn, miss, first == second) == (Say.YOUR_TURN.value, (first, Say.MISSES.value), False)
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


@pytest.mark.parametrize("has_voice", [True, False])
def test_another_language_has_the_devices_voice_or_none_and_never_english(
    players, spoken, monkeypatch, has_voice
):
    voice = Mock(busy=False)
    monkeypatch.setattr(speaker, "device_voice", lambda code: voice if has_voice and code == "fr" else None)
    players.tap("Français", "Settings", "Call the game aloud")
    players.start(rules.start("arena", (RED, BLUE)), OPENING)
    players.wait(lambda: players.app.page._speaker._voice or not has_voice)
    players.play(Roll("Red", "Drago", None))
    for _ in range(3):
        players.pass_time(0.2)
    heard = [call.args[0] for call in voice.speak.call_args_list]
    assert (spoken, heard[-2:]) == ([], ["orange, a raté.", "bleu, à toi."] * has_voice)
