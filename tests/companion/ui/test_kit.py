import numpy as np
import pytest

from companion import catalogue
from companion.collection import Collection
from companion.common.errors import InputError
from companion.common.messages import say
from companion.rules import Attribute, Bakugan, SupportKind, SupportPiece
from companion.ui.kit import (
    Badge,
    Bar,
    Bonuses,
    Busy,
    Button,
    Column,
    Grid,
    Icon,
    Likeness,
    NumberSheet,
    Page,
    Photo,
    PictureView,
    Row,
    Scroll,
    Switch,
    Tabs,
    Text,
    TextSheet,
    Turned,
    colour_of,
    icons,
    lettering,
    look,
    sounds,
)
from companion.voice import tunes
from models.scene.faces import Design, Print, printed
from tests.support.photos import toy_photo

NAMES = (
    "Zoë Nguyễn",
    "Дмитрий",
    "Αλέξης",
    "محمد علي",
    "נועה כהן",
    "प्रिया",
    "சூர்யா",
    "น้ำฝน",
    "李小龍",
    "さくら",
    "민준",
)


def shown(screen, build):
    page = Page(screen.app)
    page.title, page.build = "Trial", build
    return screen.open(page)


@pytest.fixture
def taps(screen):
    """A page with one button, and the list that its taps go in."""
    made = []
    shown(screen, lambda: Button("Miss", lambda: made.append("Miss")))
    return made


def test_every_widget_fits_at_every_size(screen):
    shown(
        screen,
        lambda: Column(
            Grid([Icon(name, side=22) for name in (*icons.GLYPHS, *icons.SYMBOLS)], 22, row=22, gap=2),
            Row(*(Badge(name, 56) for name in look.ATTRIBUTES), Bar(0.6), h=56),
            Grid([Text(name, 26) for name in (*NAMES, "[b]&bl;{0}")], 4, row=30, gap=4),
            Row(Button("Play", print, look.GOLD, icon="play"), Button("Off", None), h=60),
            Row(
                Button("Drago", print, badge="pyrus", note="450 G", lit=True),
                Switch("Sound", True, print),
                h=64,
            ),
            Tabs({1: "One", 2: "Two"}, 1, print),
        ),
    )
    screen.typed += ["Play", "Off", "Sound", "One", "Two"]
    screen.check("kit")


def test_every_listed_icon_is_in_the_font():
    drawn = {icons.icon(name, True).pixels for name in icons.GLYPHS}
    missing = lettering.painted("A", icons._FONT, 48).texture.pixels
    assert len(drawn - {missing}) == len(icons.GLYPHS)


def test_pieces_have_the_colours_that_they_are_printed_in(screen):
    cards = [catalogue.numbered(n) for n in ("9/48", "1/48", "18/48", "31/48", "33/48", "48/48", "BA011")]
    face = printed(Print.any(random := np.random.default_rng(1)), Design.any(random), 4)
    toy, trap = Bakugan("Drago", Attribute.PYRUS, 450), SupportPiece("Scorpion", SupportKind.TRAP)
    shown(
        screen,
        lambda: Column(
            Row(*map(Likeness, cards)),
            Row(
                *map(Likeness, (toy, trap)),
                Likeness(toy, toy_photo("pyrus")),
                Likeness(cards[0], face),
                Column(Bonuses(cards[0], h=56), Bonuses(cards[4], 3, marked="haos"), grow=2.4),
            ),
            Row(*map(Likeness, (*cards, toy, trap)), Likeness(cards[0], face), h=64),
        ),
    )
    screen.check("pieces")
    assert [*map(colour_of, cards[:6])] == [*look.METALS, *look.ABILITIES.values()]
    assert screen.widgets(Bonuses)[0].amounts == dict(
        zip(Attribute, ("110", "60", "120", "90", "150", "50"), strict=True)
    )


def test_a_photo_beside_a_number_pad_is_large_and_can_be_turned(screen, taps):
    photo = np.zeros((190, 120, 3), np.uint8)
    photo[:95] = (0, 0, 255)
    screen.app.show(NumberSheet(screen.app, "Pyrus", taps.append, usual=(0, 50), photo=photo))
    screen.check("number-photo")
    (shown_photo,) = screen.widgets(Photo)
    above = 800 - int(shown_photo.center_y + look.u(200)), int(shown_photo.center_x)
    assert screen.picture()[above].tolist() == [0, 0, 255]
    screen.tap("Turn the picture")
    assert screen.picture()[above].tolist() == [0, 0, 0]


@pytest.mark.parametrize("name", NAMES)
def test_a_name_in_any_script_has_its_own_glyphs(name):
    for run, font in lettering.runs(name, lettering.BODY):
        for letter in set(filter(str.isalpha, run)):
            drawn, missing = (lettering._label(font, 30, text) for text in (letter, "\u0f00"))
            drawn.refresh()
            missing.refresh()
            assert drawn.texture.pixels != missing.texture.pixels


def test_right_to_left_words_stay_one_run_and_are_joined():
    runs = lettering.runs("محمد علي wins", lettering.BODY)
    assert [(run, font.direction) for run, font in runs] == [("محمد علي", "rtl"), (" wins", "ltr")]
    apart = sum(lettering.width(letter, lettering.BODY) for letter in "سلسبيل")
    assert lettering.width("سلسبيل", lettering.BODY) < 0.8 * apart


def test_one_touch_reported_twice_counts_once(screen, taps):
    screen.tap_at(600, 300)
    screen.tap_at(602, 301, after=0.02)
    assert taps == ["Miss"]
    screen.tap_at(600, 300, after=0.4)
    assert taps == ["Miss", "Miss"]


def test_a_tap_begun_on_an_older_screen_does_nothing(screen, taps):
    touch = screen.press(600, 300)
    screen.app.page.refresh()
    screen.lift(touch)
    assert not taps


def test_the_keyboard_reaches_buttons_and_escape_only_goes_back(screen, taps):
    shown(screen, lambda: Text("Second"))
    for key in ("escape", "escape", "tab", "tab", "enter"):
        screen.key(key)
    assert taps == ["Miss"]


def test_turned_and_scrolled_buttons_take_taps(screen):
    made = []

    def buttons(*numbers):
        return [Button(str(n), lambda n=n: made.append(n), h=60) for n in numbers]

    shown(screen, lambda: Row(Turned(Column(*buttons(1, 2)), 90), Scroll(*buttons(*range(3, 30)))))
    screen.tap("2", "1", "3", "29")
    assert made == [2, 1, 3, 29]


def test_numbers_and_words_by_touch_or_keyboard(screen, taps):
    screen.app.show(NumberSheet(screen.app, say("Name"), taps.append, 300, signed=True))
    screen.check("number")
    screen.number(-150)
    screen.app.show(NumberSheet(screen.app, say("Name"), taps.append))
    for key in ("4", "9", "backspace", "numpad5", "enter"):
        screen.key(key)
    screen.app.show(TextSheet(screen.app, say("Name"), taps.append, "Red"))
    screen.check("text")
    screen.tap("M", "I", "A", "Space")
    screen.type("さくら")
    screen.tap("OK")
    assert taps == [-150, 45, "Mia さくら"]


def test_bad_input_from_a_background_job_becomes_a_notice(screen, taps):
    def work():
        raise InputError("no such camera")

    screen.app.in_background(work, taps.append, Busy(screen.app, "Looking..."))
    screen.wait()
    assert (screen.says("No such camera"), len(screen.app.sheets)) == (True, 1)


def test_a_picture_is_upright_in_true_colour_and_gives_the_pixel_tapped(screen):
    picture, tapped = np.zeros((90, 161, 3), np.uint8), []
    picture[:45], picture[45:] = (0, 0, 255), (255, 0, 0)
    shown(screen, lambda: PictureView(picture, tapped.append))
    x, y = screen.widgets(PictureView)[0].on_screen((40, 20))
    assert screen.picture()[800 - int(y), int(x)].tolist() == [0, 0, 255]
    screen.tap_at(x, y)
    assert tapped[0] == pytest.approx((40, 20), abs=0.5)


@pytest.mark.parametrize("name", tunes.TUNES)
def test_sounds_are_short_audible_and_end_without_a_click(name):
    samples = tunes.samples(name)
    assert len(samples) < 1.5 * 22050
    assert 3000 < np.abs(samples).max() <= 20000
    assert np.abs(samples[-5:]).max() < 200


def test_what_goes_wrong_quietly_is_logged(screen, taps, caplog, monkeypatch):
    def refuse(*_, **__):
        raise OSError("No space left")

    screen.app.attempt(lambda: Collection(screen.app.store).named("Nobody"))
    monkeypatch.setattr(sounds.tempfile, "TemporaryDirectory", refuse)
    for _ in range(2):
        screen.app.sounds.speak(bytes(100), 16000)
    assert ["Nobody" in caplog.text, caplog.text.count("No space left")] == [True, 1]
