"""How much each cue counts. `python -m tests.benchmarks weights` fits them to scenes whose truth is known."""

import json
from collections.abc import Mapping
from functools import cache

from models.classes import DETECTOR_FILE

WEIGHTS_FILE = DETECTOR_FILE.with_name("weights.json")  # They hold only for that detector.


@cache
def _weights() -> Mapping[str, Mapping[str, float]]:
    weights: dict[str, dict[str, float]] = json.loads(WEIGHTS_FILE.read_bytes())
    return weights


def log_odds(question: str, cues: Mapping[str, float]) -> float:
    weights = _weights()[question]
    return weights["prior"] + sum(weights[name] * cue for name, cue in cues.items())
