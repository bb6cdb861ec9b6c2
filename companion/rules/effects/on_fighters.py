"""Actions that change a battle. Each is given the side of the fighter that it speaks to."""

from collections.abc import Callable

from companion.common.messages import say
from companion.rules.asking import choose, enter
from companion.rules.effects import options
from companion.rules.effects.grammar import Clause, Do, When
from companion.rules.effects.picking import attributes_of, fought_over, is_one_of
from companion.rules.effects.unknown_bonuses import highlight
from companion.rules.events import Event
from companion.rules.pieces import Attribute, called
from companion.rules.state import Game, InForce


def become(game: Game, side: int, attribute: Attribute) -> Game:
    fighter = game.fighter(side)
    if attribute is not fighter.attribute or fighter.colourless:
        game = game.saying(Event.BECOMES, toy=game.whose(fighter), attribute=attribute.title())
    return game.with_fighter(side, becomes=attribute, colourless=False)


def use_highlight(game: Game, side: int) -> Game:
    if not fought_over(game):
        return game
    fighter = game.fighter(side)
    game, column = highlight(game, fighter.seat)
    return game.with_fighter(side, column=column).saying(Event.TAKES_HIGHLIGHT, toy=game.whose(fighter))


def _add_bonus(game: Game, side: int, force: InForce, **changes: object) -> Game:
    added = force.but(clause=Clause(Do.ADD_BONUS), seat=game.fighter(side).seat, **changes)
    return game.but(in_force=(*game.in_force, added))


def _add_bonus_for_one(game: Game, side: int, force: InForce) -> Game:
    seat = game.fighter(side).seat
    if not (columns := attributes_of(game, seat, force.clause.pieces)):
        return game
    game, column = choose(
        game,
        seat,
        say("Which bonus of {card} do you take?", card=called(force.source)),
        options.attributes(columns),
    )
    return _add_bonus(game, side, force, column=column)


def _ask_bonus(game: Game, side: int, force: InForce) -> Game:
    fighter = game.fighter(side)
    if fighter.attribute in force.bonus:
        return _add_bonus(game, side, force)
    game, bonus = enter(
        game,
        fighter.seat,
        say(
            "What is the {attribute} bonus on {card}?",
            attribute=fighter.attribute.title(),
            card=called(force.source),
        ),
    )
    return _add_bonus(game, side, force, bonus={**force.bonus, fighter.attribute: bonus})


def _swap_printed(game: Game, _: int, force: InForce) -> Game:
    printed = [f.printed[1] if f.printed else f.bakugan.g for f in (game.fighter(0), game.fighter(1))]
    for side in (0, 1):
        game = game.with_fighter(side, printed=(force.source, printed[1 - side]))
    return game.saying(Event.G_TRADED)


def _borrow_printed(game: Game, side: int, force: InForce) -> Game:
    rival = game.fighter(1 - side).seat
    if not (used := options.balls(game, rival, game.seats[rival].used)):
        return game
    game, ball = choose(game, game.fighter(side).seat, say("Whose printed G do you borrow?"), used)
    return game.with_fighter(side, printed=(force.source, ball.g))


def _choose_attribute(game: Game, side: int, force: InForce) -> Game:
    chooser, clause = game.fighter(side).seat, force.clause
    side = 1 - side if clause.do is Do.CHOOSE_RIVALS_ATTRIBUTE else side
    if clause.kinds:
        both = [(each, game.fighter(each)) for each in (side, 1 - side)]
        if not (
            named := [
                (options.fighter(game, f), each) for each, f in both if is_one_of(game, clause.kinds, f)
            ]
        ):
            return game
        game, side = choose(game, chooser, say("Which Bakugan changes its attribute?"), named)
    if not (offered := attributes_of(game, chooser, clause.pieces) if clause.pieces else list(Attribute)):
        return game
    prompt = say("Which attribute does {toy} take?", toy=game.whose(game.fighter(side)))
    game, attribute = choose(game, chooser, prompt, options.attributes(offered))
    return become(game, side, attribute)


def _swap_attributes(game: Game, *_: object) -> Game:
    first, second = game.fighter(0).attribute, game.fighter(1).attribute
    return become(become(game, 0, second), 1, first)


def _lose_attribute(game: Game, side: int, _: InForce) -> Game:
    return game.with_fighter(side, colourless=True).saying(
        Event.NO_ATTRIBUTE, toy=game.whose(game.fighter(side))
    )


def _hex(game: Game, side: int, force: InForce) -> Game:
    """Where a beaten ball is captured or simply used again, there is no gate to pay with."""
    fighter = game.fighter(side)
    if game.book.resting_pile != "used" or fighter.doomed:
        return game
    freeing = Clause(Do.FREE, when=When.TURN_START, lasting=True)
    held = force.but(clause=freeing, seat=fighter.seat, ball=fighter.bakugan, fired=False)
    return game.with_fighter(side, doomed=True, hexed=True).but(in_force=(*game.in_force, held))


def _read_rival_gate(game: Game, side: int, _: InForce) -> Game:
    cards = [(gate.card.name, gate.card) for gate in game.gates_won(game.fighter(1 - side).seat) if gate.card]
    if not cards:
        return game
    game, card = choose(game, game.fighter(side).seat, say("Which card's bonus do you take?"), cards)
    return game.with_fighter(side, reads=card)


def _second_ball(game: Game, side: int, _: InForce) -> Game:
    assert game.battle
    fighter = game.fighter(side)
    if fighter.ally or fighter.seat in game.battle.to_shoot or not game.seats[fighter.seat].hand:
        return game
    game = game.with_battle(to_shoot=(*game.battle.to_shoot, fighter.seat))
    return game.telling(say("shoot a second Bakugan at the card"), fighter.seat)


def _collect_plays(game: Game, side: int, _: InForce) -> Game:
    assert game.battle
    me = game.fighter(side).seat
    for seat, card in game.battle.plays if game.book.spends_abilities else ():
        if card in game.seats[seat].spent:
            game = game.taking(seat, "spent", card).adding(me, "abilities", card)
            game = game.with_seat(me, abilities_in_hand=game.seats[me].abilities_in_hand + 1)
            game = game.telling(say("take {piece} into your hand", piece=called(card.name)), me)
    return game


ACTIONS: dict[Do, Callable[[Game, int, InForce], Game]] = {
    Do.SWAP_PRINTED: _swap_printed,
    Do.BORROW_PRINTED: _borrow_printed,
    Do.CHOOSE_ATTRIBUTE: _choose_attribute,
    Do.CHOOSE_ATTRIBUTE_FOR: _choose_attribute,
    Do.USE_HIGHLIGHT: lambda game, side, _: use_highlight(game, side),
    Do.FORCE_HIGHLIGHT: lambda game, side, _: use_highlight(game, 1 - side),
    Do.READ_RIVAL_GATE: _read_rival_gate,
    Do.CHOOSE_RIVALS_ATTRIBUTE: _choose_attribute,
    Do.SWAP_ATTRIBUTES: _swap_attributes,
    Do.LOSE_ATTRIBUTE: _lose_attribute,
    Do.ADD_BONUS_FOR_ONE: _add_bonus_for_one,
    Do.ASK_BONUS: _ask_bonus,
    Do.SECOND_BALL: _second_ball,
    Do.WIN_NOW: lambda game, side, _: game.with_battle(outright=side),
    Do.DENY: lambda game, *_: game.with_battle(denied=True),
    Do.HEX: _hex,
    Do.COLLECT_PLAYS: _collect_plays,
}
