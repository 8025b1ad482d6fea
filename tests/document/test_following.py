"""An accepted edit breaks no other reading."""

import random
from dataclasses import replace
from functools import partial

import pytest

import argmine
from argmine import ArgmineError, Connector, Line, Stance, edits
from argmine.document.joining import is_denial
from argmine.document.readings import graph_of
from argmine.reasoning.evaluation import Evaluation


def breaks(document):
    """The errors that some reading has, and the main graph has not."""
    found = argmine.validate(replace(document, text=None))
    return {(f.reading, f.code, f.message) for f in found if f.severity == "error" and f.reading}


def with_reading(edit, *arguments):
    return edit(edits.add_reading(argmine.example(), "R"), *arguments, "R")


def test_an_objection_to_a_link_that_a_reading_drops_is_dropped_there_too():
    debate = edits.object_to(argmine.example("debate"), "editorial:S1", "A3")
    assert debate.readings["R-quibble"].drop == ("A3", "A4")
    assert not breaks(debate)


def test_a_reading_does_without_a_new_input_that_it_drops():
    document = edits.add_joint(with_reading(edits.delete, "S7"), "T4", "S7")
    assert document.connectors["T4"].inputs == ("S5", "S7")
    assert graph_of(document, "R").connectors["T4"].inputs == ("S5",)


def test_a_link_that_a_reading_had_first_keeps_its_note_there():
    document = with_reading(edits.add_link, Connector("S8", "S9", note="Mine."))
    document = edits.support(document, "S9", "S8")
    [kept] = [each for each in graph_of(document, "R").links.values() if each.target == "S8"]
    assert (kept.note, breaks(document)) == ("Mine.", set())


def test_a_reading_leaves_out_the_lever_of_a_connector_that_it_drops():
    document = edits.write_lever(with_reading(edits.delete, "T2"), "T2", "α FF Cau")
    assert document.readings["R"].drop == ("T2", "S10")


def test_a_link_to_an_entry_that_a_used_reading_lacks_is_dropped_there(tmp_path):
    argmine.save(with_reading(edits.delete, "S7"), path := tmp_path / "third.yaml")
    debate = edits.add_document(argmine.example("debate"), "third", path)
    use = partial(edits.use, key="third", chosen="R", reading="R-quibble")
    link = partial(edits.object_to, source="reply:S2", target="third:S7")
    for after in (link(use(debate)), use(link(debate))):
        assert after.readings["R-quibble"].drop == ("A3", "A4", "A5")  # A5 is the other direction


def test_an_edit_that_a_reading_cannot_follow_is_refused():
    document = with_reading(edits.object_to, "S8", "S7")
    with pytest.raises(ArgmineError, match="break the reading R, where A4 attacks the axiom S7"):
        edits.put(document, "S7", replace(document.statements["S7"], axiom=True))


def random_arguments(document, reading, rng):
    """For each edit, arguments that it is likely to accept."""
    graph = graph_of(document, reading)

    def one(ids):
        return rng.choice(list(ids) or ["X0"])

    s, other = one(graph.statements), one(graph.statements)
    link, connector, entry = one(graph.links), one(graph.connectors), one(graph.entries)
    key, name = one(document.documents), one(document.reading_names)
    start = rng.randrange(len(document.text or "none"))
    spans = getattr(graph.get(s), "at", ()) or [(0, 0)]
    words = (start, start + 30)
    denial = graph.stances.get(one(id for id, each in graph.stances.items() if is_denial(each)))
    title = (0, 3)  # which argues nothing
    positions = document.issues.get("I1", argmine.Issue()).positions
    marked = {rng.choice(["axiom", "reconstructed"]): rng.random() < 0.7}
    brought = document.loaded[key].graphs if key in document.loaded else ()
    changes = document.readings.get(name, argmine.Reading())
    in_reading = {
        "put": (s, replace(graph.statements.get(s, argmine.Statement()), **marked)),
        "delete": (entry,),
        "add_link": (Stance("undercuts", s, link, [other]),),
        "add_statement": (words,),
        "set_span": (s, words),
        "split": (s, sum(spans[0]) // 2),
        "reword": (s, "Other words."),
        "assess": (s, argmine.Assessment("contested", "I doubt it.")),
        "set_lever": (connector, s),
        "add_joint": (link, s),
        "remove_input": (link, one(getattr(graph.get(link), "inputs", ()))),
        "swap": (one(id for id, each in graph.connectors.items() if each.lever_statement),),
        "toggle_outweighed": (one(graph.stances),),
        "make_mutual": (one(Evaluation(graph).conflicts.one_way()),),
        "prefer": (denial.target, denial.source, "Mine.") if denial else (s, other, ""),
        "set_label": (entry, "kind", "fact"),
        "write_lever": (connector, "α FF Cau"),
        "separate": (one(id for each in graph.statements.values() for id in each.instances),),
        "use": (key, one(brought)),
        **dict.fromkeys(["add_reconstructed", "add_own_statement"], ("New words.",)),
        **dict.fromkeys(["join", "merge", "same", "support", "contradict"], (s, other)),
        "object_to": (s, entry),
        **dict.fromkeys(["settle_question", "raise_question"], (connector, "premise")),
        "answer_question": (connector, "premise"),
    }
    passages = "accept_proposals dismiss_proposals accept_cues dismiss_cues take_back"
    return {edit: (*arguments, reading) for edit, arguments in in_reading.items()} | {
        **dict.fromkeys(["accept", "toggle_main_claim", "confirm"], (s,)),
        **dict.fromkeys(["add_candidate", *passages.split()], (words,)),
        **dict.fromkeys(["reject", "unreject"], (s, other)),
        "set_aside": (rng.choice([words, title]),),
        "accept_all": (),
        "accept_reading": (one(document.readings),),
        "dismiss": ([id for id, each in document.entries.items() if each.proposed][-1:],),
        "retarget": (link, s),
        "turn": (link,),
        "set_candidate": (0, None),
        "set_cue": (0, words),
        "dispose": (0, "content"),
        "set_line": ("L1", Line("A case", s, "for", [link])),
        "add_issue": ("Which?", [s, other]),
        "set_issue": ("I1", argmine.Issue("Which?", [s])),
        "presume": ("I1", one(positions) if positions else s),
        "toggle_position": ("I1", s),
        "add_reading": (f"R{rng.randrange(3)}", name),
        "rename_reading": (name, "R-new"),
        "delete_reading": (name,),
        "revert": (name, one(changes.mentions)),
        "add_document": ("fourth", "ruling.yaml"),
        "remove_document": ("third",),
    }


def walk(start, rng, names):
    """Yields the name of each accepted edit, once it has been checked."""
    document = edits.add_reading(edits.add_reading(start, "R0"), "R1")
    faults = set()
    for name in names:
        reading = rng.choice([None, None, *document.reading_names[1:]])
        arguments = random_arguments(document, reading, rng)[name]
        extra = {"text": "No."} if name == "answer_question" else {}
        try:
            after = getattr(edits, name)(document, *arguments, **extra)
        except ArgmineError:
            continue
        old, faults = {fault[:2] for fault in faults}, breaks(after)
        # A reading's own edit may leave it unfinished, and a copy has the faults of its original.
        if name not in ("add_reading", "rename_reading"):
            own = arguments[0] if name == "revert" else arguments[-1:] == (reading,) and reading
            assert not [e for e in faults if e[0] != own and e[:2] not in old], name
        yield name
        document = after


def test_no_accepted_edit_breaks_another_reading(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    argmine.save(argmine.example("ruling"), "ruling.yaml")
    debate = edits.add_document(argmine.example("debate"), "ruling", "ruling.yaml")
    debate = edits.add_document(debate, "third", "ruling.yaml")
    rng, starts = random.Random(7), [argmine.example(), argmine.example("ruling"), debate]
    names = sorted(set(edits.__all__) - {"new_id"})
    steps = (names + ["delete", "merge", "support", "object_to"] * 5) * 2
    accepted = set()
    for start in starts:
        rng.shuffle(steps)
        accepted.update(walk(start, rng, ["remove_document", *steps]))  # while nothing names it
    assert accepted == set(names)
