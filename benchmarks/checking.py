"""A scripted annotator who knows the answer, and corrects a draft in the real app's review.

It goes from one fault to the next, and takes the fewest keys that it can find for each correction.
What the draft lacks is added before that, and what is still amiss is mended afterwards.
"""

import re
from dataclasses import replace
from types import SimpleNamespace

import argmine
from argmine.document.model import Connector, Stance
from argmine.document.outline import outline
from argmine.suggest.rules import open_pronoun
from argmine.text.words import spelled_out
from argmine_tui.dialogs.choosing import hits
from argmine_tui.dialogs.reviewing import first_unstated
from argmine_tui.word_editing import Selection
from benchmarks.essay.fewest_keys import keys_to_select
from benchmarks.essay.rebuild import Annotator

_DENIAL = re.compile(r"\b(?:no|not|never|nothing|neither|none|nobody|without|cannot)\b")
# The shares of content words for `will_do`.
_KEPT, _KNOWN = 1 / 2, 3 / 4
_CONTEXT = 600
_LONGEST_SEARCH, _SEARCHES = 16, 3
_PATIENCE = 60
FAITHFUL, EXACT = "wordings that do", "exact wordings"


def will_do(wording, answer, context):
    """Is a drafted wording faithful, and does it stand alone? This goes by words, not by sense.

    It must not open with a pronoun, and must deny something just if the answer's wording does. It
    must have half of that wording's content words. Three quarters of its own must stand there, or
    in the text nearby. Content words have four letters or more, and are compared by the first five.
    """
    own, wanted, near = (
        {word[:5] for word in re.findall(r"\w{4,}", each.lower())}
        for each in (wording, answer, context)
    )
    denies = [bool(_DENIAL.search(spelled_out(each).lower())) for each in (wording, answer)]
    return wording == answer or (
        not open_pronoun(wording, "en")
        and denies[0] == denies[1]
        and len(own & wanted) >= _KEPT * len(wanted)
        and len(own & (wanted | near)) >= _KNOWN * len(own)
    )


class Checker(Annotator):
    def __init__(self, app, gold, trim, standard, has_marks):
        """A corpus `has_marks` if it says which claims are main, and what is outweighed."""
        super().__init__(app, gold, trim)
        self.standard, self.has_marks = standard, has_marks
        if standard == EXACT:  # for so many long wordings, the full search would take many minutes
            self.patience = _PATIENCE
        # Each drafted wording that was left as it is, beside the answer's.
        self.kept = []
        self.places = {id: self.trim(each.at) for id, each in gold.statements.items()}

    @property
    def names(self):
        return {own: id for id, own in self.ids.items()}

    @property
    def proposed(self):
        return {id for id, each in self.view.document.entries.items() if each.proposed}

    async def rebuild(self):
        self.task = "accepting and dismissing"
        if self.step.NAME != "Review":
            await self.press("0")
        self.match()
        await self.add_missing()
        await self.replace_main_claim()
        await self.dismiss_main_claim()
        await self.take_in_parts()
        await self.go_through()
        for id in self.gold.statements:
            await self.mend_statement(id)
        await self.mend_links()
        await self.mend_main_claims()
        await self.end()

    def match(self):
        """Each of the answer's statements takes the drafted one that shares most of its words."""
        drafted = {id: self.trim(span) for id in self.view.order if (span := self.view.span(id))}
        shares = [
            ((min(b, d) - max(a, c)) / (max(b, d) - min(a, c)), id, own)
            for id, (a, b) in self.places.items()
            for own, (c, d) in drafted.items()
            if max(a, c) < min(b, d)
        ]
        for _, id, own in sorted(shares, reverse=True):
            if id not in self.ids and own not in self.names:
                self.ids[id] = own

    async def go_to(self, id):
        """What is folded away is found by its ID."""
        await self.press(*self.ways_to_rows().get(id, ("/", *id.lower(), "enter")))

    async def reach(self, statement):
        """The keys of step 1 work on a link's row too, for its first input."""
        links, ways = self.view.graph.links, self.ways_to_rows()
        rows = [id for id in self.view.uses.get(statement, ()) if links[id].inputs[0] == statement]
        near = [id for id in (statement, *rows) if id in ways]
        await self.go_to(min(near, key=lambda id: len(ways[id]), default=statement))

    # Statements.

    async def add_missing(self):
        self.task = "missing statements"
        for id in sorted(self.places.keys() - self.ids.keys(), key=self.places.get):
            before, place = set(self.view.statements), self.places[id]
            if host := self.host_of(place):
                await self.reach(host)
                await self.press("|")
                await self.select(lambda s, at=place[0]: self.starts_at(s.cursor[0], at))
            else:
                await self.press(*self.keys_to_start(place))
                await self.select(lambda s, place=place: self.trim(s.span) == place)
            (self.ids[id],) = self.view.statements.keys() - before

    def starts_at(self, offset, start):
        return self.trim(((offset, len(self.gold.text)),))[0] == start

    def host_of(self, place):
        """The drafted statement that has these words after those of its own counterpart."""
        for id, own in self.ids.items():
            first, last = self.trim(span := self.view.span(own))
            if len(span) == 1 and first < self.places[id][1] <= place[0] < last:
                return own
        return None

    def keys_to_start(self, place):
        """Those that begin a selection near a place: `a` if that is close, or else a search."""
        text, ways, offset = self.gold.text, [], place[0]
        for start in range(offset, offset + _LONGEST_SEARCH):
            for end in range(start + 2, start + _LONGEST_SEARCH // 2):
                typed = text[start:end].lower()
                if typed.isalpha():
                    found = [each.value for each in hits(self.view, typed)]
                    if (span := ((start, end),)) in found:
                        row = found.index(span)
                        moves = min(
                            ["down"] * row, ["end", *["up"] * (len(found) - row - 1)], key=len
                        )
                        ways.append((["/", *typed, *moves, "enter"], Selection.of(text, span)))
        ways = sorted(ways, key=lambda way: len(way[0]))[:_SEARCHES]
        unstated = first_unstated(self.view, self.step.key)
        if not ways or abs(unstated - offset) < _CONTEXT / 3:
            ways.append((["a"], Selection.at(text, unstated)))
        return min(ways, key=lambda way: len(way[0]) + self.cost_to_select(way[1], place))[0]

    def cost_to_select(self, start, place):
        selector = SimpleNamespace(
            selection=start,
            begins_clause=self.screen.selector.begins_clause,
            check_action=lambda *_: True,
        )
        engine = self.app.doc.suggestions.engine
        return len(keys_to_select(selector, lambda s: self.trim(s.span) == place, engine))

    async def take_in_parts(self):
        """New bounds that cover a proposal save dismissing it, so they come before its stop."""
        for id, (start, end) in self.places.items():
            spare = (self.view.span(own) for own in self.view.order if own not in self.names)
            if self.ids[id] in self.tops() and any(
                span and start <= self.trim(span)[0] < self.trim(span)[1] <= end for span in spare
            ):
                await self.mend_statement(id)

    def has_bounds(self, id):
        return self.trim(self.view.span(self.ids[id])) == self.places[id]

    def has_wording(self, id):
        own, answer = self.view.statements[self.ids[id]].text, self.gold.statements[id].text
        start, end = self.places[id]
        context = self.gold.text[max(0, start - _CONTEXT) : end + _CONTEXT]
        return will_do(own, answer, context) if self.standard == FAITHFUL else own == answer

    async def mend_statement(self, id):
        own, task = self.ids[id], self.task
        if not self.has_bounds(id):
            self.task = "boundaries"
            await self.reach(own)
            await self.press("b")
            await self.select(lambda s: self.trim(s.span) == self.places[id])
        if not self.has_wording(id):
            self.task = "wording"
            await self.reach(own)
            await self.retype(own, self.gold.statements[id].text)
        self.task = task

    # The review itself.

    async def replace_main_claim(self):
        """If more of the links that aim at the drafted claim belong to the answer's claim."""
        self.task, graph = "links", self.view.graph
        if not len(graph.main_claims) == len(self.gold.main_claims) == 1:
            return
        old, new = graph.main_claims[0], self.ids[self.gold.main_claims[0]]
        answers = (self.answer_for(each) for each in graph.links.values() if each.target == old)
        aims = [self.ids.get(self.gold.links[each].target) for each in answers if each]
        if aims.count(new) > aims.count(old):
            await self.reach(new)
            await self.press("M")

    async def dismiss_main_claim(self):
        """One that the answer lacks takes the links to it along, if those are of no use."""
        for id in self.view.graph.main_claims:
            links = {each for each, link in self.view.graph.links.items() if link.target == id}
            if id not in self.names and not self.has_use(links):
                await self.answering(id, "x")

    def answer_for(self, link):
        """The answer's link that has the first of these inputs that any has, or None."""
        wanted = filter(None, map(self.names.get, link.inputs))
        links = self.gold.links
        return next((id for each in wanted for id in links if each in links[id].inputs), None)

    def aims_right(self, link, id):
        answer = self.gold.links[id]
        return type(link) is type(answer) and link.target == self.ids.get(answer.target)

    def is_wanted(self, id):
        """As it is, so that it can be accepted without a look."""
        if not (link := self.view.graph.links.get(id)):
            return id in self.names
        answer = self.answer_for(link)
        return (
            answer is not None
            and self.ids.get(answer, id) == id
            and self.aims_right(link, answer)
            and set(link.inputs) <= set(map(self.ids.get, self.gold.links[answer].inputs))
        )

    def claim_links(self):
        """Give each of the answer's links the drafted one that is right, if there is one."""
        for _ in range(2):  # an undercut is right only once its target is known
            for id, link in self.view.graph.links.items():
                if id not in self.names and self.is_wanted(id):
                    self.ids[self.answer_for(link)] = id

    def is_sound(self, id):
        """Would accepting it as it is lose no key?"""
        name = self.names.get(id)
        if name in self.gold.statements:
            is_due = id in self.step.open_decisions and (self.lacks_mark(id) or self.due_link(id))
            return self.has_bounds(name) and self.has_wording(name) and not is_due
        return name is not None and not (self.wrong_marks(id) or self.wrong_inputs(id))

    def lacks_mark(self, id):
        claims, wanted = self.view.graph.main_claims, [*map(self.ids.get, self.gold.main_claims)]
        is_enough = not self.has_marks and not set(claims).isdisjoint(wanted)
        return id in wanted and id not in claims and not is_enough

    def due_link(self, id):
        """The answer's link that an unlinked statement can be given now, or None."""
        answer = self.answer_for(Connector("", id))
        return answer if answer and self.can_link(answer, self.names[id]) else None

    def wrong_marks(self, id):
        """The keys that give an objection the answer's type and weight, each with its choice."""
        link, answer = self.view.graph.links[id], self.gold.links[self.names[id]]
        if not isinstance(answer, Stance):
            return []
        marks = [("t", answer.type)] if link.type != answer.type else []
        is_weighed = not self.has_marks or link.outweighed == answer.outweighed
        return marks if is_weighed else [*marks, ("-", "")]

    def wrong_inputs(self, id):
        """The next key that brings a link's inputs nearer to the answer's, with its choice."""
        link, answer = self.view.graph.links[id], self.gold.links[self.names[id]]
        own_lever = getattr(link, "lever_statement", "")
        lever = self.ids.get(getattr(answer, "lever_statement", ""), "")
        # One that has a proposed link is brought along when that is corrected.
        waiting = {each.inputs[0] for each in self.view.graph.links.values() if each.proposed}
        missing = [each for each in map(self.ids.get, answer.inputs) if each not in link.inputs]
        if lever == link.inputs[0]:
            return ("s", "") if own_lever else ("v", [*link.inputs[1:], *missing][0])
        if own_lever != lever:
            return "v", lever or "No lever"
        return next((("j", each) for each in missing if each not in waiting), None)

    async def mend_marks(self, id):
        task, self.task = self.task, "types and outweighing"
        for key, choice in self.wrong_marks(id):
            await self.answering(id, key, choice)
        self.task = task

    async def answering(self, id, key, choice=""):
        await self.go_to(id)
        await self.press(key)
        if choice:
            await self.choose(choice)

    async def go_through(self):
        passed = set()
        while proposed := self.proposed:
            self.task = "accepting and dismissing"
            self.claim_links()
            links = (link for link in self.view.graph.links.values() if link.proposed)
            in_reach = proposed.union(*(link.inputs for link in links))
            faulty = {id for id in in_reach if not self.is_sound(id)}
            if faulty <= self.tops():
                await self.press("A")
                continue
            await self.go_to_next(faulty)
            id, stops = self.step.key, self.step.open_decisions
            branch = {row.id for row in outline(self.view.graph, [id])}
            below = branch & proposed
            if len(stops) > 2 and proposed.isdisjoint(self.names) and not self.has_use(proposed):
                await self.press("%")
                await self.choose("Dismiss all")
            elif branch.isdisjoint(faulty):
                await self.press("Y" if len(branch & stops) > 1 else "enter")
            elif below.isdisjoint(self.names) and not self.has_use(below):
                await self.press("D")
            elif id in self.view.statements:
                await self.decide_statement(id)
            else:
                await self.correct(id, passed)

    def tops(self):
        """The wanted statements that have no stop of their own, and are mended at the end."""
        graph = self.view.graph
        return (graph.statements.keys() & self.names) - {*self.view.uses, *self.step.open_decisions}

    async def go_to_next(self, faulty):
        """To the next stop. Or straight to the next fault, since `A` takes what is passed."""
        links, ways = self.view.graph.links, self.ways_to_rows()
        for distance, stop in enumerate(self.step.stops_from_here(), not self.step.on_open_row):
            if faulty & {stop.id, *(links[stop.id].inputs if stop.id in links else ())}:
                if stop.id in ways and len(ways[stop.id]) < distance:
                    await self.press(*ways[stop.id])
                break
        if not self.step.on_open_row:
            await self.press("n")

    async def decide_statement(self, id):
        """One that has no link, or has lost it."""
        if id not in self.names:
            return await self.press("x")
        await self.mend_statement(self.names[id])
        if id not in self.proposed:
            return None
        if self.lacks_mark(id):
            self.task = "main claims"
            return await self.press("m")
        if not (answer := self.due_link(id)):
            return await self.press("enter")
        self.task = "links"
        return await self.give_link(answer, self.names[id])

    def has_use(self, ids):
        """Is one of these a link that can be corrected into one of the answer's?"""
        answers = (self.answer_for(link) for id in ids if (link := self.view.graph.links.get(id)))
        return any(each and each not in self.ids for each in answers)

    async def correct(self, id, passed):
        before = self.keys.total()
        for each in [*filter(None, map(self.names.get, self.view.graph.links[id].inputs))]:
            await self.mend_statement(each)
        if id not in self.proposed or (self.keys.total() > before and self.is_sound(id)):
            return
        self.task = "links"
        link = self.view.graph.links[id]
        answer, names = self.answer_for(link), self.names
        extra = [each for each in link.inputs if each not in names]
        if answer and extra:
            await self.go_to(extra[0])
            await self.press("x")
            return
        if await self.separate(id, answer):
            return
        if not self.step.is_at(id) or (self.step.key != id and id not in names):
            await self.go_to(id)
        target = answer and self.ids.get(self.gold.links[answer].target)
        below = {row.id for row in outline(self.view.graph, [id])}
        if id in names:
            await self.complete(id)
        elif self.is_backwards(link):
            await self.press("^")
        elif answer in self.ids and self.can_join(link, answer, below):
            await self.press("&")
            await self.choose(self.ids[answer])
        elif answer and answer not in self.ids and not target and id not in passed:
            passed.add(id)  # it aims at a link that is yet to be made
            await self.press("n")
        elif answer in self.ids or not target or target in below or self.aims_right(link, answer):
            await self.press("x")
        elif self.denies_a_report(answer):
            await self.press("x")  # it is made anew at the end, with its type chosen
        else:
            await self.aim(id, answer, target)

    async def complete(self, id):
        """A link that has the right target."""
        if mending := self.wrong_inputs(id):
            await self.answering(id, *mending)
        elif self.wrong_marks(id):
            await self.mend_marks(id)
        else:
            self.task = "accepting and dismissing"
            await self.press("enter")

    async def separate(self, id, answer):
        """Give a further input its own link, if it has one in the answer. Was there such a one?"""
        for each in self.view.graph.links[id].inputs[1:]:
            own = self.answer_for(Connector("", each))
            if own in (None, answer) or own in self.ids:
                continue
            aim = self.gold.links[own].target
            target = self.ids.get(aim, id if aim == answer else None)
            if target and target not in {row.id for row in outline(self.view.graph, [each])}:
                await self.go_to(id)
                await self.press(*["down"] * self.rows_down_to(each, id))
                await self.aim("", own, target)
                return True
        return False

    def is_backwards(self, link):
        ends = self.names.get(link.target), self.names.get(link.inputs[0])
        return len(link.inputs) == 1 and any(
            type(each) is type(link) and ends == (each.inputs[0], each.target)
            for id, each in self.gold.links.items()
            if id not in self.ids
        )

    def can_join(self, link, answer, below):
        other = self.ids[answer]
        wanted = set(map(self.ids.get, self.gold.links[answer].inputs))
        lacking = wanted - set(self.view.graph.links[other].inputs)
        return other not in below and set(link.inputs) <= lacking

    async def aim(self, id, answer, target):
        before = self.view.graph.links.keys() - {id}
        await self.press("l" if answer in self.gold.connectors else "o")
        await self.choose(target)
        (self.ids[answer],) = self.view.graph.links.keys() - before

    # What is still amiss once no proposal is left.

    async def mend_links(self):
        self.task = "links"
        self.ids = {id: own for id, own in self.ids.items() if self.view.graph.get(own)}
        while extra := [id for id in self.view.graph.entries if id not in self.names]:
            await self.go_to(extra[-1])
            await self.press("x")
            if self.screen.asking:
                await self.choose("Delete")
        while waiting := [id for id in self.gold.links if id not in self.ids]:
            ways, links = self.ways_to_rows(), self.gold.links
            ready = {
                id: self.ids[links[id].inputs[0]] for id in waiting if links[id].target in self.ids
            }
            id = min(ready, key=lambda id: len(ways[ready[id]]))
            await self.go_to(ready[id])
            await self.link(id)
        for id, answer in self.gold.links.items():
            await self.mend_link(self.ids[id], answer)

    async def mend_link(self, id, answer):
        """Inputs that are too many go last, so that the link is never left without one."""
        while mending := self.wrong_inputs(id):
            await self.answering(id, *mending)
        for each in self.view.graph.links[id].inputs:
            if self.names[each] not in answer.inputs:
                await self.go_to(id)
                await self.press(*["down"] * self.rows_down_to(each, id), "x")
                await self.choose("Only take")
        await self.mend_marks(id)

    def rows_down_to(self, statement, link):
        rows = self.step.rows[self.step.cursor :]
        return next(n for n, row in enumerate(rows) if (row.id, row.parent) == (statement, link))

    async def mend_main_claims(self):
        self.task, wanted = "main claims", [self.ids[id] for id in self.gold.main_claims]
        while wrong := [
            *(id for id in self.view.graph.main_claims if id not in wanted),
            *filter(self.lacks_mark, wanted),
        ]:
            ways = self.ways_to_rows()
            await self.answering(min(wrong, key=lambda id: len(ways[id])), "m")

    async def end(self):
        self.task = "line and reading"
        while any(each.proposed for each in self.view.document.readings.values()):
            if not (self.step.on_open_row and self.step.row.id):
                await self.press("n")
            else:
                await self.press("x")
        self.task = "cues"
        while not all(cue.disposition for cue in self.view.document.candidates):
            await self.press("enter" if self.step.on_open_row else "n")
        await self.lines_and_readings()

    def check(self):
        """The saved file must be the answer, but for the cues and what the standard lets pass."""
        saved = self.app.saved
        assert not [each for each in argmine.validate(saved) if each.severity == "error"]
        assert all(map(self.has_wording, self.gold.statements))
        statements = dict(self.gold.statements)
        for id, answer in self.gold.statements.items():
            if (own := saved.statements[self.ids[id]].text) != answer.text:
                self.kept.append((own, answer.text))
                statements[id] = replace(answer, text=own)
        # The answers put their main claims in no order.
        claims = [self.names[id] for id in saved.main_claims]
        assert claims
        assert set(claims) <= set(self.gold.main_claims)
        assert not any(self.lacks_mark(self.ids[id]) for id in self.gold.main_claims)
        wanted = replace(self.gold, statements=statements, main_claims=claims)
        if not self.has_marks:
            saved, wanted = map(_unweighed, (saved, wanted))
        same = {id: id for id in wanted.entries}
        assert self.gist(saved, self.names) == self.gist(wanted, same)


def _unweighed(document):
    stances = {id: replace(each, outweighed=False) for id, each in document.stances.items()}
    return replace(document, stances=stances)
