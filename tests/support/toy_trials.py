"""Telling apart two rendered toys of one colour, for the test and the benchmark alike."""

from collections import Counter
from dataclasses import replace

import numpy as np

from companion import rules
from companion.referee import prices
from companion.referee.prices import look_name
from companion.referee.toy_looks import Look, ToyLooks, cutout_of
from companion.rules import Attribute, Bakugan, Player
from models.classes import ATTRIBUTES, CROP_MM
from models.pictures import square
from models.scene.cards import card_face
from models.scene.props import Pose
from models.scene.stage import Setting, Stage
from models.scene.tables import TABLES
from vision.observations import Kind, Observation

_UNASKED = np.log(0.85 / 0.15)  # The referee asks about a total that it doubts more.


def stands(seed, count):
    """Two toys stand in turn, facing any way, at any place on four cards."""
    random, colour = np.random.default_rng(seed), ATTRIBUTES[seed % 6]
    setting = Setting(seed, elevation=random.uniform(40, 90), table=TABLES[seed % len(TABLES)])
    stage = Stage(replace(setting, dark_backs=seed % 5 < 3, light=random.uniform(0.7, 1.1)))
    for at in (332, 170), (428, 170), (332, 231), (428, 231):
        stage.add_card(card_face("Gate", {}, 0, random)).hold(-1, Pose(*at, degrees=90))
    pair, bare = [stage.add_toy(colour) for _ in range(2)], stage.picture(0)
    for n in range(count):
        at = tuple(random.uniform((295, 150), (465, 250)))
        pair[n % 2].hold(n + 1, Pose(*at, degrees=random.uniform(0, 360), shown=True))
        pair[n % 2].hold(n + 1.5, None)
        centre, side = stage.camera.pixel(at, 20), CROP_MM * stage.camera.px_per_mm(at)
        picture, behind = (square(each, centre, side) for each in (stage.picture(n + 1.2), bare))
        event = Observation(0, Kind.STAND, open=True, colours={colour: 1}, picture=picture, behind=behind)
        yield event, Bakugan(f"Toy {n % 2}", Attribute(colour), 400)


def trial(seeds, count=12):
    """Each toy is named once, and again whenever the referee has to ask."""
    outcomes = Counter()
    for seed in seeds:
        seen, looks = list(stands(seed, count)), ToyLooks()
        pair = tuple(toy for _, toy in seen[:2])
        game = rules.start(
            "quick", [Player("Mia", pair, unlisted_gates=1), Player("Leo", (Bakugan.blank(1),))]
        )
        for n, (event, toy) in enumerate(seen):
            likenesses = looks.likenesses(event, game)
            costs = {look_name(each): prices.toy(0, each, event.colours, likenesses) for each in pair}
            sure = [min(costs, key=costs.get)] * int(np.ptp(list(costs.values())) > _UNASKED)
            outcomes[("right" if sure == [look_name(toy)] else "wrong") if sure else "asked"] += n > 1
            if not sure and (cutout := cutout_of(event)) is not None:
                looks.learn(n, Look(0, look_name(toy), True, cutout))
    return outcomes
