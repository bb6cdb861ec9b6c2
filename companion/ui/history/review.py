"""A stored match, replayed move by move."""

from functools import partial
from pathlib import Path

from kivy.clock import Clock
from kivy.uix.widget import Widget

from companion.club import Nights
from companion.common.messages import Words, joined, say
from companion.history import History, StoredMatch
from companion.history.export import move_rows, write_csv, write_match
from companion.presenter.board import board_of
from companion.presenter.headlines import versus
from companion.presenter.match.ending import final_part
from companion.presenter.match.field import placed
from companion.presenter.match.places import Places
from companion.presenter.secrecy import TABLE
from companion.presenter.sides import sides_of
from companion.referee.evidence import Origin
from companion.rules.commentary import commentary
from companion.ui.files import save_file
from companion.ui.kit import Bar, Button, Column, Confirm, Menu, Page, Row, Shell, Text, look
from companion.ui.match.field import FieldMap
from companion.ui.match.final import final_screen
from companion.ui.match.starting import table_of
from companion.ui.match.table import round_the_field

_MOVE_S = 1.2
_ORIGINS: dict[str, Words] = {
    Origin.CAMERA: say("seen by the camera"),
    Origin.MAT: say("felt by the mat"),
    Origin.TAP: say("tapped in"),
    Origin.INFERRED: say("worked out from the table"),
}


class ReviewPage(Page):
    def __init__(self, app: Shell, match: StoredMatch) -> None:
        super().__init__(app)
        self.title = versus(seat.name for seat in match.start.seats)
        self._match, self._games = match, [match.start, *match.games()]
        self._summary = History(app.store).summary(match.number)
        self._at, self._places = len(match.moves), Places(match.start)
        self._sides = sides_of(app.store, [seat.name for seat in match.start.seats])
        self._next_move = Clock.create_trigger(lambda _: self._go(self._at + 1, playing=True), _MOVE_S)

    def leave(self) -> None:
        self._next_move.cancel()

    def key(self, name: str) -> bool:
        if name in ("pageup", "pagedown"):
            self._go(self._at + (1 if name == "pagedown" else -1))
        return name in ("pageup", "pagedown")

    def actions(self) -> list[Widget]:
        app, match = self.app, self._match
        files = [
            (say("Match file"), partial(self._export, "json")),
            (say("Spreadsheet (CSV)"), partial(self._export, "csv")),
        ]
        then = (
            say("Its moves go. Its result stays with its club night, and still counts.")
            if Nights(app.store).has_match(match.number)
            else say("Wins and ratings will change to suit.")
        )
        sure = Confirm(app, say("Delete this match?"), then, say("Delete"), self._delete)
        return [
            *(
                []
                if self._summary.finished
                else [Button(say("Resume"), partial(table_of(app).resume, match), look.GOLD, w=120)]
            ),
            Button("", partial(app.show, Menu(app, say("Save as"), files)), icon="save", name="Export", w=60),
            Button("", partial(app.show, sure), icon="bin", name="Delete", w=60),
        ]

    def build(self) -> Widget:
        at, last, game = self._at, len(self._match.moves), self._games[self._at]
        board = board_of(game, TABLE)
        if game.finished:
            body = final_screen(
                board, self._sides, final_part(game, [each.move for each in self._match.moves])
            )
        else:
            said = commentary(game, self._match.moves[at - 1].move) if at else (board.headline,)
            plan = FieldMap(board, self._sides, placed(game, self._places))
            field = Column(plan, Text(joined(said, "\n"), 20, h=84), gap=4)
            body = round_the_field(board, self._sides, field, False, [None] * len(self._sides))
        playing = self._next_move.is_triggered
        play = (
            partial(self._go, at) if playing else partial(self._go, 0 if at == last else at + 1, playing=True)
        )
        origin = _ORIGINS.get(self._match.moves[at - 1].origin, "") if at else ""
        controls = Row(
            Button("", partial(self._go, at - 1) if at else None, icon="back", name="Previous", w=76),
            Button(
                "",
                play,
                look.GOLD,
                icon="pause" if playing else "play",
                name="Pause" if playing else "Replay",
                w=96,
            ),
            Button("", partial(self._go, at + 1) if at < last else None, icon="next", name="Next", w=76),
            Column(
                Text(
                    joined((say("Move {move} of {count}", move=at, count=last), origin))
                    if at
                    else say("Before the first move"),
                    18,
                    look.DIM,
                ),
                Bar(at / max(last, 1), look.GOLD),
                gap=2,
                pad=4,
            ),
            h=58,
        )
        return Column(self._ruling(), body, controls, gap=12)

    def _ruling(self) -> Widget | None:
        """What was decided at a club night, which outranks the moves."""
        if self._summary.typed:
            winners = self._summary.winners
            won = say("Typed in at the club night: {player} won", player="".join(winners))
            words: Words = won if len(winners) == 1 else say("Typed in at the club night: a draw")
        elif self._summary.taken_back:
            words = say("This result was taken back at the club night, and does not count")
        else:
            return None
        return Text(words, 22, look.GOLD, display=True, h=28)

    def _go(self, at: int, playing: bool = False) -> None:
        self._at = min(max(at, 0), len(self._match.moves))
        self._next_move.cancel()
        if playing and at < len(self._match.moves):
            self._next_move()
        self.refresh()

    def _export(self, ending: str) -> None:
        def write(path: Path) -> None:
            if ending == "json":
                write_match(path, self._match)
            else:
                write_csv(path, move_rows(self._match))

        save_file(self.app, f"match-{self._match.number}.{ending}", write)

    def _delete(self) -> None:
        Nights(self.app.store).delete_match(self._match.number)
        self.app.back()
