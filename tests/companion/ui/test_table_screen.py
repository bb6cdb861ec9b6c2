import random
from dataclasses import replace

import numpy as np
import pytest

from companion.demo.game import staged
from companion.referee.record import Call
from companion.rules import arena
from companion.rules.moves import Lay, Reveal, Roll
from companion.ui.snapshot import CardMark, Snapshot, ToyMark
from tests.decks import BLUE, RED, opened, play, random_players
from vision.sources import SourceError

FIGHT = (Roll("Red", "Drago", "a"), Roll("Blue", "Tigrerra", "a"))


def labels(widget):
    from kivy.uix.label import Label

    return [each for each in widget.walk() if isinstance(each, Label)]


def texts(widget):
    return [label.text for label in labels(widget)]


@pytest.fixture
def shown(window):
    from kivy.base import EventLoop

    from companion.ui.table import TableScreen

    screen = TableScreen()
    window.add_widget(screen)

    def show(snapshot):
        screen.show(snapshot)
        for _ in range(3):
            EventLoop.idle()
        return screen

    yield show
    window.remove_widget(screen)


def test_it_says_whose_turn_it_is(shown):
    assert "Blue's turn" in texts(shown(Snapshot(opened(FIGHT[0]))))


def test_a_battle_shows_printed_g_until_the_flip_and_then_each_line(shown):
    before = texts(shown(Snapshot(opened(*FIGHT))))
    assert {"300 G", "350 G", "Battle! Turn the card over"} <= set(before)
    after = texts(shown(Snapshot(opened(*FIGHT, Reveal("a", "Ember")))))
    assert {"400 G", "gate for Pyrus", "+100", "300 G", "gate for Haos", "-50"} <= set(after)


def test_a_guess_stays_in_sight_beside_the_sums(shown):
    guess = Call(1, ("Which card is it?",), question=True)
    snapshot = Snapshot(opened(*FIGHT, Reveal("a", "Ember")), calls=(guess,), questions=1)
    assert {"Which card is it?", "400 G"} <= set(texts(shown(snapshot)))


def test_names_are_never_markup_and_four_players_fit(shown, window):
    players = [
        replace(p, name=f"[b]{p.name}[/b] " + "long " * 9) for p in random_players(random.Random(1), 4)
    ]
    game = play(arena.start(players), *(Lay(p.name, p.name) for p in players))
    screen = shown(Snapshot(game))
    assert {p.name for p in players} <= set(texts(screen))
    for label in labels(screen):
        assert not label.markup
        assert 0 <= label.x < label.right <= window.width
        assert label.font_size >= 8


def test_the_picture_is_upright_in_true_colour_with_its_marks(shown):
    picture = np.zeros((360, 640, 3), np.uint8)
    picture[:180], picture[180:] = (0, 0, 255), (255, 0, 0)
    card = CardMark(np.array([[280, 150], [360, 150], [360, 210], [280, 210]]), in_battle=False)
    toy = ToyMark(np.array([[300, 160], [330, 190]]), "Tigrerra", 1)
    screen = shown(Snapshot(arena.start([RED, BLUE]), picture, (card,), (toy,)))
    view = next(each for each in screen.walk() if type(each).__name__ == "TablePicture")
    texture = screen.export_as_image().texture
    pixels = np.frombuffer(texture.pixels, np.uint8).reshape(texture.height, texture.width, 4)[..., :3]
    part = pixels[int(screen.height - view.top) : int(screen.height - view.y), int(view.x) : int(view.right)]
    assert part[len(part) // 4, 20].tolist() == [255, 0, 0]
    assert part[len(part) * 3 // 4, 20].tolist() == [0, 0, 255]
    assert (part == (0x4C, 0xC9, 0xFF)).all(2).sum() > 200


class Unpaced:
    """A source that plays as fast as it can, and may break."""

    live, seconds = True, None

    def __init__(self, source, breaks_at=1e9):
        self._source, self._breaks_at = source, breaks_at

    def frames(self):
        for frame in self._source.frames():
            if frame.t > self._breaks_at:
                raise SourceError("camera 0: the picture stopped")
            yield frame


def run_app(table):
    from kivy.base import EventLoop

    from companion.ui.app import RefereeApp

    app = RefereeApp(table)
    root = app.build()
    app.feed.join()
    for _ in range(5):
        EventLoop.idle()
    return app, texts(root)


def test_the_app_referees_the_demo_to_its_winner(window):
    table = staged()
    _, said = run_app(replace(table, source=Unpaced(table.source)))
    assert {"Mia wins!", "WINNER", "1250 HSP", "Lava Lake", "Moon Crater"} <= set(said)


def test_a_lost_camera_is_shown_and_the_game_stays_up(window):
    table = staged()
    app, said = run_app(replace(table, source=Unpaced(table.source, breaks_at=7)))
    assert isinstance(app.feed.failure, SourceError)
    assert {"camera 0: the picture stopped", "Mia's turn"} <= set(said)


def test_with_no_game_the_welcome_starts_the_demo(window):
    from companion.ui.app import RefereeApp

    app = RefereeApp(None)
    root = app.build()
    next(label for label in labels(root) if label.text == "Watch a demo game").dispatch("on_release")
    app.on_stop()
    assert not app.feed.is_alive()
    assert "Watch a demo game" not in texts(root)
