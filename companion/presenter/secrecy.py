"""Who may see and do what. A hand of cards is a secret, and so is all of a closed toy but its colour."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from companion.common.messages import Words
from companion.rules import Choose, Lay, Move, Play, Resolve, Roll
from companion.rules.events import Event
from companion.rules.flow.playing import Playable, playable
from companion.rules.moves import Adjust, Concede, Pass, Shift, Stay
from companion.rules.state import Choice, Game

_NAMING_A_CLOSED_TOY = (Event.AMENDED, Event.PUT_USED, Event.PUT_UNUSED, Event.PUT_OUT)


class Role(StrEnum):
    TABLE = "table"  # A screen that the players share. It runs the game, so it has their toys, but no hand.
    PLAYER = "player"  # One player's own device.
    AUDIENCE = "audience"


@dataclass(frozen=True)
class Viewer:
    role: Role
    seat: int | None = None  # A player's.

    @property
    def runs_the_game(self) -> bool:
        """It names cards, answers the referee and puts calls right, all of which show what decks hold."""
        return self.role is Role.TABLE

    def acts_for(self, seat: int) -> bool:
        return self.runs_the_game or self.owns(seat)

    def owns(self, seat: int) -> bool:
        return self.role is Role.PLAYER and seat == self.seat

    def may_make(self, game: Game, move: Move) -> bool:
        if self.role is not Role.PLAYER:
            return self.runs_the_game
        if isinstance(move, Resolve):
            return not move.winner and bool(game.battle and game.battle.side_of(self.seat) is not None)
        own_kind = isinstance(move, Lay | Roll | Shift | Stay | Play | Pass | Choose | Adjust | Concede)
        return own_kind and self.owns(game.seat_of(getattr(move, "player", "")))

    def sees_toy(self, seat: int, *, is_open: bool) -> bool:
        """Its name and its G."""
        return is_open or self.acts_for(seat)

    def sees_choice(self, choice: Choice) -> bool:
        """Its wording and its options may tell of what has not been shown."""
        return self.acts_for(choice.seat)

    def seen_of(self, game: Game, seat: int) -> list[Playable]:
        """What the seat could play, as far as this viewer may know, each once."""
        piles, held = game.seats[seat], playable(game, seat) if self.acts_for(seat) else []
        # A card that may be played again is no secret once it has been seen.
        shown = () if game.book.spends_abilities else piles.spent
        secret = [card for card in piles.abilities if card in piles.player.abilities and card not in shown]
        known = held if self.owns(seat) else [piece for piece in held if piece not in secret]
        return [piece for n, piece in enumerate(known) if piece not in known[:n]]

    def news(self, game: Game, told: Sequence[Words] | None = None) -> list[Words]:
        """Of the last move. Only the table is `told` all that the referee says."""
        if self.runs_the_game and told is not None:
            return list(told)
        if game.choice and not self.sees_choice(game.choice):
            return []
        own = None if self.seat is None else game.seats[self.seat].name
        tasks = (e for e in game.tasks if own and e.kind is Event.TASK and e.fields["player"] == own)
        return [*(each for each in game.events if each.kind not in _NAMING_A_CLOSED_TOY), *tasks]


TABLE, AUDIENCE = Viewer(Role.TABLE), Viewer(Role.AUDIENCE)
