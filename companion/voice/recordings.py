"""The clips, which are plain WAV since that is what every one of Kivy's players takes."""

import wave
from functools import cache
from importlib.resources import files

from companion.voice.phrases import COLOURS, Sentence, clip_name

RATE = 16_000
_SAMPLE_BYTES = 2
_COMMA = bytes(_SAMPLE_BYTES * RATE // 8)  # Without it, a colour runs into the number after it.


@cache
def _clip(phrase: str) -> bytes:
    with files(__package__).joinpath("clips", clip_name(phrase)).open("rb") as file, wave.open(file) as clip:
        return bytes(clip.readframes(clip.getnframes())) + _COMMA * (phrase in COLOURS)


def samples(sentence: Sentence) -> bytes:
    """16-bit and mono, joined so that no player's delay falls between two words."""
    return b"".join(map(_clip, sentence))


def seconds(sentence: Sentence) -> float:
    return sum(len(_clip(phrase)) for phrase in sentence) / (_SAMPLE_BYTES * RATE)
