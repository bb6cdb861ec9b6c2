"""A device's own speech. It is used only if it has a voice for the language, and is never told English."""

import logging
import os
import re
import subprocess
import sys
from collections.abc import Sequence
from functools import cache
from typing import Protocol

_WAIT_S = 10
# Windows reads the language and then the words from its input. With no words, it only looks for a voice.
_WINDOWS = (
    "[Console]::InputEncoding = [Text.Encoding]::UTF8; $code = [Console]::In.ReadLine(); "
    "Add-Type -AssemblyName System.Speech; $s = New-Object Speech.Synthesis.SpeechSynthesizer; "
    "$v = @($s.GetInstalledVoices().VoiceInfo | Where { $_.Culture.TwoLetterISOLanguageName -eq $code }); "
    "if (!$v) { exit 1 }; $s.SelectVoice($v[0].Name); $s.Speak([Console]::In.ReadToEnd())"
)

_log = logging.getLogger(__name__)


class Voice(Protocol):
    @property
    def busy(self) -> bool: ...

    def speak(self, text: str) -> None: ...

    def hush(self) -> None: ...


class _Program:
    """It is handed the words on its input, where none can be taken for an option."""

    def __init__(self, command: Sequence[str], first_line: str = "") -> None:
        self._command, self._first_line = command, first_line
        self._running: subprocess.Popen[bytes] | None = None

    @property
    def busy(self) -> bool:
        return bool(self._running and self._running.poll() is None)

    def speak(self, text: str) -> None:
        self.hush()
        try:
            quiet, hidden = subprocess.DEVNULL, getattr(subprocess, "CREATE_NO_WINDOW", 0)
            self._running = running = subprocess.Popen(
                self._command, stdin=subprocess.PIPE, stdout=quiet, stderr=quiet, creationflags=hidden
            )
            assert running.stdin
            with running.stdin as words:
                words.write(f"{self._first_line}{text}\n".encode())
        except OSError as error:
            _log.warning("The device did not speak: %s", error)

    def hush(self) -> None:
        if self._running:
            self._running.kill()
            self._running.wait()
            self._running = None


class _Android:
    def __init__(self, code: str) -> None:
        from jnius import autoclass

        activity = autoclass("org.kivy.android.PythonActivity").mActivity
        self._engine = autoclass("android.speech.tts.TextToSpeech")(activity, None)
        self._locale = autoclass("java.util.Locale")(code)

    @property
    def busy(self) -> bool:
        return bool(self._engine.isSpeaking())

    def speak(self, text: str) -> None:
        # The engine starts in its own time, and until then refuses every language.
        if self._engine.setLanguage(self._locale) >= 0:
            self._engine.speak(text, 0, None)

    def hush(self) -> None:
        self._engine.stop()


@cache
def device_voice(code: str) -> Voice | None:
    """Finding it may take a second."""
    if "ANDROID_ARGUMENT" in os.environ:
        return _Android(code)
    if sys.platform == "win32":
        command = ["powershell", "-NoProfile", "-Command", _WINDOWS]
        return None if _output(command, f"{code}\n") is None else _Program(command, f"{code}\n")
    if sys.platform == "darwin":
        found = re.search(rf"^(.+?)\s+{code}_\w+\s+#", _output(["say", "-v", "?"]) or "", re.MULTILINE)
        return _Program(["say", "-v", found[1]]) if found else None
    listed_voices = (_output(["espeak-ng", f"--voices={code}"]) or "").splitlines()[1:]
    return _Program(["espeak-ng", "-v", code, "--stdin"]) if listed_voices else None


def _output(command: Sequence[str], given: str = "") -> str | None:
    try:
        done = subprocess.run(command, input=given.encode(), capture_output=True, timeout=_WAIT_S, check=True)
    except (OSError, subprocess.SubprocessError) as error:
        _log.info("This device has no such voice: %s", error)
        return None
    return done.stdout.decode(errors="replace")
