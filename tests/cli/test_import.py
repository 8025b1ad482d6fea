import json
import tracemalloc
import zipfile

import pytest

import argmine
from argmine.storage.annotation_file import open_file
from tests.documents import write_tram
from tests.formats.interchange import samples
from tests.formats.interchange.helpers import aif, as_bytes, example, written, xmi, zipped

ONE_STATEMENT = '<c:Statement xmi:id="2" sofa="1" begin="0" end="1"/>'
XMI = xmi("A so B", ONE_STATEMENT)


@pytest.fixture
def out(tmp_path):
    return tmp_path / "deep" / "out"


@pytest.fixture
def bring(run, tmp_path, out):
    """Save files, and import their folder."""

    def bring(files, *options):
        for name, content in files.items():
            path = tmp_path / "in" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(as_bytes(content))
        return run("import", tmp_path / "in", "--out", out, *options)

    return bring


def made(folder):
    return sorted(p.relative_to(folder).as_posix() for p in folder.rglob("*.[ty][xa]*"))


@pytest.mark.parametrize("format", ["xaif", "brat", "inception"])
def test_what_export_wrote_is_imported_and_valid(run, tmp_path, out, format):
    original = write_tram(tmp_path)
    assert run("export", original, "--to", format, "--out", tmp_path / "there").exit_code == 0
    result = run("import", *sorted((tmp_path / "there").iterdir()), "--out", out, "--json")
    assert (result.exit_code, result.stderr) == (0, "")
    [document] = json.loads(result.stdout)["documents"]
    assert (document["format"], document["relations"]["carried"]) == (format, 3)
    assert made(out) == ["annotations/tram.yaml", "corpora/tram.txt"]
    assert run("validate", "--strict", out).exit_code == 0
    assert (
        open_file(out / "annotations/tram.yaml").graph().links == open_file(original).graph().links
    )


def test_the_content_decides_and_one_bad_file_stops_no_other(bring, out):
    result = bring({"a.json": "{}", "b.json": XMI, "c.xml": "", "d.zip": b"PK\3\4"})
    assert result.exit_code == 1
    assert result.stdout.endswith("b.yaml: 1 unit (1 carried), 0 relations\n")
    for message in ("a.json: this is not xAIF", "c.xml: this file is empty", "d.zip: this ZIP is"):
        assert message in result.stderr


def test_from_settles_the_format(bring):
    assert "this is not a microtext" in bring({"a.xmi": XMI}, "--from", "microtext").stderr


def test_what_is_left_out_is_listed(bring):
    files = {"a.json": aif({"a": "I A", "r": "RA"}, "r>a")}
    assert "a.json: left out r: it lacks a premise" in bring(files).stderr
    [document] = json.loads(bring(files, "--json", "--force").stdout)["documents"]
    assert document["relations"] == {"total": 1, "carried": 0, "merged": 0, "left_out": 1}
    assert [item["id"] for item in document["listed"]] == ["r"]


def test_nothing_is_overwritten_without_force(bring, out):
    bring({"a.xmi": XMI})
    (out / "annotations/a.yaml").unlink()
    result = bring({"a.xmi": xmi("Other", ONE_STATEMENT)})
    assert (result.exit_code, made(out)) == (1, ["corpora/a.txt"])
    assert "--force" in result.stderr
    assert bring({}, "--force").exit_code == 0
    assert (out / "corpora/a.txt").read_text() == "Other"
    assert bring({}).exit_code == 0  # the same bytes again
    (out / "annotations/a.yaml").write_text("note: mine")
    assert bring({}).exit_code == 1
    assert (out / "annotations/a.yaml").read_text() == "note: mine"


def test_a_text_that_is_there_keeps_its_line_ends(bring, out):
    (out / "corpora").mkdir(parents=True)
    (out / "corpora/a.txt").write_bytes(b"A\r\nso B")
    assert bring({"a.xmi": xmi("A\nso B", ONE_STATEMENT)}, "--force").exit_code == 0
    assert (out / "corpora/a.txt").read_bytes() == b"A\r\nso B"


def test_namesakes_stay_apart(bring, out):
    assert bring({"en/a.xmi": XMI, "de/a.xmi": XMI}).exit_code == 0
    assert made(out / "corpora") == ["de-a.txt", "en-a.txt"]


def test_a_project_is_sorted_by_annotator(bring, run, out):
    project = {
        "exportedproject.json": "{}",
        "source/essay.json": "not JSON",
        "annotation/essay.txt/INITIAL_CAS.zip": zipped({"a.xmi": XMI}),
        "annotation/essay.txt/a1.zip": zipped({"a1.xmi": XMI, "TypeSystem.xml": "<t/>"}),
        "annotation/essay.txt/a2.xmi": xmi("A so B", ""),
        "annotation/essay.txt/a3.xmi": "<XMI",
        "curation/essay.txt/CURATION_USER.zip": zipped({"c.xmi": XMI}),
    }
    result = bring({"project.zip": zipped(project)})
    assert "a3.xmi:1:1: this is not valid XML" in result.stderr
    assert made(out) == [
        *(f"annotations/{annotator}/essay.yaml" for annotator in ("a1", "a2", "curation")),
        "corpora/essay.txt",
    ]
    assert open_file(out / "annotations/a1/essay.yaml").document.annotator == "a1"
    assert run("validate", out).exit_code == 0


@pytest.fixture(params=["folder", "zip", "zip in a zip"])
def bring_packed(request, bring):
    """However the files come, the result is the same."""
    packs = {
        "folder": lambda files: files,
        "zip": lambda files: {"all.zip": zipped(files)},
        "zip in a zip": lambda files: {"all.zip": zipped({"v2/files.zip": zipped(files)})},
    }
    return lambda files, *options: bring(packs[request.param](files), *options)


def pair(name, text="A so B", records="T1\tClaim 0 1\tA"):
    return {f"{name}.txt": text, f"{name}.ann": records}


def test_other_files_beside_the_pairs_are_passed_over(bring_packed, out):
    others = {"a.xml": "<doc/>", "a.txt.json": {"sentences": []}, "README.txt": "", "._a.ann": "?"}
    cdcp = {"b.ann.json": samples.CDCP, "b.txt": samples.TEXT}
    result = bring_packed({**pair("a"), **cdcp, **others, "visual.conf": ""})
    assert (result.exit_code, result.stderr.count("It was passed over.")) == (0, 2)
    assert made(out / "annotations") == ["a.yaml", "b.yaml"]


def test_a_zip_with_guidelines_in_word_is_still_a_corpus(bring, out):
    files = {**pair("a"), "guide.docx": zipped({"[Content_Types].xml": ""})}
    bring({"all.zip": zipped(files, zipfile.ZIP_STORED)})
    assert made(out / "annotations") == ["a.yaml"]


def test_a_folder_for_each_annotator(bring_packed, run, out):
    files = pair("ann/week1/x") | pair("bo/week1/x", records="T1\tClaim 5 6\tB") | pair("bo/y")
    assert bring_packed(files | pair("ann/z", "A one") | pair("bo/z", "A two")).exit_code == 0
    names = ["ann/ann-z", "ann/x", "bo/bo-z", "bo/x", "bo/y"]
    assert made(out / "annotations") == [f"{name}.yaml" for name in names]
    assert open_file(out / "annotations/bo/x.yaml").document.annotator == "bo"
    assert run("validate", out).exit_code == 0


def test_test_sets_that_overlap_are_no_annotators(bring, out):
    bring(pair("eye/x") | pair("eye/y") | pair("mixed/x") | pair("mixed/z"))
    assert made(out / "annotations") == ["eye-x.yaml", "mixed-x.yaml", "y.yaml", "z.yaml"]


def test_doccano_writes_a_file_for_each_annotator(bring_packed, out):
    bring_packed({"ann.jsonl": samples.DOCCANO, "bo.jsonl": {**samples.DOCCANO, "relations": []}})
    files = ["annotations/ann/doccano-7.yaml", "annotations/bo/doccano-7.yaml"]
    assert made(out) == [*files, "corpora/doccano-7.txt"]


def test_an_older_project_names_the_annotator_inside_each_zip(bring_packed, out):
    folder, types = "annotation/essay.txt", {"TypeSystem.xml": "<t/>"}
    untouched = xmi("A so B", '<c:Token xmi:id="2" sofa="1" begin="0" end="1"/>')
    project = {
        "exportedproject24526549538.json": {},
        f"{folder}/webanno61513880047export.zip": zipped({"ann.xmi": XMI, **types}),
        f"{folder}/webanno11513880012export.zip": zipped({"bo.xmi": untouched, **types}),
        f"{folder}/webanno99513880012export.zip": zipped({"INITIAL_CAS.xmi": XMI, **types}),
    }
    result = bring_packed(project)
    assert made(out / "annotations") == ["ann/essay.yaml", "bo/essay.yaml"], result.stderr


def test_inceptions_zip_of_one_document_gives_it_its_name(bring, out):
    bring({"essay.zip": zipped({"admin.xmi": XMI, "TypeSystem.xml": "<t/>"})})
    assert made(out / "annotations") == ["essay.yaml"]


def test_a_zip_about_something_else_is_refused_once(bring, out):
    person = "T1\tPerson 0 1\tA"
    result = bring({"a.zip": zipped(pair("x", records=person) | pair("y", records=person))})
    assert (result.stderr.count("It holds: Person (2)"), out.exists()) == (1, False)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("#FORMAT=WebAnno TSV 3.3\n".encode("utf-16"), "WebAnno TSV, which"),
        ("[Tram]: Build it.\n  + <Cost>: It is cheap.", "Argdown, which"),
        ("<Cost>: It is cheap.", "Argdown, which"),
        ('<!DOCTYPE ARG SYSTEM "argument.dtd"><ARG></ARG>', "AML, which"),
        ([{"text": "A", "label": [], "annotator": 1, "annotation_id": 4}], "JSON-MIN, which"),
        ("<!DOCTYPE html><p>A<br>", "a web page, which"),
        (zipped({"[Content_Types].xml": ""}), "an Office document, which"),
        (zipped({"exportedproject.json": "{}"}), "as the secondary format"),
    ],
)
def test_a_format_that_is_not_read_is_named_and_not_called_broken(bring, content, message):
    result = bring({"a.json": content})
    assert (result.exit_code, message in result.stderr) == (1, True), result.stderr


def test_maps_with_nodes_in_common_get_a_debate(bring_packed, run, out):
    first = aif({"1": "I Build it", "2": "I It is cheap", "3": "RA"}, "2>3 3>1")
    second = aif({"2": "I It is cheap", "4": "I It cost millions", "5": "CA"}, "4>5 5>2")
    unrelated = aif({"1": "I Tea is good"}, "")
    result = bring_packed(
        {"first.json": first, "debate.json": second, "x.json": unrelated}, "--json"
    )
    assert json.loads(result.stdout.splitlines()[-1])["debate"] == {"documents": 2, "claims": 1}
    debate = open_file(path := out / "annotations/debate-2.yaml")
    assert debate.document.statements["C1"].instances == ("debate:S1", "first:S2")
    assert run("validate", path).exit_code == 0
    assert argmine.extensions(argmine.load(path)).status["first:S1"] != "accepted"


def test_force_lets_no_document_replace_another(bring, out):
    members = {"annotation/doc.txt/a1.xmi": XMI, "annotation/doc.md/a1.xmi": xmi("A so B", "")}
    result = bring({"a.zip": zipped(members)}, "--force")
    assert (result.exit_code, len(result.stdout.splitlines())) == (1, 1)


@pytest.mark.parametrize("pair", ["Claim", "Claim=statment"])
def test_a_wrong_mapping_is_a_wrong_call(bring, pair):
    result = bring({"a.xmi": XMI}, "--map", pair)
    assert result.exit_code == 2
    assert "statement" in result.stderr


def test_a_guessed_encoding_is_announced_and_can_be_settled(bring, out):
    files = {"a.ann": b"T1\tClaim 0 4\tCaf\xe9", "a.txt": b"Caf\xe9"}
    assert "a.txt: read as windows-1252" in bring(files).stderr
    assert bring(files, "--encoding", "koi8-r", "--force").stderr == ""
    assert (out / "corpora/a.txt").read_text("utf-8") == "CafИ"


def test_a_text_with_control_characters_can_be_read_again(bring, run, out):
    bring({"a.json": aif({"a": "I A \ud800"}, "", text='<span id="nodea">A</span>\0')})
    assert run("validate", "--strict", out).exit_code == 0


def test_a_classifiers_results_are_stored_beside_the_annotation(run, tmp_path):
    results = tmp_path / "results.jsonl"
    record = {"document": "tram", "reading": "main", "connector": "T1", "type": "novel"}
    results.write_text(f"{json.dumps(record)}\nnonsense\n")
    result = run("import", results, "--from", "atip", "--out", write_tram(tmp_path))
    assert result.stdout == f"{tmp_path / 'tram.types.json'}: 1 result\n"
    assert result.exit_code == 1
    assert "results.jsonl:2" in result.stderr
    assert "add --from atip" in run("import", results, "--out", tmp_path).stderr


def test_names_in_a_file_lead_to_no_other_folder(bring, tmp_path, out):
    names = ["../../up.xmi", f"{tmp_path}/root.xmi", "..\\back.xmi", "annotation/../nul.xmi"]
    body = ONE_STATEMENT.replace("/>", ' identifier="../../id"/>')
    result = bring({"a.zip": zipped(dict.fromkeys(names, xmi("A", body)))})
    assert (result.exit_code, len(made(out))) == (0, 8)
    assert made(tmp_path) == [f"deep/out/{name}" for name in made(out)]
    assert list(open_file(out / "annotations/up.yaml").document.statements) == ["S1"]


def test_our_key_cannot_name_a_file_to_read(bring, tmp_path, out):
    data = json.loads(written("xaif", example()).files[".json"])
    data["argmine"]["file"]["source"] = str(write_tram(tmp_path))
    bring({"a.json": data})
    assert open_file(out / "annotations/a.yaml").document.source == "../corpora/a.txt"


@pytest.mark.parametrize(
    "doctype",
    ['[<!ENTITY e SYSTEM "{uri}">]', 'SYSTEM "{uri}"', '[<!ENTITY a "aa"><!ENTITY e "&a;&a;">]'],
)
def test_xml_entities_are_refused(bring, tmp_path, out, doctype):
    (tmp_path / "private").write_text('<!ENTITY e "private">')
    doctype = doctype.format(uri=(tmp_path / "private").as_uri())
    result = bring(
        {"a.xml": f'<!DOCTYPE arggraph {doctype}><arggraph><edu id="e">&e;</edu></arggraph>'}
    )
    assert "XML entities" in result.stderr
    assert not out.exists()


def many_ends():
    nodes = {f"{side}{n}": "I A" for side in "pc" for n in range(800)}
    return aif({**nodes, "r": "RA"}, " ".join(f"p{n}>r r>c{n}" for n in range(800)))


def long_spans():
    spans = (f'<c:Statement xmi:id="s{n}" sofa="1" begin="0" end="99999"/>' for n in range(300))
    return xmi("a" * 99_999, "".join(spans))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (lambda: zipped({"a.xmi": bytes(50_000_001)}), "50 MB for one file"),
        (lambda: zipped({"a.xmi": XMI}, zipfile.ZIP_BZIP2), "compressed in a way"),
        (lambda: b"PK\3\4" + b"PK\1\2" * 100_001, "100,000 files"),
        (lambda: "<XMI>" + "<a/>" * 1_000_000, "1,000,000 elements"),
        (lambda: '{"AIF": ' + "[" * 100_000, "nested too deeply"),
        (lambda: zipped({"a.zip": zipped({"b.zip": zipped({"c.zip": zipped({})})})}), "3 ZIPs"),
        (
            lambda: zipped(
                {"a.ann.json": {**samples.CDCP, "reasons": [[[0, 10**9], 0]]}, "a.txt": "A"}
            ),
            "500,000 ends",
        ),
        (lambda: [{"data": {"text": "a" * 10**5}, "annotations": [{}] * 2001}], "200 MB of text"),
        (many_ends, "500,000 ends"),
        (long_spans, "quote over 20 MB"),
    ],
)
def test_a_small_file_cannot_fill_the_memory(bring, out, content, message):
    files = {"a.zip": content()}
    tracemalloc.start()
    result = bring(files)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert message in result.stderr
    assert peak < 30_000_000
    assert not out.exists()
