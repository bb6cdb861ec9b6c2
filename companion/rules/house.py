"""Which game is played, and the rules that players may change."""

from dataclasses import dataclass, field, fields
from enum import StrEnum
from typing import Any

from companion.common.messages import Message, say
from companion.rules.checking import Checked


class RuleSet(StrEnum):
    QUICK = "quick"
    ARENA = "arena"
    THREE_GATES = "three-gates"
    LIFE_GAUGE = "life-gauge"

    @property
    def called(self) -> Message:
        return _CALLED[self]

    @property
    def label(self) -> str:
        return str(self.called)

    @property
    def counts_hsp(self) -> bool:
        return self in (RuleSet.QUICK, RuleSet.ARENA)


_CALLED = {
    RuleSet.QUICK: say("Quick"),
    RuleSet.ARENA: say("Arena"),
    RuleSet.THREE_GATES: say("Three Gates"),
    RuleSet.LIFE_GAUGE: say("Life Gauge"),
}


def _switch(default: bool, says: Message, *games: RuleSet) -> Any:
    return field(default=default, metadata={"says": says, "games": games})


@dataclass(frozen=True)
class HouseRules(Checked):
    """A switch has no effect on a game that it is not for."""

    closed_ball_stands: bool = _switch(
        False, say("A closed ball on a card stands"), RuleSet.QUICK, RuleSet.ARENA
    )
    own_bakugan_score: bool = _switch(
        True, say("Your own Bakugan score 100 HSP"), RuleSet.QUICK, RuleSet.ARENA
    )
    big_game: bool = _switch(False, say("Big Game: six of each, six gates to win"), RuleSet.THREE_GATES)
    teams: bool = _switch(False, say("Teams of two, seated alternately"), RuleSet.THREE_GATES)
    critical_ko: bool = _switch(False, say("Knocking a rival off wins the gate"), RuleSet.THREE_GATES)
    gate_bonus_last: bool = _switch(False, say("Add the gate bonus last"), RuleSet.THREE_GATES)
    best_of_three: bool = _switch(False, say("Two rounds of three win"), RuleSet.LIFE_GAUGE)
    guardian_capture: bool = _switch(False, say("500 damage captures the loser"), RuleSet.LIFE_GAUGE)

    @staticmethod
    def switches(rules: RuleSet) -> dict[str, Message]:
        """That game's switches, each with what it means when on."""
        return {s.name: s.metadata["says"] for s in fields(HouseRules) if rules in s.metadata["games"]}

    def only_for(self, rules: RuleSet) -> "HouseRules":
        return HouseRules(**{name: getattr(self, name) for name in self.switches(rules)})
