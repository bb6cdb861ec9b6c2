"""Killing the app in mid-game. `python -m tests.support.killing` is the player who gets killed."""

import json
import os
import random
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path

from tests.companion.ui.display import open_test_window


def kill_often(home, times):
    """Each run must come back with every move that the run before it had shown."""
    environment = os.environ | open_test_window() | {"BAKUREF_HOME": str(home)}
    chance, shown, counts = random.Random(1), [], Counter()
    for _ in range(times + 1):
        command = [sys.executable, "-m", "tests.support.killing"]
        with subprocess.Popen(
            command, stdout=subprocess.PIPE, text=True, env=environment, cwd=Path(__file__).parents[2]
        ) as app:
            lines = [app.stdout.readline() for _ in range(chance.randint(2, 12))]
            time.sleep(chance.uniform(0, 0.1))
            assert app.poll() is None, "the app ended by itself"
            app.kill()
            lines += (line for line in app.stdout if line.endswith("\n"))
        (match, resumed), last = json.loads(lines[0]), json.loads(lines[-1])
        if shown:
            # It may have been killed between storing a new game's first move and showing it.
            kept = resumed[: len(shown[1])] == shown[1] if match == shown[0] else match == shown[0] + 1
            counts.update(kills=1, lost=int(not kept), moves=len(lines) - 1)
        shown = last
    return counts


def _play_on():
    """It plays the same games wherever it is killed."""
    from companion.ui.launch import open_window

    open_window()
    from companion import rules
    from companion.history import History
    from companion.match_file import move_fields
    from companion.presenter.coach.teaching import skip_coach
    from companion.store import Store
    from tests.companion.ui.players import Players
    from tests.support.decks import random_players
    from tests.support.tapping import next_move

    store = Store.open(alone=True)
    players, history = Players(store), History(store)
    for rule_set in rules.RuleSet:
        skip_coach(
            players.app.preferences, rule_set
        )  # Its lessons would open over a game resumed before its first roll.

    def show(moves):
        print(json.dumps([history.count(), list(map(move_fields, moves))]), flush=True)

    if "Resume" in players.targets():
        players.tap("Resume")
        show(entry.move for entry in players.match.state.entries)
    else:
        show(each.move for last in history.recent(1) for each in history.match(last.number).moves)
    while True:
        if len(players.app.pages) == 1 or players.game.finished:
            chance = random.Random(history.count())
            players.start(rules.start(chance.choice(list(rules.RuleSet)), random_players(chance, 2)))
        chance = random.Random(f"{history.count()} {len(players.match.state.entries)}")
        players.play(next_move(chance, players.game))
        show(entry.move for entry in players.match.state.entries)


if __name__ == "__main__":
    _play_on()
