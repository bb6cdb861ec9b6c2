"""Answering `game.choice`."""

from companion.rules import Attribute, Choose
from companion.ui.kit import Button, Menu, NumberSheet, Sheet, look
from companion.ui.match.controls import Controls

USUAL_G = (0, 50, 100, 150, 200)


def choice_sheet(controls: Controls) -> Sheet:
    choice = controls.game.choice
    assert choice
    name = controls.game.seats[choice.seat].name
    if not choice.options:
        return NumberSheet(
            controls.app,
            choice.prompt,
            lambda number: controls.make(Choose(name, str(number))),
            usual=USUAL_G,
            badge=_attribute_in(choice.prompt),
            signed=True,
        )
    entries = [
        (option, controls.maker(Choose(name, option)), {"badge": _attribute_in(option)})
        for option in choice.options
    ]
    return Menu(controls.app, f"{name}: {choice.prompt}", entries)


def choice_button(controls: Controls) -> Button:
    """Brings the choice back, for a player who closed it to look at the table."""
    return Button(
        "Choose", lambda: controls.app.show(choice_sheet(controls)), look.GOLD, icon="ask", lit=True
    )


def _attribute_in(option: str) -> str:
    return next((each for each in Attribute if each.title() in option), "")
