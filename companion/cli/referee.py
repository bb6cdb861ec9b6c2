"""`bakuref referee`."""

from argparse import Namespace
from contextlib import closing, nullcontext
from dataclasses import replace

from companion.cli.loading import load_table
from companion.cli.output import advance, clock, progress, show
from companion.match_file import move_fields
from companion.referee.officiating import Table, officiate
from companion.referee.record import Call
from companion.referee.referee import Referee
from companion.results import result, score_sheet
from firmware_bridge.opening import open_mat
from vision.sources import SourceError


def run(options: Namespace) -> None:
    with nullcontext() if options.mat is None else closing(open_mat(options.mat)) as mat:
        narrate(replace(load_table(options), mat=mat), as_json=options.json)


def narrate(table: Table, *, as_json: bool) -> None:
    try:
        with progress(table.source.seconds) as bar, closing(officiate(table)) as moments:
            for moment in moments:
                advance(bar, moment.frame.t)
                for call in moment.calls:
                    _show_call(call, as_json)
    except (KeyboardInterrupt, SourceError):
        # The score so far is worth having, however the game was cut off.
        _show_result(table.referee, as_json)
        raise
    _show_result(table.referee, as_json)


def _show_call(call: Call, as_json: bool) -> None:
    fields: dict[str, object] = {"t": round(call.t, 3), "says": call.says, "question": call.question}
    if call.move:
        fields["move"] = move_fields(call.move)
    mark = "?" if call.question else " "
    show(
        as_json,
        fields,
        (f"{'' if n else clock(call.t):>7} {mark} {said}" for n, said in enumerate(call.says)),
    )


def _show_result(referee: Referee, as_json: bool) -> None:
    questions = referee.record.questions
    guessed = [f"Questions answered with a guess (marked ?): {questions}"] if questions else []
    show(as_json, result(referee.game) | {"questions": questions}, score_sheet(referee.game) + guessed)
