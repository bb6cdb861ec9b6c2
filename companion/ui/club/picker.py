"""Picking a player from the roster, instead of typing their name."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from kivy.uix.widget import Widget

from companion.club import Member, Roster
from companion.club.roster import LONGEST_NAME
from companion.common.errors import InputError
from companion.common.messages import Words, say
from companion.presenter.sides import PlayerSide
from companion.rules.pieces import plain
from companion.ui.club.crest import Crest, colour_of
from companion.ui.kit import (
    Button,
    Sheet,
    Shell,
    Text,
    TextSheet,
    Tile,
    look,
    paged_grid,
)
from companion.ui.kit.buttons import Action


def player_tile(
    member: Member | PlayerSide,
    action: Action | None,
    *,
    note: Words = "",
    lit: bool = False,
    faint: bool = False,
) -> Tile:
    colour = colour_of(member)
    return Tile(
        member.name,
        action,
        Crest(member, faint=faint),
        Text(member.name, 22, display=True, h=30),
        Text(note, 15, look.DIM, h=20) if note else None,
        colour=look.mix(look.WELL, colour, 0.3 if lit else 0.1),
        rim=look.GOLD if lit else look.faded(colour, 0.45),
        lit=lit,
        pad=8,
        gap=2,
    )


def tile_pages(
    members: Sequence[Member],
    tile: Callable[[Member], Widget],
    shape: tuple[int, int],
    first: int,
    turn: Callable[[int], object],
) -> Widget:
    return paged_grid(len(members), shape, first, lambda shown: [*map(tile, members[shown])], turn)


def ask_new_player(app: Shell, added: Callable[[str], object]) -> None:
    """`added` is given the name as the roster spells it."""

    def add(name: str) -> None:
        if name:
            added(Roster(app.store).add(name).name)

    app.show(TextSheet(app, say("The new player's name"), add, longest=LONGEST_NAME))


class PlayerPages(Sheet):
    """Players' tiles, a screenful at a time."""

    _first = 0

    def players(self) -> Sequence[tuple[Member | PlayerSide, Action | None]]:
        raise NotImplementedError

    def build(self) -> Widget:
        players = self.players()
        columns, most_rows = (3, 5) if look.portrait() else (5, 3)
        rows = min(max(-(-len(players) // columns), 1), most_rows)
        self.wanted = (900, 96 + 142 * rows + 62 * (len(players) > columns * rows))
        if not players:
            return Text(say("There is nobody else yet."), 24, look.DIM)
        return paged_grid(
            len(players),
            (columns, rows),
            self._first,
            lambda at: [player_tile(*e) for e in players[at]],
            self._turn,
        )

    def _turn(self, first: int) -> None:
        self._first = first
        self.refresh()


class PlayerPicker(PlayerPages):
    """One tap picks. Those who are `taken` are not offered."""

    def __init__(
        self,
        app: Shell,
        title: Words,
        picked: Callable[[str], object],
        taken: Iterable[str] = (),
        *,
        new: bool = True,
    ) -> None:
        super().__init__(app)
        self.title, self._picked, self._taken, self._new = title, picked, set(map(plain, taken)), new

    def actions(self) -> list[Widget]:
        ask = partial(self.finish, ask_new_player, self.app, self._typed)
        return [Button(say("New player"), ask, look.GREEN, icon="plus", w=180)] if self._new else []

    def players(self) -> Sequence[tuple[Member | PlayerSide, Action | None]]:
        members = (each for each in Roster(self.app.store).members() if plain(each.name) not in self._taken)
        return [(each, partial(self.finish, self._picked, each.name)) for each in members]

    def _typed(self, name: str) -> None:
        if plain(name) in self._taken:
            raise InputError(
                say("{player} is playing already. Add an initial to tell them apart.", player=name)
            )
        self._picked(name)
