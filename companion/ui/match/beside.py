"""The game in little room, while something is being entered beside it."""

from kivy.uix.widget import Widget

from companion.presenter.match.views import AskPart, MatchView
from companion.ui.coach.drawings import Drawing
from companion.ui.kit import Badge, Column, Gap, Panel, Row, Text, look
from companion.ui.match.seats import Banner
from companion.ui.presented.sender import Sender

_WIDE = 340
_PANEL_H = 540


def with_panel(
    view: MatchView, sender: Sender, panel: Widget, field: Widget | None, photo: Widget | None
) -> Widget:
    """`field` is the map or the camera's picture, and `photo` the card's, where there are any."""
    assert view.ask
    scores, aid = _scores(view, view.ask, sender), photo or _lesson(view.ask)
    news = Text(view.news.said, 17, look.DIM, h=52)
    if look.portrait():
        panel.size_hint_y, panel.height = None, look.u(_PANEL_H)
        return Column(
            Row(Column(scores, field or news, None if field else Gap(), gap=6), aid),
            news if field else None,
            panel,
            gap=8,
        )
    return Row(
        Column(scores, Row(field, photo, gap=6) if photo else field or aid, news, w=_WIDE, gap=6), panel
    )


def _scores(view: MatchView, ask: AskPart, sender: Sender) -> Widget:
    """Each fighter's total so far, or else everybody's score."""
    board, rows = view.board, []
    fighters = {each.rider.seat: each for each in board.battle.fighters} if board.battle else {}
    for seat, each in enumerate(board.seats):
        if (fighter := fighters.get(seat)) or not fighters:
            total = fighter.total if fighter else each.score
            row = Row(
                Badge(fighter.rider.attribute, 40) if fighter else None,
                Banner(view.sides[seat], h=34),
                Text("?" if total is None else str(total), 36, display=True, w=76),
                sender.maybe(ask.plays[seat], w=50),
                h=50 if len(board.seats) == 2 or fighters else 36,
                gap=4,
            )
            rows.append(row)
    high = sum(each.height for each in rows) / look.u(1) + 4 * len(rows) + 8
    return Panel(*rows, colour=look.WELL, pad=6, gap=4, h=high)


def _lesson(ask: AskPart) -> Widget | None:
    if not ask.lesson:
        return None
    return Panel(
        Drawing(ask.lesson.drawing, attribute=ask.attribute),
        Text(ask.lesson.words, 19, h=72),
        colour=look.WELL,
    )
