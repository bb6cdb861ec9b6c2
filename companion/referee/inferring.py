"""The moves that follow with nobody seen to make them."""

from companion.referee import faces
from companion.referee.record import Origin, Record
from companion.rules import Choose, Resolve, Shift, Stay
from companion.rules.flow.rolling import shooter
from companion.rules.legal import is_legal


def catch_up(record: Record) -> None:
    while True:
        faces.reveal_seen(record)
        if not any(step(record) for step in (_guess_choice, _shift_if_plain, _resolve_if_cleared, _stay)):
            return


def _guess_choice(record: Record) -> bool:
    choice = record.game.choice
    if not choice or record.attended:
        return False
    option = record.ask(choice.prompt, [(option, option) for option in choice.options or ("0",)])
    record.make(Choose(record.name(choice.seat), option), Origin.INFERRED)
    return True


def _shift_if_plain(record: Record) -> bool:
    game = record.game
    if game.shot and not game.choice and len(game.book.shifts(game, game.shot)) == 1:
        shift(record)
        return True
    return False


def shift(record: Record) -> None:
    """Moves a ball that joined its own side, though no hand was seen to."""
    game = record.game
    assert game.shot
    label, *others = game.book.shifts(game, game.shot)
    if others:
        options = [(f"Card {each}", each) for each in (label, *others)]
        label = record.ask(f"Which card did {game.whose(game.shot.fighter)} move to?", options)
    record.make(Shift(record.name(game.shot.fighter.seat), label), Origin.INFERRED)


def _resolve_if_cleared(record: Record) -> bool:
    battle = record.game.battle
    if battle and battle.gate in record.cleared and is_legal(record.game, Resolve()):
        record.cleared.discard(battle.gate)
        record.make(Resolve())
        return True
    return False


def _stay(record: Record) -> bool:
    """Stay is only spoken, but a player with nothing to shoot can do nothing else."""
    game = record.game
    if game.battle or shooter(game) is None or game.seats[game.turn].hand:
        return False
    stays = [
        (gate.standing.bakugan.name, Stay(record.name(game.turn), gate.label))
        for gate in game.field
        if gate.standing and gate.standing.seat == game.turn
    ]
    question = f"Which Bakugan does {record.name(game.turn)} call Stay with?"
    record.make(record.ask(question, stays) if len(stays) > 1 else stays[0][1], Origin.INFERRED)
    return True


def adding_up(record: Record) -> bool:
    return record.game.battle is not None and shooter(record.game) is None


def needs_naming(record: Record) -> bool:
    """Whether a battle cannot be ended until the players say what its card is."""
    game = record.game
    return game.battle is not None and game.book.must_reveal and not game.gate(game.battle.gate).card


def end_battle(record: Record) -> None:
    """Play has moved on, so the battle is over."""
    game = record.game
    if game.battle and needs_naming(record) and not record.attended:
        faces.identify(record, game.gate(game.battle.gate), None)
        catch_up(record)
    if record.game.battle and is_legal(record.game, Resolve()):
        record.make(Resolve())
        catch_up(record)
