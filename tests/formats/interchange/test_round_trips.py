"""Export, then import."""

import json
from dataclasses import replace

import pytest
from hypothesis import Phase, assume, given, settings
from hypothesis import strategies as st

from argmine.document.checks import validate
from argmine.document.checks.of_graph import identity
from argmine.document.model import Connector, Stance, Statement
from argmine.document.readings import graph_of
from argmine.document.spans import anchored, new_document, pointing_at
from argmine.errors import ArgmineError
from argmine.reasoning.evaluation import Evaluation
from argmine.reasoning.options import DEFAULTS
from argmine.text.decoding import canonical
from argmine.text.quotes import joined, trimmed
from tests.debates.debates import debates, judged_debates
from tests.documents import document_from
from tests.formats.interchange.helpers import WRITERS, example, imported, round_trip, words, written
from tests.reasoning.graphs import OPTIONS

each_format = pytest.mark.parametrize("format", WRITERS)

AWKWARD = [
    *("so", "é", "😀", "漢", " ", " ", "\n", "\t", "\xa0", "\u2028", "\x85", "…", "(2nd)", "7"),
    *("<script>", "</span>", "&amp;", '"', "\\", "[/]", "=SUM(A1)", "//", ";", ":", "true"),
]
texts = st.lists(st.sampled_from(AWKWARD), min_size=1, max_size=25).map("".join).map(canonical)
prose = st.lists(
    st.sampled_from([*AWKWARD, "\x1b", "e\u0301", "\f", "\r", '"\\n"'])
    | st.characters(codec="utf-8"),
    max_size=4,
).map("".join)
strengths = st.sampled_from([None, "weak", "moderate", "strong"])


@st.composite
def documents(draw):
    """Documents without errors, whose spans overlap, cross, repeat and have gaps."""
    text = draw(texts)
    offsets = st.integers(0, len(text))
    statements = {}
    for number in range(draw(st.integers(1, 5))):
        cuts = sorted(draw(st.lists(offsets, max_size=4)))
        span = joined(text, trimmed(text, tuple(zip(cuts[::2], cuts[1::2], strict=False))))
        statement = Statement(
            draw(prose.filter(str.strip)), strength=draw(strengths), note=draw(prose)
        )
        statements[f"S{number * 3}"] = pointing_at(text, statement, span)
    ids = st.sampled_from(list(statements))
    links = {}
    for number in range(draw(st.integers(0, 6))):
        target, *inputs = draw(st.lists(ids, min_size=1, max_size=5, unique=True))
        kind = draw(
            st.sampled_from(["", "", "undercuts", "rebuts", "undermines", "supersedes", "explains"])
        )
        common = {"strength": draw(strengths), "note": draw(prose)}
        if not kind and inputs:
            lever = inputs.pop() if len(inputs) > 1 and draw(st.booleans()) else ""
            link = Connector(target, inputs[0], lever, tuple(inputs[1:]), **common)
            if identity(link) not in map(identity, links.values()):
                links[f"T{number}"] = link
        elif kind and (links or kind != "undercuts"):
            source, *joint = inputs or [target]
            target = draw(st.sampled_from(list(links))) if kind == "undercuts" else target
            outweighed = draw(st.booleans())
            links[f"A{number}"] = Stance(
                kind, source, target, tuple(joint), outweighed=outweighed, **common
            )
    for id in sorted({id for link in links.values() for id in link.inputs}):
        statements[id] = replace(statements[id], reconstructed=draw(st.booleans()))
    return replace(
        new_document(text),
        statements=statements,
        connectors={id: link for id, link in links.items() if isinstance(link, Connector)},
        stances={id: link for id, link in links.items() if isinstance(link, Stance)},
        main_claims=(draw(ids),),
    )


@each_format
@settings(max_examples=60)
@given(document=documents())
def test_statements_spans_roles_and_stances_come_back(tmp_path_factory, format, document):
    back = round_trip(tmp_path_factory.getbasetemp(), format, document)
    assert back.document == document
    assert back.document.text == document.text
    # XMI has no quotes that could vouch for a span that cuts a word.
    assert all(format == "inception" and "inside a word" in each for each in back.remarks())


@each_format
def test_a_gap_a_lever_a_cue_and_what_has_no_anchor_come_back(tmp_path, format):
    document = example()
    back = round_trip(tmp_path, format, document).document
    assert back.entries == document.entries
    assert words(back, back.statements["men"]) == ["Men", "die"]
    assert back.candidates[0] == document.candidates[0]


def test_xaif_comes_back_whole(tmp_path):
    document = example()
    assert replace(round_trip(tmp_path, "xaif", document).document, source_sha256="") == document
    assert written("xaif", document).losses == ()


@pytest.mark.parametrize("format", ["brat", "inception"])
def test_what_the_format_cannot_hold_is_listed(format):
    assert written(format, example()).losses == (
        "1 candidate that is no link's cue",
        "1 other reading",
        "the file's 'language'",
    )


@pytest.mark.parametrize("format", ["brat", "inception"])
def test_notes_on_a_cue_and_on_the_reading_are_listed(format):
    annotation = """
        statements: {S1: {text: A, span: A}, S2: {text: B, span: B}}
        candidates: [{cue: so, disposition: connector, connector: T1, note: Weak.}]
        connectors: {T1: {conclusion: S2, premise: S1}}
        readings: {main: {note: Unlikely., confidence: 0}}
    """
    losses = written(format, document_from(annotation, "A so B")).losses
    assert losses == ("1 note on a cue", "the reading's 'note', 'confidence'")


@pytest.mark.parametrize(
    ("format", "offsets"), [("brat", "Connector 4 6\tso"), ("inception", 'begin="5" end="7"')]
)
def test_an_emoji_counts_as_the_format_counts_it(tmp_path, format, offsets):
    annotation = """
        statements: {S1: {text: A, span: A}, S2: {text: B, span: B}}
        candidates: [{cue: so, disposition: connector, connector: T1}]
        connectors: {T1: {conclusion: S2, premise: S1}}
    """
    document = document_from(annotation, "😀 A so B")
    assert offsets in next(iter(written(format, document).files.values()))
    assert round_trip(tmp_path, format, document).document.candidates[0].at == ((4, 6),)


@each_format
def test_markup_stays_text(tmp_path, format):
    markup = 'the [whole globe] earth [/] \x1b <script> =SUM(A1) // "'
    document = replace(new_document("a <b> c"), statements={"S1": Statement(markup, at=((2, 5),))})
    back = round_trip(tmp_path, format, document).document
    assert (back.text, back.statements["S1"].text) == ("a <b> c", markup)


@each_format
def test_a_proposal_is_in_no_export(format):
    annotation = """
        main_claims: [S2]
        statements: {S1: {text: A, span: A}, S2: {text: unaccepted, span: B, proposed: true}}
        readings: {main: {}, other: {drop: [S2]}}
    """
    files = written(format, document_from(annotation, "A so B")).files
    assert not any("unaccepted" in content or "S2" in content for content in files.values())


@each_format
def test_a_document_with_no_statements_comes_back(tmp_path, format):
    back = round_trip(tmp_path, format, new_document("Nothing is argued.")).document
    assert (back.text, back.entries) == ("Nothing is argued.", {})


@pytest.mark.parametrize("format", ["brat", "inception"])
def test_standoff_needs_a_text(format):
    with pytest.raises(ArgmineError, match="Add 'source:'"):
        written(format, document_from("statements: {S1: {text: A}}"))


def test_xaif_needs_no_text(tmp_path):
    document = document_from("statements: {S1: {text: A, span: a}}")
    assert round_trip(tmp_path, "xaif", document).document == document


@st.composite
def sound_debates(draw):
    """With a text for each document, and perhaps with a step that the debate makes again."""
    debate = draw(debates() | judged_debates())
    loaded = {
        key: replace(each, document=replace(each.document, text="Some words."))
        for key, each in debate.loaded.items()
    }
    steps = list(graph_of(debate).connectors.values())
    if steps and draw(st.booleans()):
        again = replace(draw(st.sampled_from(steps)), strength=draw(strengths))
        debate = replace(debate, connectors={**debate.connectors, "T2": again})
    assume(not any(each.severity == "error" for each in validate(debate)))
    return replace(debate, loaded=loaded)


def edited_in_ova(files):
    """Without our key, and with one more statement, so that the nodes themselves are read."""
    data = json.loads(files[".json"])
    del data["argmine"]
    data["AIF"]["nodes"].append({"nodeID": "1_99", "type": "I", "text": "Something else."})
    return imported(data)


@settings(max_examples=20, phases=[Phase.generate])  # to shrink a debate takes minutes
@given(debate=sound_debates(), options=OPTIONS)
def test_a_debate_comes_back_with_its_verdicts(tmp_path_factory, debate, options):
    folder = tmp_path_factory.getbasetemp()
    results = [round_trip(folder, format, debate) for format in WRITERS]
    assert [each.notices for each in results] == [()] * len(WRITERS)
    results.append(edited_in_ova(written("xaif", debate).files))
    for chosen in (DEFAULTS, options):
        before = Evaluation(graph_of(debate), chosen).statuses
        for result in results:
            after = Evaluation(graph_of(result.document), chosen).statuses
            assert {id: after[id.replace(":", "_")] for id in before} == before


@each_format
def test_ratings_confidences_and_a_circle_of_undercuts_come_back(tmp_path, format):
    annotation = """
        statements:
          S1: {text: A, span: A, evidence: {sample_size: 40, uncertainty: 0.25, review: preprint}}
          S2: {text: B, span: B}
        stances:
          A1: {type: rebuts, source: S2, target: S1, confidence: 0}
          A2: {type: undercuts, source: S1, target: A3, confidence: 0.75}
          A3: {type: undercuts, source: S2, target: A2}
          A4: {type: undercuts, source: S1, target: A3}
    """
    document = anchored(document_from(annotation, "A but B"))
    assert round_trip(tmp_path, format, document).document.entries == document.entries
