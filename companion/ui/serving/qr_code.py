"""An address as a QR code."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from kivy.uix.widget import Widget

from companion.common.messages import say
from companion.ui.kit import Button, Column, PictureView, Row, Shell, Text, look
from companion.ui.kit.buttons import Action

_NETWORK = "network"  # Which of this computer's addresses reaches the players' devices.


class Code(PictureView):
    def __init__(self, url: str, **options: Any) -> None:
        import segno

        dark = np.array(list(segno.make_qr(url).matrix_iter(scale=8, border=3)), bool)
        super().__init__(np.where(dark[..., None], 0, (255, 255, 255)).astype(np.uint8), **options)


def chosen_url(app: Shell, urls: Sequence[str]) -> str:
    return urls[int(app.preferences.get(_NETWORK, 0)) % len(urls)]


def code_panel(app: Shell, urls: Sequence[str], renew: Action, refresh: Action, **options: Any) -> Widget:
    def next_network() -> None:
        app.preferences.set(_NETWORK, (urls.index(url) + 1) % len(urls))
        refresh()

    url = chosen_url(app, urls)
    host, token, _ = url.rsplit("/", 2)
    return Column(
        Code(url),
        Text(f"{host}/\n{token}/", 19, look.DIM, h=48),
        Row(
            Button(say("New code"), renew, icon="again", note=say("ends the old one"), size=17),
            Button(say("Other Wi-Fi"), next_network, icon="wifi", note=say("if it will not open"), size=17)
            if urls[1:]
            else None,
            h=58,
        ),
        gap=6,
        **options,
    )
