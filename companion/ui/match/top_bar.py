"""The top of the match page: what the game is waiting for, and the buttons that are always at hand."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from kivy.uix.widget import Widget

from companion.live.session import State
from companion.match_file.results import headline
from companion.rules.flow.rolling import shooter
from companion.ui.kit import Button, Column, Gap, Row, Text, look
from companion.ui.kit.buttons import Action, Tappable
from companion.ui.kit.drawing import Drawn, plate
from companion.ui.kit.look import u
from companion.ui.kit.symbols import draw_icon
from companion.ui.kit.text import write
from companion.ui.match.feed import Status
from companion.ui.match.sides import Sides
from companion.ui.words import g_missing
from firmware_bridge.mat import Mat


class Lamp(Tappable, Drawn):
    """The state of the camera, the mat or the disk."""

    def __init__(self, name: str, read: Callable[[], Status], action: Action, *, worded: bool = True) -> None:
        super().__init__(w=112 if worded else 48)
        self.name, self.action, self._read, self._worded = name, action, read, worded
        self._status = read()

    @property
    def text(self) -> str:
        return self._status.word

    def follow(self) -> None:
        if (status := self._read()) != self._status:
            self._status = status
            self.redraw()

    def draw(self) -> None:
        status = self._status
        colour = (
            look.RED if not status.well else look.GOLD if status.icon in ("hand", "pause") else look.GREEN
        )
        plate(self.area, look.mix(look.NIGHT, colour, 0.12))
        plate(self.area, look.faded(colour, 0.6), kind="rim")
        draw_icon(status.icon, self.x + u(23), self.center_y, u(24), colour)
        if not self._worded:
            if not status.well:
                draw_icon("close", self.center_x, self.center_y, u(40), colour)
            return
        write(
            status.word, (self.x + u(38), self.y + u(4), self.width - u(43), self.height - u(8)), 17, colour
        )


def mat_lamp(mat: Mat, action: Action) -> Lamp:
    def read() -> Status:
        return Status("mat", "Mat" if mat.connected else "No mat", well=mat.connected)

    return Lamp("Mat", read, action, worded=False)


@dataclass(frozen=True)
class BarActions:
    menu: Action
    pause: Action | None  # None with no sensor to pause.
    wrong: Action
    undo: Action
    redo: Action


def _buttons(state: State, actions: BarActions) -> list[Widget]:
    icon, name, colour = ("play", "Go on", look.GOLD) if state.paused else ("pause", "Pause", look.SLATE)
    wrong, undo = (actions.wrong, actions.undo) if state.entries else (None, None)
    return [
        *(
            [Button("", actions.pause, colour, icon=icon, name=name, lit=state.paused, w=52)]
            if actions.pause
            else []
        ),
        Button("Wrong?", wrong, name="That call was wrong", size=18, w=84),
        Button("", undo, icon="undo", name="Undo", w=56),
        Button("", actions.redo if state.can_redo else None, icon="redo", name="Redo", w=52),
    ]


def _headline(state: State) -> str:
    game = state.game
    if game.finished:
        return game.rules.label
    if state.view_trouble:
        return state.view_trouble
    if game.choice:
        return "Battle!" if game.battle else f"{game.seats[game.choice.seat].name} chooses"
    if game.over:
        return "Show the cards that you won face down"
    if g_missing(game):
        return "Battle! Type each Bakugan's G"
    unknown = game.battle and not game.gate(game.battle.gate).card and state.turned_over
    if unknown:
        return "Battle! Reading the card" if state.is_reading else "Battle! Which card is that?"
    return headline(game)


def top_bar(
    state: State, sides: Sides, lamps: Sequence[Lamp], actions: BarActions, clock: Widget | None
) -> Widget:
    seat = shooter(state.game)
    menu, buttons = (
        Button("", actions.menu, icon="menu", name="Menu", w=52),
        [*lamps, *_buttons(state, actions)],
    )
    said = Text(
        _headline(state),
        22 if state.view_trouble else 34,
        look.GOLD if state.view_trouble else look.WHITE if seat is None else sides.colour(seat),
        align="center" if look.portrait() else "left",
        display=True,
    )
    if look.portrait():
        return Column(Row(menu, Gap(), *buttons, h=52, gap=6), Row(said, clock), h=104, gap=6)
    return Row(menu, Row(Gap(w=2), said, clock, gap=4), *buttons, h=52, gap=6)
