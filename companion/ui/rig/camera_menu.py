"""Choosing a camera."""

from functools import partial

from kivy.uix.widget import Widget

from companion.common.errors import InputError
from companion.common.messages import Words, say
from companion.ui.kit import Button, Column, Field, Keys, Menu, MenuEntry, Row, Sheet, Shell, look
from companion.ui.kit.buttons import Action
from companion.ui.rig import saved_cameras
from companion.web.running import PHONE, can_serve
from vision.sources import cameras, streams

_LONGEST_ADDRESS = 300
_PARTS = ("http://", "rtsp://", "192.168.", ".", ":", "/video")


def offer_cameras(app: Shell, changed: Action) -> None:
    def use(source: str | None, label: Words = "") -> None:
        if source is None:
            saved_cameras.choose_no_camera(app)
        else:
            saved_cameras.choose_camera(app, source, str(label))
        changed()

    def offer(found: list[cameras.Found]) -> None:
        if app.front is not asked_from:  # The search can take seconds.
            return
        known: list[tuple[str, Words]] = (
            [(saved_cameras.OWN, saved_cameras.THIS_TABLET)] if app.device_camera else []
        )
        known += [(str(camera.number), camera.name) for camera in found]
        addresses = [each for each in saved_cameras.known_cameras(app) if streams.is_url(each.source)]
        known += [(each.source, each.label) for each in addresses]
        entries: list[MenuEntry] = [
            (label, partial(use, source, label), {"colour": look.BLUE, "icon": "camera"})
            for source, label in known
        ]
        if can_serve():
            looks = {"colour": look.GOLD, "icon": "qr", "note": say("scan a code; nothing to install")}
            entries.append((saved_cameras.A_PHONE, partial(use, PHONE, saved_cameras.A_PHONE), looks))
        typing = partial(app.show, AddressSheet(app, changed))
        entries.append((say("A phone's camera app"), typing, {"note": say("by its address")}))
        if addresses:
            edits = [(each.label, partial(app.show, AddressSheet(app, changed, each))) for each in addresses]
            editing = (
                edits[0][1] if len(edits) == 1 else partial(app.show, Menu(app, say("Which one?"), edits))
            )
            entries.append((say("Change or remove an address"), editing, {"icon": "pencil"}))
        entries.append((say("No camera"), partial(use, None), {"note": say("play by touch")}))
        app.show(Menu(app, say("Cameras") if known else say("No camera is plugged in"), entries))

    asked_from = app.front
    app.in_background(list if app.device_camera else cameras.find_cameras, offer)


class AddressSheet(Sheet):
    title = say("The address that the app shows")
    wanted = (760, 460)

    def __init__(self, app: Shell, changed: Action, old: saved_cameras.SavedCamera | None = None) -> None:
        """A new address takes the `old` one's place and its rig, since phones' addresses change."""
        super().__init__(app)
        self._changed, self._old, self._text = changed, old, old.source if old else ""

    def actions(self) -> list[Widget]:
        return [Button(say("Remove"), self._remove, look.RED, icon="bin", w=150)] if self._old else []

    def build(self) -> Widget:
        field = Field(
            self._text,
            "192.168.1.5:8080",
            changed=self._typed,
            entered=self._enter,
            longest=_LONGEST_ADDRESS,
        )
        field.input.focus = True
        parts = [
            Button(part, partial(field.input.insert_text, part), size=17, grow=2 + len(part) / 3)
            for part in _PARTS
        ]
        ok = Button(say("OK"), self._enter, look.GREEN, w=96)
        return Column(Row(field, ok, h=56), Row(*parts, h=52, gap=5), Keys(field, capitals=False))

    def _typed(self, text: str) -> None:
        self._text = text.strip()

    def _enter(self) -> None:
        self.app.attempt(self._connect)

    def _connect(self) -> None:
        if not self._text:
            raise InputError(say("Start the camera app on the phone, and type the address that it shows."))
        url = self._text if streams.is_url(self._text) else f"http://{self._text}"
        if self._old:
            saved_cameras.forget_camera(self.app, self._old)
        saved_cameras.choose_camera(self.app, url, streams.shown(url), self._old.rig if self._old else None)
        self.finish(self._changed)

    def _remove(self) -> None:
        assert self._old
        saved_cameras.forget_camera(self.app, self._old)
        self.finish(self._changed)
