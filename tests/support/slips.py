"""The camera's own kinds of mistake. Unlike chance ones they last, and its tables at rest share them.

Each slip takes a game's observations, and gives them with one such mistake, or None if it has no occasion.
"""

import math
from dataclasses import replace

from calibration.outline import Outline
from tests.support.observed import colours_of
from vision.observations import CardAtRest, Kind, Layout, Observation

_NEW_ID = 900
_ENDINGS = (Kind.CARD_FLIPPED, Kind.CARD_TAKEN, Kind.CARD_SHOWN)


def _any(seen, chance, kind, test=lambda _: True):
    places = [n for n, each in enumerate(seen) if each.kind is kind and test(each)]
    return chance.choice(places) if places else None


def _next(seen, start, test):
    return next((n for n in range(start + 1, len(seen)) if test(seen[n])), len(seen))


def _ending(seen, start, card_id):
    return _next(seen, start, lambda each: each.card_id == card_id and each.kind in _ENDINGS)


def _table_before(seen, number):
    return next((each.table for each in reversed(seen[:number]) if each.table), Layout())


def _tables(seen, *, cards=lambda cards: cards, toy=lambda toy: toy):
    return [
        replace(each, table=Layout(tuple(cards(t.cards)), tuple(filter(None, map(toy, t.toys)))))
        if (t := each.table)
        else each
        for each in seen
    ]


def _with_card(seen, card):
    return _tables(seen, cards=lambda cards: (*cards, card))


def _without_card(seen, card_id):
    """An open toy off the cards is an unsure miss."""
    kept = []
    for each in seen:
        if each.card_id != card_id:
            kept.append(each)
        elif each.kind is Kind.STAND:
            kept.append(Observation(each.t, Kind.MISS, 0.7, colours=each.colours, heading=each.heading))
        elif each.kind is Kind.CARD_SHOWN:
            kept.append(replace(each, card_id=None))
    return _tables(
        kept,
        cards=lambda cards: (card for card in cards if card.id != card_id),
        toy=lambda toy: replace(toy, on_cards={}) if toy.card_id == card_id else toy,
    )


def _renumbered(seen, old):
    def number(card_id):
        return _NEW_ID if card_id == old else card_id

    def moved(each):
        return replace(each, on_cards={number(card_id): p for card_id, p in each.on_cards.items()})

    return _tables(
        [replace(moved(each), card_id=number(each.card_id)) for each in seen],
        cards=lambda cards: (replace(card, id=number(card.id)) for card in cards),
        toy=moved,
    )


def _as_laid(flip):
    return replace(flip, kind=Kind.CARD_LAID, face_up=0.9)


def _is_gate(each):
    return each.face_up < 0.5


def card_laid_late(seen, chance):
    at = _any(seen, chance, Kind.CARD_LAID, _is_gate)
    laid = seen[at]
    until = min(
        _next(seen, at + chance.randint(1, 10), lambda each: each.table), _ending(seen, at, laid.card_id)
    )
    found = replace(laid, t=seen[until - 1].t, heading=None)
    return [*seen[:at], *_without_card(seen[at:until], laid.card_id), found, *seen[until:]]


def back_never_seen(seen, chance):
    at = _any(seen, chance, Kind.CARD_LAID, _is_gate)
    card_id = seen[at].card_id
    until = _ending(seen, at, card_id)
    if until == len(seen) or seen[until].kind is not Kind.CARD_FLIPPED:
        return _without_card(seen, card_id)
    return [*_without_card(seen[:until], card_id), _as_laid(seen[until]), *seen[until + 1 :]]


def card_taken_late(seen, chance):
    """Or never, unless the next is laid in its place."""
    at = _any(seen, chance, Kind.CARD_TAKEN)
    taken = seen[at]
    card = next((card for card in _table_before(seen, at).cards if card.id == taken.card_id), None)
    covered = _next(seen, at, lambda each: each.kind is Kind.CARD_LAID and math.dist(each.at, taken.at) < 40)
    until = min(_next(seen, at + chance.choice([2, 4, 8, 999]), lambda each: each.table), covered)
    late = [replace(taken, t=seen[until - 1].t, heading=None, chance=0.8)] * (until < len(seen))
    return card and [*seen[:at], *_with_card(seen[at + 1 : until], card), *late, *seen[until:]]


def _stray(seen, chance, at, *, real, face_up):
    """Something that is no gate lies by the field from then on."""
    places = [complex(*each.at) for each in seen if each.kind is Kind.CARD_LAID and _is_gate(each)]
    place = places[0]
    step, gap = 1j ** chance.uniform(0, 4), chance.uniform(100, 260)
    while min(abs(place - other) for other in places) < gap:
        place += 10 * step
    card = CardAtRest(_NEW_ID, Outline(place.real, place.imag, (60, 95), 0), face_up, real)
    laid = Observation(
        seen[at].t, Kind.CARD_LAID, real, card.centre, card_id=card.id, face_up=face_up, touching=False
    )
    return [*seen[:at], laid, *_with_card(seen[at:], card)]


def mug_for_a_card(seen, chance):
    at = chance.choice([0, _any(seen, chance, Kind.AT_REST)])
    return _stray(seen, chance, at, real=chance.uniform(0.5, 0.88), face_up=chance.choice([0.05, 0.3]))


def spare_cards_in_view(seen, chance):
    """A player's hand or winnings, face down by the field."""
    at = chance.choice([0, _any(seen, chance, Kind.AT_REST)])
    return _stray(seen, chance, at, real=0.97, face_up=0.02)


def card_lost_and_found(seen, chance):
    """As when a toy or a hand hides it, or it is lifted and put back."""
    at = _any(seen, chance, Kind.AT_REST, lambda each: any(not card.piled for card in each.table.cards))
    card = chance.choice([card for card in seen[at].table.cards if not card.piled])
    until = min(_next(seen, at + chance.randrange(4), lambda each: each.table), _ending(seen, at, card.id))
    taken = Observation(seen[at].t, Kind.CARD_TAKEN, 0.9, card.centre, card_id=card.id)
    found = replace(taken, t=seen[until - 1].t, kind=Kind.CARD_LAID, chance=0.97, face_up=card.face_up)
    lost = _without_card(seen[at:until], card.id)
    return [*seen[:at], taken, *lost, *_renumbered([found, *seen[until:]], card.id)]


def flip_as_take_and_lay(seen, chance):
    if (at := _any(seen, chance, Kind.CARD_FLIPPED)) is None:
        return None
    taken = replace(seen[at], kind=Kind.CARD_TAKEN, face=None)
    return [*seen[:at], taken, *_renumbered([_as_laid(seen[at]), *seen[at + 1 :]], taken.card_id)]


def _misread_stand(seen, at, call, toy):
    """The call and every later sight of its toy, while the card lies face down."""
    stand, until = seen[at], _ending(seen, at, seen[at].card_id)

    def misread(each):
        return toy(each) if (each.card_id, each.attribute) == (stand.card_id, stand.attribute) else each

    return [*seen[:at], *filter(None, [call]), *_tables(seen[at + 1 : until], toy=misread), *seen[until:]]


def darkus_for_haos(seen, chance):
    """Or the other way about, all game long."""
    true, false = chance.sample(["darkus", "haos"], 2)
    colours = colours_of(None) | {false: 0.85, true: 0.11}

    def misread(each):
        return replace(each, colours=colours) if each.attribute == true else each

    return _tables(list(map(misread, seen)), toy=misread)


def one_toy_miscoloured(seen, chance):
    at = _any(seen, chance, Kind.STAND)
    colours = colours_of(chance.choice([each for each in colours_of(None) if each != seen[at].attribute]))
    return _misread_stand(
        seen, at, replace(seen[at], colours=colours), lambda toy: replace(toy, colours=colours)
    )


def dark_toy_unseen(seen, chance):
    """Its roll is an unsure stand, or a miss."""
    at = _any(seen, chance, Kind.STAND)
    unsure = replace(seen[at], on_cards={seen[at].card_id: 0.6}, open=0.7)
    lost = replace(unsure, kind=Kind.MISS, on_cards={unsure.card_id: 0.25}, card_id=None, at=None, open=None)
    return _misread_stand(seen, at, chance.choice([unsure, lost]), lambda _: None)


def outline_off(seen, chance):
    """So that a toy by the edge seems to stand on the next card, or on the table."""
    at = _any(seen, chance, Kind.STAND)
    stand, share = seen[at], chance.choice([0.7, 0.9])
    others = [card for card in _table_before(seen, at).cards if 0 < math.dist(card.centre, stand.at) < 130]
    other = chance.choice([card for card in others if card.id != stand.card_id] or [None])
    on_cards = {stand.card_id: 1 - share} | ({other.id: share - 0.002} if other else {})
    call = replace(stand, on_cards=on_cards, card_id=other and other.id, card=other and other.centre)
    call = call if other else replace(call, kind=Kind.MISS, at=None, open=None)
    return _misread_stand(seen, at, call, lambda toy: replace(toy, on_cards=on_cards))


def open_toy_for_closed(seen, chance):
    at = _any(seen, chance, Kind.STAND)
    return _misread_stand(seen, at, replace(seen[at], open=0.1), lambda toy: replace(toy, open=0.1))


def knock_off_missed(seen, chance):
    at = _any(seen, chance, Kind.KNOCKED_OFF)
    return None if at is None else [*seen[:at], *seen[at + 1 :]]


def face_never_read(seen, chance):
    """A face with glare on it, wherever it is shown."""
    if (at := _any(seen, chance, Kind.CARD_FLIPPED) or _any(seen, chance, Kind.CARD_SHOWN)) is None:
        return None
    until = _next(seen, at, lambda each: each.kind in (Kind.STAND, Kind.MISS))
    blank = [each if each.face is None else replace(each, face=each.face * 0) for each in seen[at:until]]
    return [*seen[:at], *blank, *seen[until:]]


def pile_by_the_field(seen, chance):
    """Too near to be known for a won pile."""
    piled = {card.id: card for each in seen if each.table for card in each.table.cards if card.piled}
    middle, share = complex(*seen[0].at), chance.uniform(0.5, 0.7)

    def nearer(at):
        place = middle + share * (complex(*at) - middle)
        return place.real, place.imag

    def card(each):
        x, y = nearer(each.centre)
        return replace(each, outline=replace(each.outline, x=x, y=y), piled=False) if each.piled else each

    def laid(each):
        card_id = next(n for n in ids if piled[n].centre == each.at)
        return replace(
            each, kind=Kind.CARD_LAID, at=nearer(each.at), card_id=card_id, face_up=0.95, piled=False
        )

    ids = iter(piled)
    moved = [laid(each) if each.piled else each for each in seen]
    return _tables(moved, cards=lambda cards: map(card, cards)) if piled else None


SLIPS = (
    *(card_laid_late, back_never_seen, card_taken_late, card_lost_and_found, flip_as_take_and_lay),
    *(mug_for_a_card, spare_cards_in_view, pile_by_the_field, face_never_read),
    *(
        darkus_for_haos,
        one_toy_miscoloured,
        dark_toy_unseen,
        outline_off,
        open_toy_for_closed,
        knock_off_missed,
    ),
)
