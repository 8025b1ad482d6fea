"""The documents of an adjudication, and the files that hold the result, edits by hand included."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

from argmine.document.fields import from_data
from argmine.document.findings import Finding, FindingsError
from argmine.document.ids import to_data
from argmine.document.model import Document
from argmine.document.readings import every_entry
from argmine.errors import ArgmineError
from argmine.parallel import in_parallel
from argmine.storage.annotation_file import (
    SIZE_LIMIT,
    AnnotationFile,
    new_file,
    parse_file,
    with_source,
)
from argmine.storage.critique_files import SUFFIX, TypePlace, type_findings
from argmine.storage.disk import numbered, write_atomically
from argmine.storage.project import is_annotation, provide_schema, source_at, source_reference
from argmine.storage.yaml_tree import sides
from argmine.study.adjudication.case import Adjudication, errors_in, open_case
from argmine.study.adjudication.disputes import (
    STATES,
    Count,
    DecisionFile,
    Question,
    parse_decisions,
)
from argmine.study.adjudication.pooling import carried_over, is_about_type, own_types, types_beside
from argmine.study.adjudication.shared_ids import anchors
from argmine.study.team import (
    DECISIONS_SUFFIX,
    Opened,
    Versions,
    documents_of,
    is_adjudicated,
    open_versions,
)
from argmine.text.decoding import canonical, read_bytes, read_text, sha256
from argmine.text.words import counted


class OpenJob(NamedTuple):
    case: Adjudication
    result: "ResultFiles"
    # The unfinished files that have no vote.
    passed_over: Sequence[Path]


@dataclass(frozen=True)
class Job:
    """One document to adjudicate, and where its result goes."""

    versions: Versions
    out: Path
    # Whether unfinished files have a vote even where someone has finished.
    unfinished: bool = False

    def open(self, *, force: bool = False) -> OpenJob | Opened:
        """The case and its files or, if too few people have a vote, only their work."""
        opened = open_versions(self.versions)
        # Going on without someone would undo the decisions that took their side.
        if opened.refused:
            raise ArgmineError("\n".join(opened.refused.values()))
        is_anothers = self.out.exists() and not (force or is_adjudicated(self.out))
        if len(opened.files) < 2 and (is_anothers or not self._is_one_persons(opened)):
            return opened
        result = ResultFiles(self.out, force=force)
        decisions = result.record.decisions
        if not self.unfinished:
            opened = opened.without_unfinished(but={who for d in decisions for who in d.versions})
        if len(opened.files) < 2 and (decisions or not self._is_one_persons(opened)):
            return opened
        sources = {*self.versions.expected, *opened.files}
        paths = {name: path for name, path in self.versions.paths.items() if name in sources}
        texts = [file.source_path for file in opened.files.values() if file.source_path]
        result.note_sources(paths, texts, unfinished=self.unfinished)
        case = open_case(opened.files, self.out, decisions, result.ids(), result.own_types())
        if result.record.written and result.is_marked_finished():
            case = case.by_majority(only=_was_merged_unasked)
        return OpenJob(case, result, opened.passed_over)

    def _is_one_persons(self, opened: Opened) -> bool:
        """Whether its only annotator has finished it, so that there is nobody to wait for."""
        finished = {name for name, file in opened.files.items() if file.document.finished}
        return bool(finished) and self.versions.expected <= finished


def _was_merged_unasked(question: Question) -> bool:
    """Earlier releases took the majority's type and the first annotator's title or `x-` key.

    Where that was what most have, a finished result keeps it, now with a decision.
    """
    is_firsts = min(question.topic.parts) in question.versions[0].annotators
    return question.topic.kind == "value" and (is_firsts or is_about_type(question))


@dataclass(frozen=True)
class JobStatus:
    """How far a document has come."""

    job: Job
    annotators: Sequence[str] = ()
    # The number of questions that are open, flagged and settled.
    states: Counter[str] = field(default_factory=Counter)
    notices: Sequence[str] = ()
    error: str = ""

    @property
    def unsettled(self) -> int:
        return self.states["open"] + self.states["flagged"]

    @property
    def counts(self) -> dict[str, int]:
        return {state: self.states[state] for state in STATES}

    @property
    def summary(self) -> str:
        counts = [f"{count} {state}" for state, count in self.counts.items() if count]
        return ", ".join(counts) or ("unanimous" if self.annotators[1:] else "one annotator")


def jobs_for(team: Mapping[str, Path], out: Path, *, unfinished: bool = False) -> list[Job]:
    """`out` is a folder, or for single files a file. It may not be, or lie in, anyone's own."""
    documents = documents_of(team)
    single = is_annotation(out) and not out.is_dir()
    if single and any(path.is_dir() for path in team.values()):
        raise ArgmineError("for folders of annotations, --out must be a folder.", out)
    if out.is_file() and not single:
        raise ArgmineError("--out must be a folder, or a file that ends in .yaml.", out)
    jobs = [Job(d, out if single else out / f"{d.name}.yaml", unfinished) for d in documents]
    own = {path.resolve() for each in documents for path in each.paths.values()}
    inside = any(out.resolve().is_relative_to(path.resolve()) for path in team.values())
    if inside or any(job.out.resolve() in own for job in jobs):
        raise ArgmineError(
            "this is among the annotators' own files, which are never changed. "
            "Choose another --out, or leave it out of the list of annotators.",
            out,
        )
    return jobs


def prepare(job: Job, *, majority: bool = False, force: bool = False) -> JobStatus:
    """Write what is unanimous or already decided, and count what is left."""
    try:
        if isinstance(opened := job.open(force=force), Opened):
            return JobStatus(job, notices=_without_a_vote(opened.passed_over))
        if majority:
            opened = opened._replace(case=opened.case.by_majority())
        opened.result.save(opened.case)
    except ArgmineError as error:
        return JobStatus(job, error=str(error))
    return status_of(job, opened)


def status_of(job: Job, opened: OpenJob) -> JobStatus:
    case, result, passed_over = opened
    documents = case.work.documents
    notices = [error.describe(job.out) for error in result.errors]
    notices += (f"{job.out}: {notice}" for notice in result.notices)
    notices += (
        f"{job.out}: nobody has {each.about[0]} any more, so the decision on it is not used."
        for each in case.unmatched
    )
    notices += (
        f"{fault.message} Its argument types are left out."
        for name in documents
        for fault in type_findings(job.versions.paths[name])
    )
    notices += (
        f"{job.versions.paths[name]}: this file is used, though it is not marked finished."
        for name, document in documents.items()
        if not document.finished
    )
    notices += _without_a_vote(passed_over)
    return JobStatus(job, tuple(documents), case.states, notices)


def _without_a_vote(paths: Iterable[Path]) -> list[str]:
    return [
        f"{path}: this file is left out, because it is not marked finished and another is. "
        "To give it a vote, use --unfinished."
        for path in paths
    ]


def _unsettled(case: Adjudication) -> int:
    return len(case.questions) - case.states["settled"]


# What other commands say about a result that is not complete.


@dataclass(frozen=True)
class Remaining:
    """Why an adjudicated file is not yet the result."""

    questions: int
    message: str

    @property
    def finding(self) -> Finding:
        return Finding("open-question", self.message, line=1, column=1)


def open_question_notices(paths: Iterable[Path], workers: int | None) -> list[str]:
    """For those who compute with files, or export them. Any that were adjudicated may have one."""
    results = [path for path in paths if is_adjudicated(path)]
    found = zip(results, in_parallel(remaining_in, results, workers), strict=True)
    return [left.finding.describe(path) for path, left in found if left]


def remaining_in(path: Path) -> Remaining | None:
    """What is left to do for a file, if `adjudicate` wrote it."""
    if not (path.is_file() and is_adjudicated(path)):
        return None
    try:
        return remaining_for(ResultFiles(path))
    except ArgmineError as error:
        return Remaining(0, f"its open questions cannot be counted: {error}")


def remaining_for(result: "ResultFiles") -> Remaining | None:
    """What is left to do, given the annotators' files of today.

    The stored count is wrong after a change to one of those, or a merge in git. Then it recounts.
    """
    path, paths, remedy = result.path, result.sources, "Run argmine adjudicate again."

    def still_open(count: int) -> Remaining:
        message = f"{counted(count, 'question is', 'questions are')} still open in its adjudication"
        return Remaining(count, f"{message}, so disputed entries are missing. {remedy}")

    # A published result may come without the annotators' files.
    if not (paths and all(each.exists() for each in paths.values())):
        message = "this adjudication is not finished, so disputed entries may be missing."
        return None if result.is_marked_finished() else Remaining(0, f"{message} {remedy}")
    if (count := result.known_count()) is not None:
        return still_open(count) if count else None
    opened = Job(Versions.at(path.stem, paths), path, result.record.unfinished).open()
    if isinstance(opened, Opened):
        return Remaining(0, f"fewer than two of its annotators have a vote now. {remedy}")
    if count := _unsettled(opened.case):
        return still_open(count)
    if not opened.result.is_current(opened.case):
        return Remaining(0, f"the annotators' files or the decisions have changed since. {remedy}")
    return None


# The files that hold a result, and the edits that were made to it by hand.

_ABSENT = object()
_LISTS = {"candidates": "cue", "set_aside": "span"}
_SECTIONS = ("statements", "connectors", "stances", "lines", "issues", "judgements", "readings")


class ResultFiles:
    """An adjudicated file and its decisions on disk. With `force`, edits by hand are given up."""

    def __init__(self, path: Path, *, force: bool = False) -> None:
        self.path, self._record_path = path, path.with_suffix(DECISIONS_SUFFIX)
        self._recorded = _text_of(self._record_path)
        self._force = force
        # What the last save found in the result, with any edits.
        self.errors: Sequence[Finding] = ()
        self.notices: list[str] = []
        # The digest of each file that the merge has read, by its reference.
        self._merged: dict[str, str] = {}
        if self._recorded is None:
            if path.exists() and not force:
                raise ArgmineError(
                    "this file exists, and adjudicate did not write it. Choose another --out, or "
                    "replace it with --force.",
                    path,
                )
            self.record = DecisionFile()
            return
        self.record = parse_decisions(self._recorded, self._record_path)
        if (text := _text_of(path)) is not None and sha256(text) in self.record.written:
            self.record = replace(self.record, results=(text,))

    @property
    def sources(self) -> dict[str, Path]:
        """By annotator, the files that it was merged from."""
        return {name: source_at(each, self.path) for name, each in self.record.annotators.items()}

    def note_sources(
        self, paths: Mapping[str, Path], texts: Iterable[Path], *, unfinished: bool
    ) -> None:
        """Record where the annotators' files are, so that other commands can count questions."""
        references = {name: source_reference(paths[name], self.path) for name in sorted(paths)}
        self.record = replace(self.record, annotators=references, unfinished=unfinished)
        read = [*paths.values(), *(path.with_suffix(SUFFIX) for path in paths.values()), *texts]
        digests = {source_reference(each, self.path): _digest_of(each) for each in read}
        self._merged = dict(sorted(digests.items()))

    def known_count(self) -> int | None:
        """The number of unsettled questions, if no file has changed since the last merge."""
        if (count := self.record.count) is None:
            return None
        merged = {each: _digest_of(source_at(each, self.path)) for each in count.files}
        return count.questions if count.sha256 == self._digest(self.record, merged) else None

    def _digest(self, record: DecisionFile, merged: Mapping[str, str]) -> str:
        own = map(_digest_of, (self.path, self.path.with_suffix(SUFFIX)))
        return sha256(" ".join([*merged.values(), *own, replace(record, count=None).to_text()]))

    def ids(self) -> dict[str, str]:
        """The anchor of each ID that the result has had, or that someone has added to it."""
        ids = dict(self.record.ids)
        for file in self._edited():
            ids = {**anchors(with_source(file).anchored), **ids}
        return ids

    def own_types(self) -> set[TypePlace]:
        """Where the result has an argument type that was chosen for the result itself."""
        return set(own_types(types_beside(self.path), self.record.types))

    def is_marked_finished(self) -> bool:
        return self._parsed(_text_of(self.path) or "{}").document.finished

    def is_current(self, case: Adjudication) -> bool:
        """Whether saving the case would leave the annotation as it is."""
        now = _text(new_file(self.path, case.document))
        if self.record.results == (now,):
            return True
        results = [self._parsed(each).document for each in self.record.results]
        return results == [self._parsed(now).document]

    def save(self, case: Adjudication) -> None:
        if _text_of(self._record_path) != self._recorded:
            raise ArgmineError(
                "someone else changed this file meanwhile, so the last "
                "decision was not saved. Quit, and run adjudicate again.",
                self._record_path,
            )
        file = new_file(self.path, case.document)
        result, errors, self.notices = _text(file), case.errors, []
        if edited := self._edited():
            document = self._with_edits(case.document, result, edited)
            errors = errors_in(document)
            finished = case.document.finished and not errors
            file = edited[0].with_document(replace(document, finished=finished))
        document = replace(file.document, text=case.document.text)
        types, carried = carried_over(case.types, document, self.path, self.record.types)
        present = {id: case.anchors[id] for id in every_entry(case.document) if id in case.anchors}
        ids = {**self.record.ids, **present}
        record = replace(self.record, decisions=case.decisions, ids=ids, written=())
        provide_schema(self.path)
        if _text(file) != _text_of(self.path):
            # A crash between the two files must not make the old result look like an edit.
            self._write(replace(record, results=(*record.results, result)))
            file.save()
        if types.types or types.path.exists():
            types.save(document)
        record = replace(record, types=carried, results=(result,))
        count = Count(_unsettled(case), list(self._merged), self._digest(record, self._merged))
        self._write(replace(record, count=count))
        self.errors, self._force = errors, False

    def _with_edits(self, new: Document, text: str, edited: Sequence[AnnotationFile]) -> Document:
        bases = [self._parsed(each).document for each in self.record.results or [text]]
        document, clashes = replace(self._parsed(text).document, text=new.text), list[str]()
        for file in edited:
            document = _with_hand_edits(document, file.document, bases, clashes)
        self.notices = [
            f"{place} stays as it was edited by hand, though adjudication now gives another value."
            for place in dict.fromkeys(clashes)
        ]
        if not self.record.results:
            self.notices.append(
                "this file was edited, and an earlier release kept no record of how. So it stays "
                "as it is, except for new decisions. --force writes it anew, without the edits."
            )
        return document

    def _write(self, record: DecisionFile) -> None:
        if (text := record.to_text()) != self._recorded:
            write_atomically(self._record_path, text.encode(errors="backslashreplace"))
        self._recorded, self.record = text, record

    def _edited(self) -> list[AnnotationFile]:
        """The annotation, unless it is as it was merged. After a conflict in git, both of them."""
        text = _text_of(self.path)
        if text is None or self._force or text in self.record.results:
            return []
        try:
            if len(both := sides(text)) > 1:
                return list(map(self._parsed, both))
            return [parse_file(self.path, read_bytes(self.path, SIZE_LIMIT))]
        except FindingsError as error:
            raise ArgmineError(
                f"{error}\nMend that, or use --force to write the file anew without your edits."
            ) from None

    def _parsed(self, text: str) -> AnnotationFile:
        return parse_file(self.path, text.encode())


def _with_hand_edits(
    new: Document, edited: Document, bases: Sequence[Document], clashes: list[str]
) -> Document:
    """A new result with every value that an edited file has, and none of the earlier results had.

    `clashes` gets the places where the new result has yet another value.
    """

    def combined(new: Any, edited: Any, bases: Sequence[Any], place: tuple[str, ...]) -> Any:
        if edited == new or edited in bases:
            return new
        if isinstance(new, dict) and isinstance(edited, dict):
            earlier = [each if isinstance(each, dict) else {} for each in bases]
            values = {}
            for key in {**edited, **new}:
                ours, theirs, *before = (each.get(key, _ABSENT) for each in (new, edited, *earlier))
                values[key] = combined(ours, theirs, before, (*place, key))
            return {key: value for key, value in values.items() if value is not _ABSENT}
        if new not in bases:
            clashes.append(" ".join(place))
        return edited

    data = combined(_keyed(new), _keyed(edited), list(map(_keyed, bases)), ())
    for name in _LISTS:
        data[name] = sorted(data[name].values(), key=lambda each: each.get("at", []))
    main, claims = data.pop("main reading"), data.pop("main_claims")
    data["readings"] = dict(sorted(data["readings"].items(), key=lambda item: item[0] != main))
    return replace(from_data(Document, data), main_claims=tuple(claims), text=new.text)


def _keyed(document: Document) -> dict[str, Any]:
    """The document as data in which each thing has a key, so that it can change by itself."""
    data = {name: {} for name in _SECTIONS} | to_data(replace(document, finished=False))
    for name, quote in _LISTS.items():
        items, data[name] = data.get(name, ()), {}
        for item in items:
            keys = numbered(f"“{item.get(quote)}” at {item.get('at')}")
            data[name][next(key for key in keys if key not in data[name])] = item
    claims = dict.fromkeys(document.main_claims, True)
    return {**data, "main_claims": claims, "main reading": document.main_reading}


def _text(file: AnnotationFile) -> str:
    return canonical(file.to_bytes().decode(errors="replace"))


def _digest_of(path: Path) -> str:
    """It is the same whatever line ends a checkout gave the file, and empty if there is none."""
    if not path.is_file():
        return ""
    return hashlib.sha256(read_bytes(path, SIZE_LIMIT).replace(b"\r\n", b"\n")).hexdigest()


def _text_of(path: Path) -> str | None:
    """A file's text, whatever line ends a checkout gave it."""
    return read_text(path, SIZE_LIMIT) if path.exists() else None
