"""What FIELD=VALUE on the command line says of a piece."""

from typing import NamedTuple

from companion.collection import Collection
from companion.collection.columns import COLUMNS, column_named
from companion.collection.headings import OWN, WANTED
from companion.collection.labels import look_of
from companion.collection.own_columns import USUAL_HEADINGS
from companion.common.errors import InputError
from companion.common.typed_json import Node
from companion.rules.pieces import plain


class Typed(NamedTuple):
    cells: dict[str, str]
    own: dict[str, str]
    wanted: bool | None


def typed_fields(words: list[str], collection: Collection) -> Typed:
    """A column of one's own is marked the first time, so that a slip of the keyboard does not make one."""
    known = {plain(each): each for each in (*map(str, USUAL_HEADINGS), *collection.own_headings())}
    cells, own = dict[str, str](), dict[str, str]()
    for word in words:
        heading, equals, value = word.partition("=")
        key = plain(heading)
        if key.startswith(OWN.strip()):
            heading = heading.partition(":")[2].strip()
            table, name = own, known.get(plain(heading), heading)
        elif ours := WANTED if key == WANTED else column_named(heading):
            table, name = cells, ours * (ours != "id")
        else:
            table, name = own, known.get(key, "")
        if not (equals and name):
            raise InputError(
                f"{word!r:.60} is not FIELD=VALUE, with a field among {', '.join(COLUMNS[1:])}, {WANTED}; "
                "for a new column of your own, type my:NAME=VALUE"
            )
        if name in table:
            raise InputError(f"{name} is given twice; each command is for one piece")
        table[name] = value.strip()
    wanted = Node(cells.pop(WANTED) or "no", WANTED).flag() if WANTED in cells else None
    if wanted and cells.get("copies"):
        raise InputError("copies says how many are owned, so it cannot go with wanted; nothing was done")
    if (look := look_of(cells.get("attribute", ""))).cells and look.whole:
        cells = look.cells | cells | {"attribute": look.cells.get("attribute", "")}
    return Typed(cells, own, False if cells.get("copies") else wanted)
