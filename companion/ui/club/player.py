"""One player's page: their record, their rivals and their decks."""

from collections.abc import Callable
from functools import partial

from kivy.uix.widget import Widget

from companion.club import Member, Roster
from companion.club.roster import LONGEST_NAME
from companion.collection import Collection, Deck
from companion.common.messages import joined, say, say_as
from companion.history.standings import Rivalry
from companion.rules import Bakugan
from companion.rules.pieces import plain
from companion.ui.club.crest import Crest, CrestSheet, colour_of
from companion.ui.club.picker import PlayerPicker
from companion.ui.history.statistics import open_statistics
from companion.ui.kit import (
    Badge,
    Busy,
    Button,
    Column,
    Confirm,
    Gap,
    Icon,
    Menu,
    MenuEntry,
    Page,
    Row,
    Scroll,
    Shell,
    Text,
    TextSheet,
    Tile,
    look,
)
from companion.ui.kit.drawing import Drawn, plate

_MOST_RIVALS = 40
_MOST_BALLS = 6


class _RecordBar(Drawn):
    """A bar divided into wins, draws and losses."""

    def __init__(self, rivalry: Rivalry, mine: look.Colour, theirs: look.Colour) -> None:
        super().__init__(h=14)
        self._parts = ((rivalry.won, mine), (rivalry.drawn, look.SLATE), (rivalry.lost, theirs))

    def draw(self) -> None:
        x, pitch = self.x, self.width / sum(count for count, _ in self._parts)
        for count, colour in self._parts:
            if count:
                plate((x, self.y, max(count * pitch - look.u(3), 1), self.height), colour)
            x += count * pitch


class PlayerPage(Page):
    def __init__(self, app: Shell, name: str) -> None:
        super().__init__(app)
        self.title = name
        self._name, self._roster = name, Roster(app.store)

    def actions(self) -> list[Widget]:
        ask = TextSheet(self.app, say("A new name"), self._rename, self._name, LONGEST_NAME)
        return [
            Button(
                "",
                partial(open_statistics, self.app, self._name),
                look.BLUE,
                icon="chart",
                name="Charts",
                w=60,
            ),
            Button(say("Rename"), partial(self.app.show, ask), icon="pencil", w=140),
            Button("", self._menu, icon="menu", name="More", w=60),
        ]

    def build(self) -> Widget:
        member = self._roster.member(self._name)
        rivals = self._roster.rivalries(member.name)[:_MOST_RIVALS]
        looks = self._roster.looks([each.rival for each in rivals])
        rows = [self._rival(member, each, looks[each.rival]) for each in rivals]
        decks = [self._deck(deck, chosen=not n) for n, deck in enumerate(self._roster.decks(member.name))]
        add = Button(say("Deck"), self._ask_deck, icon="plus", name="Give a deck", size=19, w=120)
        details = Scroll(
            Row(Text(say("Decks"), 26, look.GOLD, align="left", display=True), add, h=50),
            *decks,
            Text(say("Head to head"), 26, look.GOLD, align="left", display=True, h=44),
            *(rows or [Text(say("Finish a game, and your rivals show here."), 20, look.DIM, h=60)]),
            gap=6,
            grow=1.3,
        )
        return (Column if look.portrait() else Row)(self._card(member), details, gap=16)

    def _card(self, member: Member) -> Widget:
        record, colour = self._roster.record(member.name), colour_of(member)
        drawn = [(say_as("of games", "drawn"), record.draws, look.WHITE)] * bool(record.draws)
        counts = ((say_as("of games", "won"), record.wins, look.GREEN), *drawn)
        figures = [
            Column(Text(str(count), 54, ink, display=True), Text(word, 18, look.DIM, h=22), gap=0)
            for word, count, ink in (*counts, (say_as("of games", "lost"), record.losses, look.RED))
        ]
        medals = [
            widget
            for place, count in sorted(self._roster.medals(member.name).items())
            for widget in (Icon("cup", look.METALS[place - 1], 36), Text(str(count), 26, display=True, w=34))
        ]
        return Tile(
            "Change the crest",
            self._restyle,
            Crest(member, rays=True),
            Row(*figures, h=88),
            Text(say("Rating {elo}", elo=record.elo), 26, look.GOLD, display=True, h=36)
            if record.played
            else None,
            Row(Gap(), *medals, Gap(), h=40, gap=2) if medals else None,
            colour=look.mix(look.WELL, colour, 0.13),
            rim=colour,
            pad=18,
        )

    def _rival(self, member: Member, rivalry: Rivalry, rival: Member) -> Widget:
        mine, theirs = colour_of(member), colour_of(rival)
        draws = say("{drawn} drawn", drawn=rivalry.drawn) if rivalry.drawn else ""
        return Tile(
            rival.name,
            lambda: self.app.open(PlayerPage(self.app, rival.name), instead=True),
            Text(str(rivalry.won), 36, mine, display=True, w=52),
            Column(
                Text(joined((say("against {rival}", rival=rival.name), draws)), 20, display=True),
                _RecordBar(rivalry, mine, theirs),
                gap=2,
            ),
            Text(str(rivalry.lost), 36, theirs, display=True, w=52),
            Crest(rival, 46),
            orientation="horizontal",
            colour=look.WELL,
            pad=9,
            h=66,
        )

    def _deck(self, deck: Deck, *, chosen: bool) -> Widget:
        toys = [item.piece for item in deck.items if isinstance(item.piece, Bakugan)]
        entries: list[MenuEntry] = [(say("Play with it next"), partial(self._give, deck), {"icon": "play"})]
        if plain(deck.name) != plain(self._name):
            entries.append((say("Not theirs"), partial(self._take, deck), {"icon": "close"}))
        return Tile(
            deck.name,
            lambda: self.app.show(Menu(self.app, deck.name, entries)),
            Icon("cards", look.GOLD if chosen else look.DIM, 34),
            Text(deck.name, 23, align="left", display=True),
            *(Badge(toy.attribute, 38) for toy in toys[:_MOST_BALLS]),
            orientation="horizontal",
            pad=9,
            gap=6,
            h=58,
        )

    def _restyle(self) -> None:
        self.app.show(CrestSheet(self.app, self._name, self.refresh))

    def _give(self, deck: Deck) -> None:
        self._roster.give_deck(self._name, deck.name)
        self.refresh()

    def _take(self, deck: Deck) -> None:
        self._roster.take_deck(self._name, deck.name)
        self.refresh()

    def _ask_deck(self) -> None:
        if decks := Collection(self.app.store).decks():
            self.app.show(
                Menu(self.app, say("Which deck?"), [(e.name, partial(self._give, e)) for e in decks])
            )
        else:
            self.app.toast(say("No decks yet. Save one when a game ends, or build one in Collection."))

    def _menu(self) -> None:
        same = PlayerPicker(
            self.app,
            say("Who is {player} really?", player=self._name),
            self._ask_merge,
            [self._name],
            new=False,
        )
        entries: list[MenuEntry] = [
            (say("Change the crest"), self._restyle, {"icon": "shield"}),
            (say("Merge with another"), partial(self.app.show, same), {"icon": "people"}),
        ]
        if not self._roster.has_played(self._name):
            entries.append((say("Remove"), self._remove, {"icon": "bin", "colour": look.RED}))
        self.app.show(Menu(self.app, self._name, entries))

    def _rename(self, name: str) -> None:
        if plain(name) != plain(self._name) and (other := self._roster.find(name)):
            self._ask_merge(other.name)
        elif name:
            self._become(self._roster.rename, name)

    def _ask_merge(self, into: str) -> None:
        text = say(
            "{player}'s games and decks become {into}'s. This cannot be undone.", player=self._name, into=into
        )
        merge = partial(self._become, self._roster.merge, into)
        self.app.show(Confirm(self.app, say("Are they the same person?"), text, say("Merge"), merge))

    def _become(self, change: Callable[[str, str], Member], name: str) -> None:
        def done(member: Member) -> None:
            self.title = self._name = member.name
            self.refresh()

        self.app.in_background(partial(change, self._name, name), done, Busy(self.app, say("Renaming...")))

    def _remove(self) -> None:
        self._roster.remove(self._name)
        self.app.back()
