"""A game's video with its calls and the players' corrections, as a folder to replay or to send."""

import re
import threading
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Any

import cv2

from calibration.arrays import rectangle
from calibration.rig import Rig
from calibration.rig_file import write_rig
from companion import rules
from companion.common.files import DRAFTS, FileError, publish_folder, write_bytes, write_json
from companion.match_file import match_fields, move_fields
from companion.match_file.results import result
from companion.referee.evidence import Origin
from companion.referee.hypothesis import Entry
from companion.referee.referee import Referee
from companion.rules import Game, Roll
from companion.rules.engine import toys_rolled
from companion.rules.flow.laying import laid
from companion.store.errors import make_folder
from vision.observations import Kind, Observation
from vision.pipeline import Scene
from vision.sources import Frame
from vision.video import FPS, VideoFile

VERSION = 1
_LEAD_S = 2.0  # How long before its call a thing may have begun.
_SAME_ROLL_S = 2.0
_ROLLS = (Kind.STAND, Kind.MISS)


def claim(folder: Path) -> None:
    make_folder(folder)
    if any(folder.iterdir()):
        raise FileError(f"{folder}: it is not empty; name a new folder for the recording")


class Recorder:
    def __init__(self, folder: Path, rig: Rig | None) -> None:
        claim(folder)
        make_folder(draft := folder / f"{DRAFTS}recording")
        self._draft, self._video = draft, VideoFile(draft / "video.mp4")
        self._rig = rig or Rig()
        self._placed: Rig | None = None
        self._calls: list[tuple[float, Observation]] = []  # With the video's time.
        self._turn, self._finished = threading.Lock(), False

    def see(self, frame: Frame, scene: Scene, events: Sequence[Observation]) -> None:
        """A camera that was slow to stop may still bring frames after `finish`."""
        with self._turn:
            if not self._finished:
                self._add(frame, scene, events)

    def _add(self, frame: Frame, scene: Scene, events: Sequence[Observation]) -> None:
        self._video.add(frame.t, frame.picture)
        for event in events:
            if event.is_call:
                self._calls.append(
                    (self._video.seconds, replace(event, face=None, picture=None, behind=None))
                )
        if events and not self._placed:
            view = scene.view
            corners = tuple((x, y) for x, y in view.to_pixel(rectangle(view.field_mm)).round(1).tolist())
            # The frames have been through the white balance already.
            plain = replace(self._rig.resized(view.picture), white=Rig().white)
            self._placed = plain if plain.corners else replace(plain, corners=corners, field_mm=view.field_mm)

    def finish(self, referee: Referee) -> None:
        """The files appear together. The moves are kept even if the video cannot be, and the other way."""
        with self._turn:
            self._finished = True
        with ExitStack() as afterwards:
            afterwards.callback(publish_folder, self._draft)
            afterwards.callback(self._write, referee)
            self._video.close()

    def _write(self, referee: Referee) -> None:
        rig = self._placed or self._rig
        write_rig(rig, self._draft / "rig.json")
        write_json(self._draft / "match.json", self._decks(referee))
        write_json(
            self._draft / "played.json",
            match_fields(referee.start, (entry.move for entry in referee.entries)),
        )
        corrections = [
            {"origin": entry.origin, "move": move_fields(entry.move)}
            for entry in referee.entries
            if entry.origin is Origin.TAP
        ]
        truth = {
            "version": VERSION,
            "corners": rig.corners,
            "field_mm": rig.field_mm,
            "card_mm": rig.card_mm,
            "seconds": round(self._video.seconds, 3),
            "fps": FPS,
            "events": list(self._as_played(referee)),
            "result": _outcome(referee.game),
            "calls": [event.fields() | {"t": round(t, 3)} for t, event in self._calls],
            "corrections": corrections,
        }
        write_json(self._draft / "truth.json", truth)

    def _as_played(self, referee: Referee) -> Iterator[dict[str, object]]:
        """The camera's calls, with each roll as the game has it after the players' answers."""
        rolls = [entry for entry in referee.entries if isinstance(entry.move, Roll)]
        for t, event in (call for call in self._calls if not call[1].felt):
            fields = event.fields() | {"from": round(max(t - _LEAD_S, 0), 3), "t": round(t, 3)}
            del fields["sure"], fields["probability"]
            if event.kind in _ROLLS:
                entry = min(rolls, key=lambda entry: abs(entry.t - event.t), default=None)
                if not entry or abs(entry.t - event.t) > _SAME_ROLL_S:
                    continue  # The players took it back.
                rolls.remove(entry)
                fields = _corrected(fields, entry, referee)
            yield fields

    def _decks(self, referee: Referee) -> dict[str, Any]:
        """The match before its first move, listing the cards that were shown and their faces."""
        game = referee.game
        shown = [gate for gate in laid(game) if gate.card]
        listed = [card for seat in game.seats for card in seat.player.gates]
        players = []
        for number, player in enumerate(seat.player for seat in game.seats):
            more = [gate.card for gate in shown if gate.laid_by == number and gate.card not in listed]
            known = tuple(card for card in more[: player.unlisted_gates] if card)
            players.append(
                replace(player, gates=player.gates + known, unlisted_gates=player.unlisted_gates - len(known))
            )
        match: dict[str, Any] = match_fields(rules.start(game.rules, players, game.house))
        make_folder(self._draft / "faces")
        for number, player in enumerate(players):
            for place, card in enumerate(player.gates):
                faces = [referee.faces[g.label] for g in shown if g.card == card and g.label in referee.faces]
                if faces:
                    name = f"faces/{number}{place}-{re.sub('[^a-z0-9]+', '-', card.name.lower())[:40]}.jpg"
                    write_bytes(self._draft / name, cv2.imencode(".jpg", faces[0][..., :3])[1].tobytes())
                    match["players"][number]["gates"][place]["image"] = name
        return match


def _outcome(game: Game) -> dict[str, object] | None:
    outcome = result(game)
    return (
        {key: outcome[key] for key in ("finished", "winners", "scores", "battles")} if game.finished else None
    )


def _corrected(call: dict[str, object], entry: Entry, referee: Referee) -> dict[str, object]:
    roll = entry.move
    assert isinstance(roll, Roll)
    rolled = toys_rolled(referee.start, (each.move for each in referee.entries))
    call = call | {"attribute": next(toy.colour for each, toy in rolled if each is roll)}
    must_open = not referee.game.closed_ball_stands
    if roll.gate:
        card = (
            {"card": referee.places[roll.gate]} if "card" not in call and roll.gate in referee.places else {}
        )
        return call | card | {"event": Kind.STAND} | ({"open": True} if must_open else {})
    if call.get("open") is False and must_open:
        return call  # It lay closed on a card, which the rules count as a miss.
    return {key: call[key] for key in ("from", "t", "attribute")} | {"event": Kind.MISS}
