"""Each player's colour and badge in one game."""

from collections.abc import Sequence

from companion.club import Member, Roster
from companion.club.crests import COLOURS
from companion.store import Store, StoreError
from companion.ui.club.crest import colour_of
from companion.ui.kit import look


class Sides:
    def __init__(self, store: Store, names: Sequence[str]) -> None:
        try:
            self.members = Roster(store).facing(names)
        except StoreError:  # A game goes on though the disk does not.
            self.members = [Member(name, seat, seat) for seat, name in enumerate(names)]

    @property
    def colour_names(self) -> list[str]:
        return [list(COLOURS)[each.colour % len(COLOURS)].lower() for each in self.members]

    def colour(self, seat: int) -> look.Colour:
        return colour_of(self.members[seat])

    def badge(self, seat: int) -> str:
        """The name of its icon."""
        return self.members[seat].icon
