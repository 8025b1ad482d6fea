import signal
import subprocess
import sys

import pytest

import argmine
from tests.reasoning.dung.shapes import framework, pairs, pigeons

DISPUTE = "arg(a). arg(b). arg(c). att(a,b). att(b,a). att(b,c)."
LIAR = "arg(a). att(a,a)."


def apx(framework):
    names = framework.names
    attacks = [f"att({names[a]},{names[b]})." for a, b in framework.attacks]
    return "\n".join([*(f"arg({name})." for name in names), *attacks])


@pytest.fixture
def file(tmp_path):
    return tmp_path / "débat 1.apx"


@pytest.fixture
def solve(run, file):
    def call(text, task, *options):
        file.write_text(text, encoding="utf-8")
        return run("solve", "-f", file, "-p", task, *options)

    return call


@pytest.mark.parametrize(
    ("text", "call", "answer"),
    [
        (DISPUTE, "DC-PR -a c", "YES\nw a c\n"),
        (DISPUTE, "DC-GR -a c", "NO\n"),
        (DISPUTE, "DS-ST -a c", "NO\nw b\n"),
        (DISPUTE, "DS-CO -a c", "NO\nw\n"),
        (DISPUTE, "SE-ID", "w\n"),
        (DISPUTE, "EE-CO -fo apx", "[[],[b],[a,c]]\n"),
        (DISPUTE, "EE-SST --timeout 60", "[[b],[a,c]]\n"),
        (DISPUTE, "ce-stg", "2\n"),
        (LIAR, "SE-ST", "NO\n"),
        (LIAR, "DS-ST -a a", "YES\n"),
        (LIAR, "DC-ST -a a", "NO\n"),
        (LIAR, "EE-ST", "[]\n"),
        (LIAR, "EE-PR", "[[]]\n"),
        (LIAR, "CE-ST", "0\n"),
        ("p af 3\n1 2\n2 3\n", "DC-CO -a 3", "YES\nw 1 3\n"),
        ('arg("a, b"). arg(c).', "EE-GR", '[["a, b",c]]\n'),
        ('arg(""). arg(c).', "SE-GR", 'w "" c\n'),
        ("arg(\x1bc).", "SE-GR", 'w "\\u001bc"\n'),
    ],
)
def test_answers_follow_the_conventions(solve, text, call, answer):
    result = solve(text, *call.split())
    assert (result.exit_code, result.stdout, result.stderr) == (0, answer, "")


def test_every_listed_task_is_answered(run, solve):
    tasks = run("solve", "--problems").stdout.strip("[]\n").split(",")
    assert len(set(tasks)) == 35
    for task in tasks:
        assert solve(DISPUTE, task, *(["-a", "a"] if task[0] == "D" else [])).exit_code == 0
    assert run("solve", "--formats").stdout == "[apx,i23,tgf]\n"


def test_an_empty_file_is_not_solved_in_silence(solve):
    result = solve("", "EE-PR")
    assert result.stdout == "[[]]\n"
    assert "has no arguments" in result.stderr


def test_a_count_has_all_its_digits(solve):
    digits = solve(apx(framework(pairs(9100))), "CE-CO").stdout.strip()
    assert (len(digits), int(digits[-9:])) == (4342, pow(3, 9100, 10**9))


@pytest.mark.parametrize(
    ("call", "status", "message"),
    [
        ("SE-PRF", 2, "Did you mean 'SE-PR'?"),
        ("DC-PR", 2, "needs an argument"),
        ("SE-PR -a a", 2, "takes no -a"),
        ("SE-PR --timeout 0", 2, "--timeout"),
        ("DC-PR -a A", 1, "there is no argument 'A'. Did you mean 'a'?"),
        ("SE-PR -fo i23", 1, ":1: the header is missing"),
    ],
)
def test_a_wrong_call_prints_no_answer(solve, call, status, message):
    result = solve(DISPUTE, *call.split())
    assert (result.exit_code, result.stdout) == (status, "")
    assert message in result.stderr


@pytest.mark.parametrize(
    ("hard", "task"), [(pigeons(14), "SE-ST"), (framework(pairs(100)), "EE-PR")]
)
def test_a_timeout_prints_no_answer(solve, hard, task):
    result = solve(apx(hard), task, "--timeout", "0.1")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "no answer within 0.1 s" in result.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
def test_ctrl_c_leaves_a_list_that_is_plainly_unfinished(file):
    file.write_text(apx(pigeons(12)))  # so many preferred extensions, all from clingo
    command = [sys.executable, "-m", "argmine", "solve", "-p", "EE-PR", "-f", file]
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        bufsize=0,
    ) as process:
        try:
            start = process.stdout.read(1)
            process.send_signal(signal.SIGINT)
            rest, errors = process.communicate(timeout=60)
        finally:
            process.kill()
    assert (process.returncode, errors) == (130, b"Interrupted.\n")
    assert start == b"["
    assert rest.endswith(b"],")


def test_two_spellings_of_one_letter_name_one_argument():
    solution = argmine.solve("SE-GR", {"\u00e9": ["b"], "a": ["e\u0301"]})
    assert (solution.size, solution.extension) == (3, ("a", "b"))
