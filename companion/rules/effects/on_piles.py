"""Actions on the pieces that a clause picks from piles. Each is given the seat that it speaks to."""

from collections.abc import Callable, Sequence

from companion.common.messages import Message, say
from companion.rules import piles
from companion.rules.asking import choose
from companion.rules.effects import options
from companion.rules.effects.grammar import Count, Do, Term
from companion.rules.effects.on_cards import recall
from companion.rules.effects.picking import Held, active, picked
from companion.rules.pieces import AbilityCard, Bakugan, SupportPiece, called
from companion.rules.state import Fighter, Game, InForce, Option

_OFF_FIELD = {Count.UNUSED_BALLS: "hand", Count.USED_BALLS: "used"}
_ON_FIELD = (Count.STANDING_BALLS, Count.MET_BALLS)
_TRAPS = {Count.UNUSED_TRAPS: "support", Count.SPENT_TRAPS: "used_support"}
_CARDS = (Count.SPENT_ABILITIES, Count.PLAYED_ABILITIES, Count.RECENT_ABILITIES)
_DISCARDED = Option("discarded", say("discarded card"), "discarded card")
_BENCHES = {
    Do.SUBSTITUTE_UNUSED: (Term(1, Count.UNUSED_BALLS),),
    Do.SUBSTITUTE_ANY: (Term(1, Count.UNUSED_BALLS), Term(1, Count.USED_BALLS)),
}
# Where each action can take a piece from.
_REACH: dict[Do, Sequence[Count]] = {
    **dict.fromkeys(
        (Do.TAKE_BACK_ONE, Do.TAKE_BACK_ALL), (Count.USED_BALLS, Count.SPENT_TRAPS, *_ON_FIELD, *_CARDS)
    ),
    **dict.fromkeys((Do.RETIRE_ONE, Do.RETIRE_ALL), (Count.UNUSED_BALLS, Count.UNUSED_TRAPS, *_ON_FIELD)),
    Do.EXILE_ALL: (*_OFF_FIELD, *_ON_FIELD, *_TRAPS, *_CARDS),
    **dict.fromkeys((Do.SUBSTITUTE, Do.JOIN, *_BENCHES), tuple(_OFF_FIELD)),
    **dict.fromkeys((Do.PLACE_ANYWHERE, Do.PLACE_ON_EMPTY, Do.PLACE_ON_ROLLED), (*_OFF_FIELD, *_ON_FIELD)),
}


def movable(game: Game, me: int, force: InForce) -> list[Held]:
    """The pieces that the clause can move now."""
    do, reach = force.clause.do, _REACH[force.clause.do]
    if do in (Do.RETIRE_ONE, Do.RETIRE_ALL) and game.book.resting_pile != "used":
        reach = _ON_FIELD  # This game has no used pile.
    return [
        held
        for held in picked(game, me, _BENCHES.get(do, force.clause.pieces))
        if held.pile in reach and (held.pile not in _CARDS or _is_spent(game, held, force))
    ]


def _is_spent(game: Game, held: Held, force: InForce) -> bool:
    """A card cannot fetch itself, nor one that has gone back to a hand."""
    return held.piece is None or (held.piece != force.card and held.piece in game.seats[held.seat].spent)


def _ball(held: Held) -> Bakugan:
    ball = held.piece.bakugan if isinstance(held.piece, Fighter) else held.piece
    assert isinstance(ball, Bakugan)
    return ball


def _option(game: Game, me: int, held: Held) -> Option:
    if isinstance(piece := held.piece, Fighter | Bakugan):
        option = options.ball(game, held.seat, _ball(held))
    else:
        option = Option(piece.name, called(piece.name)) if piece else _DISCARDED
    return option if held.seat == me else options.owned(game, held.seat, option)


def _one(game: Game, me: int, asks: Message, among: Sequence[Held]) -> tuple[Game, Held]:
    return choose(game, me, asks, [(_option(game, me, held), held) for held in among])


def _lift(game: Game, held: Held) -> Game:
    """Takes a ball or a Trap from where it is."""
    if isinstance(held.piece, Fighter):
        label = next(gate.label for gate in game.field if gate.standing is held.piece)
        return piles.put_support_away(piles.unstand(game, label), held.piece)
    return game.taking(held.seat, (_OFF_FIELD | _TRAPS)[held.pile], held.piece)


def _move(game: Game, me: int, held: Held, do: Do) -> Game:
    piece, owner, name = held.piece, held.seat, _option(game, held.seat, held).label
    back, out = do in (Do.TAKE_BACK_ONE, Do.TAKE_BACK_ALL), do is Do.EXILE_ALL
    if piece is None or isinstance(piece, AbilityCard):
        if back:
            return recall(game, me, piece, owner).telling(say("take {piece} into your hand", piece=name), me)
        if not game.book.spends_abilities:
            return game
        if piece:
            game = game.taking(owner, "spent", piece).adding(owner, "out", piece)
        else:
            game = game.with_seat(owner, discarded=game.seats[owner].discarded - 1)
    elif isinstance(piece, SupportPiece):
        game = _lift(game, held).adding(owner, "out" if out else "support" if back else "used_support", piece)
    else:
        game = _lift(game, held).adding(
            owner, "out" if out else "hand" if back else game.book.resting_pile, _ball(held)
        )
    if out:
        return game.telling(say("put {piece} out of the game", piece=name), owner)
    unused, used = (
        say("put {piece} in your unused pile", piece=name),
        say("put {piece} in your used pile", piece=name),
    )
    return game.telling(unused if back else used, owner)


def _move_one(game: Game, me: int, force: InForce) -> Game:
    if not (among := movable(game, me, force)):
        return game
    back = force.clause.do is Do.TAKE_BACK_ONE
    game, held = _one(
        game, me, say("Which do you take back?") if back else say("Which goes to the used pile?"), among
    )
    return _move(game, me, held, force.clause.do)


def _move_all(game: Game, me: int, force: InForce) -> Game:
    # A piece can be in two of the piles named, so each is looked for afresh.
    for _ in movable(game, me, force):
        if left := movable(game, me, force):
            game = _move(game, me, left[0], force.clause.do)
    return game


def _substitute(game: Game, me: int, force: InForce) -> Game:
    """The new ball takes the place of its owner's fighter, or of the ball just rolled."""
    fighting = game.battle or not game.first_edition
    if not (bench := [held for held in movable(game, me, force) if fighting and active(game, held.seat)]):
        return game
    old = active(game, bench[0].seat)
    assert old
    bench = [held for held in bench if held.seat == old.seat]
    named = options.balls(game, old.seat, map(_ball, bench))
    game, ball = choose(game, me, say("Who fights in place of {toy}?", toy=called(old.bakugan.label)), named)
    game = piles.put_away(_lift(game, next(held for held in bench if held.piece == ball)), old)
    if game.battle and (side := game.battle.side_of(old.seat)) is not None:
        game = game.with_fighter(side, **vars(Fighter(old.seat, ball)))
    elif game.shot:
        game = game.but(shot=game.shot.but(fighter=Fighter(old.seat, ball)))
    return game.telling(
        say(
            "take {toy} off and open {other_toy} in its place",
            toy=called(old.bakugan.label),
            other_toy=called(ball.label),
        ),
        old.seat,
    )


def _join(game: Game, me: int, force: InForce) -> Game:
    bench = [held for held in movable(game, me, force) if held.seat == me]
    side = game.battle.side_of(me) if game.battle and me not in game.battle.to_shoot else None
    if side is None or not bench or game.fighter(side).ally:
        return game
    game, held = _one(game, me, say("Who joins {toy}?", toy=called(game.fighter(side).bakugan.label)), bench)
    game = _lift(game, held).with_fighter(side, ally=held.piece)
    return game.telling(say("open {toy} on the gate too", toy=called(_ball(held).label)), me)


def _place_later(game: Game, me: int, force: InForce) -> Game:
    waiting = force.but(seat=me, gate=game.shot.gate if game.shot else None)
    return game.but(to_place=(*game.to_place, waiting))


def place_next(game: Game) -> Game:
    """Puts a ball on a gate for the first card that is waiting to. A battle that it starts costs no turn."""
    force, game = game.to_place[0], game.but(to_place=game.to_place[1:])
    me = force.seat
    assert me is not None
    if not (among := [held for held in movable(game, me, force) if _targets(game, held, force)]):
        return game
    game, held = _one(game, me, say("{card}: which Bakugan is placed?", card=called(force.source)), among)
    fighter = Fighter(held.seat, _ball(held))
    game, label = choose(
        game,
        me,
        say("Which gate does {toy} go on?", toy=called(fighter.bakugan.label)),
        _targets(game, held, force),
    )
    game = _lift(game, held).telling(say("Put {toy} on card {gate}", toy=game.whose(fighter), gate=label))
    if there := game.gate(label).standing:
        return piles.begin_battle(game.but(next_turn=game.turn), label, fighter, there)
    return game.with_gate(label, standing=fighter)


def _targets(game: Game, held: Held, force: InForce) -> list[tuple[Option, str]]:
    do = force.clause.do
    if game.book.one_ball and game.on_field(held.seat):
        return []
    return options.places(
        gate
        for gate in game.field
        if do is not Do.PLACE_ON_ROLLED or gate.label == force.gate
        if not gate.standing
        or (do is not Do.PLACE_ON_EMPTY and gate.standing.seat not in game.team(held.seat))
    )


ACTIONS: dict[Do, Callable[[Game, int, InForce], Game]] = {
    **dict.fromkeys((Do.TAKE_BACK_ONE, Do.RETIRE_ONE), _move_one),
    **dict.fromkeys((Do.TAKE_BACK_ALL, Do.RETIRE_ALL, Do.EXILE_ALL), _move_all),
    **dict.fromkeys((Do.SUBSTITUTE, *_BENCHES), _substitute),
    **dict.fromkeys((Do.PLACE_ANYWHERE, Do.PLACE_ON_EMPTY, Do.PLACE_ON_ROLLED), _place_later),
    Do.JOIN: _join,
}
