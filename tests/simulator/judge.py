"""Referees one film in several ways at once. Each runs `bakuref referee`'s loop; they share vision."""

import io
import math
from argparse import Namespace
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, redirect_stderr
from dataclasses import replace
from queue import SimpleQueue
from tempfile import TemporaryDirectory
from unittest.mock import patch

from companion.cli.loading import load_faces, opened_table
from companion.common.files import read_json
from companion.judging.calls import Calls
from companion.judging.scorecard import scorecard
from companion.judging.truth import read_truth
from companion.live import reader
from companion.live.unattended import referee_through
from companion.match_file import read_match
from companion.referee.referee import Referee
from tests.simulator.answers import TrueGame, TruePlayer
from vision.pipeline import watch
from vision.recognition.card_crops import CardCrop


class _Run:
    """One referee, on a thread that works only while the others wait."""

    def __init__(self, folder, way, answered, stack):
        match = folder / ("unlisted.json" if way == "unlisted" else "match.json")
        mat = str(folder / "mat.jsonl") if way == "mat" else None
        options = Namespace(
            source=str(folder / "video.mp4"), match=match, rig=None, mat=mat, scoreboard=False
        )
        with redirect_stderr(io.StringIO()):  # Warnings of irregular decks.
            self.table, _ = stack.enter_context(opened_table(options))
        self._played, self._calls = read_match(folder / "played.json"), Calls(read_truth(folder))
        self._true, self._player, self.asked = None, None, []
        if answered:
            listed, truth = read_match(match), read_json(folder / "truth.json")
            referee = Referee(listed.start, load_faces(listed, match), attended=True)
            self.table, self._true = (
                replace(self.table, referee=referee),
                TrueGame(referee, self._played, truth, self._calls),
            )
            self._player = TruePlayer(referee, self._true, truth["simulated"]["seed"])
        self._frames, self._wants = SimpleQueue(), SimpleQueue()

    def frames(self):
        """Stands in for `watch`."""
        while self._wants.put(True) or (frame := self._frames.get()):
            yield frame

    def wants_more(self):
        return self._wants.get()

    def give(self, frame):
        self._frames.put(frame)

    def referee(self):
        try:
            loop = referee_through(self.table, self._told, self._shown)
        finally:
            self._wants.put(False)
        if loop.failure:
            raise loop.failure
        for _ in range(2 if self._player else 0):  # An answer may leave a battle waiting for the end.
            self._player.attend(math.inf)
            self.table.referee.finish()
        card = scorecard(self._played, self.table.referee, self._calls)
        return replace(card, questions=card.questions + (self._player.prompts if self._player else 0))

    def _told(self, state):
        if state.trouble:
            self.asked.append(f"{self.table.referee.t:.1f} s: {state.trouble}")
        self.asked += [f"{call.t:.1f} s: {call.says[0]}" for call in state.calls if call.question]
        if self._player:
            self._player.told(state)

    def _shown(self, moment):
        self._calls.see(moment)
        if self._player:
            self._true.see(moment)
            self._player.attend(moment.t)


def judge(folder, ways):
    """For each way and whether it is answered: its scorecard, and the questions that were asked."""
    with ExitStack() as stack:
        home = stack.enter_context(TemporaryDirectory())  # Nothing has been learnt from earlier games.
        stack.enter_context(patch.dict("os.environ", BAKUREF_HOME=home))
        runs = {way: _Run(folder, *way, stack) for way in ways}
        by_source = {id(run.table.source): run for run in runs.values()}
        stack.enter_context(patch("companion.live.loop.watch", lambda s, *_, **__: by_source[id(s)].frames()))
        stack.enter_context(
            patch.object(CardCrop, "read", _once(CardCrop.read, lambda e: (e.picture, e.hidden)))
        )
        stack.enter_context(
            patch.object(reader, "text_in", _once(reader.text_in, lambda e, less: (e, *less)))
        )
        threads = stack.enter_context(ThreadPoolExecutor(len(runs)))
        cards = {way: threads.submit(run.referee) for way, run in runs.items()}
        _feed([run for run in runs.values() if run.wants_more()])
        return {way: (card.result(), runs[way].asked) for way, card in cards.items()}


def _once(read, pictures_of):
    """Reading print takes most of the time, and referees that see alike read the very same pictures."""
    known = {}

    def remembering(*given):
        key = tuple(None if each is None else hash(each.tobytes()) for each in pictures_of(*given))
        if key not in known:
            known[key] = read(*given)
        return known[key]

    return remembering


def _feed(runs):
    if not runs:
        return
    table = runs[0].table
    try:
        with closing(watch(table.source, table.rig, lessons=table.lessons)) as frames:
            for frame in frames:
                if not (runs := [run for run in runs if run.give(frame) or run.wants_more()]):
                    break
    finally:
        for run in runs:
            run.give(None)
