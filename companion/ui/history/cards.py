"""A past match and a toy's record, each as a card to look at."""

from collections.abc import Mapping
from datetime import date, datetime

from kivy.graphics import Color, Line
from kivy.uix.widget import Widget

from companion.club import Member
from companion.common.messages import Words, joined, say
from companion.history import Result, Summary, WinOrLoss
from companion.history.statistics import Record
from companion.languages import dated
from companion.rules.pieces import called
from companion.ui.club.crest import Crest, colour_of
from companion.ui.kit import Column, Panel, Row, Text, Tile, look
from companion.ui.kit.buttons import Action
from companion.ui.kit.drawing import Drawn
from companion.ui.kit.symbols import draw_badge


def day_words(when: datetime) -> Words:
    days = (date.today() - when.date()).days
    if days in (0, 1):
        return joined((say("Yesterday") if days else say("Today"), f"{when:%H:%M}"))
    return dated(when.date(), with_year=when.year != date.today().year)


def match_card(match: Summary, looks: Mapping[str, Member], action: Action) -> Widget:
    def side(result: Result) -> Widget:
        member = looks[result.player]
        return Column(
            Crest(member, crowned=result.won, faint=result.verdict is WinOrLoss.LOST),
            Text(result.player, 20, colour_of(member), display=True, h=24),
            Text(str(result.score), 34, look.GOLD if result.won else look.WHITE, display=True, h=38),
            gap=0,
        )

    sides, drawn = [side(each) for each in match.results], match.results[0].verdict is WinOrLoss.DREW
    if len(sides) == 2:
        sides.insert(
            1,
            Text(say("Draw"), 20, display=True, w=52)
            if drawn
            else Text(say("VS"), 28, look.DIM, display=True, w=44),
        )
    note = say("Not finished") if not match.finished else say("Taken back") if match.taken_back else ""
    when = Text(day_words(match.started), 15, look.DIM, align="right")
    heading = Row(
        Text(match.rules.called, 20, align="left", display=True),
        Text(note, 15, look.GOLD, align="right") if note else when,
        h=24,
        gap=2,
    )
    winners = [colour_of(looks[each.player]) for each in match.results if each.won]
    colour = winners[0] if len(winners) == 1 else look.SLATE
    ground = look.mix(look.WELL, colour, 0.12)
    return Tile(
        f"Match {match.number}", action, heading, Row(*sides, gap=2), colour=ground, rim=colour, gap=6
    )


class _Dial(Drawn):
    """The toy, in a ring that shows its stand rate."""

    def __init__(self, record: Record) -> None:
        super().__init__()
        self._record = record

    def draw(self) -> None:
        (x, y), side = self.center, min(self.size)
        draw_badge(self._record.used.detail, x, y, 0.68 * side)
        for colour, share in ((look.NIGHT, 1), (look.GREEN, self._record.stand_rate)):
            if share:
                Color(*colour)
                Line(circle=(x, y, 0.44 * side, 0, 360 * share, 64), width=0.05 * side)


def toy_card(record: Record, owner: Member) -> Widget:
    _, toy, attribute, g = record.used
    unnamed, colour = toy == f"{attribute.title()} {g}", look.visible_colour(attribute)
    return Panel(
        Row(Crest(owner, 24), Text(owner.name, 16, colour_of(owner), align="left"), h=24, gap=4),
        _Dial(record),
        Text(f"{g} G" if unnamed else called(toy), 22, display=True, h=28),
        Text(
            say("stood {stands} of {rolls}", stands=record.stands, rolls=record.rolls),
            17,
            look.GREEN if record.stands else look.DIM,
            h=20,
        ),
        colour=look.mix(look.WELL, colour, 0.14),
        rim=look.faded(colour, 0.6),
        pad=9,
        gap=2,
    )
