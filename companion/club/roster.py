"""Everyone who plays here. A player is known by their name, whose letter case and spacing do not count."""

import heapq
import sqlite3
import time
from collections import Counter
from collections.abc import Collection as Many
from collections.abc import Sequence
from dataclasses import astuple, dataclass, replace

from companion.club import running
from companion.club.crests import BADGES, COLOURS
from companion.club.night import ClubError, Kind, Night, medallists
from companion.club.night_store import Nights
from companion.club.tables import ROSTER
from companion.collection import Collection, Deck
from companion.formats.typed_json import Node
from companion.history import History, Standing
from companion.history.renaming import rename_in_matches, renamed
from companion.history.standings import Outcome, Rivalry, outcomes, rivalries, standings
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
        for name in names:
            if plain(name) not in everyone:
                everyone[plain(name)] = _newcomer(name, everyone.values())
        return {name: everyone[plain(name)] for name in names}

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
            raise ClubError(f"the roster has nobody called {name}")
        return member

    def add(self, name: str) -> Member:
        """Whoever has that name already, or else a new player."""
        with self._store.writing() as database:
            everyone = self._everyone()
            if member := everyone.get(plain(name)):
                return member
            if len(everyone) >= MOST_MEMBERS:
                raise ClubError(f"the roster holds {MOST_MEMBERS} players at most")
            member = replace(_newcomer(_checked(name), everyone.values()), seen=time.time())
            self._keep(database, member)
            return member

    def restyle(self, name: str, colour: int, badge: int) -> None:
        with self._store.writing() as database:
            self._keep(database, replace(self.add(name), colour=colour, badge=badge))

    def remove(self, name: str) -> None:
        with self._store.writing() as database:
            if self.has_played((member := self.named(name)).name):
                raise ClubError(f"{member.name} has played, so can be renamed or merged but not removed")
            self._keep(database, member)
            database.execute("DELETE FROM players WHERE key = ?", (plain(name),))

    def has_played(self, name: str) -> bool:
        return plain(name) in map(plain, (*self._history.appearances(), *self._nights.attendance()))

    def rename(self, old: str, new: str) -> Member:
        """Matches, club nights and decks follow. Refused if the name is another's: see `merge`."""
        with self._store.writing() as database:
            member, new = self.named(old), _checked(new)
            if (other := self.find(new)) and other != member:
                raise ClubError(f"the roster has a {other.name} already; merge them if they are one person")
            self._keep(database, replace(member, name=new))
            self._move(database, member.name, new)
        return self.named(new)

    def merge(self, old: str, into: str) -> Member:
        """All that was the first's becomes the second's."""
        with self._store.writing() as database:
            member, kept = self.named(old), self.named(into)
            if member == kept:
                raise ClubError(f"{old} and {into} are one player already")
            self._keep(database, kept)
            self._move(database, member.name, kept.name)
        return self.named(into)

    def decks(self, name: str) -> list[Deck]:
        """Those given to them, the latest first, and any that bears their name."""
        query = "SELECT deck FROM player_decks WHERE player = ? ORDER BY chosen DESC"
        keys = dict.fromkeys([*(row[0] for row in self._store.read(query, (plain(name),))), plain(name)])
        return [deck for key in keys if (deck := Collection(self._store).deck(key))]

    def give_deck(self, name: str, deck: str) -> None:
        """It is also the one that they bring to their next game. Several players may share a deck."""
        with self._store.writing() as database:
            if not Collection(self._store).deck(deck):
                raise ClubError(f"there is no deck called {deck!r}")
            self._keep(database, self.add(name))
            database.execute(
                "REPLACE INTO player_decks VALUES (?, ?, ?)", (plain(name), plain(deck), time.time())
            )

    def take_deck(self, name: str, deck: str) -> None:
        """It stays in the collection."""
        if plain(deck) == plain(name):
            raise ClubError(f"a deck called {name} is always theirs")
        with self._store.writing() as database:
            query = "DELETE FROM player_decks WHERE player = ? AND deck = ?"
            if not database.execute(query, (plain(name), plain(deck))).rowcount:
                raise ClubError(f"{name} has no deck called {deck!r}")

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
        """What they played with last, unless they have been given a deck since."""
        key, decks = plain(name), self.decks(name)
        appearances = self._history.appearances().items()
        last = max((seen for each, seen in appearances if plain(each) == key), default=None)
        chosen = self._store.read("SELECT max(chosen) FROM player_decks WHERE player = ?", (key,))[0][0]
        if decks and decks[0].items and (not last or (chosen or 0) > last.started):
            return Collection(self._store).player(decks[0], name)
        seats = self._history.match(last.match).end.seats if last else ()
        return next((replace(seat.player, name=name) for seat in seats if plain(seat.name) == key), None)

    def outcomes(self) -> list[Outcome]:
        """Every finished match, and every result that was typed in at a club night, oldest first."""
        typed = self._nights.typed_outcomes()
        overruled = {each.match for each in typed}
        refereed = (each for each in outcomes(self._history) if each.match not in overruled)
        return list(heapq.merge(refereed, typed, key=lambda each: each.when))

    def standings(self) -> list[Standing]:
        return standings(self.outcomes())

    def record(self, name: str) -> Standing:
        return next((each for each in self.standings() if plain(each.player) == plain(name)), Standing(name))

    def rivalries(self, name: str) -> list[Rivalry]:
        return rivalries(self.outcomes(), name)

    def medals(self, name: str) -> Counter[int]:
        """How often they have come first, second and third in a club night."""
        nights = (night for night in map(self._nights.night, self._nights.numbers()) if night.over)
        won = (each for night in nights for each in medallists(running.places(night)))
        return Counter(each.place for each in won if plain(each.player) == plain(name))

    def begin_night(self, plan: Night, names: Sequence[str]) -> Night:
        """New names join the roster. A knockout is seeded by rating, and then in the order given."""
        running.check_field(names)
        with self._store.writing():
            names = [self.add(name).name for name in names]
            if plan.kind is Kind.KNOCKOUT:
                records = {plain(each.player): each for each in self.standings()}
                names = sorted(names, key=lambda name: -records.get(plain(name), Standing(name)).elo)
            return self._nights.begin(plan, names)

    def join_night(self, number: int, name: str) -> Night:
        with self._store.writing():
            name = self.add(name).name
            return self._nights.change(number, lambda night: running.arrived(night, name))

    def _everyone(self) -> dict[str, Member]:
        rows = self._store.read("SELECT key, name, colour, badge, added FROM players")
        everyone = {row[0]: Member(*row[1:]) for row in rows}
        # In the order of their first matches, so that a newcomer changes nobody's look.
        played = [(name, last.started) for name, last in self._history.appearances().items()]
        for name, when in (*played, *self._nights.attendance().items()):
            known = everyone.get(plain(name)) or _newcomer(name, everyone.values())
            everyone[plain(name)] = replace(known, seen=max(known.seen, when))
        return everyone

    def _keep(self, database: sqlite3.Connection, member: Member) -> None:
        """And everyone else as they look now, which would otherwise shift."""
        database.executemany(
            "INSERT INTO players VALUES (?, ?, ?, ?, ?) ON CONFLICT (key) DO UPDATE"
            " SET name = excluded.name, colour = excluded.colour, badge = excluded.badge",
            [(plain(each.name), *astuple(each)) for each in (*self._everyone().values(), member)],
        )

    def _move(self, database: sqlite3.Connection, old: str, new: str) -> None:
        rename_in_matches(self._history, old, new)
        self._nights.rename(old, new)
        if line_up := (preferences := Preferences(self._store)).get("line-up"):
            preferences.set("line-up", renamed(line_up, old, new))
        if plain(old) == plain(new):
            return
        keys, collection = (plain(new), plain(old)), Collection(self._store)
        database.execute("UPDATE OR IGNORE player_decks SET player = ? WHERE player = ?", keys)
        database.execute("DELETE FROM players WHERE key = ?", (plain(old),))
        if (deck := collection.deck(old)) and (collection.deck(new) or len(new) > LONGEST_NAME):
            database.execute("INSERT OR IGNORE INTO player_decks VALUES (?, ?, 0)", keys)
        elif deck:
            collection.save_deck(new, deck.items)
            collection.remove_deck(old)
            self.follow_deck(old, new)


def _checked(name: str) -> str:
    return Node(name, "a player's name").text(LONGEST_NAME)


def _newcomer(name: str, others: Many[Member]) -> Member:
    """With the colour that fewest have, and then the badge that is rarest in that colour and in all."""
    colours = Counter(each.colour for each in others)
    colour = min(range(len(COLOURS)), key=colours.__getitem__)
    alike = Counter(each.badge for each in others if each.colour == colour)
    badges = Counter(each.badge for each in others)
    return Member(name, colour, min(range(len(BADGES)), key=lambda badge: (alike[badge], badges[badge])))
