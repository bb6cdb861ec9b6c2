"""Taking up a stored match, and refereeing one again."""

import logging
from collections.abc import Iterable, Iterator

from companion.common.errors import InputError
from companion.history import MatchLog, StoredMatch
from companion.referee.evidence import Origin
from companion.referee.hypothesis import Entry
from companion.referee.journal import Line
from companion.referee.referee import Referee
from companion.referee.telling import Call
from companion.rules import IllegalMoveError

_log = logging.getLogger(__name__)


def replay(referee: Referee, lines: Iterable[Line], place: str) -> Iterator[Call]:
    """Raises InputError for a line whose moves the rules refuse."""
    for number, line in enumerate(lines, 1):
        referee.t = line.t
        try:
            yield from referee.take(line.news)
        except IllegalMoveError as error:
            raise InputError(f"{place}, line {number}: {error}") from None


def take_up(referee: Referee, match: StoredMatch, log: MatchLog) -> None:
    """With its doubts and the cards' places, if its journal leads to its moves. The moves are the match."""
    from companion.referee.journal_json import parse_lines  # Slow to load, and the app starts without it.

    list(match.games())  # Moves that cannot be played must be refused, not dropped and then saved over.
    try:
        list(replay(referee, parse_lines(log.journal, place := f"match {match.number}"), place))
    except InputError as error:
        _log.warning("A journal is not used: %s", error)
    except Exception:
        _log.exception("The journal of match %s could not be replayed", match.number)
    referee.journal = log.note
    if [entry.move for entry in referee.entries] != [each.move for each in match.moves]:
        referee.resume(Entry(each.move, Origin(each.origin)) for each in match.moves)
    referee.camera_gone()
