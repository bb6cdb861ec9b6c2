"""A whole match: the game, the decks, and the moves played so far."""

from collections.abc import Iterable
from dataclasses import dataclass, fields
from functools import reduce
from pathlib import Path

from companion import catalogue, rules
from companion.catalogue.piece_json import PieceReader, changed_fields
from companion.common.files import read_json
from companion.common.typed_json import Fields, Node
from companion.match_file.moves import move_fields, read_move
from companion.match_file.results import result
from companion.rules import Game, GateCard, HouseRules, Move, Player, RuleSet
from companion.rules.moves import IllegalMoveError
from companion.rules.pieces import AbilityCard
from companion.rules.state import EDITION

VERSION = 1
_MOST_PIECES = 100
_MOST_MOVES = 10_000
_COUNTS = {"level": 1, "unlisted_gates": 0, "unlisted_abilities": 0}  # Each with its least value.


@dataclass(frozen=True)
class FaceFile:
    """Where to find the picture of a card in a seat's deck."""

    seat: int
    card: GateCard | AbilityCard
    path: Path


@dataclass(frozen=True)
class Match:
    start: Game
    moves: list[Move]
    faces: list[FaceFile]
    warnings: list[str]


def read_match(path: Path | str) -> Match:
    """Raises FileError, naming the file, the place and the cause."""
    return parse_match(read_json(Path(path)), str(path), Path(path).parent)


def parse_match(value: object, place: str, folder: Path = Path()) -> Match:
    """A match from its JSON value. Pictures are looked for in `folder`."""
    return _MatchReader(folder).match(Node(value, place))


def match_fields(start: Game, moves: Iterable[Move] = ()) -> dict[str, object]:
    """The JSON value of a match file, from the game before its first move."""
    return {
        "version": VERSION,
        "edition": start.edition,
        "rules": start.rules.value,
        "house_rules": changed_fields(start.house),
        "players": [{"name": seat.name, "gates": []} | changed_fields(seat.player) for seat in start.seats],
        "moves": [move_fields(move) for move in moves],
    }


class _MatchReader(PieceReader):
    def __init__(self, folder: Path) -> None:
        super().__init__(catalogue.numbered)
        self._folder = folder
        self._faces: list[FaceFile] = []

    def match(self, root: Node) -> Match:
        if other := root.fields().text("format"):
            root.refuse(f"this is a {other} file, not a match file")
        top = self.fields(root, "version", "edition", "rules", "house_rules", "players", "moves")
        if (version := top.get("version")) and version.number() != VERSION:
            version.refuse(f"this Bakuref reads version {VERSION}; a later one needs a newer Bakuref")
        game = top["rules"].one_of(RuleSet, "a game")
        players = [
            self._player(node, n, game) for n, node in enumerate(top["players"].each("player", _MOST_PIECES))
        ]
        house = self._house_rules(top.get("house_rules"), game)
        try:
            start = rules.start(game, players, house)
        except ValueError as error:
            top["players"].refuse(str(error))
        moves = [read_move(node, self) for node in top.each("moves", "move", _MOST_MOVES)]
        start = start.but(edition=self._edition(top, start, moves))
        self.warnings += [f"{root.place}: {found}" for found in rules.irregularities(start)]
        return Match(start, moves, self._faces, self.warnings)

    def _edition(self, top: Fields, start: Game, moves: list[Move]) -> int:
        if given := top.get("edition"):
            if given.number(least=1) > EDITION:
                given.refuse(
                    f"this Bakuref knows the rules up to edition {EDITION}; a later one needs a newer Bakuref"
                )
            return given.number()
        # Only the first release wrote version 1 without an edition. People who type a file may too.
        if not top.get("version") or _outcome(start.but(edition=1), moves) in (None, _outcome(start, moves)):
            return EDITION
        self.warnings.append(
            f"{top.parent.place} names no edition, so it is played by the rules of the earlier Bakuref that "
            f'wrote such files; add "edition": {EDITION} for the mended ones'
        )
        return 1

    def _house_rules(self, node: Node | None, game: RuleSet) -> HouseRules:
        if not node:
            return HouseRules()
        given = self.fields(node, *(switch.name for switch in fields(HouseRules)))
        chosen = {s.name: given[s.name].flag() for s in fields(HouseRules) if given.get(s.name)}
        foreign = changed_fields(HouseRules(**chosen)).keys() - HouseRules.switches(game).keys()
        self.warnings += [
            f"{given[name].place} is not a switch in {game.label}, and is ignored" for name in sorted(foreign)
        ]
        return HouseRules(**chosen)

    def _player(self, node: Node, seat: int, game: RuleSet) -> Player:
        given = self.fields(node, *(part.name for part in fields(Player)))
        counts = {name: given[name].number(least) for name, least in _COUNTS.items() if given.get(name)}
        for name in (name for name, count in counts.items() if count > _MOST_PIECES):
            given[name].refuse(f"{counts[name]} is past the limit of {_MOST_PIECES}")
        if "gates" not in given.found and "unlisted_gates" not in counts:
            node.refuse("'gates' is missing")
        gates = [(each, self.gate(each)) for each in given.each("gates", "gate", _MOST_PIECES)]
        abilities = [(each, self.ability(each)) for each in given.each("abilities", "ability", _MOST_PIECES)]
        for each, gate in gates:
            self._note_face(each, seat, gate)
            if game.counts_hsp and not gate.hsp and not each.fields().get("hsp"):
                self.warnings.append(f"{each.place} has no 'hsp', so it scores 0")
        for each, ability in abilities:
            self._note_face(each, seat, ability)
        return Player(
            given["name"].text(),
            tuple(map(self.bakugan, given["bakugan"].each("Bakugan", _MOST_PIECES))),
            tuple(card for _, card in gates),
            tuple(card for _, card in abilities),
            tuple(map(self.support, given.each("support", "support piece", _MOST_PIECES))),
            **counts,
        )

    def _note_face(self, node: Node, seat: int, card: GateCard | AbilityCard) -> None:
        if image := node.fields().get("image"):
            image.text()
            # Spaces in a path count, and a file written on Windows should open anywhere.
            self._faces.append(
                FaceFile(seat, card, self._folder / str(image.value).strip().replace("\\", "/"))
            )


def _outcome(start: Game, moves: Iterable[Move]) -> object:
    """None if the rules refuse a move."""
    try:
        return result(reduce(rules.apply, moves, start))
    except IllegalMoveError:
        return None
