"""Views and cues as JSON values in one language, and commands from JSON, for a screen on another device."""

from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from typing import Any

from companion.common.errors import InputError
from companion.common.messages import Language, Message, Translatable, worded
from companion.presenter.views import Command


def as_json(value: object, language: Language) -> Any:
    """Each record is an object with its class's name as its `type`. Messages become text."""
    if isinstance(value, Message | Translatable):
        return worded(value, language)
    if is_dataclass(value):
        parts = {part.name: as_json(getattr(value, part.name), language) for part in fields(value)}
        return {"type": type(value).__name__, **parts}
    if isinstance(value, Mapping):
        return {str(key): as_json(each, language) for key, each in value.items()}
    if isinstance(value, tuple | list):
        return [as_json(each, language) for each in value]
    return str(value) if isinstance(value, str) else value


def command_from_json(given: object) -> Command:
    """Raises InputError."""
    match given:
        case {"id": str(id), "number": int(number), **rest}:
            match rest.get("value"):
                case None | int() | str() as value:
                    return Command(id, number, value)
                case [int() | float() as x, int() | float() as y] if abs(x) < 1e9 and abs(y) < 1e9:
                    return Command(id, number, (float(x), float(y)))
    raise InputError(
        "a command has an 'id', its view's 'number', and perhaps a number, text or point as 'value'"
    )
