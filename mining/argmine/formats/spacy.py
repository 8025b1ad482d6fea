"""spaCy's Doc with span groups, and the DocBin that holds such Docs in a file."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

import spacy
from spacy.tokens import Doc, DocBin, Span

from argmine.document.ids import to_data
from argmine.document.model import SECTIONS
from argmine.formats.losses import DATA, TEXT, with_only
from argmine.formats.one_text import on_one_text
from argmine.formats.output import Output, Subject, documents_by_key, heading_of
from argmine.suggest.rules import guess_language
from argmine.text import quotes
from argmine.text.words import base_language

# The tokenizer takes quadratic time on a long run of punctuation, so that stays one token.
_OVERLONG_WORD = re.compile(r"[^\w\s]{100,}")
# The words of a span, its label and its ID.
_Marked = tuple[quotes.Span, str, str]


def write(subject: Subject) -> Output:
    data = DocBin(store_user_data=True, docs=[to_doc(subject)]).to_bytes()
    return Output({".spacy": data}, DATA | TEXT)


def join(outputs: Sequence[Output]) -> bytes:
    joined = DocBin(store_user_data=True)
    for output in outputs:
        data = output.files[".spacy"]
        assert isinstance(data, bytes)
        joined.merge(DocBin(store_user_data=True).from_bytes(data))
    return joined.to_bytes()


def to_doc(subject: Subject) -> Doc:
    whole = on_one_text(subject)
    document, text, graph = whole.document, whole.required_text(), whole.graph.unmerged
    groups: dict[str, list[_Marked]] = {
        "statements": [
            (each.at, "main_claim" if whole.graph.is_main(id) else "statement", id)
            for id, each in graph.statements.items()
        ],
        "proposals": [(span, "proposal", id) for id, span in subject.proposals.items()],
        "cues": [
            (cue.at, cue.disposition or "open", cue.connector or cue.stance)
            for cue in document.candidates
        ],
    }
    groups = {
        key: [(quotes.trimmed(text, span), label, id) for span, label, id in group]
        for key, group in groups.items()
    }
    cuts = {at for group in groups.values() for span, *_ in group for ends in span for at in ends}
    doc = _tokenized(text, document.language, cuts)
    for key, group in groups.items():
        doc.spans[key] = list(_spans(doc, group))
    # Without the user's x- keys, whose numbers may be too large for spaCy's file format.
    declared = with_only(graph, lambda kind, field: True)
    entries = {
        section: {id: to_data(each) for id, each in getattr(declared, section).items()}
        for section in (*SECTIONS.values(), "issues", "judgements")
    }
    documents = documents_by_key(subject.document)
    doc.user_data["argmine"] = {
        "document": subject.name,
        "reading": subject.reading,
        **heading_of(document),
        "labels": dict(document.labels),
        "documents": {key: heading_of(each) for key, each in documents.items() if key},
        "argument_types": subject.type_codes,
        "main_claims": list(graph.main_claims),
        **entries,
    }
    return doc


def _tokenized(text: str, language: str, cuts: Iterable[int]) -> Doc:
    """The language's tokens, also cut wherever a span begins or ends, so that spans are exact."""
    try:
        nlp = spacy.blank(base_language(language or guess_language(text)))
    except (ImportError, AttributeError):  # unknown, or its tokenizer is a package of its own
        nlp = spacy.blank("xx")
    tokens = nlp.tokenizer(_OVERLONG_WORD.sub(lambda word: "x" * len(word[0]), text))
    bounds = (at for token in tokens for at in (token.idx, token.idx + len(token)))
    words: list[str] = []
    spaces: list[bool] = []
    for start, end in pairwise(sorted({0, len(text), *bounds, *cuts})):
        # As in spaCy, one space belongs to the word before it.
        if text[start:end] == " " and words and not (spaces[-1] or words[-1].isspace()):
            spaces[-1] = True
        else:
            words.append(text[start:end])
            spaces.append(False)
    return Doc(nlp.vocab, words, spaces)


def _spans(doc: Doc, group: Iterable[_Marked]) -> Iterator[Span]:
    """Words with a gap give a span for each part, under the same ID."""
    for span, label, id in group:
        for start, end in span:
            found = doc.char_span(start, end, label, span_id=id)
            assert found is not None
            yield found
