"""Who is playing, and with what?"""

from kivy.uix.widget import Widget

from companion.presenter.setup.views import PlayerPanel, PlayersView
from companion.ui.club.crest import Crest
from companion.ui.kit import Column, Grid, Panel, Row, Text, Tile, look
from companion.ui.presented.sender import Sender, colour_for


def players(view: PlayersView, sender: Sender) -> Widget:
    count = len(view.players)
    columns = (1 if count == 2 else 2) if look.portrait() else count
    start, choices = (
        sender.button(view.start, size=32, grow=1.3),
        [sender.button(e, size=18) for e in view.choices],
    )
    footer = [Row(*choices, h=66), Row(start, h=72)] if look.portrait() else [Row(*choices, start, h=70)]
    panels = Grid([_panel(each, sender) for each in view.players], columns, gap=12)
    return Column(panels, Text(view.hint, 18, look.DIM, h=24) if view.hint else None, *footer, gap=12)


def _panel(player: PlayerPanel, sender: Sender) -> Widget:
    toys = [sender.button(each, size=28 if each.note else 21) for each in player.toys]
    return Panel(
        Row(
            Tile(
                player.crest.name,
                sender.action(player.crest),
                Crest(player.side),
                colour=look.WELL,
                pad=5,
                w=54,
            ),
            sender.button(player.name, size=26),
            sender.button(player.more, w=50),
            h=60,
            gap=6,
        ),
        Grid(toys, 2 if len(toys) > 4 else 1, gap=8),
        sender.button(player.deck, size=18, h=52),
        rim=colour_for(player.side.tone),
        pad=10,
    )
