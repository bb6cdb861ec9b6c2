"""Random legal games with real cards and every kind of piece, and what must hold throughout them."""

import random
from collections import Counter
from dataclasses import replace
from functools import reduce

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

from companion import catalogue, rules
from companion.presenter.headlines import headline
from companion.rules import (
    AbilityCard,
    Attribute,
    Bakugan,
    GateCard,
    HouseRules,
    Player,
    RuleSet,
    SupportKind,
    SupportPiece,
    Treatment,
)
from companion.rules.legal import candidates

GATES = [card for card in catalogue.cards() if isinstance(card, GateCard)]
ABILITIES = [card for card in catalogue.cards() if isinstance(card, AbilityCard)]
LONGEST = 3000


def seeded(examples):
    """Settings under which every run tries the same examples."""
    return settings(
        max_examples=examples,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )


def _species(cards):
    """Those that the cards name come first, or hardly any such card would ever be played."""
    effects = " ".join(f"{card.effect} {getattr(card, 'doubles', '')}" for card in cards)
    return [name for name in NAMED if name in effects] + [f"Toy {n}" for n in range(6)]


NAMED = [
    name
    for name in catalogue.toy_names("")
    if any(name in f"{c.effect} {getattr(c, 'doubles', '')}" for c in catalogue.cards())
]


def _support(chance, name, balls):
    kind = chance.choice([*SupportKind, SupportKind.TRAP, SupportKind.TRAP])
    colour = chance.choice(balls).attribute
    reference = [
        AbilityCard(f"{name} {n}", effect=f"add {n}0", attribute=chance.choice([None, colour]), level=n)
        for n in (1, 2)
    ]
    return SupportPiece(
        name,
        kind,
        chance.choice([None, 50, 100]),
        colour,
        tuple(chance.sample(list(Attribute), 2)) if kind is SupportKind.TRAP else (),
        tuple(chance.sample(["gold", "silver", "copper"], 2)),
        tuple(reference[: chance.randrange(3)]),
        power_level=chance.choice([0, 0, 2]),
        on=chance.choice(balls).name,
        multiplier=chance.choice([1, 1.5]) if kind is SupportKind.BAKUNANO else 1,
        delay=chance.randrange(3),
    )


def _player(chance, name, gates, abilities):
    balls = tuple(
        Bakugan(
            species,
            chance.choice(list(Attribute)),
            chance.choice([300, 350, 400, 450, 600]),
            chance.choice([None] * 12 + list(Treatment)),
            hidden_g=50,
            defense=chance.choice([1, 1, 3]),
            energy=chance.choice([None, None, 100]),
        )
        for species in _species(gates + abilities)[: len(gates)]
    )
    unlisted = chance.random() < 0.1
    return Player(
        name,
        balls,
        tuple(replace(card, hsp=chance.randrange(50, 450, 50)) for card in gates[unlisted:]),
        tuple(replace(card, energy=60, twice=chance.random() < 0.2) for card in abilities),
        tuple(_support(chance, f"Piece {n}", balls) for n in range(chance.randrange(4))),
        level=chance.randint(1, 4),
        unlisted_gates=int(unlisted),
    )


def random_start(chance, rule_set, count, deal=None):
    """`deal(cards, n)` picks n different cards."""
    deal = deal or chance.sample
    house = HouseRules(**{name: chance.random() < 0.4 for name in HouseRules.switches(rule_set)})
    house = replace(
        house, teams=house.teams and count == 4, big_game=house.big_game and chance.random() < 0.3
    )
    size = 6 if house.big_game else chance.choice([1, 2, 3, 3, 3, 3, 3, 3])
    players = [_player(chance, f"P{n}", deal(GATES, size), deal(ABILITIES, size + 2)) for n in range(count)]
    return rules.start(rule_set, players, house)


@st.composite
def tables(draw, rule_set):
    """A game's start, with decks from the whole catalogue, and the chance that picks its moves."""

    def deal(cards, size):
        places = st.lists(st.integers(0, len(cards) - 1), min_size=size, max_size=size, unique=True)
        return [cards[at] for at in draw(places)]

    chance = random.Random(draw(st.integers(0, 2**32)))
    count = 2 if rule_set is RuleSet.LIFE_GAUGE else draw(st.sampled_from([2, 2, 3, 4]))
    return random_start(chance, rule_set, count, deal), chance


def _by_hand(chance, game):
    seat, other = chance.choice(game.seats), chance.choice(game.seats)
    ball = chance.choice(seat.player.bakugan).name
    label = chance.choice([gate.label for gate in (*game.field, *game.won_gates, *game.gone)] or ["none"])
    return chance.choice(
        [
            rules.Adjust(seat.name, 100),
            rules.Resolve(seat.name),
            rules.Turn(seat.name),
            rules.Put(seat.name, ball, gate=label),
            rules.Put(seat.name, ball, pile=chance.choice(list(rules.Pile))),
            rules.Put(seat.name, ball, captor=other.name),
            rules.Give(label, chance.choice([seat.name, None]), out=chance.random() < 0.2),
            rules.SetCounter(
                seat.name, chance.choice(list(rules.Counter)), chance.choice([-10, 0, 300, 900])
            ),
        ]
    )


def random_move(chance, game, by_hand=0.0):
    """A legal move and the game after it. Trying candidates is quicker than listing the legal ones."""
    tries = candidates(game)
    chance.shuffle(tries)
    for move in [_by_hand(chance, game), *tries] if chance.random() < by_hand else tries:
        try:
            return move, rules.apply(game, move)
        except rules.IllegalMoveError:
            continue
    raise AssertionError(f"no legal move: {headline(game)}")


def pieces(game):
    """Every ball and support piece, and how many cards there are, wherever they may be."""
    found = Counter()
    for number, seat in enumerate(game.seats):
        out = game.on_field(number)
        balls = [
            *seat.hand,
            *seat.used,
            *seat.won_bakugan,
            *(ball for fighter in out for ball in fighter.balls),
        ]
        support = [*seat.support, *seat.used_support, *seat.won_support, *(p for f in out for p in f.support)]
        found.update(piece.name for piece in (*balls, *support, *seat.out))
        found.update(card.name for card in (*seat.abilities, *seat.spent * game.book.spends_abilities))
        found["gates"] += seat.cards_in_hand + len(seat.won_gates)
    found["gates"] += len(game.field) + len(game.gone)
    return found


def check_game(start, chance, by_hand=0.0):
    """Plays one game to its end, and gives its moves."""
    game, moves, everything = start, [], pieces(start)
    while not game.finished:
        move, game = random_move(chance, game, by_hand)
        moves.append(move)
        assert headline(game)
        assert pieces(game) == everything, move
        assert len(moves) < LONGEST
    assert rules.winners(game)
    assert reduce(rules.apply, moves, start) == game
    return moves


def check_random_game(seed, rule_set, count, by_hand=0.0):
    """The same for the game with that seed. Gives its first state too."""
    chance = random.Random(f"{seed} {rule_set} {count}")
    start = random_start(chance, RuleSet(rule_set), count)
    return start, check_game(start, chance, by_hand)
