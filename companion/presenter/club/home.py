"""The first page of a table's browser, and the page of a player who waits for a game."""

from collections.abc import Iterator
from functools import partial

from companion.common.errors import InputError
from companion.common.logs import passing_over
from companion.common.messages import Words, joined, say
from companion.history import History
from companion.presenter.base import Presenter
from companion.presenter.club.access import TONIGHT, Holder, table_named
from companion.presenter.club.night_board import game_line
from companion.presenter.club.tables import ClubTables
from companion.presenter.club.views import HomeView
from companion.presenter.coach.teaching import offer_to_explain
from companion.presenter.offers import Action, Item, Offers, item
from companion.presenter.views import Go, Place, Tone


class HomePresenter(Presenter):
    def __init__(self, club: ClubTables, number: int, set_up: Action) -> None:
        super().__init__()
        self._club, self._number, self._set_up = club, number, set_up
        self._table = club.tables[number]

    def page(self, offers: Offers) -> HomeView:
        club, number = self._club, self._number
        others = [*club.result_item(self), *_always(self)]
        eyes = say("on") if self._table.has_camera else say("off")
        others.insert(
            0, item("camera", say("Camera"), partial(self.cue, Go(Place.CAMERA)), icon="camera", note=eyes)
        )
        title = table_named(number) if len(club.tables) > 1 else ""
        if club.night and (game := club.night.called_to(number)):
            word, play = (
                say("Resume") if game.match else say("Play!"),
                partial(club.play, number, club.night, game),
            )
            main = [item("play", word, play, tone=Tone.MAIN, icon="play", lit=True)]
            others.insert(0, item("new", say("New game"), self._set_up, icon="play"))
            return HomeView(
                title, "", game_line(club.night, game), offers.all(main), offers.all(others), club.board
            )
        main = [*self._again(), item("new", say("New game"), self._set_up, tone=Tone.GO, icon="play")]
        said = say("The next pair will be called here") if club.night and not club.night.over else ""
        return HomeView(title, said, None, offers.all(main), offers.all(others), club.board)

    def _again(self) -> Iterator[Item]:
        club, history = self._club, History(self._club.store)
        if not (number := club.last_match(self._number)):
            return
        with passing_over(InputError):  # It may have been deleted.
            match = history.summary(number)
            note = say(
                "{game}: {players}", game=match.rules.called, players=joined(e.player for e in match.results)
            )
            if not match.finished:
                resume = partial(club.resume, self._number, number)
                yield item("resume", say("Resume"), resume, tone=Tone.MAIN, icon="next", note=note)
            elif not club.night or club.night.over:
                yield item(
                    "rematch",
                    say("Rematch"),
                    partial(self._rematch, number),
                    tone=Tone.PLAY,
                    icon="again",
                    note=note,
                )

    def _rematch(self, match: int) -> None:
        self._table.begin(History(self._club.store).match(match).end)


class WaitingPresenter(Presenter):
    def __init__(self, club: ClubTables, player: Holder) -> None:
        super().__init__()
        self._club, self._player = club, player

    def page(self, offers: Offers) -> HomeView:
        club, name = self._club, self._player.name
        game = club.called(name) if self._player.table == TONIGHT else None
        said: Words = say("Your hand will show here when your game begins")
        if game:
            said = say("Go to table {number}!", number=game.table)
        called = game_line(club.night, game) if club.night and game else None
        return HomeView(name, said, called, (), offers.all(_always(self)), club.board)


def _always(screen: Presenter) -> list[Item]:
    return [
        item("help", say("How to play"), partial(offer_to_explain, screen), icon="book"),
        item("settings", say("Settings"), partial(screen.cue, Go(Place.SETTINGS)), icon="sliders"),
    ]
