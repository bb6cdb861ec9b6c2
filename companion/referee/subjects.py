"""What a history says about the subject of a question, and making it say what the players have answered."""

from companion.referee import prices
from companion.referee.evidence import Origin, Subject, Topic
from companion.referee.hypothesis import Entry, Hypothesis, fingerprint, riders
from companion.referee.readings.consequences import make
from companion.referee.readings.reading import Ways
from companion.referee.readings.tables import ACCEPTED, taken_off
from companion.referee.search import Search
from companion.rules import Give, Lay, Play, Put, Resolve, Roll, Shift, Turn
from companion.rules.naming import answering_to, short_name

NONE, YES = "", "yes"
OUT_OF_PLAY = "\nout"  # No name can hold a line break.


def value(subject: Subject, hypothesis: Hypothesis) -> str:
    """As things stand in it now."""
    label = hypothesis.label(subject.gate)
    match subject.topic:
        case Topic.FACE:
            return fingerprint(gate.card) if (gate := hypothesis.gate(label)) else NONE
        case Topic.OPENED:
            return YES if (gate := hypothesis.gate(label)) and gate.card else NONE
        case Topic.HOLDER:
            if (seat := hypothesis.holder(label)) is not None:
                return hypothesis.game.seats[seat].name
            return OUT_OF_PLAY if hypothesis.gate(label) and not hypothesis.on_field(label) else NONE
        case Topic.ROLLER:
            return _roller(hypothesis, int(subject.detail))
        case Topic.RIDER:
            return _rider(hypothesis, label, subject.seat or 0)
        case _:
            played = (entry.move for entry in _since_standing(hypothesis, label, subject.seat or 0)[1:])
            cards = [move.card for move in played if isinstance(move, Play)]
            return getattr(cards[-1], "name", str(cards[-1])) if cards else NONE


def _roller(hypothesis: Hypothesis, step: int) -> str:
    for entry in (link.entry for link in hypothesis.links()):
        if entry.step < step:
            break
        if entry.step == step and isinstance(entry.move, Roll) and entry.origin is not Origin.INFERRED:
            return entry.move.player
    return NONE


def _rider(hypothesis: Hypothesis, label: str | None, seat: int) -> str:
    """The seat's Bakugan that is on the gate, or was the last to come onto it before it was won."""
    deck = hypothesis.game.seats[seat].player.bakugan
    if gate := hypothesis.on_field(label):
        balls = [each.bakugan for each in riders(hypothesis.game, gate) if each.seat == seat]
    else:
        came = rider_entry(hypothesis, label, seat)
        balls = answering_to(came.move.bakugan, deck) if came and isinstance(came.move, Roll | Put) else []
    return short_name(balls[-1], deck) if balls else NONE


def rider_entry(hypothesis: Hypothesis, label: str | None, seat: int) -> Entry | None:
    """The move that brought the seat's last Bakugan towards the gate."""
    return next(iter(_since_standing(hypothesis, label, seat)), None)


def _since_standing(hypothesis: Hypothesis, label: str | None, seat: int) -> list[Entry]:
    """That move, and the seat's plays in the battle for it."""
    name, plays, shifted = hypothesis.game.seats[seat].name, list[Entry](), ""
    for entry in (link.entry for link in hypothesis.links()) if label else ():
        move = entry.move
        if isinstance(move, Lay) and move.gate == label:
            break
        if getattr(move, "player", None) != name:
            continue
        if isinstance(move, Play):
            plays += [entry] * (entry.battle == label or hypothesis.game.book.one_ball)
        elif isinstance(move, Shift):
            shifted = move.gate
        elif isinstance(move, Roll | Put):
            if (shifted or move.gate) == label:
                return [entry, *plays[::-1]]
            shifted = ""
    return []


def conforming(search: Search, hypothesis: Hypothesis, subject: Subject) -> Ways:
    """Marked with what it says of a subject. If the players have said otherwise, it is put right or pays."""
    said, answer = value(subject, hypothesis), search.constraints.answers.get(subject)
    if answer is None:
        yield hypothesis.but(marks={**hypothesis.marks, subject: said})
    elif said == answer:
        yield _accepting(hypothesis, subject)
    else:
        yield hypothesis.paying(prices.ANSWER_IGNORED)
        dear = hypothesis.paying(2 * prices.BY_HAND)
        yield from (_accepting(way, subject) for way in _forced(search, dear, subject, answer))


def _accepting(hypothesis: Hypothesis, subject: Subject) -> Hypothesis:
    """What the camera makes of that card no longer matters."""
    label = hypothesis.label(subject.gate)
    refs = hypothesis.refs(label) if label else []
    charged = {
        key: ACCEPTED if key[1] in refs else times for key, times in hypothesis.misfits.charged.items()
    }
    return hypothesis.with_misfits(charged=charged)


def _forced(search: Search, hypothesis: Hypothesis, subject: Subject, answer: str) -> Ways:
    game, label = hypothesis.game, hypothesis.label(subject.gate)
    if subject.topic is Topic.ROLLER and answer:
        after = game.seats[(game.seat_of(answer) + 1) % len(game.seats)].name
        yield from make(search, hypothesis, Turn(after), Origin.TAP)
    elif subject.topic is Topic.HOLDER and label:
        fought = game.battle and game.battle.gate == label and answer not in (NONE, OUT_OF_PLAY)
        given = Give(label, out=True) if answer == OUT_OF_PLAY else Give(label, answer or None)
        yield from make(search, hypothesis, Resolve(answer) if fought else given, Origin.TAP)
    elif subject.topic is Topic.RIDER and (gate := hypothesis.on_field(label)):
        ways = [hypothesis]
        for fighter in (each for each in riders(game, gate) if each.seat == subject.seat):
            ways = [off for way in ways for off in make(search, way, taken_off(way, fighter), Origin.TAP)]
        put = Put(game.seats[subject.seat or 0].name, answer, gate.label)
        for way in ways:
            yield from make(search, way, put, Origin.TAP) if answer else [way]
