"""Starting a game between players who are chosen already."""

from collections.abc import Sequence

from companion.rules import RuleSet
from companion.ui.kit import Shell
from companion.ui.match.starting import Afterwards, begin_match
from companion.ui.setup.lineup import LineUp


def start_game(app: Shell, rule_set: RuleSet, names: Sequence[str], afterwards: Afterwards) -> None:
    """The first named rolls first. Toys that the roster does not know are asked about as they fight."""
    begin_match(app, LineUp.of(app.store, rule_set, names).start(), afterwards=afterwards)
