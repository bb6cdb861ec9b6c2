"""A player who knows what really happened, and answers the referee's questions a few seconds later."""

import math
import random
from bisect import bisect_right
from collections import Counter, defaultdict
from dataclasses import replace
from itertools import accumulate

from companion import rules
from companion.live import asks
from companion.referee.evidence import Topic
from companion.referee.telling import TAP_IT_IN
from companion.rules import Choose, Play, Roll
from companion.rules.flow.laying import laid
from companion.rules.legal import is_legal
from companion.rules.naming import answering_to
from tests.benchmarks.belief import Player

_SLOWEST_S = 6
_NOTED_LATE_S = 0.5  # The simulator notes a move once all has settled, by when the camera may have called it.
_SAME_CARD_MM = 40


class _Lookup:
    def __init__(self, find):
        self._find = find

    def get(self, key, default=None):
        return self._find(key) or default


class TrueGame:
    """What `Player` asks of a table. The camera's cards are tied to the true gates by where they lie."""

    def __init__(self, referee, played, truth, calls):
        self.moves, self._calls, self._moments = played.moves, calls, truth["moments"]
        games = list(accumulate(played.moves, rules.apply, initial=played.start))
        self._times = [each["t"] - _NOTED_LATE_S for each in self._moments]
        rolls = [event for event in truth["events"] if event["event"] in ("stand", "miss")]
        numbers = (n for n, move in enumerate(played.moves) if isinstance(move, Roll))
        for n, roll in zip(numbers, rolls, strict=True):  # A toy may creep on long after it has stood.
            self._times[n] = min(self._times[n], roll["from"] + _NOTED_LATE_S)
        self.games = [(t, games[n], n) for n, t in enumerate([-math.inf, *self._times])]
        self.end, self._votes = games[-1], defaultdict(Counter)
        self.cards = {
            gate.label: answering_to(
                truth["gates"][gate.label], played.start.seats[gate.laid_by].player.gates
            )[0]
            for gate in laid(self.end)
        }
        self._rolls = list(zip(rolls, (move for move in played.moves if isinstance(move, Roll)), strict=True))
        self.rollers = _Lookup(self._roller)
        self.gates = _Lookup(lambda card_id: self._gate(card_id - referee._intake.first_id))

    def see(self, moment):
        lying = self._moments[max(bisect_right(self._times, moment.t) - 1, 0)]["cards"]
        for seen in moment.seen:
            cards = [(card.id, card.centre) for card in seen.table.cards] if seen.table else []
            for card_id, at in cards + [(seen.card_id, seen.card or seen.at)] * bool(
                seen.card_id and seen.at
            ):
                place = self._calls.true_place(moment, at)
                near = [label for label in lying if math.dist(lying[label], place) < _SAME_CARD_MM]
                self._votes[card_id].update(near)

    def _gate(self, card_id):
        return next((label for label, _ in self._votes[card_id].most_common(1)), None)

    def _roller(self, t):
        return next((roll.player for e, roll in reversed(self._rolls) if e["from"] <= t <= e["t"] + 3), None)

    def last_play(self, t):
        count = bisect_right(self._times, t)
        return next((move for move in reversed(self.moves[:count]) if isinstance(move, Play)), None)


class TruePlayer(Player):
    """Asked about a card's print, they name the card. `prompts` counts what else they were told to tap."""

    def __init__(self, referee, table, seed):
        super().__init__(referee, table, random.Random(seed), _SLOWEST_S)
        self.prompts, self._chosen = 0, None

    def told(self, state):
        referee, table = self._referee, self._table
        if any(TAP_IT_IN in call.says for call in state.calls):
            self.prompts += 1
            if play := table.last_play(referee.t):
                deck = table.end.seats[table.end.seat_of(play.player)].player
                play = replace(play, card=answering_to(play.card, [*deck.abilities, *deck.support])[0])
                if is_legal(referee.game, play):
                    referee.tap(play)

    def attend(self, t):
        super().attend(t)
        game = self._referee.game
        if game.choice and game is not self._chosen:
            self.prompts, self._chosen = self.prompts + 1, game
            self._enter(asks.about_choice(self._referee.shown))

    def _answer(self, question, asked):
        subject = question.subject
        if ask := asks.of_question(question):
            self._enter(ask)
            return
        if subject.topic is Topic.FIRST:
            value = next(move.player for move in self._table.moves if isinstance(move, Roll))
        elif subject.topic is Topic.PLAYED:
            value = next((each for each in self._plays(subject) if each in question.values), "")
        else:
            value = self._truth(subject, self._label(subject.gate), asked)
        if value in question.values:
            self._referee.answer(question, question.values.index(value))

    def _label(self, ref):
        return self._table.gates.get(ref) if isinstance(ref, int) else ref

    def _plays(self, subject):
        label, name = self._label(subject.gate), self._referee.game.seats[subject.seat].name
        return [
            move.card
            for (_, before, _), move in zip(self._table.games, self._table.moves, strict=False)
            if isinstance(move, Play) and move.player == name and before.battle.gate == label
        ]

    def _enter(self, ask):
        label = ask.gate and self._label(ask.shown.refs(ask.gate)[0])
        if card := self._table.cards.get(label):
            self._referee.name_card(ask.gate, card, ask.shown)
        elif ask.choice and not ask.gate:  # The simulated players always take the first option.
            self._referee.tap(
                next(m for m in rules.legal_moves(ask.game) if isinstance(m, Choose)), ask.shown
            )
