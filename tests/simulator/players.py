"""Players at the table. The rules say what may be done next, and the physics what came of each roll."""

from companion import rules
from companion.rules import (
    Bakugan,
    GateCard,
    Lay,
    Play,
    Resolve,
    Reveal,
    Roll,
    RuleSet,
    Shift,
    Stay,
    SupportPiece,
)
from companion.rules.flow.battling import adding_up
from companion.rules.flow.laying import owing
from companion.rules.flow.playing import playable
from companion.rules.legal import is_legal
from companion.rules.naming import answering_to
from tests.simulator.aiming import Skill, shot_at
from tests.simulator.things import on_field
from tests.support.observed import standing

_LONGEST_S = 900
_MOST_ON_FIELD = 5


class Players:
    """`things` has the thing for each piece, by its seat, its type and its name."""

    def __init__(self, start, things, table, friction, random):
        self.game, self.moves, self.moments = start, [], []
        self._things, self._table, self._friction, self._random = things, table, friction, random
        self._skills = [Skill.any(random) for _ in start.seats]
        self._decks = [
            [seat.player.gates[n] for n in random.permutation(len(seat.player.gates))] for seat in start.seats
        ]
        self.cards = {}  # Which card each gate is.
        self._played = []  # The Ability Cards and support pieces that are out, each with its seat.

    def play_out(self):
        world = self._table.world
        while not self.game.finished:
            if world.t > _LONGEST_S:
                raise TimeoutError(f"the game was not over after {_LONGEST_S} s")
            self._next_deed()
            self._tidy()
        world.until(lambda: not any(arm.busy for arm in world.arms))
        world.wait(1.5)

    def _make(self, move):
        self.game = rules.apply(self.game, move)
        self.moves.append(move)
        places = {label: on_field(card.at) for label, card in self._table.gates.items()}
        self.moments.append({"t": round(self._table.world.t, 3), "cards": places})
        if self.game.choice:
            self._make(rules.legal_moves(self.game)[0])

    def _any(self, among):
        return among[self._random.integers(len(among))]

    def _toy(self, fighter):
        return self._things[fighter.seat, Bakugan, fighter.bakugan.name]

    def _next_deed(self):
        game, legal = self.game, rules.legal_moves(self.game)
        lays, shifts, stays = (
            [move for move in legal if isinstance(move, kind)] for kind in (Lay, Shift, Stay)
        )
        room = len(game.field) < _MOST_ON_FIELD and not game.battle
        if adding_up(game):
            self._battle()
        elif shifts:
            move = self._any(shifts)
            self._table.place(game.shot.fighter.seat, self._toy(game.shot.fighter), move.gate)
            self._make(move)
        elif lays and (owing(game) or (room and self._random.random() < 0.3)):
            self._lay(lays[0])
        elif stays:
            self._table.pause(0.8, 1.4)
            self._make(self._any(stays))
        else:
            self._roll([move for move in legal if isinstance(move, Roll) and not move.gate])

    def _lay(self, move):
        game, seat = self.game, self.game.seat_of(move.player)
        card = self.cards[move.gate] = self._decks[seat].pop()
        slots = {RuleSet.ARENA: 4, RuleSet.THREE_GATES: len(game.seats)}.get(game.rules, 1)
        self._table.lay(seat, move.gate, self._things[seat, GateCard, card.name], slots)
        self._make(move)
        self._table.pause(0, 0.3)

    def _roll(self, misses):
        game, table, random = self.game, self._table, self._random
        move = self._any([each for each in misses if each.player == misses[0].player])
        seat = game.seat_of(move.player)
        toy = self._things[seat, Bakugan, answering_to(move.bakugan, game.seats[seat].player.bakugan)[0].name]
        fighters = dict(standing(game))
        taken = [label for label in fighters if random.random() < 0.6]
        label = game.battle.gate if game.battle else self._any(taken or list(table.gates))
        out = {label: self._toy(fighter) for label, fighter in fighters.items()}
        rival = label in fighters and fighters[label].seat != seat and game.book.has_ko(game)
        shot = shot_at(
            table.gates[label],
            toy,
            table.forwards[seat],
            list(out.values()),
            self._skills[seat],
            self._friction,
            random,
            smashing=out[label] if rival and random.random() < 0.2 else None,
        )
        gate, knocked = table.roll(seat, toy, shot, out)
        gate = gate if toy.opened is not None or game.closed_ball_stands else None
        others = tuple(label for label in knocked if label != gate)
        self._make(Roll(move.player, move.bakugan, gate, gate in knocked, others))
        if table.world.asleep and toy.pose is not None:
            table.pause(0.3, 0.7) if gate else table.pause(0.1, 0.3)
        if table.label_under(toy) and toy.opened is None:
            table.world.wait(0.6)  # It may yet open.

    def _battle(self):
        table, battle = self._table, self.game.battle
        for fighter in battle.fighters:
            if table.habits.toys_beside and self._toy(fighter) in table.world.loose:
                table.put_beside(fighter.seat, self._toy(fighter), battle.gate)
            else:
                table.fetch(fighter.seat, self._toy(fighter))
        gate = self.game.gate(battle.gate)
        if self.game.book.must_reveal or self._random.random() < 0.85:
            self._reveal(battle.fighters[0].seat if self.game.book.must_reveal else gate.laid_by, gate.label)
        for fighter in battle.fighters:
            if self.game.battle and self._random.random() < 0.45:
                self._play(fighter.seat, battle.gate)
        if self.game.battle:
            self._make(Resolve())

    def _reveal(self, seat, label):
        self._table.flip(seat, label, self.cards[label].name)
        self._make(Reveal(label, self.cards[label].name))
        self._table.pause(0.9, 1.6)

    def _play(self, seat, label):
        name = self.game.seats[seat].name
        useful = [
            piece
            for piece in playable(self.game, seat)
            if is_legal(self.game, move := Play(name, piece.name)) and self._changes_a_total(move)
        ]
        if not useful:
            return
        piece = self._any(useful)
        thing = self._things[seat, type(piece), piece.name]
        if isinstance(piece, SupportPiece):
            thing.close()
            self._table.place(seat, thing, label)
        else:
            self._table.play(seat, thing)
        self._played.append((seat, thing, isinstance(piece, SupportPiece)))
        self._make(Play(name, piece.name))
        self._table.pause(0.8, 1.3)

    def _changes_a_total(self, move):
        after = rules.apply(self.game, move)
        return not after.choice and [e.total for e in after.sums or ()] != [e.total for e in self.game.sums]

    def _tidy(self):
        """Makes the table show the game: strays and spoils are picked up, and knocked toys put back."""
        table = self._table
        while self._played:
            seat, thing, is_toy = self._played.pop()
            (table.fetch if is_toy else table.pick_up)(seat, thing)
        wanted = {self._toy(fighter): (fighter.seat, label) for label, fighter in standing(self.game)}
        out = [
            (key[0], thing)
            for key, thing in self._things.items()
            if key[1] is Bakugan and thing not in wanted
        ]
        for seat, toy in sorted(out, key=lambda pair: table.world.is_still(pair[1])):
            table.fetch(seat, toy)
        self._clear_cards()
        for _ in range(0 if adding_up(self.game) or self.game.over else 3):
            for toy, (seat, label) in wanted.items():
                if label in table.gates and table.label_under(toy) != label:
                    table.place(seat, toy, label)

    def _clear_cards(self):
        game, table = self.game, self._table
        for seat, gate in [(n, gate) for n, each in enumerate(game.seats) for gate in each.won_gates]:
            if gate.label in table.gates:
                if not gate.card and (game.rules.counts_hsp or self._random.random() < 0.5):
                    self._reveal(seat, gate.label)
                table.take(seat, gate.label, won=True)
        for gate in game.gone:
            if gate.label in table.gates:
                table.take(gate.laid_by, gate.label, won=False)
