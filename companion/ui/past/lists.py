"""Past matches, the players' standings, and each toy's stand rate."""

from collections.abc import Callable
from functools import partial

from kivy.uix.widget import Widget

from companion.club import Roster
from companion.history import History, Standing, Summary, ToyRecord, tables, toy_records
from companion.history.export import write_csv
from companion.ui.files import save_file
from companion.ui.kit import (
    Badge,
    Bar,
    Button,
    Column,
    Gap,
    Icon,
    Page,
    Panel,
    Row,
    Shell,
    Tabs,
    Text,
    Tile,
    look,
    pager,
)
from companion.ui.match.words import counted
from companion.ui.past.review import ReviewPage

_TABS = {"matches": "Matches", "players": "Players", "toys": "Bakugan"}
_ROW = 66
_AROUND_THE_ROWS = 220


class HistoryPage(Page):
    """A screenful at a time, so that it opens as quickly with any number of matches."""

    title = "History"

    def __init__(self, app: Shell) -> None:
        super().__init__(app)
        self._history = History(app.store)
        self._tab, self._first = "matches", 0

    def actions(self) -> list[Widget]:
        return [Button("CSV", self._export if self._history.count() else None, icon="save", w=120)]

    def build(self) -> Widget:
        room = int((self.height / look.u(1) - _AROUND_THE_ROWS) / (_ROW + 6))
        if self._tab == "matches":
            count = self._history.count()
            self._first = min(self._first, max(count - 1, 0))
            rows = [self._match(each) for each in self._history.recent(room, self._first)]
        elif self._tab == "players":
            count = len(players := Roster(self.app.store).standings())
            rows = [_standing(place, each) for place, each in list(enumerate(players))[self._first :][:room]]
        else:
            count = len(toys := toy_records(self._history))
            rows = [_toy(each) for each in toys[self._first :][:room]]
        tabs = Tabs(_TABS, self._tab, partial(self._turn, first=0))
        if not rows:
            return Column(tabs, Text("Nothing here yet. Go and finish a game!", 28, look.DIM, display=True))
        turning = pager(self._first, room, count, partial(self._turn, self._tab))
        return Column(tabs, Column(*rows, Gap(), gap=6), turning, gap=8)

    def _turn(self, tab: str, first: int) -> None:
        self._tab, self._first = tab, first
        self.refresh()

    def _match(self, match: Summary) -> Widget:
        when = f"{match.started.day} {match.started:%b %Y, %H:%M}" if match.finished else "Not finished"
        game = Column(
            Text(match.rules.label, 22, align="left", display=True),
            Text(when, 15, look.DIM, align="left"),
            gap=0,
            w=140,
        )
        results = [
            Column(
                Text(each.player, 19, look.SEATS[seat]),
                Row(
                    Icon("crown", look.GOLD, 20) if each.won else None,
                    Text(str(each.score), 22, look.GOLD if each.won else look.WHITE, display=True),
                    Gap(w=20) if each.won else None,
                    gap=0,
                ),
                gap=0,
            )
            for seat, each in enumerate(match.results)
        ]
        review = lambda: self.app.open(ReviewPage(self.app, self._history.match(match.number)))  # noqa: E731
        return Tile(
            f"Match {match.number}",
            review,
            game,
            *results,
            Icon("next", look.DIM, 22),
            orientation="horizontal",
            h=_ROW,
            pad=8,
        )

    def _export(self) -> None:
        history = self._history
        rows: Callable[[], tables.Rows] = {
            "matches": lambda: tables.match_rows(history.recent()),
            "players": lambda: tables.player_rows(Roster(history.store).standings()),
            "toys": lambda: tables.toy_rows(history),
        }[self._tab]
        save_file(self.app, f"{self._tab}.csv", lambda path: write_csv(path, rows()))


def _standing(place: int, standing: Standing) -> Widget:
    record = f"{counted(standing.wins, 'win')} in {counted(standing.played, 'game')}"
    return Panel(
        Icon("cup", look.METALS[place], 40)
        if place < len(look.METALS)
        else Text(str(place + 1), 24, look.DIM, w=40),
        Text(standing.player, 28, align="left", display=True, grow=1.4),
        Text(record, 19, look.DIM),
        Text(f"{standing.elo} Elo", 28, look.GOLD, align="right", display=True, w=140),
        orientation="horizontal",
        h=_ROW,
        gap=14,
    )


def _toy(record: ToyRecord) -> Widget:
    return Panel(
        Badge(record.attribute, 48),
        Column(
            Text(record.toy, 22, align="left", display=True),
            Text(record.player, 16, look.DIM, align="left"),
            gap=0,
        ),
        Column(
            Bar(record.stand_rate),
            Text(f"stood {record.stands} of {record.rolls}", 16, look.DIM),
            gap=2,
            pad=4,
        ),
        Text(f"{record.stand_rate:.0%}", 28, look.GOLD, align="right", display=True, w=84),
        orientation="horizontal",
        h=_ROW,
        pad=8,
    )
