"""Setting the table by hand: where each toy and card is, and whose turn it is."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import TypeAlias

from companion.common.messages import Words, say
from companion.presenter.board import PLACE_NAMES, toy_places
from companion.presenter.match.moves import Moves, card_named
from companion.presenter.offers import Action, Offers, item
from companion.presenter.pieces import toy_looks, toy_words
from companion.presenter.sheets import Arrangement, Group
from companion.presenter.views import Control, Tone
from companion.rules import Give, Move, Pile, Put, Resolve, Turn
from companion.rules.naming import short_name

Way: TypeAlias = tuple[str, Words, Move]


def arrangement(offers: Offers, moves: Moves, follow: Action | None) -> Arrangement:
    """`follow` sets the field to what the camera sees."""
    game = moves.game
    if game.battle:
        ask = _asker(
            moves, say("Who won?"), [(f"seat/{n}", e.name, Resolve(e.name)) for n, e in enumerate(game.seats)]
        )
        first = offers("winner", say("Name the battle's winner"), ask, stays=True, icon="crown")
    else:
        turns: list[Way] = [(f"seat/{n}", each.name, Turn(each.name)) for n, each in enumerate(game.seats)]
        ask = _asker(moves, say("Whose turn is it?"), turns)
        first = offers("turn", say("Change whose turn it is"), ask, stays=True, icon="turn")
    seen = follow and offers(
        "follow", say("Set it to what the camera sees"), follow, tone=Tone.MAIN, icon="camera"
    )
    groups = [
        Group(seat.name, moves.tone(n), tuple(_toys(offers, moves, n))) for n, seat in enumerate(game.seats)
    ]
    if cards := tuple(_cards(offers, moves)):
        groups.append(Group(say("Gate Cards"), Tone.PLAIN, cards))
    return Arrangement((seen, first) if seen else (first,), tuple(groups))


def _toys(offers: Offers, moves: Moves, seat: int) -> Iterator[Control]:
    game, owner = moves.game, moves.game.seats[seat].player
    for slot, (toy, place) in enumerate(toy_places(game, seat)):
        put = partial(Put, owner.name, name := short_name(toy, owner.bakugan))
        ways: list[Way] = [
            (f"gate/{g.label}", say("On card {gate}", gate=g.label), put(gate=g.label)) for g in game.field
        ]
        ways.append(("hand", say("In hand"), put(pile=Pile.UNUSED)))
        ways += [("used", say("In the used pile"), put(pile=Pile.USED))] * (game.book.resting_pile == "used")
        for n, captor in enumerate(game.seats):
            ways.append(
                (f"seat/{n}", say("Captured by {player}", player=captor.name), put(captor=captor.name))
            )
        ways.append(("out", say("Out of the game"), put(pile=Pile.OUT)))
        ask = _asker(moves, say("Where is {piece}?", piece=game.owned(seat, toy.label)), ways)
        looks = toy_looks(toy, name, note=PLACE_NAMES[place])
        yield offers(f"toy/{seat}/{slot}", toy_words(toy)[0], ask, stays=True, **looks)


def _cards(offers: Offers, moves: Moves) -> Iterator[Control]:
    game = moves.game
    holders: dict[str, Words] = {gate.label: say("on the field") for gate in game.field}
    holders |= {gate.label: say("out") for gate in game.gone}
    holders |= {gate.label: seat.name for seat in game.seats for gate in seat.won_gates}
    for label, holder in holders.items():
        ways: list[Way] = [
            ("field", say("On the field"), Give(label)),
            *(
                (f"seat/{n}", say("Won by {player}", player=e.name), Give(label, e.name))
                for n, e in enumerate(game.seats)
            ),
            ("out", say("Out of the game"), Give(label, out=True)),
        ]
        ask = _asker(moves, say("Where is {piece}?", piece=say("card {gate}", gate=label)), ways)
        yield offers(f"gate/{label}", card_named(label), ask, stays=True, note=holder)


def _asker(moves: Moves, title: Words, ways: Sequence[Way]) -> Action:
    def ask() -> None:
        if items := [
            item(id, words, moves.maker(move)) for id, words, move in ways if not moves.refusal(move)
        ]:
            moves.screen.menu(title, items)
        else:
            moves.screen.toast(moves.refusal(ways[0][2]))

    return ask
