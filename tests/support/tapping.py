"""Players who make a game's moves by tapping what a screen calls things in English, on any kind of screen."""

from contextlib import contextmanager

from companion import rules
from companion.rules import Attribute, Bakugan, Choose, Lay, Pass, Play, Resolve, Reveal, Roll, Shift, Stay

LONG_NAMES = ("Maximiliana-Wilhelmina [b]X", "空操弾馬くん", "عبد الرحمن", "Александра Петрова")


def toys(*pairs):
    return tuple(Bakugan(f"{name.title()} {g}", Attribute(name), g) for name, g in pairs)


def next_move(chance, game):
    """Unnamed pieces and other decks' cards take other ways through the screens."""
    legal = [
        move
        for move in rules.legal_moves(game)
        if isinstance(getattr(move, "card", ""), str) and not getattr(move, "owner", None)
        if not (isinstance(move, Reveal) and not game.rules.counts_hsp and not game.battle)
        if not (isinstance(move, Lay) and game.battle)
        if not (isinstance(move, Roll) and game.seat_of(move.player) != game.turn)
        if not (isinstance(move, Roll) and move.knock_off and game.rules == "life-gauge")
    ]
    shown = [game.battle.gate] if game.battle else [m.gate for m in legal if isinstance(m, Reveal)][:1]
    if not game.battle and any(isinstance(move, Shift | Stay) for move in legal):
        shown = []  # They share a button with turning a won card over, which can wait.
    legal = [move for move in legal if not isinstance(move, Reveal) or move.gate in shown]
    return chance.choices(legal, [0.2 if getattr(move, "gate", 1) is None else 1 for move in legal])[0]


def _turned(move):
    return move.gate if isinstance(move, Reveal) else ""


class Tapping:
    """It needs `tap`, `targets`, `type`, `number`, `is_on`, `taps`, `match`, `panel` and `asked_gate`."""

    @contextmanager
    def taking(self, most):
        before = self.taps
        yield
        assert self.taps - before <= most

    def play(self, *moves):
        for move in moves:
            expected = rules.apply(self.game, move)
            self._touch(move)
            assert self.game.events == expected.events or isinstance(move, Pass), move

    @property
    def game(self):
        return self.match.state.game

    def give(self, number):
        """On the panel's keys, where it is among them."""
        hundreds = f"{number // 100 * 100}s"
        self.tap(*[hundreds] * (hundreds in self.targets() and not number % 10))
        if str(number) in self.targets():
            self.tap(str(number))
        else:
            self.tap("Another number")
            self.number(number)

    def _touch(self, move):
        while self.panel and not (isinstance(move, Choose) or self.asked_gate == _turned(move)):
            self.tap("Not now")
        if isinstance(move, Choose) and not self.panel:
            self.tap("Answer")
        match move:
            case Lay():
                self.tap(f"{move.player} lays")
            case Roll():
                self._roll(move)
            case Shift() | Stay():
                self.tap(f"Card {move.gate}")
            case Reveal():
                self.tap(
                    *[name for name in (f"Turn over {move.gate}", "Name the card") if name in self.targets()]
                )
                self.name_card(move.card)
            case Play():
                self._open_plays(move.player)
                self.name_card(move.card, "Find a card")
            case Pass():
                self.tap(f"{move.player} passes")
            case Resolve():
                self.tap("Finish")
            case Choose():
                option = self.game.choice.option(move.option)
                self.tap(str(option.label)) if option else self.give(int(move.option))
                self.tap(*["Yes, it is"] * ("Yes, it is" in self.targets()))

    def name_card(self, name, search="Find it"):
        self.tap(*["Name the card"] * (search not in self.targets() and "Name the card" in self.targets()))
        if name not in self.targets():
            self.tap(search)
            self.type(name)
        self.tap(name)

    def _open_plays(self, name):
        if f"{name} plays" in self.targets():
            self.tap(f"{name} plays")
        elif "Others play" in self.targets() and name not in self.targets():
            self.tap("Others play", *[name] * (len(self.game.seats) > 3))
        else:
            self.tap(name, "Play a card")

    def _roll(self, roll):
        place = f"Card {roll.gate}" if roll.gate else "Miss"
        if roll.knock_off:
            self.tap(next(name for name in ("Knock-off", "Power Stand") if name in self.targets()))
            self.tap(roll.bakugan, place)
            for name in self.targets():
                if name.startswith("It knocked") and self.is_on(name) != name.endswith(f"card {roll.gate}"):
                    self.tap(name)
            self.tap("OK")
        else:
            self.tap(roll.bakugan, place)
