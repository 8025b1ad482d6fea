"""A debate's documents: adding and opening one, its reading, and a statement that it reworded."""

from dataclasses import replace
from pathlib import Path

from argmine import edits
from argmine.document.model import Document, LoadedFrom
from argmine.document.outline import label
from argmine.document.qualified import key_of
from argmine.document.wordings import changed_entries
from argmine.errors import ArgmineError
from argmine.storage.debate_files import key_for, without_debates
from argmine.storage.project import ANNOTATION_SUFFIXES, source_reference
from argmine.text.display import shorten
from argmine_tui.dialogs.saving import user_path
from argmine_tui.prompts import Choice, Prompts
from argmine_tui.state.open_debate import OpenDebate


async def add(doc: OpenDebate, ask: Prompts) -> None:
    known = {each.path.resolve(): key for key, each in doc.document.loaded.items()}

    def added(path: Path) -> tuple[str, Document]:
        if key := known.get(path.resolve()):
            raise ArgmineError(f"{path} is in the debate already, as {key}.")
        key = key_for(path.stem, doc.document.documents)
        placed = replace(doc.document, loaded_from=LoadedFrom(doc.path, {}))
        after = edits.add_document(placed, key, source_reference(path, doc.path))
        return key, replace(after, loaded_from=doc.document.loaded_from)

    folders = {path.parent for path in (doc.path.resolve(), *known)}
    files = (
        path for each in folders for end in ANNOTATION_SUFFIXES for path in each.glob(f"*{end}")
    )
    nearby = without_debates(sorted(path for path in files if path not in known))
    choices: list[Choice[Path | None]] = [
        Choice(source_reference(path, doc.path), path) for path in nearby
    ]
    question = "Add which annotation file?"
    if choices and (path := await ask.pick(question, [*choices, Choice("Another…", None)])):
        key, document = added(path)
    else:
        key, document = await ask.text(question, "", lambda typed: added(user_path(typed)))
    news = (
        "It has errors: Enter opens it." if document.loaded[key].errors else "Step 1 has its pairs."
    )
    doc.edit(document, f"Added {key}. {news}")


def remove(doc: OpenDebate, key: str) -> None:
    done = f"Took {key} out of the debate. Its file stays as it is."
    doc.edit(edits.remove_document(doc.document, key), done)


async def choose_reading(doc: OpenDebate, ask: Prompts, key: str) -> None:
    loaded = doc.document.loaded.get(key)
    if not (loaded and (document := loaded.document)):
        raise ArgmineError(f"the document {key} could not be read. Mend it first.")
    names, now = document.reading_names, doc.view.brought[key]
    if len(names) == 1 and now in names:
        raise ArgmineError(f"{key} has only one reading. Open it to add another.")
    notes = {name: reading.note for name, reading in document.readings.items()}
    choices = [Choice(name, name, hint=notes.get(name, "")) for name in names]
    advice = "To keep both, first start a new reading of the debate in step 4."
    if doc.view.is_alternative:
        advice = f"This holds for the debate's reading {doc.reading} alone."
    cursor = names.index(now) if now in names else 0
    name = await ask.pick(f"Which reading does {key} bring?", choices, advice, cursor)
    doc.edit(edits.use(doc.document, key, name, doc.reading), f"{key} brings {name}.")


async def visit(doc: OpenDebate, ask: Prompts, shown: list[str]) -> None:
    """Open the document of one of these entries."""
    ids = [id for each in shown for id in doc.view.instances(each) if key_of(id)]
    choices = [Choice(doc.view.describe(id), (key_of(id), id), doc.view.span(id)) for id in ids]
    choices = choices or [Choice(key, (key, "")) for key in doc.document.documents]
    await doc.visit(*(await ask.pick("Open which?", choices) if choices[1:] else choices[0].value))


async def review_rewording(doc: OpenDebate, ask: Prompts, id: str) -> None:
    view, doc.in_question = doc.view, doc.view.counterparts(id)
    version = changed_entries(doc.document)[id]
    now = f"In {version.reading}, it" if version.reading else "It"
    now += f" now {version.gist}"
    others = [f"{each} “{shorten(label(view.graph, each), 80)}”" for each in doc.in_question[1:]]
    advice = f"{now} It is linked with {', '.join(others)}" if others else now
    choices = [
        Choice("Yes, confirm them", "confirm"),
        Choice("Show them in the outline", "show"),
        Choice(f"Open {key_of(id)} at this entry", "open"),
    ]
    chosen = await ask.pick(f"{id} {version.change}. Do its links still hold?", choices, advice)
    if chosen == "confirm":
        doc.edit(edits.confirm(doc.document, id), f"The links of {id} are confirmed.")
    elif chosen == "show":
        doc.go_to(id, "Links")
    else:
        await doc.visit(key_of(id), id)
