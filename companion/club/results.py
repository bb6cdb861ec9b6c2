"""A night as plain values, for `--json` and CSV."""

import time
from dataclasses import asdict
from typing import Any

from companion.club import running
from companion.club.night import Night, Pairing, medallists
from companion.club.night_store import Nights
from companion.common.messages import listed, translatable
from companion.history.export import Rows
from companion.history.ledger import local_time
from companion.history.tables import NIGHTS
from companion.store import Store

_SHOWN_FOR_S = 12 * 3600


def tonight(store: Store) -> Night | None:
    """The night that is going on or has just finished. It writes nothing."""
    night = Nights(store).latest() if store.has(NIGHTS) else None
    if not night:
        return None
    last = max([night.started, *(each.result.when for each in night.pairings if each.result)])
    return night if not night.over or time.time() - last < _SHOWN_FOR_S else None


def night_fields(night: Night) -> dict[str, Any]:
    clock = night.clock
    timed = {"running": clock.ends is not None, "seconds_left": round(clock.seconds_left(time.time()))}
    return {
        "night": night.number,
        "title": night.title,
        "started": local_time(night.started).isoformat(),
        "kind": night.kind.value,
        "rules": night.rules.value,
        "over": night.over,
        "round": running.round_name(night),
        "clock": timed if clock.minutes and not night.over else None,
        "to_play": [list(each.players) for each in night.open],
        "byes": running.byes(night),
        "standings": [asdict(each) for each in running.places(night)],
        "games": [dict(zip(_GAME, _game_row(night, each), strict=True)) for each in _decided(night)],
    }


def standing_rows(night: Night) -> Rows:
    lines = [asdict(each) for each in running.places(night)]
    return Rows(tuple(lines[0]), [tuple(each.values()) for each in lines])


_GAME = ("round", "first", "second", "winner", "first_score", "second_score", "how", "match")


def game_rows(night: Night) -> Rows:
    return Rows(_GAME, [_game_row(night, each) for each in _decided(night)])


def _decided(night: Night) -> list[Pairing]:
    return [each for each in night.pairings if each.result]


def _game_row(night: Night, game: Pairing) -> tuple[object, ...]:
    result = game.result
    assert result
    stage, scores = running.round_name(night, game.round), result.scores or (None, None)
    return stage, *game.players, result.winner, *scores, result.how.value, game.match


def result_words(game: Pairing) -> str:
    """Such as "Mia beat Leo, 900 to 400"."""
    if not (result := game.result):
        return f"{game.first} v {game.second}"
    one = result.winner or game.first
    other = game.rival_of(one)
    if game.walkover:
        return f"{one} has a walkover, as {other} left"
    said = f"{one} beat {other}" if result.winner else f"{one} drew with {other}"
    scores = result.scores and (result.scores if one == game.first else result.scores[::-1])
    return f"{said}, {scores[0]} to {scores[1]}" if scores else said


def day(night: Night) -> str:
    started = local_time(night.started)
    return f"{started.day} {started:%B %Y}"


def headline(night: Night) -> str:
    """Who has won it, or else the round."""
    if not night.over:
        return running.round_name(night)
    names = [each.player for each in medallists(running.places(night)) if each.place == 1]
    if len(names) > 2:
        return translatable("{count} players share the night!", count=len(names))
    if not names:
        return translatable("The night is over")
    if len(names) == 1:
        return translatable("{player} wins the night!", player=names[0])
    return translatable("{players} share the night!", players=listed(names))
