"""No viewer is sent, or can do, more than it should."""

import json
import random
import re
from dataclasses import replace

import pytest

from companion import rules
from companion.common.messages import ENGLISH
from companion.presenter.plain_data import as_json
from companion.presenter.secrecy import AUDIENCE, Role, Viewer
from companion.rules import Lay, Reveal, Roll, RuleSet
from companion.rules.pieces import AbilityCard
from tests.support.decks import BLUE, OPENING, RED
from tests.support.random_games import random_start
from tests.support.remote import Remote, parts
from tests.support.tapping import next_move

BATTLE = (Lay("Red", "a"), Lay("Blue", "b"), Roll("Red", "Drago", "a"), Roll("Blue", "Tigrerra", "a"))
HAND = tuple(AbilityCard(f"Secret {kind}", {"pyrus": 70}, kind) for kind in ("red", "blue", "green"))


def test_a_shared_screen_tells_cards_by_colour_and_shows_no_hand(players):
    gates = [replace(e, kind=kind) for e, kind in zip(RED.gates, ("copper", "gold", "silver"), strict=True)]
    players.start(
        rules.start("three-gates", [replace(RED, gates=tuple(gates), abilities=HAND), BLUE]), BATTLE
    )
    assert not any(players.says(card.name) for card in gates)
    players.tap("Copper", "Red plays")
    assert (players.game.gate("a").card, players.says("Secret")) == (gates[0], False)
    players.tap("Blue card", "Red plays", "Find a card")
    assert players.game.seats[0].spent == (HAND[1],)
    assert not any(players.says(card.name) for card in HAND[::2])


def test_a_player_sees_their_own_hand_and_plays_from_it(room, players):
    players.start(
        rules.start("three-gates", [replace(RED, abilities=HAND), BLUE]), (*BATTLE, Reveal("a", "Ember"))
    )
    red, blue = (Remote(room, Viewer(Role.PLAYER, seat)) for seat in (0, 1))
    assert [card["piece"]["name"] for card in red.front["hand"]] == [card.name for card in HAND]
    assert (blue.says("Secret"), blue.send("play/0"), blue.send("undo")) == (False, False, False)
    red.tap("Secret green")
    assert (players.game.seats[0].spent, blue.says("Secret green"), blue.says("Secret red")) == (
        (HAND[2],),
        True,
        False,
    )


def renamed(player):
    """So that no two pieces share a name, and none is part of another word."""

    def each(pieces, sort):
        return tuple(replace(piece, name=f"<{player.name} {sort} {n}>") for n, piece in enumerate(pieces))

    return replace(
        player,
        bakugan=each(player.bakugan, "toy"),
        abilities=each(player.abilities, "ability"),
        gates=each(player.gates, "gate"),
        unlisted_gates=0,
    )


@pytest.mark.parametrize("rule_set", RuleSet)
def test_nobody_is_sent_a_piece_that_has_not_been_shown(room, players, rule_set):
    chance = random.Random(5)
    dealt = random_start(chance, rule_set, 2)
    players.start(rules.start(rule_set, [renamed(seat.player) for seat in dealt.seats]))
    others = [Remote(room, viewer) for viewer in (AUDIENCE, Viewer(Role.PLAYER, 0), Viewer(Role.PLAYER, 1))]
    public, looked = set(), 0
    while not (game := players.game).finished:
        public |= {ball.name for seat in (0, 1) for each in game.on_field(seat) for ball in each.balls}
        for viewer in others:
            own = viewer.viewer.seat is not None and f"<{game.seats[viewer.viewer.seat].name} "
            sent = set(
                re.findall(
                    "<[^>]+>",
                    json.dumps(
                        [viewer.view, as_json(viewer.presenter.take_cues(), ENGLISH)], ensure_ascii=False
                    ),
                )
            )
            assert {name for name in sent - public if not (own and name.startswith(own))} == set()
            looked += len(sent)
        move = next_move(chance, game)
        public |= {
            getattr(move, "card", None),
            getattr(move, "gate", None) and getattr(move, "bakugan", None),
        }
        players.play(move)
    assert looked > 50


def test_the_audience_can_change_nothing_and_a_player_only_their_own_part(room, players):
    players.start(rules.start("arena", [RED, BLUE]), OPENING)
    audience, red, blue = (
        Remote(room, e) for e in (AUDIENCE, Viewer(Role.PLAYER, 0), Viewer(Role.PLAYER, 1))
    )
    assert audience.targets() == ["Menu"]
    assert (blue.targets(), "Miss" in red.targets()) == (["Menu", "Blue"], True)
    for viewer, entries in ((audience, []), (blue, ["End the game"])):
        viewer.tap("Menu")
        assert viewer.targets() == ["How to play", "Settings", *entries, "Close"]
    blue.tap("End the game")
    assert blue.targets() == ["Blue concedes", "Close"]
    assert not any(each == "drag/a" for each in parts(red.view))
