"""The cards on the field: laid, shoved, flipped and taken."""

from dataclasses import dataclass, replace
from itertools import count

import cv2
import numpy as np

from calibration.rig import Point
from models.pictures import Picture, Points
from vision.events import Kind, TableEvent
from vision.light import Light
from vision.likeness import best_match, likeness
from vision.looking import Look
from vision.masks import grown, parts, share, where
from vision.outlines import edge_strength, find_outlines, unlike_table
from vision.plan import Outline, covered_by, plan_of

_SAME_PICTURE = 0.62
_SHOVE_MM = 12
_NEARBY_MM = 110  # A card put down farther than this from its place has left the field.
_TOUCHING_MM = 14


@dataclass(eq=False)
class Card:
    id: int
    outline: Outline
    picture: Picture  # BGRA, clear where a toy hid it.
    face_up: bool = False

    @property
    def centre(self) -> Point:
        return self.outline.x, self.outline.y


@dataclass(frozen=True, eq=False)
class Survey:
    """One look at the table, as plans."""

    t: float
    picture: Picture
    changed: Picture
    touched: Picture  # By a hand, since the last look.
    hidden: Picture  # By a hand now, or out of the picture.
    toys: Picture
    maybe_toys: Picture

    @classmethod
    def of(cls, look: Look, toys: list[Points], maybe_toys: list[Points]) -> "Survey":
        picture = plan_of(look.picture, look.view)
        return cls(
            look.t,
            picture,
            plan_of(grown(look.changed, 1), look.view),
            plan_of(look.touched, look.view),
            plan_of(look.hidden, look.view, outside=255),
            covered_by(toys, picture),
            covered_by(maybe_toys, picture),
        )


class Cards:
    def __init__(self, table: Picture, usual_size: Point) -> None:
        self.on_field: list[Card] = []
        self._table = table  # As it looks with no card on it.
        self._disturbed = np.zeros(table.shape[:2], np.uint8)  # Since the table was last seen there.
        self._usual_size = usual_size
        self._sizes: list[tuple[int, int]] = []
        self._back: Picture | None = None
        self._ids = count(1)

    def start_afresh(self, table: Picture) -> None:
        self._table = table

    def under(self, at: Points) -> tuple[Card | None, float]:
        """The card that a point is deepest in or nearest to, and how far inside it the point is."""
        card = max(self.on_field, key=lambda card: card.outline.depth(at), default=None)
        return card, card.outline.depth(at) if card else -np.inf

    def update(self, look: Look, toys: list[Points], maybe_toys: list[Points]) -> list[TableEvent]:
        """The toys are given as the pieces of table that they hide."""
        view, survey = look.view, Survey.of(look, toys, maybe_toys)
        self._disturbed = self._disturbed | survey.changed
        lifted = [card for card in self.on_field if not self._still_there(card, survey)]
        if not (survey.changed & survey.touched).any():
            return []
        cards = covered_by((card.outline.corners(5) for card in self.on_field), survey.picture)
        light = Light(self._table, survey.picture, 1.0, ignoring=cards | survey.hidden)
        self._table = light.evenly()
        things = unlike_table(survey.picture, self._table) & unlike_table(
            survey.picture, light.with_shadows()
        )
        staying = covered_by((c.outline.corners(2) for c in self.on_field if c not in lifted), things)
        fresh = [
            Card(0, outline, self._picture(outline, survey))
            for outline in self._new_outlines(things, staying, survey, lifted)
            if view.on_field(outline.centre)
        ]
        events = [event for card in lifted for event in self._account_for(card, fresh, things, survey)]
        events += [self._lay(card, survey.t) for card in fresh]
        self._remember_table(things, survey)
        return [
            replace(e, face=cv2.flip(e.face, 1)) if view.mirrored and e.face is not None else e
            for e in events
        ]

    def _still_there(self, card: Card, survey: Survey) -> bool:
        """Follows a shove. Only a hand can lift a card, and only a clear view can show it."""
        outline = card.outline
        if share(outline.cut(survey.changed)) < 0.04 or share(outline.cut(survey.hidden)) > 0.15:
            return True
        shown = (
            where(outline.cut(survey.toys | survey.maybe_toys | survey.hidden) == 0) & card.picture[..., 3]
        )
        pattern = cv2.blur(card.picture[..., :3], (3, 3))
        best, place = 0.0, outline
        for turn in (0, -3, 3, -7, 7):
            turned = replace(outline, degrees=outline.degrees + turn)
            scene = cv2.blur(turned.cut(survey.picture, _SHOVE_MM), (3, 3))
            score, offset = best_match(scene[3:-3, 3:-3], pattern[3:-3, 3:-3], shown[3:-3, 3:-3])
            if score > best:
                best, place = score, turned.shifted(offset)
            if best > 0.9:
                break
        if best > _SAME_PICTURE:
            card.outline = place
            # What a toy hid when the card went down is learnt once it shows.
            now = self._picture(place, survey)
            card.picture = np.where(card.picture[..., 3:] > 0, card.picture, now)
            return True
        return share(shown) < 0.3 or share(outline.cut(survey.touched)) < 0.1

    def _new_outlines(
        self, things: Picture, staying: Picture, survey: Survey, lifted: list[Card]
    ) -> list[Outline]:
        width, length = np.rint(np.median(self._sizes, axis=0) if self._sizes else sorted(self._usual_size))
        outlines = []
        for found in find_outlines(things, staying | survey.toys | survey.hidden, (int(width), int(length))):
            outline = found.outline
            disturbed = share(outline.cut(self._disturbed)) > 0.1
            # Taking away what was there from the start also leaves a card-shaped difference.
            arrived = edge_strength(survey.picture, outline) > 0.4 * edge_strength(self._table, outline)
            if disturbed and arrived and share(outline.cut(survey.hidden, 3)) < 0.05:
                outlines.append(outline)
                if found.measured:
                    self._sizes = [*self._sizes[-8:], outline.size]
        return outlines

    @staticmethod
    def _picture(outline: Outline, survey: Survey) -> Picture:
        return np.dstack([outline.cut(survey.picture), where(outline.cut(survey.toys | survey.hidden) == 0)])

    def _account_for(
        self, card: Card, fresh: list[Card], things: Picture, survey: Survey
    ) -> list[TableEvent]:
        """What became of a lifted card. Takes from `fresh` whatever turns out to be the same card."""
        taken = TableEvent(survey.t, Kind.CARD_TAKEN, at=card.centre, card_id=card.id)
        for other in sorted(fresh, key=lambda other: -card.outline.depth(other.outline.centre)):
            nearby = np.linalg.norm(other.outline.centre - card.outline.centre) < _NEARBY_MM
            if likeness(other.picture, card.picture) > _SAME_PICTURE:
                fresh.remove(other)
                if nearby:
                    card.outline, card.picture = other.outline, other.picture
                    return []
                self.on_field.remove(card)
                return [taken]
            if (
                card.face_up
                and nearby
                and self._back is not None
                and likeness(other.picture, self._back) > _SAME_PICTURE
            ):
                # The next card went down before this one's place was seen empty.
                self.on_field.remove(card)
                return [taken]
            if nearby and not card.face_up:
                fresh.remove(other)
                card.outline, card.picture, card.face_up = other.outline, other.picture, True
                return [
                    TableEvent(
                        survey.t, Kind.CARD_FLIPPED, at=card.centre, card_id=card.id, face=card.picture
                    )
                ]
        if (
            share(
                card.outline.cut(things, -4),
                where(card.outline.cut(survey.toys | survey.maybe_toys, -4) == 0),
            )
            > 0.4
        ):
            return []  # Something lies over it.
        self.on_field.remove(card)
        return [taken]

    def _lay(self, card: Card, t: float) -> TableEvent:
        touching = not self.on_field or any(
            _side_by_side(card.outline, other.outline) for other in self.on_field
        )
        card.id = next(self._ids)
        self.on_field.append(card)
        if self._back is None:
            self._back = card.picture
        return TableEvent(
            t, Kind.CARD_LAID, at=card.centre, card_id=card.id, touching=touching, face=card.picture
        )

    def _remember_table(self, things: Picture, survey: Survey) -> None:
        """Clutter becomes part of the table, unless it may be a hand's or a half-hidden card."""
        count, labels = cv2.connectedComponents(things)
        cards = covered_by((card.outline.corners(5) for card in self.on_field), things)
        busy = survey.toys | survey.maybe_toys | survey.hidden | cards
        unsettled = np.bincount(labels[(grown(busy, 3) & things) > 0], minlength=count) > 0
        bare = where(grown(parts(unsettled, labels) | busy, 3) == 0)
        self._table = cv2.copyTo(survey.picture, bare, self._table.copy())
        self._disturbed = self._disturbed & ~bare


def _side_by_side(outline: Outline, other: Outline) -> bool:
    offset = np.abs(outline.axes @ (other.centre - outline.centre))
    return bool(np.linalg.norm(offset - np.diag(outline.size), axis=1).min() < _TOUCHING_MM)
