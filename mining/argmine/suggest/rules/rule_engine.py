"""The rules, put together as an engine, and the language whose rules a text needs."""

from collections.abc import Iterator, Sequence
from functools import cache, cached_property, lru_cache
from typing import TYPE_CHECKING

from argmine.document.model import Disposition, Document
from argmine.suggest.engine import BUILT_IN, Cue, EngineOptions, Learning, Passage, Ranking
from argmine.suggest.rules.clauses import clause_at
from argmine.suggest.rules.cue_patterns import CueMatch, load_rules
from argmine.suggest.rules.grammar import LANGUAGES, Grammar, grammar_for
from argmine.suggest.rules.learned import LearnedWeights, Linear
from argmine.suggest.rules.ranker import WHY, Ranker
from argmine.suggest.rules.sentences import chunks, sentence_at, sentence_in, sentences
from argmine.suggest.rules.wording import without_joiners, wordings
from argmine.text.paragraphs import paragraphs
from argmine.text.prose import running_text, unmarked
from argmine.text.quotes import Fragment, Span

if TYPE_CHECKING:
    from py3langid.langid import LanguageIdentifier
    from spacy.language import Language
    from spacy.tokens import Doc

    from argmine.suggest.rules.cue_finder import CueFinder


class RuleEngine:
    """A whole `Suggester`. spaCy is loaded when cues or statements are first wanted."""

    name = BUILT_IN
    learned = ""

    def __init__(self, options: EngineOptions, nlp: "Language | None" = None) -> None:
        self.language = options.language
        self.notices: list[str] = []
        if not options.patterns and self.language not in LANGUAGES:
            known = " and ".join(LANGUAGES)
            self.notices.append(
                f"cues are built in for {known}, not '{self.language}', so only whole sentences "
                "are proposed. Add --patterns of your own, or name another --language."
            )
        self._options, self._nlp = options, nlp
        self._weights = LearnedWeights(
            **{name: Linear(**part) for name, part in options.learned.items()}
        )

    def check(self) -> None:
        if self._options.patterns or self._options.pipeline:
            self.cues("A test.")

    def cues(self, text: str) -> list[Cue]:
        return [_plain(match, likely) for match, likely in self._read(text)[0]]

    def cues_in(self, doc: "Doc") -> list[Cue]:
        """The cues of a text that the pipeline has already run on."""
        text = unmarked(doc.text)
        sentences = [words for chunk in chunks(text, self._grammar) for words in chunk]
        matches = self._finder.find(text, sentences, doc) if sentences else []
        return [_plain(match, match.rule.likely) for match in matches]

    def statements(self, text: str) -> list[Span]:
        return list(self._read(text)[1])

    def targets(self, passage: Passage, sources: Sequence[int]) -> Iterator[Ranking]:
        ranker = Ranker(passage, self._grammar)
        for source in sources:
            ranked = self._weights.ranked(ranker, source)
            why = {target: WHY[key] for target, key in ranked.items()}
            yield Ranking(list(ranked), self._weights.opposed(ranker, source, ranked), why)

    def points(self, passage: Passage) -> list[int]:
        return Ranker(passage, self._grammar).points.likeliest_first()

    def wordings(self, text: str, spans: Sequence[Span]) -> Iterator[str]:
        matches = [match for match, _ in self._read(text)[0]]
        return wordings(unmarked(text), spans, matches, self._grammar)

    def without_joiners(self, sentence: str) -> str:
        return without_joiners(sentence, self.language)

    def paragraphs(self, text: str) -> Sequence[Fragment]:
        return paragraphs(text)

    def sentences(self, text: str) -> list[Fragment]:
        return list(sentences(unmarked(text), self._grammar))

    def sentence_at(self, text: str, offset: int) -> Fragment:
        return sentence_at(running_text(text), offset, self._grammar)

    def clause_at(self, text: str, offset: int) -> Fragment:
        return clause_at(running_text(text), offset, self._grammar)

    def learn(self, documents: Sequence[Document]) -> Learning:
        from argmine.suggest.rules.fitting import learn

        return learn(documents, self._grammar, lambda text, chunk: self._finder.find(text, chunk))

    @cached_property
    def _grammar(self) -> Grammar:
        return grammar_for(self.language)

    @cached_property
    def _finder(self) -> "CueFinder":
        if self._options.patterns or self._options.pipeline or self._nlp:
            return _new_finder(self._options, self._nlp)
        return _built_in_finder(self.language)

    # One pass finds both, and callers ask for both in turn. Only the last engine is kept alive.
    @lru_cache(1)  # noqa: B019
    def _read(self, text: str) -> tuple[list[tuple[CueMatch, Disposition]], list[Span]]:
        text = unmarked(text)
        cues, spans = [], []
        for by_rule in chunks(text, self._grammar):
            chunk, matches = self._finder.read(text, by_rule)
            for match in matches:
                cues.append((match, self._weights.likely(match, sentence_in(chunk, match.start))))
            for sentence in chunk:
                spans += self._weights.spans(text, sentence, self._grammar)
        return cues, spans


def _new_finder(options: EngineOptions, nlp: "Language | None" = None) -> "CueFinder":
    from argmine.suggest.rules.cue_finder import CueFinder, lean_pipeline, load_pipeline

    rules = load_rules(options.language, options.patterns)
    if options.pipeline or any(rule.file for rule in rules):
        nlp = nlp or load_pipeline(options.language, options.pipeline)
    nlp = nlp or lean_pipeline(options.language, rules)
    return CueFinder(nlp, rules, grammar_for(options.language))


@lru_cache(8)
def _built_in_finder(language: str) -> "CueFinder":
    """Compiling the rules takes longer than reading an essay, so engines share the result."""
    return _new_finder(EngineOptions(language))


def _plain(match: CueMatch, likely: Disposition) -> Cue:
    rule = match.rule
    return Cue(match.start, match.end, rule.kind, rule.name, likely, rule.premise_side)


# Telling a text's language.

_SAMPLE = 2000  # characters
# Front matter or code may come first, and is no sign of the language.
_OPENING = 20_000
# A text that uses this many different function words of a grammar, and this often, is in its
# language. Dutch shares only a few with English or German ("is", "in", "die").
_SURE_VARIETY = 15
_SURE_SHARE = 0.35
_LEAST_CONFIDENCE = 0.5


def guess_language(text: str) -> str:
    """A text's ISO 639-1 code. One that is too short to tell counts as English or German."""
    forms = " ".join(unmarked(text[:_OPENING]).split())[:_SAMPLE].lower().split()
    found = {
        code: [form for form in forms if form in grammar_for(code).function_words]
        for code in LANGUAGES
    }
    nearest = max(found, key=lambda code: len(found[code]))
    # This spares most users the library's model, which takes a second and 100 MB to load.
    if len(set(found[nearest])) >= _SURE_VARIETY and len(found[nearest]) > _SURE_SHARE * len(forms):
        return nearest
    code, confidence = _identifier().classify(" ".join(forms))
    return str(code) if forms and confidence >= _LEAST_CONFIDENCE else nearest


@cache
def _identifier() -> "LanguageIdentifier":
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    identifier = LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
    # Its longer codes are mostly close kin of another language, which they would be mistaken for.
    identifier.set_languages([code for code in identifier.labels if len(code) == 2])
    return identifier
