"""The camera's page: choose one, see what it sees, and set it up."""

import math
from functools import partial

from kivy.clock import Clock
from kivy.uix.widget import Widget

from calibration import profiles
from calibration.arrays import size_of
from calibration.rig import Rig, RigError
from calibration.white import balanced
from companion.common.errors import InputError
from companion.common.messages import Words, as_sentence, say, sentence
from companion.ui.kit import Button, Column, Gap, Grid, Menu, Page, Panel, Row, Shell, Text, TextSheet, look
from companion.ui.kit.buttons import Action
from companion.ui.rig import saved_cameras
from companion.ui.rig.camera_menu import AddressSheet, offer_cameras
from companion.ui.rig.checkup import CheckupStep
from companion.ui.rig.placing import FromBoard, FromCards, FromCorners
from companion.ui.rig.refining import LensStep, SeatsStep, WhiteStep
from companion.ui.rig.step import Step, StepContext
from companion.ui.serving.phone import AIM, PhoneOpener
from companion.ui.viewfinder import Viewfinder
from companion.web.running import PHONE, can_serve
from vision.sources import Frame, streams

_TICK_S = 1 / 15
_STEPS = ((FromCards, "cards"), (FromCorners, "hand"), (FromBoard, "map"), (CheckupStep, "heart"))
_NO_CAMERA = say("With a camera, Bakuref calls the rolls and knows the cards. Without one, you tap them in.")
_UNPLACED = say(
    "Ready to play! Aim it at the whole field, from high up. The table is found from the first cards."
)
_PLACED = say("Ready to play, if the grid lies flat on the field. If the camera has moved, set it up again.")


class CameraPage(Page):
    def __init__(self, app: Shell) -> None:
        super().__init__(app)
        self.finder: Viewfinder | None = None
        self._step: Step | None = None
        self._shown: Frame | None = None
        self._stage: object = None
        self._phone: PhoneOpener | None = None  # With no finder, its code is shown.

    @property
    def step(self) -> Step | None:
        """What is being done, unless it is only looking."""
        return self._step if type(self._step) is not Step else None

    def enter(self) -> None:
        self._ticking = Clock.schedule_interval(lambda _: self._tick(), _TICK_S)
        self._connect()

    def leave(self) -> None:
        self._ticking.cancel()
        if self.finder:
            self.finder.stop()

    def back(self) -> None:
        self._begin(Step) if self.step else super().back()

    def actions(self) -> list[Widget]:
        camera = None if self.app.source else saved_cameras.chosen_camera(self.app)
        pick = partial(offer_cameras, self.app, self._change_camera)
        words = saved_cameras.name_of(camera) if camera else say("Choose a camera")
        colour = look.SLATE if self.finder or self._phone else look.GOLD
        button = Button(words, pick, colour, icon="camera", name="Choose a camera", w=290)
        return [] if self.step else [button]

    def build(self) -> Widget:
        step = self._step
        self.title = step.title if step and step.title else say("Camera")
        self._hint, self._stage, self._shown = Text("", 21), step and step.stage, None
        self.picture = step.picture() if step else None
        if self._phone and not self.finder:
            return Panel(self._phone.invitation(self.refresh), pad=18)
        side = [self._hint, *(self.step.controls() if self.step else self._menu())]
        self._show()
        picture = self.picture or self._no_picture()
        if look.portrait():
            return Column(picture, Panel(*side, h=420))
        return Row(picture, Panel(*side, w=350))

    def _no_picture(self) -> Widget:
        app, camera = self.app, None if self.app.source else saved_cameras.chosen_camera(self.app)
        offer = None
        if camera and streams.is_url(camera.source):
            edit = partial(app.show, AddressSheet(app, self._change_camera, camera))
            offer = Button(say("Change the address"), edit, icon="pencil", w=380, h=70)
        elif not self.finder and can_serve():
            offer = Button(say("Use a phone"), self._use_phone, look.GOLD, icon="qr", size=30, w=380, h=90)
        return Panel(
            Gap(), Text(say("No picture"), 28, look.DIM, display=True, h=60), offer, Gap(), colour=look.WELL
        )

    def _use_phone(self) -> None:
        saved_cameras.choose_camera(self.app, PHONE, str(saved_cameras.A_PHONE))
        self._change_camera()

    def _menu(self) -> list[Widget]:
        ways = [
            Button(kind.title, partial(self._begin, kind) if self._step else None, icon=icon, size=17)
            for kind, icon in _STEPS
        ]
        more = Button(say("More"), self._more if self._step else None, icon="sliders", h=52)
        return [Grid(ways, 2, row=116, gap=8), more]

    def _more(self) -> None:
        steps = (LensStep, WhiteStep, SeatsStep)
        entries: list[tuple[Words, Action]] = [(kind.title, partial(self._begin, kind)) for kind in steps]
        if not self.app.source:
            entries.append((say("Rig: {stem}", stem=saved_cameras.rig_file(self.app).stem), self._offer_rigs))
        self.app.show(Menu(self.app, say("More"), entries))

    def _offer_rigs(self) -> None:
        def use(name: str) -> None:
            camera = saved_cameras.chosen_camera(self.app)
            assert camera
            saved_cameras.choose_camera(
                self.app, camera.source, camera.label, profiles.profile_path(name).stem
            )
            self._begin(Step)

        entries = [(name, partial(use, name)) for name in profiles.profile_names()]
        new = partial(self.app.show, TextSheet(self.app, say("The new rig's name"), use))
        self.app.show(Menu(self.app, say("Rigs"), [*entries, (say("A new rig"), new)]))

    def _change_camera(self) -> None:
        try:
            self._connect()
        finally:
            self.refresh()

    def _connect(self) -> None:
        if self.finder:
            self.finder.stop()
        self._step = self.finder = self._phone = None
        if isinstance(opener := saved_cameras.camera_opener(self.app), PhoneOpener):
            # Its picture is shown while it is being aimed, too.
            phone, self._phone = opener.phone(), opener
            opener = partial(phone.source, math.inf) if phone.here else None
        self.finder = Viewfinder(opener, self._see) if opener else None

    def _see(self, frame: Frame) -> None:
        if (step := self._step) and size_of(frame.picture) == step.rig.picture:
            try:
                step.see(frame)
            except RigError as error:
                step.hint = as_sentence(error)

    def _begin(self, kind: type[Step]) -> None:
        if not (self.finder and self.finder.frame):  # A phone may leave while a menu is open.
            return
        frame = self.finder.frame
        trouble: Words = ""
        try:
            rig = saved_cameras.chosen_rig(self.app).resized(size_of(frame.picture))
        except InputError as error:
            rig, trouble = Rig(size_of(frame.picture)), as_sentence(error)
        self._step = kind(StepContext(self.app, rig, frame, self._save))
        if self._phone:
            self._phone.phone()  # Tells it of the rig.
        self._step.hint = self._step.hint or trouble or (_PLACED if rig.corners else _UNPLACED)
        self.refresh()

    def _save(self, rig: Rig) -> None:
        saved_cameras.keep_rig(self.app, rig)
        self.app.sounds.play("stand")
        if self.app.page is self:
            self._begin(Step)

    def _tick(self) -> None:
        if (
            self._phone
            and not self.step
            and (phone := self.app.serving.phone)
            and phone.here != bool(self.finder)
        ):
            self._change_camera()
        frame, step = self.finder and self.finder.frame, self._step
        if frame and (not step or size_of(frame.picture) != step.rig.picture):
            self._begin(Step)
        elif step and step.stage != self._stage:
            self.refresh()
        self._show()

    def _show(self) -> None:
        finder, step = self.finder, self._step
        if finder and finder.trouble:
            self._hint.show(
                finder.trouble if streams.is_url(str(finder.trouble)) else sentence(finder.trouble), look.RED
            )
        elif (
            finder
            and self._phone
            and not self.step
            and (phone := self.app.serving.phone)
            and not phone.placed
        ):
            self._hint.show(AIM, look.GOLD)
        else:
            self._hint.show(
                step.hint if step else say("Opening the camera...") if finder else _NO_CAMERA, look.WHITE
            )
        if finder and finder.frame and step and self.picture:
            step.mark(self.picture)
            self.picture.redraw()
            if finder.frame is not self._shown:
                self._shown = finder.frame
                self.picture.show(balanced(self._shown.picture, step.rig.white))
