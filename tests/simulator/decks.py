"""The players' decks, and the toys and cards that stand for them on the table."""

from dataclasses import replace

from companion import catalogue, rules
from companion.rules import (
    AbilityCard,
    Attribute,
    Bakugan,
    GateCard,
    Player,
    SupportKind,
    SupportPiece,
    Treatment,
)
from companion.rules.effects.grammar import Do, When
from companion.rules.effects.parser import parse
from companion.rules.pieces import METALS
from models.scene.faces import Print
from tests.simulator import measures
from tests.simulator.cards import Card, any_back
from tests.simulator.toys import Toy
from tests.support import printed_cards

_NAMES = ("Mia", "Leo", "Ana", "Ben")
# A camera cannot hear a choice being made, so the cards are those that only change a sum.
_SUMS = {Do.ADD, Do.ADD_PER, Do.ADD_BONUS, Do.ADD_BONUS_PER, Do.LOWEST_WINS, Do.SWAP_PRINTED}
_SUMS |= {Do.MULTIPLY_GATE_BONUS, Do.MULTIPLY_ABILITIES, Do.NO_ABILITIES, Do.GROW_GATE_BONUS}


def _only_adds_up(card):
    effect = parse(card.effect)
    plain = all(each.do in _SUMS and not (each.optional or each.reads_gate) for each in effect.clauses)
    return plain and effect.window is When.IN_BATTLE and catalogue.is_automatic(card)


def _distinct(cards, random):
    """Shuffled, with one card of each name."""
    return list({card.name: card for card in (cards[n] for n in random.permutation(len(cards)))}.values())


def new_game(rule_set, players, random, gates=3):
    listed = _distinct([card for card in printed_cards.catalogue_gates() if _only_adds_up(card)], random)
    abilities = [e for e in catalogue.cards() if isinstance(e, AbilityCard) and e.bonus and _only_adds_up(e)]
    abilities, made_up = (
        _distinct(abilities, random),
        _distinct([Print.any(random) for _ in range(40)], random),
    )
    species = random.permutation(sorted({card.doubles for card in listed if card.doubles})).tolist()
    decks, with_abilities = [], not rule_set.counts_hsp or random.random() < 0.3
    for name in _NAMES[:players]:
        toys = [
            Bakugan(species.pop(), list(Attribute)[n], 10 * int(random.integers(30, 56)))
            for n in random.permutation(6)[:3]
        ]
        if random.random() < 0.2:
            toys[0] = replace(toys[0], treatment=Treatment.CLEAR if name == "Mia" else Treatment.OTHER)
        if rule_set.counts_hsp:
            cards = [_hsp_card(made_up.pop(), toys, random) for _ in range(gates)]
        else:
            cards = [
                listed.pop(next(n for n, e in enumerate(listed) if e.kind == kind)) for kind in METALS[:gates]
            ]
        held = [abilities.pop() for _ in range(3 * with_abilities)]
        support = [_support(toys, random)] if not rule_set.counts_hsp and random.random() < 0.6 else []
        decks.append(Player(name, toys, cards, held, support))
    return rules.start(rule_set, decks)


def _hsp_card(made_up, toys, random):
    """Round bonuses make ties, and so Sudden Fury, as common as they should be."""
    bonus = {Attribute(name): 50 * round(amount / 50) for name, amount in made_up.bonus.items()}
    doubles = toys[random.integers(3)].name if random.random() < 0.2 else None
    return GateCard(made_up.name, bonus, made_up.hsp, doubles=doubles)


def _support(toys, random):
    colour, other = (toys[n].attribute for n in random.permutation(3)[:2])
    g = 10 * int(random.integers(5, 13))
    if random.random() < 0.5:
        return SupportPiece("Twin Cannon", SupportKind.BATTLE_GEAR, g, colour)
    return SupportPiece("Tripod", SupportKind.TRAP, g, colour, inside=(other,))


def with_no_card_listed(start):
    players = [
        replace(
            each,
            gates=(),
            abilities=(),
            unlisted_gates=each.gate_count,
            unlisted_abilities=each.ability_count,
        )
        for each in (seat.player for seat in start.seats)
    ]
    return rules.start(start.rules, players)


def things_for(start, card_mm, random):
    """The thing for each piece, by its seat and its name."""
    layout, things = printed_cards.Layout.any(random), {}
    usual, ability_back = any_back(random), any_back(random)
    sleeves = random.random() < 0.25
    for seat, player in enumerate(each.player for each in start.seats):
        back = any_back(random) if sleeves else usual
        for card in (*player.gates, *player.abilities):
            gate = isinstance(card, GateCard)
            grams = random.uniform(*measures.GATE_GRAMS) if gate else measures.ABILITY_GRAMS
            face = printed_cards.printed(card, layout, random)
            things[seat, type(card), card.name] = Card(
                card_mm, back if gate else ability_back, face, grams, steel=gate
            )
        for toy in player.bakugan:
            things[seat, Bakugan, toy.name] = Toy(toy.attribute.value, random, _finish(toy, random))
        for piece in player.support:
            things[seat, SupportPiece, piece.name] = Toy(piece.attribute.value, random, boxy=True)
    return things


def _finish(toy, random):
    if toy.treatment:
        return "clear" if toy.treatment is Treatment.CLEAR else str(random.choice(["pearl", "metal"]))
    return "tinted" if random.random() < 0.12 else "plain"
