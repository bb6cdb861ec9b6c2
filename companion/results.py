"""A game's result, for programs and for people."""

from companion.rules import arena
from companion.rules.state import Game


def result(game: Game) -> dict[str, object]:
    return {
        "finished": game.finished,
        "winners": arena.winners(game),
        "scores": {each.player: each.total for each in arena.hsp(game)},
        "battles": [{"totals": {each.player: each.total for each in sums}} for sums in game.comparisons],
        "hsp": {
            each.player: [{"for": line.reason, "points": line.amount} for line in each.lines]
            for each in arena.hsp(game)
        },
    }


def shooter(game: Game) -> int | None:
    """The seat that the game is waiting on to roll, if it is waiting for a roll."""
    adding_up = game.battle and game.battle.fury is None
    return None if game.over or adding_up or not game.field or arena.opening_layers(game) else game.turn


def headline(game: Game) -> str:
    """Who has won, or else what the game is waiting for."""
    if names := arena.winners(game):
        return f"{names[0]} wins!" if len(names) == 1 else f"{' and '.join(names)} share the win!"
    if game.over:
        return "Lay the captured cards face up on the field"
    name = game.seats[game.turn].name
    if arena.opening_layers(game):
        return "Lay the opening cards"
    if game.battle and game.battle.fury is not None:
        return f"Sudden Fury! {name} shoots"
    if game.battle and (sums := game.sums):
        if not game.gate(game.battle.gate).card:
            return "Battle! Turn the card over"
        if sums[0].total == sums[1].total:
            return f"A tie! Sudden Fury: {sums[0].player} shoots"
        return f"{max(sums, key=lambda each: each.total).player} wins the battle: take the card"
    if not game.field:
        return f"{game.seats[arena.layers(game)[-1]].name} lays a card"
    return f"{name}'s turn"


def score_sheet(game: Game) -> list[str]:
    ending = headline(game) if game.finished else f"Not finished. Next: {headline(game)}"
    return ["", "HSP", *(f"  {each}" for each in arena.hsp(game)), ending]
