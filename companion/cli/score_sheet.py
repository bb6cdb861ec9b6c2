"""A game's scores for the terminal."""

from companion import rules
from companion.presenter.headlines import headline
from companion.rules import RuleSet
from companion.rules.state import Game


def score_sheet(game: Game) -> list[str]:
    scores = rules.scores(game)
    if game.rules is RuleSet.THREE_GATES:
        lines = [
            f"{s.player}: {', '.join(e.reason for e in s.lines) or 'nothing'} = {s.total}" for s in scores
        ]
    else:
        lines = list(map(str, scores))
    rounds = ", ".join(f"{seat.name} {seat.rounds}" for seat in game.seats)
    return [
        "",
        str(game.book.unit),
        *(f"  {each}" for each in lines),
        *[f"Rounds: {rounds}"] * game.book.one_ball,
        f"{'' if game.finished else 'Not finished. Next: '}{headline(game)}",
    ]
