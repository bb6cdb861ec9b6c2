"""A stored match under its players' present names.

A rename changes only who sat in each seat. The moves stay as they were played, and are put into the new names
as they are read, so no rename can spoil them.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from companion.common.errors import InputError
from companion.common.messages import translatable
from companion.rules.pieces import plain

_NAMING_A_PLAYER = ("player", "captor", "winner", "owner")  # The fields of moves.


def renamed(value: Any, names: Mapping[str, str]) -> Any:
    """The JSON of a match, a move or a journal's line. `names` has the new one for each `plain` old one.

    A toy or card that shares a player's name keeps it.
    """

    def name(old: Any) -> Any:
        return names.get(plain(old), old) if isinstance(old, str) else old

    if isinstance(value, list):
        return [renamed(each, names) for each in value]
    if not isinstance(value, dict):
        return value
    fields: dict[str, Any] = {
        key: name(each) if key in _NAMING_A_PLAYER else renamed(each, names) for key, each in value.items()
    }
    if "players" in fields:
        fields["players"] = [each | {"name": name(each["name"])} for each in fields["players"]]
    if "subject" in fields:
        from companion.referee.evidence import Topic  # With OpenCV, which only a journal needs.

        if fields["subject"].get("topic") in (Topic.HOLDER, Topic.ROLLER, Topic.FIRST):
            fields["value"] = name(fields["value"])
    return fields


def to_rename(rows: Sequence[Sequence[Any]], old: str, new: str, took_part: str) -> dict[int, str]:
    """How `old` is spelt in each numbered match or night. Refused if `new` was at one of them too."""
    theirs = {number: name for number, name in rows if plain(name) == plain(old)}
    for number, name in rows if plain(old) != plain(new) else ():
        if number in theirs and plain(name) == plain(new):
            raise InputError(
                translatable(
                    "{old} and {new} {took_part} {number}, so they are two people",
                    old=old,
                    new=new,
                    took_part=took_part,
                    number=number,
                )
            )
    return theirs
