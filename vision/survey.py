"""A look at the table as plans, compared with the bare table to find new cards."""

from dataclasses import dataclass

import cv2
import numpy as np

from calibration.rig import Point
from calibration.view import View
from models.pictures import Picture, Points
from vision.colouring import unlike_surroundings
from vision.first_cards import first_cards
from vision.light import Light
from vision.looking import Look
from vision.masks import difference, grown, parts, share, shrunk, where
from vision.outlines import Found, edge_strength, find_outlines, unlike_table
from vision.plan import Outline, covered_by, plan_of, replotted

_RENEWED = 25
_FAINTEST_EDGE = 12
_SIZES_KEPT = 9
_RIM_MM = 25


@dataclass(frozen=True)
class Silhouettes:
    """The pieces of table that toys hide."""

    old: list[Points]
    new: list[Points]
    faint: list[Points]  # New, and perhaps only the art of a card just laid or flipped.


@dataclass(frozen=True, eq=False)
class Survey:
    picture: Picture
    changed: Picture
    renewed: Picture  # The very pixels that changed.
    touched: Picture  # By a hand, since the last look.
    arms: Picture
    hidden: Picture  # By an arm, or out of the picture.
    toys: Picture  # All that may be toy.
    solid: Picture  # Only what surely is.

    def card_picture(self, outline: Outline) -> Picture:
        """BGRA, clear where the card cannot be seen."""
        return np.dstack([outline.cut(self.picture), where(outline.cut(self.solid | self.hidden) == 0)])


class Surveyor:
    def __init__(self, table: Picture, usual_size: Point) -> None:
        self.start_afresh(table)
        self._usual_size = sorted(usual_size)
        self._sizes: list[tuple[int, int]] = []

    def start_afresh(self, table: Picture) -> None:
        self._table = self._last = table  # With no card on it, and at the last look.
        self._disturbed = np.zeros(table.shape[:2], np.uint8)  # Since the table was last seen there.
        self._unseen = np.zeros_like(self._disturbed)  # Under cards since before the first frame.

    def replot(self, better: Points) -> None:
        self._table, self._last = replotted(self._table, better), replotted(self._last, better)
        self._disturbed = where(replotted(self._disturbed, better) > 127)
        self._unseen = where(replotted(self._unseen, better) > 127)
        self._sizes = []

    def survey(self, look: Look, toys: Silhouettes) -> Survey:
        picture, changed = plan_of(look.picture, look.view), plan_of(grown(look.changed, 1), look.view)
        hidden = plan_of(look.hidden, look.view, outside=255)
        renewed = cv2.medianBlur(where(difference(picture, self._last) > _RENEWED), 3) & changed
        renewed = shrunk(grown(renewed, 2), 2)
        self._last = cv2.copyTo(self._last, hidden, picture.copy())
        self._disturbed = self._disturbed | changed
        old, new, faint = (covered_by(shapes, picture) for shapes in (toys.old, toys.new, toys.faint))
        # Whatever changed inside a standing toy's outline is not that toy, but a card behind it.
        solid = (old & ~renewed) | new
        touched, arms = plan_of(look.touched, look.view), plan_of(look.hidden, look.view)
        return Survey(picture, changed, renewed, touched, arms, hidden, old | new | faint, solid)

    def things(self, survey: Survey, cards: list[Outline]) -> Picture:
        """A mask of all that lies on the table."""
        ignored = covered_by((card.corners(5) for card in cards), survey.picture) | survey.hidden
        light = Light(self._table, survey.picture, 1.0, ignored)
        self._table = light.evenly()
        things = np.zeros_like(self._disturbed)
        x, y, width, height = cv2.boundingRect(grown(self._disturbed, _RIM_MM))
        busy = (slice(y, y + height), slice(x, x + width))
        if not width:
            return things
        now, bare, shaded = survey.picture[busy], self._table[busy], light.with_shadows()
        things[busy] = unlike_table(now, bare)
        if shaded is not self._table:
            things[busy] &= unlike_table(now, shaded[busy])
        if (unseen := self._unseen[busy]).any():
            suspect = unseen & (survey.changed | ~ignored)[busy]
            known = ~(grown(things, 3) | self._unseen | ignored | survey.toys)[busy]
            guessed = cv2.max(unlike_surroundings(now, suspect, known), cv2.subtract(unseen, suspect))
            things[busy] = cv2.copyTo(guessed, unseen, things[busy].copy())
        return things

    def first_outlines(self, survey: Survey, view: View) -> list[Outline]:
        """The cards in a first picture. The table under them is unknown until they are taken."""
        outlines = first_cards(survey.picture, view, self._card_size)
        self.start_afresh(survey.picture)
        if outlines:
            self._disturbed = self._unseen = covered_by((o.corners(4) for o in outlines), survey.picture)
            self._table = survey.picture.copy()
            self._table[self._unseen > 0] = cv2.mean(
                self._table, grown(self._unseen, _RIM_MM) & ~self._unseen
            )[:3]
        return outlines

    @property
    def _card_size(self) -> tuple[int, int]:
        width, length = np.median(self._sizes, axis=0) if self._sizes else self._usual_size
        return round(width), round(length)

    def new_outlines(self, survey: Survey, things: Picture, cards: list[Outline]) -> list[Found]:
        """The cards among `things`, other than `cards`."""
        unknown = covered_by((card.corners(2) for card in cards), things) | survey.solid | survey.hidden
        outlines = []
        for found in find_outlines(things, unknown, self._card_size):
            outline = found.outline
            clear = share(outline.cut(self._disturbed)) > 0.1 and share(outline.cut(survey.hidden, 3)) < 0.05
            # A shadow, or something that has gone, can leave a card-shaped difference with no edge.
            edge, before = (edge_strength(plan, outline) for plan in (survey.picture, self._table))
            if clear and edge > max(_FAINTEST_EDGE, min(2 * before, 0.4 * before + 2 * _FAINTEST_EDGE)):
                outlines.append(found)
                if found.measured:
                    self._sizes = [*self._sizes, outline.size][-_SIZES_KEPT:]
        return outlines

    def remember(self, survey: Survey, things: Picture, cards: list[Outline]) -> None:
        """Clutter becomes part of the table, unless it may be a hand's or a half-hidden card."""
        count, labels = cv2.connectedComponents(things)
        busy = survey.toys | survey.arms | covered_by((card.corners(5) for card in cards), things)
        unsettled = np.bincount(labels[(grown(busy, 3) & things) > 0], minlength=count) > 0
        kept = parts(unsettled, labels) & grown(busy, self._usual_size[1])
        bare = ~grown(kept | busy | survey.hidden, 3)
        self._table = cv2.copyTo(survey.picture, bare, self._table.copy())
        self._disturbed, self._unseen = self._disturbed & ~bare, self._unseen & ~bare
