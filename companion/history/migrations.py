"""Matches and journals as earlier releases stored them, brought up to date as they are read.

The tables' own steps are in `tables`.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from itertools import islice
from typing import Any

from companion import rules
from companion.rules import Choose, Game, Move
from companion.rules.moves import IllegalMoveError
from companion.rules.state import Choice

_MOST_TRIES = 200


def with_edition(setup: Any) -> Any:
    """Release 0.1.0 did not name its edition of the rules."""
    return {"edition": 1} | setup if isinstance(setup, dict) else setup


@dataclass
class OptionIds:
    """Up to release 0.2.0 an answer to a choice was stored in English, with any player's name in it."""

    moves: list[Move] = field(default_factory=list)
    choices: list[Choice] = field(default_factory=list)  # Those whose options were spelt otherwise.
    guessed: bool = False  # An answer was not on offer as it stood.

    @classmethod
    def of(cls, start: Game, moves: Sequence[Move], scores: Sequence[int] | None = None) -> "OptionIds":
        """Release 0.2.0 renamed a player in all but their answers. The `scores` tell which they were."""
        if not any(isinstance(move, Choose) for move in moves):
            return cls(list(moves))
        first = cls(list(moves))
        for n, (way, game) in enumerate(islice(_ways(start, moves, cls()), _MOST_TRIES)):
            if scores is None or [each.total for each in rules.scores(game)] == list(scores):
                return way
            first = first if n or way.guessed else way
        return first

    def in_journal(self, line: Any) -> Any:
        """The JSON of one line."""
        if isinstance(line, list):
            return list(map(self.in_journal, line))
        if not (isinstance(line, dict) and self.choices):
            return line
        fields = {key: self.in_journal(each) for key, each in line.items()}
        subject = fields.get("subject")
        for choice in self.choices:
            was, now = ("/".join(("", *names)) for names in (choice.options, choice.ids))
            if isinstance(subject, dict) and (detail := str(subject.get("detail"))).endswith(was):
                subject["detail"] = detail.removesuffix(was) + now
                fields["value"] = _id(choice, fields.get("value"))
        if fields.get("do") == "choose":
            ids = (_id(choice, fields.get("option")) for choice in self.choices)
            fields["option"] = next(
                (each for each in ids if each != fields.get("option")), fields.get("option")
            )
        return fields


def _id(choice: Choice, named: Any) -> Any:
    return option.id if isinstance(named, str) and (option := choice.option(named)) else named


def _ways(game: Game, moves: Sequence[Move], done: OptionIds) -> Iterator[tuple[OptionIds, Game]]:
    """Each with the game that it ends in. Where an answer is not on offer, the most alike is tried first."""
    for move in moves[len(done.moves) :]:
        if isinstance(move, Choose) and (choice := game.choice) and choice.offered:
            done = replace(done, choices=done.choices + [choice] * (choice.ids != choice.options))
            if not choice.option(move.option):
                for name in get_close_matches(move.option, choice.options, len(choice.options), cutoff=0):
                    chosen = replace(move, option=_id(choice, name))
                    way = replace(done, moves=[*done.moves, chosen], guessed=True)
                    yield from _ways(rules.apply(game, chosen), moves, way)
                return
            move = replace(move, option=_id(choice, move.option))
        try:
            game = rules.apply(game, move)
        except IllegalMoveError:
            return
        done.moves = [*done.moves, move]
    yield done, game
