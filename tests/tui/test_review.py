"""Checking a draft. Most of this drives the steps themselves, with no screen."""

import asyncio
import builtins
import inspect
import random
import re
import threading
from contextlib import suppress

import pytest

import argmine
from argmine.document.findings import UNFINISHED
from argmine.document.model import Connector, Stance
from argmine.errors import ArgmineError
from argmine_tui.app import open_document
from argmine_tui.state.open_document import hinges_in
from argmine_tui.state.place import Place
from argmine_tui.steps import STEPS
from argmine_tui.steps.workflow import Workflow, common_commands
from argmine_tui.suggestions import Launch
from argmine_tui.tutorial import copy_example
from tests.stand_in import Reply
from tests.suggest import engines
from tests.tui.driving import annotating

TEXT = """We should close the ford, because it floods every winter. The river rises fast.
Surely a bridge is safer. Some say that the detour is long. But it takes two minutes.
Geese like the place, since it is quiet.
"""
FOUR = """source: ford.txt
drafted_by: [test]
main_claims: [S1]
statements:
  S1: {text: We should close the ford., span: We should close the ford, proposed: true}
  S2: {text: The ford floods every winter., span: it floods every winter, proposed: true}
  S3: {text: The river rises fast., span: The river rises fast, proposed: true}
  S4: {text: The detour is long., span: the detour is long, proposed: true}
  S5: {text: The detour takes two minutes., span: it takes two minutes, proposed: true}
  S6: {text: What floods is unsafe., reconstructed: true, proposed: true}
candidates:
  - {cue: because, connector: T1, kind: reason, rule: test, likely: connector}
  - {cue: Surely, kind: attitude, rule: test, likely: rhetorical}
  - {cue: But, stance: A2, kind: contrast, rule: test, likely: stance}
  - {cue: since, kind: reason, rule: test, likely: connector}
connectors:
  T1: {conclusion: S1, premise: S2, lever_statement: S6, proposed: true, certainty: 0.9, why: So.}
  T2: {conclusion: S2, premise: S3, proposed: true, certainty: 0.5}
stances:
  A1: {type: rebuts, source: S4, target: S1, proposed: true, certainty: 0.95}
  A2: {type: rebuts, source: S5, target: S4, proposed: true, certainty: 0.7}
"""
LARGER = (
    FOUR.replace(
        "candidates:",
        """  S7: {text: A bridge is safer., span: a bridge is safer, proposed: true}
  S8: {text: Geese like the place., span: Geese like the place, proposed: true}
  S9: {text: Drivers are careless., reconstructed: true, proposed: true}
candidates:""",
    ).replace(
        "stances:",
        """  T3: {conclusion: S1, premise: S7, joint_with: [S3], proposed: true, certainty: 0.6}
stances:
  A3: {type: undercuts, source: S9, target: T3, proposed: true, certainty: 0.9}""",
    )
    + """readings:
  main: {}
  R-far: {drop: [A2], proposed: true}
"""
)


def draft_in(folder, annotation):
    (folder / "ford.txt").write_text(TEXT)
    (path := folder / "ford.yaml").write_text(annotation)
    return path


class Reviewer:
    """Stands in for the screen. `choose` picks one of a list's choices."""

    def __init__(self, path, choose=None):
        self.doc, _ = open_document(path, Launch())
        self.choose, self.said = choose, ""
        self.workflow = Workflow(self.doc, self, STEPS)
        self.workflow.begin("", Place())
        self.step = self.workflow.review

    def say(self, text, *, alarm=False):
        self.said = text

    async def pick(self, question, choices, advice="", current=None):
        if not choices:
            raise ArgmineError("there is nothing to choose from yet.")
        return self.choose(choices).value

    async def wording(self, question, initial, parse, aids, advice):
        return parse(f"Indeed, {initial}")

    async def words(self, question, start, parse, advice="", within=None):
        return parse(start.stepped(-1).span)

    async def press(self, key, answer=""):
        if answer:
            self.choose = lambda choices: next(c for c in choices if c.label.startswith(answer))
        commands = [*self.workflow.step.commands(), *common_commands(self.workflow)]
        command = next((each for each in commands if key in each.keys.split(",")), None)
        if command and inspect.isawaitable(dialog := command.run()):
            await dialog

    @property
    def proposed(self):
        return {id for id, each in self.doc.document.entries.items() if each.proposed}


async def test_a_right_draft_is_finished_with_enter_alone(tmp_path):
    path = draft_in(tmp_path, FOUR)
    async with annotating(path) as app:
        assert app.shows("[0 Review 0/4]")
        assert app.shows("S1 ★ We should close the ford. but S4 The detour is long. Certainty 95%.")
        assert not app.shows("A2 ")
        await app.press("enter")
        assert app.shows("A2 ◆ 70% rebuts S4")
        assert app.shows("because S2 The ford floods every winter. given that S6 (reconstructed)")
        await app.press("enter", "enter", "enter")
        assert app.shows("left out: Geese like the place, since it is quiet.")
        await app.press("enter", "enter")
        assert app.step.NAME == "Check"
    saved = argmine.load(path)
    assert saved.finished
    assert not [each for each in argmine.validate(saved) if each.severity == "error"]
    dispositions = [cue.disposition for cue in saved.candidates]
    assert dispositions == ["connector", "rhetorical", "stance", "no_argument"]


async def test_it_goes_down_level_by_level_with_objections_and_doubts_first(tmp_path):
    user, order = Reviewer(draft_in(tmp_path, LARGER)), []
    while user.proposed:
        order.append(user.step.key)
        await user.press("enter")
    assert order == ["A1", "T3", "T1", "A3", "A2", "T2", "S8"]
    assert user.step.is_at("R-far")
    for _ in range(3):
        await user.press("u")
    assert user.step.key == "A2"


@pytest.mark.parametrize(
    ("keys", "link"),
    [
        ([("l", "S1")], Connector("S1", "S5")),
        ([("o", "A1")], Stance("undercuts", "S5", "A1")),
        ([("d",)], Connector("S4", "S5")),
        ([("-",)], Stance("rebuts", "S5", "S4", outweighed=True)),
        ([("t", "undermines")], Stance("undermines", "S5", "S4")),
        ([("^",)], Stance("rebuts", "S4", "S5")),
        ([("&", "A1")], Stance("rebuts", "S4", "S1", ["S5"])),
    ],
)
async def test_a_correction_leads_on_to_the_next_argument(tmp_path, keys, link):
    user = Reviewer(draft_in(tmp_path, FOUR))
    for key in [("enter",), ("enter",), *keys]:
        await user.press(*key)
    assert link in user.doc.document.links.values()
    assert (user.step.key, user.proposed) == ("T2", {"T2", "S3"})


async def test_a_branch_and_all_above_a_certainty_are_each_one_decision(tmp_path):
    user = Reviewer(draft_in(tmp_path, LARGER))
    everything = user.proposed
    await user.press("Y")
    assert everything - user.proposed == {"S1", "A1", "S4", "A2", "S5"}
    await user.press("D")  # T1 needs S3 as well
    assert everything - user.doc.document.entries.keys() == {"T3", "S7", "A3", "S9"}
    await user.press("u")
    await user.press("u")
    await user.press("percent_sign", "Accept 2 links with a certainty of 90%")  # A3 needs T3
    assert everything - user.proposed == {"S1", "A1", "S4", "T1", "S2", "S6"}
    await user.press("A")
    assert not user.proposed


async def test_a_reworded_implicit_statement_still_goes_with_its_link(tmp_path):
    user = Reviewer(draft_in(tmp_path, FOUR))
    user.step.point_at("S6")
    await user.press("e")
    assert user.step.key == "S6"
    await user.press("D")
    assert "S6" not in user.doc.document.statements


async def test_new_bounds_keep_a_wording_that_was_written(tmp_path):
    user = Reviewer(draft_in(tmp_path, FOUR))
    await user.press("enter")
    await user.press("b")
    statement = user.doc.document.statements["S2"]
    assert (statement.text, statement.span) == ("The ford floods every winter.", "it floods every")
    assert user.step.key == "T1"


async def test_new_bounds_take_in_a_proposal_that_they_cover_with_its_links(tmp_path):
    async with annotating(draft_in(tmp_path, FOUR)) as app:
        await app.press("up", "b", "s", "enter")
        assert app.shows("It has taken in S2")
        saved = app.saved
        assert {"S2", "T1"}.isdisjoint(saved.entries)
        assert (saved.links["T2"].target, saved.links["T2"].proposed) == ("S1", True)


@pytest.mark.parametrize("seed", range(6))
async def test_no_keys_break_the_file_and_undo_restores_it(tmp_path, seed):
    rng, path = random.Random(seed), draft_in(tmp_path, LARGER)
    user, original, pressed = Reviewer(path, rng.choice), argmine.load(path), []
    for _ in range(25):
        if rng.random() < 0.4:
            user.step.move_to(rng.randrange(max(1, len(user.step.rows))))
        keys = ["enter", "n", "u", "Y", "D", "e", "b", "|", "m"]
        if user.step.is_at(user.step.key) and user.step.key:
            keys += [*"xlod&^s-jvMta"] * 2
        pressed.append((user.step.key, key := rng.choice([*keys * 3, "A", "percent_sign"])))
        with suppress(ArgmineError):
            await user.press(key)
        user.workflow.go(user.step)
        user.step.detail(), user.step.highlight(), [user.step.draw(r, 0) for r in user.step.rows]
        errors = [each for each in user.doc.findings if each.severity == "error"]
        assert not [each for each in errors if each.code not in UNFINISHED], pressed
    while user.doc.editor.undo():
        user.doc.save("")
    assert argmine.load(path) == original
    # An ID is never given twice, so the file remembers any that the keys made.
    assert re.sub(r"\nretired_.*\n", "", path.read_text()) == LARGER


async def test_a_joint_premise_gets_a_link_of_its_own_and_the_rest_stays_proposed(tmp_path):
    user = Reviewer(draft_in(tmp_path, LARGER))
    user.step.point_at("T3")
    user.step.move_to([(row.id, row.parent) for row in user.step.rows].index(("S3", "T3")))
    await user.press("l", "S1")
    links = user.doc.document.links
    assert (links["T3"].inputs, links["T3"].proposed) == (("S7",), True)
    assert links["T4"] == Connector("S1", "S3")
    assert user.step.is_at("T3")


async def test_another_main_claim_takes_over_the_proposed_links_in_one_edit(tmp_path):
    user = Reviewer(draft_in(tmp_path, LARGER))
    user.step.point_at("T3")
    await user.press("M")
    document = user.doc.document
    assert document.main_claims == ("S7",)
    aimed = {link.inputs[0] for link in document.links.values() if link.target == "S7"}
    assert aimed == {"S1", "S2", "S3", "S4"}
    assert all(link.proposed for link in document.links.values())
    await user.press("u")
    assert user.doc.document.main_claims == ("S1",)


async def test_a_missing_statement_is_added_with_a_link_that_enter_accepts(tmp_path):
    async with annotating(draft_in(tmp_path, FOUR)) as app:
        await app.press("enter", "a")
        assert app.shows("Selected: Surely")  # the nearest words that no statement has
        await app.press("s", "enter")
        id, link = app.step.key, app.saved.links[app.step.key]
        assert (link.inputs, link.proposed) == (("S7",), True)
        await app.press("u")
        assert "S7" not in app.saved.statements
        await app.press("U", "enter")
        assert not app.saved.links[id].proposed


@pytest.mark.parametrize(
    ("sentence", "cue", "side"),
    [
        ("Since forms are online, people need a desk", "Since", "after"),
        ("People need a desk, since forms are online", "since", "after"),
        ("Forms are online, so people need a desk", "so", "before"),
    ],
)
async def test_a_split_leaves_the_links_with_the_conclusion(tmp_path, sentence, cue, side):
    (tmp_path / "ford.txt").write_text(f"Keep the library. {sentence}.")
    (path := tmp_path / "ford.yaml").write_text(
        f"""source: ford.txt
main_claims: [S1]
statements:
  S1: {{text: Keep the library., span: Keep the library, proposed: true}}
  S2: {{text: "{sentence}.", span: "{sentence}", proposed: true}}
candidates:
  - {{cue: {cue}, kind: reason, rule: test, likely: connector, premise_side: {side}}}
connectors:
  T1: {{conclusion: S1, premise: S2, proposed: true}}
"""
    )
    async with annotating(path) as app:
        await app.press("|", "enter")
        said = {id: each.text for id, each in app.saved.statements.items()}
        assert [(said[each.premise], said[each.target]) for each in app.saved.links.values()] == [
            ("People need a desk.", "Keep the library."),
            ("Forms are online.", "People need a desk."),
        ]


@pytest.mark.parametrize(("joiner", "target"), [("and", "S1"), ("but", "S2")])
async def test_a_part_that_is_only_added_does_the_work_of_the_whole(tmp_path, joiner, target):
    sentence = f"The roof leaks, {joiner} the repair is cheap"
    (tmp_path / "ford.txt").write_text(f"Keep the library. {sentence}.")
    cues = "candidates: [{cue: but, kind: contrast, rule: but, likely: stance}]" * (joiner == "but")
    (path := tmp_path / "ford.yaml").write_text(
        f"""source: ford.txt
main_claims: [S1]
statements:
  S1: {{text: Keep the library., span: Keep the library, proposed: true}}
  S2: {{text: "{sentence}.", span: "{sentence}", proposed: true}}
{cues}
stances:
  A1: {{type: rebuts, source: S2, target: S1, proposed: true}}
"""
    )
    async with annotating(path) as app:
        await app.press("|", "enter")
        link = app.saved.stances["A2"]
        assert (link.source, link.target, link.proposed) == ("S3", target, True)


async def test_an_objection_that_is_aimed_at_a_report_answers_its_view(tmp_path):
    report = FOUR.replace("text: The detour is long.", "text: Some say that the detour is long.")
    user = Reviewer(draft_in(tmp_path, report.replace("S5, target: S4", "S5, target: S1")))
    user.step.point_at("A2")
    await user.press("o", "S4")
    view = user.doc.document.statements[user.doc.document.stances["A2"].target]
    assert (view.speaker, view.text) == ("others", "The detour is long.")


async def test_the_last_stops_name_the_cues_without_a_link_and_the_missing_labels(tmp_path):
    (tmp_path / "argmine.toml").write_text('[labels.statement]\nkind = ["fact", "value"]')
    user = Reviewer(draft_in(tmp_path, FOUR))
    await user.press("A")
    assert "signal no argument: “since”." in user.step.detail().plain
    await user.press("enter")
    assert "* asks for the 6 labels" in user.step.detail().plain


def test_a_verdict_hinges_on_a_last_reason_and_not_on_a_sole_one():
    statements = {f"S{n}": {"text": f"Claim {n}."} for n in range(1, 5)}
    reasons = {
        "T1": Connector("S1", "S2"),
        "T2": Connector("S1", "S3"),
    }
    stances = {"A1": Stance("undermines", "S4", "S3")}
    document = argmine.Document(
        main_claims=["S1"], statements=statements, connectors=reasons, stances=stances
    )
    assert hinges_in(argmine.reading(document), argmine.reasoning.options.DEFAULTS) == {"T1"}


async def test_a_debates_claim_conflict_and_issue_are_one_decision_each(tmp_path):
    copy_example(tmp_path)
    (path := tmp_path / "annotations" / "mine.yaml").write_text(
        """documents: {editorial: {file: editorial.yaml}, reply: {file: reply.yaml}}
statements:
  C1: {text: Both say it., instances: ["editorial:S3", "reply:S3"], proposed: true}
stances:
  A1: {type: rebuts, source: "reply:S1", target: "editorial:S1", proposed: true, why: Rivals.}
  A2: {type: rebuts, source: "editorial:S1", target: "reply:S1", proposed: true}
issues:
  I1: {text: "When?", positions: ["editorial:S2", "reply:S2"], proposed: true}
"""
    )
    async with annotating(path) as app:
        assert app.shows("Each contradicts the other. Rivals.")
        await app.do("accept")
        assert app.shows("made by editorial:S3")
        assert app.shows("· S3─")  # with no verdict, which would leave the proposals out
        await app.do("dismiss")
        assert app.shows("either editorial:S2")
        await app.do("accept")
        assert not app.saved.issues["I1"].proposed
        assert app.shows("[0 Review 3/3]")
        assert [(id, each.proposed) for id, each in app.saved.entries.items()] == [
            ("A1", False),
            ("A2", False),
        ]


async def test_a_debates_proposal_leads_to_the_unchecked_statement_that_it_names(tmp_path):
    draft_in(tmp_path, FOUR)
    (tmp_path / "other.yaml").write_text("statements: {S1: {text: Keep the ford.}}")
    (path := tmp_path / "debate.yaml").write_text(
        """documents: {ford: {file: ford.yaml}, other: {file: other.yaml}}
stances:
  A1: {type: rebuts, source: "ford:S2", target: "other:S1", proposed: true}
"""
    )
    async with annotating(path) as app:
        assert app.shows("First check each document's own draft (ford)")
        assert app.shows("but ford:S2 (unchecked) The ford floods every winter.")
        await app.do("check ford first", "accept")
        await app.press("q")
        await app.do("accept")
        assert not app.saved.stances["A1"].proposed


async def test_a_debates_claim_comes_before_its_link_and_only_a_models_pairs_are_due(tmp_path):
    copy_example(tmp_path)
    (path := tmp_path / "annotations" / "mine.yaml").write_text(
        """documents: {editorial: {file: editorial.yaml}, reply: {file: reply.yaml}}
drafted_by: [test]
statements:
  C1: {text: Both say it., instances: ["editorial:S8", "reply:S11"], proposed: true}
stances:
  A1: {type: rebuts, source: C1, target: "editorial:S1", proposed: true}
"""
    )
    async with annotating(path) as app:
        assert app.step.key == "C1"
        await app.press("A", "1")
        assert app.shows("[1 Pairs ✓] 2 Documents")


async def test_one_key_has_the_rules_draft_the_links(tmp_path):
    (path := tmp_path / "ford.txt").write_text(TEXT)
    async with annotating(path) as app:
        await app.do("draft links")
        assert app.step.NAME == "Review"
        assert app.saved.links == argmine.mine(TEXT, links=True).links


async def until(app, condition):
    async with asyncio.timeout(30):
        while not condition():
            await app.pilot.pause(0.01)


SLOW_DRAFT = """def draft(self, document, within):
        import argmine, builtins
        builtins.asked.append(within)
        assert builtins.go.wait(20)
        quotes = ["We should close the ford", "it floods every winter", "The river rises fast"]
        statements = {f"S{n}": argmine.Statement(q, q) for n, q in enumerate(quotes, 1)}
        links = {"T1": argmine.Connector("S1", "S2"), "T2": argmine.Connector("S2", "S3")}
        found = argmine.Document(statements=statements, connectors=links)
        return Draft(found, ["Part 2 was cut.", "A quote was invented."])"""


async def test_a_draft_comes_in_the_background_and_can_be_stopped(tmp_path, monkeypatch):
    engines.install(tmp_path, monkeypatch, SLOW_DRAFT)
    monkeypatch.setattr(builtins, "asked", asked := [], raising=False)
    monkeypatch.setattr(builtins, "go", go := threading.Event(), raising=False)
    path = draft_in(tmp_path, FOUR[: FOUR.index("  S2:")])
    async with annotating(path, engine="lines") as app:
        app.send("H", "enter")
        await until(app, lambda: asked and app.shows("drafting…"))
        assert asked == [(0, TEXT.index("\n"))]
        assert app.shows("The engine lines drafts the text.")
        await app.press("escape")
        assert app.shows("The drafting is stopped")
        assert not app.shows("drafting…")

        app.send("G", "e", "ctrl+u", *"Shut it.", "enter")
        await until(app, lambda: app.saved.statements["S1"].text == "Shut it.")
        go.set()
        await app.settle()
        assert app.shows("Part 2 was cut. ! shows all 2 faults of this draft. Press 0 to check")
        saved = app.saved
        assert [each.text for each in saved.statements.values() if not each.proposed] == [
            "Shut it."
        ]
        assert [each.conclusion for each in saved.connectors.values()] == ["S1", "S2"]
        await app.press("!")
        assert app.shows("A quote was invented.")


async def test_a_models_host_is_named_and_its_refusal_is_shown(tmp_path, llm):
    go = threading.Event()
    llm.answer = lambda sent: [go.wait(20), Reply(status=401, body={})][1]
    async with annotating(draft_in(tmp_path, FOUR), engine="llm") as app:
        app.send("G")
        await until(app, lambda: llm.received and app.shows("drafting 0/1…"))
        assert app.shows(f"The text is sent to 127.0.0.1:{llm.server_port}")
        go.set()
        await app.settle()
        assert app.shows("401")
        assert not app.shows("drafting")
        assert app.doc.path.read_text() == FOUR
