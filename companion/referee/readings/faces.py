"""Which card a gate is: from its face, the decks, and who laid it."""

from dataclasses import replace

from companion import rules
from companion.referee import prices
from companion.referee.evidence import Origin, Subject
from companion.referee.hypothesis import Hypothesis, Link
from companion.referee.readings.reading import Ways
from companion.referee.search import Search
from companion.rules import Game, GateCard, IllegalMoveError, Lay, Reveal
from companion.rules.flow.laying import laid
from companion.rules.naming import named
from companion.rules.state import Gate


def unlisted_left(game: Game, seat: int) -> bool:
    """Whether a card that the seat has laid may be one that no deck lists."""
    piles = game.seats[seat]
    return bool(piles.player.unlisted_gates or not piles.unseen)


def revealed(search: Search, hypothesis: Hypothesis, gate: Gate, origin: Origin, cost: float = 0.0) -> Ways:
    """As each card that it may be, or as the one that the players have named."""
    if card := search.named(hypothesis, gate.label):
        subject = hypothesis.face_subject(gate.label)
        yield from _as(search, hypothesis.paying(cost), gate, card, Origin.TAP, subject)
        return
    game, look = hypothesis.game, hypothesis.note(gate.label).face
    likely = [card for card in look.likely if isinstance(card, GateCard)] if look else []
    cards = [*likely, *(card for seat in game.round_from(gate.laid_by) for card in game.seats[seat].unseen)]
    for n, card in enumerate(cards):
        price = cost + prices.face(look, card)
        if search.affords(hypothesis, price) and card not in cards[:n]:
            yield from _as(search, hypothesis.paying(price), gate, card, origin, None)


def _as(
    search: Search,
    hypothesis: Hypothesis,
    gate: Gate,
    card: GateCard,
    origin: Origin,
    subject: Subject | None,
) -> Ways:
    game = hypothesis.game
    deck = next((seat for seat in game.round_from(gate.laid_by) if card in game.seats[seat].unseen), None)
    if deck is None:
        stranger = prices.UNLISTED if unlisted_left(game, gate.laid_by) else prices.BY_HAND
        move, cost = Reveal(gate.label, card), stranger
    else:
        piles = game.seats[deck]
        move = Reveal(gate.label, named(card, piles.player.gates + piles.unseen))
        cost = prices.one_of(len(piles.unseen) + piles.player.unlisted_gates)
        if deck != gate.laid_by:
            if not search.affords(hypothesis, cost + prices.OTHER_LAYER):
                return
            if swapped := _laid_by(search, hypothesis, gate.label, piles.name):
                hypothesis, cost = swapped, cost + prices.OTHER_LAYER
            else:
                move, cost = replace(move, owner=piles.name), cost + prices.WRONG_DECK
    if shown := search.play(hypothesis, move, origin, cost, subject=subject):
        read, fought = hypothesis.note(gate.label).face, bool(hypothesis.on_field(gate.label))
        shown = shown.due_by(gate.label, search.step.number)
        shown = shown.noting(gate.label, face=None, read_as=read, fought_over=fought)
        yield shown.paying(shown.putting_back - hypothesis.putting_back)


def _laid_by(search: Search, hypothesis: Hypothesis, label: str, layer: str) -> Hypothesis | None:
    """Had `layer` laid that gate, and its supposed layer one of theirs that is still face down.

    Keeping every order of the opening cards would crowd out the belief, so one stands for them all.
    """
    hidden = {gate.label for gate in laid(hypothesis.game) if not gate.card}
    lays = {
        link.entry.move.gate: (link, link.entry.move.player)
        for link in hypothesis.links()
        if link.swappable and isinstance(link.entry.move, Lay) and link.entry.move.gate in hidden
    }
    if label not in lays:
        return None
    ours, supposed = lays[label]
    others = [(abs(link.count - ours.count), other) for other, (link, who) in lays.items() if who == layer]
    assert hypothesis.last
    for _, other in sorted(others):
        first = min(ours, lays[other][0], key=lambda link: link.count)
        if remade := _remade(search, hypothesis.last, first, ((label, layer), (other, supposed))):
            return hypothesis.but(game=remade[0], last=remade[1]).with_rolls(last=None)
    return None


def _remade(
    search: Search, last: Link, first: Link, layers: tuple[tuple[str, str], ...]
) -> tuple[Game, Link] | None:
    """The moves from `first` to `last` made again with those layers. Hypotheses share the work."""
    links = [last]
    while links[-1] is not first and (links[-1], layers) not in search.remade:
        assert links[-1].previous
        links.append(links[-1].previous)
    assert first.before
    game, tip = first.before, first.previous
    for link in reversed(links):
        if (link, layers) not in search.remade:
            search.remade[link, layers] = _again(link, game, tip, dict(layers))
        if not (done := search.remade[link, layers]):
            return None
        game, tip = done
    return search.remade[last, layers]


def _again(link: Link, game: Game, tip: Link | None, layers: dict[str, str]) -> tuple[Game, Link] | None:
    entry = link.entry
    if isinstance(entry.move, Lay) and entry.move.gate in layers:
        entry = replace(entry, move=Lay(layers[entry.move.gate], entry.move.gate))
    try:
        after = rules.apply(game, entry.move)
    except IllegalMoveError:
        return None
    return after, Link(entry, tip, link.count, link.before and game, link.swappable)
