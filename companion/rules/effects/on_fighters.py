"""Actions that change a battle. Each is given the side of the fighter that it speaks to."""

from collections.abc import Callable
from dataclasses import replace

from companion.rules import piles
from companion.rules.asking import choose
from companion.rules.effects import options
from companion.rules.effects.counts import is_one_of
from companion.rules.effects.grammar import Do
from companion.rules.pieces import Attribute, Bakugan
from companion.rules.state import Fighter, Game, InForce


def become(game: Game, side: int, attribute: Attribute) -> Game:
    fighter = game.fighter(side)
    if attribute is not fighter.attribute:
        game = game.saying(f"{game.whose(fighter)} becomes {attribute.title()}")
    return game.with_fighter(side, becomes=attribute)


def use_highlight(game: Game, side: int) -> Game:
    assert game.battle
    gate, fighter = game.gate(game.battle.gate), game.fighter(side)
    if not gate.card:
        return game
    if not (column := gate.card.highlight):
        prompt = f"Which bonus is highlighted on {gate.card.name}?"
        game, column = choose(game, fighter.seat, prompt, options.attributes())
        game = game.with_gate(gate.label, card=replace(gate.card, highlight=column))
    return game.with_fighter(side, column=column).saying(f"{game.whose(fighter)} takes the highlighted bonus")


def _swap_printed(game: Game, _: int, force: InForce) -> Game:
    printed = [f.printed[1] if f.printed else f.bakugan.g for f in (game.fighter(0), game.fighter(1))]
    for side in (0, 1):
        game = game.with_fighter(side, printed=(force.source, printed[1 - side]))
    return game.saying("The fighters trade their printed G")


def _borrow_printed(game: Game, side: int, force: InForce) -> Game:
    rival = game.fighter(1 - side).seat
    if not (used := options.balls(game, rival, game.seats[rival].used)):
        return game
    game, ball = choose(game, game.fighter(side).seat, "Whose printed G do you borrow?", used)
    return game.with_fighter(side, printed=(force.source, ball.g))


def _choose_attribute(game: Game, side: int, force: InForce) -> Game:
    chooser, kinds = game.fighter(side).seat, force.clause.kinds
    if kinds:
        both = [(each, game.fighter(each)) for each in (side, 1 - side)]
        named = [(game.whose(f), each) for each, f in both if is_one_of(kinds, f.bakugan, f.attribute)]
        if not named:
            return game
        game, side = choose(game, chooser, "Which Bakugan changes its attribute?", named)
    prompt = f"Which attribute does {game.whose(game.fighter(side))} take?"
    game, attribute = choose(game, chooser, prompt, options.attributes())
    return become(game, side, attribute)


def _read_rival_gate(game: Game, side: int, _: InForce) -> Game:
    cards = [(gate.card.name, gate.card) for gate in game.gates_won(game.fighter(1 - side).seat) if gate.card]
    if not cards:
        return game
    game, card = choose(game, game.fighter(side).seat, "Which card's bonus do you take?", cards)
    return game.with_fighter(side, reads=card)


def _substitute(game: Game, side: int, force: InForce) -> Game:
    old = game.fighter(side)
    seat = game.seats[old.seat]
    bench: tuple[Bakugan, ...] = seat.hand + (seat.used if force.clause.do is Do.SUBSTITUTE_ANY else ())
    if not bench:
        return game
    prompt = f"Who fights in place of {old.bakugan.name}?"
    game, ball = choose(game, old.seat, prompt, options.balls(game, old.seat, bench))
    game = piles.put_away(game.taking(old.seat, "hand" if ball in seat.hand else "used", ball), old)
    game = game.with_fighter(side, **vars(Fighter(old.seat, ball)))
    return game.telling(f"{seat.name}: take {old.bakugan.name} off and open {ball.name} in its place")


def _second_ball(game: Game, side: int, _: InForce) -> Game:
    assert game.battle
    fighter = game.fighter(side)
    if fighter.ally or fighter.seat in game.battle.to_shoot or not game.seats[fighter.seat].hand:
        return game
    game = game.with_battle(to_shoot=(*game.battle.to_shoot, fighter.seat))
    return game.telling(f"{game.seats[fighter.seat].name}: shoot a second Bakugan at the card")


def _collect_plays(game: Game, side: int, _: InForce) -> Game:
    assert game.battle
    me = game.fighter(side).seat
    for seat, card in game.battle.plays if game.book.spends_abilities else ():
        if card in game.seats[seat].spent:
            game = game.taking(seat, "spent", card).adding(me, "abilities", card)
            game = game.with_seat(me, abilities_in_hand=game.seats[me].abilities_in_hand + 1)
            game = game.telling(f"{game.seats[me].name}: take {card.name} into your hand")
    return game


ACTIONS: dict[Do, Callable[[Game, int, InForce], Game]] = {
    Do.SWAP_PRINTED: _swap_printed,
    Do.BORROW_PRINTED: _borrow_printed,
    Do.CHOOSE_ATTRIBUTE: _choose_attribute,
    Do.CHOOSE_ATTRIBUTE_FOR: _choose_attribute,
    Do.USE_HIGHLIGHT: lambda game, side, _: use_highlight(game, side),
    Do.FORCE_HIGHLIGHT: lambda game, side, _: use_highlight(game, 1 - side),
    Do.READ_RIVAL_GATE: _read_rival_gate,
    Do.SUBSTITUTE_UNUSED: _substitute,
    Do.SUBSTITUTE_ANY: _substitute,
    Do.SECOND_BALL: _second_ball,
    Do.WIN_NOW: lambda game, side, _: game.with_battle(outright=side),
    Do.DENY: lambda game, *_: game.with_battle(denied=True),
    Do.DOOM: lambda game, side, _: game.with_fighter(side, doomed=True),
    Do.COLLECT_PLAYS: _collect_plays,
}
