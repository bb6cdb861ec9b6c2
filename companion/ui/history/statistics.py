"""One player's statistics as charts, and how much of each set of cards is owned."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from kivy.uix.widget import Widget

from companion.club import Roster
from companion.collection import Collection
from companion.collection.sets import sets_owned
from companion.common.messages import Words, counted, say
from companion.history import History
from companion.history.export import statistics_rows, write_csv
from companion.history.statistics import By, Record, ratings_over_time, records
from companion.ui.club.crest import Crest, colour_of
from companion.ui.club.picker import PlayerPicker
from companion.ui.files import save_file
from companion.ui.history.charts import RatingChart, record_row, set_row
from companion.ui.kit import Busy, Button, Column, Icon, Page, Panel, Shell, Tabs, Text, look, paged_grid

_TABS: dict[By, Words] = {
    By.RATING: say("Rating"),
    By.TOY: "Bakugan",
    By.CARD: say("Cards"),
    By.DECK: say("Decks"),
    By.RIVAL: say("Rivals"),
    By.SET: say("Sets"),
}
_T = TypeVar("_T")


def open_statistics(app: Shell, player: str | None = None, tab: By = By.RATING) -> None:
    """With no `player`, of the latest to play."""

    def show(_: None = None) -> None:
        latest = next((each.name for each in Roster(app.store).members()), "")
        app.open(StatisticsPage(app, player or latest, tab))

    if (history := History(app.store)).untallied():
        app.in_background(history.tally_old_matches, show, Busy(app, say("Going through your old games...")))
    else:
        show()


class StatisticsPage(Page):
    title = say("Charts")

    def __init__(self, app: Shell, player: str, tab: By) -> None:
        super().__init__(app)
        self._history, self._roster = History(app.store), Roster(app.store)
        self._player, self._tab, self._first = player, tab, 0
        self._records: dict[tuple[str, By], list[Record]] = {}  # So that a page turns at once.

    def actions(self) -> list[Widget]:
        export = Button("CSV", self._export, icon="save", w=120)
        if self._tab is By.SET or not self._player:
            return [export]
        ask = partial(self.app.show, PlayerPicker(self.app, say("Whose charts?"), self._pick, new=False))
        colour = colour_of(self._roster.member(self._player))
        return [Button(self._player, ask, colour, name="Player", w=220), export]

    def build(self) -> Widget:
        if self._tab is By.SET:
            body = self._paged(
                sets_owned(Collection(self.app.store)), lambda shown: list(map(set_row, shown))
            )
        else:
            body = self._player and (self._rating() if self._tab is By.RATING else self._bars())
        if not body:
            words = Text(say("Nothing here yet. Go and finish a game!"), 28, look.DIM, display=True, h=110)
            body = Column(Icon("chart", look.SLATE, 170, h=None), words)
        return Column(Tabs(_TABS, self._tab, partial(self._turn, first=0)), body, gap=12)

    def _rating(self) -> Widget | None:
        if not (ratings := ratings_over_time(self._history.outcomes(), self._player)):
            return None
        best = max(each.elo for each in ratings)
        words = counted(
            "{elo} after {count} game. Best: {best}",
            "{elo} after {count} games. Best: {best}",
            len(ratings),
            elo=ratings[-1].elo,
            best=best,
        )
        chart = RatingChart(ratings, colour_of(self._roster.member(self._player)))
        return Panel(Text(words, 28, look.GOLD, display=True, h=40), chart, colour=look.WELL)

    def _bars(self) -> Widget | None:
        def rows(shown: Sequence[Record]) -> list[Widget]:
            rivals = self._roster.looks([e.used.name for e in shown]) if self._tab is By.RIVAL else {}
            return [record_row(e, Crest(rivals[e.used.name], 42) if rivals else None) for e in shown]

        if (key := (self._player, self._tab)) not in self._records:
            self._records[key] = records(self._history, self._tab, self._player)
        return self._paged(self._records[key], rows)

    def _paged(self, lines: Sequence[_T], rows: Callable[[Sequence[_T]], list[Widget]]) -> Widget | None:
        shape, turn = (1, 10 if look.portrait() else 5), partial(self._turn, self._tab)
        return (
            paged_grid(len(lines), shape, self._first, lambda e: rows(lines[e]), turn, gap=6)
            if lines
            else None
        )

    def _turn(self, tab: By, first: int) -> None:
        self._tab, self._first = tab, first
        self.refresh()

    def _pick(self, name: str) -> None:
        self._player = name
        self._turn(self._tab, 0)

    def _export(self) -> None:
        rows = partial(statistics_rows, self._history, self._tab, self._player)
        save_file(self.app, f"statistics-{self._tab}.csv", lambda path: write_csv(path, rows()))
