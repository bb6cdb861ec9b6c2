"""The game in little room, while something is being entered beside it."""

from functools import partial

from kivy.uix.widget import Widget

from companion import rules
from companion.live.asks import Ask
from companion.rules.effects.picking import fought_over
from companion.ui.coach.drawings import Drawing
from companion.ui.kit import Badge, Button, Column, Gap, Panel, Photo, Row, Text, look
from companion.ui.match.asking import lesson_for
from companion.ui.match.controls import Controls
from companion.ui.match.plays import PlaySheet
from companion.ui.match.seats import Banner
from companion.ui.words import attribute_of

_WIDE = 340
_PANEL_H = 540


def with_panel(controls: Controls, ask: Ask, panel: Widget, field: Widget | None, news: Widget) -> Widget:
    """`field` is the map or the camera's picture, where either has anything to show."""
    scores, aid = _scores(controls), _aid(controls, ask)
    if look.portrait():
        panel.size_hint_y, panel.height = None, look.u(_PANEL_H)
        return Column(
            Row(Column(scores, field or news, None if field else Gap(), gap=6), aid),
            news if field else None,
            panel,
            gap=8,
        )
    return Row(
        Column(scores, Row(field, aid, gap=6) if _is_photo(aid) else field or aid, news, w=_WIDE, gap=6),
        panel,
    )


def _is_photo(aid: Widget | None) -> bool:
    return isinstance(aid, Photo)


def _scores(controls: Controls) -> Widget:
    """Each fighter's total so far, or else everybody's score."""
    game, rows = controls.game, []
    for seat, score in enumerate(rules.scores(game)):
        side = game.battle.side_of(seat) if game.battle else None
        if game.battle and side is None:
            continue
        fighter = None if side is None else game.fighter(side)
        total = game.sums[side].total if game.sums and side is not None else score.total
        # Some cards are played before the gate is turned over.
        may_play = fighter and not (game.choice or fought_over(game) or game.rules.counts_hsp)
        play = partial(controls.app.show, PlaySheet(controls, seat))
        name = f"{score.player} plays first"
        row = Row(
            Badge(attribute_of(fighter), 40) if fighter else None,
            Banner(controls.sides, seat, h=34),
            Text("?" if fighter and not fighter.bakugan.g else str(total), 36, display=True, w=76),
            Button("", play, look.BLUE, icon="cards", name=name, w=50) if may_play else None,
            h=50 if len(game.seats) == 2 or game.battle else 36,
            gap=4,
        )
        rows.append(row)
    high = sum(each.height for each in rows) / look.u(1) + 4 * len(rows) + 8
    return Panel(*rows, colour=look.WELL, pad=6, gap=4, h=high)


def _aid(controls: Controls, ask: Ask) -> Widget | None:
    """The camera's picture of the card, or else a drawing of where to look."""
    if ask.gate and (face := controls.photos.face(ask.gate)) is not None:
        return Photo(face, partial(controls.photos.turn, ask.gate), grow=1.6)
    if not (lesson := lesson_for(ask)):
        return None
    choice = ask.choice
    attribute = choice and (choice.column or (choice.toy and choice.toy.colour))
    return Panel(
        Drawing(lesson.drawing, attribute=attribute or ""), Text(lesson.words, 19, h=72), colour=look.WELL
    )
