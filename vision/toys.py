"""The toys at rest on the table: which stayed, which left and which are new."""

from dataclasses import dataclass

import numpy as np

from calibration.arrays import mapped
from calibration.view import View
from models.classes import ATTRIBUTES
from models.pictures import Picture, Points
from vision.detector import BALL_RADIUS_MM, Detection, Detector, overlap
from vision.likeness import best_match
from vision.looking import Look, same_thing, within
from vision.masks import share
from vision.rolls import Track

_STRONG = 0.5
_ALIKE = 0.4
_UNMOVED = 0.8  # Likeness to its own earlier picture.
_SHOVE_MM = 7
_SLIDE_MM = 22
_APART_MM = 24  # Two toys cannot stand closer.
_TOUCH_MM = 45


def _core(box: Points) -> Points:
    return np.asarray(box.mean(0) + 0.7 * (box - box.mean(0)))


@dataclass(eq=False)
class Toy:
    at: Points
    seen: Detection
    colours: Points
    handled: bool  # Whether a hand was on it when it last came or went.
    picture: Picture | None = None  # The middle of its box, at the last look.
    card_id: int | None = None

    @property
    def attribute(self) -> str:
        return ATTRIBUTES[int(self.colours.argmax())]

    def is_among(self, others: list["Toy"]) -> bool:
        return any(other.colours @ self.colours > _ALIKE for other in others)

    def silhouette(self, view: View) -> Points:
        """The piece of table that it hides."""
        (left, top), (right, bottom) = self.seen.box
        middle = self.seen.centre
        square = np.array([[left, top], [right, top], [right, bottom], [left, bottom]])
        # A box with its corners cut off, since no toy fills them.
        rim = [
            middle + 1.08 * (0.78 * square[n] + 0.22 * square[(n + step) % 4] - middle)
            for n in range(4)
            for step in (-1, 1)
        ]
        return view.to_table(np.array(rim))


@dataclass(frozen=True)
class Comings:
    new: list[Toy]
    gone: list[Toy]
    opened: list[Toy]
    rolled: Toy | None  # Among the new.


class Toys:
    def __init__(self, detector: Detector) -> None:
        self._detector = detector
        self.on_table: list[Toy] = []

    def update(self, look: Look, found: list[Detection], roll: Track | None) -> Comings:
        view = look.view
        doubtful = [toy for toy in self.on_table if not self._unmoved(toy, look)]
        steady = [toy for toy in self.on_table if toy not in doubtful]
        sighted = [
            Toy(each.contact(view), each, each.colours, look.handled(each.box))
            for each in found
            if not each.is_hand
            and not any(same_thing(each, toy.seen) or _part_of(each, toy) for toy in steady)
        ]
        # A known toy may be found again where little has changed, but nothing new can be.
        arrivals = [toy for toy in sighted if share(within(look.changed, _core(toy.seen.box), view)) > 0.2]
        for toy in doubtful:
            toy.handled = look.handled(toy.seen.box)
        pairs = _pair_up(sighted, arrivals, doubtful, roll, view)
        rolled = pairs.pop(roll, None) if roll else None
        faint = look.expecting(roll.end, roll.colours, self._detector) if roll and not rolled else None
        if faint and not any(same_thing(faint, toy.seen) for toy in (*steady, *pairs.values())):
            rolled = Toy(faint.contact(view), faint, faint.colours, handled=False)
            arrivals.append(rolled)
        if rolled:
            rolled.seen = self._detector.confirmed(look.picture, rolled.seen, view.px_per_mm(rolled.at))
            rolled.at, rolled.colours = rolled.seen.contact(view), rolled.seen.colours
        new = [
            toy
            for toy in arrivals
            if toy is rolled or (toy not in pairs.values() and toy.seen.strength > _STRONG)
        ]
        gone, opened = [], []
        for toy in doubtful:
            if again := pairs.get(toy):
                if again.seen.is_open and not toy.seen.is_open:
                    opened.append(toy)
                elif np.linalg.norm(again.at - toy.seen.contact(view)) > _SHOVE_MM:
                    toy.at = again.at
                toy.seen = again.seen
            elif toy.handled or _driven_off(toy, new, rolled, roll):
                gone.append(toy)
        self.on_table = [toy for toy in self.on_table if toy not in gone] + new
        for toy in self.on_table:
            if toy.picture is None or within(look.changed, toy.seen.box, view).any():
                toy.picture = within(look.picture, _core(toy.seen.box), view).copy()
        return Comings(new, gone, opened, rolled)

    def forget(self, toys: list[Toy]) -> None:
        self.on_table = [toy for toy in self.on_table if toy not in toys]

    def follow_camera(self, old: View, new: View, picture: Picture) -> None:
        """The camera has moved, and every box moves with it."""
        for toy in self.on_table:
            shift = new.to_pixel(toy.at, BALL_RADIUS_MM) - old.to_pixel(toy.at, BALL_RADIUS_MM)
            toy.seen = Detection(toy.seen.box + shift, toy.seen.scores)
            toy.picture = within(picture, _core(toy.seen.box), new).copy()

    def replot(self, better: Points) -> None:
        for toy in self.on_table:
            toy.at = mapped(better, toy.at)

    @staticmethod
    def _unmoved(toy: Toy, look: Look) -> bool:
        core, view = _core(toy.seen.box), look.view
        if toy.picture is None or share(within(look.changed, core, view)) < 0.1:
            return True
        pad = _SHOVE_MM * view.px_per_mm(toy.at)
        scene = within(look.picture, core + np.array([[-pad], [pad]]), view)
        if not toy.picture.size or any(np.less(scene.shape, toy.picture.shape)):
            return False
        return best_match(scene, toy.picture)[0] > _UNMOVED


def _part_of(found: Detection, toy: Toy) -> bool:
    """A wing or a head, boxed by itself."""
    return overlap(found.box, toy.seen.box) > 0.85 and float(found.colours @ toy.colours) > 0.5


def _pair_up(
    sighted: list[Toy], arrivals: list[Toy], doubtful: list[Toy], roll: Track | None, view: View
) -> dict[Toy | Track, Toy]:
    """Which sighting is each known toy, and which the rolled ball; the best fits choose first."""
    fits: list[tuple[float, Toy | Track, Toy]] = []
    for now in sighted:
        for toy in doubtful:
            distance, alike = np.linalg.norm(now.at - toy.seen.contact(view)), now.colours @ toy.colours
            # After a hand, the toy may well be gone, and a faint sighting is the card beneath.
            credible = not toy.handled or (now.seen.strength > _STRONG and alike > 0.15)
            if credible and distance < (_SLIDE_MM if alike > 0.15 else _SHOVE_MM):
                fits.append((distance / 30 - 2 * alike, toy, now))
        if roll and now in arrivals:
            distance, alike = np.linalg.norm(now.at - roll.end), now.colours @ roll.colours
            # It may have bounced away unseen. A ball that takes a twin's place wins the toss.
            if distance < 1.5 * _SLIDE_MM or (alike > _ALIKE and now.seen.strength > _STRONG):
                fits.append((distance / 30 - 2 * alike - now.seen.strength / 2, roll, now))
    pairs: dict[Toy | Track, Toy] = {}
    for _, before, now in sorted(fits, key=lambda fit: fit[0]):
        if before not in pairs and now not in pairs.values():
            pairs[before] = now
    return pairs


def _driven_off(toy: Toy, new: list[Toy], rolled: Toy | None, roll: Track | None) -> bool:
    """Toys do not leave by themselves: one that was not found again may only be hidden."""
    if toy.is_among([other for other in new if other is not rolled]):
        return True
    over = [other for other in new if overlap(other.seen.box, toy.seen.box) > 0.15]
    if over:
        return any(np.linalg.norm(other.at - toy.at) < _APART_MM for other in over)
    return roll is not None and roll.nearest_to(toy.at) < _TOUCH_MM
