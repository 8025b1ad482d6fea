"""Who says a statement, and which study or witness it comes from."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from argmine import edits
from argmine.document.model import Statement
from argmine.document.origins import origin_key, origins_in
from argmine.document.voices import ANALYST, speakers
from argmine_tui.dialogs.rewording import wording_aids
from argmine_tui.prompts import Choice, Prompts
from argmine_tui.state.open_document import OpenDocument

_SPEAKING = "The speaker changes no verdict. It shows whose claim this is, if not the author's."
_ORIGINATING = (
    "Name the study, data set or witness. Statements with one origin count as one piece of "
    "evidence under: argmine weigh --aggregate independent"
)
_OWN_VOICE = (
    "This is yours, and not the author's. Comparing and learning leave it out, and so does "
    "--author-only."
)


async def set_speaker(doc: OpenDocument, ask: Prompts, id: str) -> None:
    offered = {}
    if found := doc.suggestions.speaker(doc.document, doc.view.span(id)):
        offered[found.speaker] = f"Suggested by “{found.cue}”."
    offered |= {name: offered.get(name, "") for name in speakers(doc.view.graph)}
    offered.pop(ANALYST, None)
    choices = [Choice(name, name, hint=hint) for name, hint in offered.items()]
    last = [Choice("the author", ""), Choice("you, the analyst", ANALYST, hint=_OWN_VOICE)]
    speaker = await _name(ask, f"Who says {id}?", choices, last, _SPEAKING)
    changed = replace(doc.view.statements[id], speaker=speaker)
    _put(doc, id, changed, f"{id} is said by {speaker or 'the author'}.")


async def set_origin(doc: OpenDocument, ask: Prompts, id: str) -> None:
    used = origins_in(doc.view.statements.values())
    known = set(map(origin_key, used))
    choices = [Choice(name, name) for name in used]
    choices += [
        Choice(name, name, hint="Another document of the debate names it.")
        for name in doc.other_origins
        if origin_key(name) not in known
    ]
    question = f"Where does {id} come from?"
    origin = await _name(ask, question, choices, [Choice("no origin", "")], _ORIGINATING)
    changed = replace(doc.view.statements[id], origin=origin)
    _put(doc, id, changed, f"{id} comes from {origin}." if origin else f"{id} has no origin.")


async def add_own(doc: OpenDocument, ask: Prompts) -> None:
    id = edits.new_id(doc.document, Statement)
    added = partial(edits.add_own_statement, doc.document, reading=doc.reading)
    aids = wording_aids(doc.view, ask, doc.selected)
    document = await ask.wording("A statement of your own", "", added, aids, _OWN_VOICE)
    doc.edit(document, f"Added {id}, in your own voice. Link it in step 3.", select=id)


def speaker_hint(doc: OpenDocument, id: str) -> str:
    """A sentence that suggests a speaker for a statement that has none, if a cue does."""
    if doc.view.statements[id].speaker:
        return ""
    found = doc.suggestions.speaker(doc.document, doc.view.span(id))
    return f" Said by {found.speaker}? Press @." if found else ""


async def _name(
    ask: Prompts,
    question: str,
    used: Iterable[Choice[str]],
    last: Iterable[Choice[str]],
    advice: str,
) -> str:
    """One of the choices, or a name that is typed."""
    choices: list[Choice[str | None]] = [*used, Choice("another…", None), *last]
    chosen = await ask.pick(question, choices, advice)
    return await ask.text(question, "", str.strip, advice) if chosen is None else chosen


def _put(doc: OpenDocument, id: str, statement: Statement, message: str) -> None:
    doc.edit(edits.put(doc.document, id, statement, doc.reading), message, select=id)
