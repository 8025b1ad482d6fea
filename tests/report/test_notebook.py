"""What a notebook shows, in a real browser."""

from dataclasses import replace

import pytest

import argmine
from argmine import Statement, edits

MARKUP = '</div></style><script>window.ran = 1</script><img src="x" onerror="ran = 1"> {{ 1 }} &lt;'


@pytest.fixture
def shown(tab):
    def show(*things):
        outputs = "".join(each._repr_html_() for each in things)
        tab.set_content(f"<!DOCTYPE html><h2 id='outside'>A heading</h2>{outputs}")
        return tab

    return show


def rows(page):
    return [row.split("\t") for row in page.locator("tbody tr").all_inner_texts()]


def test_a_document_shows_its_text_its_map_and_its_statuses(shown):
    ruling = argmine.example("ruling")
    page = shown(ruling)
    assert page.locator(".source").text_content() == ruling.text
    assert page.locator(".source [title=S1]").text_content() == ruling.statements["S1"].span
    assert page.locator("svg .box.main").first.is_visible()
    assert rows(page)[0][1:] == ["✓ accepted", "○ unsupported"]


def test_its_style_reaches_nothing_else_in_the_notebook(shown):
    style = "e => [e, document.body].map(x => ['font', 'margin'].map(k => getComputedStyle(x)[k]))"
    plain = shown().locator("#outside").evaluate(style)
    page = shown(argmine.example())
    assert page.locator("#outside").evaluate(style) == plain
    assert page.locator(".status").first.evaluate("e => getComputedStyle(e).fontWeight") == "600"


def test_a_users_text_stays_text_in_every_view(shown):
    document = replace(argmine.example(), title=MARKUP)
    document = replace(document, text=document.text + MARKUP, source_sha256="")
    document = edits.add_statement(edits.reword(document, "S1", MARKUP), MARKUP)
    document = edits.add_reading(document, MARKUP)
    things = [
        document,
        replace(document, main_claims=[MARKUP]),
        argmine.extensions(document),
        argmine.weigh(document),
        argmine.explain(document, "S1"),
        argmine.compare({MARKUP: document, "bob": document}),
    ]
    page = shown(*things)
    outputs = page.locator("body > .argmine").all_inner_texts()
    assert [MARKUP[:20] in text for text in outputs] == [True] * len(things)
    assert (page.locator("script, img").count(), page.evaluate("window.ran")) == (0, None)


def test_unfinished_and_faulty_work_is_shown_with_what_is_wrong(shown):
    document = argmine.example()
    proposal = Statement("Plain.", span="the choice is plain", proposed=True)
    page = shown(replace(document, statements={**document.statements, "S10": proposal}))
    assert page.locator(".source .proposed").text_content() == "the choice is plain"
    assert rows(page)[-1] == ["S10 Plain.", "proposed"]

    page = shown(replace(document, connectors={"T1": argmine.Connector("S1", "S77")}))
    assert "S77" in page.locator(".argmine").inner_text()
    assert (page.locator(".source").count(), page.locator(".status").count()) == (1, 0)


def test_a_long_document_is_cut_and_says_so():
    statements = {f"S{number}": Statement("A claim.") for number in range(1, 302)}
    html = argmine.Document(statements=statements, text="word " * 30_000)._repr_html_()
    assert "first 300 of 301 statements" in html
    assert "first 100,000 of 150,000 characters" in html


def test_federalist_78_and_its_debate(shown, shared):
    essay, debate = (
        argmine.load(shared / f"cases/federalist/{n}.yaml") for n in ("fed78", "judges")
    )
    page = shown(essay)
    assert page.locator(".source").text_content() == essay.text
    assert len(rows(page)) >= len(essay.statements)
    assert shown(debate).locator("figure").count() > 1
