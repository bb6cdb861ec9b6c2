"""The caller, aloud."""

import logging
from collections.abc import Sequence

from kivy.clock import Clock

from companion.live.session import State
from companion.rules import Game, IllegalMoveError
from companion.ui.kit.sounds import Sounds
from companion.voice import Caller, recordings
from companion.voice.phrases import Say

_BREATH_S = 0.18  # Between sentences.
_log = logging.getLogger(__name__)


def give_voice(sounds: Sounds, on: bool) -> None:
    """It speaks as it is switched on, so that the volume can be set."""
    sounds.give_voice(on)
    if on:
        sounds.speak(recordings.samples((Say.VOICE_ON,)), recordings.RATE)


class Speaker:
    def __init__(self, sounds: Sounds, start: Game, state: State, colours: Sequence[str]) -> None:
        self._sounds, self._caller = sounds, Caller(start, state, colours)
        self._pause = Clock.schedule_once(self._speak)

    def follow(self, state: State) -> None:
        try:
            overtaken = self._caller.follow(state)
        except IllegalMoveError:
            _log.exception("The caller lost track of the game")
            return
        if overtaken:
            self.stop()
        if not self._pause.is_triggered:
            self._speak()

    def stop(self) -> None:
        self._pause.cancel()
        self._sounds.hush()

    def _speak(self, _: float = 0) -> None:
        if not self._sounds.voice:
            self._caller.hush()
        elif sentence := self._caller.next():
            self._sounds.speak(recordings.samples(sentence), recordings.RATE)
            self._pause = Clock.schedule_once(self._speak, recordings.seconds(sentence) + _BREATH_S)
