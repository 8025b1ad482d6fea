"""After the source text was edited: move what is sure, and ask about the rest."""

from dataclasses import replace
from functools import partial

from argmine.document.checks.spans import source_changed
from argmine.document.reanchor import in_context, reanchor
from argmine.document.spans import with_span_at
from argmine.storage.moved_source import find_source
from argmine.text.display import counted, shorten
from argmine.text.quotes import Span
from argmine_tui.prompts import Choice, Prompts, confirm
from argmine_tui.selection import Selection
from argmine_tui.state.open_document import OpenDocument


async def offer(doc: OpenDocument, ask: Prompts) -> None:
    if not source_changed(doc.document):
        return
    question = "The text was edited after it was annotated"
    advice = (
        "The app can look for the annotated words in the edited text. It asks you wherever it is "
        "unsure."
    )
    if await confirm(ask, question, "Find the words again now", "Later (press R)", advice):
        await move_spans(doc, ask)


async def move_spans(doc: OpenDocument, ask: Prompts) -> None:
    if doc.document.text is None and doc.document.source:
        source = find_source(doc.editor.file)
        doc.edit(replace(doc.document, source=source), f"The text is now at {source}.")
        doc.editor.reread_source()
        doc.refresh()
    result, text = reanchor(doc.document), doc.view.text
    done = f"Placed {counted(result.moved, 'span')}."
    if result.corrections:
        done += f" {len(result.corrections)} followed a small correction of the words."
    doc.edit(result.document, done)
    for asked, doubt in enumerate(result.doubts):
        quote, left = f'"{shorten(doubt.quote, 40)}"', counted(len(result.doubts) - asked, "span")
        choices: list[Choice[Span | str]] = [
            *(Choice(in_context(text, span), span, span) for span in doubt.choices),
            Choice("Select other words", "select"),
            Choice("Leave it flagged in step 5", "leave"),
        ]
        question = f"Where is {quote} now?" if doubt.choices else f"{quote} is gone"
        answer = await ask.pick(question, choices, f"{left} to go.")
        placed = partial(with_span_at, doc.document, doubt.place)
        if answer == "select":
            start = Selection.at(text, doubt.near)
            document = await ask.words(f"Select the words for {quote}", start, placed)
            doc.edit(document, f"Placed {quote}.")
        elif not isinstance(answer, str):
            doc.edit(placed(answer), f"Placed {quote}.")
