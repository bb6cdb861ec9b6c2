"""Comparing the calls made on a rendered scene with what was acted out."""

import math
from collections import Counter

from tests.support.troubles import Footage
from vision.observations import Kind
from vision.pipeline import watch

ROLLS = ("stand", "miss")
DOUBTS = (Kind.VIEW_DOUBTED, Kind.VIEW_TRUSTED)


def observed(footage, rig, **how):
    """Every observation. Only the frames that the pipeline has a use for are drawn."""
    return [event for _, _, events in watch(footage, rig, every_frame=False, **how) for event in events]


def events_on(director, fps=30, alter=Footage.alter, rig=None, detector=None, troubles=()):
    footage = Footage(director, fps, troubles, alter)
    return observed(footage, rig or footage.rig, detector=detector)


def calls_among(events):
    return [event for event in events if event.is_call and event.kind not in DOUBTS]


def _agrees(call, deed):
    near = not deed.at or math.dist(call.at or (1e9, 1e9), deed.at) < (8 if "card" in deed.event else 22)
    return (
        call.kind == deed.event
        and -1 - deed.lasting_s < call.t - deed.t < 1.8
        and near
        and deed.open in (None, call.is_open)
    )


def paired(calls, deeds):
    """Each deed with its call or None, and the calls that match no deed."""
    spare, pairs = list(calls), []
    for deed in deeds:
        call = next((call for call in spare if _agrees(call, deed)), None)
        spare = [other for other in spare if other is not call]
        pairs.append((deed, call))
    return pairs, spare


def compared(calls, deeds):
    """The deeds that were not called, and the calls that match no deed."""
    pairs, spare = paired(calls, deeds)
    return [deed for deed, call in pairs if not call], spare


def shows_the_table(event, stage):
    """Whether a table at rest has an open toy on a card wherever the stage has one, and no other."""
    poses = [pose for toy in stage.toys if (pose := toy.pose(event.t)) and pose.shown and not pose.height]
    cards = [card.outline for card in event.table.cards if not card.piled]
    said = [toy.at for toy in event.table.toys if toy.card_id and toy.open > 0.5]
    # Outlines of cards that touch may leave a crack.
    true = [pose.at for pose in poses if any(card.depth(pose.at) > -1 for card in cards)]
    return len(said) == len(true) and all(any(math.dist(at, s) < 30 for s in said) for at in true)


def score(events, director):
    """Counts, and a line on each fault."""
    pairs, spare = paired(calls_among(events), director.deeds)
    rolls = [(deed, call) for deed, call in pairs if deed.event in ROLLS]
    rests = [event for event in events if event.table]
    wrong_rests = [event for event in rests if not shows_the_table(event, director.stage)]
    unsure = [event for event in events if event.kind in ROLLS and not event.sure]
    counts = {
        "events": len(pairs),
        "right": sum(bool(call) for _, call in pairs),
        "false": sum(call.sure or call.kind not in ROLLS for call in spare),
        "rolls": len(rolls),
        "sure and wrong": sum(call.sure and call.kind in ROLLS for call in spare),
        "asked": len(unsure),
        "with an attribute's colour": sum(bool(deed.attribute) for deed, _ in rolls),
        "attributes right": sum(bool(call) and call.attribute == deed.attribute for deed, call in rolls),
        "warnings": sum(event.kind is Kind.VIEW_DOUBTED for event in events),
        "rests": len(rests),
        "rests wrong": len(wrong_rests),
    }
    faults = [f"not called: {deed}" for deed, call in pairs if not call]
    faults += [f"false: {call.fields()}" for call in spare]
    faults += [f"asked: {call.fields()}" for call in unsure if call not in spare]
    faults += [f"wrong table at {event.t:.2f}" for event in wrong_rests[:1]]
    return Counter(counts), faults


def honesty(events, director):
    """For each call, the probability that it was given and whether it was right."""
    calls = calls_among(events)
    _, spare = paired(calls, director.deeds)
    return [(call.probability, all(call is not other for other in spare)) for call in calls]
