"""Keeping the passwords in cameras' addresses out of messages, logs and backups."""

import re

_HIDDEN = "***"
# Makers call a password anything (pwd, loginpas, auth, token), so every other setting's value is hidden.
_HARMLESS = (
    "action|camera|channel|ch|compression|fps|profile|proto|quality|resolution|src|stream|subtype|unicast"
)
_SETTING = re.compile(
    rf"(?<![a-z])(?:{_HARMLESS})=[^&;?_/=]*+(?!=)|(=).*?(?=[&;_/](?:{_HARMLESS})=|\Z)", re.I | re.S
)
_SCHEME = re.compile(r"\W*[a-z][a-z0-9+.-]{0,15}(?:://|:/|//)", re.I)
_NUMERIC_HOST = r"(?:(?:\d{1,3}\.){3}\d{1,3}|localhost|\[[\w:]+\])"
_THEN_SETTING = r"[/?][^@=]*="
_SURELY_NO_LOGIN = re.compile(rf"(?:{_NUMERIC_HOST}(?::\d+)?|[\w.-]+){_THEN_SETTING}")
_PERHAPS_NO_LOGIN = re.compile(rf"[\w.-]+:\d+{_THEN_SETTING}")
_LOGIN = re.compile(rf".*?@(?={_NUMERIC_HOST}(?:[:/?]|\Z))", re.S)
_ADDRESS = re.compile(
    r"://|(?:https?|rtsps?):/|^[^:@]*:(?![\\/])[^@]*@|(?:pass(?:word|wd)?|pwd|loginpas|token|auth)=", re.I
)
# A password may hold spaces, so a word that begins a login runs on to its last @.
_WORD = re.compile(r"\S*://[^\s/:@]+:(?:(?!://).){0,100}@\S*|\S+")


def is_address(text: str) -> bool:
    """Also one that was typed without its http://."""
    return bool(_ADDRESS.search(text) or re.match(r"\s*(\d{1,3}\.){3}\d{1,3}([:/?]|$)", text))


def without_password(address: str) -> str:
    """The same address, if it has none."""
    scheme = found[0] if (found := _SCHEME.match(address)) else ""
    rest = address.removeprefix(scheme)
    # A password may itself hold an @, a slash, a question mark or an equals sign.
    if "@" in rest and not _SURELY_NO_LOGIN.match(rest):
        if login := _LOGIN.match(rest):
            rest = rest[login.end() :]
        elif _PERHAPS_NO_LOGIN.match(rest) or re.search(f"@[^@]*{_THEN_SETTING}.*@", rest):
            return scheme + _HIDDEN  # Either side of the last @ may be a password.
        else:
            rest = rest.rpartition("@")[2]
    return scheme + _SETTING.sub(lambda setting: f"={_HIDDEN}" if setting[1] else setting[0], rest)


def without_passwords(text: str) -> str:
    """Any text, which may quote addresses."""
    return _WORD.sub(lambda word: without_password(word[0]) if is_address(word[0]) else word[0], text)
