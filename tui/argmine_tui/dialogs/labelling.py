"""Setting the project's own labels: on one entry, or on all that still lack one."""

from collections.abc import Iterator, Mapping, Sequence

from argmine import edits
from argmine.document.labels import Labelled, in_words, labelled, lacking, level_of, lists_for
from argmine.errors import ArgmineError
from argmine.text.words import counted, shorten
from argmine_tui.prompts import Choice, Command, Prompts, rare_command
from argmine_tui.state.open_document import OpenDocument

_DIGITS = 9
_NO_LISTS = (
    "this project lists no labels. Add a list to argmine.toml, and open the file again: under "
    '[labels.statement], write kind = ["fact", "value"]'
)


def label_command(doc: OpenDocument, ask: Prompts, id: str) -> Command:
    command = Command if lists_for(_holder(doc, id), doc.label_lists) else rare_command
    return command("semicolon", "label", "Set one of its labels.", lambda: label(doc, ask, id))


def rest_command(doc: OpenDocument, ask: Prompts) -> Command:
    command = Command if doc.label_lists else rare_command
    help = "Go through all that still lacks one of the project's labels."
    return command("asterisk", "label the rest", help, lambda: _label_the_rest(doc, ask))


def shown(labels: Mapping[str, str]) -> str:
    """For the end of an entry's description."""
    return "".join(f" [{shorten(each)}]" for each in in_words(labels))


async def label(doc: OpenDocument, ask: Prompts, id: str | None) -> None:
    """All values of all labels are in one list, so that a digit sets one. None is the file."""
    holder = _holder(doc, id)
    offered, span = _offered(doc, holder), doc.view.span(id)
    if sum(map(len, offered.values())) > _DIGITS:  # the digits go to what is still to be set
        offered = dict(sorted(offered.items(), key=lambda each: each[0] in holder.labels))
    choices: list[Choice[tuple[str, str] | None]] = [
        Choice(f"{name}: {value}{' ✓' * (holder.labels.get(name) == value)}", (name, value), span)
        for name, values in offered.items()
        for value in values
    ]
    choices += (Choice(f"Remove its {name}", (name, ""), span) for name in holder.labels)
    question, listed = f"A label for {id or 'the document'}", [*choices, Choice("Another…", None)]
    picked = await ask.pick(question, listed, _about(doc, id)) if choices else None
    _set(doc, id, *(picked or await _typed(doc, ask, id, question)))


async def _typed(doc: OpenDocument, ask: Prompts, id: str | None, question: str) -> tuple[str, str]:
    def parse(typed: str) -> tuple[str, str]:
        name, _, value = map(str.strip, typed.partition(":"))
        if not (name and value):
            raise ArgmineError("type a name, a colon and a value, as in kind: fact")
        edits.set_label(doc.document, id, name, value, doc.reading)  # refuses an unfit name
        return name, value

    return await ask.text(question, "", parse, "Type its name and value, as in kind: fact")


async def _label_the_rest(doc: OpenDocument, ask: Prompts) -> None:
    """One digit for each label that is missing, or whose value is not in its list any more."""
    if not doc.label_lists:
        raise ArgmineError(_NO_LISTS)
    due, skipped = list(labels_due(doc)), 0
    for number, (id, name) in enumerate(due, 1):
        if id:
            doc.go_to(id)
        values, span = lists_for(_holder(doc, id), doc.label_lists)[name], doc.view.span(id)
        choices = [*(Choice(each, each, span) for each in values), Choice("Skip it", "", span)]
        question = f"The {name} of {id or 'the document'} ({number} of {len(due)})"
        if value := await ask.pick(question, choices, f"{_about(doc, id)} Escape stops."):
            _set(doc, id, name, value)
        else:
            skipped += 1
    ask.say(f"Skipped {counted(skipped, 'label')}." if skipped else "Everything is labelled.")


def labels_due(doc: OpenDocument) -> Iterator[tuple[str | None, str]]:
    """Statements in the order of the text, links, and then the file. Proposals have to wait."""
    graph = doc.view.graph
    entries = ((id, graph.get(id)) for id in (*doc.view.order, *graph.links))
    ids = [id for id, each in entries if each and not (each.proposed or graph.is_brought(id))]
    for id in (*ids, None):
        yield from ((id, name) for name in lacking(_holder(doc, id), doc.label_lists))


def _holder(doc: OpenDocument, id: str | None) -> Labelled:
    return doc.document if id is None else doc.view.entry(id)


def _offered(doc: OpenDocument, holder: Labelled) -> Mapping[str, Sequence[str]]:
    """The project's lists. A label that has none offers the values that the file has for it."""
    used: dict[str, set[str]] = {}
    for _, other in labelled(doc.document):
        for name, value in other.labels.items() if level_of(other) == level_of(holder) else ():
            used.setdefault(name, set()).add(value)
    listed = lists_for(holder, doc.label_lists)
    return {**listed, **{name: sorted(used[name]) for name in used if name not in listed}}


def _about(doc: OpenDocument, id: str | None) -> str:
    described = doc.view.describe(id) if id else "It is for the text as a whole."
    return described + shown(_holder(doc, id).labels)


def _set(doc: OpenDocument, id: str | None, name: str, value: str) -> None:
    document = edits.set_label(doc.document, id, name, value, doc.reading)
    now = f"the {name} {value}" if value else f"no {name} now"
    doc.edit(document, f"{id or 'The document'} has {now}.")
