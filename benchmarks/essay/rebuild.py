"""A scripted annotator who rebuilds an annotation file from its bare text, by keys alone."""

from collections import Counter
from math import inf
from types import SimpleNamespace

import argmine
from argmine.document.model import Connector
from argmine.text.paragraphs import paragraphs
from argmine_tui.dialogs.linking import report_at
from argmine_tui.word_editing import Wording, clause_starts, tidied
from benchmarks.essay.fewest_keys import Retyping, keys_to_select, shortest_ways

MOST_KEYS = 5000


class Annotator:
    patience = inf

    def __init__(self, app, gold, trim):
        self.app, self.gold, self.screen = app, gold, app.app.screen
        self.trim = lambda span: trim(gold.text, span[0][0], span[-1][1])
        self.keys, self.task = Counter(), ""
        # The app's ID for each of the file's.
        self.ids = {}

    @property
    def step(self):
        return self.app.step

    @property
    def view(self):
        return self.app.doc.view

    async def press(self, *keys):
        self.keys[self.task] += len(keys)
        assert self.keys.total() < MOST_KEYS, f"going round in circles:\n{self.app.screen()}"
        if keys:
            await self.app.press(*("space" if key == " " else key for key in keys))

    async def rebuild(self):
        await self.statements()
        await self.cues()
        await self.links()
        await self.lines_and_readings()

    def ways_to_rows(self):
        """The fewest keys to each entry of the list, by moving or by searching for its ID."""
        keys = [self.step.subject_of(row) for row in self.step.rows]
        last, page = len(keys) - 1, self.screen.focused.size.height - 1
        distances = {"down": 1, "up": -1, "pagedown": page, "pageup": -page}

        def moves(at):
            yield from ((key, max(0, min(last, at + far))) for key, far in distances.items())
            yield from (("home", 0), ("end", last))

        ways = {}
        for at, way in shortest_ways(self.step.cursor, moves).items():
            ways.setdefault(keys[at], way)
        for id in ways.keys() & self.view.graph.entries.keys():
            ways[id] = min(ways[id], ("/", *id.lower(), "enter"), key=len)
        return ways

    async def go_to(self, id):
        await self.press(*self.ways_to_rows()[id])

    async def choose(self, first_words):
        """By number, or else by the shortest filter that brings the choice to the top."""
        labels = [label.casefold() for label in self.app.choices]
        wanted = next(each for each in labels if f"{each} ".startswith(f"{first_words} ".lower()))
        if (row := labels.index(wanted)) < 9:
            return await self.press(str(row + 1))
        parts = (word[at : at + n] for n in (1, 2, 3) for word in wanted.split() for at in range(9))
        filters = (
            part
            for part in parts
            if part.isalpha() and next(each for each in labels if part in each) == wanted
        )
        return await self.press(*min([first_words.lower(), *filters], key=len), "enter")

    async def select(self, arrived):
        selector = self.screen.selector
        for number, at in enumerate(selector.numbered, 1):
            if arrived(selector.selection.to(at)):
                return await self.press(str(number))
        engine = self.app.doc.suggestions.engine
        return await self.press(*keys_to_select(selector, arrived, engine), "enter")

    async def statements(self):
        """In the order of the text. What is right as proposed is accepted at the end."""
        wanted = sorted((self.trim(each.at), id) for id, each in self.gold.statements.items())
        for place, id in wanted:
            await self.dismiss_before(place, [other for other, _ in wanted])
            self.task = "boundaries"
            self.ids[id] = await self.mended(place, [other for other, _ in wanted if other > place])
            await self.reword(self.ids[id], self.gold.statements[id].text)
            if id in self.gold.main_claims:
                self.task = "accepting and dismissing"
                await self.go_to(self.ids[id])
                await self.press("m")
        await self.dismiss_before((len(self.gold.text),) * 2, [other for other, _ in wanted])
        await self.press("A")

    def unsettled(self):
        """The statements that are not yet known as one of the file's, with their places."""
        view, known = self.view, set(self.ids.values())
        return [(id, self.trim(view.span(id))) for id in view.order if id not in known]

    async def dismiss_before(self, place, wanted):
        self.task = "accepting and dismissing"
        while (rest := self.unsettled()) and rest[0][1][1] <= place[0]:
            await self.go_to(rest[0][0])
            start, end = paragraphs(self.gold.text)[self.view.paragraph_of(rest[0][0])]
            await self.press("x" if any(start <= at < end for at, _ in wanted) else "B")

    async def mended(self, place, later):
        """The ID of the statement with these words, once there is one."""
        start, end = place
        while True:
            rest = self.unsettled()
            if id := next((id for id, own in rest if own == place), None):
                return id
            if not rest or rest[0][1][0] >= end:
                await self.press("a")
                await self.select(lambda s: self.trim(s.span) == place)
                continue
            id, (first, last) = rest[0]
            await self.go_to(id)
            if rest[1:] and last <= rest[1][1][0] and rest[1][1][1] <= end:
                await self.press("j")
            elif later and first == start and later[0][0] < last:
                await self.press("s")
                await self.select(lambda s: end <= s.cursor[0] <= later[0][0])
            else:
                # If it holds the next statement too, only its start is moved, and it is split then.
                wanted = (start, last) if later and later[0][0] < last else place
                await self.press("b")
                await self.select(lambda s, wanted=wanted: self.trim(s.span) == wanted)

    async def reword(self, id, wording):
        if self.view.statements[id].text != wording:
            self.task = "wording"
            await self.go_to(id)
            await self.retype(id, wording)

    async def retype(self, id, wording):
        await self.press("e")
        editor, old = self.screen.focused, self.view.statements[id].text
        aids = SimpleNamespace(
            completions=editor.completions,
            without_clause=lambda *parts: Wording(*parts).without_clause(editor.begins_clause),
            clause_starts=lambda text: clause_starts(text, editor.begins_clause),
            tidied=tidied,
        )
        # The editor may have noted the cursor's column before it knew its own width.
        editor.record_cursor_width()
        keys = Retyping(wording, editor.wrap_width, aids).keys_from(old, self.patience)
        await self.press(*keys, "enter")
        assert self.view.statements[id].text == wording, (old, keys, self.view.statements[id].text)

    async def cues(self):
        """The file has no cues, so all are dismissed."""
        self.task = "cues"
        await self.press("2", "M", "end", "enter")
        await self.choose("Dismiss")
        while any(map(self.step.is_open, self.step.rows)):
            await self.press("x")

    async def links(self):
        """Always the one whose statement is the fewest keys away."""
        self.task = "links"
        await self.press("3")
        waiting = [(id, each) for id, link in self.gold.links.items() for each in link.inputs]
        while waiting:
            ways = self.ways_to_rows()
            ready = [(id, each) for id, each in waiting if self.can_link(id, each)]
            id, statement = min(ready, key=lambda pair: len(ways[self.ids[pair[1]]]))
            waiting.remove((id, statement))
            await self.go_to(self.ids[statement])
            await self.give_link(id, statement)

    async def give_link(self, id, statement):
        """To the statement under the cursor."""
        if id in self.ids:
            is_lever = statement == getattr(self.gold.links[id], "lever_statement", "")
            await self.press("v" if is_lever else "j")
            await self.choose(self.ids[id])
        else:
            await self.link(id)

    def can_link(self, id, statement):
        link = self.gold.links[id]
        return id in self.ids or (statement == link.inputs[0] and link.target in self.ids)

    def denies_a_report(self, id):
        """Then `o` would aim the answer's link at the view that is reported."""
        link = self.gold.links[id]
        return not isinstance(link, Connector) and report_at(self.app.doc, self.ids[link.target])

    async def link(self, id):
        link, graph = self.gold.links[id], self.view.graph
        target, supports = self.ids[link.target], isinstance(link, Connector)
        # Left to itself, the app says that an objection to a premise undermines it.
        is_premise = any(target in each.inputs for each in graph.connectors.values())
        usual = "undercuts" if target in graph.links else "undermines" if is_premise else "rebuts"
        if not supports and (link.type != usual or self.denies_a_report(id)):
            await self.press("O")
            await self.choose(link.type)
            await self.choose(target)
        elif self.app.shows(f"Suggested: {'supports' if supports else 'objects to'} {target}."):
            await self.press("enter")
        else:
            await self.press("l" if supports else "o")
            await self.choose(target)
        (self.ids[id],) = self.view.graph.links.keys() - graph.links.keys()
        if not supports and link.outweighed != self.view.graph.links[self.ids[id]].outweighed:
            await self.go_to(self.ids[id])
            await self.press("-")

    async def lines_and_readings(self):
        self.task = "line and reading"
        for line in self.gold.lines.values():
            await self.go_to(self.ids[line.members[0]])
            await self.press("L", "1", *line.name, "enter")
        for name in self.gold.reading_names[1:]:
            await self.press("4", "a", *name.removeprefix("R-"), "enter")
            for id in self.gold.readings[name].drop:
                await self.go_to(self.ids[id])
                await self.press("x")

    def check(self):
        saved = self.app.saved
        assert not [each for each in argmine.validate(saved) if each.severity == "error"]
        assert not any(each.disposition != "no_argument" for each in saved.candidates)
        names = {own: id for id, own in self.ids.items()}
        assert self.gist(saved, names) == self.gist(self.gold, {id: id for id in self.ids})

    def gist(self, document, names):
        def link(each):
            marks = [getattr(each, name, None) for name in ("type", "outweighed")]
            lever = names.get(getattr(each, "lever_statement", ""))
            return names[each.target], set(map(names.get, each.inputs)), lever, marks

        return (
            {names[id]: (s.text, self.trim(s.at)) for id, s in document.statements.items()},
            {names[id]: link(each) for id, each in document.links.items()},
            [names[id] for id in document.main_claims],
            [
                (each.name, names[each.claim], each.direction, [*map(names.get, each.members)])
                for each in document.lines.values()
            ],
            {
                name: set(map(names.get, each.drop))
                for name, each in document.readings.items()
                if each.drop
            },
        )
