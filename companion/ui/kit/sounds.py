"""The loudspeaker: short sounds, each made when it is first needed, and speech."""

import logging
import tempfile
from pathlib import Path
from typing import Any

from companion.store import Preferences
from companion.voice import tunes

_log = logging.getLogger(__name__)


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
            self._loaded[name] = self._load(tunes.samples(name).tobytes(), tunes.RATE)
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
                (path := Path(folder) / "sound.wav").write_bytes(tunes.as_wav(sound, rate))
                loaded = SoundLoader.load(str(path))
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
