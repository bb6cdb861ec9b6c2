"""A referee's journal as JSON: observations, taps and corrections, one object a line, with no picture."""

import json
import math
from collections.abc import Callable, Iterable
from typing import Any, get_args

from cattrs import Converter
from cattrs.gen import make_dict_structure_fn, make_dict_unstructure_fn, override

from companion.catalogue.piece_json import PieceReader, piece_fields
from companion.common.files import FileError, parse_json
from companion.common.typed_json import Node
from companion.match_file import move_fields, parse_move
from companion.referee.evidence import Card, Likeness, Ref, Sighting
from companion.referee.journal import Correction, Line, News, Reread
from companion.rules import GateCard, Move
from vision.observations import CardAtRest, Kind, Observation, ToyAtRest

_MOST_THINGS = 200  # On one table.
_FARTHEST = 1e12
_SURE_LIKENESS = 2.5
_KINDS = {kind.__name__.lower(): kind for kind in get_args(News)}


def line_text(line: Line) -> str:
    news = {type(line.news).__name__.lower(): _JSON.unstructure(line.news)}
    return json.dumps({"t": line.t, **news}, separators=(",", ":"))


def parse_lines(texts: Iterable[str], place: str) -> list[Line]:
    """Raises FileError, naming the line."""
    return [parse_line(parse_json(text, place), f"{place}, line {n}") for n, text in enumerate(texts, 1)]


def parse_line(value: Any, place: str) -> Line:
    """Fields that a later Bakuref may add are passed over."""
    try:
        ((kind, given),) = ((key, each) for key, each in value.items() if key != "t")
        return Line(_number(value["t"]), _checked(_JSON.structure(given, _KINDS[kind])))
    except (AttributeError, LookupError, TypeError, ValueError, OverflowError) as error:
        raise FileError(
            f"{place}: this is no line of a journal ({type(error).__name__}: {str(error)[:60]})"
        ) from None


def _checked(news: News) -> News:
    """Of what the referee takes on trust."""
    if isinstance(news, Correction) and news.number < 0:
        raise ValueError(f"{news.number} is out of range")
    face = news.face if isinstance(news, Sighting | Reread) else None
    if face and (face.sure or face.to_confirm) and not face.likely:
        raise ValueError("a face that is known has a card")
    if isinstance(news, Sighting):
        table = news.seen.table
        if (news.seen.kind is Kind.AT_REST) != (table is not None):
            raise ValueError("only a table at rest has a table")
        if table and max(len(table.cards), len(table.toys)) > _MOST_THINGS:
            raise ValueError(f"a table holds {_MOST_THINGS} cards and as many toys at most")
    return news


def _number(given: Any, _: object = None) -> float:
    if not (math.isfinite(number := float(given)) and abs(number) < _FARTHEST):
        raise ValueError(f"{given} is out of range")
    return number


def _ref(given: Any, _: object = None) -> Ref:
    return given if isinstance(given, str) else int(given)


def _chance(given: Any, _: object = None) -> float:
    return min(max(_number(given), 0), 1)


def _chances(key: Callable[[str], object]) -> Any:
    return override(struct_hook=lambda given, _: {key(name): _chance(p) for name, p in given.items()})


def _card(given: Any, kind: object) -> Card:
    if "gate" in given or kind is GateCard:
        return PieceReader().gate(Node(given["gate"], "gate"))
    return PieceReader().ability(Node(given["ability"], "ability"))


def _card_fields(card: Card) -> dict[str, object]:
    return {"gate" if isinstance(card, GateCard) else "ability": piece_fields(card)}


def _graded(likeness: Any) -> dict[str, object]:
    """Earlier journals say only whether a likeness was sure."""
    return {"odds": _SURE_LIKENESS * bool(likeness.get("sure")), "same": likeness.get("of_all", False)}


def _converter() -> Converter:
    made = Converter(omit_if_default=True, detailed_validation=False)
    made.register_structure_hook(float, _number)
    made.register_structure_hook(Ref, _ref)
    made.register_structure_hook(Ref | None, lambda given, _: given and _ref(given))
    for card in (Card, GateCard):
        made.register_structure_hook(card, _card)
        made.register_unstructure_hook(card, _card_fields)
    for move in (Move, Move | None):
        made.register_unstructure_hook(move, lambda each: each and move_fields(each))
    made.register_structure_hook(Move, lambda given, _: parse_move(given, "move"))
    made.register_structure_hook(Move | None, lambda given, _: given and parse_move(given, "move"))

    chance, omitted = override(struct_hook=_chance), override(omit=True)
    read: dict[str, Any] = dict.fromkeys(("chance", "open", "face_up"), chance)
    read |= {"on_cards": _chances(int), "colours": _chances(str)}
    made.register_structure_hook(CardAtRest, make_dict_structure_fn(CardAtRest, made, **read))
    toy = make_dict_structure_fn(ToyAtRest, made, **read)
    made.register_structure_hook(
        ToyAtRest, lambda given, kind: toy({"on_cards": {}, "colours": {}} | given, kind)
    )
    likeness = make_dict_structure_fn(Likeness, made)
    made.register_structure_hook(Likeness, lambda given, kind: likeness(_graded(given) | given, kind))
    # Neither pictures nor words are kept, nor what the referee works out for itself.
    unkept = {Observation: ("face", "picture", "behind", "why"), Sighting: ("knocks", "calls", "arrivals")}
    for kind, names in unkept.items():
        left_out: dict[str, Any] = dict.fromkeys(names, omitted)
        made.register_structure_hook(kind, make_dict_structure_fn(kind, made, **read, **left_out))
        made.register_unstructure_hook(
            kind, make_dict_unstructure_fn(kind, made, _cattrs_omit_if_default=True, **left_out)
        )
    return made


_JSON = _converter()
