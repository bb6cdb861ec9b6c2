"""What a page's scripts are given first: their words in one language, and the icons."""

import json
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from companion.common.messages import Language
from companion.languages import LANGUAGES

KIT = Path(__file__).parents[1] / "ui" / "kit"
_SAID = re.compile(r'\bsay\(("(?:[^"\\]|\\.)*")')
_SAY = "const say = (english, fields) => WORDS[english].replace(/{(\\w+)}/g, (_, name) => fields[name]);"


def patterns_in(script: Path) -> list[str]:
    return [json.loads(each) for each in _SAID.findall(script.read_text("utf-8"))]


def words_script(scripts: Iterable[Path], language: Language) -> str:
    """It defines `say`, which takes the same patterns as Python's."""
    words = {each: language.gettext(each) for script in scripts for each in patterns_in(script)}
    given = {"WORDS": words, "LANGUAGES": LANGUAGES, "GLYPHS": _glyphs()}
    lines = (f"const {name} = {json.dumps(value)};" for name, value in given.items())
    return "\n".join([f"document.documentElement.lang = {json.dumps(language.code)};", *lines, _SAY, ""])


@cache
def _glyphs() -> dict[str, str]:
    listed = (line.split() for line in (KIT / "fonts" / "icons.txt").read_text("utf-8").splitlines())
    return {words[2]: chr(int(words[0], 16)) for words in listed if words[0] != "#"}
