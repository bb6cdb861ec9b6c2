"""A night's results as one page to print. It is plain HTML that loads nothing and runs nothing."""

from collections.abc import Iterable, Mapping, Sequence
from html import escape
from itertools import groupby
from pathlib import Path

from companion.club import running
from companion.club.night import Kind, Night, Pairing, Place, medallists
from companion.club.results import day, result_words
from companion.club.roster import Member
from companion.common.exports import export_bytes

_ROWS_MM = 165  # What is left for the table on A4 or Letter, whichever is shorter.
_MEDALS = ("gold", "silver", "copper")
_STYLE = """
@page { margin: 12mm }
* { box-sizing: border-box; print-color-adjust: exact; -webkit-print-color-adjust: exact }
body { width: 186mm; margin: auto; font: 10pt Lato, Arial, sans-serif; color: #14163c }
header { background: #20265e; color: white; padding: 4mm 6mm; border-radius: 4mm }
h1 { margin: 0; color: #ffcb2e; font-size: 22pt; font-style: italic }
h1, .medals b, td, li { white-space: nowrap; overflow: hidden; text-overflow: ellipsis }
.medals { display: flex; gap: 3mm; margin: 4mm 0; text-align: center }
.medals div { flex: 1; min-width: 0; padding: 2mm; border-radius: 3mm }
.medals b { display: block; font-size: 15pt }
.gold { background: #ffcb2e } .silver { background: #ccd4e0 } .copper { background: #eeb088 }
main { display: flex; gap: 5mm; align-items: start; font-size: var(--letters) }
main > * { flex: 1; min-width: 0 }
table { border-collapse: collapse; table-layout: fixed; width: 100%; font-size: inherit }
td, th { height: var(--row); padding: 0; text-align: center; border-bottom: 0.2mm solid #c9cce6 }
.number { width: calc(2 * var(--letters) + 1mm) } .name { text-align: left; padding-left: 1.5mm }
th.name { width: 42mm } .points { font-weight: bold }
.cross { font-size: 0.8em; border-left: 0.2mm solid #c9cce6; text-overflow: clip }
.won { background: #bdf2d2 } .drawn { background: #fff0b8 } .self { background: #20265e }
i { display: inline-block; width: 0.9em; height: 0.9em; margin-right: 0.4em; border-radius: 50% }
h2 { margin: 0.5em 0 0.1em; font-size: 1.1em } ul { margin: 0; padding: 0 }
footer { margin-top: 4mm; font-size: 8pt; color: #414ca8 }
"""


def write_page(path: Path, night: Night, looks: Mapping[str, Member]) -> None:
    lines, knockout = running.places(night), night.kind is Kind.KNOCKOUT
    row = min(_ROWS_MM / (len(lines) + 1), 12)
    state = "" if night.over else f", after {sum(each.played for each in night.pairings)} games"
    about = f"{day(night)}. {night.kind.label}, {night.rules.label}{state}{', ended early' * night.ended}."
    rules = [*running.FORMATS[night.kind].TIE_BREAKS, *([] if knockout else _key(lines))]
    page = f"""<!doctype html>
<html lang="en"><meta charset="utf-8"><title>{escape(night.title)}</title><style>{_STYLE}</style>
<header><h1>{escape(night.title)}</h1>{about}</header>
<section class="medals">{"".join(_medals(night, lines))}</section>
<main style="--row: {row:.1f}mm; --letters: {min(0.58 * row, 3.6 if knockout else 4.2):.1f}mm">
<div>{_table(night, lines, looks)}</div>{f"<div>{''.join(_games(night))}</div>" if knockout else ""}
</main>
<footer>{escape(" ".join(rules))}</footer></html>
"""
    export_bytes(path, page.encode())


def _text(name: str) -> str:
    return f"<bdi>{escape(name)}</bdi>"


def _medals(night: Night, lines: Sequence[Place]) -> Iterable[str]:
    for place, group in groupby(medallists(lines) if night.over else (), key=lambda each: each.place):
        names = ", ".join(_text(each.player) for each in group)
        yield f'<div class="{_MEDALS[place - 1]}">{("1st", "2nd", "3rd")[place - 1]}<b>{names}</b></div>'


def _table(night: Night, lines: Sequence[Place], looks: Mapping[str, Member]) -> str:
    """A round robin's has a column for each rival, in the order of the rows."""
    league = night.kind is Kind.ROUND_ROBIN
    rivals, games = [each.player for each in lines] * league, {each.pair: each for each in night.pairings}
    heads = "".join(f'<th class="number">{head}' for head in (("W", "D", "L", "Pts") if league else "WL"))
    heads += "".join(f'<th class="cross">{_initials(name, len(rivals))}' for name in rivals)
    rows = [f'<tr><th class="number"><th class="name">Player{heads}']
    for each in lines:
        dot = f'<i style="background: #{looks[each.player].hex}"></i>'
        name = f"{dot}{_text(each.player)}{' (left)' * each.left}{'*' * bool(league and each.note)}"
        numbers = f"<td>{each.won}" + f"<td>{each.drawn}" * league + f"<td>{each.lost}"
        numbers += f'<td class="points">{each.points}' * league
        cells = (_cell(each.player, rival, games.get(frozenset((each.player, rival)))) for rival in rivals)
        rows.append(f'<tr><td>{each.place}<td class="name">{name}{numbers}{"".join(cells)}')
    return "<table>\n" + "\n".join(rows) + "\n</table>"


def _initials(name: str, columns: int) -> str:
    return _text(name[: 8 if columns < 7 else 3 if columns < 17 else 1])


def _cell(name: str, rival: str, game: Pairing | None) -> str:
    if not (game and game.result):
        return f'<td class="cross{" self" * (name == rival)}">'
    kind, letter = {name: ("won", "W"), None: ("drawn", "D")}.get(game.winner, ("lost", "L"))
    return f'<td class="cross {kind}">{letter.lower() if game.walkover else letter}'


def _key(lines: Sequence[Place]) -> list[str]:
    parted = "* Ahead of the next player on a tie-break." * any(each.note for each in lines)
    return ["Rivals run across in the order of the rows. Small letters are walkovers.", parted]


def _games(night: Night) -> Iterable[str]:
    for number, games in groupby(night.pairings, key=lambda each: each.round):
        items = "".join(f"<li>{escape(result_words(each))}" for each in games)
        yield f"<h2>{running.round_name(night, number)}</h2><ul>{items}</ul>"
