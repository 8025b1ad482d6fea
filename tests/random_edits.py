"""Edits chosen at random, for the property tests and the crash benchmark."""

from dataclasses import replace

from argmine import edits
from argmine.document.model import Assessment, Connector, Evidence, Line, Stance, Statement
from argmine.document.readings import graph_of
from argmine.edits.changes import entry_of
from argmine.errors import ArgmineError


def random_edit(document, rng, words):
    """The document after one edit. An edit that the library refuses leaves it as it is."""
    reading = rng.choice(document.reading_names)
    graph = graph_of(document, reading)

    def one(ids):
        return rng.choice(list(ids) or ["X0"])

    def statement():
        return one(graph.statements)

    def span():
        ends = sorted(rng.sample(range(len(document.text) + 1), rng.choice([2, 2, 4])))
        return tuple(zip(ends[::2], ends[1::2], strict=True))

    def on_candidate(edit, *args):
        count = len(document.candidates)
        return edit(document, rng.randrange(count), *args) if count else document

    def set_fields():
        id = statement()
        evidence = rng.choice([None, Evidence(sample_size=7, uncertainty=1e-05)])
        old = entry_of(document, id, Statement, reading)
        note = rng.choice(["", words])
        return edits.put(document, id, replace(old, evidence=evidence, note=note), reading)

    d, r = document, reading
    choices = [
        lambda: edits.add_statement(d, span(), r),
        lambda: edits.add_reconstructed(d, words, r),
        lambda: edits.reword(d, statement(), words, r),
        lambda: edits.set_span(d, statement(), span(), r),
        lambda: edits.split(d, statement(), rng.randrange(len(d.text)), r),
        lambda: edits.join(d, statement(), statement(), r),
        lambda: edits.toggle_main_claim(d, one(d.statements)),
        lambda: edits.assess(d, statement(), Assessment("contested", words), r),
        lambda: edits.delete(d, one(graph.entries), r),
        lambda: edits.merge(d, statement(), statement(), r),
        lambda: edits.add_link(d, Connector(statement(), statement()), r),
        lambda: edits.add_link(d, Stance("undercuts", statement(), one(graph.links)), r),
        lambda: edits.set_lever(d, one(graph.connectors), statement(), r),
        lambda: edits.add_joint(d, one(graph.links), statement(), r),
        lambda: edits.swap(d, one(graph.connectors), r),
        lambda: edits.set_label(d, one(graph.entries), "kind", "fact", r),
        lambda: edits.contradict(d, statement(), statement(), r),
        lambda: edits.toggle_outweighed(d, one(graph.stances), r),
        lambda: edits.set_line(d, "L1", Line("A case", statement(), "for", (one(graph.links),))),
        lambda: edits.add_candidate(d, span()),
        lambda: on_candidate(edits.dispose, rng.choice([None, "content", "lever"])),
        lambda: on_candidate(edits.set_candidate, None),
        lambda: on_candidate(edits.set_cue, span()),
        lambda: edits.add_reading(d, rng.choice(["R1", "no", "a b"]), r),
        lambda: edits.rename_reading(d, r, rng.choice(["R2", "1.10"])),
        lambda: edits.delete_reading(d, r),
        lambda: replace(d, note=rng.choice(["", words]), finished=not d.finished),
        set_fields,
    ]
    try:
        return rng.choice(choices)()
    except ArgmineError:
        return document
