"""A language model, put together as an engine."""

import threading
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from argmine.document.model import Candidate, Document, Graph, Link, Statement
from argmine.document.proposals import as_accepted, changing
from argmine.document.readings import graph_of
from argmine.document.spans import map_quoting, pointing_at, set_aside_in, source_text
from argmine.suggest.drafting import candidate_for
from argmine.suggest.engine import LLM, Draft, EngineOptions, Learning, Passage, Ranking
from argmine.suggest.llm.asking import Asker
from argmine.suggest.llm.examples import as_prompt, learned_from
from argmine.suggest.llm.parts import verb_of
from argmine.suggest.llm.prompting import DRAFT, LINK
from argmine.suggest.llm.server import asker_for
from argmine.suggest.llm.whole_draft import Drafting
from argmine.suggest.ranking import aimed_at, in_text_order
from argmine.suggest.rules import RuleEngine
from argmine.text.quotes import Coverage, Fragment, Span, extent, trimmed, without, words_at
from argmine.text.words import has_words


class _Latest(threading.local):
    """What a thread last asked about. The protocol has several calls for one text."""

    def __init__(self) -> None:
        self.draft = Draft(Document())
        self.notices: Sequence[str] = ()


class LlmEngine(RuleEngine):
    """The model drafts. The rules find the sentences and cues, and serve the app between drafts."""

    name = LLM

    def __init__(self, options: EngineOptions) -> None:
        self._latest = _Latest()
        super().__init__(replace(options, learned={}))
        self._llm, self._examples = options.llm, as_prompt(options.learned)
        self._labels = options.labels
        self.notices = []  # those of the rules are about statements, which they do not find here

    @property
    def notices(self) -> list[str]:
        return [*self._notices, *self._latest.notices]

    @notices.setter
    def notices(self, notices: list[str]) -> None:
        self._notices = notices

    @cached_property
    def _asker(self) -> Asker:
        return asker_for(self._llm)

    @property
    def destination(self) -> str:
        return self._asker.destination

    def check(self) -> None:
        super().check()
        self._asker  # noqa: B018 (making it checks the address and the model's name)

    def draft(self, document: Document, within: Fragment | None = None) -> Draft:
        text = source_text(document)
        if text == self._latest.draft.proposals.text and not within and document == Document():
            return self._latest.draft
        sentences = _outside(text, self.sentences(text), set_aside_in(document))
        start, end = within or (0, len(text))
        before = [each for each in sentences if each[1] <= start]
        sentences = _outside(text, sentences, without(((0, len(text)),), ((start, end),)))
        cues = [candidate_for(text, cue) for cue in self.cues(text) if start <= cue.start < end]
        known = graph_of(as_accepted(document))
        drafting = Drafting(text, known, self._asker, self._examples, self._labels)
        found = drafting.run(DRAFT, sentences, cues, before)
        found = replace(found, text=text, drafted_by=(f"{self.name}: {self._asker.model}",))
        return Draft(_as_proposals(found, cues), drafting.notices)

    def statements(self, text: str) -> list[Span]:
        return [statement.at for statement in self._quoted(text).values()]

    def wordings(self, text: str, spans: Sequence[Span]) -> Iterator[str]:
        worded = {statement.at: statement.text for statement in self._quoted(text).values()}
        return (worded[span] for span in spans)

    def targets(self, passage: Passage, sources: Sequence[int]) -> Iterator[Ranking]:
        """The model's targets, and after them those of the rules.

        The app asks about one statement after every edit, and must neither wait nor pay for that.
        """
        by_rule = super().targets(passage, sources)
        if not 1 < len(sources) == len(passage.statements):
            return by_rule
        ids, graph = self._linked(passage)
        number, links = {id: index for index, id in enumerate(ids)}, _links_by_input(graph)
        return (
            Ranking([])
            if ids[source] in graph.main_claims and ids[source] not in links
            else _ahead_of(ranking, ids[source], links.get(ids[source], ()), graph, number)
            for source, ranking in zip(sources, by_rule, strict=True)
        )

    def learn(self, documents: Sequence[Document]) -> Learning:
        return Learning(learned_from([(d, self.sentences(source_text(d))) for d in documents]))

    def _quoted(self, text: str) -> dict[str, Statement]:
        """The statements of a bare text that stand in it, in its order."""
        draft = self.draft(Document(text=text))
        self._latest.draft, self._latest.notices = draft, draft.notices
        quoted = ((id, each) for id, each in draft.proposals.statements.items() if each.at)
        return dict(sorted(quoted, key=lambda each: extent(each[1].at)))

    def _linked(self, passage: Passage) -> tuple[list[str], Graph]:
        """The ID of each of a passage's statements, and a graph that links them."""
        text, drafted = passage.text, self._latest.draft.proposals
        own = self._quoted(text) if drafted.text == text else {}
        if [extent(each.at) for each in own.values()] == list(passage.statements):
            return list(own), graph_of(as_accepted(drafted))
        statements = {
            f"S{index}": Statement(words_at(text, (place,)), at=(place,))
            for index, place in enumerate(passage.statements)
        }
        known = Graph(statements, main_claims=tuple(f"S{i}" for i in passage.main_claims))
        drafting = Drafting(text, known, self._asker, self._examples)
        found = drafting.run(LINK, self.sentences(text))
        self._latest.notices = drafting.notices
        claims = known.main_claims or found.main_claims
        return list(statements), Graph(statements, found.connectors, found.stances, claims)


def _outside(text: str, sentences: Sequence[Fragment], closed: Span) -> list[Fragment]:
    """What is left of the sentences. The words that are closed are not sent."""
    covered = Coverage([closed])
    left = (without((each,), closed) if covered.shared((each,)) else (each,) for each in sentences)
    return [(a, b) for span in left for a, b in trimmed(text, span) if has_words(text[a:b])]


def _as_proposals(found: Document, cues: Sequence[Candidate]) -> Document:
    """In the order of the text, with every cue, and with quotes that find their own place."""
    text, graph = source_text(found), Graph(found.statements)
    order = dict.fromkeys([*in_text_order(graph), *found.statements])
    found = replace(found, statements={id: found.statements[id] for id in order})
    found = map_quoting(found, lambda _, entry: pointing_at(text, entry, entry.at))
    decided = {(cue.at, cue.rule): cue for cue in found.candidates}
    return replace(
        changing(found, lambda entry: replace(entry, proposed=True)),
        candidates=tuple(decided.get((cue.at, cue.rule), cue) for cue in cues),
        readings={name: replace(each, proposed=True) for name, each in found.readings.items()},
    )


def _links_by_input(graph: Graph) -> Mapping[str, Sequence[Link]]:
    """The links from each statement, the most certain first."""
    found: dict[str, list[Link]] = {}
    for link in sorted(graph.links.values(), key=lambda link: -(link.certainty or 0)):
        for id in link.inputs:
            found.setdefault(id, []).append(link)
    return found


def _ahead_of(
    by_rule: Ranking, source: str, own: Sequence[Link], graph: Graph, number: Mapping[str, int]
) -> Ranking:
    """A ranking has only statements, so a link's first input stands for the link.

    That is where an undercut aims, and what a joint premise or a lever attaches to.
    """
    links: dict[int, Link] = {}
    ends: list[str] = []
    for link in own:
        target = aimed_at(graph, link)[0]
        if target != source and target in number:
            links.setdefault(number[target], link)
        ends += [link.inputs[0], target]
    first = (number[id] for id in ends if id != source and id in number)
    opposed = (to for to, link in links.items() if verb_of(link) not in ("supports", "explains"))
    return Ranking(
        list(dict.fromkeys([*first, *by_rule.order])),
        {*opposed, *(to for to in by_rule.against if to not in links)},
        {**by_rule.why, **{to: link.why for to, link in links.items()}},
        {to: link.certainty for to, link in links.items() if link.certainty is not None},
    )
