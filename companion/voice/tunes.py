"""Short sounds, each a few notes."""

import io
import wave

import numpy as np
from numpy.typing import NDArray

RATE = 22050
# Each note: semitones above middle C at its start and end, when it starts, and how long it lasts.
TUNES: dict[str, tuple[tuple[float, float, float, float], ...]] = {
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
    notes = TUNES[name]
    sound = np.zeros(int(RATE * max(start + length for *_, start, length in notes)) + 2)
    for first, last, start, length in notes:
        through = np.linspace(0, 1, int(RATE * length))
        phase = np.cumsum(2 * np.pi * 261.6 * 2 ** ((first + (last - first) * through) / 12) / RATE)
        tone = np.sin(phase) + np.sin(2 * phase) / 3 + np.sin(3 * phase) / 5
        at = int(RATE * start)
        sound[at : at + len(tone)] += tone * np.minimum(through * length / 0.004, 1) * (1 - through) ** 1.5
    return np.asarray(np.tanh(sound / 2.5) * 20000, np.int16)


def as_wav(sound: bytes, rate: int) -> bytes:
    """Of 16-bit mono samples."""
    with wave.open(made := io.BytesIO(), "wb") as file:
        file.setparams((1, 2, rate, 0, "NONE", ""))
        file.writeframes(sound)
    return made.getvalue()
