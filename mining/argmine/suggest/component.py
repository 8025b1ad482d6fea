"""The cue finder as a spaCy component: `nlp.add_pipe("argmine_cues")`."""

from collections.abc import Callable
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc

from argmine.suggest.engine import EngineOptions
from argmine.suggest.rules import RuleEngine
from argmine.text.words import base_language


class CueComponent:
    """Fills `doc.spans[spans_key]`. A span's label is the cue's kind, and its ID the rule."""

    def __init__(self, nlp: Language, spans_key: str, patterns: str | None) -> None:
        options = EngineOptions(base_language(nlp.lang or ""), Path(patterns) if patterns else None)
        self._engine = RuleEngine(options, nlp)
        self._engine.check()
        self._spans_key = spans_key

    def __call__(self, doc: Doc) -> Doc:
        spans = (
            doc.char_span(cue.start, cue.end, cue.kind, span_id=cue.rule, alignment_mode="expand")
            for cue in self._engine.cues_in(doc)
        )
        doc.spans[self._spans_key] = [span for span in spans if span]
        return doc


@Language.factory(
    "argmine_cues", default_config={"spans_key": "cues", "patterns": None}, assigns=["doc.spans"]
)
def make_cue_component(
    nlp: Language, name: str, spans_key: str, patterns: str | None
) -> Callable[[Doc], Doc]:
    return CueComponent(nlp, spans_key, patterns)
