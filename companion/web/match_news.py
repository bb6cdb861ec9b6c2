"""The audience's view of a match, cut to what the scoreboard has room for."""

from collections.abc import Sequence

from companion.common.messages import Words, say, sentences
from companion.presenter.board import (
    BattleView,
    Board,
    GateView,
    LineView,
    RiderView,
    SeatView,
    ToyPlace,
    board_of,
    folded,
)
from companion.presenter.secrecy import AUDIENCE
from companion.rules import Game

_MOST_LINES = 7
_MOST_TOYS, _MOST_GATES = 9, 12
_ORDER = (ToyPlace.STANDING, ToyPlace.HAND, ToyPlace.USED)

Fields = dict[str, object]


def match_board(game: Game, *, in_doubt: bool = False, blind: bool = False) -> Fields:
    """It holds messages, for `as_json` to word."""
    board, lost = board_of(game, AUDIENCE), blind and not game.finished
    return {
        "rules": board.title,
        "unit": board.unit,
        "headline": board.headline,
        "news": sentences(AUDIENCE.news(game)[-2:]),
        "warning": say("This score rests on a guess")
        if in_doubt
        else say("The camera is lost")
        if lost
        else "",
        "finished": board.finished,
        "players": [_player(seat, seat.waited_on and not board.battle) for seat in board.seats],
        "field": [_gate(gate, board) for gate in board.field[:_MOST_GATES]],
        "battle": board.battle and _battle(board.battle, board),
    }


def _battle(battle: BattleView, board: Board) -> Fields:
    leading = (side for side, each in enumerate(battle.fighters) if each.leads and battle.gate.card)
    return {
        "gate": _gate(battle.gate, board),
        "ahead": next(leading, None),
        "fighters": [_toy(e.rider) | {"total": e.total, "lines": _lines(e.lines)} for e in battle.fighters],
    }


def _player(seat: SeatView, turn: bool) -> Fields:
    toys = [toy for place in _ORDER for toy in seat.toys if toy.place is place][:_MOST_TOYS]
    return {
        "name": seat.name,
        "score": seat.score,
        "lines": _lines(seat.lines),
        "share": seat.full and seat.score / seat.full,
        "rounds": seat.rounds,
        "toys": [{"attribute": e.attribute or None, "ready": e.place is not ToyPlace.USED} for e in toys],
        "turn": turn,
        "won": seat.won,
    }


def _lines(lines: Sequence[LineView]) -> list[tuple[Words, int]]:
    return [(each.words, each.amount) for each in folded(lines, _MOST_LINES)]


def _gate(gate: GateView, board: Board) -> Fields:
    fought_over = board.battle and board.battle.gate.label == gate.label
    return {
        "label": gate.label,
        "seat": gate.seat,
        "name": gate.card and gate.card.name,
        "standing": _toy(gate.riders[0]) if gate.riders and not fought_over else None,
    }


def _toy(rider: RiderView) -> Fields:
    return {"seat": rider.seat, "name": rider.name, "attribute": rider.attribute or None}
