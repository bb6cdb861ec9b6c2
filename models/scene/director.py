"""What players do at a table, acted out by the props one deed after another."""

from dataclasses import dataclass, replace

import numpy as np

from models.scene.motions import EVEN, Gait, glide
from models.scene.props import CardProp, HandProp, Pose, Prop, ToyProp
from models.scene.stage import FIELD_MM, Stage

REACH_S = 0.45
GRIP_S = 0.15
_PAUSE_S = 0.45
_AWAY_MM = 950
_HAND_HEIGHT_MM = 35
_SHOOTING_LINE_MM = 55
_SIDE_LINE_MM = 230  # From the middle, for those who sit along the field.
_MIDDLE = Pose(FIELD_MM[0] / 2, FIELD_MM[1] / 2)


@dataclass(frozen=True)
class Deed:
    """What really happened, for comparing with what was called."""

    t: float
    event: str
    at: tuple[float, float] | None = None
    open: bool | None = None
    attribute: str | None = None
    lasting_s: float = 0  # For how long before `t` it was already under way.


def _moved(pose: Pose, by: complex) -> Pose:
    return replace(pose, x=pose.x + by.real, y=pose.y + by.imag)


def _off_field(pose: Pose | None) -> bool:
    return not pose or not (0 <= pose.x <= FIELD_MM[0] and 0 <= pose.y <= FIELD_MM[1])


class Director:
    """Side 0 plays from x = 0, and the others sit evenly round the table. Of two, side 1 has the far end."""

    def __init__(self, stage: Stage, sides: int = 2) -> None:
        self.stage = stage
        self.t = 0.8
        self.deeds: list[Deed] = []
        self._hands = [stage.add_hand() for _ in range(sides)]

    def forward(self, side: int) -> complex:
        """The direction in which that side rolls."""
        turned = 2 * np.pi * side / len(self._hands)
        return complex(round(np.cos(turned), 9), round(np.sin(turned), 9))

    def _across(self, side: int) -> complex:
        sideways = self.forward(side) * 1j
        return sideways if sideways.imag > 0 else -sideways

    def wait(self, seconds: float) -> None:
        self.t += seconds

    def where(self, prop: Prop) -> Pose:
        pose = prop.pose(self.t)
        assert pose, "it is not on the table"
        return pose

    def lay(
        self, side: int, card: CardProp, at: tuple[float, float], askew: float = 0, *, face_up: bool = False
    ) -> None:
        self.visit(side, Pose(*at, degrees=90 + 180 * (side % 2) + askew, shown=face_up), bringing=card)
        self.deeds.append(Deed(self.t, "card_laid", at))

    def place(self, side: int, toy: ToyProp, at: tuple[float, float]) -> None:
        self.visit(side, Pose(*at, shown=True), bringing=toy)
        self.deeds.append(Deed(self.t, "placed", at))

    def lift(self, side: int, toy: ToyProp) -> None:
        self.visit(side, self.where(toy), taking=toy)

    def take(self, side: int, card: CardProp) -> None:
        pose = self.where(card)
        self.visit(side, pose, taking=card)
        self.deeds.append(Deed(self.t, "card_taken", pose.at))

    def flip(self, side: int, card: CardProp) -> None:
        pose, turning = self.where(card), self.t + REACH_S
        x, y = pose.at + self.stage.random.normal(0, 1.2, 2)
        after = replace(pose, x=x, y=y, shown=True)
        glide(card, turning, GRIP_S / 2, replace(pose, height=8), replace(pose, spin=np.pi / 2), 0)
        glide(card, turning + GRIP_S / 2, GRIP_S / 2, replace(after, height=8, spin=np.pi / 2), after, 0)
        card.hold(turning + GRIP_S, after)
        self.visit(side, pose)
        self.deeds.append(Deed(self.t, "card_flipped", after.at))

    def hover(
        self, side: int, at: tuple[float, float], seconds: float, holding: ToyProp | None = None
    ) -> None:
        """A hand comes and goes, and leaves the table as it was."""
        self.visit(side, Pose(*at, height=20), bringing=holding, taking=holding, seconds=seconds)

    def stand(
        self,
        side: int,
        toy: ToyProp,
        at: tuple[float, float],
        *,
        opens_after: float | None = 0.06,
        hitting: ToyProp | None = None,
        gait: Gait = EVEN,
    ) -> None:
        """A roll that stops on a card. With `opens_after` None, the ball stays closed."""
        rest = self.roll(side, toy, at, slowing=0.5, gait=gait)
        if opens_after is not None:
            toy.hold(
                self.t + opens_after, replace(rest, shown=True, degrees=self.stage.random.uniform(0, 360))
            )
        for card in self.stage.cards:
            lying = card.pose(self.t)
            if lying and abs(lying.x - at[0]) < 40 and abs(lying.y - at[1]) < 25:
                # The magnet's snap drags the card a little.
                shove = self.stage.random.uniform(0, 2) * self.forward(side)
                card.hold(self.t, replace(_moved(lying, shove), degrees=lying.degrees + shove.real / 2))
        if hitting:
            stood = self.where(hitting)
            flung = _moved(stood, 190 * self.forward(side) + 25 * self._across(side))
            glide(hitting, self.t - 0.04, 0.4, stood, flung)
            self.deeds.append(Deed(self.t, "knocked_off", stood.at))
        self.deeds.append(Deed(self.t, "stand", at, opens_after is not None, toy.figure.attribute))
        self.t += 1.3

    def miss(self, side: int, toy: ToyProp, at: tuple[float, float] | None, gait: Gait = EVEN) -> None:
        """A roll that stops at `at` and is fetched, or with None leaves by the far end."""
        wide = float(self.stage.random.choice([-1, 1])) * (FIELD_MM[1] / 2 + 60)
        far = _moved(_MIDDLE, 1.1 * FIELD_MM[0] * self.forward(side) + wide * self._across(side)).at
        began = self.t + REACH_S + GRIP_S
        self.roll(side, toy, at or far, slowing=1 if at else 0.3, gait=gait)
        ended = next((t for t in np.arange(began, self.t, 0.02) if _off_field(toy.pose(t))), self.t)
        self.deeds.append(Deed(float(ended), "miss", attribute=toy.figure.attribute))
        if at:
            self.t += 0.8
            self.lift(side, toy)
        else:
            toy.hold(self.t, None)

    def roll(
        self, side: int, toy: ToyProp, to: tuple[float, float], slowing: float, gait: Gait = EVEN
    ) -> Pose:
        """Shoots, and waits until the ball is at `to`."""
        random = self.stage.random
        forward, across = self.forward(side), self._across(side)
        aside = np.clip(((complex(*to) - complex(*_MIDDLE.at)) / across).real, -70, 70) + random.uniform(
            -25, 25
        )
        back = complex(forward.real * (FIELD_MM[0] / 2 - _SHOOTING_LINE_MM), forward.imag * _SIDE_LINE_MM)
        start = _moved(_MIDDLE, aside * across - back)
        if gait.run_up:
            way = complex(*start.at) - complex(*to)
            start = _moved(Pose(*to), way * min(gait.run_up / abs(way), 1))
        self.t = self.visit(side, start, bringing=toy)
        distance = float(np.hypot(to[0] - start.x, to[1] - start.y))
        rest = Pose(*to, spin=(1 if forward.real >= 0 else -1) * distance / toy.figure.radius)
        seconds = distance / (gait.speed or random.uniform(450, 750)) * (1 + slowing / 2)
        glide(toy, self.t, seconds, start, rest, slowing, gait)
        self.t += seconds
        toy.hold(self.t, rest)
        return rest

    def visit(
        self,
        side: int,
        spot: Pose,
        *,
        bringing: Prop | None = None,
        taking: Prop | None = None,
        seconds: float = GRIP_S,
    ) -> float:
        """A hand reaches to `spot` and leaves. Returns the moment at which it lets go."""
        arm: HandProp = self._hands[side]
        degrees = 180 - 360 * side / len(self._hands) + self.stage.random.uniform(-14, 14)
        way = np.array([np.cos(np.radians(degrees)), -np.sin(np.radians(degrees))])

        def back(pose: Pose, millimetres: float) -> Pose:
            x, y = pose.at + millimetres * way
            return replace(pose, x=x, y=y)

        fingers = back(Pose(*spot.at, _HAND_HEIGHT_MM, degrees), 10)
        carried = replace(spot, height=spot.height or 0.1)
        arrive, leave = self.t + REACH_S, self.t + REACH_S + seconds
        for prop, pose in ((arm, fingers), (bringing, carried)):
            if prop:
                glide(prop, self.t, REACH_S, back(pose, _AWAY_MM), pose)
        if bringing:
            bringing.hold(arrive, spot)
        for prop, pose in ((arm, fingers), (taking, carried)):
            if prop:
                glide(prop, leave, REACH_S, pose, back(pose, _AWAY_MM), -1)
                prop.hold(leave + REACH_S, None)
        self.t = leave + REACH_S + _PAUSE_S
        return leave
