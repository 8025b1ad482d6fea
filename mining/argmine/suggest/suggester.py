"""The way in: load a suggester, draft a document, and rank link targets."""

from bisect import bisect_left
from dataclasses import replace
from itertools import count
from pathlib import Path

from argmine.document.edits.entries import new_id
from argmine.document.edits.statements import source_text
from argmine.document.model import Candidate, Document, Statement
from argmine.document.spans import pointing_at, quoting_entries, span_of
from argmine.errors import ArgmineError
from argmine.storage.settings import Settings
from argmine.suggest.analysis import Suggester
from argmine.suggest.clauses import clause_at
from argmine.suggest.coverage import Coverage
from argmine.suggest.grammar import LANGUAGES, base_language, guess_language, seems_foreign
from argmine.suggest.markdown import unmarked
from argmine.suggest.model import Model, load_model
from argmine.suggest.ranking import Target, rank_targets
from argmine.suggest.sentences import sentence_at
from argmine.suggest.why import why_candidate, why_statement
from argmine.suggest.wording import without_joiners, wording

__all__ = [
    "Suggester",
    "Target",
    "base_language",
    "clause_at",
    "draft",
    "guess_language",
    "load_rule_suggester",
    "load_suggester",
    "rank_targets",
    "seems_foreign",
    "sentence_at",
    "why_candidate",
    "why_statement",
    "without_joiners",
]


def load_suggester(
    settings: Settings,
    language: str | None = None,
    *,
    engine: str | None = None,
    patterns: Path | None = None,
    model: str | None = None,
    learned: Path | None = None,
) -> Suggester:
    """The suggester that the settings describe. Each argument overrides its setting.

    A learned model is used only for texts in the language that it was fitted to.
    """
    if engine not in (None, "rules"):
        raise ArgmineError(f"There is no engine '{engine}'. Use 'rules'.")
    learned = learned or _path(settings, "learned")
    fitted = load_model(learned) if learned else Model()
    language = language or settings.values.get("language") or fitted.language
    suggester = load_rule_suggester(settings, language, patterns, model)
    if not learned or fitted.language == suggester.language:
        return replace(suggester, learned=fitted)
    unused = f"{learned} was fitted to '{fitted.language}', not '{language}', and is not used."
    return replace(suggester, notices=(*suggester.notices, unused))


def load_rule_suggester(
    settings: Settings, language: str, patterns: Path | None = None, model: str | None = None
) -> Suggester:
    """The suggester without what was learned, which is where learning starts from."""
    language = base_language(language)
    unknown = f"cues are built in for {' and '.join(LANGUAGES)}, not '{language}'. Add patterns."
    patterns = patterns or _path(settings, "patterns")
    return Suggester(
        language,
        patterns,
        model or settings.table("suggest").get("model", ""),
        notices=() if patterns or language in LANGUAGES else (unknown,),
    )


def _path(settings: Settings, key: str) -> Path | None:
    name = settings.table("suggest").get(key)
    return settings.folder / name if name else None


def draft(document: Document, suggester: Suggester) -> Document:
    """Add open candidates and proposed statements, wherever the document has none yet."""
    text = source_text(document)
    cues, spans = suggester.analyse(text)
    existing = quoting_entries(document).values()

    candidates_there = Coverage(span_of(text, e) for e in existing if isinstance(e, Candidate))
    candidates = [
        pointing_at(
            text,
            Candidate(
                kind=cue.rule.kind,
                rule=cue.rule.name,
                likely=cue.likely,
                premise_side=cue.rule.premise_side,
            ),
            ((cue.start, cue.end),),
        )
        for cue in cues
        if not candidates_there.shared(((cue.start, cue.end),))
    ]

    statements_there = Coverage(span_of(text, e) for e in existing if isinstance(e, Statement))
    starts = [cue.start for cue in cues]
    plain = unmarked(text)
    statements = dict(document.statements)
    numbers = count(int(new_id(document, Statement)[1:]))
    for span in spans:
        if not statements_there.shared(span):
            inside = cues[bisect_left(starts, span[0][0]) : bisect_left(starts, span[-1][1])]
            proposal = Statement(wording(plain, span, inside, suggester.grammar), proposed=True)
            statements[f"S{next(numbers)}"] = pointing_at(text, proposal, span)
    return replace(document, statements=statements, candidates=(*document.candidates, *candidates))
