"""Who is about to play what. It is remembered, so that the next game starts from it."""

import logging
import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Any, Self

from companion import rules
from companion.club import Roster
from companion.common.errors import InputError
from companion.common.logs import passing_over
from companion.common.messages import ENGLISH, Language, say, sentence, words_of
from companion.languages import LANGUAGES, language
from companion.match_file import match_fields, parse_match
from companion.rules import Bakugan, Game, HouseRules, Player, RuleSet
from companion.rules.books import BOOKS
from companion.rules.books.three_gates import gates_to_win
from companion.rules.pieces import plain
from companion.store import Preferences, Store, StoreError

MOST_TOYS = 6


def _last_players(preferences: Preferences) -> list[Player]:
    try:
        return [seat.player for seat in parse_match(preferences.get("line-up"), "line-up").start.seats]
    except InputError as error:
        logging.getLogger(__name__).info("The last players are not offered: %s", error)
        return []


def _remember(preferences: Preferences, players: Sequence[Player]) -> None:
    # As an Arena match, which takes any number of players.
    listed = [replace(player, unlisted_gates=1) for player in players]
    preferences.set("line-up", match_fields(rules.start(RuleSet.ARENA, listed)))


def remember_toys(preferences: Preferences, game: Game) -> None:
    """What a game has shown of the last players' toys is not asked again."""
    shown, last = {plain(seat.name): seat.player.bakugan for seat in game.seats}, _last_players(preferences)
    now = [replace(player, bakugan=shown.get(plain(player.name), player.bakugan)) for player in last]
    if now != last:
        _remember(preferences, now)


def _stand_in(number: int, language: Language) -> str:
    return say("Player {number}", number=number).worded(language)


def is_unnamed(name: str) -> bool:
    """Whether it is one that a line-up gave, in any language."""
    number = re.search("[0-9]{1,4}", name)
    return bool(number) and any(name == _stand_in(int(number[0]), language(e)) for e in LANGUAGES if number)


def is_blank(toy: Bakugan) -> bool:
    return toy.nameless and not (toy.colour or toy.g)


@dataclass
class LineUp:
    """Nobody need enter a toy: a player who has none is given blank ones."""

    rules: RuleSet
    players: list[Player] = field(default_factory=list)
    switches: dict[str, bool] = field(default_factory=dict)  # Those of every game.
    language: Language = ENGLISH  # For players who have not been named.

    def __post_init__(self) -> None:
        del self.players[self.most_players :]
        for seat, player in enumerate(self.players):
            self.seat(seat, player)
        while len(self.players) < 2:
            self.add_player()

    @classmethod
    def remembered(cls, store: Store, rule_set: RuleSet, language: Language = ENGLISH) -> Self:
        """The last players, each with any deck that has become theirs since."""
        preferences, roster = Preferences(store), Roster(store)
        players = [roster.new_deck(each.name) or each for each in _last_players(preferences)]
        return cls(rule_set, players, preferences.get("house rules", {}), language)

    @classmethod
    def of(cls, store: Store, rule_set: RuleSet, names: Sequence[str]) -> Self:
        """Each with what the roster says that they bring."""
        players = [Roster(store).brings(name) or Player(name, ()) for name in names]
        return cls(rule_set, players, Preferences(store).get("house rules", {}))

    def remember(self, preferences: Preferences) -> None:
        with passing_over(StoreError):  # A game can start though the disk is full.
            preferences.set("house rules", self.switches)
            _remember(preferences, self.players)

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

    def switch(self, name: str, on: bool) -> None:
        """The Big Game takes more toys, and the blank ones go again without it."""
        before, self.switches[name] = self.usual_toys, on
        for seat, player in enumerate(self.players) if before != self.usual_toys else ():
            kept = (toy for n, toy in enumerate(player.bakugan) if n < self.usual_toys or not is_blank(toy))
            self.seat(seat, replace(player, bakugan=tuple(kept)))

    def seat(self, seat: int, player: Player) -> None:
        self.players[seat] = replace(player, unlisted_gates=0, unlisted_abilities=0)
        for _ in range(
            self.usual_toys - len(player.bakugan) if self.house.big_game or not player.bakugan else 0
        ):
            self.set_toy(seat, MOST_TOYS, self.new_toy(seat))

    def add_player(self) -> None:
        names = (_stand_in(n, self.language) for n in count(len(self.players) + 1))
        taken = [plain(player.name) for player in self.players]
        self.players.append(Player(next(name for name in names if plain(name) not in taken), ()))
        self.seat(len(self.players) - 1, self.players[-1])

    def change(self, seat: int, **changes: Any) -> None:
        self.players[seat] = replace(self.players[seat], **changes)

    def new_toy(self, seat: int) -> Bakugan:
        names = [toy.name for toy in self.players[seat].bakugan]
        return next(toy for toy in map(Bakugan.blank, count(1)) if toy.name not in names)

    def set_toy(self, seat: int, slot: int, toy: Bakugan | None) -> None:
        toys = self.players[seat].bakugan
        self.change(seat, bakugan=(*toys[:slot], *filter(None, [toy]), *toys[slot + 1 :]))

    def next_blank(self) -> tuple[int, int] | None:
        """The seat and slot of the first toy with no name, colour or G."""
        slots = (
            (seat, slot, toy) for seat, p in enumerate(self.players) for slot, toy in enumerate(p.bakugan)
        )
        return next(((seat, slot) for seat, slot, toy in slots if is_blank(toy)), None)

    def first_up(self, seat: int) -> None:
        """That player rolls first, and the rest keep their order round the table."""
        self.players = self.players[seat:] + self.players[:seat]

    def start(self) -> Game:
        """Cards that no deck lists are learnt as they are shown."""
        players = [self._with_cards(player) for player in self.players]
        try:
            return rules.start(self.rules, players, self.house)
        except ValueError as error:
            raise InputError(sentence(words_of(error))) from None

    def _with_cards(self, player: Player) -> Player:
        size = max(len(player.bakugan), player.gate_count) if self.rules.counts_hsp else self.usual_toys
        abilities = 0 if self.rules.counts_hsp else max(size - len(player.abilities), 0)
        return replace(player, unlisted_gates=max(size - len(player.gates), 0), unlisted_abilities=abilities)
