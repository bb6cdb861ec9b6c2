"""Asking for a gate's unknown numbers and highlight, each once and only when it matters."""

from collections.abc import Iterable
from dataclasses import replace

from companion.common.messages import say
from companion.rules.asking import choose, enter
from companion.rules.effects import options
from companion.rules.effects.counts import holds, in_force, subjects
from companion.rules.effects.grammar import HOLDING, Clause, Count, Term
from companion.rules.effects.picking import active, fought_over
from companion.rules.pieces import Attribute, GateCard
from companion.rules.state import Game, Print


def fill_gaps(game: Game) -> Game:
    """Asks for whatever the battle's totals need."""
    assert game.battle
    card = fought_over(game)
    for side in (0, 1):
        fighter = game.fighter(side)
        columns = () if fighter.colourless else (fighter.column or fighter.attribute,)
        if fighter.reads:
            game, read = _with_bonuses(game, fighter.seat, fighter.reads, columns)
            game = game.with_fighter(side, reads=read)
        else:
            game = _ask_bonuses(game, fighter.seat, columns)
    for force in in_force(game, *HOLDING) if card and (card.unknown or not card.highlight) else ():
        for seat in subjects(game, force) if force.clause.reads_gate else ():
            game = fill_for(game, seat, force.clause)
    return game


def fill_for(game: Game, seat: int, clause: Clause) -> Game:
    """Asks for what the clause reads on the gate, as far as its first condition that fails."""
    if not clause.reads_gate or not active(game, seat):
        return game
    for condition in clause.conditions:
        game = _fill(game, seat, condition.left + condition.right)
        if not holds(game, seat, condition):
            return game
    return _fill(game, seat, clause.per)


def _fill(game: Game, seat: int, terms: Iterable[Term]) -> Game:
    for count in (term.count for term in terms if fought_over(game)):
        if count is Count.HIGHEST_BONUS:
            game = _ask_bonuses(game, seat, Attribute)
        elif count in (Count.HIGHLIGHTED, Count.HIGHLIGHTED_BONUS):
            game, column = highlight(game, seat)
            game = _ask_bonuses(game, seat, [column]) if count is Count.HIGHLIGHTED_BONUS else game
    return game


def highlight(game: Game, seat: int) -> tuple[Game, Attribute]:
    """Of the gate that is being fought over, which must be face up."""
    card = fought_over(game)
    assert game.battle
    assert card
    if card.highlight:
        return game, card.highlight
    label = game.battle.gate
    game, column = choose(
        game, seat, say("Which bonus is highlighted on {card}?", card=card.title), options.attributes()
    )
    return game.with_gate(label, card=replace(card, highlight=column)), column


def _ask_bonuses(game: Game, seat: int, columns: Iterable[Attribute]) -> Game:
    if not (game.battle and (card := fought_over(game)) and card.unknown):
        return game
    label = game.battle.gate
    game, card = _with_bonuses(game, seat, card, columns, Print.BONUS)
    return game.with_gate(label, card=card)


def _with_bonuses(
    game: Game, seat: int, card: GateCard, columns: Iterable[Attribute], about: Print | None = None
) -> tuple[Game, GateCard]:
    for column in columns:
        if column in card.unknown:
            prompt = say(
                "What is the {attribute} bonus on {card}?", attribute=column.title(), card=card.title
            )
            game, bonus = enter(game, seat, prompt, about=about, column=column)
            card = replace(card, bonus={**card.bonus, column: bonus}, unknown=card.unknown - {column})
    return game, card
