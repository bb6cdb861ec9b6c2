"""The sheets that are only controls and words. Each comes with the size that it wants."""

from functools import singledispatch
from typing import TypeAlias

from kivy.uix.widget import Widget

from companion.common.messages import say
from companion.presenter import sheets as bodies
from companion.ui.coach.drawings import Drawing
from companion.ui.kit import Bar, Column, Gap, Grid, Icon, Panel, PictureView, Row, Scroll, Text, look
from companion.ui.presented.sender import Sender, colour_for
from companion.ui.presented.tiles import play_tile

Laid: TypeAlias = tuple[Widget, tuple[float, float]]


@singledispatch
def laid_out(body: object, sender: Sender) -> Laid:
    raise NotImplementedError(type(body))


@laid_out.register
def _switches(body: bodies.SwitchSheet, sender: Sender) -> Laid:
    return Scroll(*(sender.switch(each, h=64) for each in body.switches)), (600, 90 + 74 * len(body.switches))


@laid_out.register
def _roll(body: bodies.RollForm, sender: Sender) -> Laid:
    form = Scroll(
        Text(say("Which Bakugan?"), 18, look.DIM, align="left", h=24),
        Grid([*map(sender.button, body.toys)], 3, row=64),
        Text(say("Where did it stop?"), 18, look.DIM, align="left", h=24),
        Grid([*map(sender.button, body.places)], 3 if look.portrait() else 5, row=56),
        *map(sender.switch, body.knocks),
        sender.maybe(body.power, h=64),
        gap=8,
    )
    foot = Row(
        Text(body.refusal, 17, look.GOLD, align="left", grow=2), sender.button(body.done, size=26), h=60
    )
    return Column(form, foot), (580, 860) if look.portrait() else (860, 580)


@laid_out.register
def _plays(body: bodies.PlayForm, sender: Sender) -> Laid:
    columns, tiles = 1 if look.portrait() else 2, [play_tile(sender, each) for each in body.tiles]
    form = Column(
        Row(*(sender.button(each, size=24) for each in body.colours), h=150) if body.colours else None,
        Scroll(Grid(tiles, columns, row=96)) if tiles else None,
        Row(*map(sender.button, body.others), h=70),
    )
    return form, (860, 176 + 160 * bool(body.colours) + 106 * -(-len(tiles) // columns))


@laid_out.register
def _piles(body: bodies.Piles, sender: Sender) -> Laid:
    piles = [
        Panel(
            Text(name, 17, look.GOLD, align="left", h=20),
            Text(held, 19, align="left"),
            colour=look.WELL,
            h=84,
            gap=0,
            pad=8,
        )
        for name, held in body.piles
    ]
    form = Column(
        Row(
            Scroll(*(sender.button(each, h=68) for each in body.toys), gap=6, w=230),
            Scroll(*piles) if piles else Text(say("Nothing won or played yet"), colour=look.DIM),
        ),
        Grid(
            [sender.button(each, size=19) for each in body.buttons], min(len(body.buttons), 3), row=62, gap=8
        ),
    )
    return form, (580, 760) if look.portrait() else (860, 500)


@laid_out.register
def _calls(body: bodies.Calls, sender: Sender) -> Laid:
    rows = (
        Panel(
            Icon(row.icon, look.DIM, 24),
            Text(row.said, 19, align="left"),
            *(sender.button(each, w=54) for each in row.buttons),
            orientation="horizontal",
            colour=look.WELL,
            pad=8,
            h=68,
        )
        for row in body.rows
    )
    return Scroll(*rows, sender.maybe(body.earlier, h=56), gap=6), (900, 900)


@laid_out.register
def _arrangement(body: bodies.Arrangement, sender: Sender) -> Laid:
    parts: list[Widget] = [Row(*map(sender.button, body.buttons), h=64)]
    for group in body.groups:
        parts += [
            Text(group.title, 20, colour_for(group.tone, look.WHITE), align="left", display=True, h=26),
            Grid(
                [sender.button(e, size=18) for e in group.controls],
                3 if look.portrait() else 5,
                row=64,
                gap=8,
            ),
        ]
    return Scroll(*parts, gap=6), (900, 900)


@laid_out.register
def _close_look(body: bodies.CloseLook, sender: Sender) -> Laid:
    seen, buttons = sender.picture(body.picture), [sender.button(each, size=20) for each in body.answers]
    answers = Grid(buttons, min(len(buttons), 2 if look.portrait() else 4), row=64, gap=8)
    high = 96 + answers.height / look.u(1) + 420 * (seen is not None)
    return Column(None if seen is None else PictureView(seen), answers), (860, high)


@laid_out.register
def _code(body: bodies.CodeSheet, sender: Sender) -> Laid:
    host, token, _ = body.address.rsplit("/", 2)
    words = Column(
        Text(body.about, 22),
        Text(f"{host}/\n{token}/", 19, look.DIM, h=48),
        Row(*(sender.button(each, size=17) for each in body.buttons), h=58),
    )
    form = (Column if look.portrait() else Row)(PictureView(sender.picture(body.picture)), words, gap=20)
    return form, (580, 820) if look.portrait() else (900, 520)


@laid_out.register
def _lesson(body: bodies.LessonPage, sender: Sender) -> Laid:
    page = Column(
        Drawing(body.lesson.drawing, body.rules, body.players),
        Text(body.lesson.words, 28, h=110 if look.portrait() else 76),
        Bar(body.share, look.GREEN, h=10),
        Row(
            sender.button(body.previous, w=72),
            sender.maybe(body.aside, size=19) or Gap(),
            sender.button(body.onward, size=28, grow=1.4),
            h=64,
        ),
    )
    return page, (580, 700) if look.portrait() else (860, 580)
