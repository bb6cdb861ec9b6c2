"""What every screen is given, and what it sends back. All of it is plain data: see `plain_data`."""

from dataclasses import dataclass
from enum import StrEnum
from typing import TypeAlias

from companion.common.messages import Words

Value: TypeAlias = int | str | tuple[float, float] | None


class Tone(StrEnum):
    """What a control's colour means."""

    PLAIN = "plain"
    MAIN = "main"  # The thing to do now, or the one that is chosen.
    GO = "go"
    STOP = "stop"
    PLAY = "play"
    QUIET = "quiet"


@dataclass(frozen=True)
class Control:
    """Something to tap, which sends the command `id`."""

    id: str
    label: Words
    enabled: bool = True
    name: Words = ""  # What it is called, where its label does not say.
    note: Words = ""
    icon: str = ""
    badge: str = ""  # An attribute, or "unknown".
    tone: str = Tone.PLAIN  # Or a card's colour, such as "gold", or a player's, as "#rrggbb".
    lit: bool = False  # Of a switch: that it is on.


@dataclass(frozen=True)
class Command:
    """It counts only in the view with that `number`, so that nothing is ever done twice or by surprise."""

    id: str
    number: int
    value: Value = None


@dataclass(frozen=True)
class SheetView:
    """It lies over the page, and has one of the bodies in `sheets`. The command `CLOSE` takes it away."""

    key: int  # The same for as long as it is open.
    title: Words
    body: object


CLOSE = "sheet/close"


@dataclass(frozen=True)
class View:
    """Only the page and the last of its `sheets` take commands."""

    number: int
    page: object
    sheets: tuple[SheetView, ...]


@dataclass(frozen=True)
class Toast:
    words: Words


@dataclass(frozen=True)
class Cheer:
    """The sound and the word that greet a call. Neither takes a tap nor holds anything up."""

    sound: str
    word: Words = ""
    tone: str = Tone.MAIN
    below: Words = ""


@dataclass(frozen=True)
class Hush:
    """What the caller is saying is out of date."""


class Place(StrEnum):
    """What each kind of screen has a way of its own to show, or may lack."""

    HOME = "home"
    SETTINGS = "settings"
    CAMERA = "camera"
    CREST = "crest"  # Of the player named in the `title`.
    REPLAY = "replay"  # Of the call at `t`.
    REPORT = "report"  # Where to save it.
    OWN_CAMERA = "own-camera"  # That of the device that the screen is on.
    NO_CAMERA = "no-camera"


@dataclass(frozen=True)
class Go:
    place: Place
    title: Words = ""
    t: float = 0.0


# What happens once, and is no part of the view.
Cue: TypeAlias = Toast | Cheer | Hush | Go
