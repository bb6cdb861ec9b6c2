"""Toys that are described as the game goes on: asking for what is unknown, and putting a slip right."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from companion.common.messages import Message, say
from companion.rules.asking import choose, enter
from companion.rules.effects import options
from companion.rules.effects.grammar import Condition, Count, Do, Term
from companion.rules.effects.parser import parse
from companion.rules.pieces import Attribute, Bakugan, Detail, called, usual_name
from companion.rules.state import Fighter, Game, Gate, Seat

_BY_COLOUR = (Count.ATTRIBUTES, Count.ATTRIBUTES_OF, Count.MATCHING_USED_BALLS)
_COLOURS_OF_PIECES = (
    Do.ADD_BONUS_FOR_EACH,
    Do.ADD_BONUS_FOR_ONE,
    Do.CHOOSE_ATTRIBUTE,
    Do.CHOOSE_RIVALS_ATTRIBUTE,
)


@lru_cache(maxsize=4096)
def described(toy: Bakugan, attribute: Attribute | None = None, g: int | None = None) -> Bakugan:
    """Always the same object for the same words, since the referee compares toys by identity."""
    given = {detail: value for detail, value in zip(Detail, (attribute, g), strict=True) if value is not None}
    return replace(
        toy,
        attribute=attribute or toy.attribute,
        g=toy.g if g is None else g,
        unknown=toy.unknown - set(given),
    )


def exchanged(game: Game, seat: int, old: Bakugan, new: Bakugan) -> Game:
    """With `new` in the deck and wherever `old` is. Of identical twins, the one nearest a battle changes."""
    left = [old]

    def ball(each: Bakugan) -> Bakugan:
        if each not in left:
            return each
        left.clear()
        return new

    def fighter(each: Fighter) -> Fighter:
        if each.seat != seat:
            return each
        return each.but(bakugan=ball(each.bakugan), ally=each.ally and ball(each.ally))

    def gates(field: Iterable[Gate]) -> tuple[Gate, ...]:
        return tuple(gate.but(standing=gate.standing and fighter(gate.standing)) for gate in field)

    def seats(all_seats: Iterable[Seat]) -> tuple[Seat, ...]:
        changed = [each.but(captives=tuple(map(fighter, each.captives))) for each in all_seats]
        own, deck = changed[seat], list(changed[seat].player.bakugan)
        deck[deck.index(old)] = new
        changed[seat] = own.but(
            player=replace(own.player, bakugan=tuple(deck)),
            hand=tuple(map(ball, own.hand)),
            used=tuple(map(ball, own.used)),
            out=tuple(ball(each) if isinstance(each, Bakugan) else each for each in own.out),
        )
        return tuple(changed)

    game = game.but(
        battle=game.battle and game.battle.but(fighters=tuple(map(fighter, game.battle.fighters))),
        shot=game.shot and game.shot.but(fighter=fighter(game.shot.fighter)),
        field=gates(game.field),
        seats=seats(game.seats),
        must_roll=tuple(new if each == old and seat == game.turn else each for each in game.must_roll),
        in_force=tuple(f.but(ball=new) if f.ball == old and f.seat == seat else f for f in game.in_force),
        moment=game.moment and exchanged(game.moment, seat, old, new),
    )
    if game.battle and game.battle.began:
        left[:] = [old]
        game = game.with_battle(began_on=gates(game.battle.began_on), began=seats(game.battle.began))
    return game


def ask_for_fighters(game: Game) -> Game:
    """A toy's attribute and G matter first in a battle."""
    assert game.battle
    for fighter in game.battle.fighters:
        for toy in fighter.balls:
            game = _ask(game, fighter.seat, toy, Detail) if toy.unknown else game
    return game


def ask_for_effect(game: Game, effect: str) -> Game:
    """A card that goes by the toys outside the battle cannot be followed until they are known."""
    for seat, piles in enumerate(game.seats) if effect and (needed := _needed_by(effect)) else ():
        for toy in piles.player.bakugan:
            game = _ask(game, seat, toy, needed if toy in piles.used else needed - {Detail.G})
    return game


def by_colour(condition: Condition) -> bool:
    return _has_colour(condition.kinds) or any(map(_term_by_colour, condition.left + condition.right))


def _ask(game: Game, seat: int, toy: Bakugan, details: Iterable[Detail]) -> Game:
    for detail in [each for each in Detail if each in details and each in toy.unknown]:
        whose = _pointed_out(game, seat, toy)
        if detail is Detail.G:
            game, g = enter(game, seat, say("What G is printed in {toy}?", toy=whose), toy)
            known = described(toy, g=max(g, 0))
        else:
            game, attribute = choose(
                game, seat, say("Which attribute is {toy}?", toy=whose), options.attributes(), toy
            )
            known = described(toy, attribute)
        game, toy = exchanged(game, seat, toy, known), known
    return game


def _pointed_out(game: Game, seat: int, toy: Bakugan) -> Message:
    fields = {"player": game.seats[seat].name, "toy": called(toy.label)}
    for gate in game.field:
        if gate.standing and (gate.standing.seat, gate.standing.bakugan) == (seat, toy):
            return say("{player}'s {toy} on card {gate}", gate=gate.label, **fields)
    if toy in game.seats[seat].used:
        return say("{player}'s next used {toy}", **fields)
    unused = toy in game.seats[seat].hand
    return say("{player}'s next unused {toy}", **fields) if unused else game.owned(seat, toy.label)


@lru_cache(maxsize=4096)
def _needed_by(effect: str) -> frozenset[Detail]:
    needed: set[Detail] = set()
    for clause in parse(effect).clauses:
        # A battle's own fighters are asked about anyway.
        tests = (c for c in clause.conditions if c.test != "is" or clause.when or clause.lasting)
        terms = (*clause.per, *clause.pieces, *clause.times)
        if (
            any(map(by_colour, tests))
            or any(map(_term_by_colour, terms))
            or (clause.do in _COLOURS_OF_PIECES and clause.pieces)
            or (clause.do is Do.SEND_GUEST and _has_colour(clause.kinds))
        ):
            needed.add(Detail.ATTRIBUTE)
        if clause.do is Do.BORROW_PRINTED:
            needed.add(Detail.G)
    return frozenset(needed)


def _term_by_colour(term: Term) -> bool:
    return term.count in _BY_COLOUR or (str(term.count).endswith("balls") and _has_colour(term.kinds))


def _has_colour(kinds: Iterable[str]) -> bool:
    return any(usual_name(kind) in tuple(Attribute) for kind in kinds)
