"""The controls' pictures and sounds."""

import base64
from collections.abc import Mapping

import cv2
from aiohttp import web

from companion.common.messages import Language
from companion.presenter.coach.drawings import drawing
from companion.presenter.match.marked_frame import MarkedFrame
from companion.presenter.plain_data import as_json
from companion.rules import Attribute, RuleSet
from companion.voice import english, recordings, tunes
from companion.web.connections import refusal
from companion.web.server import HEADERS
from models.pictures import Picture

_MOST_PHRASES = 24


def picture(seen: Picture | None) -> web.Response:
    if seen is None:
        return refusal(404)
    return web.Response(
        body=cv2.imencode(".jpg", seen)[1].tobytes(), content_type="image/jpeg", headers=HEADERS
    )


def marked(still: MarkedFrame) -> dict[str, object]:
    """One of a clip's frames, whose picture is a JPEG already."""
    return {
        "t": still.t,
        "picture": f"data:image/jpeg;base64,{base64.b64encode(still.picture.tobytes()).decode()}",
        "cards": [{"label": each.label, "corners": each.corners.tolist()} for each in still.cards],
        "toys": [{"label": e.label, "attribute": e.attribute, "box": e.box.tolist()} for e in still.toys],
        "lines": [each.tolist() for each in still.lines],
        "ontoFrame": None if still.onto_frame is None else still.onto_frame.tolist(),
    }


def sound(query: Mapping[str, str]) -> web.Response:
    """A `tune`, or the caller's phrases with a bar between them."""
    said = query.get("said", "").split("|")
    if (tune := query.get("tune", "")) in tunes.TUNES:
        wav = tunes.as_wav(tunes.samples(tune).tobytes(), tunes.RATE)
    elif len(said) <= _MOST_PHRASES and {*said} <= {*english.PHRASES}:
        wav = tunes.as_wav(recordings.samples(said), recordings.RATE)
    else:
        return refusal(404)
    return web.Response(body=wav, content_type="audio/wav", headers=HEADERS)


def shapes(query: Mapping[str, str], language: Language) -> web.Response:
    """Of one of the coach's drawings."""
    try:
        rules, players = RuleSet(query["rules"]), min(max(int(query["players"]), 2), 4)
        drawn = drawing(query["name"], rules, players, query["attribute"] and Attribute(query["attribute"]))
    except (LookupError, ValueError, AttributeError):
        return refusal(404)
    return web.json_response(as_json(drawn, language), headers=HEADERS)
