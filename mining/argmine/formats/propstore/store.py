"""The classic store: `forms/`, `concepts/`, `claims/` and the sidecar."""

import re
import sqlite3
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from argmine.errors import ArgmineError
from argmine.formats.output import Output, Subject, identifiers
from argmine.formats.propstore.rows import (
    CONCEPT,
    DEFINITION,
    FORM,
    Claim,
    Content,
    Defeat,
    Paper,
    content_of,
    dump,
    given,
    metadata_file,
)
from argmine.formats.propstore.same_verdicts import (
    CLASSIC,
    divergences,
    evaluated,
    grounded,
    keeping_verdicts,
)
from argmine.reasoning.arguments import TooManyArgumentsError
from argmine.reasoning.claims_framework import StanceRow
from argmine.storage.annotation_file import SIZE_LIMIT
from argmine.storage.disk import FileNames, Saver, folded
from argmine.storage.project import ANNOTATION_SUFFIXES, files_in
from argmine.text.decoding import read_text
from argmine.text.words import counted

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
        self._papers: dict[str, _StoredPaper] = {}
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
        papers = _with_content(self._papers, output.payload)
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
        files |= {path: text for path, text in self._basics().items() if not path.exists()}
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
        if self._foreign - self._basics().keys() or (path.exists() and not _is_ours(path)):
            return [
                f"{self._folder}: this store has other content, so only YAML was added. "
                "Bring its sidecar up to date with: pks build"
            ]
        content = _sidecar(self._papers.values(), self._concept)
        self._saver.save({path: content}, own={path})
        return []

    def _basics(self) -> dict[Path, str]:
        """Each claim must name a concept, and each concept a form."""
        concept = {"id": self._concept, "canonical_name": CONCEPT, "status": "accepted"}
        return {
            self._folder / "forms" / f"{FORM}.yaml": dump({"name": FORM, "dimensionless": False}),
            self._concept_file: dump(concept | {"form": FORM, "definition": DEFINITION}),
        }


def _ids_in(file: Path) -> list[str]:
    return _ID.findall(read_text(file, SIZE_LIMIT))


def _counter_in(file: Path) -> int:
    """The number that propstore would give its next concept; 0 if it keeps none yet."""
    text = read_text(file, SIZE_LIMIT).strip() if file.exists() else "0"
    if not re.fullmatch("[0-9]{1,9}", text):
        raise ArgmineError("this must hold the next concept's number. Mend or delete it.", file)
    return int(text)


def _claims_file(stored: "_StoredPaper", concept: str) -> dict[str, Any]:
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


# The papers in a store.


@dataclass(frozen=True)
class _StoredPaper:
    """A row or a defeat is stored with the paper of its source."""

    paper: Paper
    claims: dict[str, Claim] = field(default_factory=dict)
    rows: list[StanceRow] = field(default_factory=list)
    defeats: list[Defeat] = field(default_factory=list)
    ids: list[str] = field(default_factory=list)  # those that its own document has for the claims
    # Each claim with whether it is accepted, once for each reading whose verdicts are kept.
    verdicts: set[tuple[str, bool]] = field(default_factory=set)


def _with_content(stored: Mapping[str, _StoredPaper], content: Content) -> list[_StoredPaper]:
    """The papers that a reading adds to those that are stored, or adds to.

    Debates may have a document in common. It is then one paper, which has the rows of both.
    """
    own_ids: dict[str, dict[str, str]] = defaultdict(dict)
    for id, claim in content.claims.items():
        own_ids[claim.key][id] = id.removeprefix(f"{claim.key}:")
    by_file = {each.paper.file: each for each in stored.values() if each.paper.file}
    names = FileNames(*map(folded, stored))
    papers, full_ids = {}, {}
    for key, paper in content.papers.items():
        if known := by_file.get(paper.file):
            _require_same(known.paper, paper, content.flat)
        old = known or _StoredPaper(paper._replace(name=names.take(paper.name)))
        fitted = identifiers(dict.fromkeys([*old.ids, *own_ids[key].values()]))
        papers[key] = _StoredPaper(
            old.paper, {**old.claims}, [*old.rows], [*old.defeats], [*fitted], {*old.verdicts}
        )
        for id, own in own_ids[key].items():
            full_ids[id] = f"{old.paper.name}:{fitted[own]}"
            papers[key].claims.setdefault(full_ids[id], content.claims[id])
            if id in content.verdicts:
                papers[key].verdicts.add((full_ids[id], content.verdicts[id]))

    before = [by_file[each.file] for each in content.papers.values() if each.file in by_file]
    rows = {_identity(row) for each in before for row in each.rows}
    for row in content.rows:
        new = replace(row, source=full_ids[row.source], target=full_ids[row.target])
        if _identity(new) not in rows:
            papers[content.claims[row.source].key].rows.append(new)
    defeats = {defeat for each in before for defeat in each.defeats}
    for defeat in content.defeats:
        named = defeat._replace(source=full_ids[defeat.source], target=full_ids[defeat.target])
        if named not in defeats:
            papers[content.claims[defeat.source].key].defeats.append(named)
    if before:
        together = {**stored, **{each.paper.name: each for each in papers.values()}}
        _require_verdicts(together.values(), before[0].paper)
    # A debate is a paper only if it has something of its own.
    return [each for key, each in papers.items() if key or each.claims or len(content.papers) == 1]


def _identity(row: StanceRow) -> StanceRow:
    """Without what names the link, since each debate has its own key for a document."""
    return replace(row, link="", note="")


def _require_verdicts(papers: Collection[_StoredPaper], shared: Paper) -> None:
    rows = (row for each in papers for row in each.rows if CLASSIC.attacks(row))
    claims = (id for each in papers for id in each.claims)
    there = grounded(claims, ((row.source, row.target) for row in rows))
    verdicts = (verdict for each in papers for verdict in each.verdicts)
    if differing := [id for id, accepted in verdicts if accepted != (id in there)]:
        raise _cannot_share(
            shared, f"and together they would change the verdict on {min(differing)}"
        )


def _require_same(known: Paper, paper: Paper, flat: bool) -> None:
    if not flat:
        raise _cannot_share(paper, "with the arguments that it has there")
    if known.reading != paper.reading:
        raise _cannot_share(paper, f"in the reading {known.reading}")


def _cannot_share(paper: Paper, cause: str) -> ArgmineError:
    return ArgmineError(
        f"another debate has put {paper.file} into this store, {cause}. "
        "Export this debate to a store of its own."
    )


# The SQLite file that classic propstore queries.

# SQLite keeps this at byte 68 of the file. It tells our sidecar from one of `pks build`.
_APPLICATION_ID = b"argm"
_SCHEMA = f"""
PRAGMA application_id = {int.from_bytes(_APPLICATION_ID)};
CREATE TABLE concept (
  id TEXT PRIMARY KEY, canonical_name TEXT, kind_type TEXT, form TEXT, form_parameters TEXT,
  status TEXT, domain TEXT, definition TEXT
);
CREATE TABLE claim (
  id TEXT PRIMARY KEY, type TEXT NOT NULL, concept_id TEXT, value REAL, statement TEXT
);
CREATE TABLE claim_stance (
  claim_id TEXT NOT NULL, target_claim_id TEXT NOT NULL, stance_type TEXT NOT NULL,
  strength TEXT, conditions_differ TEXT, note TEXT, resolution_method TEXT, resolution_model TEXT,
  embedding_model TEXT, embedding_distance REAL, pass_number INTEGER, confidence REAL
);
CREATE TABLE defeat (
  attacker_id TEXT NOT NULL REFERENCES claim(id), target_id TEXT NOT NULL REFERENCES claim(id),
  attack_type TEXT NOT NULL, preference_principle TEXT NOT NULL, set_comparison TEXT NOT NULL,
  attacker_strength REAL, target_strength REAL
);
"""
_INSERT_STANCE = """
INSERT INTO claim_stance (claim_id, target_claim_id, stance_type, strength, conditions_differ,
  note, resolution_method, confidence) VALUES (?, ?, ?, ?, ?, ?, ?, ?)
"""


def _sidecar(papers: Iterable[_StoredPaper], concept_id: str) -> bytes:
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript(_SCHEMA)
        concept = (concept_id, CONCEPT, FORM, FORM, DEFINITION)
        database.execute(
            "INSERT INTO concept VALUES (?, ?, ?, ?, NULL, 'accepted', NULL, ?)", concept
        )
        for paper in papers:
            _insert(database, paper)
        database.commit()
        return database.serialize()


def _is_ours(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(72)[68:] == _APPLICATION_ID


def _insert(database: sqlite3.Connection, paper: _StoredPaper) -> None:
    database.executemany(
        "INSERT INTO claim (id, type, statement) VALUES (?, 'observation', ?)",
        ((id, claim.text) for id, claim in paper.claims.items()),
    )
    database.executemany(
        _INSERT_STANCE,
        (
            (
                *(row.source, row.target, row.type),
                *(row.strength, row.conditions_differ or None, row.note),
                *(None if row.confidence is None else "human", row.confidence),
            )
            for row in paper.rows
        ),
    )
    database.executemany("INSERT INTO defeat VALUES (?, ?, ?, ?, ?, ?, ?)", paper.defeats)
