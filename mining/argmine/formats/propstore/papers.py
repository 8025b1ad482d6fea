"""The papers of one store, with their claims and rows under propstore's IDs."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from argmine.errors import ArgmineError
from argmine.exporting.identifiers import identifiers
from argmine.formats.propstore.claims import Claim, Content, Defeat, Paper
from argmine.reasoning.claims import StanceRow
from argmine.storage.file_names import FileNames, folded


@dataclass(frozen=True)
class StoredPaper:
    """A row or a defeat is stored with the paper of its source."""

    paper: Paper
    claims: dict[str, Claim] = field(default_factory=dict)
    rows: list[StanceRow] = field(default_factory=list)
    defeats: list[Defeat] = field(default_factory=list)
    ids: list[str] = field(default_factory=list)  # those that its own document has for the claims


def with_content(stored: Mapping[str, StoredPaper], content: Content) -> list[StoredPaper]:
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
        old = known or StoredPaper(paper._replace(name=names.take(paper.name)))
        fitted = identifiers(dict.fromkeys([*old.ids, *own_ids[key].values()]))
        papers[key] = StoredPaper(old.paper, {**old.claims}, [*old.rows], [*old.defeats], [*fitted])
        for id, own in own_ids[key].items():
            full_ids[id] = f"{old.paper.name}:{fitted[own]}"
            papers[key].claims.setdefault(full_ids[id], content.claims[id])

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
    # A debate is a paper only if it has something of its own.
    return [each for key, each in papers.items() if key or each.claims or len(content.papers) == 1]


def _identity(row: StanceRow) -> StanceRow:
    """Without what names the link, since each debate has its own key for a document."""
    return replace(row, link="", note="")


def _require_same(known: Paper, paper: Paper, flat: bool) -> None:
    if not flat or known.reading != paper.reading:
        cause = (
            f"in the reading {known.reading}" if flat else "with the arguments that it has there"
        )
        raise ArgmineError(
            f"another debate has put {paper.file} into this store, {cause}. "
            "Export this debate to a store of its own."
        )
