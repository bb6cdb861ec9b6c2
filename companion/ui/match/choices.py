"""Answering `game.choice`."""

from functools import partial

from kivy.uix.widget import Widget

from companion.rules import Attribute, Choose
from companion.rules.naming import answering_to
from companion.ui.coach.lessons import WHAT_ATTRIBUTE
from companion.ui.kit import Button, Column, Grid, Menu, NumberSheet, Sheet, Text, look
from companion.ui.match.controls import Controls
from companion.ui.match.printed_numbers import BONUS, G_POWER, PrintedSheet
from companion.ui.match.toy_form import attribute_buttons


class _AttributeSheet(Sheet):
    wanted = (640, 440)

    def __init__(self, controls: Controls, name: str, prompt: str) -> None:
        super().__init__(controls.app)
        self.title, self._controls, self._name = prompt, controls, name

    def build(self) -> Widget:
        def choose(attribute: Attribute) -> None:
            self.finish(self._controls.make, Choose(self._name, attribute.title()))

        return Column(Text(WHAT_ATTRIBUTE.words, 21, h=54), Grid(attribute_buttons(None, choose), 3))


def choice_sheet(controls: Controls) -> Sheet:
    game, app, choice = controls.game, controls.app, controls.game.choice
    assert choice
    name = game.seats[choice.seat].name

    def enter(number: int) -> None:
        controls.make(Choose(name, str(number)))

    if choice.toy and choice.options:
        return _AttributeSheet(controls, name, choice.prompt)
    if choice.toy:
        return PrintedSheet(app, choice.prompt, G_POWER, enter, badge=choice.toy.colour or "")
    if not choice.options and game.battle and (attribute := _attribute_in(choice.prompt)):
        label = game.battle.gate
        photo, turned = controls.photos.face(label), partial(controls.photos.turn, label)
        return PrintedSheet(app, choice.prompt, BONUS, enter, badge=attribute, photo=photo, turned=turned)
    if not choice.options:
        return NumberSheet(app, choice.prompt, enter, usual=BONUS.usual, signed=True)
    entries = [
        (words, controls.maker(Choose(name, option)), {"badge": _attribute_in(words), "name": option})
        for option in choice.options
        for words in [_in_words(controls, choice.seat, option)]
    ]
    return Menu(app, choice.prompt if name in choice.prompt else f"{name}: {choice.prompt}", entries)


def choice_button(controls: Controls) -> Button:
    """Brings the choice back, for a player who closed it to look at the table."""
    return Button(
        "Answer", lambda: controls.app.show(choice_sheet(controls)), look.GOLD, icon="ask", lit=True
    )


def _in_words(controls: Controls, seat: int, option: str) -> str:
    toys = answering_to(option, controls.game.seats[seat].player.bakugan)
    return toys[0].label if toys and toys[0].nameless else option


def _attribute_in(words: str) -> str:
    return next((each for each in Attribute if each.title() in words), "")
