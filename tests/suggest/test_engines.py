import json
import os
import subprocess
import sys

import pytest

from argmine.document.model import Connector, Graph, Statement
from argmine.document.spans import new_document
from argmine.errors import ArgmineError
from argmine.storage.annotation_file import open_file
from argmine.storage.project import Settings
from argmine.suggest.ranking import Target, rank_targets
from argmine.suggest.suggester import Overrides, load_suggester
from tests.suggest import engines
from tests.suggest.engines import with_draft

TEXT = "We stay, as it is late\nBut it is dry\n\nWe go"
LEARNS = """
    def __init__(self, options): self.count = options.learned.get("count", 9)
    def statements(self, text): return [((0, 7),), ((9, 22),), ((23, 36),)][: self.count]
    def learn(self, documents):
        return Learning({"count": len(documents)}, [Outcome("count", "how many", 1, 0.0, 1.0)])
"""


@pytest.fixture
def install(tmp_path, monkeypatch):
    monkeypatch.delenv("ARGMINE_DEBUG", raising=False)
    return lambda *changes, **names: engines.install(tmp_path, monkeypatch, *changes, **names)


@pytest.fixture
def text(tmp_path):
    (tmp_path / "work").mkdir()
    (tmp_path / "work" / "a.txt").write_text(TEXT)
    return tmp_path / "work" / "a.txt"


def lines_engine():
    return load_suggester(Settings(), Overrides(engine="lines"))


def drafted(text):
    document = open_file(text.with_suffix(".yaml")).document
    return [statement.text for statement in document.statements.values()], document.candidates


def test_the_option_chooses_an_engine_in_every_process(install, text):
    install()
    text.with_name("b.txt").write_text(TEXT)
    command = [
        sys.executable,
        "-m",
        "argmine",
        "mine",
        text.parent,
        "--engine=lines",
        "--workers=2",
    ]
    subprocess.run(command, env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}, check=True)
    wordings, [cue] = drafted(text)
    assert wordings == ["We stay, as it is late.", "It is dry.", "We go."]
    assert (cue.cue, cue.kind, cue.rule, cue.likely) == ("But", "contrast", "lines", "stance")


def test_the_settings_choose_an_engine_and_the_option_overrides_them(run, install, text):
    install()
    text.with_name("argmine.toml").write_text('[suggest]\nengine = "lines"')
    (records := text.with_suffix(".jsonl")).write_text(json.dumps({"text": TEXT}))
    assert json.loads(run("mine", "--jsonl", records).stdout)["ranking"] == {
        "0": [],
        "1": [0],
        "2": [1],
    }
    by_rules = json.loads(run("mine", "--jsonl", records, "--engine", "rules").stdout)
    assert [cue["rule"] for cue in by_rules["cues"]] == ["as-clause", "but"]


def test_targets_are_told_the_paragraphs_the_main_claims_and_the_links(install):
    install("def targets(self, p, _): yield Ranking([2, 1, 0, 0], [0], {0: repr(p)})")
    spans = {"A": (0, 22), "B": (23, 36), "C": (38, 43)}
    statements = {id: Statement(at=(span,)) for id, span in spans.items()}
    graph = Graph(statements, {"T": Connector("C", "A")}, main_claims=("C",))
    first, second = rank_targets(lines_engine(), TEXT, graph, "B")
    assert (first, second.id, second.against) == (Target("C", False, ""), "A", True)
    assert "paragraphs=[(0, 36), (38, 43)]" in second.why
    assert "main_claims=[2], confirmed={0: 2}" in second.why


def test_the_rules_give_the_bounds_that_an_engine_does_not(install):
    install("def sentence_at(self, text, offset): return 0, len(text)")
    assert lines_engine().sentence_at(TEXT, 12) == (0, len(TEXT))
    assert lines_engine().clause_at(TEXT, 12) == (9, 22)


def test_an_engine_may_word_its_own_statements(install):
    install("def wordings(self, text, spans): return [text[a:b].upper() for [(a, b)] in spans]")
    assert with_draft(new_document(TEXT), lines_engine()).statements["S3"].text == "WE GO"


def test_an_engine_gets_back_what_it_learned_and_no_other_engine_does(run, install, text):
    install(LEARNS)
    run("mine", text, "--engine", "lines")
    model = text.with_name("model.json")
    learned = run("learn", text.parent, "--engine", "lines", "--out", model)
    assert "how many 1 0.0% 100.0% learned" in " ".join(learned.stdout.split())
    run("mine", text, "--engine", "lines", "--learned", model, "--force")
    assert drafted(text)[0] == ["We stay."]
    by_rules = run("mine", text, "--learned", model, "--force")
    assert "was made by the engine 'lines', and is not used" in by_rules.stderr


def test_an_engine_need_not_learn(run, install, text):
    install()
    run("mine", text, "--engine", "lines")
    result = run("learn", text.parent, "--engine", "lines", "--out", text.with_name("model.json"))
    assert (result.exit_code, text.with_name("model.json").exists()) == (1, False)
    assert "'lines' does not learn" in result.stderr


@pytest.mark.parametrize(("name", "remedy"), [("line", "mean 'lines'?"), ("x", "of: rules, lines")])
def test_an_unknown_engine(run, install, text, name, remedy):
    install()
    result = run("mine", text, "--engine", name)
    assert result.exit_code == 1
    assert f"No engine named '{name}' is installed." in result.stderr
    assert remedy in result.stderr


def test_an_unknown_engine_in_the_settings_names_that_file(run, text):
    text.with_name("argmine.toml").write_text('[suggest]\nengine = "x"')
    assert "argmine.toml: No engine named 'x'" in run("mine", text).stderr


def test_two_packages_may_not_share_a_name(install):
    install(package="one")
    install(package="two")
    with pytest.raises(ArgmineError, match="one and two each have an engine named 'lines'"):
        lines_engine()


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ("import no_such_module", "loading argmine_lines:Lines (ModuleNotFoundError"),
        ("raise SystemExit", "loading argmine_lines:Lines (SystemExit"),
        ("del targets", "expected an engine with targets()"),
        ("def check(self): open('/no/weights')", "check() (FileNotFoundError"),
        ("def cues(self, text): yield 1 / 0", "cues() (ZeroDivisionError"),
        ("def cues(self, text): yield 0, 2", "expected a Cue, not (0, 2)"),
        ("def cues(self, text): yield Cue(0, 99, 'x')", "within the text, not (0, 99)"),
        ("def cues(self, text): yield Cue(0, 2, 'x', likely='yes')", "a disposition, not 'yes'"),
        ("def statements(self, text): yield 0, 2", "a span such as ((0, 9),), not (0, 2)"),
        ("def statements(self, text): yield [(2, 3)]", "expected words of the text"),
        ("def statements(self, text): yield [(3, 7), (0, 2)]", "in their order"),
        ("def wordings(self, text, spans): return []", "one wording for each span"),
    ],
)
def test_a_faulty_engine_is_named_and_writes_no_draft(run, install, text, changes, message):
    install(changes)
    result = run("mine", text, "--engine", "lines")
    assert (result.exit_code, text.with_suffix(".yaml").exists()) == (1, False)
    assert "The engine 'lines' failed in" in result.stderr
    assert message in result.stderr


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ("def targets(self, *_): return []", "one Ranking for each source"),
        ("def targets(self, *_): return [[0]]", r"a Ranking, not \[0\]"),
        ("def targets(self, *_): return [Ranking([-1])]", "indexes of the passage's statements"),
        ("def paragraphs(self, text): return [text]", r"paragraphs\(\).*within the text"),
    ],
)
def test_faulty_targets_are_refused(install, changes, message):
    install(changes)
    graph = Graph({"S1": Statement(at=((0, 7),))})
    with pytest.raises(ArgmineError, match=message):
        rank_targets(lines_engine(), TEXT, graph, "S1")


def test_an_engines_author_can_ask_for_the_traceback(install, monkeypatch):
    install("def cues(self, text): return 1 / 0")
    monkeypatch.setenv("ARGMINE_DEBUG", "1")
    with pytest.raises(ZeroDivisionError):
        lines_engine().cues(TEXT)
