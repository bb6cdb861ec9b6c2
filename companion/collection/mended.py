"""Catalogue cards that were mended after a release, and the step that mends a collection's copies of them."""

from typing import NamedTuple


class Mend(NamedTuple):
    """Each pair is the field as it was released, and as it should be. None is a field left out."""

    number: str
    effect: tuple[str | None, str | None]
    text: tuple[str | None, str | None]


def _while_used(number: str, effect: str, text: str, was: str) -> Mend:
    effects = f"{effect} from now on", f"{effect} while used"
    return Mend(number, effects, (text.format(was), text.format("While it is in your used pile,")))


def _second_roll(number: str, first: str, second: str) -> Mend:
    return _while_used(
        number,
        f"play before roll if rival gates > gates; after roll, if is {first} or {second}, may roll again",
        "Play it before rolling, while behind on gates. "
        f"{{}} your {first.title()} or {second.title()} may roll a second time each turn.",
        "For the rest of the game",
    )


def _highlighted(number: str, winner: str, verb: str, words: str) -> Mend:
    return _while_used(
        number,
        f"play after battle if won and is {winner}; at reveal, may {verb} the highlighted bonus",
        f"Play it when your {winner.title()} has won. {{}} you may {words} the gate's highlighted bonus.",
        "In your later battles",
    )


_A_HAND_UP = "Play it before rolling a Haos. If you battle this turn, the lower {} gets 50 G."
_LOWEST = "The lower total wins the battle."
_OPPOSITE = (
    "While it is in your used pile, your Bakugan count as the opposite attribute: "
    "Pyrus and Aquos, Subterra and Ventus, Haos and Darkus."
)
_UNLISTED = "Only its numbers are listed. Follow any text on your card."

# Part of a released step, so never edited. Later mends get a list and a step of their own.
SINCE_EDITION_1 = (
    _second_roll("25/48e", "aquos", "haos"),
    _second_roll("26/48e", "aquos", "ventus"),
    _second_roll("27/48e", "pyrus", "aquos"),
    _second_roll("28/48e", "aquos", "darkus"),
    _highlighted("45/48b", "darkus", "force", "make your rival use"),
    _highlighted("46/48b", "pyrus", "use", "use"),
    Mend(
        "44/48",
        (
            "play at battle start if is aquos and unused balls + used balls; substitute any ball",
            "play at battle start if is aquos and unused balls; substitute an unused ball",
        ),
        (
            "As a battle starts, replace your Aquos with any Bakugan of yours that is not on the field.",
            "As a battle starts, replace your Aquos with an unused Bakugan.",
        ),
    ),
    Mend(
        "30/48b",
        (
            "play before roll if rolling haos; for each, if lead < 0, add 50",
            "play before roll if rolling haos; for each, add 50 to the lower total",
        ),
        (_A_HAND_UP.format("printed G"), _A_HAND_UP.format("total")),
    ),
    Mend("24/48e", (None, "while won, start as the opposite attribute"), (_OPPOSITE, _OPPOSITE)),
    Mend("17/18h", (None, None), (_UNLISTED, None)),
    Mend("8/18j", (None, None), (_UNLISTED, "Follow any text on your card.")),
    Mend(
        "20/48b",
        ("lowest total wins", "lowest total wins"),
        (
            f"{_LOWEST} Check its bonuses against your card: the list may have copied Blinding Gate's.",
            _LOWEST,
        ),
    ),
)


def mending(mends: tuple[Mend, ...]) -> str:
    """SQL. A copy is mended only if its owner has left its effect alone, and keeps any text of theirs."""
    return "\n".join(map(_statement, mends))


def _statement(mend: Mend) -> str:
    (old_effect, effect), (old_text, text) = (map(_quoted, pair) for pair in (mend.effect, mend.text))
    same_text = f"json_extract(fields, '$.text') IS {old_text}"
    # Players apply a card with no effect by its text, so to change that is to change what it does.
    return f"""
        UPDATE pieces SET fields = json_patch(fields, json_object(
            'effect', {effect},
            'text', CASE WHEN {same_text} THEN {text} ELSE json_extract(fields, '$.text') END
        ))
        WHERE CASE WHEN json_valid(fields) THEN
            ltrim(replace(lower(json_extract(fields, '$.number')), ' ', ''), '#0') = '{mend.number}'
            AND json_extract(fields, '$.effect') IS {old_effect} AND {1 if mend.effect[0] else same_text}
        END;"""


def _quoted(text: str | None) -> str:
    return "NULL" if text is None else "'" + text.replace("'", "''") + "'"
