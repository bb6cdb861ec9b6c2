"""Feeds each reader damaged files: `python -m tests.benchmarks fuzzing [CPU SECONDS EACH] [READER...]`."""

import io
import json
import os
import random
import re
import sqlite3
import sys
import time
import traceback
import zipfile
from collections import Counter
from contextlib import closing, redirect_stdout, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import openpyxl

from calibration.rig_file import read_rig
from calibration.view import View
from companion import catalogue, rules
from companion.backup import restore
from companion.catalogue.piece_json import PieceReader
from companion.cli.main import main
from companion.collection import Collection
from companion.collection.exchange import import_sheet
from companion.common.errors import InputError
from companion.common.typed_json import Node
from companion.history import History
from companion.match_file import read_match
from companion.store import Store
from companion.store.database import FILE

ROOT = Path(__file__).parents[2]
ODD = [
    None,
    True,
    0,
    -1,
    1.5,
    1e308,
    10**30,
    float("nan"),
    "",
    " ",
    "?",
    "\ud800",
    "\0",
    "²",
    "x" * 999,
    [],
    {},
    [[]],
]
WORDS = [
    *',;"\n\t\0#?-/[{}]<>:',
    "9" * 30,
    "1e999",
    "²",
    "é",
    "\ufeff",
    "Type",
    "Owned",
    "#",
    "deck: A",
    "pyrus",
    "gate",
]
OWN_SHEET = (
    "#,Bakugan,Type,Gs,Owned,HSP,Deck: Mia,Notes\n1,Gorem,Pyrus,450,yes,,x,mint\n2,Marsh,Gold Gate,,2,100,,\n"
)


def spliced(data, chance):
    """Bytes changed, cut, or copied from elsewhere in the file."""
    data = bytearray(data)
    for _ in range(chance.randint(1, 4)):
        at, other = (chance.randrange(len(data) + 1) for _ in range(2))
        pieces = (
            chance.randbytes(1),
            chance.choice(WORDS).encode(),
            data[other : other + chance.randrange(30)],
            b"",
        )
        data[at : at + chance.choice((0, 1, 1, 8))] = chance.choice(pieces)
    return bytes(data)


def reworded(text, chance):
    words = re.split(r"([,;\n ])", text)
    for _ in range(chance.randint(1, 3)):
        words[chance.randrange(len(words))] = chance.choice(chance.choice((words, WORDS)))
    return "".join(words)


def revalued(data, chance):
    """Still JSON, with a value or two swapped for odd ones or for each other."""
    top = [json.loads(data)]
    places, holders = [], [top]
    for holder in holders:
        for key in holder if isinstance(holder, dict) else range(len(holder)):
            places.append((holder, key))
            holders += [holder[key]] * isinstance(holder[key], dict | list)
    for holder, key in chance.choices(places, k=chance.randint(1, 2)):
        other, at = chance.choice(places)
        holder[key] = json.loads(json.dumps(chance.choice((chance.choice(ODD), other[at]))))
    return json.dumps(top[0]).encode()


def rezipped(data, change, chance, name=None):
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(out, "w") as new:
        name = name or chance.choice(old.namelist())
        for each in old.namelist():
            new.writestr(each, change(old.read(each), chance) if each == name else old.read(each))
    return out.getvalue()


def with_an_odd_cell(data, chance):
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as database:
        database.deserialize(data[:18] + b"\1\1" + data[20:])  # Memory has no write-ahead log.
        tables = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        (table,) = chance.choice(tables)
        (column,) = chance.choice(
            database.execute(f"SELECT name FROM pragma_table_info('{table}')").fetchall()
        )
        (old,) = chance.choice(database.execute(f"SELECT {column} FROM {table}").fetchall() or [(0,)])
        new = chance.choice([None, -1, 1e308, "", "x", b"\xff", "[]", "{}"])
        if str(old).startswith("{") and chance.random() < 0.7:
            new = revalued(old, chance).decode()
        with suppress(sqlite3.IntegrityError):
            database.execute(f"UPDATE {table} SET {column} = ? WHERE {column} = ?", (new, old))
        return database.serialize()


def sheet(path, chance):
    text = chance.choice(((ROOT / "docs/examples/collection.csv").read_text("utf-8"), OWN_SHEET))
    changed = reworded(text, chance)
    if (way := chance.random()) < 0.9:
        data = changed.encode(chance.choice(("utf-8", "utf-16", "cp1252")), "ignore")
        path.write_bytes(spliced(data, chance) if way < 0.4 else data)
    else:
        book = openpyxl.Workbook()
        for line in re.sub(r"[\0\t]", "", changed).splitlines():
            book.active.append(line.split(","))
        book.save(path)
        data = path.read_bytes()
        path.write_bytes(chance.choice((data, spliced(data, chance), rezipped(data, spliced, chance))))
    with Store.in_memory() as store:
        for _ in range(2):
            import_sheet(Collection(store), path)


def match(path, chance):
    data = chance.choice(
        [ROOT / "docs/examples/match.json", *sorted(ROOT.glob("tests/stored/*.json"))]
    ).read_bytes()
    path.write_bytes(chance.choice((spliced, revalued, revalued))(data, chance))
    read = read_match(path)
    game = read.start
    with suppress(rules.IllegalMoveError):
        for move in read.moves:
            game = rules.apply(game, move)


def rig(path, chance):
    data = chance.choice(sorted(ROOT.glob("tests/calibration/rig-v*.json"))).read_bytes()
    path.write_bytes(chance.choice((spliced, revalued))(data, chance))
    if (read := read_rig(path)).corners:
        View.of(read)


def effect(_, chance):
    written = "; ".join(
        chance.choices([card.effect for card in catalogue.cards() if card.effect], k=chance.randint(1, 2))
    )
    text = chance.choice(
        (reworded(written, chance), spliced(written.encode(), chance).decode(errors="replace"))
    )
    PieceReader().ability(Node({"name": "Odd", "effect": text}, "the card"))


def backup(path, chance):
    data, way = (ROOT / "tests/stored/backup-v1.zip").read_bytes(), chance.randrange(6)
    change, name = ((spliced, None), (scribbled, FILE), (with_an_odd_cell, FILE))[min(way, 2)]
    path.write_bytes(spliced(data, chance) if way == 5 else rezipped(data, change, chance, name))
    with TemporaryDirectory() as os.environ["BAKUREF_HOME"]:
        restore(path)
        with Store.open() as store:
            numbers = [str(each.number) for each in History(store).recent()]
        with redirect_stdout(io.StringIO()):
            for words in ("collection list", "collection deck", "history", "history players", "history toys"):
                assert main(words.split()) == 0, f"it was restored, and then `{words}` failed"
            main(["history", chance.choice(numbers or ["1"])])


def scribbled(data, chance):
    filled = [at for at in chance.sample(range(len(data)), 200) if data[at]]
    return data[: filled[0]] + chance.randbytes(1) + data[filled[0] + 1 :] if filled else data


READERS = {each.__name__: each for each in (sheet, match, rig, effect, backup)}


def fuzz(reader, seconds, first=0):
    """How many files were read, were refused, and crashed. A crash is printed once, with its seed."""
    counts, seen, until = Counter(read=0, refused=0, crashed=0), set(), time.process_time() + seconds
    with TemporaryDirectory() as folder:
        while not counts.total() or time.process_time() < until:
            seed = first + counts.total()
            try:
                reader(Path(folder) / "file", random.Random(seed))
            except InputError:
                counts["refused"] += 1
            except Exception as error:
                counts["crashed"] += 1
                if (place := str(traceback.extract_tb(error.__traceback__)[-1])) not in seen:
                    seen.add(place)
                    print(f"Seed {seed}:", *traceback.format_exception(error, limit=-3))
            else:
                counts["read"] += 1
    return counts


if __name__ == "__main__":
    results = []
    for name in sys.argv[2:] or READERS:
        results.append(fuzz(READERS[name], float(sys.argv[1]) if sys.argv[1:] else 300))
        print(
            "{0}: {read} read, {refused} refused, {crashed} crashed".format(name, **results[-1]), flush=True
        )
    sys.exit(any(each["crashed"] for each in results))
