"""Everyone who plays here. A player is known by their name, whose letter case and spacing do not count."""

import sqlite3
import time
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from companion.club import running
from companion.club.crests import BADGES, COLOURS
from companion.club.night import ClubError, Kind, Night, medallists
from companion.club.night_store import Nights
from companion.club.tables import ROSTER
from companion.collection import Collection, Deck
from companion.common.messages import translatable
from companion.common.typed_json import Node
from companion.history import History, Standing
from companion.history.matches import Appearance
from companion.history.renaming import renamed
from companion.history.standings import Rivalry, rivalries, standings
from companion.rules import Player
from companion.rules.pieces import plain
from companion.store import Preferences, Store

LONGEST_NAME = 30
MOST_MEMBERS = 1000


@dataclass(frozen=True)
class Member:
    name: str
    colour: int
    badge: int
    seen: float = 0  # When they last played, or were added.

    @property
    def hex(self) -> str:
        """Their colour, such as "ff8347"."""
        return list(COLOURS.values())[self.colour % len(COLOURS)]

    @property
    def icon(self) -> str:
        return BADGES[self.badge % len(BADGES)]


class Roster:
    """Whoever is in a stored match is in it, with nothing written until something is changed."""

    def __init__(self, store: Store) -> None:
        self._history, self._nights = History(store), Nights(store)
        store.use(ROSTER)
        self._store = store

    def members(self) -> list[Member]:
        """The latest to play come first."""
        return sorted(self._everyone().values(), key=lambda each: (-each.seen, plain(each.name)))

    def member(self, name: str) -> Member:
        """A stranger is given the look that they would get on joining."""
        return self.looks([name])[name]

    def looks(self, names: Sequence[str]) -> dict[str, Member]:
        """As `member`, for several at once."""
        everyone = self._everyone()
        return {name: everyone.admit(name) for name in names}

    def facing(self, players: Sequence[str]) -> list[Member]:
        """For one game. Of two with one colour, the later borrows another."""
        own = list(self.looks(players).values())
        colours = [each.colour for each in own]
        spare = (colour for colour in range(len(COLOURS)) if colour not in colours)
        return [replace(e, colour=next(spare)) if e.colour in colours[:n] else e for n, e in enumerate(own)]

    def find(self, name: str) -> Member | None:
        return self._everyone().get(plain(name))

    def named(self, name: str) -> Member:
        if not (member := self.find(name)):
            raise ClubError(translatable("the roster has nobody called {name}", name=name))
        return member

    def add(self, name: str) -> Member:
        """Whoever has that name already, or else a new player."""
        return self.add_all([name])[0]

    def add_all(self, names: Sequence[str]) -> list[Member]:
        """All or none."""
        with self._store.writing() as database:
            everyone = self._everyone()
            if new := [_checked(name) for name in names if plain(name) not in everyone]:
                if len(everyone.keys() | map(plain, new)) > MOST_MEMBERS:
                    raise ClubError(
                        translatable(
                            "the roster holds {most_members} players at most", most_members=MOST_MEMBERS
                        )
                    )
                self._keep(database, *(replace(everyone.admit(name), seen=time.time()) for name in new))
            return [everyone.admit(name) for name in names]

    def restyle(self, name: str, colour: int, badge: int) -> None:
        with self._store.writing() as database:
            self._keep(database, replace(self.add(name), colour=colour, badge=badge))

    def remove(self, name: str) -> None:
        with self._store.writing() as database:
            if self.has_played((member := self.named(name)).name):
                raise ClubError(
                    translatable(
                        "{player} has played, so can be renamed or merged but not removed", player=member.name
                    )
                )
            self._keep(database, member)
            database.execute("DELETE FROM players WHERE key = ?", (plain(name),))

    def has_played(self, name: str) -> bool:
        return plain(name) in map(plain, (*self._history.appearances(), *self._nights.attendance()))

    def rename(self, old: str, new: str) -> Member:
        """Matches, club nights and decks follow. Refused if the name is another's: see `merge`."""
        with self._store.writing() as database:
            member, new = self.named(old), _checked(new)
            if (other := self.find(new)) and other != member:
                raise ClubError(
                    translatable(
                        "the roster has a {other} already; merge them if they are one person",
                        other=other.name,
                    )
                )
            self._keep(database, replace(member, name=new))
            self._move(database, member.name, new)
        return self.named(new)

    def merge(self, old: str, into: str) -> Member:
        """All that was the first's becomes the second's."""
        with self._store.writing() as database:
            member, kept = self.named(old), self.named(into)
            if member == kept:
                raise ClubError(translatable("{old} and {into} are one player already", old=old, into=into))
            self._keep(database, kept)
            self._move(database, member.name, kept.name)
        return self.named(into)

    def decks(self, name: str) -> list[Deck]:
        """Those given to them and any that bears their name, with the one for their next game first."""
        return [deck for _, deck in self._dated_decks(name)]

    def give_deck(self, name: str, deck: str) -> None:
        """It is also the one that they bring to their next game. Several players may share a deck."""
        with self._store.writing() as database:
            if not Collection(self._store).deck(deck):
                raise ClubError(translatable("there is no deck called {deck!r}", deck=deck))
            self._keep(database, self.add(name))
            database.execute(
                "REPLACE INTO player_decks VALUES (?, ?, ?)", (plain(name), plain(deck), time.time())
            )

    def take_deck(self, name: str, deck: str) -> None:
        """It stays in the collection."""
        if plain(deck) == plain(name):
            raise ClubError(translatable("a deck called {name} is always theirs", name=name))
        with self._store.writing() as database:
            query = "DELETE FROM player_decks WHERE player = ? AND deck = ?"
            if not database.execute(query, (plain(name), plain(deck))).rowcount:
                raise ClubError(translatable("{name} has no deck called {deck!r}", name=name, deck=deck))

    def follow_deck(self, old: str, new: str) -> None:
        """A deck that has been renamed stays with its players."""
        with self._store.writing() as database:
            if member := self.find(old):
                self._keep(database, member)
                database.execute("INSERT OR IGNORE INTO player_decks VALUES (?1, ?1, 0)", (plain(old),))
            database.execute(
                "UPDATE OR REPLACE player_decks SET deck = ? WHERE deck = ?", (plain(new), plain(old))
            )

    def brings(self, name: str) -> Player | None:
        """What they played with last, unless they have a new deck."""
        if player := self.new_deck(name):
            return player
        seats = self._history.match(last.match).end.seats if (last := self._last_match(name)) else ()
        return next((replace(s.player, name=name) for s in seats if plain(s.name) == plain(name)), None)

    def new_deck(self, name: str) -> Player | None:
        """A deck of theirs that was given, made or changed since their last game."""
        decks, last = [each for each in self._dated_decks(name) if each[1].items], self._last_match(name)
        if decks and (not last or decks[0][0] > last.started):
            return Collection(self._store).player(decks[0][1], name)
        return None

    def standings(self) -> list[Standing]:
        return standings(self._history.outcomes())

    def record(self, name: str) -> Standing:
        return next((each for each in self.standings() if plain(each.player) == plain(name)), Standing(name))

    def rivalries(self, name: str) -> list[Rivalry]:
        return rivalries(self._history.outcomes(), name)

    def medals(self, name: str) -> Counter[int]:
        """How often they have come first, second and third in a club night."""
        nights = (night for night in map(self._nights.night, self._nights.numbers(name)) if night.over)
        won = (each for night in nights for each in medallists(running.places(night)))
        return Counter(each.place for each in won if plain(each.player) == plain(name))

    def begin_night(self, plan: Night, names: Sequence[str]) -> Night:
        """New names join the roster. A knockout is seeded by rating, and then in the order given."""
        running.check_field(names)
        with self._store.writing():
            names = [each.name for each in self.add_all(names)]
            if plan.kind is Kind.KNOCKOUT:
                records = {plain(each.player): each for each in self.standings()}
                names = sorted(names, key=lambda name: -records.get(plain(name), Standing(name)).elo)
            return self._nights.begin(plan, names)

    def join_night(self, number: int, name: str) -> Night:
        with self._store.writing():
            name = self.add(name).name
            return self._nights.change(number, lambda night: running.arrived(night, name))

    def _last_match(self, name: str) -> Appearance | None:
        appearances = self._history.appearances().items()
        return max((seen for each, seen in appearances if plain(each) == plain(name)), default=None)

    def _dated_decks(self, name: str) -> list[tuple[float, Deck]]:
        """Each with when it was last chosen or changed, the latest first."""
        key, collection = plain(name), Collection(self._store)
        rows = self._store.read("SELECT deck, chosen FROM player_decks WHERE player = ?", (key,))
        chosen = {row[0]: row[1] for row in rows}
        chosen[key] = max(chosen.get(key, 0), collection.deck_changed(key))
        dated = [(when, deck) for each, when in chosen.items() if (deck := collection.deck(each))]
        dated.sort(key=lambda each: -each[0])
        # To change a deck that is shared or laid aside is not to choose it.
        return [(max(when, collection.deck_changed(e.name)), e) for when, e in dated[:1]] + dated[1:]

    def _everyone(self) -> "_Members":
        everyone = _Members(self._store.read("SELECT key, name, colour, badge, added FROM players"))
        # In the order of their first matches, so that a newcomer changes nobody's look.
        played = [(name, last.started) for name, last in self._history.appearances().items()]
        for name, when in (*played, *self._nights.attendance().items()):
            known = everyone.admit(name)
            everyone[plain(name)] = replace(known, seen=max(known.seen, when))
        return everyone

    def _keep(self, database: sqlite3.Connection, *members: Member) -> None:
        """And everyone else as they look now, which would otherwise shift."""
        database.executemany(
            "INSERT INTO players VALUES (?, ?, ?, ?, ?) ON CONFLICT (key) DO UPDATE"
            " SET name = excluded.name, colour = excluded.colour, badge = excluded.badge",
            [
                (plain(e.name), e.name, e.colour, e.badge, e.seen)
                for e in (*self._everyone().values(), *members)
            ],
        )

    def _move(self, database: sqlite3.Connection, old: str, new: str) -> None:
        self._history.rename(old, new)
        self._nights.rename(old, new)
        if line_up := (preferences := Preferences(self._store)).get("line-up"):
            preferences.set("line-up", renamed(line_up, {plain(old): new}))
        if plain(old) == plain(new):
            return
        keys, collection = (plain(new), plain(old)), Collection(self._store)
        database.execute("UPDATE OR IGNORE player_decks SET player = ? WHERE player = ?", keys)
        database.execute("DELETE FROM players WHERE key = ?", (plain(old),))
        if (deck := collection.deck(old)) and (collection.deck(new) or len(new) > LONGEST_NAME):
            database.execute("INSERT OR IGNORE INTO player_decks VALUES (?, ?, 0)", keys)
        elif deck:
            collection.rename_deck(old, new)
            self.follow_deck(old, new)


def _checked(name: str) -> str:
    return Node(name, "a player's name").text(LONGEST_NAME)


class _Members(dict[str, Member]):
    """By their `plain` names."""

    def __init__(self, rows: Iterable[sqlite3.Row]) -> None:
        super().__init__((row[0], Member(*row[1:])) for row in rows)
        self._colours, self._badges, self._crests = Counter[int](), Counter[int](), Counter[tuple[int, int]]()
        for member in self.values():
            self._count(member)

    def admit(self, name: str) -> Member:
        """A newcomer gets the colour that fewest have, then the badge that is rarest in it and in all."""
        if plain(name) not in self:
            colour = min(range(len(COLOURS)), key=self._colours.__getitem__)
            badge = min(
                range(len(BADGES)), key=lambda badge: (self._crests[colour, badge], self._badges[badge])
            )
            self._count(self.setdefault(plain(name), Member(name, colour, badge)))
        return self[plain(name)]

    def _count(self, member: Member) -> None:
        self._colours[member.colour] += 1
        self._badges[member.badge] += 1
        self._crests[member.colour, member.badge] += 1
