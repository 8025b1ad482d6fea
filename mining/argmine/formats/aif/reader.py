"""Reading AIF. Our own key counts only as far as the nodes beside it still agree with it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import product
from typing import Any

from argmine.document.joining import as_written, instances_of, joined
from argmine.document.model import Connector, Document, Entry, Graph, Link, Stance, Statement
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
    node_for,
    parse_markup,
    speech,
    without_our_locutions,
)
from argmine.formats.aif.own_key import (
    KEY,
    Whole,
    changes,
    copy_in,
    first_few,
    has_copy,
    verdicts_of,
    whole_from,
    without_faults,
)
from argmine.formats.assembly import (
    Imported,
    Item,
    Relation,
    Unit,
    as_labels,
    assemble,
    check_references,
    check_text,
    in_one_line,
    weight_of,
)
from argmine.formats.foreign_file import ForeignFile
from argmine.formats.spans.anchoring import Search, to_canonical
from argmine.text import quotes
from argmine.text.decoding import canonical, sha256
from argmine.text.words import counted, shorten


def is_xaif(file: ForeignFile) -> bool:
    return "AIF" in file.first_record


def read_xaif(file: ForeignFile) -> Imported:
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
    nodes = _Nodes(analysis, known)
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

    edges: list[tuple[str, str]] = []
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
    grafted = _grafted(
        replace(old, readings=old.readings if keep_readings else {}), imported.document, whole.graph
    )
    sound = without_faults(_on_text(grafted, analysis))
    if sound is None:
        raise ArgmineError("the annotation in it no longer fits the nodes")
    document, lost = sound
    if not keep_readings:
        lost += (counted(len(old.readings) - 1, "other reading"),)
    if issues := len(old.issues) - len(grafted.issues):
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


def _grafted(old: Document, edited: Document, before: Graph) -> Document:
    """With the edited entries. An issue replaces its conflicts again, unless one was edited."""
    now = joined(graph_of(edited))
    broken = {name for id, name in before.issue_of.items() if now.get(id) != before.get(id)}
    issues = {name: each for name, each in as_written(before).issues.items() if name not in broken}
    stances = {id: s for id, s in edited.stances.items() if before.issue_of.get(id) not in issues}
    # The nodes show a stance that fails by a judgement as outweighed.
    judged = (id for id in before.judged_by if id in stances)
    stances |= {id: replace(stances[id], outweighed=False) for id in judged}
    return replace(
        old,
        statements=edited.statements,
        connectors=edited.connectors,
        stances=stances,
        issues=issues,
    )


def _on_text(document: Document, analysis: Analysis) -> Document:
    text = analysis.text
    return anchored(replace(document, text=text or None, source_sha256=text and sha256(text)))


def _loss_notice(lost: tuple[str, ...]) -> tuple[str, ...]:
    return (f"left out of its '{KEY}' key: {', '.join(lost)}.",) if lost else ()


# From nodes and edges to units and relations.

_DIALOGUE = ("L", "YA", "TA")
# Illocutions that point at a statement without putting it forward. Agreeing counts, but last.
_NOT_SAYING = ("Analysing", "Disagreeing", "Challenging", "Pure Challenging")
_ASIDES = {"MA": ("a rephrase", "Rephrases"), "PA": ("a preference", "Preferred to")}


class _Nodes:
    """`known` has the ID and entry that a node had when we wrote it, if we did."""

    def __init__(self, analysis: Analysis, known: Mapping[str, tuple[str, Entry]]) -> None:
        self._analysis, self._known = analysis, known
        self._nodes = analysis.nodes
        self._into: dict[str, list[str]] = defaultdict(list)
        self._out_of: dict[str, list[str]] = defaultdict(list)
        for start, end in analysis.edges:
            self._out_of[start].append(end)
            self._into[end].append(start)
        self._sought: Counter[quotes.Span] = Counter()
        self._search = Search(analysis.text)

    def units(self) -> Iterator[Unit]:
        for key, node in self._nodes.items():
            if node.type != "I" and key not in self._reported:
                continue
            id, old = self._known.get(key, ("", None))
            if not isinstance(old, Statement):
                id, old = "", Statement()
            locutions = self._locutions[key] if node.type == "I" else [key]
            speakers = [speech(self._nodes[each])[0] for each in locutions] or [old.speaker]
            speaker, *others = dict.fromkeys(filter(None, [node.speaker, *speakers])) or [""]
            also = (f"Also said by {name}" for name in others)
            note = in_one_line(old.note, node.note, *also, *self._asides[key])
            span, remark = self._span(key, locutions)
            if node.type == "L":
                remark = in_one_line("a locution that a link starts or ends at", remark)
            statement = replace(old, text=node.text, speaker=speaker, note=note)
            yield Unit(key, statement, span, id, node.main_claim, remark)

    def relations(self) -> Iterator[Relation]:
        for key, (inputs, targets, remark) in self._ends.items():
            node = self._nodes[key]
            former, kind = self._former_link(key), Connector if node.type == "RA" else Stance
            link = former or kind(labels=as_labels(kind=node.label), note=node.note)
            if isinstance(link, Stance) and node.outweighed:
                link = replace(link, outweighed=True)
            relation = Relation(key, link, inputs, targets, remark=remark, type=node.argument_type)
            yield self._as_before(relation) if former else relation

    def others(self) -> Iterator[Item]:
        """What is neither a unit nor a link."""
        saying = {key for keys in self._locutions.values() for key in keys}
        for key, node in self._nodes.items():
            if node.type in ("I", "RA", "CA") or key in self._reported or self._former_link(key):
                continue
            if node.type in _ASIDES:
                what = _ASIDES[node.type][0]
                noted = all(self._statements(ends[key]) for ends in (self._into, self._out_of))
                remark = f"{what}, kept only as a note" if noted else f"{what} of no two statements"
                yield Item(key, "relation", "left_out", remark)
            elif key in saying:
                yield Item(key, "other", "merged")
            elif node.type in _DIALOGUE:
                yield Item(key, "other", "left_out", "part of the dialogue layer")
            else:
                yield Item(key, "other", "left_out", f"a node of type '{shorten(node.type)}'")
        for start, end in self._analysis.edges:
            if {self._type(start), self._type(end)} <= {"I", ""}:
                yield Item(f"{start}→{end}", "other", "left_out", "an edge of no relation")
            elif self._type(end) == "L" and start in self._ends and self._targets(start):
                remark = "an edge to a locution, from a link that has another conclusion or target"
                yield Item(f"{start}→{end}", "other", "left_out", remark)
        for key in self._analysis.spans:
            if key not in self._nodes:
                yield Item(f"node{key}", "other", "left_out", "a highlight whose node is gone")
        yield from self._analysis.others

    def _type(self, key: str) -> str:
        return self._nodes[key].type if key in self._nodes else ""

    def _statements(self, keys: list[str]) -> list[str]:
        return [key for key in keys if self._type(key) == "I"]

    def _targets(self, key: str) -> list[str]:
        return [end for end in self._out_of[key] if self._type(end) not in _DIALOGUE]

    @cached_property
    def _ends(self) -> dict[str, tuple[list[str], list[str], str]]:
        """The inputs and targets of each link, and a remark if a locution is among them."""
        said = defaultdict(list)
        for statement, locutions in self._locutions.items():
            for locution in locutions:
                said[locution].append(statement)
        ends, references = {}, 0
        for key, node in self._nodes.items():
            if node.type not in ("RA", "CA") and not self._former_link(key):
                continue
            inputs, targets = list(filter(self._is_input, self._into[key])), self._targets(key)
            starts = [start for start in self._into[key] if self._type(start) == "L"]
            stops = [end for end in self._out_of[key] if self._type(end) == "L" and not targets]
            check_references(
                references := references + sum(len(said[each]) for each in (*starts, *stops))
            )
            targets += _standing_for(stops, said, set(inputs))
            inputs += _standing_for(starts, said, set(targets))
            remark = "it starts or ends at a locution, for which a statement stands"
            ends[key] = inputs, targets, remark if starts or stops else ""
        return ends

    @cached_property
    def _reported(self) -> set[str]:
        """The locutions that become statements themselves."""
        ends = (key for inputs, targets, _ in self._ends.values() for key in (*inputs, *targets))
        return {key for key in ends if self._type(key) == "L"}

    def _is_input(self, key: str) -> bool:
        """An edge from the dialogue only anchors a link, and one from a link is aimed at it."""
        return self._type(key) not in (*_DIALOGUE, "RA", "CA", *_ASIDES)

    def _former_link(self, key: str) -> Link | None:
        """The link that we wrote as this node, if the node can still be that link."""
        _, old = self._known.get(key, ("", None))
        if not isinstance(old, Connector | Stance) or node_for(old).type != self._type(key):
            return None
        on_a_link = not self._statements(self._out_of[key])
        return None if isinstance(old, Stance) and (old.type == "undercuts") != on_a_link else old

    def _as_before(self, relation: Relation) -> Relation:
        """An input keeps the role that it had, and a new one is a joint premise."""
        link, label = relation.link, self._nodes[relation.key].label
        keys = {self._known[key][0]: key for key in relation.inputs if key in self._known}
        lever = keys.get(link.lever_statement, "") if isinstance(link, Connector) else ""
        ordered = [*(keys[id] for id in link.inputs if id in keys), *relation.inputs]
        premises = [key for key in ordered if key != lever] or ordered
        if label != node_for(link).label:
            link = replace(link, note=in_one_line(link.note, label))
        id = self._known[relation.key][0]
        return replace(relation, link=link, inputs=premises, lever=lever, id=id)

    @cached_property
    def _asides(self) -> dict[str, list[str]]:
        notes: dict[str, list[str]] = defaultdict(list)
        references = 0
        for key, node in self._nodes.items():
            if node.type in _ASIDES and not self._former_link(key):
                starts = self._statements(self._into[key])
                ends = self._statements(self._out_of[key])
                check_references(references := references + len(starts) * len(ends))
                verb = _ASIDES[node.type][1]
                said = [f'{verb} "{shorten(self._nodes[end].text[:200])}"' for end in ends]
                for start in starts:
                    notes[start] += said
        return notes

    @cached_property
    def _locutions(self) -> dict[str, list[str]]:
        """Those in which each statement was said: L -> YA -> I."""
        locutions: dict[str, list[str]] = defaultdict(list)
        spans, references = self._analysis.spans, 0
        for key, node in sorted(self._nodes.items(), key=lambda each: each[1].text == "Agreeing"):
            if node.type == "YA" and node.text not in _NOT_SAYING:
                said = [start for start in self._into[key] if self._type(start) == "L"]
                ends = self._statements(self._out_of[key])
                weight = sum(weight_of(self._nodes[key].text, spans.get(key, ())) for key in said)
                check_references(references := references + weight * len(ends))
                for end in ends:
                    locutions[end] += said
        return locutions

    def _span(self, key: str, locutions: list[str]) -> tuple[quotes.Span, str]:
        text, marked = self._analysis.text, self._analysis.spans
        parts = [marked[node] for node in dict.fromkeys((key, *locutions)) if node in marked]
        if parts or self._analysis.fully_marked or self._known:
            return (parts[0] if len(parts) == 1 else quotes.joined(text, *parts)), ""
        # With no highlight, look for the words. Those of a dialogue's I node are a rewording.
        wordings = [speech(self._nodes[each])[1] for each in locutions] or [self._nodes[key].text]
        if not (found := next(filter(None, map(self._search.wording, wordings)), None)):
            return (), "its words are not in the text, so it has no span" if text else ""
        self._sought[found[0]] += 1  # nodes with the same words take its occurrences in turn
        remark = "its words occur more than once, so check its span" if len(found) > 1 else ""
        return found[min(self._sought[found[0]], len(found)) - 1], remark


def _standing_for(
    locutions: Sequence[str], said: Mapping[str, list[str]], other_end: set[str]
) -> Iterator[str]:
    """What each locution says. If that is nothing, or is the link's other end, the locution."""
    for locution in locutions:
        statements = said[locution]
        yield from statements if statements and other_end.isdisjoint(statements) else [locution]
