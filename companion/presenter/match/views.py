"""The match page. It has one of `ask`, `final`, `battle` and `table`, under its `bar`."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from companion.common.messages import Words
from companion.presenter.board import Board
from companion.presenter.coach.lessons import Lesson
from companion.presenter.match.awards import Award
from companion.presenter.match.places import Cell
from companion.presenter.pieces import PieceView
from companion.presenter.sheets import PieceChoice
from companion.presenter.sides import PlayerSide
from companion.presenter.views import Control


@dataclass(frozen=True)
class BarPart:
    headline: Words
    tone: str
    menu: Control
    lamps: tuple[Control, ...]  # What each shows is in the presenter's `statuses`.
    buttons: tuple[Control, ...]
    is_warning: bool = False  # The headline says what is wrong with the camera's view.


@dataclass(frozen=True)
class Space:
    """Where a card may be laid."""

    cell: Cell
    control: Control


@dataclass(frozen=True)
class FieldPart:
    """The camera's picture if it is `live`, or else a map. Cells and the size are in cards."""

    live: bool
    cells: Mapping[str, Cell]  # From the middle of the field.
    size: Cell
    taps: Mapping[str, str] = field(default_factory=dict)  # The command for a tap on each gate that has one.
    spaces: tuple[Space, ...] = ()
    drag_ids: Mapping[str, str] = field(default_factory=dict)  # Each takes the cell that it was dropped on.
    point_id: str = ""  # Takes a place for the camera to look at, in shares of its frame's sides.


@dataclass(frozen=True)
class Tray:
    """Each control has one place for the whole game, and is greyed out when it is not on offer."""

    lays: tuple[Control, ...]
    toys: tuple[Control | None, ...]
    miss: Control
    unusual: Control
    other: Control | None


@dataclass(frozen=True)
class TablePart:
    field: FieldPart
    seats: tuple[Control, ...]  # Each opens a player's piles.


@dataclass(frozen=True)
class FighterPart:
    amend: Control
    toy: PieceView
    buttons: tuple[Control, ...]


@dataclass(frozen=True)
class BattlePart:
    fighters: tuple[FighterPart, ...]  # As on the board.
    picture: str  # Of the gate's face.
    name: Control | None  # For a gate that is face down.
    finish: Control


class KeyKind(StrEnum):
    """What the keys of an `AskPart` are."""

    HUNDREDS = "hundreds"
    TENS = "tens"
    HSP = "hsp"
    BONUS = "bonus"
    COLOURS = "colours"
    ATTRIBUTES = "attributes"
    TEXT = "text"
    OPTIONS = "options"


@dataclass(frozen=True)
class Typed:
    """For a real keyboard."""

    number_id: str
    signed: bool
    most: int | None  # A number that could not go on without passing this needs no Enter.


@dataclass(frozen=True)
class AskPart:
    """A toy, a card or a choice to be entered, beside the game and never over it."""

    key: str  # The same for as long as it asks the same.
    gate: str | None
    title: Words
    below: Words
    attribute: str
    kind: KeyKind
    keys: tuple[Control, ...]
    typed: Typed | None
    toys: tuple[Control, ...]  # What it may be, each one tap away.
    cards: tuple[PieceChoice, ...]
    caption: Words  # Between those and the keys.
    cards_first: bool
    ways: tuple[Control | None, ...]
    close: Control
    picture: str  # Of the card, or else:
    lesson: Lesson | None
    field: FieldPart | None
    plays: tuple[Control | None, ...]  # For each seat that may play a card first.


@dataclass(frozen=True)
class FinalPart:
    note: Words
    in_doubt: bool
    totals: tuple[Words, ...]
    awards: tuple[Award, ...]
    buttons: tuple[Control, ...] = ()


@dataclass(frozen=True)
class NewsLine:
    said: Words
    tip: Lesson | None = None  # The coach's.
    skip: Control | None = None
    power_level: int | None = None


@dataclass(frozen=True)
class QuestionLine:
    """An unsure call. It takes the place of the news, and moves nothing."""

    text: Words
    picture: str
    closer: Control
    answers: tuple[Control, ...]
    replay: Control | None
    later: Control


@dataclass(frozen=True)
class MatchView:
    board: Board
    sides: tuple[PlayerSide, ...]
    bar: BarPart
    news: NewsLine
    question: QuestionLine | None = None
    others: Control | None = None  # For those who are not in the battle to play a card.
    ask: AskPart | None = None
    final: FinalPart | None = None
    battle: BattlePart | None = None
    table: TablePart | None = None
    tray: Tray | None = None
    hand: tuple[PieceChoice, ...] = ()  # Only on a player's own device.
