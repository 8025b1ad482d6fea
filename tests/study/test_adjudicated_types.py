import argmine
from argmine.edits import reword
from argmine.storage.critique_files import open_types
from tests.study.teams import BASE, renumbered, write


def typed(project, annotator, document, *codes):
    """The codes are for the argument from demand, and then for that from clean air."""
    path = write(project, annotator, document)
    by_premise = {document.statements[c.premise].text: id for id, c in document.connectors.items()}
    for premise, code in zip(["Demand is high.", "The air would be cleaner."], codes, strict=False):
        argmine.set_type(path, by_premise[premise], code)
    return path.parent


def types_of(path):
    found = open_types(path).in_reading(argmine.load(path), "main")
    return {id: (each.type, each.stale) for id, each in found.items()}


def test_agreed_types_are_carried_over_and_a_tie_is_left_to_the_adjudicator(tmp_path, run):
    team = [
        typed(tmp_path, "ann", BASE, "α PF Pra", "α PF Pra"),
        typed(tmp_path, "bob", renumbered(BASE), "α PF Pra", "α PV Ev"),
    ]
    out = tmp_path / "gold/tram.yaml"

    def adjudicate():
        return run("adjudicate", *team, "--out", out.parent, "--majority").output

    assert "tram.yaml: 1 open" in adjudicate()
    assert types_of(out) == {"T1": ("α PF Pra", False)}

    argmine.set_type(out, "T2", "α PF Pos")
    typed(tmp_path, "ann", BASE, "α PF W")
    typed(tmp_path, "bob", renumbered(BASE), "α PF W")
    assert "tram.yaml: unanimous" in adjudicate()
    assert types_of(out) == {"T1": ("α PF W", False), "T2": ("α PF Pos", False)}


def test_a_broken_type_file_is_named_and_stops_nothing(tmp_path, run):
    team = [typed(tmp_path, name, BASE, "α PF Pra") for name in ("ann", "bob", "cy")]
    (team[1] / "tram.types.json").write_text("{")
    result = run("adjudicate", *team, "--out", tmp_path / "gold", "--majority")
    assert (result.exit_code, "tram.types.json:1:2: this is not valid JSON" in result.output) == (
        0,
        True,
    )
    assert types_of(tmp_path / "gold/tram.yaml") == {"T1": ("α PF Pra", False)}


def test_a_stale_type_has_no_vote(tmp_path, run):
    team = [typed(tmp_path, name, BASE, "α PF W") for name in ("ann", "bob")]
    write(tmp_path, "bob", reword(BASE, "S2", "demand is high"))
    assert "1 open" in run("adjudicate", *team, "--out", tmp_path / "gold", "--majority").stdout
