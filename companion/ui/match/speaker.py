"""The caller, aloud."""

import threading
from collections.abc import Callable
from functools import partial

from kivy.clock import Clock

from companion.common.messages import ENGLISH, say, worded
from companion.presenter.caller.phrases import Say, Sentence, spoken
from companion.ui.kit import Shell
from companion.ui.kit.sounds import Sounds
from companion.ui.kit.wording import screen_language, shown
from companion.voice import english, recordings
from companion.voice.device import Voice, device_voice

_BREATH_S = 0.18  # Between sentences.


def give_voice(app: Shell, on: bool) -> None:
    """It speaks as it is switched on, so that the volume can be set."""
    app.sounds.give_voice(on)
    if not on:
        return
    if (language := screen_language()) is ENGLISH:
        app.sounds.speak(recordings.samples(english.phrases((Say.VOICE_ON,))), recordings.RATE)
        return

    def found(voice: Voice | None) -> None:
        if voice:
            voice.speak(shown(Say.VOICE_ON()))
        else:
            app.toast(say("This device has no voice for this language"))

    app.in_background(partial(device_voice, language.code), found)


class Speaker:
    """It says whatever `next_speech` gives. With no voice for the screen's language, it is silent."""

    def __init__(self, sounds: Sounds, next_speech: Callable[[], Sentence | None]) -> None:
        self._sounds, self._next, self._language = sounds, next_speech, screen_language()
        self._voice: Voice | None = None
        if self._language is not ENGLISH:
            threading.Thread(target=self._find_voice, name="background", daemon=True).start()
        self._pause = Clock.schedule_once(self._speak)

    def go_on(self) -> None:
        if not self._pause.is_triggered:
            self._speak()

    def stop(self) -> None:
        self._pause.cancel()
        self._sounds.hush()
        if self._voice:
            self._voice.hush()

    def _find_voice(self) -> None:
        self._voice = device_voice(self._language.code)

    def _speak(self, _: float = 0) -> None:
        if self._voice and self._voice.busy:
            self._pause = Clock.schedule_once(self._speak, _BREATH_S)
        elif not self._sounds.voice or not (self._voice or self._language is ENGLISH):
            list(iter(self._next, None))
        elif (said := self._next()) and self._voice:
            self._voice.speak(worded(spoken(said), self._language))
            self._pause = Clock.schedule_once(self._speak, _BREATH_S)
        elif said:
            self._sounds.speak(recordings.samples(clips := english.phrases(said)), recordings.RATE)
            self._pause = Clock.schedule_once(self._speak, recordings.seconds(clips) + _BREATH_S)
