"""Naming the cards whose faces the camera sees."""

from dataclasses import replace

from companion import rules
from companion.referee.recognising import Card
from companion.referee.record import Origin, Question, Record
from companion.referee.second_thoughts import rethink, swapped_layers
from companion.rules import AbilityCard, GateCard, Play, Reveal
from companion.rules.flow.playing import playable
from companion.rules.flow.revealing import revealable
from companion.rules.legal import UNLISTED_GATE, is_legal
from companion.rules.naming import short_name
from companion.rules.state import Gate
from models.pictures import Picture

_MOST_ANSWERS = 6


def _unseen(record: Record, gate: Gate) -> list[GateCard]:
    """Each listed card that the gate might be, those of its layer first."""
    cards = [card for seat in record.game.round_from(gate.laid_by) for card in record.game.seats[seat].unseen]
    return [card for n, card in enumerate(cards) if card not in cards[:n]]


def _all_listed(record: Record) -> bool:
    return not any(seat.player.unlisted_gates for seat in record.game.seats)


def reveal_seen(record: Record) -> None:
    """Looks up every card that is face up on the table and that the rules let be known."""
    for card_id, face in list(record.flipped.items()):
        for gate in revealable(record.game) if not record.game.choice else ():
            if gate.label == record.gates.get(card_id):
                del record.flipped[card_id]
                identify(record, gate, face)


def shown_late(record: Record, face: Picture) -> Gate | None:
    """Names a card that left the field face down, if this is its face."""
    for gate in revealable(record.game):
        if gate.label not in record.gates.values() and gate.label not in record.faces:
            likely = record.recognition.card(face, _unseen(record, gate)).likely
            if any(isinstance(card, GateCard) for card in likely):
                identify(record, gate, face)
                return gate
    return None


def identify(record: Record, gate: Gate, face: Picture | None) -> None:
    """Reveals the gate, unless its card is unknown and the players are there to name it."""
    unseen, likely = _unseen(record, gate), []
    if face is not None:
        record.faces[gate.label] = face
        verdict = record.recognition.card(face, unseen, certainly=_all_listed(record))
        likely = [card for card in verdict.likely if isinstance(card, GateCard)]
        if likely and verdict.sure and (likely[0] in unseen or not _all_listed(record)):
            return _reveal(record, gate, likely[0], Origin.CAMERA)
    if not record.attended and len(unseen) == 1 and _all_listed(record):
        return _reveal(record, gate, unseen[0], Origin.INFERRED)
    # With no match, a card that has no picture is likelier than one that has.
    others = sorted((card for card in unseen if card not in likely), key=record.recognition.pictured)
    cards = [*likely, *others][:_MOST_ANSWERS] or ([] if record.attended else [UNLISTED_GATE])

    def teach(number: int) -> None:
        if face is not None and number < len(cards):
            record.recognition.learn_card(face, cards[number])

    answers = (*_labels(cards), *(["Another card"] if record.attended else []))
    guess = 0 if likely or not record.attended else None
    question = Question(
        record.step, f"Which card is card {gate.label}?", answers, guess, record.t, gate.label, face, teach
    )
    if (number := record.put(question)) is not None and number < len(cards):
        _reveal(record, gate, cards[number], Origin.TAP if question.key in record.answers else Origin.CAMERA)
    return None


def _labels(cards: list[GateCard]) -> list[str]:
    names = [short_name(card, cards) for card in cards]
    return [f"{name} ({n + 1})" if names.count(name) > 1 else name for n, name in enumerate(names)]


def _reveal(record: Record, gate: Gate, card: GateCard, origin: Origin) -> None:
    game = record.game
    deck = next((seat for seat in game.round_from(gate.laid_by) if card in game.seats[seat].unseen), None)
    if deck is None:
        return record.make(Reveal(gate.label, card), origin)
    owner = game.seats[deck]
    laid_it = rethink(
        record,
        lambda game: any(each.label == gate.label and each.laid_by == deck for each in revealable(game)),
        swapped_layers(record, gate.label, owner.name),
    )
    by_name = Reveal(
        gate.label, short_name(card, owner.player.gates + owner.unseen), None if laid_it else owner.name
    )
    return record.make(by_name if is_legal(record.game, by_name) else replace(by_name, card=card), origin)


def ability_laid(record: Record, face: Picture) -> bool:
    """Plays the Ability Card that this is the face of, if it is one."""
    game = record.game
    held = [
        [card for card in playable(game, seat) if isinstance(card, AbilityCard)]
        for seat in range(len(game.seats))
    ]
    verdict = record.recognition.card(face, [card for cards in held for card in cards])
    if not (likely := [card for card in verdict.likely if isinstance(card, AbilityCard)]):
        return False
    plays: list[tuple[str, tuple[Play, Card] | None]] = []
    for card in likely:
        holders = [seat for seat, cards in enumerate(held) if card in cards]
        for seat in holders or range(len(game.seats)):
            play = Play(record.name(seat), card)
            if is_legal(game, play):
                plays.append((f"{record.name(seat)}'s {card.name}", (play, card)))
    if not plays:
        _explain_refusal(record, likely[0], held)
        return True

    def teach(answer: tuple[Play, Card] | None) -> None:
        if answer:
            record.recognition.learn_card(face, answer[1])

    sure = verdict.sure and len(plays) == 1
    if (
        chosen := plays[0][1]
        if sure
        else record.ask("Which card was played?", [*plays, ("None", None)], teach=teach)
    ):
        record.make(chosen[0])
    return True


def _explain_refusal(record: Record, card: AbilityCard, held: list[list[AbilityCard]]) -> None:
    """A card that nobody holds has been played already, and is only being moved about."""
    for seat in [seat for seat, cards in enumerate(held) if card in cards][:1]:
        try:
            rules.apply(record.game, Play(record.name(seat), card))
        except rules.IllegalMoveError as error:
            record.say(f"Not now: {error}")
