"""What every screen is made of. Sizes are in units: see `look.u`."""

from companion.ui.kit import look
from companion.ui.kit.boxes import Column, Gap, Grid, Panel, Row, Scroll, Stack, Turned
from companion.ui.kit.buttons import Button, Switch, Tabs, Tile
from companion.ui.kit.entry import Field, Keys, NumberPad
from companion.ui.kit.pages import Page, Sheet
from companion.ui.kit.paging import page_start, paged_grid, pager
from companion.ui.kit.picture import Photo, PictureView
from companion.ui.kit.pieces import Bonuses, Likeness, colour_of
from companion.ui.kit.sheets import Busy, Confirm, Menu, MenuEntry, NameSheet, Notice, NumberSheet, TextSheet
from companion.ui.kit.shell import Shell
from companion.ui.kit.symbols import Badge, Bar, Icon
from companion.ui.kit.text import Text

__all__ = [
    "Badge", "Bar", "Bonuses", "Busy", "Button", "Column", "Confirm", "Field", "Gap", "Grid", "Icon", "Keys",
    "Likeness", "Menu", "MenuEntry", "NameSheet", "Notice", "NumberPad", "NumberSheet", "Page", "Panel",
    "Photo", "PictureView", "Row", "Scroll", "Sheet", "Shell", "Stack", "Switch", "Tabs", "Text",
    "TextSheet", "Tile", "Turned", "colour_of", "look", "page_start", "paged_grid", "pager",
]  # fmt: skip
