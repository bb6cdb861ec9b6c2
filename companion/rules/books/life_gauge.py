"""Life Gauge: two players, one gate a round, and damage in place of spoils."""

from collections.abc import Iterator, Mapping, Sequence
from typing import ClassVar

from companion.common.messages import Message, say
from companion.rules import piles
from companion.rules.books.usual import UsualBook, check_one_ability
from companion.rules.deck_limits import Limit, plain_limits, too_many
from companion.rules.effects.picking import attributes
from companion.rules.events import Event
from companion.rules.g_power import nearest
from companion.rules.house import HouseRules, RuleSet
from companion.rules.moves import Counter, IllegalMoveError
from companion.rules.pieces import AbilityCard, Player, SupportKind, SupportPiece, called
from companion.rules.state import Battle, Fighter, Game, Shot
from companion.rules.sums import Line, Sum

FULL_GAUGE = 500
_CAPTURE_AT = 500
_METER_A_LEVEL = 100
_USUAL_GEAR_G = 100
_MOST_OF_EACH = 3
_ROUNDS_TO_WIN = 2
_FOR_ONE_ROUND = (Counter.HEALTH, Counter.METER)


def abilities_a_round(player: Player) -> int:
    return min(2 + player.level, 5)


def _once_a_round(card: AbilityCard) -> Message:
    return say("{card} is played once a round at most", card=called(card.name))


def _check_attribute(game: Game, fighter: Fighter, piece: SupportPiece, ability: AbilityCard) -> None:
    if not (wanted := ability.attribute):
        return
    if piece.kind is SupportKind.TRAP and piece.attribute:
        if wanted is not piece.attribute:
            raise IllegalMoveError(
                say(
                    "{ability} is for {attribute}, and {piece} is {other_attribute}",
                    ability=ability.name,
                    attribute=wanted.title(),
                    piece=piece.name,
                    other_attribute=piece.attribute.title(),
                )
            )
    elif wanted not in attributes(game, fighter):
        raise IllegalMoveError(
            say(
                "{ability} needs {attribute} on your side of the field",
                ability=ability.name,
                attribute=wanted.title(),
            )
        )


class LifeGauge(UsualBook):
    rules = RuleSet.LIFE_GAUGE
    unit = say("Life")
    most_players = 2
    support_returns = True
    spends_abilities = False
    one_ball = True
    must_reveal = False
    counters = (Counter.LIFE, Counter.HEALTH, Counter.EVASION, Counter.SPECIAL_SHOT, Counter.METER)
    starting_counters: ClassVar[Mapping[Counter, int]] = {Counter.LIFE: FULL_GAUGE}

    def limits(self, house: HouseRules) -> tuple[Limit, ...]:
        return plain_limits(1, _MOST_OF_EACH)

    def irregularities(self, players: Sequence[Player], house: HouseRules) -> Iterator[Message]:
        for player in players:
            yield from too_many(player, self.limits(house))

    def owing(self, game: Game) -> list[int]:
        order = game.round_from(0 if game.last_layer is None else game.last_layer + 1)
        return [] if game.field else [seat for seat in order if game.seats[seat].cards_in_hand]

    def end_shot(self, game: Game, shot: Shot) -> Game:
        """Cards last for the round, and whoever misses rolls again."""
        return piles.pass_turn(game, shot.fighter.seat - (shot.gate is None))

    def begin_turn(self, game: Game) -> Game:
        game = piles.break_stalemate(game)
        able = [seat for seat in game.round_from(game.turn) if game.seats[seat].hand]
        return game.but(turn=min(able, key=lambda seat: len(game.on_field(seat))))

    def tie(self, game: Game, battle: Battle) -> int | None:
        return None

    def award(self, game: Game, battle: Battle) -> Game:
        assert battle.decision
        won, (first, second) = battle.decision.winner, battle.fighters
        if won is None:
            game = piles.put_away(piles.put_away(game.saying(Event.NO_DAMAGE), first), second)
        else:
            game = self._hurt(game, battle.fighters[won], battle.fighters[1 - won], battle.decision.margin)
        return piles.pass_turn(self._next_round(piles.discard_gate(game, battle.gate)), first.seat)

    def take_gate(self, game: Game, label: str, winner: Fighter, beaten: Fighter | None) -> Game:
        """Only a card can bring two of one side together, and it wins nothing."""
        return self._next_round(piles.discard_gate(piles.put_away(game, winner), label))

    def _next_round(self, game: Game) -> Game:
        for number, seat in enumerate(game.seats):
            kept = {
                counter: value for counter, value in seat.counters.items() if counter not in _FOR_ONE_ROUND
            }
            game = game.with_seat(number, spent=(), counters=kept)
        return game

    def _hurt(self, game: Game, winner: Fighter, beaten: Fighter, margin: int) -> Game:
        # The lower total can win by a card's text, and then the gap still hurts. A forfeit does not.
        gap = max(0, margin) if self.forfeits(game, beaten) else abs(margin)
        weaker = winner if margin < 0 and not game.first_edition else beaten
        defense, loser = weaker.bakugan.defense, game.seats[beaten.seat]
        damage = nearest(gap / defense)
        event = Event.DAMAGE_DEFENDED if defense > 1 else Event.DAMAGE
        game = game.saying(event, player=loser.name, damage=damage, gap=gap, defense=defense)
        game = self.set_counter(game, beaten.seat, Counter.LIFE, loser.counters[Counter.LIFE] - damage)
        game = piles.put_away(game.with_seat(winner.seat, rounds=game.seats[winner.seat].rounds + 1), winner)
        if not game.house.guardian_capture:
            return piles.put_away(game, beaten)
        traps = [piece for piece in beaten.support if piece.kind is SupportKind.TRAP and gap >= _CAPTURE_AT]
        beaten = beaten.but(support=tuple(piece for piece in beaten.support if piece not in traps))
        captor = winner.seat if damage >= _CAPTURE_AT else None
        for name in [
            *(ball.label for ball in beaten.balls if captor is not None),
            *(trap.name for trap in traps),
        ]:
            game = game.saying(Event.CAPTURES, player=game.seats[winner.seat].name, prizes=called(name))
        return piles.put_away(game.adding(winner.seat, "won_support", *traps), beaten, captor)

    def set_counter(self, game: Game, seat: int, counter: Counter, value: int) -> Game:
        capped = min(value, FULL_GAUGE) if counter is Counter.LIFE else value
        return super().set_counter(game, seat, counter, max(0, capped))

    def forfeits(self, game: Game, fighter: Fighter) -> Event | None:
        seat, energy = game.seats[fighter.seat], fighter.bakugan.energy
        if energy is not None and sum(card.energy for card in seat.spent) > energy:
            return Event.OUT_OF_ENERGY
        return Event.OUT_OF_HEALTH if seat.counters.get(Counter.HEALTH) == 0 else None

    def check_ability(self, game: Game, seat: int, card: AbilityCard) -> None:
        player, spent = game.seats[seat].player, game.seats[seat].spent
        if not game.on_field(seat):
            raise IllegalMoveError(
                say(
                    "an ability needs its Bakugan on the field, and {player} has none there",
                    player=player.name,
                )
            )
        if len(spent) >= abilities_a_round(player):
            raise IllegalMoveError(
                say(
                    "a level {level} player has {most} abilities a round",
                    level=player.level,
                    most=abilities_a_round(player),
                )
            )
        if spent.count(card) > card.twice:
            twice = say("{card} is played twice a round at most", card=card.name)
            raise IllegalMoveError(twice if card.twice else _once_a_round(card))

    def check_support(self, game: Game, fighter: Fighter, piece: SupportPiece) -> None:
        trap, player = piece.kind is SupportKind.TRAP, game.seats[fighter.seat].player
        if any((other.kind is SupportKind.TRAP) == trap for other in fighter.support):
            raise IllegalMoveError(
                say("a player has one Trap a round")
                if trap
                else say("a player has one Battle Gear or BakuNano a round")
            )
        if piece.level > player.level:
            raise IllegalMoveError(
                say(
                    "{piece} needs level {level}, and {player} is level {other_level}",
                    piece=piece.name,
                    level=piece.level,
                    player=player.name,
                    other_level=player.level,
                )
            )

    def invoke(self, game: Game, fighter: Fighter, piece: SupportPiece, ability: AbilityCard) -> Game:
        if piece.kind is SupportKind.BAKUNANO:
            raise IllegalMoveError(say("a BakuNano's ability goes off by itself"))
        if not game.first_edition:
            _check_attribute(game, fighter, piece, ability)
        if piece.kind is not SupportKind.BATTLE_GEAR:
            check_one_ability(fighter, piece)
            return game
        if ability in fighter.invoked:
            raise IllegalMoveError(_once_a_round(ability))
        meter, needed = (
            game.seats[fighter.seat].counters.get(Counter.METER, 0),
            (ability.level - 1) * _METER_A_LEVEL,
        )
        if meter < needed:
            raise IllegalMoveError(
                say(
                    "a level {level} ability needs a meter of {needed}, and it is at {meter}",
                    level=ability.level,
                    needed=needed,
                    meter=meter,
                )
            )
        return self.set_counter(game, fighter.seat, Counter.METER, meter + ability.charge)

    def support_g(self, piece: SupportPiece) -> int | None:
        if piece.g is not None:
            return piece.g
        return {SupportKind.BATTLE_GEAR: _USUAL_GEAR_G, SupportKind.BAKUNANO: 0}.get(piece.kind)

    def is_over(self, game: Game) -> bool:
        by_rounds = game.house.best_of_three
        if by_rounds and any(seat.rounds >= _ROUNDS_TO_WIN for seat in game.seats):
            return True
        emptied = any(not seat.counters[Counter.LIFE] for seat in game.seats)
        return (emptied and not (by_rounds and game.first_edition)) or super().is_over(game)

    def ranks(self, game: Game) -> list[tuple[int, ...]]:
        standing = [(s.rounds * game.house.best_of_three, s.counters[Counter.LIFE]) for s in game.seats]
        if game.first_edition:
            return list(standing)
        return [(life > 0, rounds >= _ROUNDS_TO_WIN, life) for rounds, life in standing]

    def scores(self, game: Game) -> list[Sum]:
        lost = [seat.counters[Counter.LIFE] - FULL_GAUGE for seat in game.seats]
        return [
            Sum(seat.name, (Line(say("gauge"), FULL_GAUGE), *([Line(say("damage"), less)] if less else [])))
            for seat, less in zip(game.seats, lost, strict=True)
        ]
