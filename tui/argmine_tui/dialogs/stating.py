"""Adding statements, and changing their words in the text, their wording and their speaker."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache, partial

from argmine import edits
from argmine.document.model import Document, Statement
from argmine.document.readings import graph_of
from argmine.document.spans import source_text
from argmine.document.traversal import origin_key, origins_in
from argmine.document.voices import ANALYST, speakers
from argmine.edits.changes import entry_of
from argmine.errors import ArgmineError
from argmine.text.quotes import Span, extent, words_at
from argmine_tui.dialogs.choosing import choices, nearest, pick_statement
from argmine_tui.drawing import Key
from argmine_tui.prompts import Advice, Choice, Prompts
from argmine_tui.state.open_document import OpenDocument
from argmine_tui.state.view import View
from argmine_tui.suggestions import begins_clause
from argmine_tui.word_editing import Completer, Selection, WordingAids

_RECONSTRUCTING = (
    "Add what the text leaves unsaid only if an argument cannot be stated without it, "
    "and do not make the argument stronger than the author did."
)
_OWN_VOICE = (
    "This is yours, and not the author's. Comparing and learning leave it out, and so does "
    "--author-only."
)
_SPLITTING = Advice(
    "Type the number of a place in the text. Or put the cursor on the first word of the second "
    "statement, and press Enter."
)


async def add(doc: OpenDocument, ask: Prompts, start: Selection | None = None) -> None:
    start = start or Selection.at(doc.view.text, doc.view.start(doc.selected))
    document, id = await with_selected(doc, ask, start)
    doc.edit(document, f"Added {id}. Press e to reword it.")
    doc.go_to(id)


async def with_selected(doc: OpenDocument, ask: Prompts, start: Selection) -> tuple[Document, str]:
    """The document with a statement of the words that the user selects, and its ID."""
    source_text(doc.document)  # which refuses a file that has none
    id = edits.new_id(doc.document, Statement)
    added = partial(edits.add_statement, doc.document, reading=doc.reading)
    document = await ask.words("Select the words of a new statement", start, added)
    return _without_joiners(doc, document, id), id


async def reconstruct(doc: OpenDocument, ask: Prompts) -> None:
    id = edits.new_id(doc.document, Statement)
    added = partial(edits.add_reconstructed, doc.document, reading=doc.reading)
    question = "A statement that the text leaves implicit"
    aids = _wording_aids(doc.view, ask, doc.selected)
    document = await ask.wording(question, "", added, aids, _RECONSTRUCTING)
    doc.edit(document, f"Added {id}, reconstructed. Link it in step 3.", select=id)


async def add_own(doc: OpenDocument, ask: Prompts) -> None:
    id = edits.new_id(doc.document, Statement)
    added = partial(edits.add_own_statement, doc.document, reading=doc.reading)
    aids = _wording_aids(doc.view, ask, doc.selected)
    document = await ask.wording("A statement of your own", "", added, aids, _OWN_VOICE)
    doc.edit(document, f"Added {id}, in your own voice. Link it in step 3.", select=id)


async def adjust(doc: OpenDocument, ask: Prompts, id: str) -> None:
    doc.edit(await with_new_words(doc, ask, id), f"{id} has its new words.")


async def with_new_words(doc: OpenDocument, ask: Prompts, id: str) -> Document:
    text = source_text(doc.document)
    span, old = doc.view.span(id), doc.view.statements[id].at
    start = Selection.of(text, span) if span else Selection.at(text, old[0][0] if old else 0)
    adjusted = partial(edits.set_span, doc.document, id, reading=doc.reading)
    return await ask.words(f"Select the words of {id}", start, adjusted)


async def split(doc: OpenDocument, ask: Prompts, id: str) -> None:
    document, second = await with_split(doc, ask, id)
    doc.edit(document, f"Split into {id} and {second}.", select=second)


async def with_split(doc: OpenDocument, ask: Prompts, id: str) -> tuple[Document, str]:
    """The document with a statement cut where the user says, and the ID of its second part."""
    if not (span := doc.view.span(id)):
        raise ArgmineError(f"{id} has no words in the text to split. Reword it, and add another.")

    def split_before(word: Span) -> Document:
        return edits.split(doc.document, id, word[0][0], doc.reading)

    first, last = extent(span)
    second = edits.new_id(doc.document, Statement)
    likely = Selection.at(doc.view.text, first).leapt(
        1, partial(begins_clause, doc.suggestions.engine)
    )
    if likely.cursor[1] >= last:
        likely = likely.to((first + last) // 2)
    question = f"Where does {id} split?"
    document = await ask.words(question, likely, split_before, _SPLITTING, (first, last))
    if doc.view.statements[id].proposed:
        document = edits.accept(document, id)
    if entry_of(document, id, Statement, doc.reading).text != doc.view.statements[id].text:
        document = _without_joiners(doc, document, id)  # a person's own wording has stayed
    return _without_joiners(doc, document, second), second


async def join(doc: OpenDocument, ask: Prompts, id: str, other: str = "") -> None:
    other = other or await pick_statement(doc.view, ask, f"Join {id} with…", near=id)
    document = edits.join(doc.document, id, other, doc.reading)
    doc.edit(document, f"Joined {other} to {id}.", select=id)


async def merge(doc: OpenDocument, ask: Prompts, id: str) -> None:
    advice = f"{id} goes, and whatever named it names the statement that you choose."
    other = await pick_statement(doc.view, ask, f"{id} says the same as…", advice, near=id)
    document = edits.merge(doc.document, id, other, doc.reading)
    gone = doc.view.graph.links.keys() - graph_of(document, doc.reading).links.keys()
    went = f" {', '.join(sorted(gone))} went with that." if gone else ""
    doc.edit(document, f"{id} is merged into {other}.{went}", select=other)


def _without_joiners(doc: OpenDocument, document: Document, id: str) -> Document:
    """Take a leading "but" or "because" off the wording that a new statement got."""
    statement = entry_of(document, id, Statement, doc.reading)
    text = doc.suggestions.engine.without_joiners(statement.text)
    return edits.put(document, id, replace(statement, text=text), doc.reading)


# Changing a statement's wording, with the document's own words at hand.

_WORDING = (
    "Write a sentence that stands alone: resolve pronouns, leave out markers such as "
    '"because" and "I think", and keep to the author\'s meaning.'
)
# Words are completed from this many characters on each side, so a long text costs no more.
_REACH = 20_000
_NEARBY = 600


async def reword(doc: OpenDocument, ask: Prompts, id: str) -> None:
    old = doc.view.statements[id].text
    reworded = partial(edits.reword, doc.document, id, reading=doc.reading)
    aids = _wording_aids(doc.view, ask, id)
    document = await ask.wording(f"The wording of {id}", old, reworded, aids, _WORDING)
    # Rewording accepts a proposal, so the cursor goes on as it does after Enter.
    doc.edit(document, f"Reworded {id}.", settles=doc.view.statements[id].proposed)


def _wording_aids(view: View, ask: Prompts, near: Key | None) -> WordingAids:
    return WordingAids(
        cache(_completer(view, near).completions), partial(_other_words, view, ask, near)
    )


def _completer(view: View, id: Key | None) -> Completer:
    """The statement's own words count most, then those around it and in accepted wordings."""
    start = view.start(id)

    def around(reach: int) -> str:
        return view.text[max(0, start - reach) : start + reach]

    accepted = view.graph.statements.items()
    wordings = [each.text for other, each in accepted if abs(view.start(other) - start) < _REACH]
    return Completer(
        [
            (words_at(view.text, view.span(id)), 20),
            (around(_NEARBY), 3),
            *((wording, 3) for wording in wordings),
            (around(_REACH), 1),
        ]
    )


async def _other_words(view: View, ask: Prompts, id: Key | None) -> str:
    options = [
        Choice("Select words in the text…", ""),
        *choices(view, nearest(view, view.statements, "" if id is None else id)),
    ]
    advice = "Choose a statement to put in its wording. Escape goes back to what you have typed."
    if other := await ask.pick("Put in the words of…", options, advice):
        return _as_clause(view.text, view.statements[other].text)

    def selected(span: Span) -> str:
        return " ".join(words_at(view.text, (fragment,)) for fragment in span)

    start = Selection.at(view.text, view.start(id))
    return await ask.words("Select the words to put in", start, selected)


def _as_clause(text: str, sentence: str) -> str:
    """Without its full stop, and without its capital if the text has that word in small letters."""
    first, space, rest = sentence.rstrip(". ").partition(" ")
    return (first.lower() if f" {first.lower()} " in text else first) + space + rest


# Putting what a pronoun stands for in its place.

_CHOOSING = Advice("These words come shortly before it in the text. The likeliest are first.")
_TYPING = "Replace the first word with what it stands for."


async def resolve(doc: OpenDocument, ask: Prompts, id: str) -> None:
    old, span = doc.view.statements[id].text, doc.view.span(id)
    reworded = partial(edits.reword, doc.document, id, reading=doc.reading)
    offers = doc.suggestions.resolutions(doc.view.text, span[0][0], old) if span else {}
    choices = [Choice(antecedent, new, hint=new) for antecedent, new in offers.items()]
    question = f"What does '{doc.suggestions.open_pronoun(old)}' stand for in {id}?"
    other = Choice("Something else, which I will type", "")
    if choices and (new := await ask.pick(question, [*choices, other], _CHOOSING)):
        document = reworded(new)
    else:
        aids = _wording_aids(doc.view, ask, id)
        document = await ask.wording(question, old, reworded, aids, _TYPING)
    doc.edit(document, f"Reworded {id}.")


# Who says a statement, and which study or witness it comes from.

_SPEAKING = Advice(
    "The speaker changes no verdict. It shows whose claim this is, if not the author's."
)
_ORIGINATING = Advice(
    "Name the study, data set or witness. Statements with one origin count as one piece of "
    "evidence under: argmine weigh --aggregate independent"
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
    another = Choice("another: just type the name", None, takes_typed=True)
    choices: list[Choice[str | None]] = [*used, another, *last]
    chosen = await ask.pick(question, choices, advice)
    return await ask.text(question, "", str.strip, advice) if chosen is None else chosen


def _put(doc: OpenDocument, id: str, statement: Statement, message: str) -> None:
    doc.edit(edits.put(doc.document, id, statement, doc.reading), message, select=id)
