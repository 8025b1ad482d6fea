"""Whatever a file holds, it gives an ArgmineError or a document without errors."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from argmine import import_
from argmine.errors import ArgmineError
from argmine.formats.foreign_file import ForeignFile
from argmine.formats.spans.anchoring import to_canonical
from argmine.text.decoding import canonical
from tests.damage import with_values_swapped, with_words_swapped
from tests.formats.interchange import samples
from tests.formats.interchange.helpers import (
    aif,
    all_imported,
    example,
    imported,
    imported_brat,
    results_of,
    written,
    zipped,
)

MICROTEXT = """<arggraph id="m"><edu id="e1">A</edu><edu id="e2" implicit="true">B</edu>
<joint id="j1"/><adu id="a1"/><adu id="a2"/><edge id="s1" src="e1" trg="a1" type="seg"/>
<edge id="s2" src="e2" trg="a2" type="seg"/><edge id="c1" src="a1" trg="a2" type="sup"/>
<edge id="c2" src="a2" trg="c1" type="add"/><edge id="c3" src="a1" trg="c2" type="und"/>
</arggraph>"""
CAS_JSON = {
    "%FEATURE_STRUCTURES": [
        {"%ID": 1, "%TYPE": "uima.cas.Sofa", "sofaString": "A so B"},
        {"%ID": 2, "%TYPE": "c.Statement", "@sofa": 1, "begin": 0, "end": 1, "axiom": True},
        {"%ID": 3, "%TYPE": "c.Statement", "@sofa": 1, "begin": 5, "end": 6, "text": "B"},
        {"%ID": 4, "%TYPE": "c.Connector", "@sofa": 1, "begin": 2, "end": 4, "@links": 5},
        {"%ID": 5, "%TYPE": "c.Link[]", "%ELEMENTS": [6, 7]},
        {"%ID": 6, "%TYPE": "c.Link", "role": "premise", "@target": 2},
        {"%ID": 7, "%TYPE": "c.Link", "role": "conclusion", "@target": 3},
    ]
}
quick = settings(max_examples=60)

XMI = written("inception", example()).files[".xmi"]
XAIF = written("xaif", example()).files[".json"]
BRAT = written("brat", example()).files


def check_damage(damaged, read):
    """`read` checks the documents that it gives. Much damage is harmless, and must not stop it."""
    argued = []

    @quick
    @given(damaged)
    def check(content):
        try:
            results = read(content)
        except ArgmineError:
            results = []
        argued.append(any(result.document.links for result in results))

    check()
    assert sum(argued) >= len(argued) / 10


@pytest.mark.parametrize(
    "contents",
    [
        with_words_swapped(MICROTEXT),
        with_words_swapped(XMI),
        with_words_swapped(XAIF),
        with_values_swapped(XAIF),
        with_values_swapped(json.dumps(CAS_JSON)),
        *(with_values_swapped(json.dumps(each)) for each in samples.WITH_OWN_TEXT.values()),
    ],
    ids=["microtext", "xmi", "xaif words", "xaif values", "cas json", *samples.WITH_OWN_TEXT],
)
def test_damaged_files(contents):
    check_damage(contents, all_imported)


def test_damaged_brat(tmp_path):
    check_damage(
        with_words_swapped(BRAT[".ann"]),
        lambda records: [imported_brat(tmp_path, BRAT[".txt"], records)],
    )


def test_damaged_cdcp(tmp_path):
    (tmp_path / "cdcp.txt").write_text(samples.TEXT, "utf-8")
    check_damage(
        with_values_swapped(json.dumps(samples.CDCP)),
        lambda content: results_of(ForeignFile(tmp_path / "cdcp.ann.json", content.encode())),
    )


def test_a_damaged_zip_gives_its_document_or_an_error_that_names_it(tmp_path):
    path, sound, intact = tmp_path / "damaged.zip", zipped({"doc.xmi": XMI}), set()
    for place in range(-120, 50, 2):
        content = bytearray(sound)
        content[place] ^= 0x55
        path.write_bytes(content)
        result = import_(path)
        if result.errors:
            assert all("damaged.zip" in error for error in result.errors)
        else:
            assert [each.entries for each in result.documents] == [imported(XMI).document.entries]
        intact.add(not result.errors)
    assert intact == {True, False}


@quick
@given(
    types=st.lists(st.sampled_from(["I", "I", "RA", "CA", "MA", "L", "YA"]), max_size=8),
    edges=st.lists(st.tuples(st.integers(0, 8), st.integers(0, 8)), max_size=25),
)
def test_any_aif_graph_imports_with_every_node_accounted_for(types, edges):
    nodes = {str(number): f"{type} words" for number, type in enumerate(types)}
    result = imported(aif(nodes, " ".join(f"{start}>{end}" for start, end in edges)))
    assert sorted(item.id for item in result.items if item.id in nodes) == list(nodes)
    assert all(item.remark for item in result.items if item.outcome == "left_out")


@given(st.text("ae\u0301\u0323\r\n\ufeff\u1100\u1161\u11a8😀", max_size=12))
def test_an_offset_moves_to_the_end_of_what_came_before_it(raw):
    raw = f"x{raw}"
    text, moved = to_canonical(raw, range(len(raw) + 1))
    assert text == canonical(raw)
    for offset in range(len(raw) + 1):
        if canonical(raw[:offset]) + canonical(f"x{raw[offset:]}")[1:] == text:
            assert moved[offset] == len(canonical(raw[:offset]))
