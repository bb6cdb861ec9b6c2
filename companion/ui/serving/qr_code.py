"""An address as a QR code."""

from collections.abc import Sequence
from typing import Any

from kivy.uix.widget import Widget

from companion.common.messages import say
from companion.presenter.club.access import chosen_url, next_network, qr_code
from companion.ui.kit import Button, Column, PictureView, Row, Shell, Text, look
from companion.ui.kit.buttons import Action


def code_panel(app: Shell, urls: Sequence[str], renew: Action, refresh: Action, **options: Any) -> Widget:
    def other_network() -> None:
        next_network(app.preferences, urls)
        refresh()

    url = chosen_url(app.preferences, urls)
    host, token, _ = url.rsplit("/", 2)
    return Column(
        PictureView(qr_code(url)),
        Text(f"{host}/\n{token}/", 19, look.DIM, h=48),
        Row(
            Button(say("New code"), renew, icon="again", note=say("ends the old one"), size=17),
            Button(say("Other Wi-Fi"), other_network, icon="wifi", note=say("if it will not open"), size=17)
            if urls[1:]
            else None,
            h=58,
        ),
        gap=6,
        **options,
    )
