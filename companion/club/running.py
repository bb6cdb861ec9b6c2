"""All that can happen in a night. Each gives a new night with its pairings drawn, or raises ClubError."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Protocol

from companion.club import knockout, round_robin
from companion.club.night import (
    FEWEST_PLAYERS,
    LONGEST_ROUND_MINUTES,
    MOST_PLAYERS,
    ClubError,
    GameResult,
    Kind,
    Night,
    Pairing,
    Place,
    RoundClock,
)
from companion.common.messages import translatable
from companion.rules.pieces import plain


class Format(Protocol):
    """What round_robin.py and knockout.py both have."""

    @property
    def TIE_BREAKS(self) -> Sequence[str]: ...  # noqa: N802
    def admit(self, night: Night, name: str) -> Night: ...
    def draw(self, night: Night) -> Night: ...
    def round_name(self, night: Night, number: int) -> str: ...
    def byes(self, night: Night) -> list[str]: ...
    def places(self, night: Night) -> list[Place]: ...


FORMATS: dict[Kind, Format] = {Kind.ROUND_ROBIN: round_robin, Kind.KNOCKOUT: knockout}


def places(night: Night) -> list[Place]:
    """The standings, best first."""
    return FORMATS[night.kind].places(night)


def byes(night: Night) -> list[str]:
    return FORMATS[night.kind].byes(night)


def round_name(night: Night, number: int | None = None) -> str:
    return FORMATS[night.kind].round_name(night, number or night.round)


def drawn(night: Night) -> Night:
    """It depends on nothing else, so that a reader of the store sees what the next writer will keep."""
    if night.ended:
        return night
    night = FORMATS[night.kind].draw(night)
    # A late arrival may add a round to a knockout, so there the clock's round is counted from the final.
    return night if night.clock.round == _clock_round(night) else with_clock(night, night.clock.minutes)


def _clock_round(night: Night) -> int:
    return night.round - (knockout.rounds(night) if night.kind is Kind.KNOCKOUT else 0)


def check_field(names: Sequence[str]) -> None:
    if not FEWEST_PLAYERS <= len(names) <= MOST_PLAYERS:
        raise ClubError(
            translatable(
                "a club night takes {fewest_players} to {most_players} players, not {count}",
                fewest_players=FEWEST_PLAYERS,
                most_players=MOST_PLAYERS,
                count=len(names),
            )
        )
    for count, name in enumerate(names):
        if plain(name) in map(plain, names[:count]):
            raise ClubError(
                translatable("{name} is named twice; add an initial if they are two people", name=name)
            )


def opened(night: Night, names: Sequence[str]) -> Night:
    """The first named is the top seed."""
    check_field(names)
    for name in names:
        night = FORMATS[night.kind].admit(night, name)
    return drawn(with_clock(night, night.clock.minutes))


def arrived(night: Night, name: str) -> Night:
    """Late, or back after dropping out."""
    _still_on(night)
    if plain(name) in map(plain, night.present):
        raise ClubError(translatable("{name} is in this club night already", name=name))
    if plain(name) in map(plain, night.names):
        back = night.with_entrant(replace(night.entrant(name), left=0))
        return _keeping_games(night, drawn(back), translatable("{name} cannot come back", name=name))
    night = FORMATS[night.kind].admit(night, name)
    if len(night.entrants) > MOST_PLAYERS:
        raise ClubError(
            translatable("a club night takes {most_players} players at most", most_players=MOST_PLAYERS)
        )
    return drawn(night)


def dropped_out(night: Night, name: str) -> Night:
    """Their results stand. From a round robin, one who has played no game goes without a trace."""
    _still_on(night)
    if (entrant := night.entrant(name)).left:
        raise ClubError(translatable("{entrant} has left already", entrant=entrant.name))
    if len(night.present) <= 2:
        raise ClubError(translatable("that would leave nobody to play against; end the night instead"))
    if night.kind is Kind.ROUND_ROBIN and not any(each.played for each in night.games_of(entrant.name)):
        others = tuple(each for each in night.entrants if each is not entrant)
        games = (each for each in night.pairings if entrant.name not in each.players)
        return drawn(replace(night, entrants=others).with_pairings(games))
    return drawn(night.with_entrant(replace(entrant, left=1 + max(each.left for each in night.entrants))))


def decided(night: Night, pairing: Pairing, result: GameResult | None) -> Night:
    """A result, a correction of one, or with None the game is to be played after all."""
    if pairing.walkover:
        raise ClubError(translatable("that is a walkover; to play it, the one who left must come back"))
    if result and not result.winner and night.kind is Kind.KNOCKOUT:
        raise ClubError(translatable("a knockout game needs a winner, so play a draw again"))
    # A typed result outranks the match at this table, and keeps its number so that it counts only once.
    match = pairing.match or pairing.former_match
    linked = (
        replace(pairing, match=match, former_match=None)
        if result
        else replace(pairing, match=None, former_match=match)
    )
    after = night.with_pairing(replace(linked, result=result, after_match=None))
    if night.kind is Kind.KNOCKOUT:
        return _keeping_games(after, _redrawn(after), translatable("that result cannot be changed"))
    later = [each for each in after.pairings if each.round > pairing.round]
    if not result and not any(each.begun or each.former_match for each in later):
        after = after.with_pairings(each for each in after.pairings if each not in later)
    return drawn(after)


def called(night: Night, pairing: Pairing, last_match: int, now: float, table: int = 1) -> Night:
    """They sit down at that table. The round's clock starts with its first game."""
    _still_on(night)
    if pairing.result:
        raise ClubError(
            translatable(
                "{first} and {second} have a result already", first=pairing.first, second=pairing.second
            )
        )
    for before in (each for each in night.open if (each.table or 1) == table):
        after_match = before.after_match if before.match else None
        night = night.with_pairing(replace(before, after_match=after_match, table=None))
    after_match = pairing.after_match if pairing.match else last_match
    night = night.with_pairing(replace(pairing, after_match=after_match, table=table))
    return night if night.clock.ends or night.clock.paused_at is not None else clock_started(night, now)


def with_clock(night: Night, minutes: int) -> Night:
    """Stopped, with the whole time to go."""
    if not 0 <= minutes <= LONGEST_ROUND_MINUTES:
        raise ClubError(
            translatable(
                "a round lasts {longest_round_minutes} minutes at most, or 0 for no clock",
                longest_round_minutes=LONGEST_ROUND_MINUTES,
            )
        )
    return replace(night, clock=RoundClock(minutes))


def clock_started(night: Night, now: float) -> Night:
    return replace(night, clock=night.clock.started(_clock_round(night), now))


def clock_paused(night: Night, now: float) -> Night:
    return replace(night, clock=night.clock.paused(now)) if night.clock.ends else night


def clock_tapped(night: Night, now: float) -> Night:
    if not night.clock.seconds_left(now):
        return with_clock(night, night.clock.minutes)
    return (clock_paused if night.clock.ends else clock_started)(night, now)


def ended(night: Night) -> Night:
    return replace(with_clock(night, night.clock.minutes), ended=not night.over or night.ended)


def reopened(night: Night) -> Night:
    return drawn(replace(night, ended=False))


def _redrawn(night: Night) -> Night:
    return knockout.draw(night) if night.ended else drawn(night)


def _still_on(night: Night) -> None:
    if night.ended:
        raise ClubError(translatable("this club night has been ended; reopen it first"))


def _keeping_games(before: Night, after: Night, refusal: str) -> Night:
    pairs = {each.pair for each in after.pairings}
    for game in before.pairings:
        if game.begun and game.pair not in pairs:
            raise ClubError(
                translatable(
                    "{refusal}, since {first} and {second} have played on; take that game back first",
                    refusal=refusal,
                    first=game.first,
                    second=game.second,
                )
            )
    return after
