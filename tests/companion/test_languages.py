"""Every message is in every catalogue, and nothing reaches a screen without being a message."""

import ast
import os
import re
import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as some

from companion import catalogue
from companion.common.messages import counted, say, worded
from companion.languages import LANGUAGES, best_of, chosen_language, language, system_language
from companion.presenter.caller.phrases import Say, spoken
from companion.rules.effects.wording import card_text, in_words
from companion.store import Preferences, Store
from companion.voice import device
from tests import translations
from tests.support.pseudo import PSEUDO, english_in
from tests.translations import CODES, fields_of


@pytest.fixture(scope="module")
def template():
    return translations.template()


def forms(text):
    return (text,) if isinstance(text, str) else tuple(text)


@pytest.mark.parametrize("code", CODES)
def test_a_catalogue_has_every_message_with_the_same_fields_and_is_compiled(template, code):
    messages, advice = translations.read(code), "run python -m tests.translations"
    ours, theirs = ({(each.context, each.id) for each in found if each.id} for found in (template, messages))
    assert ours ^ theirs == set(), advice
    assert translations.lacking(messages) == []
    for each in (each for each in messages if each.id):
        wanted = fields_of(forms(each.id)[-1])
        assert (each.fuzzy, [fields_of(form) for form in forms(each.string)]) == (
            False,
            [wanted] * len(forms(each.string)),
        ), each.id
        assert len(forms(each.string)) == (messages.num_plurals if each.pluralizable else 1), each.id
    assert translations.po_file(code).with_suffix(".mo").read_bytes() == translations.compiled(messages), (
        advice
    )


def test_each_message_is_given_its_fields():
    for path in translations.sources():
        for call, name, _, patterns in translations.calls(path):
            given = {each.arg for each in call.keywords} | ({"count"} if name == "counted" else set())
            wanted = {field for pattern in patterns for field, _, _ in fields_of(pattern)}
            assert name == "pattern" or None in given or wanted <= given, f"{path}:{call.lineno}"


SHOWING = {
    "Text",
    "Button",
    "Switch",
    "write",
    "toast",
    "Notice",
    "Confirm",
    "Menu",
    "item",
    "offers",
    "menu",
    "notice",
}
SHOWING |= {"NumberSheet", "TextSheet", "NameSheet", "Busy", "Lesson", "Line", "IllegalMoveError", "telling"}
AS_PRINTED = {"Trap, Gear, Nano", "BAKUREF", "CSV"}


def test_no_screen_is_handed_english_that_is_no_message():
    found = []
    for path in (
        each
        for each in translations.sources()
        if {"ui", "presenter", "rules", "referee"} & {*each.parts[-4:]}
    ):
        for call in (
            each for each in ast.walk(ast.parse(path.read_text("utf-8"))) if isinstance(each, ast.Call)
        ):
            if (name := getattr(call.func, "id", getattr(call.func, "attr", ""))) in SHOWING:
                given = [
                    *call.args[name in ("item", "offers", "Lesson") :],
                    *(e.value for e in call.keywords if e.arg == "note"),
                ]
                given = given[: 1 if name == "write" else None]
                texts = (
                    e
                    for each in given
                    for e in getattr(each, "values", [each])
                    if isinstance(e, ast.Constant)
                )
                found += [
                    f"{path}:{each.lineno}"
                    for each in texts
                    if isinstance(each.value, str) and each.value not in AS_PRINTED
                    if re.search("[A-Za-z]{3}", re.sub("HSP|Bakugan", "", each.value))
                ]
    assert found == []


def test_every_cards_effect_is_worded_in_each_language():
    texts = [text for card in catalogue.cards() if (text := card_text(card))]
    for code in CODES:
        assert [str(each) for each in texts if worded(each, language(code)) == str(each)] == []
    assert (
        english_in([worded(each, PSEUDO) for each in texts], [n.title() for n in catalogue.toy_names("")])
        == []
    )
    effect = in_words("if is pyrus or haos, add 50 per rival spent red abilities", on_gate=True)
    assert [worded(effect, language(code)) for code in CODES] == [
        "Para cada luchador: si tu Bakugan es Pyrus o Haos, sumar 50 G por cada pieza entre Cartas de "
        "Habilidad de color rojo usadas de tu rival.",
        "Pour chaque combattant\N{NO-BREAK SPACE}: si ton Bakugan est Pyrus ou Haos, gagner 50 G pour chaque "
        "élément parmi les Cartes Maîtrise de couleur rouge utilisées de ton adversaire.",
    ]


def test_plurals_go_by_the_language():
    cards = [counted("{count} card", "{count} cards", count) for count in (0, 1, 2)]
    assert [[worded(each, language(code)) for each in cards] for code in ("en", "es", "fr")] == [
        ["0 cards", "1 card", "2 cards"],
        ["0 cartas", "1 carta", "2 cartas"],
        ["0 carte", "1 carte", "2 cartes"],
    ]


@settings(max_examples=40, derandomize=True, deadline=None)
@given(some.sampled_from(["Play", "{player}", "{0.__class__}", "%s", "Gold Card"]) | some.text())
def test_a_players_name_stays_as_it_was_typed(name):
    assert worded(say("{player}'s turn", player=name), language("es")) == f"Turno de {name}"


@pytest.mark.parametrize(
    ("settings", "code"),
    [
        ({"LANG": "es_MX.UTF-8"}, "es"),
        ({"LANG": "es_ES", "LC_ALL": "fr_CA"}, "fr"),
        ({"LANGUAGE": "ca:es:en", "LANG": "ca_ES"}, "es"),
        ({"LANG": "et_EE"}, "en"),
        ({"LANG": "C.UTF-8"}, "en"),
        ({}, "en"),
    ],
)
def test_the_language_follows_the_system_until_one_is_chosen(monkeypatch, settings, code):
    kept = {name: value for name, value in os.environ.items() if not name.startswith(("LANG", "LC_"))}
    monkeypatch.setattr(os, "environ", kept | settings)
    with Store.in_memory() as store:
        preferences = Preferences(store)
        assert (system_language(), chosen_language(preferences).code) == (code, code)
        preferences.set("language", "fr")
        assert chosen_language(preferences).code == "fr"


def test_a_browsers_wishes_give_a_language():
    assert (best_of(["zz-ZZ", "fr-CA;q=0.8", "en;q=0.5"]), set(CODES) < set(LANGUAGES)) == ("fr", True)


@pytest.mark.skipif(not (shutil.which("espeak-ng") or os.environ.get("CI")), reason="needs espeak-ng")
def test_the_devices_speech_is_used_only_for_a_language_that_it_has(tmp_path):
    assert device.device_voice("xx") is None
    voice = device.device_voice("es")
    voice._command = [*voice._command, "-w", tmp_path / "said.wav"]
    voice.speak(
        "--help " + worded(spoken((Say.BLUE, Say.WINS_BATTLE, 450, Say.AGAINST, 380)), language("es"))
    )
    assert (voice._running.wait(), voice.busy) == (0, False)
    assert (tmp_path / "said.wav").stat().st_size > 100_000
