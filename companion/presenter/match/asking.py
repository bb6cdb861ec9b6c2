"""Entering a toy, a card or a choice, in as few taps as may be."""

import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial

from companion.collection import Memory
from companion.common.logs import passing_over
from companion.common.messages import Message, Words, counted, say, sentence, sentences
from companion.live import asks
from companion.live.asks import Ask
from companion.live.session import Job
from companion.presenter.coach.lessons import WHAT_ATTRIBUTE, WHAT_TEXT, WHERE_COLOUR, Lesson
from companion.presenter.match.card_search import CardFinder, card_tile
from companion.presenter.match.entering import Entering
from companion.presenter.match.moves import Moves
from companion.presenter.match.photos import readable
from companion.presenter.match.plays import offer_plays
from companion.presenter.match.views import AskPart, FieldPart, KeyKind, Typed
from companion.presenter.offers import Action, Item, Offers, item
from companion.presenter.pieces import KIND_NAMES
from companion.presenter.printed_numbers import BONUS, BOOST, G_POWER, HSP, Printed, ask_printed, queried
from companion.presenter.toy_form import attribute_keys
from companion.presenter.views import Control, Tone
from companion.referee.wording import whose_card
from companion.rules import Bakugan, GateCard, RuleSet
from companion.rules.effects.picking import fought_over
from companion.rules.effects.unknown_text import Does, Wins
from companion.rules.pieces import METALS, UNREAD, called
from companion.rules.state import Choice, Print
from companion.store import StoreError
from vision.recognition.scanning.text import can_read

_MOST_CARDS, _MOST_TOYS = 4, 5
_DOES = {
    Does.DOUBLES: "star",
    Does.LOWEST: "turn",
    Does.ADDS: "plus",
    Does.OTHER: "ask",
    Does.NOTHING: "close",
}


def _printed(ask: Ask) -> Printed | None:
    """The kind of number that is wanted, if one is."""
    if not (choice := ask.choice):
        return HSP if ask.game.rules.counts_hsp else None
    if choice.offered:
        return None
    if choice.about is Print.ADDS:
        return replace(BOOST, lesson=WHAT_TEXT)
    return G_POWER if choice.toy else BONUS if choice.column else BOOST


class Asking:
    """`do` is given the job that an answer is."""

    def __init__(self, moves: Moves, ask: Ask, entering: Entering, do: Callable[[Job], object]) -> None:
        self._moves, self._ask, self._entering, self._do = moves, ask, entering, do
        self._printed, self._cards, self._toys = _printed(ask), list[GateCard](), list[Bakugan]()
        choice = ask.choice
        self._attribute = (choice and (choice.column or (choice.toy and choice.toy.colour))) or ""
        self._searches = ask.is_printed and moves.viewer.runs_the_game
        with passing_over(StoreError):
            memory, gate = Memory(moves.match.store), ask.shown.gate(ask.gate)
            if gate and self._searches:
                before = memory.laid_before(ask.game.seats[gate.laid_by].name)
                self._cards = asks.likely_cards(ask, memory.known_cards(), before)
            elif choice and choice.toy and moves.viewer.runs_the_game:
                self._toys = asks.likely_toys(ask, memory.known_toys())
        # A card that is picked brings its whole text, which the big choices can only sum up.
        self._cards_first = bool(self._cards and choice and choice.about is Print.TEXT)

    def part(self, offers: Offers, field: FieldPart | None) -> AskPart:
        ask, moves, printed = self._ask, self._moves, self._printed
        kind, keys = self._keys(offers)
        typed = None
        if printed:
            most = printed.likely[1] if printed is G_POWER else None
            typed = Typed(offers.entry("ask/typed", int, self._typed), printed.likely[0] < 0, most)
        close = partial(self._entering.put_off, ask.subject)
        return AskPart(
            f"{ask.subject.topic}/{ask.subject.step}/{zlib.crc32(repr(ask.subject).encode()):x}",
            ask.gate,
            self._title,
            self._below,
            self._attribute,
            kind,
            tuple(keys),
            typed,
            tuple(self._toy(offers, n, toy) for n, toy in enumerate(self._toys[:_MOST_TOYS])),
            tuple(
                card_tile(offers, n, card, partial(self._name, card), moves.match.photos.of(card))
                for n, card in enumerate(self._cards[:_MOST_CARDS])
            ),
            self._caption,
            self._cards_first,
            self._ways(offers),
            offers("ask/later", "", close, icon="close", name=say("Not now")),
            offers.picture(readable(moves.match.state.faces.get(ask.gate or ""))),
            self._lesson,
            field,
            tuple(self._play_first(offers, seat) for seat in range(len(moves.game.seats))),
        )

    @property
    def _title(self) -> Message:
        ask, game = self._ask, self._ask.game
        if not (choice := ask.choice):
            return (
                say("What HSP is printed on the card?")
                if game.rules.counts_hsp
                else say("What colour is the card?")
            )
        if self._cards_first:
            return say("Is it one of these cards?")
        if choice.about is Print.DOUBLES:
            species = ask.card.doubles if ask.card else UNREAD
            whose = say("Whose bonus does it double?")
            return whose if species == UNREAD else say("Which of them is a {species}?", species=species)
        if choice.toy or choice.about or not choice.offered:
            return choice.asks
        return say("{player}: {question}", player=game.seats[choice.seat].name, question=choice.asks)

    @property
    def _below(self) -> Words:
        ask, battle, reads = self._ask, self._ask.game.battle, self._moves.match.watching and can_read()
        if ask.gate:
            hold = say("Hold the card up to the camera") if reads and ask.is_printed else ""
            return sentences((sentence(whose_card(ask.shown, ask.gate)), hold))
        where = say("In the battle on card {gate}.", gate=battle.gate) if battle and ask.question else ""
        return sentences(
            (where, say("Tap it, or hold the open toy up to the camera") if reads and ask.is_g else "")
        )

    @property
    def _caption(self) -> Words:
        if self._cards_first:
            return say("If not, what does its text do?")
        more = len(self._cards) - _MOST_CARDS
        fit = counted("{count} more fits so far.", "{count} more fit so far.", more) if more > 0 else ""
        return sentences((say("Or is it one of these?"), fit)) if self._cards or self._toys else ""

    @property
    def _lesson(self) -> Lesson | None:
        """Where to look for what is asked."""
        choice = self._ask.choice
        if self._printed:
            return self._printed.lesson
        if choice and choice.toy:
            return WHAT_ATTRIBUTE
        return WHERE_COLOUR if not choice else WHAT_TEXT if choice.about else None

    def _keys(self, offers: Offers) -> tuple[KeyKind, Iterable[Control]]:
        ask, choice = self._ask, self._ask.choice
        if self._printed:
            return self._numbers(offers)
        if not choice:
            keys = [
                offers(
                    f"colour/{kind}",
                    KIND_NAMES[kind],
                    partial(self._name, asks.by_mark(ask, kind=kind)),
                    tone=kind,
                )
                for kind in METALS
            ]
            if ask.game.rules is not RuleSet.THREE_GATES:
                keys.append(offers("colour/other", say("Another"), partial(self._name, asks.by_mark(ask))))
            return KeyKind.COLOURS, keys
        if choice.toy:
            return KeyKind.ATTRIBUTES, attribute_keys(offers, lambda each: self._answer(each.title()))
        if choice.about:
            return KeyKind.TEXT, offers.all(self._about_text(choice))
        return KeyKind.OPTIONS, (
            offers(f"option/{each.id}", each.label, partial(self._answer, each.id), badge=each.badge or "")
            for each in choice.offered
        )

    def _numbers(self, offers: Offers) -> tuple[KeyKind, Iterable[Control]]:
        """Round numbers, with the camera's guess in gold. A G is its hundreds, and then the number itself."""
        ask, chosen = self._ask, self._entering.hundreds

        def keys(numbers: range, hint: int | None = None) -> Iterator[Control]:
            for n in numbers:
                tone = Tone.MAIN if n == hint else Tone.STOP if n < 0 else Tone.PLAIN
                label = str(n).replace("-", "\N{MINUS SIGN}")
                yield offers(f"number/{n}", label, partial(self._give, n), tone=tone, name=str(n))

        if self._printed is HSP:
            return KeyKind.HSP, keys(range(0, 600, 50), ask.read_card.hsp or None if ask.read_card else None)
        if self._printed is not G_POWER:
            return KeyKind.BONUS, keys(range(-100, 300, 10), ask.hint)
        if (start := chosen.get(ask.subject)) is not None:
            return KeyKind.TENS, keys(range(start, start + 100, 10))
        least, most = G_POWER.likely
        return KeyKind.HUNDREDS, (
            offers(
                f"hundreds/{n}",
                say("{hundreds}s", hundreds=n),
                partial(chosen.update, {ask.subject: n}),
                tone=Tone.PLAY,
            )
            for n in range(least, most + 1, 100)
        )

    def _about_text(self, choice: Choice) -> list[Item]:
        ask, game, labels = self._ask, self._ask.game, {each.id: each.label for each in choice.offered}
        if choice.about is Print.TEXT:
            return [
                item(f"option/{e}", labels[e], partial(self._answer, e), icon=icon)
                for e, icon in _DOES.items()
            ]

        def fighter(side: int, action: Action) -> Item:
            seat, toy = game.fighter(side).seat, game.fighter(side).bakugan
            looks = {"tone": self._moves.tone(seat), "badge": toy.colour or "", "note": called(toy.label)}
            return item(f"fighter/{side}", game.seats[seat].name, action, **looks)

        if choice.about is Print.WINNER:
            note, totals = say("after any \N{PLUS-MINUS SIGN}G"), partial(self._answer, Wins.TOTALS)
            fighters = (fighter(n, partial(self._answer, e)) for n, e in enumerate([Wins.FIRST, Wins.SECOND]))
            return [*fighters, item("fighter/totals", labels[Wins.TOTALS], totals, note=note)]
        return [
            *(fighter(side, partial(self._do, asks.doubled(ask, [side]))) for side in (0, 1)),
            item("fighter/both", say("Both"), partial(self._do, asks.doubled(ask, [0, 1]))),
            item("fighter/neither", say("Neither"), partial(self._do, asks.doubled(ask, []))),
        ]

    def _toy(self, offers: Offers, number: int, toy: Bakugan) -> Control:
        return offers(
            f"known/{number}",
            toy.attribute.title() if toy.nameless else toy.name,
            partial(self._do, asks.known_toy(self._ask, toy)),
            tone=Tone.QUIET,
            badge=toy.attribute,
            note=f"{toy.g} G",
            name=say("Known {toy}", toy=toy.label),
        )

    def _ways(self, offers: Offers) -> tuple[Control | None, ...]:
        ask, printed, chosen = self._ask, self._printed, self._entering.hundreds
        back = partial(chosen.pop, ask.subject) if ask.subject in chosen else None
        in_decks = [card for seat in ask.game.seats for card in seat.unseen]
        find = partial(CardFinder, self._moves, GateCard, self._name, in_decks) if self._searches else None
        pad = printed and partial(
            ask_printed, self._moves.screen, self._title, printed, self._give, self._attribute
        )
        return (
            offers("ask/back", say("Back"), back, icon="back") if back else None,
            offers("ask/find", say("Find it"), find, icon="search") if find else None,
            offers("ask/other", say("Another number"), pad, icon="pencil") if pad else None,
        )

    def _play_first(self, offers: Offers, seat: int) -> Control | None:
        """Some cards are played before the gate is turned over."""
        moves, game = self._moves, self._moves.game
        fighting = game.battle and game.battle.side_of(seat) is not None and moves.viewer.acts_for(seat)
        if not fighting or game.choice or fought_over(game) or game.rules.counts_hsp:
            return None
        name = say("{player} plays first", player=game.seats[seat].name)
        return offers(
            f"play/{seat}", "", partial(offer_plays, moves, seat), tone=Tone.PLAY, icon="cards", name=name
        )

    def _typed(self, number: int) -> None:
        assert self._printed
        queried(self._moves.screen, self._printed, number, partial(self._give, number))

    def _give(self, number: int) -> None:
        if self._ask.choice:
            self._answer(str(number))
        else:
            self._name(asks.by_mark(self._ask, hsp=number))

    def _answer(self, option: str) -> None:
        self._do(asks.answer(self._ask, str(option)))

    def _name(self, card: GateCard) -> None:
        self._do(asks.name_card(self._ask, card))
