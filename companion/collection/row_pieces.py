"""The piece that a row describes. What our columns cannot hold becomes the collector's own."""

import re

from companion import catalogue
from companion.catalogue.piece_json import UNKNOWN
from companion.collection.collection import Item
from companion.collection.columns import cells_of, columns_of, corrected, piece_from, sort_told
from companion.collection.labels import look_of
from companion.collection.sheet_rows import Row
from companion.collection.sorts import Sort
from companion.common.files import FileError
from companion.rules.effects.parser import LONGEST, EffectError, parse
from companion.rules.pieces import Piece

_NOTHING = re.compile(r"[-\N{EN DASH}\N{EM DASH}]+|n/?a|none", re.IGNORECASE)
_NOT_KNOWN = re.compile(
    r"\?+ ?(gs?)?|unknown|unk\.?|not known|tb[acd]|don.?t know|not sure|unsure", re.IGNORECASE
)
_MAY_BE_UNSAID = ("g", "attribute", "hsp", "number", "effect", "text", "kind", "hidden_g")
_ASKED_OF = {"g": Sort.BAKUGAN, "attribute": Sort.BAKUGAN, "text": Sort.GATE}  # In a game, if not known.
_LIKE_A_G = re.compile(r"[2-9]\d0|1\d\d0")


def new_piece(row: Row, warnings: list[str]) -> Piece:
    """Raises FileError, naming the row. It also leaves the row's cells as a piece would have them."""
    _tidy(row)
    _imply(row)
    if sort := sort_told(row.cells):
        _fit(row, sort, warnings)
    piece, more = piece_from(row.cells, row.place, whole=bool(row.id))
    warnings += more
    if sort is Sort.BAKUGAN and "g" not in row.cells:
        sheet = row.place.rpartition(", row")[0]
        warnings += [
            f"{sheet}: the toys have no G yet. If it is under {heading!r:.40}, head that column 'g'"
            for heading, cell in row.own.items()
            if _LIKE_A_G.fullmatch(cell)
        ]
    return piece


def corrected_piece(row: Row, item: Item, warnings: list[str]) -> Piece:
    """For a row with that item's id."""
    was = cells_of(item.piece)
    stored = {name: str(value) for name, value in was.items() if name in row.cells}
    if stored == {name: cell for name, cell in row.cells.items() if cell}:
        return item.piece
    if row.cells.get("sort") and sort_told(row.cells) not in (None, item.sort):
        raise FileError(f"{row.place}: {row.id} is the id of another sort of piece; leave a new one's blank")
    _tidy(row)
    # A slip in an effect that worked must not quietly turn it into prose.
    _fit(row, item.sort, warnings, prose="effect" not in was)
    stated = {name: cell for name, cell in row.cells.items() if cell or name not in ("sort", "name")}
    piece, more = corrected(item.piece, stated, row.place)
    warnings += more
    return piece


def _tidy(row: Row) -> None:
    for name in _MAY_BE_UNSAID:
        if cell := row.cells.get(name):
            if _NOT_KNOWN.fullmatch(cell):
                row.cells[name] = UNKNOWN * (name in _ASKED_OF)
            elif _NOTHING.fullmatch(cell):
                row.cells[name] = ""


def _imply(row: Row) -> None:
    """A tab called "Gate Cards" or "Pyrus" says what its rows leave out, and a toy's name may too."""
    cells, implied = row.cells, row.implied
    told = sort_told(cells)
    if "kind" in implied:
        cells |= {name: value for name, value in implied.items() if not cells.get(name)}
    elif told in (None, Sort.BAKUGAN):
        # An attribute alone does not outweigh a tab of cards.
        usable = implied if not (cells.get("g") or cells.get("sort")) else implied.keys() - {"sort"}
        cells |= {name: implied[name] for name in usable if not cells.get(name)}
    if sort_told(cells) not in (None, Sort.BAKUGAN):
        return
    words = cells.get("name", "").split()
    for at in range(int(not sort_told(cells)) if cells.get("attribute") else min(len(words), 4)):
        look, name = look_of(" ".join(words[:at])), " ".join(words[at:])
        if look.whole and _is_toy(name, surely=bool(at or row.cells.keys() & {"g", "attribute"})):
            cells |= look.cells | {"name": name, "sort": Sort.BAKUGAN.value}
            return


def _is_toy(name: str, *, surely: bool) -> bool:
    """Many Gate Cards have a toy's name."""
    wanted = name.casefold()
    if wanted not in (each.casefold() for each in catalogue.toy_names(name)[:9]):
        return False
    return surely or not any(card.name.casefold() == wanted for card in catalogue.cards())


def _fit(row: Row, sort: Sort, warnings: list[str], *, prose: bool = True) -> None:
    cells, ours = row.cells, columns_of(sort)
    for name, cell in list(cells.items()):
        if cell == UNKNOWN and _ASKED_OF.get(name, sort) is not sort:
            cells[name] = ""
        elif cell and (name not in ours or _is_theirs(name, cell)):
            row.keep(name, cells.pop(name))
    if prose and (effect := cells.get("effect")) and not _is_effect(effect):
        sheet = row.place.rpartition(", row")[0]
        warnings.append(
            f"{sheet}: an effect in prose is kept as the card's text, for players to apply by hand"
        )
        del cells["effect"]
        if cells.get("text", "").strip(UNKNOWN) or len(effect) > LONGEST:
            row.keep("effect", effect)
        else:
            cells["text"] = effect


def _is_theirs(name: str, cell: str) -> bool:
    """To collectors, doubles are spares."""
    spares, listed = name == "doubles" and cell.isdecimal(), name == "abilities" and not cell.startswith("[")
    return spares or listed or (name == "text" and len(cell) > LONGEST)


def _is_effect(cell: str) -> bool:
    try:
        parse("; ".join(filter(str.strip, cell.splitlines())))
    except EffectError:
        return False
    return True
