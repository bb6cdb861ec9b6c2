"""Which game, who is playing, and with what? Starting it gives the table a match."""

import random
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from companion.club import Roster
from companion.club.roster import LONGEST_NAME
from companion.collection import Collection, Deck
from companion.common.errors import InputError
from companion.common.messages import ENGLISH, Language, Words, counted, joined, say, sentence
from companion.presenter.base import Presenter
from companion.presenter.offers import Offers, item
from companion.presenter.pieces import toy_looks, toy_words
from companion.presenter.setup.lineup import MOST_TOYS, LineUp, is_blank, is_unnamed
from companion.presenter.setup.toys import LineUpToy
from companion.presenter.setup.views import GameGroup, GamesView, PlayerPanel, PlayersView
from companion.presenter.sheets import PlayerList, SwitchSheet
from companion.presenter.sides import PlayerSide, sides_of
from companion.presenter.table import GameTable
from companion.presenter.views import Control, Go, Place, Tone
from companion.rules import RuleSet
from companion.rules.engine import oddities
from companion.rules.house import HouseRules
from companion.rules.pieces import Player, plain

_GAMES = {
    RuleSet.ARENA: ("cards", say("A field of cards. Capture cards and Bakugan. Most HSP wins.")),
    RuleSet.QUICK: ("bolt", say("One card in the middle. The fastest way to play.")),
    RuleSet.THREE_GATES: ("flag", say("Gold, silver and copper gates. First to win three.")),
    RuleSet.LIFE_GAUGE: ("heart", say("Two players. Knock out your rival's 500 life.")),
}


class SetupPresenter(Presenter):
    """For a screen that runs the game. A player who has not been named is called so in its `language`."""

    def __init__(self, table: GameTable, language: Language = ENGLISH) -> None:
        super().__init__()
        self._table, self._store, self._language = table, table.store, language
        self._lineup: LineUp | None = None

    def page(self, offers: Offers) -> GamesView | PlayersView:
        back = offers("back", "", self._back, icon="back", name=say("Back"))
        return self._players(offers, self._lineup, back) if self._lineup else self._games(offers, back)

    def _back(self) -> None:
        if not self._lineup:
            self.cue(Go(Place.HOME))
        self._lineup = None

    def _games(self, offers: Offers, back: Control) -> GamesView:
        def group(hsp: bool, answer: Words, detail: Words) -> GameGroup:
            games = tuple(
                offers(f"game/{each}", each.called, partial(self._choose, each), icon=icon, note=about)
                for each, (icon, about) in _GAMES.items()
                if each.counts_hsp == hsp
            )
            return GameGroup(hsp, answer, detail, games)

        groups = (
            group(True, say("Yes"), say("There is an HSP number on each Gate Card")),
            group(False, say("No"), say("My Gate Cards have only the six bonuses")),
        )
        return GamesView(say("Do your cards show HSP?"), back, groups)

    def _choose(self, rule_set: RuleSet) -> None:
        self._lineup = LineUp.remembered(self._store, rule_set, self._language)

    def _players(self, offers: Offers, lineup: LineUp, back: Control) -> PlayersView:
        sides = sides_of(self._store, [player.name for player in lineup.players])
        room, eyes = len(lineup.players) < lineup.most_players, self._table.has_camera
        house, first = say("House rules"), partial(self._ask_first, lineup, sides)
        camera = partial(self.cue, Go(Place.CAMERA))
        return PlayersView(
            say("{game}: who is playing?", game=lineup.rules.called),
            back,
            offers("add", say("Player"), lineup.add_player, icon="plus", name=say("Add a player"))
            if room
            else None,
            tuple(self._panel(offers, lineup, seat, side) for seat, side in enumerate(sides)),
            say("No need to enter your Bakugan: each is asked about in its first battle.")
            if lineup.next_blank()
            else "",
            (
                offers(
                    "house",
                    house,
                    partial(self.show, house, partial(self._house_rules, lineup)),
                    icon="sliders",
                ),
                offers("first", say("Who starts?"), first, icon="turn", note=lineup.players[0].name),
                offers(
                    "camera", say("Camera"), camera, icon="camera", note=say("on") if eyes else say("off")
                ),
            ),
            offers(
                "start", say("Start!"), partial(self._check, lineup), tone=Tone.MAIN, icon="play", lit=True
            ),
        )

    def _panel(self, offers: Offers, lineup: LineUp, seat: int, side: PlayerSide) -> PlayerPanel:
        player = lineup.players[seat]
        name, cards = player.name, len(player.gates) + len(player.abilities)
        more, deck = partial(self._ask_more, lineup, seat), partial(self._ask_deck, lineup, seat)
        return PlayerPanel(
            side,
            offers(
                f"crest/{seat}",
                "",
                partial(self.cue, Go(Place.CREST, name)),
                name=say("Crest for {player}", player=name),
            ),
            offers(f"who/{seat}", name, partial(self._ask_who, lineup, seat), tone=side.tone),
            offers(f"more/{seat}", "", more, icon="menu", name=say("More for {player}", player=name)),
            tuple(
                self._slot(offers, lineup, seat, slot) for slot in range(min(len(player.bakugan), MOST_TOYS))
            ),
            offers(
                f"deck/{seat}",
                counted("Deck: {count} card", "Deck: {count} cards", cards) if cards else say("Saved deck"),
                deck,
                icon="cards",
                name=say("Deck for {player}", player=name),
            ),
        )

    def _slot(self, offers: Offers, lineup: LineUp, seat: int, slot: int) -> Control:
        toy, edit = (
            lineup.players[seat].bakugan[slot],
            partial(LineUpToy, self, self._store, lineup, seat, slot),
        )
        looks: dict[str, Any] = (
            {"badge": "unknown", "name": say("Enter a Bakugan")} if is_blank(toy) else toy_looks(toy, "")
        )
        label = say("Any Bakugan") if is_blank(toy) else toy_words(toy)[0]
        return offers(f"toy/{seat}/{slot}", label, edit, tone=Tone.QUIET, **looks)

    def _house_rules(self, lineup: LineUp, offers: Offers) -> SwitchSheet:
        def flip(name: str) -> None:
            lineup.switch(name, not getattr(lineup.house, name))
            lineup.remember(self._table.preferences)

        return SwitchSheet(
            tuple(
                offers(name, says, partial(flip, name), stays=True, lit=getattr(lineup.house, name))
                for name, says in HouseRules.switches(lineup.rules).items()
            )
        )

    def _ask_who(self, lineup: LineUp, seat: int) -> None:
        was, roster = lineup.players[seat], Roster(self._store)
        taken = {plain(each.name) for each in lineup.players if each is not was}
        members = [each for each in roster.members() if plain(each.name) not in taken]

        def pick(name: str) -> None:
            # A newcomer takes over the toys of a seat that had no name of its own.
            unnamed = replace(was, name=name) if is_unnamed(was.name) else Player(name, ())
            lineup.seat(seat, was if name == was.name else roster.brings(name) or unnamed)

        def typed(name: str) -> None:
            if plain(name) in taken:
                raise InputError(
                    say("{player} is playing already. Add an initial to tell them apart.", player=name)
                )
            if name:
                pick(roster.add(name).name)

        def body(offers: Offers) -> PlayerList:
            ask = partial(self.ask_text, say("The new player's name"), typed, longest=LONGEST_NAME)
            return PlayerList(
                tuple(
                    (PlayerSide.of(e), offers(f"member/{n}", e.name, partial(pick, e.name)))
                    for n, e in enumerate(members)
                ),
                offers("new", say("New player"), ask, tone=Tone.GO, icon="plus"),
            )

        self.show(say("Who is playing?"), body)

    def _ask_first(self, lineup: LineUp, sides: Sequence[PlayerSide]) -> None:
        items = [
            item(f"seat/{n}", e.name, partial(lineup.first_up, n), tone=e.tone) for n, e in enumerate(sides)
        ]
        items.append(item("any", say("Pick for us"), lambda: lineup.first_up(random.randrange(len(sides)))))
        self.menu(
            say("Flip a coin") if lineup.rules is RuleSet.LIFE_GAUGE else say("Who is youngest?"), items
        )

    def _ask_more(self, lineup: LineUp, seat: int) -> None:
        player, items = lineup.players[seat], []
        if (count := len(player.bakugan)) < MOST_TOYS:
            items.append(
                item(
                    "toy", say("One more Bakugan"), partial(LineUpToy, self, self._store, lineup, seat, count)
                )
            )
        if lineup.rules is RuleSet.LIFE_GAUGE:
            ask = partial(
                self.ask_number,
                say("Level"),
                lambda n: lineup.change(seat, level=min(max(n, 1), 99)),
                player.level,
                digits=2,
            )
            items.append(item("level", say("Level: {level}", level=player.level), ask))
        items.append(
            item("clear", say("Clear the deck"), partial(lineup.seat, seat, Player(player.name, ())))
        )
        if len(lineup.players) > 2:
            items.append(item("remove", say("Not playing"), partial(lineup.players.pop, seat)))
        self.menu(player.name, items)

    def _ask_deck(self, lineup: LineUp, seat: int) -> None:
        collection = Collection(self._store)

        def take(deck: Deck) -> None:
            lineup.seat(seat, collection.player(deck, lineup.players[seat].name))

        if decks := collection.decks():
            self.menu(
                say("Saved decks"), [item(f"deck/{n}", e.name, partial(take, e)) for n, e in enumerate(decks)]
            )
        else:
            self.toast(say("No decks yet. Save yours when a game ends, or build one in Collection."))

    def _check(self, lineup: LineUp) -> None:
        game = lineup.start()

        def start() -> None:
            lineup.remember(self._table.preferences)
            self._table.begin(game)

        if odd := oddities(game):
            self.confirm(
                say("These decks are unusual"),
                joined(map(sentence, odd[:4]), "\n"),
                say("Play anyway"),
                start,
            )
        else:
            start()
