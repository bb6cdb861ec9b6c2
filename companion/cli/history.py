"""`bakuref history`."""

from argparse import Namespace

from companion.cli.output import ending_in, refuse_unused, show, show_rows
from companion.cli.score_sheet import score_sheet
from companion.history import History, StoredMatch, Summary
from companion.history.export import (
    match_rows,
    most_rolled,
    move_rows,
    player_rows,
    toy_rows,
    write_csv,
    write_match,
)
from companion.history.standings import standings
from companion.match_file.results import result
from companion.rules.commentary import commentary
from companion.store import Store

_FOR_PEOPLE = 20


def run(options: Namespace) -> None:
    if options.what != "matches":
        refuse_unused(options, "last", "but with the list of matches")
    with Store.open_to_read() as store:
        history = History(store)
        if options.what == "matches":
            matches = history.recent(options.last or (None if options.json or options.out else _FOR_PEOPLE))
            rows, lines = match_rows(matches), [_summary(match) for match in matches if not options.json]
        elif options.what == "players":
            rows = player_rows(ranked := standings(history.outcomes()))
            lines = [
                f"{s.elo:5} Elo  won {s.wins} of {s.played}{f', drew {s.draws}' * bool(s.draws)}  {s.player}"
                for s in ranked
            ]
        elif options.what == "toys":
            rows = toy_rows(toys := most_rolled(history))
            lines = [
                f"{t.stand_rate:4.0%}  stood {t.stands} of {t.rolls}  {t.player}'s {t.used.name}"
                for t in toys
            ]
        else:
            _one_match(history.match(options.what), history.summary(options.what), options)
            return
    if options.out:
        write_csv(ending_in(options.out, ".csv"), rows)
    elif options.json:
        show_rows(rows.columns, rows.values)
    else:
        show(False, {}, lines or ["Nothing yet: matches are kept as they are played in `bakuref play`."])


def _summary(match: Summary) -> str:
    return f"{match.number:4}  {match.started:%Y-%m-%d %H:%M}  {match.rules.label}: {_scores(match)}"


def _scores(match: Summary) -> str:
    scores = ", ".join(
        f"{each.player} {each.score}" + f" ({each.verdict})" * (each.player in match.winners)
        for each in match.results
    )
    notes = {"not finished": not match.finished, "typed in": match.typed, "taken back": match.taken_back}
    return scores + "".join(f" ({note})" for note, holds in notes.items() if holds)


def _one_match(match: StoredMatch, summary: Summary, options: Namespace) -> None:
    if options.out and ending_in(options.out, ".json", ".csv").suffix.lower() == ".json":
        write_match(options.out, match)
    elif options.out:
        write_csv(options.out, move_rows(match))
    else:
        games = list(match.games())
        if options.json:
            show_rows((rows := move_rows(match)).columns, rows.values)
        said = [
            line
            for game, stored in zip(games, match.moves, strict=True)
            for line in commentary(game, stored.move)
        ]
        last = games[-1] if games else match.start
        fields, sheet = result(last), score_sheet(last)
        if summary.typed or summary.taken_back:
            fields |= {"finished": True, "winners": summary.winners, "typed": summary.typed}
            fields |= {
                "scores": {e.player: e.score for e in summary.results},
                "taken_back": summary.taken_back,
            }
            sheet[-1] = f"At the club night: {_scores(summary)}"
        show(options.json, fields, [*map(str, said), *sheet])
