"""The calls so far, to replay or to put right."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import accumulate

from companion import rules
from companion.common.messages import Words, joined, say, sentence, sentences
from companion.live import jobs
from companion.live.session import Job
from companion.presenter.match.moves import Moves, card_named
from companion.presenter.match.rolls import RollEntry
from companion.presenter.offers import Action, Offers, item
from companion.presenter.sheets import CallRow, Calls
from companion.presenter.views import Go, Place, Tone
from companion.referee.evidence import Origin
from companion.referee.hypothesis import Entry
from companion.rules import Choose, Move, Reveal, Roll
from companion.rules.moves import Stay

_ORIGINS = {Origin.CAMERA: "camera", Origin.MAT: "mat", Origin.TAP: "hand", Origin.INFERRED: "ask"}
_AT_A_TIME = 12


def replayer(moves: Moves, t: float, title: Words) -> Action | None:
    feed = moves.match.feed
    return partial(moves.screen.cue, Go(Place.REPLAY, title, t)) if feed and feed.clips.of(t) else None


class CallList:
    """Newest first."""

    def __init__(self, moves: Moves, entries: Sequence[Entry], do: Callable[[Job], object]) -> None:
        self._moves, self._entries, self._do, self._end = moves, entries, do, len(entries)
        self._games = list(
            accumulate((entry.move for entry in entries), rules.apply, initial=moves.match.start)
        )
        moves.screen.show(say("Which call was wrong?"), self._body)

    def _body(self, offers: Offers) -> Calls:
        first = max(self._end - _AT_A_TIME, 0)
        earlier = (
            offers("earlier", say("Earlier calls"), partial(self._turn, first), stays=True) if first else None
        )
        return Calls(
            tuple(self._row(offers, number) for number in reversed(range(first, self._end))), earlier
        )

    def _turn(self, end: int) -> None:
        self._end = end

    def _correct(self, number: int, move: Move | None) -> None:
        self._do(jobs.correct(self._entries[: number + 1], move))

    def _row(self, offers: Offers, number: int) -> CallRow:
        entry, asked = self._entries[number], self._games[number].choice
        said = sentences(self._games[number + 1].events)
        if asked and isinstance(entry.move, Choose):
            option = asked.option(entry.move.option)
            said = joined((asked.asks, sentence(option.label) if option else entry.move.option), " ")
        count, replay = number + 1, replayer(self._moves, entry.t, said)
        deeds = (
            ("replay", replay, Tone.PLAY, "play", say("Replay {call}", call=count)),
            ("change", self._editor(number), Tone.MAIN, "pencil", say("Change {call}", call=count)),
            ("drop", partial(self._correct, number, None), Tone.STOP, "bin", say("Drop {call}", call=count)),
        )
        buttons = tuple(
            offers(f"{id}/{count}", "", deed, stays=deed is replay, tone=tone, icon=icon, name=name)
            for id, deed, tone, icon, name in deeds
            if deed
        )
        return CallRow(_ORIGINS[entry.origin], said, buttons)

    def _editor(self, number: int) -> Action | None:
        entry, game = self._entries[number], self._games[number]
        moves = replace(self._moves, game=game, make=partial(self._correct, number))
        if isinstance(move := entry.move, Roll):
            return partial(RollEntry, moves, say("What did {player} roll?", player=move.player), move)
        if isinstance(move, Reveal):
            return partial(moves.enter, move.gate)
        if isinstance(move, Stay):
            stays = [item(f"gate/{e.gate}", card_named(e.gate), moves.maker(e)) for e in moves.offered(Stay)]
            return partial(moves.screen.menu, say("Where did {player} call Stay?", player=move.player), stays)

        def ask_again() -> None:
            self._correct(number, None)
            moves.enter(None)

        return ask_again if game.choice and entry.origin is Origin.TAP else None
