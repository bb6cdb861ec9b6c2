"""All that lies on the table, and what each close look changes about it."""

from dataclasses import replace

import cv2
import numpy as np

from calibration.arrays import rectangle
from calibration.rig import Point
from calibration.view import View
from models.pictures import Picture
from vision.calls import Caller
from vision.cards import Cards
from vision.detector import Detection, Detector
from vision.events import Kind, Layout, TableEvent
from vision.looking import Look, within
from vision.survey import Silhouettes, Surveyor
from vision.toys import Comings, Toys
from vision.tracks import Track

_UNMISTAKABLE = 0.85
_WELL_ON_MM = 6
_AROUND_MM = 50


class Tabletop:
    def __init__(self, plan: Picture, card_mm: Point, detector: Detector) -> None:
        self._detector = detector
        self.cards = Cards(Surveyor(plan, card_mm))
        self.toys = Toys(detector)
        self.caller = Caller(self.cards)
        self._reported = Layout((), ())
        self._news = False

    def discover(self, t: float, view: View, picture: Picture) -> list[TableEvent]:
        """Calls the cards that are down already. Toys on them were not seen to come, and get no call."""
        anywhere = np.zeros(picture.shape[:2], np.uint8)
        look = Look(t, view, picture, picture, anywhere, anywhere, anywhere)
        if not (events := self.cards.discover(look)):
            return []
        shapes = [view.to_pixel(card.outline.corners()).astype(np.int32) for card in self.cards.on_field]
        look = replace(look, changed=cv2.fillPoly(anywhere.copy(), shapes, (255,)))
        self.toys.update(
            look, [each for each in look.scan(self._detector) if each.strength > _UNMISTAKABLE], []
        )
        self._seat_toys()
        return events

    def update(
        self, look: Look, found: list[Detection], rolls: list[Track], still_since: float
    ) -> list[TableEvent]:
        events, comings = self._look_at_cards(look, self.toys.update(look, found, rolls))
        if events:
            events = self.caller.stop_waiting(look.t) + events
        events += self.caller.call(look.t, comings, rolls, still_since)
        self._seat_toys()
        self._news = True
        return events

    def at_rest(
        self, t: float, picture: Picture, view: View, called: list[TableEvent], *, unsettled: bool
    ) -> list[TableEvent]:
        """The whole table, once every call about its last change has been made."""
        self._news |= bool(called)
        if unsettled or self.caller.waiting or not self._news:
            return []
        self._news = False
        layout = self.caller.layout([toy for toy in self.toys.on_table if view.on_field(toy.at)])
        if layout == self._reported and not called:
            return []
        self._reported = layout
        rims = [card.outline.corners(_AROUND_MM) for card in self.cards.on_field] or [
            rectangle(view.field_mm)
        ]
        pixels = view.to_pixel(np.concatenate(rims))
        around = within(picture, np.array([pixels.min(0), pixels.max(0)]), view)
        return [TableEvent(t, Kind.AT_REST, table=layout, picture=around.copy() if around.size else None)]

    def _seat_toys(self) -> None:
        """A toy keeps the card that it was called on for as long as it may still be on it."""
        for toy in self.toys.on_table:
            own = self.cards.numbered(toy.card_id)
            if not own or own.outline.depth(toy.at) < -toy.error:
                card, depth = self.cards.under(toy.at)
                toy.card_id = card.id if card and depth > 0 else None

    def _look_at_cards(self, look: Look, comings: Comings) -> tuple[list[TableEvent], Comings]:
        """Also drops the new toys that were only the art of a card just laid or flipped."""
        old = [toy for toy in self.toys.on_table if toy not in comings.new]
        new = [t for t in comings.new if t in comings.rolled.values() or t.seen.strength > _UNMISTAKABLE]
        faint = [toy for toy in comings.new if toy not in new]
        hiding = Silhouettes(*([toy.silhouette(look.view) for toy in toys] for toys in (old, new, faint)))
        ridden = {toy.card_id for toy in old if self.cards.under(toy.at)[1] > _WELL_ON_MM}
        events = self.cards.update(look, hiding, ridden)
        renewed = {event.card_id for event in events}
        art = [toy for toy in faint if (card := self.cards.under(toy.at)[0]) and card.id in renewed]
        self.toys.forget(art)
        return events, replace(comings, new=[toy for toy in comings.new if toy not in art])
