"""Whose statements they are: the author's, another speaker's, or the analyst's own."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

from argmine.document.ids import renamed
from argmine.document.mentions import (
    deleting,
    forgetting,
    unchanged,
    without,
    without_judgements,
)
from argmine.document.model import AnyEntry, Connector, Document, Entries, Graph, Reading, Statement
from argmine.document.readings import every_judgement, graph_of, resolve_merges
from argmine.document.traversal import AnyEntries, bearing_on

ANALYST = "analyst"


def is_analysts(statement: Statement) -> bool:
    return statement.speaker.strip().casefold() == ANALYST


def speakers(graph: Entries) -> list[str]:
    """The speakers that a graph names, the most frequent first."""
    counts = Counter(each.speaker for each in graph.statements.values() if each.speaker)
    return [speaker for speaker, _ in counts.most_common()]


def critique_in(graph: Entries) -> set[str]:
    """The analyst's statements, the stances that come from questions, and the links that need them.

    A connector does not need its lever statement: it is the author's argument without it too.
    """
    found = {id for id, statement in graph.statements.items() if is_analysts(statement)}
    pending = [*found, *(id for id, stance in graph.stances.items() if stance.question)]
    for id, link in graph.links.items():
        reasons = (link.premise, *link.joint_with) if isinstance(link, Connector) else link.inputs
        if not found.isdisjoint(reasons):
            pending.append(id)
    bearing, gone = bearing_on(graph) if pending else {}, set()
    while pending:
        if (id := pending.pop()) not in gone:
            gone.add(id)
            pending += bearing.get(id, ())
    return gone


def authors_only(document: Document) -> Document:
    """The document as it was before any critique or judgement. So are a debate's documents."""
    document = without_judgements(document, every_judgement(document))
    names = document.readings or document.reading_names
    gone = {name: critique_in(graph_of(document, name)) for name in names}
    main = gone[document.main_reading]
    loaded = {
        key: replace(
            each,
            document=each.document and authors_only(each.document),
            graphs={name: _authors_graph(graph) for name, graph in each.graphs.items()},
        )
        for key, each in document.loaded.items()
    }
    readings = {name: _reading(each, gone[name], main) for name, each in document.readings.items()}
    document = replace(
        _unquestioned(document, main), readings=readings, loaded=loaded, questions={}
    )
    return forgetting(deleting(document, main), set().union(*gone.values()))


def _reading(changes: Reading, gone: set[str], gone_in_main: set[str]) -> Reading:
    merged = {id for id, end in resolve_merges(changes.merge).items() if end in gone}
    gone, rest = gone | merged, unchanged(changes, gone | merged)
    dropped = sorted(gone - gone_in_main - changes.add.entries.keys())
    return replace(
        rest,
        add=_unquestioned(rest.add, gone),
        replace={id: _before_critique(entry, gone) for id, entry in rest.replace.items()},
        drop=(*rest.drop, *dropped),
    )


def _authors_graph(graph: Graph) -> Graph:
    gone = critique_in(graph)
    lines = {id: line for id, line in graph.lines.items() if line.claim not in gone}
    kept = replace(without(_unquestioned(graph, gone), gone), lines=lines, judgements={})
    return renamed(kept, dict.fromkeys(gone, ""))


def _unquestioned(graph: AnyEntries, gone: Collection[str]) -> AnyEntries:
    connectors = {id: _before_critique(each, gone) for id, each in graph.connectors.items()}
    return replace(graph, connectors=connectors)


def _before_critique(entry: AnyEntry, gone: Collection[str]) -> AnyEntry:
    if not (isinstance(entry, Connector) and (entry.questions or entry.lever_statement in gone)):
        return entry
    lever = "" if entry.lever_statement in gone else entry.lever_statement
    return replace(entry, questions={}, lever_statement=lever)


# A report, such as "the court held that it is void", and the view that it reports. English only.


class Report(NamedTuple):
    speaker: str
    view: str


# Verbs that leave open whether the view is true, as "knows" and "showed" do not.
_REPORTING = re.compile(
    r"(?P<subject>.{1,100}?) (?P<verb>said|says?|held|holds?|found|finds?|ruled|stated|wrote|writes"
    r"|thought|thinks?|felt|feels?|replied|replies|(?:argu|believ|conclud|declar|decid|determin"
    r"|alleg|assum|urg|suppos)e[sd]?|(?:claim|contend|maintain|insist|assert|reason|report|object"
    r"|suggest|warn|predict)(?:s|ed)?),? that (?P<view>\S+ \S+.*)"
)
_ACCORDING = re.compile(r"According to (?P<subject>[^,]{1,60}), (?P<view>\S+ \S+.*)")
_HELPERS = re.compile(
    r"(?: (?:ha(?:s|ve|d)|may|might|could|would|will|is|was|been|be|also|often|then|now|still"
    r"|long|further|therefore|thus|nevertheless|clearly|simply|[a-z]+(?:ed|ous|ent|ing|ial)ly))+$"
)
# With one of these, the subject is the author or a thing said, or the report is not asserted.
_NO_SPEAKER = re.compile(
    r"\b(?:i|we|our|my|not|no|never|nobody|none|neither|nothing|few|cannot|if|unless|whether|when"
    r"|because|since|although|that|which|who|to|is|are|was|were|should|must|shall"
    r"|hardly|where(?:in)?)\b|n['’]t\b"
    r"|^(?:this|these|those)$|(?:\b(?:the|an?|this|his|her|its|their)|['’]s|s['’])$",
    re.IGNORECASE,
)
# "The false claim that" has no verb, though "critics claim that" has.
_ALSO_NOUN = re.compile(r"claim|report|reason|object")
_UNNAMED = re.compile(
    r"(?:.*\b)?it|one|you|some(?:one)?|many|others|(?:some |many )?people", re.IGNORECASE
)
# What comes before the subject: marks, and a phrase such as "in that case".
_LEAD_IN = re.compile(r"^(?:\[.*?\]|\W)*(?:(?:In|At|On|and) .*?(?: (?=(?:the|this|it)\b)|$))?")
# These have a capital only because they open the sentence.
_OPENERS = re.compile(
    r"(?:The|An?|Some|Many|Most|His|Her|Their|He|She|They|Critics|Opponents|Proponents|Experts)\b"
)


def report_in(wording: str) -> Report | None:
    """Whose view a wording reports, and that view as a sentence of its own.

    >>> report_in("The lower court held that the ban was reasonable.")
    Report(speaker='the lower court', view='The ban was reasonable.')
    """
    wording = " ".join(wording.split())
    if not (found := _ACCORDING.match(wording) or _REPORTING.match(wording)):
        return None
    # What is set off by commas is an aside after the subject, or else leads up to it.
    *parts, named = (_LEAD_IN.sub("", part) for part in found["subject"].split(","))
    named = named or next(filter(None, parts), "")
    subject, verb = _HELPERS.sub("", named), found.groupdict().get("verb", "")
    if not subject or _NO_SPEAKER.search(subject) or wording.endswith("?"):
        return None
    is_unnamed = _UNNAMED.fullmatch(subject)
    is_plural = is_unnamed or subject != named or subject.lower().endswith(("s", "they"))
    if _ALSO_NOUN.fullmatch(verb) and not is_plural:
        return None
    if _OPENERS.match(subject):
        subject = subject[0].lower() + subject[1:]
    view = found["view"]
    return Report("others" if is_unnamed else subject, view[0].upper() + view[1:])
