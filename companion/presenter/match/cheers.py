"""Which sound and word greet a call."""

from collections.abc import Sequence

from companion.common.messages import say
from companion.live.session import State
from companion.presenter.headlines import against
from companion.presenter.sides import PlayerSide
from companion.presenter.views import Cheer, Tone
from companion.rules import Lay, Play, Reveal, Roll
from companion.rules.events import Event
from companion.rules.moves import Stay


def cheer_for(before: State, after: State, sides: Sequence[PlayerSide]) -> Cheer | None:
    if after.decided and not before.decided:
        return Cheer("fanfare")
    if {each.subject for each in after.questions} - {each.subject for each in before.questions}:
        return Cheer("ask")
    if len(after.entries) <= len(before.entries):
        return Cheer("undo") if after.entries != before.entries else None
    return _outcome(before, after, sides) or _move(after)


def _outcome(before: State, after: State, sides: Sequence[PlayerSide]) -> Cheer | None:
    was, game = before.game, after.game
    if game.battle:
        if game.battle.fury is not None and (not was.battle or was.battle.fury is None):
            return Cheer("battle", say("SUDDEN FURY!"), Tone.STOP)
        return None if was.battle else Cheer("battle")
    fought = len(game.comparisons) > len(was.comparisons)
    totals = against(sorted((each.total for each in game.comparisons[-1]), reverse=True)) if fought else ""
    for side, seat, earlier in zip(sides, game.seats, was.seats, strict=True):
        if len(seat.won_gates) > len(earlier.won_gates) or seat.rounds > earlier.rounds:
            how = Event.CRITICAL_KO() if game.brought(Event.CRITICAL_KO) else say("takes the card")
            word = say("{player} wins!", player=seat.name) if was.battle else seat.name
            return Cheer("won", word, side.tone, totals or how)
    return Cheer("won", totals) if fought else None


def _move(after: State) -> Cheer | None:
    move = after.entries[-1].move
    if isinstance(move, Roll):
        return Cheer("stand", say("STAND!"), Tone.GO) if move.gate else Cheer("miss", say("MISS"), Tone.STOP)
    if isinstance(move, Stay):
        return Cheer("stand", say("STAY!"))
    return Cheer("card") if isinstance(move, Lay | Reveal | Play) else None
