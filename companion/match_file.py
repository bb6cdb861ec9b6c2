"""The match file: the decks, and the moves played so far."""

from dataclasses import dataclass, field, fields
from pathlib import Path

from calibration.files import read_json
from companion.rules import arena
from companion.rules.moves import Lay, Move, Play, Resolve, Reveal, Roll, Stay
from companion.rules.pieces import AbilityCard, Attribute, Bakugan, GateCard, HouseRules, Player, plain
from companion.rules.state import Game
from companion.typed_json import Fields, Node

VERSION = 1
_MOST_PIECES = 100
_MOST_MOVES = 10_000
_OTHER_GAMES = ("quick", "three-gates", "life-gauge")
_PLAIN_MOVES: dict[str, type[Lay | Stay | Play | Resolve]] = {
    kind.__name__.lower(): kind for kind in (Lay, Stay, Play, Resolve)
}


@dataclass(frozen=True)
class FaceFile:
    """Where to find the picture of a card in a seat's deck."""

    seat: int
    card: GateCard
    path: Path


@dataclass(frozen=True)
class Match:
    start: Game
    moves: list[Move]
    faces: list[FaceFile]
    warnings: list[str]


def read_match(path: Path) -> Match:
    """Raises FileError, naming the file, the place and the cause."""
    return _Reader(path).match()


@dataclass
class _Reader:
    path: Path
    faces: list[FaceFile] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def match(self) -> Match:
        root = Node(read_json(self.path), str(self.path))
        top = self._fields(root, "version", "rules", "house_rules", "players", "moves")
        if (version := top.get("version")) and version.number() != VERSION:
            version.refuse(f"this Bakuref reads version {VERSION}; a later one needs a newer Bakuref")
        rules = plain(top["rules"].text()).replace(" ", "-")
        if rules in _OTHER_GAMES:
            top["rules"].refuse(f"this Bakuref plays only arena, not {rules}")
        if rules != "arena":
            top["rules"].refuse(f"{rules!r} is not a game; expected arena")
        players = [
            self._player(node, n) for n, node in enumerate(top["players"].each("player", _MOST_PIECES))
        ]
        house = self._house_rules(top.get("house_rules"))
        try:
            start = arena.start(players, house)
        except ValueError as error:
            top["players"].refuse(str(error))
        moves = [self._move(node) for node in top.each("moves", "move", _MOST_MOVES)]
        self.warnings += [f"{self.path}: {found}" for found in arena.irregularities(players)]
        return Match(start, moves, self.faces, self.warnings)

    def _fields(self, node: Node, *known: str) -> Fields:
        found = node.fields()
        self.warnings += found.unknown(known)
        return found

    def _house_rules(self, node: Node | None) -> HouseRules:
        if not node:
            return HouseRules()
        names = [switch.name for switch in fields(HouseRules)]
        given = self._fields(node, *names)
        return HouseRules(**{name: given[name].flag() for name in names if given.get(name)})

    def _player(self, node: Node, seat: int) -> Player:
        given = self._fields(node, "name", "bakugan", "gates", "abilities")
        return Player(
            given["name"].text(),
            tuple(map(self._bakugan, given["bakugan"].each("Bakugan", _MOST_PIECES))),
            tuple(self._gate(card, seat) for card in given["gates"].each("gate", _MOST_PIECES)),
            tuple(map(self._ability, given.each("abilities", "ability", _MOST_PIECES))),
        )

    def _bakugan(self, node: Node) -> Bakugan:
        given = self._fields(node, "name", "attribute", "g")
        if given["g"].number() < 0:
            given["g"].refuse("printed G-Power cannot be negative")
        return Bakugan(given["name"].text(), _attribute(given["attribute"]), given["g"].number())

    def _gate(self, node: Node, seat: int) -> GateCard:
        given = self._card(node, "hsp", "doubles")
        if not (hsp := given.get("hsp")):
            self.warnings.append(f"{node.place} has no 'hsp', so it scores 0")
        card = GateCard(
            given["name"].text(),
            _bonus(given.get("bonus")),
            hsp.number() if hsp else 0,
            given.text("kind") or "normal",
            given.text("doubles"),
            given.text("number"),
        )
        if image := given.get("image"):
            image.text()
            # Spaces in a path count, and a file written on Windows should open anywhere.
            self.faces.append(
                FaceFile(seat, card, self.path.parent / str(image.value).strip().replace("\\", "/"))
            )
        return card

    def _ability(self, node: Node) -> AbilityCard:
        given = self._card(node)
        return AbilityCard(given["name"].text(), _bonus(given.get("bonus")))

    def _card(self, node: Node, *more: str) -> Fields:
        given = self._fields(node, "name", "number", "kind", "bonus", "image", *more)
        if given.get("number") and "bonus" not in given.found:
            node.refuse("this Bakuref has no card catalogue, so give the card's 'name', 'bonus' and 'hsp'")
        return given

    def _move(self, node: Node) -> Move:
        verb = plain(node.fields()["do"].text())
        if verb == "roll":
            given = self._fields(node, "do", *(part.name for part in fields(Roll)))
            if "gate" not in given.found:
                node.refuse("'gate' is missing; a miss is \"gate\": null")
            return Roll(
                given["player"].text(),
                given["bakugan"].text(),
                given.text("gate"),
                knock.flag() if (knock := given.get("knock_off")) else False,
                tuple(gate.text() for gate in given.each("knocked", "knocked gate", _MOST_PIECES)),
            )
        if verb == "reveal":
            given = self._fields(node, "do", "gate", "card", "owner")
            return Reveal(given["gate"].text(), given["card"].text(), given.text("owner"))
        if verb not in _PLAIN_MOVES:
            node.refuse(f"{verb!r} is not an Arena move; expected roll, reveal, {', '.join(_PLAIN_MOVES)}")
        names = [part.name for part in fields(_PLAIN_MOVES[verb])]
        given = self._fields(node, "do", *names)
        return _PLAIN_MOVES[verb](*(given[name].text() for name in names))


def move_fields(move: Move) -> dict[str, object]:
    """The move as a match file spells it."""
    given = {part.name: value for part in fields(move) if (value := getattr(move, part.name)) != part.default}
    return {"do": type(move).__name__.lower(), **given}


def _attribute(node: Node) -> Attribute:
    name = node.text()
    try:
        return Attribute.named(name.replace("_", " "))
    except ValueError:
        node.refuse(f"{name!r} is not an attribute; expected one of {', '.join(Attribute)}")


def _bonus(node: Node | None) -> dict[Attribute, int]:
    if not node:
        return {}
    bonus: dict[Attribute, int] = {}
    given = node.fields()
    for name, amount in given.found.items():
        attribute = _attribute(Node(name, node.place))
        if attribute in bonus:
            node.refuse(f"the bonus for {attribute} is given twice")
        bonus[attribute] = amount.number() if given.get(name) else 0
    return bonus
