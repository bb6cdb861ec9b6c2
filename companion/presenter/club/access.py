"""Whom a secret code is for, and the sheet that shows one."""

from collections.abc import Sequence
from enum import StrEnum
from functools import lru_cache, partial
from typing import NamedTuple, Protocol

import numpy as np

from companion.common.messages import Words, say
from companion.presenter.base import Presenter
from companion.presenter.offers import Offers
from companion.presenter.sheets import CodeSheet
from companion.store import Preferences
from models.pictures import Picture

_NETWORK = "network"  # Which of this computer's addresses reaches the players' devices.
TONIGHT = 0  # The table of a player who goes wherever the club night calls them.


class Access(StrEnum):
    ORGANISER = "organiser"
    TABLE = "table"
    CAMERA = "camera"
    INVITED = "invited"  # The first device to open it becomes that player's, and it is then void.
    PLAYER = "player"


class Holder(NamedTuple):
    access: Access
    table: int = 0
    name: str = ""  # A player's.


class Codes(Protocol):
    def urls(self, holder: Holder) -> Sequence[str]:
        """On each of this computer's networks."""

    def renew(self, holder: Holder) -> None: ...

    def viewer_urls(self, *, new: bool = False) -> Sequence[str]:
        """The scoreboard's. It turns that on."""


@lru_cache(16)
def qr_code(url: str) -> Picture:
    import segno

    dark = np.array(list(segno.make_qr(url).matrix_iter(scale=8, border=3)), bool)
    return np.where(dark[..., None], 0, (255, 255, 255)).astype(np.uint8)


def chosen_url(preferences: Preferences, urls: Sequence[str]) -> str:
    return urls[int(preferences.get(_NETWORK, 0)) % len(urls)]


def next_network(preferences: Preferences, urls: Sequence[str]) -> None:
    preferences.set(_NETWORK, (urls.index(chosen_url(preferences, urls)) + 1) % len(urls))


def show_code(screen: Presenter, preferences: Preferences, codes: Codes, holder: Holder | None) -> None:
    """With no holder, it is the scoreboard's."""

    def urls_now(new: bool) -> Sequence[str]:
        if holder and new:
            codes.renew(holder)
        return codes.urls(holder) if holder else codes.viewer_urls(new=new)

    def renew() -> None:
        urls[:] = urls_now(True)

    def body(offers: Offers) -> CodeSheet:
        url = chosen_url(preferences, urls)
        buttons = [
            offers("new", say("New code"), renew, stays=True, icon="again", note=say("ends the old one"))
        ]
        if urls[1:]:
            other, note = partial(next_network, preferences, urls), say("if it will not open")
            buttons.append(offers("network", say("Other Wi-Fi"), other, stays=True, icon="wifi", note=note))
        return CodeSheet(offers.picture(qr_code(url)), url, about, tuple(buttons))

    title, about = _words(holder)
    urls = [*urls_now(bool(holder and holder.access is Access.INVITED))]
    screen.show(title, body)


def table_named(number: int) -> Words:
    return say("Table {number}", number=number)


def _words(holder: Holder | None) -> tuple[Words, Words]:
    match holder:
        case None:
            return say("Scoreboard"), say("Scan the code, or type the address in a TV's browser.")
        case Holder(Access.ORGANISER):
            return say("Organiser"), say("Whoever has this code runs the club night, and can see every code.")
        case Holder(Access.TABLE, table):
            return table_named(table), say("Scan this with the tablet or phone that will run the game.")
        case Holder(Access.CAMERA):
            return say("Camera"), say("Scan this with the phone that will be the camera.")
    about = say("Only {player} should scan this. It works once, and ends any older code.", player=holder.name)
    return holder.name, about
