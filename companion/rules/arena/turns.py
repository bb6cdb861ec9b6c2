"""Captures, whose turn comes next, and Stay."""

from dataclasses import replace

from companion.rules.arena.laying import opening_layers, refiller
from companion.rules.moves import IllegalMoveError, Stay
from companion.rules.state import Fighter, Game


def take_back(game: Game, fighter: Fighter) -> Game:
    return game.with_seat(fighter.seat, hand=(*game.seats[fighter.seat].hand, fighter.bakugan))


def capture(game: Game, label: str, winner: Fighter, beaten: Fighter | None = None) -> Game:
    """The winner takes the card and any beaten ball, and their own ball returns to hand."""
    seat = game.seats[winner.seat]
    gate = replace(game.gate(label), standing=None, stay=False)
    game = replace(game, field=tuple(other for other in game.field if other.label != label))
    spoils = (beaten.bakugan,) if beaten else ()
    game = game.with_seat(
        winner.seat, won_gates=(*seat.won_gates, gate), won_bakugan=seat.won_bakugan + spoils
    )
    prizes = [gate.card.name if gate.card else "the card", *(bakugan.name for bakugan in spoils)]
    return take_back(game, winner).saying(f"{seat.name} captures {' and '.join(prizes)}")


def pass_turn(game: Game, after: int) -> Game:
    """Play goes to the next player who has a Bakugan left, and their Stay pays out."""
    playing = [seat for seat in game.round_from(after + 1) if game.uncaptured(seat)]
    if len(playing) > 1:
        game = replace(game, turn=playing[0])
        for gate in game.field:
            if gate.stay and gate.standing and gate.standing.seat == game.turn:
                game = game.saying(f"{game.seats[game.turn].name}'s Stay pays")
                game = capture(game, gate.label, gate.standing)
    cards_left = game.field or any(seat.cards_in_hand for seat in game.seats)
    return replace(game, over=len(playing) < 2 or not cards_left)


def check_turn(game: Game, seat: int) -> None:
    """Refuses a roll or a Stay that is out of turn, or before the field is ready."""
    if owing := opening_layers(game):
        names = " and ".join(game.seats[number].name for number in owing)
        raise IllegalMoveError(f"the opening cards come first, and {names} must still lay")
    if game.battle and game.battle.fury is None:
        raise IllegalMoveError(f"the battle on {game.battle.gate!r} must be resolved first")
    if (layer := refiller(game)) is not None:
        raise IllegalMoveError(f"the field is empty, so {game.seats[layer].name} must lay a card first")
    if seat != game.turn:
        raise IllegalMoveError(f"it is {game.seats[game.turn].name}'s turn, not {game.seats[seat].name}'s")


def stay(game: Game, move: Stay) -> Game:
    seat = game.seat_of(move.player)
    check_turn(game, seat)
    name, standing = game.seats[seat].name, game.gate(move.gate).standing
    if game.battle or game.seats[seat].hand:
        raise IllegalMoveError(f"Stay is only for a player with nothing to shoot, and {name} can shoot")
    if not standing or standing.seat != seat:
        raise IllegalMoveError(f"Stay is called on your own Bakugan, and {name} has none on {move.gate!r}")
    game = game.with_gate(move.gate, stay=True).saying(f"{name} calls Stay with {standing.bakugan.name}")
    return pass_turn(game, seat)
