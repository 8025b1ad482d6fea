"""`argmine match`."""

from collections.abc import Hashable, Iterator
from pathlib import Path

import click

from argmine.api.matching import match, match_texts
from argmine.cli.common import PATH, json_option, notice, reading_option, say, say_json
from argmine.document.outline import voiced
from argmine.errors import ArgmineError
from argmine.matching.matcher import TEXT_LIMIT
from argmine.storage.annotation_file import open_file
from argmine.suggest.records import read_lines, read_record
from argmine.text.display import counted, printable


@click.command("match")
@click.argument("file", required=False, type=PATH)
@click.option(
    "--jsonl",
    type=PATH,
    metavar="FILE",
    help='Read {"id", "text"} records, one on each line, instead of a debate, and print the five '
    "best matches of each. Give - to read standard input.",
)
@reading_option
@click.option(
    "--embedding",
    metavar="MODEL",
    help="Use this sentence-embedding model to find statements with a similar meaning.",
)
@click.option(
    "--nli",
    metavar="MODEL",
    help="Use this natural language inference model to tell agreement from contradiction.",
)
@click.option(
    "--encoding",
    metavar="E",
    help="The character encoding of the --jsonl file, if it is not UTF-8.",
)
@json_option
def command(
    file: Path | None,
    jsonl: Path | None,
    reading: str | None,
    encoding: str | None,
    as_json: bool,
    **models: str | None,
) -> None:
    """Find statements in different documents of the debate FILE that seem to make the same claim,
    or to contradict each other.

    Pairs with a main claim are listed first, and then the most similar ones. No file is changed. To
    decide on the pairs one by one, run: argmine annotate FILE

    By default, statements are compared by their spelling and by words such as "not". A language
    model can also find claims that are worded differently. Give a MODEL as its name on the Hugging
    Face hub or as a folder, here or in argmine.toml.
    """
    if jsonl and not (file or reading):
        texts = dict(_records(jsonl, encoding))
        for id, matches in match_texts(texts, project=jsonl.parent, **models).items():
            say_json({"id": id, "matches": list(map(vars, matches))})
        return
    if jsonl or not file:
        raise click.UsageError("Give either a debate's FILE, or --jsonl FILE with no --reading.")
    debate = open_file(file)
    pairs, statements = match(debate, reading, **models), debate.graph(reading).unmerged.statements
    for text in debate.notices():
        notice(text)
    for pair in pairs:
        if as_json:
            say_json(vars(pair))
        else:
            rows = (printable(f"  {id}  {voiced(statements[id])}") for id in (pair.a, pair.b))
            say("\n".join([f"{pair.relation} ({pair.score:.2f})", *rows, ""]))
    if not as_json:
        say(f"{file}: {counted(len(pairs), 'pair')} to look at.")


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
