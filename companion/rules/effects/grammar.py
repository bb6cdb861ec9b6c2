"""Every word of the effect language. docs/cards.md explains them."""

from dataclasses import dataclass, replace
from enum import StrEnum


class When(StrEnum):
    BEFORE_ROLL = "before roll"
    AFTER_ROLL = "after roll"
    AFTER_RIVAL_ROLLS = "after rival rolls"
    AFTER_RIVAL_LAYS = "after rival lays"
    BATTLE_START = "at battle start"
    REVEAL = "at reveal"
    IN_BATTLE = "in battle"
    AFTER_BATTLE = "after battle"
    TAKEN = "when taken"
    WHILE_WON = "while won"
    ANY_TIME = "any time"


TRIGGERS = (When.AFTER_ROLL, When.BATTLE_START, When.REVEAL, When.AFTER_BATTLE, When.TAKEN, When.WHILE_WON)
WINDOWS = tuple(when for when in When if when not in (When.REVEAL, When.TAKEN, When.WHILE_WON))


class Who(StrEnum):
    ME = "me"
    RIVAL = "rival"
    EACH = "each"
    EVERYONE = "everyone"


class Count(StrEnum):
    PRINTED_G = "printed g"
    LEAD = "lead"
    MARGIN = "margin"
    GATES = "gates"
    FIELD_GATES = "field gates"
    POWER_LEVEL = "power level"
    LIFE = "life"
    SPENT_ABILITIES = "spent abilities"
    UNPLAYED_ABILITIES = "unplayed abilities"
    SPENT_TRAPS = "spent traps"
    FIGHTING_TRAPS = "fighting traps"
    UNUSED_BALLS = "unused balls"
    USED_BALLS = "used balls"
    MATCHING_USED_BALLS = "matching used balls"
    STANDING_BALLS = "standing balls"
    ATTRIBUTES = "attributes"
    SPECIES = "species"
    TREATMENTS = "treatments"
    LAID_GATE = "laid gate"
    STARTED_BATTLE = "started battle"
    STOOD = "stood"
    MISSED = "missed"
    WON = "won"
    LOST = "lost"


class Do(StrEnum):
    """N is a number, SUM a sum of counts and KINDS a list of attributes or species."""

    # These hold for as long as the card is in force.
    ADD = "add N"
    ADD_PER = "add N per SUM"
    ADD_BONUS = "add card's bonus"
    GROW_GATE_BONUS = "grow gate bonus by N per SUM"
    REPEAT_GATE_BONUS = "repeat gate bonus per SUM"
    MULTIPLY_PRINTED = "multiply printed g by N"
    MULTIPLY_GATE_BONUS = "multiply gate bonus by N"
    MULTIPLY_ABILITIES = "multiply abilities by N"
    MULTIPLY_SUPPORT = "multiply support by N"
    LOWEST_WINS = "lowest total wins"
    BLANK_GATE = "ignore gate's text"
    NO_ABILITIES = "play no abilities"
    NO_TRAPS = "play no traps"
    NO_SUPPORT = "play no support"
    LAY_FACE_UP = "lay gates face up"
    # These happen once, to a fighter.
    SWAP_PRINTED = "swap printed g"
    BORROW_PRINTED = "borrow printed g"
    CHOOSE_ATTRIBUTE = "choose attribute"
    CHOOSE_ATTRIBUTE_FOR = "choose attribute for KINDS"
    USE_HIGHLIGHT = "use highlighted bonus"
    FORCE_HIGHLIGHT = "force highlighted bonus"
    READ_RIVAL_GATE = "read bonus off gate rival won"
    SUBSTITUTE_UNUSED = "substitute unused ball"
    SUBSTITUTE_ANY = "substitute any ball"
    SECOND_BALL = "shoot second ball"
    WIN_NOW = "win now"
    DENY = "leave gate on field"
    DOOM = "lose ball for good"
    COLLECT_PLAYS = "collect abilities played"
    # These move balls.
    ROLL_AGAIN = "roll again"
    ROLL_USED = "roll used ball"
    PLACE_BY_HAND = "place ball by hand"
    SHIFT_ROLLED = "shift rolled ball"
    SHIFT_STANDING = "shift standing ball"
    REPLACE_STANDING = "replace rival's standing ball"
    SEND_GUEST = "put used KINDS on new gate"
    CLEAR_FIELD = "clear field"
    RECALL_BALLS = "take back used balls"
    WIN_BACK = "win back ball from each rival"
    # These move cards and counters.
    RECALL_TRAPS = "take back used traps"
    RECALL_ABILITIES = "take back all abilities"
    RECALL_ABILITY = "take back one ability"
    DISCARD_ABILITY = "discard ability"
    BRING_IN_ABILITY = "bring in new ability"
    EXILE_CARD = "put this card out of game"
    EXCHANGE_OWN = "exchange gate for one won"
    EXCHANGE_RIVAL = "exchange gate for one rival won"
    STEAL_GATE = "steal gate"
    HAND_BACK_GATE = "hand back gate"
    RETURN_GATE = "put one gate back on field"
    RETURN_GATES = "put all gates back on field"
    LAY_GATE = "lay extra gate"
    PEEK_ONE = "peek at one gate"
    PEEK_ALL = "peek at all gates"
    GAIN_LIFE = "gain N life"
    LOSE_LIFE = "lose N life"
    CHARGE_METER = "charge meter by N"


HOLDING = frozenset(list(Do)[: list(Do).index(Do.SWAP_PRINTED)])


@dataclass(frozen=True)
class Term:
    """A count or a number within a sum. `scope` is "", "rival" or "all"."""

    sign: int
    count: Count | int
    scope: str = ""
    at_start: bool = False


@dataclass(frozen=True)
class Condition:
    """`test` is a comparison of two sums, "most" or "fewest" of one, or a test of `kinds`."""

    text: str
    test: str
    left: tuple[Term, ...] = ()
    right: tuple[Term, ...] = ()
    kinds: tuple[str, ...] = ()
    negated: bool = False


@dataclass(frozen=True)
class Clause:
    do: Do
    text: str = ""  # The action as it was written.
    number: int = 0
    per: tuple[Term, ...] = ()
    kinds: tuple[str, ...] = ()
    when: When | None = None  # None is at once.
    who: Who | None = None  # None is the card's player, or on a gate each fighter.
    conditions: tuple[Condition, ...] = ()
    optional: bool = False
    lasting: bool = False

    @property
    def now(self) -> "Clause":
        """The clause once its moment has come."""
        return replace(self, when=None, lasting=False) if self.when else self


@dataclass(frozen=True)
class Effect:
    window: When = When.IN_BATTLE
    needs: tuple[Condition, ...] = ()
    clauses: tuple[Clause, ...] = ()
