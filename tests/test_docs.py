"""The manual says what is so."""

import doctest
import re
from pathlib import Path

import pytest

from companion.rules.effects.grammar import Count, Do, When

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def test_the_api_examples_run(monkeypatch):
    monkeypatch.chdir(ROOT)
    outcome = doctest.testfile("docs/api.md", module_relative=False)
    assert (outcome.failed, outcome.attempted > 10) == (0, True)


def test_every_word_of_the_effect_language_is_explained():
    page = (ROOT / "docs/cards.md").read_text()
    assert [word.value for word in (*Do, *Count, *When) if f"`{word}`" not in page] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\(([^)#:]*)(?:#([^)]+))?\)", page.read_text()):
        file = page.parent / target if target else page
        assert file.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", file.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]
