"""Reading AIF. Our own key counts only as far as the nodes beside it still agree with it."""

from dataclasses import replace
from typing import Any

from argmine.document.model import Document
from argmine.document.readings import every_entry
from argmine.document.spans import anchored
from argmine.errors import ArgmineError
from argmine.formats.xaif import _markup
from argmine.formats.xaif._analysis import Analysis, analysis_of
from argmine.formats.xaif._highlights import matched
from argmine.formats.xaif._nodes import Nodes
from argmine.formats.xaif._whole import KEY, Whole, whole_from, with_graph, without_faults
from argmine.importing.account import Imported, Item
from argmine.importing.assembly import assemble
from argmine.importing.offsets import to_canonical
from argmine.importing.syntax import ForeignFile
from argmine.text.display import counted, shorten
from argmine.text.source import canonical, sha256


def recognises(file: ForeignFile) -> bool:
    return "AIF" in file.first_record


def read(file: ForeignFile) -> Imported:
    analysis = analysis_of(file.path, file.json)
    notices: tuple[str, ...] = ()
    if KEY in file.json:
        try:
            return _ours(analysis, whole_from(file.json[KEY]))
        except ArgmineError as error:
            cause = shorten(str(error), 200).rstrip(".")
            notices = (f"only its nodes were read, since its '{KEY}' key is unusable: {cause}.",)
    imported = from_analysis(analysis, file)
    return replace(imported, notices=notices + imported.notices)


def from_analysis(analysis: Analysis, file: ForeignFile) -> Imported:
    """A graph with no text of its own takes that of the .txt beside its file, if there is one."""
    notices: tuple[str, ...] = ()
    if not analysis.text.strip() and (source := file.text_beside()):
        analysis, notices = _with_text(analysis, source.text), source.decoded.notices(source.path)
    elif analysis.spans and analysis.nodes.keys().isdisjoint(analysis.spans):  # numbered anew
        spans = matched(analysis.nodes, analysis.text, analysis.spans)
        analysis = replace(analysis, spans=spans, fully_marked=False)
    imported = _from_nodes(analysis)
    heading: dict[str, Any] = {name: canonical(value) for name, value in analysis.heading.items()}
    return replace(
        imported,
        document=replace(imported.document, **heading),
        notices=notices,
        # AIFdb gives a node one ID in all maps. Elsewhere IDs repeat, so the words must agree too.
        shared={(key, analysis.nodes[key].text): id for key, id in imported.ids.items()},
    )


def _with_text(analysis: Analysis, saved: str) -> Analysis:
    if not _markup.is_markup(saved):
        return replace(analysis, text=to_canonical(saved, ())[0], spans={}, fully_marked=False)
    text, highlights, dropped = _markup.parse(saved)
    spans, others = matched(analysis.nodes, text, highlights), [*analysis.others, *dropped]
    return replace(analysis, text=text, spans=spans, fully_marked=False, others=others)


def _from_nodes(analysis: Analysis, whole: Whole | None = None) -> Imported:
    known, retired = {}, set()
    if whole:
        entries = whole.graph.entries
        known = {node: (id, entries[id]) for node, id in whole.ids.items() if id in entries}
        retired = {*every_entry(whole.document), *whole.document.lines}
    nodes = Nodes(analysis, known)
    units, relations = list(nodes.units()), list(nodes.relations())
    return assemble(analysis.text or None, units, relations, nodes.others(), retired)


def _ours(analysis: Analysis, whole: Whole) -> Imported:
    if analysis.digest != whole.digest:
        return _edited(analysis, whole)
    sound = without_faults(_on_text(whole.document, analysis))
    if sound is None:
        raise ArgmineError("the annotation in it has errors")
    items = [
        Item(key, "unit" if node.type == "I" else "relation")
        for key, node in analysis.nodes.items()
    ]
    return Imported(sound[0], tuple(items), _loss_notice(sound[1]))


def _edited(analysis: Analysis, whole: Whole) -> Imported:
    """The graph is that of the nodes. The rest of the document stays, as far as it still fits."""
    imported, old = _from_nodes(analysis, whole), whole.document
    # The other readings are changes to the main one, and mean nothing beside any other.
    keep_readings = whole.reading == old.main_reading
    grafted = with_graph(old, imported.document, keep_readings=keep_readings)
    sound = without_faults(_on_text(grafted, analysis))
    if sound is None:
        raise ArgmineError("the annotation in it no longer fits the nodes")
    document, lost = sound
    if not keep_readings:
        lost += (counted(len(old.readings) - 1, "other reading"),)
    notice = (
        "it was edited after argmine wrote it. Its nodes, edges and text were read as they are "
        "now; IDs, roles and notes were kept where they still apply."
    )
    return replace(imported, document=document, notices=(notice, *_loss_notice(lost)))


def _on_text(document: Document, analysis: Analysis) -> Document:
    text = analysis.text
    return anchored(replace(document, text=text or None, source_sha256=text and sha256(text)))


def _loss_notice(lost: tuple[str, ...]) -> tuple[str, ...]:
    return (f"left out of its '{KEY}' key: {', '.join(lost)}.",) if lost else ()
