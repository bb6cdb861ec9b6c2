"""Putting a toy's attribute or G right."""

from functools import partial

from companion.common.messages import say
from companion.presenter.board import PLACE_NAMES, toy_places
from companion.presenter.match.moves import Moves
from companion.presenter.offers import Action, item
from companion.presenter.toy_form import ToyEntry
from companion.rules import Attribute, Bakugan
from companion.rules.moves import Amend
from companion.rules.naming import short_name
from companion.rules.pieces import called


class Amending(ToyEntry):
    def __init__(self, moves: Moves, seat: int, toy: Bakugan) -> None:
        self._moves, self._player = moves, moves.game.seats[seat].player
        title = say("What is {toy} really?", toy=moves.game.owned(seat, toy.species))
        super().__init__(moves.screen, title, toy, moves.match.photos.of(toy))

    def keep(self, attribute: Attribute | None, g: int | None) -> None:
        if (attribute, g or self.toy.g) != (self.toy.colour, self.toy.g):
            self._moves.make(
                Amend(self._player.name, short_name(self.toy, self._player.bakugan), attribute, g)
            )


def amender(moves: Moves, seat: int, toy: Bakugan) -> Action | None:
    return partial(Amending, moves, seat, toy) if moves.viewer.runs_the_game else None


def offer_to_amend(moves: Moves) -> None:
    items = [
        item(
            f"toy/{seat}/{slot}",
            called(toy.label),
            amender(moves, seat, toy),
            badge=toy.colour or "unknown",
            note=say("{player}'s, {place}", player=owner.name, place=PLACE_NAMES[place]),
        )
        for seat, owner in enumerate(moves.game.seats)
        for slot, (toy, place) in enumerate(toy_places(moves.game, seat))
    ]
    moves.screen.menu(say("Which Bakugan is wrong?"), items)
