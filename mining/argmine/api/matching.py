"""Proposing the statements that make the same claim, or opposed ones."""

import os
from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Unpack

from argmine.api.files import Annotation, AnyPath, as_file
from argmine.debates.letters import Relation
from argmine.debates.matcher import (
    TEXT_LIMIT,
    ProposedPair,
    matcher_for,
    neighbours,
    open_pairs,
    proposed_pairs,
)
from argmine.debates.model_matching import match_by_model, pairs_proposed_in
from argmine.document.model import Document
from argmine.document.proposals import unchecked_in
from argmine.errors import ArgmineError, WrongCallError
from argmine.signatures import checked, fitted
from argmine.storage.inputs import save_document, with_origin
from argmine.storage.linked_files import require_debate
from argmine.storage.project import Settings, settings_for
from argmine.suggest.engine import BUILT_IN, LLM
from argmine.suggest.llm.metering import Meter, Watch, about, metered, reported, unwatched
from argmine.suggest.llm.server import asker_for
from argmine.suggest.records import read_lines, read_record
from argmine.suggest.suggester import LlmKeywords, Overrides

_MATCHES = 5


@dataclass(frozen=True)
class Match:
    """Another text, by its `id`, with its `relation` and `score` as in a `ProposedPair`.

    >>> import argmine
    >>> argmine.match_texts({"a": "Build the tram.", "b": "Build the tram!"})["a"]
    [Match(id='b', relation='same', score=1.0)]
    """

    id: Hashable
    relation: Relation
    score: float


@checked
def match(
    debate: Annotation,
    reading: str | None = None,
    *,
    embedding: AnyPath | None = None,
    nli: AnyPath | None = None,
    draft: bool = False,
    notify: Callable[[str], object] = lambda _: None,
    watch: Watch = unwatched,
    **llm: Unpack[LlmKeywords],
) -> list[ProposedPair]:
    """Propose pairs of statements from a debate's documents: main claims first, then best first.

    Pairs that are linked or rejected are left out. `embedding` and `nli` name models, on the hub
    or as folders, and override those under `[match]` in `argmine.toml`. `notify` is given the
    notices on the debate's files. `draft` takes all proposals as if they were accepted.

    With `engine="llm"`, a language model relates the statements, and `watch` is as for
    `mine_files`. If the debate is given as a path, its proposals are also written into that file.

    >>> import argmine
    >>> pairs = argmine.match(argmine.example("debate"))
    >>> all(pair.relation in ("same", "opposed", "related") for pair in pairs), len(pairs) > 0
    (True, True)
    """
    chosen = Overrides.of(llm)
    engine = chosen.engine
    if engine not in (None, BUILT_IN, LLM):
        raise WrongCallError(f"the engine '{engine}' does not match. Choose {BUILT_IN} or {LLM}.")
    if engine == LLM and reading:
        raise WrongCallError("a language model relates the main reading only. Name no other.")
    file = as_file(debate, draft=draft and engine != LLM)
    require_debate(file)
    graph = file.graph(reading)  # refuses a reading with errors
    settings = file.settings
    matcher = matcher_for(settings, *_model_names(embedding, nli))
    if engine == LLM:
        asker = asker_for(chosen.llm_under(settings))
        notify(asker.destination)
        meter = Meter(notify, lambda usage: watch(usage.answered, usage.asked))
        with metered(meter), reported(meter), about(file.name):
            found = match_by_model(with_origin(file), settings, matcher, asker, draft=draft)
            if not isinstance(debate, Document):
                save_document(found.debate, file.path)
            for notice in found.notices:
                notify(f"{file.path}: {notice}")
        return pairs_proposed_in(found.debate)
    pairs = proposed_pairs(file.document, reading, settings, matcher)
    for notice in filter(None, [*file.notices(), file.only_proposals]):
        notify(notice)
    unchecked = set(unchecked_in(graph))
    return [
        replace(pair, draft=file.draft, proposed=tuple(sorted(unchecked & {pair.a, pair.b})))
        for pair in open_pairs(pairs, file.document, reading)
    ]


@checked
def match_texts(
    texts: Mapping[Hashable, str] | os.PathLike[str],
    *,
    encoding: str | None = None,
    project: AnyPath | None = None,
    embedding: AnyPath | None = None,
    nli: AnyPath | None = None,
) -> dict[Hashable, list[Match]]:
    """For each text by its ID, the five others at most that are most like it, best first.

    Give a dict, or the Path of a JSON Lines file of records with an `id` and a `text`. The models
    may be named in the `argmine.toml` of the folder `project`, which is by default that file's.

    >>> import argmine
    >>> texts = {1: "We should build the tram.", 2: "We should not build the tram."}
    >>> [(each.id, each.relation) for each in argmine.match_texts(texts)[1]]
    [(2, 'opposed')]
    """
    if isinstance(texts, os.PathLike):
        path = Path(texts)
        texts = dict(_records(path, encoding))
        project = project or path.parent
    wordings = {id: fitted(text, str, f"the text {id!r}") for id, text in texts.items()}
    settings = Settings() if project is None else settings_for(Path(project))
    matcher = matcher_for(settings, *_model_names(embedding, nli))
    ids, words = list(wordings), list(wordings.values())
    found: dict[Hashable, list[Match]] = {id: [] for id in ids}
    pairs = list(neighbours(matcher.vectors_of(words), range(len(ids)), _MATCHES)) if ids else []
    for (text, other, score), relation in zip(pairs, matcher.relations(words, pairs), strict=True):
        found[ids[text]].append(Match(ids[other], relation, score))
    return found


def _model_names(*models: AnyPath | None) -> list[str | None]:
    return [None if each is None else os.fspath(each) for each in models]


def _records(path: Path, encoding: str | None) -> Iterator[tuple[Hashable, str]]:
    lines: dict[Hashable, int] = {}
    for number, line in read_lines(path, encoding):
        try:
            record = read_record(line)
            if type(id := record.get("id")) not in (str, int, float):
                raise ArgmineError('this record has no ID. Give it one, such as "id": "a".')
            if lines.setdefault(id, number) != number:
                raise ArgmineError(
                    f"line {lines[id]} has the ID {id} too. Give each record an ID of its own."
                )
            if len(lines) > TEXT_LIMIT:
                raise ArgmineError(
                    f"this file is over the limit of {TEXT_LIMIT:,} records. Split it into parts."
                )
        except ArgmineError as error:
            raise ArgmineError(error.message, path, number) from None
        yield id, record["text"]
