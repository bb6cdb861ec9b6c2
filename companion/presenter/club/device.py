"""One browser's screen. It turns to whichever page its table or its player is at."""

import secrets
import time
from dataclasses import dataclass, replace
from functools import partial

from companion.club import Roster
from companion.club.crests import BADGES, COLOURS
from companion.common.errors import InputError
from companion.common.home import data_folder
from companion.common.messages import Language, Words, say, words_of
from companion.presenter.base import Presenter
from companion.presenter.caller.phrases import Sentence
from companion.presenter.club.access import Access, Holder
from companion.presenter.club.home import HomePresenter, WaitingPresenter
from companion.presenter.club.organiser import OrganiserPresenter
from companion.presenter.club.tables import ClubTables
from companion.presenter.match.clips import Clips
from companion.presenter.match.feed import Status
from companion.presenter.match.presenter import MatchPresenter
from companion.presenter.offers import Action, Item, Offers, item
from companion.presenter.secrecy import TABLE, Role, Viewer
from companion.presenter.setup.presenter import SetupPresenter
from companion.presenter.sheets import Arrangement, Group
from companion.presenter.views import Command, Control, Cue, Go, Place, Toast, Tone, View


@dataclass(frozen=True)
class Lights:
    """What changes too often to be part of a view."""

    statuses: dict[str, Status]
    warning: Words
    clock: Words  # The round's.
    running: bool


class Device:
    """After each call of `listener`, look at `take_cues` and then at `view`."""

    def __init__(self, club: ClubTables, holder: Holder, language: Language, listener: Action) -> None:
        self.holder, self.language, self._club, self._listener = holder, language, club, listener
        self._table = club.tables.get(holder.table) if holder.access is Access.TABLE else None
        self.presenter, self._setting_up = Presenter(), False
        self._showing: object = None
        self._cues = list[Cue]()
        # No two screens share a number, so a command from before a restart is late too.
        self._seen, self._number = self.presenter.view, secrets.randbelow(2**48)
        club.listeners.append(self._follow)
        if self._table:
            self._table.warned.append(self._warn)
        self._follow()

    @property
    def view(self) -> View:
        if (view := self.presenter.view) is not self._seen:
            self._seen, self._number = view, self._number + 1
        return replace(view, number=self._number)

    @property
    def clips(self) -> Clips | None:
        """The camera's pictures. They may show a card that is held up, so only the table has them."""
        match = self._table and self._table.match
        return match.feed.clips if match and match.feed else None

    def do(self, command: Command) -> bool:
        fresh = command.number == self.view.number
        return fresh and self.presenter.do(replace(command, number=self._seen.number))

    def take_cues(self) -> list[Cue]:
        while cues := self.presenter.take_cues():
            self._cues += [cue for cue in cues if not (isinstance(cue, Go) and self._went(cue))]
        cues, self._cues = self._cues, []
        return cues

    def take_speech(self) -> list[Sentence]:
        match = self.presenter if isinstance(self.presenter, MatchPresenter) else None
        said = list(iter(match.next_speech, None)) if match else []
        return said if self._table else []

    def lights(self) -> Lights:
        night, now = self._club.night, time.time()
        match = self.presenter if isinstance(self.presenter, MatchPresenter) and self._table else None
        game = night and (
            night.called_to(self.holder.table) if self._table else self._club.called(self.holder.name)
        )
        # A game that is drawn ahead has no clock until its own round comes.
        timed = (
            night
            and night.clock.minutes
            and not night.over
            and (game.round == night.round if game else not match)
        )
        clock: Words = ""
        if night and timed:
            clock = night.clock.face(now) if night.clock.seconds_left(now) else say("Time!")
        running = bool(night and night.clock.ends)
        return Lights(match.statuses() if match else {}, match.warning if match else "", clock, running)

    def close(self) -> None:
        self._club.listeners.remove(self._follow)
        if self._table:
            self._table.warned.remove(self._warn)
        self._turn_to(Presenter())

    def _warn(self, words: Words) -> None:
        self._cues.append(Toast(words))
        self._listener()

    def _set_up(self, wanted: bool) -> None:
        self._setting_up = wanted
        self._follow()

    def _follow(self) -> None:
        club, holder, table = self._club, self.holder, self._table
        seat = club.seat_of(holder) if holder.access is Access.PLAYER else None
        match, viewer = (seat[0], Viewer(Role.PLAYER, seat[1])) if seat else (table and table.match, TABLE)
        self._setting_up &= not match
        if (showing := (match, viewer, self._setting_up)) == self._showing:
            if not match:
                self.presenter.changed()
            return
        self._showing = showing
        if match:
            self._turn_to(MatchPresenter(match, viewer, self._more_menu))
        elif table and self._setting_up:
            self._turn_to(SetupPresenter(table, self.language))
        elif table:
            self._turn_to(HomePresenter(club, holder.table, partial(self._set_up, True)))
        else:
            organises = holder.access is Access.ORGANISER
            self._turn_to(OrganiserPresenter(club) if organises else WaitingPresenter(club, holder))
        self._listener()

    def _turn_to(self, presenter: Presenter) -> None:
        if isinstance(self.presenter, MatchPresenter):
            self.presenter.close()
        self.presenter.listener = lambda: None
        self.presenter, presenter.listener = presenter, self._listener

    def _more_menu(self) -> list[Item]:
        return [item("cameras", say("Choose a camera"), self._offer_cameras, icon="camera")]

    def _went(self, cue: Go) -> bool:
        """False for a place that the browser shows by itself."""
        match cue.place:
            case Place.HOME:
                self._set_up(False)
            case Place.CAMERA:
                self._offer_cameras()
            case Place.CREST:
                self.presenter.show(cue.title, partial(self._crests, str(cue.title)))
            case Place.REPORT:
                self._save_report()
            case _:
                return False
        return True

    def _offer_cameras(self) -> None:
        screen, table = self.presenter, self._table
        assert table

        def stop() -> None:
            screen.cue(Go(Place.NO_CAMERA))
            table.use_browser_camera(None)

        other = partial(self._club.show_code, screen, Holder(Access.CAMERA, self.holder.table))
        items = [
            item(
                "own", say("This device's camera"), partial(screen.cue, Go(Place.OWN_CAMERA)), icon="camera"
            ),
            item("other", say("A phone"), other, icon="phone"),
            item(
                "none", say("No camera"), stop if table.browser_camera else None, icon="close", tone=Tone.STOP
            ),
        ]
        screen.menu(say("Choose a camera"), items)

    def _crests(self, name: str, offers: Offers) -> Arrangement:
        roster = Roster(self._club.store)
        now = roster.member(name)

        def choice(id: str, colour: int, badge: int) -> Control:
            look, choose = (
                replace(now, colour=colour, badge=badge),
                partial(roster.restyle, name, colour, badge),
            )
            return offers(
                id, "", choose, stays=True, icon=look.icon, tone=f"#{look.hex}", lit=look == now, name=id
            )

        colours = tuple(choice(f"colour/{n}", n, now.badge) for n in range(len(COLOURS)))
        badges = tuple(choice(f"badge/{n}", now.colour, n) for n in range(len(BADGES)))
        return Arrangement(
            (), (Group(say("Colour"), Tone.PLAIN, colours), Group(say("Badge"), Tone.PLAIN, badges))
        )

    def _save_report(self) -> None:
        """It lists both hands, so it stays on the computer."""
        if match := self._table and self._table.match:
            try:
                match.report()(data_folder() / (name := f"wrong-call-{match.number}.json"))
                self._warn(say("Saved in the data folder on Bakuref's computer: {name}", name=name))
            except InputError as error:
                self._warn(words_of(error))
