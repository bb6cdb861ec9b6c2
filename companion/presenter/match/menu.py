"""The match's menu."""

from collections.abc import Sequence
from functools import partial

from companion.common.messages import say, words_of
from companion.presenter.coach.teaching import explain
from companion.presenter.match.amending import offer_to_amend
from companion.presenter.match.ending import offer_to_end
from companion.presenter.match.moves import Moves
from companion.presenter.offers import Action, Item, item
from companion.presenter.views import Go, Place, Tone

_REPORT = say(
    "Put the call right first. This saves a file with the players' names, what the camera called, your "
    "corrections and the log, but no picture. Only you can send it anywhere."
)


def offer_menu(moves: Moves, arrange: Action, more: Sequence[Item]) -> None:
    """The entries that come and go are last, so that the others keep their places."""
    screen, match, game = moves.screen, moves.match, moves.game
    equipment, runs = match.equipment, moves.viewer.runs_the_game
    coach_me = partial(match.coach, True) if runs and not (match.coached or game.over) else None
    items = [
        item("help", say("How to play"), partial(explain, screen, game, coach_me), icon="book"),
        item("settings", say("Settings"), partial(screen.cue, Go(Place.SETTINGS)), icon="sliders"),
    ]
    if runs:
        kept = say("every move is kept") if equipment.log and not match.state.unsaved else ""
        items.append(
            item("leave", say("Leave"), partial(_leave, moves), icon="back", note=kept, tone=Tone.STOP)
        )
    if not game.over and any(map(moves.viewer.acts_for, range(len(game.seats)))):
        note = say("concede, or count it now") if runs else ""
        items.append(item("end", say("End the game"), partial(offer_to_end, moves), icon="flag", note=note))
    if runs and not game.over:
        amend, note = partial(offer_to_amend, moves), say("its G or attribute")
        items.append(item("arrange", say("Set the table"), arrange, icon="cards"))
        items.append(item("amend", say("Correct a Bakugan"), amend, icon="pencil", note=note))
    if runs and equipment.camera and not equipment.caption:
        label = say("Start the camera again") if match.watching else say("Start the camera")
        items.append(item("camera", label, match.restart_sensors, icon="camera"))
    if runs and equipment.log and match.state.entries and (equipment.camera or equipment.mat):
        title = say("Report a wrong call")
        save = partial(screen.confirm, title, _REPORT, say("Save it"), partial(screen.cue, Go(Place.REPORT)))
        items.append(item("report", title, save, icon="save"))
    screen.menu(game.rules.called, [*items, *more])


def _leave(moves: Moves) -> None:
    if unsaved := moves.match.state.unsaved:
        text = say(
            "{cause}. They are lost if Bakuref is closed before they can be saved.", cause=words_of(unsaved)
        )
        moves.screen.confirm(say("Some moves are not saved"), text, say("Leave anyway"), moves.match.leave)
    else:
        moves.match.leave()
