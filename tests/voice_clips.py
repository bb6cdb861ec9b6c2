"""Records the caller's clips, or checks them by ear. It needs the `voice` extra, and downloads three models.

    python -m tests.voice_clips record [PHRASE ...]   # Those named, or else any that has no clip yet.
    python -m tests.voice_clips check [PHRASE ...]    # The sentences that hold those, or else all.

To add a phrase, put it in companion/presenter/caller/phrases.py and record. The clips are shipped in
companion/voice, as 16 kHz WAV files.

The voice is Piper's en_US-ljspeech-medium, made from the public-domain LJ Speech recordings. It says a phrase
a little differently each time, and slurs some. So wav2vec2, which has no language model to guess with, picks
the clearest of several takes. Whisper has no part in that, and does the checking.
"""

import random
import re
import sys
import wave
from pathlib import Path

import numpy as np
import onnxruntime
import torch
from huggingface_hub import hf_hub_download
from piper import PiperVoice, SynthesisConfig
from transformers import AutoModelForCTC, AutoProcessor, WhisperForConditionalGeneration

from companion.presenter.caller.phrases import COLOURS, Say
from companion.voice import recordings
from companion.voice.english import PHRASES, clip_name, number
from companion.voice.recordings import RATE

CLIPS = Path(recordings.__file__).with_name("clips")
VOICE = "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx"
MOST_TAKES, CLEAR = 16, 0.02  # A take is clear when wav2vec2's loss for its words is this low.
NUMBERS_CHECKED = 25
LEAD_IN, LEAD_IN_ENDS_S = "Stop, ", (0.35, 0.8)
QUIET, MARGIN_S = 0.02, 0.035


def words(text):
    return " ".join(re.findall("[a-z]+|[0-9]+", re.sub(r"(?<=\d),(?=\d{3})", "", text.lower())))


def take(voice, phrase, n):
    """Trimmed, levelled and at the clips' rate. Later takes are slower, and end differently.

    The voice swallows the start of a lone word, so every other take has a word to lead in, which is cut off.
    """
    led_in = n % 2 == 0
    text = LEAD_IN * led_in + (phrase if phrase[-1] in ".?!" else phrase.rstrip(",") + ",.!"[n % 3])
    settings = SynthesisConfig(length_scale=1.05 + 0.015 * n, noise_scale=0.5, noise_w_scale=0.6)
    sound = np.concatenate([each.audio_float_array for each in voice.synthesize(text, settings)])
    if led_in:
        first, last = (int(each * voice.config.sample_rate) for each in LEAD_IN_ENDS_S)
        sound = sound[first + np.convolve(sound[first:last] ** 2, np.ones(900), "valid").argmin() + 450 :]
    sound = np.fft.irfft(np.fft.rfft(sound), round(len(sound) * RATE / voice.config.sample_rate))
    loud, margin = np.flatnonzero(np.abs(sound) > QUIET * np.abs(sound).max()), int(MARGIN_S * RATE)
    sound = np.pad(sound, margin)[loud[0] : loud[-1] + 2 * margin]
    fade = np.minimum(np.arange(len(sound)) / margin, 1)
    return sound * fade * fade[::-1] * min(0.16 / sound.std(), 0.97 / np.abs(sound).max())


def record(phrases):
    hf_hub_download("rhasspy/piper-voices", f"{VOICE}.json")
    voice = PiperVoice.load(model := hf_hub_download("rhasspy/piper-voices", VOICE))
    one_thread = onnxruntime.SessionOptions()
    one_thread.intra_op_num_threads = 1  # On phrases this short, more threads only wait for each other.
    voice.session = onnxruntime.InferenceSession(model, one_thread)
    name = "facebook/wav2vec2-base-960h"
    reader, judge = AutoProcessor.from_pretrained(name), AutoModelForCTC.from_pretrained(name)

    def slur(sound, phrase):
        heard = reader(audio=np.pad(sound, RATE // 8), sampling_rate=RATE, return_tensors="pt").input_values
        spelt = reader.tokenizer(words(phrase).upper() + " ", return_tensors="pt").input_ids
        return float(judge(heard, labels=spelt).loss) / spelt.numel()

    for phrase in phrases or [each for each in PHRASES if not (CLIPS / clip_name(each)).exists()]:
        takes = []
        while len(takes) < MOST_TAKES and not any(loss < CLEAR for loss, _ in takes):
            sound = take(voice, phrase, len(takes))
            takes.append((slur(sound, phrase), sound))
        loss, sound = min(takes, key=lambda each: each[0])
        with wave.open(str(CLIPS / clip_name(phrase)), "wb") as file:
            file.setparams((1, 2, RATE, 0, "NONE", ""))
            file.writeframes((sound * 32767).astype("<i2").tobytes())
        print(f"{phrase}: loss {loss:.2f} after {len(takes)} takes, {len(sound) / RATE:.2f} s", flush=True)


def sentences():
    """Every phrase as it is used, and a seeded sample of the numbers."""
    chance = random.Random(0)
    for n, phrase in enumerate(e.value for e in Say if e not in (Say.AGAINST, *COLOURS.values())):
        yield (phrase,) if phrase[0].isupper() else (list(COLOURS)[n % len(COLOURS)], phrase)
    yield *number(450), Say.AGAINST.value, *number(380)
    rare = (
        *range(20),
        *range(20, 100, 10),
        *range(100, 1000, 100),
        *range(1000, 10000, 1000),
        -50,
        12000,
        10**6,
    )
    for n, value in enumerate((*rare, *chance.sample(range(0, 10000, 10), NUMBERS_CHECKED))):
        yield list(COLOURS)[n % len(COLOURS)], *number(value)


def spelt_out(text):
    text = re.sub(
        r"\d+", lambda found: " ".join(number(int(found[0]))), words(re.sub(r"-(?=\d)", "minus ", text))
    )
    return text.replace(" ", "")


def check(phrases):
    name = "openai/whisper-base"
    reader, whisper = (
        AutoProcessor.from_pretrained(name),
        WhisperForConditionalGeneration.from_pretrained(name),
    )
    right, tried = 0, [each for each in sentences() if not phrases or set(phrases) & set(each)]
    for sentence in tried:
        sound = np.frombuffer(recordings.samples(sentence), "<i2") / 32768
        features = reader(np.pad(sound, RATE // 4), sampling_rate=RATE, return_tensors="pt").input_features
        tokens = whisper.generate(features, language="en", max_new_tokens=24)
        heard, said = reader.batch_decode(tokens, skip_special_tokens=True)[0], " ".join(sentence)
        if spelt_out(heard) == spelt_out(said):
            right += 1
        else:
            print(f"{said!r} was heard as {heard!r}", flush=True)
    print(f"{right} of {len(tried)} sentences were heard word for word")


if __name__ == "__main__":
    task, *rest = sys.argv[1:] or ["record"]
    with torch.inference_mode():
        {"record": record, "check": check}[task](rest)
