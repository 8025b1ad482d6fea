"""The classic store: `forms/`, `concepts/`, `claims/` and the sidecar."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from argmine.errors import ArgmineError
from argmine.exporting.output import Output, Subject
from argmine.formats.propstore import sidecar
from argmine.formats.propstore._yaml import dump, given
from argmine.formats.propstore.claims import CONCEPT, DEFINITION, FORM, Paper, paper_of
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
    paper = paper_of(subject)
    flat = subject.options.framework == "claims"
    notices = tuple(_differing_verdicts(subject)) if flat else paper.notices
    return Output(keeps=paper.keeps, losses=paper.losses, notices=notices, payload=paper)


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
        yield f"{count}. With --framework structured none would."


class Store:
    """A store, new or not, that papers are added to."""

    def __init__(self, folder: Path, saver: Saver) -> None:
        self._folder, self._saver = folder, saver
        self._papers: list[Paper] = []
        found = {name: files_in(folder / name, ANNOTATION_SUFFIXES) for name in _FOLDERS}
        self._foreign = {file for files in found.values() for file in files}
        self._claims = {id: file for file in found["claims"] for id in _ids_in(file)}

        concepts = {file: _ids_in(file) for file in found["concepts"]}
        numbers = (re.fullmatch(r"concept(\d{1,9})", id) for ids in concepts.values() for id in ids)
        free = f"concept{max((int(number[1]) for number in numbers if number), default=0) + 1}"
        self._concept_file = folder / "concepts" / f"{CONCEPT}.yaml"
        self._concept = next(iter(concepts.get(self._concept_file, ())), free)

    def add(self, paper: object, /) -> None:
        assert isinstance(paper, Paper)
        path = self._folder / "claims" / f"{paper.name}.yaml"
        ids = paper.full_ids()
        for id in ids.values():
            if (other := self._claims.get(id, path)) != path:
                raise ArgmineError(
                    f"the claim {id} is already in {other}. Rename the annotation file, "
                    "or choose another store."
                )
        files = {path: dump(_claims_file(paper, ids, self._concept)), **self._missing_basics()}
        self._saver.save(files)
        self._foreign.discard(path)
        self._papers.append(paper)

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
        content = sidecar.build(self._papers, self._concept)
        self._saver.save({path: content}, own=True)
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


def _claims_file(paper: Paper, ids: dict[str, str], concept: str) -> dict[str, Any]:
    stances = defaultdict(list)
    for row in paper.rows:
        stances[row.source].append(_stance(row, ids[row.target]))
    claims = [
        given(
            id=ids[id],
            type="observation",
            statement=claim.text,
            concepts=[concept],
            provenance=given(paper=paper.name, page=claim.page, quote_fragment=claim.quote),
            notes=claim.notes,
            stances=stances.get(id),
        )
        for id, claim in paper.claims.items()
    ]
    return {"source": {"paper": paper.name}, "claims": claims}


def _stance(row: StanceRow, target: str) -> dict[str, Any]:
    resolution = {"method": "human", "confidence": row.confidence}
    return given(
        type=row.type,
        target=target,
        strength=row.strength,
        conditions_differ=row.conditions_differ,
        note=row.note,
        resolution=None if row.confidence is None else resolution,
    )
