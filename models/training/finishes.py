"""One toy's picture made into another's: other plastic, other trim, another shape. All are BGRA."""

import cv2
import numpy as np

from models.pictures import Picture, Points
from models.scene.sprites import Random, Sprite, any_colour, clouds, to_bytes
from models.scene.toys import SHELLS

_PEARL = (225, 232, 235)
_METALS = ((60, 150, 190), (45, 85, 130), (150, 145, 140), (40, 200, 235))  # Gold, bronze, steel, yellow.
_TRIMS = (*_METALS, (235, 235, 235), (30, 28, 28), (150, 50, 130), (60, 220, 140), (200, 190, 70))


def shell_colour(attribute: str, random: Random) -> Points:
    dull, bright = np.array(SHELLS[attribute])
    return np.asarray(
        (dull + (bright - dull) * random.random()) * random.uniform(0.75, 1.08) + random.normal(0, 7, 3)
    )


def repainted(toy: Picture, paint: Points) -> Picture:
    """The same mould in another plastic, with its shading and trim kept. Its own has to be vivid."""
    colour = toy[..., :3].astype(np.float32)
    shell = np.median(colour[toy[..., 3] > 0], axis=0)
    # Each pixel is so much shell and so much white, or else it is trim.
    basis = np.array([shell, np.ones(3)])
    parts = colour @ np.linalg.pinv(basis)
    is_shell = np.clip(2 - np.linalg.norm(colour - parts @ basis, axis=2) / 22, 0, 1)[..., None]
    change = np.clip(parts[..., :1], 0, 1.6) * (paint - shell)
    return np.dstack([to_bytes(colour + is_shell * change), toy[..., 3]])


def dyed(toy: Picture, paint: Points, where: Picture | float = 1) -> Picture:
    """Parts of it in one colour, with only their shading kept."""
    levels = toy[..., :3].max(2).astype(np.float32) + 25
    shading = (levels / np.median(levels[toy[..., 3] > 0])).clip(0, 2)[..., None]
    lit = np.minimum(shading, 1) * paint + np.maximum(shading - 1, 0) * 110
    return np.dstack([to_bytes(toy[..., :3] + np.atleast_3d(where) * (lit - toy[..., :3])), toy[..., 3]])


def trimmed(toy: Picture, random: Random, share: float, paint: Points | None = None) -> Picture:
    """So much of it in a second colour, alike on both sides."""
    if paint is None:
        paint = np.array(
            _TRIMS[random.integers(len(_TRIMS))] if random.random() < 0.6 else any_colour(random)
        )
    patches = clouds(random, toy.shape[1::-1], *(max(toy.shape) * random.uniform(0.04, 0.22, 2)))
    patches = patches + patches[:, ::-1] * (random.random() < 0.6)
    return dyed(toy, paint, (patches > np.quantile(patches[toy[..., 3] > 0], 1 - share)).astype(np.float32))


def see_through(toy: Picture, opacity: float) -> Picture:
    """Its edges and glints stay, and the table shows through the rest."""
    edges = cv2.morphologyEx(
        cv2.cvtColor(toy, cv2.COLOR_BGRA2GRAY) * (toy[..., 3] > 127), cv2.MORPH_GRADIENT, np.ones((2, 2))
    )
    return np.dstack([toy[..., :3], to_bytes(toy[..., 3] * np.minimum(opacity + edges / 130, 1))])


def special(toy: Picture, attribute: str, random: Random) -> Picture:
    """In a finish whose colour does not give its attribute: Pearl, Clear, a metal, or any at all."""
    kind = random.random()
    if kind < 0.3:
        return trimmed(
            dyed(toy, np.array(_PEARL)), random, random.uniform(0.1, 0.35), shell_colour(attribute, random)
        )
    if kind < 0.65:
        return see_through(dyed(toy, np.full(3, random.uniform(150, 235))), random.uniform(0.3, 0.6))
    paint = _METALS[random.integers(len(_METALS))] if kind < 0.85 else any_colour(random)
    return trimmed(dyed(toy, np.array(paint)), random, random.uniform(0.05, 0.5))


def crossbred(toy: Picture, other: Picture, random: Random) -> Picture:
    """A shape that no photo has: one toy with another's limbs sticking out from behind it."""
    behind = cv2.resize(np.rot90(other, int(random.integers(4))).copy(), toy.shape[1::-1])
    return np.where(toy[..., 3:] > 0, toy, behind)


def sprawling(toy: Picture, others: list[Picture], random: Random) -> Picture:
    """One that unfolds far: a small body, with other toys drawn out thin for its wings, legs and tail."""
    side = 200
    figure, middle, paired = np.zeros((side, side, 4), np.uint8), np.full(2, side / 2), random.random() < 0.5

    def add(part: Picture, size: Points, root: float, degrees: float) -> Picture:
        part = cv2.resize(part, size.astype(int).tolist(), interpolation=cv2.INTER_AREA)
        return _laid(part, middle, degrees, side, root)

    for limb in others:
        layer = add(limb, random.uniform([18, 55], [65, 100]), random.uniform(0.8, 1), random.uniform(0, 360))
        for each in (layer, layer[:, ::-1])[: 1 + paired]:
            figure = _over(each, figure)
    return _cropped(_over(add(toy, random.uniform(55, 100, 2), 0.5, random.normal(0, 20)), figure))


def ajar(ball: Picture, limbs: list[Picture], random: Random) -> Picture:
    """Open, but still a ball from above or behind: only some flaps of its shell, or thin limbs, stand out."""
    side, reach = 200, random.uniform(36, 46)
    ball = cv2.resize(ball, (round(2 * reach),) * 2)
    middle, paired = np.full(2, (side - 1) / 2), random.random() < 0.6
    figure = body = _laid(ball, middle, 0, side)
    for limb in limbs:
        size = reach * random.uniform([0.35, 0.9], [1.2, 1.8])
        if random.random() < 0.55:
            limb = ball.copy()
            bite = random.uniform(0.3, 1.3, 2) * len(ball)
            cv2.circle(
                limb, bite.astype(int).tolist(), round(len(ball) * random.uniform(0, 0.45)), (0, 0, 0, 0), -1
            )
            limb = cv2.transform(limb, np.diag([*[random.uniform(0.6, 1.15)] * 3, 1]))
        turn = random.uniform(0, 2 * np.pi)
        at = middle + np.array([np.sin(turn), np.cos(turn)]) * (reach + size[1] * random.uniform(0, 0.35))
        layer = _laid(
            cv2.resize(limb, size.astype(int).tolist()), at, np.degrees(turn) + random.normal(0, 25), side
        )
        for each in (layer, layer[:, ::-1])[: 1 + paired]:
            figure = _over(each, figure)
    return _cropped(_over(body, figure) if random.random() < 0.6 else figure)


def _laid(part: Picture, at: Points, degrees: float, side: int, root: float = 0.5) -> Picture:
    mapping = Sprite(part, (part.shape[1] / 2, len(part) * root), 1).placing(at, 1, degrees)
    return cv2.warpAffine(part, mapping[:2], (side, side), flags=cv2.INTER_NEAREST)


def _over(layer: Picture, figure: Picture) -> Picture:
    return np.where(layer[..., 3:] > 127, layer, figure)


def _cropped(figure: Picture) -> Picture:
    x, y, width, height = cv2.boundingRect(figure[..., 3])
    return figure[y : y + height, x : x + width]


def folded(toy: Picture, random: Random) -> Picture:
    """A ball with the seams and trim of an open toy's body, since few closed ones were photographed."""
    _, reach, _, middle = cv2.minMaxLoc(cv2.distanceTransform(np.pad(toy[..., 3], 1), cv2.DIST_L2, 3))
    side = 72
    y, x = (np.mgrid[:side, :side].astype(np.float32) + 0.5) * 2 / side - 1
    out = np.hypot(x, y)
    bulge = np.float32(0.92 * reach) * (0.75 + 0.25 * out**2)
    shell = cv2.remap(toy[..., :3], middle[0] - 1 + x * bulge, middle[1] - 1 + y * bulge, cv2.INTER_CUBIC)
    light = random.uniform(-0.5, 0.5, 2)
    lit = 0.7 + 0.55 * np.sqrt((1 - out**2).clip(0)) + 0.2 * (x * light[0] + y * light[1])
    shine = random.uniform(0, 170) * np.exp(
        -((x - light[0]) ** 2 + (y - light[1]) ** 2) / random.uniform(0.005, 0.06)
    )
    return to_bytes(
        np.dstack([shell * lit[..., None] + shine[..., None], 255 * ((1 - out) * side / 2).clip(0, 1)])
    )


def spun(ball: Picture, degrees: float) -> Picture:
    """A ball's markings, blurred by its own spin during the exposure."""
    height, width = ball.shape[:2]
    turns = (cv2.getRotationMatrix2D((width / 2, height / 2), a, 1) for a in np.linspace(0, degrees, 5))
    views = [cv2.warpAffine(ball, turn, (width, height), borderMode=cv2.BORDER_REFLECT) for turn in turns]
    return np.dstack([to_bytes(np.mean(views, axis=0))[..., :3], ball[..., 3]])
