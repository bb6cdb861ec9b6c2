"""From observations to evidence: pictures are recognised and set aside, and knock-offs join their rolls."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import replace

from calibration.outline import Outline
from calibration.rig import Point
from companion.referee.evidence import Sighting
from companion.referee.recognising import Recognition
from companion.referee.toy_looks import ToyLooks
from companion.rules import Game
from models.pictures import Picture
from vision.observations import CardAtRest, Kind, Layout, Observation, ToyAtRest

_LANDINGS = (Kind.STAND, Kind.MISS, Kind.PLACED)
_SAME_KNOCK_S = 3.0
SAME_SHOWING_S = 3.0
_MOST_PICTURES = 60
_MOST_KNOCKS = 3
_MOST_CALLS = 12


class Intake:
    def __init__(self, recognition: Recognition, toys: ToyLooks) -> None:
        self.reads = False  # Whether anything is there to read the print on the faces.
        self.being_read: set[int] = set()  # By step.
        self.first_id = 0  # Each camera numbers its cards afresh, and is given a range of its own.
        self.table: Sighting | None = None  # As last seen at rest.
        self.field: Picture | None = None
        self.pictured: dict[int, Observation] = {}  # The latest calls with their pictures, by step.
        self.faces: dict[int, Picture] = {}
        self._recognition, self._toys = recognition, toys
        self._last: Sighting | None = None
        self._next_id = 0
        self._knocks: list[Observation] = []
        self._calls: list[Observation] = []  # Since the last table at rest.

    def new_camera(self) -> None:
        self.first_id, self.table, self._last = self._next_id, None, None
        self._knocks, self._calls = [], []

    def recognised(self, seen: Observation, game: Game) -> Sighting | None:
        """None for what merely repeats the last, since the same mistake made twice is no more evidence."""
        if seen.table and seen.picture is not None:
            self.field = seen.picture
        bare = _bare(seen, self.first_id)
        face, last = self._recognition.face(seen), self._last
        in_hand = seen.kind is Kind.CARD_SHOWN
        to_read = bool(self.reads and face and self._recognition.worth_reading(face, in_hand=in_hand))
        sighting = Sighting(bare, face, self._toys.likenesses(seen, game), to_read)
        if last and last.seen.kind is seen.kind is Kind.CARD_SHOWN and seen.t - last.seen.t < SAME_SHOWING_S:
            return None if (last.face, last.seen.card_id) == (face, bare.card_id) else sighting
        same = last and last.seen.table and bare.table and _gist(last.seen.table) == _gist(bare.table)
        return None if same else sighting

    def interrupt(self) -> None:
        """The game has changed, so the same table is news again."""
        self._last = None

    def in_context(self, sighting: Sighting) -> Sighting | None:
        """None for a knock-off, which waits for the roll that did it."""
        seen, self._last = sighting.seen, sighting
        ids = [seen.card_id or 0, *seen.on_cards, *(card.id for card in (seen.table or Layout()).cards)]
        self._next_id = max(self._next_id, max(ids) + 1)
        if seen.kind is Kind.KNOCKED_OFF:
            self._knocks = [*self._knocks, seen][-_MOST_KNOCKS:]
            return None
        if seen.kind in (*_LANDINGS, Kind.AT_REST):
            knocks = tuple(each for each in self._knocks if seen.t - each.t < _SAME_KNOCK_S)
            sighting, self._knocks = replace(sighting, knocks=knocks), []
        if seen.kind in (*_LANDINGS, Kind.CARD_LAID) and not seen.felt:
            self._calls = [*self._calls, seen][-_MOST_CALLS:]
        if seen.table:
            before = _toy_counts(self.table.seen.table if self.table else None)
            arrivals = frozenset(_toy_counts(seen.table) - before)
            self.table = sighting = replace(sighting, calls=tuple(self._calls), arrivals=arrivals)
            self._calls = []
        return sighting

    def sharpen(self, step: int, face: Picture) -> None:
        """The first picture that a face is read from is kept, since it is sharp and the right way up."""
        if step in self.faces and len(self.faces[step]) < len(face):
            self.faces[step] = face

    def keep_pictures(self, step: int, seen: Observation, wanted: Collection[int | None]) -> None:
        """`wanted` are the steps whose faces must be kept however old they are."""
        if seen.picture is not None and not seen.table:
            self.pictured[step] = replace(
                _bare(seen, self.first_id), picture=seen.picture, behind=seen.behind
            )
        if seen.face is not None:
            self.faces[step] = seen.face
        for old in list(self.pictured)[:-_MOST_PICTURES]:
            del self.pictured[old]
        for old in [old for old in list(self.faces)[:-_MOST_PICTURES] if old not in wanted]:
            del self.faces[old]


def _toy_counts(table: Layout | None) -> Counter[int]:
    toys = table.toys if table else ()
    return Counter(card for toy in toys if toy.open > 0.5 and (card := toy.card_id) is not None)


def _gist(table: Layout) -> object:
    cards = {(card.id, card.face_up > 0.5, card.hidden, card.piled) for card in table.cards}
    return cards, Counter((toy.card_id, toy.attribute, toy.open > 0.5) for toy in table.toys if toy.on_cards)


def _bare(seen: Observation, first_id: int) -> Observation:
    """With no picture, its cards numbered from `first_id`, and no more digits than a journal should keep."""

    def on_cards(chances: Mapping[int, float]) -> dict[int, float]:
        return {int(card_id) + first_id: _short(chance) for card_id, chance in chances.items()}

    def card(each: CardAtRest) -> CardAtRest:
        outline = Outline(*_point(each.centre), _point(each.outline.size), _short(each.outline.degrees))
        chances = _short(each.face_up), _short(each.chance)
        return CardAtRest(int(each.id) + first_id, outline, *chances, bool(each.hidden), bool(each.piled))

    def toy(each: ToyAtRest) -> ToyAtRest:
        chances = on_cards(each.on_cards), _short(each.open), _colours(each.colours), _short(each.chance)
        return ToyAtRest(_point(each.at), *chances, _short(each.error_mm))

    return Observation(
        *(float(seen.t), seen.kind, _short(seen.chance), seen.at and _point(seen.at), _short(seen.error_mm)),
        card_id=None if seen.card_id is None else int(seen.card_id) + first_id,
        card=seen.card and _point(seen.card),
        on_cards=on_cards(seen.on_cards),
        open=None if seen.open is None else _short(seen.open),
        colours=_colours(seen.colours),
        heading=seen.heading and _point(seen.heading),
        hidden_s=_short(seen.hidden_s),
        face_up=_short(seen.face_up),
        touching=bool(seen.touching),
        piled=bool(seen.piled),
        felt=seen.felt,
        why=seen.why,
        table=seen.table and Layout(tuple(map(card, seen.table.cards)), tuple(map(toy, seen.table.toys))),
    )


def _short(number: float) -> float:
    return round(float(number), 3)


def _point(point: Point) -> Point:
    return _short(point[0]), _short(point[1])


def _colours(colours: Mapping[str, float]) -> dict[str, float]:
    return {str(name): _short(chance) for name, chance in colours.items()}
