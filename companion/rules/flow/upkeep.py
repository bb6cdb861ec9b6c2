"""What follows every move without anyone asking: a battle's own steps, the next turn, and the end."""

from companion.common.messages import say
from companion.rules import piles
from companion.rules.asking import agree, choose
from companion.rules.effects import options
from companion.rules.effects.counts import holding
from companion.rules.effects.grammar import Do, When
from companion.rules.effects.on_fighters import become, use_highlight
from companion.rules.effects.on_piles import place_next
from companion.rules.effects.picking import fought_over
from companion.rules.effects.running import follow_gate, trigger
from companion.rules.effects.tidying import tidy
from companion.rules.effects.toys import ask_for_fighters
from companion.rules.effects.unknown_bonuses import fill_gaps
from companion.rules.effects.unknown_text import ask_about_text, ask_if_doubled
from companion.rules.events import Event
from companion.rules.flow import battling
from companion.rules.flow.playing import equip
from companion.rules.naming import answering_to
from companion.rules.pieces import Attribute, Bakugan, GateCard, SupportKind, Treatment, called, kind_called
from companion.rules.state import Game


def upkeep(game: Game) -> Game:
    game = tidy(game) if game.in_force else game
    if game.battle and not game.over:
        game = _advance_battle(game)
    while _between_rolls(game):
        if not game.to_place:
            return _begin_turn(game)
        game = place_next(game)
        game = _advance_battle(game) if game.battle else game
    return _end_if_over(game)


def _between_rolls(game: Game) -> bool:
    return not (game.over or game.battle or game.shot or game.book.is_over(game))


def _begin_turn(game: Game) -> Game:
    game = game.book.begin_turn(game)
    for force in game.in_force:
        if force.clause.when is When.TURN_START and not force.fired and force.seat == game.turn:
            return upkeep(trigger(game, When.TURN_START))
    return _end_if_over(game)


def _end_if_over(game: Game) -> Game:
    if not game.over and game.book.is_over(game):
        game = (piles.call_off(game) if game.battle else game).but(over=True)
    return game


def _advance_battle(game: Game) -> Game:
    assert game.battle
    if not game.battle.announced:
        game = trigger(_settle_attributes(game).with_battle(announced=True), When.BATTLE_START)
    game = _settle_attributes(game)
    assert game.battle
    if not game.battle.read and (card := game.gate(game.battle.gate).card):
        game = _settle_attributes(_read_gate(game.with_battle(read=True), card))
    game = fill_gaps(game)
    assert game.battle
    for side, fighter in enumerate(game.battle.fighters):
        if why := game.book.forfeits(game, fighter):
            return battling.win_outright(game.saying(why, toy=game.whose(fighter)), 1 - side)
    if (won := game.battle.outright) is not None:
        return battling.win_outright(
            game.saying(Event.WON_ON_THE_SPOT, toy=game.whose(game.fighter(won))), won
        )
    if game.battle.fury is not None:
        return game.but(turn=game.fighter(len(game.battle.fury)).seat)
    to_shoot = tuple(seat for seat in game.battle.to_shoot if game.seats[seat].hand)
    return game.with_battle(to_shoot=to_shoot).but(turn=to_shoot[0] if to_shoot else game.fighter(0).seat)


def _settle_attributes(game: Game) -> Game:
    """A Clear goes last, since it copies what its rival has become."""
    game = ask_for_fighters(game)
    for side in sorted((0, 1), key=lambda side: game.fighter(side).bakugan.treatment is Treatment.CLEAR):
        fighter, rival = game.fighter(side), game.fighter(1 - side)
        if not fighter.becomes:
            open_to = options.attributes(_attributes_open_to(fighter.bakugan, rival.bakugan, rival.attribute))
            game, attribute = choose(
                game,
                fighter.seat,
                say("Which attribute is {toy}?", toy=called(fighter.bakugan.label)),
                open_to,
            )
            opposite = holding(game, fighter.seat, Do.TURN_OPPOSITE)
            game = become(game, side, attribute.opposite if opposite else attribute)
    return game


def _attributes_open_to(ball: Bakugan, rival: Bakugan, rivals_now: Attribute) -> tuple[Attribute, ...]:
    if rival.treatment is Treatment.CLEAR:
        return tuple(Attribute) if ball.treatment is Treatment.CLEAR else (ball.attribute,)
    if ball.treatment is Treatment.CLEAR:
        return (rivals_now,)
    free = ball.treatment is Treatment.TRANSLUCENT or (
        ball.treatment is Treatment.BAKUMUTATION and rival.treatment
    )
    return (ball.attribute, rival.attribute) if free else (ball.attribute,)


def _read_gate(game: Game, card: GateCard) -> Game:
    game = ask_about_text(trigger(game, When.REVEAL))
    card = (card.unread and fought_over(game)) or card
    game = follow_gate(game, card)
    for side in (0, 1):
        game, fighter = ask_if_doubled(_mount(game, side, card), side, card), game.fighter(side)
        if fighter.bakugan.treatment is Treatment.PEARL and card.highlight is not fighter.attribute:
            game, wanted = agree(
                game,
                fighter.seat,
                say("Does {toy} take the highlighted bonus?", toy=called(fighter.bakugan.label)),
            )
            game = use_highlight(game, side) if wanted else game
    return game


def _mount(game: Game, side: int, card: GateCard) -> Game:
    """A Mobile Assault fights on the gates that it lists, and is lost on any other."""
    fighter = game.fighter(side)
    for piece in game.seats[fighter.seat].support:
        if piece.kind is SupportKind.MOBILE_ASSAULT and answering_to(piece.on or "", [fighter.bakugan]):
            if not piece.suits(card):
                game = game.taking(fighter.seat, "support", piece).adding(fighter.seat, "out", piece)
                return game.telling(
                    say(
                        "{piece} does not suit a {kind} gate: put it out of the game",
                        piece=piece.name,
                        kind=kind_called(card.kind),
                    )
                )
            return equip(game, fighter.seat, piece) if piece.power_level <= game.power_level else game
    return game
