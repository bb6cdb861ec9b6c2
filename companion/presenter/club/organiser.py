"""The organiser's page: the night, the tables and the codes."""

import time
from collections.abc import Callable, Iterable
from functools import partial

from companion.club import Night, Nights, Roster, running
from companion.club.night import MOST_TABLES
from companion.club.roster import LONGEST_NAME
from companion.common.messages import Words, counted, joined, say
from companion.presenter.base import Presenter
from companion.presenter.club.access import Access, Holder, table_named
from companion.presenter.club.night_board import game_line
from companion.presenter.club.planning import Planning, ask_minutes
from companion.presenter.club.results import offer_result
from companion.presenter.club.tables import ClubTables
from companion.presenter.club.views import NightView, PlanningView
from companion.presenter.offers import Action, Item, Offers, item
from companion.presenter.sheets import PlayerList
from companion.presenter.sides import PlayerSide
from companion.presenter.views import Go, Place, Tone


class OrganiserPresenter(Presenter):
    def __init__(self, club: ClubTables) -> None:
        super().__init__()
        self._club, self._roster, self._nights = club, Roster(club.store), Nights(club.store)
        self._planning: Planning | None = None

    def page(self, offers: Offers) -> NightView | PlanningView:
        club = self._club
        club.look()
        night, buttons = club.night, [tables_item(self, club), codes_item(self, club)]
        if not (night and club.board) or (night.over and self._planning):
            settings = item(
                "settings", "", partial(self.cue, Go(Place.SETTINGS)), icon="sliders", name=say("Settings")
            )
            return self._plan(offers, [*buttons, settings])
        self._planning = None
        if night.over:
            buttons.append(item("plan", say("Club night!"), self._begin_planning, tone=Tone.MAIN, icon="cup"))
        elif night.clock.minutes:
            icon = "pause" if night.clock.ends else "play"
            buttons.append(item("clock", "", partial(self._tap_clock, night), icon=icon, name=say("Clock")))
        buttons.append(item("menu", "", partial(self._offer_menu, night), icon="menu", name=say("Menu")))
        games = {game_line(night, each).key: each for each in night.pairings if not each.walkover}
        taps = {
            key: offers(f"game/{key}", "", partial(offer_result, self, club.store, night, game)).id
            for key, game in games.items()
        }
        return NightView(offers.all(buttons), club.board, taps)

    def _begin_planning(self) -> Planning:
        self._planning = Planning(self, self._club.store, lambda _: None)
        return self._planning

    def _plan(self, offers: Offers, buttons: Iterable[Item]) -> PlanningView:
        planning = self._planning or self._begin_planning()
        players = tuple(
            (
                PlayerSide.of(e),
                offers(f"member/{n}", e.name, partial(planning.toggle, e.name), lit=e.name in planning.here),
            )
            for n, e in enumerate(self._roster.members())
        )
        new, start = offers.all([self._new_player(planning.add), planning.start()])
        return PlanningView(
            say("Who is here?"), offers.all(buttons), players, new, offers.all(planning.choices()), start
        )

    def _new_player(self, added: Callable[[str], object]) -> Item:
        def typed(name: str) -> None:
            if name:
                added(self._roster.add(name).name)

        ask = partial(self.ask_text, say("The new player's name"), typed, longest=LONGEST_NAME)
        return item("new", say("New player"), ask, tone=Tone.GO, icon="plus")

    def _tap_clock(self, night: Night) -> None:
        self._nights.change(night.number, partial(running.clock_tapped, now=time.time()))

    def _offer_menu(self, night: Night) -> None:
        change, going = partial(self._nights.change, night.number), not night.over
        end = partial(
            self.confirm,
            say("End the night now?"),
            say("The standings count as they are."),
            say("End it"),
            partial(change, running.ended),
        )
        clock = partial(
            ask_minutes, self, lambda minutes: change(partial(running.with_clock, minutes=minutes))
        )
        ties = partial(self.notice, say("Tie-breaks"), joined(running.FORMATS[night.kind].TIE_BREAKS, "\n"))
        offered: list[tuple[bool, Words, str, Action]] = [
            (not night.ended, say("Late arrival"), "people", partial(self._ask_arrival, night)),
            (going, say("Someone is leaving"), "home", partial(self._ask_leaver, night)),
            (going, say("Round clock"), "clock", clock),
            (True, say("Tie-breaks"), "scales", ties),
            (going, say("End the night"), "flag", end),
            (night.ended, say("Play on"), "play", partial(change, running.reopened)),
            (True, say("Settings"), "sliders", partial(self.cue, Go(Place.SETTINGS))),
        ]
        items = [item(icon, words, action, icon=icon) for fits, words, icon, action in offered if fits]
        self.menu(joined((night.kind.label, night.rules.called)), items)

    def _ask_arrival(self, night: Night) -> None:
        arrive = partial(self._roster.join_night, night.number)
        absent = [each for each in self._roster.members() if each.name not in night.present]

        def body(offers: Offers) -> PlayerList:
            players = (
                (PlayerSide.of(e), offers(f"member/{n}", e.name, partial(arrive, e.name)))
                for n, e in enumerate(absent)
            )
            return PlayerList(tuple(players), offers.all([self._new_player(arrive)])[0])

        self.show(say("Who has come?"), body)

    def _ask_leaver(self, night: Night) -> None:
        leave = partial(self._nights.drop_out, night.number)
        items = [item(f"member/{n}", name, partial(leave, name)) for n, name in enumerate(night.present)]
        self.menu(say("Who is leaving?"), items)


def tables_item(screen: Presenter, club: ClubTables) -> Item:
    def many(count: int) -> Words:
        return counted("{count} table", "{count} tables", count)

    items = [item(str(n), many(n), partial(club.set_count, n)) for n in range(1, MOST_TABLES + 1)]
    ask = partial(screen.menu, say("How many tables?"), items)
    return item("tables", many(len(club.tables)), ask, icon="map", name=say("Tables"))


def codes_item(screen: Presenter, club: ClubTables) -> Item:
    show = partial(club.show_code, screen)
    items = [
        item(str(n), table_named(n), partial(show, Holder(Access.TABLE, n)), icon="map") for n in club.tables
    ]
    items.append(item("viewer", say("Scoreboard"), partial(show, None), icon="screen"))
    items.append(item("organiser", say("Organiser"), partial(show, Holder(Access.ORGANISER)), icon="cup"))
    return item("codes", say("Codes"), partial(screen.menu, say("Whose code?"), items), icon="qr")
