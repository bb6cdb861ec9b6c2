"""Taking the names of users' own files and folders out of text that is to be sent to someone."""

import re
import sys
from pathlib import Path

from companion.common.home import data_folder

_LEFT_OUT = "(a file's name is left out)"
# A name may hold spaces, commas and apostrophes, so all that lies between these goes with it.
_BETWEEN = re.compile(r'(: |")')
_ADDRESS_OR_OURS = re.compile(r"\b(?!file)[a-z]+://\S*|<\w+>\S*")
_PATH = re.compile(r"(?<!\d)[/\\]|[/\\](?!\d)|\w\.[a-z][a-z0-9]{1,3}\b(?![.(])", re.IGNORECASE)
_HEADING = re.compile(r"[\d: ,-]+ [A-Z]+ [\w.]+")  # Of an entry in the log.


def without_own_paths(line: str) -> str:
    """Paths in the data folder and in the program are kept, from there down."""
    known = {
        data_folder().absolute(): "<data>",
        Path(__file__).parents[2]: "<bakuref>",
        Path(sys.prefix): "<python>",
        Path(sys.base_prefix): "<python>",
    }
    # A system's Python may be in /usr, and a home folder holds much besides.
    for folder in sorted(known, key=lambda folder: -len(str(folder))):
        below = "" if known[folder] == "<data>" else r"(?=[/\\][^\"]*\.py\")"
        line = re.sub(rf"{re.escape(str(folder))}(?![^/\\:\s\"']){below}", known[folder], line)
    return "".join(_LEFT_OUT if _names_a_file(part) else part for part in _BETWEEN.split(line))


def _names_a_file(part: str) -> bool:
    return not _HEADING.fullmatch(part) and bool(_PATH.search(_ADDRESS_OR_OURS.sub("", part)))
