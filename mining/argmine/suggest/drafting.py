"""An engine's suggestions as a draft: its own whole graph, or one made of its first choices."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import count
from typing import Any

from argmine.document.cue_links import with_cues_tied
from argmine.document.ids import next_number
from argmine.document.model import Candidate, Connector, Document, Stance, StanceType, Statement
from argmine.document.proposals import as_accepted
from argmine.document.readings import graph_of
from argmine.document.spans import anchored, pointing_at, source_text
from argmine.document.voices import report_in
from argmine.suggest.engine import Cue, Draft, Drafter, Ranking, Suggester
from argmine.suggest.ranking import bears_on, first_targets, links_among, passage_of
from argmine.suggest.redrafting import redraft, withdrawn
from argmine.text.quotes import Fragment


def propose(
    document: Document, suggester: Suggester, within: Fragment | None = None, *, links: bool = False
) -> Draft:
    """What an engine proposes for a document, or for one passage. `redraft` fits that in.

    An engine without the method `draft` proposes links only if `links` is set.
    """
    learned = tuple(filter(None, [suggester.learned]))
    if isinstance(suggester, Drafter):
        found = suggester.draft(anchored(withdrawn(document, within)), within)
        names = found.proposals.drafted_by or (suggester.name,)
        return Draft(replace(found.proposals, drafted_by=(*names, *learned)), found.notices)
    proposals = _cues_and_statements(source_text(document), suggester)
    proposals = replace(proposals, drafted_by=(suggester.name, *learned))
    return Draft(_with_links(document, proposals, suggester, within) if links else proposals)


def _cues_and_statements(text: str, suggester: Suggester) -> Document:
    candidates = [candidate_for(text, cue) for cue in suggester.cues(text)]
    spans = list(suggester.statements(text))
    worded = zip(spans, suggester.wordings(text, spans), strict=True)
    statements = {
        f"S{number}": pointing_at(text, Statement(wording, proposed=True), span)
        for number, (span, wording) in enumerate(worded, 1)
    }
    return Document(statements=statements, candidates=tuple(candidates), text=text)


def candidate_for(text: str, cue: Cue) -> Candidate:
    found = Candidate(
        kind=cue.kind, rule=cue.rule, likely=cue.likely, premise_side=cue.premise_side
    )
    return pointing_at(text, found, ((cue.start, cue.end),))


def _with_links(
    document: Document, found: Document, suggester: Suggester, within: Fragment | None
) -> Document:
    """The proposals with a main claim, and a link from each statement that bears on nothing yet.

    Targets are ranked among the statements that the file will have, a person's included.
    """
    text, whole = source_text(document), anchored(redraft(document, found, within))
    graph = graph_of(as_accepted(whole))
    ids, passage = passage_of(text, suggester.paragraphs(text), graph)
    if not ids:
        return found
    linked = bears_on(graph, set(ids))
    passage = replace(passage, confirmed=links_among(ids, linked))
    if not graph.main_claims:
        free = [index for index in suggester.points(passage) if ids[index] not in linked]
        passage = replace(passage, main_claims=free[:1])
    roots = {*passage.main_claims}
    sources = [index for index, id in enumerate(ids) if id not in linked and index not in roots]
    rejected = {pair.ends for pair in whole.rejected}
    rankings = {
        source: ranking
        for source, ranking in zip(sources, suggester.targets(passage, sources), strict=True)
        # A person who dismissed the first choice is not offered the second, and then the third.
        if not any(frozenset((ids[source], ids[to])) in rejected for to in ranking.order)
    }
    kept = withdrawn(document, within).statements
    proposals = replace(
        found,
        statements={id: each for id, each in whole.statements.items() if id not in kept},
        main_claims=tuple(ids[index] for index in passage.main_claims),
    )
    targets = first_targets(rankings, passage.confirmed)
    proposals = _with_views(_linked(proposals, whole, ids, rankings, targets))
    return replace(proposals, candidates=_tied(proposals, whole.statements))


def _linked(
    proposals: Document,
    whole: Document,
    ids: Sequence[str],
    rankings: Mapping[int, Ranking],
    targets: Mapping[int, int],
) -> Document:
    connectors, stances = {}, {}
    numbers = count(max(next_number(whole, prefix) for prefix in "TA"))
    premises = {ids[source] for source, to in targets.items() if to not in rankings[source].against}
    premises.update(id for each in whole.connectors.values() for id in each.inputs)
    for source, to in targets.items():
        ranking = rankings[source]
        said: dict[str, Any] = {
            "certainty": ranking.certainty.get(to),
            "why": ranking.why.get(to, ""),
        }
        if to in ranking.against:
            kind: StanceType = "undermines" if ids[to] in premises else "rebuts"
            stances[f"A{next(numbers)}"] = Stance(kind, ids[source], ids[to], **said)
        else:
            connectors[f"T{next(numbers)}"] = Connector(ids[to], ids[source], **said)
    return replace(proposals, connectors=connectors, stances=stances)


def _with_views(proposals: Document) -> Document:
    """An objection to a report answers the view that it reports, so that takes its place."""
    statements = dict(proposals.statements)
    for id in {stance.target for stance in proposals.stances.values()} & statements.keys():
        if report := report_in(statements[id].text):
            statements[id] = replace(statements[id], text=report.view, speaker=report.speaker)
    return replace(proposals, statements=statements)


def _tied(proposals: Document, statements: Mapping[str, Statement]) -> tuple[Candidate, ...]:
    """The cues, each naming the link that it marks. They stay open until that is accepted."""
    tied = with_cues_tied(as_accepted(replace(proposals, statements=statements)))
    return tuple(replace(cue, disposition=None) for cue in tied.candidates)
