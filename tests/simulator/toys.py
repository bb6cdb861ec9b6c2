"""Made-up Bakugan: sprung shells that close into a ball, round a magnet on a plunger.

A toy's z is up, y is its front, and it is rolled about x. The plunger is its first joint.
"""

from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from models.scene.toys import SHELLS
from tests.simulator import measures
from tests.simulator.mjcf import SHADING, inertial, material, mesh, tag
from tests.simulator.things import Thing
from tests.simulator.turns import Z, axes, turned, unit

PLANS = ("dragon", "dragon", "giant", "flower", "crab", "clam")
_PAINTS = ((205, 205, 210), (240, 240, 240), (40, 190, 235), (160, 50, 140), (40, 40, 40), (35, 90, 225))
_MIRROR = np.array([-1, 1, 1])
_SEAM = 1.3  # Degrees of gap round each shell.
_WALL = 0.86  # A shell's inside, in radii.
_LATCHED, _PLUNGER_LATCHED = 25 * measures.NEWTON_MM, 0.5 * measures.NEWTON  # Springs that stand for a latch.


@dataclass(frozen=True)
class Patch:
    """Part of the ball, in degrees: `around` x from the bottom by way of the front, and `out` towards x."""

    around: tuple
    out: tuple
    polar: bool = False  # Then they are round z, and up.
    mirrored: bool = False

    def ways(self, a, b):
        """Unit vectors, at shares `a` and `b` of its two ranges."""
        around = np.radians(np.interp(a, (0, 1), np.add(self.around, (_SEAM, -_SEAM))))
        out = np.radians(np.interp(b, (0, 1), np.add(self.out, (_SEAM, -_SEAM * (self.out[1] < 90)))))
        pole, front, up = np.broadcast_arrays(
            np.sin(out), np.cos(out) * np.sin(around), -np.cos(out) * np.cos(around)
        )
        ways = np.stack((up, front, pole) if self.polar else (pole, front, up), -1)
        return ways * _MIRROR if self.mirrored else ways

    def grid(self, a=(0, 1), b=(0, 1)):
        steps = (
            int(np.ptp(span) * np.ptp(share) / 11) + 2 for span, share in ((self.around, a), (self.out, b))
        )
        along, across = (np.linspace(*share, n) for share, n in zip((a, b), steps, strict=True))
        return self.ways(along[:, None], across[None])


@dataclass(frozen=True)
class Part:
    """A shell, or with no patch a horn or claw. It runs from `root` to `tip`, in radii."""

    patch: Patch | None
    root: np.ndarray
    tip: np.ndarray
    axis: np.ndarray
    travel: float  # Radians, or radii if it slides.
    seed: int  # Of its decoration, which a mirrored pair shares.
    slides: bool = False
    children: tuple = field(default=())

    def mirrored(self):
        return replace(
            self,
            patch=self.patch and replace(self.patch, mirrored=True),
            root=self.root * _MIRROR,
            tip=self.tip * _MIRROR,
            axis=self.axis * _MIRROR * (1 if self.slides else -1),
            children=tuple(child.mirrored() for child in self.children),
        )

    def family(self):
        return [self, *(each for child in self.children for each in child.family())]


def _flap(patch, hinge, degrees, random, *, skew=0.0, horns=0):
    """Hinged at those shares of the patch. One that swings down stops a little below the foot."""
    root, middle, tip = (patch.ways(*at) for at in (hinge, (0.5, 0.5), 1 - np.array(hinge)))
    axis = unit(unit(np.cross(middle, root)) + random.normal(0, skew, 3))
    travel, lowest = np.radians(random.uniform(*degrees)), -random.uniform(0.8, 0.98)
    while (0.92 * root + axes(turned(axis * travel)) @ (0.78 * tip - 0.92 * root))[
        2
    ] < lowest and travel > 0.3:
        travel -= 0.05
    spikes = tuple(
        Part(
            None,
            0.72 * tip + side * 0.2 * axis,
            0.45 * unit(root + middle) + side * 0.45 * axis,
            axis * -1.0,
            random.uniform(1.6, 2.9),
            int(random.integers(2**31)),
        )
        for side in ([], [0], [-1, 1])[horns]
    )
    return Part(patch, 0.92 * root, 0.78 * tip, axis, travel, int(random.integers(2**31)), children=spikes)


def _riser(patch, random):
    horn = Part(
        None, np.array([0.3, 0.2, 0.7]), np.array([0.1, 0.1, -0.2]), unit(np.array([0.3, -1, 0])), 2.4, 1
    )
    horns = (horn, horn.mirrored()) if random.random() < 0.6 else ()
    way, seed = unit(np.array([0, random.uniform(-0.2, 0.4), 1])), int(random.integers(2**31))
    return Part(patch, -0.1 * Z, 0.75 * Z, way, random.uniform(0.5, 1.0), seed, slides=True, children=horns)


def _banded(plan, random):
    """A band of shells round the middle, and a cap on each side."""
    wide = random.uniform(38, 48) if plan == "clam" else random.uniform(20, 34)
    band, cap = (-wide, wide), (wide, 90)
    chin, nape, rump = random.uniform((60, 185, 290), (110, 220, 315))
    fixed, head = [Patch((rump - 360, chin), band)], Patch((chin, nape), band)
    if plan == "giant":
        parts = [_riser(Patch((chin + 25, nape + 15), band), random)]
        fixed += [Patch((chin, chin + 25), band), Patch((nape + 15, rump), band)]
    else:
        lift = (35, 70) if plan == "crab" else (65, 115)
        parts = [_flap(head, (1, 0.5), lift, random, horns=int(random.integers(3)))]
        parts.append(
            _flap(Patch((nape, rump), band), (1, 0.5), (25, 80), random, horns=int(random.integers(2)))
        )
    first = random.uniform(70, 120)
    cuts = {"crab": (0, 110, 200, 290, 360), "giant": (20, 290, 380), "clam": (0, 130, 360)}
    cuts = first + np.array(cuts.get(plan, (0, random.uniform(170, 220), 360)))
    for n in range(len(cuts) - 1):
        patch = Patch((cuts[n], cuts[n + 1]), cap)
        if n and random.random() < 0.35:
            fixed += [patch, replace(patch, mirrored=True)]
            continue
        spread = (70, 125) if not n else (30, 80)
        side = _flap(patch, (0.5, 0), spread, random, skew=0.25, horns=int(random.random() < 0.45))
        parts += [side, side.mirrored()]
    return fixed, parts


def _flower(random):
    rim, crown, petals = random.uniform(-35, -5), random.uniform(40, 60), int(random.integers(3, 7))
    first = _flap(Patch((0, 360 / petals), (rim, crown), polar=True), (0.5, 0), (45, 95), random)
    parts = [_riser(Patch((0, 360), (crown, 90), polar=True), random)]
    for n in range(petals):
        spin = axes(turned(-Z * 2 * np.pi * n / petals))
        patch = replace(first.patch, around=tuple(np.add(first.patch.around, 360 * n / petals)))
        parts.append(
            replace(first, patch=patch, root=spin @ first.root, tip=spin @ first.tip, axis=spin @ first.axis)
        )
    return [Patch((turn, turn + 120), (-90, rim), polar=True) for turn in (0, 120, 240)], parts


class Toy(Thing):
    """`finish` is plain, tinted, pearl, metal or clear. A `boxy` one is a support piece."""

    def __init__(self, attribute, random, finish="plain", *, boxy=False):
        self.attribute, self.finish, self.plan = attribute, finish, str(random.choice(PLANS))
        self.radius = float(random.choice(measures.BALL_RADII_MM[: 2 - boxy]))
        self._squareness = 4.5 if boxy else 2
        self._fixed, self._parts = _flower(random) if self.plan == "flower" else _banded(self.plan, random)
        self._moving = [each for part in self._parts for each in part.family()]
        self.joints = 1 + len(self._moving)
        super().__init__()
        self._grams = random.uniform(*measures.BALL_GRAMS_A_CC) * 4 / 3 * np.pi * (self.radius / 10) ** 3
        self._lopsided = random.normal(0, measures.LOPSIDED_MM, 3)
        self._hinge = random.uniform(*measures.HINGE_NEWTON_MM) * measures.NEWTON_MM
        self._plunger = random.uniform(*measures.PLUNGER_NEWTONS) * measures.NEWTON
        self.magnet = random.uniform(*measures.MAGNET_NEWTONS) * measures.NEWTON
        self.latch = random.uniform(*measures.LATCH_SHARE) * self.magnet
        self._seed = int(random.integers(2**31))
        self.close()

    def close(self, delay_s=0.0):
        """Its shells will spring that long after the magnet trips the latch, which may be never."""
        self.delay_s, self.tripped, self.opened = delay_s, None, None
        if self.pose is not None:
            self.pose[7:] = 0

    def springs(self):
        """The stiffness of each joint, and where it would come to rest if it had no stop."""
        rests = [3 * measures.PLUNGER_MM * (self.tripped is not None)]
        stiffness = [self._plunger / rests[0] if rests[0] else _PLUNGER_LATCHED]
        for part in self._moving:
            spring = _LATCHED if self.opened is None else self._hinge * (1 if part.patch else 0.3)
            stiffness.append(spring / (15**2 if part.slides else 1))
            rests.append(0 if self.opened is None else 1.3 * self._travel(part))
        return stiffness, rests

    def stance(self):
        """Its joints when nothing presses on it."""
        shells = [self._travel(part) * (self.opened is not None) for part in self._moving]
        return [measures.PLUNGER_MM * (self.tripped is not None), *shells]

    def how_open(self, pose):
        """From 0 to about 1."""
        return float(np.mean(pose[8:] / [self._travel(part) for part in self._moving]))

    def _travel(self, part):
        return part.travel * (self.radius if part.slides else 1)

    def assets(self):
        return self._materials() + "".join(self._looks[1])

    def drawn(self):
        return self._looks[0]

    @cached_property
    def _looks(self):
        meshes = []
        return self._body({}, meshes), meshes

    def solid(self, bit):
        """Its own parts pass through each other."""
        return self._body({"contype": 1 << bit, "conaffinity": 0x7FFFFFFF ^ 1 << bit}, None)

    def obstacle(self):
        return tag("geom", size=self.radius, pos=self.at)

    def _body(self, contact, meshes):
        r, toe, side = self.radius, 1.5, measures.FOOT_MM
        sole, solid = measures.PLUNGER_MM - r - 0.3, contact | {"group": SHADING}
        plunger = tag(
            "body",
            tag("joint", type="slide", axis=-Z, range=(-1, measures.PLUNGER_MM), armature=2, damping=1200),
            inertial(measures.MAGNET_GRAMS, sole * Z, 3),
            *(
                tag("geom", size=toe, pos=(x, y, sole + toe), **solid)
                for x in (-side, side)
                for y in (-side, side)
            ),
            name=f"{self.name}magnet",
        )
        grams = (
            self._grams
            - measures.MAGNET_GRAMS
            - measures.PART_GRAMS * sum(bool(e.patch) for e in self._moving)
        )
        inside = []
        if meshes is not None:
            inside = [self._shell(patch, self._seed + n // 2, meshes) for n, patch in enumerate(self._fixed)]
            inside += [
                tag(
                    "geom",
                    type="ellipsoid",
                    size=r * np.array([0.6, 0.66, 0.8]),
                    material=f"{self.name}inner",
                ),
                tag("geom", size=0.3 * r, pos=r * np.array([0, 0.42, 0.25]), material=f"{self.name}paint"),
                tag("geom", type="cylinder", size=(3.2, 1), pos=(0.9 - r) * Z, material=f"{self.name}steel"),
            ]
        return tag(
            "body",
            tag("freejoint"),
            inertial(grams, self._lopsided, 0.65 * r),
            tag("geom", size=r, condim=6, solref=(0.004, 0.45), **solid),
            *inside,
            plunger,
            *(self._limb(part, solid, meshes) for part in self._parts),
            name=self.name,
        )

    def _limb(self, part, solid, meshes):
        r, scale = self.radius, 15**2 if part.slides else 1
        root, tip = r * part.root, r * part.tip
        joint = tag(
            "joint",
            type="slide" if part.slides else "hinge",
            pos=root,
            axis=part.axis,
            range=(-0.3, self._travel(part)),
            armature=200 / scale,
            damping=9000 / scale,
        )
        looks = []
        if meshes is not None and part.patch:
            looks = [self._shell(part.patch, part.seed, meshes), self._ribs(part)]
        elif meshes is not None:
            paint = "paint" if part.seed % 2 else "shell"
            looks = [
                tag("geom", type="ellipsoid", size=0.17 * r, fromto=(root, tip), material=self.name + paint)
            ]
        return tag(
            "body",
            joint,
            inertial(measures.PART_GRAMS if part.patch else 0.1, (root + tip) / 2, 5),
            tag(
                "geom",
                type="capsule",
                size=(0.19 if part.patch else 0.1) * r,
                fromto=(0.8 * root, tip),
                **solid,
            ),
            *looks,
            *(self._limb(child, solid, meshes) for child in part.children),
        )

    def _surface(self, ways, height):
        power = self._squareness
        points = ways / np.linalg.norm(ways, power, axis=-1, keepdims=True) * self.radius * height
        return points, unit(np.sign(ways) * np.abs(ways) ** (power - 1))

    def _shell(self, patch, seed, meshes):
        random, ways = np.random.default_rng(seed), patch.grid()
        (outer, normals), (inner, _) = self._surface(ways, 1), self._surface(ways, _WALL)
        walls = [(inner, -normals)]
        for edge, within in (
            (np.s_[0], np.s_[1]),
            (np.s_[-1], np.s_[-2]),
            (np.s_[:, 0], np.s_[:, 1]),
            (np.s_[:, -1], np.s_[:, -2]),
        ):
            walls.append(
                (np.stack([outer[edge], inner[edge]]), np.stack([unit(outer[edge] - outer[within])] * 2))
            )
        sheets = {"shell": [(outer, normals)], "inner": walls}
        for paint, odds, size in (
            ("paint", 0.6, (0.5, 0.16)),
            ("accent", 0.5, (0.14, 0.2)),
            ("line", 0.8, (0.03, 0.9)),
        ):
            if random.random() < odds:
                corner = random.uniform(0, 1 - np.array(size))
                mark = patch.grid(*zip(corner, corner + size, strict=True))
                sheets[paint] = [self._surface(mark, 1 + 0.004 * len(sheets))]
        geoms = []
        for paint, each in sheets.items():
            meshes.append(mesh(name := f"{self.name}mesh{len(meshes)}", *each))
            geoms.append(tag("geom", type="mesh", mesh=name, material=self.name + paint))
        return "".join(geoms)

    def _ribs(self, part):
        """What shows inside a shell once it has opened: a neck, feathers or teeth."""
        random, r = np.random.default_rng(part.seed), self.radius
        spine = tag(
            "geom",
            type="ellipsoid",
            size=0.3 * r,
            fromto=r * np.array([0.9 * part.root, part.tip]),
            material=f"{self.name}shell",
        )
        teeth = (
            tag(
                "geom",
                type="ellipsoid",
                size=0.12 * r,
                fromto=r * way * [[0.95], [0.35]],
                material=self.name + str(random.choice(["paint", "accent", "shell"])),
            )
            for way in part.patch.ways(*random.uniform(0.15, 0.85, (2, 2)))
        )
        return spine + "".join(teeth)

    def _materials(self):
        random, (dull, bright) = np.random.default_rng(self._seed), np.array(SHELLS[self.attribute])
        own = dull + (bright - dull) * random.random() + random.normal(0, 5, 3)
        paint, accent = random.choice(_PAINTS, 2, replace=False)
        shell, paint, opacity = {
            "plain": (own, paint, 1),
            "tinted": (own, paint, 0.8),
            "pearl": (np.array([228, 235, 240]), own, 1),
            "metal": (np.array(random.choice([(60, 120, 170), (150, 150, 155)])), own, 1),
            "clear": (np.array([205, 205, 200]), np.array([190, 190, 190]), 0.55),
        }[self.finish]
        gloss = random.uniform(0.25, 0.9), random.uniform(0.2, 0.6)
        colours = {"shell": shell, "inner": 0.68 * shell, "line": 0.5 * shell}
        coats = {"paint": paint, "accent": accent, "steel": (150, 150, 150)}
        return "".join(
            [material(self.name + name, colour, *gloss, opacity) for name, colour in colours.items()]
            + [material(self.name + name, colour, *gloss) for name, colour in coats.items()]
        )
