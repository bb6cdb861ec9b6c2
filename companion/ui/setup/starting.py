"""Starting a game between players who are chosen already."""

from collections.abc import Sequence

from companion.rules import RuleSet
from companion.ui.kit import Shell
from companion.ui.match.opening import Afterwards, open_match
from companion.ui.setup.lineup import LineUp
from companion.ui.setup.players import PlayersPage


def start_game(app: Shell, rule_set: RuleSet, names: Sequence[str], afterwards: Afterwards) -> None:
    """At once, unless someone's toys are not known. The first named rolls first."""
    lineup = LineUp.of(app.store, rule_set, names)
    if all(player.bakugan for player in lineup.players):
        open_match(app, lineup.start(), afterwards=afterwards)
    else:
        app.open(PlayersPage(app, rule_set, lineup, afterwards))
