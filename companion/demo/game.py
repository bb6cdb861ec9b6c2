"""The demo's script. The referee never sees the moves, only the film made from them."""

from companion import rules
from companion.common.messages import say
from companion.demo.filming import Film, act_out, drawn_faces
from companion.demo.mat import mat_under
from companion.live.loop import Table
from companion.referee.referee import Referee
from companion.rules.moves import Lay, Move, Resolve, Reveal, Roll, Stay
from companion.rules.pieces import Attribute, Bakugan, GateCard, Player
from models.scene.stage import Setting


def _gate(name: str, hsp: int, *bonus: int, doubles: str | None = None) -> GateCard:
    return GateCard(name, dict(zip(Attribute, bonus, strict=True)), hsp, doubles=doubles)


_MIA = Player(
    "Mia",
    (
        Bakugan("Dragonoid", Attribute.PYRUS, 450),
        Bakugan("Gorem", Attribute.SUBTERRA, 420),
        Bakugan("Tigrerra", Attribute.HAOS, 380),
    ),
    (
        _gate("Lava Lake", 300, 100, 150, 50, 0, 80, -50, doubles="Dragonoid"),
        _gate("Salt Flats", 150, 20, -50, 150, 100, 0, 60),
        _gate("Old Forge", 250, 120, -100, 90, 40, 60, 110),
    ),
)
_LEO = Player(
    "Leo",
    (
        Bakugan("Preyas", Attribute.AQUOS, 430),
        Bakugan("Skyress", Attribute.VENTUS, 400),
        Bakugan("Hydranoid", Attribute.DARKUS, 470),
    ),
    (
        _gate("High Cliffs", 200, 0, 50, 80, 120, -50, 100),
        _gate("Kelp Forest", 100, -50, 200, 0, 30, 70, 90),
        _gate("Moon Crater", 400, 150, 0, 60, -100, 100, 20),
    ),
)

START = rules.start("arena", [_MIA, _LEO])
MOVES: tuple[Move, ...] = (
    *(Lay("Mia", "a"), Lay("Leo", "b"), Lay("Mia", "c"), Lay("Leo", "d")),
    *(
        Roll("Mia", "Dragonoid", "a"),
        Roll("Leo", "Skyress", "b"),
        Roll("Mia", "Gorem", None),
        Lay("Mia", "e"),
    ),
    # A battle on a character card.
    *(Roll("Leo", "Preyas", "a"), Reveal("a", "Lava Lake"), Resolve()),
    # A Critical KO.
    *(Roll("Mia", "Tigrerra", "c"), Roll("Leo", "Hydranoid", "c", knock_off=True), Reveal("c", "Salt Flats")),
    # A tie, and Sudden Fury.
    *(Roll("Mia", "Gorem", "b"), Reveal("b", "High Cliffs"), Resolve()),
    *(Roll("Mia", "Gorem", None), Roll("Leo", "Skyress", "b")),
    *(Roll("Leo", "Hydranoid", "d"), Lay("Leo", "f"), Roll("Mia", "Dragonoid", "e")),
    # A double stand. Then Mia has nothing left to shoot, and her Stay wins her card.
    *(Roll("Leo", "Skyress", "d"), Reveal("d", "Kelp Forest"), Stay("Mia", "e")),
    *(Roll("Leo", "Hydranoid", "f"), Reveal("e", "Old Forge")),
    *(Roll("Mia", "Dragonoid", "f"), Reveal("f", "Moon Crater"), Resolve()),
)


def filmed(seed: int = 12, size: tuple[int, int] = (1280, 720)) -> Film:
    return Film(act_out(START, MOVES, Setting(seed, size=size, elevation=58, turn=5)))


def staged(*, mat: bool = False) -> Table:
    film = filmed()
    under = mat_under(film.director.stage) if mat else None
    caption = say("Demo of a rendered game, on an emulated mat") if mat else say("Demo of a rendered game")
    return Table(Referee(START, drawn_faces(START)), film.rig, film, caption, under)
