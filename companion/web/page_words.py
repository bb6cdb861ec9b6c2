"""The words of a page's script, in one language."""

import json
import re
from pathlib import Path

from companion.common.messages import Language

_SAID = re.compile(r'\bsay\(("(?:[^"\\]|\\.)*")')
_SAY = "const say = (english, fields) => WORDS[english].replace(/{(\\w+)}/g, (_, name) => fields[name]);"


def patterns_in(script: Path) -> list[str]:
    return [json.loads(each) for each in _SAID.findall(script.read_text("utf-8"))]


def words_script(script: Path, language: Language) -> str:
    """It defines `say`, which takes the same patterns as Python's."""
    words = json.dumps({each: language.gettext(each) for each in patterns_in(script)})
    return f"document.documentElement.lang = {json.dumps(language.code)};\nconst WORDS = {words};\n{_SAY}\n"
