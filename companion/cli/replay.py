"""`bakuref replay`."""

from argparse import Namespace
from pathlib import Path

from companion.cli.output import warn
from companion.cli.referee import show_call, show_result
from companion.common.errors import InputError
from companion.history import History
from companion.history.report import Report, read_report
from companion.live.resuming import replay
from companion.match_file import Match
from companion.referee.evidence import Break, Seating, Sighting
from companion.referee.journal import Reread, Resumption
from companion.referee.journal_json import parse_lines
from companion.referee.referee import Referee
from companion.store import Store


def run(options: Namespace) -> None:
    report = read_report(options.what) if isinstance(options.what, Path) else _stored(options.what)
    unaided = (
        line
        for line in report.journal
        if isinstance(line.news, Sighting | Seating | Break | Reread | Resumption)
    )
    referee = Referee(report.match.start, attended=not options.unaided)
    for call in replay(referee, unaided if options.unaided else report.journal, str(options.what)):
        show_call(call, options.json)
    for call in referee.finish() if options.unaided else ():
        show_call(call, options.json)
    same = [entry.move for entry in referee.entries] == report.match.moves
    if not same:
        warn(["these moves are not those that the match was stored with"])
    show_result(referee, options.json, same_moves=same)


def _stored(number: int) -> Report:
    with Store.open_to_read() as store:
        history = History(store)
        match, journal = history.match(number), history.journal(number)
    if not journal:
        raise InputError(
            f"match {number} has no observations stored; `bakuref history {number}` shows its moves"
        )
    moves = [each.move for each in match.moves]
    return Report(Match(match.start, moves, [], []), parse_lines(journal, f"match {number}"))
