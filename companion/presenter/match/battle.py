"""What can be done in a battle."""

from functools import partial

from companion.common.messages import say, say_as
from companion.presenter.board import BattleView
from companion.presenter.match.amending import amender
from companion.presenter.match.moves import Moves
from companion.presenter.match.photos import readable
from companion.presenter.match.piles import piles_button
from companion.presenter.match.plays import offer_plays
from companion.presenter.match.views import BattlePart, FighterPart
from companion.presenter.offers import Offers, item
from companion.presenter.pieces import piece_view
from companion.presenter.printed_numbers import ADJUSTMENT, ask_printed
from companion.presenter.views import Control, Tone
from companion.presenter.waiting import g_missing
from companion.rules import Resolve, Reveal
from companion.rules.moves import Adjust, Pass
from companion.rules.state import Fighter


def battle_part(offers: Offers, moves: Moves, board: BattleView) -> BattlePart:
    game, match = moves.game, moves.match
    gate = game.gate(board.gate.label)
    photo = match.photos.of(gate.card) if gate.card else None
    face = match.state.faces.get(gate.label) if gate.card or moves.viewer.runs_the_game else None
    hidden = any(move.gate == gate.label for move in moves.offered(Reveal))
    return BattlePart(
        tuple(_fighter(offers, moves, game.fighter(side)) for side in (0, 1)),
        offers.picture(readable(face) if photo is None else photo),
        offers("name", say("Name the card"), partial(moves.enter, gate.label), tone=Tone.MAIN)
        if hidden
        else None,
        moves.answer(offers) if game.choice else _finish(offers, moves, board),
    )


def others_part(offers: Offers, moves: Moves) -> Control | None:
    """Those who are not fighting have no panel, and some cards are played at any time."""
    game = moves.game
    items = [
        item(
            f"seat/{n}",
            seat.name,
            partial(offer_plays, moves, n),
            tone=moves.tone(n),
            icon=moves.match.sides[n].icon,
        )
        for n, seat in enumerate(game.seats)
        if game.battle and game.battle.side_of(n) is None and moves.viewer.acts_for(n)
    ]
    if not items:
        return None
    ask = items[0].action if len(items) == 1 else partial(moves.screen.menu, say("Who plays a card?"), items)
    note, name = say("play a card"), say("Others play")
    return offers("others", say("Others"), None if game.choice else ask, tone=Tone.PLAY, note=note, name=name)


def _fighter(offers: Offers, moves: Moves, fighter: Fighter) -> FighterPart:
    seat, toy = fighter.seat, fighter.bakugan
    player, free = moves.game.seats[seat].name, moves.viewer.acts_for(seat) and not moves.game.choice
    title = say("Add G for {player}", player=player)
    adjust = partial(ask_printed, moves.screen, title, ADJUSTMENT, lambda g: moves.make(Adjust(player, g)))
    buttons = (
        offers(
            f"play/{seat}",
            say_as("a card", "Play"),
            partial(offer_plays, moves, seat) if free else None,
            tone=Tone.PLAY,
            icon="cards",
            name=say("{player} plays", player=player),
        ),
        offers(
            f"pass/{seat}",
            say("Pass"),
            moves.if_legal(Pass(player)),
            name=say("{player} passes", player=player),
        ),
        offers(
            f"adjust/{seat}",
            "\N{PLUS-MINUS SIGN}G",
            adjust if free else None,
            name=say("{player} adjusts", player=player),
        ),
        piles_button(offers, moves, seat),
    )
    amend = offers(f"amend/{seat}", "", amender(moves, seat, toy), name=moves.game.owned(seat, "Bakugan"))
    return FighterPart(amend, piece_view(toy, offers.picture(moves.match.photos.of(toy))), buttons)


def _finish(offers: Offers, moves: Moves, board: BattleView) -> Control:
    finish = None if g_missing(moves.game) else moves.if_legal(Resolve())
    leaders = (moves.game.seats[each.rider.seat].name for each in board.fighters if each.leads)
    note = next((say("{player} wins", player=name) for name in leaders), say("a tie"))
    return offers("finish", say("Finish"), finish, tone=Tone.MAIN, icon="flag", note=note if finish else "")
