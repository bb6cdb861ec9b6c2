"""A referee's journal as JSON: observations, taps and corrections, one object a line, with no picture."""

import json
import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import fields, is_dataclass
from typing import Any

from calibration.outline import Outline
from calibration.rig import Point
from companion.common.files import FileError, parse_json
from companion.formats.match_file import move_fields, parse_move
from companion.formats.piece_json import PieceReader, piece_fields
from companion.formats.typed_json import Node
from companion.referee.evidence import (
    Break,
    Card,
    Likeness,
    Origin,
    Ref,
    Seating,
    Sighting,
    Subject,
    Tap,
    Topic,
)
from companion.referee.journal import Answer, Correction, Line, Naming, News, Order, Reread, Resumption
from companion.rules import AbilityCard, GateCard, Move
from vision.observations import CardAtRest, Kind, Layout, Observation, ToyAtRest
from vision.recognition.verdict import Verdict

_MOST_THINGS = 200  # On one table.
_FARTHEST = 1e12


def line_text(line: Line) -> str:
    news = line.news
    return json.dumps({"t": line.t, type(news).__name__.lower(): _plain(news)}, separators=(",", ":"))


def _plain(value: Any) -> object:
    if isinstance(value, Move):
        return move_fields(value)
    if isinstance(value, GateCard | AbilityCard):
        return {"gate" if isinstance(value, GateCard) else "ability": piece_fields(value)}
    if is_dataclass(value):
        given = ((part, getattr(value, part.name)) for part in fields(value))
        return {
            part.name: _plain(each)
            for part, each in given
            if each != part.default and each not in ({}, frozenset())
        }
    if isinstance(value, Mapping):
        return {str(key): _plain(each) for key, each in value.items()}
    return [_plain(each) for each in value] if isinstance(value, tuple | list) else value


def parse_lines(texts: Iterable[str], place: str) -> list[Line]:
    """Raises FileError, naming the line."""
    return [parse_line(parse_json(text, place), f"{place}, line {n}") for n, text in enumerate(texts, 1)]


def parse_line(value: Any, place: str) -> Line:
    try:
        ((kind, news),) = ((key, each) for key, each in value.items() if key != "t")
        return Line(_number(value["t"]), _Reader(place).news(kind, news))
    except (AttributeError, KeyError, TypeError, ValueError, OverflowError) as error:
        raise FileError(
            f"{place}: this is no line of a journal ({type(error).__name__}: {str(error)[:60]})"
        ) from None


class _Reader:
    def __init__(self, place: str) -> None:
        self._place = place

    def news(self, kind: str, given: Any) -> News:
        readers: dict[str, Callable[[], News]] = {
            "sighting": lambda: self._sighting(given),
            "tap": lambda: self._tap(given),
            "seating": lambda: Seating(tuple(map(_point, given["headings"]))),
            "break": lambda: Break(given),
            "order": lambda: Order(given),
            "naming": lambda: Naming(_ref(given["gate"]), self._gate(given["card"]), self._tap(given["tap"])),
            "reread": lambda: Reread(
                abs(int(given["step"])), self._verdict(given["face"]), bool(given.get("being_read"))
            ),
            "answer": lambda: Answer(_subject(given["subject"]), str(given["value"])),
            "correction": lambda: Correction(
                abs(int(given["number"])), given["move"] and self._move(given["move"])
            ),
            "resumption": lambda: Resumption(tuple(map(self._tap, given["taps"]))),
        }
        return readers[kind]()

    def _move(self, given: object) -> Move:
        return parse_move(given, self._place)

    def _tap(self, given: Any) -> Tap:
        cards = {label: int(card_id) for label, card_id in given.get("cards", {}).items()}
        return Tap(self._move(given["move"]), Origin(given.get("origin", Origin.TAP)), cards)

    def _gate(self, given: Any) -> GateCard:
        return PieceReader().gate(Node(given["gate"], self._place))

    def _card(self, given: Any) -> Card:
        return (
            self._gate(given)
            if "gate" in given
            else PieceReader().ability(Node(given["ability"], self._place))
        )

    def _verdict(self, given: Any) -> Verdict[Card]:
        cards = tuple(map(self._card, given.get("likely", ())))
        hints = tuple((str(attribute), int(bonus)) for attribute, bonus in given.get("hints", ()))
        sure, to_confirm = (bool(cards and given.get(flag)) for flag in ("sure", "to_confirm"))
        return Verdict(cards, sure, to_confirm, hints)

    def _sighting(self, given: Any) -> Sighting:
        face = None if given.get("face") is None else self._verdict(given["face"])
        likenesses = (
            Likeness(int(e["seat"]), str(e["bakugan"]), bool(e["sure"]), bool(e.get("of_all")))
            for e in given.get("likenesses", ())
        )
        seen = Observation(**_read(given["seen"]))
        if (seen.kind is Kind.AT_REST) != (seen.table is not None):
            raise ValueError("only a table at rest has a table")
        return Sighting(seen, face, tuple(likenesses), bool(given.get("being_read")))


def _number(given: Any) -> float:
    if not (math.isfinite(number := float(given)) and abs(number) < _FARTHEST):
        raise ValueError(f"{given} is out of range")
    return number


def _chance(given: Any) -> float:
    return min(max(_number(given), 0), 1)


def _point(given: Any) -> Point:
    x, y = given
    return _number(x), _number(y)


def _ref(given: Any) -> Ref:
    return given if isinstance(given, str) else int(given)


def _subject(given: Any) -> Subject:
    gate, seat = given.get("gate"), given.get("seat")
    where = None if gate is None else _ref(gate), None if seat is None else int(seat)
    return Subject(Topic(given["topic"]), int(given.get("step", 0)), *where, str(given.get("detail", "")))


def _table(given: Any) -> Layout:
    cards, toys = given.get("cards", ()), given.get("toys", ())
    if max(len(cards), len(toys)) > _MOST_THINGS:
        raise ValueError(f"a table holds {_MOST_THINGS} cards and as many toys at most")
    return Layout(
        tuple(CardAtRest(**_read(card)) for card in cards),
        tuple(ToyAtRest(**_read({"on_cards": {}, "colours": {}} | toy)) for toy in toys),
    )


def _read(given: Any) -> dict[str, Any]:
    """Fields that a later Bakuref may add are passed over."""
    return {name: _READERS[name](value) for name, value in given.items() if name in _READERS}


_READERS: dict[str, Callable[[Any], object]] = {
    **dict.fromkeys(("t", "error_mm", "hidden_s", "x", "y", "degrees"), _number),
    **dict.fromkeys(("chance", "open", "face_up"), _chance),
    **dict.fromkeys(("at", "card", "heading", "size"), _point),
    **dict.fromkeys(("touching", "felt", "hidden", "piled"), bool),
    **dict.fromkeys(("id", "card_id"), int),
    "kind": Kind,
    "why": str,
    "on_cards": lambda given: {int(card_id): _chance(chance) for card_id, chance in given.items()},
    "colours": lambda given: {name: _chance(chance) for name, chance in given.items()},
    "outline": lambda given: Outline(**_read(given)),
    "table": _table,
}
