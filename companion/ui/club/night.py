"""The club night's page: who is next, the round's games, and the standings."""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from kivy.clock import Clock
from kivy.uix.widget import Widget

from companion.club import Kind, Night, Nights, Pairing, Roster, knockout, results, running
from companion.club.printing import write_page
from companion.common.messages import Words, joined, say
from companion.history.export import write_csv
from companion.presenter.club.night_board import StandingLine, standing_lines
from companion.ui.art import Confetti
from companion.ui.club.bracket import ROUNDS_SHOWN, Bracket
from companion.ui.club.clock import TICK_S, ClockButton, ask_minutes, set_alarm
from companion.ui.club.games import ResultSheet, game_row, next_up
from companion.ui.club.picker import PlayerPicker
from companion.ui.club.ranks import Rank, TieBreakSheet, on_the_podium, podium, rank_row
from companion.ui.files import save_file
from companion.ui.kit import (
    Button,
    Column,
    Confirm,
    Menu,
    MenuEntry,
    Page,
    Panel,
    Row,
    Scroll,
    Shell,
    Stack,
    Text,
    look,
)
from companion.ui.kit.buttons import Action
from companion.ui.match.starting import club_of
from companion.ui.serving.controls import ControlsSheet
from companion.ui.serving.scoreboard import ScoreboardSheet
from companion.web.running import can_serve


def play_pairing(app: Shell, night: Night, game: Pairing) -> None:
    club_of(app).play(1, night, game, lambda: app.open_over_home(NightPage(app, night.number)))
    set_alarm(app, Nights(app.store).night(night.number))


class NightPage(Page):
    def __init__(self, app: Shell, number: int) -> None:
        super().__init__(app)
        self._nights, self._number = Nights(app.store), number
        self._browsing: int | None = None  # A round other than the present one.
        self._clock: ClockButton | None = None
        self._cheered, self._version = False, app.store.version()

    def enter(self) -> None:
        self._ticking = Clock.schedule_interval(self._tick, TICK_S)

    def leave(self) -> None:
        self._ticking.cancel()

    def framed(self) -> Widget:
        self._night = night = self._nights.night(self._number)
        self._looks, self.title = Roster(self.app.store).looks(night.names), night.called
        if not night.over:
            set_alarm(self.app, night)
        cheer, self._cheered = night.over and not self._cheered, night.over
        return Stack(super().framed(), Confetti() if cheer else None)

    def actions(self) -> list[Widget]:
        night = self._night
        self._clock = ClockButton(night.clock, self._tap_clock) if night.clock.minutes else None
        menu = Button("", self._menu, icon="menu", name="Menu", w=60)
        if night.over:
            return [Button(say("Take home"), self._take_home, look.GOLD, icon="print", w=180), menu]
        late = Button("", self._ask_arrival, icon="people", name="Late arrival", w=60)
        return [*filter(None, [self._clock]), late, menu]

    def build(self) -> Widget:
        night, tall = self._night, look.portrait()
        ranks = [*map(self._rank, standing_lines(night))]
        if game := night.next_up:
            play, enter = partial(play_pairing, self.app, night, game), partial(self._ask_result, game)
            top = next_up(game, self._looks, play, enter, h=246)
        else:
            said = Text(results.headline(night), 34, look.GOLD, display=True, h=44)
            top = Column(said, podium(on_the_podium(ranks)), gap=0, h=300)
        if tall:
            return Column(top, self._games(grow=0.75), self._standings(ranks), gap=14)
        return Row(Column(top, self._games(), gap=12, grow=1.12), self._standings(ranks), gap=16)

    def _rank(self, line: StandingLine) -> Rank:
        points = "" if line.points is None else str(line.points)
        return Rank(line.place, self._looks[line.player], line.medal, points, line.about, line.out)

    def _standings(self, ranks: list[Rank]) -> Widget:
        night = self._night
        if night.kind is Kind.KNOCKOUT and knockout.rounds(night) - night.round < ROUNDS_SHOWN:
            return Panel(Bracket(night, self._looks), colour=look.faded(look.WELL, 0.7))
        high = 62 if look.portrait() else min(max(500 / len(ranks) - 6, 62), 80)
        return Scroll(*(rank_row(each, unit=say("points"), h=high) for each in ranks), gap=6)

    def _games(self, grow: float = 1) -> Widget:
        night = self._night
        drawn = sorted({each.round for each in night.pairings})
        shown = self._browsing if self._browsing in drawn else night.round

        def arrow(icon: str, name: Words, rounds: list[int]) -> Button:
            return Button(
                "", partial(self._browse, rounds[0]) if rounds else None, icon=icon, name=name, w=60
            )

        heading = Row(
            arrow("back", say("Earlier round"), [each for each in drawn[::-1] if each < shown]),
            Text(running.round_name(night, shown), 26, display=True),
            arrow("next", say("Later round"), [each for each in drawn if each > shown]),
            h=48,
        )
        games = sorted((e for e in night.pairings if e.round == shown), key=lambda e: bool(e.result))
        rows = [game_row(each, self._looks, partial(self._ask_result, each)) for each in games]
        if shown == night.round and (byes := running.byes(night)):
            resting = ", ".join(byes) if len(byes) <= 4 else say("{count} players", count=len(byes))
            rows.append(Text(say("Resting this round: {resting}", resting=resting), 19, look.DIM, h=30))
        return Column(heading, Scroll(*rows, gap=6), gap=6, grow=grow)

    def _browse(self, number: int) -> None:
        self._browsing = None if number == self._night.round else number
        self.refresh()

    def _tick(self, _: float) -> None:
        if self._clock:
            self._clock.follow()
        if not self.app.sheets and self._version != (version := self.app.store.version()):
            self._version = version
            self.app.attempt(self._follow)

    def _follow(self) -> None:
        """A command or another table has written to the store."""
        if self._nights.night(self._number) != self._night:
            self.refresh()

    def _change(self, happening: Callable[[Night], Night]) -> None:
        self._nights.change(self._number, happening)
        self.refresh()

    def _tap_clock(self) -> None:
        self._change(partial(running.clock_tapped, now=time.time()))

    def _set_minutes(self, minutes: int) -> None:
        self._change(partial(running.with_clock, minutes=minutes))

    def _ask_result(self, game: Pairing) -> None:
        play = partial(play_pairing, self.app, self._night, game)
        self.app.show(ResultSheet(self.app, self._night, game, self._looks, play))

    def _ask_arrival(self) -> None:
        def arrive(name: str) -> None:
            night = Roster(self.app.store).join_night(self._number, name)
            game = next((each for each in night.open if name in each.players), None)
            self.refresh()
            self.app.toast(
                say("{name} plays {rival}", name=name, rival=game.rival_of(name))
                if game
                else say("{name} is in, and plays soon", name=name)
            )

        self.app.show(PlayerPicker(self.app, say("Who has come?"), arrive, self._night.present))

    def _ask_leaver(self) -> None:
        def leave(name: str) -> None:
            self._change(partial(running.dropped_out, name=name))
            self.app.toast(say("Goodbye, {name}! To come back, be a late arrival.", name=name))

        absent = (e.name for e in Roster(self.app.store).members() if e.name not in self._night.present)
        self.app.show(PlayerPicker(self.app, say("Who is leaving?"), leave, absent, new=False))

    def _take_home(self) -> None:
        night, looks = self._night, self._looks

        def entry(words: Words, icon: str, name: Words, write: Callable[[Path], object]) -> MenuEntry:
            return (
                words,
                partial(save_file, self.app, f"club-night-{night.number}{name}", write),
                {"icon": icon},
            )

        entries = [
            entry(say("A page to print"), "print", ".html", lambda path: write_page(path, night, looks)),
            entry(
                say("Standings (CSV)"),
                "cup",
                ".csv",
                lambda path: write_csv(path, results.standing_rows(night)),
            ),
            entry(
                say("Games (CSV)"),
                "list",
                "-games.csv",
                lambda path: write_csv(path, results.game_rows(night)),
            ),
        ]
        self.app.show(Menu(self.app, say("Take the results home"), entries))

    def _menu(self) -> None:
        app, night = self.app, self._night
        latest, going = night.number == self._nights.numbers()[0], not night.over
        end = partial(self._change, running.ended)
        ending = Confirm(
            app, say("End the night now?"), say("The standings count as they are."), say("End it"), end
        )
        gone = say("Its refereed games stay in History. Its standings and typed results go.")
        deleting = Confirm(app, say("Delete this club night?"), gone, say("Delete"), self._delete)
        offered: list[tuple[bool, Words, str, Action]] = [
            (latest and not night.ended, say("Late arrival"), "people", self._ask_arrival),
            (going, say("Someone is leaving"), "home", self._ask_leaver),
            (going, say("Round clock"), "clock", partial(ask_minutes, app, self._set_minutes)),
            (True, say("Tie-breaks"), "scales", partial(app.show, TieBreakSheet(app, night.kind))),
            (latest and can_serve(), say("More tables"), "phone", lambda: app.show(ControlsSheet(app))),
            (latest and can_serve(), say("Big screen"), "screen", lambda: app.show(ScoreboardSheet(app))),
            (going, say("Take home"), "print", self._take_home),
            (going, say("End the night"), "flag", partial(app.show, ending)),
            (latest and night.ended, say("Play on"), "play", partial(self._change, running.reopened)),
            (not going, say("Delete"), "bin", partial(app.show, deleting)),
        ]
        entries = [(words, action, {"icon": icon}) for fits, words, icon, action in offered if fits]
        app.show(Menu(app, joined((night.kind.label, night.rules.called)), entries))

    def _delete(self) -> None:
        self._nights.delete(self._number)
        self.app.back()
