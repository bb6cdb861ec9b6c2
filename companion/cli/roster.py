"""`bakuref roster`."""

from argparse import Namespace
from dataclasses import asdict

from companion.cli.output import show, warn
from companion.club import Roster
from companion.history import Standing
from companion.history.standings import record_words
from companion.rules.pieces import plain
from companion.store import Store


def run(options: Namespace) -> None:
    task = options.task
    # The app would remember its players under the old name.
    alone = task in ("rename", "merge")
    with Store.open_to_read() if task in ("list", "show") else Store.open(alone=alone) as store:
        roster = Roster(store)
        if task == "list":
            _list(roster, options)
        elif task == "add":
            for name in (member.name for member in roster.add_all(options.names)):
                show(options.json, {"player": name}, [f"{name} is in the roster."])
        elif task == "remove":
            roster.remove(options.name)
            show(options.json, {"removed": options.name}, [f"Removed {options.name}."])
        else:
            _show(roster, _changed(roster, options), options)


def _changed(roster: Roster, options: Namespace) -> str:
    name = roster.named(options.name).name
    if options.task in ("rename", "merge"):
        return (roster.rename if options.task == "rename" else roster.merge)(name, options.other).name
    if options.task == "deck":
        (roster.take_deck if options.remove else roster.give_deck)(name, options.deck)
    return name


def _fields(name: str, record: Standing) -> dict[str, object]:
    tally = {"won": record.wins, "drawn": record.draws, "lost": record.losses}
    return {"player": name, "elo": record.elo, **tally}


def _list(roster: Roster, options: Namespace) -> None:
    records = {plain(each.player): each for each in roster.standings()}
    if not (members := roster.members()):
        warn(["the roster is empty"])
    for name in sorted((each.name for each in members), key=plain):
        record = records.get(plain(name), Standing(name))
        show(options.json, _fields(name, record), [f"{record.elo:5} Elo  {name}: {record_words(record)}"])


def _show(roster: Roster, name: str, options: Namespace) -> None:
    record, rivals = roster.record(name), roster.rivalries(name)
    decks = [deck.name for deck in roster.decks(name)]
    lines = [
        f"{name}: {record_words(record)}, {record.elo} Elo",
        *(f"  Against {e.rival}: won {e.won}, drew {e.drawn}, lost {e.lost}" for e in rivals),
        *(f"  Deck: {deck}" for deck in decks),
    ]
    show(options.json, _fields(name, record) | {"rivals": list(map(asdict, rivals)), "decks": decks}, lines)
