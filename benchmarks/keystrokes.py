"""How many keys it takes to rebuild the published graphs of the English microtexts.

    python -m benchmarks.keystrokes [microtexts] [essay]

A scripted annotator who knows the answer works the real app, from the bare text, by keys alone.
It mends the proposals, marks the main claim and makes each link. The saved file must then have
the corpus's spans, as `score.py` compares them, and exactly its links.

The second part, in `essay/`, does the like for a long text, wording included.
"""

import asyncio
import json
import os
import sys
import tempfile
from pathlib import Path
from runpy import run_path
from statistics import mean, median, quantiles

from argmine.document.model import Connector, Stance
from benchmarks import essay
from benchmarks.essay.fewest_keys import keys_to_select
from tests.tui.driving import annotating

SHARED = Path(__file__).parents[2] / "shared"
TARGET = 40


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
        await self.press(*keys_to_select(self.app.app.screen.selector, arrived), "enter")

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
        verb = "supports" if kind in ("support", "example") else "objects to"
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
            if link["type"] in ("support", "example"):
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


async def count_keys(record, folder, trim):
    path = folder / f"{record['id']}.txt"
    path.write_text(record["text"], encoding="utf-8")
    async with annotating(path, size=(120, 40), language="en") as app:
        annotator = Annotator(app, record, trim)
        await annotator.statements()
        annotator.check(await annotator.links())
    return annotator.keys


def microtexts():
    trim = run_path(str(SHARED / "tools" / "score.py"))["trim"]
    lines = (SHARED / "data" / "mining" / "links_micro_en.jsonl").read_text("utf-8").splitlines()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_STATE_HOME"] = folder  # where the app notes its place in each file
        keys = [asyncio.run(count_keys(json.loads(line), Path(folder), trim)) for line in lines]
    print(
        f"{len(keys)} texts rebuilt. Keys a text: median {median(keys):g} (target {TARGET}), "
        f"mean {mean(keys):.1f}, 90th percentile {quantiles(keys, n=10)[-1]:g}, most {max(keys)}."
    )
    return median(keys) <= TARGET


def main():
    parts = {"microtexts": microtexts, "essay": essay.compare}
    names = sys.argv[1:] or parts
    if not SHARED.is_dir():
        sys.exit("needs ../shared")
    if not set(names) <= parts.keys():
        sys.exit(f"the parts are {' and '.join(parts)}")
    met = [parts[name]() for name in names]
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
