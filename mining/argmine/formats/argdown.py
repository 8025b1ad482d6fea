"""Argdown: the statements first, then an argument for each connector, then the stances."""

import json
import re
from collections.abc import Iterator
from typing import Any

from argmine.document.ids import to_data
from argmine.document.joining import instances_of
from argmine.document.model import Graph, Stance, Statement
from argmine.formats.losses import ENTRIES, HEADING, ISSUES, JUDGEMENTS, LABELS, TYPES
from argmine.formats.output import Output, Subject, documents_by_key, heading_of
from argmine.text.words import printable

# A dot or a colon inside a word may open a shorthand, such as .A. or :love:.
_MARKUP = re.compile(r"[\\\[\]<>{}*_#@/]|[.:](?=\S)")
_SHOWN = {"text", "conclusion", "premise", "lever_statement", "joint_with", "source"}


def write(subject: Subject) -> Output:
    graph = subject.graph
    undercut = {stance.target for stance in graph.stances.values()}
    blocks = [
        "\n".join(["===", *_front_matter(subject), "==="]),
        *(block for id in graph.statements for block in _statement(graph, id)),
        *(_argument(subject, id) for id in graph.connectors),
        *("\n".join(_stance(graph, id, id in undercut)) for id in graph.stances),
    ]
    if not graph.statements:  # Argdown cannot parse a file with nothing in it
        blocks.append("# No statements")
    files = {".argdown": "\n\n".join(blocks) + "\n", **dict(subject.text_files.values())}
    return Output(files, ENTRIES | HEADING | ISSUES | JUDGEMENTS | TYPES | LABELS)


def _front_matter(subject: Subject) -> Iterator[str]:
    name, heading = f"{subject.name}, reading {subject.reading}", heading_of(subject.document)
    documents = documents_by_key(subject.document)
    fields = {
        **heading,
        "subTitle" if "title" in heading else "title": name,
        "labels": subject.document.labels,
        "documents": {key: heading_of(each) for key, each in documents.items() if key},
        "text_files": list(dict.fromkeys(file.name for file in subject.text_files.values())),
        "issues": {
            id: _fields(issue) | {"text": issue.text} for id, issue in subject.graph.issues.items()
        },
        "judgements": {id: _fields(each) for id, each in subject.graph.judgements.items()},
    }
    return (f"{key}: {_json(value)}" for key, value in fields.items() if value)


def _statement(graph: Graph, id: str) -> Iterator[str]:
    """Statements of one title are equivalent in Argdown, so an instance has that of its claim."""
    statement = graph.all_statements[id]
    data = _fields(statement) | ({"main_claim": True} if id in graph.main_claims else {})
    instances = instances_of(graph, id) if statement.instances else {}
    if instances:
        data["instances"] = {name: _fields(each) for name, each in instances.items()}
    yield _definition(id, statement) + _data(data)
    yield from (f"// {name}\n{_definition(id, each)}" for name, each in instances.items())


def _definition(title: str, statement: Statement) -> str:
    text = _MARKUP.sub(r"\\\g<0>", printable(" ".join(statement.text.split())))
    return f"[{title}]: {text}" if text else f"[{title}]"


def _argument(subject: Subject, id: str) -> str:
    connector = subject.graph.connectors[id]
    premises = (f"({number}) [{input}]\n" for number, input in enumerate(connector.inputs, 1))
    # Data on a premise would be merged into the statement, whose role differs from use to use.
    lever = {"lever": connector.lever_statement} if connector.lever_statement else {}
    type = {"argument_type": subject.type_codes[id]} if id in subject.types else {}
    return (
        f"<{id}>{_data(lever | type | _fields(connector))}\n\n{''.join(premises)}"
        f"----\n({len(connector.inputs) + 1}) [{connector.conclusion}]"
    )


def _stance(graph: Graph, id: str, undercut: bool) -> Iterator[str]:
    """A plain attack is one arrow. Any other stance is an argument, which can hold data."""
    stance = graph.stances[id]
    on_statement = stance.target in graph.statements
    attack = f"  -> [{stance.target}]" if on_statement else f"  _> <{stance.target}>"
    plain = Stance("rebuts" if on_statement else "undercuts", stance.source, stance.target)
    if stance == plain and not undercut:
        yield from (f"// {id}", f"[{stance.source}]", attack)
        return
    mark = " (outweighed)" if stance.outweighed else ""
    yield f"<{id}>: {stance.type}{mark}{_data(_fields(stance))}"
    yield from (f"  <+ [{input}]" for input in stance.inputs)
    if stance.type != "explains":
        yield attack


def _fields(entry: Any) -> dict[str, Any]:
    """What Argdown has no syntax for."""
    return {k: v for k, v in to_data(entry).items() if k not in _SHOWN and k not in entry.extra}


def _data(fields: dict[str, Any]) -> str:
    return f" {_json(fields)}" if fields else ""


def _json(value: Any) -> str:
    """JSON, which is YAML too. Argdown finds the end of data by its braces, even in a string."""
    text = json.dumps(value, ensure_ascii=False)
    return re.sub(r'"(?:[^"\\]|\\.)*"', lambda string: "".join(map(_safe, string[0])), text)


def _safe(char: str) -> str:
    unsafe = char in "{}=" or not (char.isprintable() or char > "\uffff")
    return f"\\u{ord(char):04x}" if unsafe else char
