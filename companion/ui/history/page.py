"""Past matches, the players' standings, and how often each toy stands."""

from collections.abc import Callable, Sequence
from functools import partial

from kivy.uix.widget import Widget

from companion.club import Roster
from companion.common.messages import Words, say
from companion.history import History
from companion.history.export import Rows, match_rows, most_rolled, player_rows, toy_rows, write_csv
from companion.history.standings import placed, record_words
from companion.ui.club.player import PlayerPage
from companion.ui.club.ranks import Rank, on_the_podium, podium, rank_row
from companion.ui.files import save_file
from companion.ui.history.cards import match_card, toy_card
from companion.ui.history.review import ReviewPage
from companion.ui.history.statistics import open_statistics
from companion.ui.kit import (
    Button,
    Column,
    Icon,
    Page,
    Row,
    Shell,
    Tabs,
    Text,
    look,
    paged_grid,
)

_TABS: dict[str, Words] = {"matches": say("Matches"), "players": say("Players"), "toys": "Bakugan"}


class HistoryPage(Page):
    """A screenful at a time, so that it opens as quickly with any number of matches."""

    title = say("History")

    def __init__(self, app: Shell) -> None:
        super().__init__(app)
        self._history, self._roster = History(app.store), Roster(app.store)
        self._tab, self._first = "matches", 0

    def actions(self) -> list[Widget]:
        return [
            Button(say("Charts"), partial(open_statistics, self.app), look.BLUE, icon="chart", w=140),
            Button("CSV", self._export if self._roster.members() else None, icon="save", w=120),
        ]

    def build(self) -> Widget:
        body = {"matches": self._matches, "players": self._players, "toys": self._toys}[self._tab]()
        if not body:
            words = Text(say("Nothing here yet. Go and finish a game!"), 28, look.DIM, display=True, h=110)
            body = Column(Icon("cup", look.SLATE, 170, h=None), words)
        return Column(Tabs(_TABS, self._tab, partial(self._turn, first=0)), body, gap=12)

    def _turn(self, tab: str, first: int) -> None:
        self._tab, self._first = tab, first
        self.refresh()

    def _paged(
        self, count: int, shape: tuple[int, int], cards: Callable[[slice], Sequence[Widget]]
    ) -> Widget | None:
        turn = partial(self._turn, self._tab)
        return paged_grid(count, shape, self._first, cards, turn, gap=8) if count else None

    def _matches(self) -> Widget | None:
        def cards(shown: slice) -> list[Widget]:
            matches = self._history.recent(shown.stop - shown.start, shown.start)
            looks = self._roster.looks([each.player for match in matches for each in match.results])
            return [match_card(match, looks, partial(self._review, match.number)) for match in matches]

        return self._paged(self._history.count(), (2, 4) if look.portrait() else (3, 2), cards)

    def _players(self) -> Widget | None:
        lines = placed(self._roster.standings())
        looks = self._roster.looks([each.player for _, each in lines])
        ranks = [
            Rank(place, looks[each.player], place <= 3 and each.wins > 0, str(each.elo), record_words(each))
            for place, each in lines
        ]

        def rows(shown: slice) -> list[Widget]:
            return [rank_row(e, partial(self._visit, e.member.name), say("rating")) for e in ranks[shown]]

        table = self._paged(len(ranks), (1, 7 if look.portrait() else 5), rows)
        if not (table and (best := on_the_podium(ranks))):
            return table
        return Column(podium(best, h=290), table) if look.portrait() else Row(podium(best), table, gap=18)

    def _toys(self) -> Widget | None:
        toys = most_rolled(self._history)

        def cards(shown: slice) -> list[Widget]:
            looks = self._roster.looks([each.player for each in toys[shown]])
            return [toy_card(each, looks[each.player]) for each in toys[shown]]

        return self._paged(len(toys), (3, 4) if look.portrait() else (5, 2), cards)

    def _review(self, number: int) -> None:
        self.app.open(ReviewPage(self.app, self._history.match(number)))

    def _visit(self, name: str) -> None:
        self.app.open(PlayerPage(self.app, name))

    def _export(self) -> None:
        history = self._history
        rows: Callable[[], Rows] = {
            "matches": lambda: match_rows(history.recent()),
            "players": lambda: player_rows(self._roster.standings()),
            "toys": lambda: toy_rows(most_rolled(history)),
        }[self._tab]
        save_file(self.app, f"{self._tab}.csv", lambda path: write_csv(path, rows()))
