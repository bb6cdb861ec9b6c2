"""A night's games: the one that is next, a row for each, and the sheet that takes a result."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from kivy.uix.widget import Widget

from companion.club import Kind, Member, Night, Nights, Pairing
from companion.common.messages import say
from companion.presenter.club.access import table_named
from companion.presenter.club.night_board import between
from companion.ui.club.crest import Crest, colour_of
from companion.ui.kit import Button, Column, NumberSheet, Panel, Row, Sheet, Shell, Text, Tile, look
from companion.ui.kit.buttons import Action


def next_up(
    game: Pairing, looks: Mapping[str, Member], play: Action, enter: Action, **options: Any
) -> Widget:
    first, second = (
        Column(
            Crest(looks[name], rays=True), Text(name, 30, colour_of(looks[name]), display=True, h=38), gap=0
        )
        for name in game.players
    )
    word = say("Resume") if game.match else say("Play!")
    return Panel(
        Row(first, Text(say("VS"), 52, look.GOLD, display=True, w=84), second),
        Row(
            Button(say("Type the result"), enter, icon="pencil", size=18),
            Button(word, play, look.GOLD, icon="play", size=32, name="Play", grow=1.2),
            h=62,
        ),
        colour=look.WELL,
        rim=look.GOLD,
        lit=True,
        **options,
    )


def game_row(game: Pairing, looks: Mapping[str, Member], action: Action) -> Widget:
    def side(name: str, align: str) -> list[Widget]:
        lost = bool(game.winner and game.winner != name)
        return [
            Crest(looks[name], 40, faint=lost, crowned=game.winner == name),
            Text(name, 21, look.DIM if lost else colour_of(looks[name]), align=align, display=True),
        ]

    words = (
        table_named(game.table) if not game.result and (game.table or 1) > 1 and game.table else between(game)
    )
    middle = Text(words, 19, look.WHITE if game.result else look.GOLD, display=True, w=104)
    return Tile(
        f"{game.first} v {game.second}",
        None if game.walkover else action,
        *side(game.first, "left"),
        middle,
        *side(game.second, "right")[::-1],
        orientation="horizontal",
        colour=look.WELL if game.result else look.PANEL,
        pad=6,
        gap=6,
        h=52,
    )


class ResultSheet(Sheet):
    """One tap on the winner is enough. The scores are for those who want them."""

    title, wanted = say("Who won?"), (700, 500)

    def __init__(
        self, app: Shell, night: Night, game: Pairing, looks: Mapping[str, Member], play: Action
    ) -> None:
        super().__init__(app)
        self._night, self._game, self._looks, self._play = night, game, looks, play
        self._before = dict(zip(game.players, (game.result and game.result.scores) or (), strict=False))
        self._scores = dict(self._before)

    def build(self) -> Widget:
        game, night = self._game, self._night
        draw = Button(say("A draw"), partial(self._enter, None), look.BLUE, icon="handshake")
        if game.result:
            other = Button(say("Not played yet"), None if night.ended else self._take_back, icon="undo")
        else:
            play = None if night.ended else partial(self.finish, self._play)
            other = Button(say("Play it here"), play, look.GOLD, icon="play")
        foot = Row(draw if night.kind is Kind.ROUND_ROBIN else None, other, h=60)
        return Column(Row(*map(self._side, game.players), gap=16), foot, gap=14)

    def _side(self, name: str) -> Widget:
        member, won, score = self._looks[name], self._game.winner == name, self._scores.get(name)
        ask = NumberSheet(
            self.app, say("{name}'s score", name=name), partial(self._set_score, name), score, digits=5
        )
        winner = Tile(
            f"{name} won",
            partial(self._enter, name),
            Crest(member, rays=won),
            Text(name, 32, colour_of(member), display=True, h=42),
            colour=look.mix(look.WELL, colour_of(member), 0.16),
            rim=look.GOLD if won else colour_of(member),
            lit=won,
        )
        words = say("Add a score") if score is None else str(score)
        return Column(winner, Button(words, partial(self.app.show, ask), name=f"Score of {name}", h=54))

    def _set_score(self, name: str, score: int) -> None:
        self._scores[name] = score
        self.refresh()

    def _enter(self, winner: str | None) -> None:
        one = winner or self._game.first
        other = self._game.rival_of(one)
        # Scores that went with another outcome would contradict this one.
        stale = self._scores == self._before and winner != self._game.winner
        scores = (
            (self._scores.get(one, 0), self._scores.get(other, 0)) if self._scores and not stale else None
        )
        Nights(self.app.store).enter_result(self._night.number, one, other, scores, draw=not winner)
        self.app.sounds.play("won")
        self.finish(self.app.page.refresh)

    def _take_back(self) -> None:
        Nights(self.app.store).take_back(self._night.number, *self._game.players)
        self.finish(self.app.page.refresh)
