"""What goes on at a real table besides clean play."""

from dataclasses import replace

import numpy as np

from models.scene.director import GRIP_S, REACH_S, Deed, Director
from models.scene.motions import Gait, glide
from models.scene.props import CardProp, Pose, Prop, ToyProp


def already_down(director: Director, card: CardProp, at: tuple[float, float], askew: float = 0) -> None:
    card.hold(-1, Pose(*at, degrees=90 + askew))
    director.deeds.append(Deed(0, "card_laid", at))


def slide_off(
    director: Director, side: int, toy: ToyProp, at: tuple[float, float], to: tuple[float, float]
) -> None:
    """A ball that pops open on a card and skids off it."""
    popped = replace(director.roll(side, toy, at, slowing=0.3), shown=True)
    glide(toy, director.t, 0.35, popped, replace(popped, x=to[0], y=to[1]))
    director.deeds.append(Deed(director.t + 0.35, "miss", attribute=toy.figure.attribute))
    director.wait(1.4)


def grab(director: Director, side: int, toy: ToyProp, at: tuple[float, float]) -> None:
    """The player opposite catches the ball at `at` while it is still rolling."""
    rest = director.roll(side, toy, at, slowing=0.2, gait=Gait(speed=500))
    director.deeds.append(Deed(director.t, "miss", attribute=toy.figure.attribute))
    director.wait(-REACH_S)
    director.visit(1 - side, rest, taking=toy)


def read(director: Director, side: int, toy: ToyProp) -> None:
    """A toy is picked up for its G-Power to be read, and put back."""
    stood = director.where(toy)
    director.lift(side, toy)
    director.place(side, toy, (stood.x + 2, stood.y - 2))


def shove(director: Director, side: int, card: CardProp, by: tuple[float, float], degrees: float) -> None:
    pose = director.where(card)
    moved = replace(pose, x=pose.x + by[0], y=pose.y + by[1], degrees=pose.degrees + degrees)
    card.hold(director.t + REACH_S + GRIP_S / 2, moved)
    director.visit(side, pose)


def turn_in_hand(director: Director, side: int, card: CardProp, seconds: float = 2.5) -> None:
    """The card is read in the air and carried off, and never lies face up."""
    pose = director.where(card)
    held = replace(pose, x=pose.x - (1 - 2 * side) * 20, height=40, shown=True, spin=0.5)
    card.hold(director.t + REACH_S + GRIP_S, held)
    director.visit(side, held, taking=card, seconds=seconds)
    director.deeds.append(Deed(director.t, "card_taken", pose.at, lasting_s=seconds))


def pile(director: Director, side: int, card: CardProp, at: tuple[float, float]) -> None:
    """A won card is dragged to its winner's pile, in view."""
    pose = director.where(card)
    askew = float(director.stage.random.normal(0, 8))
    director.visit(side, pose, taking=card)
    director.deeds.append(Deed(director.t, "card_taken", pose.at))
    director.visit(side, replace(pose, x=at[0], y=at[1], degrees=pose.degrees + askew), bringing=card)


def set_down(director: Director, side: int, thing: Prop, at: tuple[float, float]) -> None:
    """A mug, or a support piece."""
    director.visit(side, Pose(*at, degrees=float(np.degrees(side * np.pi))), bringing=thing)
