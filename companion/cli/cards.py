"""`bakuref cards`."""

import textwrap
from argparse import Namespace

from companion import catalogue
from companion.catalogue.piece_json import piece_fields
from companion.cli.output import show, warn
from companion.rules import Attribute, GateCard

_WIDTH = 100


def run(options: Namespace) -> None:
    words = " ".join(options.words)
    if not (found := catalogue.search(words)):
        warn([f"no card in the catalogue mentions {words!r}"])
    for card in found:
        fields = {key: value for key, value in piece_fields(card).items() if key != "catalogue"}
        sort = {"sort": "gate" if isinstance(card, GateCard) else "ability"}
        doubt = {"doubt": catalogue.doubt(card)} if catalogue.doubt(card) else {}
        show(
            options.json,
            fields | sort | {"automatic": catalogue.is_automatic(card)} | doubt,
            _described(card),
        )


def _described(card: catalogue.Card) -> list[str]:
    gate = card if isinstance(card, GateCard) else None
    title = f"{card.number:<14}{card.name} ({card.kind} {'gate' if gate else 'ability'}"
    bonuses = {column: f"{card.bonus[column]:+}" for column in card.bonus} | dict.fromkeys(
        gate.unknown if gate else (), "?"
    )
    details = [
        ", ".join(f"{column.title()} {bonuses[column]}" for column in Attribute if column in bonuses),
        f"A {gate.doubles} gets its bonus twice." if gate and gate.doubles else "",
        card.text if catalogue.is_automatic(card) else f"By hand: {card.text}",
        catalogue.doubt(card),
    ]
    indented = (
        textwrap.fill(text, _WIDTH, initial_indent=" " * 14, subsequent_indent=" " * 14)
        for text in details
        if text
    )
    return [title + (f", {gate.hsp} HSP)" if gate and gate.hsp else ")"), *indented]
