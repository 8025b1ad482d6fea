"""Reading AIF. Our own key counts only as far as the nodes beside it still agree with it."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import product
from typing import Any

from argmine.document.joining import instances_of, joined
from argmine.document.model import Connector, Document, Graph, Stance
from argmine.document.readings import every_entry, graph_of
from argmine.document.spans import anchored
from argmine.errors import ArgmineError
from argmine.formats.aif.analysis import (
    Analysis,
    Node,
    analysis_of,
    is_markup,
    markup_in,
    matched,
    parse_markup,
    without_our_locutions,
)
from argmine.formats.aif.nodes import Nodes
from argmine.formats.aif.own_key import (
    KEY,
    Whole,
    changes,
    copy_in,
    first_few,
    has_copy,
    verdicts_of,
    whole_from,
    with_main_graph,
    without_faults,
)
from argmine.formats.assembly import Imported, Item, assemble, check_text
from argmine.formats.foreign_file import ForeignFile
from argmine.formats.output import as_written
from argmine.formats.spans.anchoring import to_canonical
from argmine.text import quotes
from argmine.text.decoding import canonical, sha256
from argmine.text.words import counted, shorten


def recognises(file: ForeignFile) -> bool:
    return "AIF" in file.first_record


def read(file: ForeignFile) -> Imported:
    analysis = analysis_of(file.path, file.json)
    notices: tuple[str, ...] = ()
    if KEY in file.json or has_copy(markup_in(file.json)):
        try:
            data = file.json[KEY] if KEY in file.json else copy_in(markup_in(file.json))
            return _ours(analysis, whole_from(data))
        except ArgmineError as error:
            cause = shorten(str(error), 200).rstrip(".")
            notices = (f"only its nodes were read, since its '{KEY}' key is unusable: {cause}.",)
    imported = from_analysis(analysis, file)
    # OVA's own IDs have a session's number in them, so a plain 1 is from an export of ours.
    if notices or ("OVA" in file.json and "1" in analysis.nodes):
        notices += _doubtful_verdicts(imported.document)
    return replace(imported, notices=notices + imported.notices)


def _doubtful_verdicts(document: Document) -> tuple[str, ...]:
    verdicts = verdicts_of(graph_of(document))
    fallen = [f"{id} is {status}" for id, status in verdicts.items() if status != "accepted"]
    notice = (
        "if argmine wrote this file, its own data is gone: ratings, confidences, types of stance "
        f"and perhaps 'outweighed' marks. So verdicts may have changed. Now {first_few(fallen)}."
    )
    return (notice,) if fallen else ()


def from_analysis(analysis: Analysis, file: ForeignFile) -> Imported:
    """A graph with no text of its own takes that of the .txt beside its file, if there is one."""
    check_text(analysis.text)
    notices: tuple[str, ...] = ()
    if not analysis.text.strip() and (source := file.text_beside()):
        analysis, notices = _with_text(analysis, source.text), source.decoded.notices(source.path)
    elif analysis.spans and analysis.nodes.keys().isdisjoint(analysis.spans):  # numbered anew
        spans = matched(analysis.nodes, analysis.text, analysis.spans)
        analysis = replace(analysis, spans=spans, fully_marked=False)
    imported = from_nodes(analysis)
    heading: dict[str, Any] = {name: canonical(value) for name, value in analysis.heading.items()}
    return replace(
        imported,
        document=replace(imported.document, **heading),
        notices=notices,
        # AIFdb gives a node one ID in all maps. Elsewhere IDs repeat, so the words must agree too.
        shared={(key, analysis.nodes[key].text): id for key, id in imported.ids.items()},
    )


def _with_text(analysis: Analysis, saved: str) -> Analysis:
    if not is_markup(saved):
        return replace(analysis, text=to_canonical(saved, ())[0], spans={}, fully_marked=False)
    text, highlights, dropped = parse_markup(saved)
    spans, others = matched(analysis.nodes, text, highlights), [*analysis.others, *dropped]
    return replace(analysis, text=text, spans=spans, fully_marked=False, others=others)


def from_nodes(analysis: Analysis, whole: Whole | None = None) -> Imported:
    known, retired = {}, set()
    if whole:
        analysis, ids = _with_instances_apart(analysis, whole)
        entries = whole.entries
        known = {node: (id, entries[id]) for node, id in ids.items() if id in entries}
        retired = {*every_entry(whole.document), *whole.document.lines, *entries}
    nodes = Nodes(analysis, known)
    units, relations = list(nodes.units()), list(nodes.relations())
    return assemble(analysis.text or None, units, relations, nodes.others(), retired)


def _with_instances_apart(analysis: Analysis, whole: Whole) -> tuple[Analysis, dict[str, str]]:
    """A claim's node stands for its instances. Each gets a node again, under its ID, and its links.

    The second result has our ID for each node.
    """
    nodes, spans, ids = dict(analysis.nodes), dict(analysis.spans), dict(whole.ids)
    graph, written = whole.graph, whole.entries
    for node, claim in whole.ids.items():
        if node in nodes and claim in graph.statements and graph.statements[claim].instances:
            spans.pop(node, None)
            for id, instance in instances_of(graph, claim).items():
                nodes[id], ids[id] = Node("I", instance.text), id
                if found := instance.at and quotes.occurrences(analysis.text, instance.span):
                    spans[id] = quotes.nearest(found, instance.at[0][0])[0]

    def named(node: str, ends: Iterable[str]) -> list[str]:
        instances = (id for id in ends if id in nodes and id != graph.claim_for(id))
        return [id for id in instances if graph.claim_for(id) == ids.get(node)] or [node]

    edges = []
    for start, end in analysis.edges:
        tail, head = (written.get(ids.get(node, "")) for node in (start, end))
        starts = named(start, head.inputs if isinstance(head, Connector | Stance) else ())
        ends = named(end, [tail.target] if isinstance(tail, Connector | Stance) else ())
        edges += product(starts, ends)
    return replace(analysis, nodes=nodes, edges=edges, spans=spans), ids


def _ours(analysis: Analysis, whole: Whole) -> Imported:
    if whole.ids and analysis.nodes and analysis.nodes.keys().isdisjoint(whole.ids):
        raise ArgmineError("it is about other nodes")
    analysis = without_our_locutions(analysis, set(whole.locutions))
    imported = (_unedited if analysis.digest == whole.digest else _edited)(analysis, whole)
    if whole.abridged:
        notice = (
            f"its '{KEY}' key is gone, as after a save in OVA. It has all that the verdicts need, "
            "but no title, notes, cues or other readings. Keep the annotation file that has those."
        )
        imported = replace(imported, notices=(*imported.notices, notice))
    document = imported.document
    reading = whole.reading if whole.reading in document.reading_names else None
    if changed := changes(whole.verdicts, verdicts_of(graph_of(document, reading))):
        notice = f"these verdicts have changed since the export: {changed}."
        return replace(imported, notices=(*imported.notices, notice))
    return imported


def _unedited(analysis: Analysis, whole: Whole) -> Imported:
    sound = without_faults(_on_text(whole.document, analysis))
    if sound is None:
        raise ArgmineError("the annotation in it has errors")
    items = [
        Item(key, "unit" if node.type == "I" else "relation")
        for key, node in analysis.nodes.items()
    ]
    items += analysis.others
    return Imported(sound[0], tuple(items), _loss_notice(sound[1]), types=whole.types)


def _edited(analysis: Analysis, whole: Whole) -> Imported:
    """The graph is that of the nodes. The rest of the document stays, as far as it still fits."""
    imported, old = from_nodes(analysis, whole), whole.document
    # The other readings are changes to the main one, and mean nothing beside any other.
    keep_readings = whole.reading == old.main_reading
    graph = _with_issues(imported.document, whole.graph)
    grafted = replace(with_main_graph(old, graph, keep_readings=keep_readings), issues=graph.issues)
    sound = without_faults(_on_text(grafted, analysis))
    if sound is None:
        raise ArgmineError("the annotation in it no longer fits the nodes")
    document, lost = sound
    if not keep_readings:
        lost += (counted(len(old.readings) - 1, "other reading"),)
    if issues := len(old.issues) - len(graph.issues):
        lost += (counted(issues, "edited issue"),)
    types = dict(whole.types) if keep_readings else {}
    for (_, id), labelled in imported.types.items():
        stored = whole.types.get((whole.reading, id))
        types[document.main_reading, id] = (
            stored if stored and stored.type == labelled.type else labelled
        )
    notice = (
        "it was edited after argmine wrote it. Its nodes, edges and text were read as they are "
        "now; IDs, roles and notes were kept where they still apply."
    )
    return replace(imported, document=document, notices=(notice, *_loss_notice(lost)), types=types)


def _with_issues(edited: Document, before: Graph) -> Graph:
    """An issue takes the place of its conflicts again, unless one of them was edited."""
    now = joined(graph_of(edited))
    broken = {name for id, name in before.issue_of.items() if now.get(id) != before.get(id)}
    issues = {name: each for name, each in as_written(before).issues.items() if name not in broken}
    stances = {id: s for id, s in edited.stances.items() if before.issue_of.get(id) not in issues}
    # The nodes show a stance that fails by a judgement as outweighed.
    judged = (id for id in before.judged_by if id in stances)
    stances |= {id: replace(stances[id], outweighed=False) for id in judged}
    return Graph(edited.statements, edited.connectors, stances, issues=issues)


def _on_text(document: Document, analysis: Analysis) -> Document:
    text = analysis.text
    return anchored(replace(document, text=text or None, source_sha256=text and sha256(text)))


def _loss_notice(lost: tuple[str, ...]) -> tuple[str, ...]:
    return (f"left out of its '{KEY}' key: {', '.join(lost)}.",) if lost else ()
