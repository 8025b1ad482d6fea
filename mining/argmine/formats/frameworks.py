"""A reading's Dung framework for other solvers, with a table from its names to statements."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from argmine.exporting.arguments import unused_entries, wording
from argmine.exporting.identifiers import identifiers
from argmine.exporting.output import Output, Subject
from argmine.formats import apx, csv, i23, tgf
from argmine.reasoning.dung import Framework
from argmine.reasoning.evaluation import Evaluation

_COLUMNS = ("name", "argument", "statement", "text", "built_from")


def write_apx(subject: Subject) -> Output:
    return _write(subject, ".apx", apx.write, _constants)


def write_tgf(subject: Subject) -> Output:
    return _write(subject, ".tgf", tgf.write, _constants)


def write_i23(subject: Subject) -> Output:
    return _write(subject, ".af", i23.write, lambda names: [str(n + 1) for n in range(len(names))])


def _constants(names: Sequence[str]) -> list[str]:
    """Names that every solver reads. To an ASP solver S1 is a variable, and `not` a keyword."""
    return [f"a_{name}" for name in identifiers(names).values()]


def _write(
    subject: Subject,
    suffix: str,
    write: Callable[[Framework], str],
    rename: Callable[[Sequence[str]], list[str]],
) -> Output:
    built, (nodes, framework), notices = Evaluation(subject.graph, subject.options).for_export()
    names = rename(framework.names)
    rows = (
        (
            name,
            argument.name,
            argument.conclusion,
            wording(subject.graph, argument),
            " ".join(names[part] for part in argument.parts),
        )
        for name, argument in zip(names, nodes, strict=True)
    )
    files = {
        suffix: write(replace(framework, names=tuple(names))),
        ".names.csv": csv.header(_COLUMNS) + csv.table(rows),
    }
    return Output(files, losses=unused_entries(subject.graph, built), notices=notices)
