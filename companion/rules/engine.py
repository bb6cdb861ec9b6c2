"""Starting a game, applying any move to it, and reading its score."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from companion.common.messages import Message, Words, either, say, words_of
from companion.rules import moves
from companion.rules.asking import UndecidedError
from companion.rules.books import BOOKS
from companion.rules.checking import Checked, FieldError, understood
from companion.rules.effects.parser import EffectError, parse
from companion.rules.flow import battling, by_hand, ending, laying, playing, revealing, rolling
from companion.rules.flow.upkeep import upkeep
from companion.rules.g_power import battle_sums
from companion.rules.house import HouseRules, RuleSet
from companion.rules.moves import (
    Amend,
    Choose,
    Concede,
    End,
    IllegalMoveError,
    Move,
    Play,
    Reveal,
    Roll,
    Shift,
)
from companion.rules.naming import answering_to
from companion.rules.pieces import AbilityCard, Bakugan, GateCard, Player, plain
from companion.rules.state import Book, Choice, Game, Seat, Unfinished
from companion.rules.sums import Sum

_Plain = Mapping[str, Any]
_RULES: dict[type, Callable[[Game, Any], Game]] = {
    moves.Lay: laying.lay,
    moves.Roll: rolling.roll,
    moves.Shift: rolling.shift,
    moves.Stay: rolling.stay,
    moves.Reveal: revealing.reveal,
    moves.Play: playing.play,
    moves.Pass: battling.pass_play,
    moves.Resolve: battling.resolve,
    moves.Adjust: by_hand.adjust,
    moves.Put: by_hand.put,
    moves.Give: by_hand.give_gate,
    moves.Turn: by_hand.give_turn,
    moves.SetCounter: by_hand.set_counter,
    moves.Amend: by_hand.amend,
    moves.Concede: ending.concede,
    moves.End: ending.end,
}


def start(
    rules: RuleSet | str, players: Sequence[Player | _Plain], house: HouseRules | _Plain | None = None
) -> Game:
    """A new game, in which the first player rolls first. Raises ValueError if none can be played."""
    book = BOOKS[understood(rules, RuleSet, "rules")]
    switches = understood({} if house is None else house, HouseRules, "house").only_for(book.rules)
    return _start(book, understood(players, tuple[Player, ...], "players"), switches)


def _start(book: Book, players: Sequence[Player], house: HouseRules) -> Game:
    if not 2 <= len(players) <= book.most_players:
        fields = {"game": book.rules.called, "count": len(players)}
        if book.most_players == 2:
            raise ValueError(say("{game} is for two players, not {count}", **fields))
        raise ValueError(say("{game} is for two to four players, not {count}", **fields))
    if house.teams and len(players) != 4:
        raise ValueError(say("teams need four players, not {count}", count=len(players)))
    if len({plain(player.name) for player in players}) < len(players):
        raise ValueError(say("two players have the same name"))
    for player in players:
        _check_deck(player)
    if not any(player.gate_count for player in players):
        raise ValueError(say("nobody has a Gate Card to lay"))
    seats = tuple(
        Seat(
            p,
            p.bakugan,
            p.gate_count,
            p.gates,
            p.abilities,
            p.ability_count,
            p.support,
            counters=book.starting_counters,
        )
        for p in players
    )
    return Game(book, seats, house)


def _check_deck(player: Player) -> None:
    if not player.bakugan:
        raise ValueError(say("{player} has no Bakugan to roll", player=player.name))
    if any(ball.defense < 1 for ball in player.bakugan):
        raise ValueError(say("{player} has a Bakugan whose Defense is under 1", player=player.name))
    for ball in player.bakugan:
        if any(other != ball and other.plain_names == ball.plain_names for other in player.bakugan):
            raise ValueError(
                say(
                    "{player} has two different Bakugan called {names}; rename one",
                    player=player.name,
                    names=ball.names[-1],
                )
            )
    references = [ability for piece in player.support for ability in piece.abilities]
    cards: list[GateCard | AbilityCard] = [*player.gates, *player.abilities, *references]
    for card in cards:
        try:
            parse(card.effect)
        except EffectError as error:
            raise EffectError(
                say(
                    "the effect of {player}'s {card}: {cause}",
                    player=player.name,
                    card=card.name,
                    cause=words_of(error),
                )
            ) from None


def irregularities(game: Game) -> list[str]:
    """How the decks differ from the book's. None of these stops a game."""
    return list(map(str, oddities(game)))


def oddities(game: Game) -> list[Message]:
    return list(game.book.irregularities([seat.player for seat in game.seats], game.house))


def apply(game: Game, move: Move | _Plain) -> Game:
    """The game after `move`. Raises IllegalMoveError, naming the rule."""
    if not isinstance(move, Checked) or type(move) not in moves.VERBS:
        move = _spelt_out(move)
    if game.choice and game.unfinished:
        waiting = game.unfinished
        if isinstance(move, Amend | Concede | End):
            return _interrupted(waiting, move)
        answers = (*waiting.answers, _answer(game, game.choice, move))
        return _attempt(waiting.before, waiting.move, answers, waiting.said)
    if isinstance(move, Choose):
        raise IllegalMoveError(say("there is nothing to choose"))
    if game.over and not isinstance(move, Reveal | Play | moves.SetCounter):
        raise IllegalMoveError(say("the game is over"))
    if game.shot and not isinstance(move, Shift | Play | Reveal | Amend | Concede | End):
        raise IllegalMoveError(
            say("{toy} must first be moved to another gate", toy=game.whose(game.shot.fighter))
        )
    return _attempt(game, move, (), 0)


def _interrupted(waiting: Unfinished, move: Amend | Concede | End) -> Game:
    """The move is made ahead of the one that is waiting, which then asks afresh if it can still be made."""
    game = apply(waiting.before, move)
    try:
        return (
            game if game.over or game.choice else _attempt(game, waiting.move, (), 0).but(events=game.events)
        )
    except IllegalMoveError:
        return game


def _spelt_out(move: object) -> Move:
    if not isinstance(move, Mapping) or not (kind := moves.BY_VERB.get(str(move.get("do")).casefold())):
        verbs = ", ".join(moves.BY_VERB)
        raise FieldError(f"move: expected a move, or a dictionary whose 'do' is one of {verbs}, not {move!r}")
    found: Move = understood({name: value for name, value in move.items() if name != "do"}, kind, "move")
    return found


def _answer(game: Game, choice: Choice, move: Move) -> str:
    name = game.seats[choice.seat].name
    if not isinstance(move, Choose) or game.seat_of(move.player) != choice.seat:
        raise IllegalMoveError(
            say(
                "{player} must first choose: {question} ({options})",
                player=name,
                question=choice.asks,
                options=_on_offer(choice),
            )
        )
    if not choice.offered:
        if not re.fullmatch(r"[+-]?[0-9]{1,6}", move.option):
            raise IllegalMoveError(
                say("{answer!r} is not a whole number. {question}", answer=move.option, question=choice.asks)
            )
        return move.option
    if option := choice.option(move.option):
        return option.id
    raise IllegalMoveError(
        say(
            "{answer!r} is not on offer; {player} chooses {options}",
            answer=move.option,
            player=name,
            options=_on_offer(choice),
        )
    )


def _on_offer(choice: Choice) -> Words:
    return either(map(repr, choice.options)) or say("a number")


def _attempt(before: Game, move: Move, answers: tuple[str, ...], said: int) -> Game:
    moment = before.moment if isinstance(move, Play | Amend) else None
    try:
        game = upkeep(
            _RULES[type(move)](before.but(events=(), tasks=(), answers=answers, moment=moment), move)
        )
    except UndecidedError as stop:
        game = stop.game.but(
            choice=stop.choice, unfinished=Unfinished(before, move, answers, len(stop.game.events))
        )
    return game.but(events=game.events[said:], sums=battle_sums(game))


def toys_rolled(first: Game, played: Iterable[Move]) -> list[tuple[Roll, Bakugan]]:
    """Each roll with its toy as it was last described, by when its name may have changed."""
    game, slots = first, []
    for move in played:
        if isinstance(move, Roll):
            deck = game.seats[seat := game.seat_of(move.player)].player.bakugan
            slots.append((move, seat, deck.index(answering_to(move.bakugan, deck)[0])))
        game = apply(game, move)
    return [(roll, game.seats[seat].player.bakugan[slot]) for roll, seat, slot in slots]


def scores(game: Game) -> list[Sum]:
    """Each player's HSP, gates or life as it stands, line by line."""
    return game.book.scores(game)


def winners(game: Game) -> list[str]:
    """Nobody until the game is finished. Level scores are a shared win."""
    scored = game.book.ranks(game) if game.finished else []
    ranks = [(seat not in game.conceded, *rank) for seat, rank in enumerate(scored)]
    return [game.seats[seat].name for seat, rank in enumerate(ranks) if rank == max(ranks)]
