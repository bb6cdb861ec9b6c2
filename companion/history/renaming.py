"""Giving a player another name throughout the stored matches."""

import json
import re
import sqlite3
from collections.abc import Sequence
from typing import Any

from companion.common.errors import InputError
from companion.history.matches import JOURNALS, History
from companion.referee.evidence import Topic
from companion.rules.pieces import plain
from companion.store import DamagedError

_NAMING_A_PLAYER = ("player", "captor", "winner", "owner")  # The fields of moves.
_ANSWERED_BY_A_NAME = (Topic.HOLDER, Topic.ROLLER)
_MAY_NAME = re.compile(f'"({"|".join(_NAMING_A_PLAYER)}|players|subject)"')  # Most of a journal is sightings.


def rename_in_matches(history: History, old: str, new: str) -> None:
    """All or nothing. No match may be in play meanwhile, since its next move would bear the old name."""
    history.store.use(JOURNALS)
    with history.store.writing() as database:
        results = database.execute("SELECT match, player FROM results").fetchall()
        for match, player in to_rename(results, old, new, "played in match").items():
            try:
                _rename_in_match(database, match, player, new)
            except json.JSONDecodeError:
                raise DamagedError(history.store.path, f"match {match} cannot be read") from None


def to_rename(rows: Sequence[tuple[int, str]], old: str, new: str, took_part: str) -> dict[int, str]:
    """How `old` is spelt in each numbered match or night. Refused if `new` was at one of them too."""
    theirs = {number: name for number, name in rows if plain(name) == plain(old)}
    for number, name in rows:
        if number in theirs and plain(old) != plain(name) == plain(new):
            raise InputError(f"{old} and {new} both {took_part} {number}, so they are two people")
    return theirs


def _rename_in_match(database: sqlite3.Connection, match: int, old: str, new: str) -> None:
    for table in ("results", "rolls"):
        database.execute(f"UPDATE {table} SET player = ? WHERE match = ? AND player = ?", (new, match, old))
    for table, column in (("setups", "setup"), ("moves", "move"), ("journal", "line")):
        key = "match" if table == "setups" else "number"
        rows = database.execute(f"SELECT {key}, {column} FROM {table} WHERE match = ?", (match,)).fetchall()
        for number, text in rows:
            if _MAY_NAME.search(text) and (after := renamed(before := json.loads(text), old, new)) != before:
                database.execute(
                    f"UPDATE {table} SET {column} = ? WHERE match = ? AND {key} = ?",
                    (json.dumps(after), match, number),
                )


def renamed(value: Any, old: str, new: str) -> Any:
    """The JSON value of a match, a move or a journal's line. A toy or card that shares the name keeps it."""

    def swapped(name: object) -> object:
        return new if isinstance(name, str) and plain(name) == plain(old) else name

    if isinstance(value, list):
        return [renamed(each, old, new) for each in value]
    if not isinstance(value, dict):
        return value
    fields: dict[str, Any] = {
        key: swapped(each) if key in _NAMING_A_PLAYER else renamed(each, old, new)
        for key, each in value.items()
    }
    if "players" in fields:
        fields["players"] = [each | {"name": swapped(each["name"])} for each in fields["players"]]
    if fields.get("subject", {}).get("topic") in _ANSWERED_BY_A_NAME:
        fields["value"] = swapped(fields["value"])
    return fields
