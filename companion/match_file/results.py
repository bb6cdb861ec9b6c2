"""A game in words and figures, for programs and for people."""

from companion import rules
from companion.rules import Game, Move, Play, Reveal
from companion.rules.flow.battling import ahead
from companion.rules.flow.laying import owing
from companion.rules.state import Battle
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


def commentary(game: Game, move: Move) -> tuple[str, ...]:
    """What to say about the move that led to `game`."""
    changed = isinstance(move, Reveal | Play | rules.Adjust | rules.Amend | rules.Choose) and not game.choice
    return (*game.news, *game.chores * (not game.choice), *(map(str, game.sums or ()) if changed else ()))


def headline(game: Game) -> str:
    """Who has won, or else what the game is waiting for."""
    if names := rules.winners(game):
        together = "win!" if game.house.teams and len(names) == 2 else "share the win!"
        return f"{names[0]} wins!" if len(names) == 1 else f"{' and '.join(names)} {together}"
    if game.choice:
        return f"{game.seats[game.choice.seat].name}: {game.choice.prompt}"
    if game.over:
        return "Lay the captured cards face up on the field"
    if game.shot:
        return f"Move {game.whose(game.shot.fighter)} to another gate"
    if game.battle:
        return _in_battle(game, game.battle)
    if layers := owing(game):
        if game.last_roller is None and not game.book.one_ball:
            return (
                "Lay the opening cards"
                if game.rules is not rules.RuleSet.QUICK
                else "Lay one card in the centre"
            )
        everyone = len(layers) > 1 and not game.book.one_ball
        return "Each player lays a card" if everyone else f"{game.seats[layers[0]].name} lays a card"
    return f"{game.seats[game.turn].name}'s turn"


def _in_battle(game: Game, battle: Battle) -> str:
    name, gate = game.seats[game.turn].name, game.gate(battle.gate)
    if battle.fury is not None:
        return f"Sudden Fury! {name} shoots"
    if battle.to_shoot:
        return f"{name} shoots a second Bakugan"
    if not gate.card:
        owner = game.seats[gate.laid_by].name
        return "Battle! Turn the card over" if game.book.must_reveal else f"Battle! {owner} may open the gate"
    if (side := ahead(game)) is None:
        return f"A tie! Sudden Fury: {name} shoots" if game.rules is rules.RuleSet.ARENA else "A tie!"
    leader = game.seats[game.fighter(side).seat].name
    open_to_plays = any(
        game.seats[fighter.seat].abilities_in_hand or game.seats[fighter.seat].player.support
        for fighter in battle.fighters
    )
    if game.book.one_ball or (open_to_plays and battle.passes < 2):
        return f"{leader} is winning the battle"
    return f"{leader} wins the battle: take the card"


def score_sheet(game: Game) -> list[str]:
    ending = headline(game) if game.finished else f"Not finished. Next: {headline(game)}"
    if game.rules is rules.RuleSet.THREE_GATES:
        scores = [
            f"{s.player}: {', '.join(line.reason for line in s.lines) or 'nothing'} = {s.total}"
            for s in rules.scores(game)
        ]
    else:
        scores = list(map(str, rules.scores(game)))
    rounds = ", ".join(f"{seat.name} {seat.rounds}" for seat in game.seats)
    return [
        "",
        game.book.unit,
        *(f"  {each}" for each in scores),
        *[f"Rounds: {rounds}"] * game.book.one_ball,
        ending,
    ]
