"""A club night as everyone may see it."""

from collections.abc import Mapping
from dataclasses import dataclass

from companion.club import Member, Night, Pairing, results, running
from companion.club.night import medallists
from companion.common.messages import Words, joined, say, uncapitalised
from companion.history.standings import tally_words
from companion.presenter.sides import PlayerSide


@dataclass(frozen=True)
class GameLine:
    key: str
    stage: Words  # Its own round, since a later one may begin before an earlier has ended.
    first: str
    second: str
    between: Words
    winner: str | None
    table: int | None
    begun: bool


@dataclass(frozen=True)
class StandingLine:
    place: int
    player: str
    medal: bool
    points: int | None  # A knockout has none.
    about: Words  # Their record, and any tie-break; or how far they came.
    out: bool


@dataclass(frozen=True)
class NightBoard:
    title: Words
    headline: Words
    over: bool
    to_play: tuple[GameLine, ...]
    played: tuple[GameLine, ...]  # The latest first.
    resting: tuple[str, ...]
    standings: tuple[StandingLine, ...]
    sides: tuple[PlayerSide, ...]


def night_board(night: Night, looks: Mapping[str, Member]) -> NightBoard:
    played = sorted(
        (each for each in night.pairings if each.result), key=lambda e: (e.result and -e.result.when) or 0
    )
    return NightBoard(
        night.called,
        results.headline(night),
        night.over,
        tuple(game_line(night, each) for each in night.open),
        tuple(game_line(night, each) for each in played),
        tuple(running.byes(night)),
        standing_lines(night),
        tuple(PlayerSide.of(looks[name]) for name in night.names),
    )


def standing_lines(night: Night) -> tuple[StandingLine, ...]:
    places, lines = running.places(night), []
    medals = medallists(places)
    for each in places:
        league = each.points is not None
        words = tally_words(each.won, each.drawn, each.lost) if league else each.note
        more = (say("has left") if each.left else "", uncapitalised(each.note) if league else "")
        medal, out = (
            each in medals and (league or night.over),
            not league and each.lost > 0 and not night.over,
        )
        about = joined((words, *more), "; ")
        lines.append(StandingLine(each.place, each.player, medal, each.points, about, each.left or out))
    return tuple(lines)


def game_line(night: Night, game: Pairing) -> GameLine:
    key = "-".join(str(night.names.index(name)) for name in game.players)
    stage, table = running.round_name(night, game.round), None if game.result else game.table
    return GameLine(key, stage, *game.players, between(game), game.winner, table, game.match is not None)


def between(game: Pairing) -> Words:
    """What goes between the two names."""
    if not game.result:
        return say("playing") if game.match else say("VS")
    if game.result.scores:
        return "{} : {}".format(*game.result.scores)
    if game.walkover:
        return say("walkover")
    return {game.first: say("beat"), None: say("drew with")}.get(game.winner, say("lost to"))
