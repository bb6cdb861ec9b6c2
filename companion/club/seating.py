"""Calling pairs to tables."""

from collections.abc import Mapping
from dataclasses import replace

from companion.club import round_robin, running
from companion.club.night import Kind, Night, Pairing
from companion.rules.pieces import plain


def seated(night: Night, tables: int, playing: Mapping[int, frozenset[str]]) -> Night:
    """Each free table gets the first pair of whom both are free. Nobody is moved who need not be.

    `playing` has the `plain` names in each table's unfinished game, whether or not it is one of the night's.
    """
    free = [table for table in range(1, tables + 1) if table not in playing]
    busy, places = {name for names in playing.values() for name in names}, dict[frozenset[str], int]()

    def place(game: Pairing, table: int | None) -> None:
        names = {*map(plain, game.players)}
        if table and table in free and not names & busy:
            places[game.pair] = table
            free.remove(table)
            busy.update(names)

    for game in (each for each in night.open if each.after_match is not None):
        if at := next((at for at, names in playing.items() if names == {*map(plain, game.players)}), None):
            places[game.pair] = at
    for game in sorted(night.open, key=lambda each: each.match is None):
        place(game, game.table)
    for game in night.open:
        place(game, min(free, default=None))
    while free and night.kind is Kind.ROUND_ROBIN and not night.over:
        if not (ahead := round_robin.paired_ahead(night, [e for e in night.present if plain(e) not in busy])):
            break
        night = night.with_pairings([*night.pairings, ahead])
        place(ahead, free[0])
    games = (each if each.result else replace(each, table=places.get(each.pair)) for each in night.pairings)
    return running.drawn(night.with_pairings(games))
