"""One player's piles and counters."""

from functools import partial

from companion.common.messages import Words, joined, say, sentence
from companion.presenter.board import PLACE_NAMES, toy_places
from companion.presenter.match.amending import amender
from companion.presenter.match.moves import Moves
from companion.presenter.match.plays import offer_plays
from companion.presenter.offers import Offers
from companion.presenter.pieces import toy_looks, toy_words
from companion.presenter.sheets import Piles
from companion.presenter.views import Control, Tone
from companion.rules import Bakugan, Counter
from companion.rules.moves import SetCounter
from companion.rules.pieces import Piece, called
from companion.rules.state import Game


def piles_button(offers: Offers, moves: Moves, seat: int) -> Control:
    name = moves.game.seats[seat].name
    show = partial(moves.screen.show, name, partial(_body, moves, seat))
    return offers(
        f"piles/{seat}", "", show if moves.viewer.acts_for(seat) else None, icon="person", name=name
    )


def _body(moves: Moves, seat: int, offers: Offers) -> Piles:
    game = moves.game
    toys = tuple(
        offers(
            f"toy/{slot}",
            toy_words(toy)[0],
            amender(moves, seat, toy),
            **toy_looks(toy, toy.name, note=joined((toy_words(toy)[1], PLACE_NAMES[place]))),
        )
        for slot, (toy, place) in enumerate(toy_places(game, seat))
    )
    play = offers("play", say("Play a card"), partial(offer_plays, moves, seat), tone=Tone.PLAY, icon="cards")
    counters = (_counter(offers, moves, seat, each) for each in game.book.counters)
    return Piles(toys, tuple((name, held) for name, held in _piles(game, seat) if held), (play, *counters))


def _piles(game: Game, number: int) -> list[tuple[Words, Words]]:
    seat = game.seats[number]

    def names(*pieces: Piece) -> list[Words]:
        return [called(piece.label if isinstance(piece, Bakugan) else piece.name) for piece in pieces]

    won = (
        called(g.card.name) if g.card else say("card {gate}, face down", gate=g.label) for g in seat.won_gates
    )
    forces = dict.fromkeys(called(force.source) for force in game.in_force if force.seat == number)
    return [
        (say("Cards won"), joined(won)),
        (say("Captured"), joined(names(*seat.won_bakugan, *seat.won_support))),
        (
            say("Played"),
            joined([*names(*seat.spent, *seat.used_support), *[say("one unseen")] * seat.discarded]),
        ),
        (say("Out of the game"), joined(names(*seat.out))),
        (say("In force"), joined(forces)),
    ]


def _counter(offers: Offers, moves: Moves, seat: int, counter: Counter) -> Control:
    player, now, name = (
        moves.game.seats[seat].name,
        moves.game.seats[seat].counters.get(counter),
        sentence(counter.called),
    )

    def ask() -> None:
        moves.screen.ask_number(
            name, lambda n: moves.make(SetCounter(player, counter, n)), now, signed=counter is Counter.HSP
        )

    note = say("not set") if now is None else str(now)
    return offers(f"counter/{counter}", name, ask if moves.viewer.runs_the_game else None, note=note)
