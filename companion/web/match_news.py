"""What the scoreboard is told of a match: only what anyone who stands by the table can see."""

from companion import rules
from companion.match_file.results import headline
from companion.rules import Game, RuleSet
from companion.rules.books.life_gauge import FULL_GAUGE
from companion.rules.books.three_gates import gates_to_win
from companion.rules.flow.battling import ahead
from companion.rules.state import Battle, Fighter, Gate
from companion.rules.sums import on_screen

_MOST_LINES = 7
_MOST_TOYS, _MOST_GATES = 9, 12

Fields = dict[str, object]


def match_board(game: Game, *, in_doubt: bool = False) -> Fields:
    news = "" if game.choice else ". ".join(game.news[-2:])
    return {
        "rules": game.rules.label,
        "unit": game.book.unit,
        # A choice's wording may tell of a card that has not been shown.
        "headline": f"{game.seats[game.choice.seat].name} is choosing" if game.choice else headline(game),
        "news": "This score rests on a guess" if in_doubt else news,
        "finished": game.finished,
        "players": [_player(game, seat) for seat in range(len(game.seats))],
        "field": [_gate(gate) for gate in game.field[:_MOST_GATES]],
        "battle": game.battle and _battle(game, game.battle),
    }


def _battle(game: Game, battle: Battle) -> Fields:
    """A total means nothing until its toy's G has been given."""
    gate, known = game.gate(battle.gate), [bool(each.bakugan.g) for each in battle.fighters]
    return {
        "gate": _gate(gate),
        "ahead": ahead(game) if gate.card and all(known) else None,
        "fighters": [
            _toy(fighter)
            | {"total": sum_.total if sure else None, "lines": on_screen(sum_.lines * sure, _MOST_LINES)}
            for fighter, sum_, sure in zip(battle.fighters, game.sums or (), known, strict=False)
        ],
    }


def _player(game: Game, number: int) -> Fields:
    seat, score = game.seats[number], rules.scores(game)[number]
    out = [ball for fighter in game.on_field(number) for ball in fighter.balls]
    toys = [(ball, True) for ball in (*out, *seat.hand)] + [(ball, False) for ball in seat.used]
    full = {RuleSet.LIFE_GAUGE: FULL_GAUGE, RuleSet.THREE_GATES: gates_to_win(game.house)}.get(game.rules)
    return {
        "name": seat.name,
        "score": score.total,
        "lines": on_screen(score.lines, _MOST_LINES),
        "share": full and score.total / full,
        "rounds": seat.rounds if game.house.best_of_three else 0,
        # A closed ball shows its colour, and keeps its name and its G to itself.
        "toys": [{"attribute": ball.colour, "ready": ready} for ball, ready in toys[:_MOST_TOYS]],
        "turn": number == game.turn and not (game.over or game.battle),
        "won": seat.name in rules.winners(game),
    }


def _gate(gate: Gate) -> Fields:
    return {
        "label": gate.label,
        "seat": gate.laid_by,
        "name": gate.card and gate.card.name,
        "standing": gate.standing and _toy(gate.standing),
    }


def _toy(fighter: Fighter) -> Fields:
    ball = fighter.bakugan
    return {"seat": fighter.seat, "name": ball.label, "attribute": ball.colour and fighter.attribute}
