"""One viewer's match page: it shows the session's latest state, and sends it the taps."""

import logging
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from companion.common.messages import Words, say, sentence, sentences, words_of
from companion.live import jobs
from companion.live.asks import Ask
from companion.live.session import TROUBLE, Job, State
from companion.presenter.base import Presenter
from companion.presenter.board import board_of
from companion.presenter.caller.caller import Caller
from companion.presenter.caller.phrases import Sentence
from companion.presenter.coach.teaching import greet
from companion.presenter.coach.tips import tip
from companion.presenter.headlines import headline
from companion.presenter.match.asking import Asking
from companion.presenter.match.battle import battle_part, others_part
from companion.presenter.match.calls import CallList
from companion.presenter.match.cheers import cheer_for
from companion.presenter.match.ending import afterwards, final_part
from companion.presenter.match.entering import Entering
from companion.presenter.match.feed import Status
from companion.presenter.match.field import field_of, placed
from companion.presenter.match.live_match import LiveMatch
from companion.presenter.match.menu import offer_menu
from companion.presenter.match.moves import Moves
from companion.presenter.match.piles import piles_button
from companion.presenter.match.plays import hand
from companion.presenter.match.questions import question_line
from companion.presenter.match.set_table import arrangement
from companion.presenter.match.tray import Rolling
from companion.presenter.match.views import BarPart, FieldPart, MatchView, NewsLine, QuestionLine, TablePart
from companion.presenter.offers import Item, Offers, item
from companion.presenter.secrecy import TABLE, Role, Viewer
from companion.presenter.views import Command, Hush, Tone
from companion.presenter.waiting import ROLLS, g_missing, waiting_for
from companion.referee.evidence import Subject
from companion.referee.referee import UNSEEN_PART, Referee
from companion.referee.telling import Revision
from companion.rules import Move, Roll, RuleSet
from companion.rules.moves import IllegalMoveError

_log = logging.getLogger(__name__)


class MatchPresenter(Presenter):
    def __init__(
        self, match: LiveMatch, viewer: Viewer = TABLE, more_menu: Callable[[], Sequence[Item]] = tuple
    ) -> None:
        """`more_menu` is what only this kind of screen can do."""
        super().__init__()
        self.match, self.viewer, self._more_menu = match, viewer, more_menu
        self._as_map, self._entering = bool(match.preferences.get("map", False)), Entering()
        self._caller = Caller(match.start, match.state, [side.colour for side in match.sides])
        self._rolling, self._sent = Rolling(self._moves_now()), set[str]()
        match.listeners.append(self._follow)
        self._greeted = match.coached and match.state.game.last_roller is None and viewer.runs_the_game
        if self._greeted:
            greet(self, match.state.game, partial(match.coach, False))

    def close(self) -> None:
        if self._follow in self.match.listeners:
            self.match.listeners.remove(self._follow)

    def next_speech(self) -> Sentence | None:
        """Ask whenever the loudspeaker is free, until there is none."""
        return self._caller.next()

    def statuses(self) -> dict[str, Status]:
        """Of each lamp, by its id. They change with every frame, so they are no part of the view."""
        match, mat = self.match, self.match.equipment.mat
        camera = Status("camera", say("Camera off"), well=False)
        if match.feed:
            camera = Status("pause", say("Paused")) if match.state.paused else match.feed.status
        felt = bool(mat and mat.connected)
        return {
            "unsaved": Status("warning", say("Not saved"), well=False),
            "camera": camera,
            "mat": Status("mat", say("Mat") if felt else say("No mat"), well=felt),
        }

    @property
    def warning(self) -> Words:
        """To go with the news. Like a status, it is no part of the view."""
        return (self.match.feed.status.note or self.match.equipment.caption) if self.match.feed else ""

    def page(self, offers: Offers) -> MatchView:
        match, viewer, moves = self.match, self.viewer, self._moves
        game, watched = moves.game, bool(match.equipment.caption)
        board = board_of(game, viewer)
        view = MatchView(board, match.sides, self._bar(offers), NewsLine(""))
        if not watched and (ask := self._asked()):
            asking = Asking(moves, ask, self._entering, partial(self._answer, ask))
            news = NewsLine(sentences(viewer.news(game, match.said)[-2:]))
            return replace(view, news=news, ask=asking.part(offers, self._field_beside()))
        view = replace(view, question=self._question(offers), others=others_part(offers, moves))
        if game.finished:
            final = final_part(game, [entry.move for entry in match.state.entries], self._doubt())
            buttons = offers.all(afterwards(moves) if viewer.runs_the_game else ())
            return replace(view, final=replace(final, buttons=buttons))
        view = replace(view, news=self._news(offers), hand=hand(offers, moves))
        if board.battle and waiting_for(game).step not in ROLLS:
            return replace(view, battle=battle_part(offers, moves, board.battle))
        seats = tuple(piles_button(offers, moves, seat) for seat in range(len(game.seats)))
        table = TablePart(field_of(offers, self._rolling, as_map=self._as_map), seats)
        acts = not watched and viewer.role is not Role.AUDIENCE
        return replace(view, table=table, tray=self._rolling.tray(offers) if acts else None)

    @property
    def _moves(self) -> Moves:
        return self._rolling.moves

    def _moves_now(self) -> Moves:
        state = self.match.state

        def make(move: Move) -> None:
            assert self.viewer.may_make(state.game, move), move
            job = jobs.tap(move, state.shown)
            self._do(jobs.only_in(state, job) if isinstance(move, Roll) else job)

        return Moves(self, self.viewer, self.match, state.game, make, self._enter)

    def _do(self, job: Job) -> None:
        """Of two who tap at once, the second has not seen what the first did."""
        if all(each in (self, self.match) for each in self.match.waiting):
            self.match.do(job, self)
        else:
            self.toast(sentence(jobs.MOVED_ON))

    def _draw_page(self) -> object:
        """Until the referee has taken a tap, the page stays as it was."""
        return self._view.page if self in self.match.waiting else super()._draw_page()

    def _is_fresh(self, command: Command) -> bool:
        if self not in self.match.waiting or command.id.startswith("sheet/"):
            self._sent = set()
        fresh = command.id not in self._sent
        self._sent.add(command.id)
        return fresh

    def _follow(self, before: State, by: object) -> None:
        state = self.match.state
        try:
            if self._caller.follow(state):
                self.cue(Hush())
        except IllegalMoveError:
            _log.exception("The caller lost track of the game")
        if self._greeted and (not self.match.coached or (isinstance(by, Presenter) and by is not self)):
            self._greeted = False  # They have begun on another screen.
            self.close_first_sheet()
        if state.refusal and by is self:
            self.toast(sentence(state.refusal))
        if not by and _look_of(before) == _look_of(state):
            self.listener()
            return
        if state.game.over and not before.game.over:
            self._entering.not_now = set()
        if cheer := cheer_for(before, state, self.match.sides):
            self.cue(cheer)
        if state.unsaved and not before.unsaved and self.viewer.runs_the_game:
            self._explain_unsaved()
        if state is not before:
            self._rolling = Rolling(self._moves_now())
        self.changed(advanced=state.entries != before.entries)

    def _asked(self) -> Ask | None:
        ask = self._entering.asked(self.match.state, watching=self.match.watching)
        own = ask and ask.choice and not ask.choice.about and self.viewer.sees_choice(ask.choice)
        return ask if own or self.viewer.runs_the_game else None

    def _answer(self, ask: Ask, job: Job) -> None:
        self._entering.answered(ask)
        self._do(job)

    def _enter(self, label: str | None, first: Subject | None = None) -> None:
        self._entering.open(self.match.state, label, first)

    def _field_beside(self) -> FieldPart | None:
        """The camera's picture or the map, where either has anything to show."""
        match, game = self.match, self.match.state.game
        if match.watching and self.viewer.runs_the_game:
            return FieldPart(True, {}, (1, 1))
        return placed(game, match.places) if game.field and not game.battle else None

    def _question(self, offers: Offers) -> QuestionLine | None:
        waiting = [each for each in self.match.state.questions if each.subject not in self._entering.not_now]
        if not (waiting and self.viewer.runs_the_game):
            return None
        question = waiting[-1]
        return question_line(
            offers,
            self._moves,
            question,
            lambda n: self._do(lambda referee: referee.answer(question, n)),
            partial(self._enter, None, question.subject),
            partial(self._entering.put_off, question.subject),
        )

    def _news(self, offers: Offers) -> NewsLine:
        match, state = self.match, self.match.state
        said = self.viewer.news(state.game, match.said)
        level = state.game.power_level if state.game.rules is RuleSet.THREE_GATES else None
        if not (match.coached and self.viewer.runs_the_game):
            return NewsLine(sentences(said[-3:]), power_level=level)
        # The coach speaks for the moves, so only what puts them right is added to its sentence.
        said = [each for each in said if each is TROUBLE or isinstance(getattr(each, "kind", None), Revision)]
        skip = offers("skip-coach", say("Skip"), partial(match.coach, False), name=say("Skip the coach"))
        lesson = tip(state.game, watched=match.watching, turned=state.turned_over)
        return NewsLine(sentences(said[-3:]), lesson, skip, level)

    def _doubt(self) -> Words:
        state = self.match.state
        if not (state.in_doubt and state.questions):
            return UNSEEN_PART if state.in_doubt else ""
        if not self.viewer.runs_the_game:
            return say("This score rests on a guess")
        return say("This score rests on a guess: {question}", question=state.questions[-1].text)

    def _bar(self, offers: Offers) -> BarPart:
        match, state = self.match, self.match.state
        step, seats = waiting_for(state.game)
        warning = bool(state.view_trouble) and not state.game.finished
        tone = Tone.MAIN if warning else match.sides[seats[0]].tone if step in ROLLS else Tone.PLAIN
        menu = offers("menu", "", self._offer_menu, icon="menu", name=say("Menu"))
        runs = self.viewer.runs_the_game
        lamps, buttons = (offers.all(self._lamps()), offers.all(self._buttons())) if runs else ((), ())
        return BarPart(_headline(state, self.viewer), tone, menu, lamps, buttons, warning)

    def _lamps(self) -> Iterator[Item]:
        match = self.match
        if match.state.unsaved:
            yield item("unsaved", "", self._explain_unsaved, name=say("Not saved"))
        if match.equipment.camera:
            yield item(
                "camera",
                "",
                self._offer_menu if match.watching else match.restart_sensors,
                name=say("Camera"),
            )
        if mat := match.equipment.mat:
            yield item("mat", "", lambda: self.toast(mat.status), name=say("Mat"))

    def _buttons(self) -> Iterator[Item]:
        state = self.match.state
        if self.match.feed:
            pause = partial(self._do, jobs.pause(not state.paused))
            if state.paused:
                yield item("pause", "", pause, icon="play", name=say("Go on"), tone=Tone.MAIN, lit=True)
            else:
                yield item("pause", "", pause, icon="pause", name=say("Pause"))
        calls = partial(CallList, self._moves, state.entries, self._do) if state.entries else None
        yield item("wrong", say("Wrong?"), calls, name=say("That call was wrong"))
        yield item(
            "undo", "", partial(self._undo, state) if state.entries else None, icon="undo", name=say("Undo")
        )
        redo = partial(self._do, Referee.redo) if state.can_redo else None
        yield item("redo", "", redo, icon="redo", name=say("Redo"))

    def _undo(self, state: State) -> None:
        self._entering.put_off(None)
        self._do(jobs.only_in(state, Referee.undo))

    def _offer_menu(self) -> None:
        more, runs = [], self.viewer.runs_the_game
        if runs and self.match.watching:
            label = say("Show the picture") if self._as_map else say("Show the map")
            more.append(item("map", label, self._swap_view, icon="map"))
        if runs and any(each.subject in self._entering.not_now for each in self.match.state.questions):
            more.append(
                item(
                    "questions", say("Show the questions"), partial(self._entering.put_off, None), icon="ask"
                )
            )
        if runs and self.match.equipment.log:
            more += [*self.match.equipment.more_menu(self), *self._more_menu()]
        offer_menu(self._moves, self._arrange, more)

    def _arrange(self) -> None:
        follow = partial(self._do, Referee.follow_table) if self.match.watching else None
        self.show(say("Set the table"), lambda offers: arrangement(offers, self._moves, follow))

    def _swap_view(self) -> None:
        self._as_map = not self._as_map
        self.match.preferences.set("map", self._as_map)

    def _explain_unsaved(self) -> None:
        if unsaved := self.match.state.unsaved:
            text = say("{cause}. Play on: every move is saved as soon as it can be.", cause=words_of(unsaved))
            self.notice(say("This game is not being saved"), text)


def _headline(state: State, viewer: Viewer) -> Words:
    game = state.game
    if game.finished:
        return game.rules.called
    if state.view_trouble:
        return state.view_trouble
    if game.choice:
        return (
            say("Battle!")
            if game.battle
            else say("{player} chooses", player=game.seats[game.choice.seat].name)
        )
    if game.over:
        return say("Show the cards that you won face down")
    if g_missing(game):
        return say("Battle! Type each Bakugan's G")
    if game.battle and not game.gate(game.battle.gate).card and state.turned_over:
        return say("Battle! Reading the card") if state.is_reading else say("Battle! Which card is that?")
    return headline(game, viewer)


def _look_of(state: State) -> tuple[object, ...]:
    marks = state.in_doubt, state.can_redo, state.paused, bool(state.unsaved), state.is_reading
    return state.entries, state.questions, state.view_trouble, [*map(id, state.faces.values())], marks
