"""Games for which nothing was entered, and players who read the true toys and cards when they are asked."""

import random
from dataclasses import replace
from functools import partial

from companion import catalogue, rules
from companion.live import asks
from companion.referee import subjects
from companion.referee.evidence import Topic
from companion.referee.hypothesis import Hypothesis
from companion.rules import Attribute, Bakugan, GateCard, Player, Roll, Shift
from companion.rules.effects.unknown_text import Does
from companion.rules.flow.laying import laid
from companion.rules.pieces import METALS, plain
from companion.rules.state import Print
from tests.support.observed import Deck, Habits, Observed
from tests.support.scenes import random_moves
from vision.recognition.verdict import Verdict

NEW_TOY = "One that has not fought yet"
_TEXTS = (
    {},
    {"doubles": "Toy 00"},
    {"text": "The lower wins.", "effect": "lowest total wins"},
    {"text": "Toy 10 gains 130.", "effect": "if is Toy 10, add 130"},
)
_LISTED = ("20/48b", "18/48", "19/48", "17/48", "9/48", "1/48", "4/48")


def true_players(chance, rule_set):
    def gate(seat, n):
        if not rule_set.counts_hsp and chance.random() < 0.4:
            return catalogue.numbered(chance.choice(_LISTED))
        bonus = {each: chance.randrange(-100, 300, 10) for each in Attribute}
        if rule_set.counts_hsp:
            return GateCard(f"Gate {seat}{n}", bonus, chance.randrange(50, 450, 50), **chance.choice(_TEXTS))
        return GateCard(f"Gate {seat}{n}", bonus, kind=METALS[n], **({} if n == 1 else chance.choice(_TEXTS)))

    return [
        Player(
            name,
            tuple(
                Bakugan(f"Toy {seat}{n}", attribute, chance.randrange(300, 600, 10))
                for n, attribute in enumerate(chance.sample(list(Attribute), 3))
            ),
            tuple(gate(seat, n) for n in range(3)),
        )
        for seat, name in enumerate(("Mia", "Leo"))
    ]


def blank(players, rule_set):
    toys = tuple(map(Bakugan.blank, (1, 2, 3)))
    return rules.start(rule_set, [Player(each.name, toys, unlisted_gates=3) for each in players])


class Unknown(Deck):
    """No face means anything to it."""

    def which_card(self, face, expected):
        return Verdict()


def first_game(seed, rule_set):
    """The start as the app knows it, and the table. In one game of three, the wrong player rolls first."""
    chance = random.Random(f"{seed} {rule_set}")
    players = true_players(chance, rule_set)
    true = rules.start(rule_set, players)
    moves = None
    while not moves or not all(isinstance(getattr(move, "card", ""), str) for move in moves):
        moves = random_moves(true, chance)[0]
    table = Observed(true, moves, chance, habits=Habits(piles=chance.random() < 0.5))
    return blank(players[:: -1 if seed % 3 == 2 else 1], rule_set), table


class Truth:
    """Each answer is the job that a tap on the screen would send."""

    def __init__(self, table, chance):
        self._table, self._chance = table, chance

    def job(self, question_or_ask, t):
        if not isinstance(question_or_ask, asks.Ask):
            return self._doubt(question_or_ask, t)
        ask, choice = question_or_ask, question_or_ask.choice
        label = self._label(ask.shown, ask.gate or ask.game.battle.gate)
        card = next((gate.card for gate in laid(self._table.end) if gate.label == label), None)
        if not choice:
            hsp = card.hsp if ask.game.rules.counts_hsp else None
            return asks.name_card(ask, asks.by_mark(ask, kind=None if hsp else card.kind, hsp=hsp))
        fighters = self._battle(label).battle.fighters
        side = ask.game.battle.side_of(choice.seat)
        if choice.toy:
            toy = fighters[side].bakugan
            return asks.answer(ask, toy.attribute.title() if choice.options else toy.g)
        tiles = asks.likely_cards(ask, (), ())[:4]
        if card in tiles and (choice.about is Print.TEXT or self._chance.random() < 0.5):
            return asks.name_card(ask, card)
        if choice.about is Print.DOUBLES:
            species = plain(card.doubles)
            return asks.doubled(ask, [n for n in (0, 1) if plain(fighters[n].bakugan.name) == species])
        if choice.about is Print.ADDS:
            return asks.answer(ask, 130 * (fighters[side].bakugan.name == "Toy 10"))
        if choice.about is Print.BONUS:
            return asks.answer(ask, card.bonus.get(choice.column, 0))
        does = {"": Does.DOUBLES if card.doubles else Does.NOTHING, "lowest total wins": Does.LOWEST}
        return asks.answer(ask, does.get(card.effect, Does.ADDS))

    def _label(self, shown, label):
        ref = shown.refs(label)[0]
        return self._table.gates[ref] if isinstance(ref, int) else ref

    def _battle(self, label):
        return next(game for _, game, _ in self._table.games if game.battle and game.battle.gate == label)

    def _doubt(self, question, asked):
        table, subject = self._table, question.subject
        if subject.topic is Topic.FIRST:
            value = next(move.player for move in table.moves if isinstance(move, Roll))
        elif subject.topic is Topic.ROLLER:
            value = table.rollers.get(question.t, "")
        elif subject.topic is Topic.RIDER:
            return partial(self._which_toy, question, asked)
        else:
            game = [game for t, game, _ in table.games if t <= asked][-1]
            value = subjects.value(replace(subject, gate=table.gates[subject.gate]), Hypothesis(game))
        return lambda referee: referee.answer(question, question.values.index(value))

    def _which_toy(self, question, asked, referee):
        """Only the words on the buttons are there to go by."""
        label, name = self._table.gates[question.subject.gate], referee.game.seats[question.subject.seat].name
        count = [count for t, _, count in self._table.games if t <= asked][-1]
        rolls = [move for move in self._table.moves[:count] if isinstance(move, Roll | Shift)]
        came = [n for n, move in enumerate(rolls) if (move.player, move.gate) == (name, label)]
        if not came:
            return referee.answer(question, len(question.answers) - 1)
        rolled = rolls[came[-1] - isinstance(rolls[came[-1]], Shift)].bakugan
        toy = next(e for seat in self._table.end.seats for e in seat.player.bakugan if e.name == rolled)
        words = f"{toy.attribute.title()} {toy.g}"
        return referee.answer(
            question, (answers := [*map(str, question.answers)]).index(words if words in answers else NEW_TOY)
        )
