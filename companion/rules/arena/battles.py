"""Turning a card over, playing abilities and comparing G-Power."""

from dataclasses import replace

from companion.rules.arena.fury import begin_round
from companion.rules.arena.turns import capture, pass_turn
from companion.rules.moves import IllegalMoveError, Play, Resolve, Reveal
from companion.rules.naming import pick, short_name
from companion.rules.state import Battle, Game, Gate, without


def revealable(game: Game) -> list[Gate]:
    fought_over = [game.gate(game.battle.gate)] if game.battle else []
    return [gate for gate in fought_over if gate.card is None] + game.unread


def reveals(game: Game, gate: Gate) -> dict[tuple[int, str], Reveal]:
    """The move for each card that `gate` might turn out to be, those of the layer's deck first."""
    return {
        (deck, name): Reveal(gate.label, name, None if deck == gate.laid_by else game.seats[deck].name)
        for deck in game.round_from(gate.laid_by)
        for name in (short_name(card, game.seats[deck].player.gates) for card in game.seats[deck].unseen)
    }


def reveal(game: Game, move: Reveal) -> Game:
    gate = next((gate for gate in revealable(game) if gate.label == move.gate), None)
    if gate is None:
        known = next((g for g in game.won_gates if g.label == move.gate), None) or game.gate(move.gate)
        if known.card:
            raise IllegalMoveError(f"{move.gate!r} is face up already")
        raise IllegalMoveError(f"{move.gate!r} stays face down until it is fought over or captured")
    deck = game.seat_of(move.owner) if move.owner else gate.laid_by
    owner = game.seats[deck]
    card = pick(move.card, owner.unseen, owner.player.gates, owner.name, "has been turned over already")
    game = game.with_seat(deck, unseen=without(owner.unseen, card)).with_gate(gate.label, card=card)
    for number, seat in enumerate(game.seats):
        if gate in seat.won_gates:
            won = tuple(replace(g, card=card) if g == gate else g for g in seat.won_gates)
            game = game.with_seat(number, won_gates=won)
    game = game.saying(f"The card is {card.name}, worth {card.hsp} HSP")
    if card.special and gate.first_laid and deck == gate.laid_by:
        game = game.saying(f"Warning: {owner.name}'s first card should not be a Special Ability card")
    return game


def open_battle(game: Game) -> Battle:
    """The battle whose totals are being added up."""
    if not game.battle:
        raise IllegalMoveError("there is no battle: that takes two rivals standing on one card")
    if game.battle.fury is not None:
        raise IllegalMoveError("the battle was a tie, and Sudden Fury is decided by shooting")
    if game.gate(game.battle.gate).card is None:
        raise IllegalMoveError(f"the card on {game.battle.gate!r} must be revealed first")
    return game.battle


def play(game: Game, move: Play) -> Game:
    battle, number = open_battle(game), game.seat_of(move.player)
    seat = game.seats[number]
    if all(fighter.seat != number for fighter in battle.fighters):
        raise IllegalMoveError(f"only the two fighters play cards, and {seat.name} is not one")
    card = pick(move.card, seat.abilities, seat.player.abilities, seat.name, "has been played already")
    first, second = (replace(f, plays=(*f.plays, card)) if f.seat == number else f for f in battle.fighters)
    game = replace(game, battle=replace(battle, fighters=(first, second)))
    return game.with_seat(number, abilities=without(seat.abilities, card)).saying(
        f"{seat.name} plays {card.name}"
    )


def resolve(game: Game, _: Resolve) -> Game:
    battle, sums = open_battle(game), game.sums
    assert sums
    game = replace(game, comparisons=(*game.comparisons, sums))
    if sums[0].total == sums[1].total:
        return begin_round(game.saying(f"A tie at {sums[0].total}: Sudden Fury!"), battle)
    won = int(sums[1].total > sums[0].total)
    game = game.saying(f"{sums[won].player} wins the battle, {sums[won].total} to {sums[1 - won].total}")
    game = capture(replace(game, battle=None), battle.gate, battle.fighters[won], battle.fighters[1 - won])
    return pass_turn(game, battle.fighters[0].seat)
