"""`argmine show`."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any

import click

from argmine.cli.common import (
    Report,
    annotations_in,
    json_option,
    paths_argument,
    reading_option,
    report_each,
)
from argmine.cli.reasoning_options import options_for
from argmine.cli.verdict_tables import records
from argmine.document.data import to_data
from argmine.document.findings import blocking
from argmine.document.model import SECTIONS, Connector, Graph
from argmine.document.outline import OutlineRow, label, outline, row_text
from argmine.document.readings import graph_of
from argmine.document.traversal import bearing_on, components, role_links, uses
from argmine.errors import ArgmineError, did_you_mean
from argmine.reasoning.assessed import Assessed, assessed
from argmine.reasoning.outcomes import Outcomes, Tally
from argmine.reasoning.wording.terms import tally_text
from argmine.storage.annotation_file import open_file
from argmine.text.display import counted, printable


@click.command("show")
@paths_argument
@reading_option
@click.option("--about", metavar="ID", help="Show what supports, uses and attacks this entry.")
@json_option
def command(paths: tuple[Path, ...], reading: str | None, about: str | None, as_json: bool) -> None:
    """Print the graph of each reading as an outline.

    The computed status stands in brackets after a main claim, after a statement that a person has
    assessed, and after one that is not accepted. A reading with errors has no statuses.

    \b
    P premise   L lever   J joint premise   S source of a stance
    ★ main claim   ⇄ shared by several links   ↑ shown in full further up
    """
    report_each(partial(_show, reading, about), annotations_in(paths), as_json=as_json)


@dataclass(frozen=True)
class _Verdicts:
    """What stands in brackets after the rows of one reading."""

    graph: Graph
    assessments: Mapping[str, Assessed]
    statuses: Mapping[str, str] = field(default_factory=dict)
    tallies: Mapping[str, Tally] = field(default_factory=dict)

    def row(self, row: OutlineRow) -> str:
        return row_text(self.graph, row) + self.after(row.id)

    def after(self, id: str) -> str:
        if id in self.tallies:
            return f"  [{tally_text(self.tallies[id])}]"
        status, assessment = self.statuses.get(id), self.assessments.get(id)
        if assessment:
            return f"  [{status or 'no status'}, assessed {assessment.verdict}]"
        is_notable = status != "accepted" or id in self.graph.main_claims
        return f"  [{status}]" if status and is_notable else ""

    def record(self) -> dict[str, Any]:
        return {
            "status": self.statuses,
            "assessments": records(self.assessments),
            "line_tallies": records(self.tallies),
        }


def _show(reading: str | None, about: str | None, path: Path) -> Report:
    file = open_file(path)
    names = [reading] if reading else file.document.reading_names
    graphs = {name: graph_of(file.anchored, name) for name in names}
    known = [id for graph in graphs.values() for id in graph.entries]
    if about and about not in known:
        raise ArgmineError(f"there is no entry {about}.{did_you_mean(about, known)}")
    main, readings, parts, notices = graph_of(file.anchored), {}, [], file.notices()
    # An unfinished or faulty graph is still worth seeing, but never without its errors.
    errors = {name: blocking(file.findings, name) for name in names}
    for name, graph in graphs.items():
        verdicts = _Verdicts(graph, assessed(graph, main))
        if not errors[name]:
            try:
                outcomes = Outcomes(graph, options_for(path, {}))
                verdicts = replace(verdicts, statuses=outcomes.statuses, tallies=outcomes.tallies)
            except ArgmineError as error:
                notices.append(f"{path}: reading {name} is shown without statuses: {error}")
        readings[name] = record = _record(graph, about) | verdicts.record()
        lines = _about(verdicts, about) if about else map(verdicts.row, outline(graph))
        heading = f"{path}, reading {name}: {_summary(graph, len(record['components']))}"
        parts.append("\n".join(map(printable, [heading, *lines, ""])))
    notices += dict.fromkeys(error.describe(path) for each in errors.values() for error in each)
    ok = not any(errors.values())
    return Report({"file": str(path), "readings": readings}, "\n".join(parts), notices, ok)


def _record(graph: Graph, about: str | None) -> dict[str, Any]:
    record = {section: to_data(getattr(graph, section)) for section in SECTIONS.values()}
    record |= {
        "components": components(graph),
        "main_claims": list(graph.main_claims),
        "lines": to_data(graph.lines),
    }
    if about:
        bearing = bearing_on(graph).get(about, [])
        record["about"] = {
            "supported_by": [id for id in bearing if id in graph.connectors],
            "target_of": [id for id in bearing if id in graph.stances],
            "used_by": uses(graph).get(about, []),
        }
    return record


def _summary(graph: Graph, parts: int) -> str:
    counts = {
        "statement": len(graph.statements),
        "connector": len(graph.connectors),
        "link": len(list(role_links(graph))),
        "stance": len(graph.stances),
        "component": parts,
    }
    return ", ".join(counted(number, noun) for noun, number in counts.items())


def _about(verdicts: _Verdicts, id: str) -> Iterator[str]:
    graph = verdicts.graph
    if graph.get(id) is None:
        yield f"{id} is not in this reading."
        return
    yield from map(verdicts.row, outline(graph, [id]))
    links = graph.links
    for user in uses(graph).get(id, []):
        link = links[user]
        roles = {each: role for role, each in link.roles} if isinstance(link, Connector) else {}
        yield (
            f"Used as {roles.get(id, 'source')} by {user}, which {label(graph, user)}: "
            f"{label(graph, link.target)}{verdicts.after(link.target)}"
        )
