"""What a collector's words for a piece say: "Translucent Aquos", "Gold Gate Card" or "Battle Gear"."""

import re
import unicodedata
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from companion.collection.columns import ABILITY_KINDS, GATE_KINDS, sort_named
from companion.rules import Attribute, SupportKind, Treatment
from companion.rules.pieces import plain

_KINDS = {kind.replace("-", ""): str(kind) for kind in (*SupportKind, *GATE_KINDS, *ABILITY_KINDS)}
_FINISHES = {
    **{each.replace("-", ""): each for each in Treatment},
    **dict.fromkeys(("trans", "transparent", "seethrough"), Treatment.TRANSLUCENT),
    **dict.fromkeys(("pearlized", "pearlised", "pearlescent"), Treatment.PEARL),
    "mutation": Treatment.BAKUMUTATION,
}
_OTHER_FINISH = re.compile("(baku)?(bronze|camo|chrome|crystal|frost|glow|metallic|stealth|steel)|heavymetal")
_NO_FINISH = ("normal", "standard", "regular", "plain", "solid", "none", "no")


class Look(NamedTuple):
    cells: dict[str, str]  # Its attribute, its treatment, both or neither.
    whole: bool  # Whether those say all that the words do.


@lru_cache(1024)
def look_of(words: str) -> Look:
    """Of several attributes or finishes, the first is taken."""
    left, cells, whole = (
        re.findall(r"\w+", plain(unicodedata.normalize("NFKC", words[:200]))),
        dict[str, str](),
        True,
    )
    while left:
        pair, single = _said("".join(left[:2])), _said(left[0])
        column, value, exactly = pair or single or ("", "", left[0] in _NO_FINISH)
        whole &= exactly and (not column or cells.get(column, value) == value)
        cells |= {column: cells.get(column, value)} if column else {}
        del left[: 2 if pair else 1]
    return Look(cells, whole)


def labelled(label: str) -> dict[str, str]:
    """The cells that it stands for. Empty unless all of it is understood."""
    words = plain(label)
    if (look := look_of(words)).cells and look.whole:
        return dict(look.cells)
    if sort := sort_named(words):
        return {"sort": sort.value}
    if kind := _KINDS.get(re.sub(r"^bakugan |[\s-]+|s$", "", words)):
        return {"kind": kind}
    first, _, rest = words.partition(" ")
    if not (sort := sort_named(rest)):
        return {}
    return (labelled(first) or ({"kind": first} if sort.is_card else {})) | {"sort": sort.value}


def _said(word: str) -> tuple[str, str, bool] | None:
    with suppress(ValueError):
        return "attribute", Attribute.named(word).value, True
    if word in _FINISHES:
        return "treatment", _FINISHES[word].value, True
    return ("treatment", Treatment.OTHER.value, False) if _OTHER_FINISH.fullmatch(word) else None
