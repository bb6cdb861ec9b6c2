"""Playing an Ability Card or a support piece."""

from companion.common.messages import Message, say
from companion.rules.asking import choose, enter
from companion.rules.effects import options
from companion.rules.effects.counts import holding, holds, rollable
from companion.rules.effects.grammar import Do, When
from companion.rules.effects.on_fighters import become
from companion.rules.effects.parser import parse
from companion.rules.effects.picking import active, attributes, is_one_of, own_fighter
from companion.rules.effects.running import follow_ability
from companion.rules.effects.toys import by_colour
from companion.rules.effects.wording import all_of, of_kinds
from companion.rules.events import Event
from companion.rules.flow import battling, windows
from companion.rules.moves import IllegalMoveError, Play
from companion.rules.naming import pick
from companion.rules.pieces import AbilityCard, SupportKind, SupportPiece, called
from companion.rules.state import Fighter, Game, Layer

Playable = AbilityCard | SupportPiece
_MOST_AT_ONCE = 30


def _references(game: Game, seat: int) -> list[tuple[SupportPiece, AbilityCard]]:
    fighter = own_fighter(game, seat)
    return [(piece, ability) for piece in fighter.support for ability in piece.abilities] if fighter else []


def playable(game: Game, seat: int) -> list[Playable]:
    """What the seat holds, whether or not this is the time for it. Only that player may see the list."""
    piles = game.seats[seat]
    return [*piles.abilities, *piles.support, *(ability for _, ability in _references(game, seat))]


def play(game: Game, move: Play) -> Game:
    number, piece = game.seat_of(move.player), move.card
    seat = game.seats[number]
    if isinstance(piece, str):
        owned: list[Playable] = [*seat.player.abilities, *seat.player.support]
        piece = pick(piece, playable(game, number), owned, seat.name, say("has been played already"))
    if piece.power_level > game.power_level:
        raise IllegalMoveError(
            say(
                "{piece} needs Power Level {power_level}, and it is {other_power_level}",
                piece=piece.name,
                power_level=piece.power_level,
                other_power_level=game.power_level,
            )
        )
    own = own_fighter(game, number)
    if len(game.in_force) + len(own.support if own else ()) >= _MOST_AT_ONCE and not game.first_edition:
        raise IllegalMoveError(
            say("{most} effects and support pieces are in force, which is the limit", most=_MOST_AT_ONCE)
        )
    if isinstance(piece, SupportPiece):
        return _play_support(windows.own_turn(game, number), number, piece)
    for carrier, ability in _references(game, number):
        if ability == piece:
            return _invoke(windows.own_turn(game, number), number, carrier, ability)
    return _play_ability(game, number, piece)


def _check_allowed(game: Game, seat: int, piece: Playable, what: Message, banning: Do) -> None:
    for ban in holding(game, seat, banning):
        if not (kinds := ban.clause.kinds) or is_one_of(game, kinds, piece):
            fields = {
                "card": called(ban.source),
                "player": game.seats[seat].name,
                "pieces": of_kinds(kinds, what),
            }
            raise IllegalMoveError(say("{card} stops {player} playing {pieces}", **fields))


def _untold(game: Game, seat: int, refusal: Message) -> Message:
    """A refusal may be due to a toy of which nothing is known yet."""
    if all(toy.colour for toy in game.seats[seat].player.bakugan):
        return refusal
    return say(
        "{refusal}, so first say which attributes {player}'s are",
        refusal=refusal,
        player=game.seats[seat].name,
    )


def _meet_needs(game: Game, seat: int, card: AbilityCard) -> Game:
    for need in parse(card.effect).needs:
        if not holds(game, seat, need):
            only = say("{card} is played only if {conditions}", card=card.name, conditions=all_of([need]))
            raise IllegalMoveError(_untold(game, seat, only) if by_colour(need) else only)
        if need.test == "rolling" and not need.negated and seat == game.turn:
            game = game.but(
                must_roll=tuple(b for b in rollable(game, seat) if is_one_of(game, need.kinds, b))
            )
    return game


def _play_ability(game: Game, number: int, card: AbilityCard) -> Game:
    window = windows.window_of(game, number, card)
    held, game = game.seats[number].abilities, windows.enter(game, number, window, card.name)
    if card in held and card not in game.seats[number].abilities:
        raise IllegalMoveError(
            say("{card} came back to hand only after the moment that it answers", card=card.name)
        )
    _check_allowed(game, number, card, say("abilities"), Do.NO_ABILITIES)
    game.book.check_ability(game, number, card)
    own = [fighter for fighter in [active(game, number)] if fighter] or game.on_field(number)
    if card.attribute and all(card.attribute not in attributes(game, fighter) for fighter in own):
        refusal = say("{card} is for a {attribute} Bakugan", card=card.name, attribute=card.attribute.title())
        raise IllegalMoveError(_untold(game, number, refusal))
    game = _spend(_meet_needs(game, number, card), number, card)
    game = game.but(played=(*game.played, (number, card)))
    side = game.battle.side_of(number) if game.battle else None
    if game.battle and side is not None:
        game = game.with_battle(plays=(*game.battle.plays, (number, card)))
    if not any(game.book.forfeits(game, fighter) for fighter in own):
        game = follow_ability(game, number, card)
    if side is not None and window is When.IN_BATTLE:
        game = battling.hand_over(game, side, 0)
    return windows.leave(game, window)


def _spend(game: Game, number: int, card: AbilityCard) -> Game:
    seat = game.seats[number]
    if game.book.spends_abilities:
        if card in seat.abilities and not seat.abilities_in_hand:
            raise IllegalMoveError(say("{player} has no Ability Card left in hand", player=seat.name))
        game = game.taking(number, "abilities", card) if card in seat.abilities else game
        game = game.with_seat(number, abilities_in_hand=max(0, seat.abilities_in_hand - 1))
    elif card not in seat.abilities:
        game = game.adding(number, "abilities", card)
    return game.adding(number, "spent", card).saying(Event.PLAYED, player=seat.name, card=called(card.name))


def _own(game: Game, seat: int) -> Fighter:
    fighter = own_fighter(game, seat)
    assert fighter
    return fighter


def _play_support(game: Game, number: int, piece: SupportPiece) -> Game:
    _check_allowed(game, number, piece, say("support pieces"), Do.NO_SUPPORT)
    if piece.kind is SupportKind.TRAP:
        _check_allowed(game, number, piece, say("Traps"), Do.NO_TRAPS)
    game.book.check_support(game, _own(game, number), piece)
    game = equip(game.saying(Event.PLAYED, player=game.seats[number].name, card=piece.name), number, piece)
    if game.book.one_ball:
        if piece.kind is SupportKind.BAKUNANO and piece.abilities:
            game = game.with_own(number, waiting=(piece.delay, piece.abilities[0]))
            game = game if game.battle else battling.count_down(game, _own(game, number))
    elif piece.inside:
        prompt = say("Which attribute does {piece} give?", piece=piece.name)
        game, attribute = choose(game, number, prompt, options.attributes(piece.inside))
        game = become(game, battling.side_of(game, number), attribute)
    return _end_play(game, number)


def _end_play(game: Game, seat: int) -> Game:
    return battling.hand_over(game, battling.side_of(game, seat), 0) if game.battle else game


def equip(game: Game, seat: int, piece: SupportPiece) -> Game:
    fighter, g = _own(game, seat), game.book.support_g(piece)
    if g is None:
        game, g = enter(game, seat, say("How much G does {piece} add?", piece=piece.name))
    if piece in game.seats[seat].support:
        game = game.taking(seat, "support", piece)
    return game.with_own(seat, support=(*fighter.support, piece), support_g=(*fighter.support_g, g))


def _invoke(game: Game, number: int, piece: SupportPiece, ability: AbilityCard) -> Game:
    game = _meet_needs(game, number, ability).saying(Event.INVOKED, piece=piece.name, ability=ability.name)
    game = game.book.invoke(game, _own(game, number), piece, ability)
    game = game.with_own(number, invoked=(*_own(game, number).invoked, ability))
    own_trap = piece.kind is SupportKind.TRAP and game.book.one_ball and not game.first_edition
    game = follow_ability(game, number, ability, Layer.SUPPORT, piece.attribute if own_trap else None)
    return _end_play(game, number)
