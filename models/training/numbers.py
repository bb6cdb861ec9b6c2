"""Trains the small network that reads a card's numbers: python -m models.training.numbers FONT_FILE...

A general text reader loses the minus of a blurred number, and is sure all the same. This one has seen only
such numbers, as a camera across a table gives them, so its doubt can be trusted. Every picture is drawn.
"""

import argparse
import string
from functools import cache
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import torch
from PIL import Image, ImageDraw, ImageFont

from models.numbers import FILE, SIGNS, STRIP_PX, standardised
from models.pictures import Picture
from models.scene.sprites import Random, any_colour, to_bytes

_WIDE_PX = 96
_DIGIT_PX = 30  # As drawn.
_CANVAS = (240, 100)
_NO_DIGIT = "?"
_BATCH = 64
_SIZES = (0.09, 0.38, 0.22, 0.22, 0.09)  # The shares of noughts, tens, and ever rarer hundreds.


@cache
def _font(path: Path) -> ImageFont.FreeTypeFont:
    _, top, _, bottom = ImageFont.truetype(path, 100).getbbox("8")
    return ImageFont.truetype(path, round(100 * _DIGIT_PX / (bottom - top)))


def _text(random: Random) -> tuple[str, str]:
    """What is printed, and what is to be read."""
    roll = random.random()
    if roll < 0.07:
        return "", ""
    if roll < 0.11:
        letters = random.choice([each for each in string.ascii_letters if each not in "OoIlGg"], 3)
        return "".join(letters), _NO_DIGIT * 3
    amount = 10 * int(
        random.choice(np.r_[0, random.integers(1, 10), random.integers(10, (32, 32, 100))], p=_SIZES)
    )
    # Were all of them round, it would learn to say 0 without looking.
    amount += int(random.integers(10)) * (random.random() < 0.15)
    sign = str(random.choice(["", "+", "-"], p=[0.45, 0.22, 0.33])) if amount else ""
    dash = str(random.choice(["-", "-", "\N{EN DASH}"]))
    return f"{sign.replace('-', dash)}{amount}{'G' * (random.random() < 0.05)}", f"{sign}{amount}"


def _drawn(text: str, font: Path, random: Random) -> tuple[Picture, float]:
    """In grey, with the text in the middle of a badge; and the text's width."""
    middle, wide = np.array(_CANVAS) / 2, _font(font).getlength(text or "80")
    art = cv2.resize(
        to_bytes(random.uniform(40, 220) + random.normal(0, 35, (3, 5))), _CANVAS, interpolation=2
    )
    for _ in range(random.integers(5)):
        shard = random.uniform(0, _CANVAS, (int(random.integers(2, 4)), 2)).astype(np.int32)
        cv2.polylines(art, [shard], True, any_colour(random), int(random.integers(1, 9)))
    image = Image.fromarray(art)
    pen, ground, rim = ImageDraw.Draw(image), int(random.integers(256)), int(random.choice([10, 128, 245]))
    ink = int(
        random.choice(
            [each for each in (15, 30, 225, 245, int(random.integers(256))) if abs(each - ground) > 65]
        )
    )
    half = np.array([max(wide / 2, random.uniform(20, 36)) + random.uniform(1, 14), random.uniform(21, 34)])
    badge, stroke, thick = random.integers(6), 0, int(random.integers(7))
    if badge < 3:
        half = np.full(2, half[0]) if random.random() < 0.7 else half * (1.15, 1.1)
        pen.ellipse([*(middle - half - 3), *(middle + half + 3)], ground, rim, thick)
    elif badge < 5:
        icon = random.random() < 0.5
        corners = [*(middle - half - (44 * icon, 0)), *(middle + half)]
        pen.rounded_rectangle(corners, int(random.choice([0, 20])), ground, rim, thick)
        at, radius = middle - (half[0] + random.uniform(14, 24), 0), random.uniform(11, 18)
        pen.ellipse([*(at - radius), *(at + radius)], int(random.integers(256)) if icon else None, width=0)
    else:
        ink, ground = (240, 15) if random.random() < 0.6 else (15, 240)
        stroke = int(random.integers(2, 5))
    stroke = stroke or int(random.choice([0, 1, 2], p=[0.8, 0.14, 0.06]))
    edge = ground if badge == 5 else ink if stroke == 1 else 255 - ink
    base = middle[0], middle[1] + _DIGIT_PX / 2
    pen.text(base, text, ink, _font(font), "ms", stroke_width=stroke, stroke_fill=edge)
    return np.asarray(image), wide


def example(fonts: list[Path], random: Random) -> tuple[Picture, str]:
    """A strip round a number, cut as loosely as the text finder cuts them."""
    text, label = _text(random)
    picture, wide = _drawn(text, fonts[random.integers(len(fonts))], random)
    # A digit is 5 to 15 pixels high for the camera, and a slant squeezes it one way or the other.
    zoom = np.exp(random.uniform(np.log(5.3), np.log(15))) / _DIGIT_PX * random.uniform(0.8, 1.15, 2)
    small = cv2.resize(picture, np.rint(zoom * _CANVAS).astype(int).tolist(), interpolation=cv2.INTER_AREA)
    zoom = np.array(small.shape[::-1]) / _CANVAS
    soft = cv2.GaussianBlur(
        small.astype(np.float32), (0, 0), random.uniform(0.3, 0.9), None, random.uniform(0.3, 0.9)
    )
    soft += random.uniform(0, 1) ** 3 * (soft - cv2.blur(soft, (3, 3)))
    lit = soft * random.uniform(0.35, 1.1) + random.uniform(0, 1) ** 3 * 90
    grainy = to_bytes(lit + random.normal(0, random.uniform(0.5, 4), lit.shape))
    packed = cv2.imencode(".jpg", grainy, [cv2.IMWRITE_JPEG_QUALITY, int(random.integers(55, 96))])[1]
    high = _DIGIT_PX * random.uniform(1.25, 2.7)
    left, right = np.array([-1, 1]) * (wide / 2 + random.uniform(2, 34, 2))
    if len(label) > 1 and random.random() < 0.06:  # A number that runs off must not pass for a shorter one.
        left, label = random.uniform(0.4, 0.7) * wide / len(text) - wide / 2, _NO_DIGIT + label[1:]
    length = int(np.clip((right - left) / high * STRIP_PX * random.uniform(0.75, 1.3), 28, _WIDE_PX))
    tilt, lean = random.normal(0, 0.035), random.normal(0, 0.09)
    onto = np.array(
        [[(right - left) / length, lean * high / STRIP_PX], [tilt * high / STRIP_PX, high / STRIP_PX]]
    )
    centre = np.array(_CANVAS) / 2 + ((left + right) / 2, random.uniform(-0.45, 0.45) * (high - _DIGIT_PX))
    onto = np.column_stack([onto, centre - onto @ (length / 2, STRIP_PX / 2)]) * zoom[:, None]
    onto[:, 2] -= 0.5
    how = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    strip = cv2.warpAffine(
        np.asarray(cv2.imdecode(packed, 0)), onto, (length, STRIP_PX), None, how, cv2.BORDER_REPLICATE
    )
    return strip, label


def network() -> Any:
    """For each step of four pixels along a strip: a blank, a digit, a sign, or another character."""

    def layer(given: int, made: int, size: tuple[int, int], pool: tuple[int, int] = (1, 1)) -> list[Any]:
        padding = (size[0] // 2 * (size[0] == 3), size[1] // 2)
        steps = [torch.nn.Conv2d(given, made, size, padding=padding, bias=False)]
        steps += [torch.nn.MaxPool2d(pool)] * (pool != (1, 1))
        return [*steps, torch.nn.BatchNorm2d(made), torch.nn.ReLU()]

    return torch.nn.Sequential(
        *layer(1, 16, (3, 3), (2, 2)),
        *layer(16, 32, (3, 3), (2, 2)),
        *layer(32, 64, (3, 3), (2, 1)),
        *layer(64, 96, (STRIP_PX // 8, 3)),
        *layer(96, 96, (1, 5)),
        *layer(96, 96, (1, 5)),
        torch.nn.Conv2d(96, len(SIGNS) + 2, 1),
    )


def train(fonts: list[Path], count: int, passes: int, out: Path) -> None:
    random, net = np.random.default_rng(1), network().to(memory_format=torch.channels_last)
    # Strips of about one length make a batch, so that little of it is padding.
    examples = sorted((example(fonts, random) for _ in range(count)), key=lambda each: each[0].shape[1])
    starts = np.concatenate([random.permutation(count // _BATCH) * _BATCH for _ in range(passes)])
    optimiser = torch.optim.AdamW(net.parameters(), weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 5e-3, total_steps=len(starts), pct_start=0.15)
    losses = []
    for start in starts:
        batch = examples[start : start + _BATCH]
        size = batch[-1][0].shape[::-1]
        strips = np.stack([standardised(cv2.resize(strip, size)) for strip, _ in batch])
        strips *= random.choice([-1, 1], (_BATCH, 1, 1)).astype(np.float32)
        logs = net(torch.from_numpy(strips[:, None]))[:, :, 0].permute(2, 0, 1).log_softmax(2)
        wanted = torch.tensor([(SIGNS + _NO_DIGIT).index(each) + 1 for _, label in batch for each in label])
        lengths = [len(logs)] * _BATCH, [len(label) for _, label in batch]
        loss = (
            torch.nn.functional.ctc_loss(logs, wanted, *lengths, reduction="sum", zero_infinity=True) / _BATCH
        )
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
        losses.append(loss.item())
        if not len(losses) % 500:
            print(f"Step {len(losses)} of {len(starts)}: loss {np.mean(losses[-500:]):.3f}", flush=True)
    whole = torch.nn.Sequential(net, torch.nn.Softmax(1)).eval()
    sample, axes = torch.zeros(1, 1, STRIP_PX, _WIDE_PX), {"strips": {3: "length"}}
    torch.onnx.export(whole, (sample,), out, input_names=["strips"], dynamic_axes=axes, dynamo=False)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fonts", type=Path, nargs="+")
    parser.add_argument("--count", type=int, default=130_000)
    parser.add_argument("--passes", type=int, default=3)
    parser.add_argument("--out", type=Path, default=FILE)
    torch.manual_seed(1)
    train(**vars(parser.parse_args()))
