"""The numbers on a card that is the right way up: its six bonuses, wherever they stand, and its HSP."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, permutations

import numpy as np

from models.classes import ATTRIBUTES
from models.pictures import Picture, Points
from vision.recognition.scanning.colours import MOST_NUMBERS
from vision.recognition.scanning.text import Line, read_amount

HSP = re.compile(r"(?<![a-z])[HKMNR]\.? ?[S5]\.? ?P\.?(?![a-z])", re.IGNORECASE)
_AS_DIGITS = str.maketrans("OoØQ\N{MINUS SIGN}\N{EN DASH}\N{EM DASH}~_", "0000-----")
_AMOUNT = re.compile(r"(?:[+-] ?)?(?:[1-9]\d?0|0)(?![/])")
# In heights of the number. A sign is faint, so the text finder often leaves it out.
_MARGINS = ((0.15, -0.1), (0.25, 0.0), (0.4, -0.1))
_LEGIBLE, _WORTH_KEEPING = 0.5, 0.05
_ASSURED = 0.92
_SECOND_OPINION, _MINUS_LOST = 12, 3.5  # The odds for the number that it reads, and for its negative.
_DISSENT = 0.25  # The doubt that it casts on any other.
_HALF_HIDDEN = 0.15  # What is left of a number's chances when something may hide a part of it.
_MOST_GAPS = 16


@dataclass(frozen=True, eq=False)
class Amount:
    chances: dict[int, float]
    box: Points

    @property
    def legibility(self) -> float:
        return sum(self.chances.values())

    @property
    def height(self) -> float:
        return float(self.box[1, 1] - self.box[0, 1])


def amounts_in(card: Picture, lines: Sequence[Line], hidden: Picture) -> tuple[list[Amount], Amount | None]:
    """The bonuses and the HSP, from the lines that hold no words. `hidden` masks what covers the card."""
    labelled = next(((line, label) for line in lines if (label := HSP.search(line.text))), None)
    found = [
        _checked(_read(card, box, tight=bool(HSP.search(line.text))), line)
        for line in lines
        for box in _boxes(line)
    ]
    hsp = _beside(*labelled, found) if labelled else None
    bonuses = _alike_in_size([each for each in found if each is not hsp and each.legibility > _WORTH_KEEPING])
    taken = [*(line.box for line in lines if HSP.search(line.text)), *([hsp.box] if hsp else [])]
    bonuses = _completed(card, bonuses, taken)
    return [_unless_hidden(each, hidden) for each in bonuses], hsp and _unless_hidden(hsp, hidden)


def _boxes(line: Line) -> Iterator[Points]:
    """Numbers that stand in a row may have been taken for one line."""
    text = HSP.sub(lambda label: " " * len(label[0]), line.text).translate(_AS_DIGITS)
    found = list(_AMOUNT.finditer(text))
    if len(found) < 2 and len(text) <= 5 and not HSP.search(line.text):
        yield line.box
        return
    for each in found:
        box = line.box.copy()
        box[:, 0] = line.middles[[each.start(), each.end() - 1]] + np.array([-0.35, 0.35]) * line.height
        yield box


def _read(card: Picture, box: Points, *, tight: bool = False) -> Amount:
    """Cut in several ways, since a cut may take in a neighbour or leave out a sign."""
    high = box[1, 1] - box[0, 1]
    margins = [(0.1 * across if tight else across, down) for across, down in _MARGINS]
    cuts = [read_amount(card, box + np.outer([-high, high], margin)) for margin in margins]
    # A cut that is illegible says nothing against the others.
    weights = [sum(cut.values()) ** 2 + 0.01 for cut in cuts]
    chances: dict[int, float] = {}
    for cut, weight in zip(cuts, weights, strict=True):
        for value, chance in cut.items():
            chances[value] = chances.get(value, 0) + chance * weight / sum(weights)
    return Amount(chances, box)


def _checked(amount: Amount, line: Line) -> Amount:
    """The general reader knows far more typefaces, and gives a second opinion. It often loses a minus."""
    text = HSP.sub("", line.text).translate(_AS_DIGITS).replace(" ", "").strip("():.")
    if line.score < _ASSURED or not re.fullmatch(r"[+-]?[1-9]\d{1,2}", text):
        return amount
    chances, read = dict(amount.chances), int(text)
    if HSP.search(line.text):  # A number within a line is what the general reader is best at.
        chances = {value: (chances.get(value, 0) + (value == read)) / 2 for value in {read, *chances}}
    odds = {-read: _MINUS_LOST if text[0].isdigit() else 1, read: _SECOND_OPINION}
    weighed = {value: chance * odds.get(value, 1) for value, chance in chances.items()}
    whole = (
        sum(weighed.values())
        + 1
        - sum(chances.values())
        + _DISSENT * (1 - chances.get(read, 0) - chances.get(-read, 0))
    )
    return Amount({value: each / whole for value, each in weighed.items()}, amount.box)


def _beside(line: Line, label: re.Match[str], amounts: Sequence[Amount]) -> Amount | None:
    at = np.array([line.middles[label.start() : label.end()].mean(), line.box[:, 1].mean()])
    apart = {each: np.linalg.norm((each.box.mean(0) - at) * [1, 2]) for each in amounts}
    return min(
        (each for each in amounts if apart[each] < 5 * line.height), key=apart.__getitem__, default=None
    )


def _alike_in_size(amounts: list[Amount]) -> list[Amount]:
    """Bonuses are printed in one size. Specks in the art that pass for a nought are not."""
    usual = np.median([each.height for each in amounts if each.legibility > _LEGIBLE] or [1])
    odd = {each: abs(np.log(each.height / usual)) + 0.5 * (1 - each.legibility) for each in amounts}
    return sorted((each for each in amounts if odd[each] < 0.8), key=odd.__getitem__)[:MOST_NUMBERS]


def _completed(card: Picture, amounts: list[Amount], taken: Sequence[Points]) -> list[Amount]:
    """A lone nought is seldom found. But bonuses are evenly spaced, so the rest show where to look."""
    tried = [each.box.mean(0) for each in amounts if each.legibility > _LEGIBLE]
    for _ in range(_MOST_GAPS):
        clear = [each for each in amounts if each.legibility > _LEGIBLE]
        if not 1 < len(clear) < len(ATTRIBUTES):
            break
        size = np.median([each.box[1] - each.box[0] for each in clear], axis=0) * [0.9, 1]
        gaps = (
            at
            for at in _gaps([each.box.mean(0) for each in clear])
            if (at > size / 2).all() and (at < card.shape[1::-1] - size / 2).all()
            if all((np.abs(at - other) > size * 0.8).any() for other in tried)
            if not any((box[0] < at).all() and (at < box[1]).all() for box in taken)
        )
        if (at := next(gaps, None)) is None:
            break
        tried.append(at)
        box = np.array([at - size / 2, at + size / 2])
        if (
            sum(read_amount(card, box).values()) > _LEGIBLE
            and (new := _read(card, box)).legibility > _LEGIBLE
        ):
            amounts = [new, *(each for each in amounts if (np.abs(each.box.mean(0) - at) > size * 0.8).any())]
    return sorted(amounts, key=lambda each: -each.legibility)[:MOST_NUMBERS]


def _gaps(places: Sequence[Points]) -> list[Points]:
    """Between two numbers, beyond them, or at the fourth corner; the one that most agree on first."""
    pairs = sorted(permutations(places, 2), key=lambda pair: np.linalg.norm(pair[0] - pair[1]))
    found = [2 * second - first for first, second in pairs]
    found += [(first + second) / 2 for first, second in combinations(places, 2)]
    found += [first + second - third for first, second in combinations(places, 2) for third in places]
    near = np.linalg.norm(pairs[0][0] - pairs[0][1]) / 6
    close = np.linalg.norm(np.array(found)[:, None] - found, axis=2) < near
    return [np.mean(np.array(found)[close[n]], axis=0) for n in np.argsort(-close.sum(1), kind="stable")]


def _unless_hidden(amount: Amount, hidden: Picture) -> Amount:
    """With its sign or its first digit covered, a number reads well and wrongly."""
    (left, top), (right, bottom) = np.maximum(amount.box + np.outer([-1, 1], [0.7 * amount.height, 0]), 0)
    if not hidden[int(top) : int(bottom) + 1, int(left) : int(right) + 1].any():
        return amount
    return Amount({value: _HALF_HIDDEN * chance for value, chance in amount.chances.items()}, amount.box)
