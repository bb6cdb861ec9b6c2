"""Short sounds, each a few notes synthesised when it is first needed; and speech."""

import logging
import tempfile
import wave
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from companion.store import Preferences

_log = logging.getLogger(__name__)
_RATE = 22050
# Each note: semitones above middle C at its start and end, when it starts, and how long it lasts.
_TUNES: dict[str, tuple[tuple[float, float, float, float], ...]] = {
    "tap": ((19, 22, 0, 0.04),),
    "card": ((2, 14, 0, 0.09),),
    "stand": ((7, 12, 0, 0.07), (19, 19, 0.07, 0.2)),
    "miss": ((4, -7, 0, 0.24),),
    "battle": ((-12, -12, 0, 0.12), (-12, -12, 0.13, 0.12), (-5, -5, 0.26, 0.4), (0, 0, 0.26, 0.4)),
    "count": ((24, 26, 0, 0.05),),
    "won": ((12, 12, 0, 0.1), (16, 16, 0.08, 0.1), (19, 19, 0.16, 0.1), (24, 24, 0.24, 0.3)),
    "ask": ((14, 14, 0, 0.1), (16, 21, 0.12, 0.2)),
    "undo": ((19, 7, 0, 0.12),),
    "fanfare": (
        *((7, 7, at, 0.1) for at in (0, 0.12, 0.24)),
        *((note, note, 0.36, 0.3) for note in (4, 12)),
        *((note, note, 0.66, 0.7) for note in (0, 7, 16, 24)),
    ),
}


def samples(name: str) -> NDArray[np.int16]:
    notes = _TUNES[name]
    sound = np.zeros(int(_RATE * max(start + length for *_, start, length in notes)) + 2)
    for first, last, start, length in notes:
        through = np.linspace(0, 1, int(_RATE * length))
        phase = np.cumsum(2 * np.pi * 261.6 * 2 ** ((first + (last - first) * through) / 12) / _RATE)
        tone = np.sin(phase) + np.sin(2 * phase) / 3 + np.sin(3 * phase) / 5
        at = int(_RATE * start)
        sound[at : at + len(tone)] += tone * np.minimum(through * length / 0.004, 1) * (1 - through) ** 1.5
    return np.asarray(np.tanh(sound / 2.5) * 20000, np.int16)


class Sounds:
    def __init__(self, preferences: Preferences) -> None:
        self._preferences = preferences
        self.muted = bool(preferences.get("mute", False))
        self._voice = preferences.get("voice", None)
        self._loaded: dict[str, Any] = {}
        self._speech: Any = None
        self._failed = False

    @property
    def voice(self) -> bool:
        """Until its own switch is used, it is on unless the sound is off."""
        return not self.muted if self._voice is None else bool(self._voice)

    def mute(self, muted: bool) -> None:
        self._voice, self.muted = self.voice, muted
        self._preferences.set("voice", self._voice)
        self._preferences.set("mute", muted)

    def give_voice(self, on: bool) -> None:
        self._voice = on
        self.hush()
        self._preferences.set("voice", on)

    def play(self, name: str) -> None:
        if self.muted:
            return
        if name not in self._loaded:
            self._loaded[name] = self._load(samples(name).tobytes(), _RATE)
        if sound := self._loaded[name]:
            sound.play()

    def speak(self, speech: bytes, rate: int) -> None:
        """16-bit mono samples, in place of whatever is being said."""
        self.hush()
        self._speech = self._load(speech, rate)
        if self._speech:
            self._speech.play()

    def hush(self) -> None:
        if self._speech:
            self._speech.stop()
            self._speech.unload()
            self._speech = None

    def _load(self, sound: bytes, rate: int) -> Any:
        """None where there is no loudspeaker or no room on the disk: a game goes on without sound."""
        from kivy.core.audio import SoundLoader

        try:
            with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
                path = str(Path(folder) / "sound.wav")
                with wave.open(path, "wb") as file:
                    file.setparams((1, 2, rate, 0, "NONE", ""))
                    file.writeframes(sound)
                loaded = SoundLoader.load(path)
        except OSError as error:
            self._complain(str(error))
            return None
        if not (loaded and loaded.length):
            self._complain("no loudspeaker could be opened")
        return loaded

    def _complain(self, cause: str) -> None:
        """Once, since every tap would say it again."""
        if not self._failed:
            _log.warning("A sound could not be played: %s", cause)
        self._failed = True
