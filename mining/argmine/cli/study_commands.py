"""The commands for a team's work."""

import sys
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict
from inspect import signature
from itertools import groupby
from pathlib import Path
from typing import Any

import click

from argmine.api.assigning import assign
from argmine.api.study import Agreement, Status, TooFewAnnotatorsError, adjudicate, compare, status
from argmine.cli.common import (
    PATH,
    NumberRange,
    force_option,
    json_option,
    notice,
    paths_argument,
    say,
    say_json,
    with_progress,
    workers_option,
)
from argmine.text.words import counted, in_columns


@click.command("assign")
@click.argument("project", type=PATH, default=".")
@click.option("--annotators", default="", metavar="NAMES", help="The team, as in ana,ben,cy.")
@click.option(
    "--overlap",
    type=NumberRange(0, 1),
    metavar="SHARE",
    help="The share of the texts that everyone gets, such as 0.2 [default: 0].",
)
@click.option(
    "--seed",
    type=click.IntRange(min=0),
    metavar="N",
    help="The same seed gives the same assignments [default: 0].",
)
@click.option(
    "--left",
    default="",
    metavar="NAMES",
    help="Those who have left the team. What they have not finished goes to the others.",
)
@json_option
def assign_command(
    project: Path,
    annotators: str,
    overlap: float | None,
    seed: int | None,
    left: str,
    as_json: bool,
) -> None:
    """Share the texts of a project among its annotators.

    Each text goes to one person, so that all have about as many words, and a share goes to all,
    so that agreement can be measured. The result is in the project's assignments.toml.

    Run it again to assign only the texts that are new. An option that you leave out then stays as
    it was.
    """
    found = assign(project, annotators, overlap=overlap, seed=seed, left=left)
    for text in found.notices:
        notice(text)
    if as_json:
        keys = ("documents", "new", "words")
        say_json({"file": str(found.file), **{key: getattr(found, key) for key in keys}})
    else:
        say(str(found))


@click.command("status")
@click.argument("path", type=PATH, default=".")
@click.option(
    "--annotator", "only", multiple=True, metavar="NAME", help="Show only the work of this person."
)
@json_option
@workers_option
def status_command(path: Path, only: tuple[str, ...], as_json: bool, workers: int | None) -> None:
    """Show who has done what in a project, and how much has been annotated in all.

    PATH is the project's folder. For each annotator, a document is shown as not assigned, as not
    started, as finished, as finished with no argument found, or with the step that it has reached:
    D1 statements, D2 cues, D3 links, D4 readings or D5 checks. A result of adjudicate is shown as
    adjudicating until nothing in it is open.

    With --json there is a line for each document, and then one with the totals.
    """
    found = status(path, annotators=only, workers=workers, progress=with_progress)
    if as_json:
        for name, work in found.works.items():
            cells = {a: {"file": str(w.path), **asdict(w.progress)} for a, w in work.items()}
            say_json({"document": name, "annotators": cells})
        say_json({"totals": found.totals})
    else:
        say(f"{progress_table(found)}\n\n{totals_table(found.totals)}")
    for text in (*found.notices, *found.errors):
        notice(text)
    if found.errors:
        raise click.exceptions.Exit(1)


# `argmine compare`.

_DEFAULTS = {name: each.default for name, each in signature(compare).parameters.items()}


@click.command("compare")
@paths_argument
@click.option(
    "--gold",
    type=PATH,
    help="Treat this file or folder as correct, and score each annotator against it.",
)
@click.option(
    "--table",
    type=PATH,
    metavar="CSV",
    help="Write a table of what each annotator made of each item to this file.",
)
@click.option("--finished", is_flag=True, help="Use only files that are marked finished.")
@click.option(
    "--unfinished", is_flag=True, help="Use unfinished files even where someone has finished."
)
@click.option(
    "--draft",
    is_flag=True,
    help="Take proposals as if they were accepted, except in the gold. This scores an engine.",
)
@click.option(
    "--min-overlap",
    type=NumberRange(0, 1),
    default=_DEFAULTS["min_overlap"],
    metavar="SHARE",
    help="The share of their text that two annotators' statements must have in common to count as "
    f"the same statement [default: {_DEFAULTS['min_overlap']}].",
)
@click.option(
    "--resamples",
    type=click.IntRange(0, 10_000),
    default=_DEFAULTS["resamples"],
    metavar="N",
    help="How many random samples (bootstrap resamples) the confidence intervals are estimated "
    f"from [default: {_DEFAULTS['resamples']}].",
)
@click.option(
    "--seed",
    type=click.IntRange(min=0),
    default=0,
    metavar="N",
    help="The seed for those samples. The same seed gives the same intervals [default: 0].",
)
@force_option
@json_option
@workers_option
def compare_command(
    paths: tuple[Path, ...],
    gold: Path | None,
    table: Path | None,
    finished: bool,
    unfinished: bool,
    draft: bool,
    min_overlap: float,
    resamples: int,
    seed: int,
    force: bool,
    as_json: bool,
    workers: int | None,
) -> None:
    """Measure agreement between annotators.

    Give a file or a folder for each annotator, or give one project to compare all who work in it.
    There are separate scores for finding the arguments, for reconstructing them, and for the
    verdicts that result. Statements are matched by their words in the text, so their IDs need not
    agree.
    """
    try:
        found = compare(
            paths,
            gold=gold,
            finished=finished,
            unfinished=unfinished,
            draft=draft,
            min_overlap=min_overlap,
            resamples=resamples,
            seed=seed,
            table=table,
            force=force,
            workers=workers,
            progress=with_progress,
        )
    except TooFewAnnotatorsError:
        raise click.UsageError(
            "Name two annotators' files or folders, or one and --gold."
        ) from None
    for text in found.notices:
        notice(text)
    if as_json:
        say_json(found.figures)
    else:
        say(agreement_report(found))
    if found.figures["refused"]:
        raise click.exceptions.Exit(1)


# `argmine adjudicate`.

_LEFT_OUT = "left out, as it has fewer than 2 annotators, and not all who have it have finished."


@click.command("adjudicate")
@paths_argument
@click.option(
    "--out", type=PATH, required=True, help="Write the merged annotations to this folder or file."
)
@click.option(
    "--majority",
    is_flag=True,
    help="Take a version without asking if more than half of the annotators have it.",
)
@click.option(
    "--unfinished",
    is_flag=True,
    help="Give unfinished files a vote even where someone has finished.",
)
@click.option(
    "--by", default="", metavar="NAME", help="Record this person as the one who made each decision."
)
@click.option(
    "--no-app",
    is_flag=True,
    help="Do not open the app. Only merge, and count the disagreements that are left.",
)
@click.option(
    "--force",
    is_flag=True,
    help="Write the result anew, without edits by hand, even if this command did not make it.",
)
@json_option
@workers_option
def adjudicate_command(
    paths: tuple[Path, ...],
    out: Path,
    majority: bool,
    unfinished: bool,
    by: str,
    no_app: bool,
    force: bool,
    as_json: bool,
    workers: int | None,
) -> None:
    """Merge the work of several annotators into one agreed annotation.

    What they agree on is merged at once, and the app then asks you to settle each disagreement.
    A finished document that had only one annotator is taken as it is.
    Give a file or a folder for each annotator, or give one project to merge all who work in it.

    Each decision is saved at once, with its reason. To go on later, run the same command again.
    That also mends the result after a merge in git.
    """
    try:
        statuses = adjudicate(
            paths,
            out,
            majority=majority,
            unfinished=unfinished,
            force=force,
            workers=workers,
            progress=with_progress,
        )
    except TooFewAnnotatorsError:
        raise click.UsageError("Name at least two annotators' files or folders.") from None
    told: list[str] = []
    if any(each.states for each in statuses) and not (no_app or as_json) and _has_terminal():
        from argmine_tui.adjudication.question_screen import adjudicate as in_the_app

        # Some notices come only once, as that an edit stood in the way of a change.
        told = [text for each in statuses for text in each.notices]
        for text in told:
            notice(text)
        statuses = in_the_app(statuses, by)
    for result in statuses:
        file = str(result.job.out)
        for text in (result.error, *result.notices):
            if text and text not in told:
                notice(text)
        if result.error:
            if as_json:
                say_json({"file": file, "error": result.error})
        elif not result.annotators:
            notice(f"{result.job.versions.name}: {_LEFT_OUT}")
        elif as_json:
            say_json({"file": file, "annotators": result.annotators, **result.counts})
        else:
            say(f"{file}: {result.summary}")
    if any(result.error for result in statuses):
        raise click.exceptions.Exit(1)


def _has_terminal() -> bool:
    """Says so if there is none."""
    if not (found := sys.stdin.isatty() and sys.stdout.isatty()):
        notice("The app needs a terminal, so this run only merges what the annotators agree on.")
    return found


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


def progress_table(status: Status) -> str:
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


def totals_table(totals: Mapping[str, Mapping[str, int]]) -> str:
    rows = [
        [
            f"  {key.partition(': ')[2]}" if ":" in key else key,
            *(f"{own[key]:,}" for own in totals.values()),
        ]
        for key in next(iter(totals.values()))
    ]
    return in_columns([["totals", *totals], *rows], "<" + ">" * len(totals))


def agreement_report(found: Agreement) -> str:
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
