"""What follows from a move with no more evidence: a face already seen, a battle's end, a forced Stay."""

from companion.referee import prices
from companion.referee.evidence import Origin
from companion.referee.hypothesis import Hypothesis
from companion.referee.readings import choices, faces
from companion.referee.readings.reading import Ways
from companion.referee.search import Search
from companion.rules import Game, Move, Resolve, Stay
from companion.rules.flow.battling import adding_up
from companion.rules.flow.revealing import revealable
from companion.rules.flow.rolling import shooter


def make(search: Search, hypothesis: Hypothesis, move: Move, origin: Origin, cost: float = 0.0) -> Ways:
    if made := search.play(hypothesis, move, origin, cost):
        yield from settled(search, made)


def settled(search: Search, hypothesis: Hypothesis) -> Ways:
    hypothesis = _credited(choices.answered(search, hypothesis))
    ways = None if hypothesis.game.choice else _next(search, hypothesis)
    if ways is None:
        yield hypothesis
    for way in ways or ():
        yield from settled(search, way)


def must_stay(game: Game) -> bool:
    idle = game.book.has_stay and not game.battle and not game.seats[game.turn].hand
    return idle and shooter(game) is not None


def stays(search: Search, hypothesis: Hypothesis) -> list[Hypothesis]:
    """Stay is only spoken, but a player with nothing to shoot can do nothing else."""
    game = hypothesis.game
    labels = [gate.label for gate in game.field if gate.standing and gate.standing.seat == game.turn]
    moves = (Stay(game.seats[game.turn].name, label) for label in labels)
    made = (search.play(hypothesis, move, Origin.INFERRED, prices.one_of(len(labels))) for move in moves)
    return [each for each in made if each]


def on_guesses(hypothesis: Hypothesis) -> bool:
    """Whether the present battle's totals hold a number that nobody gave."""
    battle = hypothesis.game.battle
    if battle and hypothesis.guesses and not all(each.bakugan.g for each in battle.fighters):
        return True
    games = (link.before for link in hypothesis.guesses)
    return any(
        battle
        and game
        and game.battle
        and game.choice
        and game.battle.gate == battle.gate
        and not game.choice.options
        and hypothesis.hint(battle.gate, game.choice.column) is None
        for game in games
    )


def _next(search: Search, hypothesis: Hypothesis) -> list[Hypothesis] | None:
    game = hypothesis.game
    for gate in revealable(game):
        note = hypothesis.note(gate.label)
        recognised = bool(note.face and note.face.likely)
        if recognised or (note.turned and search.named(hypothesis, gate.label)):
            ways = list(faces.revealed(search, hypothesis, gate, Origin.CAMERA))
            if not search.named(hypothesis, gate.label) and faces.unlisted_left(game, gate.laid_by):
                ways.append(hypothesis.noting(gate.label, face=None).paying(prices.face(note.face, None)))
            return ways
    if game.battle and adding_up(game) and game.gate(game.battle.gate).card:
        note = hypothesis.note(game.battle.gate)
        if note.left and not note.in_hand and not on_guesses(hypothesis):
            resolved = search.play(hypothesis, Resolve(), Origin.CAMERA)
            return [resolved] if resolved else []
    return stays(search, hypothesis) if hypothesis.watched and must_stay(game) else None


def _credited(hypothesis: Hypothesis) -> Hypothesis:
    """A card is mostly picked up by whoever won it."""
    for label, way in hypothesis.habits.reaches:
        if not hypothesis.on_field(label):
            holder = hypothesis.holder(label)
            cost = 0.0 if holder is None else hypothesis.arm(holder, way)
            waiting = tuple(reach for reach in hypothesis.habits.reaches if reach != (label, way))
            hypothesis = hypothesis.paying(cost).with_habits(reaches=waiting)
    return hypothesis
