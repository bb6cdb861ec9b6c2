"""Brings the languages' catalogues up to date with the source, and compiles them.

    python -m tests.translations

Whatever a catalogue then lacks is listed. tests/companion/test_languages.py fails until nothing is.
"""

import ast
import io
import json
import re
from pathlib import Path
from string import Formatter

from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from companion import catalogue
from companion.languages import DOMAIN, FOLDER, LANGUAGES
from companion.rules.effects.wording import CARD_TEXT, is_by_hand
from companion.web.page_words import patterns_in

ROOT = Path(__file__).parents[1]
PACKAGES = ("calibration", "companion", "firmware_bridge", "vision")
CODES = [code for code in LANGUAGES if code != "en"]
# How many of each one's first arguments are patterns, and whether a context comes before them.
CALLS = {"say": (1, 0), "pattern": (1, 0), "translatable": (1, 0), "counted": (2, 0), "say_as": (1, 1)}
_CALLING = re.compile(rf"\b({'|'.join(CALLS)})\(")


def fields_of(pattern):
    return {(name, spec, way) for _, name, spec, way in Formatter().parse(pattern) if name is not None}


def sources():
    return sorted(path for package in PACKAGES for path in (ROOT / package).rglob("*.py"))


def calls(path):
    """Each with its function's name, its context and its patterns."""
    text = path.read_text("utf-8")
    for node in ast.walk(ast.parse(text)) if _CALLING.search(text) else ():
        if isinstance(node, ast.Call) and (name := getattr(node.func, "id", "")) in CALLS:
            count, first = CALLS[name]
            given = node.args[: first + count]
            assert all(isinstance(e, ast.Constant) for e in given), (
                f"{path}:{node.lineno}: write the pattern out"
            )
            yield node, name, given[0].value if first else None, tuple(each.value for each in given[first:])


def template():
    """Every message that the product has."""
    found = Catalog()

    def add(patterns, path, context=None):
        id, place = patterns if len(patterns) > 1 else patterns[0], path.relative_to(ROOT).as_posix()
        known = found.get(id, context)
        assert not known or known.id == id, f"{place}: {id!r} is counted in one place and not in another"
        found.add(id, locations=[(place, None)], context=context)

    for path in sources():
        for _, _, context, patterns in sorted(calls(path), key=lambda call: call[0].lineno):
            add(patterns, path, context)
    for path in sorted((ROOT / "companion/web/pages").rglob("*.js")):
        for pattern in patterns_in(path):
            add([pattern], path)
    for card in catalogue.cards():
        for text in filter(None, (card.text * is_by_hand(card.effect), catalogue.doubt(card))):
            add([text], ROOT / "companion/catalogue", CARD_TEXT)
    return found


def po_file(code):
    return FOLDER / code / "LC_MESSAGES" / f"{DOMAIN}.po"


def read(code):
    if not po_file(code).exists():
        return Catalog(
            code, DOMAIN, project="Bakuref", header_comment=f"# Bakuref in {LANGUAGES[code]}.", fuzzy=False
        )
    with po_file(code).open("rb") as file:
        return read_po(file, code)


def compiled(messages):
    write_mo(file := io.BytesIO(), messages)
    return file.getvalue()


def lacking(messages):
    return [
        each.id
        for each in messages
        if each.id and not all(each.string if each.pluralizable else [each.string])
    ]


def main():
    wanted = template()
    for code in CODES:
        messages = read(code)
        messages.update(wanted, no_fuzzy_matching=True, update_creation_date=False)
        po_file(code).parent.mkdir(parents=True, exist_ok=True)
        with po_file(code).open("wb") as file:
            write_po(file, messages, width=110, ignore_obsolete=True, include_lineno=False)
        po_file(code).with_suffix(".mo").write_bytes(compiled(read(code)))
        for each in lacking(messages):
            print(f"{code} lacks {json.dumps(each, ensure_ascii=False)}")


if __name__ == "__main__":
    main()
