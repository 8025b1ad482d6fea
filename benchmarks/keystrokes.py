"""How many keys it takes to reach a known annotation, from the bare text or from a draft.

    python -m benchmarks.keystrokes [microtexts] [essay]
    python -m benchmarks.keystrokes --texts FOLDER
    (cd FOLDER && argmine mine corpora --links)        # or with --engine llm
    python -m benchmarks.keystrokes [microtexts] [essay] --drafts FOLDER [--wordings]

A scripted annotator who knows the answer works the real app, by keys alone. The saved file must
then have the answer's spans, as `score.py` compares them, and exactly its links. The answers are
the published graphs of the English microtexts, and a model-labelled annotation of Federalist 78.

A draft is counted twice: with the answer's very wordings, and with any that `checking.will_do`.
The microtexts have no wordings, so there the answer's is the span as the app would word it. Nor do
they mark what is outweighed, or which of several unlinked statements is the main claim.

From the bare text, the essay needs its exact wordings, and a microtext only its spans and links.
"""

import asyncio
import gc
import json
import os
import shutil
import sys
import tempfile
from argparse import ArgumentParser, RawDescriptionHelpFormatter
from collections import Counter
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from runpy import run_path
from statistics import mean, median, quantiles
from traceback import format_exc

import argmine
from argmine.document.model import Connector, Document, Stance, Statement
from argmine.edits.statements import wording
from argmine.storage.annotation_file import create_file, open_file
from argmine.suggest.suggester import rule_suggester
from benchmarks.checking import EXACT, FAITHFUL, Checker
from benchmarks.essay import rebuild
from benchmarks.essay.fewest_keys import keys_to_select
from tests.tui.driving import annotating

SHARED = Path(__file__).parents[2] / "shared"
ESSAY = SHARED / "cases" / "federalist" / "fed78.yaml"
TARGET, ESSAY_TARGET = 40, 1000
DRAFT_TARGETS = {"microtexts": 5, "essay": 330}
SUPPORT = ("support", "example")


class Annotator:
    def __init__(self, app, record, trim):
        self.app, self.record, self.keys = app, record, 0
        self.text = record["text"]
        self.trim = lambda start, end: trim(self.text, start, end)
        self.gold = [self.trim(span["start"], span["end"]) for span in record["statements"]]

    @property
    def step(self):
        return self.app.step

    async def press(self, *keys):
        self.keys += len(keys)
        assert self.keys < 1000, f"going round in circles in {self.record['id']}"
        await self.app.press(*keys)

    def words_of(self, id):
        span = self.app.doc.view.span(id)
        return self.trim(span[0][0], span[-1][1]) if len(span) == 1 else None

    async def go_to_row(self, row):
        here, last = self.step.cursor, len(self.step.rows) - 1
        ways = [
            ["down"] * (row - here) + ["up"] * (here - row),
            ["home"] + ["down"] * row,
            ["end"] + ["up"] * (last - row),
        ]
        await self.press(*min(ways, key=len))

    async def move_cursor(self, arrived):
        selector, engine = self.app.app.screen.selector, self.app.doc.suggestions.engine
        await self.press(*keys_to_select(selector, arrived, engine), "enter")

    async def mend_statement(self, number):
        start, end = self.gold[number]
        rows = self.step.rows
        if number >= len(rows) or self.app.doc.view.start(rows[number]) >= end:
            await self.press("a")
            return await self.move_cursor(lambda s: self.trim(*s.span[0]) == (start, end))
        await self.go_to_row(number)
        span = self.app.doc.view.span(rows[number])
        last = self.trim(span[0][0], span[-1][1])[1]
        following = self.app.doc.view.span(rows[number + 1]) if number + 1 < len(rows) else ()
        if last <= start:
            return await self.press("x")
        if following and self.trim(*following[0])[0] < end:
            return await self.press("j")
        if len(span) == 1 and last > end and number + 1 < len(self.gold):
            after = self.gold[number + 1][0]
            await self.press("s")
            return await self.move_cursor(
                lambda s: s.cursor[0] <= after and self.trim(span[0][0], s.cursor[0])[1] == end
            )
        await self.press("b")
        return await self.move_cursor(
            lambda s: len(s.span) == 1 and self.trim(*s.span[0]) == (start, end)
        )

    async def statements(self):
        for number, gold in enumerate(self.gold):
            while number >= len(self.step.rows) or self.words_of(self.step.rows[number]) != gold:
                await self.mend_statement(number)
        while len(self.step.rows) > len(self.gold):
            await self.press("end", "x")
        if any(map(self.step.is_open, self.step.rows)):
            await self.press("A")
        self.ids = list(self.step.rows)
        sources = {link["source"] for link in self.record["links"]}
        await self.go_to_row(next(n for n in range(len(self.gold)) if n not in sources))
        await self.press("m")

    async def links(self):
        await self.press("3")
        made, waiting = {}, dict(enumerate(self.record["links"]))
        while waiting:
            ready = [
                number
                for number, link in waiting.items()
                if link["target_kind"] == "statement" or link["target"] in made
            ]
            number = min(ready, key=lambda n: abs(self.row_of(waiting[n]) - self.step.cursor))
            link = waiting.pop(number)
            target = (self.ids if link["target_kind"] == "statement" else made)[link["target"]]
            before = self.app.doc.document.links
            await self.go_to_row(self.row_of(link))
            await self.link(link["type"], target)
            new = self.app.doc.document.links.keys() - before
            made[number] = new.pop() if new else target
        return made

    def row_of(self, link):
        return [self.step.subject_of(row) for row in self.step.rows].index(self.ids[link["source"]])

    async def link(self, kind, target):
        graph = self.app.doc.view.graph
        verb = "supports" if kind in SUPPORT else "objects to"
        # Left to itself, the app says that an objection to a premise undermines it.
        is_premise = any(target in each.inputs for each in graph.connectors.values())
        if kind == "rebut" and is_premise:
            await self.press("O", "1")
        elif kind != "joint" and self.app.shows(f"Suggested: {verb} {target}."):
            return await self.press("enter")
        else:
            await self.press({"rebut": "o", "undercut": "o", "joint": "j"}.get(kind, "l"))
        row = [label.split()[0] for label in self.app.choices].index(target)
        return await self.press(*([str(row + 1)] if row < 9 else [*target.lower(), "enter"]))

    def check(self, made):
        saved = self.app.saved
        assert [self.trim(*saved.statements[id].at[0]) for id in self.ids] == self.gold
        assert not any(each.proposed or len(each.at) > 1 for each in saved.statements.values())
        links = self.record["links"]
        expected = {}
        for number, link in enumerate(links):
            source = self.ids[link["source"]]
            target = (self.ids if link["target_kind"] == "statement" else made)[link["target"]]
            if link["type"] in SUPPORT:
                expected[made[number]] = Connector, None, target, {source}
            elif link["type"] != "joint":
                expected[made[number]] = Stance, link["type"] + "s", target, {source}
        for link in links:
            if link["type"] == "joint":
                expected[made[link["target"]]][3].add(self.ids[link["source"]])
        assert expected == {
            id: (type(link), getattr(link, "type", None), link.target, set(link.inputs))
            for id, link in saved.links.items()
        }


def records():
    lines = (SHARED / "data" / "mining" / "links_micro_en.jsonl").read_text("utf-8").splitlines()
    return [json.loads(line) for line in lines]


@cache
def scorers_trim():
    return run_path(str(SHARED / "tools" / "score.py"))["trim"]


def spread(keys):
    tenth = quantiles(keys, n=10)[-1] if keys[1:] else keys[0]
    return (
        f"median {median(keys):g}, mean {mean(keys):.1f}, 90th percentile {tenth:g}, "
        f"most {max(keys)}"
    )


def print_tasks(columns):
    """A table of the keys for each task, with a column for each way of counting."""
    print(f"{'':<26}" + "".join(f"{name:>18}" for name in columns))
    for task in sorted(set().union(*columns.values())):
        print(f"{task:<26}" + "".join(f"{keys[task]:>18}" for keys in columns.values()))
    print(f"{'all':<26}" + "".join(f"{keys.total():>18}" for keys in columns.values()))


# From the bare text.


async def count_keys(record, folder):
    path = folder / f"{record['id']}.txt"
    path.write_text(record["text"], encoding="utf-8")
    async with annotating(path, size=(120, 40), language="en") as app:
        annotator = Annotator(app, record, scorers_trim())
        await annotator.statements()
        annotator.check(await annotator.links())
    return annotator.keys


def microtexts(folder):
    keys = [asyncio.run(count_keys(record, folder)) for record in records()]
    print(f"{len(keys)} texts rebuilt. Keys a text (target {TARGET}): {spread(keys)}.")
    return median(keys) <= TARGET


async def rebuilt(path, make_annotator):
    async with annotating(path, size=(140, 40), language="en") as app:
        annotator = make_annotator(app)
        await annotator.rebuild()
        annotator.check()
    return annotator


def essay(folder):
    gold = argmine.load(ESSAY)
    text = Path(shutil.copy(ESSAY.with_name(gold.source), folder))
    done = asyncio.run(rebuilt(text, partial(rebuild.Annotator, gold=gold, trim=scorers_trim())))
    print_tasks({ESSAY.name: done.keys})
    return done.keys.total() <= ESSAY_TARGET


# From drafts.


def write_texts(folder):
    (corpora := folder / "corpora").mkdir(parents=True, exist_ok=True)
    shutil.copyfile(ESSAY.with_suffix(".txt"), corpora / f"{ESSAY.stem}.txt")
    for record in records():
        (corpora / f"{record['id']}.txt").write_text(record["text"], encoding="utf-8")


def answer_of(record):
    """A microtext's published graph as a document."""
    text, engine = record["text"], rule_suggester("en")
    spans = [((each["start"], each["end"]),) for each in record["statements"]]
    statements = {
        f"S{number}": Statement(engine.without_joiners(wording(text, span)), at=span)
        for number, span in enumerate(spans)
    }
    ids = [
        ("T" if each["type"] in SUPPORT else "A") + str(n) for n, each in enumerate(record["links"])
    ]
    connectors, stances = {}, {}
    for number, (id, link) in enumerate(zip(ids, record["links"], strict=True)):
        source, aim = f"S{link['source']}", link["target"]
        target = f"S{aim}" if link["target_kind"] == "statement" else ids[aim]
        joint = (
            each for each in record["links"] if (each["type"], each["target"]) == ("joint", number)
        )
        others = [f"S{each['source']}" for each in joint]
        if link["type"] in SUPPORT:
            connectors[id] = Connector(target, source, joint_with=others)
        elif link["type"] != "joint":
            stances[id] = Stance(link["type"] + "s", source, target, others)
    claims = statements.keys() - {f"S{link['source']}" for link in record["links"]}
    graph = {"statements": statements, "connectors": connectors, "stances": stances}
    return Document(**graph, main_claims=sorted(claims), text=text)


def checked(draft, gold, folder, standard):
    """The annotator who has turned a copy of the draft into the answer."""
    folder = Path(tempfile.mkdtemp(dir=folder))
    (folder / "text.txt").write_text(gold.text, encoding="utf-8")
    document = open_file(draft).document
    assert document.text == gold.text, f"{draft} is a draft of another text"
    path = create_file(folder / draft.name, replace(document, source="text.txt")).path
    has_marks = draft.stem == ESSAY.stem
    checker = partial(
        Checker, gold=gold, trim=scorers_trim(), standard=standard, has_marks=has_marks
    )
    return asyncio.run(rebuilt(path, checker))


def from_drafts(part, drafts, folder, show_wordings):
    """A text that has no draft is left out. Cues are not counted for a microtext, as above."""
    files = {path.stem: path for path in drafts.rglob("*.yaml")}
    answers = {each["id"]: answer_of(each) for each in records()}
    answers = {ESSAY.stem: argmine.load(ESSAY)} if part == "essay" else answers
    if not (names := [name for name in answers if name in files]):
        sys.exit(f"{drafts} has no draft such as {next(iter(answers))}.yaml")
    print(f"{part}: {len(names)} of {len(answers)} drafted, target {DRAFT_TARGETS[part]}")
    columns = {FAITHFUL: [], EXACT: []}
    for name in names:
        try:
            done = {each: checked(files[name], answers[name], folder, each) for each in columns}
        except (AssertionError, LookupError, StopIteration, RuntimeError, ValueError):
            print(f"  {name} was NOT rebuilt, and is not counted:\n{format_exc(limit=-3)}")
            continue
        for standard, annotator in done.items():
            columns[standard].append(annotator.keys)
        for own, answer in done[FAITHFUL].kept if show_wordings else ():
            print(f"  kept: {own}\n   for: {answer}")
    if not columns[FAITHFUL]:
        return False
    totals = {
        title: [keys.total() - (0 if part == "essay" else keys["cues"]) for keys in column]
        for title, column in columns.items()
    }
    print_tasks({title: sum(column, Counter()) for title, column in columns.items()})
    for title, keys in totals.items():
        print(f"Keys a text, with {title}: {spread(keys)}.")
    return len(totals[FAITHFUL]) == len(names) and median(totals[FAITHFUL]) <= DRAFT_TARGETS[part]


def main():
    parts = {"microtexts": microtexts, "essay": essay}
    parser = ArgumentParser(description=__doc__, formatter_class=RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="*", help=" or ".join(parts))
    parser.add_argument("--texts", type=Path, help="only write the texts into FOLDER/corpora")
    parser.add_argument(
        "--drafts", type=Path, help="start from the annotation files in this folder"
    )
    parser.add_argument("--wordings", action="store_true", help="list those that were let pass")
    options = parser.parse_args()
    if not SHARED.is_dir():
        sys.exit("needs ../shared")
    if not set(names := options.parts or parts) <= parts.keys():
        sys.exit(f"the parts are {' and '.join(parts)}")
    if options.texts:
        write_texts(options.texts)
        return
    gc.set_threshold(50_000)  # as the argmine command does, or collecting takes most of the time
    met = []
    for each in names:
        with tempfile.TemporaryDirectory() as name:
            # The app notes there which advice it has given, and that changes the size of a page.
            os.environ["XDG_STATE_HOME"] = name
            if options.drafts:
                met.append(from_drafts(each, options.drafts, Path(name), options.wordings))
            else:
                met.append(parts[each](Path(name)))
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
