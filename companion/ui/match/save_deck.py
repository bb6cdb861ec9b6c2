"""Keeping what a player brought to a game as a deck, with the cards that it showed."""

from functools import partial

from companion.club import Roster
from companion.collection import Collection
from companion.rules import Game
from companion.rules.pieces import Piece
from companion.ui.kit import Confirm, Menu, Shell, TextSheet
from companion.ui.match.sides import Sides


def pieces_of(game: Game, seat: int) -> list[Piece]:
    player = game.seats[seat].player
    laid = (gate.card for gate in (*game.won_gates, *game.field, *game.gone) if gate.laid_by == seat)
    listed = [card for each in game.seats for card in each.player.gates]
    shown = [card for card in laid if card and card not in listed][: player.unlisted_gates]
    toys = (toy.to_keep for toy in player.bakugan if not toy.unknown)
    return [*toys, *player.gates, *shown, *player.abilities, *player.support]


def offer_to_save(app: Shell, game: Game) -> None:
    def keep(seat: int, name: str) -> None:
        Collection(app.store).keep_deck(name, pieces_of(game, seat))
        Roster(app.store).give_deck(game.seats[seat].name, name)
        app.toast(f"Saved: {name}")

    def check(seat: int, name: str) -> None:
        collection = Collection(app.store)
        old, kept = collection.deck(name), [collection.find(piece) for piece in pieces_of(game, seat)]
        if lost := [item.piece.name for item in (old.items if old else ()) if item not in kept]:
            text = f"It would lose {', '.join(lost[:6])}. They stay in the collection."
            app.show(Confirm(app, f"Replace the deck {name}?", text, "Replace", partial(keep, seat, name)))
        else:
            keep(seat, name)

    def ask_name(seat: int) -> None:
        app.show(TextSheet(app, "The deck's name", partial(check, seat), game.seats[seat].name))

    sides = Sides(app.store, [seat.name for seat in game.seats])
    entries = [
        (seat.name, partial(ask_name, n), {"colour": sides.colour(n)}) for n, seat in enumerate(game.seats)
    ]
    app.show(Menu(app, "Whose deck?", entries))
