"""Which one thing the match page asks for now, if any."""

from companion.live import asks
from companion.live.asks import Ask
from companion.live.session import State
from companion.presenter.waiting import Stage, waiting_for
from companion.referee.evidence import Subject


class Entering:
    """What holds the game up opens by itself. What play has gone on without waits for a tap."""

    def __init__(self) -> None:
        self.not_now: set[Subject] = set()  # Put off by the players.
        self._card: str | None = None  # A gate that they have chosen to name.
        self._first: Subject | None = None
        self._catching_up = False  # They are going through the questions that were left.
        self.hundreds: dict[Subject, int] = {}  # Of a G, once they have been tapped.

    def asked(self, state: State, *, watching: bool) -> Ask | None:
        if self._card and state.shown.gate(self._card):
            return asks.about_card(state.shown, self._card)
        waiting = [*asks.asks(state), *([] if watching else _to_turn_over(state))]
        waiting = [ask for ask in waiting if ask.subject not in self.not_now]
        due = [ask for ask in waiting if self._catching_up or _holds_up(ask, state)]
        self._catching_up &= bool(due)
        return min(due, key=lambda ask: ask.subject != self._first, default=None)

    def open(self, state: State, label: str | None, first: Subject | None = None) -> None:
        """That gate's card, or else all that waits, beginning with `first`."""
        self._card, self._first = label, first
        if label:
            self.not_now.discard(state.shown.face_subject(label))
        else:
            self._catching_up, self.not_now = True, set()

    def answered(self, ask: Ask) -> None:
        self._card, self.hundreds = None, {}
        self._catching_up |= bool(ask.question)

    def put_off(self, subject: Subject | None) -> None:
        """None brings them all back."""
        self.not_now = {*self.not_now, subject} if subject else set()
        self._card, self._catching_up = None, False


def _to_turn_over(state: State) -> list[Ask]:
    """With no camera, nothing can go on until the card is entered."""
    game, battle = state.game, state.game.battle
    step = waiting_for(game).step
    unread = [gate.label for gate in game.unread] if step is Stage.WON_CARDS else []
    return [
        asks.about_card(state.shown, label)
        for label in ([battle.gate] if battle and step is Stage.GATE else unread)
    ]


def _holds_up(ask: Ask, state: State) -> bool:
    game = state.game
    if not ask.question or (game.over and not game.finished):
        return True
    return bool(game.battle and ask.gate == game.battle.gate and not game.gate(game.battle.gate).card)
