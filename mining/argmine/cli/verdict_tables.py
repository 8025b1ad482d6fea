"""What `extensions` and `weigh` share: a job on each reading of a file, and a table of results."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, fields
from typing import Any, Generic, TypeVar

from argmine.cli.columns import in_columns
from argmine.document.findings import FindingsError
from argmine.document.model import Graph
from argmine.document.outline import voiced
from argmine.document.readings import changes_of, graph_of
from argmine.errors import ArgmineError
from argmine.reasoning.assessed import Assessed, assessed
from argmine.reasoning.evaluation import Tally
from argmine.storage.annotation_file import AnnotationFile
from argmine.text.display import shorten

Result = TypeVar("Result")


@dataclass(frozen=True)
class ByReading(Generic[Result]):
    """Each reading has a result or an error. One that is refused never stops the others."""

    file: AnnotationFile
    names: Sequence[str]
    graphs: Mapping[str, Graph]
    results: Mapping[str, Result]
    errors: Mapping[str, str]
    assessments: Mapping[str, Mapping[str, Assessed]]

    @property
    def notices(self) -> list[str]:
        return [*self.file.notices(), *dict.fromkeys(self.errors.values())]

    def record(self, convert: Callable[[Result], Mapping[str, object]]) -> dict[str, object]:
        readings = {
            name: {**convert(self.results[name]), "assessments": records(self.assessments[name])}
            if name in self.results
            else {"error": self.errors[name]}
            for name in self.names
        }
        return {"file": str(self.file.path), "readings": readings}

    def table(self, cell: Callable[[Result, str], str]) -> list[str]:
        """Statements by readings. A star marks a main claim, and ≠ a row whose cells differ."""
        texts: dict[str, str] = {}
        for graph in self.graphs.values():
            main = {*graph.main_claims, *graph.unmerged.main_claims}
            for id, statement in graph.unmerged.statements.items():
                if id not in texts:
                    star = "★ " if id in main else ""
                    texts[id] = star + shorten(voiced(statement))
        if not texts:
            return ["There are no statements."]
        rows = [["", "", *self.results, "assessed" if any(self.assessments.values()) else "", ""]]
        for id, text in texts.items():
            cells = [
                cell(result, id) if id in self.graphs[name].unmerged.statements else "-"
                for name, result in self.results.items()
            ]
            differs = "≠" if len(set(cells) - {"-"}) > 1 else ""
            rows.append([id, differs, *cells, self._assessed(id), text])
        return in_columns(rows, "<" * len(rows[0])).split("\n")

    def _assessed(self, id: str) -> str:
        """A reading can replace a statement, and its assessment with it."""
        found = (each[id].verdict for each in self.assessments.values() if id in each)
        return " / ".join(dict.fromkeys(found))


def fields_in(result: Any) -> dict[str, object]:
    """Like `asdict`, but without copying, which is slow for a long list of extensions."""
    return {each.name: getattr(result, each.name) for each in fields(result)}


def records(values: Mapping[str, Assessed] | Mapping[str, Tally]) -> dict[str, object]:
    return {id: asdict(value) for id, value in values.items()}


def by_reading(
    file: AnnotationFile, reading: str | None, job: Callable[[str], Result]
) -> ByReading[Result]:
    """Run a job on one reading, or on all. It is given the reading's name."""
    changes_of(file.document, reading)  # refuses an unknown name
    names = [reading] if reading else file.document.reading_names
    graphs, results, errors = {}, {}, {}
    for name in names:
        try:
            graph = file.graph(name)
            results[name], graphs[name] = job(name), graph
        except FindingsError as error:
            errors[name] = str(error)
        except ArgmineError as error:
            errors[name] = f"{file.path}: in reading {name}: {error}"
    main = graph_of(file.anchored)
    assessments = {name: assessed(graph, main) for name, graph in graphs.items()}
    return ByReading(file, names, graphs, results, errors, assessments)
