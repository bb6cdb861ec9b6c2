"""What may have become of each toy and each rolled ball, and how well each fate fits one look."""

from collections.abc import Hashable, Iterator
from enum import Enum, auto
from math import dist, log

import numpy as np

from models.classes import CARDS, TOYS
from models.pictures import Picture, Points
from vision.detection.toys import ToySighting
from vision.masks import share
from vision.stabilise.steady_frame import BALL_RADIUS_MM
from vision.tracking.matching import Assignments, Fate, colour_fit, place_fit
from vision.tracking.odds import log_odds_of
from vision.tracking.snapshot import Snapshot
from vision.tracking.toy import OPENS_OFF_CARDS, Toy, cells_behind, presumed
from vision.tracking.track import Track, nearest_on_step

_HIDES_THE_ART = _UNCHANGED = 4.0  # Log odds.
_ARRIVING = 0.3  # The least share of its middle that a toy changes by coming.


class What(Enum):
    STAYED = auto()  # A known toy.
    LIFTED = auto()
    KNOCKED = auto()
    LANDED = auto()  # A roll.
    GONE = auto()
    BROUGHT = auto()  # A sighting that is neither: by a hand,
    FLEW = auto()  # with no hand on it,
    FOUND = auto()  # where it may have been all along,
    NOTHING = auto()  # or no toy at all.


def _by_cover(covered: float | None) -> float:
    """The log odds that something stands there, by how much of the table and its cards is hidden."""
    return 0 if covered is None else float(np.interp(covered, (0.03, 0.3, 0.6), (-3.5, 0, 1.5)))


class MatchCosts:
    def __init__(
        self,
        look: Snapshot,
        found: list[ToySighting],
        unmoved: list[Toy],
        in_hand: list[Toy],
        changed: Picture,
    ) -> None:
        """`changed` masks what has changed since toys were last looked for there."""
        self._changed = changed
        self._look, self._found, self._unmoved, self._in_hand = look, found, unmoved, in_hand
        self.odds = [self._odds(each) for each in found]  # That each sighting is a toy, as logarithms.

    def weighed(self, rolls: dict[Track, bool], toys: dict[Toy, float]) -> Assignments:
        """Each roll comes with whether it ended by a card, and each toy with the chance that one hit it."""
        choices: dict[Hashable, list[Fate]] = {
            toy: [Fate(What.STAYED, 0, None, toy.at)] for toy in self._unmoved
        }
        choices |= {roll: list(self._of_roll(roll, by_card=by_card)) for roll, by_card in rolls.items()}
        choices |= {toy: list(self._of_toy(toy, hit=hit)) for toy, hit in toys.items()}
        return Assignments(choices | {n: list(self._of_sighting(n)) for n in range(len(self._found))})

    def _presence(self, shape: Points) -> float:
        return _by_cover(self._look.segmentation.ground.covered(self._look.rest, shape))

    def _touched(self, seen: ToySighting) -> bool:
        return self._look.segmentation.touched(cells_behind(seen, self._look.plan), self._look.t)

    def _on_card(self, seen: ToySighting) -> float:
        return float(self._look.segmentation.cells[cells_behind(seen, self._look.plan), CARDS].max(initial=0))

    def _odds(self, seen: ToySighting) -> float:
        toylike = float(
            self._look.segmentation.cells[cells_behind(seen, self._look.plan), TOYS].max(initial=0)
        )
        ground, rest = self._look.segmentation.ground, self._look.rest
        covered = ground.covered(rest, seen.core())
        there = 3 * (toylike - 0.3) + _by_cover(covered)
        if covered is not None and covered < _ARRIVING and ground.has_pattern_of(rest, seen.core()):
            there -= _HIDES_THE_ART  # A disc in the art can fool both networks at once.
        if self._on_card(seen) > 0.5:
            # The segmenter may take a toy for art, but only a toy hides the art that was there.
            there = max(there, float(np.interp(covered or 0, (0.6, 0.8), (there, _HIDES_THE_ART))))
        others = *self._found, *(toy.seen for toy in self._unmoved)
        if any(other.strength > 1.3 * seen.strength and seen.overlap(other) > 0.3 for other in others):
            there = min(there, 0)  # The plainer toy is what is there.
        return 10 * (seen.strength - 0.55) - 3 * seen.cut_off + there

    def _of_roll(self, roll: Track, *, by_card: bool) -> Iterator[Fate]:
        if roll.away:
            yield Fate(What.GONE, 0)
            return
        unseen = presumed(roll, self._look)
        yield Fate(What.GONE, log(0.3 if self._touched(unseen) else 0.002 if roll.seen_to_stop else 0.02))
        if by_card:
            yield Fate(What.LANDED, log(0.03) + self._presence(unseen.core()), None, unseen.at)
        # A ball that was seen to stop is where it stopped. Any other may have rolled on, or bounced.
        stretch = 1.5 * roll.last_stretch
        lost = 0.06 if np.hypot(*stretch) > BALL_RADIUS_MM else 0.004
        for n, each in enumerate(self._found):
            place = place_fit(dist(each.at, unseen.at), (1 - 3 * lost, 11), (2 * lost, 35), (lost, 120))
            farther = nearest_on_step(each.at, unseen.at, stretch)
            place = max(place, place_fit(dist(each.at, farther), (0.15, 14)))
            if roll.struck_at is not None:  # What was followed from there may be the toy that it hit.
                there = nearest_on_step(each.at, roll.struck_at, 3 * BALL_RADIUS_MM * np.array(roll.heading))
                place = max(place, place_fit(dist(each.at, there), (0.15, 14)))
            place += log(1 - (1 - OPENS_OFF_CARDS) * each.open * (1 - self._on_card(each)))
            yield Fate(What.LANDED, self.odds[n] + place + colour_fit(each.colours, roll.colours), n, each.at)

    def _of_toy(self, toy: Toy, *, hit: float) -> Iterator[Fate]:
        behind = any(each.overlap(toy.seen) > 0.3 and not each.is_same(toy.seen) for each in self._found)
        # One that the detector missed before will be missed again.
        unseen = 0.4 if behind or not toy.seen.strength else 0.03
        # An open toy looks as it did unless it was turned, or is hidden. Its twin in its place does not.
        unturned = toy.open > 0.5 and not self._touched(toy.seen)
        likeness, there = toy.likeness(self._look), self._presence(toy.seen.core())
        same = float(np.interp(likeness, (0.45, 0.8), (-2, 0))) if unturned else 0
        # The detector may put one box round it and a newcomer, but its very picture is still there.
        there += float(np.interp(likeness, (0.75, 0.9), (0, _UNCHANGED))) * (there > 0)
        yield Fate(What.STAYED, log(unseen) + same * (not behind) + there, None, toy.at)
        never_there = -log_odds_of(toy.chance) - 2
        lifted = (0.6 if self._touched(toy.seen) else 0.002) * (1 - 0.9 * hit)
        yield Fate(What.LIFTED, float(np.logaddexp(log(lifted), never_there)))
        if hit:
            yield Fate(What.KNOCKED, log(0.15 * hit))
        for n, each in enumerate(self._found):
            shift, fit = each.middle - toy.seen.middle, self.odds[n] + colour_fit(each.colours, toy.colours)
            fit += log(1 - 0.8 * toy.open * (1 - each.open))  # Only a hand closes a toy.
            apart = float(np.hypot(*shift))
            place = place_fit(apart, (0.8, 6), (0.2, 16))
            if each.open > 0.5 > toy.open:  # Opening lifts its middle, and leaves its foot where it was.
                place = max(place, place_fit(dist(each.at, toy.at), (1, 11)))
            yield Fate(What.STAYED, fit + same + place, n, toy.at + shift)
            if hit and apart > 1.6 * BALL_RADIUS_MM:
                yield Fate(What.KNOCKED, fit + log(0.15 * hit), n, each.at)

    def _of_sighting(self, n: int) -> Iterator[Fate]:
        seen, look = self._found[n], self._look
        yield Fate(What.NOTHING, 0)
        # Steel opens a ball, so a closed one on a card that nobody rolled may be a disc in the art.
        odds = self.odds[n] - self._on_card(seen) * (1 - seen.open)
        first_look = look.segmentation.ground.covered(look.rest, seen.core()) is None
        if share(self._changed, look.plan.covered_by([seen.core()])) < _ARRIVING:
            yield Fate(What.FOUND, odds - (1 if first_look else 3), n, seen.at)
        elif look.segmentation.handled(cells_behind(seen, look.plan), look.t):
            put_back = max([0, *(seen.open * colour_fit(seen.colours, toy.colours) for toy in self._in_hand)])
            yield Fate(What.BROUGHT, odds - 2 + put_back, n, seen.at)
        else:
            yield Fate(What.FLEW, odds - (2 if self._touched(seen) else 3.5), n, seen.at)
