"""The bodies of the sheets. A field that ends in `_id` names a command that takes a value."""

from dataclasses import dataclass

from companion.common.messages import Words
from companion.presenter.coach.lessons import Lesson
from companion.presenter.pieces import PieceView
from companion.presenter.sides import PlayerSide
from companion.presenter.views import Control
from companion.rules import RuleSet


@dataclass(frozen=True)
class MenuSheet:
    entries: tuple[Control, ...]


@dataclass(frozen=True)
class SwitchSheet:
    switches: tuple[Control, ...]


@dataclass(frozen=True)
class NoticeSheet:
    text: Words
    answers: tuple[Control, ...]


@dataclass(frozen=True)
class NumberEntry:
    """A keypad."""

    number_id: str
    value: int | None = None
    unit: str = ""
    signed: bool = False
    digits: int = 4
    usual: tuple[int, ...] = ()  # Each is worth a key of its own.
    badge: str = ""  # The attribute that the number is for.
    lesson: Lesson | None = None  # Where it is printed.


@dataclass(frozen=True)
class TextEntry:
    """What has been typed so far is sent as `typed_id`, if that is set, and brings `suggestions`."""

    text_id: str
    text: str = ""
    longest: int = 40
    typed_id: str = ""
    suggestions: tuple[Control, ...] = ()


@dataclass(frozen=True)
class PieceChoice:
    control: Control
    piece: PieceView


@dataclass(frozen=True)
class CardSearch:
    typed_id: str
    found: tuple[PieceChoice, ...]
    hint: Words


@dataclass(frozen=True)
class ToyForm:
    """Entering its G ends it. 0 leaves that to be asked for."""

    attributes: tuple[Control, ...]
    g: NumberEntry
    photo: str
    more: tuple[Control, ...] = ()
    remove: Control | None = None


@dataclass(frozen=True)
class RollForm:
    toys: tuple[Control, ...]
    places: tuple[Control, ...]
    knocks: tuple[Control, ...]  # Switches.
    power: Control | None
    refusal: Words
    done: Control


@dataclass(frozen=True)
class PlayForm:
    colours: tuple[Control, ...]
    tiles: tuple[PieceChoice, ...]
    others: tuple[Control, ...]


@dataclass(frozen=True)
class Piles:
    toys: tuple[Control, ...]
    piles: tuple[tuple[Words, Words], ...]  # Each one's name, and what is in it.
    buttons: tuple[Control, ...]


@dataclass(frozen=True)
class CallRow:
    icon: str
    said: Words
    buttons: tuple[Control, ...]


@dataclass(frozen=True)
class Calls:
    rows: tuple[CallRow, ...]
    earlier: Control | None


@dataclass(frozen=True)
class Group:
    title: Words
    tone: str
    controls: tuple[Control, ...]


@dataclass(frozen=True)
class Arrangement:
    buttons: tuple[Control, ...]
    groups: tuple[Group, ...]


@dataclass(frozen=True)
class CloseLook:
    picture: str
    answers: tuple[Control, ...]


@dataclass(frozen=True)
class CodeSheet:
    """An address to scan."""

    picture: str
    address: str
    about: Words
    buttons: tuple[Control, ...]


@dataclass(frozen=True)
class LessonPage:
    lesson: Lesson
    rules: RuleSet
    players: int
    share: float  # Of the lessons, with this one.
    previous: Control
    aside: Control | None
    onward: Control


@dataclass(frozen=True)
class PlayerList:
    players: tuple[tuple[PlayerSide, Control], ...]
    new: Control
