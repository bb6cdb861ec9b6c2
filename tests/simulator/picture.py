"""The light that reaches the phone. Each thing is a layer, drawn afresh only when it has moved."""

from dataclasses import dataclass

import cv2
import numpy as np

from calibration.arrays import mapped, scaling
from models.scene.sprites import Sprite, clouds
from models.scene.stage import FIELD_MM
from models.scene.tables import table_top
from tests.simulator.arms import Arm
from tests.simulator.cards import Card
from tests.simulator.studio import LARGEST_PX, Studio
from tests.simulator.things import TICKS_A_SECOND
from tests.simulator.turns import Z, unit
from tests.support.troubles import dappled, in_shadow, shadowed

_TABLE_MM = (1500, 1100)
_COARSE = 20  # Pixels to a cell of the maps of light and glare.
_LENS_BLUR_PX = 0.55


@dataclass(eq=False)
class _Layer:
    box: tuple  # Left, top, right and bottom, each a multiple of 4.
    through: np.ndarray  # The share of what is behind it that shows, out of 255.
    colour: np.ndarray | None = None


class Picture:
    def __init__(self, things, room, random):
        self._things, self._room, self._lens = things, room, room.lens()
        self._studio = Studio(things, room, self._lens)
        self._whole = (0, 0, *room.size)
        self._light, self._glare = self._lighting()
        self._table = self._bare_table(random)
        self._card_gloss = random.uniform(40, 110)
        self._drawn, self._layers = {}, None
        self._shadow = _Layer(self._whole, cv2.blur(shadowed(np.full_like(self._table, 255)), (9, 9)))
        self.pixels = self._table.copy()

    def close(self):
        self._studio.close()

    def _lighting(self):
        """The lamp's fall with the lens's dark corners, and its reflection in whatever lies flat."""
        room, lens, lamp = self._room, self._lens, np.array(self._room.lamp)
        pixels = _COARSE * (np.dstack(np.meshgrid(*(np.arange(side // _COARSE) for side in room.size))) + 0.5)
        flat = (mapped(np.linalg.inv(lens.plane()), pixels) - np.array(FIELD_MM) / 2) * (1, -1)
        points = np.dstack([flat, 0 * flat[..., 0]])
        fall = (np.linalg.norm(lamp) / np.linalg.norm(lamp - points, axis=2)) ** 3
        off_centre = np.linalg.norm(pixels - np.array(room.size) / 2, axis=2) / max(room.size)
        light = 0.92 * (1 - room.direct + room.direct * fall) ** 0.8 * (1 - 0.55 * off_centre**2)
        slant = np.arccos(unit(unit(lamp - points) + unit(lens.eye - points)) @ Z)
        glare = np.exp(-((slant / (0.07 + room.lamp_width / 2)) ** 2))
        tint = np.array([1 - room.warmth, 1, 1 + room.warmth])
        return (light[..., None] * tint).astype(np.float32), cv2.resize(glare.astype(np.float32), room.size)

    def _bare_table(self, random):
        room = self._room
        top, faded = (
            table_top(room.table, _TABLE_MM, random),
            0.05 if room.is_wood else 0.35,
        )  # Dyes are not pure.
        top = Sprite(
            cv2.transform(top, (1 - faded) * np.eye(3) + faded / 3), tuple(np.array(_TABLE_MM) / 2), 1
        )
        laid = self._lens.plane() @ top.placing(np.array(FIELD_MM) / 2, 1, random.normal(0, 4))
        table = cv2.warpPerspective(
            top.picture, laid, room.size, flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_REFLECT
        )
        grain = 1 + (0.012 if room.is_wood else 0.03) * clouds(random, room.size, 2, 2)
        creases = 1 + 0.012 * (not room.is_wood) * clouds(random, room.size, 260, 90)
        varnish = random.uniform(15, 70) if room.is_wood else 4
        lit = table * cv2.resize(self._light, room.size) * (grain * creases)[..., None]
        return cv2.convertScaleAbs(lit + (varnish * self._glare * grain**4)[..., None])

    def show(self, tick):
        """Brings `pixels` up to that moment, and gives the boxes that have changed."""
        layers, t = self._layers_at(tick), tick / TICKS_A_SECOND
        layers += [self._shadow] * in_shadow(self._room.troubles, t)
        if "dapple" in self._room.troubles:
            leaves = dappled(np.full((180, 320, 3), 195, np.uint8), t)
            layers.append(_Layer(self._whole, cv2.resize(leaves, self._room.size)))
        changed = [self._whole] if self._layers is None else [e.box for e in set(layers) ^ set(self._layers)]
        self._layers, boxes = layers, _merged(changed)
        for box in boxes:
            _window(self.pixels, box)[:] = _window(self._table, box)
            for layer in layers:
                if shared := _overlap(box, layer.box):
                    window = _window(self.pixels, shared)
                    cv2.multiply(window, _window(layer.through, shared, layer.box), window, 1 / 255)
                    if layer.colour is not None:
                        cv2.add(window, _window(layer.colour, shared, layer.box), window)
        return boxes

    def _layers_at(self, tick):
        """Cards from the bottom up, then toys and then arms, each from far to near and over its shadow."""
        seen = {thing: each for thing in self._things if (each := thing.seen(tick))}
        drawn, ordered = {}, []
        for thing, now in seen.items():
            if now.holder:
                continue
            group = {each: held.pose for each, held in seen.items() if each is thing or held.holder is thing}
            before, after = (thing.seen(tick + step) or now for step in (-1, 1))
            key = tuple(map(id, (before, after, *group.values())))
            drawn[key] = self._drawn.get(key) or self._draw(group, before.pose[:3], after.pose[:3])
            shadow, body = drawn[key]
            if isinstance(thing, Card):
                ordered += [((0, now.pose[2], 0), shadow), ((0, now.pose[2], 1), body)]
            else:
                rank, far = 3 if isinstance(thing, Arm) else 1, np.linalg.norm(now.pose[:3] - self._lens.eye)
                ordered += [((rank, 0, 0), shadow), ((rank + 1, -far, 0), body)]
        self._drawn = drawn
        return [layer for _, layer in sorted(ordered, key=lambda pair: pair[0]) if layer]

    def _draw(self, group, before, after):
        self._studio.pose(group)
        solids = [
            (thing.corners(pose)[None], np.ones(1))
            if isinstance(thing, Card)
            else self._studio.capsules(thing)
            for thing, pose in group.items()
        ]
        velocity = np.diff(self._lens.project(np.array([before, after]))[0], axis=0)[0] * TICKS_A_SECOND / 2
        is_arm = any(isinstance(thing, Arm) for thing in group)
        return self._cast(solids, velocity, 4 if is_arm else 1), self._body(group, solids, velocity, is_arm)

    def _box(self, pixels, reach):
        low, high = (pixels - reach[:, None]).min(0), (pixels + reach[:, None]).max(0)
        return _overlap(self._whole, tuple(4 * int(n) for n in (*np.floor(low / 4), *np.ceil(high / 4))))

    def _body(self, group, solids, velocity, is_arm):
        room = self._room
        pixels, scales = self._lens.project(np.vstack([ends.reshape(-1, 3) for ends, _ in solids]))
        radii = np.concatenate([np.repeat(radii, ends.shape[1]) for ends, radii in solids])
        blur = np.linalg.norm(velocity) * room.shutter_s
        slack = 3 + blur / 2 + np.linalg.norm(velocity) * room.readout_s / 2
        if not (box := self._box(pixels, (radii + (0 if is_arm else 9)) * scales + slack)):
            return None
        size = np.subtract(box[2:], box[:2])
        print_in_hand = blur < 3 and any(isinstance(thing, Card) for thing in group)
        fineness = (1 if print_in_hand else 0.5 if blur < 6 else 1 / 3) if is_arm else 2 if blur < 2 else 1
        fineness = min(fineness, LARGEST_PX / size.max())
        sprite = self._studio.draw(group, box, tuple((size * fineness).astype(int).tolist()))
        if fineness > 1:
            sprite = cv2.resize(sprite, size.tolist(), interpolation=cv2.INTER_AREA)
        sprite = self._in_motion(cv2.GaussianBlur(sprite, (3, 3), _LENS_BLUR_PX), box, velocity)
        x, y = (np.clip(pixels[0], 0, np.array(room.size) - 1) // _COARSE).astype(int)
        colour = cv2.cvtColor(cv2.transform(sprite, np.diag([*self._light[y, x], 1])), cv2.COLOR_BGRA2BGR)
        through = cv2.cvtColor(cv2.bitwise_not(cv2.extractChannel(sprite, 3)), cv2.COLOR_GRAY2BGR)
        if colour.shape[1] != size[0]:
            colour, through = (cv2.resize(each, size.tolist()) for each in (colour, through))
        if isinstance(next(iter(group)), Card) and not is_arm:
            glare = (_window(self._glare, box) * self._card_gloss / 255)[..., None]
            colour = cv2.convertScaleAbs(colour * (1 - glare) + (255 - through) * glare)
        return _Layer(box, through, colour)

    def _in_motion(self, sprite, box, velocity):
        """Each row is exposed later than the last, and for as long as the shutter is open."""
        room, size = self._room, sprite.shape[1::-1]
        fineness = size[0] / (box[2] - box[0])
        if np.linalg.norm(velocity) * room.readout_s > 0.5:
            rows = int(room.size[0] > room.size[1])  # An upright phone reads from side to side.
            skew = np.eye(2, 3)
            skew[:, rows] += velocity * room.readout_s / room.size[rows]
            skew[:, 2] = velocity * room.readout_s * (box[rows] / room.size[rows] - 0.5) * fineness
            sprite = cv2.warpAffine(sprite, skew, size, borderMode=cv2.BORDER_REPLICATE)
        return _smeared(sprite, velocity * room.shutter_s * fineness)

    def _cast(self, solids, velocity, coarse):
        """The shadow on the table, which is softer the higher its thing is."""
        room, lamp = self._room, np.array(self._room.lamp)
        fallen = [
            self._lens.project(lamp + (ends - lamp) * lamp[2] / (lamp[2] - ends[..., 2:]))
            for ends, _ in solids
        ]
        scale, height = (
            fallen[0][1].flat[0],
            np.median(np.concatenate([e[..., 2].ravel() for e, _ in solids])),
        )
        soft = scale * (0.5 + height * room.lamp_width)
        widths = [1.15 * radii * scale for _, radii in solids]
        reach = np.concatenate(
            [np.repeat(each, e.shape[1]) for each, (e, _) in zip(widths, solids, strict=True)]
        )
        if not (
            box := self._box(np.vstack([pixels.reshape(-1, 2) for pixels, _ in fallen]), reach + 2.5 * soft)
        ):
            return None
        size = np.subtract(box[2:], box[:2])
        mask = np.zeros(size[::-1] // coarse, np.uint8)
        for (pixels, _), radii in zip(fallen, widths, strict=True):
            for ends, radius in zip(
                (16 * mapped(scaling(1 / coarse), pixels - box[:2])).astype(np.int32), radii, strict=True
            ):
                if len(ends) == 2:
                    cv2.line(mask, *ends.tolist(), 255, max(round(2 * radius / coarse), 1), shift=4)
                else:
                    cv2.fillConvexPoly(mask, ends, 255, shift=4)
        wide = 2 * int(soft / coarse) + 3
        mask = _smeared(cv2.blur(cv2.blur(mask, (wide, wide)), (3, 3)), velocity * room.shutter_s / coarse)
        through = cv2.resize(cv2.convertScaleAbs(mask, alpha=-0.85 * room.direct, beta=255), size.tolist())
        return _Layer(box, cv2.cvtColor(through, cv2.COLOR_GRAY2BGR))


def _smeared(picture, streak):
    """Averaging two copies, at half the distance each time, blurs along a line in few passes."""
    while np.abs(streak).max() > 1.4:
        x, y = np.rint(streak / 2).astype(int).tolist()
        (height, width), across, down = picture.shape[:2], abs(x), abs(y)
        padded = cv2.copyMakeBorder(
            picture, down // 2, down - down // 2, across // 2, across - across // 2, cv2.BORDER_REPLICATE
        )
        first, second = (padded[max(way * y, 0) :, max(way * x, 0) :][:height, :width] for way in (1, -1))
        picture, streak = cv2.addWeighted(first, 0.5, second, 0.5, 0), streak / 2
    return picture


def _overlap(first, second):
    box = (*map(max, first[:2], second[:2]), *map(min, first[2:], second[2:]))
    return box if box[0] < box[2] and box[1] < box[3] else None


def _window(picture, box, within=(0, 0)):
    return picture[box[1] - within[1] : box[3] - within[1], box[0] - within[0] : box[2] - within[0]]


def _merged(boxes):
    merged = []
    for box in boxes:
        while other := next((each for each in merged if _overlap(each, box)), None):
            merged.remove(other)
            box = (*map(min, box[:2], other[:2]), *map(max, box[2:], other[2:]))
        merged.append(box)
    return merged
