"""A game's result as JSON."""

from companion import rules
from companion.rules import Game
from companion.rules.sums import Sum


def _working(sums: list[Sum] | tuple[Sum, Sum]) -> dict[str, object]:
    return {
        each.player: [{"for": line.reason, "points": line.amount} for line in each.lines] for each in sums
    }


def result(game: Game) -> dict[str, object]:
    scores = rules.scores(game)
    fields: dict[str, object] = {
        "finished": game.finished,
        "winners": rules.winners(game),
        "scores": {each.player: each.total for each in scores},
        "battles": [{"totals": {each.player: each.total for each in sums}} for sums in game.comparisons],
        "working": {"scores": _working(scores), "battles": [_working(sums) for sums in game.comparisons]},
    }
    return fields | (
        {"rounds": {seat.name: seat.rounds for seat in game.seats}} if game.book.one_ball else {}
    )
