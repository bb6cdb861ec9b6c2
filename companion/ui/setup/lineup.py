"""Who is about to play what. It is remembered, so that the next game starts from it."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

from companion import rules
from companion.club import Roster
from companion.common.errors import InputError
from companion.formats.match_file import match_fields, parse_match
from companion.rules import Bakugan, Game, HouseRules, Player, RuleSet
from companion.rules.books import BOOKS
from companion.rules.books.three_gates import gates_to_win
from companion.rules.pieces import plain
from companion.store import Preferences, Store

MOST_TOYS = 6


@dataclass
class LineUp:
    rules: RuleSet
    players: list[Player] = field(default_factory=list)
    switches: dict[str, bool] = field(default_factory=dict)  # Those of every game.

    def __post_init__(self) -> None:
        del self.players[self.most_players :]
        while len(self.players) < 2:
            self.add_player()

    @classmethod
    def remembered(cls, preferences: Preferences, rule_set: RuleSet) -> Self:
        try:
            players = [seat.player for seat in parse_match(preferences.get("line-up"), "line-up").start.seats]
        except InputError as error:
            logging.getLogger(__name__).info("The last players are not offered: %s", error)
            players = []
        return cls(rule_set, players, preferences.get("house rules", {}))

    @classmethod
    def of(cls, store: Store, rule_set: RuleSet, names: Sequence[str]) -> Self:
        """Each with what the roster says that they bring."""
        players = [Roster(store).brings(name) or Player(name, ()) for name in names]
        return cls(rule_set, players, Preferences(store).get("house rules", {}))

    def remember(self, preferences: Preferences) -> None:
        preferences.set("house rules", self.switches)
        if all(player.bakugan for player in self.players):
            # As an Arena match, which takes any number of players.
            players = [replace(player, unlisted_gates=1) for player in self.players]
            preferences.set("line-up", match_fields(rules.start(RuleSet.ARENA, players)))

    @property
    def house(self) -> HouseRules:
        known = {
            name: bool(on) for name, on in self.switches.items() if name in HouseRules.switches(self.rules)
        }
        return HouseRules(**known)

    @property
    def most_players(self) -> int:
        return BOOKS[self.rules].most_players

    @property
    def usual_toys(self) -> int:
        return gates_to_win(self.house)

    def add_player(self) -> None:
        names = (f"Player {n}" for n in range(len(self.players) + 1, 9))
        self.players.append(Player(next(name for name in names if not self._taken(name)), ()))

    def rename(self, seat: int, name: str) -> None:
        if plain(name) != plain(self.players[seat].name) and self._taken(name):
            raise InputError(
                f"{name} is playing already. Add an initial, so that wins go to the right player."
            )
        self.change(seat, name=name or self.players[seat].name)

    def change(self, seat: int, **changes: Any) -> None:
        self.players[seat] = replace(self.players[seat], **changes)

    def set_toy(self, seat: int, slot: int, toy: Bakugan | None) -> None:
        toys = self.players[seat].bakugan
        self.change(seat, bakugan=(*toys[:slot], *filter(None, [toy]), *toys[slot + 1 :]))

    def next_gap(self) -> tuple[int, int] | None:
        """The first seat and slot that still want a toy."""
        counts = (len(player.bakugan) for player in self.players)
        return next(((seat, count) for seat, count in enumerate(counts) if count < self.usual_toys), None)

    def first_up(self, seat: int) -> None:
        """That player rolls first, and the rest keep their order round the table."""
        self.players = self.players[seat:] + self.players[:seat]

    def start(self) -> Game:
        """Cards that no deck lists are learnt as they are shown."""
        players = [self._with_cards(player) for player in self.players]
        try:
            return rules.start(self.rules, players, self.house)
        except ValueError as error:
            raise InputError(f"{str(error)[:1].upper()}{str(error)[1:]}.") from None

    def _with_cards(self, player: Player) -> Player:
        size = max(len(player.bakugan), player.gate_count) if self.rules.counts_hsp else self.usual_toys
        abilities = 0 if self.rules.counts_hsp else max(size - len(player.abilities), 0)
        return replace(player, unlisted_gates=max(size - len(player.gates), 0), unlisted_abilities=abilities)

    def _taken(self, name: str) -> bool:
        return any(plain(player.name) == plain(name) for player in self.players)
