"""The clips, which are plain WAV since that is what every one of Kivy's players takes."""

import wave
from collections.abc import Sequence
from functools import cache
from importlib.resources import files

from companion.presenter.caller.phrases import COLOURS
from companion.voice.english import clip_name

RATE = 16_000
_SAMPLE_BYTES = 2
_COMMA = bytes(_SAMPLE_BYTES * RATE // 8)  # Without it, a colour runs into the number after it.


@cache
def _clip(phrase: str) -> bytes:
    with files(__package__).joinpath("clips", clip_name(phrase)).open("rb") as file, wave.open(file) as clip:
        return bytes(clip.readframes(clip.getnframes())) + _COMMA * (phrase in COLOURS)


def samples(sentence: Sequence[str]) -> bytes:
    """16-bit and mono, joined so that no player's delay falls between two words."""
    return b"".join(map(_clip, sentence))


def seconds(sentence: Sequence[str]) -> float:
    return sum(len(_clip(phrase)) for phrase in sentence) / (_SAMPLE_BYTES * RATE)
