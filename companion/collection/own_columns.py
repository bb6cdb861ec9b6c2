"""A collector's own columns, such as condition and price. They are text, and nothing is read into them."""

import re
import unicodedata
from collections.abc import Mapping
from typing import TypeAlias

from companion.common.errors import InputError
from companion.common.messages import say, say_as
from companion.rules.pieces import plain

Own: TypeAlias = Mapping[str, str]  # By heading, in the collector's order. None is blank.

USUAL_HEADINGS = (say_as("of a toy or a card", "Condition"), say("Price"), say("Notes"))
MOST_HEADINGS = 100
LONGEST_HEADING, LONGEST_CELL = 80, 4000
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff]")


class OwnColumnError(InputError):
    """A heading or a cell that is past its limit."""


def changed(own: Own, cells: Own) -> dict[str, str]:
    """A blank cell clears its column. A heading's letter case and spacing do not count."""
    after, spelt = dict(own), {plain(heading): heading for heading in own}
    for typed, cell in cells.items():
        heading, text = spelt.get(plain(typed)) or " ".join(_text(typed).split()), _text(cell)
        if not 0 < len(heading) <= LONGEST_HEADING:
            raise OwnColumnError(f"the heading {heading!r:.40} must have 1 to {LONGEST_HEADING} characters")
        if len(text) > LONGEST_CELL:
            raise OwnColumnError(f"what is under {heading!r} is past the limit of {LONGEST_CELL} characters")
        after[heading] = text
    return {heading: text for heading, text in after.items() if text}


def comparable(own: Own) -> frozenset[tuple[str, str]]:
    return frozenset((plain(heading), _text(cell)) for heading, cell in own.items() if cell)


def _text(typed: str) -> str:
    return _CONTROL.sub("", unicodedata.normalize("NFC", typed)).strip()
