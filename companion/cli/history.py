"""`bakuref history`."""

from argparse import Namespace

from companion.cli.output import ending_in, refuse_unused, show
from companion.club import Roster
from companion.formats.results import commentary, result, score_sheet
from companion.history import History, StoredMatch, Summary, toy_records
from companion.history.export import (
    Rows,
    match_rows,
    move_rows,
    player_rows,
    toy_rows,
    write_csv,
    write_match,
)
from companion.store import Store

_FOR_PEOPLE = 20


def run(options: Namespace) -> None:
    if options.what != "matches":
        refuse_unused(options, "last", "but with the list of matches")
    with Store.open_to_read() as store:
        history = History(store)
        if options.what == "matches":
            matches = history.recent(options.last or (None if options.json or options.out else _FOR_PEOPLE))
            rows, lines = match_rows(matches), [_summary(match) for match in matches]
        elif options.what == "players":
            rows = player_rows(ranked := Roster(store).standings())
            lines = [f"{s.elo:5} Elo  won {s.wins} of {s.played}  {s.player}" for s in ranked]
        elif options.what == "toys":
            rows = toy_rows(history)
            lines = [
                f"{t.stand_rate:4.0%}  stood {t.stands} of {t.rolls}  {t.player}'s {t.toy}"
                for t in toy_records(history)
            ]
        else:
            _one_match(history.match(options.what), options)
            return
    if options.out:
        write_csv(ending_in(options.out, ".csv"), rows)
    elif options.json:
        _print_rows(rows)
    else:
        show(False, {}, lines or ["Nothing yet: matches are kept as they are played in `bakuref play`."])


def _summary(match: Summary) -> str:
    scores = ", ".join(f"{each.player} {each.score}{' (won)' * each.won}" for each in match.results)
    return (
        f"{match.number:4}  {match.started:%Y-%m-%d %H:%M}  {match.rules.label}: {scores}"
        + " (not finished)" * (not match.finished)
    )


def _one_match(match: StoredMatch, options: Namespace) -> None:
    if options.out and ending_in(options.out, ".json", ".csv").suffix.lower() == ".json":
        write_match(options.out, match)
    elif options.out:
        write_csv(options.out, move_rows(match))
    else:
        games = list(match.games())
        if options.json:
            _print_rows(move_rows(match))
        said = [
            line
            for game, stored in zip(games, match.moves, strict=True)
            for line in commentary(game, stored.move)
        ]
        last = games[-1] if games else match.start
        show(options.json, result(last), [*said, *score_sheet(last)])


def _print_rows(rows: Rows) -> None:
    for row in rows.values:
        show(True, dict(zip(rows.columns, row, strict=True)), ())
