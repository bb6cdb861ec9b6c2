"""Who is playing, and with what?"""

import random
import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from kivy.uix.widget import Widget

from companion import rules
from companion.club import Roster
from companion.collection import Collection, Deck
from companion.presenter.lineup import MOST_TOYS, LineUp, is_blank
from companion.rules import HouseRules, Player, RuleSet
from companion.ui.club.crest import Crest, CrestSheet
from companion.ui.club.picker import PlayerPicker
from companion.ui.kit import (
    Button,
    Column,
    Confirm,
    Grid,
    Menu,
    MenuEntry,
    NumberSheet,
    Page,
    Panel,
    Row,
    Scroll,
    Sheet,
    Shell,
    Switch,
    Text,
    Tile,
    look,
)
from companion.ui.match.sides import Sides
from companion.ui.match.starting import begin_match
from companion.ui.rig.page import CameraPage
from companion.ui.rig.saved_cameras import chosen_camera
from companion.ui.setup.toys import ToySheet
from companion.ui.words import counted, sentence, toy_words


class HouseSheet(Sheet):
    title = "House rules"

    def __init__(self, app: Shell, lineup: LineUp) -> None:
        super().__init__(app)
        self._lineup = lineup

    def build(self) -> Widget:
        switches = HouseRules.switches(self._lineup.rules)
        self.wanted = (600, 90 + 74 * len(switches))
        house = self._lineup.house
        return Scroll(
            *(
                Switch(says, getattr(house, name), partial(self._set, name), h=64)
                for name, says in switches.items()
            )
        )

    def _set(self, name: str, on: bool) -> None:
        self._lineup.switch(name, on)
        self._lineup.remember(self.app.preferences)
        self.app.page.refresh()


class PlayersPage(Page):
    """Nothing on it has to be filled in."""

    def __init__(self, app: Shell, rule_set: RuleSet) -> None:
        super().__init__(app)
        self.title = f"{rule_set.label}: who is playing?"
        self._lineup = LineUp.remembered(app.store, rule_set)

    def actions(self) -> list[Widget]:
        room = len(self._lineup.players) < self._lineup.most_players
        return [Button("Player", self._add, icon="plus", name="Add a player", w=130)] if room else []

    def build(self) -> Widget:
        lineup, count = self._lineup, len(self._lineup.players)
        columns = (1 if count == 2 else 2) if look.portrait() else count
        self._sides = Sides(self.app.store, [player.name for player in lineup.players])
        start = Button("Start!", self._check, look.GOLD, icon="play", size=32, lit=True, grow=1.3)
        choices = [
            Button(
                "House rules", lambda: self.app.show(HouseSheet(self.app, lineup)), icon="sliders", size=18
            ),
            Button("Who starts?", self._ask_first, icon="turn", note=lineup.players[0].name, size=18),
        ]
        eyes = "on" if self.app.source or chosen_camera(self.app) else "off"
        camera = Button(
            "Camera", lambda: self.app.open(CameraPage(self.app)), icon="camera", note=eyes, size=18
        )
        choices.append(camera)
        footer = [Row(*choices, h=66), Row(start, h=72)] if look.portrait() else [Row(*choices, start, h=70)]
        later = Text(
            "No need to enter your Bakugan: each is asked about in its first battle.", 18, look.DIM, h=24
        )
        panels = Grid([self._panel(seat) for seat in range(count)], columns, gap=12)
        return Column(panels, later if lineup.next_blank() else None, *footer, gap=12)

    def _panel(self, seat: int) -> Widget:
        player, colour = self._lineup.players[seat], self._sides.colour(seat)
        toys = [self._slot(seat, slot) for slot in range(min(len(player.bakugan), MOST_TOYS))]
        restyle = partial(self.app.show, CrestSheet(self.app, player.name, self.refresh))
        crest = Crest(self._sides.members[seat])
        cards = len(player.gates) + len(player.abilities)
        return Panel(
            Row(
                Tile(f"Crest for {player.name}", restyle, crest, colour=look.WELL, pad=5, w=54),
                Button(player.name, partial(self._ask_who, seat), colour, size=26),
                Button("", partial(self._ask_more, seat), icon="menu", name=f"More for {player.name}", w=50),
                h=60,
                gap=6,
            ),
            Grid(toys, 2 if len(toys) > 4 else 1, gap=8),
            Button(
                f"Deck: {counted(cards, 'card')}" if cards else "Saved deck",
                partial(self._ask_deck, seat),
                icon="cards",
                name=f"Deck for {player.name}",
                size=18,
                h=52,
            ),
            rim=colour,
            pad=10,
        )

    def _slot(self, seat: int, slot: int) -> Button:
        toy, edit = self._lineup.players[seat].bakugan[slot], partial(self._edit, seat, slot)
        if is_blank(toy):
            return Button("Any Bakugan", edit, look.WELL, badge="unknown", name="Enter a Bakugan")
        name, note = toy_words(toy)
        return Button(name, edit, look.WELL, badge=toy.colour or "unknown", note=note, size=28)

    def _edit(self, seat: int, slot: int) -> None:
        self.app.show(ToySheet(self.app, self._lineup, seat, slot))

    def _then_refresh(self, change: Callable[..., object], *values: object, **details: object) -> None:
        change(*values, **details)
        self.refresh()

    def _add(self) -> None:
        self._then_refresh(self._lineup.add_player)

    def _ask_who(self, seat: int) -> None:
        lineup, roster = self._lineup, Roster(self.app.store)
        was, others = lineup.players[seat], [p.name for p in lineup.players if p is not lineup.players[seat]]

        def picked(name: str) -> None:
            # A newcomer takes over the toys of a seat that had no name of its own.
            unnamed = replace(was, name=name) if re.fullmatch("Player [0-9]+", was.name) else Player(name, ())
            lineup.seat(seat, was if name == was.name else roster.brings(name) or unnamed)
            self.refresh()

        self.app.show(PlayerPicker(self.app, "Who is playing?", picked, others))

    def _ask_first(self) -> None:
        lineup, first = self._lineup, partial(self._then_refresh, self._lineup.first_up)
        entries: list[MenuEntry] = [
            (p.name, partial(first, n), {"colour": self._sides.colour(n)})
            for n, p in enumerate(lineup.players)
        ]
        entries.append(("Pick for us", lambda: first(random.randrange(len(lineup.players))), {}))
        title = "Flip a coin" if lineup.rules is RuleSet.LIFE_GAUGE else "Who is youngest?"
        self.app.show(Menu(self.app, title, entries))

    def _ask_more(self, seat: int) -> None:
        lineup, player = self._lineup, self._lineup.players[seat]
        change = partial(self._then_refresh, lineup.change, seat)
        level = NumberSheet(
            self.app, "Level", lambda value: change(level=max(value, 1)), player.level, digits=2
        )
        offered = (
            (
                len(player.bakugan) < MOST_TOYS,
                "One more Bakugan",
                partial(self._edit, seat, len(player.bakugan)),
            ),
            (lineup.rules is RuleSet.LIFE_GAUGE, f"Level: {player.level}", partial(self.app.show, level)),
            (True, "Clear the deck", partial(self._then_refresh, lineup.seat, seat, Player(player.name, ()))),
            (len(lineup.players) > 2, "Not playing", partial(self._then_refresh, lineup.players.pop, seat)),
        )
        self.app.show(
            Menu(self.app, player.name, [(words, action) for fits, words, action in offered if fits])
        )

    def _ask_deck(self, seat: int) -> None:
        collection = Collection(self.app.store)

        def take(deck: Deck) -> None:
            self._lineup.seat(seat, collection.player(deck, self._lineup.players[seat].name))
            self.refresh()

        if decks := collection.decks():
            self.app.show(Menu(self.app, "Saved decks", [(deck.name, partial(take, deck)) for deck in decks]))
        else:
            self.app.toast("No decks yet. Save yours when a game ends, or build one in Collection.")

    def _check(self) -> None:
        game = self._lineup.start()
        start = partial(self._start, game)
        if odd := rules.irregularities(game):
            text = "\n".join(sentence(each) for each in odd[:4])
            self.app.show(Confirm(self.app, "These decks are unusual", text, "Play anyway", start))
        else:
            start()

    def _start(self, game: rules.Game) -> None:
        self._lineup.remember(self.app.preferences)
        begin_match(self.app, game)
