"""Support pieces set beside a fighter, and Ability Cards laid face up."""

from collections.abc import Mapping

from companion.referee import prices
from companion.referee.evidence import Card, Origin
from companion.referee.hypothesis import Hypothesis, riders
from companion.referee.readings.consequences import make
from companion.referee.readings.reading import Ways
from companion.referee.search import Search
from companion.rules import AbilityCard, Play
from companion.rules.flow.playing import playable
from companion.rules.naming import named
from vision.recognition.verdict import Verdict


def set_beside(
    search: Search,
    hypothesis: Hypothesis,
    label: str,
    colours: Mapping[str, float],
    way: complex | None,
    cost: float = 0.0,
) -> Ways:
    """The toy is a piece that was tapped in already, or one that is being played now."""
    game = hypothesis.game
    if hypothesis.rolls.support_awaited:
        yield hypothesis.with_rolls(support_awaited=hypothesis.rolls.support_awaited - 1).paying(
            prices.SUPPORT_AWAITED
        )
        return
    for fighter in riders(game, game.gate(label)) if game.battle or game.book.one_ball else ():
        seat = game.seats[fighter.seat]
        whose = cost + prices.SUPPORT_PLAYED + hypothesis.arm(fighter.seat, way)
        for piece in (piece for n, piece in enumerate(seat.support) if piece not in seat.support[:n]):
            fit = prices.support_colour(piece.attribute, colours) + prices.one_of(len(seat.support))
            move = Play(seat.name, named(piece, playable(game, fighter.seat)))
            yield from make(search, hypothesis, move, Origin.CAMERA, whose + fit)


def abilities(search: Search, hypothesis: Hypothesis, look: Verdict[Card], way: complex | None) -> Ways:
    """Each play of a card that the face may be."""
    game = hypothesis.game
    for card in (card for card in look.likely if isinstance(card, AbilityCard)):
        held = [playable(game, seat) for seat in range(len(game.seats))]
        listed = any(card in seat.player.abilities for seat in game.seats)
        for number, seat in enumerate(game.seats):
            if card in held[number] or not (listed or card in seat.spent):
                move = Play(seat.name, named(card, held[number]) if card in held[number] else card)
                # Having played it, a player is likelier to be moving it than playing it again.
                cost = prices.face(look, card) + (prices.UNUSUAL if card in seat.spent else 0.0)
                cost += hypothesis.arm(number, way)
                yield from make(search, hypothesis, move, Origin.CAMERA, cost)
