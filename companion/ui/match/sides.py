"""Each player's colour and badge in one game."""

from collections.abc import Sequence
from dataclasses import replace

from companion.club import Member, Roster
from companion.club.crests import COLOURS
from companion.store import Store, StoreError
from companion.ui.club.crest import colour_of
from companion.ui.kit import look


class Sides:
    """From the roster. Of two with one colour, the later borrows another for the game."""

    def __init__(self, store: Store, names: Sequence[str]) -> None:
        try:
            own = list(Roster(store).looks(names).values())
        except StoreError:
            own = [Member(name, seat, seat) for seat, name in enumerate(names)]
        spare = (n for n in range(len(COLOURS)) if all(each.colour != n for each in own))
        self.members: list[Member] = []
        for member in own:
            taken = any(each.colour == member.colour for each in self.members)
            self.members.append(replace(member, colour=next(spare)) if taken else member)

    @property
    def colour_names(self) -> list[str]:
        return [list(COLOURS)[each.colour % len(COLOURS)].lower() for each in self.members]

    def colour(self, seat: int) -> look.Colour:
        return colour_of(self.members[seat])

    def badge(self, seat: int) -> str:
        """The name of its icon."""
        return self.members[seat].icon
