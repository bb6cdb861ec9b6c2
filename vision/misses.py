"""Rolls that end without coming to rest in sight: off the field, under a hand, or lost."""

from dataclasses import dataclass

import numpy as np

from calibration.view import View
from models.pictures import Points
from vision.cards import Cards
from vision.change import Change
from vision.detector import BALL_RADIUS_MM
from vision.looking import within
from vision.masks import share
from vision.toys import Toy
from vision.tracks import Track

_LOST_S = 0.5
_LONGEST_WAIT_S = 3.0
_LINE_MM = 100
_ELSEWHERE_MM = 80
_NEAR_MM = 45
_AHEAD_S = (0.05, 0.1, 0.2, 0.3)


@dataclass(frozen=True)
class Runaway:
    """A roll, with what is needed to tell whether it is over."""

    roll: Track
    view: View
    cards: Cards
    change: Change

    @property
    def in_hand(self) -> bool:
        return self._hidden(self.roll.last.at)

    @property
    def may_land_unseen(self) -> bool:
        """It was last seen in a hand, or making for a card that a hand hangs over."""
        ahead = self.roll.last.at + np.outer(_AHEAD_S, self.roll.velocity)
        return self.in_hand or any(self._hidden(at) and self.cards.under(at)[1] > 0 for at in ahead)

    @property
    def is_being_aimed(self) -> bool:
        """A ball that stops just after coming in is held by a hand too faint to see."""
        end, heading = self.roll.end, np.array(self.roll.heading)
        inward = float((self.view.middle - end) @ heading) > 0
        near_edge = not self.view.on_field(end - _LINE_MM * heading)
        return inward and near_edge and self.cards.under(end)[1] < -_NEAR_MM

    def surely_missed(self, t: float, toys: list[Toy], *, stirring: bool) -> bool | None:
        """None while the roll may not be over. `stirring` says that something near it still moves."""
        roll, view = self.roll, self.view
        at, velocity, unseen = roll.last.at, roll.velocity, t - roll.last.t
        if unseen < _LONGEST_WAIT_S and self._may_have_knocked(toys):
            return None
        leaving = velocity @ (at - view.middle) > 0
        if leaving and not view.on_field(at):
            return not self._cut_short()
        if self.cards.under(at)[1] < -_NEAR_MM and unseen > 0.1 and not stirring:
            ahead = at + 0.2 * velocity
            out = leaving and not (view.on_field(ahead) and view.in_picture(view.to_pixel(ahead)))
            past = all(velocity @ (c.outline.centre - at) < 0 for c in self.cards.on_field if not c.face_up)
            if out or (past and self.in_hand) or (unseen > _LOST_S and not self.may_land_unseen):
                return bool(past or out) and not self._cut_short()
        wait = _LONGEST_WAIT_S if self.change.blobs or self.may_land_unseen else _LOST_S
        return False if unseen > wait else None

    def _hidden(self, at: Points) -> bool:
        spot = self.view.to_pixel(at, BALL_RADIUS_MM) + np.array([[-6], [6]])
        return share(within(self.change.hidden, spot, self.view)) > 0.5

    def _cut_short(self) -> bool:
        """A hand took it while it might still have reached a card."""
        at, heading = self.roll.caught_at, np.array(self.roll.heading)
        return at is not None and any(
            heading @ (card.outline.centre - at) > 0 for card in self.cards.on_field
        )

    def _may_have_knocked(self, toys: list[Toy]) -> bool:
        """Whether it did shows only once all is still."""
        places = (self.view.to_table(blob.centre) for blob in self.change.blobs)
        others = any(np.linalg.norm(at - self.roll.last.at) > _ELSEWHERE_MM for at in places)
        return others and any(toy.card_id and self.roll.nearest_to(toy.at) < _NEAR_MM for toy in toys)
