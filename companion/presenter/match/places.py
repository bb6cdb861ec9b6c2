"""Where the cards lie when no camera sees them: on a grid that does not shift while the game lasts."""

import math
from collections.abc import Mapping
from itertools import count, product
from typing import Any, Self, TypeAlias

from companion.common.logs import passing_over
from companion.rules import Game, RuleSet
from companion.store import Preferences, StoreError

# In cards from the middle of the field: towards the second player, and across.
Cell: TypeAlias = tuple[float, float]
CARD_MM = (95.0, 60.0)  # Its long side lies along the roll.
_KEPT, _MOST_KEPT = "card places", 16  # For the last matches that were played by touch, with any `earlier`.


def _kept(preferences: Preferences) -> list[dict[str, Any]]:
    latest = preferences.get(_KEPT, {})
    earlier = latest.pop("earlier", [])
    return [latest, *earlier] if latest else []


class Places:
    """A card keeps its cell for good, so that Undo and Redo put it back where it was."""

    def __init__(self, start: Game, cells: Mapping[str, Cell] | None = None) -> None:
        self.cells, self._kept = dict(cells or {}), dict(cells or {})
        self._players = len(start.seats)
        gates = (2, 3) if self._players == 2 else (2, 4)
        self._shape = {RuleSet.ARENA: (4, 4), RuleSet.THREE_GATES: gates}.get(start.rules, (1, 1))

    @classmethod
    def kept(cls, preferences: Preferences, start: Game, match: int | None) -> Self:
        cells: Mapping[str, Cell] = next((e["cells"] for e in _kept(preferences) if e["match"] == match), {})
        return cls(start, {label: (along, across) for label, (along, across) in cells.items()})

    def keep(self, preferences: Preferences, match: int) -> None:
        if self.cells != self._kept:
            self._kept = dict(self.cells)
            with passing_over(StoreError):
                earlier = [each for each in _kept(preferences) if each["match"] != match][:_MOST_KEPT]
                preferences.set(_KEPT, {"match": match, "cells": self.cells, "earlier": earlier})

    def of(self, game: Game) -> dict[str, Cell]:
        """A card that nobody has placed goes far from whoever laid it, beside the others."""
        lying: dict[str, Cell] = {}
        for gate in sorted(game.field, key=lambda gate: gate.label not in self.cells):
            cell = self.cells.get(gate.label)
            if cell is None or cell in lying.values():
                cell = self.cells[gate.label] = self._usual(gate.laid_by, set(lying.values()))
            lying[gate.label] = cell
        return lying

    def size(self, game: Game) -> Cell:
        """In cards. It grows only for more cards than the rules mostly put down."""
        cells = [*self.of(game).values(), *self._grid()]
        return 2 * max(abs(x) for x, _ in cells) + 1, 2 * max(abs(y) for _, y in cells) + 1

    def beside(self, game: Game) -> list[Cell]:
        """The free cells that touch a card along a full side."""
        taken = set(self.of(game).values())
        return [c for c in self._grid() if c not in taken and any(math.dist(c, each) == 1 for each in taken)]

    def move(self, game: Game, label: str, near: Cell) -> None:
        """It changes places with any card that is there."""
        lying = self.of(game)
        cell = min(self._grid(), key=lambda each: math.dist(each, near))
        self.cells |= {other: lying[label] for other, at in lying.items() if at == cell} | {label: cell}

    def _grid(self, more_rows: int = 0) -> list[Cell]:
        along, across = self._shape[0], self._shape[1] + more_rows
        return [(x - (along - 1) / 2, y - (across - 1) / 2) for x, y in product(range(along), range(across))]

    def _usual(self, seat: int, taken: set[Cell]) -> Cell:
        aim = (0.5 - seat % 2, (seat // 2 - 0.5) * (self._players > 2))
        free = next(cells for more in count(0, 2) if (cells := sorted(set(self._grid(more)) - taken)))
        return min(free, key=lambda c: math.hypot(CARD_MM[0] * (c[0] - aim[0]), CARD_MM[1] * (c[1] - aim[1])))
