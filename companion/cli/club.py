"""`bakuref club`. Whatever changes the night goes on to show it."""

import time
from argparse import Namespace
from collections.abc import Callable, Iterator

from companion.cli.output import ending_in, refuse_unused, show, warn
from companion.club import ClubError, Kind, Night, Nights, Pairing, Roster, results, running
from companion.club.night import RoundClock
from companion.club.printing import write_page
from companion.common.exports import export_bytes
from companion.common.files import json_bytes
from companion.history.export import write_csv
from companion.match_file import match_fields
from companion.presenter.setup.lineup import LineUp
from companion.rules import RuleSet
from companion.store import Store


def run(options: Namespace) -> None:
    with Store.open_to_read() if options.task in ("list", "show", "export") else Store.open() as store:
        nights = Nights(store)
        if options.task == "list":
            _list(nights, options)
        elif options.task == "new":
            _show(_begin(store, options), options)
        else:
            night = nights.night(options.night) if getattr(options, "night", None) else nights.latest()
            if not night:
                raise ClubError("there has been no club night; begin one with `bakuref club new`")
            if changed := _TASKS[options.task](store, night, options):
                _show(changed, options)


def _list(nights: Nights, options: Namespace) -> None:
    if not (numbers := nights.numbers()):
        warn(["there has been no club night"])
    for night in map(nights.night, numbers):
        line = f"{night.number:3}  {results.day(night)}  {night.title}: {results.headline(night)}"
        show(options.json, results.night_fields(night), [line])


def _begin(store: Store, options: Namespace) -> Night:
    kind = Kind.KNOCKOUT if options.knockout else Kind.ROUND_ROBIN
    plan = Night(kind, RuleSet(options.rules), clock=RoundClock(options.minutes), title=options.title)
    # A list is often typed with commas.
    return Roster(store).begin_night(plan, [name.rstrip(",") for name in options.names if name != ","])


def _show(night: Night, options: Namespace) -> None:
    show(options.json, results.night_fields(night), _lines(night))


def _lines(night: Night) -> Iterator[str]:
    yield f"{night.title}, {results.day(night)}: {night.kind.label}, {night.rules.label}"
    yield "       W  D  L" + " Pts" * (night.kind is Kind.ROUND_ROBIN)
    for each in running.places(night):
        points = "" if each.points is None else f"{each.points:4}"
        notes = "".join(f" ({note.lower()})" for note in ("left" * each.left, each.note) if note)
        yield f"{each.place:4} {each.won:3}{each.drawn:3}{each.lost:3}{points}  {each.player}{notes}"
    yield ""
    yield results.headline(night)
    for game in night.pairings:
        if game.round == night.round or game in night.open:
            yield f"  {results.result_words(game)}"
    if byes := running.byes(night):
        yield f"  Bye: {', '.join(byes)}"
    if night.clock.minutes and not night.over:
        state = "" if night.clock.ends else " (stopped)"
        yield f"  Clock: {night.clock.face(time.time())}{state}"
    if night.over:
        yield from ("", *running.FORMATS[night.kind].TIE_BREAKS)


def _result(store: Store, night: Night, options: Namespace) -> Night:
    scores = (options.scores[0], options.scores[1]) if options.scores else None
    before = night.pairing(options.winner, options.loser)
    after = Nights(store).enter_result(night.number, options.winner, options.loser, scores, draw=options.draw)
    if before.result:
        warn([f"this replaces: {results.result_words(before)}"])
    if scores and not options.draw and scores[0] < scores[1]:
        warn([f"{options.winner} wins with the lower score; if that is a slip, enter the result again"])
    return after


def _next(store: Store, night: Night, options: Namespace) -> None:
    game = _wanted(night, options.names)
    with store.writing():
        Nights(store).call(night.number, *game.players)
        if options.out:
            start = LineUp.of(store, night.rules, game.players).start()
            export_bytes(ending_in(options.out, ".json"), json_bytes(match_fields(start)))
    said = f"{game.first} rolls first against {game.second}. Their next match in the app counts."
    show(options.json, {"first": game.first, "second": game.second}, [said])


def _wanted(night: Night, names: list[str]) -> Pairing:
    wanted = {night.entrant(name).name for name in names}
    game = next((each for each in night.open if wanted <= each.pair), None) if names else night.next_up
    if not game:
        raise ClubError(f"there is no game to play now{' for ' if names else ''}{' and '.join(names)}")
    return game


def _clock(store: Store, night: Night, options: Namespace) -> Night:
    if options.order == "off":
        refuse_unused(options, "minutes", "with a clock that is turned off")

    def obey(night: Night) -> Night:
        if options.order == "off":
            return running.with_clock(night, 0)
        if not (minutes := options.minutes or night.clock.minutes):
            raise ClubError("this night has no clock; give one with --minutes")
        if options.minutes or options.order == "reset":
            night = running.with_clock(night, minutes)
        if options.order == "reset":
            return night
        return (running.clock_started if options.order == "start" else running.clock_paused)(
            night, time.time()
        )

    return Nights(store).change(night.number, obey)


def _delete(store: Store, night: Night, options: Namespace) -> None:
    Nights(store).delete(night.number)
    show(options.json, {"deleted": night.number}, [f"Deleted {night.title} of {results.day(night)}."])


def _export(store: Store, night: Night, options: Namespace) -> None:
    if ending_in(options.file, ".html", ".csv").suffix.lower() == ".html":
        refuse_unused(options, "games", "with a page to print, which has both the games and the standings")
        write_page(options.file, night, Roster(store).looks(night.names))
    else:
        write_csv(options.file, (results.game_rows if options.games else results.standing_rows)(night))
    show(options.json, {"file": str(options.file)}, [f"Wrote {options.file}."])


_TASKS: dict[str, Callable[[Store, Night, Namespace], Night | None]] = {
    "show": lambda _, night, __: night,
    "join": lambda store, night, options: Roster(store).join_night(night.number, options.name),
    "leave": lambda store, night, options: Nights(store).drop_out(night.number, options.name),
    "next": _next,
    "result": _result,
    "undo": lambda store, night, options: Nights(store).take_back(night.number, *options.names),
    "clock": _clock,
    "end": lambda store, night, _: Nights(store).change(night.number, running.ended),
    "reopen": lambda store, night, _: Nights(store).change(night.number, running.reopened),
    "delete": _delete,
    "export": _export,
}
