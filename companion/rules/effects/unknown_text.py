"""Asking what a gate's text does, where no card that is known has its numbers."""

from dataclasses import replace
from enum import StrEnum

from companion.common.messages import say
from companion.rules.asking import NO, YES, choose, enter
from companion.rules.effects.counts import gate_is_blank
from companion.rules.effects.grammar import Clause, Do
from companion.rules.effects.unknown_bonuses import fill_gaps
from companion.rules.pieces import UNREAD, GateCard
from companion.rules.state import Game, InForce, Layer, Option, Print


class Does(StrEnum):
    """The options of the choice about a text."""

    NOTHING = "nothing"
    DOUBLES = "doubles"
    LOWEST = "lowest"
    ADDS = "adds"
    OTHER = "other"


class Wins(StrEnum):
    """The options of the choice about a text that does something else."""

    TOTALS = "totals"
    FIRST = "first"  # The fighter who started the battle.
    SECOND = "second"


_LOWEST = "The lower total wins."  # As a card in the catalogue would have it.
_DOES = {
    Does.NOTHING: say("Nothing"),
    Does.DOUBLES: say("Doubles for a toy"),
    Does.LOWEST: say("Lowest wins"),
    Does.ADDS: say("Adds G"),
    Does.OTHER: say("Something else"),
}
# What the card is from then on. The other two depend on the battle, and are asked about in each.
_LEARNT: dict[Does, dict[str, str]] = {
    Does.NOTHING: {"text": ""},
    Does.DOUBLES: {"text": "", "doubles": UNREAD},
    Does.LOWEST: {"text": _LOWEST, "effect": "lowest total wins"},
}


def ask_about_text(game: Game) -> Game:
    """Its bonuses come first, since they may show which card it is."""
    assert game.battle
    label = game.battle.gate
    if not ((card := game.gate(label).card) and card.unread) or gate_is_blank(game):
        return game
    game = fill_gaps(game)
    card = game.gate(label).card or card
    prompt, options = (
        say("What does the text on {card} do?", card=card.title),
        [(Option(each.value, _DOES[each]), each) for each in Does],
    )
    game, does = choose(game, game.fighter(0).seat, prompt, options, about=Print.TEXT)
    if does is Does.ADDS:
        return _adding(_adding(game, 0, card), 1, card)
    if does is Does.OTHER:
        return _deciding(game, card)
    return game.with_gate(label, card=replace(card, **_LEARNT[does]))  # type: ignore[arg-type]


def ask_if_doubled(game: Game, side: int, card: GateCard) -> Game:
    """Where the toy's species or the card's has no name, only its player can say."""
    assert game.battle
    label, fighter = game.battle.gate, game.fighter(side)
    card = (card.doubles == UNREAD and game.gate(label).card) or card
    if card.doubles == UNREAD:
        prompt = say("Is this gate doubled for {toy}?", toy=game.whose(fighter))
    elif card.doubles and fighter.bakugan.numbered:
        prompt = say(
            "This gate is doubled for {doubles}. Is that {toy}?",
            doubles=card.doubles,
            toy=game.whose(fighter),
        )
    else:
        return game
    game, pictured = choose(game, fighter.seat, prompt, [(NO, False), (YES, True)], about=Print.DOUBLES)
    if pictured and card.doubles == UNREAD and not fighter.bakugan.nameless:
        game = game.with_gate(label, card=replace(card, doubles=fighter.bakugan.name))
    return game.with_fighter(side, pictured=pictured)


def _adding(game: Game, side: int, card: GateCard) -> Game:
    fighter = game.fighter(side)
    prompt = say("How much G does the text give {toy}?", toy=game.whose(fighter))
    game, g = enter(game, fighter.seat, prompt, about=Print.ADDS)
    added = InForce(Clause(Do.ADD, number=g), card.name, Layer.TEXT, fighter.seat)
    return game.but(in_force=(*game.in_force, added)) if g else game


def _deciding(game: Game, card: GateCard) -> Game:
    labels = [say("The higher total"), *(game.whose(game.fighter(side)) for side in (0, 1))]
    options = [
        (Option(e.value, label), side) for e, label, side in zip(Wins, labels, (None, 0, 1), strict=True)
    ]
    prompt = say("Do what {card} says. Who wins the battle?", card=card.title)
    game, side = choose(game, game.fighter(0).seat, prompt, options, about=Print.WINNER)
    return game if side is None else game.with_battle(outright=side)
