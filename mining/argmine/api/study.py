"""The work of several annotators: their progress, their agreement, and merging it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import Any

from argmine.api.files import Annotation, AnyPath, as_input, as_list, as_paths, no_progress
from argmine.document.proposals import DraftCount, draft_warning
from argmine.errors import ArgmineError, WrongCallError, did_you_mean
from argmine.parallel import Progress, in_parallel
from argmine.reasoning.options import options_from
from argmine.signatures import checked, fitted, wrong
from argmine.storage.disk import FileNames, Saver, write_atomically
from argmine.storage.inputs import Input, files_read
from argmine.study.adjudication.gold import JobStatus, jobs_for, open_question_notices, prepare
from argmine.study.agreement import (
    FIRST_COLUMNS,
    RESAMPLES,
    agreement,
    by_key,
    item_rows,
    measure_of,
)
from argmine.study.alignment import MIN_OVERLAP
from argmine.study.comparison import Comparison, Plan, compare_document
from argmine.study.overview import Work, totals, work_on, workload
from argmine.study.team import (
    Versions,
    annotator_paths,
    annotators_in,
    documents_of,
    is_adjudicated,
    project_of,
    team_of,
)
from argmine.text.words import counted, in_columns

_Team = Mapping[str, Input]


@dataclass(frozen=True)
class Agreement:
    """How far annotators agree. `figures` is what `argmine compare --json` prints.

    >>> import argmine, dataclasses
    >>> ann = argmine.example()
    >>> found = argmine.compare({"ann": ann, "bob": dataclasses.replace(ann, main_claims=["S4"])})
    >>> [(i["id:ann"], i["label:bob"]) for i in found.items() if i["measure"] == "main_claims"]
    [('S1', '0'), ('S4', '1')]
    """

    figures: dict[str, Any]
    notices: tuple[str, ...]
    _plan: Plan = field(repr=False)
    _comparisons: Sequence[Comparison] = field(repr=False)

    @property
    def caution(self) -> str:
        """What to say first, if the figures rest on proposals."""
        return draft_warning(self.figures.get("draft"))

    def rows(self) -> Iterator[list[str]]:
        """The table that `--table` writes: a header, and a row for each aligned item."""
        return item_rows(self._plan, self._comparisons)

    def items(self) -> list[dict[str, str]]:
        """The same as a dict for each item, ready for pandas."""
        header, *rows = self.rows()
        return [dict(zip(header, row, strict=True)) for row in rows]

    @property
    def measures(self) -> list[tuple[str, str, str]]:
        """The stage, the title and the key of each row that is worth showing."""
        rows = ((key, measure_of(key), own) for key, own in by_key(self.figures).items())
        return [(each.stage, each.title, key) for key, each, own in rows if each.is_shown(own)]

    def figures_of(self, key: str) -> Mapping[str, Any]:
        """Those of one row. The key of a label is its path, such as `labels.statement.kind`."""
        return by_key(self.figures)[key]

    def __str__(self) -> str:
        return _agreement_report(self)

    def _repr_html_(self) -> str:
        from argmine.report.notebook import agreement_html

        measures = {title: self.figures_of(key) for _, title, key in self.measures}
        return agreement_html(
            self.figures, measures, [*filter(None, [self.caution]), *self.notices]
        )


@dataclass(frozen=True)
class Status:
    """Who has done what. `totals` has each annotator's counts, and `records()` their progress.

    >>> import argmine, dataclasses
    >>> document = dataclasses.replace(argmine.example(), source="../../corpora/library.txt")
    >>> argmine.save(document, "study/annotations/ann/library.yaml")
    >>> argmine.status("study").totals["ann"]["statements"]
    9
    """

    works: Mapping[str, Mapping[str, Work]] = field(repr=False)  # by document, then annotator
    totals: dict[str, dict[str, int]]
    notices: tuple[str, ...]
    errors: tuple[str, ...]

    def records(self) -> list[dict[str, Any]]:
        """A dict for each document and annotator, ready for pandas."""
        return [
            {"document": name, "annotator": who, "file": str(work.path), **asdict(work.progress)}
            for name, works in self.works.items()
            for who, work in works.items()
        ]

    def __str__(self) -> str:
        return f"{_progress_table(self)}\n\n{_totals_table(self.totals)}"


@checked
def compare(
    annotations: Annotation | Iterable[Annotation] | Mapping[str, Annotation],
    *others: Annotation,
    gold: Annotation | None = None,
    finished: bool = False,
    unfinished: bool = False,
    draft: bool = False,
    min_overlap: float = MIN_OVERLAP,
    resamples: int = RESAMPLES,
    seed: int = 0,
    table: AnyPath | None = None,
    force: bool = False,
    workers: int | None = 1,
    progress: Progress = no_progress,
) -> Agreement:
    """Measure agreement between annotators, or score each of them against `gold`.

    Give a document, a file or a folder for each annotator, one after another, in a list, or in a
    dict by name; or one project for all who work in it. Once anyone has finished a document,
    unfinished work on it counts only with `unfinished`. With `finished`, it never does. `table`
    names a CSV file for the items, which replaces another kind of file only with `force`.
    `draft` takes proposals as if they were accepted, except in `gold`, and so scores an engine.

    >>> import argmine
    >>> ann = argmine.example()
    >>> bob = argmine.edits.delete(ann, "T5")
    >>> round(argmine.compare({"ann": ann, "bob": bob}).figures["links"]["f1"], 2)
    0.93
    """
    if not 0 <= min_overlap <= 1:
        raise wrong(min_overlap, "min_overlap", "a share from 0 to 1")
    if finished and unfinished:
        raise WrongCallError(
            "ask for finished files only, or for unfinished ones too, but not both."
        )
    given = [annotations, *others] if others else annotations
    team = _team(given, None if gold is None else as_input(gold))
    if len(team) < 2:
        raise WrongCallError("give the work of two annotators, or of one and --gold.")
    if table is not None:
        Saver(force, files_read(team.values()), _is_item_table).require_free(Path(table))
    names, people = tuple(team), list(team.values())[: None if gold is None else -1]
    notices = [
        f"{work.path}: this was adjudicated from the annotators' work, so it inflates the "
        "agreement. Give it as --gold."
        for work in people
        if is_adjudicated(work.path)
    ]
    standard, options = None if gold is None else names[-1], options_from(people[0].settings)
    plan = Plan(names, standard, min_overlap, finished, options, unfinished, draft)
    documents = _documents(team)
    golds = [each.paths[standard] for each in documents if standard and standard in each.files]
    notices += open_question_notices(golds, workers)
    results = in_parallel(partial(compare_document, plan), documents, workers)
    comparisons = list(progress(results, len(documents)))
    notices += (text for each in comparisons for text in (*each.refused.values(), *each.notices))
    figures = agreement(plan, comparisons, resamples=resamples, seed=seed)
    if draft:
        counts = [count for each in comparisons for count in each.drafts]
        figures["draft"] = DraftCount(
            proposed=sum(count["proposed"] for count in counts),
            entries=sum(count["entries"] for count in counts),
        )
    elif not figures["documents"] and any(each.missing for each in comparisons):
        notices.append("A file that holds only proposals is left out. To score it, add --draft.")
    if table is not None:
        write_atomically(Path(table), _as_csv(item_rows(plan, comparisons)))
    return Agreement(figures, tuple(notices), plan, comparisons)


def _team(annotations: Any, gold: Input | None) -> _Team:
    """Each annotator's work by name, with `gold` last."""
    named = isinstance(annotations, Mapping)
    given = annotations.values() if named else as_list(annotations)
    works = [as_input(fitted(each, Annotation, "annotations")) for each in given]
    if not (named or any(each.held for each in works) or (gold and gold.held)):
        paths = annotator_paths([each.path for each in works])
        if gold:
            paths = [*(path for path in paths if path.resolve() != gold.path.resolve()), gold.path]
        return {name: Input(path) for name, path in team_of(paths).items()}
    names = map(str, annotations) if named else map(_annotator, works)
    pairs = list(zip(names, works, strict=True))
    if gold:
        pairs.append(("gold", gold))
    taken = FileNames()
    return {taken.take(name): work for name, work in pairs}


def _annotator(work: Input) -> str:
    return (work.held and work.held.document.annotator) or work.name


def _documents(team: _Team) -> list[Versions]:
    if not any(work.held for work in team.values()):
        return documents_of({name: work.path for name, work in team.items()})
    if folder := next((work.path for work in team.values() if work.is_folder), None):
        raise ArgmineError("a folder cannot be compared with a Document. Name one file.", folder)
    return [Versions(next(iter(team.values())).path.stem, team)]


def _as_csv(rows: Iterable[Sequence[str]]) -> bytes:
    from argmine.formats.datasets import table

    return table(rows).encode(errors="replace")


def _is_item_table(path: Path) -> bool:
    opening = _as_csv([FIRST_COLUMNS]).rstrip()
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(len(opening)) == opening


@checked
def status(
    path: AnyPath = ".",
    *,
    annotators: str | Iterable[str] = (),
    workers: int | None = 1,
    progress: Progress = no_progress,
) -> Status:
    """Who has done what in a project, and the corpus totals. `annotators` picks some people.

    >>> import argmine, dataclasses
    >>> document = dataclasses.replace(argmine.example(), source="../../corpora/library.txt")
    >>> argmine.save(document, "study/annotations/ann/library.yaml")
    >>> [(row["document"], row["state"]) for row in argmine.status("study").records()]
    [('library', 'finished')]
    """
    path = Path(path)
    only = as_list(annotators)
    if not (documents := workload(path, only)):
        raise ArgmineError("there is no document here. Put texts in its corpora folder.", path)
    results = progress(in_parallel(work_on, documents, workers), len(documents))
    works = {each.name: work for work, each in zip(results, documents, strict=True)}
    people = annotators_in(project_of(path))
    notices = tuple(
        f"{name} has no folder in annotations yet.{did_you_mean(name, people)}"
        for name in only
        if name not in people
    )
    if waiting := sum(bool(each.excused and not each.assigned) for each in documents):
        count = counted(waiting, "document is", "documents are")
        notices += (f"{count} assigned to nobody. To share new texts out, run: argmine assign",)
    errors = tuple(
        f"{each.path}: this file is unreadable. To see why, run: argmine validate"
        for work in works.values()
        for each in work.values()
        if each.progress.state == "unreadable"
    )
    return Status(works, totals(works.values()), notices, errors)


@checked
def adjudicate(
    paths: AnyPath | Iterable[AnyPath],
    out: AnyPath,
    *,
    majority: bool = False,
    unfinished: bool = False,
    force: bool = False,
    workers: int | None = 1,
    progress: Progress = no_progress,
) -> list[JobStatus]:
    """Write what annotators agree on into `out`, or with `majority` what more than half do.

    Each document's result has the number of `unsettled` questions, a `summary`, `notices` and any
    `error`. The command `argmine adjudicate` asks those questions. `unfinished` is as for
    `compare`. Edits that were made to the result by hand stay, unless you give `force`.

    >>> import argmine
    >>> argmine.save(argmine.example(), "ann.yaml")
    >>> argmine.save(argmine.example(), "bob.yaml")
    >>> [each.summary for each in argmine.adjudicate(["ann.yaml", "bob.yaml"], "gold.yaml")]
    ['unanimous']
    """
    people = annotator_paths(as_paths(paths))
    out = Path(out)
    # A glob takes in the result of an earlier run. `jobs_for` refuses a person's own folder.
    team = team_of([p for p in people if not (p.resolve() == out.resolve() and is_adjudicated(p))])
    if len(team) < 2:
        raise WrongCallError("give the files or folders of at least two annotators.")
    jobs = jobs_for(team, out, unfinished=unfinished)
    job = partial(prepare, majority=majority, force=force)
    statuses = list(progress(in_parallel(job, jobs, workers), len(jobs)))
    if not any(each.annotators or each.error or each.notices for each in statuses):
        raise ArgmineError("0 shared documents: no document has the work of two annotators.")
    return statuses


# Progress and agreement as tables of plain text.

_FIGURES = {
    "f1": "F1",
    "precision": "precision",
    "recall": "recall",
    "agreement": "same",
    "alpha": "alpha",
    "kappa": "kappa",
}
_LISTINGS = {
    "missing": "Missing",
    "unfinished": "Compared, though not marked finished",
    "passed_over": "Not marked finished, and left out without --unfinished,",
}
_LISTED = 10


def _progress_table(status: Status) -> str:
    cells = {(each["document"], each["annotator"]): _cell(each) for each in status.records()}
    annotators = list(status.totals)
    rows = [
        [name, *(cells.get((name, annotator), "not started") for annotator in annotators)]
        for name in status.works
    ]
    return in_columns([["document", *annotators], *rows], "<" * (len(annotators) + 1))


def _cell(record: Mapping[str, Any]) -> str:
    parts = [
        record["open_candidates"] and f"{record['open_candidates']:,} open",
        record["open_proposals"] and f"{record['open_proposals']:,} proposed",
        record["open_questions"] and counted(record["open_questions"], "open question"),
        record["errors"] and counted(record["errors"], "error"),
    ]
    return ", ".join([record["state"], *(part for part in parts if part)])


def _totals_table(totals: Mapping[str, Mapping[str, int]]) -> str:
    rows = [
        [
            f"  {key.partition(': ')[2]}" if ":" in key else key,
            *(f"{own[key]:,}" for own in totals.values()),
        ]
        for key in next(iter(totals.values()))
    ]
    return in_columns([["totals", *totals], *rows], "<" + ">" * len(totals))


def _agreement_report(found: Agreement) -> str:
    record = found.figures
    names, gold = [n for n in record["annotators"] if n != record["gold"]], record["gold"]
    title = ", ".join(names) + (f" against {gold}" if gold else "")
    title += f": {counted(record['documents'], 'shared document')}"
    if not record["documents"]:
        sections = [f"{title}, so agreement is undefined."]
    else:
        sections = [f"{title}.", _figure_table(found), _pair_table(record["pairs"])]
        sections += [_confusion_table(found, key, row) for _, row, key in found.measures]
        rows = [[d["document"], f"{d['mismatch']:.0%}"] for d in record["most_disputed"]]
        sections.append(in_columns([["Most disputed", "mismatch"], *rows], "<>") if rows else "")
    sections += [_listing(record, key) for key in _LISTINGS]
    return "\n\n".join(filter(None, [found.caution, *sections]))


def _figure_table(found: Agreement) -> str:
    record = found.figures
    best = record["best_readings"] if record["best_readings"]["chosen"] else {}
    rows = [["", "n", "", "value", "95% interval", "best readings" if best else ""]]
    for stage, measures in groupby(found.measures, key=lambda measure: measure[0]):
        rows.append([stage, *[""] * 5])
        for _, title, key in measures:
            rows += _figure_rows(title, found.figures_of(key), best.get(key, {}))
    return in_columns(rows, "<><>>>")


def _figure_rows(
    title: str, figures: Mapping[str, Any], best: Mapping[str, Any]
) -> Iterator[list[str]]:
    for index, key in enumerate(key for key in _FIGURES if key in figures):
        n = {"f1": figures["n"], "agreement": figures.get("n_shared")}.get(key)
        yield [
            "" if index else f"  {title}",
            "" if n is None else f"{n:,}",
            _FIGURES[key],
            _number(figures[key]),
            " to ".join(map(_number, figures[f"{key}_interval"] or ())),
            _number(best[key]) if key in best else "",
        ]


def _pair_table(pairs: Sequence[Mapping[str, Any]]) -> str:
    if len(pairs) < 2:
        return ""
    columns = {"cues": "candidates", "statements": "statements", "links": "links", "roles": "roles"}
    rows = [
        [
            " and ".join(pair["annotators"]),
            f"{pair['documents']:,}",
            *(_number(pair[name]["f1"]) for name in columns.values()),
        ]
        for pair in pairs
    ]
    return in_columns([["F1 by pair", "documents", *columns], *rows], "<>>>>>")


def _confusion_table(found: Agreement, key: str, measure: str) -> str:
    """Only where labels were confused. Columns go by number, since labels are long."""
    record, confusion = found.figures, found.figures_of(key).get("confusion", {})
    if all(list(row) == [label] for label, row in confusion.items()):
        return ""
    labels = sorted({*confusion, *(label for row in confusion.values() for label in row)})
    rows = [
        [f"{number} {first}", *(str(confusion.get(first, {}).get(each, "·")) for each in labels)]
        for number, first in enumerate(labels, 1)
    ]
    pairs = [pair["annotators"] for pair in record["pairs"]]
    down, across = pairs[0] if len(pairs) == 1 else ("each", record["gold"] or "each later one")
    head = ["", *map(str, range(1, len(labels) + 1))]
    title = f"Confusion of {measure} (rows: {down}; columns: {across})"
    return f"{title}\n{in_columns([head, *rows], '<' + '>' * len(labels))}"


def _listing(record: Mapping[str, Any], key: str) -> str:
    by_annotator: dict[str, list[str]] = {name: [] for name in record["annotators"]}
    for document, annotators in record[key].items():
        for annotator in annotators:
            by_annotator[annotator].append(document)
    return "\n".join(
        f"{_LISTINGS[key]} for {annotator}: {', '.join(documents[:_LISTED])}"
        + (f" and {len(documents) - _LISTED:,} more" if len(documents) > _LISTED else "")
        for annotator, documents in by_annotator.items()
        if documents
    )


def _number(value: float | None) -> str:
    return "undefined" if value is None else f"{value:.3f}"
