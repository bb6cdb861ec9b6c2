"""The page that a match is played on. It shows the session's latest state, and sends it the taps."""

from collections.abc import Sequence
from concurrent.futures import Future
from functools import partial

from kivy.clock import Clock
from kivy.core.window import Window
from kivy.uix.widget import Widget

from companion.collection import Memory
from companion.common.logs import passing_over
from companion.history.report import write_report
from companion.live import asks, jobs
from companion.live.asks import Ask
from companion.live.game_recording import Recorder
from companion.live.session import Job, Session, State
from companion.referee.evidence import Subject
from companion.referee.hypothesis import Hypothesis
from companion.referee.referee import UNSEEN_PART, Referee
from companion.referee.wording import Question
from companion.rules import Bakugan, GateCard, Move, Roll
from companion.rules.flow.rolling import shooter
from companion.rules.sums import Line
from companion.store import StoreError
from companion.ui.art import Confetti
from companion.ui.club.clock import ClockFace
from companion.ui.coach.sheets import explain, opening_lessons, skip_coach
from companion.ui.coach.tips import tip
from companion.ui.files import save_file
from companion.ui.kit import (
    Column,
    Confirm,
    Menu,
    MenuEntry,
    Notice,
    Page,
    Row,
    Shell,
    Stack,
    Text,
    look,
)
from companion.ui.kit.buttons import Action
from companion.ui.match.asking import Asked, AskPanel
from companion.ui.match.battle import battle_screen
from companion.ui.match.beside import with_panel
from companion.ui.match.calls import CallsSheet
from companion.ui.match.controls import Controls
from companion.ui.match.ending import offer_to_end
from companion.ui.match.entering import Entering
from companion.ui.match.equipment import Equipment
from companion.ui.match.fanfare import Cheer, Splash, cheer_for
from companion.ui.match.feed import Feed, Status
from companion.ui.match.field import FieldMap, Plan
from companion.ui.match.final import final_screen
from companion.ui.match.live_picture import LivePicture
from companion.ui.match.news import News, news_height, others_button
from companion.ui.match.photos import Photos
from companion.ui.match.piles import PilesSheet
from companion.ui.match.places import Places
from companion.ui.match.questions import OpenQuestion, question_line
from companion.ui.match.replay import ReplaySheet
from companion.ui.match.set_table import ArrangeSheet
from companion.ui.match.sides import Sides
from companion.ui.match.speaker import Speaker
from companion.ui.match.table import round_the_field
from companion.ui.match.top_bar import BarActions, Lamp, mat_lamp, top_bar
from companion.ui.match.touch_map import touch_map
from companion.ui.match.toy_form import offer_to_amend
from companion.ui.match.tray import Tray
from companion.ui.settings import SettingsSheet, lies_flat
from companion.ui.words import sentence, without_sums
from vision.recognition.scanning.text import can_read

_PICTURE_S = 1 / 30
_UNSAVED = Status("warning", "Not saved", well=False)
_REPORT = (
    "Put the call right first. This saves a file with the players' names, what the camera called, your "
    "corrections and the log, but no picture. Only you can send it anywhere."
)


class MatchPage(Page):
    def __init__(self, app: Shell, equipment: Equipment) -> None:
        super().__init__(app)
        self._equipment = equipment
        self.feed: Feed | None = None
        self._recorder: Recorder | None = None
        start, self._coached = equipment.referee.start, equipment.coached
        self.sides, self._photos = Sides(app.store, [seat.name for seat in start.seats]), Photos(app.store)
        self._places = Places.kept(app.preferences, start, equipment.log.number if equipment.log else None)
        self._map = bool(app.preferences.get("map", False))
        self._live: LivePicture | None = None
        self._lamps: list[Lamp] = []
        self._news: News | None = None
        self._counted: Sequence[Sequence[Line]] = ((), ())
        self._cheer: Cheer | None = None
        self._entering = Entering()
        self._panel: AskPanel | None = None

    @property
    def _watching(self) -> bool:
        return bool(self.feed and self.feed.watching)

    def enter(self) -> None:
        self._camera = self._equipment.camera()
        self._session = Session(
            self._equipment.referee, self._equipment.log, lambda: self._send(lambda _: ())
        )
        self.state = state = self._session.state
        self._said: Sequence[str] = without_sums(state.entries[-1].says if state.entries else ())
        self._speaker = Speaker(
            self.app.sounds, self._equipment.referee.start, state, self.sides.colour_names
        )
        self._start_sensors()
        self._do(lambda _: ())  # Saves any opening cards.
        Clock.schedule_once(lambda _: self._greet())
        self._ticking = Clock.schedule_interval(self._tick, _PICTURE_S)
        Window.allow_screensaver = False

    def leave(self) -> None:
        self._ticking.cancel()
        self._speaker.stop()
        self._stop_sensors(self._session.close)
        self._equipment.left(self._session.state.game)
        Window.allow_screensaver = True

    def key(self, name: str) -> bool:
        keys = {"ctrl+z": self._undo, "ctrl+y": self._redo, "ctrl+shift+z": self._redo, "p": self._pause}
        keys.get(name, lambda: None)()
        return name in keys or bool(self._panel and self._panel.key(name))

    def escape(self) -> None:
        if self._panel:
            self._put_off(self._panel.ask.subject)
        else:
            self.back()

    def back(self) -> None:
        """The entries that come and go are last, so that the others keep their places."""
        game, controls, equipment = self.state.game, self._controls(), self._equipment
        coach_me = None if self._coached or game.over else partial(self._coach, True)
        entries: list[MenuEntry] = []

        def offer(words: str, action: Action, icon: str, **options: object) -> None:
            entries.append((words, action, {"icon": icon, **options}))

        offer("How to play", partial(explain, self.app, game, coach_me), "book")
        offer("Settings", lambda: self.app.show(SettingsSheet(self.app)), "sliders")
        kept = "every move is kept" if equipment.log and not self.state.unsaved else ""
        offer("Leave", self._leave, "back", note=kept, colour=look.RED)
        if not game.over:
            offer("End the game", partial(offer_to_end, controls), "flag", note="concede, or count it now")
            offer("Set the table", self._arrange, "cards")
            offer("Correct a Bakugan", partial(offer_to_amend, controls), "pencil", note="its G or attribute")
        if self._camera and not equipment.caption:
            offer("Start the camera" + " again" * self._watching, self._restart_sensors, "camera")
        if self._watching:
            offer("Show the picture" if self._map else "Show the map", self._swap_view, "map")
        if equipment.log and self.state.entries and (self._camera or equipment.mat):
            offer("Report a wrong call", self._offer_report, "save")
        if any(each.subject in self._entering.not_now for each in self.state.questions):
            offer("Show the questions", partial(self._put_off, None), "ask")
        self.app.show(Menu(self.app, game.rules.label, entries))

    def framed(self) -> Widget:
        state, game, flat = self.state, self.state.game, lies_flat(self.app.preferences)
        controls = self._controls()
        self._live = self._news = self._panel = None
        waiting = (each for each in state.questions[::-1] if each.subject not in self._entering.not_now)
        line = next((self._question_line(controls, question) for question in waiting), None)
        foot: list[Widget | None] = []
        if not self._equipment.caption and (ask := self._entering.asked(state, watching=self._watching)):
            body = self._asking(controls, ask)
        elif game.finished:
            body = final_screen(game, self.sides, [entry.move for entry in state.entries], self._doubt())
            foot = [line, Row(*self._equipment.afterwards(game), h=70)]
        elif game.battle and shooter(game) is None:
            body = battle_screen(controls, self._counted, flat)
            foot = [line or self._news_line(controls)]
        else:
            tray, watched = Tray(controls), bool(self._equipment.caption)
            body = round_the_field(game, self.sides, self._field(controls, tray), flat, self._piles_of)
            foot = [line or self._news_line(controls), None if watched else tray]
        self._counted = [each.lines for each in game.sums] if game.sums else ((), ())
        cheer, self._cheer = self._cheer, None
        self._follow_feed()
        return Stack(
            Column(self._bar(), body, *foot, pad=10), Confetti() if cheer and state.decided else None
        )

    def _news_line(self, controls: Controls) -> Widget:
        state = self.state
        said = tip(state.game, watched=self._watching, turned=state.turned_over) if self._coached else None
        self._news = News(controls, self._said, said, partial(self._coach, False))
        splash = Splash(self._cheer) if self._cheer and self._cheer.word else None
        return Stack(self._news, splash, h=news_height())

    def _asking(self, controls: Controls, ask: Ask) -> Widget:
        game, cards, toys = self.state.game, list[GateCard](), list[Bakugan]()
        with passing_over(StoreError):
            memory, gate = Memory(self.app.store), ask.shown.gate(ask.gate)
            laid = memory.laid_before(ask.game.seats[gate.laid_by].name) if gate else []
            cards = asks.likely_cards(ask, memory.known_cards(), laid) if ask.is_printed else []
            toys = [] if gate else memory.known_toys()
        asked = Asked(
            ask,
            self._controls(ask.shown),
            partial(self._answer, ask),
            partial(self._put_off, ask.subject),
            self._entering.typing(ask),
            cards,
            toys,
            self._watching and can_read(),
        )
        self._panel, field = AskPanel(asked), None
        if self._watching:
            field = self._live = LivePicture(game, self.sides, lambda _: None)
        elif game.field and not game.battle:
            field = FieldMap(game, self.sides, Plan.placed(game, self._places))
        news = Text(". ".join(words.rstrip(".!") for words in self._said[-2:]), 17, look.DIM, h=44)
        return with_panel(controls, ask, self._panel, field, news)

    def _answer(self, ask: Ask, job: Job) -> None:
        self._entering.answered(ask)
        self._do(job, redraw=True)

    def _enter(self, label: str | None, first: Subject | None = None) -> None:
        self._entering.open(self.state, label, first)
        self._do(lambda _: (), redraw=True)

    def _question_line(self, controls: Controls, question: Question) -> Widget:
        asked = OpenQuestion(
            question,
            self._controls(question.asked_in),
            lambda n: self._do(lambda referee: referee.answer(question, n)),
            self._replay(question.t, question.text),
            partial(self._put_off, question.subject),
            partial(self._enter, None, question.subject) if question.asked_in else None,
        )
        return Row(others_button(controls), question_line(asked), h=news_height(), gap=8)

    def _greet(self) -> None:
        if self._coached and self.state.game.last_roller is None and self.get_root_window():
            self.app.show(opening_lessons(self.app, self.state.game, partial(self._coach, False)))

    def _coach(self, wanted: bool) -> None:
        self._coached = wanted
        if not wanted:
            skip_coach(self.app, self.state.game.rules)
        self.refresh()

    def _start_sensors(self) -> None:
        equipment, camera = self._equipment, None if self.state.decided else self._camera
        if camera or equipment.mat:
            self._recorder = equipment.recorder(camera) if camera else None
            self.feed = Feed(self._session, camera, equipment.mat, self._send, self._recorder)

    def _stop_sensors(self, then: Action) -> None:
        """`then` must leave the referee idle, since a recording is finished from its moves."""
        feed, recorder, self.feed, self._recorder = self.feed, self._recorder, None, None
        if feed:
            feed.stop()
        then()
        if recorder:
            self.app.attempt(partial(recorder.finish, self._equipment.referee))

    def _restart_sensors(self) -> None:
        self._stop_sensors(lambda: self._session.do(lambda _: ()).result())
        self._start_sensors()
        self.refresh()

    def _send(self, job: Job, waited_for: int = 0, *, redraw: bool = False) -> None:
        """From any thread."""

        def arrive(done: Future[State], _: float) -> None:
            self.app.working -= waited_for
            if self.get_root_window():
                self.app.attempt(lambda: self._show(done.result(), redraw=redraw))

        self._session.do(job).add_done_callback(lambda done: Clock.schedule_once(partial(arrive, done)))

    def _do(self, job: Job, *, redraw: bool = False) -> None:
        self.app.working += 1
        self._send(jobs.at(self.feed.loop.t if self.feed else 0.0, job), 1, redraw=redraw)

    def _show(self, state: State, *, redraw: bool) -> None:
        before, self.state = self.state, state
        self._speaker.follow(state)
        if state.refusal:
            self.app.toast(sentence(state.refusal))
        said = [words for call in state.calls if not call.question for words in call.says]
        said += [state.trouble] if state.trouble else []
        self._said = without_sums(said) or self._said
        if not (said or redraw) and _look_of(before) == _look_of(state):
            return
        if state.game.over and not before.game.over:
            self._entering.not_now = set()
        self._cheer = cheer_for(before, state, self.sides)
        if self._cheer:
            self.app.sounds.play(self._cheer.sound)
        self.refresh()
        if state.game is not before.game:
            for sheet in self.app.sheets:
                if isinstance(sheet, ArrangeSheet):
                    sheet.refresh()
        if state.unsaved and not before.unsaved:
            self._explain_unsaved()

    def _tick(self, _: float) -> None:
        if self._live and not self._watching:
            self.refresh()
        for lamp in self._lamps:
            lamp.follow()
        self._follow_feed()

    def _follow_feed(self) -> None:
        if self.feed and self._news:
            self._news.warn(self.feed.status.note or self._equipment.caption)
        if self.feed and self._live and self.feed.frame:
            self._live.see(self.feed.frame)

    def _controls(self, asked_in: Hypothesis | None = None) -> Controls:
        state, shown = self.state, asked_in or self.state.shown

        def make(move: Move) -> None:
            job = jobs.tap(move, shown)
            self._do(jobs.only_in(state, job) if isinstance(move, Roll) else job)

        self._photos.seen = state.faces
        return Controls(self.app, shown.game, make, self.sides, self._photos, self._enter)

    def _field(self, controls: Controls, tray: Tray) -> Widget:
        game, field = self.state.game, Widget()
        if self._camera and self._watching and not self._map:
            field = self._live = LivePicture(game, self.sides, tray.tapping, self._camera.lessons.point_at)
        elif self._watching and all(gate.label in self.state.places for gate in game.field):
            field = FieldMap(game, self.sides, Plan.seen(game, self.state.places), tray.tapping)
        else:
            field, log = touch_map(controls, self._places, tray.tapping, self.refresh), self._equipment.log
            if log and log.number and not self.state.unsaved:
                self._places.keep(self.app.preferences, log.number)
        return field

    def _status(self) -> Status:
        if not self.feed:
            return Status("camera", "Camera off", well=False)
        return Status("pause", "Paused") if self.state.paused else self.feed.status

    def _bar(self) -> Widget:
        mat, lamps = self._equipment.mat, []
        if self.state.unsaved:
            lamps.append(
                Lamp("Not saved", lambda: _UNSAVED, self._explain_unsaved, worded=not look.portrait())
            )
        if self._camera:
            lamps.append(Lamp("Camera", self._status, self.back if self._watching else self._restart_sensors))
        if mat:
            lamps.append(mat_lamp(mat, lambda: self.app.toast(mat.status)))
        self._lamps = lamps
        actions = BarActions(
            self.back, self._pause if self.feed else None, self._calls, self._undo, self._redo
        )
        clock = self._equipment.clock()
        return top_bar(self.state, self.sides, lamps, actions, clock and ClockFace(clock))

    def _undo(self) -> None:
        self._entering.put_off(None)
        self._do(jobs.only_in(self.state, Referee.undo), redraw=True)

    def _redo(self) -> None:
        self._do(Referee.redo)

    def _pause(self) -> None:
        self._do(jobs.pause(not self.state.paused))

    def _swap_view(self) -> None:
        self._map = not self._map
        self.refresh()
        self.app.preferences.set("map", self._map)

    def _piles_of(self, seat: int) -> Action:
        return lambda: self.app.show(PilesSheet(self._controls(), seat))

    def _arrange(self) -> None:
        follow = partial(self._do, Referee.follow_table) if self._watching else None
        self.app.show(ArrangeSheet(self._controls, follow))

    def _calls(self) -> None:
        entries = self.state.entries

        def correct(number: int, move: Move | None) -> None:
            self._do(jobs.correct(entries[: number + 1], move))

        start = self._equipment.referee.start
        self.app.show(CallsSheet(self._controls(), start, entries, correct, self._replay))

    def _replay(self, t: float, title: str) -> Action | None:
        clip = self.feed.clips.of(t) if self.feed else ()
        return (lambda: self.app.show(ReplaySheet(self.app, title, clip))) if clip else None

    def _explain_unsaved(self) -> None:
        text = f"{self.state.unsaved}. Play on: every move is saved as soon as it can be."
        self.app.show(Notice(self.app, "This game is not being saved", text))

    def _put_off(self, subject: Subject | None) -> None:
        """None brings them all back."""
        self._entering.put_off(subject)
        self.refresh()

    def _leave(self) -> None:
        if self.state.unsaved:
            text = f"{self.state.unsaved}. They are lost if Bakuref is closed before they can be saved."
            self.app.show(Confirm(self.app, "Some moves are not saved", text, "Leave anyway", self.app.home))
        else:
            self.app.home()

    def _doubt(self) -> str:
        if not self.state.in_doubt:
            return ""
        return (
            f"This score rests on a guess: {self.state.questions[-1].text}"
            if self.state.questions
            else UNSEEN_PART
        )

    def _offer_report(self) -> None:
        def save() -> None:
            log, moves = self._equipment.log, [entry.move for entry in self.state.entries]
            assert log
            write = partial(
                write_report, start=self._equipment.referee.start, moves=moves, journal=[*log.journal]
            )
            save_file(self.app, "wrong-call.json", write)

        self.app.show(Confirm(self.app, "Report a wrong call", _REPORT, "Save it", save))


def _look_of(state: State) -> tuple[object, ...]:
    marks = state.in_doubt, state.can_redo, state.paused, bool(state.unsaved), state.is_reading
    return state.entries, state.questions, state.view_trouble, [*map(id, state.faces.values())], marks
