"""`bakuref stats`."""

from argparse import Namespace
from collections.abc import Mapping
from typing import Any

from companion.cli.output import ending_in, refuse_unused, show, show_all, warn
from companion.club import Roster
from companion.history import History
from companion.history.export import statistics_rows, write_csv
from companion.history.statistics import By
from companion.store import Store


def run(options: Namespace) -> None:
    if (by := By(options.what)) is By.SET:
        refuse_unused(options, "player", "with sets, since the collection is everyone's")
    path = options.out and ending_in(options.out, ".csv")
    with Store.open_to_read() as store:
        player = options.player and Roster(store).named(options.player).name
        history = History(store)
        if by in (By.CARD, By.DECK, By.RIVAL):
            history.tally_old_matches()
        rows = statistics_rows(history, by, player)
    if path:
        write_csv(path, rows)
        show(options.json, {"file": str(path), "rows": len(rows.values)}, [f"Wrote {path}."])
        return
    if not rows.values:
        warn(["nothing yet: statistics come from finished games"])
    objects = [dict(zip(rows.columns, row, strict=True)) for row in rows.values]
    show_all(options.json, objects, (_line(by, each) for each in objects))


def _line(by: By, row: Mapping[str, Any]) -> str:
    if by is By.SET:
        wanted = f", {row['wanted']} wanted" * bool(row["wanted"])
        return f"{row['share']:4.0%}  set {row['set']}: {row['owned']} of {row['size']} owned{wanted}"
    if by is By.RATING:
        return f"{row['played'][:10]}  {row['elo']:5} Elo  {row['player']} {row['result']}"
    name = {By.RIVAL: f"{row['player']} against {row['name']}"}.get(by, f"{row['player']}'s {row['name']}")
    which = " ".join(str(each) for each in (row.get("attribute"), row.get("g"), row.get("number")) if each)
    drew = f", drew {row['drawn']}" * bool(row["drawn"])
    stood = f"; stood {row['stands']} of {row['rolls']} ({row['stand_rate']:.0%})" if row["rolls"] else ""
    won = f"won {row['won']} of {row['games']} ({row['win_rate']:.0%}){drew}"
    return f"{name}{f' ({which})' * bool(which)}: {won}{stood}"
