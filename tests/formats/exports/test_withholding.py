"""What the user left out is in no byte of any export, and offsets come with their text."""

import json
import re
import zipfile
import zlib
from dataclasses import replace
from itertools import count

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import argmine
from argmine.document.readings import graph_of
from argmine.formats.table import EXPORT_FORMATS
from tests.formats.exports.propstore_rules import load
from tests.formats.exports.samples import read_csv
from tests.reasoning.graphs import graphs

MARK = re.compile(rb"zq([a-z]+)(\d+)")
TEXT = "It is so, because it is, but not quite."


def unseen_comment(data):
    found = re.search(rb"<!--argmine ([0-9a-f]+)-->", data)
    return zlib.decompress(bytes.fromhex(found[1].decode())) if found else b""


def every_byte(folder):
    """Of the files and their names, with all that is compressed in them unpacked."""
    for path in filter(lambda path: path.is_file(), folder.rglob("*")):
        data = path.read_bytes()
        yield from (str(path.relative_to(folder)).encode(), data, unseen_comment(data))
        if path.suffix == ".spacy":
            yield zlib.decompress(data)
        if path.suffix == ".docx":
            with zipfile.ZipFile(path) as archive:
                yield from map(archive.read, archive.namelist())


def kinds_in(*contents):
    return {kind.decode() for data in contents for kind, _ in MARK.findall(data)}


def marked(graph, mark):
    """A document in which each free text says who may see it.

    `main` is only in the main reading, `other` only in the other, and `critique` is the analyst's.
    """

    def noted(entry, **fields):
        return replace(entry, note=mark("remark"), extra={"x-own": mark("remark")}, **fields)

    first, second, *_ = (id for id, each in graph.statements.items())
    assessment = argmine.Assessment("supported", mark("remark"))
    statements = {
        id: noted(each, text=mark("text"), context=mark("remark"), assessment=assessment)
        for id, each in graph.statements.items()
    }
    statements[first] = replace(statements[first], span="It is so", axiom=False)
    statements["M"] = argmine.Statement(mark("main"), speaker=mark("main"), note=mark("main"))
    statements["Q"] = argmine.Statement(mark("critique"), speaker="analyst", note=mark("critique"))
    connectors = {id: noted(each) for id, each in graph.connectors.items()}
    statements["P"], connectors["TP"] = argmine.Statement("So."), argmine.Connector(first, "P")
    connectors["TM"] = argmine.Connector(second, "M", note=mark("main"))
    stances = {id: noted(s, conditions_differ=mark("remark")) for id, s in graph.stances.items()}
    stances["AQ"] = argmine.Stance("rebuts", "Q", first, note=mark("critique"))
    added = argmine.Entries(
        statements={"O": argmine.Statement(mark("other"))},
        stances={"AO": argmine.Stance("rebuts", "O", first, note=mark("other"))},
    )
    statements["R"] = argmine.Statement(mark("main"))
    other = argmine.Reading(
        note=mark("other"),
        add=added,
        replace={"R": argmine.Statement(mark("other"))},
        drop=["M", "TM"],
    )
    cue = argmine.Candidate("because", disposition="connector", connector="TM", note=mark("main"))
    return argmine.Document(
        statements=statements,
        connectors=connectors,
        stances=stances,
        source="text.txt",
        annotator=mark("name"),
        note=mark("remark"),
        extra={"x-own": mark("remark")},
        main_claims=[first, "R"],
        set_aside=[noted(argmine.SetAside("not quite"))],
        candidates=[cue],
        lines={
            "L1": noted(argmine.Line("Case", first, "against", ["AQ"], description=mark("remark")))
        },
        issues={"I1": noted(argmine.Issue(mark("text"), [first, "R"]))},
        readings={"zqmain0": argmine.Reading(note=mark("main")), "zqother0": other},
    )


def saved(folder, graph, as_debate):
    numbers = count(1)

    def mark(kind):
        return f"zq{kind}{next(numbers)}"

    (folder / "text.txt").write_text(TEXT)
    argmine.save(marked(graph, mark), folder / "doc.yaml")
    if not as_debate:
        return folder / "doc.yaml"
    argmine.save(
        argmine.Document(statements={"S1": argmine.Statement("No.")}), folder / "reply.yaml"
    )
    debate = argmine.Document(
        documents={key: {"file": f"{key}.yaml"} for key in ("doc", "reply")},
        annotator=mark("name"),
        statements={"Q": {"text": mark("critique"), "speaker": "analyst"}},
        stances={"A1": argmine.Stance("rebuts", "reply:S1", "doc:R", note=mark("remark"))},
        readings={"zqmain0": {}, "zqother0": {"note": mark("other"), "use": {"doc": "zqother0"}}},
    )
    argmine.save(debate, folder / "debate.yaml")
    return folder / "debate.yaml"


@pytest.mark.parametrize("as_debate", [False, True])
@pytest.mark.parametrize(
    ("options", "left_out"),
    [
        ({"reading": "zqmain0"}, {"other"}),
        ({"reading": "zqother0"}, {"main"}),
        ({"all_readings": True, "author_only": True}, {"critique", "name", "remark"}),
    ],
)
@settings(max_examples=1)
@given(graph=graphs(), framework=st.sampled_from([None, "claims", "structured"]))
def test_no_export_holds_what_was_left_out(
    tmp_path_factory, as_debate, options, left_out, graph, framework
):
    path = saved(folder := tmp_path_factory.mktemp("marked"), graph, as_debate)
    assume(not any(each.severity == "error" for each in argmine.validate(path)))
    document, found = argmine.load(path), {}
    for to in EXPORT_FORMATS:
        done = argmine.export(document, to, f"{folder / to}/", framework=framework, **options)
        assert done.errors == ()
        found[to] = kinds_in(*every_byte(folder / to))
    assert {to: kinds & left_out for to, kinds in found.items() if kinds & left_out} == {}
    assert all("text" in kinds for kinds in found.values()), "the search must see into each"


@settings(max_examples=10)
@given(graph=graphs(), reading=st.sampled_from([None, "zqother0"]))
def test_the_unseen_comment_holds_the_verdicts_and_no_more(tmp_path_factory, graph, reading):
    path = saved(folder := tmp_path_factory.mktemp("marked"), graph, as_debate=False)
    assume(not any(each.severity == "error" for each in argmine.validate(path)))
    [out] = argmine.export(path, "xaif", folder / "out.json", reading=reading).written
    data = json.loads(out.read_bytes())
    seen = set(MARK.findall(json.dumps(data["AIF"]).encode()))
    assert seen >= set(MARK.findall(unseen_comment(out.read_bytes()))) != set()

    del data["argmine"]  # as OVA does
    out.write_text(json.dumps(data))
    back = argmine.import_(out)
    assert argmine.extensions(back.documents[0]).status == argmine.extensions(path, reading).status
    assert graph_of(back.documents[0]).main_claims == graph_of(argmine.load(path)).main_claims
    assert "notes, cues or other readings" in back.notices[0]


@pytest.mark.parametrize("to", EXPORT_FORMATS)
def test_the_private_case(run, shared, tmp_path, to):
    path = shared / "cases/defaults/exports/private/annotations/ana/pool.yaml"
    done = run("export", path, "--to", to, "--out", tmp_path, "--reading", "main", "--author-only")
    assert done.exit_code == 0
    everything = b"".join(every_byte(tmp_path))
    assert b"swimming" in everything
    assert re.findall(rb"PRIV|R-dark|x-label|x-split|x-scheme", everything) == []


def offsets_in_csv(folder):
    rows = (row for row in read_csv(folder / "all.csv") if row["at"])
    return [(row["text_file"], *json.loads(row["at"])[0]) for row in rows]


def offsets_in_argdown(folder):
    texts = (path.read_text("utf-8") for path in sorted(folder.glob("*.argdown")))
    pattern = r'"(source-texts/[^"]+)".*"at": \[\[(\d+), (\d+)'
    return [re.search(pattern, text, re.DOTALL).groups() for text in texts]


def offsets_in_notes(files):
    notes = (claim["notes"] for path in sorted(files) for claim in load(path)["claims"])
    found = (re.search(r"characters (\d+)-(\d+) of ([^;]+)", each) for each in notes)
    return [(each[3], each[1], each[2]) for each in found]


@pytest.mark.parametrize(
    ("to", "out", "offsets"),
    [
        ("csv", "all.csv", offsets_in_csv),
        ("argdown", "", offsets_in_argdown),
        ("propstore", "", lambda folder: offsets_in_notes(folder.glob("claims/*.yaml"))),
        ("propstore-batch", "", lambda folder: offsets_in_notes(folder.glob("*/claims.yaml"))),
    ],
)
def test_offsets_come_with_the_text_that_they_count_in(tmp_path, to, out, offsets):
    sources = {
        "a": "Pool\r\n\r\nThe cafe\u0301 is shut.\r\nReopen the pool.\r\n".encode(),
        "b": "Hall\r\n\r\nMend the roof.".encode("utf-16"),
    }
    spans = ["Reopen the pool", "Mend the roof"]
    (folder := tmp_path / "out").mkdir()
    for (name, data), span in zip(sources.items(), spans, strict=True):
        (tmp_path / f"{name}.txt").write_bytes(data)
        annotation = {"source": f"{name}.txt", "statements": {"S1": {"text": "So.", "span": span}}}
        (tmp_path / f"{name}.yaml").write_text(json.dumps(annotation))
    done = argmine.export([tmp_path / "a.yaml", tmp_path / "b.yaml"], to, folder / out)
    assert (done.errors, done.losses) == ((), ())
    assert spans == [
        next(folder.rglob(name)).read_bytes().decode()[int(start) : int(end)]
        for name, start, end in offsets(folder)
    ]


def test_the_crlf_case(shared, tmp_path):
    argmine.export(shared / "cases/defaults/exports/crlf/annotations", "csv", tmp_path / "all.csv")
    [(name, start, end)] = offsets_in_csv(tmp_path)
    assert (tmp_path / name).read_bytes().decode()[start:end] == "We should reopen the pool"


def test_the_annotators_name_is_in_no_report(tmp_path):
    for name in ("a", "b"):
        document = argmine.Document(annotator="zqname1", statements={"S1": {"text": "zqtext2"}})
        argmine.save(document, tmp_path / "in" / f"{name}.yaml")
    assert len(argmine.export(tmp_path / "in", "html", tmp_path / "out").written) == 3
    assert kinds_in(*every_byte(tmp_path / "out")) == {"text"}
