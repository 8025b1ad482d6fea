import json
import re
import signal
import subprocess
import sys

import pytest

from argmine.cli.verdict_commands import wrapped
from argmine.reasoning import weights
from tests.reasoning.dung.shapes import pigeons
from tests.reasoning.graphs import disputes, graph, rated_circle, saved

TRAM = """\
main_claims: [S1]
statements:
  S1: {text: "Build the [/] tram.\\e"}
  S2: {text: "Demand is high."}
  S3: {text: "Buses would do."}
connectors:
  T1: {conclusion: S1, premise: S2}
stances:
  A1: {type: undercuts, source: S3, target: T1, confidence: 0.6}
readings:
  main: {}
  aside: {drop: [A1, S3]}
"""
ASSESSMENT = 'status: verified, reasoning: "I checked."'
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and limits")


@pytest.fixture
def tram(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "tram.yaml").write_text(TRAM)
    return tmp_path / "tram.yaml"


@pytest.fixture(scope="module")
def hard(tmp_path_factory):
    """A reading whose stable extensions take very long to rule out."""
    links = (f"A{n}: S{a} rebuts S{b}" for n, (a, b) in enumerate(pigeons(12).attacks))
    path = tmp_path_factory.mktemp("hard") / "hard.yaml"
    return saved(path, graph(*links)), "--framework", "claims", "--semantics", "stable"


def readings(result):
    return json.loads(result.stdout)["readings"]


def test_the_worked_cases(run, shared):
    folder = shared / "cases" / "reasoning"
    cases = list(map(json.loads, (folder / "expected.jsonl").read_text().splitlines()))
    assert cases
    for case in cases:
        result = run(
            "extensions", folder / case.pop("file"), *case.pop("options").split(), "--json"
        )
        assert {key: readings(result)["main"][key] for key in case} == case


def test_the_table_of_statements_by_readings(run, tram):
    assert run("extensions", tram.name).stdout.splitlines() == [
        "tram.yaml: grounded semantics, structured framework",
        "",
        "       main         aside",
        "S1  ≠  unsupported  accepted  ★ Build the [/] tram.␛",
        "S2     accepted     accepted  Demand is high.",
        "S3     accepted     -         Buses would do.",
        "",
        "Reading main: 1 grounded extension",
        "  {S2, S3}",
        "",
        "  Point by point",
        "    Build the [/] tram.␛",
        "      Goes to the objection unless answered: it has no recorded reply.",
        "        “Buses would do.”",
        "",
        "Reading aside: 1 grounded extension",
        "  {S1, S2}",
        "  No objection counts here, so statements are accepted only because nothing "
        "challenges them.",
        "",
    ]


def test_an_option_overrides_its_setting(run, tram):
    tram.with_name("argmine.toml").write_text("[reasoning]\nmin_confidence = 0.7\n")
    assert "S1 is accepted" in run("explain", tram, "S1").stdout
    assert "S1 is unsupported" in run("explain", tram, "S1", "--min-confidence", "0").stdout


def test_no_stable_extension_is_explained(run, tmp_path):
    path = saved(tmp_path / "liar.yaml", graph("A1: p rebuts p", "T1: c < q"))
    found = readings(run("extensions", path, "--semantics", "stable", "--json"))["main"]
    assert (found["count"], found["skeptical"], found["credulous"]) == (0, [], [])
    assert "no stable extension" in found["notes"][0]
    assert "no stable extension" in run("explain", path, "c", "--semantics", "stable").stdout


def test_a_count_of_any_length_is_printed(run, tmp_path):
    path = saved(tmp_path / "many.yaml", graph(*disputes(1400)))
    usual = sys.get_int_max_str_digits()
    sys.set_int_max_str_digits(640)  # the lowest there is, to keep this test small
    try:
        result = run("extensions", path, "--semantics", "complete", "--limit", "2", "--json")
    finally:
        sys.set_int_max_str_digits(usual)
    assert readings(result)["main"]["count"] == 3**1400


@pytest.mark.parametrize("command", ["extensions", "weigh"])
def test_a_bad_reading_or_file_never_stops_the_others(run, tram, command):
    tram.write_text(TRAM + "  broken: {drop: [S2]}\n")
    tram.with_name("empty.yaml").touch()
    result = run(command, tram.parent, "--json", "--workers", "2")
    empty, good = map(json.loads, result.stdout.splitlines())
    assert (result.exit_code, set(empty)) == (1, {"file", "error"})
    assert ["error" in each for each in good["readings"].values()] == [False, False, True]
    assert "unknown-reference" in result.stderr


@pytest.mark.parametrize(
    ("call", "status", "message"),
    [
        ("extensions tram.yaml --reading R", 1, "Choose one of: main, aside"),
        ("extensions tram.yaml --min-confidence nan", 2, "not a number"),
        ("solve -p SE-PR -f tram.yaml --timeout nan", 2, "not a number"),
        ("explain tram.yaml S9", 1, "tram.yaml: there is no statement S9"),
        ("explain tram.yaml S3 --reading aside", 1, "Try: --reading main"),
        ("explain tram.yaml S1 --proof tram.yaml --force", 1, "one of the files being read"),
        ("replay tram.yaml", 1, "or not a proof"),
        ("replay gone.json", 1, "no such file"),
    ],
)
def test_a_wrong_call(run, tram, call, status, message):
    result = run(*call.split())
    assert (result.exit_code, result.stdout) == (status, "")
    assert message in result.stderr


def test_explain_as_json_compares_only_readings_without_errors(run, tram):
    tram.write_text(TRAM + "  broken: {drop: [S2]}\n")
    result = run("explain", tram, "S1", "--json")
    found = json.loads(result.stdout)
    assert (found["hinge_stances"], found["hinge_readings"]) == (
        {"A1": "accepted"},
        {"aside": "accepted"},
    )
    assert "reading broken has errors" in result.stderr


def test_a_proof_stands_alone_and_replaces_only_a_proof(run, tram):
    proof = tram.with_name("proof.json")
    proof.write_text("mine")
    assert run("explain", tram, "S1", "--proof", proof).exit_code == 1
    assert proof.read_text() == "mine"
    assert run("explain", tram, "S2", "--proof", proof, "--force").exit_code == 0
    assert run("explain", tram, "S1", "--proof", proof).exit_code == 0
    tram.unlink()
    assert (
        run("replay", proof.name).stdout == "proof.json: ok: S1 is unsupported in reading main.\n"
    )
    proof.write_text(proof.read_text().replace("Demand", "Supply"))
    result = run("replay", proof, "--json")
    assert (result.exit_code, json.loads(result.stdout)["stage"]) == (1, "hash")


def test_weigh(run, tram):
    found = readings(run("weigh", tram, "--reading", "aside", "--aggregate", "top", "--json"))
    assert found["aside"]["strength"] == {"S1": 0.6, "S2": 0.5}
    assert found["aside"]["standard"] == {"S1": "preponderance", "S2": None}
    assert found["aside"]["rated"] == {"S1": False, "S2": False}
    assert "S1  ≠  unrated (unsupported)  unrated preponderance" in run("weigh", tram).stdout
    tram.write_text(TRAM.replace('high."', 'high.", strength: moderate'))
    assert "S1  ≠  0.529 (unsupported)  0.600 preponderance" in run("weigh", tram).stdout


def test_the_verdicts_that_used_to_contradict(run, shared):
    def standards(name):
        result = run("weigh", shared / "cases" / "verdicts" / f"{name}.yaml", "--json")
        return readings(result)["main"]["standard"]

    assert standards("defeated-preponderance")["S1"] is None
    assert standards("unrated-chain")["S1"] == "preponderance"


def test_a_reading_too_large_for_statuses_is_still_weighed(run, tmp_path):
    result = run("weigh", saved(tmp_path / "circle.yaml", rated_circle()), "--json")
    found = readings(result)["main"]
    assert (result.exit_code, set(found["standard"].values())) == (0, {None})
    assert all(0 < strength < 1 for strength in found["strength"].values())
    assert "no proof standard is named" in result.stderr


@pytest.mark.parametrize(
    ("call", "words"),
    [
        ("show", "tram.␛  [unsupported, assessed verified]"),
        ("show --about S2", "tram.␛  [unsupported, assessed verified]"),
        ("extensions", "S1  ≠  unsupported  accepted  verified  ★"),
        ("weigh", "unrated preponderance  verified  ★"),
        ("explain S1", "The annotator assesses it as verified: “I checked.”"),
    ],
)
def test_an_assessment_stands_beside_the_status(run, tram, call, words):
    tram.write_text(TRAM.replace('e"}', f'e", assessment: {{{ASSESSMENT}}}}}'))
    command, *rest = call.split()
    assert words in run(command, tram, *rest).stdout
    assert '"verified"' in run(command, tram, *rest, "--json").stdout
    tram.write_text(tram.read_text().replace(ASSESSMENT, f"{ASSESSMENT}, basis: 0123456789ab"))
    assert "stale" in run(command, tram.name, *rest).stdout


def test_an_assessment_is_named_where_another_explanation_quotes_the_statement(run, tram):
    tram.write_text(TRAM.replace('e"}', f'e", assessment: {{{ASSESSMENT}}}}}'))
    words = "(S1, unsupported, assessed verified)"
    assert words in run("explain", tram, "S2").stdout
    record = json.loads(run("explain", tram, "S2", "--json").stdout)
    assert record["assessment"] is None
    assert any(words in line for line in record["lines"])


@pytest.mark.parametrize("call", ["extensions", "weigh", "show", "explain S1"])
def test_json_has_the_warnings(run, tram, call):
    def codes():
        command, *rest = call.split()
        record = json.loads(run(command, tram, *rest, "--json").stdout)
        return [
            each["code"] for each in (record if rest else record["readings"]["main"])["warnings"]
        ]

    assert codes() == []
    tram.write_text(TRAM.replace('e"}', f'e", assessment: {{{ASSESSMENT}, basis: 0123456789ab}}}}'))
    assert codes() == ["stale-assessment"]


def test_a_line_of_argument_shows_how_many_of_its_links_hold(run, tram):
    tram.write_text(
        TRAM + "lines:\n  L1: {name: Demand, claim: S1, direction: for, members: [T1]}\n"
    )
    for command in ("show", "extensions"):
        assert re.findall(r"\d of 1 link holds?", run(command, tram).stdout) == [
            "0 of 1 link holds",
            "1 of 1 link holds",
        ]
        found = readings(run(command, tram, "--json"))
        assert found["aside"]["line_tallies"] == {"L1": {"holding": 1, "links": 1}}


def test_show_goes_on_without_statuses(run, tram):
    tram.with_name("argmine.toml").write_text("[reasoning]\nsemantics = 3\n")
    result = run("show", tram)
    assert (result.exit_code, "[unsupported]" in result.stdout) == (0, False)
    assert "Demand is high." in result.stdout
    assert "shown without statuses" in result.stderr


def test_extensions_are_shown_by_how_they_differ(run, tmp_path):
    reading = graph(*disputes(2), "T1: c < p0", "T2: d < p0 p1", "T3: e < f", "A1: g rebuts g")
    call = "extensions", saved(tmp_path / "two.yaml", reading), "--semantics", "preferred"
    lines = run(*call).stdout.partition("Reading main: ")[2].splitlines()
    assert lines[: lines.index("  Point by point")] == [
        "4 preferred extensions",
        "  In every one: {e, f}",
        "  Nothing settles this conflict: “Text p0.” (p0) rebuts “Text q0.” (q0) [Ap0], "
        "and “Text q0.” (q0) rebuts “Text p0.” (p0) [Aq0].",
        "    If “Text p0.” (p0) wins [Ap0], that adds {c, p0}.",
        "    If “Text q0.” (q0) wins [Aq0], that adds {q0}.",
        "  Nothing settles this conflict: “Text p1.” (p1) rebuts “Text q1.” (q1) [Ap1], "
        "and “Text q1.” (q1) rebuts “Text p1.” (p1) [Aq1].",
        "    If “Text p1.” (p1) wins [Ap1], that adds {p1}.",
        "    If “Text q1.” (q1) wins [Aq1], that adds {q1}.",
        "  In some, and settled by no single conflict: {d}",
        "  What each one adds to what they share:",
        "    {c, p0, d, p1}",
        "    {c, p0, q1}",
        "    {p1, q0}",
        "    {q0, q1}",
        "",
    ]


def test_many_extensions_take_few_lines(run, tmp_path):
    call = "extensions", saved(tmp_path / "many.yaml", graph(*disputes(40))), "--semantics=stable"
    text = run(*call).stdout.partition("Reading main: ")[2]
    differences, table = text.split("Point by point")
    assert (len(differences.splitlines()) < 32, "And 32 more." in table) == (True, True)
    assert "32 more conflicts" in text
    whole = run(*call, "--all", "--limit=3").stdout
    assert (whole.count("Nothing settles"), whole.count("\n    {")) == (40, 3)


def test_explain_as_json_says_what_the_verdict_turns_on(run, tmp_path):
    links = "T1: c < p", "T2: c < q", "A1: r rebuts q", "T3: d < p0", *disputes(1)
    path = saved(tmp_path / "case.yaml", graph(*links))
    c, d = (json.loads(run("explain", path, id, "--json").stdout) for id in "cd")
    assert (c["rests_on"], c["cruxes"], c["lost_reasons"]) == (["p"], [], ["T2"])
    assert (d["rests_on"], d["cruxes"], d["lost_reasons"]) == ([], [["Ap0", "Aq0"]], [])
    assert [side["follows"]["d"] for side in d["crux_sides"][0]] == ["accepted", "unsupported"]
    released = {"file", "id", "reading", "status", "acceptance", "reasons", "objections", "lines"}
    assert {*released, "hinge_stances", "hinge_readings"} <= set(c)


def test_a_terminal_gets_wrapped_lines_that_keep_their_depth():
    lines = ["one two three four", "  one two three! four"]
    assert list(wrapped(lines, 13)) == [
        "one two three",
        "four",
        "  one two",
        "      three!",
        "      four",
    ]


def test_weigh_reports_a_failure_to_converge(run, tmp_path, monkeypatch):
    monkeypatch.setattr(weights, "_ROUNDS", 2)
    result = run("weigh", saved(tmp_path / "dispute.yaml", graph(*disputes(1))))
    assert result.exit_code == 1
    assert "do not converge" in result.stderr


@pytest.mark.parametrize("call", [["extensions"], ["explain", "S0"]])
def test_a_timeout_prints_no_answer(run, hard, call):
    result = run(call[0], *hard, *call[1:], "--timeout", "0.1")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "no answer within 0.1 s" in result.stderr


@posix_only
def test_ctrl_c_ends_a_hard_case(tram, hard):
    with subprocess.Popen(
        [sys.executable, "-m", "argmine", "extensions", tram, *hard, "--json"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
    ) as process:
        try:
            assert json.loads(process.stdout.readline())["file"] == str(tram)
            process.send_signal(signal.SIGINT)
            assert process.communicate(timeout=60) == (b"", b"Interrupted.\n")
        finally:
            process.kill()
    assert process.returncode == 130


@pytest.mark.skipif(sys.platform != "linux", reason="caps the address space")
def test_a_dense_rated_circle_is_refused_within_two_gigabytes(tmp_path):
    import resource

    path = saved(tmp_path / "circle.yaml", rated_circle())
    result = subprocess.run(
        [sys.executable, "-m", "argmine", "extensions", path],
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (2**31, 2**31)),
    )
    assert (result.returncode, result.stdout) == (1, "")
    assert "14 statements support one another in a circle" in result.stderr
