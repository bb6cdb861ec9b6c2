"""Each player's colour and badge in one game."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from companion.club import Member, Roster
from companion.club.crests import COLOURS
from companion.store import Store, StoreError

_PLAINLY_APART = 55.0  # In CIELAB.


@dataclass(frozen=True)
class PlayerSide:
    name: str
    hex: str
    icon: str
    colour: str  # Its name, which the caller goes by.

    @classmethod
    def of(cls, member: Member) -> "PlayerSide":
        return cls(member.name, member.hex, member.icon, list(COLOURS)[member.colour % len(COLOURS)].lower())

    @property
    def tone(self) -> str:
        return f"#{self.hex}"


def sides_of(store: Store, names: Sequence[str]) -> tuple[PlayerSide, ...]:
    try:
        members = Roster(store).facing(names)
    except StoreError:  # A game goes on though the disk does not.
        members = [Member(name, seat, seat) for seat, name in enumerate(names)]
    sides: list[PlayerSide] = []
    for member in members:
        # Of two whose colours are easily mixed up, the later borrows another.
        looks = [member, *(replace(member, colour=colour) for colour in range(len(COLOURS)))]
        sides.append(
            max(map(PlayerSide.of, looks), key=lambda each: min(_apart(each, sides), _PLAINLY_APART))
        )
    return tuple(sides)


def _apart(side: PlayerSide, taken: Sequence[PlayerSide]) -> float:
    colours = np.array([[list(bytes.fromhex(each.hex)) for each in (side, *taken)]], np.float32) / 255
    own, *others = cv2.cvtColor(colours, cv2.COLOR_RGB2Lab)[0]
    return min((float(np.linalg.norm(own - each)) for each in others), default=_PLAINLY_APART)
