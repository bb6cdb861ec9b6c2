"""Finding lines of text and making them out, with the two networks that come with RapidOCR, and ours."""

import os
from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from models import numbers
from models.pictures import Picture, Points

_LINE_PX, _LONGEST_PX, _STRIDE_PX = 48, 640, 8
_INK, _A_LINE, _GROWTH = 0.08, 0.12, 1.4
_AMOUNTS = [(f"{sign}{n}", -n if sign == "-" else n) for sign in ("", "+", "-") for n in range(0, 1000, 10)]


@dataclass(frozen=True, eq=False)
class Line:
    text: str
    score: float
    box: Points  # Two corners.
    middles: Points  # Where each character of the text stands, from left to right.

    @property
    def height(self) -> float:
        return float(self.box[1, 1] - self.box[0, 1])


def can_read() -> bool:
    """ONNX Runtime is not built for every system."""
    return bool(find_spec("onnxruntime") and _file("det") and _file("rec"))


def find_text(picture: Picture, *, negative: bool = True) -> list[Points]:
    """Four corners round each line, whichever way it runs. Its negative and positive miss different ones."""
    picture = _stark(picture, -1 if negative else 1)
    size = np.maximum(np.rint(np.array(picture.shape[1::-1]) / 32), 1).astype(int) * 32
    ink = _run(_file("det"), _levels(cv2.resize(picture, size.tolist(), interpolation=cv2.INTER_AREA)))[0, 0]
    found = []
    for blob in cv2.findContours((ink > _INK).astype(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[
        0
    ]:
        x, y, wide, high = cv2.boundingRect(blob)
        patch = ink[y : y + high, x : x + wide]
        centre, (across, along), degrees = cv2.minAreaRect(blob)
        if min(across, along) >= 2 and patch[patch > _INK].mean() > _A_LINE:
            # The network marks only a line's core.
            rim = 1 + _GROWTH * (across + 1) * (along + 1) / (across + along + 2)
            corners = cv2.boxPoints((centre, (across + rim, along + rim), degrees))
            found.append((corners + 0.5) * picture.shape[1::-1] / size - 0.5)
    return found


def _stark(picture: Picture, sign: int) -> Picture:
    """Only the fine detail, at even contrast. Bright art and glare hide print from the network."""
    grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY).astype(np.float32)
    detail = grey - cv2.stackBlur(grey, (37, 37))
    level = 128 + sign * 50 * detail / (np.sqrt(np.abs(cv2.stackBlur(detail**2, (57, 57)))) + 7)
    return np.asarray(cv2.cvtColor(np.clip(level, 0, 255).astype(np.uint8), cv2.COLOR_GRAY2BGR))


def read_line(picture: Picture, box: Points) -> Line:
    """The text between two corners, from left to right."""
    chances = _run(_file("rec"), _levels(_strip(picture, box, _LINE_PX)))[0]
    best = chances.argmax(1)
    starts = np.flatnonzero((best != 0) & (best != np.r_[0, best[:-1]]))
    text = "".join(_alphabet()[n] for n in best[starts])
    inked = starts[best[starts] != len(_alphabet()) - 1]  # It is seldom sure of a space.
    score = float(chances[inked, best[inked]].mean()) if len(inked) else 0.0
    return Line(text, score, box, box[0, 0] + (starts + 0.5) / len(best) * (box[1, 0] - box[0, 0]))


def read_amount(picture: Picture, box: Points) -> dict[int, float]:
    """The chance of each round number that the box may hold. What is left over is for anything else."""
    strip = cv2.cvtColor(_strip(picture, box, numbers.STRIP_PX), cv2.COLOR_BGR2GRAY)
    chances = _run(numbers.FILE, numbers.standardised(strip)[None])[0, :, 0].T
    spellings, ends = _spellings()
    # The forward pass of connectionist temporal classification, for every spelling at once.
    may_skip = (spellings != 0) & (spellings != np.roll(spellings, 2, axis=1))
    ways = np.zeros(spellings.shape)
    ways[:, 1] = 1
    for column in chances:
        ways[:, 2:] = ways[:, 2:] + ways[:, 1:-1] + ways[:, :-2] * may_skip[:, 2:]
        ways *= column[spellings]
    rows, found = np.arange(len(ends)), dict[int, float]()
    for (_, value), chance in zip(_AMOUNTS, ways[rows, ends] + ways[rows, ends + 1], strict=True):
        if chance > 0.003:
            found[value] = found.get(value, 0) + float(chance)
    return found


def _strip(picture: Picture, box: Points, height: int) -> Picture:
    (wide, high), (x, y) = np.maximum(box[1] - box[0], 1), box[0]
    length = int(np.clip(round(height * wide / high / _STRIDE_PX) * _STRIDE_PX, 32, _LONGEST_PX))
    onto = np.array([[wide / length, 0, x], [0, high / height, y]])
    how = cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(picture, onto, (length, height), None, how, cv2.BORDER_REPLICATE)


@cache
def _spellings() -> tuple[Points, Points]:
    """Each amount's classes with a blank between them, after a place to start from; and where each ends."""
    spellings = np.zeros((len(_AMOUNTS), 10), int)
    for row, (text, _) in zip(spellings, _AMOUNTS, strict=True):
        row[2 : 2 + 2 * len(text) : 2] = [numbers.SIGNS.index(each) + 1 for each in text]
    return spellings, np.array([2 * len(text) for text, _ in _AMOUNTS])


@cache
def _alphabet() -> list[str]:
    return ["", *_network(_file("rec")).get_modelmeta().custom_metadata_map["character"].splitlines(), " "]


def _levels(picture: Picture) -> Points:
    return np.asarray(picture.transpose(2, 0, 1) / np.float32(127.5) - 1)


def _run(file: Path | None, planes: Points) -> Points:
    network, given = _network(file), np.ascontiguousarray(planes[None], np.float32)
    return np.asarray(network.run(None, {network.get_inputs()[0].name: given})[0])


@cache
def _file(part: str) -> Path | None:
    """RapidOCR itself is never imported, since it may fetch other networks."""
    found = find_spec("rapidocr")
    files = Path(found.origin).with_name("models").glob(f"*_{part}*.onnx") if found and found.origin else ()
    return max(files, default=None)


@cache
def _network(file: Path | None) -> Any:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # Left alone, ONNX Runtime posts usage reports.
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # The camera's picture must keep moving.
    options.log_severity_level = 4
    return onnxruntime.InferenceSession(str(file), options, providers=["CPUExecutionProvider"])
