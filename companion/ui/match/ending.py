"""Ending a game early, with a result."""

from companion import rules
from companion.rules import Concede, End
from companion.ui.kit import Menu, look
from companion.ui.match.controls import Controls


def offer_to_end(controls: Controls) -> None:
    """Undo takes either back."""
    game, sides = controls.game, controls.sides
    standing = " to ".join(str(score.total) for score in rules.scores(game))
    counting = {"colour": look.GOLD, "icon": "scales", "note": f"{standing} so far"}
    entries = [("Count it now", controls.maker(End()), counting)]
    entries += [
        (
            f"{seat.name} concedes",
            controls.maker(Concede(seat.name)),
            {"colour": sides.colour(number), "icon": "flag", "note": "gives up, whatever the score"},
        )
        for number, seat in enumerate(game.seats)
        if number not in game.conceded
    ]
    controls.app.show(Menu(controls.app, "End the game", entries))
