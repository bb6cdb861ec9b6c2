"""Entering the result of a club night's game that Bakuref did not referee."""

from collections.abc import Sequence
from functools import partial

from companion.club import ClubError, Kind, Night, Nights, Pairing, Roster
from companion.common.messages import Words, say
from companion.presenter.base import Presenter
from companion.presenter.offers import item
from companion.presenter.views import Cheer, Tone
from companion.store import Store


def offer_games(screen: Presenter, store: Store, night: Night, games: Sequence[Pairing]) -> None:
    items = [
        item(f"game/{n}", _versus(each), partial(offer_result, screen, store, night, each))
        for n, each in enumerate(games)
    ]
    screen.menu(say("Which game?"), items)


def offer_result(
    screen: Presenter, store: Store, night: Night, game: Pairing, scores: tuple[int, int] | None = None
) -> None:
    nights, looks = Nights(store), Roster(store).looks(game.players)

    def check() -> None:
        if nights.night(night.number).pairing(*game.players).result != game.result:
            raise ClubError(say("Someone else has just entered that result"))

    def enter(winner: str | None) -> None:
        one = winner or game.first
        in_order = scores if not scores or one == game.first else (scores[1], scores[0])
        with store.writing():
            check()
            nights.enter_result(night.number, one, game.rival_of(one), in_order, draw=not winner)
        screen.cue(Cheer("won"))
        screen.toast(say("Saved: {name}", name=_versus(game)))

    def take_back() -> None:
        with store.writing():
            check()
            nights.take_back(night.number, *game.players)

    def ask_score(*given: int) -> None:
        if len(given) == 2:
            offer_result(screen, store, night, game, (given[0], given[1]))
        else:
            title = say("{name}'s score", name=game.players[len(given)])
            screen.ask_number(title, partial(ask_score, *given), digits=5)

    items = [
        item(
            f"won/{n}",
            say("{player} won", player=name),
            partial(enter, name),
            tone=f"#{looks[name].hex}",
            icon=looks[name].icon,
            note=str(scores[n]) if scores else "",
        )
        for n, name in enumerate(game.players)
    ]
    if night.kind is Kind.ROUND_ROBIN:
        items.append(item("draw", say("A draw"), partial(enter, None), tone=Tone.PLAY, icon="handshake"))
    items.append(item("scores", say("Add a score"), ask_score, icon="pencil"))
    if game.result and not night.ended:
        items.append(item("unplayed", say("Not played yet"), take_back, icon="undo"))
    screen.menu(say("Who won?"), items)


def _versus(game: Pairing) -> Words:
    return say("{first} v {second}", first=game.first, second=game.second)
