"""A debate's steps 2 to 5: its documents, the links between them, its readings and its check."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from rich.text import Text

from argmine import edits
from argmine.document.digests import changed_entries
from argmine.document.findings import Finding
from argmine.document.model import (
    Document,
    Graph,
    LoadedFrom,
    Statement,
    key_of,
    local_id,
    qualified,
)
from argmine.document.outline import INSTANCE, OutlineRow, label
from argmine.document.readings import changes_of
from argmine.errors import ArgmineError
from argmine.storage.linked_files import key_for, without_debates
from argmine.storage.project import ANNOTATION_SUFFIXES, source_reference
from argmine.text.words import counted, shorten
from argmine_tui.debate import relating
from argmine_tui.debate.open_debate import DebateView, OpenDebate
from argmine_tui.dialogs.saving import user_path
from argmine_tui.drawing import Key, one_line, plain
from argmine_tui.prompts import Choice, Command, Prompts
from argmine_tui.state.open_document import Changed
from argmine_tui.state.view import View
from argmine_tui.steps import d5_check
from argmine_tui.steps.d3_links import LinksStep
from argmine_tui.steps.d4_readings import ReadingRow, ReadingsStep
from argmine_tui.steps.d5_check import ChecksStep, CruxRow, Row
from argmine_tui.steps.review import EndRow, ReviewStep
from argmine_tui.steps.step import Step

_WIDEST_KEY = 24


class DocumentsStep(Step[str]):
    """A row is a document's key."""

    NAME = "Documents"
    TITLE = "Which documents take part?"
    GUIDE = "A debate never changes its documents. Enter opens one for editing, and q comes back."

    doc: OpenDebate
    view: DebateView

    def commands(self) -> Iterator[Command]:
        doc, ask = self.doc, self.ask
        if key := self.row:
            yield Command("enter,D", "open", "Open this document for editing.", self.choose)
            bring = partial(_choose_reading, doc, ask, key)
            yield Command("b", "brings reading", "Choose the reading that it brings.", bring)
            remove = partial(_take_out, doc, key)
            yield Command("x,delete", "take out", "Take it out of the debate.", remove)
        add = partial(_take_in, doc, ask)
        yield Command("a", "add", "Add another annotation file to the debate.", add)

    def list_rows(self) -> Sequence[str]:
        self._linked = Counter(map(key_of, set(self.document.mentions)))
        self._key_width = min(_WIDEST_KEY, max(map(len, self.document.documents), default=0))
        return list(self.document.documents)

    def follow(self, change: Changed) -> None:
        known = set(self.rows)
        self.reload()
        self.move_to(
            next((at for at, key in enumerate(self.rows) if key not in known), self.cursor)
        )

    def _graph(self, key: str) -> Graph:
        loaded = self.document.loaded.get(key)
        return (loaded and loaded.graphs.get(self.view.brought[key])) or Graph()

    def _fault(self, key: str) -> str:
        loaded = self.document.loaded.get(key)
        return (loaded.fault or loaded.errors.get(self.view.brought[key], "")) if loaded else ""

    def subject_of(self, row: str) -> Key | None:
        graph = self._graph(row)
        return next(iter(graph.main_claims or graph.statements), None)

    def progress(self, view: View) -> str:
        return f"×{len(view.document.documents)}"

    def draw(self, row: str, position: int) -> Text:
        key = f"{shorten(row, self._key_width):<{self._key_width}}  "
        if self._fault(row):
            return one_line(("! " + key, "bold"), self._fault(row))
        size = counted(len(self._graph(row).statements), "statement")
        size += " and an unchecked draft" if row in self.view.unchecked else ""
        facts = f"brings {self.view.brought[row]}, with {size}; {self._linked[row]:,} linked  "
        return one_line(("  " + key, "bold"), facts, (self.document.documents[row].file, "dim"))

    def detail(self) -> Text:
        if (key := self.row) is None:
            return Text()
        loaded = self.document.loaded.get(key)
        if self._fault(key) or not (loaded and (document := loaded.document)):
            return plain((self._fault(key), "bold"))
        about = ", ".join(filter(None, (document.title, document.author, document.date)))
        lines = [plain((f"{key} ", "bold"), f"{about}. " if about else "")]
        lines[0] += plain(f"Its readings: {', '.join(document.reading_names)}.")
        for id in self._graph(key).main_claims[:1]:
            lines.append(plain((f"{id} ★ ", "bold"), shorten(label(self._graph(key), id), 130)))
        return plain("\n").join(lines)

    async def choose(self) -> None:
        if self.row:
            await self.doc.visit(self.row, "")


class DebateLinksStep(LinksStep):
    """One outline of all the documents, with the links between them."""

    TITLE = "What bears on what, in all the documents?"
    GUIDE = (
        "/ finds any statement or link, and l, o, c or = ties it to another. "
        "+ marks the debate's own entries. z folds, > focuses, and Z makes room."
    )
    EMPTY = "The documents have no statements yet. Open one in step 2."
    BY_PARAGRAPH = False

    doc: OpenDebate
    view: DebateView

    def relating_commands(self) -> Iterator[Command]:
        for each in relating.RELATIONS:
            relate = partial(relating.relate_to_found, self.doc, self.ask, each, self.id_here)
            yield Command(each.key, f"{each.label}…", f"This {each.verb} another.", relate)
        position = partial(relating.take_position, self.doc, self.ask, self.id_here)
        yield Command("i", "issue", "Make this a position on an issue.", position)

    def rarer_relating_commands(self) -> Iterator[Command]:
        yield self.other_stance_command("A")  # O is one of the relations here

    def changing_commands(self) -> Iterator[Command]:
        """Only another reading of the debate may change an entry of a document."""
        id = self.id_here
        may_change = self.view.is_alternative or not key_of(id)
        is_below_claim = isinstance(self.row, OutlineRow) and self.row.role == INSTANCE
        if id in self.view.claim_of and (is_below_claim or not may_change):
            separate = partial(relating.separate, self.doc, id)
            yield Command("x,delete", "separate", "Take this out of its claim.", separate)
        if may_change:
            yield from super().changing_commands()

    def text_commands(self) -> Iterator[Command]:
        return iter(())

    def _is_loose(self, id: str) -> bool:
        """Each document has settled what its statements bear on."""
        return False

    def open_keys(self, view: View) -> Iterator[Key]:
        return iter(())

    def progress(self, view: View) -> str:
        return ""

    def change_mark(self, id: str) -> str:
        return super().change_mark(id) or ("" if key_of(id) or self.view.is_alternative else "+")

    def _status(self, id: str) -> str:
        return standing.statuses.get(id, "") if (standing := self.doc.standing.get()) else ""

    def remark_on(self, row: OutlineRow) -> str:
        claim = self.view.claim_of.get(row.id) if row.role != INSTANCE else None
        status = self._status(row.id)
        remarks = [f"= {claim}" if claim else "", "" if status == "accepted" else status]
        return "".join(f"[{each}] " for each in remarks if each)

    def statement_detail(self, id: str) -> Text:
        detail = super().statement_detail(id)
        if status := self._status(id):
            detail += plain((f" It is {status} in the debate, and w says why.", "italic"))
        return detail

    async def choose(self) -> None:
        """A double click does nothing, since no link is suggested."""

    def _mark_main(self) -> None:
        """A debate that names none has its documents' main claims, so it starts from those."""
        id, claims = self.id_here, self.document.main_claims or self.view.graph.main_claims
        document = edits.toggle_main_claim(replace(self.document, main_claims=claims), id)
        now = "no longer a" if id in claims else "a"
        self.doc.edit(document, f"{id} is {now} main claim of the debate.", select=id)


class DebateReviewStep(ReviewStep, DebateLinksStep):
    TITLE = "Do the documents relate in this way?"

    def _premise_commands(self) -> Iterator[Command]:
        """A document's statement is changed in that document."""
        return iter(())

    def _status(self, id: str) -> str:
        """The debate's verdicts leave the proposals out, so they would mislead here."""
        return ""

    def _unchecked_wording(self, id: str) -> str:
        """That of a statement which is only proposed in its document, and so not in the debate."""
        loaded = self.document.loaded.get(key_of(id))
        found = loaded and loaded.document and loaded.document.statements.get(local_id(id))
        return found.text if found and found.proposed else ""

    def _line(self, opening: str, id: str) -> Text:
        if not (words := self._unchecked_wording(id)):
            return super()._line(opening, id)
        return plain((f"{opening} ".lstrip(), "bold"), (f"{id} (unchecked) ", "dim"), words)

    def _first_unchecked(self) -> str:
        """Among the statements that the proposal under the cursor names."""
        document = self.document
        id = self.row.id if isinstance(self.row, EndRow) else self._stop_here
        if issue := document.issues.get(id):
            named = issue.positions
        elif link := document.links.get(id):
            named = (link.target, *link.inputs)
        else:
            named = (id,)
        claims = (document.statements.get(each, Statement()) for each in named)
        named = (*named, *(each for claim in claims for each in claim.instances))
        return next(filter(self._unchecked_wording, named), "")

    def _deciding_commands(self) -> Iterator[Command]:
        if id := self._first_unchecked():
            meaning = f"Open {key_of(id)}, to accept {local_id(id)} there first. q comes back."
            visit = partial(self.doc.visit, key_of(id), id)
            yield Command("enter", f"check {key_of(id)} first", meaning, visit)
        yield from super()._deciding_commands()


class DebateReadingsStep(ReadingsStep):
    """In another reading, the documents may bring others of theirs."""

    TITLE = "Can the debate be read another way?"
    GUIDE = (
        "Press a for a new reading. It may add or drop links, change the documents' entries for "
        "itself alone, and with b have a document bring another of its readings."
    )

    doc: OpenDebate

    def commands(self) -> Iterator[Command]:
        yield from super().commands()
        bring = partial(self._choose_brought, self._reading)
        yield Command("b", "brings reading", "Choose which reading a document brings here.", bring)

    def draw(self, row: ReadingRow, position: int) -> Text:
        text, use = super().draw(row, position), changes_of(self.document, row.reading).use
        if use and not row.change:
            brought = ", ".join(f"{key} brings {name}" for key, name in use.items())
            name, note = text.divide([len(row.reading) + 3])
            return name + one_line(f"({brought}) ") + note
        return text

    async def _choose_brought(self, reading: str) -> None:
        loaded = self.document.loaded
        keys = sorted(loaded, key=lambda key: len(loaded[key].graphs) < 2)
        choices = [Choice(f"{key}: {', '.join(loaded[key].graphs)}", key) for key in keys]
        key = await self.ask.pick("Which document?", choices)
        if reading != self.doc.reading:
            self.doc.switch_to(reading)
        await _choose_reading(self.doc, self.ask, key)


class DebateChecksStep(ChecksStep):
    """It differs in where its findings and cruxes lead."""

    TITLE = "Is it sound, and what holds?"

    doc: OpenDebate

    def subject_of(self, row: Row) -> Key | None:
        match row:
            case Finding(place=["wordings" | "issues", id, *_]):
                return id
            case Finding(code="same-evidence", place=[_, str(key), str(id)]):
                return qualified(key, id)
        return super().subject_of(row)

    async def choose(self) -> None:
        doc, ask, row = self.doc, self.ask, self.row
        match row:
            case Finding(code="changed-statement"):
                await _review_rewording(doc, ask, str(self.key))
            case Finding(code="same-evidence", message=message):
                doc.go_to(self.key, "Links")
                ask.say(f"{message} D opens the document, where # names the origin.")
            case Finding(code="broken-document", place=[_, str(key)]) if self._exists(key):
                await doc.visit(key, "")
            case Finding(place=["issues", *_], message=message):
                doc.go_to(self.key, "Answer")
                ask.say(message)
            case Finding(place=["documents" | "questions", *_] | ["readings", _, "use", _]):
                await d5_check.open_in_editor(doc, ask, row)
            case _:
                await super().choose()

    def _exists(self, key: str) -> bool:
        return key in self.document.loaded and self.document.loaded[key].path.is_file()

    def show_crux(self, row: CruxRow) -> None:
        """The rebuttals between positions have no rows in the outline."""
        graph = self.doc.evaluation_of(self.doc.reading).graph
        if issue := graph.issue_of.get(row.crux.stances[0]):
            self.doc.go_to(issue, "Answer")
        else:
            super().show_crux(row)


# A debate's documents: adding and opening one, its reading, and a statement that it reworded.


async def _take_in(doc: OpenDebate, ask: Prompts) -> None:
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


def _take_out(doc: OpenDebate, key: str) -> None:
    done = f"Took {key} out of the debate. Its file stays as it is."
    doc.edit(edits.remove_document(doc.document, key), done)


async def _choose_reading(doc: OpenDebate, ask: Prompts, key: str) -> None:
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
    name = await ask.pick(f"Which reading does {key} bring?", choices, advice, now)
    doc.edit(edits.use(doc.document, key, name, doc.reading), f"{key} brings {name}.")


async def visit(doc: OpenDebate, ask: Prompts, shown: list[str]) -> None:
    """Open the document of one of these entries."""
    ids = [id for each in shown for id in doc.view.instances(each) if key_of(id)]
    choices = [Choice(doc.view.describe(id), (key_of(id), id), doc.view.span(id)) for id in ids]
    choices = choices or [Choice(key, (key, "")) for key in doc.document.documents]
    await doc.visit(*(await ask.pick("Open which?", choices) if choices[1:] else choices[0].value))


async def _review_rewording(doc: OpenDebate, ask: Prompts, id: str) -> None:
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
