"""Everything that the table screen shows at one moment, free of Kivy and safe across threads."""

from dataclasses import dataclass

from companion.referee.officiating import Moment
from companion.referee.record import Call
from companion.referee.referee import Referee
from companion.rules.state import Fighter, Game
from models.pictures import Picture, Points
from vision.toys import Toy


@dataclass(frozen=True, eq=False)
class CardMark:
    corners: Points  # In the picture's pixels.
    in_battle: bool


@dataclass(frozen=True, eq=False)
class ToyMark:
    box: Points
    name: str
    seat: int | None  # None for a toy that is not standing in the game.


@dataclass(frozen=True, eq=False)
class Snapshot:
    game: Game
    picture: Picture | None = None
    cards: tuple[CardMark, ...] = ()
    toys: tuple[ToyMark, ...] = ()
    calls: tuple[Call, ...] = ()  # The latest few, oldest first.
    status: str = "Starting"
    questions: int = 0


def snapshot(moment: Moment, referee: Referee, calls: tuple[Call, ...]) -> Snapshot:
    game, watcher, gates = referee.game, moment.watcher, referee.cards.gates
    fought_over = game.battle.gate if game.battle else ""
    cards = tuple(
        CardMark(watcher.view.to_pixel(card.outline.corners()), gates.get(card.id) == fought_over)
        for card in watcher.cards.on_field
    )
    toys = tuple(
        _toy_mark(toy, _fighters(game, gates.get(toy.card_id or 0))) for toy in watcher.toys.on_table
    )
    status = "Table out of view" if watcher.lost else "Hand in view" if watcher.hand_in_view else "Watching"
    return Snapshot(game, moment.frame.picture, cards, toys, calls, status, referee.record.questions)


def _fighters(game: Game, label: str | None) -> list[Fighter]:
    if game.battle and game.battle.gate == label:
        return list(game.battle.fighters)
    return [gate.standing for gate in game.field if gate.label == label and gate.standing]


def _toy_mark(toy: Toy, fighters: list[Fighter]) -> ToyMark:
    attribute = toy.attribute
    alike = [fighter for fighter in fighters if fighter.bakugan.attribute == attribute] or fighters
    if len(alike) == 1:
        return ToyMark(toy.seen.box, alike[0].bakugan.name, alike[0].seat)
    return ToyMark(toy.seen.box, attribute.title(), None)
