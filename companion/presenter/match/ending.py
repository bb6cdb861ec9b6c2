"""The end of a game: ending it early, the final page, and keeping a deck afterwards."""

from collections.abc import Sequence
from functools import partial

from companion import rules
from companion.club import Roster
from companion.collection import Collection
from companion.common.messages import Words, counted, joined, listed, say
from companion.presenter.headlines import against
from companion.presenter.match.awards import awards
from companion.presenter.match.moves import Moves
from companion.presenter.match.views import FinalPart
from companion.presenter.offers import Item, item
from companion.presenter.views import Tone
from companion.rules import Move, RuleSet
from companion.rules.moves import Concede, End
from companion.rules.pieces import Piece, called
from companion.rules.state import Game


def offer_to_end(moves: Moves) -> None:
    """Undo takes either back."""
    game, items = moves.game, []
    if moves.viewer.may_make(game, End()):
        note = say("{scores} so far", scores=against(score.total for score in rules.scores(game)))
        items.append(
            item("count", say("Count it now"), moves.maker(End()), tone=Tone.MAIN, icon="scales", note=note)
        )
    for n, seat in enumerate(game.seats):
        if n not in game.conceded and moves.viewer.may_make(game, Concede(seat.name)):
            looks = {"tone": moves.tone(n), "icon": "flag", "note": say("gives up, whatever the score")}
            label = say("{player} concedes", player=seat.name)
            items.append(item(f"concede/{n}", label, moves.maker(Concede(seat.name)), **looks))
    moves.screen.menu(say("End the game"), items)


def final_part(game: Game, played: Sequence[Move], doubt: Words = "") -> FinalPart:
    how: Words = ""
    if End() in played:
        how = say("The game was counted as it stood")
    elif game.conceded:
        names = listed(game.seats[seat].name for seat in game.conceded)
        how = counted("{players} conceded", "{players} conceded", len(game.conceded), players=names)
    totals = tuple(
        counted("{count} Gate", "{count} Gates", each.total)
        if game.rules is RuleSet.THREE_GATES
        else say("{count} {unit}", count=each.total, unit=game.book.unit)
        for each in rules.scores(game)
    )
    return FinalPart(doubt or how, bool(doubt), totals, tuple(awards(game, played)))


def afterwards(moves: Moves) -> Sequence[Item]:
    match, game = moves.match, moves.game
    if match.equipment.afterwards:
        return match.equipment.afterwards(game)
    return [
        item("home", say("Home"), match.leave, icon="back"),
        item("save-deck", say("Save a deck"), partial(_offer_to_save, moves), icon="cards"),
        item(
            "rematch", say("Rematch!"), partial(match.equipment.rematch, game), tone=Tone.MAIN, icon="again"
        ),
    ]


def _pieces_of(game: Game, seat: int) -> list[Piece]:
    """What a player brought, with the cards that the game showed."""
    player = game.seats[seat].player
    own = (gate.card for gate in (*game.won_gates, *game.field, *game.gone) if gate.laid_by == seat)
    in_decks = [card for each in game.seats for card in each.player.gates]
    shown = [card for card in own if card and card not in in_decks][: player.unlisted_gates]
    toys = (toy.to_keep for toy in player.bakugan if not toy.unknown)
    return [*toys, *player.gates, *shown, *player.abilities, *player.support]


def _offer_to_save(moves: Moves) -> None:
    screen, game, store = moves.screen, moves.game, moves.match.store

    def keep(seat: int, name: str) -> None:
        Collection(store).keep_deck(name, _pieces_of(game, seat))
        Roster(store).give_deck(game.seats[seat].name, name)
        screen.toast(say("Saved: {name}", name=name))

    def check(seat: int, name: str) -> None:
        collection = Collection(store)
        old, kept = collection.deck(name), [collection.find(piece) for piece in _pieces_of(game, seat)]
        if lost := [called(each.piece.name) for each in (old.items if old else ()) if each not in kept]:
            text = say("It would lose {pieces}. They stay in the collection.", pieces=joined(lost[:6]))
            title = say("Replace the deck {name}?", name=name)
            screen.confirm(title, text, say("Replace"), partial(keep, seat, name))
        else:
            keep(seat, name)

    def ask_name(seat: int) -> None:
        screen.ask_text(say("The deck's name"), partial(check, seat), game.seats[seat].name)

    items = [
        item(f"seat/{n}", e.name, partial(ask_name, n), tone=moves.tone(n)) for n, e in enumerate(game.seats)
    ]
    screen.menu(say("Whose deck?"), items)
