"""A camera's game in which no toy was entered: it sees the colours, and the players type each G."""

from dataclasses import replace

import pytest

from companion import rules
from companion.match_file.results import result
from companion.referee.evidence import Topic
from companion.referee.referee import Referee
from companion.rules import Bakugan, Choose
from tests.benchmarks.belief import observed_game
from tests.support.calls import laid, rest, stand
from tests.support.observed import Faults, point


def blanked(start):
    decks = [
        replace(seat.player, bakugan=tuple(Bakugan.blank(n + 1) for n in range(len(seat.hand))))
        for seat in start.seats
    ]
    return rules.start(start.rules, decks)


def attend(referee, true):
    """Whatever is asked about a fighter is read off the toy that is really fighting."""
    toys = {each.seat: each.bakugan for each in true.battle.fighters} if true.battle else {}
    for _ in range(6 * bool(toys)):
        about_toys = [each for each in referee.open_questions if each.subject.topic is Topic.RIDER]
        if (choice := referee.game.choice) and choice.seat in toys:
            toy = toys[choice.seat]
            said = toy.attribute.title() if choice.options else str(toy.g)
            said = said if choice.toy else "Yes" if toy.name in choice.prompt else "No"
            referee.tap(Choose(true.seats[choice.seat].name, said))
        elif about_toys and (toy := toys.get(about_toys[0].subject.seat)):
            answers = tuple(map(str, about_toys[0].answers))
            words = f"{toy.attribute.title()} {toy.g}"
            referee.answer(about_toys[0], answers.index(words if words in answers else answers[-2]))
        else:
            return


def refereed(seed, rule_set):
    start, table = observed_game(seed, rule_set, Faults())
    referee = Referee(blanked(start), recogniser=table.deck, attended=True)
    if start.book.one_ball:  # Either may throw first, and no colour is known yet to tell who did.
        referee.seat_players([point(aim) for aim in table._aims])
    for seen in table.seen:
        referee.wait(seen.t)
        referee.see(seen)
        attend(referee, [game for t, game, _ in table.games if t <= seen.t][-1])
    referee.finish()
    return referee, table.end


@pytest.mark.parametrize("rule_set", list(rules.RuleSet))
def test_the_battles_come_out_as_with_every_toy_entered(rule_set):
    referee, end = refereed(1, rule_set)
    assert result(referee.game)["battles"] == result(end)["battles"]


def test_the_camera_gives_the_attribute_and_a_late_g_still_counts():
    referee = Referee(blanked(observed_game(0, "life-gauge")[0]), attended=True)
    for t, seen in enumerate(
        [laid(1), stand("pyrus", 1), stand("haos", 1), rest([1], ("pyrus", 1), ("haos", 1))]
    ):
        referee.see(replace(seen, t=10.0 * t))
    asked = referee.shown
    assert asked.game.choice.prompt.endswith("Haos Bakugan?")
    referee.tap(Choose(asked.game.seats[asked.game.choice.seat].name, "470"), asked)
    assert referee.game.fighter(0).bakugan.label == "Haos 470"
