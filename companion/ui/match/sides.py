"""Each player's colour and badge in one game."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from companion.club import Member, Roster
from companion.club.crests import COLOURS
from companion.store import Store, StoreError
from companion.ui.club.crest import colour_of
from companion.ui.kit import look

_PLAINLY_APART = 55.0  # In CIELAB.


class Sides:
    def __init__(self, store: Store, names: Sequence[str]) -> None:
        try:
            members = Roster(store).facing(names)
        except StoreError:  # A game goes on though the disk does not.
            members = [Member(name, seat, seat) for seat, name in enumerate(names)]
        self.members: list[Member] = []
        for member in members:
            # Of two whose colours are easily mixed up, the later borrows another.
            looks = [member, *(replace(member, colour=colour) for colour in range(len(COLOURS)))]
            self.members.append(max(looks, key=lambda each: min(self._apart(each), _PLAINLY_APART)))

    def _apart(self, member: Member) -> float:
        colours = np.array([[colour_of(each)[:3] for each in (member, *self.members)]], np.float32)
        own, *others = cv2.cvtColor(colours, cv2.COLOR_RGB2Lab)[0]
        return min((float(np.linalg.norm(own - each)) for each in others), default=_PLAINLY_APART)

    @property
    def colour_names(self) -> list[str]:
        return [list(COLOURS)[each.colour % len(COLOURS)].lower() for each in self.members]

    def colour(self, seat: int) -> look.Colour:
        return colour_of(self.members[seat])

    def badge(self, seat: int) -> str:
        """The name of its icon."""
        return self.members[seat].icon
