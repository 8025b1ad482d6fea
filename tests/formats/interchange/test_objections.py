import json
import random

import pytest

from argmine import load, reading
from argmine.formats.assembly import with_objections_outweighed
from argmine.reasoning.evaluation import Evaluation
from tests.formats.interchange.helpers import imported


def microtext(edges):
    """Edges as "a2-reb-a1 a3-und-e1". They are e1, e2 and so on, and become T1… and A1…."""
    edges = [edge.split("-") for edge in edges.split()]
    units = sorted({end for source, _, target in edges for end in (source, target) if end < "e"})
    parts = [
        f'<edu id="u{id}">Said {id}.</edu><adu id="{id}"/>'
        f'<edge id="s{id}" src="u{id}" trg="{id}" type="seg"/>'
        for id in units
    ]
    parts += [
        f'<edge id="e{number}" src="{source}" trg="{target}" type="{type}"/>'
        for number, (source, type, target) in enumerate(edges, 1)
    ]
    return f"<arggraph>{''.join(parts)}</arggraph>"


def brat(*records):
    spans = ["MajorClaim 0 1\tA", "Claim 2 3\tB", "MajorClaim 4 5\tC"]
    lines = [*(f"T{number}\t{span}" for number, span in enumerate(spans, 1)), *records]
    return {"a.txt": "A B C", "a.ann": "\n".join(lines)}


@pytest.fixture
def bring(run, tmp_path):
    """Import files, and give the sources of the outweighed stances and the main claim's status."""

    def bring(files, *options):
        (folder := tmp_path / "in").mkdir(exist_ok=True)
        for name, content in files.items():
            (folder / name).write_text(content)
        bring.result = run("import", folder, "--out", tmp_path / "out", "--json", *options)
        assert bring.result.exit_code == 0, bring.result.stderr
        graph = reading(load(tmp_path / "out/annotations/a.yaml"))
        marked = {id: stance for id, stance in graph.stances.items() if stance.outweighed}
        bring.listed = json.loads(bring.result.stdout)["documents"][0]["outweighed"]
        return sorted(s.source for s in marked.values()), Evaluation(graph).statuses[
            graph.main_claims[0]
        ]

    return bring


@pytest.mark.parametrize(
    ("edges", "sources"),
    [
        pytest.param("a2-reb-a1", "S2", id="a rebuttal"),
        pytest.param("a2-reb-a1 a3-reb-a1", "S2 S3", id="two, each of them enough"),
        pytest.param("a2-reb-a1 a3-sup-a2", "S2", id="one with a reason"),
        pytest.param("a2-reb-a1 a3-und-e1", "", id="answered by an undercut"),
        pytest.param("a2-reb-a1 a3-reb-a2 a4-reb-a1", "S4", id="one answered and one not"),
        pytest.param("a2-reb-a1 a3-sup-a2 a4-reb-a3 a5-reb-a1", "S5", id="its reason answered"),
        pytest.param("a2-reb-a1 a3-reb-a2 a4-reb-a3", "S4", id="the answer is attacked"),
        pytest.param("a2-reb-a1 a3-und-e1 a4-und-e2", "S4", id="the undercut is undercut"),
        pytest.param("a2-sup-a1 a3-und-e1", "S3", id="the only step"),
        pytest.param("a2-sup-a1 a3-sup-a2 a4-reb-a3", "S4", id="the only reason's reason"),
        pytest.param("a2-sup-a1 a3-sup-a1 a4-reb-a2", "", id="another reason holds"),
        pytest.param("a2-sup-a1 a3-sup-a1 a4-reb-a2 a5-reb-a1", "S5", id="harmless beside fatal"),
        pytest.param("a2-sup-a1 a3-sup-a1 a4-reb-a2 a5-und-e2", "S4 S5", id="every reason falls"),
    ],
)
def test_only_the_objections_that_bring_the_main_claim_down_are_marked(bring, edges, sources):
    assert bring({"a.xml": microtext(edges)}) == (sources.split(), "accepted")
    assert ("as outweighed" in bring.result.stderr) == bool(sources)


def test_the_main_claim_of_any_tree_stands_and_nothing_is_marked_if_it_stood():
    chance, fell = random.Random(5), 0
    for _ in range(150):
        edges = []
        for number in range(2, chance.randint(3, 10)):
            type = chance.choice(["sup", "reb", "und"] if edges else ["sup", "reb"])
            target = (
                f"e{chance.randint(1, len(edges))}"
                if type == "und"
                else f"a{chance.randrange(1, number)}"
            )
            edges.append(f"a{number}-{type}-{target}")
        before = imported(microtext(" ".join(edges)))
        after = with_objections_outweighed(before)
        stood = Evaluation(reading(before.document)).statuses["S1"] == "accepted"
        assert (Evaluation(reading(after.document)).statuses["S1"], after == before) == (
            "accepted",
            stood,
        ), edges
        fell += not stood
    assert fell > 50


def test_the_import_says_what_it_marked_and_how_to_stop_it(bring):
    bring({"a.xml": microtext("a2-reb-a1")})
    assert bring.listed == ["A1"]
    assert all(part in bring.result.stderr for part in ("marked A1 as", "S1", "--keep-objections"))
    assert bring({}, "--keep-objections", "--force") == ([], "defeated")
    assert (bring.listed, bring.result.stderr) == ([], "")


@pytest.mark.parametrize(
    ("records", "expected"),
    [
        (["R1\tAttack Arg1:T2 Arg2:T1"], (["S2"], "accepted")),
        pytest.param(["R1\tAttack Arg1:T3 Arg2:T1"], ([], "defeated"), id="by a main claim"),
        pytest.param(
            ["R1\tAttack Arg1:T2 Arg2:T1", "R2\tAttack Arg1:T1 Arg2:T2"],
            ([], "undecided"),
            id="a tie",
        ),
        pytest.param(
            ["R1\tAttack Arg1:T2 Arg2:T1", "R2\tAttack Arg1:T2 Arg2:T3", "A1\tOutweighed R2"],
            (["S2"], "defeated"),
            id="the scheme has the mark",
        ),
    ],
)
def test_an_essay_in_brat(bring, records, expected):
    assert bring(brat(*records)) == expected


@pytest.mark.parametrize("format", ["xaif", "brat", "inception"])
def test_our_own_exports_keep_a_main_claim_that_falls(run, tmp_path, format):
    (tmp_path / "a.xml").write_text(microtext("a2-reb-a1"))
    run("import", tmp_path / "a.xml", "--out", tmp_path / "first", "--keep-objections")
    run("export", tmp_path / "first", "--to", format, "--out", tmp_path / "there")
    assert run("import", tmp_path / "there", "--out", tmp_path / "back").stderr == ""
    assert (
        Evaluation(reading(load(tmp_path / "back/annotations/a.yaml"))).statuses["S1"] == "defeated"
    )


def test_no_microtext_defeats_its_own_main_claim(run, shared, tmp_path):
    run("import", shared / "data/mining/microtexts/en", "--out", tmp_path)
    graphs = [reading(load(path)) for path in (tmp_path / "annotations").glob("*.yaml")]
    assert len(graphs) > 100
    assert {Evaluation(graph).statuses[id] for graph in graphs for id in graph.main_claims} == {
        "accepted"
    }
