"""`bakuref referee`."""

from argparse import Namespace
from typing import TYPE_CHECKING

from companion.cli.loading import opened_table
from companion.cli.output import advance, clock, progress, show, warn
from companion.cli.score_sheet import score_sheet
from companion.live.game_recording import Recorder
from companion.live.loop import Moment, Table
from companion.live.session import State
from companion.live.unattended import referee_through
from companion.match_file import move_fields
from companion.match_file.results import result
from companion.referee.referee import Referee
from companion.referee.telling import Call

if TYPE_CHECKING:
    from companion.web.scoreboard import Scoreboard


def run(options: Namespace) -> None:
    with opened_table(options) as (table, scoreboard):
        narrate(table, as_json=options.json, scoreboard=scoreboard)


def narrate(
    table: Table, *, as_json: bool, recorder: Recorder | None = None, scoreboard: "Scoreboard | None" = None
) -> None:
    shown: tuple[State | None, bool] = None, False

    def show_board(state: State | None, blind: bool) -> None:
        nonlocal shown
        if scoreboard and state and shown != (state, blind):
            scoreboard.show_match(state.game, in_doubt=state.in_doubt, blind=blind)
        shown = state, blind

    def seen(moment: Moment) -> None:
        advance(bar, moment.t)
        show_board(shown[0], moment.frame.stale)

    def told(state: State) -> None:
        warn([str(state.trouble)] if state.trouble else [])
        show_board(state, shown[1])
        for call in state.calls:
            show_call(call, as_json)

    try:
        with progress(table.source.seconds) as bar:
            loop = referee_through(table, told, seen, recorder)
    except KeyboardInterrupt:
        show_result(table.referee, as_json)  # The score so far is worth having, however the game was cut off.
        raise
    show_board(shown[0], bool(loop.failure))
    if loop.t or not loop.failure:
        show_result(table.referee, as_json)
    if loop.failure:
        raise loop.failure


def show_call(call: Call, as_json: bool) -> None:
    says = [*map(str, call.says)]
    fields: dict[str, object] = {"t": round(call.t, 3), "says": says, "question": call.question}
    if call.move:
        fields["move"] = move_fields(call.move)
    mark = "?" if call.question else " "
    show(
        as_json,
        fields,
        (f"{'' if n else clock(call.t):>7} {mark} {said}" for n, said in enumerate(says)),
    )


def show_result(referee: Referee, as_json: bool, **more: object) -> None:
    questions, rests_on = referee.questions_asked, [*map(str, referee.rests_on)]
    lines = [f"Questions answered with a guess (marked ?): {questions}"] if questions else []
    lines += [f"This score rests on a guess. {doubt}" for doubt in rests_on]
    fields = result(referee.game) | {"questions": questions} | ({"rests_on": rests_on} if rests_on else {})
    show(as_json, fields | more, score_sheet(referee.game) + lines)
