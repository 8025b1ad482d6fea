"""The classic store: `forms/`, `concepts/`, `claims/` and the sidecar."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from argmine.errors import ArgmineError
from argmine.exporting.output import Output, Subject
from argmine.formats.propstore import sidecar
from argmine.formats.propstore._yaml import dump, given
from argmine.formats.propstore.claims import (
    CONCEPT,
    DEFINITION,
    FORM,
    Content,
    Defeat,
    content_of,
    metadata_file,
)
from argmine.formats.propstore.papers import StoredPaper, with_content
from argmine.formats.propstore.verdicts import CLASSIC, evaluated, keeping_verdicts
from argmine.reasoning.arguments import TooManyArgumentsError
from argmine.reasoning.claims import StanceRow
from argmine.reasoning.divergence import divergences
from argmine.storage.annotation_file import SIZE_LIMIT
from argmine.storage.project import ANNOTATION_SUFFIXES, files_in
from argmine.storage.saver import Saver
from argmine.text.display import counted
from argmine.text.source import decode, read_bytes

_FOLDERS = ("forms", "concepts", "claims", "stances")
# Finds `id` in block and flow style alike, even in a file that its author has left broken.
_ID = re.compile(r"""(?<![\w-])["']?id["']?[ \t]*:[ \t]*["']?([\w:'-]*\w)""")


def write(subject: Subject) -> Output:
    content = content_of(subject)
    if subject.asked_framework is None:
        content = _with_our_verdicts(subject, content)
    elif content.flat:
        content = replace(content, notices=tuple(_differing_verdicts(subject)))
    texts = dict(subject.text_files.values())
    return Output(texts, content.keeps, content.losses, content.notices, payload=content)


def _with_our_verdicts(subject: Subject, content: Content) -> Content:
    evaluation, options = evaluated(subject), subject.options
    changed = keeping_verdicts(content.claims, content.rows, evaluation, CLASSIC)
    muted = {(row.source, row.target) for row in changed.muted}
    principle = options.preference, options.set_comparison
    defeats = [
        *(each for each in content.defeats if (each.source, each.target) not in muted),
        *(Defeat(r.source, r.target, r.type, *principle, None, None) for r in changed.derived),
    ]
    return replace(
        content,
        rows=tuple(changed.rows),
        defeats=tuple(defeats),
        notices=changed.notices,
        verdicts={id: status == "accepted" for id, status in evaluation.statuses.items()},
    )


def _differing_verdicts(subject: Subject) -> Iterator[str]:
    try:
        found = divergences(subject.graph, subject.options)
    except TooManyArgumentsError:
        yield "there are too many arguments to tell which verdicts will differ in propstore."
        return
    for each in found:
        yield f"{each.id} is {each.structured} here and {each.propstore} in propstore: {each.why}."
    if found:
        count = counted(len(found), "verdict differs", "verdicts differ")
        yield f"{count}. Without --framework claims none would."


class Store:
    """A store, new or not, that papers are added to."""

    def __init__(self, folder: Path, saver: Saver) -> None:
        self._folder, self._saver = folder, saver
        self._papers: dict[str, StoredPaper] = {}
        found = {name: files_in(folder / name, ANNOTATION_SUFFIXES) for name in _FOLDERS}
        self._foreign = {file for files in found.values() for file in files}
        self._claims = {id: file for file in found["claims"] for id in _ids_in(file)}

        concepts = {file: _ids_in(file) for file in found["concepts"]}
        numbers = (re.fullmatch(r"concept(\d{1,9})", id) for ids in concepts.values() for id in ids)
        highest = max((int(number[1]) for number in numbers if number), default=0)
        self._counter_file = folder / "concepts" / ".counters" / "global.next"
        self._next = max(highest + 1, _counter_in(self._counter_file))
        self._concept_file = folder / "concepts" / f"{CONCEPT}.yaml"
        if ids := concepts.get(self._concept_file):
            self._concept = ids[0]
        else:
            self._concept, self._next = f"concept{self._next}", self._next + 1

    def add(self, output: Output) -> None:
        assert isinstance(output.payload, Content)
        papers = with_content(self._papers, output.payload)
        files = {self._folder / name: text for name, text in output.files.items()}
        renewed = set()
        for each in papers:
            name, metadata = each.paper.name, each.paper.metadata
            path = self._folder / "claims" / f"{name}.yaml"
            for id in each.claims:
                if (other := self._claims.get(id, path)) != path:
                    raise ArgmineError(
                        f"the claim {id} is already in {other}. Rename the annotation file or its "
                        "key in the debate, or choose another store."
                    )
            files[path] = dump(_claims_file(each, self._concept))
            if name in self._papers:
                renewed.add(path)
            if metadata:
                files[self._folder / "papers" / name / "metadata.json"] = metadata_file(metadata)
        files |= self._missing_basics()
        # Unless it moves on, `pks concept add` takes our concept's number, and fails. Where it
        # keeps no counters, propstore looks at the concepts themselves.
        if self._counter_file.parent.is_dir():
            files[self._counter_file] = f"{self._next}\n"
        self._saver.save(files, own={*renewed, self._counter_file})
        self._foreign -= files.keys()
        self._papers |= {each.paper.name: each for each in papers}

    def finish(self) -> list[str]:
        """Write the sidecar, unless the store has anything that this export knows nothing of."""
        if not self._papers:
            return []
        path = self._folder / "sidecar" / "propstore.sqlite"
        if self._foreign - self._basics().keys() or (path.exists() and not sidecar.is_ours(path)):
            return [
                f"{self._folder}: this store has other content, so only YAML was added. "
                "Bring its sidecar up to date with: pks build"
            ]
        content = sidecar.build(self._papers.values(), self._concept)
        self._saver.save({path: content}, own={path})
        return []

    def _basics(self) -> dict[Path, str]:
        """Each claim must name a concept, and each concept a form."""
        concept = {"id": self._concept, "canonical_name": CONCEPT, "status": "accepted"}
        return {
            self._folder / "forms" / f"{FORM}.yaml": dump({"name": FORM, "dimensionless": False}),
            self._concept_file: dump(concept | {"form": FORM, "definition": DEFINITION}),
        }

    def _missing_basics(self) -> dict[Path, str]:
        return {path: text for path, text in self._basics().items() if not path.exists()}


def _ids_in(file: Path) -> list[str]:
    return _ID.findall(decode(read_bytes(file, SIZE_LIMIT), file).text)


def _counter_in(file: Path) -> int:
    """The number that propstore would give its next concept; 0 if it keeps none yet."""
    text = decode(read_bytes(file, SIZE_LIMIT), file).text.strip() if file.exists() else "0"
    if not re.fullmatch("[0-9]{1,9}", text):
        raise ArgmineError("this must hold the next concept's number. Mend or delete it.", file)
    return int(text)


def _claims_file(stored: StoredPaper, concept: str) -> dict[str, Any]:
    name, stances = stored.paper.name, defaultdict(list)
    for row in stored.rows:
        stances[row.source].append(_stance(row))
    claims = [
        given(
            id=id,
            type="observation",
            statement=claim.text,
            concepts=[concept],
            provenance=given(paper=name, page=claim.page, quote_fragment=claim.quote),
            notes=claim.notes,
            stances=stances.get(id),
        )
        for id, claim in stored.claims.items()
    ]
    return {"source": {"paper": name}, "claims": claims}


def _stance(row: StanceRow) -> dict[str, Any]:
    resolution = {"method": "human", "confidence": row.confidence}
    return given(
        type=row.type,
        target=row.target,
        strength=row.strength,
        conditions_differ=row.conditions_differ,
        note=row.note,
        resolution=None if row.confidence is None else resolution,
    )
