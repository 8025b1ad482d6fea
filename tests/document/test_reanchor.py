import shutil
from dataclasses import replace

import pytest

from argmine.document.checks import validate
from argmine.document.model import Statement
from argmine.document.reanchoring import reanchor
from argmine.document.spans import new_document, with_span_at
from argmine.edits import add_candidate, add_statement
from argmine.storage.annotation_file import open_file
from tests.documents import span_in

SHORT = "A so B so C"
LONG = "It rained all night so the road is wet so we drive slowly"


def second_so(text, *statements):
    start = text.rindex(" so ") + 1
    document = add_candidate(new_document(text), ((start, start + 2),))
    for words in statements:
        document = add_statement(document, span_in(text, words))
    return document


def span_codes(document):
    return [each.code for each in validate(document) if "span" in each.code]


def test_a_cue_follows_its_neighbours():
    document = second_so(LONG, "the road is wet", "we drive slowly")
    result = reanchor(replace(document, text="so " + LONG))
    assert (result.moved, result.doubts) == (3, ())
    assert result.document.candidates[0].at == ((42, 44),)
    assert result.document.candidates[0].cue == "so (3rd)"
    assert not any(each.severity == "warning" for each in validate(result.document))


def test_with_no_neighbours_it_asks():
    result = reanchor(replace(second_so(SHORT), text="so " + SHORT))
    [doubt] = result.doubts
    assert ((10, 12),) in doubt.choices
    assert span_codes(result.document) == ["span-moved"]
    assert span_codes(with_span_at(result.document, doubt.place, ((10, 12),))) == []


def test_another_word_that_slid_into_its_place_is_not_taken_for_it():
    result = reanchor(replace(second_so(SHORT), text="so X " + SHORT))
    assert len(result.doubts) == 1
    assert span_codes(result.document) == ["ambiguous-span"]
    assert len(reanchor(result.document).doubts) == 1


def test_a_deleted_word_is_flagged_and_not_dropped_or_moved():
    document = second_so(LONG, "the road is wet", "we drive slowly")
    result = reanchor(replace(document, text=LONG.replace("wet so", "wet and")))
    assert len(result.doubts) == 1
    assert result.document.candidates == document.candidates
    assert span_codes(result.document) == ["span-not-found"]


def test_offsets_with_no_quote_do_not_slide_to_other_words():
    statements = {
        "S1": Statement("The road is wet.", at=span_in(LONG, "the road is wet")),
        "S2": Statement("There was rain.", at=span_in(LONG, "It rained")),
    }
    edited = "Look: " + LONG
    result = reanchor(replace(new_document(LONG), statements=statements, text=edited))
    assert result.document.statements["S1"].at == span_in(edited, "the road is wet")
    assert span_codes(result.document) == ["span-not-found"]


def test_a_statement_follows_its_paragraph_to_another_place():
    document = second_so(LONG, "It rained all night")
    result = reanchor(replace(document, text="We drive slowly. It rained all night."))
    assert result.document.statements["S1"].at == ((17, 36),)
    assert result.doubts[0].choices == ()


def test_a_repeated_word_follows_short_neighbours_that_all_moved_alike():
    result = reanchor(replace(second_so(SHORT, "B", "C"), text="so X " + SHORT))
    assert (result.document.candidates[0].at, result.doubts) == (((12, 14),), ())


def test_neighbours_may_be_repeated_words_too():
    text = "A so B but CC so D but E"
    document = new_document(text)
    for span in ((2, 4), (7, 10), (14, 16), (19, 22)):
        document = add_candidate(document, (span,))
    result = reanchor(replace(document, text="so, but " + text))
    assert [cue.at[0][0] for cue in result.document.candidates] == [10, 15, 22, 27]
    assert result.doubts == ()


@pytest.mark.parametrize("edited", ["A so B so X so C", f"{SHORT}. {SHORT}"])
def test_it_asks_if_the_neighbours_moved_apart_or_stand_there_twice(edited):
    result = reanchor(replace(second_so(SHORT, "B", "C"), text=f"Now {edited}"))
    assert ("candidates", 0) in [doubt.place for doubt in result.doubts]


FIRST, LAST = "We need a bridge", "A ferry is slow"
MIDDLE = "Teh old one has been rustng for yeers"


def three_statements(middle=MIDDLE):
    document = new_document(f"{FIRST}. {middle}. {LAST}.")
    for words in (FIRST, middle, LAST):
        document = add_statement(document, span_in(document.text, words))
    return document


@pytest.mark.parametrize("preface", ["", "A letter to the editor of this paper, from a reader. "])
@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("rustng", "rusting"),
        ("Teh", "The"),
        ("yeers", "years"),
        ("one has", "one, has"),
        ("old ", ""),
    ],
)
def test_a_span_follows_a_small_correction(preface, old, new):
    document, words = three_statements(), MIDDLE.replace(old, new)
    result = reanchor(replace(document, text=(text := preface + document.text.replace(old, new))))
    followed = result.document.statements["S2"]
    assert (followed.span, followed.at) == (words, span_in(text, words))
    assert (result.doubts, result.corrections) == ((), {("statements", "S2"): MIDDLE})
    assert span_codes(result.document) == []


def test_so_does_a_span_with_a_gap():
    document = three_statements()
    gapped = span_in(document.text, "old one") + span_in(document.text, "rustng for yeers")
    document = with_span_at(document, ("statements", "S2"), gapped)
    result = reanchor(replace(document, text=document.text.replace("rustng", "rusting")))
    assert result.document.statements["S2"].span == "old one … rusting for yeers"


def test_a_rewritten_span_is_not_taken_for_a_correction():
    document = three_statements()
    result = reanchor(replace(document, text=document.text.replace("rustng for yeers", "sold off")))
    assert [doubt.choices for doubt in result.doubts] == [()]


def test_a_similar_sentence_that_slid_into_the_place_of_a_deleted_one_is_only_offered():
    document = three_statements("Plan A would cost far too much. Plan B would cost far too much")
    plan_a = span_in(document.text, "Plan A would cost far too much")
    document = with_span_at(document, ("statements", "S2"), plan_a)
    text = document.text.replace("Plan A would cost far too much. ", "")
    [doubt] = reanchor(replace(document, text=text)).doubts
    assert doubt.choices == (span_in(text, "Plan B would cost far too much"),)


def test_the_shared_case_of_a_corrected_letter(shared, tmp_path, run):
    path = shutil.copytree(shared / "cases/files/typo-in-span", tmp_path / "case") / "doc.yaml"
    path.chmod(0o644)
    result = run("reanchor", path)
    assert (result.exit_code, "now reads" in result.stderr) == (0, True)
    assert open_file(path).document.statements["S2"].at == ((25, 84),)
