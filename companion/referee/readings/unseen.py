"""Moves that nobody saw, each at its price."""

from collections.abc import Iterable, Iterator, Mapping

from calibration.rig import Point
from companion.referee import prices
from companion.referee.evidence import Origin
from companion.referee.hypothesis import UNNAMED, Hypothesis
from companion.referee.readings import choices, faces
from companion.referee.readings.consequences import make, must_stay, on_guesses, settled, stays
from companion.referee.readings.reading import Ways
from companion.referee.search import Search
from companion.rules import Adjust, Attribute, Bakugan, Game, Lay, Move, Resolve, Reveal, Roll, Shift
from companion.rules.effects.counts import rollable
from companion.rules.effects.toys import described
from companion.rules.flow.battling import adding_up, ahead
from companion.rules.flow.laying import layers, new_label, owing
from companion.rules.flow.rolling import shooters
from companion.rules.moves import LEVELLING
from companion.rules.naming import short_name

_FAINT_COLOUR = 0.05


def onward(search: Search, hypothesis: Hypothesis) -> Ways | None:
    """What must be done before anyone can roll. None if the game is waiting for a roll, or is over."""
    game = hypothesis.game
    if game.choice:
        ways = choices.guessed(search, hypothesis)
    elif game.shot:
        ways = _shifts(search, hypothesis)
    elif adding_up(game):
        ways = _battle_ended(search, hypothesis)
    elif owing(game):
        return lays(search, hypothesis, Origin.INFERRED, prices.UNSEEN)
    elif must_stay(game):
        ways = iter(stays(search, hypothesis))
    else:
        return None
    return (each for way in ways for each in settled(search, way))


def _shifts(search: Search, hypothesis: Hypothesis) -> Ways:
    game = hypothesis.game
    assert game.shot
    labels, name = game.book.shifts(game, game.shot), game.seats[game.shot.fighter.seat].name
    cost = prices.UNUSUAL + prices.one_of(len(labels))
    for label in labels:
        if moved := search.play(hypothesis, Shift(name, label), Origin.INFERRED, cost):
            yield moved


def _battle_ended(search: Search, hypothesis: Hypothesis) -> Ways:
    game = hypothesis.game
    assert game.battle
    gate, note = game.gate(game.battle.gate), hypothesis.note(game.battle.gate)
    stays_down = gate.card and (game.battle.denied or (ahead(game) is None and game.book.has_sudden_fury))
    cost = 0.0 if note.left or stays_down or not hypothesis.watched else prices.UNSEEN
    unnamed = not gate.card and faces.unlisted_left(game, gate.laid_by)
    if not gate.card:
        in_hand = note.left and (game.book.must_reveal or hypothesis.habits.reads_in_hand)
        turning = 0.0 if note.turned else prices.FACE_HIDDEN if in_hand else prices.UNSEEN
        # Where it need not be read, reading it and ending its battle are one move, like ending it unread.
        read = hypothesis if game.book.must_reveal else hypothesis.noting(gate.label, in_hand=False)
        yield from faces.revealed(search, read, gate, Origin.INFERRED, turning)
        unnamed &= not search.named(hypothesis, gate.label)
        if unnamed:
            turned = hypothesis if game.book.must_reveal else hypothesis.noting(gate.label, turned=True)
            yield from _either_won(search, turned, cost + turning)
        if game.book.must_reveal:
            return
        cost += prices.UNNOTICED if note.turned else 0.0
    if on_guesses(hypothesis):
        yield from _either_won(search, hypothesis, cost)
    elif ended := search.play(hypothesis, Resolve(), Origin.CAMERA if note.left else Origin.INFERRED, cost):
        yield ended


def _either_won(search: Search, hypothesis: Hypothesis, cost: float) -> Ways:
    """With its numbers unknown, only what happens next can tell who won the battle."""
    battle, sums = hypothesis.game.battle, hypothesis.game.sums
    assert battle
    assert sums
    for own, rival in (sums, sums[::-1]):
        upset = prices.winning(own.total - rival.total)
        if ended := search.play(hypothesis, Resolve(own.player), Origin.INFERRED, cost + upset):
            yield ended.noting(battle.gate, guessed_winner=True)
    if hypothesis.game.book.has_sudden_fury and not hypothesis.note(battle.gate).left:
        yield from _tied(search, hypothesis.paying(cost + prices.TIE - prices.UNSEEN * hypothesis.watched))


def _tied(search: Search, hypothesis: Hypothesis) -> Ways:
    """Sudden Fury, which the rules begin only from level totals on a card that is face up."""
    assert hypothesis.game.battle
    label, way = hypothesis.game.battle.gate, hypothesis
    if not way.game.gate(label).card:
        if not (
            way.note(label).turned and (blank := search.play(way, Reveal(label, UNNAMED), Origin.INFERRED))
        ):
            return
        way = blank
    assert way.game.sums
    own, rival = way.game.sums
    levelling = Adjust(own.player, rival.total - own.total, LEVELLING)
    moves: list[Move] = [levelling, Resolve()] if levelling.g else [Resolve()]
    for move in moves:
        if not (made := search.play(way, move, Origin.INFERRED)):
            return
        way = made
    yield way.noting(label, guessed_winner=True)


def lays(
    search: Search,
    hypothesis: Hypothesis,
    origin: Origin,
    cost: float,
    card: tuple[int, Point | None] | None = None,
    way: complex | None = None,
) -> Ways:
    """By each player who may lay now. `card` is its id and place, if it has been seen."""
    game = hypothesis.game
    seats, owed, label = layers(game), owing(game), new_label(game)
    each_lays_one = bool(owed) and game.book.lays_in_any_order(game)
    if each_lays_one:
        seats = [min(owed, key=lambda seat: _oddness(hypothesis, seat, way, card and card[1]))]
    for seat in seats:
        whose = hypothesis.arm(seat, way) + (0.0 if seat in owed else prices.EXTRA_CARD)
        price = cost + (0.0 if each_lays_one else whose + prices.OUT_OF_ORDER * (seat in owed[1:]))
        move = Lay(game.seats[seat].name, label)
        if made := search.play(hypothesis, move, origin, price, swappable=each_lays_one):
            if way and game.book.one_ball and seat not in made.habits.aims:
                made = made.with_habits(aims={**made.habits.aims, seat: prices.HINTED_AIM * way / abs(way)})
            yield from settled(search, made.tying(card[0], label, card[1]) if card else made)


def _oddness(hypothesis: Hypothesis, seat: int, way: complex | None, at: Point | None) -> float:
    """Players reach from their own side, and lay the opening cards farthest from themselves."""
    middle = field_middle(hypothesis)
    beyond = complex(*at) - middle if at and middle is not None else None
    return hypothesis.arm(seat, way) + 0.2 * hypothesis.arm(seat, beyond)


def field_middle(hypothesis: Hypothesis) -> complex | None:
    """Of the cards on the table, or else of the last few that were."""
    lying = [hypothesis.note(label) for label in hypothesis.lying.values()]
    notes = lying or list(hypothesis.notes.values())[-4:]
    places = [complex(*note.at) for note in notes if note.at]
    return sum(places) / len(places) if places else None


def balls(game: Game, seat: int) -> list[Bakugan]:
    """One stands for all those of which nothing is known."""
    held = rollable(game, seat)
    return [ball for ball in dict.fromkeys(held) if ball.colour or ball.g] + blanks(held)[:1]


def blanks(held: Iterable[Bakugan]) -> list[Bakugan]:
    return sorted((ball for ball in held if not (ball.colour or ball.g)), key=lambda ball: ball.name)


def as_seen(ball: Bakugan, colours: Mapping[str, float]) -> list[tuple[Bakugan, float]]:
    """A toy of unknown attribute as each that it may be, with the price of its being that one."""
    likely = [] if ball.colour else [each for each in Attribute if colours.get(each, 0) > _FAINT_COLOUR]
    return [(described(ball, each), prices.one_of(len(Attribute))) for each in likely] or [(ball, 0.0)]


def roll_of(
    game: Game, seat: int, ball: Bakugan, label: str | None, knocked: frozenset[str] = frozenset()
) -> Roll:
    player = game.seats[seat].player
    listed = ball in player.bakugan
    name, seen = (short_name(ball, player.bakugan), None) if listed else (ball.name, ball.attribute)
    return Roll(player.name, name, label, label in knocked, tuple(sorted(knocked - {label})), attribute=seen)


def miss_tells_nothing(game: Game) -> bool:
    """Whether the game is the same whichever ball missed."""
    return game.book.resting_pile == "hand" and not game.in_force


def knockable(game: Game) -> list[str]:
    """The gates that have a toy to be driven off."""
    in_fury = [game.battle.gate] if game.battle and game.battle.fury == (True,) else []
    return [*(gate.label for gate in game.field if gate.standing), *in_fury]


def misses(search: Search, hypothesis: Hypothesis, ahead: float = 0.0) -> Ways:
    """`ahead` is the least that the evidence will cost afterwards."""
    game = hypothesis.game
    if game.book.one_ball and not game.battle:
        return  # Whoever misses rolls again, so nothing would change.
    for seat in shooters(game):
        choice = balls(game, seat)[:1] if miss_tells_nothing(game) else balls(game, seat)
        cost = prices.UNSEEN_MISS + prices.one_of(len(choice))
        for ball in choice if search.affords(hypothesis, cost + ahead) else ():
            yield from make(search, hypothesis, roll_of(game, seat, ball, None), Origin.INFERRED, cost)


def stands(
    search: Search,
    hypothesis: Hypothesis,
    label: str,
    colours: Mapping[str, float],
    *,
    cost: float = 0.0,
    ahead: float = 0.0,
    knock: float = prices.UNSEEN_KNOCK,
) -> Ways:
    """`colours` are those of a toy found there. They only guide the search: the table will be paid for."""
    game = hypothesis.game
    if game.battle and label != game.battle.gate:
        return
    origin = Origin.CAMERA if colours else Origin.INFERRED
    for seat in shooters(game):
        choice = balls(game, seat)
        # A toy that is found there shows which roll it was, of all that might have gone unseen.
        price = cost + prices.UNSEEN + prices.one_of(2 if colours else 2 * len(choice) * len(game.field))
        for ball in (seen for each in choice for seen, _ in as_seen(each, colours)):
            for knocked, more in _knock_or_not(game, label, knock):
                if search.affords(hypothesis, price + more + ahead + prices.wrong_colour(ball, colours)):
                    yield from make(
                        search, hypothesis, roll_of(game, seat, ball, label, knocked), origin, price + more
                    )


def _knock_or_not(game: Game, label: str, cost: float) -> Iterator[tuple[frozenset[str], float]]:
    yield frozenset(), 0.0
    if game.book.has_ko(game) and label in knockable(game):
        yield frozenset([label]), cost


def towards_winning(search: Search, hypothesis: Hypothesis, label: str) -> Ways:
    """A move towards the gate being fought over or won, as its card suggests that it has been."""
    if (ways := onward(search, hypothesis)) is not None:
        yield from ways
        return
    yield from misses(search, hypothesis)
    yield from stands(search, hypothesis, label, {}, knock=prices.UNUSUAL)
