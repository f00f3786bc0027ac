"""The manual is true: its examples run, and what it points to exists."""

import doctest
import re

import pytest
from support import ROOT

import thirtyone
from thirtyone.engine import HOUSE_RULES

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("examples/*.md")])
PYTHON = re.compile(r"^```(?:python|pycon)\n(.*?)^```", re.DOTALL | re.MULTILINE)


def text_of(page):
    return (ROOT / page).read_text(encoding="utf-8")


def name_of(page):
    return page.relative_to(ROOT).as_posix()


@pytest.mark.parametrize("page", [p for p in PAGES if PYTHON.search(text_of(p))], ids=name_of)
def test_the_python_examples_run(page, monkeypatch):
    """Each goes on from the one before. One with `>>>` must also print what it shows."""
    monkeypatch.chdir(ROOT)
    names = {"__name__": "example"}
    for code in PYTHON.findall(text_of(page)):
        if ">>>" in code:
            example = doctest.DocTestParser().get_doctest(code, names, page.name, None, 0)
            assert not doctest.DocTestRunner().run(example, clear_globs=False).failed
            names = example.globs
        else:
            exec(compile(code, page.name, "exec"), names)


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links_lead_somewhere(page):
    for path, heading in re.findall(r"\]\((?!\w+:)([^)#\s]*)#?([^)\s]*)\)", text_of(page)):
        target = page.parent / path if path else page
        assert target.exists()
        if heading and target.suffix == ".md":
            titles = re.findall(r"^#+ (.*)", text_of(target).lower(), re.MULTILINE)
            assert heading in [re.sub(r"[^\w -]", "", title).replace(" ", "-") for title in titles]


def test_every_export_and_house_rule_is_described():
    assert [name for name in thirtyone.__all__ if name not in text_of("docs/python.md")] == []
    assert [name for name in HOUSE_RULES if f"| `{name}` |" not in text_of("docs/rules.md")] == []


def test_each_rule_is_where_the_architecture_says():
    places = re.findall(r"`(\w+\.py)`: ([^;|]*)", text_of("docs/architecture.md"))
    assert places
    for file, names in places:
        for name in re.findall(r"\w+", names):
            assert re.search(rf"(def|class) {name}\b", text_of(f"src/thirtyone/engine/{file}"))
