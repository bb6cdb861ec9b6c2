"""One seed's game, from its decks to its folder in the clip format.

footage/SEED-RULES appears whole or not at all. Beside a recording's files it has mat.jsonl, for `--mat`, and
unlisted.json, the decks with no card listed. Its truth.json has no `calls` or `corrections`, and adds:

- `how`, for each roll: what was unusual, such as "fell over";
- `optional`, for an event that need not be called, and `piles`, near which calls are not judged;
- `simulated`: the seed, room and habits; `gates`: each card's name;
- `moments`: the time of each move, and where the cards lay.
"""

from contextlib import closing
from dataclasses import asdict, dataclass, replace

import cv2
import numpy as np

from companion.common.files import write_json
from companion.common.scratch import make_scratch, remove_scratch
from companion.match_file import match_fields
from companion.match_file.results import result
from companion.rules import Game, RuleSet
from models.scene.stage import FIELD_MM
from tests.simulator import decks
from tests.simulator.mat import write_mat
from tests.simulator.phone import Sensor, write_video
from tests.simulator.picture import Picture
from tests.simulator.players import Players
from tests.simulator.room import Room
from tests.simulator.table import Habits, Table
from tests.simulator.things import TICKS_A_SECOND, on_field
from tests.simulator.toys import Toy

VERSION = 1
DRAFT = ".filming-"
_PLAYERS = (2, 2, 3, 2, 4)
_LISTED_PX = (240, 380)  # Of the picture of a face that a match file names.


def rules_of(seed):
    return list(RuleSet)[seed % len(RuleSet)]


def folder_of(root, seed):
    return root / "footage" / f"{seed:04}-{rules_of(seed)}"


def _random(seed, part):
    """Each part has numbers of its own, so that a change to one leaves the others as they were."""
    return np.random.default_rng([seed, *part.encode()])


@dataclass(frozen=True)
class Played:
    seed: int
    room: Room
    start: Game
    things: dict
    table: Table
    players: Players

    def sensor(self, room=None):
        """With the picture, which is to be closed."""
        room, random = room or self.room, _random(self.seed, "picture")
        picture = Picture(self.table.world.things, room, random)
        return Sensor(picture, room, random), picture


def play(seed, *, short=False):
    """A `short` game has one Gate Card each, and is filmed small."""
    rule_set, room = rules_of(seed), Room.any(_random(seed, "room"))
    room = replace(room, size=(960, 540), fps=20) if short else room
    count = 2 if short or rule_set is RuleSet.LIFE_GAUGE else _PLAYERS[seed // len(RuleSet) % len(_PLAYERS)]
    start = decks.new_game(rule_set, count, _random(seed, "decks"), gates=1 if short else 3)
    things, random = decks.things_for(start, room.card_mm, _random(seed, "things")), _random(seed, "play")
    table = Table(room, list(things.values()), count, Habits.any(random), random)
    players = Players(start, things, table, room.friction, random)
    players.play_out()
    return Played(seed, room, start, things, table, players)


def toys_at(played, t):
    """Each toy's place, and whether it is open. That is None if it is in a hand, or has half opened."""
    toys = (each for each in played.table.world.things if isinstance(each, Toy))
    return [
        (on_field(seen.pose), None if seen.holder or 0.1 < wide < 0.4 else wide > 0.1)
        for toy in toys
        if (seen := toy.seen(round(t * TICKS_A_SECOND)))
        for wide in [toy.how_open(seen.pose)]
    ]


def film(played, folder):
    """The folder appears whole or not at all."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    scratch = make_scratch(folder.parent.parent, DRAFT)
    try:
        (draft := scratch / folder.name).mkdir()
        world, (sensor, picture) = played.table.world, played.sensor()
        with closing(picture):
            write_video(draft / "video.mp4", sensor, played.room, world.tick)
        write_mat(draft / "mat.jsonl", world, _random(played.seed, "mat"))
        write_json(draft / "match.json", _with_faces(played, draft))
        write_json(draft / "unlisted.json", match_fields(decks.with_no_card_listed(played.start)))
        write_json(draft / "played.json", match_fields(played.start, played.players.moves))
        write_json(draft / "truth.json", truth_of(played))
        draft.rename(folder)
    finally:
        remove_scratch(scratch)


def _with_faces(played, folder):
    match = match_fields(played.start)
    (folder / "faces").mkdir()
    for seat, player in enumerate(each.player for each in played.start.seats):
        for kind, cards in (("gates", player.gates), ("abilities", player.abilities)):
            for n, card in enumerate(cards):
                name = match["players"][seat][kind][n]["image"] = f"faces/{seat}-{kind}-{n}.jpg"
                face = played.things[seat, type(card), card.name].face
                cv2.imwrite(str(folder / name), cv2.resize(face, _LISTED_PX, interpolation=cv2.INTER_AREA))
    return match


def truth_of(played):
    table, outcome = played.table, result(played.players.game)
    return {
        "version": VERSION,
        "simulated": {"seed": played.seed, "room": asdict(played.room), "habits": asdict(table.habits)},
        "corners": table.lens.corners.round(1).tolist(),
        "field_mm": FIELD_MM,
        "card_mm": played.room.card_mm,
        "seconds": round(table.world.t, 3),
        "fps": played.room.fps,
        "piles": table.piles,
        "events": table.events,
        "result": {key: outcome[key] for key in ("finished", "winners", "scores", "battles")},
        "gates": {label: card.name for label, card in played.players.cards.items()},
        "moments": played.players.moments,
    }
