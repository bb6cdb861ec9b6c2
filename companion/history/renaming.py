"""A stored match under its players' present names.

A rename changes only who sat in each seat. The moves stay as they were played, and are put into the new names
as they are read, so no rename can spoil them.
"""

import logging
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from typing import Any

from companion import rules
from companion.common.errors import InputError
from companion.rules import Choose, Game, IllegalMoveError, Move
from companion.rules.pieces import plain

_NAMING_A_PLAYER = ("player", "captor", "winner", "owner")  # The fields of moves.
_MOST_TRIES = 200
_log = logging.getLogger(__name__)


@dataclass
class Renaming:
    names: Mapping[str, str]  # The new one for each `plain` old one.
    options: dict[str, str] = field(default_factory=dict)  # Of choices, some of which name a player.

    def applied(self, value: Any) -> Any:
        """To the JSON of a match, a move or a journal's line. A toy or card that shares a name keeps it."""
        if isinstance(value, list):
            return list(map(self.applied, value))
        if not isinstance(value, dict):
            return value
        fields: dict[str, Any] = {
            key: self._name(each) if key in _NAMING_A_PLAYER else self.applied(each)
            for key, each in value.items()
        }
        if "players" in fields:
            fields["players"] = [each | {"name": self._name(each["name"])} for each in fields["players"]]
        if "option" in fields:
            fields["option"] = self._option(fields["option"])
        return self._answer(fields) if "subject" in fields else fields

    def _answer(self, fields: dict[str, Any]) -> dict[str, Any]:
        from companion.referee.evidence import Topic  # With OpenCV, which only a journal needs.

        if (topic := fields["subject"].get("topic")) in (Topic.HOLDER, Topic.ROLLER):
            fields["value"] = self._name(fields["value"])
        elif topic == Topic.CHOICE:
            card, *offered = fields["subject"].get("detail", "").split("/")
            fields["subject"]["detail"] = "/".join([card, *map(self._option, offered)])
            fields["value"] = self._option(fields["value"])
        return fields

    def with_choices(self, was: Game, played: Sequence[Move], now: Game, moves: Sequence[Move]) -> list[Move]:
        """`moves`, in which each choice takes the option that stands where the one `played` stood."""
        followed = list(moves)
        try:
            for at, move in enumerate(played):
                if isinstance(move, Choose) and was.choice and now.choice and was.choice.options:
                    options = dict(zip(was.choice.options, now.choice.options, strict=True))
                    self.options |= options
                    new = options[_on_offer(move.option, was.choice.options) or was.choice.options[0]]
                    followed[at] = Choose(self._name(move.player), new)
                was, now = rules.apply(was, move), rules.apply(now, followed[at])
        except IllegalMoveError as error:
            _log.warning("A stored match does not replay: %s", error)
            return list(moves)
        return followed

    def _name(self, name: Any) -> Any:
        return self.names.get(plain(name), name) if isinstance(name, str) else name

    def _option(self, option: str) -> str:
        return self.options.get(option, option)


def to_rename(rows: Sequence[Sequence[Any]], old: str, new: str, took_part: str) -> dict[int, str]:
    """How `old` is spelt in each numbered match or night. Refused if `new` was at one of them too."""
    theirs = {number: name for number, name in rows if plain(name) == plain(old)}
    for number, name in rows if plain(old) != plain(new) else ():
        if number in theirs and plain(name) == plain(new):
            raise InputError(f"{old} and {new} both {took_part} {number}, so they are two people")
    return theirs


def with_lost_choices(start: Game, moves: Sequence[Move], scores: Sequence[int]) -> Sequence[Move]:
    """Release 0.2.0 renamed a player in all but the options chosen. The scores tell which those were."""
    tries = iter(range(_MOST_TRIES))

    def ways(game: Game, done: list[Move]) -> Iterator[list[Move]]:
        for move in moves[len(done) :]:
            offered = game.choice.options if game.choice else ()
            if isinstance(move, Choose) and offered and not _on_offer(move.option, offered):
                alike = get_close_matches(move.option, offered, len(offered), cutoff=0)
                for option, _ in zip(alike, tries, strict=False):
                    chosen = replace(move, option=option)
                    yield from ways(rules.apply(game, chosen), [*done, chosen])
                return
            try:
                game, done = rules.apply(game, move), [*done, move]
            except IllegalMoveError:
                return
        if [each.total for each in rules.scores(game)] == list(scores):
            yield done

    return next(ways(start, []), moves)


def _on_offer(option: str, options: Sequence[str]) -> str | None:
    return option if option in options else next((e for e in options if plain(e) == plain(option)), None)
