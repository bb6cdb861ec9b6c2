"""All of one Bakuref's tables, and the club night that is played at them."""

import time
from collections.abc import Callable, Sequence
from functools import partial

from companion.club import ClubError, Night, Nights, Pairing, Roster, running, tonight
from companion.club.seating import seated
from companion.common.errors import InputError
from companion.common.logs import passing_over
from companion.common.messages import Words, say
from companion.history import History
from companion.presenter.base import Presenter
from companion.presenter.club.access import TONIGHT, Access, Codes, Holder, show_code
from companion.presenter.club.night_board import NightBoard, night_board
from companion.presenter.club.results import offer_games
from companion.presenter.match.live_match import LiveMatch
from companion.presenter.offers import Action, Item, item
from companion.presenter.setup.lineup import LineUp
from companion.presenter.table import GameTable, TableSensors
from companion.presenter.views import Tone
from companion.rules import Game, winners
from companion.rules.pieces import plain
from companion.store import StoreError

_COUNT, _MATCHES = "tables", "matches at tables"


class ClubTables:
    """They are numbered from 1. Until it is opened to browsers, there is only the first.

    `sensors` are those of the second table and on.
    """

    def __init__(self, first: GameTable, sensors: Sequence[TableSensors] = ()) -> None:
        self.store, self.preferences, self.post = first.store, first.preferences, first.post
        self.tables: dict[int, GameTable] = {}
        self.codes: Codes | None = None
        self.night: Night | None = None
        self.board: NightBoard | None = None
        self.listeners: list[Action] = []  # Told of another night, match or number of tables.
        self.watchers: list[Callable[[int], object]] = []  # Told which table's game has changed.
        self._sensors = sensors
        self._read: object = None
        self._of_the_night: dict[int, LiveMatch | None] = {}
        self._add(1, first)

    def open(self, codes: Codes, count: int | None = None) -> None:
        """With as many tables as last time, unless there is a `count`."""
        self.codes = codes
        self.set_count(count or max(self.preferences.get(_COUNT, 1), len(self._sensors) + 1))

    def take_up_games(self, first: int) -> None:
        """Those that were on when Bakuref last stopped, from that table on."""
        for number, (match, was_on) in self.preferences.get(_MATCHES, {}).items():
            if (
                was_on
                and (table := self.tables.get(int(number)))
                and int(number) >= first
                and not table.match
            ):
                with passing_over(InputError):
                    self.resume(int(number), match)

    def shut(self) -> None:
        """The games at the other tables are put away, to be taken up again."""
        self.codes = None
        for number in [*self.tables][1:]:
            self.tables[number].close()
            del self.tables[number]
        if self.tables[1].browser_camera:
            self.tables[1].use_browser_camera(None)
        self._tell()

    def set_count(self, count: int) -> None:
        if busy := [number for number in self._playing() if number > count]:
            raise ClubError(say("A game is being played at table {number}", number=busy[0]))
        for number in [*self.tables][count:]:
            self.tables[number].close()
            del self.tables[number]
        for number in range(len(self.tables) + 1, count + 1):
            self._add(number, GameTable(self.store, self.post, *self._sensors[number - 2 : number - 1]))
        with passing_over(StoreError):
            self.preferences.set(_COUNT, count)
        self.look()
        self._tell()

    def look(self) -> None:
        """Follows the night, whoever writes to it, and calls pairs to free tables."""
        with passing_over(StoreError):
            if self._read == (self.store.version(), playing := self._playing(), len(self.tables)):
                return
            before, night = self.night, tonight(self.store)
            if night and self.codes:
                night = self._called(night, before, partial(seated, tables=len(self.tables), playing=playing))
            self._read = self.store.version(), playing, len(self.tables)
            if night != before:
                self.night = night
                self.board = night_board(night, Roster(self.store).looks(night.names)) if night else None
                self._tell()
                for table in self.tables.values():
                    if table.match and table.match.state.game.finished:
                        table.match.changed()  # Its last page names the next pair.

    def play(self, number: int, night: Night, game: Pairing, standings: Action | None = None) -> None:
        """`standings` leaves the game's last page."""
        table, names = self.tables[number], {*map(plain, game.players)}
        if at := [other for other, playing in self._playing().items() if other != number and names & playing]:
            raise ClubError(say("A game is being played at table {number}", number=at[0]))
        game = Nights(self.store).call(night.number, *game.players, number).pairing(*game.players)
        afterwards = partial(self._afterwards, number, night.number, game, standings or table.close)
        if game.match:
            table.resume(History(self.store).match(game.match), afterwards)
        else:
            table.begin(LineUp.of(self.store, night.rules, game.players).start(), afterwards=afterwards)
        self._of_the_night[number] = table.match
        self._tell()

    def resume(self, number: int, match: int) -> None:
        self.look()
        if self.night and (game := next((each for each in self.night.open if each.match == match), None)):
            self.play(number, self.night, game)
        else:
            self.tables[number].resume(History(self.store).match(match))

    def last_match(self, number: int) -> int | None:
        """That was played at that table."""
        if number == 1 == len(self.tables):
            return next((each.number for each in History(self.store).recent(1)), None)
        last: int | None = self.preferences.get(_MATCHES, {}).get(str(number), [None])[0]
        return last

    def seat_of(self, player: Holder) -> tuple[LiveMatch, int] | None:
        """Where that player's own device belongs. Once their game is over, a call to the next comes first."""
        name, found = plain(player.name), []
        called = self.called(player.name) if player.table == TONIGHT else None
        for number, table in self.tables.items():
            match = table.match
            theirs = (
                self._of_the_night.get(number) is match if player.table == TONIGHT else number == player.table
            )
            if match and theirs and not (called and match.state.game.finished):
                found += [(match, n) for n, seat in enumerate(match.start.seats) if plain(seat.name) == name]
        return min(found, key=lambda each: each[0].state.game.finished, default=None)

    def called(self, name: str) -> Pairing | None:
        games = self.night.open if self.night else ()
        return next((each for each in games if each.table and plain(name) in map(plain, each.players)), None)

    def result_item(self, screen: Presenter) -> list[Item]:
        self.look()
        night, playing = self.night, self._playing().values()
        games = [e for e in (night.open if night else ()) if {*map(plain, e.players)} not in playing]
        if not (night and games):
            return []
        offer = partial(offer_games, screen, self.store, night, games)
        return [item("result", say("Enter a result"), offer, icon="pencil", note=night.called)]

    def show_code(self, screen: Presenter, holder: Holder | None) -> None:
        if self.codes:
            show_code(screen, self.preferences, self.codes, holder)

    def _add(self, number: int, table: GameTable) -> None:
        self.tables[number] = table
        table.more_menu, table.check_free = (
            partial(self._more_menu, number),
            partial(self._check_free, number),
        )
        table.listeners.append(partial(self._follow, number))

    def _follow(self, number: int) -> None:
        if match := self.tables[number].match:
            match.listeners.append(lambda *_: self._moved(number))
        self._moved(number)
        self._tell()

    def _moved(self, number: int) -> None:
        for watcher in [*self.watchers]:
            watcher(number)
        if self.codes:
            with passing_over(StoreError):
                self._remember(number)

    def _remember(self, number: int) -> None:
        kept, match = self.preferences.get(_MATCHES, {}), self.tables[number].match
        last = kept.get(str(number), [None, False])
        now = [match.number, not match.state.game.finished] if match and match.number else [last[0], False]
        if now != last:
            self.preferences.set(_MATCHES, kept | {str(number): now})

    def _tell(self) -> None:
        for listener in [*self.listeners]:
            listener()

    def _playing(self) -> dict[int, frozenset[str]]:
        games = {number: table.match.state.game for number, table in self.tables.items() if table.match}
        return {
            n: frozenset(plain(e.name) for e in game.seats) for n, game in games.items() if not game.finished
        }

    def _called(self, night: Night, before: Night | None, seat: Callable[[Night], Night]) -> Night:
        nights = Nights(self.store)
        if seat(night) != night:
            night = nights.change(night.number, seat)
        begun = any(each.match and each.round == night.round for each in night.open)
        if before and before.round < night.round and begun and night.clock.minutes and not night.clock.ends:
            night = nights.change(night.number, partial(running.clock_started, now=time.time()))
        return night

    def _check_free(self, number: int, match: int) -> None:
        for other, table in self.tables.items():
            if other != number and table.match and table.match.number == match:
                raise InputError(say("That game is at table {number}", number=other))

    def _afterwards(self, number: int, night: int, game: Pairing, standings: Action, end: Game) -> list[Item]:
        now = Nights(self.store).night(night)
        then = now.called_to(number) if self.codes else now.next_up
        if not then or (then.match and not self.codes):
            return [item("standings", say("Standings"), standings, tone=Tone.MAIN, icon="cup")]
        words: Words = say("Next: {first} v {second}", first=then.first, second=then.second)
        if then.pair == game.pair and len(winners(end)) > 1:
            words = say("A draw: play again!")
        play = partial(self.play, number, now, then, standings)
        return [
            item("standings", say("Standings"), standings, icon="cup"),
            item("next", words, play, tone=Tone.MAIN, icon="play", name=say("Next game")),
        ]

    def _more_menu(self, number: int, screen: Presenter) -> list[Item]:
        match, items = self.tables[number].match, self.result_item(screen)
        if self.codes and match:
            where = TONIGHT if self._of_the_night.get(number) is match else number
            seats = [
                item(
                    f"seat/{n}",
                    e.name,
                    partial(self.show_code, screen, Holder(Access.INVITED, where, e.name)),
                    tone=e.tone,
                )
                for n, e in enumerate(match.sides)
            ]
            join, note = partial(screen.menu, say("Whose phone?"), seats), say("to see your own hand")
            items.append(item("join", say("Join on a phone"), join, icon="phone", note=note))
        return items
