from dataclasses import replace

from companion import catalogue
from companion.catalogue.matching import Clues, identified, narrowed
from companion.rules import Attribute, GateCard

PYRUS, AQUOS, SUBTERRA, HAOS, DARKUS, VENTUS = Attribute
TRICKY, FIRE_PIT = catalogue.numbered("20/48b"), catalogue.numbered("1/48")


def read(card, title=None, chance=0.99, **changes):
    bonus = {each: {changes.get(each, card.bonus[each]): chance} for each in Attribute}
    return Clues({title or card.name: 0.95}, bonus=bonus)


def test_a_name_with_slips_in_it_and_a_misread_digit_still_name_the_card():
    verdict = identified(read(TRICKY, "Trlcky Gata", 0.4, aquos=30))
    assert ([card.number for card in verdict.likely], verdict.sure) == ([TRICKY.number], True)
    assert (verdict.likely[0].unknown, verdict.hints) == ({AQUOS}, ((AQUOS, TRICKY.bonus[AQUOS]),))


def test_a_digit_that_may_as_well_be_the_catalogues_is_not_asked():
    clues = read(TRICKY)
    clues = replace(clues, bonus={**clues.bonus, AQUOS: {30: 0.5, TRICKY.bonus[AQUOS]: 0.3}})
    assert identified(clues).likely == (TRICKY,)


def test_a_card_in_another_language_is_known_by_its_numbers_unless_another_has_them():
    assert identified(read(FIRE_PIT, "Pozo de Fuego")).likely[0].bonus == FIRE_PIT.bonus
    verdict = identified(read(TRICKY, "Puerta Tramposa"))
    assert (verdict.to_confirm, TRICKY in verdict.likely, len(verdict.likely) > 1) == (True, True, True)
    assert identified(replace(read(TRICKY, "Puerta Tramposa"), numbers=["20 / 48B"])).likely == (TRICKY,)


def test_a_clear_digit_that_is_not_the_catalogues_is_left_to_be_asked():
    verdict = identified(read(TRICKY, aquos=180))
    (card,) = verdict.likely
    assert (card.effect, card.unknown, verdict.hints) == (TRICKY.effect, {AQUOS}, ((AQUOS, 180),))


def test_a_twin_with_the_picture_of_a_known_card_is_a_new_card():
    known = GateCard("Marsh", dict.fromkeys(Attribute, 50), 200)
    twin = GateCard("Moor", dict(zip(Attribute, (10, -20, 230, 90, 0, 170), strict=True)), 350)
    assert identified(replace(read(twin), hsp={350: 0.99}), pictured=[known]).likely == (twin,)


def test_a_new_card_with_the_picture_of_one_with_text_may_have_text_too():
    new = GateCard("Moor", dict(zip(Attribute, (10, -20, 230, 90, 0, 170), strict=True)))
    clues = replace(read(new), hsp={200: 0.99})
    assert [identified(clues, pictured=like).likely[0].unread for like in ((), [TRICKY])] == [False, True]


def test_a_picture_with_no_legible_print_is_to_be_confirmed_and_no_clue_names_nothing():
    known = GateCard("Marsh", dict.fromkeys(Attribute, 50), 200)
    verdict = identified(Clues(), pictured=[known])
    assert (verdict.likely, verdict.sure, verdict.to_confirm) == ((known,), False, True)
    assert identified(Clues(), deck=[known]).likely == ()


def test_a_new_cards_doubtful_digit_and_unread_text_are_not_guessed():
    new = GateCard("Moor", dict(zip(Attribute, (10, -20, 230, 90, 0, 170), strict=True)))
    clues = read(new)
    clues = replace(clues, bonus={**clues.bonus, AQUOS: {-20: 0.6, 20: 0.4}}, kinds={"copper": 0.7})
    (card,) = identified(clues).likely
    assert (card.name, card.unknown, card.unread, card.bonus[SUBTERRA]) == ("Moor", {AQUOS}, True, 230)


def test_a_new_card_with_no_hsp_may_have_text_that_was_too_small_to_see():
    new = GateCard("Moor", dict(zip(Attribute, (10, -20, 230, 90, 0, -200), strict=True)))
    (card,) = identified(read(new)).likely
    assert (card.unread, card.unknown) == (True, {VENTUS})


def test_an_hsp_that_may_have_lost_its_last_nought_is_to_be_confirmed():
    clues = read(GateCard("Moor", dict(zip(Attribute, (10, -20, 230, 90, 0, 170), strict=True))))
    assert [identified(replace(clues, hsp={hsp: 0.99})).to_confirm for hsp in (400, 40)] == [False, True]


def test_typed_numbers_narrow_the_catalogue_with_the_players_own_cards_first():
    typed = replace(
        GateCard.unnamed("copper"), bonus={PYRUS: 110, AQUOS: 80}, unknown=frozenset(list(Attribute)[2:])
    )
    clues, own = Clues.typed(typed, with_hsp=False), GateCard("Mine", {PYRUS: 110, AQUOS: 80}, kind="copper")
    assert TRICKY in narrowed(clues)[:4]
    assert narrowed(clues, [own, FIRE_PIT], [TRICKY])[:2] == [own, TRICKY]
