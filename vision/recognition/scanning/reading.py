"""From a picture of a card to its name and numbers, each with its doubt. No layout is assumed."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice

import cv2
import numpy as np

from companion.common.errors import InputError
from models.classes import ATTRIBUTES
from models.pictures import Picture, Points
from vision.recognition.scanning import colours
from vision.recognition.scanning.amounts import HSP, Amount, amounts_in
from vision.recognition.scanning.finding import STRAIGHT_PX, find_cards, main_card, straightened
from vision.recognition.scanning.text import Line, can_read, find_text, read_line

CARD_PX = (300, 475)  # The size at which a card is read.
MARGIN_PX = 30  # A dark border on a dark table can be missed, and the name is often printed in it.

_CLEAR = 0.9
_MOST_LINES = 22
_MOST_LONG_LINES = 5
_LINE_HEIGHTS = (7, 90)
_NUMBER = re.compile(r"[-+ (]*([1-9][-+ \d]*)?0[ )G]*")
_WORD = re.compile(r"[^\W\d_]{3}|[\u2e80-\ud7ff]{2}")
_SET_NUMBER = re.compile(r"\d{1,3} ?/ ?\d{2,3}[a-zA-Z]{0,2}\b|\b[A-Z]{2} ?\d{3}(?:-[A-Z]{2}){0,2}\b")


class NoCardError(InputError):
    def __init__(self) -> None:
        super().__init__("no whole card was found; show all four corners, on a background of another colour")


@dataclass(frozen=True, eq=False)
class CardScan:
    """Chances that add up to less than 1 leave the rest for something that could not be made out."""

    face: Picture = field(repr=False)  # The right way up.
    titles: Mapping[str, float] = field(default_factory=dict)  # The chance that each line is its name.
    texts: tuple[str, ...] = ()  # Its other lines of words, with a blank for one that is illegible.
    numbers: tuple[str, ...] = ()  # What looks like its number in its set.
    bonuses: Mapping[str, Mapping[int, float]] = field(default_factory=dict)
    hsp: Mapping[int, float] = field(default_factory=dict)
    border: Mapping[str, float] = field(default_factory=dict)
    framed: bool = True  # Whether `face` is cut to the card's edges.

    @property
    def doubtful(self) -> frozenset[str]:
        """The attributes whose bonuses want a second look."""
        best = {name: max(chances.values(), default=0) for name, chances in self.bonuses.items()}
        return frozenset(name for name, chance in best.items() if 0 < chance < _CLEAR)


def _corners(photo: Picture) -> Points:
    if (corners := main_card(photo)) is None:
        raise NoCardError
    return corners


def scan_face(photo: Picture) -> Picture:
    return straightened(photo, _corners(photo))


def scan(photo: Picture) -> CardScan:
    """The card that the photo was taken of."""
    return read_between(photo, _corners(photo))


def scan_all(photo: Picture) -> list[CardScan]:
    """Every card in the photo, in rows from its top left."""
    if len(cards := find_cards(photo)) < 2:
        return [scan(photo)]
    row = np.median([np.ptp(corners[:, 1]) for corners in cards])
    top = min(corners[:, 1].mean() for corners in cards)
    cards.sort(key=lambda corners: (round((corners[:, 1].mean() - top) / row), corners[:, 0].mean()))
    return [read_between(photo, corners) for corners in cards]


def read_between(photo: Picture, corners: Points) -> CardScan:
    wide = straightened(photo, corners, MARGIN_PX / CARD_PX[0])
    shrink = CARD_PX[0] / STRAIGHT_PX[0]
    return read_card(cv2.resize(wide, None, None, shrink, shrink, cv2.INTER_AREA))


def read_card(card: Picture, hidden: Picture | None = None, margin: int = MARGIN_PX) -> CardScan:
    """A flattened card, any way up, with a `margin` all round. `hidden` masks whatever covers a part of it.

    Where nothing can be read on this system, the reading holds only the face.
    """
    hidden = np.zeros(card.shape[:2], np.uint8) if hidden is None else hidden
    turns, lines = _right_way_up(card) if can_read() else (0, [])
    card, hidden = (np.ascontiguousarray(np.rot90(each, turns)) for each in (card, hidden))
    face = card[margin : card.shape[0] - margin, margin : card.shape[1] - margin].copy()
    if not lines:
        return CardScan(face, framed=bool(margin))
    lines = _with_overlooked(card, lines)
    numbers = tuple(found[0] for line in lines for found in _SET_NUMBER.finditer(line.text))
    worded = [line for line in lines if _is_worded(line)]
    bare = [line for line in lines if line not in worded and not _SET_NUMBER.search(line.text)]
    amounts, hsp = amounts_in(card, bare, hidden)
    shares = colours.shares(card, [each.box for each in amounts])
    titles, named = _titles(worded)
    reading = CardScan(
        face,
        titles,
        tuple(line.text * (line.score > 0.6) for line in worded if line not in named),
        numbers,
        {name: _mixed(amounts, row) for name, row in zip(ATTRIBUTES, shares, strict=True)},
        hsp.chances if hsp else {},
        colours.border(card, margin) if margin else {},
        bool(margin),
    )
    return reading if hsp else replace(reading, hsp=_unlabelled_hsp(amounts, shares))


def _mixed(amounts: Sequence[Amount], shares: Points) -> dict[int, float]:
    chances: dict[int, float] = {}
    for amount, share in zip(amounts, shares.tolist(), strict=True):
        for value, chance in amount.chances.items():
            chances[value] = chances.get(value, 0) + share * chance
    return {value: chance for value, chance in chances.items() if chance > 0.003}


def _unlabelled_hsp(amounts: Sequence[Amount], shares: Points) -> dict[int, float]:
    """A seventh number may be it, but so may a year or a speck."""
    spare = 0.6 * (1 - shares.sum(0)) * (len(amounts) > len(ATTRIBUTES))
    return {value: chance for value, chance in _mixed(amounts, spare).items() if value > 0 and not value % 50}


def _right_way_up(card: Picture) -> tuple[int, list[Line]]:
    """The quarter turns that make the most of the text legible, and that text."""
    turns, boxes = 0, _boxes(card)
    sizes = np.array([box[1] - box[0] for box in boxes]).reshape(-1, 2)
    wide, high = (np.maximum(sizes - 2 * sizes[:, ::-1], 0)).sum(0)
    if high > wide:
        turns, card = 1, np.ascontiguousarray(np.rot90(card))
        boxes = _boxes(card)
    boxes = [box for box in boxes if np.ptp(box[:, 1]) < 2.2 * np.ptp(box[:, 0])][:_MOST_LINES]
    # Of a long text, a few lines tell enough. The tallest come first, since the name is among them.
    long = [box for box in boxes if np.ptp(box[:, 0]) > 3 * np.ptp(box[:, 1])]
    long.sort(key=lambda box: -np.ptp(box[:, 1]))
    boxes = [*long[:_MOST_LONG_LINES], *(box for box in boxes if not any(box is each for each in long))]
    ways = card, cv2.rotate(card, cv2.ROTATE_180)
    places = boxes, [np.array(card.shape[1::-1]) - 1 - box[::-1] for box in boxes]
    read: tuple[list[Line], list[Line]] = [], []
    for n in range(len(boxes)):
        for way in (0, 1):
            read[way].append(read_line(ways[way], places[way][n]))
        if abs(_legibility(read[0]) - _legibility(read[1])) > 6:
            break
    way = int(_legibility(read[1]) > _legibility(read[0]))
    return turns + 2 * way, read[way] + [read_line(ways[way], box) for box in places[way][len(read[way]) :]]


def _boxes(card: Picture, *, negative: bool = True) -> list[Points]:
    found = (np.array([each.min(0), each.max(0)]) for each in find_text(card, negative=negative))
    return [box for box in found if _LINE_HEIGHTS[0] < min(box[1] - box[0]) < _LINE_HEIGHTS[1]]


def _with_overlooked(card: Picture, lines: list[Line]) -> list[Line]:
    """A second search, now that the card is the right way up. It takes the place of illegible scraps."""
    clear = [line for line in lines if line.score > 0.8]
    if sum(bool(_NUMBER.fullmatch(line.text)) for line in clear) >= 6 and any(map(_is_worded, clear)):
        return lines

    def holds(box: Points, other: Points) -> bool:
        return bool((box[0] < other.mean(0)).all() and (other.mean(0) < box[1]).all())

    boxes = _boxes(card, negative=False)
    new = (box for box in boxes if not any(holds(line.box, box) or holds(box, line.box) for line in clear))
    found = [read_line(card, box) for box in islice(new, _MOST_LINES // 2)]
    found = [each for each in found if all(each.score > e.score for e in lines if holds(each.box, e.box))]
    return found + [line for line in lines if not any(holds(each.box, line.box) for each in found)]


def _legibility(lines: Sequence[Line]) -> float:
    """Upside down, 60 reads as 09 and a word as a jumble, or as itself with less assurance."""
    words = sum(line.score**12 * min(len(line.text), 8) for line in lines if _WORD.search(line.text))
    numbers = (line for line in lines if _NUMBER.fullmatch(line.text) and line.text != "0")
    return words + sum(3 * line.score**4 for line in numbers)


def _is_worded(line: Line) -> bool:
    rest = _SET_NUMBER.sub("", HSP.sub("", line.text))
    long = np.ptp(line.box[:, 0]) > 5 * line.height and line.score < 0.8 and rest == line.text
    return bool((_WORD.search(rest) and (line.score > 0.6 or len(rest) > 5)) or long)


def _titles(worded: Sequence[Line]) -> tuple[dict[str, float], list[Line]]:
    """A name is the largest short line of words, or two such. Gives the likeliest's lines too."""
    runs = [[line] for line in worded if not re.search(r"\d\d|[x\N{MULTIPLICATION SIGN}] ?2$", line.text)]
    runs += [[*first, *second] for first in runs for second in runs if _follows(first[0], second[0])]
    weights: dict[str, tuple[float, float, list[Line]]] = {}
    for run in runs:
        title = " ".join(_SET_NUMBER.sub("", " ".join(line.text for line in run)).split())
        score, height = min(line.score for line in run), min(line.height for line in run)
        if 2 < len(title) <= 32 and score > 0.5:
            weights[title] = (height * score) ** 6 * len(run) ** 3, min(score**3, 0.98), run
    whole = sum(weight for weight, _, _ in weights.values())
    titles = {title: weight / whole * legible for title, (weight, legible, _) in weights.items()}
    return titles, weights[max(titles, key=titles.__getitem__)][2] if titles else []


def _follows(first: Line, second: Line) -> bool:
    across, down = second.box.mean(0) - first.box.mean(0)
    alike = 0.75 < first.height / second.height < 1.33
    return bool(alike and 0.5 * first.height < down < 1.4 * first.height and abs(across) < 3 * first.height)
