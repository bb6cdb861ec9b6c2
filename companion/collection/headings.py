"""What the columns of a collector's own sheet mean."""

import re
from collections.abc import Sequence
from itertools import count

from companion.collection.columns import column_named, heading_key
from companion.collection.holding import holding
from companion.common.files import FileError
from companion.common.spreadsheet import Sheet
from companion.rules import Attribute
from companion.rules.pieces import plain

DECK, OWN = "deck: ", "my: "  # Each is followed by a name. The second marks a column as the collector's own.
OWNED = "owned"  # Yes, no, or how many.
STATUS = "status"  # As OWNED, among words of the collector's own.
WANTED, SOLD = "wanted", "sold"
LABEL = "label"  # Such as Type, where each cell says a sort, an attribute, a kind or a treatment.

_SPECIAL = {
    **dict.fromkeys(
        ("owned", "own", "have", "have_it", "got", "got_it", "in_collection", "collected"), OWNED
    ),
    **dict.fromkeys(("want", "wanted", "wants", "wish", "wishlist", "wish_list", "need", "needed"), WANTED),
    **dict.fromkeys(("type", "category", "card_type", "bakugan_type"), LABEL),
}
_OF_A_NUMBER = ("#", "no", "no.", "nr", "num", "number")
# These count only where no other heading means the same.
_LOOSELY = {
    **dict.fromkeys(
        ("bakugan", "bakugan_name", "toy", "figure", "character", "card", "item", "title"), "name"
    ),
    **dict.fromkeys(("toy_name", "item_name", "piece"), "name"),
    **dict.fromkeys(("element", "faction", "attr", "att"), "attribute"),
    **dict.fromkeys(("gp", "g's", "g_level", "g_value", "g_rating", "base_g", "base_gs", "gforce"), "g"),
    **dict.fromkeys(("how_many", "number_owned", "#_owned", "qty_owned", "quantity_owned"), "copies"),
    **{
        f"{of}_{no}": "number"
        for of in ("card", "collector", "collectors", "collector's")
        for no in _OF_A_NUMBER
    },
    **dict.fromkeys(("holosector_points", "hsp_value"), "hsp"),
}
# Of two of these that mean the same, the second is the collector's own.
_AT_A_PINCH = {
    **dict.fromkeys((*(f"set_{no}" for no in _OF_A_NUMBER), "card_id", "card_code"), "number"),
    **dict.fromkeys(
        ("card_text", "rules_text", "ability_text", "effect_text", "card_effect", "ability"), "text"
    ),
    **dict.fromkeys(("description", "effects", "what_it_does"), "text"),
    **dict.fromkeys(("finish", "special_treatment", "special_finish"), "treatment"),
    **dict.fromkeys(("status", "ownership", "collection_status", "have/want", "own/want"), STATUS),
    **dict.fromkeys(("sold", "traded"), SOLD),
}
_COUNTING = ("", "#", "no", "no.", "nr", "number", "row", "index", "line")
_ROW_NUMBER = re.compile(r"\d{1,5}\.?")


def rank(row: Sequence[str]) -> int:
    """For finding the row of headings. A title may be the same word as one, but not as several."""
    sure = [_meaning(cell) for cell in row]
    known = [meaning or _loosely(cell) for cell, meaning in zip(row, sure, strict=True)]
    # A row of pieces may say "Bakugan", "Pyrus" and "Owned", which are headings too.
    weight = sum(1 if meaning in (*Attribute, OWNED, WANTED) else 2 for meaning in sure if meaning)
    known += ["number" for cell in row if _AT_A_PINCH.get(_key(cell)) == "number"]
    points = weight + len(set(known) - {None})
    # One such word alone is a title, and among others it heads a list.
    words = sum(cell[:1].isalpha() for cell in row)
    return points if (points > 1 or words > 1) and {"name", "number"} & set(known) else 0


def meanings(sheet: Sheet, warnings: list[str]) -> list[tuple[str | None, str]]:
    """For each column, what it is to us, if anything; and its heading as a collector's own, if it is kept."""
    width = max([len(sheet.headings), *(len(row) for _, row in sheet.rows)])
    headings = sheet.headings + [""] * (width - len(sheet.headings))
    cells = [[row[n] for _, row in sheet.rows if len(row) > n and row[n]] for n in range(width)]
    numbering = [
        _loosely(h) == "number" and _is_own_numbering(sheet, h, c, warnings)
        for h, c in zip(headings, cells, strict=True)
    ]
    found = [None if own else _meaning(heading) for heading, own in zip(headings, numbering, strict=True)]
    loose = [None if own else _loosely(heading) for heading, own in zip(headings, numbering, strict=True)]
    found = [each or (None if other in found else other) for each, other in zip(found, loose, strict=True)]
    _refuse_twins(sheet, found)
    for n, heading in enumerate(headings):
        meaning = _AT_A_PINCH.get(_key(heading))
        if not found[n] and meaning not in found and (meaning != STATUS or any(map(holding, cells[n]))):
            found[n] = meaning
    own = _own_headings(headings, found)
    return [
        (
            None if (each or "").startswith(OWN) else each,
            "" if _counts_rows(headings[n], cells[n]) else own[n],
        )
        for n, each in enumerate(found)
    ]


def exported_heading(own: str) -> str:
    """One that would be read as something else is marked."""
    ours = _loosely(own) or _key(own) in (*_AT_A_PINCH, *_COUNTING)
    return OWN + own if ours else own


def _key(heading: str) -> str:
    return heading_key(re.sub(r"\s*[(\[].{0,30}[)\]]$|[:?*]$", "", heading[:100]))


def _meaning(heading: str) -> str | None:
    if marked := re.fullmatch(r"(deck|my) ?: *(.+)", heading, re.IGNORECASE):
        return f"{marked[1].lower()}: {marked[2]}"
    return _SPECIAL.get(heading_key(heading[:100])) or column_named(heading[:100])


def _loosely(heading: str) -> str | None:
    """Also one with a remark, such as "G-Power (base)" or "Owned?"."""
    return _LOOSELY.get(key := _key(heading)) or _meaning(heading) or _meaning(key)


def _own_headings(headings: Sequence[str], found: Sequence[str | None]) -> dict[int, str]:
    """No two alike, and none blank. The collector's own columns have first choice."""
    named, taken = dict[int, str](), set[str]()
    for n in sorted(range(len(headings)), key=lambda n: not (found[n] or OWN).startswith(OWN)):
        marked = (meaning := found[n] or "").startswith(OWN)
        name = meaning.removeprefix(OWN) if marked else headings[n] or f"Column {n + 1}"
        names = (f"{name} ({more})" if more > 1 else name for more in count(1))
        named[n] = next(each for each in names if plain(each) not in taken)
        taken.add(plain(named[n]))
    return named


def _counts_rows(heading: str, cells: Sequence[str]) -> bool:
    if _key(heading) not in _COUNTING or not all(
        map(_ROW_NUMBER.fullmatch, bare := [c for c in cells if c[0].isdigit()])
    ):
        return False
    numbers = sorted(int(cell.rstrip(".")) for cell in bare)
    return (
        len(bare) >= max(len(cells) - 1, 1) and numbers[0] <= 1 and numbers[-1] - numbers[0] == len(bare) - 1
    )


def _is_own_numbering(sheet: Sheet, heading: str, cells: Sequence[str], warnings: list[str]) -> bool:
    """A card's own number is never a bare one, so a column of those under '#' or 'No.' numbers the rows."""
    numbered = [cell for cell in cells if re.search(r"\d", cell)]
    bare = [cell for cell in numbered if _ROW_NUMBER.fullmatch(cell)]
    if _key(heading) not in _COUNTING or not bare:
        return False
    if _key(heading) == "number":
        return _counts_rows(heading, cells)
    if len(bare) < len(numbered):
        warnings.append(
            f"{sheet.place}: the column {heading!r} may hold row numbers or card numbers, and is read as card"
            " numbers; head it 'row' or 'card number'"
        )
    return bare == numbered


def _refuse_twins(sheet: Sheet, found: list[str | None]) -> None:
    first: dict[str, int] = {}
    for n, meaning in enumerate(found):
        if meaning and meaning != LABEL and (other := first.setdefault(plain(meaning), n)) != n:
            both = f"{sheet.headings[other]!r:.40} and {sheet.headings[n]!r:.40}"
            raise FileError(f"{sheet.place}: two columns both mean {meaning!r}: {both}; remove or rename one")
