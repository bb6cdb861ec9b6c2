"""`bakuref report`."""

from argparse import Namespace

from companion.cli.output import show
from companion.history import History
from companion.history.report import write_report
from companion.store import Store


def run(options: Namespace) -> None:
    with Store.open_to_read() as store:
        history = History(store)
        match, journal = history.match(options.number), history.journal(options.number)
    write_report(options.out, match.start, (each.move for each in match.moves), journal)
    said = f"Wrote {options.out}. It has the players' names, and no picture. Nothing has been sent anywhere."
    show(options.json, {"file": str(options.out), "lines": len(journal)}, [said])
