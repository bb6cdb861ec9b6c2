"""The buttons below the field, and what a tap on one of its cards means."""

from dataclasses import replace
from functools import partial

from companion.common.messages import say
from companion.presenter.match.moves import Moves, card_named
from companion.presenter.match.rolls import RollEntry, call_roll, misses
from companion.presenter.match.views import Tray
from companion.presenter.offers import Action, Offers, item
from companion.presenter.pieces import toy_looks, toy_words
from companion.presenter.views import Control, Tone
from companion.rules import Lay, Reveal, Roll, Turn
from companion.rules.moves import Shift, Stay
from companion.rules.naming import short_name

_MOST_TOYS = 6  # Any more are offered once the card is tapped.


class Rolling:
    """A roll is a toy and then a card or Miss, or the other way round."""

    def __init__(self, moves: Moves) -> None:
        self.moves = moves
        self._toy: str | None = None

    def tapping(self, label: str) -> Action | None:
        """What a tap on that card of the field does."""
        moves = self.moves
        for move in moves.legal:
            if isinstance(move, Shift | Stay) and move.gate == label:
                return moves.maker(move)
        if misses(moves):
            return partial(call_roll, moves, self._toy, label)
        shown = any(move.gate == label for move in moves.offered(Reveal))
        return partial(moves.enter, label) if shown else None

    def tray(self, offers: Offers) -> Tray:
        moves = self.moves
        miss = partial(call_roll, moves, self._toy, None) if misses(moves) else None
        return Tray(
            tuple(self._lay(offers, seat) for seat in range(len(moves.game.seats))),
            self._toys(offers),
            offers("miss", say("Miss"), miss, tone=Tone.STOP, icon="close"),
            self._unusual(offers),
            self._other(offers),
        )

    def _lay(self, offers: Offers, seat: int) -> Control:
        moves, name = self.moves, self.moves.game.seats[seat].name
        return offers(
            f"lay/{seat}",
            say("Lay a card") if len(moves.game.seats) == 2 else say("Lay"),
            next((moves.maker(move) for move in moves.offered(Lay) if move.player == name), None),
            tone=moves.tone(seat),
            icon=moves.match.sides[seat].icon,
            name=say("{player} lays", player=name),
        )

    def _toys(self, offers: Offers) -> tuple[Control | None, ...]:
        """The shooter's, in the order of the deck. A player's own device always has that player's."""
        moves, game = self.moves, self.moves.game
        seat = game.turn if moves.viewer.seat is None else moves.viewer.seat
        deck, offered = game.seats[seat].player.bakugan, misses(moves)
        toys: list[Control | None] = []
        for slot, toy in enumerate(deck[:_MOST_TOYS]):
            name = short_name(toy, deck)
            free = any(roll.bakugan == name for roll in offered)
            chosen = free and (name == self._toy or len(offered) == 1)
            looks = toy_looks(toy, name, tone=moves.tone(seat) if chosen else Tone.PLAIN, lit=chosen)
            toys.append(
                offers(
                    f"toy/{slot}", toy_words(toy)[0], partial(self._choose, name) if free else None, **looks
                )
            )
        slots = min(max(len(each.player.bakugan) for each in game.seats), _MOST_TOYS)
        return (*toys, *[None] * (slots - len(toys)))

    def _choose(self, toy: str) -> None:
        self._toy = toy

    def _unusual(self, offers: Offers) -> Control:
        moves, game = self.moves, self.moves.game
        if game.book.one_ball:
            title, ways = say("Power Stand"), [replace(e, gate=game.field[0].label) for e in misses(moves)]
        else:
            title, ways = say("Knock-off"), [roll for roll in moves.offered(Roll) if roll.knock_off]
        way = min(ways, key=lambda roll: roll.bakugan != self._toy, default=None)
        return offers("unusual", title, partial(RollEntry, moves, title, way) if way else None, icon="bolt")

    def _other(self, offers: Offers) -> Control | None:
        """Whatever else the game is waiting for. These are seldom needed, and share one place."""
        moves, game = self.moves, self.moves.game
        if game.choice:
            return moves.answer(offers)
        if game.last_roller is None and moves.offered(Roll) and moves.viewer.runs_the_game:
            turns = [item(f"seat/{n}", e.name, moves.maker(Turn(e.name))) for n, e in enumerate(game.seats)]
            ask = partial(moves.screen.menu, say("Who rolls first?"), turns)
            return offers("first", say("Who starts?"), ask, icon="turn")
        for id, verb, found in (
            ("shift", say("Move it"), moves.offered(Shift)),
            ("stay", say("Stay"), moves.offered(Stay)),
        ):
            if cards := [
                item(f"gate/{move.gate}", card_named(move.gate), moves.maker(move)) for move in found
            ]:
                ask = partial(moves.screen.menu, say("{verb}: which card?", verb=verb), cards)
                return offers(id, verb, cards[0].action if len(cards) == 1 else ask, tone=Tone.MAIN, lit=True)
        if not (unseen := self._to_show()):
            return None
        urgent = game.over or not any(isinstance(move, Roll | Lay) for move in moves.legal)
        return offers(
            "turn-over",
            say("Turn over"),
            partial(moves.enter, unseen),
            tone=Tone.MAIN if urgent else Tone.PLAIN,
            note=say("card {gate}", gate=unseen),
            name=say("Turn over {gate}", gate=unseen),
        )

    def _to_show(self) -> str | None:
        """A card to be turned over. One won unseen matters only where it has HSP."""
        game = self.moves.game
        idle = set() if game.rules.counts_hsp else {gate.label for gate in game.unread}
        return next((move.gate for move in self.moves.offered(Reveal) if move.gate not in idle), None)
