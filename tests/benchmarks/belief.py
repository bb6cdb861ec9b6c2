"""Random games as faulty observations: `python -m tests.benchmarks belief FIRST_SEED COUNT [RULES ...]`.

One event in twenty is dropped, one in fifty is a phantom, and one colour in twenty is wrong. Tables at rest
are honest. Each game is refereed with nobody answering, and with a player who answers truly but late.
`python -m tests.benchmarks belief slips FIRST_SEED COUNT` gives each game one of the camera's lasting slips.
`python -m tests.benchmarks belief long [ROLLS]` plays one game that never ends.
"""

import random
import statistics
import sys
import time
from collections import Counter

from companion import rules
from companion.referee.evidence import Topic
from companion.referee.referee import Referee
from companion.referee.subjects import OUT_OF_PLAY, YES
from companion.rules import Reveal, Roll, Shift
from tests.benchmarks.process import megabytes
from tests.support.calls import FROM_BLUE, FROM_RED, Watched, miss, rest
from tests.support.decks import random_players, scores
from tests.support.observed import Faults, Habits, Observed
from tests.support.scenes import random_moves
from tests.support.slips import SLIPS

FAULTS = Faults(dropped=0.05, phantom=0.02, miscoloured=0.05)
LATEST_S = 30


def observed_game(seed, rule_set, faults=FAULTS):
    chance = random.Random(f"{seed} {rule_set}")
    start = rules.start(
        rule_set, random_players(chance, 2 if rule_set == "life-gauge" else chance.choice([2, 2, 3, 4]))
    )
    habits = Habits(
        piles=chance.random() < 0.75, in_hand=chance.random() < 0.25, rests=chance.uniform(0.8, 1)
    )
    return start, Observed(start, random_moves(start, chance)[0], chance, faults, habits)


class Player:
    """Answers from the true game as it was when the question was asked."""

    def __init__(self, referee, table, chance, latest_s=LATEST_S):
        self._referee, self._table, self._chance, self._due = referee, table, chance, {}
        self._latest_s = latest_s

    def attend(self, t):
        """Gives the answers that are due by then."""
        while True:
            for question in self._referee.open_questions:
                asked = self._referee.t
                self._due.setdefault(
                    question.subject, (asked + self._chance.uniform(1, self._latest_s), asked)
                )
            due = [each for each in self._referee.open_questions if self._due[each.subject][0] <= t]
            if not due:
                return
            self._answer(due[0], self._due[due[0].subject][1])
            self._due[due[0].subject] = float("nan"), 0

    def _answer(self, question, asked):
        subject, table = question.subject, self._table
        label = table.gates.get(subject.gate) if isinstance(subject.gate, int) else subject.gate
        if subject.topic is Topic.FACE:
            cards = {g.label: g.card for g in (*table.end.field, *table.end.won_gates, *table.end.gone)}
            if card := cards.get(label):
                self._referee.tap(Reveal(question.gate, card), question.asked_in)
        else:
            self._referee.answer(question, question.values.index(self._truth(subject, label, asked)))

    def _truth(self, subject, label, asked):
        _, game, count = [each for each in self._table.games if each[0] <= asked][-1]
        if subject.topic is Topic.ROLLER:
            return self._table.rollers.get(self._referee._belief.step(int(subject.detail)).t, "")
        if subject.topic is Topic.OPENED:
            return YES if any(gate.label == label and gate.card for gate in (*game.field, *game.gone)) else ""
        if subject.topic is Topic.HOLDER:
            holders = {gate.label: seat.name for seat in game.seats for gate in seat.won_gates}
            return OUT_OF_PLAY if any(gate.label == label for gate in game.gone) else holders.get(label, "")
        name, came = game.seats[subject.seat].name, {}
        if subject.topic is Topic.PLAYED:
            return ""
        own = [m for m in self._table.moves[:count] if isinstance(m, Roll | Shift) and m.player == name]
        for move, then in zip(own, [*own[1:], None], strict=False):
            if isinstance(move, Roll):  # One that is moved on at once has not stood where it landed.
                came[then.gate if isinstance(then, Shift) else move.gate] = move.bakugan
        there = {each.bakugan.name for each in game.on_field(subject.seat)}
        gate = next((gate for gate in game.field if gate.label == label), None)
        busy = label in (game.battle and game.battle.gate, game.shot and game.shot.gate)
        if gate and not busy:
            return gate.standing.bakugan.name if gate.standing and gate.standing.seat == subject.seat else ""
        return came.get(label, "") if label and (not gate or came.get(label) in there) else ""


def refereed(start, table, answering=None, times=None):
    referee = Referee(start, recogniser=table.deck, attended=bool(answering))
    player = answering and Player(referee, table, answering)
    for seen in table.seen:
        referee.wait(seen.t)
        if player:
            player.attend(seen.t)
        began = time.process_time()
        referee.see(seen)
        if times is not None:
            times.append(time.process_time() - began)
    referee.t = table.t
    referee.finish()
    if player:
        player.attend(float("inf"))
        referee.finish()  # A card that was named last of all leaves its battle on the screen until a lull.
        player.attend(float("inf"))
    return referee


def is_right(game, end):
    return game.finished and (scores(game), rules.winners(game)) == (scores(end), rules.winners(end))


def slipped_game(seed, rule_set, slip=None):
    """With that slip, or else with any that the game gives occasion for."""
    start, table = observed_game(seed, rule_set, Faults())
    chance = random.Random(f"{seed} {rule_set} slip")
    ways = (each(table.seen, chance) for each in ([slip] if slip else chance.sample(SLIPS, len(SLIPS))))
    table.seen = next(filter(None, ways))
    return start, table


def measure(seed, rule_set, times=None, game=observed_game):
    start, table = game(seed, rule_set)
    alone = refereed(start, table, times=times)
    # Players who are never asked change nothing.
    asked = alone.questions_asked or not alone.decided
    helped = refereed(start, table, random.Random(seed)) if asked else alone
    right, put_right = is_right(alone.game, table.end), is_right(helped.game, table.end)
    return {
        "games": 1,
        "right alone": right,
        "wrong in silence alone": not right and alone.game.finished and not alone.in_doubt,
        "right with answers": put_right,
        "wrong in silence with answers": not put_right and helped.game.finished and not helped.in_doubt,
        "questions": helped.questions_asked,
    }


def report(rule_set, totals, times):
    slow = 1000 * statistics.quantiles(times, n=20)[-1]
    print(f"{rule_set}: " + ", ".join(f"{name} {int(total)}" for name, total in totals.items()))
    print(f"  CPU ms an observation: mean {1000 * statistics.mean(times):.1f}, p95 {slow:.1f}", flush=True)


def long_game(rolls=10_000):
    """Time and memory as one game goes on and on."""
    referee = Watched()
    for part in range(5):
        began, count = time.process_time(), rolls // 10
        for _ in range(count):
            referee.sees(
                miss("pyrus", FROM_RED), rest(range(1, 5)), miss("haos", FROM_BLUE), rest(range(1, 5))
            )
        each = 1000 * (time.process_time() - began) / (4 * count)
        print(f"{(part + 1) * 2 * count} rolls: {each:.2f} CPU ms an observation, {megabytes('RssAnon')} MB")


if __name__ == "__main__" and sys.argv[1] == "long":
    long_game(*map(int, sys.argv[2:]))
elif __name__ == "__main__":
    slips = sys.argv[1] == "slips"
    first, count = map(int, sys.argv[1 + slips : 3 + slips])
    tallies = {rule_set: (Counter(), []) for rule_set in sys.argv[3 + slips :] or list(rules.RuleSet)}
    for done, seed in enumerate(range(first, first + count), 1):
        for rule_set, (totals, times) in tallies.items():
            totals.update(counts := measure(seed, rule_set, times, slipped_game if slips else observed_game))
            if not counts["right with answers"] or counts["wrong in silence alone"]:
                print(f"{rule_set}, seed {seed}: {counts}", flush=True)
            if done % 10 == 0 or done == count:
                report(rule_set, totals, times)
